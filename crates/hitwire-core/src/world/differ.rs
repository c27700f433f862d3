//! The one place that sends lasting state: the net difference between what viewers hold and what is.

use super::{Entity, Lasting, Playing, Slot, World};
use crate::api::{Directive, Event, Output};
use crate::values::Who;
use hitwire_json::sort_by;

/// Handles are gathered across entities, so that they stop in the order in which they started.
#[derive(Default)]
struct Handles {
    stopped: Vec<(Playing, Who)>,
    started: Vec<(Playing, Who)>,
}

impl Handles {
    fn compare(&mut self, who: Who, before: &[Playing], after: &[Playing]) {
        let find = |among: &'_ [Playing], playing: &Playing| {
            among.binary_search_by(|other| other.key().cmp(&playing.key())).ok()
        };
        for playing in before.iter().filter(|playing| find(after, playing).is_none()) {
            self.stopped.push((playing.clone(), who));
        }
        for playing in
            after.iter().filter(|&playing| find(before, playing).is_none_or(|at| before[at] != *playing))
        {
            self.started.push((playing.clone(), who));
        }
    }

    /// Stops go first: after a restore, a handle that stops on one entity may start on another.
    fn send(self, time_ms: f64, out: &mut Output) {
        for (mut handles, is_start) in [(self.stopped, false), (self.started, true)] {
            sort_by(&mut handles, |a, b| a.0.key().cmp(&b.0.key()));
            out.directives.extend(handles.into_iter().map(|(playing, who)| match is_start {
                true => playing.directive(time_ms, who),
                false => Directive::Stop { time_ms, handle: playing.handle() },
            }));
        }
    }
}

fn send_entity(
    slot: Slot,
    entity: &Entity,
    before: Option<&Lasting>,
    out: &mut Output,
    handles: &mut Handles,
) {
    let (time_ms, who) = (out.time_ms, Who(slot));
    let Lasting { name, tags, vitals, appearance, control, playing } = Lasting::of(entity);
    handles.compare(who, before.map_or(&[], |before| &before.playing), &playing);
    if !entity.is_present() {
        return;
    }
    if before.is_some_and(|before| before.name != name || before.tags != tags) {
        out.events.push(Event::Updated { time_ms, entity: who, name, tags });
    }
    if before.is_none_or(|before| before.vitals != vitals) {
        out.events.push(Event::Vitals { time_ms, entity: who, vitals });
    }
    if before.is_none_or(|before| before.appearance != appearance) {
        out.directives.push(Directive::Appearance { time_ms, entity: who, appearance });
    }
    if before.is_none_or(|before| before.control != control) {
        out.directives.push(Directive::Control { time_ms, entity: who, control });
    }
}

impl World {
    /// Ends a call, or an instant inside a tick.
    #[inline(always)]
    pub(crate) fn send_differences(&mut self) {
        self.out.time_ms = self.clock.ms;
        if self.entities.has_edits() {
            self.send_edits();
        }
    }

    #[inline(never)]
    fn send_edits(&mut self) {
        let edits = self.entities.take_edits();
        let mut handles = Handles::default();
        for edit in &edits {
            send_entity(
                edit.slot,
                &self.entities[edit.slot],
                edit.before.as_ref(),
                &mut self.out,
                &mut handles,
            );
        }
        handles.send(self.clock.ms, &mut self.out);
        self.entities.close_edits(edits);
    }

    /// All that a new viewer needs: the difference from nothing.
    pub(crate) fn sync(&self) -> Output {
        let mut out = Output { time_ms: self.clock.ms, ..Output::default() };
        let mut handles = Handles::default();
        for slot in self.entities.in_spawn_order() {
            let entity = &self.entities[slot];
            out.events.push(self.spawned_event(slot));
            out.events
                .extend(entity.effects.running().map(|instance| instance.applied(self.clock.ms, Who(slot))));
            send_entity(slot, entity, None, &mut out, &mut handles);
        }
        handles.send(self.clock.ms, &mut out);
        out
    }
}
