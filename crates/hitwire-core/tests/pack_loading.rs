//! What a pack is refused for, and how the refusal reads.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod pack_support;
mod support;
use pack_support::*;

#[track_caller]
fn assert_refused(config: Value, code: &str, path: &str, phrases: &[&str]) {
    let error = Game::refuse_config(config);
    assert_like(&error, json!({"code": code, "path": path}));
    for phrase in phrases.iter().chain(&[path]) {
        assert!(error["message"].as_str().unwrap().contains(phrase), "no {phrase:?} in {error}");
    }
}

#[track_caller]
fn assert_invalid(effect: Value, field: &str, phrases: &[&str]) {
    assert_refused(
        config(json!({"e": effect})),
        "invalid_config",
        &format!("packs[0].effects.e.{field}"),
        phrases,
    );
}

fn doing(trigger: &str, action: Value) -> Value {
    json!({"vars": {"charge": 0}, "rules": [{"on": trigger, "do": [action]}]})
}

fn named(count: usize, value: Value) -> Value {
    (0..count).map(|index| (format!("n{index}"), value.clone())).collect()
}

#[test]
fn a_wrong_expression_is_refused_with_its_path_column_and_mend() {
    for (expression, column, fix) in [
        ("1 + self.helth", 5, "self.health"),
        ("v.chrage", 1, "v.charge"),
        ("2 * p.power", 5, "params"),
        ("flor(1)", 1, "floor"),
        ("hit.amont", 1, "hit.amount"),
        ("1 + self.alive", 5, "? 1 : 0"),
        ("self.alive", 1, "? 1 : 0"),
        ("stacks ? 1 : 2", 1, "compare it"),
        ("stacks = 1", 8, "=="),
        ("2^stacks", 2, "no power operator"),
        ("2 ** stacks", 3, "no power operator"),
        ("(1 + 2", 7, "`)`"),
        ("clamp(1, 2)", 1, "clamp("),
        ("1e999", 1, "finite"),
        ("self.stacks('u:gone')", 1, "the pack \"u\" is not loaded"),
        ("self.name", 1, "{self.name}"),
        ("point.x", 1, "use"),
        ("", 1, "a number"),
        ("slef.health", 1, "did you mean \"self.health\""),
        ("holder.health", 1, "self.* (the holder)"),
        ("self.hp", 1, "self.health, self.maxHealth"),
        ("self.nam", 1, "did you mean \"self.name\""),
        ("tanh(2)", 1, "abs, sqrt"),
    ] {
        let effect = doing("damaged", json!({"heal": expression}));
        assert_invalid(effect, "rules[0].do[0].heal", &[&format!("column {column} "), fix]);
    }
}

#[test]
fn a_column_in_text_counts_characters_from_the_start_of_the_text() {
    let chat = |text: &str| doing("start", json!({"emit": {"type": "chat", "text": text}}));
    assert_invalid(chat("éé {stakcs}"), "rules[0].do[0].emit.text", &["column 5 ", "stacks"]);
    assert_invalid(chat("éé {stacks"), "rules[0].do[0].emit.text", &["column 4 ", "never closed"]);
}

#[test]
fn each_trigger_takes_only_its_own_ways_to_change_or_read_the_hit() {
    let with_hit =
        ["outgoing", "incoming", "attack", "defend", "absorb", "lethal", "dealt", "damaged", "death", "kill"];
    for (action, field, able) in [
        (json!({"cancel": true}), "cancel", &with_hit[..2]),
        (json!({"modify": {"add": 1}}), "modify.add", &with_hit[2..4]),
        (json!({"modify": {"mul": 1}}), "modify.mul", &with_hit[2..4]),
        (json!({"modify": {"tag": "t"}}), "modify.tag", &with_hit[2..4]),
        (json!({"modify": {"set": 1}}), "modify.set", &with_hit[4..6]),
        (json!({"heal": "hit.amount"}), "heal", &with_hit[..]),
    ] {
        for trigger in with_hit.iter().chain(&["start", "interval", "expire", "signal"]) {
            let effect = doing(trigger, json!({"pick": [{"do": [action]}]}));
            if able.contains(trigger) {
                Game::new(config(json!({"e": effect})));
            } else {
                assert_invalid(effect, &format!("rules[0].do[0].pick[0].do[0].{field}"), &[trigger]);
            }
        }
    }
}

#[test]
fn stats_timers_shows_and_attach_each_read_only_their_own_names() {
    assert_invalid(json!({"stats": {"speed": {"mul": "time"}}}), "stats.speed.mul", &["stacks and self"]);
    assert_invalid(json!({"every": "time"}), "every", &["self and source"]);
    assert_invalid(json!({"seconds": "other.health"}), "seconds", &["self and source"]);
    assert_invalid(
        json!({"show": [{"type": "music", "sound": "s", "volume": "time"}]}),
        "show[0].volume",
        &["p.* and stacks"],
    );
    assert_invalid(json!({"attach": "other.exists"}), "attach", &["self, p.* and time"]);
}

#[test]
fn timers_and_emit_never_roll() {
    assert_invalid(json!({"seconds": "random(1, 2)"}), "seconds", &["only in a rule"]);
    let spin = json!({"emit": {"type": "spin", "durationMs": "random(1, 2)"}});
    assert_invalid(doing("start", spin), "rules[0].do[0].emit.durationMs", &["emit"]);
}

#[test]
fn a_wrong_key_or_name_is_refused_with_the_nearest_right_one() {
    assert_invalid(json!({"secnds": 1}), "secnds", &["seconds"]);
    assert_invalid(doing("damagd", json!({"heal": 1})), "rules[0].on", &["damaged"]);
    for (action, field, fix) in [
        (json!({"set": {"chrage": 1}}), "set.chrage", "charge"),
        (json!({"apply": "gone"}), "apply", "no loaded pack"),
        (json!({"remove": "u:e"}), "remove", "the pack \"u\" is not loaded"),
        (json!({"remove": "t:ee"}), "remove", "did you mean \"t:e\""),
        (json!({"heal": 1, "to": "othr"}), "to", "other"),
        (json!({"damage": 1, "heal": 1}), "heal", "of its own"),
        (json!({"emit": {"type": "teleport"}}), "emit.type", "teleport"),
    ] {
        assert_invalid(doing("start", action), &format!("rules[0].do[0].{field}"), &[fix]);
    }
}

#[test]
fn a_name_that_is_near_none_is_refused_with_all_the_right_ones() {
    assert_invalid(doing("tick", json!({"heal": 1})), "rules[0].on", &["use one of", "interval"]);
    for (action, field, fix) in [
        (json!({"heal": 1, "target": "other"}), "target", "use one of if, to,"),
        (json!({"emit": {"type": "chat", "text": "", "color": "red"}}), "emit.color", "#ff8800"),
    ] {
        assert_invalid(doing("start", action), &format!("rules[0].do[0].{field}"), &[fix]);
    }
}

#[test]
fn a_pack_needs_a_known_format_and_an_id_of_its_own() {
    let later = json!({"packs": [{"format": 3, "id": "t", "effects": {}}]});
    assert_refused(later, "invalid_config", "packs[0].format", &["is 3"]);
    assert_refused(
        json!({"packs": [pack(json!({})), pack(json!({}))]}),
        "invalid_config",
        "packs[1].id",
        &["\"t\""],
    );
}

#[test]
fn pack_params_override_only_params_that_are_loaded() {
    let with = |overrides: Value| {
        let effects =
            json!({"e": {"attach": true, "stats": {"maxHealth": {"add": "p.bonus", "mul": "p.factor"}}}});
        let text =
            json!({"format": 2, "id": "tough", "params": {"bonus": 1, "factor": 2}, "effects": effects})
                .to_string();
        json!({"packs": [text], "packParams": overrides})
    };
    assert_like(&duel_in(with(json!({"tough": {"bonus": 50}}))).get("a")["maxHealth"], json!(300));
    assert_refused(
        with(json!({"tough": {"bonsu": 1}})),
        "invalid_config",
        "packParams.tough.bonsu",
        &["bonus"],
    );
    assert_refused(with(json!({"tuogh": {}})), "invalid_config", "packParams.tuogh", &["tough"]);
}

#[test]
fn each_limit_takes_its_value_and_refuses_one_more() {
    let check = |most: usize, path: &str, make: &dyn Fn(usize) -> Value| {
        Game::new(make(most));
        assert_refused(make(most + 1), "limit_exceeded", path, &[&most.to_string()]);
    };
    let check_field = |most: usize, field: &str, make: &dyn Fn(usize) -> Value| {
        check(most, &format!("packs[0].effects.e.{field}"), &|count| {
            config(json!({"e": {field: make(count)}}))
        });
    };
    check_field(2000, "every", &|count| format!("{:<count$}", ["1"; 1000].join("+")).into());
    check_field(32, "every", &|count| format!("{}1{}", "(".repeat(count), ")".repeat(count)).into());
    check_field(64, "vars", &|count| named(count, json!(0)));
    check_field(64, "rules", &|count| vec![tell("start"); count].into());
    check_field(32, "tags", &|count| (0..count).map(|tag| tag.to_string()).collect());
    check_field(4, "show", &|count| vec![json!({"type": "music", "sound": "s"}); count].into());
    check(1024, "packs[0].effects", &|count| config(named(count, json!({}))));
    let empty = |id: usize| json!({"format": 2, "id": id.to_string(), "effects": {}});
    check(256, "packs", &|count| json!({"packs": (0..count).map(empty).collect::<Value>()}));
}

#[test]
fn the_host_is_refused_an_effect_that_is_not_loaded() {
    let mut game = duel(json!({"burn": {}}));
    for (op, arguments) in [
        ("signal", json!({"type": "apply", "entity": "a", "effect": "t:brun"})),
        ("signal", json!({"type": "remove", "entity": "a", "effect": "burn"})),
        ("spawn", json!({"id": "c", "maxHealth": 1, "effects": ["t:brun"]})),
    ] {
        let error = game.refuse(op, arguments);
        assert_eq!(error["code"], "invalid_input");
        assert!(error["message"].as_str().unwrap().contains("\"t:burn\""), "{error}");
    }
}
