//! What an entity carries from form to form.

use super::settings::{Form, ShapeChangerSettings};
use hitwire_model::print::quote;
use hitwire_model::{
    Amount, Code, Error, Item, List, Name, Names, Positive, Result, ShapePatch, ShapeSpec, ShapeState, Table,
    positive,
};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Shape {
    pub state: ShapeState,
    pub spawn_form: Name,
    /// Its actions so far, while it is in a battle.
    pub actions: Option<u64>,
    /// The form that `state` names.
    pub form: Arc<Form>,
    /// Whether the config no longer has that form, so that these are its last numbers.
    pub is_gone: bool,
}

impl Form {
    /// The positions of the items that it has no slots for.
    pub(super) fn excess(&self, items: &[Item]) -> Vec<usize> {
        let is_excess = |&position: &usize| {
            let slot = &items[position].slot;
            let earlier = items[..position].iter().filter(|item| item.slot == *slot).count();
            earlier as u64 >= self.slots.get(slot).copied().unwrap_or(0)
        };
        (0..items.len()).filter(is_excess).collect()
    }
}

impl Shape {
    pub fn new(spec: &ShapeSpec, settings: Option<&ShapeChangerSettings>) -> Result<Self> {
        let ShapeSpec {
            form: id,
            commander,
            terrain,
            experience,
            magic,
            afflictions,
            items,
            health_multiplier,
        } = spec.clone();
        let form = settings.and_then(|settings| settings.forms.get(&id)).cloned().ok_or_else(|| {
            let off = || {
                format!(
                    "is {}, but Shape Changer is off; add shapeChanger, with that form, to the config",
                    quote(&id)
                )
            };
            let predicate = settings.map_or_else(off, |settings| settings.no_such_form(&id));
            Error::new(Code::InvalidInput, "shape.form", predicate)
        })?;
        let state = ShapeState {
            form: id.clone(),
            commander: commander.unwrap_or(true),
            terrain: None,
            experience: Amount::clamped(0.0),
            magic: Table::default(),
            afflictions: Names::default(),
            items: List::default(),
            health_multiplier: Positive::one(),
            temporary: false,
        };
        let mut shape = Self { state, spawn_form: id, actions: None, form, is_gone: false };
        let patch = ShapePatch { terrain, experience, magic, afflictions, items, health_multiplier };
        shape.check_patch(&patch)?;
        shape.patch(&patch);
        Ok(shape)
    }

    pub fn check_patch(&self, patch: &ShapePatch) -> Result<()> {
        if let Some(magic) = patch.magic.as_ref().filter(|magic| magic.len() > 256) {
            return Err(Error::new(
                Code::LimitExceeded,
                "shape.magic",
                format!("has {} paths; keep it within 256", magic.len()),
            ));
        }
        let items = patch.items.as_deref().unwrap_or_default();
        let Some(&position) = self.form.excess(items).first() else { return Ok(()) };
        let Item { id, slot } = &items[position];
        let predicate = format!(
            "is {}, but the form {} has {} {} slots and none is free; leave it out",
            quote(id),
            quote(&self.state.form),
            self.form.slots.get(slot).unwrap_or(&0),
            quote(slot),
        );
        Err(Error::new(Code::InvalidInput, &format!("shape.items[{position}]"), predicate))
    }

    /// Applies a checked patch, and returns whether the terrain changed.
    pub fn patch(&mut self, patch: &ShapePatch) -> bool {
        fn replace<T>(field: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *field = value;
            }
        }
        let (patch, old_terrain) = (patch.clone(), self.state.terrain.clone());
        replace(&mut self.state.terrain, patch.terrain.map(|terrain| terrain.0));
        replace(&mut self.state.experience, patch.experience);
        replace(&mut self.state.magic, patch.magic);
        replace(&mut self.state.afflictions, patch.afflictions);
        replace(&mut self.state.items, patch.items);
        replace(&mut self.state.health_multiplier, patch.health_multiplier);
        self.state.terrain != old_terrain
    }

    /// Takes away the items that its form has no slots for, last first.
    pub fn take_excess_items(&mut self) -> Vec<Item> {
        let mut items = self.state.items.to_vec();
        let excess =
            self.form.excess(&items).into_iter().rev().map(|position| items.remove(position)).collect();
        self.state.items = List::clipped(items);
        excess
    }

    #[inline]
    pub fn base_max_health(&self) -> f64 {
        positive(self.form.max_health.get() * self.state.health_multiplier.get())
    }
}
