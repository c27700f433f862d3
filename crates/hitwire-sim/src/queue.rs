//! Queued actions, and the chains of cause that bound them.

use crate::abilities::Aim;
use crate::shots::Volley;
use hitwire_mechanics::{Chain, Details, Request};
use hitwire_model::time::Time;
use hitwire_model::{Handle, Name, Tags};
use hitwire_rules::format::Pool;
use hitwire_rules::program::{Effect, EffectId, Quantity, Standing};
use hitwire_state::{Account, Instance};

use std::sync::Arc;

/// How much of an effect to give.
#[derive(Clone, Default)]
pub(crate) struct Application {
    pub stacks: f64,
    /// In place of the effect's own lifetimes.
    pub seconds: Option<f64>,
    pub turns: Option<f64>,
    /// By position.
    pub vars: Vec<(usize, f64)>,
    pub source: Option<Handle>,
    /// The mod that led to it, if any did.
    pub giver: Option<u16>,
    /// Whether a mod's own rule gives it.
    pub is_by_mod: bool,
    /// Whether it comes by its `attach`.
    pub is_attached: bool,
}

impl Application {
    pub fn one() -> Self {
        Self { stacks: 1.0, ..Self::default() }
    }
}

/// Which instances to take stacks from.
#[derive(Clone, Copy)]
pub(crate) enum Chosen {
    Effect(EffectId),
    Tagged(u64),
    Instance(u64),
}

impl Chosen {
    pub fn includes(self, instance: &Instance) -> bool {
        match self {
            Self::Effect(effect) => instance.effect.id == effect,
            Self::Tagged(tag) => instance.effect.tag_set.has(tag),
            Self::Instance(key) => instance.key == key,
        }
    }
}

#[derive(Clone)]
pub(crate) enum Work {
    /// An attack has a place in [`Queue::swings`].
    Damage {
        source: Option<Handle>,
        amount: f64,
        tags: Tags,
        is_raw: bool,
        swing: Option<usize>,
        details: Option<Arc<Details>>,
    },
    Heal {
        amount: f64,
        pool: Pool,
        source: Option<Handle>,
        tags: Tags,
    },
    Apply {
        effect: EffectId,
        application: Application,
    },
    /// Gives the effect of a pool that a roll falls on.
    Draw {
        pool: Name,
        roll: f64,
        application: Application,
    },
    Offer {
        pool: Name,
        count: usize,
    },
    Remove {
        chosen: Chosen,
        stacks: f64,
    },
    Change(Vec<(Quantity, f64)>),
    Kill {
        source: Option<Handle>,
    },
    Revive {
        health: f64,
        after: Option<Time>,
    },
    Vanish,
    Launch(Box<Volley>),
    Cast {
        chosen: Chosen,
        aim: Box<Aim>,
    },
    Refresh(Chosen),
    Signal {
        other: Option<Handle>,
        details: Arc<Details>,
    },
    Ask(Request),
}

impl Work {
    /// The key of its action.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Damage { .. } => "damage",
            Self::Heal { .. } => "heal",
            Self::Apply { .. } | Self::Draw { .. } => "apply",
            Self::Offer { .. } => "offer",
            Self::Remove { .. } => "remove",
            Self::Change(_) => "change",
            Self::Kill { .. } => "kill",
            Self::Revive { .. } => "revive",
            Self::Vanish => "vanish",
            Self::Launch(_) => "launch",
            Self::Cast { .. } => "cast",
            Self::Refresh(_) => "refresh",
            Self::Signal { .. } => "signal",
            Self::Ask(request) => request.verb(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Job {
    pub work: Work,
    /// A launch has none.
    pub target: Handle,
    /// The effect that queued it.
    pub author: EffectId,
    pub chain: Chain,
    /// While a hit is explained: the step of the rule that queued it.
    pub step: u32,
}

/// A rule of one holder that queued something.
#[derive(Clone)]
struct Cause {
    parent: u32,
    holder: Handle,
    rule: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Queue {
    /// A stack, so that all that follows from one job runs before the next.
    jobs: Vec<Job>,
    /// How many of them were there when the last job began. The others are still in the order of their queueing.
    earlier: usize,
    /// Whether each attack's one roll flashed, once it has been made.
    pub swings: Vec<Option<bool>>,
    causes: Vec<Cause>,
    /// Of the job that is running.
    pub last_author: Option<EffectId>,
}

impl Queue {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    #[inline]
    pub fn push(&mut self, job: Job) {
        self.jobs.push(job);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Job> {
        self.jobs[self.earlier..].reverse();
        let job = self.jobs.pop();
        self.earlier = self.jobs.len();
        job
    }

    /// Whether a chain descends from this rule of this holder's.
    #[inline]
    pub fn has_caused(&self, chain: Chain, holder: Handle, rule: u64) -> bool {
        let mut place = chain.link;
        while let Some(cause) = place.checked_sub(1).map(|index| &self.causes[index as usize]) {
            if cause.holder == holder && cause.rule == rule {
                return true;
            }
            place = cause.parent;
        }
        false
    }

    /// The chain of what a rule queues.
    pub fn extend(
        &mut self,
        chain: Chain,
        holder: Handle,
        rule: u64,
        effect: &Effect,
        account: Account,
    ) -> Chain {
        self.causes.push(Cause { parent: chain.link, holder, rule });
        let is_own = effect.standing == Standing::Own;
        let has_mod = !is_own || account.payer != account.pack;
        Chain {
            depth: chain.depth + 1,
            link: self.causes.len() as u32,
            own_depth: chain.own_depth + u8::from(is_own),

            author: has_mod.then_some(account.payer),
            cause: has_mod.then_some(account.cause),
            ..chain
        }
    }

    /// To call once no job is left.
    pub fn forget_causes(&mut self) {
        self.causes.clear();
        self.swings.clear();
        self.last_author = None;
        if self.jobs.capacity().max(self.causes.capacity()) > 4096 {
            *self = Self::default();
        }
    }
}
