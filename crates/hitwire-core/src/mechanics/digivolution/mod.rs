//! Digivolution: a badly hurt enemy may transform, and come back larger and at full health.

mod settings;

use super::disguise::DropCause;
use crate::api::{Directive, Event, Role};
use crate::hit::{Phase, Step, Strike};
use crate::roll::{hash, pick};
use crate::time::Time;
use crate::values::{Amount, Colors, Name, Positive, Volume, positive};
use crate::world::{Entity, Lasting, Playing, Show, Slot, Stats, World};
use hitwire_json::number_text;
use serde::{Deserialize, Serialize};
use settings::RollOn;

pub(crate) use settings::DigivolutionSettings;

const NAME: &str = "digivolution";
const STREAM: u64 = hash(NAME);
const BURST_PARTICLES: f64 = 40.0;

/// A transformation or its result. It keeps its own numbers, so a new config does not change it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Evolution {
    form: Name,
    health: Positive,
    scale: Positive,
    speed: Amount,
    damage: Amount,
    colors: Colors,
    volume: Volume,
    pub serial: u64,
    pub started: Time,
    /// `None` once it has evolved.
    pub ends: Option<Time>,
}

/// How far a Digivolution has come.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) enum DigivolutionPhase {
    Transforming,
    Evolved,
}

/// An entity's Digivolution.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct DigivolutionState {
    phase: DigivolutionPhase,
    form: Name,
    /// Of its transformation; 0 once it has evolved.
    remaining_ms: f64,
}

impl Evolution {
    pub fn shape_stats(&self, stats: &mut Stats) {
        if self.ends.is_some() {
            stats.protected = true;
        } else {
            stats.max_health *= self.health.0;
            stats.scale *= self.scale.0;
            stats.speed *= self.speed.0;
            stats.damage *= self.damage.0;
        }
    }

    pub fn contribute(&self, lasting: &mut Lasting) {
        lasting.appearance.colors = Some(self.colors);
        if self.ends.is_none() {
            lasting.appearance.evolution = Some(self.form.clone());
            return;
        }
        lasting.hold();
        let music = Show::Music { sound: "digivolution_theme".into(), volume: self.volume.0 };
        let aura = Show::Aura { effect: NAME.into(), colors: self.colors };
        for (index, show) in [music, aura].into_iter().enumerate() {
            lasting.playing.push(Playing {
                serial: self.serial,
                index,
                show,
                started: self.started,
                ends: self.ends,
            });
        }
    }

    pub fn state(&self, now: Time) -> DigivolutionState {
        let phase =
            if self.ends.is_some() { DigivolutionPhase::Transforming } else { DigivolutionPhase::Evolved };
        DigivolutionState {
            phase,
            form: self.form.clone(),
            remaining_ms: self.ends.map_or(0.0, |ends| (ends - now).ms()),
        }
    }
}

#[inline(always)]
fn can_evolve(entity: &Entity) -> bool {
    entity.role == Role::Enemy && entity.mechanics.evolution.is_none()
}

impl World {
    pub(super) fn roll_digivolution_on_lethal(&mut self, strike: &mut Strike) {
        let is_on = self.rules.settings.digivolution.as_ref().is_some_and(|settings| settings.roll_on_lethal);
        let target = &self.entities[strike.hit.target];
        if is_on && strike.health_after == 0.0 && can_evolve(target) {
            let spared = target.health.min(1.0);
            let evolves = self.roll_to_evolve(strike, Phase::Lethal);
            strike.notes.lethal_roll = Some(evolves);
            if evolves {
                strike.health_after = spared;
                strike.dealt -= spared;
            }
        }
    }

    #[inline(always)]
    pub(super) fn roll_digivolution(&mut self, strike: &Strike, max_health_before: f64) {
        let Some(settings) = &self.rules.settings.digivolution else { return };
        let target = &self.entities[strike.hit.target];
        let line = settings.low_health_percent.of(target.stats.max_health);
        let why_not = match strike.notes.lethal_roll {
            Some(true) => return self.start_transformation(strike.hit.target),
            Some(false) => return,
            None if !can_evolve(target) => "only an enemy that has not evolved rolls",
            None if strike.notes.took_second_shape => "it took a second shape",
            None if target.health > line => "it is still above the line",
            None if !target.is_alive() => "the hit killed it, and rollOnLethal is off",
            None if strike.dealt == 0.0 => "the hit dealt nothing",
            None if settings.roll_on == RollOn::Crossing
                && strike.health_before <= settings.low_health_percent.of(max_health_before) =>
            {
                "it was at or below the line already"
            }
            None => {
                if self.roll_to_evolve(strike, Phase::React) {
                    self.start_transformation(strike.hit.target);
                }
                return;
            }
        };
        self.trace(strike, Phase::React, NAME, false, move || {
            format!("{why_not} (the line is {} health)", number_text(line))
        });
    }

    /// The health at or below which a hit may make an entity roll.
    pub(super) fn digivolution_line(&self, target: &Entity) -> Option<f64> {
        let settings = self.rules.settings.digivolution.as_ref().filter(|_| can_evolve(target))?;
        Some(settings.low_health_percent.of(target.stats.max_health))
    }

    fn digivolution_roll(&mut self, slot: Slot) -> f64 {
        let entity = self.entities.edit_unseen(slot);
        self.dice.roll(entity.life, STREAM, &mut entity.mechanics.digivolution_rolls)
    }

    #[inline(never)]
    fn roll_to_evolve(&mut self, strike: &Strike, phase: Phase) -> bool {
        let needed =
            self.rules.settings.digivolution.as_ref().map_or(0.0, |settings| settings.chance_percent.of(1.0));
        let roll = self.digivolution_roll(strike.hit.target);
        self.trace(strike, phase, NAME, roll < needed, || Step::describe_roll(roll, needed));
        roll < needed
    }

    #[cold]
    fn start_transformation(&mut self, slot: Slot) {
        let rules = self.rules.clone();
        let Some(settings) = &rules.settings.digivolution else { return };
        let weights: Vec<f64> = settings.forms.iter().map(|form| form.weight.0).collect();
        let Some(form) = pick(&weights, self.digivolution_roll(slot)).map(|index| &settings.forms[index])
        else {
            return;
        };
        let duration = Time::from_seconds(settings.transformation_seconds.0);
        let evolution = Evolution {
            form: form.name.clone(),
            health: Positive(positive(settings.health_multiplier.0 * form.health.0)),
            scale: Positive(positive(settings.evolved_scale.0 * form.scale.0)),
            speed: form.speed,
            damage: form.damage,
            colors: form.colors,
            volume: settings.digivolution_music_volume,
            serial: self.next_serial(),
            started: self.clock.now,
            ends: Some(self.clock.now + duration),
        };
        self.entities.edit(slot).mechanics.evolution = Some(Box::new(evolution));
        self.restat(slot);
        let (form, duration_ms) = (form.name.clone(), duration.ms());
        self.tell(slot, |time_ms, entity| Event::DigivolutionStarted { time_ms, entity, form, duration_ms });
        self.drop_disguise(slot, DropCause::Digivolution);
        self.finish_transformation_if_due(slot);
    }

    pub(super) fn finish_transformation_if_due(&mut self, slot: Slot) {
        let is_due = |evolution: &Evolution| evolution.ends.is_some_and(|ends| ends <= self.clock.now);
        if !self.entities[slot].mechanics.evolution.as_deref().is_some_and(is_due) {
            return;
        }
        let entity = self.entities.edit(slot);
        let Some(evolution) = &mut entity.mechanics.evolution else { return };
        evolution.ends = None;
        let (form, color) = (evolution.form.clone(), evolution.colors.0[0]);
        entity.restat();
        let Stats { max_health, scale, .. } = entity.stats;
        entity.health = max_health;
        let (effect, count) = ("digivolution_burst".into(), BURST_PARTICLES);
        self.direct(slot, |time_ms, entity| Directive::Particles { time_ms, entity, effect, color, count });
        self.tell(slot, |time_ms, entity| Event::DigivolutionFinished {
            time_ms,
            entity,
            form,
            max_health,
            scale,
        });
        self.health_changed(slot);
    }

    pub(super) fn reload_music_volume(&mut self, slot: Slot) {
        if let (Some(settings), Some(evolution)) =
            (&self.rules.settings.digivolution, &mut self.entities.edit(slot).mechanics.evolution)
        {
            evolution.volume = settings.digivolution_music_volume;
        }
    }
}
