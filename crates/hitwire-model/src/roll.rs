//! Rolls and hashes. Snapshots and peers depend on these exact values, so they never change.

use crate::print::number_text;
use crate::read::{Plain, expected, over_limit};
use crate::reads_as;
use crate::values::{MAX_NUMBER, Name, Number};
use serde::Serialize;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finalizer of SplitMix64.
#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Hashes text, eight bytes at a time. It catches accidents, not forgers.
pub const fn hash(text: &str) -> u64 {
    let mut state = mix(text.len() as u64 ^ GOLDEN_GAMMA);
    let mut bytes = text.as_bytes();
    while let Some((word, rest)) = bytes.split_first_chunk::<8>() {
        state = mix(state ^ u64::from_le_bytes(*word));
        bytes = rest;
    }
    let mut last = 0;
    while let Some((&byte, rest)) = bytes.split_first() {
        last = last << 8 | byte as u64;
        bytes = rest;
    }
    mix(state ^ last)
}

/// A hash as text.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A number or text from which every roll follows. `7` and `"7"` are the same seed.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Seed {
    /// A number.
    Number(Number),
    /// Text.
    Text(Name),
}

reads_as!(Seed, Self::Number(Number::default()), |node| match node.exact() {
    Plain::Number(number) if number.abs() <= MAX_NUMBER => Ok(Self::Number(Number::clamped(number))),
    Plain::Number(_) => Err(over_limit("1e15, or give it as text")),
    Plain::Text(_) => Name::read(node).map(Self::Text),
    _ => Err(expected("a number or text")),
});

/// The source of a world's rolls.
#[derive(Clone)]
pub struct Dice {
    /// What the config gave.
    pub seed: Seed,
    /// The seed's hash.
    pub key: u64,
}

impl Dice {
    /// The dice of a seed.
    pub fn new(seed: Seed) -> Self {
        let key = match &seed {
            Seed::Number(number) => hash(&number_text(number.get())),
            Seed::Text(text) => hash(text),
        };
        Self { seed, key }
    }

    /// The roll, from 0 up to 1, that is number `count` (from 1) in one stream of one life.
    #[inline]
    pub fn roll(&self, life: u64, stream: u64, count: u64) -> f64 {
        let start = mix(mix(self.key.wrapping_add(life.wrapping_mul(GOLDEN_GAMMA))) ^ stream);
        let bits = mix(start.wrapping_add(count.wrapping_mul(GOLDEN_GAMMA)));
        // The top 53 bits as a fraction, by way of a signed number, which V8 converts faster.
        ((bits ^ 1 << 63) as i64 >> 11) as f64 * (1.0 / (1_u64 << 53) as f64) + 0.5
    }
}

/// Which of some weights a roll falls on. A weight of 0 is never picked.
pub fn pick(weights: &[f64], roll: f64) -> Option<usize> {
    let mut left = roll * weights.iter().sum::<f64>();
    let mut picked = None;
    for (index, &weight) in weights.iter().enumerate() {
        if weight > 0.0 && left >= 0.0 {
            picked = Some(index);
            left -= weight;
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_is_splitmix64() {
        assert_eq!(mix(GOLDEN_GAMMA), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn rolls_never_change() {
        let dice = Dice::new(Seed::Number(Number::clamped(7.0)));
        let rolls = [1, 2, 3].map(|count| dice.roll(1, hash("blackFlash"), count));
        assert_eq!(rolls, [0.3868229114721491, 0.9125380179019504, 0.7573770756270017]);
    }

    #[test]
    fn a_pick_follows_the_weights() {
        let picks = [0.0, 0.24, 0.25, 0.999].map(|roll| pick(&[0.0, 1.0, 3.0, 0.0], roll));
        assert_eq!(picks, [Some(1), Some(1), Some(2), Some(2)]);
        assert_eq!(pick(&[0.0], 0.5), None);
    }
}
