//! Draws effects from pools, and keeps each entity's offers in line.

use crate::{Sim, effects, rules};
use hitwire_model::roll::{self, hash};
use hitwire_model::{Handle, Name, Offer};
use hitwire_rules::program::EffectId;
use hitwire_state::Offers;
use std::sync::Arc;

pub(crate) const USUAL_CHOICES: f64 = 3.0;

/// The effects of a pool that an entity could gain, and their weights.
fn candidates(sim: &mut Sim, entity: Handle, pool: &Name) -> (Vec<EffectId>, Vec<f64>) {
    let rules = sim.rules.clone();
    let weigh = |&(id, place): &(EffectId, usize)| {
        let effect = &rules.library[id];
        let weight =
            rules::of_entity(sim, entity, effect, &effect.offer[place].1).filter(|&weight| weight > 0.0)?;
        effects::can_gain(sim, entity, effect).then_some((id, weight))
    };
    rules.library.pools.get(pool).into_iter().flatten().filter_map(weigh).unzip()
}

/// The effect of a pool that a roll falls on.
pub(crate) fn draw_one(sim: &mut Sim, entity: Handle, pool: &Name, roll: f64) -> Option<EffectId> {
    let (effects, weights) = candidates(sim, entity, pool);
    Some(effects[roll::pick(&weights, roll)?])
}

fn edit(sim: &mut Sim, entity: Handle) -> &mut Offers {
    &mut sim.state.entities.edit(entity).extras_mut().offers
}

pub(crate) fn waiting(sim: &Sim, entity: Handle) -> usize {
    sim.entities()[entity].extras.as_ref().map_or(0, |extras| extras.offers.queue.len())
}

/// Adds an offer, which opens at once unless another is open.
pub(crate) fn add(sim: &mut Sim, entity: Handle, pool: Name, count: usize) {
    let offers = edit(sim, entity);
    offers.queue.push((pool, count));
    if offers.open.is_none() {
        open_next(sim, entity);
    }
}

/// Closes the open offer. The caller then opens the next.
pub(crate) fn close(sim: &mut Sim, entity: Handle) {
    let offers = edit(sim, entity);
    offers.queue.remove(0);
    (offers.drawn, offers.open) = Default::default();
    sim.state.entities.report_choice(entity);
}

/// Draws for the first offer that has anything to draw, and drops those before it.
pub(crate) fn open_next(sim: &mut Sim, entity: Handle) {
    while let Some((pool, count)) = edit(sim, entity).queue.first().cloned() {
        let ((effects, mut weights), mut drawn) = (candidates(sim, entity, &pool), Vec::new());
        // By its first life, as its offers outlast a respawn.
        let (life, spent) = (sim.entities()[entity].order, edit(sim, entity).rolls);
        while drawn.len() < count
            && let roll = sim.state.dice.roll(life, const { hash(":offer") }, spent + drawn.len() as u64 + 1)
            && let Some(index) = roll::pick(&weights, roll)
        {
            weights[index] = 0.0;
            drawn.push(sim.rules.library[effects[index]].name.clone());
        }
        let offers = edit(sim, entity);
        (offers.rolls, offers.drawn) = (spent + drawn.len() as u64, drawn);
        if !offers.drawn.is_empty() {
            return follow(sim, entity);
        }
        offers.queue.remove(0);
    }
}

/// Shows those of an entity's drawn choices whose mods run.
pub(crate) fn follow(sim: &mut Sim, entity: Handle) {
    let Some(Offers { queue, drawn, .. }) =
        sim.entities()[entity].extras.as_ref().map(|extras| &extras.offers)
    else {
        return;
    };
    let Some((pool, _)) = queue.first() else { return };
    let runs = |name: &&Name| sim.rules.library.get(name).is_some_and(|effect| sim.runs(effect));
    let offer = Offer { pool: pool.clone(), choices: drawn.iter().filter(runs).cloned().collect() };
    edit(sim, entity).open = (!offer.choices.is_empty()).then(|| Arc::new(offer));
}
