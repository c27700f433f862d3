//! A shot as a snapshot holds it.

use super::effects::has_its_vars;
use super::instance::{InstanceRecord, SourceRecord};
use hitwire_mechanics::Contradiction;
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Amount, Name, Number, Table, Tag};
use hitwire_rules::program::Library;
use hitwire_state::{Course, Flat, Form, KeptStat, Shot};
use serde::Serialize;
use std::sync::Arc;

#[derive(Serialize, Read)]
pub(super) struct ShotRecord {
    instance: InstanceRecord,
    team: Tag,
    stats: Table<Number>,
    bases: Table<Number>,
    speed: Amount,
    radius: Amount,
    length: Amount,
    arc: Amount,
    seek: Amount,
    turn: Number,
    orbit: Option<Amount>,
    rehit: Option<Time>,
    since: Time,
    x: Number,
    y: Number,
    height: Number,
    angle: Number,
    /// Its turn with what seeking adds, and its length as far as the first wall.
    veer: Number,
    reach: Amount,
    hits: u64,
    touched: Vec<TouchRecord>,
    victim: Option<SourceRecord>,
    quarry: Option<SourceRecord>,
    locked: bool,
    depth: u64,
    launcher: u64,
    seed: u64,
    rolls: u64,
}

#[derive(Serialize, Read)]
struct TouchRecord {
    life: u64,
    again: Option<Time>,
}

impl ShotRecord {
    pub fn of(shot: &Shot, library: &Library, now: Time) -> Self {
        let Shot { form, course, .. } = shot;
        let touch = |&(life, again): &(u64, Time)| TouchRecord {
            life,
            again: (again != Time::NEVER).then_some(again),
        };
        Self {
            instance: InstanceRecord::of(&shot.instance.stored(library, now), &[]),
            team: shot.team.clone(),
            stats: shot.stats.map(|_, _, stat| Number::clamped(stat.value)),
            bases: shot.stats.map(|_, _, stat| Number::clamped(stat.base)),
            speed: Amount::clamped(form.speed),
            radius: Amount::clamped(form.radius),
            length: Amount::clamped(form.length),
            arc: Amount::clamped(form.arc),
            seek: Amount::clamped(form.seek),
            turn: Number::clamped(form.turn),
            orbit: form.orbit.map(Amount::clamped),
            rehit: form.rehit,
            since: course.since,
            x: Number::clamped(course.start.x),
            y: Number::clamped(course.start.y),
            height: Number::clamped(shot.height),
            angle: Number::clamped(course.angle),
            veer: Number::clamped(course.turn),
            reach: Amount::clamped(course.length),
            hits: shot.hits,
            touched: shot.touched.iter().map(touch).collect(),
            victim: shot.victim.as_ref().map(SourceRecord::of),
            quarry: shot.quarry.as_ref().map(SourceRecord::of),
            locked: shot.is_locked,
            depth: shot.depth.into(),
            launcher: shot.launcher.into(),
            seed: shot.seed,
            rolls: shot.rolls,
        }
    }

    pub fn effect(&self) -> &Name {
        &self.instance.effect
    }

    /// `is_own` says that it was saved under this library, and so must fit it.
    pub fn restore(&mut self, library: &Library, is_own: bool, now: Time) -> Result<Shot, Contradiction> {
        // Its timers run only at its steps.
        let stored = self.instance.restore_as_of(now, Time::of_frame(now.frame()))?;
        let effect = library
            .get(&stored.effect)
            .filter(|effect| effect.shot.is_some())
            .ok_or("is of no loaded shot")?;
        let is_in_order = self.touched.is_sorted_by(|a, b| a.life < b.life);
        let is_whole =
            stored.source.is_some() && stored.ends.is_some() && stored.clocks == Default::default();
        if !is_whole || !is_in_order || self.since > now || is_own && !has_its_vars(&stored, effect) {
            return Err("is a shot that could not have come about");
        }
        let base = |name: &str| self.bases.get(name).map_or(0.0, |base| base.get());
        let stats = self.stats.map(|_, name, value| KeptStat { value: value.get(), base: base(name) });
        let [speed, radius, length, arc, seek, reach] =
            [self.speed, self.radius, self.length, self.arc, self.seek, self.reach].map(Amount::get);
        let (orbit, rehit) = (self.orbit.map(Amount::get), self.rehit.map(Time::as_timer));
        Ok(Shot {
            form: Form { speed, radius, length, arc, seek, turn: self.turn.get(), orbit, rehit },
            course: Course::new(
                self.since,
                Flat { x: self.x.get(), y: self.y.get() },
                self.angle.get(),
                self.veer.get(),
                reach,
            ),
            height: self.height.get(),
            hits: self.hits,
            touched: self
                .touched
                .iter()
                .map(|touch| (touch.life, touch.again.unwrap_or(Time::NEVER)))
                .collect(),
            victim: self.victim.as_ref().map(SourceRecord::restore),
            quarry: self.quarry.as_ref().map(SourceRecord::restore),
            is_locked: self.locked,
            depth: self.depth.min(8) as u8,
            launcher: self.launcher as u32,
            seed: self.seed,
            rolls: self.rolls,
            ..Shot::new(stored.instance(effect, library), self.team.clone(), Arc::new(stats))
        })
    }
}
