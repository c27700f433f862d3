//! Calls that change nothing.

use super::common::{lookup, require};
use crate::{Sim, differ, reindex};
use hitwire_mechanics::{Look, Mechanic, each_mechanic};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::quote;
use hitwire_model::roll::Seed;
use hitwire_model::{
    Code, EntityRef, EntityState, Error, FullOutput, Handle, Id, Number, PackUsage, Result, saturate,
};
use hitwire_rules::program::PackInfo;
use hitwire_rules::stats::StatId;
use hitwire_state::Lasting;

impl Sim {
    /// The handle of the entity in a slot.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<Handle> {
        self.entities().in_slot(slot)
    }

    /// The id of an entity that is there, or of one that has left, until its slot is reused.
    pub fn id(&self, entity: Handle) -> Option<&Id> {
        self.entities().id(entity)
    }

    /// Every id, in spawn order.
    pub fn ids(&self) -> Vec<&Id> {
        self.entities().in_spawn_order().map(|entity| &self.entities()[entity].id).collect()
    }

    /// What every roll follows from.
    pub fn seed(&self) -> &Seed {
        &self.state.dice.seed
    }

    /// The handle of an entity, if it is there.
    #[inline]
    pub fn find(&self, entity: impl Into<EntityRef>) -> Option<Handle> {
        lookup(self, &entity.into())
    }

    /// All that the world knows of an entity.
    pub fn get(&mut self, entity: impl Into<EntityRef>) -> Result<EntityState> {
        let handle = require(self, &entity.into(), "id")?;
        if self.entities()[handle].watch_radius().is_some() {
            // What it senses depends on where the players are. Planning changes nothing that viewers hold.
            reindex::refresh(self);
            differ::send_differences(self);
        }
        let entity = &self.entities()[handle];
        let Lasting { name, tags, vitals, look: Look { appearance, control, .. }, .. } =
            self.entities().lasting(handle);
        let [stats, base_stats] = entity.stats_by_name(&self.rules.library.stats);
        let mut dormant = Vec::new();
        for held in entity.dormant() {
            if !dormant.contains(&held.stored.effect) {
                dormant.push(held.stored.effect.clone());
            }
        }
        let mut state = EntityState {
            id: entity.id.clone(),
            life: entity.life,
            role: entity.role,
            kind: entity.kind.clone(),
            team: entity.team().name().clone(),
            name,
            position: self.entities().body(handle).position,
            tags,
            all_tags: entity.all_tags(),
            vitals,
            base_max_health: entity.base_max_health,
            base_scale: entity.base_scale,
            radius: saturate(entity.radius(self.rules.written.metre())),
            damage_multiplier: entity.stats().damage,
            protected: entity.stats().is_protected,

            appearance,
            control,
            mechanics: Default::default(),
            effects: entity.effects.running().map(|instance| instance.state(self.now())).collect(),
            dormant,
            stats,
            base_stats,
            offer: entity.offer().cloned(),
            owner: self.entities().owner_of(handle).map(|owner| self.entities()[owner].id.clone()),
        };
        each_mechanic!(|M| M::describe(self, handle, &mut state.mechanics));
        Ok(state)
    }

    /// A stat's value in force, or the fallback for a name that is not declared.
    pub fn stat(&self, entity: impl Into<EntityRef>, name: &str, fallback: Option<Number>) -> Result<f64> {
        let (entity, book) =
            (&self.entities()[require(self, &entity.into(), "id")?], &self.rules.library.stats);
        book.id(name).map(|stat| entity.stat(stat, book)).or(fallback.map(Number::get)).ok_or_else(|| {
            let predicate =
                format!("is {}, which {}", quote(name), book.explain_unknown(name, StatId::MAX_HEALTH));
            Error::new(Code::InvalidInput, "name", predicate)
        })
    }

    /// The present state, for a viewer who joins now.
    pub fn sync(&self) -> Result<FullOutput> {
        require_headroom().map(|()| FullOutput { output: differ::from_nothing(self), full: true })
    }

    /// What each pack has cost of late, by id.
    pub fn usage(&self) -> Vec<PackUsage> {
        let usage = |(index, pack): (usize, &PackInfo)| {
            let (fuel, ran_out, balance) = self.state.fuel.usage(index);
            PackUsage {
                pack: pack.id.clone(),
                fuel,
                ran_out,
                balance,
                suspended: self.state.fuel.suspension(index).is_some(),
            }
        };
        self.rules.library.packs.iter().enumerate().map(usage).collect()
    }
}
