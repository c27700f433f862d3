//! Projectiles, zones and beams. They move in the ground plane at each 1/60 s of world time, whatever the ticks are.

mod flight;
mod grid;
mod shape;
mod tell;
mod walls;

use crate::fuel::{charge, has_room, report_problem};
use crate::{Sim, jobs, rules};
use flight::Flight;
use hitwire_mechanics::Chain;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Text, Trigger};
use hitwire_rules::Rules;
use hitwire_state::{Course, Flat, NOBODY, Shot, Shots};

pub(crate) use grid::{Disc, Grid};
pub(crate) use tell::{directive, send_differences};
pub(crate) use walls::WallIndex;

/// The most shots in one launch.
pub(crate) const MAX_COUNT: usize = 64;
/// How far shots may launch shots.
pub(crate) const MAX_DEPTH: u8 = 8;

/// Shots that differ only in their angles, and have yet to read their numbers.
#[derive(Clone)]
pub(crate) struct Volley {
    pub model: Shot,
    pub count: usize,
    pub spread: f64,
    /// In place of the effect's own lifetime.
    pub seconds: Option<f64>,
    /// Whom it starts from, and so flies away from untouched.
    pub passed: Option<u64>,
}

pub(crate) fn launch(sim: &mut Sim, Volley { model, count, spread, seconds, passed }: Volley) {
    let (effect, payer, now) = (model.instance.effect.clone(), model.instance.payer, sim.now());
    for place in 0..count {
        let fanned = match count {
            _ if spread.abs() >= 360.0 => 360.0 * place as f64 / count as f64,
            1 => 0.0,
            _ => spread * (place as f64 / (count - 1) as f64 - 0.5),
        };
        if !has_room(sim, payer, model.room() + 2) {
            return report_problem(
                sim,
                &effect,
                &Text::default(),
                "its pack has no room for more shots, so this one was not launched; let some end",
            );
        }
        let index = sim.state.shots.len();
        sim.state.shots.push(Box::new(Shot { seed: model.seed + place as u64, ..model.clone() }));
        if rules::read_numbers(sim, index, &effect, seconds).is_none() {
            sim.state.shots.pop();
            continue;
        }
        let (serial, shot) = (sim.next_serial(), &mut sim.state.shots[index]);
        shot.instance.serial = serial;
        shot.course = Course::new(
            now,
            model.course.start,
            model.course.angle + fanned,
            shot.form.turn,
            shot.form.length,
        );
        shot.touched.clear();
        for life in model.touched.iter().map(|touch| touch.0).chain(passed.filter(|_| shot.form.speed > 0.0))
        {
            shot.note_touch(life, now);
        }
        sim.state.totals.room.take(payer.into(), shot.room());
        note_orbit(sim, index);
        fire(sim, index, Trigger::Start);
        if sim.state.shots[index].is_ending {
            end(sim, index);
            sim.state.shots.pop();
            continue;
        }
        if sim.state.shots[index].form.seek > 0.0 {
            // So that viewers are told of its first turn with its launch.
            let (up, centre) = (sim.rules.written.up(), model.course.start);
            Flight { sim, index, effect: &effect, up, centre }.steer(now, now);
        }
        tell::send_paid(sim, index, sim.chain);
    }
}

fn note_orbit(sim: &mut Sim, index: usize) {
    let Shot { instance, form, .. } = &*sim.state.shots[index];
    if let Some(shooter) = form.orbit.and_then(|_| sim.state.entities.find(&instance.source.as_ref()?.id)) {
        sim.indexes.orbited.insert(shooter.slot.into());
    }
}

/// Asks a shot's rules. The caller runs what they queue.
fn fire(sim: &mut Sim, index: usize, trigger: Trigger) {
    if sim.state.shots[index].instance.effect.triggers.has(trigger) {
        rules::fire_shot(sim, index, trigger);
    }
}

fn end(sim: &mut Sim, index: usize) {
    if !sim.state.shots[index].is_over {
        fire(sim, index, Trigger::End);
        // Room bounds how many long-lived shots a second can bring, and only this the rest.
        let Shot { instance, is_told, .. } = &*sim.state.shots[index];
        let is_brief = *is_told && sim.now() < instance.started + Time::SECOND;
        sim.state.fuel.count_events(instance.account(sim.chain), 2 * u64::from(is_brief));
        sim.state
            .totals
            .room
            .free(sim.state.shots[index].instance.payer.into(), sim.state.shots[index].room());
        put_out(sim, index);
    }
}

fn put_out(sim: &mut Sim, index: usize) {
    sim.out.directives.extend(tell::stop(sim, &sim.state.shots[index]));
    sim.state.shots[index].is_over = true;
}

/// Drops the shots that are over, unless a step is going through them.
fn tidy(sim: &mut Sim) {
    if !sim.indexes.is_stepping {
        sim.state.shots.retain(|shot| !shot.is_over);
        if sim.state.shots.is_empty() && sim.state.shots.capacity() > 256 {
            (sim.state.shots, sim.indexes.grid) = Default::default();
        }
    }
}

#[inline]
pub(crate) fn next_step(sim: &Sim) -> Time {
    if sim.state.shots.is_empty() { Time::NEVER } else { Time::of_frame(sim.now().frame() + 1) }
}

/// Moves each shot, in the order of their launches. All that follows from one touch happens before the next.
#[inline(never)]
pub(crate) fn step(sim: &mut Sim) {
    let (rules, now) = (sim.rules.clone(), sim.now());
    let (up, first) = (rules.written.up(), &sim.state.shots[0].instance);
    let (effect, account) = (&rules.library[first.effect.id], first.account(Chain::default()));
    sim.indexes.is_stepping = true;
    sim.indexes.grid.build(&sim.state.entities, rules.written.metre(), up);
    charge(sim, account, effect, sim.entities().count().min(100_000) as u32 / 2).unwrap_or_default();
    for index in 0..sim.state.shots.len() {
        let shot = &sim.state.shots[index];
        if !shot.is_over {
            let effect = &rules.library[shot.instance.effect.id];
            Flight { sim, index, effect, up, centre: Flat::default() }.step(now);
        }
    }
    jobs::run(sim);
    sim.indexes.is_stepping = false;
    tidy(sim);
}

/// Ends the chosen shots with no `end`, as a despawn does an entity's effects.
pub(crate) fn drop_where(sim: &mut Sim, is_chosen: &dyn Fn(&Sim, &Shot) -> bool) {
    for index in 0..sim.state.shots.len() {
        let shot = &sim.state.shots[index];
        if is_chosen(sim, shot) {
            sim.state.totals.room.free(shot.instance.payer.into(), shot.room());
            put_out(sim, index);
        }
    }
    tidy(sim);
}

#[inline]
pub(crate) fn drop_orbits(sim: &mut Sim, shooter: Handle) {
    if !sim.indexes.orbited.is_empty() && sim.indexes.orbited.remove(&shooter.slot.into()) {
        let id = sim.entities()[shooter].id.clone();
        drop_where(sim, &|_, shot| {
            shot.form.orbit.is_some() && shot.instance.source.as_ref().is_some_and(|shooter| shooter.id == id)
        });
    }
}

/// Takes saved shots, of which viewers have not been told.
pub(crate) fn load(sim: &mut Sim, saved: &Shots) {
    sim.state.shots.clone_from(saved);
    sim.state.shots.iter_mut().for_each(|shot| shot.is_told = false);
    sim.indexes.orbited.clear();
    (0..saved.len()).for_each(|index| note_orbit(sim, index));
}

/// Whether its own pack, or the one that pays for it, is suspended or gone.
fn is_stopped(sim: &Sim, Shot { instance, .. }: &Shot) -> bool {
    let is_suspended = |pack: usize| sim.state.fuel.suspension(pack).is_some();
    instance.payer == NOBODY || is_suspended(instance.effect.pack) || is_suspended(instance.payer.into())
}

/// Ends the shots of mods that have been suspended.
pub(crate) fn drop_suspended(sim: &mut Sim) {
    drop_where(sim, &|sim, shot| !shot.is_over && is_stopped(sim, shot));
}

/// Moves the shots to new rules, under which no room has been taken for them yet. Those whose effects do not run end.
pub(crate) fn follow(sim: &mut Sim, old: &Rules) {
    let (rules, now) = (sim.rules.clone(), sim.now());
    for index in 0..sim.state.shots.len() {
        let shot = &mut sim.state.shots[index];
        if shot.is_over {
            continue;
        }
        let effect = rules.library.get(&shot.instance.effect.name).filter(|effect| effect.shot.is_some());
        if let Some(effect) = effect {
            shot.has_changed = (effect.colors, &effect.sprite)
                != (shot.instance.effect.colors, &shot.instance.effect.sprite);
            shot.instance = shot.instance.stored(&old.library, now).instance(effect, &rules.library);
        }
        let shot = &sim.state.shots[index];
        if effect.is_none() || is_stopped(sim, shot) {
            put_out(sim, index);
            continue;
        }
        sim.state.totals.room.take(shot.instance.payer.into(), shot.room());
        if shot.is_told && (shot.has_changed || old.written.up() != rules.written.up()) {
            tell::send(sim, index);
        }
    }
    tidy(sim);
}
