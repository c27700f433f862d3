//! An allowance that all mods draw on, and that knows which of them drew most.

/// What a refund waits for after the last one.
const REFUND_FRAMES: u64 = 60;

#[derive(Clone, Default)]
pub struct Meter {
    /// How far it is from full.
    pub debt: u64,
    /// By pack: what each has caused since it was last full.
    pub caused: Vec<u64>,
    /// The frames until a suspended mod's spending can be given back again.
    pub wait: u64,
    /// The mods that have been suspended meanwhile.
    pub cuts: u64,
}

impl Meter {
    /// How far a chain may overdraw it, and what is left for the others after a suspension with no refund.
    /// It halves with each of those, so that many mods together get little more than one.
    #[inline]
    pub(super) fn grace(&self, size: u64) -> u64 {
        size >> (3 + self.cuts.min(8))
    }

    #[inline]
    pub(super) fn spend(&mut self, pack: u16, amount: u64) {
        self.debt += amount;
        self.caused[usize::from(pack)] += amount;
    }

    #[inline]
    pub(super) fn earn(&mut self, amount: u64) {
        if self.debt > amount {
            self.debt -= amount;
        } else if self.debt > 0 {
            (self.debt, self.cuts) = (0, 0);
            self.caused.fill(0);
        }
    }

    /// Of equals, the first by id.
    pub(super) fn heaviest(&self) -> Option<usize> {
        (0..self.caused.len())
            .rev()
            .filter(|&pack| self.caused[pack] > 0)
            .max_by_key(|&pack| self.caused[pack])
    }

    /// Whether an amount does not fit. It is let in all the same if a mod that has caused far more would be suspended for it.
    pub(super) fn refuses(&self, pack: usize, amount: u64, size: u64) -> bool {
        let own = self.caused[pack] + amount;
        self.debt + amount > size && self.caused.iter().all(|&other| other <= 2 * own)
    }

    /// Gives back what a suspended mod spent, or failing that, enough for the others to go on.
    pub(super) fn give_back(&mut self, pack: usize, size: u64) {
        let spent = std::mem::take(&mut self.caused[pack]);
        if self.wait == 0 && spent > 0 {
            (self.wait, self.cuts) = (REFUND_FRAMES, 0);
            self.earn(spent);
        } else if self.debt > size {
            self.cuts += 1;
        }
        if self.debt > size {
            self.debt = size - self.grace(size);
        }
    }
}
