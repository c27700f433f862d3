//! Replays every fuzz target's seeds, so that the targets keep working between runs of the fuzzer.

// The targets report a fault by panicking.
#![allow(clippy::expect_used, clippy::panic)]

#[path = "../../../fuzz/src/lib.rs"]
mod fuzz;

use hitwire_core::roll::{Dice, Seed};
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz").join(folder);
    fs::read_dir(folder).expect("the folder is there").map(|entry| entry.expect("it lists").path()).collect()
}

fn replay(target: &str, check: fn(&str)) {
    let seeds = files_in(&format!("seeds/{target}"));
    assert!(!seeds.is_empty(), "{target} has no seed");
    for seed in seeds {
        println!("{}", seed.display());
        check(&fs::read_to_string(seed).expect("a seed is text"));
    }
}

macro_rules! targets {
    ($($target:ident),*) => {
        $(#[test]
        fn $target() {
            replay(stringify!($target), fuzz::$target::check);
        })*

        #[test]
        fn no_target_is_left_out() {
            assert_eq!(files_in("targets").len(), [$(stringify!($target)),*].len());
        }
    };
}

targets!(commands, config, expression, pack, snapshot, typed);

/// Random words rarely name an effect, so this draws calls that do. Debug builds check the core's own assertions too.
#[test]
fn random_fights() {
    let calls = [
        "spawn E N R none 5 N 0 0",
        "spawn E N R m 5 N 0 0",
        "spawn E N 1 mimic 3 5 N 0 0",
        "despawn E",
        "respawn E x",
        "kill E",
        "damage E N E",
        "damage E N E",
        "explain E N E",
        "damageAll E E E N E",
        "heal E N N E",
        "use E new:spell E x",
        "answer",
        "use E new:gun E x",
        "offer E upgrade",
        "choose E new:wand",
        "wall R -9 N 9",
        "tick 400",
        "tick 1000",
        "signal E turnStart",
        "signal E turnEnd R",
        "signal E apply new:F E R R R",
        "signal E apply new:F E",
        "signal E remove new:F R",
        "signal E cleanse debuff",
        "signal E s E",
        "update E stat cap N",
        "move E N 0 0",
        "get E",
        "checkpoint R",
        "rewind R",
        "configure 2",
    ];
    let (dice, mut spent) = (Dice::new(Seed::Number(Default::default())), 0);
    let mut below = |bound: usize| {
        spent += 1;
        (dice.roll(1, 1, spent) * bound as f64) as usize
    };
    for _ in 0..std::env::var("FIGHTS").map_or(40, |fights| fights.parse().expect("FIGHTS is a number")) {
        let mut fight = String::from("configure 2\nspawn 0 40 0\nspawn 1 30 1\nspawn 2 30 1 m\n");
        for _ in 0..below(60) {
            for letter in calls[below(calls.len())].chars().chain(['\n']) {
                match letter {
                    _ if !fight.ends_with([' ', ':']) => fight.push(letter),
                    'E' => fight += &below(4).to_string(),
                    'N' => fight += &(1 + below(40)).to_string(),
                    'R' => fight += &below(3).to_string(),
                    'F' => fight += ["core", "spell", "venom", "mark", "ward"][below(5)],
                    _ => fight.push(letter),
                }
            }
        }
        assert!(std::panic::catch_unwind(|| fuzz::typed::check(&fight)).is_ok(), "{fight}");
    }
}
