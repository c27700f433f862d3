#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| hitwire_fuzz::config::check(text));
