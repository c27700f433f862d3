//! Queued actions, and the chains of cause that bound them.

use hitwire_mechanics::Chain;
use hitwire_model::{Handle, Tags};
use hitwire_rules::format::Pool;
use hitwire_rules::program::EffectId;
use hitwire_state::Account;
use std::collections::VecDeque;

/// How much of an effect to give.
#[derive(Clone, Copy)]
pub(crate) struct Application {
    pub stacks: f64,
    /// In place of the effect's own lifetime.
    pub seconds: Option<f64>,
    pub source: Option<Handle>,
    /// The pack that gives it, if a pack does.
    pub giver: Option<u16>,
}

impl Application {
    pub const ONE: Self = Self { stacks: 1.0, seconds: None, source: None, giver: None };
}

#[derive(Clone)]
pub(crate) enum Work {
    Damage { source: Option<Handle>, amount: f64, tags: Tags, is_raw: bool },
    Heal { amount: f64, pool: Pool },
    Apply { effect: EffectId, application: Application },
    Remove { effect: EffectId, stacks: f64 },
}

#[derive(Clone)]
pub(crate) struct Job {
    pub work: Work,
    pub target: Handle,
    /// The effect that queued it.
    pub author: EffectId,
    pub chain: Chain,
}

/// A rule of one instance that queued something.
#[derive(Clone)]
struct Cause {
    parent: u32,
    serial: u64,
    rule: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Queue {
    pub jobs: VecDeque<Job>,
    causes: Vec<Cause>,
    /// Of the job that is running.
    pub last_author: Option<EffectId>,
}

impl Queue {
    /// Whether a chain descends from this rule of the instance with this serial.
    #[inline]
    pub fn has_caused(&self, chain: Chain, serial: u64, rule: u64) -> bool {
        let mut place = chain.link;
        while let Some(cause) = place.checked_sub(1).map(|index| &self.causes[index as usize]) {
            if cause.serial == serial && cause.rule == rule {
                return true;
            }
            place = cause.parent;
        }
        false
    }

    /// The chain of what a rule queues.
    pub fn extend(&mut self, chain: Chain, serial: u64, rule: u64, account: Account) -> Chain {
        self.causes.push(Cause { parent: chain.link, serial, rule });
        Chain {
            depth: chain.depth + 1,
            link: self.causes.len() as u32,
            author: Some(account.pack),
            cause: (!account.is_own()).then_some(account.cause),
        }
    }

    /// To call once no job is left.
    pub fn forget_causes(&mut self) {
        self.causes.clear();
        self.last_author = None;
        if self.jobs.capacity().max(self.causes.capacity()) > 4096 {
            *self = Self::default();
        }
    }
}
