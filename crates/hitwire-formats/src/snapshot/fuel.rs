//! The budget as a snapshot holds it.

use hitwire_mechanics::Contradiction;
use hitwire_model::read::Read;
use hitwire_model::roll::hex;
use hitwire_model::{Name, SuspendReason, Table, cosmetic};
use hitwire_state::{SavedFuel, SavedMeter};
use serde::Serialize;

/// A hash, as text, since a JSON number cannot hold it.
pub(super) fn hash_record(hash: u64) -> Name {
    Name::clipped(&hex(hash))
}

pub(super) fn restore_hash(text: &str) -> Result<u64, Contradiction> {
    u64::from_str_radix(text, 16).ok().filter(|&hash| hex(hash) == text).ok_or("has a damaged hash")
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct FuelRecord {
    fuel: MeterRecord,
    events: MeterRecord,
    suspended: Table<SuspensionRecord>,
    #[serde(serialize_with = "cosmetic")]
    cosmetic_debts: Table<u64>,
    #[serde(serialize_with = "cosmetic")]
    cosmetics_earned: u64,
    #[serde(serialize_with = "cosmetic")]
    problems: Vec<Name>,
}

#[derive(Serialize, Read)]
struct MeterRecord {
    debt: u64,
    caused: Table<u64>,
    wait: u64,
    cuts: u64,
}

#[derive(Serialize, Read)]
struct SuspensionRecord {
    reason: SuspendReason,
    fingerprint: Name,
}

impl FuelRecord {
    pub fn of(
        SavedFuel { fuel, events, cosmetic_debts, cosmetics_earned, suspended, problems }: SavedFuel,
    ) -> Self {
        let meter = |SavedMeter { debt, caused, wait, cuts }| MeterRecord { debt, caused, wait, cuts };
        let (fuel, events) = (meter(fuel), meter(events));
        let suspended = suspended
            .map(|_, _, &(reason, hash)| SuspensionRecord { reason, fingerprint: hash_record(hash) });
        let problems = problems.iter().copied().map(hash_record).collect();
        Self { fuel, events, suspended, cosmetic_debts, cosmetics_earned, problems }
    }

    pub fn restore(&self) -> Result<SavedFuel, Contradiction> {
        let mut problems = Vec::new();
        for place in &self.problems {
            problems.push(restore_hash(place)?);
        }
        let suspended = self
            .suspended
            .try_map(|record| Some((record.reason, restore_hash(&record.fingerprint).ok()?)))
            .ok_or("has a damaged hash")?;
        let meter = |&MeterRecord { debt, ref caused, wait, cuts }| SavedMeter {
            debt,
            caused: caused.clone(),
            wait,
            cuts,
        };
        let (fuel, events) = (meter(&self.fuel), meter(&self.events));
        let (cosmetic_debts, cosmetics_earned) = (self.cosmetic_debts.clone(), self.cosmetics_earned);
        Ok(SavedFuel { fuel, events, cosmetic_debts, cosmetics_earned, suspended, problems })
    }
}

/// What formats 1 and 2 hold of each pack's fuel. It is read only for the checksum: such a world opens with a full budget.
#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct TankRecord {
    by_pack: Table<u64>,
    total: u64,
    answering: Option<Table<u64>>,
    caused: Option<Table<u64>>,
    answers: Option<Vec<AnswersRecord>>,
    problems: Option<Vec<Name>>,
}

#[derive(Serialize, Read)]
struct AnswersRecord {
    pack: Name,
    cause: Name,
    spent: u64,
    count: u64,
}
