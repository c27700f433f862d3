use crate::Sim;
use crate::fuel::{NOT_FINITE, burn, report_problem};
use crate::queue::{Job, Work};
use hitwire_expr::Fault;
use hitwire_mechanics::{Chain, Strike};
use hitwire_model::print::sent_bytes;
use hitwire_model::{Handle, Position, Role, Table, Tag, Text, Topic, Trigger, saturate};
use hitwire_rules::costs;
use hitwire_rules::format::Party;
use hitwire_rules::program::{Effect, Formula, Rule, Standing};
use hitwire_rules::stats::StatId;
use hitwire_state::{Account, Instance, KeptStat, Shot};

const MAX_CHAIN: u8 = 8;
/// How far the answers to a hit may go on past that, short of another hit. A ward must be able to use itself up.
const AFTER_HIT: u8 = 4;

/// An amount after a phase's adds and muls.
#[inline]
pub(super) fn modified(amount: f64, (adds, muls): (f64, f64)) -> f64 {
    let amount = saturate((amount + adds) * muls);
    if amount > 0.0 { amount } else { 0.0 }
}

/// Stands for one rule of one life, in the chains of the shots that it launches. It is never 0.
pub(super) fn launcher_of(life: u64, rule: &Rule) -> u32 {
    (rule.stream as u32 ^ (life as u32).wrapping_mul(2)) | 1
}

/// One rule of one instance being asked. Its methods return `None` when their work is to be skipped.
pub(super) struct RuleContext<'r> {
    pub sim: &'r mut Sim,
    pub effect: &'r Effect,
    pub account: Account,
    /// In a shot's rules it is the shooter, who may have left: read that through `me`.
    pub holder: Handle,
    pub me: Option<Handle>,
    /// The place among the shots of the one whose rule this is.
    pub shot: Option<usize>,
    pub other: Option<Handle>,
    pub strike: &'r mut Strike,
    /// The candidate of a search or a count.
    pub it: Option<Handle>,
    /// The swing of the action that is running, once it has one.
    pub swing: Option<usize>,
    /// How often an `attach` has rolled.
    pub attach_rolls: u64,
    pub are_reads_paid: bool,
    /// A pack whose modifiers its reads of stats leave out.
    pub without: Option<usize>,
    /// `None` for a formula that belongs to no rule.
    pub rule: Option<&'r Rule>,
    /// Which of the holder's instances. They come and go only from the queue, so this holds throughout.
    pub index: usize,
    /// The phase's adds and muls so far.
    pub modifiers: (f64, f64),
    /// The chain of what it queues, once it has queued something.
    onward: Option<Chain>,

    /// The last `chance`: its roll, and what it needed to be under.
    pub last_chance: Option<(f64, f64)>,
}

impl<'r> RuleContext<'r> {
    #[inline]
    pub fn new(
        sim: &'r mut Sim,
        effect: &'r Effect,
        account: Account,
        holder: Handle,
        strike: &'r mut Strike,
    ) -> Self {
        sim.state.fuel.open(account, sim.state.entities.count());
        Self {
            sim,
            effect,
            account,
            holder,
            me: Some(holder),
            shot: None,
            other: None,
            strike,
            it: None,
            swing: None,
            attach_rolls: 0,
            are_reads_paid: false,
            without: None,
            rule: None,
            index: 0,
            modifiers: (0.0, 1.0),
            onward: None,

            last_chance: None,
        }
    }

    #[inline]
    pub fn enter(&mut self, index: usize, rule: &'r Rule, modifiers: (f64, f64)) {
        (self.index, self.rule, self.modifiers) = (index, Some(rule), modifiers);
        self.other = if matches!(rule.on.topic(), Topic::Source | Topic::Healer) {
            Some(self.strike.target)
        } else {
            self.strike.source
        };
    }

    #[inline(always)]
    pub fn instance(&self) -> &Instance {
        match self.shot() {
            Some(shot) => &shot.instance,
            None => &self.sim.entities()[self.holder].effects.instances[self.index],
        }
    }

    #[inline(always)]
    pub fn vars_mut(&mut self) -> &mut [f64] {
        match self.shot {
            Some(shot) => &mut self.sim.state.shots[shot].instance.vars,
            None => self.sim.state.entities.vars_mut(self.holder, self.index),
        }
    }

    #[inline]
    pub fn shot(&self) -> Option<&Shot> {
        self.shot.map(|shot| &*self.sim.state.shots[shot])
    }

    /// Where the shot is, or where the ability is aimed.
    pub fn point(&self) -> Option<Position> {
        self.shot().map(|shot| shot.point).or_else(|| self.strike.details.as_ref()?.point)
    }

    pub fn team(&self) -> &Tag {
        self.shot().map_or_else(|| self.sim.entities()[self.holder].team(), |shot| &shot.team)
    }

    /// One of the holder's stats, which a shot has kept from its launch.
    pub fn own_stat(&self, stat: StatId) -> KeptStat {
        let book = &self.sim.rules.library.stats;
        let present = || {
            self.me
                .map(|me| &self.sim.entities()[me])
                .map(|me| KeptStat { value: me.stat(stat, book), base: me.base(stat, book) })
        };
        let kept = self.shot().and_then(|shot| shot.stats.get(&book.names[stat.0]).copied());
        kept.or_else(present).unwrap_or(KeptStat { value: 0.0, base: 0.0 })
    }

    /// Whether this rule of this holder's has led to the trigger. A shot's own rules are bounded by its depth instead.
    #[inline]
    pub fn has_caused(&self, rule: &Rule) -> bool {
        let chain = self.strike.chain;
        let has_launched = || chain.launcher == launcher_of(self.sim.entities()[self.holder].life, rule);
        self.shot.is_none()
            && (self.sim.queue.has_caused(chain, self.holder, rule.stream)
                || chain.launcher != 0 && has_launched())
    }

    #[inline]
    pub fn party(&self, party: Party) -> Option<Handle> {
        match party {
            Party::Holder => self.me,
            Party::Other => self.other,
            Party::It => self.it,
            Party::Source | Party::Owner => self.distant(party),
        }
    }

    #[inline(never)]
    fn distant(&self, party: Party) -> Option<Handle> {
        let entities = self.sim.entities();
        if matches!(party, Party::Owner) {
            entities.owner_of(self.me?)
        } else {
            entities.resolve(self.instance().source.as_ref()?)
        }
    }

    pub fn is_ally(&self, entity: Handle) -> bool {
        self.sim.entities()[entity].team() == self.team()
    }

    /// Whether it is a mimic that passes for its prop.
    pub fn is_hidden(&self, entity: Handle) -> bool {
        let it = &self.sim.entities()[entity];
        it.watch_radius().is_some() && it.look(true).appearance.prop.is_some()
    }

    /// Whether it is one to aim at unasked.
    pub fn is_foe(&self, entity: Handle) -> bool {
        self.sim.entities().body(entity).role != Role::Neutral
            && !self.is_ally(entity)
            && !self.is_hidden(entity)
    }

    #[inline]
    pub fn burn(&mut self, cost: u32) -> Option<()> {
        burn(self.sim, self.effect, cost)
    }

    /// Pays for an event with the effect's name and `bytes` of other text, which the caller then sends.
    #[inline]
    pub fn burn_event(&mut self, bytes: usize) -> Option<()> {
        let bytes = self.effect.costs.name_bytes + bytes;
        self.burn(costs::output(bytes))?;
        self.sim.state.fuel.count_events(self.account, 1 + costs::bulk(bytes));
        self.sim.counted += 1;
        // Or one rule could send a whole allowance of fuel as events.
        self.sim.state.fuel.check_budget(self.sim.state.entities.count(), true);
        self.sim.state.fuel.open(self.account, self.sim.state.entities.count());
        Some(())
    }

    /// Reports work that is skipped.
    #[cold]
    pub fn skip(&mut self, path: &Text, message: &str) {
        if self.burn(costs::OUTPUT).is_some() {
            report_problem(self.sim, self.effect, path, message);
        }
    }

    #[inline(never)]
    pub fn number(&mut self, formula: &Formula) -> Option<f64> {
        self.burn(costs::formula(formula))?;
        self.evaluate(formula)
    }

    /// The same for a formula that has been paid for.
    #[inline(always)]
    pub fn evaluate(&mut self, formula: &Formula) -> Option<f64> {
        formula.expr().eval(self).map(saturate).map_err(|fault| self.report(formula, fault)).ok()
    }

    #[inline]
    pub fn number_or(&mut self, formula: &Option<Formula>, default: f64) -> Option<f64> {
        formula.as_ref().map_or(Some(default), |formula| self.number(formula))
    }

    /// A distance in the game's units. The default is in those already.
    pub fn distance_or(&mut self, formula: &Option<Formula>, default: f64) -> Option<f64> {
        formula.as_ref().map_or(Some(default), |formula| Some(self.number(formula)? * self.effect.unit))
    }

    pub fn optional(&mut self, formula: &Option<Formula>) -> Option<Option<f64>> {
        formula.as_ref().map_or(Some(None), |formula| self.number(formula).map(Some))
    }

    /// A number, where a negative one counts as 0.
    #[inline]
    pub fn amount(&mut self, formula: &Formula) -> Option<f64> {
        self.number(formula).map(|amount| if amount > 0.0 { amount } else { 0.0 })
    }

    #[inline]
    pub fn holds(&mut self, condition: &Option<Formula>) -> Option<bool> {
        self.number_or(condition, 1.0).map(|value| value != 0.0)
    }

    /// The part of a condition that is false, if any.
    pub fn refute(&mut self, condition: &'r Formula) -> Option<Option<&'r str>> {
        self.burn(costs::formula(condition))?;
        condition.expr().refute(self).map_err(|fault| self.report(condition, fault)).ok()
    }

    /// Works out an output's numbers, and returns them with their bytes as text.
    #[inline(never)]
    pub fn data(&mut self, data: &Option<Table<Formula>>) -> Option<(Table<f64>, usize)> {
        let numbers = data
            .as_ref()
            .map_or(Some(Table::default()), |data| data.try_map(|formula| self.number(formula)))?;
        let bytes = numbers.iter().map(|(key, _)| sent_bytes(key) + 24).sum();
        Some((numbers, bytes))
    }

    #[cold]
    fn report(&mut self, formula: &Formula, fault: Fault) {
        let failure = self.sim.failure.take().filter(|_| fault == Fault::Unavailable);
        self.skip(formula.path(), failure.as_deref().unwrap_or(NOT_FINITE));
    }

    #[cold]
    pub fn fail(&mut self, why: &str) -> Fault {
        self.sim.failure = Some(why.into());
        Fault::Unavailable
    }

    #[inline]
    pub fn enqueue(&mut self, target: Handle, work: Work) -> Option<()> {
        let rule = self.rule?;
        let cause = if rule.on == Trigger::Death { Chain::default() } else { self.strike.chain };
        // The game's own rules count only their own links, so that no mod can use up their depth.
        let depth = if self.effect.standing == Standing::Own { cause.own_depth } else { cause.depth };
        if depth >= MAX_CHAIN
            && (matches!(work, Work::Damage { .. }) || cause.depth >= cause.hit_depth + AFTER_HIT)
        {
            self.skip(
                &rule.path,
                "the chain is 8 deep, so this was skipped; give a rule in it an `if` that ends it sooner",
            );
            return None;
        }
        let Sim { queue, steps, .. } = &mut *self.sim;
        let chain = *self
            .onward
            .get_or_insert_with(|| queue.extend(cause, self.holder, rule.stream, self.effect, self.account));
        let step = steps.as_ref().map_or(0, Vec::len) as u32;
        queue.push(Job { work, target, author: self.effect.id, chain, step });
        Some(())
    }
}
