//! Carries out a rule's actions. Each returns `None` when it is skipped.

use super::context::RuleContext;
use super::emit::emit;

use crate::queue::{Application, Work};
use crate::reindex::nearest;
use hitwire_expr::Env;
use hitwire_model::print::sent_bytes;
use hitwire_model::{Event, Handle, roll};
use hitwire_rules::costs;
use hitwire_rules::format::{Party, Pool};
use hitwire_rules::program::{Action, ActionKind, Aim, Assignments, Branch, Formula, Modification};

/// Returns one bit for each of the first 32 actions, set if it took effect.
pub(super) fn perform(context: &mut RuleContext, actions: &[Action]) -> u32 {
    let (mut done, mut bit) = (0, 1_u32);
    for action in actions {
        if context.burn(costs::ACTION).is_none() {
            break;
        }
        if context.holds(&action.condition) == Some(true) && act(context, action).is_some() {
            done |= bit;
        }
        bit <<= 1;
    }
    done
}

/// Whom an action that is aimed near the holder takes, one after another.
#[inline(never)]
fn act_near(
    context: &mut RuleContext,
    kind: &ActionKind,
    radius: &Formula,
    condition: &Option<Formula>,
    mut limit: u64,
) -> Option<()> {
    let radius = context.number(radius).filter(|&radius| radius >= 0.0)?;
    let (holder, other, mut acted) = (context.holder, context.other, None);
    let centre = context.sim.entities().body(holder).position;
    // It asks for more only as it needs them, so that the search stops at its limit.
    let (mut seen, mut wanted) = (0, limit.saturating_add(1).clamp(4, 64) as usize);
    while limit > 0 && context.burn(costs::SEARCH).is_some() {
        let found = nearest(context.sim, centre, radius, wanted);
        if context.burn(costs::FOUND * (found.len() - seen) as u32).is_none() {
            break;
        }
        for &candidate in found[seen..].iter().filter(|&&candidate| candidate != holder) {
            context.other = Some(candidate);
            if limit > 0 && context.holds(condition) == Some(true) {
                limit -= 1;
                acted = acted.or(act_on(context, kind, candidate));
            }
        }
        if found.len() < wanted {
            break;
        }
        (seen, wanted) = (wanted, 4 * wanted);
    }
    context.other = other;
    acted
}

/// Those that concern only the hit or the instance are the commonest, and take no further call.
#[inline(always)]
fn act(context: &mut RuleContext, action: &Action) -> Option<()> {
    match (&action.kind, &action.aim) {
        (ActionKind::Modify { modify }, _) => modify_hit(context, modify),
        (ActionKind::Set { set }, _) => set_vars(context, set),
        (kind, Aim::At(party)) => act_on(context, kind, context.party(*party)?),
        (kind, Aim::Near { radius, condition, limit }) => act_near(context, kind, radius, condition, *limit),
    }
}

#[inline(never)]
fn act_on(context: &mut RuleContext, kind: &ActionKind, target: Handle) -> Option<()> {
    match kind {
        ActionKind::Modify { .. } | ActionKind::Set { .. } => None,
        ActionKind::Cancel { .. } => {
            context.strike.is_cancelled = true;
            Some(())
        }

        ActionKind::Pick { pick } => pick_branch(context, pick),
        ActionKind::Emit { emit: emission } => emit(context, target, emission),
        ActionKind::Event { event, data } => {
            let (data, effect) = (context.data(data, sent_bytes(event))?, context.effect.name.clone());
            let time_ms = context.sim.time_ms();
            context.sim.send(Event::PackEvent { time_ms, entity: target, effect, name: event.clone(), data });
            Some(())
        }
        ActionKind::Damage { damage, tags, raw } => {
            let source = context.party(if target == context.holder { Party::Source } else { Party::Holder });
            let (amount, tags) = (context.amount(damage)?, tags.clone().unwrap_or_default());
            let bytes: usize = tags.iter().map(|tag| sent_bytes(tag.name()) + 3).sum();
            let cost = costs::output(context.effect.costs.name_bytes + bytes);
            queue(context, target, Work::Damage { source, amount, tags, is_raw: raw.unwrap_or(false) }, cost)
        }
        ActionKind::Heal { heal, pool } => {
            let work = Work::Heal { amount: context.amount(heal)?, pool: pool.unwrap_or(Pool::Health) };
            queue(context, target, work, costs::OUTPUT)
        }
        ActionKind::Apply { apply, stacks, seconds } => {
            let stacks = context.number_or(stacks, 1.0)?;
            let seconds = if let Some(seconds) = seconds { Some(context.number(seconds)?) } else { None };
            let application = Application {
                stacks,
                seconds,
                source: Some(context.holder),
                giver: Some(context.account.pack),
            };
            queue(
                context,
                target,
                Work::Apply { effect: *apply, application },
                context.sim.rules.library[*apply].costs.change,
            )
        }
        ActionKind::Remove { remove, stacks } => {
            let work = Work::Remove { effect: *remove, stacks: context.number_or(stacks, f64::MAX)? };
            queue(context, target, work, context.sim.rules.library[*remove].costs.change)
        }
    }
}

/// Pays for work, and queues it.
#[inline]
fn queue(context: &mut RuleContext, target: Handle, work: Work, cost: u32) -> Option<()> {
    let crowding = |entity: Handle| context.sim.entities()[entity].effects.crowding(context.account.pack);
    context.burn(cost + crowding(target) + crowding(context.holder))?;
    context.enqueue(target, work)
}

#[inline(always)]
fn modify_hit(context: &mut RuleContext, Modification { add, mul, set, tag }: &Modification) -> Option<()> {
    if let Some(amount) = set {
        context.strike.amount = context.amount(amount)?;
        return Some(());
    }
    let (add, mul) = (context.number_or(add, 0.0)?, context.number_or(mul, 1.0)?);
    if let Some(tag) = tag {
        context.burn((8 + tag.name().len() / 2 + context.strike.tags.len()) as u32)?;
        context.strike.tags.add(tag);
    }
    context.modifiers = (context.modifiers.0 + add, context.modifiers.1 * mul);
    Some(())
}

#[inline(always)]
fn set_vars(context: &mut RuleContext, Assignments(assignments): &Assignments) -> Option<()> {
    if let [(position, formula)] = &assignments[..] {
        context.sim.state.entities.vars_mut(context.holder, context.index)[*position] =
            context.number(formula)?;
        return Some(());
    }
    context.sim.values.clear();
    for (_, formula) in assignments {
        let value = context.number(formula)?;
        context.sim.values.push(value);
    }
    let vars = context.sim.state.entities.vars_mut(context.holder, context.index);
    assignments.iter().zip(&context.sim.values).for_each(|((position, _), &value)| vars[*position] = value);
    Some(())
}

#[inline(never)]
fn pick_branch(context: &mut RuleContext, branches: &[Branch]) -> Option<()> {
    context.burn(2 + branches.len() as u32)?;
    context.sim.values.clear();
    for branch in branches {
        let weight = context.number_or(&branch.weight, 1.0)?.max(0.0);
        context.sim.values.push(weight);
    }
    let roll = context.roll(None).ok()?;
    perform(context, &branches[roll::pick(&context.sim.values, roll)?].actions);
    Some(())
}
