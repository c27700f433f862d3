//! Makes packs pay for their work, and reports the work that is skipped.

use crate::Sim;
use hitwire_model::print::quote;
use hitwire_model::roll::hash;
use hitwire_model::{Event, Text};
use hitwire_rules::program::Effect;
use hitwire_state::{Account, Shortage};

pub(crate) const NOT_FINITE: &str =
    "the result is not finite, so this was skipped; guard against dividing by 0";

/// Pays for an effect's work from the open account, or returns `None` if that has run out.
#[inline]
pub(crate) fn burn(sim: &mut Sim, effect: &Effect, cost: u32) -> Option<()> {
    if sim.state.fuel.spend(cost) {
        return Some(());
    }
    run_dry(sim, effect, cost);
    None
}

/// The same from another account, which it opens.
#[inline]
pub(crate) fn charge(sim: &mut Sim, account: Account, effect: &Effect, cost: u32) -> Option<()> {
    sim.state.fuel.open(account, sim.state.entities.count());
    burn(sim, effect, cost)
}

#[cold]
fn run_dry(sim: &mut Sim, effect: &Effect, cost: u32) {
    let Some((account, shortage)) = sim.state.fuel.run_dry(cost, sim.state.entities.count()) else { return };
    let Shortage { culprit, is_of_all_packs, span } = shortage;
    let library = &sim.rules.library;
    let [pack, cause] = [account.pack, account.cause].map(|pack| quote(&library.packs[usize::from(pack)].id));
    let (what, dropped) = match () {
        () if is_of_all_packs => ("all packs together have run out of fuel".into(), "the rest of the work"),
        () if account.is_own() && span.is_none() => {
            ("its pack has run out of fuel under the budget".into(), "its work")
        }
        () if account.is_own() => ("its pack has run out of fuel".into(), "the rest of the work"),
        () if culprit == effect.pack => {
            (format!("its pack has run out of fuel for answering the pack {cause}"), "such work")
        }
        () => {
            (format!("its pack has used up the fuel that the pack {pack} has for answering it"), "such work")
        }
    };
    let until = span.map_or("is dropped until it has more".into(), |span| format!("in {span} is dropped"));
    // Of a pack that set off too much, the effect that did so last is named, or else its first.
    let of_culprit = |candidate: &&Effect| candidate.pack == culprit;
    let candidates =
        sim.queue.last_author.iter().map(|&id| &library[id]).chain(&library.effects).map(|effect| &**effect);
    let blamed = [effect].into_iter().chain(candidates).find(of_culprit).unwrap_or(effect).name.clone();
    let message = format!("{what}, so {dropped} {until}; do less at once");
    sim.send(Event::PackProblem { time_ms: sim.time_ms(), effect: blamed, path: Text::default(), message });
}

/// Reports work that was skipped, once for each place.
#[cold]
pub(crate) fn report_problem(sim: &mut Sim, effect: &Effect, path: &Text, message: &str) {
    if sim.state.fuel.is_new_problem(hash(&effect.name) ^ hash(path).rotate_left(1)) {
        let (effect, path, message) = (effect.name.clone(), path.clone(), message.into());
        sim.send(Event::PackProblem { time_ms: sim.time_ms(), effect, path, message });
    }
}
