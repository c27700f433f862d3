//! Config files as players save them.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

const JSON: &str =
    "{\n  \"chancePercent\": 12.5,\n  \"enableSound\": false,\n  \"notificationStyle\": \"Warning\"\n}\n";
const CFG: &str = "## Note\n[General]\n\n# Range: 0,5 to 60\nChancePercent = 12.5\n[Other things]\nRollOnLethal = true\nRollOn = everyHit\n";

fn settings(key: &str, given: impl Into<Value>) -> Value {
    Game::new(json!({key: given.into()})).run("config", json!({}))[key].clone()
}

/// Every problem of a config, in the order given.
fn problems(config: Value) -> Vec<Value> {
    let first = Game::refuse_config(config);
    let others = first["others"].as_array().cloned().unwrap_or_default();
    [vec![first], others].concat()
}

#[track_caller]
fn assert_refused(key: &str, text: &str, line: u32, words: &[&str]) {
    let problems = problems(json!({key: text}));
    assert_like(&json!(problems), json!([{"code": "invalid_config", "line": line}]));
    let message = problems[0]["message"].as_str().unwrap();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

fn respaced(text: &str) -> Vec<String> {
    let ends = ["\r\n", "\r", "\n\n\n", " \t\n\u{a0}"].map(|end| text.replace('\n', end));
    let spaces = [text.replace(' ', "\u{a0}"), text.replace(' ', ""), text.replace(' ', "   ")];
    let cases = [text.to_uppercase(), text.to_lowercase(), format!("\u{feff}{text}")];
    [&ends[..], &spaces, &cases].concat()
}

#[test]
fn each_way_of_saving_json_gives_the_clean_settings() {
    let clean = json!({"chancePercent": 12.5, "enableSound": false, "notificationStyle": "Warning"});
    let clean = settings("blackFlash", clean);
    let edits = [
        ("{", "// mine\n/* a\nb */ { // \"chancePercent\": 1,"),
        ("{", "{\"$schema\": \"black-flash.json\","),
        ("{", "{\"CHANCEpercent\": \"12,5\","),
        ("\n}", ", } // end"),
        ("false", "\" False \""),
        ("12.5", "/**/ \"12.5\""),
        ("12.5", "\"12,5 %\""),
        ("12.5", "12.5%"),
    ];
    for text in respaced(JSON).into_iter().chain(edits.map(|(from, to)| JSON.replace(from, to))) {
        assert_eq!(settings("blackFlash", text.as_str()), clean, "{text}");
        assert_eq!(Game::new(json!({"blackFlash": text})).run("warnings", json!({})), json!([]));
    }
}

#[test]
fn each_way_of_saving_a_cfg_gives_the_clean_settings() {
    let clean =
        settings("digivolution", json!({"chancePercent": 12.5, "rollOnLethal": true, "rollOn": "everyHit"}));
    let edits =
        [("12.5", "12,5"), ("12.5", "12,5%"), ("12.5", "\"12.5\""), ("true", "'True'"), ("[General]", "")];
    for text in respaced(CFG).into_iter().chain(edits.map(|(from, to)| CFG.replace(from, to))) {
        assert_eq!(settings("digivolution", text.as_str()), clean, "{text}");
    }
}

#[test]
fn an_empty_file_is_the_defaults() {
    for key in ["blackFlash", "digivolution", "shapeChanger"] {
        for text in
            ["", "\u{feff} \r\n", "// none", "/* none */", "# none\n[General]", "{\"$schema\": \"x\"}"]
        {
            assert_eq!(settings(key, text), settings(key, json!({})), "{text}");
        }
    }
}

#[test]
fn text_and_names_are_data_and_stay_as_typed() {
    let read = settings("blackFlash", r#"{"hudUiPath": "A//b /* 1,5 */ 10%"}"#);
    assert_eq!(read["hudUiPath"], "A//b /* 1,5 */ 10%");
    let read = settings("digivolution", r#"{"FORMS": [{"NAME": "Big"}, {"Name": "big"}]}"#);
    assert_like(&read["forms"], json!([{"name": "Big"}, {"name": "big"}]));
}

#[test]
fn a_refusal_gives_the_line_the_key_the_value_and_the_mend() {
    let cfg = |line: &str, words: &[&str]| {
        assert_refused("digivolution", &format!("[A]\r\nEvolvedScale = 2\r\n{line}"), 3, words)
    };
    cfg("HealthMultiplier = 1,000", &["HealthMultiplier", "\"1,000\"", "1000 or 1.000"]);
    cfg("DigivolutionMusicVolume = 90", &["DigivolutionMusicVolume", "\"90\"", "0 to 1"]);
    cfg("evolvedscale = 3", &["evolvedscale", "\"2\" on line 2", "\"3\"", "keep one"]);
    cfg("chancePercnt = 5", &["chancePercnt", "\"5\"", "did you mean \"chancePercent\""]);
    cfg("ChancePercent 5", &["ChancePercent 5", "Key = value"]);
    cfg("ChancePercent = 5 # mine", &["ChancePercent", "5 # mine", "a line of its own"]);
    cfg("ChancePercent =", &["ChancePercent", "a number"]);
    cfg("HealthMultiplier = 50%", &["HealthMultiplier", "50%", "0.9 for 90%"]);
    let json =
        |line: &str, words: &[&str]| assert_refused("blackFlash", &format!("{{\n{line}\n}}"), 2, words);
    json(r#""soundVolume": 0,9"#, &["soundVolume", "with a point"]);
    json(r#""soundVolume": 90%"#, &["soundVolume", "90%"]);
    json(r#""soundVolume": 1 "enableSound": true"#, &["soundVolume", "a comma"]);
    json(r#""notificationStyle": "Dangr""#, &["notificationStyle", "Dangr", "Danger"]);
    json("“soundVolume”: 1", &["straight double quotes"]);
    assert_refused("blackFlash", "```json\n{}\n```", 1, &["not valid JSON", "```json"]);
    assert_refused("blackFlash", "Gravity = 3", 1, &["Gravity", "another mod's file"]);
}

#[test]
fn any_other_unknown_key_is_a_warning() {
    let mut game = Game::new(json!({"digivolution": "ChancePercent = 5\nLaterFeature = 1"}));
    assert_like(&game.run("config", json!({})), json!({"digivolution": {"chancePercent": 5}}));
    let warning = "digivolution.LaterFeature (line 2, column 16) is not a known key, and is ignored.";
    assert_eq!(game.run("warnings", json!({})), json!([warning]));
}

#[test]
fn the_problems_of_each_file_come_in_the_order_of_its_lines() {
    let found = problems(json!({
        "blackFlash": "{\"soundVolume\": 90,\n\"chancePercent\": -1,\n\"enableSond\": true}",
        "digivolution": "EvolvedScale = 0\nChancePercent = 101",
    }));
    let expected = json!([
        {"path": "blackFlash.soundVolume", "line": 1},
        {"path": "blackFlash.chancePercent", "line": 2},
        {"path": "blackFlash.enableSond", "line": 3},
        {"path": "digivolution.evolvedScale", "line": 1},
        {"path": "digivolution.chancePercent", "line": 2},
    ]);
    assert_like(&json!(found), expected);
    let whole = "{\"digivolution\": {\"evolvedScale\": 0},\n\"blackFlash\": {\"soundVolume\": 9}}";
    assert_like(&json!(problems(json!(whole))), json!([{"line": 1}, {"line": 2}]));
}

#[test]
fn problems_found_by_compiling_are_in_order_too() {
    let effect = |name| format!(r#""{name}": {{"seconds": "nope"}}"#);
    let pack =
        format!("{{\"format\": 2, \"id\": \"p\", \"effects\": {{\n{},\n{}}}}}", effect("z"), effect("a"));
    assert_like(&json!(problems(json!({"packs": [pack]}))), json!([{"line": 2}, {"line": 3}]));
}

#[test]
fn a_colour_may_be_a_quoted_number_unless_it_looks_like_hex() {
    let file = |color: &str| format!("{{\"forms\": [{{\"name\": \"a\", \"colors\": [0,\n\"{color}\"]}}]}}");
    for (typed, color) in [("16711680", 0xff_0000), ("0", 0), (" #FF0000 ", 0xff_0000)] {
        assert_eq!(settings("digivolution", file(typed))["forms"][0]["colors"], json!([0, color]));
    }
    for typed in ["000080", "1e0000", "ff0000", "16777216"] {
        assert_refused("digivolution", &file(typed), 2, &[typed, "#ff8800"]);
    }
}

#[test]
fn objects_from_code_get_no_leniency() {
    let colors = json!({"forms": [{"name": "a", "colors": ["255", 0]}]});
    let loose = [json!({"ChancePercent": 5}), json!({"chancePercent": "5"}), json!({"rollOnLethal": "true"})];
    for given in loose.into_iter().chain([json!({"rollOn": "EveryHit"}), json!({"laterFeature": 1}), colors])
    {
        assert_eq!(Game::refuse_config(json!({"digivolution": given}))["code"], "invalid_config");
    }
}

#[test]
fn a_section_may_have_any_name() {
    let mut game =
        Game::new(json!({"digivolution": "[1 = one]\nChancePercent = 25\n[Size {big}]\nEvolvedScale = 3\n"}));
    assert_like(
        &game.run("config", json!({}))["digivolution"],
        json!({"chancePercent": 25, "evolvedScale": 3}),
    );
    assert_eq!(game.run("warnings", json!({})), json!([]));
}
