use super::{Digivolution, Evolution, mod_id, next_roll};
use crate::hooks::{Context, Stats};
use hitwire_model::roll::pick;
use hitwire_model::time::Time;
use hitwire_model::{Directive, Event, Handle, Positive, Trigger, literal};

const BURST_PARTICLES: f64 = 40.0;

/// `form` is a position among the forms. Without it, one is picked by weight.
#[cold]
pub(super) fn start(world: &mut impl Context<Digivolution>, entity: Handle, form: Option<usize>) {
    let Some(settings) = world.settings().cloned() else { return };
    let weights: Vec<f64> = settings.forms.iter().map(|form| form.weight.get()).collect();
    let Some(form) =
        form.or_else(|| pick(&weights, next_roll(world, entity))).map(|index| &settings.forms[index])
    else {
        return;
    };
    let (now, duration) = (world.now(), Time::from_seconds(settings.transformation_seconds.get()));
    let evolution = Evolution {
        form: form.name.clone(),
        health: Positive::clamped(settings.health_multiplier.get() * form.health.get()),
        scale: Positive::clamped(settings.evolved_scale.get() * form.scale.get()),
        speed: form.speed,
        damage: form.damage,
        colors: form.colors,
        volume: settings.digivolution_music_volume,
        serial: world.next_serial(),
        started: now,
        ends: Some(now + duration),
        stat_multipliers: form.stat_multipliers.clone(),
    };
    world.state_mut(entity).0 = Some(Box::new(evolution));
    world.derive_stats(entity);
    let (form, duration_ms) = (form.name.clone(), duration.ms());
    world.send(Event::DigivolutionStarted { time_ms: world.time_ms(), entity, form, duration_ms });
    world.fire(Trigger::DigivolutionStarted, entity, None, &[("durationMs", duration_ms)]);
    if duration == Time::default() {
        finish(world, entity);
    }
}

#[cold]
pub(super) fn finish(world: &mut impl Context<Digivolution>, entity: Handle) {
    let Some(evolution) = &mut world.state_mut(entity).0 else { return };
    evolution.ends = None;
    let (form, color) = (evolution.form.clone(), evolution.colors.0[0]);
    world.derive_stats(entity);
    let (time_ms, Stats { max_health, scale, .. }) = (world.time_ms(), *world.stats(entity));
    world.set_health(entity, max_health);
    let (effect, credit) = (literal!(Text, "digivolution_burst"), world.credit(&mod_id()));
    world.show(Directive::Particles {
        time_ms,
        entity: Some(entity),
        position: None,
        effect,
        color,
        count: BURST_PARTICLES,
        credit,
    });
    world.send(Event::DigivolutionFinished { time_ms, entity, form, max_health, scale });
    world.fire(Trigger::DigivolutionFinished, entity, None, &[("maxHealth", max_health), ("scale", scale)]);
    world.announce_health(entity);
}
