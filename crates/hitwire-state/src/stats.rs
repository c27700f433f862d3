//! An entity's stats: `(base × evolution + adds) × muls`, within their bounds.

use crate::{Entity, Instance};
use hitwire_mechanics::{Mechanic, Registered, Stats, Tuning, each_mechanic};
use hitwire_model::{Table, positive, saturate, sort_by};
use hitwire_rules::program::Modifier;
use hitwire_rules::stats::{BUILT_IN_STATS, Bound, SharedStats, StatBook, StatId};
use std::sync::Arc;

/// The most that each tuning can be.
const TUNING_LIMITS: [f64; 3] = [100.0, f64::MAX, 100.0];

/// By stat, up to the last that is modified: the adds, the muls, the highest min and the lowest max.
struct Modifiers(Vec<[f64; 4]>);

impl Modifiers {
    fn of(entity: &Entity) -> Self {
        Self::among(entity, |_| true)
    }

    #[inline]
    fn among(entity: &Entity, counts: impl Fn(&Instance) -> bool) -> Self {
        let instances = entity.effects.instances.iter();
        let modifying =
            instances.filter(|held| held.still_counts() && !held.effect.stats.is_empty() && counts(held));
        let mut totals = Self(Vec::new());
        // Sums round, so they are taken in one order, whatever the order of gaining.
        if modifying.clone().is_sorted_by_key(|held| held.effect.id) {
            modifying.for_each(|held| totals.add(held));
        } else {
            let mut sorted: Vec<_> = modifying.map(|held| (held.effect.id, held)).collect();
            sort_by(&mut sorted, |a, b| a.0.cmp(&b.0));
            sorted.into_iter().for_each(|(_, held)| totals.add(held));
        }
        totals
    }

    fn add(&mut self, instance: &Instance) {
        for (modifier, &[add, mul, min, max]) in instance.effect.stats.iter().zip(instance.modifiers()) {
            if self.0.len() <= modifier.stat.0 {
                self.0.resize((modifier.stat.0 + 1).max(StatId::FIRST_TUNING.0), Modifier::NEUTRAL);
            }
            let [adds, muls, low, high] = &mut self.0[modifier.stat.0];
            (*adds, *muls) = (*adds + add, *muls * mul);
            // Not `min` and `max`, which are calls in wasm.
            (*low, *high) = (if min > *low { min } else { *low }, if max < *high { max } else { *high });
        }
    }

    fn apply(&self, stat: StatId, base: f64) -> f64 {
        let [adds, muls, low, high] = self.0.get(stat.0).copied().unwrap_or(Modifier::NEUTRAL);
        within(saturate((base + adds) * muls), low, high)
    }
}

/// Of bounds that cross, the upper wins. Not `min` and `max`, which are calls in wasm.
#[inline]
fn within(value: f64, low: f64, high: f64) -> f64 {
    let raised = if value < low { low } else { value };
    if raised > high { high } else { raised }
}

impl Entity {
    /// A stat's value in force.
    pub fn stat(&self, stat: StatId, book: &StatBook) -> f64 {
        value(&self.stats, self.named_stats.as_ref().unwrap_or(&book.defaults), stat)
    }

    /// About what a stat would be without one pack's modifiers.
    #[cold]
    pub fn stat_without(&self, pack: usize, stat: StatId, book: &StatBook) -> f64 {
        Modifiers::among(self, |held| held.effect.pack != pack).apply(stat, self.base(stat, book))
    }

    #[inline]
    pub fn tuning(&self, tuning: Tuning, book: &StatBook) -> f64 {
        self.named_stats.as_ref().unwrap_or(&book.defaults).tunings[tuning as usize]
    }

    /// A stat before any multiplier or modifier.
    pub fn base(&self, stat: StatId, book: &StatBook) -> f64 {
        match stat {
            StatId::MAX_HEALTH => self.base_max_health,
            StatId::SCALE => self.base_scale,
            StatId::MAX_STAMINA => self.base_max_stamina,
            _ => self
                .extras
                .as_ref()
                .and_then(|extras| extras.bases.get(&book.names[stat.0]).copied())
                .unwrap_or_else(|| book.default_base(stat)),
        }
    }

    pub fn set_base(&mut self, stat: StatId, book: &StatBook, base: f64) {
        let base = saturate(base);
        match stat {
            StatId::MAX_HEALTH => self.base_max_health = base.max(self.base_max_health.min(1.0)),
            StatId::SCALE => self.base_scale = positive(base),
            StatId::MAX_STAMINA => self.base_max_stamina = base.max(0.0),
            _ => self
                .extras_mut()
                .bases
                .set(&book.names[stat.0], if stat.declared().is_some() { base } else { base.max(0.0) }),
        }
    }

    /// The least that paying for an ability may leave of a base.
    pub fn lowest_base(&self, stat: StatId, book: &StatBook) -> f64 {
        let bound = stat.declared().map_or(Bound::None, |position| book.declared[position].1.min);
        limit(bound, 0.0, |other| self.stat(other, book))
    }

    /// Base × form × evolution.
    pub fn unmodified_stats(&self, book: &StatBook) -> Stats {
        let [speed, damage, healing] = match self.extras {
            None => [1.0; 3],
            Some(_) => [StatId::SPEED, StatId::DAMAGE, StatId::HEALING].map(|stat| self.base(stat, book)),
        };
        let (max_health, scale, max_stamina) = (self.base_max_health, self.base_scale, self.base_max_stamina);
        let mut stats = Stats {
            max_health,
            scale,
            max_stamina,
            speed,
            damage,
            healing,
            is_protected: self.is_host_protected,
            is_busy: false,
        };
        each_mechanic!(|M| M::of(&self.mechanics).stats(&mut stats));
        stats.max_health = positive(stats.max_health);
        stats.scale = saturate(stats.scale);
        stats
    }

    /// Works out its stats again, and clamps its stamina and its bases.
    pub fn derive_stats(&mut self, book: &StatBook) {
        self.base_max_health = self.given_max_health().unwrap_or(self.base_max_health);
        let modifiers = Modifiers::of(self);
        self.stats = self.modified_stats(&modifiers, book);
        self.stamina = within(self.stamina, f64::MIN, self.stats.max_stamina);
        let is_usual = !book.has_moving_bounds
            && self.extras.as_ref().is_none_or(|extras| extras.bases.is_empty())
            && modifiers.0.len() <= StatId::FIRST_TUNING.0
            && (book.declared.is_empty() || !self.has_multipliers());
        self.named_stats = match is_usual {
            true => (!book.declared.is_empty()).then(|| book.defaults.clone()),
            false => Some(self.derive_named(&modifiers, book)),
        };
    }

    /// Whether a mechanic multiplies its declared stats.
    fn has_multipliers(&self) -> bool {
        let mut has = false;
        each_mechanic!(|M| has |= M::of(&self.mechanics).multiplier("").is_some());
        has
    }

    /// Whether [`Self::derive_stats`] has followed its last change.
    pub fn has_fresh_stats(&self, book: &StatBook) -> bool {
        self.modified_stats(&Modifiers::of(self), book) == self.stats
    }

    fn modified_stats(&self, modifiers: &Modifiers, book: &StatBook) -> Stats {
        let mut stats = self.unmodified_stats(book);
        stats.is_protected |= self.effects.running().any(|instance| instance.effect.protects);
        if !modifiers.0.is_empty() || self.extras.is_some() {
            let least_health = stats.max_health.min(1.0);
            let Stats { max_health, scale, max_stamina, speed, damage, healing, .. } = &mut stats;
            for (id, stat) in [max_health, scale, max_stamina, speed, damage, healing].into_iter().enumerate()
            {
                let (value, least) =
                    (modifiers.apply(StatId(id), *stat), if id == 0 { least_health } else { 0.0 });
                *stat = if value > least { value } else { least };
            }
        }
        stats
    }

    #[inline(never)]
    fn derive_named(&mut self, modifiers: &Modifiers, book: &StatBook) -> Arc<SharedStats> {
        let mut named = SharedStats::clone(&book.defaults);
        for (index, most) in TUNING_LIMITS.into_iter().enumerate() {
            let stat = StatId(StatId::FIRST_TUNING.0 + index);
            named.tunings[index] = modifiers.apply(stat, self.base(stat, book)).min(most).max(0.0);
        }
        book.declared.iter().zip(named.declared.values_mut()).for_each(|(row, value)| *value = row.1.base);
        for (name, base) in self.extras.iter().flat_map(|extras| extras.bases.iter()) {
            book.declared.position(name).into_iter().for_each(|at| *named.declared.value_mut(at) = *base);
        }
        let is_multiplied = self.has_multipliers();
        // Each base turns into its value, after those that its bounds read.
        for &stat in &book.order {
            let position = stat.0 - BUILT_IN_STATS.len();
            let (name, declared) = &book.declared[position];
            let read = |other| value(&self.stats, &named, other);
            let (low, high) = (limit(declared.min, f64::MIN, read), limit(declared.max, f64::MAX, read));
            let own = named.declared[position].1;
            let mut base = within(own, low, high);
            if base != own {
                self.set_base(stat, book, base);
            }
            if is_multiplied {
                each_mechanic!(|M| base *= M::of(&self.mechanics).multiplier(name).unwrap_or(1.0));
            }
            *named.declared.value_mut(position) = within(modifiers.apply(stat, base), low, high);
        }
        if named == *book.defaults { book.defaults.clone() } else { Arc::new(named) }
    }

    /// The stats that a game sets by name, and their bases.
    pub fn stats_by_name(&self, book: &StatBook) -> [Table<f64>; 2] {
        [Self::stat, Self::base].map(|read| book.by_name.map(|_, _, &stat| read(self, stat, book)))
    }
}

fn limit(bound: Bound, default: f64, read: impl Fn(StatId) -> f64) -> f64 {
    match bound {
        Bound::None => default,
        Bound::Number(number) => number,
        Bound::Stat(stat) => read(stat),
    }
}

fn value(stats: &Stats, named: &SharedStats, stat: StatId) -> f64 {
    let Stats { max_health, scale, max_stamina, speed, damage, healing, .. } = *stats;
    let [flash_percent, flash_multiplier, evolve_percent] = named.tunings;
    match stat.declared() {
        // In the middle of a reload, an entity may still have the old stats.
        Some(position) => named.declared[..].get(position).map_or(0.0, |row| row.1),
        None => [
            max_health,
            scale,
            max_stamina,
            speed,
            damage,
            healing,
            flash_percent,
            flash_multiplier,
            evolve_percent,
        ][stat.0],
    }
}
