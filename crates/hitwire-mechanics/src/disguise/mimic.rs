//! A mimic takes a step every 1/60 s, but only the steps that do more than count down are run. It
//! plans the next of those whenever what it senses may have changed.

use super::step::{AT_REST, Gesture, Pose, Senses};
use super::{Disguise, prop};
use crate::hooks::{Context, Look, Strike};
use hitwire_expr::rounding::slack;
use hitwire_model::time::Time;
use hitwire_model::{
    Amount, Color, Credit, Directive, DisguisePatch, DisguiseSpec, DisguiseState, DropCause, Event, Handle,
    Mode, Phase, Position, Prop, Trigger, literal,
};
use std::sync::Arc;

const SPIN_DEGREES_PER_SECOND: f64 = 1200.0;
const SPIN_MS: f64 = 200.0;
const SMOKE: Color = Color(0xcc_cccc);

#[derive(Clone)]
pub(super) struct Mimic {
    pub prop: Arc<Prop>,
    pub radius: Amount,
    pub home: Position,
    pub home_radius: Amount,
    pub once: bool,
    pub reveal_on_damage: bool,
    /// The game's own verdict.
    pub in_range: Option<bool>,
    pub ground_ahead: bool,
    pub active: bool,
    /// As of the start of its plan. [`Self::pose_at`] gives that of a later frame.
    pub pose: Pose,
    pub plan: Option<Plan>,
}

/// The steps after `from_frame` only count down, until the one at `next_frame`.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    from_frame: i64,
    next_frame: i64,
}

impl Mimic {
    pub fn new(spec: &DisguiseSpec, position: Position) -> Self {
        Self {
            prop: Arc::new(prop::of(spec.prop.clone())),
            radius: spec.radius,
            home: spec.home.unwrap_or(position),
            home_radius: spec.home_radius.unwrap_or(Amount::clamped((spec.radius.get() / 4.0).max(2.0))),
            once: spec.once,
            reveal_on_damage: spec.reveal_on_damage,
            in_range: None,
            ground_ahead: true,
            active: true,
            pose: Pose::RESTING,
            plan: None,
        }
    }

    pub fn look(&self, look: &mut Look) {
        look.appearance.prop = self.pose.hidden.then(|| self.prop.clone());
        if !self.pose.lifted {
            look.appearance.height = 0.0;
        }
        if look.control.mode == Mode::Free {
            look.control.mode = self.pose.mode;
            look.control.target = (self.pose.mode == Mode::Walk).then_some(self.home);
        }
    }

    #[inline]
    pub fn next_step(&self) -> Time {
        self.plan.map_or(Time::NEVER, |plan| Time::of_frame(plan.next_frame))
    }

    pub fn pose_at(&self, frame: i64) -> Pose {
        let counted = self.plan.map_or(0, |plan| (frame - plan.from_frame) as i32);
        Pose { countdown: self.pose.countdown - counted, ..self.pose }
    }

    fn is_far_from_home(&self, position: Position) -> bool {
        let radius = self.home_radius.get() + slack(self.home_radius.get());
        position.distance_squared(self.home) > radius * radius
    }

    /// A player strictly nearer than this is in range. One on its radius is not, however that rounds.
    pub fn reach(&self) -> f64 {
        self.radius.get() - slack(self.radius.get())
    }
}

/// An entity's mimic, with its pose up to date and its plan dropped.
fn edit(world: &mut impl Context<Disguise>, entity: Handle) -> Option<&mut Mimic> {
    let pose = world.state(entity).mimic.as_ref()?.pose_at(world.last_frame(entity));
    let mimic = world.state_mut(entity).mimic.as_mut()?;
    (mimic.pose, mimic.plan) = (pose, None);
    Some(mimic)
}

/// An entity's present pose, and what it senses.
fn observe(world: &mut impl Context<Disguise>, entity: Handle) -> Option<(Pose, Senses)> {
    let state = world.state(entity);
    let mimic = state.mimic.as_ref()?;
    let (pose, verdict, radius) = (mimic.pose_at(world.last_frame(entity)), mimic.in_range, mimic.reach());
    let senses = Senses {
        stunned: state.stun.map(|stun| stun.kind),
        is_far_from_home: mimic.is_far_from_home(world.position(entity)),
        ground_ahead: mimic.ground_ahead,
        once: mimic.once,
        in_range: verdict.unwrap_or_else(|| world.is_player_within(entity, radius)),
    };
    Some((pose, senses))
}

pub(super) fn describe(world: &mut impl Context<Disguise>, entity: Handle) -> Option<DisguiseState> {
    let (pose, senses) = observe(world, entity)?;
    Some(DisguiseState { disguised: pose.hidden, countdown: pose.countdown, in_range: senses.in_range })
}

pub(super) fn plan(world: &mut impl Context<Disguise>, entity: Handle) -> Option<()> {
    let (pose, senses) = observe(world, entity)?;
    let (mimic, from_frame) = (world.state(entity).mimic.as_ref()?, world.last_frame(entity));
    let plain_steps = pose.plain_steps(senses).filter(|_| mimic.active);
    let next_frame = plain_steps.map(|steps| from_frame + i64::from(steps) + 1);
    if next_frame != mimic.plan.map(|plan| plan.next_frame) {
        edit(world, entity)?.plan = next_frame.map(|next_frame| Plan { from_frame, next_frame });
    }
    Some(())
}

pub(super) fn step(world: &mut impl Context<Disguise>, entity: Handle) -> Option<()> {
    let (pose, senses) = observe(world, entity)?;
    let (pose, gesture) = pose.step(senses);
    set_pose(world, entity, pose);
    match gesture? {
        Gesture::Spin => spin(world, entity),
        Gesture::Flip => {
            world.show(Directive::Flip { time_ms: world.time_ms(), entity, credit: Credit::default() })
        }
        Gesture::DropDisguise => drop_disguise(world, entity, DropCause::Once),
    }
    Some(())
}

#[inline(never)]
fn set_pose(world: &mut impl Context<Disguise>, entity: Handle, pose: Pose) {
    let time_ms = world.time_ms();
    let Some(mimic) = edit(world, entity) else { return };
    match (std::mem::replace(&mut mimic.pose, pose).hidden, pose.hidden) {
        (true, false) => announce(world, entity, Event::Revealed { time_ms, entity }, Trigger::Revealed),
        (false, true) => announce(world, entity, Event::Disguised { time_ms, entity }, Trigger::Disguised),
        _ => {}
    }
}

pub(super) fn spin(world: &mut impl Context<Disguise>, entity: Handle) {
    let (degrees_per_second, duration_ms) = (SPIN_DEGREES_PER_SECOND, SPIN_MS);
    world.show(Directive::Spin {
        time_ms: world.time_ms(),
        entity,
        degrees_per_second,
        duration_ms,
        credit: Credit::default(),
    });
}

#[inline(never)]
pub(super) fn drop_disguise(world: &mut impl Context<Disguise>, entity: Handle, cause: DropCause) {
    let Some(pose) = edit(world, entity).map(|mimic| mimic.pose) else { return };
    set_pose(world, entity, Pose { hidden: false, ..pose });
    world.state_mut(entity).mimic = None;
    world.send(Event::DisguiseDropped { time_ms: world.time_ms(), entity, cause });
}

#[inline(never)]
pub(super) fn provoke(world: &mut impl Context<Disguise>, strike: &Strike) {
    let Some(reveals) = world.state(strike.target).mimic.as_ref().map(|mimic| mimic.reveal_on_damage) else {
        return;
    };
    let fired = reveals && strike.dealt > 0.0 && world.is_alive(strike.target);
    if fired && let Some(mimic) = edit(world, strike.target) {
        mimic.pose.provoked = true;
    }
    world.explain(strike, Phase::React, fired, || match (fired, reveals) {
        (true, _) => "its next step is in range".into(),
        (_, true) => "the hit dealt nothing, or killed it".into(),
        _ => "revealOnDamage is off".into(),
    });
}

#[cold]
pub(super) fn patch(world: &mut impl Context<Disguise>, entity: Handle, patch: &DisguisePatch) {
    let Some(mimic) = edit(world, entity) else { return };
    mimic.in_range = patch.in_range.as_ref().map_or(mimic.in_range, |verdict| verdict.0);
    mimic.ground_ahead = patch.ground_ahead.unwrap_or(mimic.ground_ahead);
    mimic.active = patch.active.unwrap_or(mimic.active);
    mimic.home = patch.home.unwrap_or(mimic.home);
    if !mimic.active {
        let pose = Pose { hidden: mimic.pose.countdown == AT_REST, ..mimic.pose };
        set_pose(world, entity, pose);
    }
}

#[cold]
pub(super) fn hit_wall(world: &mut impl Context<Disguise>, entity: Handle) {
    let position = world.position(entity);
    let is_waiting = |mimic: &&mut Mimic| mimic.pose.waits(mimic.is_far_from_home(position));
    let Some(home) = edit(world, entity).filter(is_waiting).map(|mimic| mimic.home) else { return };
    world.teleport(entity, home);
    let effect = literal!(Text, "smoke");
    world.show(Directive::Particles {
        time_ms: world.time_ms(),
        entity: Some(entity),
        position: None,
        effect,
        color: SMOKE,
        count: 12.0,
        credit: Credit::default(),
    });
}

#[cold]
pub(super) fn reset(world: &mut impl Context<Disguise>, entity: Handle) {
    if world.state(entity).mimic.is_some() {
        world.state_mut(entity).stun = None;
        set_pose(world, entity, Pose::RESTING);
    }
}

/// Makes an entity a mimic, hidden where it stands.
#[cold]
pub(super) fn put_on(world: &mut impl Context<Disguise>, entity: Handle, spec: &DisguiseSpec) {
    let mimic = Box::new(Mimic::new(spec, world.position(entity)));
    let state = world.state_mut(entity);
    state.height = spec.height.get();
    let was_hidden = state.mimic.replace(mimic).is_some_and(|old| old.pose.hidden);
    world.derive_stats(entity);
    if !was_hidden {
        announce(world, entity, Event::Disguised { time_ms: world.time_ms(), entity }, Trigger::Disguised);
    }
}

fn announce(world: &mut impl Context<Disguise>, entity: Handle, event: Event, trigger: Trigger) {
    world.send(event);
    world.fire(trigger, entity, None, &[]);
}
