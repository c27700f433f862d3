//! Works out an effect's formulas that belong to no rule.

use super::context::RuleContext;
use super::search::first_near;
use crate::Sim;
use hitwire_expr::rounding::{remainder, slack};
use hitwire_mechanics::Strike;
use hitwire_model::time::Time;
use hitwire_model::{Handle, MAX_NUMBER, Mode, UseRefusal};
use hitwire_rules::costs;
use hitwire_rules::format::Target;
use hitwire_rules::program::{Ability, Effect, Formula, Modifier, Quantity, Standing};
use hitwire_state::{Account, Instance};

fn context_of<'r>(
    sim: &'r mut Sim,
    index: usize,
    effect: &'r Effect,
    strike: &'r mut Strike,
) -> RuleContext<'r> {
    let holder = strike.target;
    let account = sim.entities()[holder].effects.instances[index].account(sim.chain);
    let mut context = RuleContext::new(sim, effect, account, holder, strike);
    (context.index, context.other) = (index, context.strike.source);
    context
}

/// A formula that is asked of an entity before it has an instance. It has no value while its pack is stopped.
pub(crate) fn of_entity(sim: &mut Sim, holder: Handle, effect: &Effect, formula: &Formula) -> Option<f64> {
    let (mut strike, account) = (Strike::none(holder, sim.chain), Account::new(effect, None, sim.chain));
    if sim.state.fuel.is_stopped(effect.pack) {
        return None;
    }
    let mut context = RuleContext::new(sim, effect, account, holder, &mut strike);
    context.burn(costs::ASKING)?;
    context.number(formula)
}

pub(crate) fn attaches(sim: &mut Sim, holder: Handle, effect: &Effect) -> bool {
    effect
        .attach
        .as_ref()
        .and_then(|attach| of_entity(sim, holder, effect, attach))
        .is_some_and(|holds| holds != 0.0)
}

/// The nearest in an ability's range of those that it is for.
pub(crate) fn nearest_target(
    sim: &mut Sim,
    user: Handle,
    index: usize,
    effect: &Effect,
    ability: &Ability,
) -> Option<Handle> {
    let mut strike = Strike::none(user, sim.chain);
    let context = &mut context_of(sim, index, effect, &mut strike);
    context.burn(costs::INTERVAL)?;
    let range = context.distance_or(&ability.range, 4.0 * MAX_NUMBER).filter(|&range| range >= 0.0)?;
    let centre = context.sim.entities().body(user).position;
    first_near(context, centre, range, &|context, it| match ability.target {
        Target::Ally => it != user && context.is_ally(it),
        _ => context.is_foe(it),
    })
}

/// A formula of an instance whose operations have been paid for.
#[inline(never)]
pub(crate) fn evaluate_paid(
    sim: &mut Sim,
    holder: Handle,
    index: usize,
    effect: &Effect,
    formula: &Formula,
) -> Option<f64> {
    let mut strike = Strike::none(holder, sim.chain);
    let mut context = context_of(sim, index, effect, &mut strike);
    context.are_reads_paid = true;
    context.evaluate(formula)
}

/// The mod whose modifiers at least halve the time between an instance's intervals, which are now `period` apart.
#[inline(never)]
pub(crate) fn hastener(
    sim: &mut Sim,
    holder: Handle,
    index: usize,
    effect: &Effect,
    period: Time,
) -> Option<u16> {
    let hastens = |held: &&Instance| {
        held.effect.standing == Standing::Mod
            && held.effect.pack != effect.pack
            && held.effect.stats.iter().any(|modifier| effect.hastes.contains(&modifier.stat))
    };
    let mut packs: Vec<usize> =
        sim.entities()[holder].effects.running().filter(hastens).map(|held| held.effect.pack).collect();
    packs.dedup();
    let (mut strike, mut longest) = (Strike::none(holder, sim.chain), None);
    let mut context = context_of(sim, index, effect, &mut strike);
    context.are_reads_paid = true;
    for pack in packs.into_iter().take(8) {
        context.without = Some(pack);
        let without = effect
            .every
            .as_ref()?
            .expr()
            .eval(&mut context)
            .map_or(Time::YEAR, |seconds| Time::from_seconds(seconds).as_timer());
        longest = longest.max(Some((without, pack as u16)));
    }
    longest.filter(|longest| longest.0 >= period + period).map(|longest| longest.1)
}

/// A live modifier's parts, if they are no longer `old`. One whose pack is stopped stays as it is.
pub(crate) fn changed_modifier(
    sim: &mut Sim,
    holder: Handle,
    index: usize,
    effect: &Effect,
    modifier: &Modifier,
    old: [f64; 4],
) -> Option<[f64; 4]> {
    let mut strike = Strike::none(holder, sim.chain);
    let mut context = context_of(sim, index, effect, &mut strike);

    context.burn(costs::RULE)?;
    let parts = modifier.parts_by(&mut |formula| context.number(formula));
    if parts == old || context.sim.state.fuel.is_stopped(effect.pack) {
        return None;
    }
    context.burn(costs::OUTPUT + costs::derive(&context.sim.rules.library)).map(|()| parts)
}

/// What using an ability comes to.
pub(crate) struct Terms {
    /// What to add, so each is 0 or less.
    pub changes: Vec<(Quantity, f64)>,
    pub seconds: f64,
    pub turns: f64,
}

/// Asks whether an ability can be used, and changes nothing but fuel. `aim` has its target as `source`.
pub(crate) fn terms(
    sim: &mut Sim,
    index: usize,
    effect: &Effect,
    ability: &Ability,
    aim: &mut Strike,
    is_at_point: bool,
) -> Result<Terms, UseRefusal> {
    let (user, now) = (aim.target, sim.now());
    let clocks = sim.entities()[user].effects.instances[index].clocks();
    require(sim.entities().body(user).is_alive(), UseRefusal::Dead)?;
    require(
        ability.while_held || sim.entities()[user].look(true).control.mode != Mode::Hold,
        UseRefusal::Held,
    )?;
    require(
        clocks.ready.is_about(now, super::GATE_SPANS) && clocks.ready_in.left == 0,
        UseRefusal::Cooldown,
    )?;
    let context = &mut context_of(sim, index, effect, aim);
    // A formula that fails has sent its `packProblem`.
    let failed = UseRefusal::Condition;
    if let Some(range) = context.optional(&ability.range).ok_or(failed)? {
        let range = range * effect.unit;
        let entities = context.sim.entities();
        let target = context.other.map(|target| entities.body(target));
        let point = context.strike.details.as_ref().and_then(|details| details.point).filter(|_| is_at_point);
        let mut aims = target
            .filter(|target| target.is_alive())
            .map(|target| target.position)
            .into_iter()
            .chain(point)
            .peekable();
        let is_near = |at| entities.body(user).position.distance_squared(at).sqrt() <= range + slack(range);
        require(aims.peek().is_some() && aims.all(is_near), UseRefusal::Target)?;
    }
    let mut changes = Vec::new();
    for (quantity, formula) in &ability.cost.0 {
        let cost = context.amount(formula).ok_or(failed)?;
        changes.push((*quantity, -payable(context.sim, user, *quantity, cost).ok_or(UseRefusal::Cost)?));
    }
    require(context.holds(&ability.condition) == Some(true), UseRefusal::Condition)?;
    let seconds = context.number_or(&ability.cooldown, 0.0).ok_or(failed)?;
    Ok(Terms { changes, seconds, turns: context.number_or(&ability.cooldown_turns, 0.0).ok_or(failed)? })
}

fn require(holds: bool, refusal: UseRefusal) -> Result<(), UseRefusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// What is taken for a cost, if there is enough. What rounding leaves missing is forgiven.
fn payable(sim: &Sim, user: Handle, quantity: Quantity, cost: f64) -> Option<f64> {
    let (body, entity, book) = (sim.entities().body(user), &sim.entities()[user], &sim.rules.library.stats);
    let spare = match quantity {
        Quantity::Health => return (remainder(body.health, cost, body.max_health) > 0.0).then_some(cost),
        Quantity::Stamina => entity.stamina,
        Quantity::Base(stat) => entity.base(stat, book) - entity.lowest_base(stat, book),
    };
    (cost == 0.0 || cost <= spare + slack(cost)).then_some(cost.min(spare.max(0.0)))
}
