//! Any text as a pack. One that loads is then played, and reloaded.

use super::shared::{as_file, check_twin, exercise};
use hitwire_core::{Config, World, run};

pub fn check(text: &str) {
    let json = format!(r#"{{"packs":[{}]}}"#, as_file(text));
    if let Ok(config) = Config::from_json(&json) {
        let mut world = World::new(&config, 1);
        exercise(&mut world);
        run(&mut world, &format!(r#"{{"op":"configure","config":{json}}}"#))
            .expect("a config that loaded loads again");
        check_twin(&mut world);
    }
}
