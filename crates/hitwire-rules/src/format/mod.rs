//! A pack as its author writes it.

mod action;
mod pack;
mod param;
mod shot;
mod written;

pub use action::{
    Action, Branch, ByTag, Coordinates, Emit, FromPool, Modify, Near, Party, Place, Pool, Summon, Template,
};
pub use pack::{
    Ability, Declaration, Effect, EffectShow, Modifier, Pack, Rule, StackPer, StackTimer, Stacking,
    StatDeclaration, StatModifiers, Target, Units,
};
pub use param::{DescribedParam, Param, ParamValue};
pub use shot::{AtWall, PlaceOrSearch, Shot, Toward};
pub use written::Written;
