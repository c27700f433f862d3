//! How the mechanics meet in one entity.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

/// A hero whose attacks always flash for double, and an enemy that always evolves, in a second.
fn arena(mut enemy: Value) -> Game {
    let mut game = Game::new(json!({
        "blackFlash": {"chancePercent": 100, "damageMultiplier": 2},
        "digivolution": {"chancePercent": 100, "transformationSeconds": 1, "rollOnLethal": true,
            "forms": [{"name": "mega", "speed": 1.5, "damage": 3}]},
        "shapeChanger": {"forms": {
            "mage": {"maxHealth": 10, "changeTo": "dragon"},
            "dragon": {"maxHealth": 125, "scale": 3, "changeTo": "mage"},
            "hydra": {"maxHealth": 80, "shrink": {"atOrBelow": 70, "to": "stump"}},
            "stump": {"maxHealth": 80, "grow": {"atOrAbove": 71, "to": "hydra"}},
            "rider": {"maxHealth": 100, "dying": "mount"},
            "mount": {"maxHealth": 10},
        }},
    }));
    game.spawn(json!({"id": "hero", "role": "player", "maxHealth": 100, "position": {"x": 1000, "y": 0}}));
    enemy["id"] = "foe".into();
    enemy.as_object_mut().unwrap().entry("role").or_insert(json!("enemy"));
    game.spawn(enemy);
    game
}

fn hurt(game: &mut Game, amount: f64) -> Value {
    game.run("damage", json!({"target": "foe", "amount": amount}))
}

fn order(game: &mut Game) -> Value {
    game.signal(json!({"type": "changeShape", "entity": "foe"}))
}

fn freeze(game: &mut Game, duration_ms: u32) {
    game.signal(json!({"type": "freeze", "entity": "foe", "durationMs": duration_ms}));
}

#[test]
fn a_flash_can_start_a_digivolution_whose_protection_spares_the_streak() {
    let mut game = arena(json!({"maxHealth": 100}));
    game.run("update", json!({"id": "hero", "health": 1}));
    let hit = game.attack("hero", "foe", 40.0);
    assert_eq!(types(&hit, "events"), ["blackFlash", "damaged", "healed", "digivolutionStarted"]);
    assert_eq!(game.attack("hero", "foe", 40.0)["blocked"], "protected");
    game.tick(1000.0);
    assert_eq!(game.attack("hero", "foe", 1.0)["amount"], 4);
}

#[test]
fn stats_are_derived_so_a_base_echoed_back_does_not_stack() {
    let mut game = arena(json!({"maxHealth": 100, "scale": 1.5}));
    hurt(&mut game, 90.0);
    game.tick(1000.0);
    let foe = game.get("foe");
    game.run(
        "update",
        json!({"id": "foe", "baseMaxHealth": foe["baseMaxHealth"], "baseScale": foe["baseScale"]}),
    );
    assert_like(&game.get("foe"), json!({"maxHealth": 200, "appearance": {"scale": 3}}));
    game.run("update", json!({"id": "foe", "baseMaxHealth": 7}));
    assert_eq!(game.get("foe")["maxHealth"], 14);
    assert_eq!(game.attack("foe", "hero", 5.0)["amount"], 15);
}

#[test]
fn a_transforming_entity_is_busy_and_its_evolution_lasts_through_shape_changes() {
    let mut game = arena(json!({"shape": {"form": "mage"}}));
    hurt(&mut game, 9.0);
    assert_like(&order(&mut game)["events"], json!([{"type": "shapeChangeRefused", "reason": "busy"}]));
    game.tick(1000.0);
    order(&mut game);
    assert_like(
        &game.get("foe"),
        json!({"health": 250, "maxHealth": 250, "control": {"speedMultiplier": 1.5},
        "appearance": {"scale": 6, "shape": "dragon", "evolution": "mega"}}),
    );
}

#[test]
fn thresholds_follow_the_forms_own_health_through_every_multiplier() {
    let mut game = arena(json!({"shape": {"form": "hydra", "healthMultiplier": 3}}));
    let hit = hurt(&mut game, 200.0);
    assert_eq!(types(&hit, "events"), ["damaged", "shapeChanged", "digivolutionStarted"]);
    assert_like(
        &of_type(&game.tick(1000.0), "shapeChanged").into(),
        json!([{"to": "hydra", "cause": "grow"}]),
    );
    assert_eq!(types(&hurt(&mut game, 59.0), "events"), ["damaged"]);
    assert_like(&of_type(&hurt(&mut game, 1.0), "shapeChanged").into(), json!([{"to": "stump"}]));
}

#[test]
fn a_hit_that_ends_in_a_second_shape_rolls_no_digivolution() {
    let mut game = arena(json!({"shape": {"form": "rider"}}));
    let mut config =
        json!({"digivolution": {"chancePercent": 100, "rollOn": "everyHit", "rollOnLethal": true}});
    config["shapeChanger"] = json!({"overkillCarries": true,
        "forms": {"rider": {"maxHealth": 100, "dying": "mount"}, "mount": {"maxHealth": 10}}});
    game.run("configure", json!({"config": config}));
    hurt(&mut game, 109.0);
    assert_like(&game.get("foe"), json!({"health": 1, "digivolution": null}));
    game.run("respawn", json!({"id": "foe"}));
    hurt(&mut game, 110.0);
    assert_like(&game.get("foe"), json!({"health": 1, "digivolution": {"phase": "transforming"}}));
}

#[test]
fn a_digivolution_drops_a_disguise() {
    let mut game = arena(json!({"maxHealth": 100, "disguise": {"prop": "Chest", "radius": 5}}));
    let hit = hurt(&mut game, 90.0);
    assert_eq!(of_type(&hit, "revealed").len(), 1);
    assert_like(&of_type(&hit, "disguiseDropped").into(), json!([{"cause": "digivolution"}]));
    game.tick(1000.0);
    assert_like(&game.get("foe"), json!({"disguise": null, "control": {"mode": "free"}}));
}

#[test]
fn vanishing_is_a_death_to_the_other_mechanics() {
    let mut game = arena(
        json!({"role": "player", "shape": {"form": "rider"}, "disguise": {"prop": "Chest", "radius": 5}}),
    );
    game.attack("foe", "hero", 1.0);
    hurt(&mut game, 100.0);
    freeze(&mut game, 500);
    let output = game.signal(json!({"type": "battleEnded"}));
    assert_eq!(
        types(&output, "events"),
        ["vanished", "streakEnded", "revealed", "disguiseDropped", "vitals"]
    );
    assert_eq!(of_type(&output, "disguiseDropped")[0]["cause"], "death");
    assert_eq!(game.get("foe")["stunned"], Value::Null);
}

#[test]
fn it_holds_until_both_its_stun_and_its_transformation_have_ended() {
    for (frozen_ms, free_ms) in [(500, 1000), (1000, 1000), (1500, 1500)] {
        let mut game = arena(json!({"maxHealth": 100}));
        hurt(&mut game, 90.0);
        freeze(&mut game, frozen_ms);
        let mut controls = of_type(&game.tick(2000.0), "control");
        controls.retain(|control| control["mode"] != "hold");
        assert_like(&controls.into(), json!([{"mode": "free", "timeMs": free_ms}]));
    }
}

#[test]
fn a_stun_stops_a_walk_at_once() {
    let mut game = arena(
        json!({"maxHealth": 100, "disguise": {"prop": "Chest", "radius": 5, "home": {"x": 50, "y": 0}}}),
    );
    freeze(&mut game, 100);
    game.tick(5000.0);
    assert_eq!(game.get("foe")["control"]["mode"], "walk");
    freeze(&mut game, 100);
    assert_like(&game.get("foe")["control"], json!({"mode": "hold", "target": null}));
}
