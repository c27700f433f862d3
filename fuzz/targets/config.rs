//! Any text, as the file of a whole config and of each mod.
#![no_main]

use hitwire_core::World;
use hitwire_json::to_json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = to_json(text);
    let mods = ["blackFlash", "digivolution", "shapeChanger"].map(|key| format!(r#"{{"{key}":{file}}}"#));
    for config in mods.iter().chain([&file]) {
        if let Ok(mut world) = World::new(config, 1) {
            hitwire_fuzz::check_twin(&mut world);
        }
    }
});
