//! Digivolution: who rolls and when, the transformation, and the form that it leaves.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

/// A slime of 100 health. Every roll succeeds, unless the settings say otherwise.
fn arena(mut settings: Value) -> Game {
    settings.as_object_mut().unwrap().entry("chancePercent").or_insert(json!(100));
    let mut game = Game::new(json!({"digivolution": settings}));
    game.spawn(json!({"id": "slime", "role": "enemy", "maxHealth": 100}));
    game
}

fn hurt(game: &mut Game, amount: f64) -> Value {
    game.run("damage", json!({"target": "slime", "amount": amount}))
}

fn starts(game: &mut Game, amount: f64) -> bool {
    !of_type(&hurt(game, amount), "digivolutionStarted").is_empty()
}

/// How many of 600 enemies evolve into `form`.
fn count_of(form: &str, settings: Value) -> usize {
    let mut game = arena(settings);
    let evolves = |_: &u32| {
        game.run("respawn", json!({"id": "slime"}));
        of_type(&hurt(&mut game, 90.0), "digivolutionStarted").iter().any(|event| event["form"] == form)
    };
    (0..600).filter(evolves).count()
}

#[test]
fn it_rolls_on_reaching_the_line() {
    for (settings, to_line) in [(json!({}), 80.0), (json!({"lowHealthPercent": 55}), 45.0)] {
        let mut game = arena(settings);
        assert!(!starts(&mut game, to_line - 0.5));
        assert!(starts(&mut game, 0.5));
    }
}

#[test]
fn players_and_neutrals_never_roll() {
    let mut game = arena(json!({"rollOnLethal": true}));
    for role in ["player", "neutral"] {
        game.spawn(json!({"id": role, "role": role, "maxHealth": 100}));
        assert_eq!(types(&game.attack("slime", role, 90.0), "events"), ["damaged"]);
        assert_eq!(game.attack("slime", role, 90.0)["killed"], true);
    }
}

#[test]
fn below_the_line_it_rolls_again_only_once_healed_above_it() {
    let mut game = arena(json!({"chancePercent": 0}));
    assert!(!starts(&mut game, 80.0));
    game.run("configure", json!({"config": {"digivolution": {"chancePercent": 100}}}));
    assert!(!starts(&mut game, 1.0));
    game.run("heal", json!({"target": "slime", "health": 2}));
    assert!(starts(&mut game, 1.0));
}

#[test]
fn with_every_hit_each_that_deals_damage_below_the_line_rolls() {
    let mut game = arena(json!({"rollOn": "everyHit"}));
    assert!(!starts(&mut game, 1.0));
    game.run("update", json!({"id": "slime", "health": 10}));
    assert!(!starts(&mut game, 0.0));
    assert!(starts(&mut game, 1.0));
}

#[test]
fn a_killing_blow_kills_unless_it_may_roll_and_wins() {
    for settings in [json!({}), json!({"rollOnLethal": true, "chancePercent": 0})] {
        assert_eq!(types(&hurt(&mut arena(settings), 100.0), "events"), ["damaged", "died"]);
    }
}

#[test]
fn a_won_lethal_roll_leaves_one_health_or_what_it_had() {
    for (health, left) in [(100.0, 1.0), (5.0, 1.0), (0.25, 0.25)] {
        let mut game = arena(json!({"rollOnLethal": true}));
        game.run("update", json!({"id": "slime", "health": health}));
        let hit = hurt(&mut game, 500.0);
        assert_like(&hit, json!({"killed": false, "health": left, "dealt": health - left}));
        assert_eq!(of_type(&hit, "digivolutionStarted").len(), 1);
    }
}

#[test]
fn it_transforms_protected_and_held_with_music_and_an_aura() {
    let mut game = arena(json!({"forms": [{"name": "ice", "colors": ["#0000ff", 7]}]}));
    let hit = hurt(&mut game, 90.0);
    assert_like(
        &of_type(&hit, "digivolutionStarted").into(),
        json!([{"entity": "slime", "form": "ice", "durationMs": 10000}]),
    );
    assert_like(
        &hit["directives"],
        json!([
            {"type": "appearance", "scale": 1, "evolution": null, "colors": [255, 7]},
            {"type": "control", "mode": "hold"},
            {"type": "music", "sound": "digivolution_theme", "volume": 0.9, "durationMs": 10000},
            {"type": "aura", "effect": "digivolution", "colors": [255, 7], "durationMs": 10000},
        ]),
    );
    game.tick(9999.0);
    assert_eq!(hurt(&mut game, 500.0)["blocked"], "protected");
    assert_eq!(
        game.get("slime")["digivolution"],
        json!({"phase": "transforming", "form": "ice", "remainingMs": 1})
    );

    let end = game.tick(50.0);
    let handles = [2, 3].map(|index| json!({"handle": hit["directives"][index]["handle"], "timeMs": 10000}));
    assert_like(&of_type(&end, "stop").into(), json!(handles));
    assert_like(
        &of_type(&end, "particles").into(),
        json!([{"entity": "slime", "effect": "digivolution_burst", "color": 255, "count": 40}]),
    );
    assert_like(
        &of_type(&end, "digivolutionFinished").into(),
        json!([{"entity": "slime", "form": "ice", "maxHealth": 200, "scale": 2, "timeMs": 10000}]),
    );
    assert_like(&game.get("slime"), json!({"protected": false, "control": {"mode": "free"}}));
}

#[test]
fn the_default_forms_have_their_numbers_and_colours() {
    let mut game = arena(json!({"transformationSeconds": 0}));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..40 {
        game.run("respawn", json!({"id": "slime"}));
        hurt(&mut game, 90.0);
        let slime = game.get("slime");
        let form = slime["digivolution"]["form"].as_str().unwrap().to_owned();
        let (health, scale, speed, damage, colors) = match form.as_str() {
            "burst" => (210, 2.08, 1.35, 1.5, [0xff_8c00, 0xff_e600]),
            "fortress" => (236, 2.24, 0.9, 1.1, [0x8a_2be2, 0xff_69b4]),
            _ => (192, 1.96, 1.8, 1.0, [0x1e_64ff, 0x00_ffff]),
        };
        assert_like(
            &slime,
            json!({"health": health, "maxHealth": health, "damageMultiplier": damage,
            "appearance": {"scale": scale, "colors": colors, "evolution": form},
            "control": {"speedMultiplier": speed}}),
        );
        seen.insert(form);
    }
    assert_eq!(Vec::from_iter(seen), ["burst", "fortress", "speed"]);
}

#[test]
fn each_setting_has_its_effect_and_a_bare_form_is_plain_and_white() {
    let mut game = arena(json!({"transformationSeconds": 0.5, "healthMultiplier": 3, "evolvedScale": 0.5,
        "digivolutionMusicVolume": 0.2, "forms": [{"name": "plain"}]}));
    assert_like(&of_type(&hurt(&mut game, 90.0), "music")[0], json!({"volume": 0.2, "durationMs": 500}));
    game.tick(500.0);
    assert_like(
        &game.get("slime"),
        json!({"health": 300, "damageMultiplier": 1, "control": {"speedMultiplier": 1},
        "appearance": {"scale": 0.5, "colors": [0xff_ffff, 0xff_ffff]}, "digivolution": {"phase": "evolved"}}),
    );
}

#[test]
fn chance_and_weights_set_the_odds() {
    let forms = json!([{"name": "a", "weight": 3}, {"name": "never", "weight": 0}, {"name": "b"}]);
    assert_eq!(count_of("never", json!({"forms": forms})), 0);
    let count = count_of("a", json!({"chancePercent": 40, "forms": forms}));
    assert!((135..=225).contains(&count), "{count} is over four deviations from 180");
}

#[test]
fn a_duration_of_zero_finishes_in_the_call_and_plays_nothing() {
    let hit = hurt(&mut arena(json!({"transformationSeconds": 0, "forms": [{"name": "a"}]})), 90.0);
    assert_eq!(types(&hit, "events"), ["damaged", "digivolutionStarted", "digivolutionFinished", "vitals"]);
    assert_eq!(types(&hit, "directives"), ["particles", "appearance"]);
    assert_eq!(hit["health"], 200);
}

#[test]
fn it_evolves_once_a_life_and_its_corpse_keeps_the_form() {
    let mut game = arena(json!({"transformationSeconds": 0, "rollOnLethal": true,
        "forms": [{"name": "a", "colors": [1, 2]}]}));
    hurt(&mut game, 90.0);
    assert!(!starts(&mut game, 190.0));
    assert_eq!(hurt(&mut game, 10.0)["killed"], true);
    assert_like(&game.get("slime")["appearance"], json!({"scale": 2, "evolution": "a", "colors": [1, 2]}));
    game.run("respawn", json!({"id": "slime"}));
    assert_like(
        &game.get("slime"),
        json!({"maxHealth": 100, "digivolution": null,
        "appearance": {"scale": 1, "evolution": null, "colors": null}}),
    );
    assert!(starts(&mut game, 90.0));
}

#[test]
fn killed_while_transforming_it_loses_its_colours_and_never_evolves() {
    let mut game = arena(json!({}));
    hurt(&mut game, 90.0);
    assert_eq!(of_type(&game.run("kill", json!({"id": "slime"})), "stop").len(), 2);
    assert_like(&game.tick(20_000.0), json!({"events": [], "directives": []}));
    assert_like(
        &game.get("slime"),
        json!({"digivolution": null, "appearance": {"scale": 1, "colors": null}}),
    );
}

#[test]
fn a_pool_or_a_multiplier_that_cannot_work_is_refused() {
    for (settings, path) in [
        (json!({"forms": []}), "forms"),
        (json!({"forms": [{"name": "a", "weight": 0}]}), "forms"),
        (json!({"forms": [{"name": "a"}, {"name": "a"}]}), "forms[1].name"),
        (json!({"forms": [{"name": "a", "health": 0}]}), "forms[0].health"),
        (json!({"forms": [{"name": "a", "scale": 0}]}), "forms[0].scale"),
        (json!({"healthMultiplier": 0}), "healthMultiplier"),
        (json!({"evolvedScale": 0}), "evolvedScale"),
        (json!({"rollOn": "always"}), "rollOn"),
    ] {
        assert_like(
            &Game::refuse_config(json!({"digivolution": settings})),
            json!({"code": "invalid_config", "path": format!("digivolution.{path}")}),
        );
    }
}
