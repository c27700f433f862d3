//! Any text, as the file of a whole config and of each mod.

use super::shared::{as_file, check_twin};
use hitwire_core::{Config, World};

pub fn check(text: &str) {
    let file = as_file(text);
    let mods = ["blackFlash", "digivolution", "shapeChanger"].map(|key| format!(r#"{{"{key}":{file}}}"#));
    for json in mods.iter().chain([&file]) {
        if let Ok(config) = Config::from_json(json) {
            check_twin(&mut World::new(&config, 1));
        }
    }
}
