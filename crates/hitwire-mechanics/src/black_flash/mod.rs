//! Black Flash: a rare critical strike for players, which grows on a streak.

mod fanfare;
mod record;
mod settings;

use crate::hooks::{Context, Contradiction, Interest, Mechanic, Restoring, Strike, Tuning, describe_roll};
use hitwire_model::print::rounded_text;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, MechanicStates, Phase, Role, Tag, Trigger, literal, saturate};
use std::sync::LazyLock;

pub use settings::BlackFlashSettings;

static TAG: LazyLock<Tag> = LazyLock::new(|| literal!(Name, BlackFlash::NAME).into());

#[derive(Clone, Default)]
pub struct BlackFlash;

#[derive(Clone, Default)]
pub struct Streak {
    length: u64,
    rolls: u64,
    /// The `attackId` of the last roll, which was a flash exactly if there is a streak.
    swing: Option<f64>,
}

impl Streak {
    pub fn length(&self) -> u64 {
        self.length
    }
}

#[derive(Clone, Copy)]
pub struct Flash {
    attacker: Handle,
    /// The attacker's own.
    multiplier: f64,
    percent: f64,
    base: f64,
    amount: f64,
    is_first_of_swing: bool,
}

impl Mechanic for BlackFlash {
    const NAME: &str = "blackFlash";
    const IS_EARLY: bool = true;
    type Settings = BlackFlashSettings;
    type Counters = Streak;
    type Notes = Option<Flash>;
    type Record = record::Record;

    fn record(&self, streak: &Streak, _: Time) -> Self::Record {
        record::write(streak)
    }

    fn restore(record: Self::Record, world: Restoring<Self>) -> Result<(Self, Streak), Contradiction> {
        Ok((Self, record::read(record, world.is_alive)?))
    }

    #[inline]
    fn interest(&self, role: Role, is_on: bool) -> Interest {
        Interest { as_source: is_on && role == Role::Player, as_target: false }
    }

    fn describe(world: &mut impl Context<Self>, entity: Handle, state: &mut MechanicStates) {
        state.black_flash.streak = world.counters(entity).length;
    }

    #[inline]
    fn attack(world: &mut impl Context<Self>, strike: &mut Strike, notes: &mut Option<Flash>) {
        if world.settings().is_none() {
            return;
        }
        let may_roll = |attacker: &Handle| world.role(*attacker) == Role::Player && strike.amount > 0.0;
        let Some(attacker) = strike.attacker().filter(may_roll) else {
            return world.explain(strike, Phase::Attack, false, || {
                "only a player's attack of more than 0 rolls".into()
            });
        };
        let needed = world.tuning(attacker, Tuning::FlashPercent) / 100.0;
        let streak = world.counters_mut(attacker);
        let is_same_swing = strike.attack_id.is_some() && strike.attack_id == streak.swing;
        if let Some(has_flashed) = strike.swing.or(is_same_swing.then_some(streak.length > 0)) {
            return share_swing(world, strike, attacker, has_flashed, notes);
        }
        streak.swing = strike.attack_id;
        streak.rolls += 1;
        let (rolls, length) = (streak.rolls, streak.length);
        let roll = world.roll(attacker, rolls);
        strike.swing = Some(roll < needed);
        if roll < needed {
            world.counters_mut(attacker).length += 1;
            *notes = flash(world, strike, attacker, true, &move || describe_roll(roll, needed));
        } else {
            if length > 0 {
                end_streak(world, attacker);
            }
            world.explain(strike, Phase::Attack, false, move || describe_roll(roll, needed));
        }
    }

    #[inline]
    fn react(world: &mut impl Context<Self>, strike: &Strike, notes: &mut Option<Flash>) {
        if let Some(flash) = notes {
            celebrate(world, strike, *flash);
        }
    }

    fn end_life(world: &mut impl Context<Self>, entity: Handle) {
        end_streak(world, entity);
        world.counters_mut(entity).swing = None;
    }
}

#[inline(never)]
fn share_swing(
    world: &mut impl Context<BlackFlash>,
    strike: &mut Strike,
    attacker: Handle,
    has_flashed: bool,
    notes: &mut Option<Flash>,
) {
    if has_flashed {
        *notes = flash(world, strike, attacker, false, &|| "the swing's first hit flashed".into());
    } else {
        world.explain(strike, Phase::Attack, false, || "the swing's first hit did not flash".into());
    }
}

#[cold]
fn flash(
    world: &mut impl Context<BlackFlash>,
    strike: &mut Strike,
    attacker: Handle,
    is_first_of_swing: bool,
    why: &dyn Fn() -> String,
) -> Option<Flash> {
    let (settings, streak) = (world.settings()?, world.counters(attacker).length);
    let growth = if streak > 1 { (streak as f64 * settings.streak_multiplier.get()).max(1.0) } else { 1.0 };
    let factor = world.tuning(attacker, Tuning::FlashMultiplier) * growth;
    let (base, amount) = (strike.amount, saturate(strike.amount * factor));
    strike.amount = amount;
    strike.tags.add(&TAG);
    world.send(Event::BlackFlash {
        time_ms: world.time_ms(),
        source: attacker,
        target: strike.target,
        streak,
        base,
        amount,
    });
    let numbers = [("streak", streak as f64), ("base", base), ("amount", amount)];
    world.fire(Trigger::BlackFlash, attacker, Some(strike.target), &numbers);
    world.explain(strike, Phase::Attack, true, || {
        format!("{}: × {} at streak {streak}", why(), rounded_text(factor))
    });
    let [multiplier, percent] =
        [Tuning::FlashMultiplier, Tuning::FlashPercent].map(|tuning| world.tuning(attacker, tuning));
    Some(Flash { attacker, multiplier, percent, base, amount, is_first_of_swing })
}

#[cold]
fn celebrate(world: &mut impl Context<BlackFlash>, strike: &Strike, flash: Flash) {
    let Some(settings) = world.settings().cloned() else { return };
    let (time_ms, Flash { attacker, .. }) = (world.time_ms(), flash);
    let credit = world.credit(&literal!(Name, ":blackFlash"));
    let mut directives = fanfare::splatter(&settings, time_ms, strike, &credit);
    if flash.is_first_of_swing {
        let (player, streak) = (world.name(attacker), world.counters(attacker).length);
        directives.extend(fanfare::announce(
            &settings,
            time_ms,
            strike.target,
            flash,
            player,
            streak,
            &credit,
        ));
    }
    directives.into_iter().for_each(|directive| world.show(directive));
    if flash.is_first_of_swing {
        let vitals = world.vitals(attacker);
        let health = settings.heal_health_percent.of(vitals.max_health);
        world.heal(attacker, health, settings.heal_stamina_percent.of(vitals.max_stamina));
    }
}

#[inline(never)]
fn end_streak(world: &mut impl Context<BlackFlash>, entity: Handle) {
    let streak = std::mem::take(&mut world.counters_mut(entity).length);
    if streak > 0 {
        world.send(Event::StreakEnded { time_ms: world.time_ms(), entity, streak });
        world.fire(Trigger::StreakEnded, entity, None, &[("streak", streak as f64)]);
    }
}
