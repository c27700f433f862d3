//! Runs what packs have queued.

use crate::queue::{Job, Work};
use crate::{Sim, effects, hit, vitality};
use hitwire_mechanics::Strike;
use hitwire_rules::format::Pool;
use hitwire_state::Account;

/// Runs queued actions first in, first out, with all that they queue in turn.
#[inline]
pub(crate) fn run(sim: &mut Sim) {
    if !sim.queue.jobs.is_empty() {
        run_all(sim);
    }
}

#[inline(never)]
fn run_all(sim: &mut Sim) {
    let rules = sim.rules.clone();
    while let Some(Job { work, target, author, chain }) = sim.queue.jobs.pop_front() {
        sim.queue.last_author = Some(author);
        let author = &rules.library[author];
        let own = Account::own(author.pack);
        match work {
            _ if sim.state.fuel.is_dry(Account { cause: chain.cause.unwrap_or(own.pack), ..own }) => {}
            Work::Damage { source, amount, tags, is_raw } => {
                let effect = Some(author.name.clone());
                let mut strike = Strike {
                    source,
                    base: amount,
                    indirect: true,
                    tags,
                    is_raw,
                    effect,
                    ..Strike::none(target, chain)
                };
                hit::resolve(sim, &mut strike);
            }
            Work::Heal { amount, pool: Pool::Health } => vitality::heal_health(sim, target, amount),
            Work::Heal { amount, pool: Pool::Stamina } => vitality::heal_stamina(sim, target, amount),
            Work::Apply { effect, application } => {
                effects::apply(sim, target, &rules.library[effect], application, chain)
            }
            Work::Remove { effect, stacks } => effects::remove_stacks(sim, target, effect, stacks),
        }
    }
    sim.queue.forget_causes();
}
