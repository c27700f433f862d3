//! What few entities and few instances have.

use hitwire_mechanics::Contradiction;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Id, Number, Table};
use hitwire_state::{Clocks, Countdown, Entity, Extras, Instance, Source};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SourceRecord {
    id: Id,
    life: u64,
}

impl SourceRecord {
    pub fn of(source: &Source) -> Self {
        Self { id: source.id.clone(), life: source.life }
    }

    pub fn restore(self) -> Source {
        Source { id: self.id, life: self.life, hint: Handle::default() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityExtras {
    bases: Table<Number>,
    spawn_bases: Table<Number>,
    owner: Option<SourceRecord>,
    root_life: Option<u64>,
    vanishes: Option<Time>,
    in_turn: bool,
}

impl EntityExtras {
    pub fn of(entity: &Entity) -> Option<Box<Self>> {
        let none = Extras::default();
        let Extras { bases, spawn_bases, owner, root_life, vanishes } =
            entity.extras.as_deref().unwrap_or(&none);
        let is_needed = entity.is_in_turn
            || !bases.is_empty()
            || owner.is_some()
            || vanishes.is_some()
            || !spawn_bases.is_empty();
        is_needed.then(|| {
            let [bases, spawn_bases] =
                [bases, spawn_bases].map(|bases| bases.map(|_, _, &base| Number::clamped(base)));
            let owner = owner.as_ref().map(SourceRecord::of);
            Box::new(Self {
                bases,
                spawn_bases,
                owner,
                root_life: *root_life,
                vanishes: *vanishes,
                in_turn: entity.is_in_turn,
            })
        })
    }

    pub fn restore(self, entity: &mut Entity, is_alive: bool, now: Time) -> Result<(), Contradiction> {
        if self.vanishes.is_some_and(|due| due <= now || !is_alive)
            || self.owner.is_some() != self.root_life.is_some()
        {
            return Err("is a summons whose lifetime or owner could not have come about");
        }
        let [bases, spawn_bases] =
            [self.bases, self.spawn_bases].map(|bases| bases.map(|_, _, base| base.get()));
        let owner = self.owner.map(SourceRecord::restore);
        *entity.extras_mut() =
            Extras { bases, spawn_bases, owner, root_life: self.root_life, vanishes: self.vanishes };
        entity.is_in_turn = self.in_turn;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InstanceExtras {
    turns: Option<u64>,
    turns_skip: bool,
    ready: Time,
    ready_in_turns: u64,
    ready_skips: bool,
    paused: Option<Time>,
    latest: bool,
    /// Each live modifier's add, mul, min and max. They follow from the rest, unless fuel ran out.
    modifiers: Vec<Number>,
}

impl InstanceExtras {
    pub fn of(instance: &Instance) -> Option<Box<Self>> {
        let (clocks, is_live) = (instance.clocks(), instance.effect.is_live);
        (clocks != Clocks::default() || instance.is_latest || is_live).then(|| {
            let modifiers = if is_live { instance.modifiers().as_flattened() } else { &[] };
            Box::new(Self {
                turns: clocks.turns.map(|turns| turns.left.into()),
                turns_skip: clocks.turns.is_some_and(|turns| turns.skips),
                ready: clocks.ready,
                ready_in_turns: clocks.ready_in.left.into(),
                ready_skips: clocks.ready_in.skips,
                paused: clocks.paused,
                latest: instance.is_latest,
                modifiers: modifiers.iter().map(|&part| Number::clamped(part)).collect(),
            })
        })
    }

    /// To call after the instance's rescale.
    pub fn restore(self, instance: &mut Instance) {
        let countdown = |left: u64, skips| Countdown { left: left.min(Countdown::MOST.into()) as u32, skips };
        *instance.clocks_mut() = Clocks {
            turns: self.turns.map(|left| countdown(left, self.turns_skip)),
            ready: self.ready,
            ready_in: countdown(self.ready_in_turns, self.ready_skips),
            paused: self.paused,
        };
        instance.is_latest = self.latest;
        if instance.effect.is_live {
            instance
                .modifiers_mut()
                .as_flattened_mut()
                .iter_mut()
                .zip(self.modifiers)
                .for_each(|(part, saved)| *part = saved.get());
        }
    }
}
