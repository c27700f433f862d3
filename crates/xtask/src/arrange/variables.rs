//! Finds the variables that take turns in a function's locals.

use super::{Function, Step};
use anyhow::{Context, Result};
use wasmparser::{Operator, ValType};

/// Some reads of a local, and all the writes that they may see.
pub struct Variable {
    pub kind: ValType,
    /// Its local, if it is a parameter.
    pub param: Option<usize>,
    /// The steps that read or write it.
    pub uses: Vec<usize>,
    /// The points at which its local may hold nothing else. Point 0 is the start, and `n + 1` follows step `n`.
    pub points: Vec<usize>,
}

/// For each step, the points from which it can be reached.
fn ways_in(code: &[Step]) -> Result<Vec<Vec<usize>>> {
    let mut ways: Vec<_> = (0..=code.len()).map(|point| vec![point]).collect();
    // The step that opens each block, and the points that branch to it. The function is the outermost.
    let mut blocks: Vec<(Option<usize>, Vec<usize>)> = vec![(None, Vec::new())];
    for (at, Step { operator, .. }) in code.iter().enumerate() {
        let depths = match operator {
            Operator::Br { relative_depth } | Operator::BrIf { relative_depth } => vec![*relative_depth],
            Operator::BrTable { targets } => {
                targets.targets().chain([Ok(targets.default())]).collect::<Result<_, _>>()?
            }
            _ => Vec::new(),
        };
        for depth in depths {
            blocks.iter_mut().nth_back(depth as usize).context("a branch has no block")?.1.push(at + 1);
        }
        match operator {
            Operator::Block { .. } | Operator::Loop { .. } => blocks.push((Some(at), Vec::new())),
            Operator::If { .. } => blocks.push((Some(at), vec![at + 1])),
            Operator::Else => {
                // The `if` leads here instead of to the end, and what comes before leads there.
                let branches = &mut blocks.last_mut().context("an else has no if")?.1;
                ways[at + 1] = vec![std::mem::replace(&mut branches[0], at + 1)];
            }
            Operator::End => {
                let (start, branches) = blocks.pop().context("an end has no block")?;
                let start_of_loop =
                    start.filter(|&start| matches!(code[start].operator, Operator::Loop { .. }));
                ways[start_of_loop.unwrap_or(at)].extend(branches);
            }
            Operator::Br { .. } | Operator::BrTable { .. } | Operator::Return | Operator::Unreachable => {
                ways[at + 1].clear();
            }
            _ => {}
        }
    }
    Ok(ways)
}

pub fn variables_of(Function { params, locals, code, .. }: &Function) -> Result<Vec<Variable>> {
    let ways = ways_in(code)?;
    let mut variables: Vec<Variable> = Vec::new();
    for (local, &kind) in locals.iter().enumerate() {
        let is_read = |at: usize| matches!(code[at].operator, Operator::LocalGet { .. });
        // Which variable each point belongs to.
        let mut owners = vec![None; code.len() + 1];
        for at in (0..code.len()).filter(|&at| code[at].local == Some(local)) {
            let own = variables.len();
            let mut variable = Variable { kind, param: None, uses: vec![at], points: Vec::new() };
            // From a read, back to each write that it may see.
            let mut pending = if is_read(at) { ways[at].clone() } else { vec![at + 1] };
            while let Some(point) = pending.pop() {
                match owners[point].replace(own) {
                    None => {
                        variable.points.push(point);
                        let step = point.checked_sub(1);
                        let passed = step.filter(|&step| code[step].local != Some(local) || is_read(step));
                        pending.extend(passed.iter().flat_map(|&step| &ways[step]));
                    }
                    Some(other) if other != own => {
                        let Variable { uses, points, .. } = &mut variables[other];
                        points.iter().for_each(|&point| owners[point] = Some(own));
                        variable.uses.append(uses);
                        variable.points.append(points);
                    }
                    Some(_) => {}
                }
            }
            variables.push(variable);
        }
        if let Some(given) = owners[0].filter(|_| local < *params) {
            variables[given].param = Some(local);
        }
    }
    variables.retain(|variable| !variable.uses.is_empty());
    Ok(variables)
}
