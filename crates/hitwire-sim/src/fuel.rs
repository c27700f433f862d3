//! Makes packs pay for their work, and tells of what is stopped.

use crate::Sim;
use hitwire_model::roll::hash;
use hitwire_model::{Event, Handle, SuspendReason, Text};
use hitwire_rules::costs;
use hitwire_rules::program::{Effect, Standing};
use hitwire_state::{Account, CROWD, NOBODY, State};

pub(crate) const NOT_FINITE: &str =
    "the result is not finite, so this was skipped; guard against dividing by 0";

/// How many calls' worth of a budget each of the game's calls earns.
pub(crate) mod earns {
    pub const CALL: u64 = 1;
    pub const SPAWN: u64 = 2;
    pub const TURN: u64 = 2;
    pub const USE: u64 = 8;
}

/// Pays for an effect's work from the open account, or returns `None` if its pack is stopped.
#[inline]
pub(crate) fn burn(sim: &mut Sim, effect: &Effect, cost: u32) -> Option<()> {
    if sim.state.fuel.spend(cost) { Some(()) } else { overdraw(sim, effect, cost) }
}

/// The same from another account, which it opens.
#[inline]
pub(crate) fn charge(sim: &mut Sim, account: Account, effect: &Effect, cost: u32) -> Option<()> {
    sim.state.fuel.open(account, sim.state.entities.count());
    burn(sim, effect, cost)
}

#[cold]
fn overdraw(sim: &mut Sim, effect: &Effect, cost: u32) -> Option<()> {
    if sim.is_cosmetic {
        sim.state.fuel.spend_rest();
        return None;
    }
    if let Some(halted) = sim.state.fuel.overdraw(cost, sim.state.entities.count()) {
        // Of a pack that set off too much, the effect that did so last is named, or else its first.
        let library = &sim.rules.library;
        let others = sim
            .queue
            .last_author
            .iter()
            .map(|&id| &library[id])
            .chain(&library.effects)
            .map(|effect| &**effect);
        let blamed = [effect]
            .into_iter()
            .chain(others)
            .find(|effect| effect.pack == halted)
            .unwrap_or(effect)
            .name
            .clone();
        let message = "its pack has run out of fuel, so the rest of the work in this call or instant is dropped; do less at once".into();
        sim.send(Event::PackProblem {
            time_ms: sim.time_ms(),
            effect: blamed,
            path: Text::default(),
            message,
        });
    }
    (!sim.state.fuel.is_stopped(effect.pack)).then_some(())
}

/// Runs what only shows something. It draws on an allowance of its own, and is left out once that is spent.
pub(crate) struct Cosmetic {
    pack: usize,
    amounts: (u32, u32),
}

impl Cosmetic {
    pub fn begin(sim: &mut Sim, pack: usize) -> Self {
        sim.is_cosmetic = true;
        Self { pack, amounts: sim.state.fuel.begin_cosmetic(pack, sim.state.entities.count()) }
    }

    pub fn end(self, sim: &mut Sim) {
        sim.is_cosmetic = false;
        sim.state.fuel.end_cosmetic(self.pack, self.amounts);
    }
}

/// Changing an entity takes longer the more effects it holds, which each of their packs pays for.
#[inline]
pub(crate) fn charge_crowd(sim: &mut Sim, entity: Handle) {
    if sim.entities()[entity].effects.instances.len() > CROWD {
        charge_each(sim, entity);
    }
}

#[inline(never)]
fn charge_each(sim: &mut Sim, entity: Handle) {
    let State { entities, fuel, .. } = &mut sim.state;
    let instances = &entities[entity].effects.instances;
    let weight = costs::pile(instances.len());
    for run in instances.chunk_by(|a, b| a.payer == b.payer) {
        fuel.charge(
            run[0].payer,
            run.iter().map(|held| u64::from(weight * held.effect.costs.crowding)).sum(),
        );
    }
}

/// Whether a pack may take this much more room. If the mods have no more, the one that has taken most is suspended.
#[inline]
pub(crate) fn has_room(sim: &mut Sim, payer: u16, size: usize) -> bool {
    sim.state.totals.room.has_space(payer.into(), size, sim.entities().count(), 0)
        || make_room(sim, payer, size)
}

#[cold]
fn make_room(sim: &mut Sim, payer: u16, size: usize) -> bool {
    let State { totals, fuel, entities, .. } = &mut sim.state;
    let (packs, payer) = (&sim.rules.library.packs, usize::from(payer));
    while packs[payer].standing == Standing::Mod && !fuel.is_stopped(payer) {
        let leaving = (0..packs.len())
            .filter(|&pack| fuel.suspension(pack).is_some())
            .map(|pack| totals.room.taken(pack));
        if totals.room.has_space(payer, size, entities.count(), leaving.sum()) {
            return true;
        }
        let fullest = totals.room.fullest_mod(&|pack| !fuel.is_stopped(pack)).unwrap_or(payer);
        fuel.suspend(fullest, SuspendReason::Room, entities.count());
    }
    false
}

/// Suspends the mod that has given an entity most of its effects.
#[cold]
pub(crate) fn suspend_most_held(sim: &mut Sim, entity: Handle, otherwise: u16) {
    let State { fuel, entities, .. } = &mut sim.state;
    let (packs, mut counts) = (&sim.rules.library.packs, vec![0; sim.rules.library.packs.len()]);
    let payers = entities[entity].effects.instances.iter().map(|held| held.payer).chain([otherwise]);
    for payer in payers.filter(|&payer| payer != NOBODY).map(usize::from) {
        counts[payer] += usize::from(packs[payer].standing == Standing::Mod && !fuel.is_stopped(payer));
    }
    let most = (0..counts.len()).rev().max_by_key(|&pack| counts[pack]).unwrap_or_default();
    fuel.suspend(most, SuspendReason::Room, entities.count());
}

/// Reports work that was skipped, once for each place. No rule hears of it, so it counts as a cosmetic.
#[cold]
pub(crate) fn report_problem(sim: &mut Sim, effect: &Effect, path: &Text, message: &str) {
    if !sim.state.fuel.is_new_problem(hash(&effect.name) ^ hash(path).rotate_left(1)) {
        return;
    }
    let cosmetic = (!sim.is_cosmetic).then(|| Cosmetic::begin(sim, effect.pack));
    if sim.state.fuel.spend(costs::shown(effect.costs.name_bytes + path.len() + message.len())) {
        let (effect, path, message) = (effect.name.clone(), path.clone(), message.into());
        sim.annotate(Event::PackProblem { time_ms: sim.time_ms(), effect, path, message });
    }
    cosmetic.into_iter().for_each(|cosmetic| cosmetic.end(sim));
}
