//! Giving and taking effects that do not run, as their mod is off or suspended.

use crate::Sim;
use crate::queue::Application;
use hitwire_expr::rounding::floor;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Name, Table, saturate};
use hitwire_state::{Clocks, Countdown, Dormant, Sleep, Stored};

/// Keeps an application until its effect is there. A later one adds its stacks, and replaces the rest.
#[cold]
pub(crate) fn give_dormant(
    sim: &mut Sim,
    entity: Handle,
    effect: &Name,
    application: &Application,
    vars: Table<f64>,
) {
    if !sim.entities().body(entity).is_alive() || floor(application.stacks) < 1.0 {
        return;
    }
    let (now, source) = (sim.now(), application.source.map(|source| sim.entities().source(source)));
    let turns = application.turns.map(|turns| Countdown::new(turns, false));
    let mut stored = Stored {
        effect: effect.clone(),
        stacks: floor(application.stacks),
        source,
        started: now,
        ends: application.seconds.map(|seconds| now + Time::from_seconds(seconds).as_timer()),
        vars,
        clocks: Clocks { turns, paused: Some(now), ..Clocks::default() },
        ..Stored::default()
    };
    let dormant = &mut sim.state.entities.edit(entity).extras_mut().dormant;
    let is_earlier =
        |held: &Dormant| held.sleep == Sleep::Given && !held.has_died && held.stored.effect == *effect;
    if let Some(earlier) = dormant.iter().position(is_earlier) {
        stored.stacks = saturate(stored.stacks + dormant.remove(earlier).stored.stacks);
    }
    dormant.push(Dormant { stored, sleep: Sleep::Given, place: 0, persists: None, has_died: false });
}

/// Takes stacks from an effect's dormant instances, oldest first.
pub(crate) fn remove_dormant(sim: &mut Sim, entity: Handle, effect: &Name, stacks: f64) {
    if sim.entities()[entity].dormant().is_empty() {
        return;
    }
    let mut left = floor(stacks);
    sim.state.entities.edit(entity).extras_mut().dormant.retain_mut(|Dormant { stored, .. }| {
        let taken = if stored.effect == *effect { left.min(stored.stacks) } else { 0.0 };
        (left, stored.stacks) = (left - taken, stored.stacks - taken);
        stored.stacks > 0.0
    });
}

/// Ends those that do not persist. Of one that was given, that is known only when it wakes.
pub(super) fn end_with_life(sim: &mut Sim, entity: Handle) {
    if let Some(extras) = &mut sim.state.entities.edit(entity).extras {
        extras.dormant.retain(|held| held.persists != Some(false));
        for index in 0..extras.dormant.len() {
            extras.dormant[index].has_died = extras.dormant[index].persists.is_none();
        }
        // So that a game which gives one in each life does not pile them up.
        let mut index = 0;
        while let Some(held) = extras.dormant.get(index) {
            let is_twin = |earlier: &Dormant| {
                held.has_died && earlier.has_died && earlier.stored.effect == held.stored.effect
            };
            match extras.dormant[..index].iter().position(is_twin) {
                Some(twin) => {
                    let stacks = extras.dormant.remove(index).stored.stacks;
                    extras.dormant[twin].stored.stacks =
                        saturate(extras.dormant[twin].stored.stacks + stacks);
                }
                None => index += 1,
            }
        }
    }
}
