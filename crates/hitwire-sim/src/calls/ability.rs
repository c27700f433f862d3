use super::common::{finish, lookup, require, require_effect_of};
use crate::fuel::earns;
use crate::{Sim, effects, live, rules, vitality};
use hitwire_mechanics::{Details, Strike};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::quote;
use hitwire_model::time::Time;
use hitwire_model::{Code, Error, Event, Result, Trigger, Use, UseRefusal, UseResult};
use hitwire_state::Countdown;
use std::sync::Arc;

impl Sim {
    /// Uses an ability, or says why it cannot be used.
    pub fn use_ability(&mut self, request: &Use) -> Result<UseResult<'_>> {
        require_headroom()?;
        self.begin_call();
        let entity = require(self, &request.entity, "entity")?;
        let Some(effect) = require_effect_of(self, entity, &request.effect)? else {
            finish(self);
            return Ok(UseResult { output: &self.out, refused: Some(UseRefusal::Missing) });
        };
        let Some(ability) = &effect.ability else {
            let predicate = format!(
                "is {}, which is no ability; give that effect a `use`, or name one that has it",
                quote(&effect.name)
            );
            return Err(Error::new(Code::InvalidInput, "effect", predicate));
        };
        let Some(index) =
            effects::instances(self, entity).iter().position(|held| held.effect.id == effect.id)
        else {
            finish(self);
            return Ok(UseResult { output: &self.out, refused: Some(UseRefusal::Missing) });
        };
        let target = request.target.0.as_ref().and_then(|target| lookup(self, target));
        let point = request.point.or(Some(self.entities().body(target.unwrap_or(entity)).position));
        let details =
            Some(Arc::new(Details { data: request.data.clone().unwrap_or_default(), point, signal: None }));
        let mut aim = Strike { source: target, details, ..Strike::none(entity, self.chain) };

        // What a budget has spent is state, and a refusal changes none.
        let fuel = self.rules.budget().map(|_| self.state.fuel.clone());
        self.state.fuel.earn(earns::USE);
        let terms = rules::terms(self, index, &effect, ability, &mut aim, request.point.is_some());
        match &terms {
            Err(_) => fuel.into_iter().for_each(|fuel| self.state.fuel = fuel),
            Ok(terms) => {
                let wait = Time::from_seconds(terms.seconds);
                let ready = (wait > Time::default()).then(|| self.now() + wait);
                let ready_in = Countdown::new(terms.turns, self.entities()[entity].is_in_turn);
                effects::change(self, entity, index, &|instance| {
                    let clocks = instance.clocks_mut();
                    (clocks.ready, clocks.ready_in) = (ready.unwrap_or(clocks.ready), ready_in);
                });
                vitality::change(self, entity, &terms.changes);
                live::settle(self);
                self.send(Event::Used {
                    time_ms: self.time_ms(),
                    entity,
                    effect: effect.name.clone(),
                    target,
                });
                rules::fire_only(self, Trigger::Use, entity, &mut aim, &|held| held.effect.id == effect.id);
            }
        }
        finish(self);
        Ok(UseResult { output: &self.out, refused: terms.err() })
    }
}
