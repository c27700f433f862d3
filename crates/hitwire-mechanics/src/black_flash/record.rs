use super::Streak;
use crate::hooks::{Contradiction, DEAD_YET_ACTIVE};
use hitwire_model::read::Read;
use serde::Serialize;

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    #[serde(default)]
    black_flash: StreakRecord,
}

#[derive(Default, Serialize, Read)]
struct StreakRecord {
    streak: u64,
    rolls: u64,
    swing: Option<f64>,
}

pub(super) fn write(&Streak { length, rolls, swing }: &Streak) -> Record {
    Record { black_flash: StreakRecord { streak: length, rolls, swing } }
}

pub(super) fn read(record: Record, is_alive: bool) -> Result<Streak, Contradiction> {
    let StreakRecord { streak, rolls, swing } = record.black_flash;
    if streak > 0 && !is_alive { Err(DEAD_YET_ACTIVE) } else { Ok(Streak { length: streak, rolls, swing }) }
}
