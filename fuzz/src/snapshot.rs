//! Any text as a snapshot. Under the fuzzer the checksum is waived, to reach the checks behind it.

use super::shared::{check_twin, empty_world, exercise, play, resume_all, seed_config};

pub fn check(text: &str) {
    let mut world = empty_world();
    play(&mut world, r#"{"op":"spawn","id":"hero","role":"player","maxHealth":9}"#);
    let before = world.hash();
    match world.restore(text, None) {
        Ok(_) => {
            check_twin(&mut world);
            resume_all(&mut world);
            exercise(&mut world);
            // Its packs come back, and wake what it holds dormant.
            world.restore(text, Some(&seed_config())).expect("a snapshot opens under any config");
            check_twin(&mut world);
        }
        Err(_) => assert_eq!(world.hash(), before, "a refused snapshot changed the world"),
    }
}
