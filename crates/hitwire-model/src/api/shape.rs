use crate::read::Read;
use crate::values::{Amount, List, Name, Names, Nullable, Number, Positive, Table};
use crate::wire::{Decode, Encode};
use serde::Serialize;

/// Something that a shape changer wears or holds.
#[derive(Clone, Debug, Serialize, Read, Encode, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[wire(both)]
pub struct Item {
    pub id: Name,
    pub slot: Name,
}

/// Declares a struct with the fields that a patch can set, after any of its own.
macro_rules! with_patch_fields {
    ($(#[$meta:meta])* struct $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, Read, Decode)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($own)*
            /// Where it stands, such as "forest". While this is `null`, terrain changes no form.
            #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::OrNull<Name>>"))]
            pub terrain: Option<Nullable<Name>>,
            pub experience: Option<Amount>,
            /// Its level in each magic path.
            pub magic: Option<Table<Number>>,
            pub afflictions: Option<Names>,
            /// More than its present form has slots for is refused.
            pub items: Option<List<Item>>,
            /// Level scaling: it multiplies the max health of every form.
            pub health_multiplier: Option<Positive>,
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
        pub form: Name,
        /// Only a commander can be ordered to change, or falls back on its other shape. By default, true.
        pub commander: Option<bool>,
    }
}

/// An entity's form, and what it carries from form to form.
#[derive(Clone, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ShapeState {
    pub form: Name,
    pub commander: bool,
    pub terrain: Option<Name>,
    pub experience: Amount,
    pub magic: Table<Number>,
    pub afflictions: Names,
    pub items: List<Item>,
    pub health_multiplier: Positive,
    /// Whether it has taken a dying shape in this battle.
    pub temporary: bool,
}

/// Why a form changed.
#[derive(Clone, Copy, Debug, Serialize, Encode)]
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
    Pack,
}

/// Why an order to change shape could not be obeyed.
#[derive(Clone, Copy, Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum RefusalReason {
    Dead,
    /// It is transforming.
    Busy,
    NotCommander,
    NoOtherShape,
    /// It is past the actions that can be ordered in a battle.
    Uncontrolled,
}
