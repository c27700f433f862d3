//! Replays every fuzz target's seeds, so that the targets keep working between runs of the fuzzer.

// The targets report a fault by panicking.
#![allow(clippy::expect_used, clippy::panic)]

#[path = "../../../fuzz/src/lib.rs"]
mod fuzz;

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
