//! Names the shared library, so that a program finds it by name and not by the path that it was linked from.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libhitwell_c.so"),
        Ok("macos" | "ios") => println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libhitwell_c.dylib"),
        _ => {}
    }
}
