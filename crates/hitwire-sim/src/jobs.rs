//! Runs what packs have queued.

use crate::queue::{Job, Work};
use crate::{Sim, effects, hit, live, lives, rules, vitality};
use hitwire_mechanics::{Chain, Mechanic, Request, Strike, each_mechanic};
use hitwire_model::{Handle, Phase, Trigger};
use hitwire_rules::format::Pool;
use hitwire_rules::program::Effect;
use hitwire_state::Account;

/// Runs queued actions with all that they queue in turn, and settles stats before each and after the last.
#[inline]
pub(crate) fn run(sim: &mut Sim) {
    if !(sim.queue.is_empty() && sim.entities().unsettled().is_empty()) {
        run_all(sim);
    }
}

#[inline(never)]
fn run_all(sim: &mut Sim) {
    let rules = sim.rules.clone();
    live::settle(sim);
    while let Some(Job { work, target, author, chain }) = sim.queue.pop() {
        (sim.queue.last_author, sim.chain) = (Some(author), chain);
        let author = &rules.library[author];
        let own = Account::own(author.pack);
        match work {
            _ if sim.state.fuel.is_dry(Account { cause: chain.cause.unwrap_or(own.pack), ..own }) => {}
            Work::Damage { source, amount, tags, is_raw, swing, details } => {
                let mut strike = Strike {
                    source,
                    base: amount,
                    indirect: swing.is_none(),
                    swing: swing.and_then(|swing| sim.queue.swings[swing]),
                    tags,
                    is_raw,
                    details,
                    effect: Some(author.name.clone()),
                    ..Strike::none(target, chain)
                };
                hit::resolve(sim, &mut strike);
                swing.into_iter().for_each(|swing| sim.queue.swings[swing] = strike.swing);
            }
            Work::Heal { amount, pool: Pool::Health, source, tags } => {
                vitality::heal(sim, target, amount, source, &tags)
            }
            Work::Heal { amount, pool: Pool::Stamina, .. } => vitality::heal_stamina(sim, target, amount),
            Work::Apply { effect, application } => {
                effects::apply(sim, target, &rules.library[effect], &application)
            }
            Work::Remove { chosen, stacks } => effects::remove_stacks(sim, target, chosen, stacks),
            Work::Change(amounts) => vitality::change(sim, target, &amounts),
            Work::Signal { other, details } => {
                rules::fire_with(sim, Trigger::Signal, target, Some(other), details)
            }
            Work::Kill { source } => decline(kill(sim, target, source, author), sim, target, author),
            Work::Revive { health } => decline(revive(sim, target, health), sim, target, author),
            Work::Ask(request) => decline(ask_mechanics(sim, target, &request), sim, target, author),
        }
        live::settle(sim);
    }
    sim.chain = Chain::default();
    sim.queue.forget_causes();
}

/// An `Err` says why an action cannot apply.
type Done = Result<(), &'static str>;

fn decline(done: Done, sim: &mut Sim, target: Handle, author: &Effect) {
    if let Err(why) = done {
        sim.note_step(&Strike::none(target, sim.chain), Phase::React, &author.name, false, || {
            format!("its action did nothing, as {why}")
        });
    }
}

fn require_alive(sim: &Sim, target: Handle) -> Done {
    if sim.entities().body(target).is_alive() { Ok(()) } else { Err("the target is dead") }
}

#[inline(never)]
fn kill(sim: &mut Sim, target: Handle, source: Option<Handle>, author: &Effect) -> Done {
    require_alive(sim, target)?;
    if hit::is_beyond_packs(sim, target) {
        return Err("the game or a transformation protects the target");
    }
    let health = sim.entities().body(target).health;
    let mut blow = Strike {
        source,
        indirect: true,
        effect: Some(author.name.clone()),
        ..Strike::none(target, sim.chain)
    };
    [blow.base, blow.amount, blow.dealt, blow.health_before] = [health; 4];
    sim.state.entities.set_health(target, 0.0);
    hit::die(sim, &mut blow);
    Ok(())
}

fn revive(sim: &mut Sim, target: Handle, health: f64) -> Done {
    if sim.entities().body(target).is_alive() {
        return Err("the target is alive");
    }
    lives::renew(sim, target, None, Some(health));
    Ok(())
}

#[inline(never)]
fn ask_mechanics(sim: &mut Sim, target: Handle, request: &Request) -> Done {
    require_alive(sim, target)?;
    each_mechanic!(|M| M::request(sim, target, request)?);
    Ok(())
}
