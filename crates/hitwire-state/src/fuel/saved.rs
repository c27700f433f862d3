//! The fuel that outlives a call. It names packs by id, so that it fits any config.

use super::{Budget, Fuel, Meter, Status};
use hitwire_model::time::Time;
use hitwire_model::{Name, SuspendReason, Table, sort_by};
use hitwire_rules::Rules;
use hitwire_rules::program::{Library, Standing};

#[derive(Clone, Default, PartialEq)]
pub struct SavedMeter {
    pub debt: u64,
    pub caused: Table<u64>,
    pub wait: u64,
    pub cuts: u64,
}

#[derive(Clone, Default)]
pub struct SavedFuel {
    pub fuel: SavedMeter,
    pub events: SavedMeter,
    pub cosmetic_debts: Table<u64>,
    pub cosmetics_earned: u64,
    /// Each with its pack's fingerprint, as a change to the pack ends its suspension.
    pub suspended: Table<(SuspendReason, u64)>,
    /// The places of the problems that timers have had in this 1/60 s.
    pub problems: Vec<u64>,
}

fn by_id(amounts: &[u64], library: &Library) -> Table<u64> {
    let rows = library.packs.iter().zip(amounts).filter(|row| *row.1 > 0);
    Table::new(rows.map(|(pack, &amount)| (pack.id.clone(), amount)).collect())
}

/// What a pack that has gone had caused stays as debt, which is nobody's.
fn by_position(amounts: &Table<u64>, library: &Library) -> Vec<u64> {
    let amount = |id: &Name, standing| amounts.get(id).copied().filter(|_| standing == Standing::Mod);
    library.packs.iter().map(|pack| amount(&pack.id, pack.standing).unwrap_or(0)).collect()
}

impl Fuel {
    pub fn save(&self, library: &Library) -> SavedFuel {
        let mut problems = Vec::from_iter(self.timer_problems.iter().copied());
        sort_by(&mut problems, u64::cmp);
        let Some(Budget { fuel, events, cosmetics, .. }) = &self.budget else {
            return SavedFuel { problems, ..SavedFuel::default() };
        };
        let [fuel, events] = [fuel, events].map(|&Meter { debt, ref caused, wait, cuts }| SavedMeter {
            debt,
            caused: by_id(caused, library),
            wait,
            cuts,
        });
        let suspended =
            library.packs.iter().enumerate().filter_map(|(index, pack)| {
                Some((pack.id.clone(), (self.suspension(index)?, pack.fingerprint)))
            });
        let (cosmetic_debts, suspended) = (by_id(&cosmetics.debts, library), Table::new(suspended.collect()));
        SavedFuel { fuel, events, cosmetic_debts, cosmetics_earned: cosmetics.earned, suspended, problems }
    }

    pub fn restored(saved: &SavedFuel, rules: &Rules, now: Time) -> Self {
        let (mut fuel, library) = (Self::new(rules, now), &rules.library);
        fuel.timer_problems.extend(&saved.problems);
        let Some(budget) = &mut fuel.budget else { return fuel };
        for (meter, saved) in [(&mut budget.fuel, &saved.fuel), (&mut budget.events, &saved.events)] {
            let caused = by_position(&saved.caused, library);
            let is_anyones = caused.iter().any(|&amount| amount > 0) || saved.caused.is_empty();
            *meter = Meter {
                debt: if is_anyones { saved.debt } else { 0 },
                caused,
                wait: saved.wait,
                cuts: saved.cuts,
            };
        }
        let cosmetics = &mut budget.cosmetics;
        cosmetics.debts = by_position(&saved.cosmetic_debts, library);
        cosmetics.debt = cosmetics.debts.iter().sum();
        cosmetics.earn(saved.cosmetics_earned);
        for (state, pack) in fuel.packs.iter_mut().zip(&library.packs) {
            let still =
                saved.suspended.get(&pack.id).filter(|saved| saved.1 == pack.fingerprint && state.is_mod);
            state.status = still.map_or(Status::Running, |saved| Status::Suspended(saved.0));
        }
        fuel
    }
}
