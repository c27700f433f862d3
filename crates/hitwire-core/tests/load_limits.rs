//! What is too large to load is refused by the name of its limit.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod pack_support;
mod support;
use pack_support::*;

#[track_caller]
fn assert_over(config: Value, path: &str, limit: &str) {
    let error = Game::refuse_config(config);
    assert_like(&error, json!({"code": "limit_exceeded", "path": path}));
    assert!(error["message"].as_str().unwrap().contains(limit), "{error}");
}

/// The text of a pack with one rule, which does these actions.
fn doing(id: usize, actions: &str) -> String {
    format!(
        r#"{{"format":2,"id":"p{id}","effects":{{"e":{{"rules":[{{"on":"start","do":[{actions}]}}]}}}}}}"#
    )
}

fn chat(placeholder: &str, count: usize) -> String {
    format!(r#"{{"emit":{{"type":"chat","text":"{}"}}}}"#, placeholder.repeat(count))
}

fn heals(count: usize) -> String {
    vec![r#"{"heal":1}"#; count].join(",")
}

#[test]
fn a_pack_compiles_to_at_most_24_mib() {
    let sum = format!(r#"{{"heal":"{}"}}"#, ["1"; 1000].join("+"));
    for actions in [chat("{1}", 1_000_000), chat("{self.name}", 400_000), vec![sum; 200].join(",")] {
        assert_over(json!({"packs": [doing(0, &actions)]}), "packs[0]", "24 MiB");
    }
}

#[test]
fn the_paths_of_nested_picks_count_toward_the_size() {
    let flat = chat("{1}", 60_000);
    Game::new(json!({"packs": [doing(0, &flat)]}));
    let nested = (0..13).fold(flat, |inner, _| format!(r#"{{"pick":[{{"do":[{inner}]}}]}}"#));
    assert_over(json!({"packs": [doing(0, &nested)]}), "packs[0]", "24 MiB");
}

#[test]
fn it_takes_more_than_four_packs_to_pass_the_size_of_all() {
    let packs: Vec<_> = (0..5).map(|id| doing(id, &chat("{1}", 85_000))).collect();
    assert_over(json!({"packs": packs}), "packs[4]", "96 MiB");
}

#[test]
fn a_pack_is_counted_before_it_is_read() {
    let text = doing(0, &vec!["{}"; 100_000].join(","));
    let object: Value = serde_json::from_str(&text).unwrap();
    let whole = format!(r#"{{"packs":[{text}]}}"#);
    for config in [json!({"packs": [text]}), json!({"packs": [object]}), json!(whole)] {
        assert_over(config, "packs[0]", "100,000");
    }
    let packs: Vec<_> = (0..6).map(|id| doing(id, &vec!["{}"; 90_000].join(","))).collect();
    assert_over(json!({"packs": packs}), "packs[4]", "400,000");
}

#[test]
fn the_fullest_pack_still_loads_with_its_defaults_filled_in() {
    assert_over(json!({"packs": [doing(0, &heals(99_997))]}), "packs[0]", "has 100001 ");
    let text = doing(0, &vec![r#"{"event":"e"}"#; 99_996].join(","));
    Game::new(Game::new(json!({"packs": [text]})).run("config", json!({})));
}

#[test]
fn a_file_holds_at_most_a_million_keys_and_values() {
    for text in ["x=1\n".repeat(500_001), format!("[{}]", "0,".repeat(1_000_000))] {
        assert_over(json!({"digivolution": text}), "digivolution", "1,000,000");
    }
}

#[test]
fn a_long_cfg_of_unknown_keys_warns_of_the_first_hundred() {
    let text = format!("ChancePercent = 5\r\n{}", "Other = 1\r\n".repeat(5000));
    let warnings = Game::new(json!({"digivolution": text})).run("warnings", json!({}));
    assert_eq!(warnings.as_array().unwrap().len(), 100);
    assert!(warnings[99].as_str().unwrap().contains("(line 101, column 9)"), "{warnings}");
}
