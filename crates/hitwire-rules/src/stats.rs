//! The stats of a world: the built-in ones, and those that its game and its packs declare.

use hitwire_model::{Name, Table};
use std::sync::Arc;

/// A built-in stat's position in [`BUILT_IN_STATS`], or a declared one's after them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct StatId(pub usize);

pub const BUILT_IN_STATS: [&str; 9] = [
    "maxHealth",
    "scale",
    "maxStamina",
    "speed",
    "damage",
    "healing",
    "flashPercent",
    "flashMultiplier",
    "evolvePercent",
];

impl StatId {
    pub const MAX_HEALTH: Self = Self(0);
    pub const SCALE: Self = Self(1);
    pub const MAX_STAMINA: Self = Self(2);
    /// From here on, a game sets and reads stats by name. Those before it have fields of their own.
    pub const SPEED: Self = Self(3);
    pub const DAMAGE: Self = Self(4);
    pub const HEALING: Self = Self(5);
    /// The tunings follow in their order.
    pub const FIRST_TUNING: Self = Self(6);

    /// Its position among the declared stats, if it is one.
    #[inline]
    pub fn declared(self) -> Option<usize> {
        self.0.checked_sub(BUILT_IN_STATS.len())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    None,
    Number(f64),
    Stat(StatId),
}

pub struct Declared {
    pub base: f64,
    pub min: Bound,
    pub max: Bound,
    pub reset: bool,
}

/// The values of the stats that most entities share with all others.
#[derive(Clone, Default, PartialEq)]
pub struct SharedStats {
    pub tunings: [f64; 3],
    pub declared: Table<f64>,
}

// No stat is NaN. This lets two `Arc`s of the same one be equal without a look inside.
impl Eq for SharedStats {}

#[derive(Default)]
pub struct StatBook {
    /// Every stat's, by id.
    pub names: Vec<Name>,
    /// Those that a game sets by name.
    pub by_name: Table<StatId>,
    pub declared: Table<Declared>,
    /// By id. A stat depends only on those of lower levels.
    pub levels: Vec<u32>,
    /// The declared stats, by level.
    pub order: Vec<StatId>,
    /// Those of an entity with no bases and no modifiers of its own.
    pub defaults: Arc<SharedStats>,
    /// Whether any bound is a stat, so that the defaults may not hold.
    pub has_moving_bounds: bool,
}

impl StatBook {
    pub fn id(&self, name: &str) -> Option<StatId> {
        let declared = || Some(BUILT_IN_STATS.len() + self.declared.position(name)?);
        BUILT_IN_STATS.iter().position(|&known| known == name).or_else(declared).map(StatId)
    }

    /// The base of an entity that has none of its own, for a stat that a game sets by name.
    pub fn default_base(&self, stat: StatId) -> f64 {
        match (stat.declared(), stat.0.checked_sub(StatId::FIRST_TUNING.0)) {
            (Some(position), _) => self.declared[position].1.base,
            (_, Some(tuning)) => self.defaults.tunings[tuning],
            _ => 1.0,
        }
    }

    /// Why a name is no stat that has an id from `first` on, and what to do about it.
    pub fn explain_unknown(&self, name: &str, first: StatId) -> String {
        let known: Vec<&str> = self.names[first.0..].iter().map(|name| &**name).collect();
        match hitwire_model::suggest::nearest(name, &known) {
            _ if self.id(name).is_some() || matches!(name, "health" | "stamina") => {
                "has a field of its own; use that".into()
            }
            Some(near) => format!("is not a declared stat; did you mean \"{near}\"?"),
            None => "is not a declared stat; declare it under `stats`, in the config or in a pack".into(),
        }
    }
}
