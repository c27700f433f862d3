//! js/test/engines.test.mjs holds Node, Bun and Chromium to the same recording.

use hitwire_core::{Config, World, run_json};
use serde_json::{Value, json};

const RECORDING: &str = include_str!("../../../js/test/fixtures/recorded-fight.json");

/// FNV-1a, as in js/test/support/replay.mjs.
fn digest_of(digest: u32, text: &str) -> u32 {
    text.bytes().fold(digest, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn native_rust_gives_the_recorded_outputs_and_hashes() {
    let fight: Value = serde_json::from_str(RECORDING).unwrap();
    let mut world = World::new(&Config::from_json(&fight["config"].to_string()).unwrap(), 0);
    let (rounds, expected) = (fight["rounds"].as_array().unwrap(), fight["expected"].as_array().unwrap());
    assert!(!rounds.is_empty() && rounds.len() == expected.len());
    let mut digest = 0x811c_9dc5;
    for (index, (commands, expected)) in rounds.iter().zip(expected).enumerate() {
        for command in commands.as_array().unwrap() {
            let reply = run_json(&mut world, &command.to_string());
            digest = digest_of(digest, if reply.starts_with(r#"{"ok":true"#) { &reply } else { "refused" });
        }
        assert_eq!(&json!({"hash": world.hash(), "digest": digest}), expected, "after round {index}");
    }
}
