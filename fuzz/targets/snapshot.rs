#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| hitwire_fuzz::snapshot::check(text));
