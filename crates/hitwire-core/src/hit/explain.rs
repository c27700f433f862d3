//! Explains a hit by dealing it with a tracer on, and then undoing it.

use super::{SlotHit, Strike};
use crate::api::DamageResult;
use crate::packs::Trigger;
use crate::values::{Name, Who};
use crate::world::World;
use hitwire_json::number_text;
use serde::Serialize;

/// Bounds the memory that explaining a hostile pack can take.
const MOST_STEPS: usize = 20_000;

/// A phase of the damage pipeline.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Phase {
    Block,
    Attack,
    Defend,
    Absorb,
    Lethal,
    Commit,
    React,
}

/// One mechanic or rule that a hit asked.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Step {
    pub phase: Phase,
    /// A built-in mechanic such as `"blackFlash"`, a part of the pipeline, or a `"pack:effect"`.
    pub by: Name,
    pub fired: bool,
    /// What it did, or why it did not fire.
    pub detail: String,
    /// The hit's amount after this step.
    pub amount: f64,
    /// A rule's `id`, or else its position.
    pub rule: Option<Name>,
    /// A rule's trigger.
    pub on: Option<Trigger>,
    /// Whom the hit strikes.
    pub target: Who,
    /// 0 for the hit that was asked about, and more for those that it set off.
    pub depth: u8,
}

/// What a hit would do now, and why.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Explanation<'w> {
    /// What `damage` would return.
    result: DamageResult<'w>,
    /// In the order in which they were asked.
    steps: Vec<Step>,
}

impl World {
    pub(crate) fn explain(&mut self, hit: SlotHit) -> String {
        let counters = self.counters;
        self.entities.start_journal();
        self.trace = Some(Vec::new());
        let outcome = self.damage(hit);
        let steps = self.trace.take().unwrap_or_default();
        let json =
            self.json(&Explanation { result: DamageResult { output: &self.out, outcome: &outcome }, steps });
        self.entities.undo();
        self.counters = counters;
        self.begin_call();
        json
    }

    /// Notes a step, if a hit is being explained.
    #[inline(always)]
    pub(crate) fn trace(
        &mut self,
        strike: &Strike,
        phase: Phase,
        by: &str,
        fired: bool,
        detail: impl Fn() -> String,
    ) {
        if self.trace.is_some() {
            self.push_step(strike, phase, by, fired, &detail);
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn push_step(
        &mut self,
        strike: &Strike,
        phase: Phase,
        by: &str,
        fired: bool,
        detail: &dyn Fn() -> String,
    ) -> Option<&mut Step> {
        let (target, amount, depth) = (Who(strike.hit.target), strike.amount, strike.chain.depth);
        let steps = self.trace.as_mut().filter(|steps| steps.len() < MOST_STEPS)?;
        steps.push(Step {
            phase,
            by: by.into(),
            fired,
            detail: detail(),
            amount,
            rule: None,
            on: None,
            target,
            depth,
        });
        steps.last_mut()
    }
}

impl Step {
    /// Such as "rolled 0.62, needed under 0.05".
    pub fn describe_roll(roll: f64, needed: f64) -> String {
        // Cut, not rounded, and to as many places as it takes to fall on the right side.
        let cut = |places: f64| (roll * places).floor() / places;
        let is_clear = |shown: &f64| (*shown < needed) == (roll < needed) && *shown > 0.0;
        let shown = [1e2, 1e4, 1e6].map(cut).into_iter().find(is_clear).unwrap_or(roll);
        format!("rolled {}, needed under {}", number_text(shown), number_text(needed))
    }
}
