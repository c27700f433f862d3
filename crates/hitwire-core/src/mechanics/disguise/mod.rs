//! Disguise: a mimic is a prop until a player comes near, and walks home to hide again.
//!
//! It takes a step every 1/60 s, but only steps that do more than count down are run. Whatever
//! changes its senses stirs it, and it then plans again.

mod spec;
mod step;

use super::Mechanics;
use crate::api::{Directive, Event, Mode};
use crate::hit::{Phase, Strike};
use crate::time::Time;
use crate::values::{Amount, Color, Position};
use crate::world::{Lasting, Slot, World};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use step::{AT_REST, FULL, Gesture, Pose, Senses};

pub(crate) use spec::{DisguisePatch, DisguiseSpec, DisguiseState};
pub use spec::{DropCause, Prop};

pub(crate) const SPIN_DEGREES_PER_SECOND: f64 = 1200.0;
pub(crate) const SPIN_MS: f64 = 200.0;
const SMOKE: Color = Color(0xcc_cccc);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Disguise {
    prop: Rc<Prop>,
    pub radius: Amount,
    home: Position,
    home_radius: Amount,
    once: bool,
    pub reveal_on_damage: bool,
    /// The host's own verdict.
    in_range: Option<bool>,
    ground_ahead: bool,
    active: bool,
    pose: Pose,
    #[serde(skip)]
    plan: Option<Plan>,
}

/// The steps after `from_frame` only count down, until the one at `next_frame`.
#[derive(Clone, Copy)]
struct Plan {
    from_frame: i64,
    next_frame: i64,
}

impl Disguise {
    pub fn contribute(&self, lasting: &mut Lasting) {
        lasting.appearance.prop = self.pose.hidden.then(|| self.prop.clone());
        if !self.pose.lifted {
            lasting.appearance.height = 0.0;
        }
        if lasting.control.mode == Mode::Free {
            lasting.control.mode = self.pose.mode;
            lasting.control.target = (self.pose.mode == Mode::Walk).then_some(self.home);
        }
    }

    pub fn next_step(&self) -> Time {
        self.plan.map_or(Time::NEVER, |plan| Time::of_frame(plan.next_frame))
    }

    /// Takes the plain steps up to `frame`, and forgets its plan.
    pub fn catch_up(&mut self, frame: i64) {
        if let Some(plan) = self.plan.take() {
            self.pose.countdown -= (frame - plan.from_frame) as i32;
        }
    }

    /// Its height follows its countdown again, as a stun has ended.
    pub fn recover(&mut self) {
        self.pose.lifted = self.pose.countdown >= 0;
    }

    pub fn contradiction(&self) -> Option<&'static str> {
        let highest = if self.pose.hidden { 0 } else { FULL };
        (!(AT_REST..=highest).contains(&self.pose.countdown))
            .then_some("has a disguise countdown that cannot be")
    }

    fn is_far_from_home(&self, position: Position) -> bool {
        position.distance_squared(self.home) > self.home_radius.0 * self.home_radius.0
    }
}

impl Mechanics {
    pub fn put_on_disguise(&mut self, spec: DisguiseSpec, position: Position) {
        self.height = spec.height;
        self.wanders_on_respawn = true;
        self.disguise = Some(Box::new(Disguise {
            prop: Rc::new(spec.prop.into()),
            radius: spec.radius,
            home: spec.home.unwrap_or(position),
            home_radius: spec.home_radius.unwrap_or(Amount((spec.radius.0 / 4.0).max(2.0))),
            once: spec.once,
            reveal_on_damage: spec.reveal_on_damage,
            in_range: None,
            ground_ahead: true,
            active: true,
            pose: Pose::RESTING,
            plan: None,
        }));
    }
}

impl World {
    /// An entity's disguise with its countdown up to date. The caller stirs it, or plans for it.
    fn caught_up_disguise(&mut self, slot: Slot) -> Option<&mut Disguise> {
        let has_plan = self.entities[slot].mechanics.disguise.as_ref()?.plan.is_some();
        let frame = if has_plan { self.last_stepped_frame(slot) } else { 0 };
        let disguise = self.entities.edit_unseen(slot).mechanics.disguise.as_mut()?;
        disguise.catch_up(frame);
        Some(disguise)
    }

    /// The same, for a change that viewers may see.
    fn edit_disguise(&mut self, slot: Slot) -> Option<&mut Disguise> {
        self.entities[slot].mechanics.disguise.as_ref()?;
        self.entities.edit(slot);
        self.caught_up_disguise(slot)
    }

    fn senses(&mut self, slot: Slot) -> Option<Senses> {
        let entity = &self.entities[slot];
        let disguise = entity.mechanics.disguise.as_ref()?;
        let (verdict, radius) = (disguise.in_range, disguise.radius.0);
        Some(Senses {
            stunned: entity.mechanics.stun.map(|stun| stun.kind),
            is_far_from_home: disguise.is_far_from_home(entity.position),
            ground_ahead: disguise.ground_ahead,
            once: disguise.once,
            in_range: verdict.unwrap_or_else(|| self.is_player_within(slot, radius)),
        })
    }

    pub(crate) fn plan_disguise(&mut self, slot: Slot) -> Option<()> {
        let senses = self.senses(slot)?;
        let disguise = self.caught_up_disguise(slot).filter(|disguise| disguise.active)?;
        let plain_steps = disguise.pose.plain_steps(senses)?;
        let from_frame = self.last_stepped_frame(slot);
        self.caught_up_disguise(slot)?.plan =
            Some(Plan { from_frame, next_frame: from_frame + i64::from(plain_steps) + 1 });
        Some(())
    }

    pub(super) fn step_disguise(&mut self, slot: Slot) -> Option<()> {
        if !self.entities[slot].mechanics.disguise.as_ref()?.active || !self.clock.now.is_on_frame() {
            return None;
        }
        let senses = self.senses(slot)?;
        let (pose, gesture) = self.edit_disguise(slot)?.pose.step(senses);
        self.strike_pose(slot, pose);
        match gesture? {
            Gesture::Spin => self.spin(slot),
            Gesture::Flip => self.direct(slot, |time_ms, entity| Directive::Flip { time_ms, entity }),
            Gesture::DropDisguise => self.drop_disguise(slot, DropCause::Once),
        }
        Some(())
    }

    fn strike_pose(&mut self, slot: Slot, pose: Pose) {
        let Some(disguise) = self.edit_disguise(slot) else { return };
        match (std::mem::replace(&mut disguise.pose, pose).hidden, pose.hidden) {
            (true, false) => self.tell(slot, |time_ms, entity| Event::Revealed { time_ms, entity }),
            (false, true) => self.tell(slot, |time_ms, entity| Event::Disguised { time_ms, entity }),
            _ => {}
        }
    }

    fn spin(&mut self, slot: Slot) {
        let (degrees_per_second, duration_ms) = (SPIN_DEGREES_PER_SECOND, SPIN_MS);
        self.direct(slot, |time_ms, entity| Directive::Spin {
            time_ms,
            entity,
            degrees_per_second,
            duration_ms,
        });
    }

    pub(super) fn drop_disguise(&mut self, slot: Slot, cause: DropCause) {
        let Some(pose) = self.edit_disguise(slot).map(|disguise| disguise.pose) else { return };
        self.strike_pose(slot, Pose { hidden: false, ..pose });
        self.entities.edit(slot).mechanics.disguise = None;
        self.tell(slot, |time_ms, entity| Event::DisguiseDropped { time_ms, entity, cause });
    }

    pub(super) fn start_wandering(&mut self, slot: Slot) {
        self.drop_disguise(slot, DropCause::Respawn);
        if self.entities[slot].mechanics.wanders_on_respawn {
            self.spin(slot);
            self.tell(slot, |time_ms, entity| Event::WanderStarted {
                time_ms,
                entity,
                speed: 2.0,
                grounded_after_ms: 500.0,
            });
        }
    }

    #[inline(never)]
    pub(super) fn provoke(&mut self, strike: &Strike) {
        let target = &self.entities[strike.hit.target];
        let reveals = target.mechanics.disguise.as_ref().is_some_and(|disguise| disguise.reveal_on_damage);
        let fired = reveals && strike.dealt > 0.0 && target.is_alive();
        if fired && let Some(disguise) = self.edit_disguise(strike.hit.target) {
            disguise.pose.provoked = true;
        }
        self.trace(strike, Phase::React, "disguise", fired, || match (fired, reveals) {
            (true, _) => "its next step is in range".into(),
            (_, true) => "the hit dealt nothing, or killed it".into(),
            _ => "revealOnDamage is off".into(),
        });
    }

    pub(crate) fn patch_disguise(&mut self, slot: Slot, patch: DisguisePatch) {
        let Some(disguise) = self.edit_disguise(slot) else { return };
        disguise.in_range = patch.in_range.map_or(disguise.in_range, |verdict| verdict.0);
        disguise.ground_ahead = patch.ground_ahead.unwrap_or(disguise.ground_ahead);
        disguise.active = patch.active.unwrap_or(disguise.active);
        disguise.home = patch.home.unwrap_or(disguise.home);
        if !disguise.active {
            let pose = Pose { hidden: disguise.pose.countdown == AT_REST, ..disguise.pose };
            self.strike_pose(slot, pose);
        }
    }

    pub(crate) fn hit_wall(&mut self, slot: Slot) {
        let position = self.entities[slot].position;
        let is_waiting = |disguise: &&mut Disguise| disguise.pose.waits(disguise.is_far_from_home(position));
        let Some(home) = self.edit_disguise(slot).filter(is_waiting).map(|disguise| disguise.home) else {
            return;
        };
        self.teleport(slot, home);
        self.direct(slot, |time_ms, entity| Directive::Particles {
            time_ms,
            entity,
            effect: "smoke".into(),
            color: SMOKE,
            count: 12.0,
        });
    }

    pub(crate) fn reset_disguise(&mut self, slot: Slot) {
        if self.entities[slot].mechanics.disguise.is_some() {
            self.entities.edit(slot).mechanics.stun = None;
            self.strike_pose(slot, Pose::RESTING);
        }
    }

    pub(crate) fn disguise_state(&mut self, slot: Slot) -> Option<DisguiseState> {
        self.entities[slot].mechanics.disguise.as_ref()?;
        self.refresh_indexes();
        self.entities.stir(slot);
        let Pose { hidden, countdown, .. } = self.caught_up_disguise(slot)?.pose;
        Some(DisguiseState { disguised: hidden, countdown, in_range: self.senses(slot)?.in_range })
    }
}
