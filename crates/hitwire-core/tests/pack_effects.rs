//! How effects attach, change stats, stack, tick and end.

mod pack_support;
mod support;
use pack_support::*;

#[test]
fn listed_effects_go_on_first_and_then_attached_ones_by_name_each_asked_of_the_bare_entity() {
    let mut game = Game::new(config(json!({
        "z": {"tags": ["zed"], "stats": {"maxHealth": {"add": 50}}},
        "m": {"attach": "self.maxHealth == 100", "tags": ["em", "own"]},
        "c": {"attach": "self.has('enemy')", "rules": [{"on": "start", "do": [{"event": "s", "data": {"health": "self.health"}}]}]},
        "needsZed": {"attach": "self.has('zed')"},
    })));
    let output = game
        .spawn(json!({"id": "b", "role": "enemy", "maxHealth": 100, "tags": ["own"], "effects": ["t:z"]}));
    assert_each(&output, "packEvent", "data", json!([{"health": 150}]));
    assert_like(
        &game.get("b"),
        json!({
            "effects": [{"effect": "t:z"}, {"effect": "t:c"}, {"effect": "t:m"}],
            "allTags": ["enemy", "own", "zed", "em"], "health": 150,
        }),
    );
}

#[test]
fn attach_is_asked_again_at_respawn_which_drops_all_other_effects() {
    let mut game =
        duel(json!({"late": {"attach": "time >= 1", "stats": {"maxHealth": {"mul": 2}}}, "given": {}}));
    game.apply("a", "given");
    game.tick(1000.0);
    assert_like(&game.get("a")["effects"], json!([{"effect": "t:given"}]));
    assert_each(&game.run("respawn", json!({"id": "a"})), "effectRemoved", "effect", json!(["t:given"]));
    assert_like(&game.get("a"), json!({"effects": [{"effect": "t:late"}], "health": 200}));
}

#[test]
fn a_stat_is_its_base_plus_the_adds_times_the_muls() {
    let all = |modifier: Value| {
        json!({"attach": true, "stats": {
        "maxHealth": modifier, "scale": modifier, "speed": modifier, "damage": modifier, "healing": modifier}})
    };
    let mut game =
        duel(json!({"first": all(json!({"mul": 2})), "second": all(json!({"add": 1, "mul": 1.5}))}));
    assert_like(
        &game.get("a"),
        json!({"maxHealth": 303, "baseMaxHealth": 100, "damageMultiplier": 6,
        "appearance": {"scale": 6}, "control": {"speedMultiplier": 6}}),
    );
    assert_like(&game.attack("a", "b", 10.0), json!({"amount": 60}));
    assert_each(&game.run("heal", json!({"target": "b", "health": 5})), "healed", "amount", json!([30]));
    game.run("heal", json!({"target": "a", "stamina": 5}));
    assert_like(&game.get("a")["stamina"], json!(15));
}

#[test]
fn modifiers_stop_at_one_max_health_or_a_smaller_base_and_at_zero_for_the_rest() {
    let mut game =
        duel(json!({"e": {"attach": true, "stats": {"maxHealth": {"add": -500}, "speed": {"add": -5}}}}));
    game.spawn(json!({"id": "gnat", "maxHealth": 0.25}));
    assert_like(&game.get("a"), json!({"maxHealth": 1, "control": {"speedMultiplier": 0}}));
    assert_like(&game.get("gnat")["maxHealth"], json!(0.25));
}

#[test]
fn a_new_max_health_keeps_health_clamped() {
    let mut game = duel(
        json!({"up": {"stats": {"maxHealth": {"mul": 2}}}, "down": {"stats": {"maxHealth": {"mul": 0.2}}}}),
    );
    assert_all(&game.apply("a", "up"), "vitals", json!([{"health": 100, "maxHealth": 200}]));
    assert_all(&game.apply("a", "down"), "vitals", json!([{"health": 40, "maxHealth": 40}]));
}

#[test]
fn a_modifier_that_is_not_finite_is_left_out_with_a_problem() {
    let mut game = duel(json!({"e": {"stats": {"maxHealth": {"add": 10, "mul": "1 / (stacks - 1)"}}}}));
    assert_all(
        &game.apply("a", "e"),
        "packProblem",
        json!([{"effect": "t:e", "path": "stats.maxHealth.mul"}]),
    );
    assert_like(&game.get("a")["maxHealth"], json!(110));
}

#[test]
fn an_effect_holds_protects_and_colours_its_holder_while_it_lasts() {
    let mut game = duel(
        json!({"z": {"colors": [1, 2]}, "ice": {"holds": true, "protects": true, "colors": [3, 4], "seconds": 1}}),
    );
    for effect in ["z", "ice", "z"] {
        game.apply("b", effect);
    }
    assert_like(&game.get("b"), json!({"control": {"mode": "hold"}, "appearance": {"colors": [3, 4]}}));
    assert_eq!(game.attack("a", "b", 1.0)["blocked"], "protected");
    game.tick(1000.0);
    assert_like(
        &game.get("b"),
        json!({"protected": false, "control": {"mode": "free"}, "appearance": {"colors": [1, 2]}}),
    );
}

#[test]
fn blocks_silently_stops_an_effect_and_its_further_stacks() {
    let mut game = duel(json!({"ward": {"blocks": ["dot"]}, "burn": {"tags": ["dot"], "stack": {"max": 5}}}));
    game.apply("a", "burn");
    for id in ["a", "b"] {
        game.apply(id, "ward");
        assert_eq!(game.apply(id, "burn")["events"], json!([]));
    }
    assert_like(&game.get("a")["effects"][0], json!({"effect": "t:burn", "stacks": 1}));
}

#[test]
fn a_second_dose_refreshes_extends_or_keeps_the_timer() {
    for (timer, ends_ms) in [("refresh", 4000), ("extend", 6000), ("keep", 3000)] {
        let mut game =
            duel(json!({"e": {"seconds": 3, "stack": {"max": 2, "timer": timer}, "rules": [tell("start")]}}));
        assert_eq!(told(&game.apply("a", "e")), ["a start"]);
        game.tick(1000.0);
        let second = json!([{"type": "effectApplied", "stacks": 2, "endsMs": ends_ms}]);
        assert_like(&game.apply("a", "e")["events"], second);
    }
}

#[test]
fn stacks_round_down_stop_at_their_max_and_are_told_only_when_changed() {
    let mut game = duel(json!({
        "e": {"stack": {"max": 5}},
        "giver": {"attach": true, "rules": [{"on": "signal", "do": [
            {"apply": "e", "stacks": 0.9}, {"apply": "e", "stacks": 2.9}, {"apply": "e", "stacks": 9}, {"apply": "e"},
            {"remove": "e", "stacks": 1.9}, {"remove": "e"}]}]},
    }));
    let output = game.go("a");
    assert_each(&output, "effectApplied", "stacks", json!([2, 5, 4]));
    assert_each(&output, "effectApplied", "source", json!(["a", "a", "a"]));
    assert_each(&output, "effectRemoved", "effect", json!(["t:e"]));
}

#[test]
fn refresh_may_shorten_and_resends_a_show_with_its_first_start() {
    let mut game = duel(
        json!({"e": {"seconds": "10 / (stacks * stacks)", "stack": {"max": 2, "timer": "refresh"}, "show": [
        {"type": "aura", "effect": "glow", "colors": [1, 2]}, {"type": "music", "sound": "hum", "volume": "0.6 * stacks"}]}}),
    );
    let first = game.apply("a", "e");
    assert_all(&first, "music", json!([{"volume": 0.6, "durationMs": 10000}]));
    game.tick(1000.0);
    let (second, aura, music) =
        (game.apply("a", "e"), &first["directives"][0]["handle"], &first["directives"][1]["handle"]);
    assert_all(&second, "aura", json!([{"handle": aura, "startedMs": 0, "durationMs": 3500}]));
    assert_all(&second, "music", json!([{"handle": music, "volume": 1}]));
    assert_all(&game.tick(9000.0), "stop", json!([{"handle": aura, "timeMs": 3500}, {"handle": music}]));
}

#[test]
fn the_source_is_the_latest_appliers_present_life() {
    let mut game =
        duel(json!({"e": {"rules": [{"on": "signal", "do": [{"event": "hello", "to": "source"}]}]}}));
    let from = |source: &str| json!({"type": "apply", "entity": "b", "effect": "t:e", "source": source});
    game.signal(from("a"));
    assert_eq!(told(&game.go("b")), ["a hello"]);
    game.run("respawn", json!({"id": "a"}));
    assert!(told(&game.go("b")).is_empty());
    game.signal(from("a"));
    assert_eq!(told(&game.go("b")), ["a hello"]);
    game.signal(from("nobody"));
    assert_eq!(told(&game.go("b")), ["a hello"]);
}

#[test]
fn stacking_never_shifts_an_interval_every_is_read_at_each_and_the_one_on_the_expiry_fires() {
    let mut game =
        duel(json!({"e": {"seconds": 2, "every": "1 / stacks", "stack": {"max": 2, "timer": "keep"},
        "rules": [tell("interval"), tell("expire")]}}));
    game.apply("a", "e");
    game.tick(400.0);
    game.apply("a", "e");
    let output = game.tick(5000.0);
    assert_each(&output, "packEvent", "timeMs", json!([1000, 1500, 2000, 2000]));
    assert_eq!(told(&output)[2..], ["a interval", "a expire"]);
}

#[test]
fn lifetimes_and_intervals_are_clamped_between_a_frame_and_a_year() {
    let mut game = duel(
        json!({"short": {"seconds": -1}, "long": {"seconds": 1e12, "every": 0, "rules": [tell("interval")]}}),
    );
    assert_each(&game.apply("a", "short"), "effectApplied", "endsMs", json!([FRAME_MS]));
    assert_each(&game.apply("a", "long"), "effectApplied", "endsMs", json!([365.0 * 86_400_000.0]));
    assert_eq!(told(&game.tick(1000.0)).len(), 60);
}

#[test]
fn each_entitys_intervals_and_queues_run_in_turn_and_then_the_expiries() {
    let mut game = duel(json!({"e": {"attach": true, "seconds": 1, "every": 1, "rules": [
        {"on": "expire", "do": [{"damage": 2}, {"event": "expire"}]},
        {"on": "interval", "do": [{"damage": 1}, {"event": "interval"}]}, tell("damaged")]}}));
    let output = game.tick(1000.0);
    let intervals = ["packEvent", "damaged", "packEvent"].repeat(2);
    let expiries = ["packEvent", "effectRemoved", "damaged"].repeat(2);
    assert_eq!(types(&output, "events"), [intervals, expiries].concat());
    assert_eq!(told(&output), ["a interval", "a damaged", "b interval", "b damaged", "a expire", "b expire"]);
}

#[test]
fn how_time_is_sliced_changes_nothing() {
    let play = |slices: u32| {
        let mut game = duel(json!({"e": {"attach": true, "every": 0.37, "seconds": 9, "rules": [
            {"on": "interval", "do": [{"damage": "random(1, 3)"}]}]}}));
        let events = (0..slices).flat_map(|_| of_type(&game.tick(10_000.0 / f64::from(slices)), "damaged"));
        events.collect::<Vec<_>>()
    };
    assert_eq!(play(1).len(), 48);
    assert_eq!(play(1), play(1440));
}

#[test]
fn only_running_out_of_time_fires_expire() {
    for (op, arguments, removals) in [
        ("signal", json!({"type": "remove", "entity": "a", "effect": "t:e"}), 1),
        ("kill", json!({"id": "a"}), 1),
        ("respawn", json!({"id": "a"}), 1),
        ("despawn", json!({"id": "a"}), 0),
    ] {
        let mut game = duel(json!({"e": {"seconds": 1, "rules": [tell("expire")]}}));
        game.apply("a", "e");
        let output = game.run(op, arguments);
        assert_eq!(of_type(&output, "effectRemoved").len(), removals, "{op}");
        assert!(told(&output).is_empty() && told(&game.tick(2000.0)).is_empty(), "{op}");
    }
}

#[test]
fn keep_on_death_leaves_only_stats_and_colours_on_the_corpse_which_gains_nothing() {
    let mut game = duel(
        json!({"other": {}, "e": {"attach": true, "keepOnDeath": true, "tags": ["big"], "colors": [1, 2],
        "stats": {"scale": {"mul": 3}}, "every": 1, "seconds": 5, "show": [{"type": "music", "sound": "hum"}],
        "rules": [tell("interval"), tell("death"), tell("signal")]}}),
    );
    let output = game.run("kill", json!({"id": "a"}));
    assert_eq!(types(&output, "events"), ["packEvent", "died", "effectRemoved"]);
    assert_eq!(of_type(&output, "stop").len(), 1);
    assert_eq!(game.apply("a", "other")["events"], json!([]));
    assert!(told(&game.go("a")).is_empty());
    assert_eq!(told(&game.tick(9000.0)), ["b interval"; 5]);
    assert_like(
        &game.get("a"),
        json!({"effects": [], "allTags": ["player"], "appearance": {"scale": 3, "colors": [1, 2]}}),
    );
}

#[test]
fn vanishing_ends_effects_and_fires_nothing() {
    let mut config = config(json!({"e": {"attach": true, "rules": [tell("death"), tell("expire")]}}));
    config["shapeChanger"] =
        json!({"forms": {"man": {"maxHealth": 5, "dying": "ghost"}, "ghost": {"maxHealth": 5}}});
    let mut game = Game::new(config);
    game.spawn(json!({"id": "m", "shape": {"form": "man"}}));
    game.run("damage", json!({"target": "m", "amount": 9}));
    assert_eq!(
        types(&game.signal(json!({"type": "battleEnded"})), "events"),
        ["vanished", "effectRemoved", "vitals"]
    );
}

#[test]
fn sync_tells_of_each_running_effect() {
    let mut game = duel(json!({"e": {"seconds": 2}}));
    game.apply("b", "e");
    game.tick(500.0);
    let expected = json!([{"entity": "b", "effect": "t:e", "stacks": 1, "source": null, "endsMs": 2000}]);
    assert_all(&game.run("sync", json!({})), "effectApplied", expected);
    assert_like(&game.get("b")["effects"], json!([{"remainingMs": 1500}]));
}
