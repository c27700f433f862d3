//! What an entity carries from form to form, and what hosts may say of it.

use super::settings::Form;
use crate::config::Rules;
use crate::error::{Code, Error, Result};
use crate::values::{Amount, Id, List, Name, Names, Positive, positive};
use crate::world::Entity;
use hitwire_json::{Nullable, Table, number_text, quote};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Something that a shape changer wears or holds.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Item {
    pub id: Name,
    pub slot: Name,
}

/// Declares a struct with the fields that a patch can set, after any of its own.
macro_rules! with_patch_fields {
    ($(#[$meta:meta])* struct $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name {
            $($own)*
            /// Where it stands, such as "forest". While this is `null`, terrain changes no form.
            #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::OrNull<Name>>"))]
            terrain: Option<Nullable<Name>>,
            experience: Option<Amount>,
            /// Its level in each magic path.
            #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Map<f64>>"))]
            magic: Option<Table<f64>>,
            afflictions: Option<Names>,
            /// More than its present form has slots for is refused.
            items: Option<List<Item>>,
            /// Level scaling: it multiplies the max health of every form.
            health_multiplier: Option<Positive>,
        }
    };
}

with_patch_fields! {
    /// Changes to a shape changer.
    struct ShapePatch {}
}

with_patch_fields! {
    /// Makes an entity a shape changer. Its form gives its max health.
    struct ShapeSpec {
        /// The id of the form in which it spawns and respawns.
        form: Name,
        /// Only a commander can be ordered to change, or falls back on its other shape. By default, true.
        commander: Option<bool>,
    }
}

/// An entity's form, and what it carries from form to form.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ShapeState {
    pub form: Name,
    pub commander: bool,
    pub terrain: Option<Name>,
    pub experience: Amount,
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Map<f64>"))]
    pub magic: Table<f64>,
    pub afflictions: Names,
    pub items: List<Item>,
    pub health_multiplier: Positive,
    /// Whether it has taken a dying shape in this battle.
    pub temporary: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shape {
    pub state: ShapeState,
    pub spawn_form: Name,
    /// Its actions so far, while it is in a battle.
    pub actions: Option<u64>,
    /// The form that `state` names.
    #[serde(skip)]
    pub form: Rc<Form>,
}

impl Rules {
    pub fn form(&self, id: &str) -> Option<&Rc<Form>> {
        self.settings.shape_changer.as_ref()?.forms.get(id)
    }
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
    pub fn new(spec: ShapeSpec, rules: &Rules) -> Result<Self> {
        let ShapeSpec {
            form: id,
            commander,
            terrain,
            experience,
            magic,
            afflictions,
            items,
            health_multiplier,
        } = spec;
        let form = rules.form(&id).cloned().ok_or_else(|| {
            let off = || {
                format!(
                    "is {}, but Shape Changer is off; add shapeChanger, with that form, to the config",
                    quote(&id)
                )
            };
            let predicate =
                rules.settings.shape_changer.as_ref().map_or_else(off, |settings| settings.no_such_form(&id));
            Error::new(Code::InvalidInput, "shape.form", predicate)
        })?;
        let state = ShapeState {
            form: id.clone(),
            commander: commander.unwrap_or(true),
            terrain: None,
            experience: Amount(0.0),
            magic: Table::default(),
            afflictions: Names::default(),
            items: List::default(),
            health_multiplier: Positive::ONE,
            temporary: false,
        };
        let mut shape = Self { state, spawn_form: id, actions: None, form };
        let patch = ShapePatch { terrain, experience, magic, afflictions, items, health_multiplier };
        shape.check_patch(&patch)?;
        shape.patch(patch);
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

    fn patch(&mut self, patch: ShapePatch) {
        fn replace<T>(field: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *field = value;
            }
        }
        replace(&mut self.state.terrain, patch.terrain.map(|terrain| terrain.0));
        replace(&mut self.state.experience, patch.experience);
        replace(&mut self.state.magic, patch.magic);
        replace(&mut self.state.afflictions, patch.afflictions);
        replace(&mut self.state.items, patch.items);
        replace(&mut self.state.health_multiplier, patch.health_multiplier);
    }

    /// Refuses rules that lack the form which it is in, or which it spawned in.
    pub fn check_forms_remain(&self, owner: &Id, rules: &Rules) -> Result<()> {
        let Some(id) = [&self.state.form, &self.spawn_form].into_iter().find(|id| rules.form(id).is_none())
        else {
            return Ok(());
        };
        let predicate = format!(
            "is missing, but {} is in that form or spawned in it; keep it, or despawn that entity first",
            owner.quoted()
        );
        Err(Error::new(Code::InvalidConfig, &format!("shapeChanger.forms.{id}"), predicate))
    }

    pub fn has_excess_items(&self) -> bool {
        !self.form.excess(&self.state.items).is_empty()
    }

    fn base_max_health(&self) -> f64 {
        positive(self.form.max_health.0 * self.state.health_multiplier.0)
    }
}

impl Entity {
    pub fn set_shape(&mut self, shape: Shape) {
        self.base_max_health = shape.base_max_health();
        self.mechanics.shape = Some(Box::new(shape));
    }

    /// Points its shape at the form with this id, or else with its present one, in these rules.
    pub fn bind_form(&mut self, rules: &Rules, id: Option<&Name>) {
        let Some(shape) = &mut self.mechanics.shape else { return };
        shape.state.form = id.unwrap_or(&shape.state.form).clone();
        shape.form = rules.form(&shape.state.form).unwrap_or(&shape.form).clone();
        self.base_max_health = shape.base_max_health();
    }

    /// Applies a checked patch, and returns whether its terrain changed.
    pub fn patch_shape(&mut self, patch: ShapePatch) -> bool {
        let Some(shape) = &mut self.mechanics.shape else { return false };
        let terrain = shape.state.terrain.clone();
        shape.patch(patch);
        self.base_max_health = shape.base_max_health();
        shape.state.terrain != terrain
    }
}

pub(crate) fn refuse_own_max_health(path: &str, max_health: Positive) -> Error {
    let predicate = format!(
        "is {}, but its form gives its max health; use shape.healthMultiplier instead",
        number_text(max_health.0)
    );
    Error::new(Code::InvalidInput, path, predicate)
}
