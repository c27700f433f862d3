//! What a pack's work costs in fuel, and its effects in room. A unit of fuel is the time of about one
//! addition in an expression, and no work takes over ten times as long for each unit.

use crate::program::{Effect, EffectCosts, Formula, Library};
use hitwire_model::print::sent_bytes;

/// A formula, on top of its operations.
pub const FORMULA: u32 = 2;
pub const ACTION: u32 = 2;
/// Asking an entity an `attach` or a weight, on top of its formula.
pub const ASKING: u32 = 3;
/// A rule that is listed for a trigger, whether or not it is then asked.
pub const RULE: u32 = 6;
/// A number or a name that is put into text.
pub const PLACEHOLDER: u32 = 12;
pub const INTERVAL: u32 = 24;
/// An event, a directive or a queued action.
pub const OUTPUT: u32 = 40;
/// An `emit`, whatever is inside it.
pub const EMIT: u32 = 4;
/// Making an instance and ending it, beyond what applying an effect again costs.
pub const INSTANCE: u32 = 100;
pub const SEARCH: u32 = 60;
/// Each entity that a search finds.
pub const FOUND: u32 = 10;

/// A shot's step, before it looks at anyone.
pub const STEP: u32 = 24;
/// Making a shot, and telling of its start and its end.
pub const LAUNCH: u32 = 300;

/// A request to a built-in mechanic, or a kill, with the events that follow.
pub const UPHEAVAL: u32 = 400;
/// A request for a creature, for which the game will pay far more.
pub const SUMMON: u32 = 2000;

/// What the declared stats add to working out an entity's stats again.
#[inline]
pub fn derive(library: &Library) -> u32 {
    2 * library.stats.declared.len() as u32
}

/// How many times as much each of this many effects on an entity costs, or of this many rules for one trigger.
#[inline]
pub fn pile(count: usize) -> u32 {
    if count > 96 { 4 } else { 1 }
}

/// An output with this many bytes of names and text. Long text costs more, so fuel bounds memory too.
#[inline]
pub fn output(bytes: usize) -> u32 {
    OUTPUT + (bytes.saturating_sub(128) / 2) as u32
}

/// A one-shot with this many bytes of names and text, from the cosmetic allowance.
#[inline]
pub fn shown(bytes: usize) -> u32 {
    OUTPUT + (bytes / 4) as u32
}

/// How many events' worth this many bytes of names and text add to one.
#[inline]
pub fn bulk(bytes: usize) -> u64 {
    (bytes / 64) as u64
}

#[inline]
pub fn formula(formula: &Formula) -> u32 {
    FORMULA + formula.expr().operations()
}

/// Nothing cosmetic counts here, as peers may differ in that.
pub(crate) fn of_effect(effect: &Effect) -> EffectCosts {
    let (formulas, name_bytes) = (effect.formulas().map(formula).sum::<u32>(), sent_bytes(&effect.name));
    let gates = effect.rules.iter().filter(|rule| rule.gate.is_some()).map(|rule| &rule.key);
    let saved: usize =
        effect.vars.iter().map(|row| &row.0).chain(gates).map(|key| 16 + sent_bytes(key)).sum();
    EffectCosts {
        name_bytes,
        formulas,
        change: output(name_bytes) + OUTPUT + formulas + (effect.vars.len() + effect.gates) as u32,
        crowding: (1 + effect.blocks.len() / 2 + effect.stats.len()) as u32,
        room: 4
            + effect.stats.len()
            + (name_bytes.saturating_sub(128) * 2 + saved) / 40
            + formulas as usize / 32,
    }
}
