//! Pays for work from the open account, and enters it in the books.

use super::{Account, FAIR_ANSWER, Fuel, NOBODY, Status};
use hitwire_mechanics::Chain;

const CEILING: u64 = 8_000_000;
const CEILING_PER_ENTITY: u64 = 800;
const MAX_CEILING: u64 = 32_000_000;
const CEILING_OF_ALL: u64 = 100_000_000;
/// For the one-shots of packs that are under no budget.
const COSMETIC_CEILING: u64 = 8_000_000;

impl Fuel {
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
        let (payer, cause) = self.payers(account);
        let left = match &self.budget {
            _ if self.is_stopped(account.pack.into()) => 0,
            Some(budget) if self.packs[usize::from(payer)].is_mod => budget.fuel_left(),
            _ => {
                let most = self.packs[usize::from(payer)].spent.max(self.packs[usize::from(cause)].spent);
                ceiling(entities).saturating_sub(most).min(CEILING_OF_ALL.saturating_sub(self.spent))
            }
        };
        (self.open, self.left, self.granted) = (account, left as u32, left as u32);
    }

    /// An account's payer and cause. A pack that has been stopped answers for nothing more.
    #[inline]
    fn payers(&self, Account { pack, payer, cause }: Account) -> (u16, u16) {
        let payer = if self.is_stopped(payer.into()) { pack } else { payer };
        (payer, if self.is_stopped(cause.into()) { payer } else { cause })
    }

    /// Enters what the open account has spent. Each call and each instant ends with this.
    #[inline]
    pub fn close(&mut self) {
        if self.open.pack != NOBODY {
            self.enter(0);
        }
    }

    #[inline(never)]
    fn enter(&mut self, more: u32) {
        let ((payer, cause), spent) =
            (self.payers(self.open), u64::from(self.granted - self.left) + u64::from(more));
        (self.open, self.left, self.granted) = (Account::CLOSED, 0, 0);
        let covered = if cause == payer { 0 } else { spent.min(self.cover) };
        self.cover -= covered;
        self.book(cause, covered);
        self.book(payer, spent - covered);
    }

    #[inline]
    fn book(&mut self, pack: u16, amount: u64) {
        let state = &mut self.packs[usize::from(pack)];
        self.recent.add(pack.into(), amount);
        match &mut self.budget {
            _ if amount == 0 => {}
            Some(budget) if state.is_mod => {
                budget.fuel.spend(pack, amount);
                (self.is_drawn, self.last_mod) = (true, pack);
            }
            _ => {
                state.spent += amount;
                self.spent += amount;
                self.spent_in_call += amount;
            }
        }
    }

    /// Charges a pack for work that is done already, such as looking through its effects.
    #[inline]
    pub fn charge(&mut self, pack: u16, amount: u64) {
        if pack != NOBODY && !self.is_stopped(pack.into()) {
            self.close();
            self.book(pack, amount);
        }
    }

    /// Begins something that a mod does, whose ordinary answers it pays for.
    #[inline]
    pub fn cover_answers(&mut self) {
        self.close();
        (self.cover, self.coverer) = (FAIR_ANSWER, NOBODY);
    }

    /// Begins a pack's queued action. Once its cause has paid for an ordinary answer, the last mod in the chain
    /// becomes the cause of the rest, so that an answer which is a flood is its giver's fault.
    #[inline]
    pub fn begin_action(&mut self, pack: u16, chain: &mut Chain) {
        let Some(cause) = chain.cause else { return };
        self.close();
        if cause == pack || self.cover == 0 || ![NOBODY, cause].contains(&self.coverer) {
            chain.cause = chain.author;
            (self.cover, self.coverer) = (FAIR_ANSWER, chain.author.unwrap_or(cause));
        }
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

    /// Spends what the open account lacks, and stops whoever is at fault. Returns a pack that this halts.
    pub fn overdraw(&mut self, cost: u32, entities: usize) -> Option<usize> {
        let account = self.open;
        if account.pack == NOBODY || self.is_stopped(account.pack.into()) {
            return None;
        }
        let (payer, cause) = self.payers(account);
        self.enter(cost);
        self.check_budget(entities, true);
        let is_over = |pack: &usize| {
            !self.packs[*pack].is_mod
                && (self.packs[*pack].spent > ceiling(entities) || self.spent > CEILING_OF_ALL)
        };
        let halted = [cause, payer].map(usize::from).into_iter().find(is_over);
        if let Some(pack) = halted {
            self.packs[pack].status = Status::Halted;
            self.recent.blame(pack);
        }
        self.reopen(account, entities);
        halted
    }

    /// Counts events toward the budget, if a mod has caused them.
    #[inline]
    pub fn count_events(&mut self, account: Account, count: u64) {
        if self.budget.is_some() && count > 0 {
            let (payer, cause) = self.payers(account);
            self.count_events_of(if self.cover > 0 { cause } else { payer }, count);
        }
    }

    /// Whether a mod has spent anything in this call or instant.
    #[inline]
    pub fn has_mod_worked(&self) -> bool {
        self.last_mod != NOBODY
    }

    /// Counts the events that end a call or an instant toward the last mod that was at work in it.
    #[inline]
    pub fn count_last_events(&mut self, count: u64) {
        if self.has_mod_worked() && count > 0 {
            self.count_events_of(self.last_mod, count);
        }
    }

    fn count_events_of(&mut self, pack: u16, count: u64) {
        let state = self.packs[usize::from(pack)];
        if let Some(budget) = self.budget.as_mut().filter(|_| state.is_mod && state.status == Status::Running)
        {
            budget.events.spend(pack, count);
            (self.is_drawn, self.last_mod) = (true, pack);
        }
    }

    /// Makes [`Self::spend`] draw on a pack's cosmetic allowance. Give the result to [`Self::end_cosmetic`].
    pub fn begin_cosmetic(&mut self, pack: usize, entities: usize) -> (u32, u32) {
        let left = match &mut self.budget {
            Some(budget) if self.packs[pack].is_mod => budget.cosmetics_left(pack, entities),
            _ => COSMETIC_CEILING.saturating_sub(self.cosmetics_spent),
        };
        let left = left.min(u32::MAX.into()) as u32;
        (std::mem::replace(&mut self.left, left), left)
    }

    pub fn end_cosmetic(&mut self, pack: usize, (kept, granted): (u32, u32)) {
        let spent = u64::from(granted - std::mem::replace(&mut self.left, kept));
        match &mut self.budget {
            Some(budget) if self.packs[pack].is_mod => budget.cosmetics.spend(pack, spent),
            _ => self.cosmetics_spent += spent,
        }
    }

    /// Spends all that is left, for a one-shot that was begun but did not fit.
    pub fn spend_rest(&mut self) {
        self.left = 0;
    }
}

#[inline]
fn ceiling(entities: usize) -> u64 {
    (CEILING + CEILING_PER_ENTITY * entities as u64).min(MAX_CEILING)
}
