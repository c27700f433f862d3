use super::common::{finish, lookup, require};
use crate::queue::Application;
use crate::{Sim, effects, jobs, rules};
use hitwire_mechanics::{Chain, Mechanic, Registered, each_mechanic};
use hitwire_model::{Handle, Result, Signal, Table};

pub fn signal(sim: &mut Sim, signal: &Signal) -> Result<()> {
    sim.begin_call();
    match signal.entity() {
        Some(entity) => {
            let entity = require(sim, entity, "entity")?;
            each_mechanic!(|M| M::of(&sim.entities()[entity].mechanics)
                .check_signal(&sim.entities()[entity].id, signal)?);
            deliver(sim, entity, signal)?;
        }
        None => {
            let all: Vec<Handle> = sim.entities().in_spawn_order().collect();
            all.into_iter().try_for_each(|entity| deliver(sim, entity, signal))?;
        }
    }
    finish(sim);
    Ok(())
}

/// Only a signal for one entity can be refused, and that before any change.
#[inline(never)]
fn deliver(sim: &mut Sim, entity: Handle, signal: &Signal) -> Result<()> {
    match signal {
        Signal::Apply { effect, source, .. } => {
            let effect = sim.rules.library.require(effect, "effect")?.clone();
            let source = source.0.as_ref().and_then(|source| lookup(sim, source));
            if effects::pay_for_game(sim, &effect).is_some() {
                effects::apply(
                    sim,
                    entity,
                    &effect,
                    Application { source, ..Application::ONE },
                    Chain::default(),
                );
            }
        }
        Signal::Remove { effect, .. } => {
            let effect = sim.rules.library.require(effect, "effect")?.id;
            effects::remove_stacks(sim, entity, effect, f64::MAX);
        }
        Signal::Custom { name, data, .. } => rules::fire_signal(
            sim,
            entity,
            (&name.clone().into(), data.as_ref().unwrap_or(&Table::default())),
        ),
        _ => each_mechanic!(|M| M::signal(sim, entity, signal)),
    }
    jobs::run(sim);
    Ok(())
}
