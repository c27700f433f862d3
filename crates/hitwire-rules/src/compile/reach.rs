//! Finds the packs that are idle: no effect of theirs can reach an entity and do anything there.

use super::link::{Link, Provided, Sort};
use crate::game::Game;
use crate::program::{Action, ActionKind, Effect, EffectId, Formula, Library, Rule, Variable};
use hitwire_expr::{Env, Fault};
use hitwire_model::roll::hash;
use hitwire_model::{Name, Trigger};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// What a game lacks for a pack to act. With the sort "effect", nothing hands out its effects.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Lack {
    pub sort: Sort,
    pub name: Name,
}

/// Answers only what the game's description settles, so a condition that is false here is false in play.
struct Absence<'p> {
    provided: &'p Provided,
    lack: Option<Lack>,
}

impl Env<Variable> for Absence<'_> {
    fn read(&mut self, variable: &Variable) -> Result<f64, Fault> {
        let (sort, name) = match variable {
            Variable::Has(_, tag) => (Sort::Tag, tag.name()),
            // A gain's tags are its effect's.
            Variable::HitHas(tag) if !self.provided.has(Sort::Tag, tag.name()) => (Sort::HitTag, tag.name()),
            Variable::IsKind(_, kind) => (Sort::Kind, kind),
            _ => return Err(Fault::Unavailable),
        };
        self.lack = Some(lack(self.provided, sort, name).ok_or(Fault::Unavailable)?);
        Ok(0.0)
    }

    fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> {
        Err(Fault::Unavailable)
    }
}

fn lack(provided: &Provided, sort: Sort, name: &str) -> Option<Lack> {
    Some(Lack { sort, name: Name::clipped(name) }).filter(|lack| !provided.has(sort, &lack.name))
}

fn why_false(provided: &Provided, condition: &Formula) -> Option<Lack> {
    let mut absence = Absence { provided, lack: None };
    (condition.expr().eval(&mut absence) == Ok(0.0)).then_some(absence.lack)?
}

fn why_unanswered(provided: &Provided, action: &Action) -> Option<Lack> {
    match &action.kind {
        ActionKind::Push { .. } | ActionKind::Summon { .. } => lack(provided, Sort::Answer, action.verb),
        ActionKind::Event { event, .. } => lack(provided, Sort::Event, event),
        _ => None,
    }
}

/// Why a rule is never asked, or does nothing when it is.
fn why_vain(provided: &Provided, effect: &Effect, rule: &Rule) -> Option<Lack> {
    let unheard = match (rule.on, &rule.signal) {
        (Trigger::TurnStart | Trigger::TurnEnd, _) => lack(provided, Sort::Answer, "turns"),
        (Trigger::Use, _) if !effect.is_automatic() && !provided.is_cast(effect) => {
            lack(provided, Sort::Answer, "use")
        }
        (_, Some(signal)) => lack(provided, Sort::Signal, signal.name()),
        _ => None,
    };
    if unheard.is_some() || !rule.otherwise.is_empty() {
        return unheard;
    }
    let unanswered =
        || rule.then.iter().map(|action| why_unanswered(provided, action)).reduce(Option::and)?;
    rule.condition.as_ref().and_then(|condition| why_false(provided, condition)).or_else(unanswered)
}

struct Walk<'w> {
    library: &'w Library,
    is_reached: Vec<bool>,
    due: Vec<EffectId>,
    /// The hashes of those that something draws from.
    pools: FxHashSet<u64>,
}

impl Walk<'_> {
    fn reach(&mut self, effect: EffectId) {
        if !std::mem::replace(&mut self.is_reached[effect.0], true) {
            self.due.push(effect);
        }
    }

    fn follow(&mut self, sort: Sort, name: &Name) {
        let library = self.library;
        match sort {
            Sort::Effect => library.get(name).into_iter().for_each(|effect| self.reach(effect.id)),
            Sort::Pool if self.pools.insert(hash(name)) => {
                library.pools.get(name).into_iter().flatten().for_each(|entry| self.reach(entry.0))
            }
            _ => {}
        }
    }
}

/// By pack. `links` are in the order of their effects.
pub(super) fn idle(
    library: &Library,
    game: Option<&Game>,
    links: &[Link],
    provided: &Provided,
) -> Vec<Option<Lack>> {
    let mut walk = Walk {
        library,
        is_reached: vec![false; library.effects.len()],
        due: Vec::new(),
        pools: FxHashSet::default(),
    };
    let (mut acts, mut lacks) = (vec![false; library.packs.len()], vec![None; library.packs.len()]);
    match game {
        Some(Game { pools, effects, .. }) => {
            pools.iter().flatten().for_each(|pool| walk.follow(Sort::Pool, pool));
            effects.iter().flatten().for_each(|effect| walk.follow(Sort::Effect, effect));
        }
        None => library.pools.iter().for_each(|(pool, _)| walk.follow(Sort::Pool, pool)),
    }
    for effect in &library.attachable {
        match effect.attach.as_ref().and_then(|attach| why_false(provided, attach)) {
            None => walk.reach(effect.id),
            lack => lacks[effect.pack] = lack,
        }
    }
    while let Some(id) = walk.due.pop() {
        let effect = &library[id];
        let vain: Vec<_> = effect.rules.iter().map(|rule| why_vain(provided, effect, rule)).collect();
        let has_look = effect.colors.is_some() || effect.sprite.is_some() || !effect.shows.is_empty();
        let is_passive =
            effect.holds || effect.protects || !effect.stats.is_empty() || !effect.blocks.is_empty();
        acts[effect.pack] |= has_look || is_passive || vain.is_empty() || vain.iter().any(Option::is_none);
        let own = links[links.partition_point(|link| link.effect < id)..]
            .iter()
            .take_while(|link| link.effect == id);
        for link in
            own.filter(|link| link.need.is_none() && link.rule.is_none_or(|rule| vain[rule].is_none()))
        {
            walk.follow(link.sort, &link.name);
        }
        lacks[effect.pack] = vain.into_iter().flatten().next().or(lacks[effect.pack].take());
    }
    for effect in library.effects.iter().filter(|effect| !acts[effect.pack]) {
        let pool = effect.offer.first().map(|(pool, _)| Lack { sort: Sort::Pool, name: pool.clone() });
        lacks[effect.pack] = lacks[effect.pack].take().or(pool);
    }
    let unreached = Lack { sort: Sort::Effect, name: Name::default() };
    acts.into_iter()
        .zip(lacks)
        .map(|(acts, lack)| (!acts).then(|| lack.unwrap_or(unreached.clone())))
        .collect()
}
