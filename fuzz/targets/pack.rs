//! Any text as a pack. One that loads is then played, and reloaded.
#![no_main]

use hitwire_core::World;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let config = format!(r#"{{"packs":[{}]}}"#, hitwire_json::to_json(text));
    if let Ok(mut world) = World::new(&config, 1) {
        hitwire_fuzz::exercise(&mut world);
        world
            .run(&format!(r#"{{"op":"configure","config":{config}}}"#))
            .expect("a config that loaded loads again");
        hitwire_fuzz::check_twin(&mut world);
    }
});
