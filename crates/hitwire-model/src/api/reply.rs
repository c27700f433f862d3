//! What calls answer with, beyond an Output.

use super::{Output, Trigger};
use crate::values::{EntityRef, Handle, Name, Tags};
use crate::wire::Encode;

use serde::Serialize;

/// Why a hit did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Blocked {
    /// The target was dead.
    Dead,
    /// The target was protected.
    Protected,
    /// A pack's rule cancelled it.
    Cancelled,
    /// In `damageAll`: the target has left the world.
    Gone,
}

/// What came of a hit.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// After every multiplier and reduction; 0 when blocked.
    pub amount: f64,
    /// The health that it removed.
    pub dealt: f64,
    /// The target's, once this call has settled.
    pub health: f64,
    /// Whether the target died in this call.
    pub killed: bool,
    /// Why it did nothing, if it did nothing.
    pub blocked: Option<Blocked>,
    /// The hit's, then those that mechanics added, such as `"blackFlash"`.
    pub tags: Tags,
}

/// The answer to a hit.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DamageResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// What came of a swing for one of its targets.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TargetOutcome {
    pub target: EntityRef,
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// The answer to a swing at many.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AreaResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// One for each target, in their order.
    pub hits: Vec<TargetOutcome>,
}

/// Why an ability was not used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum UseRefusal {
    /// The entity does not hold the effect.
    Missing,
    Dead,
    /// Its control is `hold`, and the ability has no `whileHeld`.
    Held,
    Cooldown,
    /// No living target or point is in range.
    Target,
    Cost,
    Condition,
}

/// The answer to the use of an ability.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UseResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// Why nothing happened, if nothing did.
    pub refused: Option<UseRefusal>,
}

/// The answer to a tick.
#[derive(Debug, Serialize, Encode)]
#[serde(rename_all = "camelCase")]
pub struct TickResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// What it did not run, having stopped early. Usually 0.
    pub pending_ms: f64,
}

/// The answer to a restore.
#[derive(Debug, Serialize)]
pub struct RestoreResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// When it plays with another config than the save's: the ids of the save's packs that are not loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<Name>>,
}

/// All that a new viewer needs.
#[derive(Debug, Serialize, Encode)]
pub struct FullOutput {
    #[serde(flatten)]
    pub output: Output,
    /// Always true, so that a view can tell it from a difference.
    pub full: bool,
}

/// A phase of the damage pipeline.
#[derive(Clone, Copy, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Block,
    Attack,
    Defend,
    Absorb,
    Lethal,
    Commit,
    React,
}

/// One mechanic or rule that a hit asked.
#[derive(Clone, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Step {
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
    pub target: Handle,
    /// 0 for the hit that was asked about, and more for those that it set off.
    pub depth: u8,
}

/// What a hit would do now, and why.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Explanation<'w> {
    /// What `damage` would return.
    pub result: DamageResult<'w>,
    /// In the order in which they were asked.
    pub steps: Vec<Step>,
}

/// What one pack has cost of late: in the last one to two seconds of world time.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackUsage {
    /// Its id.
    pub pack: Name,
    /// Its mean for 1/60 s, which is what a budget allows so much of.
    pub fuel: u64,
    /// Whether it was stopped for what it cost.
    pub ran_out: bool,
    /// What is left of the budget that all mods share, or `null` if it is under none.
    pub balance: Option<u64>,
    /// Whether it is suspended now.
    pub suspended: bool,
}
