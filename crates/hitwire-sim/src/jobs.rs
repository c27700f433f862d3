//! Runs what packs have queued.

use crate::fuel::charge_crowd;
use crate::queue::{Application, Job, Work};
use crate::{Sim, abilities, effects, hit, live, lives, offers, reload, rules, shots, vitality};
use hitwire_mechanics::{Chain, Mechanic, Request, Strike, each_mechanic};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Phase, Trigger};
use hitwire_rules::costs;
use hitwire_rules::format::Pool;
use hitwire_rules::program::{Effect, EffectId, Standing};
use hitwire_state::Account;

/// How many of an entity's offers may wait before those of packs are dropped.
const MAX_OFFERS: usize = 64;

/// Runs queued actions with all that they queue in turn, and settles stats before each and after the last. That
/// ends a chain, so any mod that has spent the budget is then suspended.
#[inline]
pub(crate) fn run(sim: &mut Sim) {
    if !(sim.queue.is_empty() && sim.entities().unsettled().is_empty()) {
        run_all(sim);
    }
    if sim.rules.written.budget.is_some() {
        reload::suspend_spendthrifts(sim);
    }
}

#[inline(never)]
fn run_all(sim: &mut Sim) {
    let (rules, mut effective) = (sim.rules.clone(), Vec::new());
    live::settle(sim);
    while let Some(Job { work, target, author, mut chain, step }) = sim.queue.pop() {
        let author = &rules.library[author];
        sim.state.fuel.check_budget(sim.state.entities.count(), true);
        if sim.state.fuel.is_stopped(author.pack) {
            continue;
        }
        sim.state.fuel.begin_action(author.pack as u16, &mut chain);
        (sim.queue.last_author, sim.chain, sim.counted) = (Some(author.id), chain, sim.out.events.len());
        if let Work::Launch(volley) = work {
            shots::launch(sim, *volley);
            continue;
        }
        charge_crowd(sim, target);
        let (verb, bulk) = (work.verb(), bulk_of(&work, author));
        let done = run_one(sim, work, target, author);
        live::settle(sim);
        // A rule that sets a lifetime has an event counted, though it may send none.
        let sent = sim.out.events.len().saturating_sub(sim.counted) as u64;
        sim.state.fuel.count_events(Account::new(author, None, chain), sent * (1 + bulk));
        if sim.steps.is_some() {
            note_outcome(sim, done, (step as usize, verb), &mut effective, target, author);
        }
    }
    sim.chain = Chain::default();
    sim.queue.forget_causes();
}

/// What its names add to each of its events. One that ends an effect also stops that effect's shows.
#[inline]
fn bulk_of(work: &Work, author: &Effect) -> u64 {
    let tags = if let Work::Damage { tags, .. } = work { &tags[..] } else { &[] };
    let bytes = tags.iter().fold(author.costs.name_bytes, |bytes, tag| bytes + tag.name().len() + 3);
    costs::bulk(bytes) + u64::from(matches!(work, Work::Remove { .. }))
}

#[inline]
fn run_one(sim: &mut Sim, work: Work, target: Handle, author: &Effect) -> Done {
    let was_alive = require_alive(sim, target);
    match work {
        Work::Damage { source, amount, tags, is_raw, swing, details } => {
            sim.chain.hit_depth = sim.chain.depth;
            let mut strike = Strike {
                source,
                base: amount,
                indirect: swing.is_none(),
                swing: swing.and_then(|swing| sim.queue.swings[swing]),
                tags,
                is_raw,
                details,
                effect: Some(author.name.clone()),
                ..Strike::none(target, sim.chain)
            };
            hit::resolve(sim, &mut strike);
            swing.into_iter().for_each(|swing| sim.queue.swings[swing] = strike.swing);
            // A hit has steps of its own.
            return Ok(());
        }
        Work::Heal { amount, pool: Pool::Health, source, tags } => {
            vitality::heal(sim, target, amount, source, &tags)
        }
        Work::Heal { amount, pool: Pool::Stamina, .. } => vitality::heal_stamina(sim, target, amount),
        Work::Apply { effect, application } => return was_alive.and(give(sim, target, effect, &application)),
        Work::Draw { pool, roll, application } => {
            let effect = was_alive.and(
                offers::draw_one(sim, target, &pool, roll).ok_or("the pool has nothing for the target"),
            )?;
            return give(sim, target, effect, &application);
        }
        Work::Offer { pool, count } => {
            if offers::waiting(sim, target) >= MAX_OFFERS {
                return Err("the target has 64 offers that it has not answered");
            }
            offers::add(sim, target, pool, count);
            return Ok(());
        }
        Work::Remove { chosen, stacks } => {
            let is_by_mod = author.standing == Standing::Mod;
            return effects::remove_stacks(sim, target, chosen, stacks, is_by_mod)
                .ok_or("the target holds none to lose");
        }
        Work::Change(amounts) => {
            vitality::change(sim, target, &amounts);
            return Ok(());
        }
        Work::Signal { other, details } => rules::fire_with(sim, Trigger::Signal, target, other, details),
        Work::Kill { source } => return kill(sim, target, source, author),
        Work::Revive { health, after } => return revive(sim, target, health, after),
        Work::Vanish => return vanish(sim, target),
        Work::Cast { chosen, aim } => {
            return was_alive.and(
                abilities::cast(sim, target, chosen, &aim)
                    .ok_or("it holds no such ability, or has nobody to aim at"),
            );
        }
        Work::Refresh(chosen) => {
            return abilities::refresh(sim, target, chosen).ok_or("the target has no such cooldown");
        }
        Work::Launch(_) => {}
        Work::Ask(request) => return ask_mechanics(sim, target, &request),
    }
    was_alive
}

fn give(sim: &mut Sim, target: Handle, effect: EffectId, application: &Application) -> Done {
    let effect = sim.rules.library[effect].clone();
    effects::apply(sim, target, &effect, application).ok_or("the target did not gain it")
}

/// An `Err` says why an action cannot apply.
type Done = Result<(), &'static str>;

/// Adds a step for an action that did nothing. Its rule's step says that it ran only if it worked on some target.
#[cold]
fn note_outcome(
    sim: &mut Sim,
    done: Done,
    action: (usize, &'static str),
    effective: &mut Vec<(usize, &'static str)>,
    target: Handle,
    author: &Effect,
) {
    if !effective.contains(&action) {
        let [ran, skipped] = ["ran", "skipped"].map(|word| format!("{word} {}", action.1));
        let (old, new) = if done.is_ok() { (skipped, ran) } else { (ran, skipped) };
        let step = sim.steps.as_mut().and_then(|steps| steps.get_mut(action.0));
        if let Some(step) = step.filter(|step| done.is_err() || !step.detail.contains(&new)) {
            step.detail = step.detail.replacen(&old, &new, 1);
        }
        effective.extend(done.ok().filter(|()| effective.len() < 1024).map(|()| action));
    }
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

fn vanish(sim: &mut Sim, target: Handle) -> Done {
    if hit::is_beyond_packs(sim, target) {
        return Err("the game or a transformation protects the target");
    }
    if sim.entities()[target].extras.as_ref().is_some_and(|extras| extras.has_vanished) {
        return Err("the target has vanished already");
    }
    lives::vanish(sim, target);
    Ok(())
}

fn revive(sim: &mut Sim, target: Handle, health: f64, after: Option<Time>) -> Done {
    if sim.entities().body(target).is_alive() {
        return Err("the target is alive");
    }
    match after.map(|wait| sim.now() + wait) {
        // Of two revivals, the sooner holds.
        Some(due) if sim.entities()[target].revives().is_some_and(|earlier| earlier.0 <= due) => {}
        Some(due) => sim.state.entities.edit(target).extras_mut().revives = Some((due, health)),
        None => lives::renew(sim, target, None, Some(health)),
    }
    Ok(())
}

#[inline(never)]
fn ask_mechanics(sim: &mut Sim, target: Handle, request: &Request) -> Done {
    require_alive(sim, target)?;
    each_mechanic!(|M| M::request(sim, target, request)?);
    Ok(())
}
