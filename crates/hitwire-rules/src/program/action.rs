use super::{EffectId, Formula};
use crate::format::{Party, Pool};
use crate::stats::StatId;
use hitwire_mechanics::Request;
use hitwire_model::{Name, NotificationStyle, Role, Table, Tag, Tags, Text};

pub struct Action {
    pub condition: Option<Formula>,
    pub aim: Aim,
    pub times: Option<Formula>,
    pub kind: ActionKind,
    /// The key that names its kind.
    pub verb: &'static str,
}

pub enum Aim {
    /// Where the rule is: for an action that takes no target, and for what a shot does to itself.
    Here,
    At(Party),
    Near(Box<Search>),
}

pub struct Search {
    pub radius: Option<Formula>,
    pub around: Option<Place>,
    pub is_for_dead: bool,
    pub condition: Option<Formula>,
    pub sort: Option<Formula>,
    pub limit: Option<Formula>,
}

pub enum Place {
    Party(Party),
    /// That of a use, or of a shot.
    Point,
    At(Box<Coordinates>),
}

/// x, y and z, which is 0 if it is left out.
pub struct Coordinates(pub [Option<Formula>; 3]);

macro_rules! action_kinds {
    (
        options { $($(#[$doc:meta])* $option:ident: $type:ty,)* }
        $($(#[$kind_doc:meta])* $kind:ident $($aimed:ident)? {
            $(#[$meta:meta])* $verb:ident: $written:ty => $compiled:ty $(, $key:ident => $key_type:ty)*
        })*
    ) => {
        pub enum ActionKind { $($kind { $verb: $compiled, $($key: Option<$key_type>),* },)* }
    };
}
with_actions!(action_kinds);

macro_rules! emissions {
    ($($(#[$doc:meta])* $kind:ident {
        $($needed:ident: $needed_written:ty => $needed_type:ty)?; $($key:ident: $written:ty => $type:ty),*
    })*) => {
        pub enum Emission { $($kind { $($needed: $needed_type,)? $($key: Option<$type>),* },)* }
    };
}
with_emits!(emissions);

pub struct Modification {
    pub add: Option<Formula>,
    pub mul: Option<Formula>,
    pub set: Option<Formula>,
    pub tag: Option<Tag>,
}

pub struct Cancellation;

/// A key that can only be `true`.
pub struct Confirmed;

pub struct Ignored(pub Tags);

/// What `set` can write.
#[derive(Clone, Copy)]
pub enum Settable {
    Var(usize),
    Remaining,
    RemainingTurns,
}

pub struct Assignments(pub Vec<(Settable, Formula)>);

/// Vars of the effect that is applied, by position.
pub struct GivenVars(pub Vec<(usize, Formula)>);

/// What an ability can cost, or `change` can add to.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Health,
    Stamina,
    Base(StatId),
}

#[derive(Default)]
pub struct Quantities(pub Vec<(Quantity, Formula)>);

pub struct Steps(pub Vec<Action>);

pub struct Launched(pub EffectId);

pub enum Toward {
    Place(Place),
    First(Box<Search>),
}

/// Which of an entity's abilities.
pub enum Abilities {
    Named(EffectId),
    Tagged(Tag),
}

pub enum Gift {
    Effect(EffectId),
    Draw(Name),
}

/// The pool that an offer is from.
pub struct Offered(pub Name);

pub enum Removal {
    Effect(EffectId),
    Tagged(Tag),
    ThisInstance,
}

pub enum Push {
    Away(Formula),
    By(Coordinates),
}

pub struct Summon {
    pub kind: Option<Name>,
    pub team: Option<Name>,
    pub copy: Option<Party>,
    pub role: Option<Role>,
    pub name: Option<Name>,
    pub tags: Tags,
    pub effects: Vec<EffectId>,
    pub max_health: Option<Formula>,
    pub at: Option<Place>,
    pub stats: Option<Table<Formula>>,
    pub seconds: Option<Formula>,
    pub max: Option<Formula>,
}

pub struct Branch {
    pub weight: Option<Formula>,
    pub actions: Vec<Action>,
}

pub struct ColorFormula(pub Formula);

/// Text to fill in.
pub struct Template {
    pub pieces: Vec<Piece>,
    pub written: Text,
}

/// A placeholder starts with what stands between its braces.
pub enum Piece {
    Literal(String),
    Name(Name, Party),
    Value(Name, Formula),
}
