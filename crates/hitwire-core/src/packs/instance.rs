//! The effects that an entity holds.

use super::format::Trigger;
use super::fuel::PER_OUTPUT;
use super::program::{Effect, Formula, STAT_COUNT, Variable};
use crate::api::Event;
use crate::time::Time;
use crate::values::{Id, Name, Names, Who, saturate};
use crate::world::{Lasting, Playing, Show, Stats};
use hitwire_expr::{Env, Fault};
use hitwire_json::{Table, sort_by};
use serde::{Deserialize, Serialize};
use std::ops::{AddAssign, SubAssign};
use std::rc::Rc;

/// The memory that packs hold in a world, counted against its limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    /// Each instance counts once, and once more for every var.
    pub instances: usize,
    /// Each rule's gate on each instance, and each rule's stream of rolls on each entity. Unusually
    /// long text counts too, as `sync` repeats it for every instance.
    pub marks: usize,
}

impl Census {
    pub const MOST: Self = Self { instances: 1_000_000, marks: 4_000_000 };

    pub fn of(effect: &Effect) -> Self {
        Self {
            instances: 1 + effect.vars.len(),
            marks: effect.gates + effect.told_bytes().saturating_sub(128) / 16,
        }
    }

    pub fn fits(self) -> bool {
        self.instances <= Self::MOST.instances && self.marks <= Self::MOST.marks
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Self) {
        self.instances += other.instances;
        self.marks += other.marks;
    }
}

impl SubAssign for Census {
    fn sub_assign(&mut self, other: Self) {
        self.instances -= other.instances;
        self.marks -= other.marks;
    }
}

/// One life of the entity that applied an effect.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Source {
    pub id: Id,
    pub life: u64,
}

/// In this order, so that asking a rule reads one cache line of it.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Instance {
    pub effect: Rc<Effect>,
    pub vars: Vec<f64>,
    pub serial: u64,
    pub stacks: f64,
    pub source: Option<Source>,
    pub started: Time,
    pub ends: Option<Time>,
    pub next_interval: Option<Time>,
    /// By gate, when its rule may be asked again.
    pub gates: Vec<Time>,
    /// Its effect's stats, and then its shows' volumes, at these stacks.
    pub(super) scaled: Vec<f64>,
    /// Whether only its stats and colours are left, on a corpse.
    pub is_remnant: bool,
}

/// An effect that an entity holds.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EffectState {
    /// `"pack:effect"`.
    effect: Name,
    stacks: f64,
    /// `null` if it is endless.
    remaining_ms: Option<f64>,
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Map<f64>"))]
    vars: Table<f64>,
}

/// For formulas that read only the stacks.
struct AtStacks(f64);

impl Env<Variable> for AtStacks {
    fn read(&mut self, _: &Variable) -> Result<f64, Fault> {
        Ok(self.0)
    }

    fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> {
        Err(Fault::Unavailable)
    }
}

impl Formula {
    pub(super) fn at_stacks(&self, stacks: f64) -> Option<f64> {
        self.expr().eval(&mut AtStacks(stacks)).ok().map(saturate)
    }
}

impl Effect {
    /// Each formula behind an instance's `scaled`, with the value that changes nothing.
    pub(super) fn scaling(&self) -> impl Iterator<Item = (Option<&Formula>, f64)> {
        let stats =
            self.stats.iter().enumerate().map(|(index, formula)| (formula.as_ref(), (index % 2) as f64));
        stats.chain(self.shows.iter().map(|show| (show.1.as_ref(), 1.0)))
    }

    /// The fuel for following a change of its stacks.
    pub(super) fn scaling_cost(&self) -> u64 {
        let operations = self.scaling().filter_map(|(formula, _)| Some(formula?.expr().operations()));
        u64::from(operations.sum::<u32>()) + PER_OUTPUT * self.shows.len() as u64
    }
}

impl Instance {
    pub fn new(effect: Rc<Effect>, serial: u64, started: Time) -> Self {
        Self {
            serial,
            stacks: 0.0,
            source: None,
            started,
            ends: None,
            next_interval: None,
            vars: effect.vars.iter().map(|row| row.1).collect(),
            gates: vec![Time::default(); effect.gates],
            scaled: Vec::new(),
            is_remnant: false,
            effect,
        }
    }

    /// Works out its stats and volumes again, and returns the formulas that were not finite.
    pub(super) fn rescale<'e>(&mut self, effect: &'e Effect) -> Vec<&'e Formula> {
        let mut failed = Vec::new();
        self.scaled.clear();
        for (formula, neutral) in effect.scaling() {
            let value = formula.and_then(|formula| formula.at_stacks(self.stacks));
            failed.extend(formula.filter(|_| value.is_none()));
            self.scaled.push(value.unwrap_or(neutral));
        }
        failed
    }

    /// What `effectApplied` tells of it.
    pub fn told(&self) -> (f64, Option<Id>, Option<Time>) {
        (self.stacks, self.source.as_ref().map(|source| source.id.clone()), self.ends)
    }

    pub fn applied(&self, time_ms: f64, entity: Who) -> Event {
        let (stacks, source, ends) = self.told();
        Event::EffectApplied {
            time_ms,
            entity,
            effect: self.effect.name.clone(),
            stacks,
            source,
            ends_ms: ends.map(Time::ms),
        }
    }

    pub fn named_vars(&self) -> Table<f64> {
        Table::new(
            self.effect.vars.iter().zip(&self.vars).map(|(row, &value)| (row.0.clone(), value)).collect(),
        )
    }

    pub fn state(&self, now: Time) -> EffectState {
        let remaining_ms = self.ends.map(|ends| (ends - now).ms());
        EffectState {
            effect: self.effect.name.clone(),
            stacks: self.stacks,
            remaining_ms,
            vars: self.named_vars(),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Effects {
    /// One bit for each trigger that it has a rule for, so that a hit skips the others at no cost.
    pub triggers: u16,
    /// In the order first gained.
    pub(super) instances: Vec<Instance>,
    /// The rolls spent in this life, by stream, in order.
    pub(super) streams: Vec<(u64, u64)>,
    /// Those that it gets at spawn and at each respawn.
    pub listed: Names,
}

impl Effects {
    #[inline(always)]
    pub fn hears(&self, trigger: Trigger) -> bool {
        self.triggers & trigger.bit() != 0
    }

    /// Whether it has a rule for any trigger of a hit, which all come before `Start`.
    #[inline(always)]
    pub fn hears_hits(&self) -> bool {
        self.triggers & (Trigger::Start.bit() - 1) != 0
    }

    /// To call whenever instances come or go.
    pub(super) fn relisten(&mut self) {
        self.triggers = self.running().fold(0, |bits, instance| bits | instance.effect.triggers);
    }

    pub fn running(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| !instance.is_remnant)
    }

    pub fn serials(&self) -> impl Iterator<Item = u64> {
        self.instances.iter().map(|instance| instance.serial)
    }

    pub fn named(&self, name: &Name) -> Option<&Instance> {
        self.running().find(|instance| instance.effect.name == *name)
    }

    pub(super) fn position_of(&self, effect: usize) -> Option<usize> {
        self.instances.iter().position(|instance| instance.effect.position == effect && !instance.is_remnant)
    }

    /// The extra fuel for looking through an unusually long list of them.
    #[inline(always)]
    pub(super) fn crowding(&self) -> u64 {
        self.instances.len().saturating_sub(8) as u64
    }

    pub fn census(&self) -> Census {
        let mut census = Census { instances: 0, marks: self.streams.len() };
        self.instances.iter().for_each(|instance| census += Census::of(&instance.effect));
        census
    }

    pub fn next_timer(&self) -> Time {
        let next = |instance: &Instance| {
            instance.ends.unwrap_or(Time::NEVER).min(instance.next_interval.unwrap_or(Time::NEVER))
        };
        self.instances.iter().fold(Time::NEVER, |first, instance| first.min(next(instance)))
    }

    pub fn shape_stats(&self, stats: &mut Stats) {
        stats.protected |= self.running().any(|instance| instance.effect.protects);
        let mut modifying: Vec<&Instance> =
            self.instances.iter().filter(|instance| !instance.effect.stats.is_empty()).collect();
        sort_by(&mut modifying, |a, b| a.effect.position.cmp(&b.effect.position));
        let floors = [stats.max_health.min(1.0), 0.0, 0.0, 0.0, 0.0];
        let all: [&mut f64; STAT_COUNT] = [
            &mut stats.max_health,
            &mut stats.scale,
            &mut stats.speed,
            &mut stats.damage,
            &mut stats.healing,
        ];
        for (index, stat) in all.into_iter().enumerate() {
            let (mut adds, mut muls) = (0.0, 1.0);
            for instance in &modifying {
                adds += instance.scaled[2 * index];
                muls *= instance.scaled[2 * index + 1];
            }
            *stat = saturate((*stat + adds) * muls).max(floors[index]);
        }
    }

    pub fn contribute(&self, lasting: &mut Lasting) {
        for Instance { effect, serial, started, ends, scaled, is_remnant, .. } in &self.instances {
            lasting.appearance.colors = effect.colors.or(lasting.appearance.colors);
            if *is_remnant {
                continue;
            }
            if effect.holds {
                lasting.hold();
            }
            for (index, (show, _)) in effect.shows.iter().enumerate() {
                let mut show = show.clone();
                if let Show::Music { volume, .. } = &mut show {
                    *volume = scaled[effect.stats.len() + index].clamp(0.0, 1.0);
                }
                lasting.playing.push(Playing {
                    serial: *serial,
                    index,
                    show,
                    started: *started,
                    ends: *ends,
                });
            }
        }
    }
}
