//! gzip finds a repeat only within 32 kB, so each function goes next to those that it is most like.

use super::{Function, hash_of};
use std::collections::{BTreeSet, HashMap};

/// The instructions in a run that two functions are compared by.
const RUN: usize = 3;
/// A run that more functions than this have says little about any of them.
const COMMON: usize = 150;
/// How much a function still counts once another has followed it.
const FADING: f64 = 0.97;

fn runs_of(function: &Function) -> BTreeSet<u64> {
    let steps: Vec<_> = function.code.iter().map(|step| (step.shape, step.local)).collect();
    steps.windows(RUN).map(hash_of).collect()
}

/// Each next function is the one that shares the most, and the rarest, with the last few, for its size.
pub fn by_likeness(functions: Vec<Function>) -> Vec<Function> {
    let runs: Vec<_> = functions.iter().map(runs_of).collect();
    let mut holders = HashMap::<u64, Vec<usize>>::new();
    for (index, own) in runs.iter().enumerate() {
        own.iter().for_each(|&run| holders.entry(run).or_default().push(index));
    }
    // The count to the power of 3/4, in steps that every machine rounds alike.
    let sizes: Vec<_> = runs.iter().map(|own| own.len() as f64 / (own.len() as f64).sqrt().sqrt()).collect();
    let mut scores = vec![0.0_f64; functions.len()];
    let mut left: Vec<_> = functions.into_iter().enumerate().collect();
    let mut ordered = Vec::new();
    while let Some(best) = (0..left.len()).max_by(|&a, &b| scores[left[a].0].total_cmp(&scores[left[b].0])) {
        let (index, function) = left.remove(best);
        ordered.push(function);
        scores.iter_mut().for_each(|score| *score *= FADING);
        for others in runs[index].iter().map(|run| &holders[run]).filter(|others| others.len() <= COMMON) {
            others.iter().for_each(|&other| scores[other] += 1.0 / sizes[other] / others.len() as f64);
        }
    }
    ordered
}
