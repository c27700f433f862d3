//! Every hit goes through these phases: block, attack, defend, absorb, lethal, commit, react.

use super::{Blocked, Phase, Strike};
use crate::api::Event;
use crate::packs::Trigger;
use crate::values::{Who, saturate};
use crate::world::World;
use hitwire_json::number_text;

impl World {
    pub(crate) fn resolve(&mut self, strike: &mut Strike) -> Option<Blocked> {
        let (source, target) = (strike.hit.source, strike.hit.target);
        strike.amount = strike.hit.amount;
        (strike.health_before, strike.target_hears) =
            (self.entities[target].health, self.entities[target].effects.triggers);
        if let Some(slot) = source {
            let source = &self.entities[slot];
            strike.attacker = (!strike.hit.indirect && slot != target && source.is_alive()).then_some(slot);
            if strike.attacker.is_some() || strike.hit.indirect {
                strike.source_hears = source.effects.triggers;
            }
        }

        if let Some(blocked) = self.block(strike) {
            strike.amount = 0.0;
            self.trace(strike, Phase::Block, "world", true, || match blocked {
                Blocked::Dead => "the target is dead".into(),
                Blocked::Protected => "the target is protected".into(),
                Blocked::Cancelled => "a rule cancelled the hit".into(),
            });
            return Some(blocked);
        }
        self.attack(strike);
        if !strike.is_raw {
            self.fire_for_target(Trigger::Defend, strike);
            self.fire_for_target(Trigger::Absorb, strike);
        }
        self.lethal(strike);
        self.commit(strike);
        self.react(strike);
        None
    }

    #[inline(always)]
    fn block(&mut self, strike: &mut Strike) -> Option<Blocked> {
        let target = &self.entities[strike.hit.target];
        if !target.is_alive() {
            return Some(Blocked::Dead);
        }
        if target.stats.protected {
            return Some(Blocked::Protected);
        }
        self.fire_for_source(Trigger::Outgoing, strike);
        self.fire_for_target(Trigger::Incoming, strike);
        strike.is_cancelled.then_some(Blocked::Cancelled)
    }

    #[inline(always)]
    fn attack(&mut self, strike: &mut Strike) {
        self.fire_for_source(Trigger::Attack, strike);
        if let Some(attacker) = strike.attacker {
            let multiplier = self.entities[attacker].stats.damage;
            if multiplier != 1.0 {
                strike.amount = saturate(strike.amount * multiplier);
                self.trace(strike, Phase::Attack, "damageMultiplier", true, || {
                    format!("× {}", number_text(multiplier))
                });
            }
        }
        self.mechanics_attack(strike);
        let (reduction, minimum) = (strike.hit.reduction, strike.hit.minimum);
        if reduction > 0.0 {
            strike.amount = (strike.amount - reduction).max(minimum.min(strike.amount));
            self.trace(strike, Phase::Defend, "reduction", true, || {
                format!("− {}, down to {} at most", number_text(reduction), number_text(minimum))
            });
        }
    }

    #[inline(always)]
    fn lethal(&mut self, strike: &mut Strike) {
        if strike.amount >= strike.health_before {
            self.fire_for_target(Trigger::Lethal, strike);
        }
        if strike.amount < strike.health_before {
            (strike.dealt, strike.health_after) = (strike.amount, strike.health_before - strike.amount);
        } else {
            (strike.dealt, strike.health_after) = (strike.health_before, 0.0);
            self.mechanics_lethal(strike);
        }
    }

    #[inline(always)]
    fn commit(&mut self, strike: &mut Strike) {
        let (target, health) = (strike.hit.target, strike.health_after);
        if health > 0.0 {
            self.entities.edit_unseen(target).health = health;
        } else {
            self.entities.edit(target).health = 0.0;
        }
        self.entities.told(target, |vitals| vitals.health = health);
        self.out.events.push(Event::Damaged {
            time_ms: self.clock.ms,
            entity: Who(target),
            source: strike.hit.source.map(Who),
            amount: strike.amount,
            dealt: strike.dealt,
            health,
            tags: strike.hit.tags.clone(),
            indirect: strike.hit.indirect,
            effect: strike.effect.clone(),
        });
        let dealt = strike.dealt;
        self.trace(strike, Phase::Commit, "world", true, || {
            format!("dealt {}, leaving {} health", number_text(dealt), number_text(health))
        });
    }

    #[inline(always)]
    fn react(&mut self, strike: &mut Strike) {
        self.mechanics_react(strike);
        self.fire_for_source(Trigger::Dealt, strike);
        self.fire_for_target(Trigger::Damaged, strike);
        if strike.health_after == 0.0 {
            self.die(strike);
        }
    }

    #[inline(always)]
    fn fire_for_source(&mut self, trigger: Trigger, strike: &mut Strike) {
        if strike.source_hears & trigger.bit() != 0
            && let Some(source) = strike.hit.source
        {
            self.fire(trigger, source, strike);
        }
    }

    #[inline(always)]
    fn fire_for_target(&mut self, trigger: Trigger, strike: &mut Strike) {
        if strike.target_hears & trigger.bit() != 0 {
            self.fire(trigger, strike.hit.target, strike);
        }
    }
}
