//! Bounds the work of packs. Mods draw on a [`Budget`], and one that spends it is suspended. Any other pack has
//! only a ceiling for each call and each instant, which keeps a slip from running without end.

mod account;
mod budget;
mod cosmetics;
mod meter;
mod saved;
mod spending;
mod usage;

use hitwire_model::SuspendReason;
use hitwire_model::time::Time;
use hitwire_rules::Rules;
use hitwire_rules::program::Standing;
use rustc_hash::FxHashSet;
use usage::Recent;
use {budget::Budget, meter::Meter};

pub use account::{Account, NOBODY};
pub use saved::{SavedFuel, SavedMeter};

/// A tick stops between two instants once it has spent this much under the ceiling.
const FULL_TICK: u64 = 20_000_000;
/// What a mod pays of the answers to each thing that it does. Costlier ones are the fault of whoever gives them.
const FAIR_ANSWER: u64 = 1_000;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Running,
    /// It has met the ceiling, and does nothing more in this call or instant.
    Halted,
    Suspended(SuspendReason),
}

#[derive(Clone, Copy)]
struct PackState {
    is_mod: bool,
    status: Status,
    /// Under the ceiling.
    spent: u64,
}

#[derive(Clone)]
pub struct Fuel {
    /// Work is paid from `left`, and entered in the books only when another account is opened.
    open: Account,
    left: u32,
    granted: u32,
    /// What is left of [`FAIR_ANSWER`], and the mod that it is for. That is nobody until a queued action begins.
    cover: u64,
    coverer: u16,

    packs: Vec<PackState>,
    budget: Option<Budget>,
    /// Whether a mod has spent anything since the budget was last looked at.
    is_drawn: bool,
    /// The mods that have been suspended, and whose effects are not yet dormant.
    newly_suspended: Vec<usize>,
    /// The last mod that spent anything in this call or instant.
    last_mod: u16,

    /// Under the ceiling: in this call or instant, and in the whole call.
    spent: u64,
    spent_in_call: u64,
    cosmetics_spent: u64,

    frame: i64,
    is_in_instant: bool,
    /// The places that have had their one problem: in this call, and in this 1/60 s of timers.
    call_problems: FxHashSet<u64>,
    timer_problems: FxHashSet<u64>,
    recent: Recent,
}

impl Fuel {
    pub fn new(rules: &Rules, now: Time) -> Self {
        let packs = &rules.library.packs;
        let state =
            |standing| PackState { is_mod: standing == Standing::Mod, status: Status::Running, spent: 0 };
        Self {
            open: Account::CLOSED,
            left: 0,
            granted: 0,
            cover: FAIR_ANSWER,
            coverer: NOBODY,
            packs: packs.iter().map(|pack| state(pack.standing)).collect(),
            budget: rules.budget().map(|rate| Budget::new(rate, packs.len())),
            is_drawn: false,
            newly_suspended: Vec::new(),
            last_mod: NOBODY,
            spent: 0,
            spent_in_call: 0,
            cosmetics_spent: 0,
            frame: now.frame(),
            is_in_instant: false,
            call_problems: FxHashSet::default(),
            timer_problems: FxHashSet::default(),
            recent: Recent::new(packs.len()),
        }
    }

    /// Takes the figures of recent use from the fuel that it replaces, under the same rules.
    pub fn succeed(&mut self, old: Self) {
        self.recent = old.recent;
    }

    // Calls, instants and earning.

    #[inline]
    pub fn begin_call(&mut self) {
        if !self.call_problems.is_empty() {
            self.call_problems = FxHashSet::default();
        }
        self.begin_span();
        (self.spent_in_call, self.is_in_instant) = (0, false);
    }

    pub fn begin_instant(&mut self, now: Time, entities: usize) {
        self.begin_span();
        self.is_in_instant = true;
        self.pass_time(now, entities);
    }

    #[inline]
    fn begin_span(&mut self) {
        self.cover_answers();
        (self.last_mod, self.cosmetics_spent) = (NOBODY, 0);
        if self.spent > 0 {
            self.spent = 0;
            for pack in &mut self.packs {
                pack.spent = 0;
                if pack.status == Status::Halted {
                    pack.status = Status::Running;
                }
            }
        }
    }

    pub fn pass_time(&mut self, now: Time, entities: usize) {
        let frames = (now.frame() - std::mem::replace(&mut self.frame, now.frame())) as u64;
        if frames > 0 {
            self.recent.advance(frames);
            self.budget.iter_mut().for_each(|budget| budget.earn_frames(frames, entities));
            if !self.timer_problems.is_empty() {
                self.timer_problems = FxHashSet::default();
            }
        }
    }

    /// For something that the game does, which counts as this many calls.
    #[inline]
    pub fn earn(&mut self, calls: u64) {
        if self.budget.is_some() {
            self.cover_answers();
            self.budget.iter_mut().for_each(|budget| budget.earn_calls(calls));
        }
    }

    /// A turn is to a game of turns what a frame is to others.
    pub fn pass_turn(&mut self) {
        self.recent.advance(1);
    }

    pub fn lose_entity(&mut self) {
        self.budget.iter_mut().for_each(Budget::lose_entity);
    }

    pub fn is_tick_full(&self) -> bool {
        self.spent_in_call >= FULL_TICK
    }

    // Stopping.

    /// Whether a pack's rules are not to be asked.
    #[inline]
    pub fn is_stopped(&self, pack: usize) -> bool {
        self.packs[pack].status != Status::Running
    }

    pub fn suspension(&self, pack: usize) -> Option<SuspendReason> {
        if let Status::Suspended(reason) = self.packs[pack].status { Some(reason) } else { None }
    }

    /// Whether mods are being suspended for their events faster than their spending can be given back.
    pub fn is_flooded(&self) -> bool {
        self.budget.as_ref().is_some_and(|budget| budget.events.cuts > 0)
    }

    /// Suspends mods until the budget is not spent; or within a chain, not overdrawn.
    #[inline]
    pub fn check_budget(&mut self, entities: usize, is_in_chain: bool) {
        if self.budget.is_some() {
            self.close();
            if self.is_drawn {
                self.is_drawn = is_in_chain;
                while let Some((pack, reason)) =
                    self.budget.as_ref().and_then(|budget| budget.culprit(entities, is_in_chain))
                {
                    self.suspend(pack, reason, entities);
                }
            }
        }
    }

    /// Stops a mod's rules at once. Its effects go dormant when the chain is over.
    #[cold]
    pub fn suspend(&mut self, pack: usize, reason: SuspendReason, entities: usize) {
        self.close();
        self.packs[pack].status = Status::Suspended(reason);
        self.newly_suspended.push(pack);
        self.budget.iter_mut().for_each(|budget| budget.give_back(pack, entities));
        self.recent.blame(pack);
    }

    #[inline]
    pub fn take_new_suspensions(&mut self) -> Option<Vec<usize>> {
        (!self.newly_suspended.is_empty()).then(|| std::mem::take(&mut self.newly_suspended))
    }

    /// Whether a pack may begin work of this price. A mod that cannot afford it is suspended, and spends nothing.
    pub fn admits(&mut self, pack: usize, fuel: u64, events: u64, entities: usize) -> bool {
        self.close();
        let budget = self.budget.as_ref().filter(|_| self.packs[pack].is_mod && !self.is_stopped(pack));
        if let Some(reason) = budget.and_then(|budget| budget.refusal(pack, fuel, events, entities)) {
            self.suspend(pack, reason, entities);
        }
        !self.is_stopped(pack)
    }

    pub fn resume(&mut self, pack: usize) {
        self.packs[pack].status = Status::Running;
    }

    /// Lifts the budget from work that only keeps what is there, until it is given back to this.
    pub fn swap_budget(&mut self, budget: Option<Budget>) -> Option<Budget> {
        self.close();
        std::mem::replace(&mut self.budget, budget)
    }

    /// Whether this is the first problem at a place in this call, or in this 1/60 s of timers.
    pub fn is_new_problem(&mut self, place: u64) -> bool {
        if self.is_in_instant { &mut self.timer_problems } else { &mut self.call_problems }.insert(place)
    }

    /// A pack's mean fuel for a frame of late, whether it was stopped, and what is left of its budget.
    pub fn usage(&self, pack: usize) -> (u64, bool, Option<u64>) {
        let (fuel, ran_out) = self.recent.of(pack);
        let balance = self.budget.as_ref().filter(|_| self.packs[pack].is_mod).map(Budget::balance);
        (fuel, ran_out || self.suspension(pack).is_some(), balance)
    }
}
