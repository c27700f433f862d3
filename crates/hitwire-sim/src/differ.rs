//! Sends lasting state, but for effects, which are told as they change. It is the net difference between what viewers hold and what is.

use crate::{Sim, shots};
use hitwire_mechanics::{Look, Playing, Show};
use hitwire_model::{
    Credit, Directive, Event, Handle, Name, Offer, Output, ShowHandle, SuspendReason, Table, sort_by,
};
use hitwire_rules::costs;
use hitwire_rules::stats::SharedStats;
use hitwire_state::{Entities, Entity, Lasting};
use std::sync::Arc;

/// Handles are gathered across entities, so that they stop in the order in which they started.
#[derive(Default)]
struct Shows {
    stopped: Vec<ShowHandle>,
    started: Vec<(Playing, Handle)>,
}

impl Shows {
    fn compare(&mut self, entity: Handle, before: &[Playing], after: Vec<Playing>) {
        if before.is_empty() && after.is_empty() {
            return;
        }
        let find = |among: &[Playing], handle| among.binary_search_by_key(&handle, |other| other.handle).ok();
        self.stopped
            .extend(before.iter().map(|old| old.handle).filter(|&handle| find(&after, handle).is_none()));
        for new in after {
            if find(before, new.handle).is_none_or(|at| before[at] != new) {
                self.started.push((new, entity));
            }
        }
    }

    /// Stops go first: after a restore, a handle that stops on one entity may start on another.
    fn send(mut self, out: &mut Output, annotates: bool) {
        if self.stopped.is_empty() && self.started.is_empty() {
            return;
        }
        let time_ms = out.time_ms;
        sort_by(&mut self.stopped, ShowHandle::cmp);
        sort_by(&mut self.started, |a, b| a.0.handle.cmp(&b.0.handle));
        out.directives.extend(self.stopped.into_iter().map(|handle| Directive::Stop { time_ms, handle }));
        for (Playing { handle, show, by, started, ends }, entity) in self.started {
            let (started_ms, duration_ms) = (started.ms(), ends.map(|ends| (ends - started).ms()));
            let credit = Credit { r#mod: annotates.then_some(by) };
            out.directives.push(match show {
                Show::Music { sound, volume } => Directive::Music {
                    time_ms,
                    handle,
                    entity,
                    sound,
                    volume,
                    started_ms,
                    duration_ms,
                    credit,
                },
                Show::Aura { effect, colors } => Directive::Aura {
                    time_ms,
                    handle,
                    entity,
                    effect,
                    colors,
                    started_ms,
                    duration_ms,
                    credit,
                },
            });
        }
    }
}

type Stats = Option<Arc<SharedStats>>;

/// The last change of stats that was worked out. Most entities share their stats, and so they share the change too.
#[derive(Clone, Default)]
pub(crate) struct StatsChange {
    ends: (Stats, Stats),
    /// The declared stats that differ, with `None` for one that is no longer declared.
    changed: Option<Arc<Table<Option<f64>>>>,
}

impl StatsChange {
    #[inline(never)]
    fn between(&mut self, old: Stats, new: Stats) -> Option<Arc<Table<Option<f64>>>> {
        if (&old, &new) != (&self.ends.0, &self.ends.1) {
            let none = Table::default();
            let [old, new] = [&old, &new].map(|stats| stats.as_ref().map_or(&none, |stats| &stats.declared));
            // Only a new config moves them.
            let value = |table: &Table<f64>, at: usize, name: &Name| match table[..].get(at) {
                Some(row) if row.0 == *name => Some(row.1),
                _ => table.get(name).copied(),
            };
            let changed = new.iter().enumerate().filter(|&(at, row)| value(old, at, &row.0) != Some(row.1));
            let gone = old.iter().enumerate().filter(|&(at, row)| value(new, at, &row.0).is_none());
            let rows = changed.map(|(_, row)| (row.0.clone(), Some(row.1)));
            let rows: Vec<_> = rows.chain(gone.map(|(_, row)| (row.0.clone(), None))).collect();
            self.changed = (!rows.is_empty()).then(|| Arc::new(Table::new(rows)));
        }
        self.ends = (old, new);
        self.changed.clone()
    }
}

fn send_entity(
    entities: &Entities,
    entity: Handle,
    before: Option<&Lasting>,
    out: &mut Output,
    shows: &mut Shows,
    last_stats: &mut StatsChange,
) {
    let was_playing = before.map_or(&[][..], |before| &before.look.playing);
    if !entities.contains(entity) {
        return shows.compare(entity, was_playing, Vec::new());
    }
    let Lasting { name, tags, vitals, stats, offer, look: Look { appearance, control, playing } } =
        entities.lasting(entity);
    shows.compare(entity, was_playing, playing);
    let time_ms = out.time_ms;
    if before.is_some_and(|before| before.name != name || before.tags != tags) {
        out.events.push(Event::Updated { time_ms, entity, name, tags });
    }
    if before.is_none_or(|before| before.vitals != vitals) {
        out.events.push(Event::Vitals { time_ms, entity, vitals });
    }
    let old_stats = before.and_then(|before| before.stats.as_ref());
    if old_stats != stats.as_ref() {
        out.events.extend(last_stats.between(old_stats.cloned(), stats).map(|stats| Event::Stats {
            time_ms,
            entity,
            stats,
        }));
    }
    if before.and_then(|before| before.offer.as_ref()) != offer.as_ref() {
        out.events.push(match offer.as_deref().cloned() {
            Some(Offer { pool, choices }) => Event::Offered { time_ms, entity, pool, choices },
            None => Event::Chosen { time_ms, entity, effect: None },
        });
    }
    if before.is_none_or(|before| before.look.appearance != appearance) {
        out.directives.push(Directive::Appearance { time_ms, entity, appearance });
    }
    if before.is_none_or(|before| before.look.control != control) {
        out.directives.push(Directive::Control { time_ms, entity, control });
    }
}

/// Ends a call, or an instant inside a tick.
#[inline]
pub(crate) fn send_differences(sim: &mut Sim) {
    sim.out.time_ms = sim.time_ms();
    if sim.entities().has_changes() {
        send_changes(sim);
    }
}

#[cold]
fn send_new_sources(sim: &mut Sim) {
    sim.known_new_sources = Default::default();
    for (entity, effect) in std::mem::take(&mut sim.new_sources) {
        let key = sim.rules.library[effect].key;
        let summary =
            sim.entities().contains(entity).then(|| sim.entities()[entity].effects.summary(key)).flatten();
        sim.out.events.extend(summary.map(|summary| summary.applied(sim.state.clock.ms, entity)));
    }
}

/// How many events' worth these are.
fn weight(events: &[Event]) -> u64 {
    let bytes = |event: &Event| match event {
        Event::Stats { stats, .. } => stats.iter().map(|row| row.0.len() + 12).sum(),
        Event::Offered { choices, .. } => choices.iter().map(|name| name.len() + 3).sum(),
        _ => 0,
    };
    events.iter().map(|event| 1 + costs::bulk(bytes(event))).sum()
}

#[inline(never)]
fn send_changes(sim: &mut Sim) {
    let told = sim.out.events.len();
    if !sim.new_sources.is_empty() {
        send_new_sources(sim);
    }
    let (changes, mut shows) = (sim.state.entities.take_changes(), Shows::default());
    for change in &changes {
        let entities = &sim.state.entities;
        debug_assert!(
            !entities.contains(change.entity)
                || entities[change.entity].has_fresh_stats(&sim.rules.library.stats),
            "an edit was not followed by deriving its stats"
        );
        send_entity(
            entities,
            change.entity,
            change.before.as_ref(),
            &mut sim.out,
            &mut shows,
            &mut sim.last_stats,
        );
    }
    shows.send(&mut sim.out, sim.rules.annotates());
    sim.state.entities.close_changes(changes);
    if sim.state.fuel.has_mod_worked() {
        sim.state.fuel.count_last_events(weight(&sim.out.events[told..]));
    }
}

pub(crate) fn spawned(sim: &Sim, entity: Handle) -> Event {
    let Entity { role, kind, name, tags, .. } = &sim.entities()[entity];
    let (kind, name, tags, position) =
        (kind.clone(), name.clone(), tags.clone(), sim.entities().body(entity).position);
    Event::Spawned { time_ms: sim.time_ms(), entity, role: *role, kind, name, tags, position }
}

pub(crate) type Suspensions = Table<SuspendReason>;

fn suspensions(sim: &Sim) -> Suspensions {
    let packs = sim.rules.library.packs.iter().enumerate();
    Table::new(
        packs
            .filter_map(|(index, pack)| Some((pack.id.clone(), sim.state.fuel.suspension(index)?)))
            .collect(),
    )
}

/// Tells how the suspended mods differ from those that viewers hold.
pub(crate) fn send_suspensions(sim: &mut Sim) {
    let (now, time_ms) = (suspensions(sim), sim.time_ms());
    let before = std::mem::take(&mut sim.told_suspensions);
    for (pack, _) in before.iter().filter(|old| now.get(&old.0).is_none()) {
        sim.send(Event::PackResumed { time_ms, pack: pack.clone() });
    }
    for (pack, reason) in now.iter().filter(|new| before.get(&new.0) != Some(&new.1)).cloned() {
        sim.send(Event::PackSuspended { time_ms, pack, reason });
    }
    sim.told_suspensions = now;
}

/// All that a new viewer needs: the difference from nothing.
pub(crate) fn from_nothing(sim: &Sim) -> Output {
    let (mut out, mut shows) = (Output { time_ms: sim.time_ms(), ..Output::default() }, Shows::default());
    let mut last_stats = StatsChange::default();
    out.events.extend(suspensions(sim).iter().cloned().map(|(pack, reason)| Event::PackSuspended {
        time_ms: sim.time_ms(),
        pack,
        reason,
    }));
    for entity in sim.entities().in_spawn_order() {
        out.events.push(spawned(sim, entity));
        for summary in sim.entities()[entity].effects.summaries(&|_| true) {
            out.events.push(summary.applied(sim.time_ms(), entity));
        }
        send_entity(sim.entities(), entity, None, &mut out, &mut shows, &mut last_stats);
    }
    shows.send(&mut out, sim.rules.annotates());
    out.directives.extend(sim.state.shots.iter().map(|shot| shots::directive(sim, shot)));
    out
}
