//! Packs as they run: checked, with every name resolved.

use super::format::{Emit, Party, Pool, Stacking, Trigger};
use crate::error::{Code, Error, Result};
use crate::roll::hash;
use crate::values::{Colors, Name, Names, Text};
use crate::world::Show;
use hitwire_expr::Expr;
use hitwire_json::{Table, quote, sent_bytes};
use std::rc::Rc;

/// All of a world's packs.
#[derive(Default)]
pub(crate) struct Library {
    /// By id.
    pub packs: Vec<PackInfo>,
    /// By pack id and then name, which is the order in which they combine.
    pub effects: Vec<Rc<Effect>>,
    /// Each effect's position, by its full name.
    pub positions: Table<usize>,
    /// Those that have an `attach`.
    pub attachable: Vec<Rc<Effect>>,
}

pub(crate) struct PackInfo {
    pub id: Name,
    /// With the config's overrides.
    pub params: Table<f64>,
    /// Its position in the config.
    pub listed_at: usize,
}

impl Library {
    pub fn get(&self, name: &str) -> Option<&Rc<Effect>> {
        self.effects.get(*self.positions.get(name)?)
    }

    /// The effect that the field at `path` names.
    pub fn require(&self, name: &str, path: &str) -> Result<Rc<Effect>> {
        self.get(name).cloned().ok_or_else(|| Error::new(Code::InvalidInput, path, self.no_such_effect(name)))
    }

    pub(super) fn no_such_effect(&self, name: &str) -> String {
        let mend = if self.effects.is_empty() {
            "add its pack to the config's packs".into()
        } else {
            self.positions.suggest(name)
        };
        format!("is {}, which no loaded pack has; {mend}", quote(name))
    }
}

/// Tags as sorted hashes, so that asking for one costs the same however long they are.
pub(crate) struct TagSet(Vec<u64>);

impl TagSet {
    pub fn new(tags: &Names) -> Self {
        let mut hashes: Vec<u64> = tags.iter().map(|tag| hash(tag)).collect();
        hitwire_json::sort_by(&mut hashes, u64::cmp);
        Self(hashes)
    }

    pub fn has(&self, tag: u64) -> bool {
        self.0.binary_search(&tag).is_ok()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|&tag| other.has(tag))
    }
}

/// Max health, scale, speed, damage and healing.
pub(super) const STAT_COUNT: usize = 5;

pub(super) const TRIGGER_COUNT: usize = Trigger::Signal as usize + 1;

pub(crate) struct Effect {
    /// `pack:effect`.
    pub name: Name,
    /// The bytes of its name as JSON.
    pub name_bytes: usize,
    /// Its position in the library.
    pub position: usize,
    pub pack: usize,
    pub attach: Option<Formula>,
    pub vars: Table<f64>,
    pub tags: Names,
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
    /// One bit for each trigger that it has a rule for.
    pub triggers: u16,
    /// By trigger, one bit for each of its rules that is on it.
    pub listeners: [u64; TRIGGER_COUNT],
    /// How many of its rules have a gate.
    pub gates: usize,
}

impl Effect {
    /// The bytes of its own text that are sent when it is applied: its name and its shows' keys.
    pub(super) fn told_bytes(&self) -> usize {
        self.shows.iter().fold(sent_bytes(&self.name), |bytes, (show, _)| match show {
            Show::Aura { effect: key, .. } | Show::Music { sound: key, .. } => bytes + sent_bytes(key),
        })
    }
}

impl Trigger {
    #[inline(always)]
    pub fn bit(self) -> u16 {
        1 << self as u16
    }

    /// Whether its holder is the hit's source, rather than its target.
    pub(super) fn is_sources(self) -> bool {
        matches!(self, Self::Outgoing | Self::Attack | Self::Dealt | Self::Kill)
    }

    pub(super) fn has_hit(self) -> bool {
        !matches!(self, Self::Start | Self::Interval | Self::Expire | Self::Signal)
    }
}

pub(crate) struct Rule {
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
    pub signal: Option<Name>,
}

pub(crate) struct Action {
    pub condition: Option<Formula>,
    pub aim: Aim,
    pub deed: Deed,
    /// The key that names the deed.
    pub verb: &'static str,
}

pub(crate) enum Aim {
    At(Party),
    Near { radius: Formula, condition: Option<Formula>, limit: u64 },
}

pub(crate) enum Deed {
    Modify {
        add: Option<Formula>,
        mul: Option<Formula>,
        set: Option<Formula>,
        tag: Option<Name>,
    },
    Cancel,
    /// Vars, by position.
    Set(Vec<(usize, Formula)>),
    Damage {
        amount: Formula,
        tags: Names,
        is_raw: bool,
    },
    Heal {
        amount: Formula,
        pool: Pool,
    },
    Apply {
        effect: usize,
        stacks: Option<Formula>,
        seconds: Option<Formula>,
    },
    Remove {
        effect: usize,
        stacks: Option<Formula>,
    },
    Pick(Vec<(Option<Formula>, Vec<Action>)>),
    Event {
        name: Name,
        data: Data,
    },
    Emit(Box<Emission>),
}

pub(crate) type Data = Vec<(Rc<str>, Formula)>;

pub(crate) struct Emission {
    /// For its type and its fixed fields.
    pub written: Rc<Emit>,
    /// Its number fields, in the order in which they are declared.
    pub numbers: [Option<Formula>; 2],
    pub text: Vec<Piece>,
    pub data: Data,
    pub audience: Option<Party>,
}

pub(crate) enum Piece {
    Literal(String),
    Name(Party),
    Value(Formula),
}

/// An expression, and its path within its effect.
pub(crate) struct Formula(pub Box<(Expr<Variable>, Text)>);

impl Formula {
    #[inline(always)]
    pub fn expr(&self) -> &Expr<Variable> {
        &self.0.0
    }

    pub fn path(&self) -> &Text {
        &self.0.1
    }
}

#[derive(Clone)]
pub(crate) enum Variable {
    Of(Party, Attribute),
    /// A tag, with its hash.
    Has(Party, Name, u64),
    StacksOf(Party, usize),
    HitBase,
    HitAmount,
    HitDealt,
    HitHealthBefore,
    HitDepth,
    HitIsAttack,
    HitHas(Name),
    Var(usize),
    Data(Name),
    Stacks,
    Time,
}

#[derive(Clone, Copy)]
pub(crate) enum Attribute {
    Exists,
    Alive,
    Ally,
    Health,
    MaxHealth,
    Stamina,
    MaxStamina,
}
