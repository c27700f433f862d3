//! How effects come, stack, tick, reload and go.

use super::format::{StackTimer, Trigger};
use super::instance::{Census, Instance, Source};
use super::program::{Effect, Formula, Library};
use super::run::{Chain, NOT_FINITE};
use crate::api::Event;
use crate::time::{Time, YEAR_MS};
use crate::values::Who;
use crate::world::{Slot, World};
use std::mem::discriminant;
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

    fn instance_mut(&mut self, slot: Slot, index: usize) -> &mut Instance {
        &mut self.entities.edit_unseen(slot).effects.instances[index]
    }

    /// Adds stacks, and returns whether that began a new instance, whose `start` is yet to fire.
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

    /// Sets an instance's stacks, tells of it if it now differs from `told`, and follows up.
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
            self.restat(slot);
        }
    }

    /// Works out an instance's stats again, and starts its interval if none is running.
    fn follow_stacks(&mut self, slot: Slot, index: usize) {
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
        if self.give(slot, effect, dose) == Some(true) {
            let serial = self.counters.serials;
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
            self.restat(slot);
        }
    }

    /// Takes the chosen instances off an entity, whose stats the caller then derives again.
    fn end_instances(&mut self, slot: Slot, is_ending: &dyn Fn(&Instance) -> bool) {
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
    pub(crate) fn give_spawn_effects(&mut self, slot: Slot) {
        let rules = self.rules.clone();
        let attaching = self.attaching(slot, &rules.library.attachable);
        for name in self.entities[slot].effects.listed.clone().iter() {
            rules.library.get(name).and_then(|effect| self.give(slot, effect, Dose::ONE));
        }
        self.attach(slot, attaching);
    }

    fn attaching(&mut self, slot: Slot, candidates: &[Rc<Effect>]) -> Vec<Rc<Effect>> {
        candidates.iter().filter(|effect| self.attaches(slot, effect)).cloned().collect()
    }

    fn attach(&mut self, slot: Slot, effects: Vec<Rc<Effect>>) {
        for effect in effects {
            let held = &self.entities[slot].effects;
            if held.position_of(effect.position).is_none()
                && self.burn(&effect, held.crowding()).is_some()
                && self.burn_output(&effect, effect.told_bytes()).is_some()
            {
                self.give(slot, &effect, Dose::ONE);
            }
        }
    }

    /// Fires `start` for the instances that an entity has gained from this serial on.
    pub(crate) fn start_effects(&mut self, slot: Slot, first_serial: u64) {
        self.fire_without_hit(Trigger::Start, slot, Chain::default(), &|instance| {
            instance.serial >= first_serial
        });
    }

    /// Offers each living entity the effects that the `old` library lacked.
    pub(crate) fn attach_new_effects(&mut self, slots: &[Slot], old: &Library) {
        let mut new = self.rules.library.attachable.clone();
        new.retain(|effect| old.get(&effect.name).is_none());
        for &slot in slots {
            new.retain(|effect| !self.runtime.fuel.is_dry(effect.pack));
            if self.entities[slot].is_alive() {
                let (first_serial, attaching) = (self.counters.serials + 1, self.attaching(slot, &new));
                self.attach(slot, attaching);
                self.start_effects(slot, first_serial);
                self.run_queue();
            }
        }
    }

    /// Moves an entity's instances to the effects of a new config. The caller derives its stats again.
    pub(crate) fn reload_effects(&mut self, slot: Slot) {
        let (rules, now) = (self.rules.clone(), self.clock.now);
        let successor = |old: &Instance| {
            rules.library.get(&old.effect.name).filter(|new| new.keep_on_death || !old.is_remnant)
        };
        self.end_instances(slot, &|old| successor(old).is_none());
        let mut overgrown = Vec::new();
        for index in 0..self.entities[slot].effects.instances.len() {
            let old = &self.entities[slot].effects.instances[index];
            let Some(effect) = successor(old) else { continue };
            let mut census = self.counters.census;
            census -= Census::of(&old.effect);
            census += Census::of(effect);
            if !census.fits() {
                overgrown.push(old.serial);
                let message = "the world cannot hold its new size, so it was ended; let fewer hold it";
                self.skip_with_problem(effect, &"".into(), message);
                continue;
            }
            self.counters.census = census;
            let mut new = old.record(now).into_instance(effect, old.is_remnant);
            // A handle that has stopped is never used again, so other shows get other handles.
            let kinds =
                |effect: &Effect| effect.shows.iter().map(|show| discriminant(&show.0)).collect::<Vec<_>>();
            if kinds(&old.effect) != kinds(effect) {
                new.serial = self.next_serial();
            }
            *self.instance_mut(slot, index) = new;
            self.follow_stacks(slot, index);
        }
        self.end_instances(slot, &|old| overgrown.contains(&old.serial));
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
