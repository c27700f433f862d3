//! What running effects keep through `configure` and through a snapshot.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod pack_support;
mod support;
use pack_support::*;

#[test]
fn a_running_effect_takes_its_new_rules_and_stats_and_keeps_its_stacks_timer_and_vars() {
    let mut game =
        duel(json!({"e": {"seconds": 10, "every": 2, "stack": {"max": 3}, "vars": {"kept": 0, "gone": 0},
        "rules": [{"on": "start", "do": [{"set": {"kept": 7}}]}]}}));
    game.apply("a", "e");
    game.apply("a", "e");
    game.tick(1000.0);
    let output = game.configure(config(
        json!({"e": {"seconds": 1, "every": 4, "stack": {"max": 3}, "vars": {"added": 3, "kept": 0},
        "stats": {"maxHealth": {"add": "-10 * stacks"}}, "rules": [tell("start"), tell("interval")]}}),
    ));
    assert_like(&output["events"], json!([{"type": "vitals", "health": 80, "maxHealth": 80}]));
    let expected =
        json!([{"effect": "t:e", "stacks": 2, "remainingMs": 9000, "vars": {"added": 3, "kept": 7}}]);
    assert_eq!(game.get("a")["effects"], expected);
    assert_each(&game.tick(20_000.0), "packEvent", "timeMs", json!([2000, 6000, 10000]));
}

#[test]
fn an_effect_that_is_gone_ends_without_expiring_and_is_not_given_at_respawn() {
    let mut game = duel(
        json!({"e": {"holds": true, "show": [{"type": "music", "sound": "s"}], "rules": [tell("expire")]}}),
    );
    game.spawn(json!({"id": "c", "maxHealth": 1, "effects": ["t:e"]}));
    let output = game.configure(json!({}));
    assert_eq!(types(&output, "events"), ["effectRemoved"]);
    assert_eq!(of_type(&output, "stop").len(), 1);
    assert_each(&output, "control", "mode", json!(["free"]));
    game.run("respawn", json!({"id": "c"}));
    assert_eq!(game.get("c")["effects"], json!([]));
}

#[test]
fn an_effect_attaches_to_the_living_only_when_it_is_first_loaded() {
    let mut game = duel(json!({}));
    game.run("kill", json!({"id": "b"}));
    let new =
        config(json!({"e": {"attach": true, "stats": {"maxHealth": {"mul": 2}}, "rules": [tell("start")]}}));
    assert_eq!(told(&game.configure(new.clone())), ["a start"]);
    assert_like(&game.get("a"), json!({"health": 100, "maxHealth": 200}));
    game.signal(json!({"type": "remove", "entity": "a", "effect": "t:e"}));
    assert_eq!(game.configure(new)["events"], json!([]));
}

#[test]
fn a_reload_clamps_health_only_to_the_final_max_health() {
    let tough = json!({"attach": true, "stats": {"maxHealth": {"mul": 2}}});
    let mut game = duel(json!({"first": tough, "second": {"attach": true}}));
    game.configure(config(json!({"first": {}, "second": tough})));
    assert_like(&game.get("a"), json!({"health": 200, "maxHealth": 200}));
}

#[test]
fn an_interval_starts_and_stops_with_every() {
    let with = |effect: Value| config(json!({"e": effect}));
    let still = json!({"rules": [tell("interval")]});
    let mut game = duel_in(with(still.clone()));
    game.apply("a", "e");
    game.tick(300.0);
    game.configure(with(json!({"every": 1, "rules": [tell("interval")]})));
    assert_each(&game.tick(1500.0), "packEvent", "timeMs", json!([1300]));
    game.configure(with(still));
    assert!(told(&game.tick(5000.0)).is_empty());
}

#[test]
fn once_and_cooldown_follow_a_rules_id_across_edits() {
    let once = json!({"on": "signal", "id": "once", "once": true, "do": [{"event": "once"}]});
    let cool = json!({"on": "signal", "id": "cool", "cooldown": 5, "do": [{"event": "cool"}]});
    let mut game = duel_with_rules(json!([once, cool]));
    game.go("a");
    game.configure(config(json!({"e": {"rules": [tell("signal"), cool, once]}})));
    assert_eq!(told(&game.go("a")), ["a signal"]);
    game.tick(5000.0);
    assert_eq!(told(&game.go("a")), ["a signal", "a cool"]);
}

#[test]
fn new_pack_params_reach_running_stats_and_shows() {
    let with = |power: f64| {
        json!({"packParams": {"t": {"power": power}}, "packs": [{"format": 2, "id": "t", "params": {"power": 1},
        "effects": {"e": {"stats": {"speed": {"mul": "p.power"}}, "show": [{"type": "music", "sound": "s", "volume": "p.power"}]}}}]})
    };
    let mut game = duel_in(with(1.0));
    let handle = each(&game.apply("a", "e"), "music", "handle")[0].clone();
    assert_eq!(game.configure(with(1.0))["directives"], json!([]));
    let output = game.configure(with(0.5));
    assert_all(&output, "music", json!([{"handle": handle, "volume": 0.5}]));
    assert_each(&output, "control", "speedMultiplier", json!([0.5]));
}

#[test]
fn a_broken_pack_changes_nothing() {
    let mut game = duel_with_rules(json!([tell("signal")]));
    game.refuse("configure", json!({"config": config(json!({"e": {"every": "1 +"}}))}));
    assert_eq!(told(&game.go("a")), ["a signal"]);
}

fn restored(game: &mut Game) -> Game {
    let mut copy = Game::new(json!({"seed": 99}));
    copy.run("restore", json!({"snapshot": game.0.snapshot().unwrap()}));
    copy
}

#[test]
fn a_restored_world_has_the_same_future() {
    let mut game = duel(json!({"e": {"seconds": 9, "every": 0.7, "vars": {"sum": 0}, "rules": [
        {"on": "interval", "cooldown": 2, "do": [{"set": {"sum": "v.sum + random(0, 1)"}}, {"damage": "v.sum"}]},
        {"on": "interval", "once": true, "do": [{"event": "first"}]}]}}));
    game.signal(json!({"type": "apply", "entity": "b", "effect": "t:e", "source": "a"}));
    game.tick(1000.0);
    let future = restored(&mut game).tick(10_000.0);
    assert_each(&future, "damaged", "source", json!(["a", "a", "a"]));
    assert_eq!(future, game.tick(10_000.0));
}

#[test]
fn each_instant_has_a_ceiling_of_its_own() {
    // Each holder's expiry costs about 5,000,000, of the 8,049,600 that an instant has.
    let costly =
        json!({"heal": 1, "to": {"near": 1, "if": format!("it.health < 0 && {} > 0", ["1"; 500].join("+"))}});
    let mut game = duel(json!({"e": {"seconds": 1, "rules": [{"on": "expire", "do": vec![costly; 80]}]}}));
    for bystander in 0..60 {
        game.spawn(json!({"id": bystander, "maxHealth": 1}));
    }
    for (gap_ms, problems) in [(2.0, json!([])), (0.0, json!([{"effect": "t:e"}]))] {
        game.apply("a", "e");
        game.tick(gap_ms);
        game.apply("b", "e");
        assert_all(&restored(&mut game).tick(1000.0), "packProblem", problems.clone());
        assert_all(&game.tick(1000.0), "packProblem", problems);
    }
}

#[test]
fn effects_that_a_reload_attaches_clamp_health_only_once_all_are_on() {
    let scaled = |mul: f64| json!({"attach": true, "stats": {"maxHealth": {"mul": mul}}});
    let mut game = duel(json!({}));
    game.configure(config(json!({"curse": scaled(0.5), "vigor": scaled(2.0)})));
    assert_like(&game.get("a"), json!({"health": 100, "maxHealth": 100}));

    let mut game = duel(json!({"old": scaled(2.0)}));
    game.configure(config(json!({"renamed": scaled(2.0)})));
    assert_like(&game.get("a"), json!({"health": 200, "maxHealth": 200}));
}

#[test]
fn a_form_settles_only_on_the_max_health_that_all_its_spawn_effects_give() {
    let scaled = |mul: f64| json!({"attach": true, "stats": {"maxHealth": {"mul": mul}}});
    let mut config = config(json!({"curse": scaled(0.25), "vigor": scaled(4.0)}));
    let grow = json!({"atOrAbove": 90, "to": "big"});
    config["shapeChanger"] =
        json!({"forms": {"small": {"maxHealth": 100, "grow": grow}, "big": {"maxHealth": 200}}});
    let mut game = Game::new(config);
    game.spawn(json!({"id": "c", "health": 30, "shape": {"form": "small"}}));
    assert_like(&game.get("c"), json!({"health": 30, "shape": {"form": "small"}}));
}
