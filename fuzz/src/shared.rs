//! What the fuzz targets share: a busy world, and the promises that must hold whatever they do to it.

use hitwire_core::{Config, World, run, run_json};

const CONFIG: &str = include_str!("../seeds/config/everything.json");
const FIGHT: &str = include_str!("../seeds/commands/fight.jsonl");

/// A world with every mechanic on, and nobody in it.
pub fn empty_world() -> World {
    World::new(&seed_config(), 1)
}

pub fn seed_config() -> Config {
    Config::from_json(CONFIG).expect("the seed config loads")
}

/// Runs commands, one to a line. A refused one must change nothing.
pub fn play(world: &mut World, commands: &str) {
    for command in commands.lines().take(64) {
        // A long tick under a busy pack is bounded, but too slow to fuzz.
        if command.contains("tick") && is_long_tick(command) {
            continue;
        }
        let before = world.hash();
        if run(world, command).is_err() {
            assert_eq!(world.hash(), before, "a refused command changed the world");
        }
    }
}

fn is_long_tick(command: &str) -> bool {
    let parsed = serde_json::from_str::<serde_json::Value>(command);
    parsed.map_or(true, |command| command["dtMs"].as_f64().is_some_and(|dt_ms| dt_ms > 20_000.0))
}

/// Plays a fight that reaches every mechanic, and checks the snapshot that it ends in.
pub fn exercise(world: &mut World) {
    play(world, FIGHT);
    check_twin(world);
}

/// A world restored from a snapshot must be the same, and have the same future.
pub fn check_twin(world: &mut World) {
    let snapshot = world.snapshot().expect("a small world has a snapshot");
    let mut twin = World::new(&Config::from_json("{}").expect("the empty config loads"), 2);
    twin.restore(&snapshot, None).unwrap_or_else(|error| panic!("{error}\n{snapshot}"));
    assert_eq!(twin.snapshot().ok(), Some(snapshot));
    for command in [r#"{"op":"sync"}"#, r#"{"op":"tick","dtMs":2500}"#, r#"{"op":"hash"}"#] {
        let reply = run_json(world, command);
        assert!(serde_json::from_str::<serde_json::Value>(&reply).is_ok(), "not JSON: {reply}");
        assert_eq!(run_json(&mut twin, command), reply);
    }
}

/// Lets each suspended mod run again.
pub fn resume_all(world: &mut World) {
    let usage: serde_json::Value = serde_json::from_str(&run_json(world, r#"{"op":"usage"}"#)).expect("JSON");
    for row in usage["result"].as_array().expect("a list") {
        let command = format!(r#"{{"op":"signal","type":"resume","pack":{}}}"#, row["pack"]);
        run(world, &command).expect("a loaded pack can be resumed");
    }
}

/// A world whose packs go off and on must be saved whole at each step, and with or without their text.
pub fn check_dormancy(world: &mut World, config: &Config) {
    let bare = world.snapshot_without_packs().expect("a small world has a snapshot");
    world.configure(&config.without_packs()).expect("any config can replace another");
    check_twin(world);
    world.configure(config).expect("any config can replace another");
    check_twin(world);
    world.restore(&bare, Some(config)).unwrap_or_else(|error| panic!("{error}\n{bare}"));
    check_twin(world);
}

/// Text as a JSON string, which a config takes as the text of a file.
pub fn as_file(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
