//! Digivolution: a badly hurt enemy may transform, and come back larger and at full health.

mod record;
mod settings;
mod transformation;

use crate::hooks::{
    Context, Contradiction, Interest, Look, Mechanic, Playing, Request, Restoring, Show, Stats, Strike,
    Tuning, describe_roll,
};
use hitwire_expr::rounding::pool_slack;
use hitwire_model::print::rounded_text;
use hitwire_model::time::Time;
use hitwire_model::{
    Amount, Colors, DigivolutionPhase, DigivolutionState, Handle, MechanicStates, Name, Phase, Positive,
    Role, ShowHandle, Table, Volume, literal,
};
use settings::RollOn;

pub use settings::DigivolutionSettings;

#[derive(Clone, Default)]
pub struct Digivolution(Option<Box<Evolution>>);

/// A transformation or its result. It keeps its own numbers, so a new config does not change it.
#[derive(Clone)]
struct Evolution {
    form: Name,
    health: Positive,
    scale: Positive,
    speed: Amount,
    damage: Amount,
    colors: Colors,
    volume: Volume,
    serial: u64,
    started: Time,
    /// `None` once it has evolved.
    ends: Option<Time>,
    stat_multipliers: Option<Table<Amount>>,
}

impl Mechanic for Digivolution {
    const NAME: &str = "digivolution";
    type Settings = DigivolutionSettings;
    /// The rolls spent.
    type Counters = u64;
    /// Whether a killing blow has rolled, and whether it won.
    type Notes = Option<bool>;
    type Record = record::Record;

    fn record(&self, rolls: &u64, _: Time) -> Self::Record {
        record::write(self, *rolls)
    }

    fn restore(record: Self::Record, world: Restoring<Self>) -> Result<(Self, u64), Contradiction> {
        record::read(record, world)
    }

    #[inline]
    fn interest(&self, role: Role, is_on: bool) -> Interest {
        Interest { as_source: false, as_target: is_on && role == Role::Enemy && self.0.is_none() }
    }

    #[inline]
    fn stats(&self, stats: &mut Stats) {
        let Some(evolution) = &self.0 else { return };
        if evolution.ends.is_some() {
            (stats.is_protected, stats.is_busy) = (true, true);
        } else {
            stats.max_health *= evolution.health.get();
            stats.scale *= evolution.scale.get();
            stats.speed *= evolution.speed.get();
            stats.damage *= evolution.damage.get();
        }
    }

    #[inline]
    fn look(&self, look: &mut Look) {
        if let Some(evolution) = &self.0 {
            evolution.look(look);
        }
    }

    #[inline]
    fn multiplier(&self, stat: &str) -> Option<f64> {
        let evolution = self.0.as_ref().filter(|evolution| evolution.ends.is_none())?;
        Some(match (&evolution.stat_multipliers, &*evolution.form, stat) {
            (Some(own), ..) => own.get(stat).map_or(1.0, |multiplier| multiplier.get()),
            (None, "burst", "attackSpeed") => 1.5,
            (None, "burst", "dash") => 1.6,
            (None, "fortress", "attackSpeed") => 0.8,
            _ => 1.0,
        })
    }

    fn serial(&self) -> Option<u64> {
        self.0.as_ref().map(|evolution| evolution.serial)
    }

    #[inline]
    fn next_timer(&self) -> Time {
        self.0.as_ref().and_then(|evolution| evolution.ends).unwrap_or(Time::NEVER)
    }

    fn describe(world: &mut impl Context<Self>, entity: Handle, state: &mut MechanicStates) {
        state.digivolution = world.state(entity).0.as_ref().map(|evolution| DigivolutionState {
            phase: evolution.ends.map_or(DigivolutionPhase::Evolved, |_| DigivolutionPhase::Transforming),
            form: evolution.form.clone(),
            remaining_ms: evolution.ends.map_or(0.0, |ends| (ends - world.now()).ms()),
        });
    }

    fn lethal(world: &mut impl Context<Self>, strike: &mut Strike, lethal_roll: &mut Option<bool>) {
        let is_on = world.settings().is_some_and(|settings| settings.roll_on_lethal);
        if is_on && strike.health_after == 0.0 && can_evolve(world, strike.target) {
            let evolves = roll_to_evolve(world, strike, Phase::Lethal);
            *lethal_roll = Some(evolves);
            if evolves {
                strike.health_after = world.health(strike.target).min(1.0);
                strike.dealt -= strike.health_after;
            }
        }
    }

    #[inline]
    fn react(world: &mut impl Context<Self>, strike: &Strike, lethal_roll: &mut Option<bool>) {
        let Some(settings) = world.settings() else { return };
        let line = settings.low_health_percent.of(world.max_health(strike.target));
        let is_above = is_above(world.health(strike.target), line);
        match lethal_roll {
            Some(true) => transformation::start(world, strike.target, None),
            None if !is_above || world.is_explaining() => consider_rolling(world, strike, line, is_above),
            _ => {}
        }
    }

    fn request(
        world: &mut impl Context<Self>,
        entity: Handle,
        request: &Request,
    ) -> Result<(), &'static str> {
        let Request::Evolve(name) = request else { return Ok(()) };
        let forms = &world.settings().ok_or("Digivolution is off")?.forms;
        let form = name
            .as_ref()
            .map(|name| forms.iter().position(|form| form.name == *name).ok_or("there is no such form"))
            .transpose()?;
        if world.state(entity).0.is_some() {
            return Err("it has evolved already");
        }
        transformation::start(world, entity, form);
        Ok(())
    }

    fn end_life(world: &mut impl Context<Self>, entity: Handle) {
        world.state_mut(entity).0.take_if(|evolution| evolution.ends.is_some());
    }

    #[inline]
    fn run_timers(world: &mut impl Context<Self>, entity: Handle) {
        if world.state(entity).next_timer() <= world.now() {
            transformation::finish(world, entity);
        }
    }

    fn reload(world: &mut impl Context<Self>, entity: Handle) {
        let volume = world.settings().map(|settings| settings.digivolution_music_volume);
        if let (Some(volume), Some(evolution)) = (volume, &mut world.state_mut(entity).0) {
            evolution.volume = volume;
        }
    }
}

impl Evolution {
    fn look(&self, look: &mut Look) {
        look.appearance.colors = Some(self.colors);
        if self.ends.is_none() {
            look.appearance.evolution = Some(self.form.clone());
            return;
        }
        look.hold();
        let music = Show::Music { sound: literal!(Text, "digivolution_theme"), volume: self.volume.get() };
        let aura = Show::Aura { effect: literal!(Text, Digivolution::NAME), colors: self.colors };
        for (index, show) in (0..).zip([music, aura]) {
            let handle = ShowHandle { serial: self.serial, index };
            look.playing.push(Playing { handle, show, by: mod_id(), started: self.started, ends: self.ends });
        }
    }
}

fn mod_id() -> Name {
    literal!(Name, ":digivolution")
}

#[inline]
fn is_above(health: f64, line: f64) -> bool {
    health > line + 0.25 || health > line + pool_slack(line)
}

fn can_evolve(world: &impl Context<Digivolution>, entity: Handle) -> bool {
    world.role(entity) == Role::Enemy && world.state(entity).0.is_none()
}

#[cold]
fn consider_rolling(world: &mut impl Context<Digivolution>, strike: &Strike, line: f64, is_above: bool) {
    let was_below = world.settings().is_some_and(|settings| {
        settings.roll_on == RollOn::Crossing
            && !self::is_above(strike.health_before, settings.low_health_percent.of(strike.max_health))
    });
    let why_not = match () {
        () if !can_evolve(world, strike.target) => "only an enemy that has not evolved rolls",
        () if strike.took_second_shape => "it took a second shape",
        () if is_above => "it is still above the line",
        () if !world.is_alive(strike.target) => "the hit killed it, and rollOnLethal is off",
        () if strike.dealt == 0.0 => "the hit dealt nothing",
        () if was_below => "it was at or below the line already",
        () => {
            if roll_to_evolve(world, strike, Phase::React) {
                transformation::start(world, strike.target, None);
            }
            return;
        }
    };
    world.explain(strike, Phase::React, false, || {
        format!("{why_not} (the line is {} health)", rounded_text(line))
    });
}

fn next_roll(world: &mut impl Context<Digivolution>, entity: Handle) -> f64 {
    *world.counters_mut(entity) += 1;
    world.roll(entity, *world.counters(entity))
}

#[cold]
fn roll_to_evolve(world: &mut impl Context<Digivolution>, strike: &Strike, phase: Phase) -> bool {
    let needed = world.tuning(strike.target, Tuning::EvolvePercent) / 100.0;
    let roll = next_roll(world, strike.target);
    world.explain(strike, phase, roll < needed, || describe_roll(roll, needed));
    roll < needed
}
