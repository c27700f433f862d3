//! A shot is an instance of an effect that is held by a place.

use crate::{Flat, Instance, Source};
use hitwire_expr::degrees::shortest;
use hitwire_model::time::Time;
use hitwire_model::{Position, Table, Tag, saturate};
use std::sync::Arc;

/// The room that a shot takes beyond an instance.
const ROOM: usize = 8;

/// What is read at launch. Distances are in the game's units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub speed: f64,
    pub radius: f64,
    pub length: f64,
    pub arc: f64,
    pub seek: f64,
    pub turn: f64,
    pub orbit: Option<f64>,
    pub rehit: Option<Time>,
}

/// Where it is going. Every place on it is worked out from its start, so no rounding adds up, and viewers can do the same.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Course {
    pub since: Time,
    pub start: Flat,
    pub angle: f64,
    /// That angle as a direction.
    heading: Flat,
    /// Degrees a second, with what seeking adds.
    pub turn: f64,
    /// Its length as far as the first wall.
    pub length: f64,
}

impl Course {
    pub fn new(since: Time, start: Flat, angle: f64, turn: f64, length: f64) -> Self {
        let (start, angle) = (Flat { x: saturate(start.x), y: saturate(start.y) }, shortest(angle));
        Self { since, start, angle, heading: Flat::along(angle), turn: saturate(turn), length }
    }

    #[inline]
    pub fn angle_at(&self, time: Time) -> f64 {
        self.angle + self.turn * (time - self.since).seconds()
    }

    /// With an `orbit`, `centre` is where its shooter is.
    #[inline]
    pub fn place_at(&self, time: Time, form: &Form, centre: Flat) -> Flat {
        let seconds = (time - self.since).seconds();
        if self.turn == 0.0 && form.orbit.is_none() {
            return self.start + self.heading * (form.speed * seconds);
        }
        self.curved(seconds, form, centre)
    }

    fn curved(&self, seconds: f64, form: &Form, centre: Flat) -> Flat {
        let half = self.turn * seconds / 2.0;
        match form.orbit {
            Some(orbit) => centre + Flat::along(self.angle + 2.0 * half) * orbit,
            None if half.abs() < 1e-9 => self.start + self.heading * (form.speed * seconds),
            // Along the chord of its arc.
            None => {
                self.start
                    + Flat::along(self.angle + half)
                        * (form.speed * seconds * Flat::along(half).y / half.to_radians())
            }
        }
    }
}

/// One of its shooter's stats, as it was at launch.
#[derive(Clone, Copy)]
pub struct KeptStat {
    pub value: f64,
    pub base: f64,
}

/// In the order of their launches. Each is boxed, as the oldest end first, and all the rest then move up.
pub type Shots = Vec<Box<Shot>>;

// In this order, so that a step which touches nobody reads few cache lines.
#[derive(Clone)]
#[repr(C)]
pub struct Shot {
    /// Whether it has ended, and only keeps the others' indexes as they are.
    pub is_over: bool,
    /// Whether what viewers hold of it is out of date.
    pub has_changed: bool,
    pub form: Form,
    pub course: Course,
    /// Its source is its shooter.
    pub instance: Instance,
    pub height: f64,
    pub team: Tag,
    pub stats: Arc<Table<KeptStat>>,
    /// The touches that it has left, or 0 for no limit.
    pub hits: u64,
    /// In order, the lives that it has touched, each with when it may touch that again.
    pub touched: Vec<(u64, Time)>,
    pub victim: Option<Source>,
    /// Whom it seeks.
    pub quarry: Option<Source>,
    /// Whether that is whom it was launched toward, and not just the nearest.
    pub is_locked: bool,
    /// As a chain has them.
    pub depth: u8,
    pub launcher: u32,
    /// What its rolls follow from, and how many it has spent.
    pub seed: u64,
    pub rolls: u64,

    /// Where it is while its rules are asked.
    pub point: Position,
    /// Whether a rule has asked for its end.
    pub is_ending: bool,
    /// Whether viewers hold it.
    pub is_told: bool,
}

impl Shot {
    /// One that stands still at the origin, and has done nothing.
    pub fn new(instance: Instance, team: Tag, stats: Arc<Table<KeptStat>>) -> Self {
        Self {
            instance,
            team,
            stats,
            form: Form::default(),
            course: Course::default(),
            height: 0.0,
            hits: 0,
            touched: Vec::new(),
            victim: None,
            quarry: None,
            is_locked: false,
            depth: 0,
            launcher: 0,
            seed: 0,
            rolls: 0,
            point: Position::default(),
            is_ending: false,
            is_over: false,
            is_told: false,
            has_changed: false,
        }
    }

    pub fn room(&self) -> usize {
        ROOM + self.instance.effect.costs.room + self.stats.len() + self.touched.len()
    }

    #[inline]
    pub fn is_shot_by(&self, life: u64) -> bool {
        self.instance.source.as_ref().is_some_and(|shooter| shooter.life == life)
    }

    #[inline]
    pub fn may_touch(&self, life: u64, now: Time) -> bool {
        let again = self.touched.binary_search_by_key(&life, |entry| entry.0).map(|at| self.touched[at].1);
        // A `rehit` of five frames is over at the fifth, however it was rounded.
        !self.is_shot_by(life) && again.ok().is_none_or(|again| again.is_about(now, 4096))
    }

    /// Notes a touch, and forgets those that no longer hold it back.
    pub fn note_touch(&mut self, life: u64, now: Time) {
        let entry = (life, self.form.rehit.map_or(Time::NEVER, |rehit| now + rehit));
        if self.form.rehit.is_some() && self.touched.len().is_power_of_two() {
            self.touched.retain(|entry| entry.1 > now);
        }
        match self.touched.binary_search_by_key(&life, |entry| entry.0) {
            Ok(at) => self.touched[at] = entry,
            Err(at) => self.touched.insert(at, entry),
        }
    }
}
