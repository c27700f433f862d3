//! Any commands, one to a line.
#![no_main]

libfuzzer_sys::fuzz_target!(|commands: &str| {
    let mut world = hitwire_fuzz::empty_world();
    hitwire_fuzz::play(&mut world, commands);
    hitwire_fuzz::check_twin(&mut world);
});
