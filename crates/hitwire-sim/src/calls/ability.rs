use super::common::{finish, lookup, require, require_effect_of};
use crate::abilities::{self, Aim};
use crate::fuel::earns;
use crate::{Sim, effects};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::quote;
use hitwire_model::{Code, Error, Result, Use, UseRefusal, UseResult};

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
        let aim = Aim { target, point: request.point, data: request.data.clone().unwrap_or_default() };

        // What a budget has spent is state, and a refusal changes none.
        let fuel = self.rules.budget().map(|_| self.state.fuel.clone());
        self.state.fuel.earn(earns::USE);
        let refused = abilities::try_use(self, entity, index, &effect, ability, aim).err();
        if let Some(fuel) = fuel.filter(|_| refused.is_some()) {
            self.state.fuel = fuel;
        }
        finish(self);
        Ok(UseResult { output: &self.out, refused })
    }
}
