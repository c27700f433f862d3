//! Tells viewers of shots: at launch, when a course changes, and at the end.

use crate::Sim;
use hitwire_mechanics::Chain;
use hitwire_model::{Directive, ShowHandle};
use hitwire_rules::{Rules, costs};
use hitwire_state::{Shot, Shots};

/// No effect has this many shows, so a handle that was an aura's before a rewind is never a shot's after it.
const SHOW_INDEX: u32 = 9;
const USUAL_SHOTS: usize = 1024;

fn handle_of(shot: &Shot) -> ShowHandle {
    ShowHandle { serial: shot.instance.serial, index: SHOW_INDEX }
}

pub(crate) fn directive(sim: &Sim, shot: &Shot) -> Directive {
    let (Shot { instance, form, course, .. }, up) = (shot, sim.rules.written.up());
    Directive::Shot {
        time_ms: sim.time_ms(),
        handle: handle_of(shot),
        effect: instance.effect.name.clone(),
        entity: form.orbit.and_then(|_| sim.entities().find(&instance.source.as_ref()?.id)),
        position: course.start.lifted(shot.height, up),
        since_ms: course.since.ms(),
        angle: course.angle,
        speed: form.speed,
        turn: course.turn,
        orbit: form.orbit,
        radius: form.radius,
        length: course.length,
        arc: form.arc,
        up,
        colors: instance.effect.colors,
        started_ms: instance.started.ms(),
        duration_ms: instance.ends.map_or(0.0, |ends| (ends - instance.started).ms()),
        sprite: instance.effect.sprite.clone(),
        credit: sim.credit(&instance.effect.pack_id),
    }
}

pub(super) fn send(sim: &mut Sim, index: usize) {
    sim.show(directive(sim, &sim.state.shots[index]));
    let shot = &mut sim.state.shots[index];
    (shot.is_told, shot.has_changed) = (true, false);
}

/// The same for a change in play, which counts toward the budget, as it cannot be left out.
pub(super) fn send_paid(sim: &mut Sim, index: usize, chain: Chain) {
    // It is twice the size of most events. The first thousand launches count less, so that they fit at once.
    let weight = match sim.state.shots[index].is_told {
        true => 2,
        false if index < USUAL_SHOTS && !sim.state.fuel.is_flooded() => 1,
        false => 4,
    };
    send(sim, index);
    sim.shots_told += 1;
    let instance = &sim.state.shots[index].instance;
    sim.state
        .fuel
        .count_events(instance.account(chain), weight + costs::bulk(instance.effect.costs.name_bytes));
}

pub(super) fn stop(sim: &Sim, shot: &Shot) -> Option<Directive> {
    shot.is_told.then(|| Directive::Stop { time_ms: sim.time_ms(), handle: handle_of(shot) })
}

/// Tells how the shots differ from the `old` ones, after a restore.
pub(crate) fn send_differences(sim: &mut Sim, old: &Shots, old_rules: &Rules) {
    let [was, is] = [old_rules, &sim.rules].map(|rules| (rules.written.up(), rules.annotates()));
    let find = |among: &Shots, shot: &Shot| {
        among.binary_search_by_key(&shot.instance.serial, |shot| shot.instance.serial).ok()
    };
    for gone in old.iter().filter(|shot| find(&sim.state.shots, shot).is_none()) {
        sim.out.directives.extend(stop(sim, gone));
    }
    let look = |shot: &Shot| {
        let Shot { instance, form, course, height, .. } = shot;
        (
            (instance.effect.name.clone(), instance.effect.colors, instance.effect.sprite.clone()),
            instance.source.as_ref().map(|shooter| shooter.id.clone()),
            instance.started,
            instance.ends,
            *form,
            *course,
            *height,
        )
    };
    for index in 0..sim.state.shots.len() {
        let shot = &mut sim.state.shots[index];
        let was_told = std::mem::replace(&mut shot.is_told, true);
        if !was_told && find(old, shot).is_none_or(|at| was != is || look(&old[at]) != look(shot)) {
            send(sim, index);
        }
    }
}
