//! Makes packs pay for their work, and reports the work that is skipped.

use crate::Sim;
use hitwire_model::print::sent_bytes;
use hitwire_model::{Event, Text};
use hitwire_rules::program::Effect;

pub(crate) const NOT_FINITE: &str =
    "the result is not finite, so this was skipped; guard against dividing by 0";
const PER_OUTPUT: u64 = 10;
/// Toward the limit of all packs an output counts this many times, as two million of them in one
/// result would exhaust the host.
const OUTPUT_WEIGHT: u64 = 3;

/// Spends fuel on an effect's work, or returns `None` if its pack has run out.
#[inline]
pub(crate) fn burn(sim: &mut Sim, effect: &Effect, cost: u64) -> Option<()> {
    if sim.state.fuel.spend(effect.pack, cost, sim.state.entities.count()) {
        return Some(());
    }
    run_dry(sim, effect, cost);
    None
}

/// Pays for an output with the effect's name and `bytes` of other text. Long text costs more, so
/// fuel bounds memory too.
#[inline]
pub(crate) fn burn_output(sim: &mut Sim, effect: &Effect, bytes: usize) -> Option<()> {
    let cost = PER_OUTPUT + (effect.name_bytes + bytes).saturating_sub(128) as u64 / 8;
    burn(sim, effect, cost)?;
    sim.state.fuel.spend_shared((OUTPUT_WEIGHT - 1) * cost);
    Some(())
}

/// The fuel for following a change of an effect's stacks.
pub(crate) fn scaling_cost(effect: &Effect) -> u64 {
    let operations = effect.scaling().filter_map(|(formula, _)| Some(formula?.expr().operations()));
    u64::from(operations.sum::<u32>()) + PER_OUTPUT * effect.shows.len() as u64
}

#[cold]
fn run_dry(sim: &mut Sim, effect: &Effect, cost: u64) {
    if let Some(message) = sim.state.fuel.run_dry(effect.pack, cost) {
        send_problem(sim, effect, &Text::default(), message);
    }
}

/// Reports work that was skipped, which is an output like any other.
#[cold]
pub(crate) fn report_problem(sim: &mut Sim, effect: &Effect, path: &Text, message: &str) {
    if burn_output(sim, effect, sent_bytes(path) + sent_bytes(message)).is_some() {
        send_problem(sim, effect, path, message.into());
    }
}

fn send_problem(sim: &mut Sim, effect: &Effect, path: &Text, message: String) {
    sim.send(Event::PackProblem {
        time_ms: sim.time_ms(),
        effect: effect.name.clone(),
        path: path.clone(),
        message,
    });
}
