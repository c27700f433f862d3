//! Results as numbers that the shim reads straight from wasm memory. `js/src/tape.ts` is the reader.
//!
//! A tape is a header, and then one record for each event and each directive: its kind and its
//! fields. An entity is its slot. What is too rare to have a record goes aside, as JSON.

use hitwire_core::{Directive, Event, Name, Names, Outcome, Output, Prop, Who};
use hitwire_json::Writer;
use serde::Serialize;
use std::rc::Rc;

const NONE: f64 = -1.0;
/// How many shared values the shim holds at once.
const SHARED: usize = 64;

#[derive(Clone, Copy)]
enum Record {
    Aside,
    Damaged,
    Healed,
    Died,
    Vitals,
    Revealed,
    Disguised,
    EffectRemoved,
    Appearance,
    Control,
    Spin,
    Flip,
}

/// A value that recurs, which crosses once and is then referred to by its place.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum Shared {
    Name(Name),
    Tags(Names),
    Prop(Rc<Prop>),
}

#[derive(Default)]
pub(crate) struct Tape {
    numbers: Vec<f64>,
    asides: Writer,
    shared: Vec<Shared>,
    /// The place that the next new shared value takes.
    next_shared: usize,
}

#[inline(always)]
fn slot(who: &Who) -> f64 {
    who.slot.into()
}

#[inline(always)]
fn slot_or_none(who: &Option<Who>) -> f64 {
    who.as_ref().map_or(NONE, slot)
}

impl Tape {
    /// World time, how many events and directives there are, and the slots that were filled or vacated.
    pub fn write_summary(&mut self, output: &Output) -> usize {
        self.numbers.clear();
        self.push([output.time_ms, output.count() as f64, 0.0]);
        for event in &output.events {
            match event {
                Event::Spawned { entity, .. } => self.push([slot(entity), 1.0]),
                Event::Despawned { entity, .. } => self.push([slot(entity), 0.0]),
                _ => {}
            }
        }
        self.numbers[2] = (self.numbers.len() / 2 - 1) as f64;
        self.numbers.as_ptr().expose_provenance()
    }

    #[inline(always)]
    pub fn write_hit(&mut self, output: &Output, outcome: &Outcome) -> usize {
        let Outcome { amount, dealt, health, killed, blocked, tags } = outcome;
        let blocked = blocked.map_or(0, |reason| reason as u8 + 1);
        let (events, directives, tags) =
            (output.events.len() as f64, output.directives.len() as f64, self.tags(tags));
        self.numbers.clear();
        self.push([
            output.time_ms,
            events,
            directives,
            *amount,
            *dealt,
            *health,
            f64::from(*killed),
            blocked.into(),
            tags,
        ]);
        self.write_records(output)
    }

    pub fn write_tick(&mut self, output: &Output, pending_ms: f64) -> usize {
        self.numbers.clear();
        self.push([output.time_ms, output.events.len() as f64, output.directives.len() as f64, pending_ms]);
        self.write_records(output)
    }

    pub fn take_asides(&mut self) -> String {
        std::mem::take(&mut self.asides.text) + "]"
    }

    #[inline(always)]
    fn push<const COUNT: usize>(&mut self, numbers: [f64; COUNT]) {
        self.numbers.extend_from_slice(&numbers);
    }

    #[inline(never)]
    fn record(&mut self, kind: Record, time_ms: f64, entity: &Who, fields: &[f64]) {
        self.push([f64::from(kind as u8), time_ms, slot(entity)]);
        fields.iter().for_each(|&field| self.numbers.push(field));
    }

    #[inline(always)]
    fn write_records(&mut self, output: &Output) -> usize {
        for event in &output.events {
            if let Event::Damaged { time_ms, entity, source, amount, dealt, health, tags, indirect, effect } =
                event
            {
                let (kind, source, indirect) =
                    (f64::from(Record::Damaged as u8), slot_or_none(source), f64::from(*indirect));
                let (tags, effect) = (self.tags(tags), self.name(effect.as_ref()));
                self.push([
                    kind,
                    *time_ms,
                    slot(entity),
                    source,
                    *amount,
                    *dealt,
                    *health,
                    tags,
                    indirect,
                    effect,
                ]);
            } else {
                self.write_event(event);
            }
        }
        output.directives.iter().for_each(|directive| self.write_directive(directive));
        self.numbers.as_ptr().expose_provenance()
    }

    #[inline(never)]
    fn write_event(&mut self, event: &Event) {
        match event {
            Event::Healed { time_ms, entity, amount, health } => {
                self.record(Record::Healed, *time_ms, entity, &[*amount, *health])
            }
            Event::Died { time_ms, entity, killer } => {
                self.record(Record::Died, *time_ms, entity, &[slot_or_none(killer)])
            }
            Event::Vitals { time_ms, entity, vitals: v } => {
                self.record(
                    Record::Vitals,
                    *time_ms,
                    entity,
                    &[v.alive.into(), v.health, v.max_health, v.stamina, v.max_stamina],
                );
            }
            Event::Revealed { time_ms, entity } => self.record(Record::Revealed, *time_ms, entity, &[]),
            Event::Disguised { time_ms, entity } => self.record(Record::Disguised, *time_ms, entity, &[]),
            Event::EffectRemoved { time_ms, entity, effect } => {
                let effect = self.name(Some(effect));
                self.record(Record::EffectRemoved, *time_ms, entity, &[effect]);
            }
            rare => self.record_aside(rare),
        }
    }

    #[inline(never)]
    fn write_directive(&mut self, directive: &Directive) {
        match directive {
            Directive::Appearance { time_ms, entity, appearance } => {
                let (shape, evolution) =
                    (self.name(appearance.shape.as_ref()), self.name(appearance.evolution.as_ref()));
                let [first, second] =
                    appearance.colors.map_or([NONE; 2], |colors| colors.0.map(|color| color.0.into()));
                let prop = appearance.prop.clone().map_or(NONE, |prop| self.share(Shared::Prop(prop)));
                self.record(
                    Record::Appearance,
                    *time_ms,
                    entity,
                    &[appearance.scale, shape, evolution, first, second, prop, appearance.height],
                );
            }
            Directive::Control { time_ms, entity, control } => {
                let (mode, target) = (f64::from(control.mode as u8), control.target.unwrap_or_default());
                let has_target = control.target.is_some().into();
                self.record(
                    Record::Control,
                    *time_ms,
                    entity,
                    &[mode, has_target, target.x, target.y, target.z, control.speed_multiplier],
                );
            }
            Directive::Spin { time_ms, entity, degrees_per_second, duration_ms } => {
                self.record(Record::Spin, *time_ms, entity, &[*degrees_per_second, *duration_ms]);
            }
            Directive::Flip { time_ms, entity } => self.record(Record::Flip, *time_ms, entity, &[]),
            rare => self.record_aside(rare),
        }
    }

    fn record_aside(&mut self, value: &impl Serialize) {
        self.numbers.push(f64::from(Record::Aside as u8));
        self.set_aside(value);
    }

    fn set_aside(&mut self, value: &impl Serialize) {
        self.asides.text.push(if self.asides.text.is_empty() { '[' } else { ',' });
        self.asides.write(value);
    }

    #[inline(always)]
    fn tags(&mut self, tags: &Names) -> f64 {
        if tags.is_empty() { NONE } else { self.share(Shared::Tags(tags.clone())) }
    }

    #[inline(always)]
    fn name(&mut self, name: Option<&Name>) -> f64 {
        name.map_or(NONE, |name| self.share(Shared::Name(name.clone())))
    }

    /// A shared value's place. For a new one, that is plus [`SHARED`], and the value goes aside.
    #[inline(never)]
    fn share(&mut self, value: Shared) -> f64 {
        if let Some(place) = self.shared.iter().position(|shared| *shared == value) {
            return place as f64;
        }
        self.set_aside(&value);
        let place = self.next_shared;
        self.next_shared = (place + 1) % SHARED;
        match self.shared.get_mut(place) {
            Some(old) => *old = value,
            None => self.shared.push(value),
        }
        (place + SHARED) as f64
    }
}
