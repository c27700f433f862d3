//! Who has summoned what, for the limits on summons.

use crate::Entity;
use hitwire_model::Name;
use hitwire_model::time::Time;

/// Bounds the requests of a game that neither answers them nor lets time pass.
pub const MAX_REQUESTS: usize = 20_000;

/// Values by the life of a root owner.
#[derive(Clone)]
pub struct ByRoot<T>(Vec<(u64, T)>);

/// The kinds that have been asked for and not yet spawned, each with the time until which it counts.
pub type Requests = ByRoot<(Name, Time)>;

impl Requests {
    /// Takes away the oldest of a kind.
    pub fn answer(&mut self, root: u64, kind: &Name) {
        if let Some(index) = self.span(root).find(|&index| self.0[index].1.0 == *kind) {
            self.0.remove(index);
        }
    }

    pub fn expire(&mut self, now: Time) {
        self.0.retain(|request| request.1.1 > now);
    }
}

impl<T> Default for ByRoot<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> ByRoot<T> {
    fn span(&self, root: u64) -> std::ops::Range<usize> {
        self.0.partition_point(|entry| entry.0 < root)..self.0.partition_point(|entry| entry.0 <= root)
    }

    pub fn all(&self) -> &[(u64, T)] {
        &self.0
    }

    pub fn of(&self, root: u64) -> &[(u64, T)] {
        &self.0[self.span(root)]
    }

    pub fn add(&mut self, root: u64, value: T) {
        self.0.insert(self.span(root).end, (root, value));
    }

    pub fn remove(&mut self, root: u64, value: &T) {
        if let Some(index) = self.span(root).find(|&index| self.0[index].1 == *value) {
            self.0.remove(index);
        }
    }
}

impl ByRoot<u32> {
    /// Follows a slot from one entity to another.
    pub(crate) fn follow(&mut self, slot: u32, old: Option<&Entity>, new: Option<&Entity>) {
        let [old, new] = [old, new].map(|entity| entity?.extras.as_ref()?.root_life);
        if old != new {
            old.into_iter().for_each(|root| self.remove(root, &slot));
            new.into_iter().for_each(|root| self.add(root, slot));
        }
    }
}
