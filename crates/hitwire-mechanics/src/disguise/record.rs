use super::step::{AT_REST, FULL, Pose};
use super::{Disguise, Mimic, Stun};
use crate::hooks::{Contradiction, DEAD_YET_ACTIVE, Restoring, TIMER_OUT_OF_TIME};
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Amount, Mode, Position, Prop, Stunned};
use serde::Serialize;
use std::sync::Arc;

#[derive(Default, Serialize, Read)]
#[serde(rename_all = "camelCase", default)]
pub struct Record {
    stun: Option<StunRecord>,
    disguise: Option<Box<MimicRecord>>,
    height: f64,
    wanders_on_respawn: bool,
}

#[derive(Serialize, Read)]
struct StunRecord {
    kind: Stunned,
    until: Time,
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
struct MimicRecord {
    prop: Arc<Prop>,
    radius: Amount,
    home: Position,
    home_radius: Amount,
    once: bool,
    reveal_on_damage: bool,
    in_range: Option<bool>,
    ground_ahead: bool,
    active: bool,
    pose: PoseRecord,
}

#[derive(Serialize, Read)]
struct PoseRecord {
    countdown: i32,
    hidden: bool,
    mode: Mode,
    lifted: bool,
    provoked: bool,
}

pub(super) fn write(state: &Disguise, now: Time) -> Record {
    let mimic = |mimic: &Mimic| {
        let Pose { countdown, hidden, mode, lifted, provoked } = mimic.pose_at(now.frame());
        let pose = PoseRecord { countdown, hidden, mode, lifted, provoked };
        let Mimic {
            prop,
            radius,
            home,
            home_radius,
            once,
            reveal_on_damage,
            in_range,
            ground_ahead,
            active,
            ..
        } = mimic.clone();
        Box::new(MimicRecord {
            prop,
            radius,
            home,
            home_radius,
            once,
            reveal_on_damage,
            in_range,
            ground_ahead,
            active,
            pose,
        })
    };
    Record {
        stun: state.stun.map(|Stun { kind, until }| StunRecord { kind, until }),
        disguise: state.mimic.as_deref().map(mimic),
        height: state.height,
        wanders_on_respawn: state.wanders_on_respawn,
    }
}

pub(super) fn read(record: Record, world: Restoring<Disguise>) -> Result<Disguise, Contradiction> {
    let Record { stun, disguise, height, wanders_on_respawn } = record;
    if !world.is_alive && (stun.is_some() || disguise.is_some()) {
        return Err(DEAD_YET_ACTIVE);
    }
    if stun.as_ref().is_some_and(|stun| stun.until <= world.now) {
        return Err(TIMER_OUT_OF_TIME);
    }
    let stun = stun.map(|StunRecord { kind, until }| Stun { kind, until });
    Ok(Disguise {
        mimic: disguise.map(|mimic| read_mimic(*mimic)).transpose()?,
        stun,
        height,
        wanders_on_respawn,
    })
}

fn read_mimic(record: MimicRecord) -> Result<Box<Mimic>, Contradiction> {
    let MimicRecord {
        prop,
        radius,
        home,
        home_radius,
        once,
        reveal_on_damage,
        in_range,
        ground_ahead,
        active,
        pose,
    } = record;
    let PoseRecord { countdown, hidden, mode, lifted, provoked } = pose;
    if !(AT_REST..=if hidden { 0 } else { FULL }).contains(&countdown) {
        return Err("has a disguise countdown that cannot be");
    }
    let pose = Pose { countdown, hidden, mode, lifted, provoked };
    Ok(Box::new(Mimic {
        prop,
        radius,
        home,
        home_radius,
        once,
        reveal_on_damage,
        in_range,
        ground_ahead,
        active,
        pose,
        plan: None,
    }))
}
