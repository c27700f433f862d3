//! Black Flash: a rare critical strike for players, which grows on a streak.

mod fanfare;
mod settings;

use crate::api::{Event, Role};
use crate::hit::{Phase, Step, Strike};
use crate::roll::hash;
use crate::values::{Who, saturate};
use crate::world::{Slot, World};
use hitwire_json::number_text;
use serde::{Deserialize, Serialize};

pub(crate) use settings::BlackFlashSettings;
pub use settings::NotificationStyle;

const NAME: &str = "blackFlash";
const STREAM: u64 = hash(NAME);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Streak {
    pub streak: u64,
    rolls: u64,
    /// The `attackId` of the last roll, which was a flash exactly if there is a streak.
    pub swing: Option<f64>,
}

/// An entity's Black Flashes.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct BlackFlashState {
    /// How many it has landed in a row.
    streak: u64,
}

impl Streak {
    pub fn state(self) -> BlackFlashState {
        BlackFlashState { streak: self.streak }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Flash {
    attacker: Slot,
    base: f64,
    amount: f64,
    is_first_of_swing: bool,
}

impl World {
    #[inline(always)]
    pub(super) fn roll_black_flash(&mut self, strike: &mut Strike) {
        let Some(settings) = &self.rules.settings.black_flash else { return };
        let is_player = |attacker: &Slot| self.entities[*attacker].role == Role::Player;
        let Some(attacker) = strike.attacker.filter(is_player).filter(|_| strike.amount > 0.0) else {
            return self.trace(strike, Phase::Attack, NAME, false, || {
                "only a player's attack of more than 0 rolls".into()
            });
        };
        let entity = self.entities.edit_unseen(attacker);
        let own = &mut entity.mechanics.black_flash;
        if strike.hit.attack_id.is_some() && strike.hit.attack_id == own.swing {
            return self.share_swing(strike, attacker);
        }
        own.swing = strike.hit.attack_id;
        let (roll, needed) =
            (self.dice.roll(entity.life, STREAM, &mut own.rolls), settings.chance_percent.of(1.0));
        if roll < needed {
            own.streak += 1;
            self.flash(strike, attacker, true, &|| Step::describe_roll(roll, needed));
        } else {
            if own.streak > 0 {
                self.end_streak(attacker);
            }
            self.trace(strike, Phase::Attack, NAME, false, move || Step::describe_roll(roll, needed));
        }
    }

    /// Spends an attack's roll, if it has one, unless that would flash or end a streak.
    #[inline(always)]
    pub(super) fn pass_black_flash(&mut self, attacker: Slot, amount: f64) -> bool {
        let Some(settings) = &self.rules.settings.black_flash else { return true };
        let entity = self.entities.edit_unseen(attacker);
        if entity.role != Role::Player || amount == 0.0 {
            return true;
        }
        let own = &mut entity.mechanics.black_flash;
        let mut rolls = own.rolls;
        let misses = own.streak == 0
            && self.dice.roll(entity.life, STREAM, &mut rolls) >= settings.chance_percent.of(1.0);
        if misses {
            (own.rolls, own.swing) = (rolls, None);
        }
        misses
    }

    #[inline(never)]
    fn share_swing(&mut self, strike: &mut Strike, attacker: Slot) {
        if self.entities[attacker].mechanics.black_flash.streak > 0 {
            self.flash(strike, attacker, false, &|| "the swing's first hit flashed".into());
        } else {
            self.trace(strike, Phase::Attack, NAME, false, || "the swing's first hit did not flash".into());
        }
    }

    #[cold]
    fn flash(
        &mut self,
        strike: &mut Strike,
        attacker: Slot,
        is_first_of_swing: bool,
        why: &dyn Fn() -> String,
    ) {
        let Some(settings) = &self.rules.settings.black_flash else { return };
        let streak = self.entities[attacker].mechanics.black_flash.streak;
        let growth = if streak > 1 { (streak as f64 * settings.streak_multiplier.0).max(1.0) } else { 1.0 };
        let factor = settings.damage_multiplier.0 * growth;
        let (base, amount) = (strike.amount, saturate(strike.amount * factor));
        strike.amount = amount;
        strike.hit.tags.add(&NAME.into());
        strike.notes.flash = Some(Flash { attacker, base, amount, is_first_of_swing });
        let target = Who(strike.hit.target);
        self.tell(attacker, |time_ms, source| Event::BlackFlash {
            time_ms,
            source,
            target,
            streak,
            base,
            amount,
        });
        self.trace(strike, Phase::Attack, NAME, true, || {
            format!("{}: × {} at streak {streak}", why(), number_text(factor))
        });
    }

    #[cold]
    pub(super) fn celebrate_flash(&mut self, strike: &Strike, flash: Flash) {
        let rules = self.rules.clone();
        let Some(settings) = &rules.settings.black_flash else { return };
        self.splatter(settings, strike);
        if flash.is_first_of_swing {
            self.announce(settings, strike.hit.target, flash);
            let attacker = self.entities[flash.attacker].vitals();
            self.heal_health(flash.attacker, settings.heal_health_percent.of(attacker.max_health));
            self.heal_stamina(flash.attacker, settings.heal_stamina_percent.of(attacker.max_stamina));
        }
    }

    #[inline(never)]
    pub(super) fn end_streak(&mut self, slot: Slot) {
        let streak = std::mem::take(&mut self.entities.edit_unseen(slot).mechanics.black_flash.streak);
        if streak > 0 {
            self.tell(slot, |time_ms, entity| Event::StreakEnded { time_ms, entity, streak });
        }
    }
}
