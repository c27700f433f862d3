//! What a pack's work costs in fuel, and its effects in room. A unit of fuel is the time of about one
//! addition in an expression, and no work takes over ten times as long for each unit.

use crate::program::{Effect, EffectCosts, Formula, Library};
use hitwire_mechanics::Show;
use hitwire_model::print::sent_bytes;

/// A formula, on top of its operations.
pub const FORMULA: u32 = 2;
pub const ACTION: u32 = 2;
/// A rule that is listed for a trigger, whether or not it is then asked.
pub const RULE: u32 = 6;
/// A number or a name that is put into text.
pub const PLACEHOLDER: u32 = 12;
pub const INTERVAL: u32 = 24;
/// An event, a directive or a queued action.
pub const OUTPUT: u32 = 40;
pub const SEARCH: u32 = 60;
/// Each entity that a search finds.
pub const FOUND: u32 = 10;

/// A request to a built-in mechanic, or a kill, with the events that follow.
pub const UPHEAVAL: u32 = 400;
/// A request for a creature, for which the game will pay far more.
pub const SUMMON: u32 = 1000;

/// What the declared stats add to working out an entity's stats again.
#[inline]
pub fn derive(library: &Library) -> u32 {
    4 * library.stats.declared.len() as u32
}

/// An output with this many bytes of names and text. Long text costs more, so fuel bounds memory too.
#[inline]
pub fn output(bytes: usize) -> u32 {
    OUTPUT + (bytes.saturating_sub(128) / 2) as u32
}

#[inline]
pub fn formula(formula: &Formula) -> u32 {
    FORMULA + formula.expr().operations()
}

pub(crate) fn of_effect(effect: &Effect) -> EffectCosts {
    let formulas: u32 = effect.formulas().map(formula).sum();
    let (name_bytes, shows) = (sent_bytes(&effect.name), effect.shows.len());
    let sent = effect.shows.iter().fold(name_bytes, |bytes, (show, _)| match show {
        Show::Aura { effect: key, .. } | Show::Music { sound: key, .. } => bytes + sent_bytes(key),
    });
    let gates = effect.rules.iter().filter(|rule| rule.gate.is_some()).map(|rule| &rule.key);
    let saved: usize =
        effect.vars.iter().map(|row| &row.0).chain(gates).map(|key| 16 + sent_bytes(key)).sum();
    EffectCosts {
        name_bytes,
        formulas,
        change: output(sent)
            + OUTPUT * (1 + 2 * shows as u32)
            + formulas
            + (effect.vars.len() + effect.gates) as u32,
        crowding: (1 + 4 * shows + effect.blocks.len() + 2 * effect.stats.len()) as u32,
        room: 4
            + effect.stats.len()
            + 4 * shows
            + (sent.saturating_sub(128) * 2 + saved) / 40
            + formulas as usize / 32,
    }
}
