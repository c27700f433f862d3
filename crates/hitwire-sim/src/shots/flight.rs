//! One step of one shot: it steers, sweeps along its course, and touches whom it meets.

use super::shape::{Sector, Sweep};
use super::walls::{Contact, first_wall};
use super::{end, fire, tell};
use crate::fuel::{charge, has_room};
use crate::indexes::Indexes;
use crate::{Sim, jobs, rules};
use hitwire_expr::degrees::shortest;
use hitwire_mechanics::Chain;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Trigger, Up, sort_by};
use hitwire_rules::costs;
use hitwire_rules::format::AtWall;
use hitwire_rules::program::Effect;
use hitwire_state::{Course, Flat, Shot};

/// A curve is swept as straight stretches, each of which turns no more than this many degrees.
const STRETCH_DEGREES: f64 = 15.0;
/// The most stretches and bounces in a step.
const MAX_STRETCHES: u32 = 32;
/// How many steps a shot keeps to the nearest that it has found, or waits to look again.
const SEEK_STEPS: i64 = 15;

struct Meeting {
    along: f64,
    distance_squared: f64,
    order: u64,
    entity: Handle,
}

pub(super) struct Flight<'f> {
    pub sim: &'f mut Sim,
    pub index: usize,
    pub effect: &'f Effect,
    pub up: Up,
    /// Where its shooter is, if it orbits.
    pub centre: Flat,
}

/// Its methods return `None` once the shot has ended, or its pack is stopped.
impl Flight<'_> {
    #[inline]
    fn shot(&mut self) -> &mut Shot {
        &mut self.sim.state.shots[self.index]
    }

    #[inline]
    fn pay(&mut self, cost: u32) -> Option<()> {
        let account = self.shot().instance.account(Chain::default());
        charge(self.sim, account, self.effect, cost)
    }

    #[inline]
    fn place_at(&self, time: Time) -> Flat {
        let shot = &*self.sim.state.shots[self.index];
        shot.course.place_at(time, &shot.form, self.centre)
    }

    fn stand_at(&mut self, place: Flat) {
        self.shot().point = place.lifted(self.shot().height, self.up);
    }

    fn fire(&mut self, trigger: Trigger) -> Option<()> {
        fire(self.sim, self.index, trigger);
        jobs::run(self.sim);
        if self.shot().is_ending {
            return self.end();
        }
        (!self.shot().is_over).then_some(())
    }

    fn end(&mut self) -> Option<()> {
        end(self.sim, self.index);
        jobs::run(self.sim);
        None
    }

    #[inline]
    pub fn step(&mut self, now: Time) -> Option<()> {
        let Shot { instance, form, .. } = &*self.sim.state.shots[self.index];
        let (from, to) = (instance.started.max(now - Time::FRAME), instance.ends?.min(now));
        let (orbits, seeks, has_timer) = (
            form.orbit.is_some(),
            form.seek > 0.0,
            to < now || instance.ends == Some(now) || instance.next_interval.is_some(),
        );
        if orbits {
            self.follow_shooter(from)?;
        }
        if seeks {
            self.steer(from, to);
        }
        self.travel(from, to);
        (!self.shot().is_over).then_some(())?;
        if has_timer {
            self.run_timers(to)?;
        }
        if self.shot().has_changed {
            // Viewers must be told even if its pack cannot pay.
            self.pay(costs::LAUNCH).unwrap_or_default();
            tell::send_paid(self.sim, self.index, Chain::default());
        }
        Some(())
    }

    fn follow_shooter(&mut self, time: Time) -> Option<()> {
        let (entities, shot) = (self.sim.entities(), &self.sim.state.shots[self.index]);
        let shooter = shot.instance.source.as_ref()?;
        let (is_there, body) = (
            entities.resolve(shooter).is_some(),
            entities.find(&shooter.id).map(|entity| *entities.body(entity)),
        );
        self.centre = body.map_or(shot.course.start, |body| Flat::under(body.position, self.up).0);
        self.stand_at(self.place_at(time));
        if is_there && body.is_some_and(|body| body.is_alive()) { Some(()) } else { self.end() }
    }

    fn set_course(&mut self, time: Time, start: Flat, angle: f64, turn: f64) {
        let shot = self.shot();
        (shot.course, shot.has_changed) = (Course::new(time, start, angle, turn, shot.course.length), true);
    }

    /// It holds its course while that would hit, so that viewers need not be told at each step.
    #[inline(never)]
    pub fn steer(&mut self, from: Time, to: Time) {
        let place = self.place_at(from);
        self.stand_at(place);
        let quarry = self.quarry();
        let Shot { form, course, .. } = *self.shot();
        let (pivot, angle) = (if form.orbit.is_some() { self.centre } else { place }, course.angle_at(from));
        let error = quarry.and_then(|quarry| {
            let offset = Flat::under(self.sim.entities().body(quarry).position, self.up).0 - pivot;
            let error = shortest(offset.angle()? - angle);
            let radius = self.sim.entities()[quarry].radius(self.sim.rules.written.metre());
            (offset.length() * error.abs().to_radians() > radius / 2.0 || error.abs() > 90.0).then_some(error)
        });
        // What it can turn through in this step, it turns at once.
        let (jump, turn) = match error.unwrap_or(0.0) {
            error if error.abs() <= form.seek * (to - from).seconds() => (error, form.turn),
            error => (0.0, form.turn + form.seek.copysign(error)),
        };
        if jump != 0.0 || turn != course.turn {
            self.set_course(from, pivot, angle + jump, turn);
        }
    }

    fn quarry(&mut self) -> Option<Handle> {
        self.pay(2 * costs::STEP)?;
        let (now, entities, shot) = (self.sim.now(), self.sim.entities(), &self.sim.state.shots[self.index]);
        let is_worth = |&it: &Handle| {
            entities.body(it).is_alive()
                && (shot.is_shot_by(entities[it].life) || shot.may_touch(entities[it].life, now))
        };
        let held = shot.quarry.as_ref().and_then(|quarry| entities.resolve(quarry)).filter(is_worth);
        let is_due = (now.frame() - shot.instance.started.frame()) % SEEK_STEPS == 0;
        if held.is_some() && shot.is_locked || !is_due && held.is_some() == shot.quarry.is_some() {
            return held;
        }
        let found = rules::nearest_match(self.sim, self.index, self.effect);
        (self.shot().quarry, self.shot().is_locked) = (found.map(|it| self.sim.entities().source(it)), false);
        found
    }

    #[inline]
    fn travel(&mut self, mut time: Time, to: Time) -> Option<()> {
        let at_wall = self.effect.shot.as_ref()?.walls;
        let has_walls = at_wall != AtWall::Pass && !self.sim.state.totals.walls.is_empty();
        for _ in 0..MAX_STRETCHES {
            let Shot { form, course, .. } = &*self.sim.state.shots[self.index];
            let turned = if course.turn == 0.0 { 0.0 } else { course.turn.abs() * (to - time).seconds() };
            let until = if turned > STRETCH_DEGREES {
                time + (to - time).part(1.0 / (turned / STRETCH_DEGREES).ceil().min(24.0))
            } else {
                to
            };
            let (from, is_free) = (self.place_at(time), form.orbit.is_none());
            let mut sweep =
                Sweep { from, offset: self.place_at(until) - from, radius: form.radius, sector: None };
            if form.length > 0.0 {
                let [first, last] = [time, until].map(|time| course.angle_at(time));
                sweep.sector =
                    Some(Sector::new((first + last) / 2.0, form.arc + (last - first).abs(), form.length));
            }
            let contact = if has_walls && is_free { self.first_wall(from, sweep.offset) } else { None };
            contact.iter().for_each(|contact| sweep.offset = contact.point - from);
            self.touch_all(&sweep, has_walls)?;
            let Some(Contact { along, point, wall }) = contact else {
                time = until;
                if time < to {
                    continue;
                }
                return if has_walls { self.clip(to) } else { self.set_length(None) };
            };
            self.stand_at(point);
            if at_wall == AtWall::Stop {
                return self.end();
            }
            time = time + (until - time).part(along);
            let course = self.shot().course;
            self.set_course(time, point, 2.0 * wall.angle()? - course.angle_at(time), course.turn);
        }
        // It has spent its step between walls that are close together.
        let course = self.shot().course;
        self.set_course(to, self.place_at(time), course.angle_at(time), course.turn);
        Some(())
    }

    fn first_wall(&mut self, from: Flat, offset: Flat) -> Option<Contact> {
        let (contact, tried) = first_wall(self.sim, from, offset);
        // Even a stopped pack's shot must not pass through.
        self.pay(costs::STEP + 2 * tried).unwrap_or_default();
        contact
    }

    /// Shortens a beam to its first wall.
    fn clip(&mut self, time: Time) -> Option<()> {
        let Shot { form, course, .. } = *self.shot();
        let is_beam = form.length > 0.0 && form.arc == 0.0;
        let contact = is_beam
            .then(|| self.first_wall(self.place_at(time), Flat::along(course.angle_at(time)) * form.length));
        self.set_length(contact.flatten().map(|contact| contact.along * form.length))
    }

    #[inline]
    fn set_length(&mut self, length: Option<f64>) -> Option<()> {
        let shot = self.shot();
        let length = length.unwrap_or(shot.form.length);
        shot.has_changed |= std::mem::replace(&mut shot.course.length, length) != length;
        Some(())
    }

    #[inline]
    fn touch_all(&mut self, sweep: &Sweep, has_walls: bool) -> Option<()> {
        // A stopped pack's shots fly on and touch nobody.
        if self.sim.state.fuel.is_stopped(self.effect.pack) {
            return Some(());
        }
        let Indexes { grid, near, .. } = &mut self.sim.indexes;
        near.clear();
        let (looked, is_alone) = (grid.search(sweep.bounds(), near) as u32, near.is_empty());
        // A curve takes sines and cosines.
        let step = costs::STEP * (1 + u32::from(self.shot().course.turn != 0.0));
        if self.pay(step + looked / 2).is_none() || is_alone {
            Some(())
        } else {
            self.touch_near(sweep, has_walls)
        }
    }

    #[inline(never)]
    fn touch_near(&mut self, sweep: &Sweep, has_walls: bool) -> Option<()> {
        let (now, entities, shot) = (self.sim.now(), self.sim.entities(), &self.sim.state.shots[self.index]);
        let (mut meetings, spares_allies) = (Vec::new(), self.effect.shot.as_ref()?.condition.is_none());
        for disc in &self.sim.indexes.near {
            let Some((along, entity)) = sweep
                .meets(disc.centre, disc.radius)
                .and_then(|along| Some((along, entities.in_slot(disc.slot)?)))
            else {
                continue;
            };
            let (it, offset) = (&entities[entity], disc.centre - sweep.from);
            let is_home = || {
                shot.form.seek > 0.0
                    && shot.is_shot_by(it.life)
                    && shot.quarry.as_ref().is_some_and(|quarry| quarry.life == it.life)
                    && offset.dot(sweep.offset) > 0.0
            };

            if !(spares_allies && *it.team() == shot.team) && shot.may_touch(it.life, now) || is_home() {
                meetings.push(Meeting {
                    along,
                    distance_squared: offset.dot(offset),
                    order: it.order,
                    entity,
                });
            }
        }
        let each = if sweep.sector.is_none() {
            3
        } else if sweep.offset == Flat::default() {
            4
        } else {
            24
        };

        if self.pay((each * self.sim.indexes.near.len() + 24 * meetings.len()) as u32).is_none()
            || meetings.is_empty()
        {
            return Some(());
        }
        sort_by(&mut meetings, |a, b| {
            a.along
                .total_cmp(&b.along)
                .then(a.distance_squared.total_cmp(&b.distance_squared))
                .then(a.order.cmp(&b.order))
        });
        meetings.iter().try_for_each(|meeting| {
            self.meet(meeting.entity, sweep.from + sweep.offset * meeting.along, has_walls)
        })
    }

    #[inline(never)]
    fn meet(&mut self, entity: Handle, place: Flat, has_walls: bool) -> Option<()> {
        let (body, source, now) =
            (*self.sim.entities().body(entity), self.sim.entities().source(entity), self.sim.now());
        self.stand_at(place);
        if self.shot().is_shot_by(source.life) {
            return self.end();
        }
        let is_behind_wall =
            has_walls && self.first_wall(place, Flat::under(body.position, self.up).0 - place).is_some();
        if !body.is_alive() || is_behind_wall || !rules::is_match(self.sim, self.index, self.effect, entity) {
            return Some(());
        }
        let (payer, known) = (self.shot().instance.payer, self.shot().touched.len());
        if self.pay(costs::OUTPUT + known as u32 / 16).is_none() || !has_room(self.sim, payer, 1) {
            return Some(());
        }
        let shot = &mut self.sim.state.shots[self.index];
        shot.note_touch(source.life, now);
        self.sim.state.totals.room.take(payer.into(), shot.touched.len());
        self.sim.state.totals.room.free(payer.into(), known);
        (shot.victim, shot.is_ending, shot.hits) =
            (Some(source), shot.hits == 1, shot.hits.saturating_sub(1));
        self.fire(Trigger::Touch)
    }

    #[inline(never)]
    fn run_timers(&mut self, time: Time) -> Option<()> {
        let (now, instance) = (self.sim.now(), &self.sim.state.shots[self.index].instance);
        // Each interval is rounded, so the one that should fall on a step or on the end can be a little later.
        let interval =
            instance.next_interval.filter(|due| due.is_about(time, 2 + (time - instance.started).frame()));
        self.stand_at(self.place_at(time));
        if let Some(due) = interval {
            self.fire(Trigger::Interval)?;
            rules::schedule_shot(self.sim, self.index, self.effect, due);
        }
        if self.shot().instance.ends <= Some(now) {
            self.fire(Trigger::Expire)?;
        }
        if self.shot().instance.ends <= Some(now) {
            return self.end();
        }
        // An interval that fell just after an end which a rule has since put off.
        let instance = &mut self.shot().instance;
        instance.next_interval =
            instance.next_interval.map(|due| if due > now { due } else { now + Time::FRAME });
        Some(())
    }
}
