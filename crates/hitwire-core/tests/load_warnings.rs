//! What loads with a warning, and what must load without one.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod pack_support;
mod support;
use hitwire_core::Config;
use pack_support::*;
use std::fs;

fn warnings(config: Value) -> Vec<String> {
    serde_json::from_value(Game::new(config).run("warnings", json!({}))).unwrap()
}

#[track_caller]
fn assert_warned(config: Value, path: &str, phrase: &str) {
    let loaded = Config::from_json(&config.to_string()).unwrap();
    let all = loaded.warnings();
    assert_eq!(
        all.iter().map(|warning| warning.path.as_deref()).collect::<Vec<_>>(),
        [Some(path)],
        "{all:?}"
    );
    assert!(all[0].message.contains(phrase), "{all:?}");
}

fn ruled(rule: Value) -> Value {
    json!({"packs": [{"format": 2, "strict": false, "id": "t", "params": {"on": 0}, "effects": {"e": {"rules": [rule]}}}]})
}

fn doing(trigger: &str, action: Value) -> Value {
    ruled(json!({"on": trigger, "do": [action]}))
}

#[test]
fn a_rule_that_can_never_act_is_a_warning() {
    let act = json!([{"heal": 1}]);
    for (rule, field, phrase) in [
        (tell("interval"), "on", "no `every`"),
        (json!({"on": "start", "do": []}), "do", "is empty"),
        (json!({"on": "start", "do": act, "else": act}), "else", "no `if`"),
        (json!({"on": "start", "if": "2 > 1", "do": act, "else": act}), "else", "no `if`"),
        (json!({"on": "start", "if": false, "do": act}), "if", "never true"),
        (json!({"on": "start", "if": "chance(0)", "do": act}), "if", "never true"),
        (json!({"on": "start", "if": "other.alive && stacks > 1", "do": act}), "if", "never true"),
    ] {
        assert_warned(ruled(rule), &format!("packs[0].effects.e.rules[0].{field}"), phrase);
    }
    let shielded = json!({"e": {"protects": true, "rules": [tell("damaged")]}});
    assert_warned(config(shielded), "packs[0].effects.e.rules[0].on", "protects");
    assert_warned(config(json!({"e": {"attach": "1 > 2"}})), "packs[0].effects.e.attach", "never true");
}

#[test]
fn an_action_that_can_never_act_is_a_warning() {
    for (action, field, phrase) in [
        (json!({"heal": -5}), "heal", "is -5"),
        (json!({"heal": "1 / 0"}), "heal", "never finite"),
        (json!({"damage": "2 - 3"}), "damage", "never hurts"),
        (json!({"apply": "e", "stacks": 0.5}), "stacks", "1 or more"),
        (json!({"remove": "e", "stacks": 0}), "stacks", "1 or more"),
        (json!({"set": {}}), "set", "is empty"),
        (json!({"heal": 1, "if": "1 > 2"}), "if", "never true"),
        (json!({"heal": 1, "to": "other"}), "to", "has none"),
        (json!({"emit": {"type": "chat", "text": "", "audience": "other"}}), "emit.audience", "has none"),
        (json!({"heal": 1, "to": {"near": -1}}), "to.near", "0 or more"),
        (json!({"heal": 1, "to": {"near": 1, "limit": 0}}), "to.limit", "nobody"),
        (json!({"heal": 1, "to": {"near": 1, "if": "chance(0.5)"}}), "to.if", "does not read `it`"),
        (json!({"heal": 1, "to": {"near": 1, "if": "false && it.alive"}}), "to.if", "never true"),
        (json!({"pick": []}), "pick", "weight above 0"),
        (json!({"pick": [{"weight": 0, "do": []}, {"weight": "-1", "do": []}]}), "pick", "weight above 0"),
        (json!({"pick": [{"do": []}, {"weight": 0, "do": []}]}), "pick[1].weight", "never runs"),
        (json!({"pick": [{"do": [{"heal": 0}]}]}), "pick[0].do[0].heal", "never heals"),
    ] {
        assert_warned(doing("start", action), &format!("packs[0].effects.e.rules[0].do[0].{field}"), phrase);
    }
}

#[test]
fn what_can_act_is_no_warning() {
    let near = json!({"near": 0, "if": "it.ally"});
    let timer = json!({"pick": [{"do": [{"apply": "t:e", "seconds": 1}]}]});
    let timer =
        json!({"format": 2, "id": "u", "effects": {"e": {"rules": [{"on": "start", "do": [timer]}]}}});
    for config in [
        doing("start", json!({"heal": "p.on", "if": "p.on > 0"})),
        doing("start", json!({"damage": 0, "if": "chance(0.5)", "to": "source"})),
        doing("start", json!({"heal": "it.maxHealth", "to": near})),
        doing("start", json!({"emit": {"type": "chat", "text": "", "audience": "it"}, "to": near})),
        doing("death", json!({"heal": 1, "to": "other"})),
        json!({"packs": [pack(json!({"e": {"attach": false, "rules": [tell("expire")]}})), timer]}),
        json!({"blackFlash": {}, "digivolution": {}, "shapeChanger": {}}),
    ] {
        assert_eq!(warnings(config), [""; 0]);
    }
}

#[test]
fn the_example_packs_have_no_warning() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let mods = fs::read_dir(format!("{root}/examples/mods")).unwrap().map(|entry| entry.unwrap().path());
    let files = mods.filter(|path| path.is_dir()).map(|path| path.join("pack.json"));
    let files = files.chain([format!("{root}/js/test/fixtures/busy-pack.json").into()]);
    let packs: Vec<_> = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    assert_eq!(warnings(json!({"packs": packs})), [""; 0]);
}

#[test]
fn a_warning_has_its_place_in_a_file_and_no_pack_hides_those_of_another() {
    let file = |id: usize| {
        let heals = ["\n{\"heal\": -5}"; 30].join(",");
        format!(
            r#"{{"format":2,"strict":false,"id":"{id}","effects":{{"e":{{"rules":[{{"on":"start","do":[{heals}]}}]}}}}}}"#
        )
    };
    let config = json!({"packs": (0..9).map(file).collect::<Vec<_>>()});
    for all in [warnings(json!(config.to_string())), warnings(config)] {
        assert_eq!(all.len(), 100);
        assert!(all[21].starts_with("packs[1].effects.e.rules[0].do[1].heal (line 3, column 10)"), "{all:?}");
    }
}

#[test]
fn ids_that_differ_only_in_case_or_space_are_a_warning() {
    for id in ["Venom", "venom ", "\u{a0}VENOM"] {
        let packs = ["venom", id].map(|id| json!({"format": 2, "id": id, "effects": {}}));
        assert_warned(json!({"packs": packs}), "packs[1].id", "\"venom\" only in case or space");
    }
}

#[test]
fn a_setting_that_can_never_act_is_a_warning() {
    let with = |key: &str, link: Value| json!({"shapeChanger": {"forms": {"a": {"maxHealth": 60, key: link}, "b": {"maxHealth": 90}}}});
    let grow = |line: u32| with("grow", json!({"atOrAbove": line, "to": "b"}));
    assert_warned(grow(62), "shapeChanger.forms.a.grow.atOrAbove", "maxHealth is 60");
    assert_eq!(warnings(grow(60)), [""; 0]);
    let shrink = with("shrink", json!({"atOrBelow": 0, "to": "b"}));
    assert_warned(shrink, "shapeChanger.forms.a.shrink.atOrBelow", "the dead");
    assert_warned(with("wounded", json!("a")), "shapeChanger.forms.a.wounded", "itself");
    for line in [0, 100] {
        let config = json!({"digivolution": format!("\nLowHealthPercent = {line}")});
        assert_warned(config, "digivolution.lowHealthPercent", "(line 2, column 20)");
    }
}

#[test]
fn a_stray_line_of_a_cfg_is_a_warning() {
    for line in ["oops", "my own settings", "[General] # main", "[Forms] ; a = b", "-----", "= 5"] {
        for (text, at) in
            [(format!("{line}\nChancePercent = 5"), 1), (format!("ChancePercent = 5\n{line}"), 2)]
        {
            let config = json!({"digivolution": text});
            assert_eq!(
                Game::new(config.clone()).run("config", json!({}))["digivolution"]["chancePercent"],
                5
            );
            assert_warned(config, "digivolution", &format!("(line {at}, column 1) has the line {line:?}"));
        }
    }
}

#[test]
fn a_key_without_its_equals_sign_and_a_file_of_garbage_are_refused() {
    let lines =
        ["ChancePercent", "chancepercent: 5", "ChancePercent 5 # mine", "Chance Percnt 5", "ChancePercent5"];
    for text in
        lines.map(|line| format!("EvolvedScale = 2\n{line}")).into_iter().chain(["\nlorem\nipsum".into()])
    {
        let error = Game::refuse_config(json!({"digivolution": text}));
        assert_like(&error, json!({"code": "invalid_config", "path": "digivolution", "line": 2}));
        assert!(error["message"].as_str().unwrap().contains("Key = value"), "{error}");
    }
}
