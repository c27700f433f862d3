//! Bounds the work of packs. A host call has one tank, and each 1/60 s of timers another, so that
//! how time is sliced into ticks changes nothing.

use super::program::{Effect, Library};
use crate::api::Event;
use crate::time::Time;
use crate::values::Text;
use crate::world::World;
use hitwire_json::{Table, sent_bytes};
use serde::{Deserialize, Serialize};

const PER_PACK: u64 = 1_000_000;
const PER_ENTITY: u64 = 100;
const ALL_PACKS: u64 = 20_000_000;
/// More than any limit, so that it marks a tank as dry.
const DRY: u64 = 1_000_000_000;
pub(super) const PER_OUTPUT: u64 = 10;

/// Toward the limit of all packs an output counts this many times, as two million of them in one
/// result would exhaust the host.
const OUTPUT_WEIGHT: u64 = 3;

#[derive(Clone)]
struct Tank {
    by_pack: Vec<u64>,
    total: u64,
}

impl Tank {
    #[inline(always)]
    fn refill(&mut self) {
        if self.total != 0 {
            self.total = 0;
            self.by_pack.fill(0);
        }
    }
}

const CALL: usize = 0;
const TIMERS: usize = 1;

pub(crate) struct Fuel {
    tanks: [Tank; 2],
    in_use: usize,
    /// The 1/60 s that the timers' tank belongs to.
    frame: i64,
    /// All that the present call has asked for, from either tank.
    asked: u64,
}

/// The timers' tank, as a snapshot holds it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FuelRecord {
    by_pack: Table<u64>,
    total: u64,
}

impl Fuel {
    pub fn new(library: &Library) -> Self {
        let tank = Tank { by_pack: vec![0; library.packs.len()], total: 0 };
        Self { tanks: [tank.clone(), tank], in_use: CALL, frame: 0, asked: 0 }
    }

    #[inline(always)]
    pub fn begin_call(&mut self) {
        (self.in_use, self.asked) = (CALL, 0);
        self.tanks[CALL].refill();
    }

    pub fn begin_instant(&mut self, now: Time) {
        self.in_use = TIMERS;
        if std::mem::replace(&mut self.frame, now.frame()) != now.frame() {
            self.tanks[TIMERS].refill();
        }
    }

    pub fn is_call_spent(&self) -> bool {
        self.asked >= ALL_PACKS
    }

    #[inline(always)]
    pub fn is_dry(&self, pack: usize) -> bool {
        let tank = &self.tanks[self.in_use & 1];
        tank.total >= DRY || tank.by_pack[pack] >= DRY
    }

    pub fn record(&self, library: &Library, now: Time) -> Option<FuelRecord> {
        let Tank { by_pack, total } = &self.tanks[TIMERS];
        let by_id = library.packs.iter().zip(by_pack).map(|(pack, &spent)| (pack.id.0.clone(), spent));
        (self.frame == now.frame() && *total > 0)
            .then(|| FuelRecord { by_pack: Table::new(by_id.collect()), total: *total })
    }

    pub fn restored(record: Option<FuelRecord>, library: &Library, now: Time) -> Self {
        let mut fuel = Self { frame: now.frame(), ..Self::new(library) };
        if let Some(FuelRecord { by_pack, total }) = record.filter(|record| record.total > 0) {
            let by_pack =
                library.packs.iter().map(|pack| by_pack.get(&pack.id).copied().unwrap_or(0)).collect();
            fuel.tanks[TIMERS] = Tank { by_pack, total };
        }
        fuel
    }
}

impl World {
    /// Spends fuel on an effect's work, or returns `None` if its pack has run out.
    #[inline(always)]
    pub(super) fn burn(&mut self, effect: &Effect, cost: u64) -> Option<()> {
        let allowance = PER_PACK + PER_ENTITY * self.entities.count() as u64;
        let fuel = &mut self.runtime.fuel;
        fuel.asked += cost;
        let tank = &mut fuel.tanks[fuel.in_use & 1];
        let spent = &mut tank.by_pack[effect.pack];
        if *spent + cost > allowance || tank.total + cost > ALL_PACKS {
            self.run_dry(effect, cost);
            return None;
        }
        *spent += cost;
        tank.total += cost;
        Some(())
    }

    /// Pays for an output with the effect's name and `bytes` of other text. Long text costs more, so
    /// fuel bounds memory too.
    #[inline(always)]
    pub(super) fn burn_output(&mut self, effect: &Effect, bytes: usize) -> Option<()> {
        let cost = PER_OUTPUT + (effect.name_bytes + bytes).saturating_sub(128) as u64 / 8;
        self.burn(effect, cost)?;
        let fuel = &mut self.runtime.fuel;
        fuel.tanks[fuel.in_use & 1].total += (OUTPUT_WEIGHT - 1) * cost;
        Some(())
    }

    #[cold]
    fn run_dry(&mut self, effect: &Effect, cost: u64) {
        let fuel = &mut self.runtime.fuel;
        if fuel.is_dry(effect.pack) {
            return;
        }
        let span = if fuel.in_use == CALL { "this call" } else { "this 1/60 s" };
        let tank = &mut fuel.tanks[fuel.in_use];
        let whose = if tank.total + cost > ALL_PACKS {
            tank.total = DRY;
            "all packs together have"
        } else {
            (tank.by_pack[effect.pack], tank.total) = (DRY, tank.total.max(1));
            "its pack has"
        };
        self.problem(
            effect,
            &"".into(),
            format!("{whose} run out of fuel, so the rest of the work in {span} is dropped; do less at once"),
        );
    }

    /// Reports work that was skipped, which is an output like any other.
    #[cold]
    pub(super) fn skip_with_problem(&mut self, effect: &Effect, path: &Text, message: &str) {
        if self.burn_output(effect, sent_bytes(path) + sent_bytes(message)).is_some() {
            self.problem(effect, path, message.into());
        }
    }

    fn problem(&mut self, effect: &Effect, path: &Text, message: String) {
        self.send_event(Event::PackProblem {
            time_ms: self.clock.ms,
            effect: effect.name.clone(),
            path: path.clone(),
            message,
        });
    }
}
