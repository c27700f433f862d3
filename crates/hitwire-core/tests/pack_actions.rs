//! What each action does, and whom it aims at.

mod pack_support;
mod support;
use pack_support::*;

fn on_signal(actions: Value) -> Game {
    duel_with_rules(json!([{"on": "signal", "do": actions}]))
}

#[test]
fn the_keys_of_a_set_are_simultaneous_and_each_action_is_fixed_when_it_is_reached() {
    let mut game = on_signal(
        json!([{"damage": "v.x"}, {"set": {"x": "v.y", "y": "v.x"}}, {"damage": "v.x"}, {"damage": "self.health / 10"}]),
    );
    assert_each(&game.go("a"), "damaged", "amount", json!([1, 2, 10]));
    assert_like(&game.get("a")["effects"][0]["vars"], json!({"x": 2, "y": 1}));
}

#[test]
fn the_queue_runs_after_the_hit_and_what_an_action_sets_off_comes_first() {
    let mut game = duel_with_rules(json!([
        {"on": "dealt", "do": [{"damage": 1, "to": "other"}, {"damage": 2, "to": "other"}]},
        {"on": "damaged", "if": "hit.depth == 1", "do": [{"heal": "hit.amount"}]},
    ]));
    let output = game.attack("a", "b", 10.0);
    assert_eq!(types(&output, "events"), ["damaged", "damaged", "healed", "damaged", "healed"]);
    assert_like(&output, json!({"dealt": 10, "health": 90}));
}

#[test]
fn damage_is_an_indirect_hit_from_the_holder_or_from_the_source_when_it_hits_the_holder() {
    let mut game = duel(
        json!({"e": {"rules": [{"on": "start", "do": [{"damage": 3, "tags": ["dot"]}, {"damage": -4, "to": "source"}]}]}}),
    );
    let output = game.signal(json!({"type": "apply", "entity": "b", "effect": "t:e", "source": "a"}));
    assert_all(
        &output,
        "damaged",
        json!([
        {"entity": "b", "source": "a", "amount": 3, "tags": ["dot"], "indirect": true, "effect": "t:e"},
        {"entity": "a", "source": "b", "amount": 0}]),
    );
    assert_all(&game.apply("a", "e"), "damaged", json!([{"entity": "a", "source": null}]));
}

#[test]
fn raw_damage_skips_only_defend_and_absorb() {
    let mut game = duel_with_rules(json!([{"on": "signal", "do": [{"damage": 100, "raw": true}]},
        tell("incoming"), tell("defend"), tell("absorb"), tell("lethal")]));
    assert_eq!(told(&game.go("a")), ["a incoming", "a lethal"]);
}

#[test]
fn heal_fills_either_pool_and_never_harms() {
    let mut game = on_signal(json!([{"heal": 5}, {"heal": -50}, {"heal": 7, "pool": "stamina"}]));
    game.attack("b", "a", 20.0);
    game.go("a");
    assert_like(&game.get("a"), json!({"health": 85, "stamina": 17}));
}

#[test]
fn apply_may_name_another_packs_effect_and_set_its_lifetime() {
    let giver = pack(
        json!({"e": {"attach": true, "rules": [{"on": "dealt", "do": [{"apply": "u:burn", "seconds": 2, "to": "other"}]}]}}),
    );
    let mut game =
        duel_in(json!({"packs": [giver, {"format": 2, "id": "u", "effects": {"burn": {"seconds": 9}}}]}));
    let expected = json!([{"entity": "b", "effect": "u:burn", "source": "a", "endsMs": 2000}]);
    assert_all(&game.attack("a", "b", 1.0), "effectApplied", expected);
}

#[test]
fn pick_runs_one_branch_by_weight() {
    let branch = |name: &str, weight: f64| json!({"weight": weight, "do": [{"event": name}]});
    let mut game = on_signal(
        json!([{"pick": [branch("never", 0.0), {"do": [{"event": "rare"}]}, branch("often", 3.0)]}]),
    );
    let picks: Vec<String> = (0..1000).flat_map(|_| told(&game.go("a"))).collect();
    let count = |name: &str| picks.iter().filter(|pick| *pick == name).count();
    assert_eq!((picks.len(), count("a never")), (1000, 0));
    assert!((190..310).contains(&count("a rare")));
    assert!(told(&on_signal(json!([{"pick": [branch("never", 0.0)]}])).go("a")).is_empty());
}

#[test]
fn near_takes_the_living_but_the_holder_inclusively_nearest_first_and_then_in_spawn_order() {
    let mut game = on_signal(json!([
        {"event": "all", "to": {"near": 5}},
        {"event": "two", "to": {"near": 5, "if": "!it.has('enemy')", "limit": 2}, "data": {"health": "it.health"}},
        {"event": "unasked", "if": "other.exists", "to": {"near": 5}},
        {"event": "absent", "to": "other"},
    ]));
    for (id, x, z) in
        [("edge", 3.0, 4.0), ("tie", -5.0, 0.0), ("far", 5.001, 0.0), ("close", 1.0, 0.0), ("dead", 0.0, 0.0)]
    {
        game.spawn(json!({"id": id, "maxHealth": id.len(), "position": {"x": x, "y": 0, "z": z}}));
    }
    game.run("kill", json!({"id": "dead"}));
    let output = game.go("a");
    assert_eq!(told(&output), ["b all", "close all", "edge all", "tie all", "close two", "edge two"]);
    assert_like(&output["events"][5]["data"], json!({"health": 4}));
}

#[test]
fn emit_has_a_default_for_each_optional_field() {
    for (emit, expected) in [
        (json!({"type": "sound", "sound": "s"}), json!({"entity": "a", "volume": 1, "to": null})),
        (json!({"type": "particles", "effect": "p"}), json!({"color": 0xffffff, "count": 1})),
        (
            json!({"type": "hitSplat", "text": "t"}),
            json!({"amount": 0, "style": "default", "durationMs": 500}),
        ),
        (
            json!({"type": "hud", "text": "t"}),
            json!({"icon": null, "layout": null, "durationMs": 3000, "to": null}),
        ),
        (json!({"type": "notification", "text": "t"}), json!({"icon": null, "style": "Default"})),
        (json!({"type": "chat", "text": "t"}), json!({"color": 0xffffff})),
        (json!({"type": "spin"}), json!({"degreesPerSecond": 1200, "durationMs": 200})),
        (json!({"type": "flip"}), json!({"entity": "a"})),
        (json!({"type": "cue", "cue": "c"}), json!({"data": {}, "to": null})),
    ] {
        let output = on_signal(json!([{"emit": emit}])).go("a");
        assert_like(&output["directives"], json!([emit]));
        assert_like(&output["directives"], json!([expected]));
    }
}

#[test]
fn emit_aims_addresses_fills_and_clamps() {
    let mut game = duel_with_rules(json!([{"on": "dealt", "do": [
        {"emit": {"type": "sound", "sound": "s", "volume": "hit.amount", "audience": "self"}, "to": "other"},
        {"emit": {"type": "particles", "effect": "p", "count": 5000, "color": "#ff8800"}},
        {"emit": {"type": "chat", "text": "{other.name} lost {hit.dealt / 3}, {hit.dealt / 4} and {hit.dealt}", "audience": "other"}},
        {"emit": {"type": "chat", "text": "é".repeat(5000)}},
        {"emit": {"type": "chat", "text": "for nobody", "audience": "source"}},
    ]}]));
    game.run("update", json!({"id": "b", "name": "{time}"}));
    assert_like(
        &game.attack("a", "b", 10.0)["directives"],
        json!([
        {"entity": "b", "to": "a", "volume": 1}, {"count": 1000, "color": 0xff8800},
        {"text": "{time} lost 3.33, 2.5 and 10", "to": "b"}, {"text": "é".repeat(1024)}]),
    );
}

#[test]
fn text_costs_fuel_by_its_size_as_json() {
    let hit = json!({"damage": 0, "tags": ["\u{1}".repeat(256)], "to": {"near": 1}});
    let mut game = on_signal(vec![hit; 120].into());
    for id in 0..99 {
        game.spawn(json!({"id": id, "maxHealth": 1}));
    }
    assert_all(&game.go("a"), "packProblem", json!([{"effect": "t:e"}]));
}
