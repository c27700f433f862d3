//! `explain` tells what a hit would do and why, and changes nothing.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod pack_support;
mod support;
use pack_support::*;

fn hit(amount: f64) -> Value {
    json!({"source": "a", "target": "b", "amount": amount})
}

fn steps_by(game: &mut Game, by: &str, hit: Value) -> Value {
    game.run("explain", hit)["steps"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|step| step["by"] == by)
        .cloned()
        .collect()
}

#[test]
fn explain_gives_what_damage_would_and_changes_nothing() {
    let mut config = config(json!({
        "burn": {"seconds": 2, "every": 0.5, "stack": {"max": 3}, "stats": {"maxHealth": {"add": "-stacks"}},
            "show": [{"type": "music", "sound": "s"}], "rules": [{"on": "interval", "do": [{"damage": 1}]}]},
        "e": {"attach": true, "vars": {"hits": 0}, "rules": [
            {"on": "dealt", "if": "chance(0.5)", "cooldown": 0.4, "do": [{"apply": "burn", "to": "other"}]},
            {"on": "damaged", "do": [{"set": {"hits": "v.hits + 1"}}, {"damage": "random(0, 1)", "to": {"near": 1}}]},
            {"on": "death", "do": [{"heal": 5, "to": {"near": 1}}]}]},
    }));
    config["blackFlash"] = json!({"chancePercent": 30, "damageMultiplier": 1.5});
    config["digivolution"] =
        json!({"chancePercent": 50, "lowHealthPercent": 60, "transformationSeconds": 0.5});
    let (mut asked, mut unasked, mut kills) = (duel_in(config.clone()), duel_in(config), 0);
    for _ in 0..100 {
        let before = asked.0.snapshot().unwrap();
        asked.run("explain", hit(1e6));
        let result = asked.run("explain", hit(20.0))["result"].clone();
        assert_eq!(asked.0.snapshot().unwrap(), before);
        for game in [&mut asked, &mut unasked] {
            assert_eq!(game.run("damage", hit(20.0)), result);
            if result["health"] == 0 {
                game.run("respawn", json!({"id": "b"}));
            }
        }
        kills += usize::from(result["killed"] == true);
        assert_eq!(asked.tick(300.0), unasked.tick(300.0));
    }
    assert!(kills > 0);
}

#[test]
fn each_step_has_its_phase_and_the_amount_after_it() {
    let mut game = duel_with_rules(json!([
        tell("incoming"),
        {"on": "attack", "do": [{"modify": {"mul": 2}}]},
        {"on": "attack", "do": [{"modify": {"add": 50}}]},
        {"on": "defend", "do": [{"modify": {"add": -20}}]},
        {"on": "absorb", "do": [{"modify": {"set": 150}}]},
        {"on": "lethal", "do": [{"modify": {"set": 99}}]},
        tell("damaged"),
    ]));
    let steps = [
        ("block", 100),
        ("attack", 200),
        ("attack", 300),
        ("defend", 280),
        ("absorb", 150),
        ("lethal", 99),
        ("react", 99),
    ];
    let expected = steps.map(|(phase, amount)| json!({"phase": phase, "amount": amount, "fired": true}));
    assert_like(&steps_by(&mut game, "t:e", hit(100.0)), expected.into());
}

#[test]
fn a_rule_that_did_not_fire_says_why() {
    let mut game = duel_with_rules(json!([
        {"on": "dealt", "cooldown": 15, "do": []},
        {"on": "dealt", "once": true, "do": []},
        {"on": "dealt", "if": "self.alive && hit.has('melee') && chance(1)", "do": []},
        {"on": "dealt", "if": "(self.alive && stacks > 1) || time > 9", "do": []},
    ]));
    game.run("damage", hit(1.0));
    game.tick(3000.0);
    let reasons = [
        "on cooldown for 12 s",
        "it has run once already",
        "hit.has('melee') was false",
        "(self.alive && stacks > 1) || time > 9 was false",
    ];
    assert_like(
        &steps_by(&mut game, "t:e", hit(1.0)),
        reasons.map(|detail| json!({"fired": false, "detail": detail})).into(),
    );
}

#[test]
fn a_failed_roll_shows_what_was_rolled_and_what_was_needed() {
    let mut config = config(
        json!({"e": {"attach": true, "rules": [{"on": "dealt", "if": "self.alive && chance(1e-9)", "do": []}]}}),
    );
    config["blackFlash"] = json!({"chancePercent": 1e-7});
    let mut game = duel_in(config);
    for by in ["t:e", "blackFlash"] {
        let steps = steps_by(&mut game, by, hit(1.0));
        assert_like(&steps, json!([{"fired": false}]));
        let detail = steps[0]["detail"].as_str().unwrap().strip_prefix("rolled ").unwrap();
        let (rolled, needed) = detail.split_once(", needed under ").unwrap();
        assert_like(&json!(needed.parse::<f64>().unwrap()), json!(1e-9));
        assert!((1e-9..1.0).contains(&rolled.parse::<f64>().unwrap()));
    }
}

#[test]
fn a_blocked_hit_says_why_and_asks_nothing_more() {
    let mut game = duel_with_rules(json!([tell("attack")]));
    game.run("update", json!({"id": "b", "protected": true}));
    let steps = json!([{"phase": "block", "detail": "the target is protected", "amount": 0}]);
    assert_like(&game.run("explain", hit(5.0)), json!({"result": {"blocked": "protected"}, "steps": steps}));
}

#[test]
fn a_hit_that_damage_refuses_is_refused_alike() {
    let (mut game, hit) = (duel(json!({})), json!({"target": "nobody", "amount": 1}));
    assert_eq!(game.refuse("explain", hit.clone()), game.refuse("damage", hit));
}

#[test]
fn a_roll_that_won_is_not_given_as_the_reason_why_a_rule_did_not_fire() {
    let mut game =
        duel_with_rules(json!([{"on": "dealt", "if": "chance(1) ? hit.has('x') : true", "do": []}]));
    let steps = steps_by(&mut game, "t:e", hit(1.0));
    let detail = steps[0]["detail"].as_str().unwrap();
    assert!(detail.starts_with("chance(1) ? hit.has('x') : true was false (rolled "), "{detail}");
}

#[test]
fn a_step_tells_which_actions_ran_and_which_were_skipped() {
    let unheard = json!({"near": 1, "if": "it.ally"});
    let mut game = duel_with_rules(json!([
        {"on": "attack", "do": [{"if": false, "modify": {"mul": 2}}, {"heal": "1 / (v.x - 1)"}, {"set": {"y": 0}}]},
        {"on": "attack", "do": [{"damage": 1, "to": "source"}, {"heal": 1, "to": unheard}]},
        {"on": "attack", "if": "stacks > 1", "do": [], "else": [{"modify": {"mul": 3}}]},
    ]));
    let expected = json!([
        {"fired": true, "detail": "skipped modify, skipped heal, ran set"},
        {"fired": true, "detail": "skipped damage, skipped heal"},
        {"fired": false, "detail": "stacks > 1 was false; its else × 3", "amount": 30},
    ]);
    assert_like(&steps_by(&mut game, "t:e", hit(10.0)), expected);
}
