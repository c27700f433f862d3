//! Carries out a rule's actions. Each returns `None` when it is skipped.

use super::env::Turn;
use super::queue::Work;
use crate::api::Event;
use crate::packs::format::Party;
use crate::packs::lifecycle::Dose;
use crate::packs::program::{Action, Aim, Data, Deed, Formula};
use crate::roll::pick;
use crate::values::Name;
use crate::world::Slot;
use hitwire_expr::Env;
use hitwire_json::{Table, sent_bytes};

impl Turn<'_> {
    /// Returns one bit for each of the first 32 actions, set if it took effect.
    pub(super) fn perform(&mut self, actions: &[Action]) -> u32 {
        let (mut done, mut bit) = (0, 1_u32);
        for action in actions {
            if self.burn(1).is_none() {
                break;
            }
            if self.holds(&action.condition) == Some(true) && self.aim(action).is_some() {
                done |= bit;
            }
            bit <<= 1;
        }
        done
    }

    #[inline(always)]
    fn aim(&mut self, action: &Action) -> Option<()> {
        match &action.aim {
            Aim::At(party) => self.act(&action.deed, self.party(*party)?),
            Aim::Near { radius, condition, limit } => self.act_near(&action.deed, radius, condition, *limit),
        }
    }

    #[inline(never)]
    fn act_near(
        &mut self,
        deed: &Deed,
        radius: &Formula,
        condition: &Option<Formula>,
        mut limit: u64,
    ) -> Option<()> {
        let radius = self.number(radius).filter(|&radius| radius >= 0.0)?;
        let candidates = self.world.neighbours(self.holder, radius);
        self.burn(candidates.len() as u64)?;
        let (other, mut acted) = (self.other, None);
        for candidate in candidates {
            self.other = Some(candidate);
            if limit > 0 && self.holds(condition) == Some(true) {
                limit -= 1;
                acted = acted.or(self.act(deed, candidate));
            }
        }
        self.other = other;
        acted
    }

    #[inline(never)]
    fn act(&mut self, deed: &Deed, target: Slot) -> Option<()> {
        let (work, bytes) = match deed {
            Deed::Modify { add, mul, set, tag } => return self.modify(add, mul, set, tag),
            Deed::Cancel => {
                self.strike.is_cancelled = true;
                return Some(());
            }
            Deed::Set(assignments) => return self.set(assignments),
            Deed::Pick(branches) => return self.pick(branches),
            Deed::Event { name, data } => return self.event(target, name, data),
            Deed::Emit(emission) => return self.emit(target, emission),
            Deed::Damage { amount, tags, is_raw } => {
                let source = self.party(if target == self.holder { Party::Source } else { Party::Holder });
                let work = Work::Damage {
                    source,
                    amount: self.amount(amount)?,
                    tags: tags.clone(),
                    is_raw: *is_raw,
                };
                (work, tags.iter().map(|tag| sent_bytes(tag) + 3).sum())
            }
            Deed::Heal { amount, pool } => (Work::Heal { amount: self.amount(amount)?, pool: *pool }, 0),
            Deed::Apply { effect, stacks, seconds } => {
                let stacks = self.number_or(stacks, 1.0)?;
                let seconds = if let Some(seconds) = seconds { Some(self.number(seconds)?) } else { None };
                let dose = Dose { stacks, seconds, source: Some(self.holder) };
                (Work::Apply { effect: *effect, dose }, self.vouch_for(*effect)?)
            }
            Deed::Remove { effect, stacks } => {
                let stacks = self.number_or(stacks, f64::MAX)?;
                (Work::Remove { effect: *effect, stacks }, self.vouch_for(*effect)?)
            }
        };
        let crowding = |slot: Slot| self.world.entities[slot].effects.crowding();
        if let crowding @ 1.. = crowding(target) + crowding(self.holder) {
            self.burn(crowding)?;
        }
        self.world.burn_output(self.effect, bytes)?;
        self.enqueue(target, work)
    }

    /// Returns the bytes that changing an effect may send. If it is another pack's, this pays for
    /// its formulas too: they run even when that pack is dry, so nothing else would bound them.
    fn vouch_for(&mut self, effect: usize) -> Option<usize> {
        let effect = &self.world.rules.library.effects[effect];
        let bytes = effect.told_bytes();
        if effect.pack != self.effect.pack {
            let timers = [&effect.seconds, &effect.every].into_iter().flatten();
            self.burn(
                timers.fold(effect.scaling_cost(), |cost, timer| cost + u64::from(timer.expr().operations())),
            )?;
        }
        Some(bytes)
    }

    #[inline(always)]
    fn amount(&mut self, formula: &Formula) -> Option<f64> {
        self.number(formula).map(|amount| if amount > 0.0 { amount } else { 0.0 })
    }

    fn modify(
        &mut self,
        add: &Option<Formula>,
        mul: &Option<Formula>,
        set: &Option<Formula>,
        tag: &Option<Name>,
    ) -> Option<()> {
        if let Some(amount) = set {
            self.strike.amount = self.amount(amount)?;
            return Some(());
        }
        let (add, mul) = (self.number_or(add, 0.0)?, self.number_or(mul, 1.0)?);
        if let Some(tag) = tag {
            self.burn((sent_bytes(tag) / 8 + self.strike.hit.tags.len() / 8) as u64)?;
            self.strike.hit.tags.add(tag);
        }
        self.modifiers = (self.modifiers.0 + add, self.modifiers.1 * mul);
        Some(())
    }

    fn set(&mut self, assignments: &[(usize, Formula)]) -> Option<()> {
        if let [(position, formula)] = assignments {
            self.instance_mut().vars[*position] = self.number(formula)?;
            return Some(());
        }
        self.world.runtime.values.clear();
        for (_, formula) in assignments {
            let value = self.number(formula)?;
            self.world.runtime.values.push(value);
        }
        for (index, (position, _)) in assignments.iter().enumerate() {
            self.instance_mut().vars[*position] = self.world.runtime.values[index];
        }
        Some(())
    }

    #[inline(never)]
    fn pick(&mut self, branches: &[(Option<Formula>, Vec<Action>)]) -> Option<()> {
        self.burn(branches.len() as u64)?;
        self.world.runtime.values.clear();
        for (weight, _) in branches {
            let weight = self.number_or(weight, 1.0)?.max(0.0);
            self.world.runtime.values.push(weight);
        }
        let roll = self.roll(None).ok()?;
        self.perform(&branches[pick(&self.world.runtime.values, roll)?].1);
        Some(())
    }

    #[inline(never)]
    fn event(&mut self, target: Slot, name: &Name, data: &Data) -> Option<()> {
        let (data, effect, name) =
            (self.data(data, sent_bytes(name))?, self.effect.name.clone(), name.clone());
        self.world.tell(target, |time_ms, entity| Event::PackEvent { time_ms, entity, effect, name, data });
        Some(())
    }

    /// Works out an output's numbers, and pays for it with them and `bytes` of other text.
    pub(super) fn data(&mut self, data: &Data, mut bytes: usize) -> Option<Table<f64>> {
        let mut rows = Vec::with_capacity(data.len());
        for (key, formula) in data {
            rows.push((key.clone(), self.number(formula)?));
            bytes += sent_bytes(key) + 8;
        }
        self.world.burn_output(self.effect, bytes)?;
        Some(Table::new(rows))
    }
}
