//! The numbers of locals are a quarter of the gzipped wasm, as like code is seldom numbered alike. This gives each
//! variable the number that was last seen among the same instructions, if that local is free.

use super::variables::{Variable, variables_of};
use super::{Function, Step, hash_of};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use wasmparser::ValType;

/// How many steps before and after a use are compared, and what a match is worth.
const SURROUNDINGS: [(usize, usize, usize); 9] =
    [(1, 0, 1), (0, 1, 1), (1, 1, 2), (2, 0, 2), (0, 2, 2), (2, 2, 3), (4, 0, 3), (0, 4, 3), (4, 4, 3)];
/// How many numbers are remembered for each surrounding.
const REMEMBERED: usize = 4;
/// How many free locals a variable may pass over, as each takes room on the stack until its function is optimised.
const MOST_SKIPPED: usize = 12;

/// Each type starts at the same number in every function.
fn first_of(kind: ValType) -> usize {
    match kind {
        ValType::I32 => 4,
        ValType::I64 => 20,
        _ => 26,
    }
}

/// The hash and the worth of each surrounding of a variable's uses.
fn surroundings_of(variable: &Variable, code: &[Step]) -> Vec<(u64, usize)> {
    let around = |at: usize| {
        SURROUNDINGS.map(|(before, after, worth)| {
            let steps = &code[at.saturating_sub(before)..code.len().min(at + after + 1)];
            (steps.iter().fold(before as u64, |hash, step| hash_of((hash, step.shape))), worth)
        })
    };
    variable.uses.iter().flat_map(|&at| around(at)).collect()
}

/// A local, and whether it is taken at each point.
struct Slot {
    kind: ValType,
    taken: Vec<bool>,
}

fn assign_in(function: &mut Function, seen: &mut HashMap<u64, Vec<usize>>) -> Result<()> {
    let (params, points) = (function.params, function.code.len() + 1);
    let empty = |kind| Slot { kind, taken: vec![false; points] };
    let mut slots: BTreeMap<_, _> =
        function.locals[..params].iter().copied().map(empty).enumerate().collect();
    // A parameter does not start at 0, as any other local does.
    slots.values_mut().for_each(|slot| slot.taken[0] = true);
    let mut variables = variables_of(function)?;
    variables.sort_by_key(|variable| (variable.param.is_none(), Reverse(variable.uses.len())));
    for variable in variables {
        let surroundings = surroundings_of(&variable, &function.code);
        let is_free = |number: &usize| {
            slots.get(number).is_none_or(|Slot { kind, taken }| {
                *kind == variable.kind && !variable.points.iter().any(|&point| taken[point])
            })
        };
        let number = variable.param.unwrap_or_else(|| {
            let start = first_of(variable.kind);
            let first = (start..usize::MAX).find(is_free).unwrap_or(start);
            let mut votes = BTreeMap::from([(first, 1)]);
            for (numbers, worth) in
                surroundings.iter().filter_map(|(key, worth)| Some((seen.get(key)?, worth)))
            {
                numbers
                    .iter()
                    .for_each(|&number| *votes.entry(number).or_default() += 24 * worth / numbers.len());
            }
            let may_have =
                |number: &usize| *number < params || (start..first + MOST_SKIPPED).contains(number);
            votes.retain(|number, _| may_have(number) && is_free(number));
            votes.into_iter().rev().max_by_key(|&(_, votes)| votes).map_or(first, |(number, _)| number)
        });
        let slot = slots.entry(number).or_insert_with(|| empty(variable.kind));
        variable.points.iter().for_each(|&point| slot.taken[point] = true);
        variable.uses.iter().for_each(|&at| function.code[at].local = Some(number));
        for (key, _) in surroundings {
            let numbers = seen.entry(key).or_default();
            numbers.insert(0, number);
            numbers.truncate(REMEMBERED);
        }
    }
    function.locals.clear();
    for (number, slot) in slots {
        function.locals.resize(number + 1, slot.kind);
    }
    Ok(())
}

pub fn assign(functions: &mut [Function]) -> Result<()> {
    let mut seen = HashMap::new();
    functions.iter_mut().try_for_each(|function| assign_in(function, &mut seen))
}
