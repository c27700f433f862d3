//! The world with no mod on: entities, the pipeline, time and `configure`.

mod support;
use support::*;

const DAY_MS: f64 = 86_400_000.0;

fn duel(config: Value) -> Game {
    let mut game = Game::new(config);
    game.spawn(json!({"id": "hero", "role": "player", "maxHealth": 100, "maxStamina": 50}));
    game.spawn(json!({"id": "slime", "role": "enemy", "maxHealth": 200}));
    game
}

fn evolving(settings: Value) -> Game {
    let mut game = duel(json!({"digivolution": settings}));
    assert_eq!(of_type(&game.attack("hero", "slime", 170.0), "digivolutionStarted").len(), 1);
    game
}

#[track_caller]
fn assert_silent(output: &Value) {
    assert_like(output, json!({"events": [], "directives": []}));
}

#[test]
fn a_spawn_has_the_defaults_and_tells_its_whole_state() {
    let mut game = Game::new(json!({}));
    assert_like(
        &game.spawn(json!({"id": 7, "maxHealth": 30})),
        json!({
            "events": [
                {"type": "spawned", "entity": 7, "role": "neutral", "kind": null, "name": "7", "tags": [],
                    "position": {"x": 0, "y": 0, "z": 0}},
                {"type": "vitals", "alive": true, "health": 30, "maxHealth": 30, "stamina": 0, "maxStamina": 0},
            ],
            "directives": [{"type": "appearance", "scale": 1}, {"type": "control", "mode": "free"}],
        }),
    );
    let state = game.run("get", json!({"id": 7}));
    assert_like(&state, json!({"life": 1, "team": "neutral", "allTags": ["neutral"], "protected": false}));
}

#[test]
fn a_spawn_clamps_health_and_stamina() {
    let mut game = Game::new(json!({}));
    game.spawn(json!({"id": "over", "maxHealth": 10, "health": 99, "maxStamina": 5, "stamina": 99}));
    game.spawn(json!({"id": "under", "maxHealth": 10, "maxStamina": 5, "stamina": -1}));
    assert_like(&game.get("over"), json!({"health": 10, "stamina": 5}));
    assert_like(&game.get("under"), json!({"stamina": 0}));
}

#[test]
fn a_refused_spawn_uses_no_life() {
    let mut game = duel(json!({}));
    let error = game.refuse("spawn", json!({"id": "hero", "maxHealth": 1}));
    assert_like(&error, json!({"code": "duplicate_entity", "path": "id"}));
    assert_like(&game.refuse("spawn", json!({"id": "bat"})), json!({"path": "maxHealth"}));
    game.spawn(json!({"id": "bat", "maxHealth": 1}));
    assert_like(&game.get("bat"), json!({"life": 3}));
}

#[test]
fn ids_keep_spawn_order_through_despawns_and_respawns() {
    let mut game = duel(json!({}));
    game.spawn(json!({"id": "bat", "maxHealth": 1}));
    game.run("despawn", json!({"id": "hero"}));
    game.spawn(json!({"id": "hero", "maxHealth": 1}));
    game.run("respawn", json!({"id": "slime"}));
    assert_eq!(game.run("ids", json!({})), json!(["slime", "bat", "hero"]));
    assert_silent(&game.run("despawn", json!({"id": "nobody"})));
    let events = json!([{"entity": "slime"}, {"entity": "bat"}, {"entity": "hero"}]);
    assert_like(&game.run("clear", json!({}))["events"], events);
}

#[test]
fn a_patch_applies_maximums_before_health_and_stamina() {
    let mut game = duel(json!({}));
    let patch = json!({"id": "hero", "health": 300, "baseMaxHealth": 250, "stamina": 70, "maxStamina": 80});
    let vitals =
        json!([{"type": "vitals", "health": 250, "maxHealth": 250, "stamina": 70, "maxStamina": 80}]);
    assert_like(&game.run("update", patch)["events"], vitals);
    game.run("update", json!({"id": "hero", "baseMaxHealth": 40, "stamina": -5}));
    assert_like(&game.get("hero"), json!({"health": 40, "stamina": 0}));
}

#[test]
fn a_patch_tells_only_what_changed_and_replaces_lists_whole() {
    let mut game = duel(json!({}));
    game.run("update", json!({"id": "hero", "tags": ["a", "b"]}));
    let patch = json!({"id": "hero", "tags": ["player", "c"], "health": 100});
    let events = json!([{"type": "updated", "name": "hero", "tags": ["player", "c"]}]);
    assert_like(&game.run("update", patch.clone())["events"], events);
    assert_silent(&game.run("update", patch));
    assert_like(&game.get("hero"), json!({"allTags": ["player", "c"]}));
}

#[test]
fn a_heal_reports_the_actual_rise() {
    let mut game = duel(json!({}));
    game.attack("slime", "hero", 30.0);
    let heal = json!({"target": "hero", "health": 500});
    let events = json!([{"type": "healed", "amount": 30, "health": 100}]);
    assert_like(&game.run("heal", heal.clone())["events"], events);
    assert_silent(&game.run("heal", heal));
    game.run("update", json!({"id": "hero", "stamina": 10}));
    let output = game.run("heal", json!({"target": "hero", "stamina": 15}));
    assert_like(&output["events"], json!([{"type": "vitals", "stamina": 25}]));
}

#[test]
fn kill_passes_protection_and_the_dead_stay_dead() {
    let mut game = duel(json!({}));
    game.run("update", json!({"id": "hero", "protected": true, "stamina": 5}));
    assert_like(
        &game.run("kill", json!({"id": "hero"})),
        json!({"events": [{"type": "died", "killer": null}], "directives": [{"type": "control", "mode": "hold"}]}),
    );
    assert_silent(&game.run("kill", json!({"id": "hero"})));
    assert_silent(&game.run("heal", json!({"target": "hero", "health": 9, "stamina": 9})));
    assert_silent(&game.run("update", json!({"id": "hero", "health": 9, "stamina": 9})));
    assert_like(
        &game.attack("slime", "hero", 1.0),
        json!({"blocked": "dead", "killed": false, "events": []}),
    );
    assert_like(&game.get("hero"), json!({"alive": false, "health": 0, "stamina": 5}));
}

#[test]
fn a_respawn_refills_and_drops_what_passes_but_keeps_what_was_patched() {
    let mut game = duel(json!({"blackFlash": {"chancePercent": 100}}));
    game.attack("hero", "slime", 0.1);
    let patch = json!({"id": "hero", "name": "Ace", "baseMaxHealth": 150, "stamina": 1, "protected": true});
    game.run("update", patch);
    game.signal(json!({"type": "freeze", "entity": "hero", "durationMs": 1000}));
    let output = game.run("respawn", json!({"id": "hero", "position": {"x": 3, "y": 4}}));
    assert_eq!(types(&output, "events"), ["vitals"]);
    assert_like(&of_type(&output, "teleport")[0], json!({"position": {"x": 3, "y": 4, "z": 0}}));
    assert_like(
        &game.get("hero"),
        json!({"life": 3, "name": "Ace", "health": 150, "stamina": 50, "protected": false, "stunned": null,
            "blackFlash": {"streak": 0}, "control": {"mode": "free"}}),
    );
}

#[test]
fn a_killing_blow_deals_only_the_health_that_was_left() {
    assert_like(
        &duel(json!({})).attack("hero", "slime", 500.0),
        json!({"amount": 500, "dealt": 200, "health": 0, "killed": true, "blocked": null, "events": [
            {"type": "damaged", "source": "hero", "amount": 500, "dealt": 200, "health": 0, "effect": null},
            {"type": "died", "entity": "slime", "killer": "hero"},
        ]}),
    );
}

#[test]
fn reduction_follows_the_attack_phase_and_stops_at_the_minimum() {
    let mut game = duel(json!({"blackFlash": {"chancePercent": 100}}));
    for (source, amount, reduction, minimum, expected) in [
        (None, 10, 3, 0, 7),
        (None, 10, 30, 0, 0),
        (None, 10, 30, 2, 2),
        (None, 1, 30, 2, 1),
        (Some("hero"), 1, 30, 0, 70),
    ] {
        let hit = json!({"source": source, "target": "slime", "amount": amount, "reduction": reduction, "minimum": minimum});
        assert_like(&game.run("damage", hit), json!({"amount": expected}));
    }
}

#[test]
fn a_blocked_hit_changes_nothing_not_even_a_streak() {
    let mut game = duel(json!({"blackFlash": {"chancePercent": 100}}));
    game.attack("hero", "slime", 0.1);
    game.run("update", json!({"id": "slime", "protected": true}));
    let hash = game.run("hash", json!({}));
    let expected = json!({"blocked": "protected", "amount": 0, "dealt": 0, "health": 190, "events": []});
    assert_like(&game.attack("hero", "slime", 5.0), expected);
    assert_eq!(game.run("hash", json!({})), hash);
}

#[test]
fn only_attacks_use_the_sources_multipliers() {
    let mut game = duel(json!({"blackFlash": {"chancePercent": 100}}));
    game.spawn(json!({"id": "ghost", "role": "player", "maxHealth": 1}));
    game.run("kill", json!({"id": "ghost"}));
    for (mut hit, source) in [
        (json!({"source": "hero", "target": "slime", "indirect": true}), json!("hero")),
        (json!({"source": "hero", "target": "hero"}), json!("hero")),
        (json!({"source": "ghost", "target": "slime"}), json!("ghost")),
        (json!({"source": "gone", "target": "slime"}), Value::Null),
        (json!({"source": "hero", "target": "slime", "sourceLife": 9}), Value::Null),
    ] {
        hit["amount"] = 1.into();
        assert_like(&game.run("damage", hit), json!({"amount": 1, "events": [{"source": source}]}));
    }
    let hit = json!({"source": "hero", "target": "slime", "amount": 1, "sourceLife": 1, "tags": ["melee"]});
    assert_like(&game.run("damage", hit), json!({"amount": 100, "tags": ["melee", "blackFlash"]}));
}

#[test]
fn a_ten_second_timer_ends_on_the_last_tick_at_any_rate() {
    for rate in [1, 11, 30, 60, 85, 144, 997] {
        let mut game = evolving(json!({"chancePercent": 100}));
        for _ in 1..10 * rate {
            assert_silent(&game.tick(1000.0 / f64::from(rate)));
        }
        let last = game.tick(1000.0 / f64::from(rate));
        assert_eq!(of_type(&last, "digivolutionFinished")[0]["timeMs"], 10_000, "at {rate} Hz");
    }
}

#[test]
fn timers_end_inside_a_tick_by_time_and_then_in_spawn_order() {
    let mut game = duel(json!({}));
    game.spawn(json!({"id": "bat", "maxHealth": 1}));
    for (entity, duration_ms) in [("slime", 500), ("hero", 500), ("bat", 200)] {
        game.signal(json!({"type": "freeze", "entity": entity, "durationMs": duration_ms}));
    }
    assert_like(
        &game.tick(1000.0),
        json!({"timeMs": 1000, "pendingMs": 0, "directives": [
            {"entity": "bat", "timeMs": 200}, {"entity": "hero", "timeMs": 500}, {"entity": "slime", "timeMs": 500},
        ]}),
    );
}

#[test]
fn a_tick_runs_at_least_nothing_and_at_most_a_day() {
    let mut game = duel(json!({}));
    assert_like(&game.tick(-3.0), json!({"timeMs": 0, "pendingMs": 0}));
    assert_like(&game.tick(DAY_MS + 5.0), json!({"timeMs": DAY_MS, "pendingMs": 5}));
}

#[test]
fn configure_keeps_the_seed_and_streaks() {
    let mut game = duel(json!({"seed": 5, "blackFlash": {"chancePercent": 100}}));
    game.attack("hero", "slime", 0.1);
    let config = json!({"seed": 6, "blackFlash": {"chancePercent": 100, "damageMultiplier": 3}});
    assert_silent(&game.run("configure", json!({"config": config})));
    assert_like(&game.run("config", json!({})), json!({"seed": 5}));
    assert_like(&game.attack("hero", "slime", 1.0), json!({"amount": 6}));
}

#[test]
fn a_begun_evolution_follows_a_new_volume_and_outlives_its_mod() {
    let mut game = evolving(json!({"chancePercent": 100, "forms": [{"name": "big"}]}));
    let config = json!({"digivolution": {"digivolutionMusicVolume": 0.25, "healthMultiplier": 9}});
    let output = game.run("configure", json!({"config": config}));
    assert_like(&output["directives"], json!([{"type": "music", "volume": 0.25, "startedMs": 0}]));
    game.run("configure", json!({"config": {}}));
    let finished = of_type(&game.tick(10_000.0), "digivolutionFinished");
    assert_like(&finished.into(), json!([{"form": "big", "maxHealth": 400, "scale": 2}]));
}

#[test]
fn configure_clamps_health_and_destroys_items_but_a_form_that_goes_keeps_its_numbers() {
    let forms = |forms: Value| json!({"config": {"shapeChanger": {"forms": forms}}});
    let man = json!({"maxHealth": 50, "changeTo": "wolf"});
    let mut game = Game::new(json!({}));
    game.run("configure", forms(json!({"man": man, "wolf": {"maxHealth": 80, "slots": {"head": 1}}})));
    game.spawn(json!({"id": "were", "shape": {"form": "man"}}));
    game.signal(json!({"type": "changeShape", "entity": "were"}));
    game.run("update", json!({"id": "were", "shape": {"items": [{"id": "hat", "slot": "head"}]}}));
    game.run("configure", forms(json!({"man": {"maxHealth": 1}})));
    assert_like(&game.get("were"), json!({"health": 80, "maxHealth": 80, "shape": {"form": "wolf"}}));
    let output = game.run("configure", forms(json!({"man": man, "wolf": {"maxHealth": 20}})));
    assert_like(
        &output["events"],
        json!([{"type": "itemDestroyed", "item": "hat"}, {"type": "vitals", "health": 20}]),
    );
}
