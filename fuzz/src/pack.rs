//! Any text as a pack. One that loads is then played, reloaded, and turned off and on. It is also played
//! on a crowd under a budget, where a case that is slow or large is a fault, which libFuzzer's caps on time and memory find.

use super::shared::{as_file, check_dormancy, check_twin, exercise, resume_all};
use hitwire_core::{Config, World, run, run_json};

const CROWD: usize = 200;
const FUEL: usize = 10_000;
/// A call can spend 30 frames' worth twice, with a refund, and no unit of fuel buys more text than this.
const MAX_REPLY_BYTES: usize = 60 * FUEL * 16;

pub fn check(text: &str) {
    let json = format!(r#"{{"packs":[{}]}}"#, as_file(text));
    if let Ok(config) = Config::from_json(&json) {
        let mut world = World::new(&config, 1);
        exercise(&mut world);
        run(&mut world, &format!(r#"{{"op":"configure","config":{json}}}"#))
            .expect("a config that loaded loads again");
        check_twin(&mut world);
        check_dormancy(&mut world, &Config::from_json(&json).expect("it loaded"));
        play_crowd(text);
    }
}

fn play_crowd(text: &str) {
    let json = format!(r#"{{"budget":{{"fuel":{FUEL}}},"packs":[{}]}}"#, as_file(text));
    let mut world = World::new(&Config::from_json(&json).expect("it loads with a budget too"), 1);
    let mut call = |command: &str| {
        let reply = run_json(&mut world, command);
        assert!(reply.starts_with(r#"{"ok":true"#), "{command} gave {reply}");
        assert!(reply.len() <= MAX_REPLY_BYTES, "{command} gave {} bytes", reply.len());
    };
    for id in 0..CROWD {
        let position = format!(r#"{{"x":{},"y":{}}}"#, id % 16, id / 16);
        call(&format!(r#"{{"op":"spawn","id":{id},"maxHealth":50,"position":{position}}}"#));
    }
    for frame in 0..20 {
        call(&format!(r#"{{"op":"damage","source":{},"target":{},"amount":30}}"#, CROWD - 1, frame / 2));
        call(r#"{"op":"signal","type":"custom","name":"s","data":{"x":3}}"#);
        call(r#"{"op":"tick","dtMs":17}"#);
    }
    check_twin(&mut world);
    resume_all(&mut world);
    check_twin(&mut world);
    check_dormancy(&mut world, &Config::from_json(&json).expect("it loaded"));
}
