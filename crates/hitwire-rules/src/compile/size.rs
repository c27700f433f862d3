//! Caps what packs compile to, which can be hundreds of times their text.
//!
//! Sizes are fixed estimates in bytes, so that a pack loads on every machine or on none.

use crate::format::Pack;
use hitwire_model::print::quote;
use hitwire_model::{FindingCode, Report, report};

const MAX_PACK: usize = 24 << 20;
const MAX_TOTAL: usize = 4 * MAX_PACK;

const EFFECT: usize = 512;
/// A rule, an action, a branch or a show.
pub(super) const ENTRY: usize = 128;
/// Without its operations, its text and its path.
pub(super) const FORMULA: usize = 128;
pub(super) const OPERATION: usize = 64;
/// The two pieces that a `{}` adds to a text.
pub(super) const PLACEHOLDER: usize = 64;

pub(super) struct Sizes {
    /// In the config's order.
    packs: Vec<usize>,
    total: usize,
    /// Once all packs together are past their cap, nothing more is compiled.
    is_over: bool,
}

impl Sizes {
    /// Counts the effects and their full names, which are made before anything is compiled.
    pub fn of_outlines(packs: &[Pack], reports: &mut Vec<Report>) -> Self {
        let mut sizes = Self { packs: vec![0; packs.len()], total: 0, is_over: false };
        for (index, Pack { id, effects, .. }) in packs.iter().enumerate() {
            for (name, _) in effects.iter() {
                sizes.add(index, id, EFFECT + 2 * (id.len() + name.len()), reports);
            }
        }
        sizes
    }

    pub fn is_over(&self, index: usize) -> bool {
        self.is_over || self.packs[index] > MAX_PACK
    }

    pub fn add(&mut self, index: usize, id: &str, bytes: usize, reports: &mut Vec<Report>) {
        if self.is_over(index) {
            return;
        }
        self.packs[index] += bytes;
        self.total += bytes;
        let excess = if self.packs[index] > MAX_PACK {
            "compiles to over 24 MiB; use fewer or shorter expressions and {placeholders}"
        } else if self.total > MAX_TOTAL {
            self.is_over = true;
            "takes all packs past 96 MiB once compiled; load fewer or smaller packs"
        } else {
            return;
        };
        let code = if self.is_over { FindingCode::TooMuchTogether } else { FindingCode::LimitExceeded };
        reports.push(Report {
            code,
            pack: Some(index),
            ..report("", format!("is the pack {}, which {excess}", quote(id)))
        });
    }
}
