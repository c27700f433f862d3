//! Black Flash: rolls, streaks, swings, heals and what a flash shows.

// Helpers fail a test by panicking, and clippy excuses only the tests themselves.
#![allow(clippy::unwrap_used)]

mod support;
use support::*;

/// A wounded hero and a huge ogre. Every attack flashes, unless the settings say otherwise.
fn duel(mut settings: Value) -> Game {
    settings.as_object_mut().unwrap().entry("chancePercent").or_insert(json!(100));
    let mut game = Game::new(json!({"blackFlash": settings}));
    game.spawn(json!({"id": "hero", "name": "Yuji", "role": "player", "maxHealth": 200, "health": 10,
        "maxStamina": 40, "stamina": 0}));
    game.spawn(json!({"id": "ogre", "role": "enemy", "maxHealth": 1e12}));
    game
}

fn strike(game: &mut Game) -> Value {
    game.attack("hero", "ogre", 20.0)
}

fn swing(game: &mut Game, attack_id: u32) -> Value {
    game.run("damage", json!({"source": "hero", "target": "ogre", "amount": 20, "attackId": attack_id}))
}

fn set_chance(game: &mut Game, percent: u32) {
    game.run("configure", json!({"config": {"blackFlash": {"chancePercent": percent}}}));
}

fn streak(game: &mut Game) -> Value {
    game.get("hero")["blackFlash"]["streak"].clone()
}

fn shown(settings: Value, kind: &str) -> Value {
    of_type(&strike(&mut duel(settings)), kind).into()
}

#[test]
fn a_streak_multiplies_from_the_second_flash_and_never_by_less_than_one() {
    for (settings, amounts) in [
        (json!({}), [2000, 4000, 6000]),
        (json!({"damageMultiplier": 2, "streakMultiplier": 3}), [40, 240, 360]),
        (json!({"streakMultiplier": 0.4}), [2000, 2000, 2400]),
        (json!({"damageMultiplier": 0}), [0, 0, 0]),
    ] {
        let mut game = duel(settings);
        for (index, amount) in amounts.into_iter().enumerate() {
            let hit = strike(&mut game);
            assert_like(&hit, json!({"amount": amount, "tags": ["blackFlash"]}));
            assert_like(
                &of_type(&hit, "blackFlash").into(),
                json!([{"source": "hero", "target": "ogre", "streak": index + 1, "base": 20, "amount": amount}]),
            );
        }
    }
}

#[test]
fn the_chance_is_a_percent() {
    let mut game = duel(json!({"chancePercent": 25, "damageMultiplier": 1}));
    let flashes = (0..2000).filter(|_| strike(&mut game)["tags"] == json!(["blackFlash"])).count();
    assert!((420..=580).contains(&flashes), "{flashes} is over four deviations from 500");
}

#[test]
fn only_an_unblocked_attack_of_a_player_above_zero_rolls() {
    let mut game = duel(json!({}));
    game.spawn(json!({"id": "cow", "maxHealth": 9}));
    game.spawn(json!({"id": "ward", "maxHealth": 9}));
    game.run("update", json!({"id": "ward", "protected": true}));
    strike(&mut game);
    for hit in [
        json!({"source": "ogre", "target": "cow", "amount": 1}),
        json!({"source": "cow", "target": "ogre", "amount": 1}),
        json!({"target": "ogre", "amount": 1}),
        json!({"source": "hero", "target": "ogre", "amount": 0}),
        json!({"source": "hero", "target": "hero", "amount": 1}),
        json!({"source": "hero", "target": "ward", "amount": 1}),
        json!({"source": "hero", "target": "ogre", "amount": 1, "indirect": true}),
    ] {
        assert_eq!(game.run("damage", hit.clone())["tags"], json!([]), "{hit}");
        assert_eq!(streak(&mut game), 1, "{hit}");
    }
}

#[test]
fn each_player_has_its_own_streak() {
    let mut game = duel(json!({}));
    game.spawn(json!({"id": "ally", "role": "player", "maxHealth": 9}));
    strike(&mut game);
    assert_eq!(game.attack("ally", "ogre", 20.0)["amount"], 2000);
    assert_eq!(strike(&mut game)["amount"], 4000);
}

#[test]
fn a_miss_ends_a_streak_and_says_so_once() {
    let mut game = duel(json!({}));
    strike(&mut game);
    strike(&mut game);
    set_chance(&mut game, 0);
    let miss = strike(&mut game);
    assert_like(&miss, json!({"amount": 20, "tags": [], "directives": []}));
    assert_like(&of_type(&miss, "streakEnded").into(), json!([{"entity": "hero", "streak": 2}]));
    assert_eq!(types(&strike(&mut game), "events"), ["damaged"]);
}

#[test]
fn death_ends_a_streak_with_an_event_and_a_respawn_without() {
    for (op, ended) in [("kill", json!([{"entity": "hero", "streak": 1}])), ("respawn", json!([]))] {
        let mut game = duel(json!({}));
        strike(&mut game);
        assert_like(&of_type(&game.run(op, json!({"id": "hero"})), "streakEnded").into(), ended);
        assert_eq!(streak(&mut game), 0);
    }
}

#[test]
fn the_attacker_regains_shares_of_its_maximums() {
    for (settings, health, stamina) in [
        (json!({}), 60, 10),
        (json!({"healHealthPercent": 100, "healStaminaPercent": 0}), 200, 0),
        (json!({"healHealthPercent": 0, "healStaminaPercent": 50}), 10, 20),
    ] {
        let mut game = duel(settings);
        strike(&mut game);
        assert_like(&game.get("hero"), json!({"health": health, "stamina": stamina}));
    }
}

#[test]
fn later_hits_of_a_swing_share_its_flash_but_not_its_heal_or_fanfare() {
    let mut game = duel(json!({}));
    swing(&mut game, 1);
    game.tick(5000.0);
    set_chance(&mut game, 0);
    let second = swing(&mut game, 1);
    assert_eq!(second["amount"], 2000);
    assert_eq!(types(&second, "events"), ["blackFlash", "damaged"]);
    assert_eq!(types(&second, "directives"), ["hitSplat", "particles", "particles"]);
    assert_like(&game.get("hero"), json!({"health": 60, "stamina": 10, "blackFlash": {"streak": 1}}));
}

#[test]
fn a_swing_shares_a_miss_too_and_lasts_until_the_next_roll() {
    let mut game = duel(json!({"chancePercent": 0}));
    swing(&mut game, 1);
    set_chance(&mut game, 100);
    assert_eq!(swing(&mut game, 1)["amount"], 20);
    assert_eq!(strike(&mut game)["amount"], 2000);
    assert_eq!(swing(&mut game, 1)["amount"], 4000);
}

#[test]
fn a_flash_shows_the_default_fanfare_and_a_streak_adds_chat() {
    let mut game = duel(json!({}));
    assert_like(
        &strike(&mut game)["directives"],
        json!([
            {"type": "hitSplat", "entity": "ogre", "amount": 2000, "text": "2000", "style": "blackFlash",
                "durationMs": 500},
            {"type": "particles", "entity": "ogre", "effect": "blood", "color": 0xff_0000, "count": 30},
            {"type": "particles", "entity": "ogre", "effect": "blood", "color": 0, "count": 30},
            {"type": "sound", "entity": "ogre", "sound": "black_flash", "volume": 0.75, "to": null},
            {"type": "hud", "to": "hero", "text": "Black Flash! x100", "icon": "icons/black_flash_icon.png",
                "layout": "black_flash_notification.ui", "durationMs": 3000},
        ]),
    );
    assert_like(
        &of_type(&strike(&mut game), "chat").into(),
        json!([{"to": "hero", "text": "Yuji is on a Black Flash streak of: 2x", "color": 0xff_3030}]),
    );
}

#[test]
fn each_cosmetic_setting_reaches_its_directive() {
    for (settings, kind, expected) in [
        (json!({"hitSplatDurationSeconds": 2}), "hitSplat", json!([{"durationMs": 2000}])),
        (json!({"hitSplatDurationSeconds": 0}), "hitSplat", json!([])),
        (
            json!({"redParticlePercent": 100, "blackParticlePercent": 2.5}),
            "particles",
            json!([{"count": 60}, {"count": 2}]),
        ),
        (json!({"redParticlePercent": 0.5}), "particles", json!([{"color": 0}])),
        (
            json!({"soundEventId": "boom", "soundVolume": 0.1}),
            "sound",
            json!([{"sound": "boom", "volume": 0.1}]),
        ),
        (json!({"enableSound": false}), "sound", json!([])),
        (
            json!({"hudIconPath": "", "hudUiPath": "a.ui", "hudDurationSeconds": 1}),
            "hud",
            json!([{"icon": null, "layout": "a.ui", "durationMs": 1000}]),
        ),
        (json!({"enableNotification": false}), "hud", json!([])),
        (json!({"notificationMessage": ""}), "hud", json!([])),
        (json!({"useCustomHud": false}), "hud", json!([])),
        (
            json!({"useCustomHud": false}),
            "notification",
            json!([{"to": "hero", "text": "Black Flash! x100", "icon": null, "style": "Danger"}]),
        ),
        (
            json!({"useCustomHud": false, "notificationIcon": "i", "notificationStyle": "Success"}),
            "notification",
            json!([{"icon": "i", "style": "Success"}]),
        ),
        (json!({"useCustomHud": false, "enableNotification": false}), "notification", json!([])),
    ] {
        assert_like(&shown(settings, kind), expected);
    }
}

#[test]
fn the_splat_shows_the_amount_after_armour_and_the_event_before() {
    let hit = duel(json!({})).run(
        "damage",
        json!({"source": "hero", "target": "ogre", "amount": 20, "reduction": 0.5, "tags": ["fire"]}),
    );
    assert_eq!(hit["tags"], json!(["fire", "blackFlash"]));
    assert_eq!(of_type(&hit, "blackFlash")[0]["amount"], 2000);
    assert_like(&of_type(&hit, "hitSplat")[0], json!({"amount": 1999.5, "text": "1999.5"}));
}

#[test]
fn both_messages_fill_every_placeholder_in_one_pass() {
    let message = "{player} {streak} {multiplier} {base} {damage} {chance} {other} {{streak}} é{";
    let mut game = duel(
        json!({"damageMultiplier": 0.125, "notificationMessage": message, "streakChatMessage": message}),
    );
    game.run("update", json!({"id": "hero", "name": "{streak}"}));
    strike(&mut game);
    let hit = game.attack("hero", "ogre", 0.5);
    for kind in ["hud", "chat"] {
        assert_eq!(of_type(&hit, kind)[0]["text"], "{streak} 2 0.125 0.5 0.13 100 {other} {2} é{");
    }
}

#[test]
fn damage_prints_as_to_fixed_does_less_trailing_zeros() {
    for (amount, text) in [(1.005, "1"), (0.125, "0.13"), (2.5, "2.5"), (99.999, "100"), (0.001, "0")] {
        let hit = duel(json!({"damageMultiplier": 1})).attack("hero", "ogre", amount);
        assert_eq!(of_type(&hit, "hitSplat")[0]["text"], text);
    }
}

#[test]
fn an_empty_streak_message_sends_no_chat() {
    let mut game = duel(json!({"streakChatMessage": ""}));
    strike(&mut game);
    assert!(of_type(&strike(&mut game), "chat").is_empty());
}

#[test]
fn a_setting_out_of_range_is_refused_by_name() {
    for (key, value) in [
        ("chancePercent", json!(101)),
        ("healHealthPercent", json!(-1)),
        ("soundVolume", json!(1.1)),
        ("damageMultiplier", json!(-1)),
        ("hudDurationSeconds", json!(-1)),
        ("notificationStyle", json!("Loud")),
    ] {
        assert_like(
            &Game::refuse_config(json!({"blackFlash": {key: value}})),
            json!({"code": "invalid_config", "path": format!("blackFlash.{key}")}),
        );
    }
}
