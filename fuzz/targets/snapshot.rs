//! Any text as a snapshot. Under the fuzzer the checksum is waived, to reach the checks behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut world = hitwire_fuzz::empty_world();
    hitwire_fuzz::play(&mut world, r#"{"op":"spawn","id":"hero","role":"player","maxHealth":9}"#);
    let before = world.hash();
    match world.restore(text) {
        Ok(()) => hitwire_fuzz::exercise(&mut world),
        Err(_) => assert_eq!(world.hash(), before, "a refused snapshot changed the world"),
    }
});
