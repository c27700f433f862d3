//! Disguise: a mimic's steps, its signals, and how it drops the disguise.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

/// A mimic at the origin with a radius of 5, and a hero far away.
fn garden(mut spec: Value) -> Game {
    spec.as_object_mut().unwrap().entry("prop").or_insert(json!("Chest"));
    spec.as_object_mut().unwrap().entry("radius").or_insert(json!(5));
    let mut game = Game::new(json!({}));
    game.spawn(json!({"id": "hero", "role": "player", "maxHealth": 9, "position": {"x": 1000, "y": 0}}));
    game.spawn(json!({"id": "mimic", "role": "enemy", "maxHealth": 9, "disguise": spec}));
    game
}

/// The same, at frame 1, with the mimic revealed and the hero gone again.
fn revealed(spec: Value) -> Game {
    let mut game = garden(spec);
    place(&mut game, "hero", 0.0);
    frames(&mut game, 1);
    place(&mut game, "hero", 1000.0);
    game
}

fn place(game: &mut Game, id: &str, x: f64) {
    game.run("update", json!({"id": id, "position": {"x": x, "y": 0}}));
}

fn frames(game: &mut Game, count: u32) -> Value {
    game.tick(FRAME_MS * f64::from(count))
}

fn frames_of(output: &Value, kind: &str) -> Vec<i64> {
    of_type(output, kind)
        .iter()
        .map(|item| (item["timeMs"].as_f64().unwrap() / FRAME_MS).round() as i64)
        .collect()
}

fn patch(game: &mut Game, disguise: Value) -> Value {
    game.run("update", json!({"id": "mimic", "disguise": disguise}))
}

fn stun(game: &mut Game, kind: &str, duration_ms: u32) {
    game.signal(json!({"type": kind, "entity": "mimic", "durationMs": duration_ms}));
}

#[track_caller]
fn assert_pose(game: &mut Game, countdown: i32, disguised: bool, mode: &str) {
    let mimic = game.get("mimic");
    assert_like(
        &mimic,
        json!({"disguise": {"countdown": countdown, "disguised": disguised}, "control": {"mode": mode}}),
    );
    assert_eq!(mimic["appearance"]["prop"].is_object(), disguised);
}

#[test]
fn it_spawns_disguised_on_the_ground_and_rests() {
    let mut game = garden(json!({"height": 3}));
    assert_like(&frames(&mut game, 300), json!({"events": [], "directives": []}));
    assert_pose(&mut game, -1, true, "hold");
    assert_eq!(game.get("mimic")["appearance"]["height"], 0);
}

#[test]
fn four_props_have_their_own_transforms_which_a_spec_overrides_one_by_one() {
    let vec3 = |[x, y, z]: [f64; 3]| json!({"x": x, "y": y, "z": z});
    let zero = [0.0; 3];
    for (prop, scale, offset, rotation) in [
        (json!("Cactus"), [70.0, 25.0, 70.0], zero, zero),
        (json!("Mushroom"), [20.0, 15.0, 25.0], zero, zero),
        (json!("CursedSkull"), [0.5; 3], [0.0, 0.0, -0.5], [-90.0, 0.0, 0.0]),
        (json!("Plumpling"), [0.2; 3], zero, [-90.0, 0.0, 180.0]),
        (json!("Chest"), [1.0; 3], zero, zero),
        (json!({"name": "Plumpling", "offset": vec3([1.0; 3])}), [0.2; 3], [1.0; 3], [-90.0, 0.0, 180.0]),
    ] {
        assert_like(
            &garden(json!({"prop": prop})).get("mimic")["appearance"]["prop"],
            json!({"scale": vec3(scale), "offset": vec3(offset), "rotation": vec3(rotation)}),
        );
    }
}

#[test]
fn only_another_living_player_strictly_within_the_radius_is_in_range() {
    let mut game = garden(json!({}));
    let in_range = |game: &mut Game, id| game.get(id)["disguise"]["inRange"] == true;
    game.spawn(json!({"id": "cow", "maxHealth": 9}));
    game.run("move", json!({"id": "hero", "x": 0, "y": 3, "z": 4}));
    assert!(!in_range(&mut game, "mimic"));
    place(&mut game, "hero", 4.99);
    assert!(in_range(&mut game, "mimic"));
    game.run("kill", json!({"id": "hero"}));
    assert!(!in_range(&mut game, "mimic"));
    game.spawn(
        json!({"id": "spy", "role": "player", "maxHealth": 9, "disguise": {"prop": "Box", "radius": 5}}),
    );
    assert!(!in_range(&mut game, "spy"));
}

#[test]
fn in_range_it_spins_once_rises_and_is_free() {
    let mut game = garden(json!({"height": 3}));
    place(&mut game, "hero", 1.0);
    assert_like(&game.tick(16.0), json!({"events": []}));
    let output = game.tick(1000.0);
    assert_eq!(frames_of(&output, "revealed"), [1]);
    assert_like(&of_type(&output, "spin").into(), json!([{"degreesPerSecond": 1200, "durationMs": 200}]));
    assert_pose(&mut game, 120, false, "free");
    assert_eq!(game.get("mimic")["appearance"]["height"], 3);
}

#[test]
fn left_alone_it_flips_at_40_and_80_hides_at_120_and_spins_and_lands_at_121() {
    let output = frames(&mut revealed(json!({"height": 3})), 500);
    assert_eq!(frames_of(&output, "flip"), [1 + 40, 1 + 80]);
    assert_eq!(frames_of(&output, "disguised"), [1 + 120]);
    assert_eq!(frames_of(&output, "spin"), [1 + 121]);
    assert_like(&of_type(&output, "appearance").into(), json!([{"height": 3}, {"height": 0}]));
}

#[test]
fn a_player_who_returns_restarts_the_countdown_with_a_spin() {
    let mut game = revealed(json!({}));
    frames(&mut game, 7);
    assert_pose(&mut game, 113, false, "hold");
    place(&mut game, "hero", 0.0);
    let output = frames(&mut game, 1);
    assert_eq!((frames_of(&output, "spin"), frames_of(&output, "revealed")), (vec![9], vec![]));
    assert_pose(&mut game, 120, false, "free");
}

#[test]
fn far_from_home_it_waits_at_19_and_walks_while_there_is_ground() {
    let mut game = revealed(json!({"home": {"x": 30, "y": 0}}));
    frames(&mut game, 101);
    assert_pose(&mut game, 19, false, "hold");
    frames(&mut game, 9000);
    assert_pose(&mut game, 19, false, "walk");
    assert_like(&game.get("mimic")["control"]["target"], json!({"x": 30, "y": 0}));
    patch(&mut game, json!({"groundAhead": false}));
    frames(&mut game, 1);
    assert_pose(&mut game, 19, false, "hold");
    patch(&mut game, json!({"home": {"x": 0, "y": 0}}));
    frames(&mut game, 19);
    assert_pose(&mut game, 0, true, "hold");
}

#[test]
fn home_is_within_2_or_a_quarter_of_the_radius_unless_given() {
    for (spec, edge) in [(json!({}), 2.0), (json!({"radius": 40}), 10.0), (json!({"homeRadius": 0.5}), 0.5)] {
        for (x, countdown) in [(edge, -1), (edge + 0.01, 19)] {
            let mut game = revealed(spec.clone());
            place(&mut game, "mimic", x);
            frames(&mut game, 200);
            assert_eq!(game.get("mimic")["disguise"]["countdown"], countdown);
        }
    }
}

#[test]
fn a_wall_sends_it_home_only_while_its_countdown_waits() {
    let mut game = revealed(json!({}));
    let wall = json!({"type": "hitWall", "entity": "mimic"});
    place(&mut game, "mimic", 30.0);
    frames(&mut game, 100);
    assert_eq!(game.signal(wall.clone())["directives"], json!([]));
    frames(&mut game, 1);
    assert_like(
        &game.signal(wall.clone())["directives"],
        json!([
            {"type": "teleport", "position": {"x": 0}},
            {"type": "particles", "effect": "smoke", "color": 0xcc_cccc, "count": 12},
        ]),
    );
    assert_eq!(game.get("mimic")["position"]["x"], 0);
    assert_eq!(game.signal(wall)["directives"], json!([]));
}

#[test]
fn the_hosts_verdict_replaces_the_radius_until_it_is_null() {
    let mut game = garden(json!({}));
    for (hero_x, verdict, countdown) in
        [(1000.0, json!(true), 120), (0.0, json!(false), 119), (0.0, json!(null), 120)]
    {
        place(&mut game, "hero", hero_x);
        patch(&mut game, json!({"inRange": verdict}));
        frames(&mut game, 1);
        assert_eq!(game.get("mimic")["disguise"]["countdown"], countdown);
    }
}

#[test]
fn inactive_it_takes_no_steps_and_shows_the_prop_only_at_rest() {
    let mut game = revealed(json!({}));
    frames(&mut game, 120);
    assert_eq!(types(&patch(&mut game, json!({"active": false})), "events"), ["revealed"]);
    frames(&mut game, 50);
    assert_pose(&mut game, 0, false, "hold");
    patch(&mut game, json!({"active": true}));
    frames(&mut game, 1);
    patch(&mut game, json!({"active": false, "inRange": true}));
    frames(&mut game, 50);
    assert_pose(&mut game, -1, true, "hold");
}

#[test]
fn frozen_it_shows_its_body_at_120_and_keeps_its_height_until_the_thaw() {
    let mut game = garden(json!({"height": 3}));
    stun(&mut game, "freeze", 1000);
    frames(&mut game, 59);
    assert_pose(&mut game, 120, false, "hold");
    assert_like(&game.get("mimic"), json!({"stunned": "frozen", "appearance": {"height": 0}}));
    frames(&mut game, 1);
    assert_like(
        &game.get("mimic"),
        json!({"stunned": null, "disguise": {"countdown": 119}, "appearance": {"height": 3}}),
    );
}

#[test]
fn dizzy_it_shows_its_body_and_keeps_its_countdown() {
    for (mut game, during, after) in [(garden(json!({})), -1, -1), (revealed(json!({})), 120, 119)] {
        stun(&mut game, "dizzy", 1000);
        frames(&mut game, 59);
        assert_pose(&mut game, during, false, "hold");
        frames(&mut game, 1);
        assert_pose(&mut game, after, after == -1, "hold");
    }
}

#[test]
fn a_freeze_replaces_any_stun_of_any_living_entity_and_dizziness_cannot_replace_it() {
    let mut game = garden(json!({}));
    for (kind, duration_ms, stunned) in [
        ("dizzy", 900, "dizzy"),
        ("freeze", 500, "frozen"),
        ("freeze", 100, "frozen"),
        ("dizzy", 900, "frozen"),
    ] {
        game.signal(json!({"type": kind, "entity": "hero", "durationMs": duration_ms}));
        assert_like(&game.get("hero"), json!({"stunned": stunned, "control": {"mode": "hold"}}));
    }
    assert_like(&game.tick(1000.0)["directives"], json!([{"mode": "free", "timeMs": 100}]));
    stun(&mut game, "freeze", 100);
    game.run("kill", json!({"id": "mimic"}));
    stun(&mut game, "freeze", 100);
    assert_eq!(game.get("mimic")["stunned"], Value::Null);
}

#[test]
fn a_reset_hides_it_at_once_with_no_spin_and_ends_its_stun() {
    for signal in [json!({"type": "resetDisguise"}), json!({"type": "resetDisguise", "entity": "mimic"})] {
        let mut game = revealed(json!({}));
        stun(&mut game, "freeze", 9000);
        assert_eq!(types(&game.signal(signal), "events"), ["disguised"]);
        assert_eq!(frames(&mut game, 200)["directives"], json!([]));
        assert_pose(&mut game, -1, true, "hold");
    }
}

#[test]
fn patches_and_signals_do_nothing_without_a_disguise() {
    let mut game = garden(json!({}));
    game.signal(json!({"type": "freeze", "entity": "hero", "durationMs": 100}));
    let before = game.get("hero");
    game.run("update", json!({"id": "hero", "disguise": {"inRange": true}}));
    game.signal(json!({"type": "hitWall", "entity": "hero"}));
    game.signal(json!({"type": "resetDisguise"}));
    assert_eq!(game.get("hero"), before);
}

#[test]
fn reveal_on_damage_puts_one_step_in_range_unless_a_stun_spends_it() {
    for (reveals, amount, dizzy_ms, countdown) in
        [(true, 1.0, 0, 118), (false, 1.0, 0, -1), (true, 0.0, 0, -1), (true, 1.0, 20, -1)]
    {
        let mut game = garden(json!({"revealOnDamage": reveals}));
        patch(&mut game, json!({"inRange": false}));
        stun(&mut game, "dizzy", dizzy_ms);
        game.attack("hero", "mimic", amount);
        assert_eq!(
            game.get("mimic")["disguise"],
            json!({"disguised": true, "countdown": -1, "inRange": false})
        );
        frames(&mut game, 3);
        assert_eq!(game.get("mimic")["disguise"]["countdown"], countdown);
    }
}

#[test]
fn once_death_and_respawn_drop_the_disguise_for_good() {
    for (cause, op, arguments) in [
        ("once", "tick", json!({"dtMs": 100})),
        ("death", "kill", json!({"id": "mimic"})),
        ("respawn", "respawn", json!({"id": "mimic"})),
    ] {
        let mut game = garden(json!({"once": true, "height": 3}));
        place(&mut game, "hero", 0.0);
        let output = game.run(op, arguments);
        assert!(types(&output, "events").windows(2).any(|pair| pair == ["revealed", "disguiseDropped"]));
        assert_like(
            &of_type(&output, "disguiseDropped").into(),
            json!([{"entity": "mimic", "cause": cause}]),
        );
        assert_eq!(of_type(&output, "spin").len(), usize::from(cause == "respawn"));
        assert_like(&game.get("mimic"), json!({"disguise": null, "appearance": {"prop": null, "height": 3}}));
    }
}

#[test]
fn only_its_first_respawn_starts_it_wandering_even_after_death() {
    let mut game = revealed(json!({}));
    assert_eq!(types(&game.run("kill", json!({"id": "mimic"})), "events"), ["died", "disguiseDropped"]);
    for wanders in [json!([{"entity": "mimic", "speed": 2, "groundedAfterMs": 500}]), json!([])] {
        let output = game.run("respawn", json!({"id": "mimic"}));
        assert_eq!(of_type(&output, "spin").len(), wanders.as_array().unwrap().len());
        assert_like(&of_type(&output, "wanderStarted").into(), wanders);
    }
}
