//! Shape Changer: orders, second shapes, terrain, thresholds, items and battles.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

fn forms() -> Value {
    json!({
        "dragon": {"maxHealth": 125, "scale": 3, "tags": ["flying"], "slots": {"misc": 1}, "changeTo": "mage"},
        "mage": {"maxHealth": 10, "slots": {"hand": 2, "misc": 2}, "changeTo": "dragon"},
        "twin": {"maxHealth": 10, "changeTo": "mage"},
        "egg": {"maxHealth": 1, "wounded": "warrior"},
        "warrior": {"maxHealth": 12, "wounded": "jaguar", "dying": "serpent", "changeTo": "dragon"},
        "jaguar": {"maxHealth": 30, "afterBattle": "warrior", "healsAfflictions": true},
        "cataphract": {"maxHealth": 12, "dying": "serpent", "changeTo": "dragon"},
        "serpent": {"maxHealth": 28},
        "hunter": {"maxHealth": 13, "dying": "spider"},
        "spider": {"maxHealth": 52, "afterBattle": "jaguar", "atHome": "hunter", "resetsExperience": true},
        "leshiy": {"maxHealth": 24, "terrain": {"forest": "giant"}},
        "giant": {"maxHealth": 84, "changeTo": "serpent", "terrain": {"forest": "giant", "*": "leshiy"}},
        "hydra9": {"maxHealth": 80, "shrink": {"atOrBelow": 70, "to": "hydra7"}},
        "hydra7": {"maxHealth": 80, "shrink": {"atOrBelow": 60, "to": "hydra5"},
            "grow": {"atOrAbove": 71, "to": "hydra9"}},
        "hydra5": {"maxHealth": 80, "grow": {"atOrAbove": 61, "to": "hydra7"}},
        "ooze": {"maxHealth": 50, "terrain": {"sea": "serpent"}, "shrink": {"atOrBelow": 40, "to": "mage"},
            "grow": {"atOrAbove": 0, "to": "dragon"}},
        "ping": {"maxHealth": 5, "wounded": "pong", "terrain": {"*": "pong"}, "changeTo": "ping"},
        "pong": {"maxHealth": 7, "wounded": "ping", "terrain": {"*": "ping"}},
    })
}

fn game_with(mut settings: Value, shape: Value) -> Game {
    settings["forms"] = forms();
    let mut game = Game::new(json!({"shapeChanger": settings}));
    game.spawn(json!({"id": "it", "scale": 2, "shape": shape}));
    game
}

fn as_form(form: &str) -> Game {
    game_with(json!({}), json!({"form": form}))
}

fn hurt(game: &mut Game, amount: f64) -> Value {
    game.run("damage", json!({"target": "it", "amount": amount}))
}

fn tell(game: &mut Game, kind: &str) -> Value {
    game.signal(json!({"type": kind, "entity": "it"}))
}

fn patch(game: &mut Game, shape: Value) -> Value {
    game.run("update", json!({"id": "it", "shape": shape}))
}

/// Each change, as "cause form".
fn changes(output: &Value) -> Vec<String> {
    let describe = |event: &Value| ["cause", "to"].map(|key| event[key].as_str().unwrap()).join(" ");
    of_type(output, "shapeChanged").iter().map(describe).collect()
}

fn refusal(game: &mut Game) -> Value {
    tell(game, "changeShape")["events"][0]["reason"].clone()
}

#[test]
fn a_form_gives_max_health_scale_and_tags() {
    let mut game = game_with(json!({}), json!({"form": "dragon", "healthMultiplier": 2}));
    assert_like(
        &game.get("it"),
        json!({"health": 250, "baseMaxHealth": 250, "allTags": ["neutral", "flying"],
        "appearance": {"scale": 6, "shape": "dragon"},
        "shape": {"commander": true, "terrain": null, "temporary": false, "experience": 0, "items": []}}),
    );
    tell(&mut game, "changeShape");
    assert_like(&game.get("it"), json!({"health": 20, "allTags": ["neutral"], "appearance": {"scale": 2}}));
    patch(&mut game, json!({"healthMultiplier": 0.5}));
    assert_like(&game.get("it"), json!({"health": 5, "maxHealth": 5}));
}

#[test]
fn an_order_keeps_the_fraction_of_health() {
    let mut game = as_form("mage");
    hurt(&mut game, 6.0);
    assert_like(
        &tell(&mut game, "changeShape")["events"],
        json!([
            {"type": "shapeChanged", "entity": "it", "from": "mage", "to": "dragon", "cause": "order"},
            {"type": "vitals", "health": 50, "maxHealth": 125},
        ]),
    );
}

#[test]
fn a_killing_blow_takes_wounded_then_dying_then_a_stronger_shape_at_full_health() {
    for (form, change, dealt, health) in [
        ("warrior", "wounded jaguar", 12, 30),
        ("cataphract", "dying serpent", 12, 28),
        ("mage", "death dragon", 10, 125),
    ] {
        let hit = hurt(&mut as_form(form), 999.0);
        assert_eq!(changes(&hit), [change]);
        assert_like(&hit, json!({"killed": false, "dealt": dealt, "health": health}));
        assert_eq!(of_type(&hit, "damaged")[0]["health"], health);
    }
}

#[test]
fn only_a_commander_with_a_strictly_stronger_shape_cheats_death() {
    for shape in
        [json!({"form": "dragon"}), json!({"form": "twin"}), json!({"form": "mage", "commander": false})]
    {
        assert_eq!(types(&hurt(&mut game_with(json!({}), shape), 999.0), "events"), ["damaged", "died"]);
    }
    assert_eq!(types(&as_form("warrior").run("kill", json!({"id": "it"})), "events"), ["died"]);
}

#[test]
fn overkill_can_carry_through_several_shapes_but_not_round_a_ring() {
    for (form, amount, dealt, health, passed) in [
        ("warrior", 20.0, 20, 22, 1),
        ("warrior", 99.0, 42, 0, 1),
        ("egg", 20.0, 20, 23, 2),
        ("ping", 99.0, 12, 0, 1),
    ] {
        let hit = hurt(&mut game_with(json!({"overkillCarries": true}), json!({"form": form})), amount);
        assert_like(&hit, json!({"dealt": dealt, "health": health, "killed": health == 0}));
        assert_eq!(changes(&hit).len(), passed);
    }
}

#[test]
fn a_ring_is_followed_once_per_call() {
    let mut game = as_form("ping");
    assert_eq!(changes(&hurt(&mut game, 99.0)), ["wounded pong"]);
    assert_eq!(changes(&hurt(&mut game, 99.0)), ["wounded ping"]);
    assert_eq!(changes(&patch(&mut game, json!({"terrain": "sea"}))), ["terrain pong"]);
    assert!(changes(&hurt(&mut game, 1.0)).is_empty());
}

#[test]
fn terrain_changes_the_form_at_the_same_fraction_unless_it_is_null() {
    let mut game = game_with(json!({}), json!({"form": "leshiy", "terrain": "forest"}));
    assert_like(&game.get("it"), json!({"health": 84, "shape": {"form": "giant"}}));
    hurt(&mut game, 42.0);
    assert!(changes(&patch(&mut game, json!({"terrain": null}))).is_empty());
    assert!(changes(&patch(&mut game, json!({"terrain": "forest"}))).is_empty());
    assert_eq!(changes(&patch(&mut game, json!({"terrain": "swamp"}))), ["terrain leshiy"]);
    assert_eq!(game.get("it")["health"], 12);
}

#[test]
fn thresholds_are_inclusive_and_pass_as_many_forms_as_apply() {
    let mut game = as_form("hydra9");
    assert!(changes(&hurt(&mut game, 9.5)).is_empty());
    assert_eq!(changes(&hurt(&mut game, 10.5)), ["shrink hydra7", "shrink hydra5"]);
    assert_eq!(
        changes(&game.run("heal", json!({"target": "it", "health": 11}))),
        ["grow hydra7", "grow hydra9"]
    );
    assert_eq!(game.get("it")["health"], 71);
    assert_eq!(changes(&game.run("update", json!({"id": "it", "health": 70}))), ["shrink hydra7"]);
}

#[test]
fn at_spawn_terrain_goes_first_then_shrink_and_health_is_clamped() {
    let mut game = as_form("mage");
    for (id, terrain, change, health) in
        [("a", "sea", "terrain serpent", 14), ("b", "land", "shrink mage", 10)]
    {
        let output =
            game.spawn(json!({"id": id, "health": 25, "shape": {"form": "ooze", "terrain": terrain}}));
        assert_eq!(changes(&output), [change]);
        assert_eq!(game.get(id)["health"], health);
    }
}

#[test]
fn the_dead_never_change_form() {
    assert!(changes(&hurt(&mut as_form("hydra9"), 80.0)).is_empty());
    for form in ["spider", "giant"] {
        let mut game = as_form(form);
        game.run("kill", json!({"id": "it"}));
        tell(&mut game, "battleEnded");
        tell(&mut game, "reachedHome");
        patch(&mut game, json!({"terrain": "sea"}));
        assert_eq!(game.get("it")["shape"]["form"], form);
    }
}

#[test]
fn experience_magic_and_afflictions_carry_over_unless_the_new_form_says_so() {
    for (form, experience, afflictions) in
        [("mage", 7, json!(["limp"])), ("warrior", 7, json!([])), ("hunter", 0, json!(["limp"]))]
    {
        let mut game = game_with(
            json!({}),
            json!({"form": form, "experience": 7, "magic": {"fire": 2}, "afflictions": ["limp"]}),
        );
        hurt(&mut game, 99.0);
        assert_like(
            &game.get("it")["shape"],
            json!({"experience": experience, "magic": {"fire": 2}, "afflictions": afflictions}),
        );
    }
}

#[test]
fn items_beyond_the_slots_are_destroyed_for_good_last_listed_first() {
    let items = json!([{"id": "ring", "slot": "misc"}, {"id": "staff", "slot": "hand"}, {"id": "gem", "slot": "misc"}]);
    let mut game = game_with(json!({}), json!({"form": "mage", "items": items}));
    assert_like(
        &of_type(&tell(&mut game, "changeShape"), "itemDestroyed").into(),
        json!([{"entity": "it", "item": "gem", "slot": "misc"}, {"item": "staff", "slot": "hand"}]),
    );
    assert_eq!(
        game.refuse("update", json!({"id": "it", "shape": {"items": items}}))["path"],
        "shape.items[1]"
    );
    tell(&mut game, "changeShape");
    assert_eq!(game.get("it")["shape"]["items"], json!([items[0]]));
}

#[test]
fn a_dying_shape_vanishes_after_the_battle_without_dying() {
    let mut game = as_form("cataphract");
    hurt(&mut game, 99.0);
    assert_eq!(game.get("it")["shape"]["temporary"], true);
    assert_like(
        &game.signal(json!({"type": "battleEnded"}))["events"],
        json!([{"type": "vanished", "entity": "it"}, {"type": "vitals", "alive": false, "health": 0}]),
    );
    assert_eq!(game.get("it")["shape"]["temporary"], false);
    assert_eq!(tell(&mut as_form("serpent"), "battleEnded")["events"], json!([]));
}

#[test]
fn each_way_back_follows_one_link_at_the_same_fraction() {
    for (signal, change, health, temporary) in
        [("battleEnded", "afterBattle jaguar", 15.0, false), ("reachedHome", "home hunter", 6.5, true)]
    {
        let mut game = as_form("hunter");
        hurt(&mut game, 99.0);
        hurt(&mut game, 26.0);
        assert_eq!(changes(&tell(&mut game, signal)), [change]);
        assert_like(&game.get("it"), json!({"health": health, "shape": {"temporary": temporary}}));
    }
}

#[test]
fn only_the_first_actions_of_a_battle_can_be_ordered() {
    for (settings, limit) in [(json!({}), 5), (json!({"controlledActions": 2}), 2)] {
        let mut game = game_with(settings, json!({"form": "mage"}));
        game.signal(json!({"type": "battleStarted"}));
        for _ in 1..limit {
            tell(&mut game, "acted");
        }
        assert_eq!(changes(&tell(&mut game, "changeShape")), ["order dragon"]);
        assert_eq!(refusal(&mut game), "uncontrolled");
        game.spawn(json!({"id": "late", "shape": {"form": "mage"}}));
        tell(&mut game, "battleEnded");
        for entity in ["it", "late"].repeat(7) {
            assert_eq!(changes(&game.signal(json!({"type": "changeShape", "entity": entity}))).len(), 1);
        }
    }
}

#[test]
fn a_refused_order_gives_its_first_reason_and_is_no_action() {
    let mut game = game_with(json!({}), json!({"form": "serpent", "commander": false}));
    assert_eq!(refusal(&mut game), "notCommander");
    game.run("kill", json!({"id": "it"}));
    assert_eq!(refusal(&mut game), "dead");

    let mut game = game_with(json!({"controlledActions": 0}), json!({"form": "ping"}));
    tell(&mut game, "battleStarted");
    assert_eq!(refusal(&mut game), "noOtherShape");

    let mut game = game_with(json!({"controlledActions": 1}), json!({"form": "leshiy"}));
    tell(&mut game, "battleStarted");
    assert_eq!(refusal(&mut game), "noOtherShape");
    patch(&mut game, json!({"terrain": "forest"}));
    assert_eq!(changes(&tell(&mut game, "changeShape")), ["order serpent"]);
}

#[test]
fn a_respawn_returns_to_the_spawn_form_silently_and_then_settles() {
    let mut game = as_form("cataphract");
    hurt(&mut game, 99.0);
    assert!(changes(&game.run("respawn", json!({"id": "it"}))).is_empty());
    assert_like(&game.get("it"), json!({"health": 12, "shape": {"form": "cataphract", "temporary": false}}));
    let mut game = game_with(json!({}), json!({"form": "leshiy", "terrain": "forest"}));
    assert_eq!(changes(&game.run("respawn", json!({"id": "it"}))), ["terrain giant"]);
}

#[test]
fn input_that_does_not_fit_an_entitys_shape_is_refused() {
    let mut game = as_form("mage");
    game.spawn(json!({"id": "rock", "maxHealth": 9}));
    for (op, arguments, path) in [
        ("spawn", json!({"id": "a", "maxHealth": 9, "shape": {"form": "mage"}}), "maxHealth"),
        ("spawn", json!({"id": "a", "shape": {"form": "wizard"}}), "shape.form"),
        ("update", json!({"id": "it", "baseMaxHealth": 9}), "baseMaxHealth"),
        ("update", json!({"id": "rock", "shape": {}}), "shape"),
        ("signal", json!({"type": "changeShape", "entity": "rock"}), "entity"),
    ] {
        assert_like(&game.refuse(op, arguments), json!({"code": "invalid_input", "path": path}));
    }
    for kind in ["battleStarted", "acted", "battleEnded", "reachedHome"] {
        assert_eq!(game.signal(json!({"type": kind, "entity": "rock"}))["events"], json!([]));
    }
}

#[test]
fn every_link_must_name_a_form() {
    let plain = ["changeTo", "wounded", "dying", "afterBattle", "atHome"].map(|key| (key, json!("b"), ""));
    for (key, link, inner) in plain.into_iter().chain([
        ("terrain", json!({"sea": "b"}), ".sea"),
        ("shrink", json!({"atOrBelow": 1, "to": "b"}), ".to"),
        ("grow", json!({"atOrAbove": 1, "to": "b"}), ".to"),
    ]) {
        let error =
            Game::refuse_config(json!({"shapeChanger": {"forms": {"a": {"maxHealth": 1, key: link}}}}));
        assert_eq!(error["path"], format!("shapeChanger.forms.a.{key}{inner}"));
    }
}

#[test]
fn thresholds_are_inclusive_under_any_health_multiplier() {
    let mut game = Game::new(json!({"shapeChanger": {"forms": {
        "young": {"maxHealth": 30, "grow": {"atOrAbove": 30, "to": "other"}},
        "old": {"maxHealth": 80, "shrink": {"atOrBelow": 20, "to": "other"}},
        "other": {"maxHealth": 60},
    }}}));
    for percent in 100..300 {
        let multiplier = f64::from(percent) / 100.0;
        for (form, own_health, past, expected) in [
            ("young", 30.0, 0.0, "other"),
            ("young", 30.0, -1e-9, "young"),
            ("old", 20.0, 0.0, "other"),
            ("old", 20.0, 1e-9, "old"),
        ] {
            let health = own_health * f64::from(percent) / 100.0 + past;
            game.spawn(
                json!({"id": "a", "health": health, "shape": {"form": form, "healthMultiplier": multiplier}}),
            );
            assert_eq!(game.get("a")["shape"]["form"], expected, "{form} at {health} under {multiplier}");
            game.run("clear", json!({}));
        }
    }
}
