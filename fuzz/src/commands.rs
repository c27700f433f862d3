//! Any commands, one to a line.

use super::shared::{check_twin, empty_world, play};

pub fn check(commands: &str) {
    let mut world = empty_world();
    play(&mut world, commands);
    check_twin(&mut world);
}
