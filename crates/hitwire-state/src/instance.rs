use crate::{Account, Clocks, NOBODY};

use hitwire_mechanics::{Chain, Look, Playing, Show};
use hitwire_model::time::Time;
use hitwire_model::{EffectState, Handle, Id, ShowHandle, Table};
use hitwire_rules::format::StackPer;
use hitwire_rules::program::{Effect, Formula, Modifier, Standing};
use std::sync::Arc;

/// One life of an entity: of one that applied an effect, or of an owner.
#[derive(Clone)]
pub struct Source {
    pub id: Id,
    pub life: u64,
    /// Where to look first. A restored source is found by its id.
    pub hint: Handle,
}

/// An effect as one entity holds it.
// In this order, so that asking a rule reads one cache line of it.
#[derive(Clone)]
#[repr(C)]
pub struct Instance {
    pub effect: Arc<Effect>,
    /// The pack whose room it takes: its own, unless a mod gave it.
    pub payer: u16,
    /// Whether it is on a corpse, where it is paused, or only its stats and colours are left.
    pub is_remnant: bool,
    pub vars: Box<[f64]>,
    pub serial: u64,
    pub stacks: f64,
    pub source: Option<Source>,
    /// Its first serial, by which a queued action knows it even after it has resumed.
    pub key: u64,
    pub started: Time,
    pub ends: Option<Time>,
    pub next_interval: Option<Time>,
    /// By gate, when its rule may be asked again.
    pub gates: Box<[Time]>,
    /// Its effect's modifiers, and then its shows' volumes.
    scaled: Box<[f64]>,
    clocks: Option<Box<Clocks>>,
    /// Among several of one effect: whether it was the last to be applied.
    pub is_latest: bool,
    /// Whether it came by its `attach`.
    pub is_attached: bool,
}

impl Instance {
    pub fn new(effect: Arc<Effect>, serial: u64, started: Time) -> Self {
        Self {
            serial,
            key: serial,
            stacks: 0.0,
            source: None,
            started,
            ends: None,
            next_interval: None,
            vars: effect.vars.iter().map(|row| row.1).collect(),
            gates: vec![Time::default(); effect.gates].into(),
            scaled: effect
                .stats
                .iter()
                .flat_map(|_| Modifier::NEUTRAL)
                .chain(effect.shows.iter().map(|_| 1.0))
                .collect(),
            clocks: None,
            is_latest: false,
            is_attached: false,
            is_remnant: false,
            payer: effect.pack as u16,
            effect,
        }
    }

    /// Works out what follows from its stacks alone, and returns the formulas that were not finite.
    pub fn rescale<'e>(&mut self, effect: &'e Effect) -> Vec<&'e Formula> {
        let (mut failed, stacks) = (Vec::new(), self.stacks);
        let mut value = |formula: &'e Formula| {
            let value = formula.at_stacks(stacks);
            failed.extend(value.is_none().then_some(formula));
            value
        };
        let (modifiers, volumes) = self.scaled.split_at_mut(4 * effect.stats.len());
        for (parts, modifier) in
            modifiers.as_chunks_mut().0.iter_mut().zip(&effect.stats).filter(|_| !effect.is_live)
        {
            *parts = modifier.parts_by(&mut value);
        }
        for (volume, (_, formula)) in volumes.iter_mut().zip(&effect.shows) {
            *volume = formula.as_ref().and_then(&mut value).unwrap_or(1.0);
        }
        failed
    }

    /// The add, mul, min and max of each of its effect's modifiers.
    pub fn modifiers(&self) -> &[[f64; 4]] {
        &self.scaled.as_chunks().0[..self.effect.stats.len()]
    }

    pub fn modifiers_mut(&mut self) -> &mut [[f64; 4]] {
        &mut self.scaled.as_chunks_mut().0[..self.effect.stats.len()]
    }

    /// Whether its stats and colours hold.
    pub(crate) fn still_counts(&self) -> bool {
        !self.is_remnant || self.effect.keep_on_death
    }

    pub fn is_live(&self) -> bool {
        self.effect.is_live && self.still_counts()
    }

    pub fn is_one_of_many(&self) -> bool {
        self.effect.stack.per != StackPer::Holder
    }

    pub fn has_lifetime(&self) -> bool {
        self.ends.is_some() || self.clocks().turns.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.clocks().paused.is_some()
    }

    #[inline]
    pub fn attempt(&self) -> Option<Time> {
        self.clocks.as_ref()?.attempt
    }

    pub fn clocks(&self) -> Clocks {
        self.clocks.as_deref().copied().unwrap_or_default()
    }

    pub fn clocks_mut(&mut self) -> &mut Clocks {
        self.clocks.get_or_insert_default()
    }

    /// Its holder has died.
    pub fn stop(&mut self, now: Time) {
        self.is_remnant = true;
        if self.effect.persists {
            self.clocks_mut().paused.get_or_insert(now);
            // They are worked out again when it runs on, so a reload cannot change them meanwhile.
            if self.effect.is_live && !self.effect.keep_on_death {
                self.modifiers_mut().fill(Modifier::NEUTRAL);
            }
        } else {
            (self.ends, self.next_interval, self.clocks) = (None, None, None);
        }
    }

    /// Runs on where it paused.
    pub fn resume(&mut self, now: Time, serial: u64) {
        let Some(paused) = self.clocks_mut().paused.take() else { return };
        (self.is_remnant, self.serial, self.started) = (false, serial, self.started + (now - paused));
        for due in [&mut self.ends, &mut self.next_interval].into_iter().flatten() {
            *due = now + if *due > paused { *due - paused } else { Time::FRAME };
        }
        if let Some(attempt) = &mut self.clocks_mut().attempt {
            *attempt = now + if *attempt > paused { *attempt - paused } else { Time::FRAME };
        }
        let ready = self.clocks.iter_mut().map(|clocks| &mut clocks.ready);
        for ready in ready.chain(&mut self.gates).filter(|ready| **ready > paused && **ready != Time::NEVER) {
            *ready = now + (*ready - paused);
        }
    }

    /// What its work in a chain is paid from.
    #[inline]
    pub fn account(&self, chain: Chain) -> Account {
        Account::new(
            &self.effect,
            Some(self.payer).filter(|&payer| payer != NOBODY && usize::from(payer) != self.effect.pack),
            chain,
        )
    }

    /// Each interval is rounded, so the one that should fall on the expiry can be a little later. It counts as due then.
    #[inline]
    pub fn is_interval_due(&self, now: Time) -> bool {
        self.next_interval.is_some_and(|due| {
            due == now
                || self.ends == Some(now)
                    && due < now + Time::FRAME
                    && due.is_about(now, 2 + (now - self.started).frame())
        })
    }

    pub fn named_vars(&self) -> Table<f64> {
        self.effect.vars.map(|position, _, _| self.vars[position])
    }

    pub fn state(&self, now: Time) -> EffectState {
        let (clocks, is_ability) = (self.clocks(), self.effect.ability.is_some());
        let remaining_ms = self.ends.map(|ends| (ends - now).ms());
        EffectState {
            effect: self.effect.name.clone(),
            stacks: self.stacks,
            remaining_ms,
            vars: self.named_vars(),
            source: self.source.as_ref().filter(|_| self.is_one_of_many()).map(|source| source.id.clone()),
            remaining_turns: clocks.turns.map(|turns| turns.left.into()),
            ready_ms: is_ability.then(|| clocks.ready.ms()),
            ready_in_turns: is_ability.then(|| clocks.ready_in.left.into()),
        }
    }

    /// Whether it is one of the game's own rules, which no mod can take away.
    pub fn is_guarded(&self) -> bool {
        self.is_attached && self.effect.standing == Standing::Own
    }

    /// `spare` is how many more shows mods may play on its holder.
    pub(crate) fn look(&self, look: &mut Look, spare: &mut [usize; 2]) {
        let effect = &self.effect;
        look.appearance.colors = effect.colors.filter(|_| self.still_counts()).or(look.appearance.colors);
        if effect.sprite.is_some() && self.still_counts() {
            look.appearance.sprite = effect.sprite.clone();
        }
        if self.is_remnant {
            return;
        }
        if effect.holds {
            look.hold();
        }
        let spare = &mut spare[usize::from(effect.standing == Standing::Mod)];
        let most = effect.shows.len().min(*spare);
        *spare -= most;
        for (index, (show, _)) in effect.shows.iter().enumerate().take(most) {
            let mut show = show.clone();
            if let Show::Music { volume, .. } = &mut show {
                *volume = self.scaled[4 * effect.stats.len() + index].clamp(0.0, 1.0);
            }
            let handle = ShowHandle { serial: self.serial, index: index as u32 };
            look.playing.push(Playing {
                handle,
                show,
                by: effect.pack_id.clone(),
                started: self.started,
                ends: self.ends,
            });
        }
    }
}
