//! Bounds the work of packs. A call has one tank, and each 1/60 s of timers another, so that how time
//! is sliced into ticks changes nothing. A budget is a third, which all work draws on as well.

mod tank;
mod usage;

use hitwire_model::time::Time;
use hitwire_rules::Rules;
use tank::DRY;
use usage::Recent;

pub use tank::{Account, Answers, Meters, Tank};

/// Eight times the limit of release 0.1.0, as applying an effect costs nearly eight times as many units.
const PER_PACK: u64 = 8_000_000;
const PER_ENTITY: u64 = 800;
/// A pack has three meters, which together stay under [`ALL_PACKS`], so it cannot use that up alone.
const MAX_PER_PACK: u64 = 32_000_000;
const ALL_PACKS: u64 = 100_000_000;
/// A tick stops between two instants once it has asked for this much.
const FULL_TICK: u64 = 20_000_000;
/// How many frames' worth a budget builds up to.
const BUDGET_FRAMES: u64 = 15;
/// Answers that cost more than this each are the fault of the pack that gives them, not of their number.
const FAIR_ANSWER: u64 = 2_000;
const CLOSED: Account = Account { pack: u16::MAX, cause: u16::MAX };

#[derive(Clone)]
pub struct Fuel {
    /// Work is paid from `left`, which the tanks hear of only when another account is opened.
    open: Account,
    left: u32,
    granted: u32,
    /// How often the open account has been set off.
    count: u32,
    /// False if no account of the tanks in use is dry.
    may_be_dry: bool,

    /// The call's and the timers', with the one in use first.
    tank: Tank,
    other_tank: Tank,
    is_for_timers: bool,
    /// The present 1/60 s.
    frame: i64,
    /// All that the present call has asked for.
    asked: u64,
    /// The allowance for a frame, and what has been spent of it.
    budget: Option<(u64, Tank)>,
    recent: Recent,
}

/// The fuel that outlives a call. A tank that is full is left out.
#[derive(Clone, Default)]
pub struct SavedFuel {
    pub timers: Option<Tank>,
    pub budget: Option<Tank>,
}

/// Why work is dropped.
pub struct Shortage {
    /// The pack at fault.
    pub culprit: usize,
    pub is_of_all_packs: bool,
    /// Such as "this call", or `None` if it is the budget that is spent.
    pub span: Option<&'static str>,
}

fn limit_among(entities: usize) -> u64 {
    (PER_PACK + PER_ENTITY * entities as u64).min(MAX_PER_PACK)
}

impl Fuel {
    pub fn new(saved: SavedFuel, rules: &Rules, now: Time) -> Self {
        let packs = rules.library.packs.len();
        let or_full = |tank: Option<Tank>| tank.unwrap_or_else(|| Tank::new(packs));
        Self {
            open: CLOSED,
            left: 0,
            granted: 0,
            count: 0,
            may_be_dry: true,
            tank: Tank::new(packs),
            other_tank: or_full(saved.timers),
            is_for_timers: false,
            frame: now.frame(),
            asked: 0,
            budget: rules.budget().map(|fuel| (fuel, or_full(saved.budget))),
            recent: Recent::new(packs),
        }
    }

    pub fn save(&self) -> SavedFuel {
        debug_assert_eq!(self.open, CLOSED);
        let unless_full = |tank: &Tank| (!tank.is_full()).then(|| tank.clone());
        let timers = unless_full(if self.is_for_timers { &self.tank } else { &self.other_tank });
        SavedFuel { timers, budget: self.budget.as_ref().and_then(|budget| unless_full(&budget.1)) }
    }

    /// Goes back to what was saved under the same rules, and keeps the figures of recent use.
    pub fn rewind(&mut self, saved: SavedFuel, rules: &Rules, now: Time) {
        *self = Self { recent: std::mem::take(&mut self.recent), ..Self::new(saved, rules, now) };
    }

    /// For new rules, under which each pack has spent what it had.
    pub fn carried_over(&self, old: &Rules, new: &Rules, now: Time) -> Self {
        let place = |pack: usize| new.library.pack_named(&old.library.packs[pack].id);
        let carry = |tank: Option<Tank>| tank.map(|tank| tank.carried_over(new.library.packs.len(), &place));
        let SavedFuel { timers, budget } = self.save();
        Self::new(SavedFuel { timers: carry(timers), budget: carry(budget) }, new, now)
    }

    /// Lifts the budget until [`Self::resume_budget`] gets it back.
    pub fn suspend_budget(&mut self) -> Option<(u64, Tank)> {
        self.budget.take()
    }

    pub fn resume_budget(&mut self, budget: Option<(u64, Tank)>) {
        self.close();
        (self.budget, self.may_be_dry) = (budget, true);
    }

    // Spans.

    #[inline]
    pub fn begin_call(&mut self) {
        self.asked = 0;
        if self.is_for_timers || !self.tank.is_full() {
            self.use_tank(false);
            self.tank.refill();
            self.may_be_dry &= self.budget.is_some();
        }
    }

    pub fn begin_instant(&mut self, now: Time) {
        self.use_tank(true);
        self.pass_time(now);
    }

    fn use_tank(&mut self, is_for_timers: bool) {
        self.close();
        if self.is_for_timers != is_for_timers {
            std::mem::swap(&mut self.tank, &mut self.other_tank);
            self.is_for_timers = is_for_timers;
            self.may_be_dry |= is_for_timers && !self.tank.is_full();
        }
    }

    pub fn pass_time(&mut self, now: Time) {
        let frames = now.frame() - std::mem::replace(&mut self.frame, now.frame());
        if frames > 0 {
            self.close();
            if self.is_for_timers { &mut self.tank } else { &mut self.other_tank }.refill();
            self.add_frames(frames as u64);
        }
    }

    /// Adds this many frames' worth to the budget, as time or a turn does.
    pub fn add_frames(&mut self, frames: u64) {
        self.recent.advance(frames);
        self.may_be_dry = !self.tank.is_full();
        if let Some((fuel, tank)) = &mut self.budget
            && !tank.is_full()
        {
            tank.repay(*fuel, frames.min(BUDGET_FRAMES), *fuel * BUDGET_FRAMES);
            tank.problems.clear();
        }
    }

    /// Adds a hundredth of a frame's worth to the budget.
    pub fn add_spawn(&mut self) {
        if let Some((fuel, tank)) = &mut self.budget
            && !tank.is_full()
        {
            tank.repay(*fuel / 100, 1, *fuel * BUDGET_FRAMES);
        }
    }

    pub fn is_tick_full(&self) -> bool {
        self.asked >= FULL_TICK
    }

    /// What a pack can spend in each 1/60 s, for as long as it likes.
    pub fn per_frame(&self, entities: usize) -> u64 {
        self.budget.as_ref().map_or(limit_among(entities), |budget| budget.0)
    }

    // Spending.

    /// Makes [`Self::spend`] draw on this account.
    #[inline]
    pub fn open(&mut self, account: Account, entities: usize) {
        if self.open != account {
            self.reopen(account, entities);
        }
    }

    #[inline(never)]
    fn reopen(&mut self, account: Account, entities: usize) {
        self.close();
        let mut left =
            self.tank.left(account, limit_among(entities)).min(ALL_PACKS.saturating_sub(self.tank.total));
        if let Some((fuel, tank)) = &self.budget {
            left = left.min(tank.left(account, fuel * BUDGET_FRAMES));
        }
        (self.open, self.left, self.granted) = (account, left as u32, left as u32);
    }

    /// Enters what the open account has spent. Each call and each instant ends with this.
    #[inline]
    pub fn close(&mut self) {
        if self.open != CLOSED {
            self.enter_spending();
        }
    }

    #[inline(never)]
    fn enter_spending(&mut self) {
        let (account, spent, count) = (self.open, u64::from(self.granted - self.left), self.count.into());
        (self.open, self.left, self.granted, self.count) = (CLOSED, 0, 0, 0);
        if spent > 0 {
            self.asked += spent;
            self.recent.add(account.pack.into(), spent);
            self.tank.add(account, spent, count);
            self.budget.iter_mut().for_each(|budget| budget.1.add(account, spent, count));
        }
    }

    /// Notes that the open account has been set off once more.
    #[inline]
    pub fn count_answer(&mut self) {
        self.count += 1;
    }

    /// Spends from the open account, if it has enough.
    #[inline]
    pub fn spend(&mut self, cost: u32) -> bool {
        let has_enough = cost <= self.left;
        if has_enough {
            self.left -= cost;
        }
        has_enough
    }

    /// Whether an account's work is being dropped.
    #[inline]
    pub fn is_dry(&self, account: Account) -> bool {
        self.may_be_dry && self.is_any_tank_dry(account)
    }

    #[inline(never)]
    fn is_any_tank_dry(&self, account: Account) -> bool {
        self.tank.total >= DRY
            || self.tank.is_dry(account)
            || self.budget.as_ref().is_some_and(|budget| budget.1.is_dry(account))
    }

    /// Drops the rest of the open account's work, as it could not pay `cost`. Says why, the first time.
    pub fn run_dry(&mut self, cost: u32, entities: usize) -> Option<(Account, Shortage)> {
        let (account, cost) = (self.open, u64::from(cost));
        self.asked += cost;
        if self.is_dry(account) {
            return None;
        }
        self.close();
        self.may_be_dry = true;
        let is_of_all_packs = self.tank.total + cost > ALL_PACKS;
        let (tank, span) = match &mut self.budget {
            Some((fuel, tank)) if tank.left(account, *fuel * BUDGET_FRAMES) < cost => (tank, None),
            _ => (&mut self.tank, Some(if self.is_for_timers { "this 1/60 s" } else { "this call" })),
        };
        let answers = tank.run_dry(account);
        if is_of_all_packs && span.is_some() {
            tank.total = DRY;
        }
        let is_too_costly = answers.spent + cost > FAIR_ANSWER * answers.count.max(1);
        let culprit = usize::from(if is_too_costly { account.pack } else { account.cause });
        let is_news = tank.problems.insert(culprit as u64);
        self.recent.blame(culprit);
        self.reopen(account, entities);
        is_news.then_some((
            account,
            Shortage { culprit, is_of_all_packs: is_of_all_packs && span.is_some(), span },
        ))
    }

    /// Whether this is the first problem at a place in this call, or in this 1/60 s of timers.
    pub fn is_new_problem(&mut self, place: u64) -> bool {
        self.tank.problems.insert(place)
    }

    /// A pack's mean fuel for a frame of late, whether it ran out, and what is left of its budget.
    pub fn usage(&self, pack: usize) -> (u64, bool, Option<u64>) {
        let (fuel, ran_out) = self.recent.of(pack);
        (
            fuel,
            ran_out,
            self.budget.as_ref().map(|(fuel, tank)| tank.left(Account::own(pack), fuel * BUDGET_FRAMES)),
        )
    }
}
