#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hitwell_fuzz::calls::check(bytes));
