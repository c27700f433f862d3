use super::common::{finish, lookup, require, require_effect_of};
use crate::fuel::earns;
use crate::queue::{Application, Chosen};
use crate::{Sim, effects, jobs, reload, rules};
use hitwire_mechanics::{Details, Mechanic, Registered, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::quote;
use hitwire_model::suggest::suggest;
use hitwire_model::{
    Amount, Code, Error, Handle, Name, Number, Output, Result, Seconds, Signal, Table, Trigger,
};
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
            None => match signal {
                Signal::Resume { pack } => resume(self, pack)?,
                _ => deliver_all(self, &self.entities().in_spawn_order().collect::<Vec<_>>(), signal)?,
            },
        }
        finish(self);
        Ok(&self.out)
    }
}

#[cold]
fn resume(sim: &mut Sim, id: &Name) -> Result<()> {
    match sim.rules.library.pack_named(id) {
        Some(pack) if sim.state.fuel.suspension(pack).is_some() => {
            sim.state.fuel.resume(pack);
            reload::follow(sim, sim.rules.clone());
        }
        None if !sim.rules.written.dormant.contains(id) => {
            let fix = suggest(id, &mut sim.rules.library.packs.iter().map(|pack| &*pack.id));
            return Err(Error::new(
                Code::InvalidInput,
                "pack",
                format!("is {}, which is no loaded pack; {fix}", quote(id)),
            ));
        }
        _ => {}
    }
    Ok(())
}

#[inline(never)]
fn deliver_all(sim: &mut Sim, entities: &[Handle], signal: &Signal) -> Result<()> {
    if matches!(signal, Signal::TurnStart { .. } | Signal::TurnEnd { .. }) {
        sim.state.fuel.pass_turn();
        sim.state.totals.requests = Default::default();
        entities.iter().for_each(|&entity| sim.state.entities.set_in_turn(entity, true));
    }
    entities.iter().try_for_each(|&entity| deliver(sim, entity, signal))
}

/// Only a signal for one entity can be refused, and that before any change.
fn deliver(sim: &mut Sim, entity: Handle, signal: &Signal) -> Result<()> {
    match signal {
        Signal::Apply { effect: name, source, stacks, seconds, turns, vars, .. } => {
            let effect = require_effect_of(sim, entity, name)?;
            let application = Application {
                stacks: stacks.map_or(1.0, Amount::get),
                seconds: seconds.map(Seconds::get),
                turns: turns.map(Amount::get),
                vars: vars
                    .as_ref()
                    .zip(effect.as_ref())
                    .map_or(Ok(Vec::new()), |(vars, effect)| by_position(vars, effect))?,
                source: source.0.as_ref().and_then(|source| lookup(sim, source)),
                ..Application::default()
            };
            sim.state.fuel.earn(earns::CALL);
            match effect {
                Some(effect) => drop(effects::apply(sim, entity, &effect, &application)),
                None => {
                    let vars =
                        vars.as_ref().map(|vars| vars.map(|_, _, value| value.get())).unwrap_or_default();
                    effects::give_dormant(sim, entity, name, &application, vars);
                }
            }
        }
        Signal::Remove { effect, tag, stacks, .. } => {
            let chosen = match (effect, tag) {
                (Some(name), None) => {
                    require_effect_of(sim, entity, name)?.map(|effect| Chosen::Effect(effect.id))
                }
                (None, Some(tag)) => Some(Chosen::Tagged(hitwire_model::Tag::from(tag.clone()).key())),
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
            let stacks = stacks.map_or(f64::MAX, Amount::get);
            sim.state.fuel.earn(earns::CALL);
            if chosen.and_then(|chosen| effects::remove_stacks(sim, entity, chosen, stacks, false)).is_none()
            {
                effect.iter().for_each(|name| effects::remove_dormant(sim, entity, name, stacks));
            }
        }
        Signal::Custom { name, data, other, .. } if rules::hears(sim, entity, Trigger::Signal) => {
            let details = Details {
                data: data.clone().unwrap_or_default(),
                point: None,
                signal: Some(name.clone().into()),
            };
            sim.state.fuel.earn(earns::CALL);
            let other = other.0.as_ref().and_then(|other| lookup(sim, other));
            rules::fire_with(sim, Trigger::Signal, entity, other, Arc::new(details));
        }
        Signal::TurnStart { .. } => {
            sim.state.fuel.earn(earns::TURN);
            rules::fire_for(sim, Trigger::TurnStart, entity, &|_| true);
        }
        Signal::TurnEnd { .. } => {
            sim.state.fuel.earn(earns::TURN);
            rules::fire_for(sim, Trigger::TurnEnd, entity, &|_| true);
            jobs::run(sim);
            sim.state.entities.set_in_turn(entity, false);
            effects::pass_turn(sim, entity);
        }
        _ => {
            sim.state.fuel.earn(earns::CALL);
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
