use crate::indexes::Indexes;
use crate::queue::Queue;
use hitwire_mechanics::{Chain, Strike};
use hitwire_model::roll::Dice;
use hitwire_model::time::{Clock, Time};
use hitwire_model::{Credit, Directive, Event, Handle, Name, Output, Phase, Step};
use hitwire_rules::Rules;
use hitwire_rules::program::{Effect, EffectId};
use hitwire_state::{Entities, Fuel, Room, State, Totals};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Bounds the memory that explaining a hostile pack can take.
const MAX_STEPS: usize = 20_000;

/// The room for events, and for directives, that a world keeps between calls.
const KEPT_ENTRIES: usize = 4096;

/// A state under its rules, with what it takes to run them.
#[derive(Clone)]
pub struct Sim {
    pub(crate) rules: Arc<Rules>,
    pub(crate) state: State,
    pub(crate) indexes: Indexes,
    pub(crate) queue: Queue,
    /// That of the job that is running.
    pub(crate) chain: Chain,
    /// While entities are moved to new rules, no rule is asked.
    pub(crate) is_reloading: bool,
    /// The output of the present call, or else of the last one.
    pub(crate) out: Output,
    /// How many of its events are cosmetic, and so must not end a tick sooner.
    pub(crate) annotations: usize,
    /// How many of its directives are of shots, which peers do not differ in.
    pub(crate) shots_told: usize,
    /// How many of its events the budget has heard of, or need not.
    pub(crate) counted: usize,
    /// The suspended mods, as viewers hold them.
    pub(crate) told_suspensions: crate::differ::Suspensions,
    pub(crate) last_stats: crate::differ::StatsChange,
    /// Whether what is running only shows something.
    pub(crate) is_cosmetic: bool,
    /// The effects that have only changed their source in this call or instant. Viewers hear of each once, at its end.
    pub(crate) new_sources: Vec<(Handle, EffectId)>,
    pub(crate) known_new_sources: FxHashSet<u64>,
    /// The steps of the hit that is being explained.
    pub(crate) steps: Option<Vec<Step>>,
    /// While a hit is explained: what each `modify` of the present rule did.
    pub(crate) changes: Vec<String>,
    /// Why the last read or roll failed.
    pub(crate) failure: Option<Box<str>>,
    // Kept between uses, so that asking rules allocates nothing.
    pub(crate) agenda: Vec<AgendaEntry>,
    pub(crate) values: Vec<f64>,
}

/// A rule to ask.
#[derive(Clone, Copy)]
pub(crate) struct AgendaEntry {
    pub priority: f64,
    pub effect: EffectId,
    pub rule: usize,
    pub instance: usize,
}

impl Sim {
    pub fn new(rules: Arc<Rules>, dice: Dice) -> Self {
        let fuel = Fuel::new(&rules, Time::default());
        Self {
            state: State {
                dice,
                clock: Clock::default(),
                totals: Totals { room: Room::new(&rules.library), ..Totals::default() },
                fuel,
                entities: Entities::default(),
                shots: Vec::new(),
            },
            rules,
            indexes: Indexes::default(),
            queue: Queue::default(),
            chain: Chain::default(),
            is_reloading: false,
            out: Output::default(),
            annotations: 0,
            shots_told: 0,
            counted: 0,
            is_cosmetic: false,
            told_suspensions: Default::default(),
            last_stats: Default::default(),
            new_sources: Vec::new(),
            known_new_sources: FxHashSet::default(),
            steps: None,
            changes: Vec::new(),
            failure: None,
            agenda: Vec::new(),
            values: Vec::new(),
        }
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The events and directives of the last call.
    #[inline]
    pub fn last_output(&self) -> &Output {
        &self.out
    }

    /// Forgets the last call's output, and frees the memory that it took if that was much.
    pub fn trim(&mut self) {
        self.begin_call();
        self.out.events.shrink_to(KEPT_ENTRIES);
        self.out.directives.shrink_to(KEPT_ENTRIES);
    }

    /// Forgets the last call's output.
    #[inline]
    pub(crate) fn begin_call(&mut self) {
        self.out.events.clear();
        (self.annotations, self.counted) = (0, 0);
        if !self.out.directives.is_empty() {
            self.out.directives.clear();
            self.shots_told = 0;
        }
        self.state.fuel.begin_call();
    }

    #[inline]
    pub(crate) fn entities(&self) -> &Entities {
        &self.state.entities
    }

    #[inline]
    pub(crate) fn now(&self) -> Time {
        self.state.clock.now
    }

    /// The sum of the ticks.
    #[inline]
    pub fn time_ms(&self) -> f64 {
        self.state.clock.ms
    }

    #[inline(never)]
    pub(crate) fn send(&mut self, event: Event) {
        self.out.events.push(event);
    }

    #[inline(never)]
    pub(crate) fn show(&mut self, directive: Directive) {
        self.out.directives.push(directive);
    }

    /// Names the mod behind a directive, if the config asks for that.
    pub(crate) fn credit(&self, id: &Name) -> Credit {
        Credit { r#mod: self.rules.annotates().then(|| id.clone()) }
    }

    /// Sends an event that peers may differ in.
    pub(crate) fn annotate(&mut self, event: Event) {
        self.send(event);
        (self.annotations, self.counted) = (self.annotations + 1, self.counted + 1);
    }

    /// Whether an entity can hold an effect and have it run: it is no shot, and not of a suspended mod.
    #[inline]
    pub(crate) fn runs(&self, effect: &Effect) -> bool {
        effect.shot.is_none() && self.state.fuel.suspension(effect.pack).is_none()
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.state.totals.serials += 1;
        self.state.totals.serials
    }

    /// Works out an entity's stats again, and clamps its health.
    pub(crate) fn derive(&mut self, entity: Handle) {
        self.state.entities.derive(entity, &self.rules);
    }

    /// Notes a step, if a hit is being explained.
    #[inline]
    pub(crate) fn note_step(
        &mut self,
        strike: &Strike,
        phase: Phase,
        by: &str,
        fired: bool,
        detail: impl Fn() -> String,
    ) {
        if self.steps.is_some() {
            self.push_step(strike, phase, by, fired, &detail);
        }
    }

    #[cold]
    pub(crate) fn push_step(
        &mut self,
        strike: &Strike,
        phase: Phase,
        by: &str,
        fired: bool,
        detail: &dyn Fn() -> String,
    ) -> Option<&mut Step> {
        let (target, amount, depth) = (strike.target, strike.amount, strike.chain.depth);
        let steps = self.steps.as_mut().filter(|steps| steps.len() < MAX_STEPS)?;
        steps.push(Step {
            phase,
            by: Name::clipped(by),
            fired,
            detail: detail(),
            amount,
            rule: None,
            on: None,
            target,
            depth,
        });
        steps.last_mut()
    }
}
