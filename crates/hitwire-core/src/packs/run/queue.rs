//! Queued actions, and the chains of cause that bound them.

use super::env::Turn;
use crate::hit::{SlotHit, Strike};
use crate::packs::format::{Pool, Trigger};
use crate::packs::lifecycle::Dose;
use crate::values::Names;
use crate::world::{Slot, World};

const DEEPEST: u8 = 8;

/// How a hit or a trigger came about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    /// 0 when it came from the host or a timer.
    pub depth: u8,
    /// The last link, by its place in the queue's list from 1.
    link: u32,
}

/// A rule of one instance that queued something.
struct Link {
    parent: u32,
    serial: u64,
    rule: u64,
}

pub(super) enum Work {
    Damage { source: Option<Slot>, amount: f64, tags: Names, is_raw: bool },
    Heal { amount: f64, pool: Pool },
    Apply { effect: usize, dose: Dose },
    Remove { effect: usize, stacks: f64 },
}

struct Job {
    work: Work,
    target: Slot,
    /// The effect that queued it.
    author: usize,
    chain: Chain,
}

#[derive(Default)]
pub(super) struct Queue {
    jobs: Vec<Job>,
    /// The emptied list of the last round, kept for its memory.
    spare: Vec<Job>,
    links: Vec<Link>,
}

impl Queue {
    #[inline(always)]
    pub fn has_caused(&self, chain: Chain, serial: u64, rule: u64) -> bool {
        let mut place = chain.link;
        while let Some(link) = place.checked_sub(1).map(|index| &self.links[index as usize]) {
            if link.serial == serial && link.rule == rule {
                return true;
            }
            place = link.parent;
        }
        false
    }
}

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn enqueue(&mut self, target: Slot, work: Work) -> Option<()> {
        let chain = self.onward.or_else(|| self.extend_chain())?;
        self.world.runtime.queue.jobs.push(Job { work, target, author: self.effect.position, chain });
        Some(())
    }

    fn extend_chain(&mut self) -> Option<Chain> {
        let rule = self.rule?;
        let cause = if self.is_on(Trigger::Death) { Chain::default() } else { self.strike.chain };
        if cause.depth >= DEEPEST {
            self.world.skip_with_problem(
                self.effect,
                &rule.path,
                "the chain is 8 deep, so this was skipped; give a rule in it an `if` that ends it sooner",
            );
            return None;
        }
        let link = Link { parent: cause.link, serial: self.instance().serial, rule: rule.stream };
        let links = &mut self.world.runtime.queue.links;
        links.push(link);
        self.onward = Some(Chain { depth: cause.depth + 1, link: links.len() as u32 });
        self.onward
    }
}

impl World {
    /// Runs queued actions first in, first out, with all that they queue in turn.
    #[inline(always)]
    pub(crate) fn run_queue(&mut self) {
        if !self.runtime.queue.jobs.is_empty() {
            self.run_jobs();
        }
    }

    #[inline(never)]
    fn run_jobs(&mut self) {
        let rules = self.rules.clone();
        let effects = &rules.library.effects;
        let mut round = std::mem::take(&mut self.runtime.queue.spare);
        while !self.runtime.queue.jobs.is_empty() {
            std::mem::swap(&mut round, &mut self.runtime.queue.jobs);
            for Job { work, target, author, chain } in round.drain(..) {
                let author = &effects[author];
                match work {
                    _ if self.runtime.fuel.is_dry(author.pack) => {}
                    Work::Damage { source, amount, tags, is_raw } => {
                        let hit =
                            SlotHit { source, target, amount, indirect: true, tags, ..SlotHit::default() };
                        self.resolve(&mut Strike {
                            hit,
                            is_raw,
                            effect: Some(author.name.clone()),
                            chain,
                            ..Strike::default()
                        });
                    }
                    Work::Heal { amount, pool: Pool::Health } => self.heal_health(target, amount),
                    Work::Heal { amount, pool: Pool::Stamina } => self.heal_stamina(target, amount),
                    Work::Apply { effect, dose } => self.apply(target, &effects[effect], dose, chain),
                    Work::Remove { effect, stacks } => self.remove_stacks(target, &effects[effect], stacks),
                }
            }
        }
        self.runtime.queue.spare = round;
        self.runtime.queue.links.clear();
    }
}
