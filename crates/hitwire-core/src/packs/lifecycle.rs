//! How effects come, stack, tick and go.

use super::format::{StackTimer, Trigger};
use super::instance::{Census, Instance, Source};
use super::program::{Effect, Formula};
use super::run::{Chain, NOT_FINITE};
use crate::api::Event;
use crate::time::{Time, YEAR_MS};
use crate::values::{Name, Who};
use crate::world::{Slot, World};
use std::ops::Range;
use std::rc::Rc;

pub(super) const MOST_ON_ENTITY: usize = 256;

/// How much of an effect to give.
#[derive(Clone, Copy)]
pub(super) struct Dose {
    pub stacks: f64,
    /// In place of the effect's own lifetime.
    pub seconds: Option<f64>,
    pub source: Option<Slot>,
}

impl Dose {
    const ONE: Self = Self { stacks: 1.0, seconds: None, source: None };
}

fn timer_span(seconds: f64) -> Time {
    Time::from_ms((seconds * 1000.0).clamp(0.0, YEAR_MS)).max(Time::FRAME)
}

impl World {
    /// The value of a formula that reads only the stacks, or `None` after reporting it.
    fn at_stacks(&mut self, effect: &Effect, formula: &Formula, stacks: f64) -> Option<f64> {
        self.burn(effect, formula.expr().operations().into());
        let value = formula.at_stacks(stacks);
        if value.is_none() {
            self.skip_with_problem(effect, formula.path(), NOT_FINITE);
        }
        value
    }

    pub(super) fn instance_mut(&mut self, slot: Slot, index: usize) -> &mut Instance {
        &mut self.entities.edit_unseen(slot).effects.instances[index]
    }

    /// Adds stacks, and returns whether that began a new instance, whose `start` is yet to fire.
    /// The caller derives the stats again, once for all that it gives, as each time clamps health.
    fn give(&mut self, slot: Slot, effect: &Rc<Effect>, dose: Dose) -> Option<bool> {
        let (entity, now) = (&self.entities[slot], self.clock.now);
        let is_blocked = entity.effects.running().any(|held| held.effect.blocks.meets(&effect.tag_set));
        if !entity.is_alive() || is_blocked || dose.stacks < 1.0 {
            return None;
        }
        let held = entity.effects.position_of(effect.position);
        let old_stacks = held.map_or(0.0, |index| entity.effects.instances[index].stacks);
        let stacks = (old_stacks + dose.stacks.floor()).min(effect.stack.max as f64);
        let lifetime = match (dose.seconds, &effect.seconds) {
            (None, Some(own)) => Some(self.at_stacks(effect, own, stacks)?),
            (seconds, _) => seconds,
        };
        let lifetime = lifetime.map(timer_span);
        let index = held.or_else(|| self.add_instance(slot, effect))?;

        let source = dose
            .source
            .map(|source| Source { id: self.entities[source].id.clone(), life: self.entities[source].life });
        let instance = &mut self.entities.edit(slot).effects.instances[index];
        let told = instance.told();
        instance.source = source;
        instance.ends = match effect.stack.timer {
            StackTimer::Keep if held.is_some() => instance.ends,
            StackTimer::Extend if held.is_some() => {
                instance.ends.zip(lifetime).map(|(ends, more)| (ends + more).min(now + Time::YEAR))
            }
            _ => lifetime.map(|lifetime| now + lifetime),
        };
        self.set_stacks(slot, index, stacks, told);
        Some(held.is_none())
    }

    fn add_instance(&mut self, slot: Slot, effect: &Rc<Effect>) -> Option<usize> {
        let (index, mut census) = (self.entities[slot].effects.instances.len(), self.counters.census);
        census += Census::of(effect);
        if index >= MOST_ON_ENTITY || !census.fits() {
            let full = if index >= MOST_ON_ENTITY {
                "the entity has its 256 effects"
            } else {
                "the world has all the effects that it can hold"
            };
            self.skip_with_problem(
                effect,
                &"".into(),
                &format!("{full}, so this one was not given; let some end"),
            );
            return None;
        }
        self.counters.census = census;
        let instance = Instance::new(effect.clone(), self.next_serial(), self.clock.now);
        let effects = &mut self.entities.edit(slot).effects;
        effects.instances.reserve_exact(1);
        effects.instances.push(instance);
        effects.relisten();
        Some(index)
    }

    /// Sets an instance's stacks, and tells of it if it now differs from `told`.
    fn set_stacks(
        &mut self,
        slot: Slot,
        index: usize,
        stacks: f64,
        told: (f64, Option<crate::Id>, Option<Time>),
    ) {
        let instance = &mut self.entities.edit(slot).effects.instances[index];
        let is_changed = std::mem::replace(&mut instance.stacks, stacks) != stacks;
        if instance.told() != told {
            self.send_event(self.entities[slot].effects.instances[index].applied(self.clock.ms, Who(slot)));
        }
        if is_changed {
            self.follow_stacks(slot, index);
        }
    }

    /// Works out an instance's stats again, and starts its interval if none is running.
    pub(super) fn follow_stacks(&mut self, slot: Slot, index: usize) {
        let effect = self.instance_mut(slot, index).effect.clone();
        self.burn(&effect, effect.scaling_cost());
        for failed in self.instance_mut(slot, index).rescale(&effect) {
            self.skip_with_problem(&effect, failed.path(), NOT_FINITE);
        }
        let instance = self.instance_mut(slot, index);
        if instance.next_interval.is_none() && !instance.is_remnant {
            self.schedule_interval(slot, index, &effect);
        }
    }

    fn schedule_interval(&mut self, slot: Slot, index: usize, effect: &Effect) {
        let stacks = self.entities[slot].effects.instances[index].stacks;
        let seconds = effect.every.as_ref().and_then(|every| self.at_stacks(effect, every, stacks));
        self.instance_mut(slot, index).next_interval =
            seconds.map(|seconds| self.clock.now + timer_span(seconds));
    }

    pub(super) fn apply(&mut self, slot: Slot, effect: &Rc<Effect>, dose: Dose, chain: Chain) {
        let Some(is_new) = self.give(slot, effect, dose) else { return };
        let serial = self.counters.serials;
        self.restat(slot);
        if is_new {
            self.fire_without_hit(Trigger::Start, slot, chain, &|instance| instance.serial == serial);
        }
    }

    pub(crate) fn apply_from_host(&mut self, slot: Slot, effect: &Rc<Effect>, source: Option<Slot>) {
        self.apply(slot, effect, Dose { source, ..Dose::ONE }, Chain::default());
    }

    pub(crate) fn remove_stacks(&mut self, slot: Slot, effect: &Effect, stacks: f64) {
        let effects = &self.entities[slot].effects;
        let Some(index) = effects.position_of(effect.position).filter(|_| stacks >= 1.0) else { return };
        let told = effects.instances[index].told();
        if told.0 > stacks.floor() {
            self.set_stacks(slot, index, told.0 - stacks.floor(), told);
        } else {
            self.end_instances(slot, &|instance| instance.effect.position == effect.position);
        }
        self.restat(slot);
    }

    /// Takes the chosen instances off an entity, whose stats the caller then derives again.
    pub(super) fn end_instances(&mut self, slot: Slot, is_ending: &dyn Fn(&Instance) -> bool) {
        let mut instances = std::mem::take(&mut self.entities.edit(slot).effects.instances);
        instances.retain(|instance| {
            let ends = is_ending(instance);
            if ends {
                self.counters.census -= Census::of(&instance.effect);
                self.tell_removed(slot, instance);
            }
            !ends
        });
        instances.shrink_to_fit();
        let effects = &mut self.entities.edit(slot).effects;
        effects.instances = instances;
        effects.relisten();
    }

    pub(crate) fn tell_removed(&mut self, slot: Slot, instance: &Instance) {
        if !instance.is_remnant {
            self.tell(slot, |time_ms, entity| Event::EffectRemoved {
                time_ms,
                entity,
                effect: instance.effect.name.clone(),
            });
        }
    }

    pub(crate) fn end_effects_at_death(&mut self, slot: Slot) {
        for index in 0..self.entities[slot].effects.instances.len() {
            let instance = self.instance_mut(slot, index);
            let effect = instance.effect.name.clone();
            (instance.is_remnant, instance.ends, instance.next_interval) = (true, None, None);
            self.tell(slot, |time_ms, entity| Event::EffectRemoved { time_ms, entity, effect });
        }
        self.end_instances(slot, &|instance| !instance.effect.keep_on_death);
    }

    /// Readies an entity for a new life.
    pub(crate) fn reset_effects(&mut self, slot: Slot) {
        self.end_instances(slot, &|_| true);
        self.counters.census.marks -= std::mem::take(&mut self.entities.edit(slot).effects.streams).len();
    }

    /// Gives a bare entity its listed effects, and then those that attach to it.
    pub(crate) fn give_spawn_effects(&mut self, slot: Slot) -> Range<u64> {
        let rules = self.rules.clone();
        let listed = self.entities[slot].effects.listed.clone();
        self.give_first(slot, &listed, &rules.library.attachable)
    }

    /// Gives the `listed` effects and the `candidates` that attach, and returns their instances' serials.
    pub(super) fn give_first(
        &mut self,
        slot: Slot,
        listed: &[Name],
        candidates: &[Rc<Effect>],
    ) -> Range<u64> {
        let (rules, first_serial) = (self.rules.clone(), self.counters.serials + 1);
        let attaching: Vec<_> = candidates.iter().filter(|effect| self.attaches(slot, effect)).collect();
        for effect in listed.iter().filter_map(|name| rules.library.get(name)) {
            self.give(slot, effect, Dose::ONE);
        }
        for effect in attaching {
            let held = &self.entities[slot].effects;
            if held.position_of(effect.position).is_none()
                && self.burn(effect, held.crowding()).is_some()
                && self.burn_output(effect, effect.told_bytes()).is_some()
            {
                self.give(slot, effect, Dose::ONE);
            }
        }
        first_serial..self.counters.serials + 1
    }

    /// Fires `start` for an entity's instances with these serials.
    pub(crate) fn start_effects(&mut self, slot: Slot, serials: Range<u64>) {
        self.fire_without_hit(Trigger::Start, slot, Chain::default(), &|instance| {
            serials.contains(&instance.serial)
        });
    }

    /// An entity's due intervals are one trigger and its expiries another, each followed by the queue.
    pub(crate) fn run_effect_timers(&mut self, slot: Slot) {
        let now = Some(self.clock.now);
        if self.entities[slot].effects.instances.iter().any(|instance| instance.next_interval == now) {
            self.fire_without_hit(Trigger::Interval, slot, Chain::default(), &|instance| {
                instance.next_interval == now
            });
            for index in 0..self.entities[slot].effects.instances.len() {
                let instance = &self.entities[slot].effects.instances[index];
                if instance.next_interval == now {
                    let effect = instance.effect.clone();
                    self.burn(&effect, 1 + self.entities[slot].effects.crowding() / 8);
                    self.schedule_interval(slot, index, &effect);
                }
            }
            self.run_queue();
        }
        if self.entities[slot].effects.instances.iter().any(|instance| instance.ends == now) {
            self.fire_without_hit(Trigger::Expire, slot, Chain::default(), &|instance| instance.ends == now);
            self.end_instances(slot, &|instance| instance.ends == now);
            self.restat(slot);
            self.run_queue();
        }
    }
}
