//! Results as numbers that the shim reads straight from wasm memory. `js/src/tape.ts` is the reader.
//!
//! A tape is rows of ten numbers: a header, and then a row for each event and each directive, with
//! its kind, time, entity and fields. An entity is its slot. What is too rare to have a kind of its
//! own goes aside, as JSON.

use hitwire_core::{Directive, Event, Name, Names, Outcome, Output, Prop, Who, World};
use serde::Serialize;
use std::rc::Rc;

type Row = [f64; 10];

const NONE: f64 = -1.0;
/// How many shared values the shim holds at once.
const SHARED: usize = 64;

#[derive(Clone, Copy)]
enum Kind {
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
    Spawned,
    Despawned,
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
    rows: Vec<Row>,
    /// A JSON array, less its closing bracket.
    asides: String,
    shared: Vec<Shared>,
    /// The place that the next new shared value takes.
    next_shared: usize,
}

#[inline(always)]
fn row<const COUNT: usize>(kind: Kind, time_ms: &f64, entity: &Who, fields: [f64; COUNT]) -> Row {
    let mut row = [(kind as u8).into(), *time_ms, entity.0.into(), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    row[3..3 + COUNT].copy_from_slice(&fields);
    row
}

#[inline(always)]
fn slot_or_none(who: &Option<Who>) -> f64 {
    who.map_or(NONE, |who| who.0.into())
}

impl Tape {
    /// For a call that answered in JSON: only the slots that it filled or vacated.
    pub fn write_summary(&mut self, output: &Output) -> usize {
        self.rows.clear();
        self.rows.push(Row::default());
        for event in &output.events {
            let (kind, entity) = match event {
                Event::Spawned { entity, .. } => (Kind::Spawned, entity),
                Event::Despawned { entity, .. } => (Kind::Despawned, entity),
                _ => continue,
            };
            self.rows.push(row(kind, &0.0, entity, []));
        }
        self.close(output, [(self.rows.len() - 1) as f64, 0.0, 0.0, 0.0, 0.0, 0.0])
    }

    #[inline(never)]
    pub fn write_hit(&mut self, world: &World, outcome: &Outcome) -> usize {
        let Outcome { amount, dealt, health, killed, blocked, tags } = outcome;
        let blocked = blocked.map_or(0, |reason| reason as u8 + 1);
        self.write_rows(world);
        let tags = self.tags(world, tags);
        self.close(world.output(), [*amount, *dealt, *health, (*killed).into(), blocked.into(), tags])
    }

    pub fn write_tick(&mut self, world: &World, pending_ms: f64) -> usize {
        self.write_rows(world);
        self.close(world.output(), [pending_ms, 0.0, 0.0, 0.0, 0.0, 0.0])
    }

    pub fn take_asides(&mut self) -> String {
        std::mem::take(&mut self.asides) + "]"
    }

    /// Fills in the header, and returns the tape's address.
    #[inline(always)]
    fn close(&mut self, output: &Output, [a, b, c, d, e, f]: [f64; 6]) -> usize {
        let (events, directives) = (output.events.len() as f64, output.directives.len() as f64);
        self.rows[0] = [output.time_ms, events, directives, self.asides.len() as f64, a, b, c, d, e, f];
        self.rows.as_ptr().expose_provenance()
    }

    #[inline(never)]
    fn write_rows(&mut self, world: &World) {
        // The header keeps its place, as `close` overwrites it.
        self.rows.truncate(1);
        if self.rows.is_empty() {
            self.rows.push(Row::default());
        }
        for event in &world.output().events {
            if let Event::Damaged { time_ms, entity, source, amount, dealt, health, tags, indirect, effect } =
                event
            {
                let (tags, effect) = (self.tags(world, tags), self.name(world, effect.as_ref()));
                let fields =
                    [slot_or_none(source), *amount, *dealt, *health, tags, (*indirect).into(), effect];
                self.rows.push(row(Kind::Damaged, time_ms, entity, fields));
            } else {
                self.write_event(world, event);
            }
        }
        for directive in &world.output().directives {
            self.write_directive(world, directive);
        }
    }

    #[inline(never)]
    fn write_event(&mut self, world: &World, event: &Event) {
        let row = match event {
            Event::Healed { time_ms, entity, amount, health } => {
                row(Kind::Healed, time_ms, entity, [*amount, *health])
            }
            Event::Died { time_ms, entity, killer } => {
                row(Kind::Died, time_ms, entity, [slot_or_none(killer)])
            }
            Event::Vitals { time_ms, entity, vitals: v } => row(
                Kind::Vitals,
                time_ms,
                entity,
                [v.alive.into(), v.health, v.max_health, v.stamina, v.max_stamina],
            ),
            Event::Revealed { time_ms, entity } => row(Kind::Revealed, time_ms, entity, []),
            Event::Disguised { time_ms, entity } => row(Kind::Disguised, time_ms, entity, []),
            Event::EffectRemoved { time_ms, entity, effect } => {
                row(Kind::EffectRemoved, time_ms, entity, [self.name(world, Some(effect))])
            }
            rare => self.set_aside(&world.json(rare)),
        };
        self.rows.push(row);
    }

    #[inline(never)]
    fn write_directive(&mut self, world: &World, directive: &Directive) {
        let row = match directive {
            Directive::Appearance { time_ms, entity, appearance: look } => {
                let (shape, evolution) =
                    (self.name(world, look.shape.as_ref()), self.name(world, look.evolution.as_ref()));
                let [first, second] =
                    look.colors.map_or([NONE; 2], |colors| colors.0.map(|color| color.0.into()));
                let prop = look.prop.clone().map_or(NONE, |prop| self.share(world, Shared::Prop(prop)));
                row(
                    Kind::Appearance,
                    time_ms,
                    entity,
                    [look.scale, shape, evolution, first, second, prop, look.height],
                )
            }
            Directive::Control { time_ms, entity, control } => {
                let (mode, to) = ((control.mode as u8).into(), control.target.unwrap_or_default());
                let fields =
                    [mode, control.target.is_some().into(), to.x, to.y, to.z, control.speed_multiplier];
                row(Kind::Control, time_ms, entity, fields)
            }
            Directive::Spin { time_ms, entity, degrees_per_second, duration_ms } => {
                row(Kind::Spin, time_ms, entity, [*degrees_per_second, *duration_ms])
            }
            Directive::Flip { time_ms, entity } => row(Kind::Flip, time_ms, entity, []),
            rare => self.set_aside(&world.json(rare)),
        };
        self.rows.push(row);
    }

    /// Returns the row that stands for what was set aside.
    fn set_aside(&mut self, json: &str) -> Row {
        self.asides.push(if self.asides.is_empty() { '[' } else { ',' });
        self.asides.push_str(json);
        row(Kind::Aside, &0.0, &Who(0), [])
    }

    #[inline(always)]
    fn tags(&mut self, world: &World, tags: &Names) -> f64 {
        if tags.is_empty() { NONE } else { self.share(world, Shared::Tags(tags.clone())) }
    }

    #[inline(always)]
    fn name(&mut self, world: &World, name: Option<&Name>) -> f64 {
        name.map_or(NONE, |name| self.share(world, Shared::Name(name.clone())))
    }

    /// A shared value's place. For a new one, that is plus [`SHARED`], and the value goes aside.
    #[inline(never)]
    fn share(&mut self, world: &World, value: Shared) -> f64 {
        if let Some(place) = self.shared.iter().position(|shared| *shared == value) {
            return place as f64;
        }
        self.set_aside(&world.json(&value));
        let place = self.next_shared;
        self.next_shared = (place + 1) % SHARED;
        match self.shared.get_mut(place) {
            Some(old) => *old = value,
            None => self.shared.push(value),
        }
        (place + SHARED) as f64
    }
}
