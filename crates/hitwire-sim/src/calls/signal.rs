use super::common::{finish, lookup, require};
use crate::queue::{Application, Chosen};
use crate::{Sim, effects, jobs, rules};
use hitwire_mechanics::{Details, Mechanic, Registered, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::{Amount, Code, Error, Handle, Number, Output, Result, Seconds, Signal, Table, Trigger};
use hitwire_rules::program::Effect;
use std::sync::Arc;

impl Sim {
    /// Tells of something that happened in the game.
    pub fn signal(&mut self, signal: &Signal) -> Result<&Output> {
        require_headroom()?;
        self.begin_call();
        match signal.entity() {
            Some(entity) => {
                let entity = require(self, entity, "entity")?;
                each_mechanic!(|M| M::of(&self.entities()[entity].mechanics)
                    .check_signal(&self.entities()[entity].id, signal)?);
                deliver_all(self, &[entity], signal)?;
            }
            None => deliver_all(self, &self.entities().in_spawn_order().collect::<Vec<_>>(), signal)?,
        }
        finish(self);
        Ok(&self.out)
    }
}

#[inline(never)]
fn deliver_all(sim: &mut Sim, entities: &[Handle], signal: &Signal) -> Result<()> {
    if matches!(signal, Signal::TurnStart { .. } | Signal::TurnEnd { .. }) {
        // A turn is to a game of turns what a frame is to others.
        sim.state.fuel.add_frames(1);
        sim.state.totals.requests = Default::default();
        entities.iter().for_each(|&entity| sim.state.entities.set_in_turn(entity, true));
    }
    entities.iter().try_for_each(|&entity| deliver(sim, entity, signal))
}

/// Only a signal for one entity can be refused, and that before any change.
fn deliver(sim: &mut Sim, entity: Handle, signal: &Signal) -> Result<()> {
    match signal {
        Signal::Apply { effect, source, stacks, seconds, turns, vars, .. } => {
            let effect = sim.rules.library.require(effect, "effect")?.clone();
            let application = Application {
                stacks: stacks.map_or(1.0, Amount::get),
                seconds: seconds.map(Seconds::get),
                turns: turns.map(Amount::get),
                vars: vars.as_ref().map_or(Ok(Vec::new()), |vars| by_position(vars, &effect))?,
                source: source.0.as_ref().and_then(|source| lookup(sim, source)),
                giver: None,
            };
            if effects::pay_for_game(sim, &effect).is_some() {
                effects::apply(sim, entity, &effect, &application);
            }
        }
        Signal::Remove { effect, tag, stacks, .. } => {
            let chosen = match (effect, tag) {
                (Some(effect), None) => Chosen::Effect(sim.rules.library.require(effect, "effect")?.id),
                (None, Some(tag)) => Chosen::Tagged(hitwire_model::Tag::from(tag.clone()).key()),
                (None, None) => {
                    return Err(Error::new(
                        Code::InvalidInput,
                        "effect",
                        "is missing, but required; add it, or a tag".into(),
                    ));
                }
                _ => {
                    return Err(Error::new(
                        Code::InvalidInput,
                        "tag",
                        "is given with an effect; keep one of the two".into(),
                    ));
                }
            };
            effects::remove_stacks(sim, entity, chosen, stacks.map_or(f64::MAX, Amount::get));
        }
        Signal::Custom { name, data, other, .. } if rules::hears(sim, entity, Trigger::Signal) => {
            let details = Details {
                data: data.clone().unwrap_or_default(),
                point: None,
                signal: Some(name.clone().into()),
            };
            let other = other.0.as_ref().and_then(|other| lookup(sim, other));
            rules::fire_with(sim, Trigger::Signal, entity, other, Arc::new(details));
        }
        Signal::TurnStart { .. } => rules::fire_for(sim, Trigger::TurnStart, entity, &|_| true),
        Signal::TurnEnd { .. } => {
            rules::fire_for(sim, Trigger::TurnEnd, entity, &|_| true);
            jobs::run(sim);
            sim.state.entities.set_in_turn(entity, false);
            effects::pass_turn(sim, entity);
        }
        _ => {
            each_mechanic!(|M| M::signal(sim, entity, signal));
            match signal {
                Signal::BattleStarted { .. } => {
                    rules::fire_for(sim, Trigger::BattleStarted, entity, &|_| true)
                }
                Signal::BattleEnded { .. } => rules::fire_for(sim, Trigger::BattleEnded, entity, &|_| true),
                _ => {}
            }
        }
    }
    jobs::run(sim);
    Ok(())
}

#[cold]
fn by_position(vars: &Table<Number>, effect: &Effect) -> Result<Vec<(usize, f64)>> {
    let unknown = |name: &str| {
        let fix = if effect.vars.is_empty() { "it has none".into() } else { effect.vars.suggest(name) };
        Error::new(Code::InvalidInput, &format!("vars.{name}"), format!("is not a var of that effect; {fix}"))
    };
    vars.iter()
        .map(|(name, value)| Ok((effect.vars.position(name).ok_or_else(|| unknown(name))?, value.get())))
        .collect()
}
