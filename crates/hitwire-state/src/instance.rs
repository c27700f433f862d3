use crate::Account;
use hitwire_expr::{Env, Fault};
use hitwire_mechanics::{Chain, Look, Playing, Show};
use hitwire_model::time::Time;
use hitwire_model::{EffectState, Event, Handle, Id, Name, ShowHandle, Table, saturate};
use hitwire_rules::program::{Effect, Formula, Variable};
use std::sync::Arc;

/// One life of the entity that applied an effect.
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
    /// The pack whose room it takes: its own, unless another pack gave it.
    pub payer: u16,
    pub vars: Box<[f64]>,
    pub serial: u64,
    pub stacks: f64,
    pub source: Option<Source>,
    pub started: Time,
    pub ends: Option<Time>,
    pub next_interval: Option<Time>,
    /// By gate, when its rule may be asked again.
    pub gates: Box<[Time]>,
    /// Its effect's stats, and then its shows' volumes, at these stacks.
    pub(crate) scaled: Vec<f64>,
    /// Whether only its stats and colours are left, on a corpse.
    pub is_remnant: bool,
}

/// What `effectApplied` tells of an instance: its stacks, its source and its end.
pub type Summary = (f64, Option<Id>, Option<Time>);

/// The value of a formula that reads only the stacks, unless it is not finite.
pub fn at_stacks(formula: &Formula, stacks: f64) -> Option<f64> {
    struct Stacks(f64);

    impl Env<Variable> for Stacks {
        fn read(&mut self, _: &Variable) -> Result<f64, Fault> {
            Ok(self.0)
        }

        fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> {
            Err(Fault::Unavailable)
        }
    }

    formula.expr().eval(&mut Stacks(stacks)).ok().map(saturate)
}

impl Instance {
    pub fn new(effect: Arc<Effect>, serial: u64, started: Time) -> Self {
        Self {
            serial,
            stacks: 0.0,
            source: None,
            started,
            ends: None,
            next_interval: None,
            vars: effect.vars.iter().map(|row| row.1).collect(),
            gates: vec![Time::default(); effect.gates].into(),
            scaled: Vec::new(),
            is_remnant: false,
            payer: effect.pack as u16,
            effect,
        }
    }

    /// Works out its stats and volumes again, and returns the formulas that were not finite.
    pub fn rescale<'e>(&mut self, effect: &'e Effect) -> Vec<&'e Formula> {
        let mut failed = Vec::new();
        self.scaled.clear();
        self.scaled.reserve_exact(effect.stats.len() + effect.shows.len());
        for (formula, neutral) in effect.scaling() {
            let value = formula.and_then(|formula| at_stacks(formula, self.stacks));
            failed.extend(formula.filter(|_| value.is_none()));
            self.scaled.push(value.unwrap_or(neutral));
        }
        failed
    }

    /// What its work in a chain is paid from.
    #[inline]
    pub fn account(&self, chain: Chain) -> Account {
        let pack = self.effect.pack as u16;
        Account {
            pack,
            cause: chain.author.filter(|&author| author != pack).or(chain.cause).unwrap_or(self.payer),
        }
    }

    /// Each interval is rounded, so the one that should fall on the expiry can be a little later. It counts as due then.
    #[inline]
    pub fn is_interval_due(&self, now: Time) -> bool {
        self.next_interval.is_some_and(|due| {
            due == now || self.ends == Some(now) && due.is_about(now, 2 + (now - self.started).frame())
        })
    }

    pub fn summary(&self) -> Summary {
        (self.stacks, self.source.as_ref().map(|source| source.id.clone()), self.ends)
    }

    pub fn applied(&self, time_ms: f64, entity: Handle) -> Event {
        let (stacks, source, ends) = self.summary();
        Event::EffectApplied {
            time_ms,
            entity,
            effect: self.effect.name.clone(),
            stacks,
            source,
            ends_ms: ends.map(Time::ms),
        }
    }

    pub fn named_vars(&self) -> Table<f64> {
        self.effect.vars.map(|position, _, _| self.vars[position])
    }

    pub fn state(&self, now: Time) -> EffectState {
        let remaining_ms = self.ends.map(|ends| (ends - now).ms());
        EffectState {
            effect: self.effect.name.clone(),
            stacks: self.stacks,
            remaining_ms,
            vars: self.named_vars(),
        }
    }

    /// An instance of a reloaded effect, with all of this one that it still has a place for. It needs a rescale.
    pub fn carried_over(&self, effect: &Arc<Effect>) -> Self {
        let gate_of = |key: &Name| {
            self.effect.rules.iter().find(|rule| rule.key == *key)?.gate.map(|gate| self.gates[gate])
        };
        let mut new = Self {
            stacks: self.stacks,
            source: self.source.clone(),
            ends: self.ends,
            next_interval: self.next_interval.filter(|_| effect.every.is_some()),
            is_remnant: self.is_remnant,
            payer: self.payer,
            ..Self::new(effect.clone(), self.serial, self.started)
        };
        for (value, (name, _)) in new.vars.iter_mut().zip(effect.vars.iter()) {
            *value = self.effect.vars.position(name).map_or(*value, |position| self.vars[position]);
        }
        for rule in &effect.rules {
            let still_holds =
                |&ready: &Time| if ready == Time::NEVER { rule.once } else { rule.cooldown.is_some() };
            if let (Some(gate), Some(ready)) = (rule.gate, gate_of(&rule.key).filter(still_holds)) {
                new.gates[gate] = ready;
            }
        }
        new
    }

    pub(crate) fn look(&self, look: &mut Look) {
        let effect = &self.effect;
        look.appearance.colors = effect.colors.or(look.appearance.colors);
        if self.is_remnant {
            return;
        }
        if effect.holds {
            look.hold();
        }
        for (index, (show, _)) in effect.shows.iter().enumerate() {
            let mut show = show.clone();
            if let Show::Music { volume, .. } = &mut show {
                *volume = self.scaled[effect.stats.len() + index].clamp(0.0, 1.0);
            }
            let handle = ShowHandle { serial: self.serial, index: index as u32 };
            look.playing.push(Playing { handle, show, started: self.started, ends: self.ends });
        }
    }
}
