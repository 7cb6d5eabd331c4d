//! Compiles the C++ side of the race.

fn main() {
    println!("cargo::rerun-if-changed=src/game.cpp\ncargo::rerun-if-changed=../include");
    cc::Build::new().cpp(true).std("c++17").include("../include").file("src/game.cpp").compile("game");
}
