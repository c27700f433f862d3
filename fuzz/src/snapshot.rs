//! Any text as a snapshot. Under the fuzzer the checksum is waived, to reach the checks behind it.

use super::shared::{empty_world, exercise, play};

pub fn check(text: &str) {
    let mut world = empty_world();
    play(&mut world, r#"{"op":"spawn","id":"hero","role":"player","maxHealth":9}"#);
    let before = world.hash();
    match world.restore(text, None) {
        Ok(_) => exercise(&mut world),
        Err(_) => assert_eq!(world.hash(), before, "a refused snapshot changed the world"),
    }
}
