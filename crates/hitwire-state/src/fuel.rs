//! Bounds the work of packs. A call has one tank, and each 1/60 s of timers another, so that how time
//! is sliced into ticks changes nothing.

use hitwire_model::Table;
use hitwire_model::time::Time;
use hitwire_rules::program::Library;

const PER_PACK: u64 = 1_000_000;
const PER_ENTITY: u64 = 100;
const ALL_PACKS: u64 = 20_000_000;
/// More than any limit, so that it marks a tank as dry.
const DRY: u64 = 1_000_000_000;

#[derive(Clone)]
struct Tank {
    by_pack: Vec<u64>,
    total: u64,
}

impl Tank {
    #[inline]
    fn refill(&mut self) {
        if self.total != 0 {
            self.total = 0;
            self.by_pack.fill(0);
        }
    }
}

#[derive(Clone)]
pub struct Fuel {
    /// The call's and the timers', with the one in use first.
    tank: Tank,
    other_tank: Tank,
    is_for_timers: bool,
    /// The 1/60 s that the timers' tank belongs to.
    frame: i64,
    /// All that the present call has asked for, from either tank.
    asked: u64,
}

/// What the timers of the present 1/60 s have spent.
#[derive(Clone)]
pub struct FuelSpent {
    pub by_pack: Table<u64>,
    pub total: u64,
}

impl Fuel {
    pub fn new(spent: Option<&FuelSpent>, library: &Library, now: Time) -> Self {
        let full = Tank { by_pack: vec![0; library.packs.len()], total: 0 };
        let timers =
            spent.filter(|spent| spent.total > 0).map_or(full.clone(), |FuelSpent { by_pack, total }| Tank {
                by_pack: library
                    .packs
                    .iter()
                    .map(|pack| by_pack.get(&pack.id).copied().unwrap_or(0))
                    .collect(),
                total: *total,
            });
        Self { tank: full, other_tank: timers, is_for_timers: false, frame: now.frame(), asked: 0 }
    }

    pub fn spent(&self, library: &Library, now: Time) -> Option<FuelSpent> {
        let Tank { by_pack, total } = if self.is_for_timers { &self.tank } else { &self.other_tank };
        let by_id = library.packs.iter().zip(by_pack).map(|(pack, &spent)| (pack.id.clone(), spent));
        (self.frame == now.frame() && *total > 0)
            .then(|| FuelSpent { by_pack: Table::new(by_id.collect()), total: *total })
    }

    #[inline]
    fn switch(&mut self, is_for_timers: bool) {
        if self.is_for_timers != is_for_timers {
            self.is_for_timers = is_for_timers;
            std::mem::swap(&mut self.tank, &mut self.other_tank);
        }
    }

    #[inline]
    pub fn begin_call(&mut self) {
        self.switch(false);
        self.asked = 0;
        self.tank.refill();
    }

    pub fn begin_instant(&mut self, now: Time) {
        self.switch(true);
        if std::mem::replace(&mut self.frame, now.frame()) != now.frame() {
            self.tank.refill();
        }
    }

    pub fn is_call_spent(&self) -> bool {
        self.asked >= ALL_PACKS
    }

    #[inline]
    pub fn is_dry(&self, pack: usize) -> bool {
        self.tank.total >= DRY || self.tank.by_pack[pack] >= DRY
    }

    /// Spends a pack's fuel in a world of this many entities, if it has enough.
    #[inline]
    pub fn spend(&mut self, pack: usize, cost: u64, entities: usize) -> bool {
        self.asked += cost;
        let spent = &mut self.tank.by_pack[pack];
        let has_enough =
            *spent + cost <= PER_PACK + PER_ENTITY * entities as u64 && self.tank.total + cost <= ALL_PACKS;
        if has_enough {
            *spent += cost;
            self.tank.total += cost;
        }
        has_enough
    }

    /// Counts toward the limit of all packs alone.
    #[inline]
    pub fn spend_shared(&mut self, cost: u64) {
        self.tank.total += cost;
    }

    /// Drops the rest of a pack's work, as it could not pay `cost`. Says why, the first time.
    pub fn run_dry(&mut self, pack: usize, cost: u64) -> Option<String> {
        if self.is_dry(pack) {
            return None;
        }
        let (span, tank) = (if self.is_for_timers { "this 1/60 s" } else { "this call" }, &mut self.tank);
        let whose = if tank.total + cost > ALL_PACKS {
            tank.total = DRY;
            "all packs together have"
        } else {
            (tank.by_pack[pack], tank.total) = (DRY, tank.total.max(1));
            "its pack has"
        };
        Some(format!(
            "{whose} run out of fuel, so the rest of the work in {span} is dropped; do less at once"
        ))
    }
}
