use super::{Digivolution, Evolution};
use crate::hooks::{Contradiction, DEAD_YET_ACTIVE, Restoring, TIMER_OUT_OF_TIME};
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Amount, Colors, Name, Positive, Table, Volume, cosmetic};
use serde::Serialize;

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    #[serde(default)]
    digivolution_rolls: u64,
    evolution: Option<Box<EvolutionRecord>>,
}

#[derive(Serialize, Read)]
struct EvolutionRecord {
    form: Name,
    health: Positive,
    scale: Positive,
    speed: Amount,
    damage: Amount,
    #[serde(serialize_with = "cosmetic")]
    colors: Colors,
    #[serde(serialize_with = "cosmetic")]
    volume: Volume,
    #[serde(serialize_with = "cosmetic")]
    serial: u64,
    #[serde(serialize_with = "cosmetic")]
    started: Time,
    ends: Option<Time>,
    #[serde(rename = "statMultipliers")]
    stat_multipliers: Option<Table<Amount>>,
}

pub(super) fn write(state: &Digivolution, rolls: u64) -> Record {
    let evolution = state.0.as_deref().cloned().map(|evolution| {
        let Evolution {
            form,
            health,
            scale,
            speed,
            damage,
            colors,
            volume,
            serial,
            started,
            ends,
            stat_multipliers,
        } = evolution;
        Box::new(EvolutionRecord {
            form,
            health,
            scale,
            speed,
            damage,
            colors,
            volume,
            serial,
            started,
            ends,
            stat_multipliers,
        })
    });
    Record { digivolution_rolls: rolls, evolution }
}

pub(super) fn read(
    record: Record,
    world: Restoring<Digivolution>,
) -> Result<(Digivolution, u64), Contradiction> {
    let Some(evolution) = record.evolution else {
        return Ok((Digivolution(None), record.digivolution_rolls));
    };
    let EvolutionRecord {
        form,
        health,
        scale,
        speed,
        damage,
        colors,
        volume,
        serial,
        started,
        ends,
        stat_multipliers,
    } = *evolution;
    if ends.is_some() && !world.is_alive {
        return Err(DEAD_YET_ACTIVE);
    }
    if started > world.now || ends.is_some_and(|ends| ends <= world.now) {
        return Err(TIMER_OUT_OF_TIME);
    }
    let evolution = Evolution {
        form,
        health,
        scale,
        speed,
        damage,
        colors,
        volume,
        serial,
        started,
        ends,
        stat_multipliers,
    };
    Ok((Digivolution(Some(Box::new(evolution))), record.digivolution_rolls))
}
