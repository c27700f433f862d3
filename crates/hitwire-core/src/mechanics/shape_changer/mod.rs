//! Shape Changer: forms that an entity takes by order, by terrain, by health or instead of dying.

mod battle;
mod settings;
mod state;

use crate::api::Event;
use crate::config::Rules;
use crate::hit::{Phase, Strike};
use crate::values::{Name, positive, saturate};
use crate::world::{Slot, World};
use hitwire_json::quote;
use serde::Serialize;

pub use battle::RefusalReason;
pub(crate) use settings::ShapeChangerSettings;
pub(crate) use state::{Shape, ShapePatch, ShapeSpec, ShapeState, refuse_own_max_health};

const NAME: &str = "shapeChanger";
/// How far multiplying and dividing can take health off a threshold that it is on: 33 ÷ 1.1 is under 30.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// Why a form changed.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ChangeCause {
    Order,
    Wounded,
    Dying,
    Death,
    Terrain,
    Shrink,
    Grow,
    AfterBattle,
    Home,
}

/// What has changed of the things that a form follows by itself.
#[derive(Clone, Copy)]
pub(crate) struct Changed {
    pub terrain: bool,
    pub health: bool,
}

impl Changed {
    pub const ALL: Self = Self { terrain: true, health: true };
}

/// The forms that an entity has left in one hit, heal, patch or signal, as one bit for each form.
/// A link to one of them counts as absent, which is what makes rings safe.
#[derive(Default)]
pub(crate) struct Trail(Vec<u64>);

impl Trail {
    fn bit(rules: &Rules, form: &str) -> Option<(usize, u64)> {
        let position = rules.settings.shape_changer.as_ref()?.forms.position(form)?;
        Some((position / 64, 1 << (position % 64)))
    }

    fn leave(&mut self, rules: &Rules, form: &str) {
        if let Some((word, bit)) = Self::bit(rules, form) {
            self.0.resize(self.0.len().max(word + 1), 0);
            self.0[word] |= bit;
        }
    }

    /// A link, unless it leads to the present form or to one that was left.
    fn follow(&self, rules: &Rules, shape: &Shape, link: Option<&Name>) -> Option<Name> {
        let to = link.filter(|&to| *to != shape.state.form)?;
        let (word, bit) = Self::bit(rules, to)?;
        self.0.get(word).is_none_or(|bits| bits & bit == 0).then(|| to.clone())
    }
}

impl World {
    fn living_shape(&self, slot: Slot) -> Option<&Shape> {
        self.entities[slot].mechanics.shape.as_deref().filter(|_| self.entities[slot].is_alive())
    }

    fn change_form(&mut self, slot: Slot, to: Name, cause: ChangeCause, trail: &mut Trail) {
        let entity = self.entities.edit(slot);
        let Some(from) = entity.mechanics.shape.as_ref().map(|shape| shape.state.form.clone()) else {
            return;
        };
        trail.leave(&self.rules, &from);
        let (health, old_max) = (entity.health, entity.stats.max_health);
        entity.bind_form(&self.rules, Some(&to));
        entity.restat();
        let max = entity.stats.max_health;
        entity.health = match cause {
            ChangeCause::Wounded | ChangeCause::Dying | ChangeCause::Death => max,
            ChangeCause::Shrink | ChangeCause::Grow => entity.health,
            _ if health == old_max => max,
            _ => positive(health * max / old_max).min(max),
        };
        if let Some(Shape { state, form, .. }) = entity.mechanics.shape.as_deref_mut() {
            state.temporary |= matches!(cause, ChangeCause::Dying);
            if form.heals_afflictions {
                state.afflictions = Default::default();
            }
            if form.resets_experience {
                state.experience = Default::default();
            }
        }
        self.tell(slot, |time_ms, entity| Event::ShapeChanged { time_ms, entity, from, to, cause });
        self.destroy_excess_items(slot);
    }

    fn destroy_excess_items(&mut self, slot: Slot) {
        let Some(shape) =
            self.entities.edit(slot).mechanics.shape.as_mut().filter(|shape| shape.has_excess_items())
        else {
            return;
        };
        let mut items = shape.state.items.to_vec();
        let destroyed: Vec<_> =
            shape.form.excess(&items).into_iter().rev().map(|position| items.remove(position)).collect();
        shape.state.items = items.into();
        for item in destroyed {
            self.tell(slot, |time_ms, entity| Event::ItemDestroyed {
                time_ms,
                entity,
                item: item.id,
                slot: item.slot,
            });
        }
    }

    /// Follows terrain and thresholds through as many forms as apply. Returns whether any did.
    pub(crate) fn settle_shape(&mut self, slot: Slot, mut changed: Changed, trail: &mut Trail) -> bool {
        let mut has_changed = false;
        while let Some((to, cause)) = self.settling_link(slot, changed, trail) {
            self.change_form(slot, to, cause, trail);
            (changed, has_changed) = (Changed::ALL, true);
        }
        has_changed
    }

    fn settling_link(&self, slot: Slot, changed: Changed, trail: &Trail) -> Option<(Name, ChangeCause)> {
        let (entity, shape) = (&self.entities[slot], self.living_shape(slot)?);
        let form = &shape.form;
        let own_health = entity.health / (entity.stats.max_health / form.max_health.0);
        let terrain = shape.state.terrain.as_ref().filter(|_| changed.terrain);
        let (least, most) = (own_health * (1.0 - ROUNDING), own_health * (1.0 + ROUNDING));
        let shrink = form.shrink.as_ref().filter(|shrink| changed.health && least <= shrink.at_or_below.0);
        let grow = form.grow.as_ref().filter(|grow| changed.health && most >= grow.at_or_above.0);
        self.first_link(
            shape,
            trail,
            [
                (
                    terrain.and_then(|terrain| form.terrain.get(terrain).or_else(|| form.terrain.get("*"))),
                    ChangeCause::Terrain,
                ),
                (shrink.map(|shrink| &shrink.to), ChangeCause::Shrink),
                (grow.map(|grow| &grow.to), ChangeCause::Grow),
            ],
        )
    }

    fn second_shape(&self, slot: Slot, trail: &Trail) -> Option<(Name, ChangeCause)> {
        let shape = self.living_shape(slot)?;
        let form = &shape.form;
        let is_stronger =
            |to: &&Name| self.rules.form(to).is_some_and(|other| other.max_health.0 > form.max_health.0);
        self.first_link(
            shape,
            trail,
            [
                (form.wounded.as_ref(), ChangeCause::Wounded),
                (form.dying.as_ref(), ChangeCause::Dying),
                (
                    form.change_to.as_ref().filter(|_| shape.state.commander).filter(is_stronger),
                    ChangeCause::Death,
                ),
            ],
        )
    }

    fn first_link(
        &self,
        shape: &Shape,
        trail: &Trail,
        links: [(Option<&Name>, ChangeCause); 3],
    ) -> Option<(Name, ChangeCause)> {
        links.into_iter().find_map(|(link, cause)| Some((trail.follow(&self.rules, shape, link)?, cause)))
    }

    pub(super) fn take_second_shapes(&mut self, strike: &mut Strike) {
        let slot = strike.hit.target;
        let carries =
            self.rules.settings.shape_changer.as_ref().is_some_and(|settings| settings.overkill_carries);
        let mut excess = if carries { strike.amount - strike.dealt } else { 0.0 };
        while strike.health_after == 0.0 && self.living_shape(slot).is_some() {
            let Some((to, cause)) = self.second_shape(slot, &strike.notes.trail) else {
                return self
                    .trace(strike, Phase::Lethal, NAME, false, || "it has no second shape to take".into());
            };
            self.trace(strike, Phase::Lethal, NAME, true, || {
                format!("takes the form {} instead of dying", quote(&to))
            });
            self.change_form(slot, to, cause, &mut strike.notes.trail);
            let health = self.entities[slot].health;
            let spent = excess.min(health);
            excess -= spent;
            strike.dealt = saturate(strike.dealt + spent);
            strike.health_after = health - spent;
            strike.notes.took_second_shape = true;
        }
    }

    #[inline(never)]
    pub(super) fn settle_after_hit(&mut self, strike: &mut Strike) {
        let changed = Changed { terrain: strike.notes.took_second_shape, health: strike.dealt > 0.0 };
        let fired = self.settle_shape(strike.hit.target, changed, &mut strike.notes.trail);
        self.trace(strike, Phase::React, NAME, fired, || {
            if fired {
                "its health or terrain calls for another form"
            } else {
                "no threshold calls for another form"
            }
            .into()
        });
    }

    pub(super) fn return_to_spawn_form(&mut self, slot: Slot) {
        let entity = self.entities.edit(slot);
        let Some(shape) = &mut entity.mechanics.shape else { return };
        shape.state.temporary = false;
        shape.state.form = shape.spawn_form.clone();
        self.reload_form(slot);
    }

    pub(super) fn reload_form(&mut self, slot: Slot) {
        self.entities.edit(slot).bind_form(&self.rules, None);
        self.destroy_excess_items(slot);
    }
}
