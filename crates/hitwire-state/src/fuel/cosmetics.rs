//! The allowance for one-shot directives. No rule can tell what is left of it, so no hash covers it.

/// In units of four bytes, or of one operation in an expression.
#[derive(Clone, Default)]
pub struct Cosmetics {
    /// By pack.
    pub debts: Vec<u64>,
    /// The sum of those.
    pub debt: u64,
    /// What has been earned, and is yet to be divided among the debtors.
    pub earned: u64,
}

impl Cosmetics {
    #[inline]
    pub(super) fn earn(&mut self, amount: u64) {
        self.earned = self.earned.saturating_add(amount).min(self.debt);
    }

    /// A pack may owe as much as is still free. So a flood takes half at most, and a quiet mod always finds room.
    pub(super) fn left(&mut self, pack: usize, size: u64) -> u64 {
        let left = |this: &Self| size.saturating_sub(this.debt + this.debts[pack]) / 2;
        if self.earned > 0 && left(self) < size / 4 {
            self.divide();
        }
        left(self)
    }

    /// Evenly, with what one does not need going to the rest.
    fn divide(&mut self) {
        while let debtors @ 1.. = self.debts.iter().filter(|&&debt| debt > 0).count() as u64
            && self.earned > 0
        {
            let share = self.earned.div_ceil(debtors);
            for debt in &mut self.debts {
                let paid = share.min(*debt).min(self.earned);
                (*debt, self.debt, self.earned) = (*debt - paid, self.debt - paid, self.earned - paid);
            }
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, pack: usize, amount: u64) {
        self.debts[pack] += amount;
        self.debt += amount;
    }
}
