//! When rules are asked, in which order, and what they read.

mod pack_support;
mod support;
use pack_support::*;

const HIT_TRIGGERS: [&str; 10] =
    ["kill", "death", "damaged", "dealt", "lethal", "absorb", "defend", "attack", "incoming", "outgoing"];

fn listening() -> Game {
    duel_with_rules(HIT_TRIGGERS.map(tell).into())
}

fn modify(trigger: &str, modify: Value) -> Value {
    json!({"on": trigger, "do": [{"modify": modify}]})
}

#[test]
fn a_killing_attack_asks_every_trigger_in_order_and_then_the_target_dies() {
    let output = listening().attack("a", "b", 100.0);
    assert_eq!(
        told(&output),
        [
            "a outgoing",
            "b incoming",
            "a attack",
            "b defend",
            "b absorb",
            "b lethal",
            "a dealt",
            "b damaged",
            "b death",
            "a kill"
        ]
    );
    assert_eq!(types(&output, "events")[10..], ["packEvent", "died", "effectRemoved"]);
}

#[test]
fn an_indirect_hit_asks_its_source_only_about_the_kill_unless_a_rule_is_indirect() {
    let hit = json!({"source": "a", "target": "b", "amount": 100, "indirect": true});
    let mut output = told(&listening().run("damage", hit.clone()));
    output.retain(|line| line.starts_with("a "));
    assert_eq!(output, ["a kill"]);
    let rules =
        ["outgoing", "attack", "dealt"].map(|on| json!({"on": on, "indirect": true, "do": [{"event": on}]}));
    assert_eq!(
        told(&duel_with_rules(rules.into()).run("damage", hit)),
        ["a outgoing", "a attack", "a dealt"]
    );
}

#[test]
fn no_rule_is_asked_after_a_cancel() {
    let mut game = duel_with_rules(
        json!([{"on": "outgoing", "do": [{"cancel": true}]}, tell("outgoing"), tell("incoming")]),
    );
    assert_like(
        &game.attack("a", "b", 5.0),
        json!({"blocked": "cancelled", "amount": 0, "health": 100, "events": []}),
    );
}

#[test]
fn adds_are_summed_before_muls_and_each_rule_sees_the_amount_on_entering() {
    for phase in ["attack", "defend"] {
        let mut game = duel_with_rules(json!([
            modify(phase, json!({"mul": 2, "tag": "crit"})),
            modify(phase, json!({"add": "hit.amount"})),
            modify(phase, json!({"add": "hit.amount / 2"}))
        ]));
        assert_like(&game.attack("a", "b", 10.0), json!({"amount": 50, "tags": ["crit"]}));
    }
}

#[test]
fn attack_rules_come_before_the_damage_stat_black_flash_reduction_and_defend_rules() {
    let mut config = config(json!({"e": {"attach": true, "stats": {"damage": {"mul": 2}},
        "rules": [modify("attack", json!({"add": 1})), modify("defend", json!({"mul": 0.5}))]}}));
    config["blackFlash"] = json!({"chancePercent": 100, "damageMultiplier": 3});
    let output =
        duel_in(config).run("damage", json!({"source": "a", "target": "b", "amount": 4, "reduction": 10}));
    assert_like(&output["amount"], json!(((4 + 1) * 2 * 3 - 10) / 2));
}

#[test]
fn an_amount_never_goes_below_zero_and_a_hit_of_zero_is_a_hit() {
    for rule in [modify("defend", json!({"add": -50})), modify("absorb", json!({"set": -50}))] {
        let output = duel_with_rules(json!([rule, tell("damaged")])).attack("a", "b", 10.0);
        assert_like(&output, json!({"amount": 0, "health": 100, "blocked": null}));
        assert_eq!(told(&output), ["b damaged"]);
    }
}

#[test]
fn absorb_and_lethal_rules_take_turns_and_lethal_ones_stop_once_the_hit_would_not_kill() {
    let halve = |on| modify(on, json!({"set": "hit.amount / 2"}));
    let mut game = duel_with_rules(json!([
        halve("absorb"),
        halve("absorb"),
        halve("lethal"),
        halve("lethal"),
        halve("lethal")
    ]));
    assert_like(&game.attack("a", "b", 800.0), json!({"amount": 50, "killed": false}));
}

#[test]
fn lethal_rules_come_before_second_shapes() {
    let mut config = config(json!({"e": {"attach": true, "rules": [
        {"on": "lethal", "once": true, "do": [{"modify": {"set": "self.health - 1"}}]}]}}));
    config["shapeChanger"] =
        json!({"forms": {"man": {"maxHealth": 5, "wounded": "wolf"}, "wolf": {"maxHealth": 9}}});
    let mut game = duel_in(config);
    game.spawn(json!({"id": "m", "shape": {"form": "man"}}));
    assert_like(&game.attack("a", "m", 50.0)["health"], json!(1));
    assert_like(&game.attack("a", "m", 50.0)["health"], json!(9));
}

#[test]
fn rules_go_by_priority_then_pack_id_effect_name_and_position() {
    let rule =
        |name: &str, priority: f64| json!({"on": "signal", "priority": priority, "do": [{"event": name}]});
    let mut game = duel_in(json!({"packs": [
        {"format": 2, "id": "a-b", "effects": {"a": {"attach": true, "rules": [rule("5", 0.0), rule("1", 1.0)]}}},
        {"format": 2, "id": "a", "effects": {
            "y": {"attach": true, "rules": [rule("6", -1.0), rule("3", 0.0), rule("4", 0.0)]},
            "x": {"attach": true, "rules": [rule("2", -0.0)]}}},
    ]}));
    assert_eq!(told(&game.go("a")), ["a 1", "a 2", "a 3", "a 4", "a 5", "a 6"]);
}

#[test]
fn once_and_cooldown_count_from_a_do_and_until_then_not_even_else_runs() {
    for (gate, after_a_second) in [(json!({"once": true}), 0), (json!({"cooldown": "v.x"}), 1)] {
        let mut rule = json!({"on": "damaged", "if": "hit.amount > 1", "do": [{"event": "do"}], "else": [{"event": "else"}]});
        rule.as_object_mut().unwrap().extend(gate.as_object().unwrap().clone());
        let mut game = duel_with_rules(json!([rule]));
        assert_eq!(told(&game.attack("a", "b", 1.0)), ["b else"]);
        assert_eq!(told(&game.attack("a", "b", 2.0)), ["b do"]);
        assert_eq!(told(&game.attack("b", "a", 2.0)), ["a do"]);
        game.tick(999.0);
        assert!(told(&game.attack("a", "b", 1.0)).is_empty());
        game.tick(1.0);
        assert_eq!(told(&game.attack("a", "b", 2.0)).len(), after_a_second);
    }
}

#[test]
fn a_rule_reads_the_parties_and_the_hit() {
    let truths = [
        "self.exists && self.alive && self.ally && self.stamina == 10 && self.maxStamina == 50 && self.has('player')",
        "other.exists && !other.alive && !other.ally && other.health == 0 && other.maxHealth == 100",
        "other.stacks('e') == 1 && other.stacks('t:e') == 1 && !other.has('player')",
        "!source.exists && !source.alive && !source.ally && source.maxHealth == 0 && source.stacks('e') == 0",
        "hit.base == 80 && hit.amount == 160 && hit.dealt == 100 && hit.healthBefore == 100",
        "hit.depth == 0 && hit.isAttack && hit.has('fire') && !hit.has('ice')",
        "v.y == 2 && stacks == 1 && time == 0.25",
    ];
    let actions = truths.map(|truth| json!({"if": truth, "event": truth}));
    let mut game =
        duel_with_rules(json!([modify("attack", json!({"mul": 2})), {"on": "dealt", "do": actions}]));
    game.tick(250.0);
    let output = game.run("damage", json!({"source": "a", "target": "b", "amount": 80, "tags": ["fire"]}));
    assert_each(&output, "packEvent", "name", json!(truths));
}

#[test]
fn kill_fires_death_with_no_other_party_and_zeros() {
    let zeros = "!other.exists && hit.base + hit.amount + hit.dealt + hit.healthBefore + hit.depth == 0 && !hit.isAttack";
    let mut game = duel_with_rules(
        json!([{"on": "death", "if": zeros, "do": [{"event": "zeros"}]}, tell("damaged"), tell("lethal")]),
    );
    assert_eq!(told(&game.run("kill", json!({"id": "b"}))), ["b zeros"]);
}

#[test]
fn a_signal_rule_hears_its_name_or_all_and_the_queue_runs_after_each_entity() {
    let mut game = duel_with_rules(
        json!([{"on": "signal", "name": "pain", "do": [{"damage": "data.amount"}]}, tell("signal")]),
    );
    assert_eq!(types(&game.go("a"), "events"), ["packEvent"]);
    let output = game.signal(json!({"type": "custom", "name": "pain", "data": {"amount": 7}}));
    assert_eq!(types(&output, "events"), ["packEvent", "damaged", "packEvent", "damaged"]);
    assert_each(&output, "damaged", "amount", json!([7, 7]));
}

#[test]
fn a_result_that_is_not_finite_or_missing_data_skips_its_action_or_rule() {
    let mut game = duel_with_rules(json!([
        {"on": "signal", "if": "1 / 0 > 0", "do": [{"event": "do"}], "else": [{"event": "else"}]},
        {"on": "signal", "do": [{"damage": "data.gone"}, {"set": {"x": 9, "y": "sqrt(-1)"}}, {"event": "next"}]},
    ]));
    let output = game.go("a");
    assert_each(
        &output,
        "packProblem",
        "path",
        json!(["rules[0].if", "rules[1].do[0].damage", "rules[1].do[1].set.y"]),
    );
    assert_eq!(told(&output), ["a next"]);
    assert_like(&game.get("a"), json!({"health": 100, "effects": [{"vars": {"x": 1, "y": 2}}]}));
}

#[test]
fn a_rule_never_fires_on_a_hit_that_it_caused_however_indirectly() {
    let mut game = duel_with_rules(json!([{"on": "damaged", "do": [{"damage": 1, "to": "other"}]}]));
    assert_each(&game.attack("a", "b", 5.0), "damaged", "entity", json!(["b", "a", "b"]));
}

/// Twelve entities in a row, of which each hits the next on `trigger`.
fn dominoes(trigger: &str, amount: f64) -> Value {
    let next = json!({"near": 1, "if": "it.health == it.maxHealth"});
    let mut game = Game::new(config(
        json!({"e": {"attach": true, "rules": [{"on": trigger, "do": [{"damage": amount, "to": next}]}]}}),
    ));
    for id in 0..12 {
        game.spawn(json!({"id": id, "maxHealth": 10, "position": {"x": id, "y": 0}}));
    }
    game.run("damage", json!({"target": 0, "amount": amount}))
}

#[test]
fn depth_8_runs_and_9_does_not() {
    let output = dominoes("damaged", 1.0);
    assert_each(&output, "damaged", "entity", (0..=8).collect());
    assert_all(&output, "packProblem", json!([{"effect": "t:e"}]));
}

#[test]
fn a_death_rule_starts_a_new_chain_and_its_queue_outlives_the_holder() {
    let output = dominoes("death", 10.0);
    assert_each(&output, "died", "entity", (0..12).collect());
    assert_all(&output, "packProblem", json!([]));
}

#[test]
fn each_rule_rolls_from_its_own_stream_which_its_id_names() {
    let roll =
        |id: &str| json!({"on": "signal", "id": id, "do": [{"event": id, "data": {"roll": "random(3, 4)"}}]});
    let rolls = |rules: Value| {
        let mut game = duel_with_rules(rules);
        [game.go("a"), game.go("a"), game.go("b")]
            .map(|output| of_type(&output, "packEvent").pop().unwrap()["data"]["roll"].as_f64().unwrap())
    };
    let alone = rolls(json!([roll("mine")]));
    assert_eq!(alone, rolls(json!([roll("new"), roll("mine")])));
    assert!(
        alone[0] != alone[1] && alone[0] != alone[2] && alone.iter().all(|roll| (3.0..4.0).contains(roll))
    );
}
