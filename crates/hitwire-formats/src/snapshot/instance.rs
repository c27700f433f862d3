//! An instance as a snapshot holds it, by names.

use hitwire_mechanics::Contradiction;
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Id, Name, Names, Number, Table, cosmetic};
use hitwire_state::{Clocks, Countdown, Dormant, Sleep, Source, Stored};
use serde::Serialize;
use std::mem::take;

#[derive(Serialize, Read)]
pub(super) struct SourceRecord {
    id: Id,
    life: u64,
}

impl SourceRecord {
    pub fn of(source: &Source) -> Self {
        Self { id: source.id.clone(), life: source.life }
    }

    pub fn restore(&self) -> Source {
        Source { id: self.id.clone(), life: self.life, hint: Handle::default() }
    }
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct InstanceRecord {
    pub effect: Name,
    #[serde(serialize_with = "cosmetic")]
    serial: u64,
    stacks: u64,
    pub source: Option<SourceRecord>,
    #[serde(serialize_with = "cosmetic")]
    started: Time,
    ends: Option<Time>,
    next_interval: Option<Time>,
    vars: Table<f64>,
    /// By rule, when it may be asked again.
    cooldowns: Option<Table<Time>>,
    /// The `once` rules that have run.
    done: Option<Names>,
    /// The other pack that gave it, which only the limits depend on.
    #[serde(serialize_with = "cosmetic")]
    payer: Option<Name>,
    extras: Option<Box<InstanceExtras>>,
    pub attached: Option<bool>,
}

/// What few instances have.
#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
struct InstanceExtras {
    turns: Option<u64>,
    turns_skip: bool,
    ready: Time,
    ready_in_turns: u64,
    ready_skips: bool,
    paused: Option<Time>,
    latest: bool,
    /// Each live modifier's add, mul, min and max, so that a restore need run no formula.
    modifiers: Vec<Number>,
    period: Option<Time>,
    attempt: Option<Time>,
}

impl InstanceRecord {
    pub fn of(stored: &Stored, live_modifiers: &[f64]) -> Self {
        let &Stored {
            ref effect,
            serial,
            stacks,
            ref source,
            started,
            ends,
            next_interval,
            ref vars,
            ref gates,
            clocks,
            ref payer,
            is_latest,
            is_attached,
        } = stored;
        let (mut done, mut cooldowns) = (Vec::new(), Vec::new());
        for (rule, until) in gates.iter() {
            if *until == Time::NEVER {
                done.push(rule.clone())
            } else {
                cooldowns.push((rule.clone(), *until))
            }
        }
        let extras = (clocks != Clocks::default() || is_latest || !live_modifiers.is_empty()).then(|| {
            Box::new(InstanceExtras {
                turns: clocks.turns.map(|turns| turns.left.into()),
                turns_skip: clocks.turns.is_some_and(|turns| turns.skips),
                ready: clocks.ready,
                ready_in_turns: clocks.ready_in.left.into(),
                ready_skips: clocks.ready_in.skips,
                paused: clocks.paused,
                latest: is_latest,
                modifiers: live_modifiers.iter().map(|&part| Number::clamped(part)).collect(),
                period: clocks.period,
                attempt: clocks.attempt,
            })
        });
        Self {
            effect: effect.clone(),
            serial,
            stacks: stacks as u64,
            source: source.as_ref().map(SourceRecord::of),
            started,
            ends,
            next_interval,
            vars: vars.clone(),
            cooldowns: (!cooldowns.is_empty()).then(|| Table::new(cooldowns)),
            done: (!done.is_empty()).then(|| Names::clipped(done)),
            payer: payer.clone(),
            extras,
            attached: is_attached.then_some(true),
        }
    }

    pub fn live_modifiers(&self) -> &[Number] {
        self.extras.as_ref().map_or(&[], |extras| &extras.modifiers)
    }

    pub fn restore(&mut self, now: Time) -> Result<Stored, Contradiction> {
        self.restore_as_of(now, now)
    }

    /// The same, where its timers have run only up to `settled`.
    pub fn restore_as_of(&mut self, now: Time, settled: Time) -> Result<Stored, Contradiction> {
        let &mut Self { serial, started, ends, next_interval, .. } = self;
        let countdown = |left: u64, skips| Countdown { left: left.min(Countdown::MOST.into()) as u32, skips };
        let clocks = self.extras.as_ref().map_or_else(Clocks::default, |extras| Clocks {
            turns: extras.turns.map(|left| countdown(left, extras.turns_skip)),
            ready: extras.ready,
            ready_in: countdown(extras.ready_in_turns, extras.ready_skips),
            paused: extras.paused,
            period: extras.period.map(Time::as_timer),
            attempt: extras.attempt,
        });
        let paused = clocks.paused;
        let is_overdue =
            |due: Option<Time>| due.is_some_and(|due| paused.map_or(due <= settled, |paused| due < paused));
        if started > paused.unwrap_or(now)
            || paused > Some(now)
            || [ends, next_interval, clocks.attempt].into_iter().any(is_overdue)
        {
            return Err("has an effect whose timer does not fit the world's time");
        }
        let mut gates = self.cooldowns.take().unwrap_or_default();
        self.done.as_deref().unwrap_or_default().iter().for_each(|rule| gates.set(rule, Time::NEVER));
        Ok(Stored {
            effect: self.effect.clone(),
            serial,
            stacks: self.stacks as f64,
            source: self.source.as_ref().map(SourceRecord::restore),
            started,
            ends,
            next_interval,
            vars: take(&mut self.vars),
            gates,
            clocks,
            payer: self.payer.take(),
            is_latest: self.extras.as_ref().is_some_and(|extras| extras.latest),
            is_attached: self.attached == Some(true),
        })
    }
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct DormantRecord {
    instance: InstanceRecord,
    sleep: SleepRecord,
    place: u64,
    persists: Option<bool>,
    has_died: bool,
}

#[derive(Clone, Copy, Serialize, Read)]
#[serde(rename_all = "camelCase")]
enum SleepRecord {
    Absent,
    Detached,
    Given,
}

impl DormantRecord {
    pub fn of(dormant: &Dormant) -> Self {
        let &Dormant { ref stored, sleep, place, persists, has_died } = dormant;
        let sleep = [SleepRecord::Absent, SleepRecord::Detached, SleepRecord::Given][sleep as usize];
        Self { instance: InstanceRecord::of(stored, &[]), sleep, place: place as u64, persists, has_died }
    }

    pub fn restore(&mut self, now: Time) -> Result<Dormant, Contradiction> {
        let (stored, sleep) = (
            self.instance.restore(now)?,
            [Sleep::Absent, Sleep::Detached, Sleep::Given][self.sleep as usize],
        );
        if stored.clocks.paused.is_none() || stored.stacks == 0.0 {
            return Err("has a dormant effect that is running, or that has no stacks");
        }
        Ok(Dormant {
            stored,
            sleep,
            place: self.place.min(1 << 16) as usize,
            persists: self.persists,
            has_died: self.has_died,
        })
    }
}
