//! What all mods share: three allowances, which world time and the game's own calls earn.

use super::cosmetics::Cosmetics;
use super::meter::Meter;
use hitwire_model::SuspendReason;
use hitwire_rules::USUAL_FUEL;

/// How many frames' worth of fuel can be saved up.
const SAVED_FRAMES: u64 = 30;
/// How many of the game's calls earn a frame's worth of fuel.
const CALLS_TO_A_FRAME: u64 = 40;

/// An amount for any world, and one more for each entity.
#[derive(Clone, Copy)]
struct BySize(u64, u64);

/// With enough for a thousand shots at once.
const EVENTS_SAVED: BySize = BySize(1050, 20);
const EVENTS_IN_A_FRAME: BySize = BySize(14, 4);
const EVENTS_FOR_A_CALL: BySize = BySize(40, 0);
const COSMETICS_SAVED: BySize = BySize(16_000, 500);
const COSMETICS_IN_A_FRAME: BySize = BySize(400, 25);
const COSMETICS_FOR_A_CALL: BySize = BySize(400, 0);

#[derive(Clone)]
pub struct Budget {
    /// The fuel for a frame.
    rate: u64,
    /// A game that raises that gets more events and cosmetics too.
    scale: u64,
    pub fuel: Meter,
    pub events: Meter,
    pub cosmetics: Cosmetics,
}

impl Budget {
    pub fn new(rate: u64, packs: usize) -> Self {
        let meter = Meter { caused: vec![0; packs], ..Meter::default() };
        let cosmetics = Cosmetics { debts: vec![0; packs], ..Cosmetics::default() };
        Self { rate, scale: rate.div_ceil(USUAL_FUEL), fuel: meter.clone(), events: meter, cosmetics }
    }

    #[inline]
    fn amount(&self, BySize(base, each): BySize, entities: usize) -> u64 {
        (base + each * entities as u64) * self.scale
    }

    #[inline]
    fn fuel_size(&self) -> u64 {
        self.rate * SAVED_FRAMES
    }

    pub(super) fn balance(&self) -> u64 {
        self.fuel_size().saturating_sub(self.fuel.debt)
    }

    /// What a chain may still spend, overdraft included.
    #[inline]
    pub(super) fn fuel_left(&self) -> u64 {
        (self.fuel_size() + self.fuel.grace(self.fuel_size())).saturating_sub(self.fuel.debt)
    }

    pub(super) fn cosmetics_left(&mut self, pack: usize, entities: usize) -> u64 {
        self.cosmetics.left(pack, self.amount(COSMETICS_SAVED, entities))
    }

    /// The result is the same however the frames are divided among calls.
    pub(super) fn earn_frames(&mut self, frames: u64, entities: usize) {
        self.fuel.earn(self.rate.saturating_mul(frames));
        self.events.earn(self.amount(EVENTS_IN_A_FRAME, entities).saturating_mul(frames));
        self.cosmetics.earn(self.amount(COSMETICS_IN_A_FRAME, entities).saturating_mul(frames));
        for meter in [&mut self.fuel, &mut self.events] {
            meter.wait = meter.wait.saturating_sub(frames);
        }
    }

    #[inline]
    pub(super) fn earn_calls(&mut self, calls: u64) {
        self.fuel.earn(self.rate / CALLS_TO_A_FRAME * calls);
        self.events.earn(self.amount(EVENTS_FOR_A_CALL, 0) * calls);
        self.cosmetics.earn(self.amount(COSMETICS_FOR_A_CALL, 0) * calls);
    }

    /// The allowance of events shrinks as an entity leaves, which must not count as spending it.
    pub(super) fn lose_entity(&mut self) {
        self.events.earn(EVENTS_SAVED.1 * self.scale);
    }

    /// The mod that must be suspended, if an allowance is spent; or within a chain, overdrawn.
    #[inline]
    pub(super) fn culprit(&self, entities: usize, is_in_chain: bool) -> Option<(usize, SuspendReason)> {
        let over = |meter: &Meter, size| meter.debt > size + u64::from(is_in_chain) * meter.grace(size);
        let of = |meter: &Meter, size, reason| Some((over(meter, size).then(|| meter.heaviest())??, reason));
        of(&self.fuel, self.fuel_size(), SuspendReason::Fuel)
            .or_else(|| of(&self.events, self.amount(EVENTS_SAVED, entities), SuspendReason::Events))
    }

    /// Why a mod cannot afford work of this price, if it cannot.
    pub(super) fn refusal(
        &self,
        pack: usize,
        fuel: u64,
        events: u64,
        entities: usize,
    ) -> Option<SuspendReason> {
        if self.fuel.refuses(pack, fuel, self.fuel_size()) {
            return Some(SuspendReason::Fuel);
        }
        self.events
            .refuses(pack, events, self.amount(EVENTS_SAVED, entities))
            .then_some(SuspendReason::Events)
    }

    pub(super) fn give_back(&mut self, pack: usize, entities: usize) {
        self.fuel.give_back(pack, self.fuel_size());
        self.events.give_back(pack, self.amount(EVENTS_SAVED, entities));
    }
}
