//! The built-in mechanics. This file is the one list of them: each hook calls them in their order.

pub(crate) mod black_flash;
pub(crate) mod digivolution;
pub(crate) mod disguise;
pub(crate) mod shape_changer;
mod stun;

use crate::hit::Strike;
use crate::time::Time;
use crate::values::Names;
use crate::world::{Entity, Lasting, Slot, Stats, World};
use black_flash::{Flash, Streak};
use digivolution::Evolution;
use disguise::{Disguise, DropCause};
use serde::{Deserialize, Serialize};
use shape_changer::{Changed, Shape, Trail};
use stun::Stun;

pub(crate) use stun::Stunned;

/// An entity's state in every built-in mechanic, as snapshots hold it too.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Mechanics {
    pub black_flash: Streak,
    pub digivolution_rolls: u64,
    pub evolution: Option<Box<Evolution>>,
    pub stun: Option<Stun>,
    pub disguise: Option<Box<Disguise>>,
    /// A mimic's lift, which outlasts its disguise.
    pub height: f64,
    /// Whether it spawned disguised, and has not respawned since.
    pub wanders_on_respawn: bool,
    pub shape: Option<Box<Shape>>,
}

/// What mechanics remember from one phase of a hit to a later one.
#[derive(Default)]
pub(crate) struct HitNotes {
    flash: Option<Flash>,
    trail: Trail,
    took_second_shape: bool,
    /// Whether a killing blow has rolled for Digivolution, and whether it won.
    lethal_roll: Option<bool>,
}

impl Mechanics {
    pub fn shape_stats(&self, stats: &mut Stats) {
        self.shape.iter().for_each(|shape| stats.scale *= shape.form.scale.0);
        self.evolution.iter().for_each(|evolution| evolution.shape_stats(stats));
    }

    pub fn contribute(&self, lasting: &mut Lasting) {
        lasting.appearance.height = self.height;
        self.disguise.iter().for_each(|disguise| disguise.contribute(lasting));
        self.shape.iter().for_each(|shape| lasting.appearance.shape = Some(shape.state.form.clone()));
        self.evolution.iter().for_each(|evolution| evolution.contribute(lasting));
        self.stun.iter().for_each(|_| lasting.hold());
    }

    pub fn next_timer(&self) -> Time {
        let stun = self.stun.map_or(Time::NEVER, |stun| stun.until);
        let transformation =
            self.evolution.as_ref().and_then(|evolution| evolution.ends).unwrap_or(Time::NEVER);
        stun.min(transformation)
            .min(self.disguise.as_ref().map_or(Time::NEVER, |disguise| disguise.next_step()))
    }

    pub fn form_tags(&self) -> Option<&Names> {
        self.shape.as_ref().map(|shape| &shape.form.tags)
    }

    /// What in a snapshot's entity could not have come about, if anything.
    pub fn contradiction(&self, is_alive: bool, now: Time) -> Option<&'static str> {
        let is_transforming = self.evolution.as_ref().is_some_and(|evolution| evolution.ends.is_some());
        if !is_alive
            && (self.stun.is_some()
                || self.disguise.is_some()
                || is_transforming
                || self.black_flash.streak > 0)
        {
            return Some("is dead, yet stunned, disguised, transforming or on a streak");
        }
        if self.next_timer() <= now
            || self.evolution.as_ref().is_some_and(|evolution| evolution.started > now)
        {
            return Some("has a timer that does not fit the world's time");
        }
        self.disguise.as_ref()?.contradiction()
    }
}

impl World {
    #[inline(always)]
    pub(crate) fn mechanics_attack(&mut self, strike: &mut Strike) {
        self.roll_black_flash(strike);
    }

    /// No mechanic reacts to a hit that leaves an entity more health than this, which is 0 at least.
    pub(crate) fn mechanics_floor(&self, target: &Entity) -> f64 {
        let Mechanics { shape, disguise, .. } = &target.mechanics;
        let reacts_to_all =
            shape.is_some() || disguise.as_ref().is_some_and(|disguise| disguise.reveal_on_damage);
        if reacts_to_all { f64::INFINITY } else { self.digivolution_line(target).unwrap_or(0.0) }
    }

    /// Takes an attack that no mechanic would change through the attack phase. For any other, this
    /// changes nothing and returns false.
    #[inline(always)]
    pub(crate) fn mechanics_pass_attack(&mut self, attacker: Slot, amount: f64) -> bool {
        self.pass_black_flash(attacker, amount)
    }

    /// A killing blow, which these may turn aside by raising `health_after`.
    #[inline(never)]
    pub(crate) fn mechanics_lethal(&mut self, strike: &mut Strike) {
        self.take_second_shapes(strike);
        self.roll_digivolution_on_lethal(strike);
    }

    #[inline(always)]
    pub(crate) fn mechanics_react(&mut self, strike: &mut Strike) {
        if let Some(flash) = strike.notes.flash {
            self.celebrate_flash(strike, flash);
        }
        let target = &self.entities[strike.hit.target];
        let max_health_before = target.stats.max_health;
        if target.mechanics.shape.is_some() {
            self.settle_after_hit(strike);
        }
        self.roll_digivolution(strike, max_health_before);
        if self.entities[strike.hit.target].mechanics.disguise.is_some() {
            self.provoke(strike);
        }
    }

    /// Follows up any change of health but a hit's.
    #[inline(always)]
    pub(crate) fn health_changed(&mut self, slot: Slot) {
        if self.entities[slot].mechanics.shape.is_some() {
            self.settle_shape(slot, Changed { terrain: false, health: true }, &mut Trail::default());
        }
    }

    pub(crate) fn settle_new_life(&mut self, slot: Slot) {
        self.settle_shape(slot, Changed::ALL, &mut Trail::default());
    }

    pub(crate) fn run_mechanic_timers(&mut self, slot: Slot) {
        self.end_stun_if_due(slot);
        self.finish_transformation_if_due(slot);
        self.step_disguise(slot);
    }

    pub(crate) fn mechanics_die(&mut self, slot: Slot) {
        self.end_streak(slot);
        self.drop_disguise(slot, DropCause::Death);
        let mechanics = &mut self.entities.edit(slot).mechanics;
        mechanics.stun = None;
        mechanics.black_flash.swing = None;
        mechanics.evolution.take_if(|evolution| evolution.ends.is_some());
    }

    /// Readies an entity for a new life.
    pub(crate) fn reset_mechanics(&mut self, slot: Slot) {
        self.start_wandering(slot);
        let mechanics = &mut self.entities.edit(slot).mechanics;
        *mechanics =
            Mechanics { height: mechanics.height, shape: mechanics.shape.take(), ..Mechanics::default() };
        self.return_to_spawn_form(slot);
    }

    /// Follows a new config.
    pub(crate) fn reload_mechanics(&mut self, slot: Slot) {
        self.reload_music_volume(slot);
        self.reload_form(slot);
    }
}
