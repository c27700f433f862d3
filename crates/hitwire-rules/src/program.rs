//! Packs as they run: checked, with every name resolved.

use crate::costs::EffectCosts;
use crate::format::{Party, Pool, Stacking};
use hitwire_expr::Expr;
use hitwire_mechanics::Show;
use hitwire_model::print::quote;
use hitwire_model::{
    Code, Colors, Error, Name, NotificationStyle, Result, Table, Tag, Tags, Text, Trigger, Triggers, sort_by,
};
use std::sync::Arc;

/// All of a world's packs.
#[derive(Default)]
pub struct Library {
    /// By id.
    pub packs: Vec<PackInfo>,
    /// By pack id and then name, which is the order in which they combine.
    pub effects: Vec<Arc<Effect>>,
    /// Each effect's position, by its full name.
    pub positions: Table<EffectId>,
    /// Those that have an `attach`.
    pub attachable: Vec<Arc<Effect>>,
    /// Each rule's stream of rolls with its pack, in order.
    pub(crate) streams: Vec<(u64, usize)>,
}

pub struct PackInfo {
    pub id: Name,
    /// With the config's overrides.
    pub params: Table<f64>,
    /// Its position in the config.
    pub listed_at: usize,
    pub rule_count: usize,
}

impl Library {
    pub fn pack_named(&self, id: &Name) -> Option<usize> {
        self.packs.binary_search_by(|pack| pack.id.cmp(id)).ok()
    }

    pub fn pack_of_stream(&self, stream: u64) -> Option<usize> {
        self.streams.binary_search_by_key(&stream, |entry| entry.0).ok().map(|index| self.streams[index].1)
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Effect>> {
        self.positions.get(name).map(|&id| &self[id])
    }

    /// The effect that the field at `path` names.
    pub fn require(&self, name: &str, path: &str) -> Result<&Arc<Effect>> {
        self.get(name).ok_or_else(|| Error::new(Code::InvalidInput, path, self.no_such_effect(name)))
    }

    fn no_such_effect(&self, name: &str) -> String {
        let fix = if self.effects.is_empty() {
            "add its pack to the config's packs".into()
        } else {
            self.positions.suggest(name)
        };
        format!("is {}, which no loaded pack has; {fix}", quote(name))
    }
}

/// An effect's position in its library.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EffectId(pub usize);

impl std::ops::Index<EffectId> for Library {
    type Output = Arc<Effect>;

    #[inline]
    fn index(&self, id: EffectId) -> &Arc<Effect> {
        &self.effects[id.0]
    }
}

/// Tags as sorted hashes, so that asking for one costs the same however long they are.
pub struct TagSet(Vec<u64>);

impl TagSet {
    pub fn new(tags: &Tags) -> Self {
        let mut hashes: Vec<u64> = tags.iter().map(Tag::key).collect();
        sort_by(&mut hashes, u64::cmp);
        Self(hashes)
    }

    pub fn has(&self, tag: u64) -> bool {
        self.0.binary_search(&tag).is_ok()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|&tag| other.has(tag))
    }
}

/// Max health, scale, speed, damage and healing.
pub const STAT_COUNT: usize = 5;

pub const TRIGGER_COUNT: usize = Trigger::ALL.len();

pub struct Effect {
    /// `pack:effect`.
    pub name: Name,
    pub costs: EffectCosts,
    pub id: EffectId,
    pub pack: usize,
    pub attach: Option<Formula>,
    pub vars: Table<f64>,
    pub tags: Tags,
    pub tag_set: TagSet,
    pub blocks: TagSet,
    /// Each stat's `add` and then its `mul`, or nothing if it has no stats.
    pub stats: Vec<Option<Formula>>,
    pub holds: bool,
    pub protects: bool,
    pub colors: Option<Colors>,
    /// Each with its volume's formula.
    pub shows: Vec<(Show, Option<Formula>)>,
    pub seconds: Option<Formula>,
    pub every: Option<Formula>,
    pub stack: Stacking,
    pub keep_on_death: bool,
    pub rules: Vec<Rule>,
    /// Those that it has a rule for.
    pub triggers: Triggers,
    /// By trigger, one bit for each of its rules that is on it.
    pub listeners: [u64; TRIGGER_COUNT],
    /// How many of its rules have a gate.
    pub gates: usize,
}

impl Effect {
    /// Each formula that follows an instance's stacks, with the value that changes nothing: its stats', and then its shows' volumes.
    pub fn scaling(&self) -> impl Iterator<Item = (Option<&Formula>, f64)> {
        let stats =
            self.stats.iter().enumerate().map(|(index, formula)| (formula.as_ref(), (index % 2) as f64));
        stats.chain(self.shows.iter().map(|show| (show.1.as_ref(), 1.0)))
    }
}

pub struct Rule {
    /// Its `id`, or else its position.
    pub key: Name,
    pub path: Text,
    pub stream: u64,
    pub on: Trigger,
    pub condition: Option<Formula>,
    pub then: Vec<Action>,
    pub otherwise: Vec<Action>,
    pub once: bool,
    pub cooldown: Option<Formula>,
    /// With `once` or a cooldown: where an instance keeps the time at which it may be asked again.
    pub gate: Option<usize>,
    pub priority: f64,
    pub indirect: bool,
    pub signal: Option<Tag>,
}

pub struct Action {
    pub condition: Option<Formula>,
    pub aim: Aim,
    pub kind: ActionKind,
    /// The key that names its kind.
    pub verb: &'static str,
}

pub enum Aim {
    At(Party),
    Near { radius: Formula, condition: Option<Formula>, limit: u64 },
}

macro_rules! action_kinds {
    (options $options:tt $($(#[$doc:meta])* $kind:ident $($aimed:ident)? {
        $(#[$meta:meta])* $verb:ident: $written:ty => $compiled:ty $(, $key:ident => $key_type:ty)*
    })*) => {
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

/// Vars by position, with their new values.
pub struct Assignments(pub Vec<(usize, Formula)>);

pub struct Branch {
    pub weight: Option<Formula>,
    pub actions: Vec<Action>,
}

pub struct ColorFormula(pub Formula);

/// Text to fill in.
pub struct Template(pub Vec<Piece>);

pub enum Piece {
    Literal(String),
    Name(Party),
    Value(Formula),
}

/// An expression, and its path within its effect.
pub struct Formula(pub Box<(Expr<Variable>, Text)>);

impl Formula {
    #[inline]
    pub fn expr(&self) -> &Expr<Variable> {
        &self.0.0
    }

    pub fn path(&self) -> &Text {
        &self.0.1
    }
}

#[derive(Clone)]
pub enum Variable {
    Of(Party, Attribute),
    Has(Party, Tag),
    StacksOf(Party, EffectId),
    HitBase,
    HitAmount,
    HitDealt,
    HitHealthBefore,
    HitDepth,
    HitIsAttack,
    HitHas(Tag),
    Var(usize),
    Data(Name),
    Stacks,
    Time,
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Exists,
    Alive,
    Ally,
    Health,
    MaxHealth,
    Stamina,
    MaxStamina,
}
