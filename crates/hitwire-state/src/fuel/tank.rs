use hitwire_mechanics::Chain;
use rustc_hash::{FxHashMap, FxHashSet};

/// More than any limit, so that it marks a meter as dry.
pub(super) const DRY: u64 = 1_000_000_000;

/// Whose work is paid for, and which pack set it off. Its own work, and its answers to the game, have
/// itself as their cause. All else is metered apart, so that no other pack can use up its own fuel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Account {
    pub pack: u16,
    pub cause: u16,
}

impl Account {
    #[inline]
    pub fn own(pack: usize) -> Self {
        Self { pack: pack as u16, cause: pack as u16 }
    }

    /// For a pack's work that a chain has set off.
    #[inline]
    pub fn in_chain(pack: usize, chain: Chain) -> Self {
        Self::own(pack).set_off_by(chain)
    }

    /// Its cause stays only if no pack is behind the chain.
    #[inline]
    pub fn set_off_by(self, chain: Chain) -> Self {
        let Self { pack, cause } = self;
        Self { pack, cause: chain.author.filter(|&author| author != pack).or(chain.cause).unwrap_or(cause) }
    }

    #[inline]
    pub fn is_own(self) -> bool {
        self.pack == self.cause
    }
}

/// What one pack has spent.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Meters {
    pub own: u64,
    /// On answering other packs.
    pub answering: u64,
    /// By other packs, on answering it.
    pub caused: u64,
}

/// What one pack has spent on answering one other.
#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub spent: u64,
    /// How often it was set off.
    pub count: u64,
}

/// What has been spent in one span: a call, 1/60 s of timers, or all time under a budget.
#[derive(Clone, Default)]
pub struct Tank {
    pub packs: Vec<Meters>,
    pub answers: FxHashMap<Account, Answers>,
    pub total: u64,
    /// The places that have had their one problem.
    pub problems: FxHashSet<u64>,
}

impl Tank {
    pub fn new(packs: usize) -> Self {
        Self { packs: vec![Meters::default(); packs], ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.total == 0 && self.problems.is_empty()
    }

    pub(super) fn refill(&mut self) {
        self.packs.fill(Meters::default());
        self.total = 0;
        if !(self.answers.is_empty() && self.problems.is_empty()) {
            (self.answers, self.problems) = Default::default();
        }
    }

    fn answers(&self, account: Account) -> Answers {
        self.answers.get(&account).copied().unwrap_or_default()
    }

    /// One cause gets at most half of a pack's answers, so that some are left for the others.
    #[inline]
    pub(super) fn left(&self, account: Account, limit: u64) -> u64 {
        let meters = self.packs[account.pack as usize];
        if account.is_own() {
            return limit.saturating_sub(meters.own);
        }
        let fullest = meters.answering.max(self.packs[account.cause as usize].caused);
        limit.saturating_sub(fullest).min((limit / 2).saturating_sub(self.answers(account).spent))
    }

    pub(super) fn is_dry(&self, account: Account) -> bool {
        DRY <= if account.is_own() {
            self.packs[account.pack as usize].own
        } else {
            self.answers(account).spent
        }
    }

    #[inline]
    pub(super) fn add(&mut self, account: Account, spent: u64, count: u64) {
        self.total += spent;
        if account.is_own() {
            self.packs[account.pack as usize].own += spent;
        } else {
            self.add_answers(account, spent, count);
        }
    }

    #[inline(never)]
    fn add_answers(&mut self, account: Account, spent: u64, count: u64) {
        self.packs[account.pack as usize].answering += spent;
        self.packs[account.cause as usize].caused += spent;
        let answers = self.answers.entry(account).or_default();
        (answers.spent, answers.count) = (answers.spent + spent, answers.count + count);
    }

    /// Marks an account as dry, and returns what it had spent on answers.
    pub(super) fn run_dry(&mut self, account: Account) -> Answers {
        self.total = self.total.max(1);
        if account.is_own() {
            self.packs[account.pack as usize].own = DRY;
            return Answers::default();
        }
        let answers = self.answers.entry(account).or_default();
        std::mem::replace(answers, Answers { spent: DRY, ..*answers })
    }

    /// Gives each pack `fuel` back, this many times. The result is the same however the times are divided among calls.
    pub(super) fn repay(&mut self, fuel: u64, times: u64, limit: u64) {
        self.total = 0;
        for Meters { own, answering, caused } in &mut self.packs {
            for meter in [own, answering, caused] {
                *meter = (*meter).min(limit).saturating_sub(fuel * times);
                self.total += *meter;
            }
        }
        self.answers.retain(|_, answers| {
            answers.spent = answers.spent.min(limit / 2).saturating_sub(fuel / 2 * times);
            self.total += answers.spent;
            answers.spent > 0
        });
    }

    /// The same for another list of packs, in which `place` finds each of these.
    pub(super) fn carried_over(&self, packs: usize, place: &dyn Fn(usize) -> Option<usize>) -> Self {
        let mut new = Self { total: self.total, problems: self.problems.clone(), ..Self::new(packs) };
        for (old, meters) in self.packs.iter().enumerate() {
            place(old).into_iter().for_each(|pack| new.packs[pack] = *meters);
        }
        for (account, answers) in &self.answers {
            if let (Some(pack), Some(cause)) = (place(account.pack.into()), place(account.cause.into())) {
                new.answers.insert(Account { pack: pack as u16, cause: cause as u16 }, *answers);
            }
        }
        new
    }
}
