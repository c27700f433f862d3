//! Packs as they run: checked, with every name resolved.

mod action;
mod formula;

use crate::Lack;
use crate::format::{AtWall, StackPer, StackTimer, Target};
use crate::stats::{StatBook, StatId};
use hitwire_mechanics::Show;
use hitwire_model::print::quote;
use hitwire_model::{
    Code, Colors, Error, MAX_NUMBER, Name, Result, Sprite, Table, Tag, Tags, Text, Trigger, Triggers, sort_by,
};
use std::sync::Arc;

pub use action::{
    Abilities, Action, ActionKind, Aim, Assignments, Branch, Cancellation, ColorFormula, Confirmed,
    Coordinates, Emission, Gift, GivenVars, Ignored, Launched, Modification, Offered, Piece, Place, Push,
    Quantities, Quantity, Removal, Search, Settable, Steps, Summon, Template, Toward,
};
pub use formula::{Attribute, Formula, Relation, Variable};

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
    /// The effects of each pool, each with the place of that pool in its `offer`.
    pub pools: Table<Vec<(EffectId, usize)>>,
    pub stats: StatBook,
    /// Those that any effect has a rule for.
    pub triggers: Triggers,
    /// Whether any rule reads `hit.isFirst`, so that swings must be remembered.
    pub counts_swings: bool,
    /// Each rule's stream of rolls with its pack, in order.
    pub(crate) streams: Vec<(u64, usize)>,
}

/// How far a pack is trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// The game's own, which a budget excepts.
    Own,
    /// A mod under a budget.
    Mod,
    /// Any pack of a world with no budget.
    Free,
}

pub struct PackInfo {
    pub id: Name,
    /// With the config's overrides.
    pub params: Table<f64>,
    /// Its position in the config.
    pub listed_at: usize,

    pub rule_count: usize,
    pub standing: Standing,
    /// A hash of all of it that can change a result. Whoever has its text fills this in.
    pub fingerprint: u64,
    /// The game's units in one of the pack's.
    pub unit: f64,
    /// Why none of its effects can act in this game, if none can.
    pub idle: Option<Lack>,
    /// The stats that its shots read of their shooter, and so take along.
    pub shot_stats: Vec<StatId>,
}

impl PackInfo {
    /// An asset's key as it goes out. That of the mod's own file takes the pack's id, so that two mods never clash.
    pub(crate) fn asset(&self, key: &Text) -> Text {
        match key.strip_prefix("./") {
            Some(path) => Text::clipped(&format!("mod:{}/{path}", self.id)),
            None => key.clone(),
        }
    }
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

impl EffectId {
    /// That of an optional pack which is not loaded. No compiled rule keeps it.
    pub(crate) const ABSENT: Self = Self(usize::MAX);
}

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub fn meets_any(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| self.has(tag.key()))
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|&tag| other.has(tag))
    }
}

pub const TRIGGER_COUNT: usize = Trigger::ALL.len();

pub struct Effect {
    /// `pack:effect`.
    pub name: Name,
    /// The hash of its name, which tells it from others quickly, even under other rules.
    pub key: u64,
    pub costs: EffectCosts,
    pub id: EffectId,
    pub pack: usize,
    pub pack_id: Name,
    pub standing: Standing,
    /// The game's units in one of its pack's.
    pub unit: f64,
    pub attach: Option<Formula>,
    /// A hash of its `attach` and of the params that that reads.
    pub attach_key: u64,
    pub vars: Table<f64>,
    pub tags: Tags,
    pub tag_set: TagSet,
    pub blocks: TagSet,

    pub stats: Vec<Modifier>,
    /// Whether its modifiers read more than params and stacks.
    pub is_live: bool,
    pub holds: bool,
    pub protects: bool,
    pub colors: Option<Colors>,
    pub sprite: Option<Arc<Sprite>>,
    /// Its weight in each pool.
    pub offer: Table<Formula>,
    /// Each with its volume's formula.
    pub shows: Vec<(Show, Option<Formula>)>,
    pub seconds: Option<Formula>,
    pub every: Option<Formula>,
    /// The stats of its holder that its `every` reads.
    pub hastes: Vec<StatId>,
    pub turns: Option<Formula>,
    pub stack: Stacking,
    pub persists: bool,
    pub ability: Option<Box<Ability>>,
    pub shot: Option<Box<Shot>>,
    pub counts_swings: bool,
    pub keep_on_death: bool,
    pub rules: Vec<Rule>,
    /// Those that it has a rule for.
    pub triggers: Triggers,
    /// By trigger, one bit for each of its rules that is on it.
    pub listeners: [u64; TRIGGER_COUNT],
    /// The same for those that hear hits which are no attack.
    pub indirect: u64,
    /// How many of its rules have a gate.
    pub gates: usize,
}

impl Effect {
    #[inline]
    pub fn is_automatic(&self) -> bool {
        self.ability.as_ref().is_some_and(|ability| ability.is_automatic)
    }

    /// The formulas that are worked out when it is applied or its stacks change.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let timers = [&self.seconds, &self.every, &self.turns, &self.stack.max];

        self.stats.iter().flat_map(Modifier::formulas).chain(timers.into_iter().flatten())
    }
}

#[derive(Clone, Copy, Default)]
pub struct EffectCosts {
    /// The bytes of its name as JSON.
    pub name_bytes: usize,
    /// The fuel for its formulas, each time that its stacks change.
    pub formulas: u32,
    /// The fuel for applying or removing it. That also pays for its end, which cannot be refused.
    pub change: u32,
    /// What it adds to each change of an entity that holds many effects.
    pub crowding: u32,
    /// The room that one instance takes. A unit is some 40 bytes, in memory and in a snapshot.
    pub room: usize,
}

pub struct Modifier {
    pub stat: StatId,
    /// Its add, mul, min and max.
    pub parts: [Option<Formula>; 4],
    pub condition: Option<Formula>,
}

impl Modifier {
    /// The parts that change nothing.
    pub const NEUTRAL: [f64; 4] = [0.0, 1.0, -MAX_NUMBER, MAX_NUMBER];

    /// Its parts, by a way to work out a formula. One that fails changes nothing.
    pub fn parts_by<'m>(&'m self, value: &mut dyn FnMut(&'m Formula) -> Option<f64>) -> [f64; 4] {
        let mut parts = Self::NEUTRAL;
        if self.condition.as_ref().is_none_or(|condition| value(condition).is_some_and(|holds| holds != 0.0))
        {
            for (part, formula) in parts.iter_mut().zip(&self.parts) {
                *part = formula.as_ref().and_then(&mut *value).unwrap_or(*part);
            }
        }
        parts
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.parts.iter().chain([&self.condition]).flatten()
    }
}

pub struct Stacking {
    /// `None` is 1.
    pub max: Option<Formula>,
    pub timer: StackTimer,
    pub per: StackPer,
    pub instances: usize,
}

pub struct Shot {
    pub speed: Option<Formula>,
    pub radius: Option<Formula>,
    pub length: Option<Formula>,
    pub arc: Option<Formula>,
    pub hits: Option<Formula>,
    pub rehit: Option<Formula>,
    pub seek: Option<Formula>,
    pub turn: Option<Formula>,
    pub orbit: Option<Formula>,
    pub condition: Option<Formula>,
    pub walls: AtWall,
    /// The stats that it reads of its shooter.
    pub stats: Vec<StatId>,
}

pub struct Ability {
    pub cost: Quantities,
    pub cooldown: Option<Formula>,
    pub cooldown_turns: Option<Formula>,
    pub range: Option<Formula>,
    pub condition: Option<Formula>,
    pub while_held: bool,
    pub target: Target,
    pub is_automatic: bool,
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
