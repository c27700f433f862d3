//! Carries out a rule's actions. Each returns `None` when it is skipped.

use super::context::RuleContext;
use super::emit::emit;
use super::queued::queue;
use super::search::act_near;
use super::shot::launch;
use super::{explain, request};
use crate::effects;
use hitwire_expr::Env;
use hitwire_expr::rounding::floor;
use hitwire_model::print::sent_bytes;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, MAX_NUMBER, roll};
use hitwire_rules::costs;
use hitwire_rules::program::{
    Action, ActionKind, Aim, Assignments, Branch, Formula, Ignored, Modification, Removal, Settable, Steps,
};
use hitwire_state::Countdown;

const MAX_TIMES: f64 = 64.0;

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

/// Those that concern only the hit or the instance are the commonest, and take no further call.
#[inline(always)]
fn act(context: &mut RuleContext, action: &Action) -> Option<()> {
    match (&action.kind, &action.aim) {
        (ActionKind::Modify { modify }, _) => modify_hit(context, modify),
        (ActionKind::Set { set }, _) => set_vars(context, set),
        (kind, aim) => {
            context.swing = None;
            match aim {
                Aim::Here if action.times.is_none() => act_here(context, kind),
                Aim::At(party) => act_on(context, kind, context.party(*party)?),
                _ => act_often(context, action),
            }
        }
    }
}

/// With `times`, or on each that a search finds.
#[inline(never)]
fn act_often(context: &mut RuleContext, Action { aim, times, kind, .. }: &Action) -> Option<()> {
    let mut done = None;
    for _ in 0..floor(context.number_or(times, 1.0)?).min(MAX_TIMES) as u32 {
        done = done.or(match aim {
            Aim::Near(search) => {
                act_near(context, search, MAX_NUMBER, &|context, target| act_on(context, kind, target))
            }
            _ => act_here(context, kind),
        });
    }
    done
}

/// An action that has no target.
#[inline(never)]
fn act_here(context: &mut RuleContext, kind: &ActionKind) -> Option<()> {
    match kind {
        ActionKind::Cancel { .. } => context.strike.is_cancelled = true,
        ActionKind::Ignore { ignore: Ignored(tags) } => {
            context.burn((8 + tags.len() * (4 + tags.len() + context.strike.ignored.len())) as u32)?;
            tags.iter().for_each(|tag| context.strike.ignored.add(tag));
        }
        ActionKind::Pick { pick } => pick_branch(context, pick)?,
        ActionKind::Each { r#do: Steps(actions) } => {
            context.burn(costs::ACTION)?;
            perform(context, actions);
        }
        ActionKind::Launch { .. } => launch(context, kind)?,
        ActionKind::Emit { emit: emission } => emit(context, None, emission)?,
        ActionKind::Remove { .. } => context.sim.state.shots[context.shot?].is_ending = true,
        _ => return None,
    }
    Some(())
}

#[inline(never)]
fn act_on(context: &mut RuleContext, kind: &ActionKind, target: Handle) -> Option<()> {
    match kind {
        ActionKind::Each { .. } => act_here(context, kind),
        ActionKind::Remove { remove: Removal::ThisInstance, .. } if context.shot.is_some() => {
            act_here(context, kind)
        }
        ActionKind::Emit { emit: emission } => emit(context, Some(target), emission),
        ActionKind::Event { event, data } => {
            let ((data, bytes), effect) = (context.data(data)?, context.effect.name.clone());
            context.burn_event(sent_bytes(event) + bytes)?;
            let time_ms = context.sim.time_ms();
            context.sim.send(Event::PackEvent { time_ms, entity: target, effect, name: event.clone(), data });
            Some(())
        }
        ActionKind::Push { push, from, seconds } => {
            request::push(context, target, push, from.as_ref(), seconds)
        }
        ActionKind::Summon { summon } => request::summon(context, target, summon),
        _ => queue(context, kind, target),
    }
}

#[inline(always)]
fn modify_hit(context: &mut RuleContext, Modification { add, mul, set, tag }: &Modification) -> Option<()> {
    if let Some(amount) = set {
        context.strike.amount = context.amount(amount)?;
        if context.sim.steps.is_some() {
            explain::note_change(context, &[("=", context.strike.amount, f64::NAN)], None);
        }
        return Some(());
    }
    let (add, mul) = (context.number_or(add, 0.0)?, context.number_or(mul, 1.0)?);
    if let Some(tag) = tag {
        context.burn((8 + tag.name().len() / 2 + context.strike.tags.len()) as u32)?;
        context.strike.tags.add(tag);
    }
    context.modifiers = (context.modifiers.0 + add, context.modifiers.1 * mul);
    if context.sim.steps.is_some() {
        explain::note_change(context, &[("+", add, 0.0), ("×", mul, 1.0)], tag.as_ref());
    }
    Some(())
}

#[inline(always)]
fn set_vars(context: &mut RuleContext, Assignments(assignments): &Assignments) -> Option<()> {
    if let [(Settable::Var(position), formula)] = &assignments[..] {
        context.vars_mut()[*position] = context.number(formula)?;
        return Some(());
    }
    set_all(context, assignments)
}

/// All are worked out before any is written.
#[inline(never)]
fn set_all(context: &mut RuleContext, assignments: &[(Settable, Formula)]) -> Option<()> {
    context.sim.values.clear();
    for (settable, formula) in assignments {
        if !matches!(settable, Settable::Var(_)) {
            context.burn(
                costs::INSTANCE
                    + 8 * context.me.map_or(0, |me| context.sim.entities()[me].effects.crowding()),
            )?;
            context.burn_event(0)?;
        }
        let value = context.number(formula)?;
        context.sim.values.push(value);
    }
    let (values, now) = (std::mem::take(&mut context.sim.values), context.sim.now());
    let writes = || assignments.iter().map(|assignment| assignment.0).zip(values.iter().copied());
    let mut has_timers = false;
    for (settable, value) in writes() {
        match settable {
            Settable::Var(position) => context.vars_mut()[position] = value,
            _ => has_timers = true,
        }
    }
    let sim = &mut *context.sim;
    let end = |seconds| now + Time::from_seconds(seconds).as_timer();
    if let Some(shot) = context.shot.map(|shot| &mut sim.state.shots[shot]) {
        for (_, seconds) in writes().filter(|write| matches!(write.0, Settable::Remaining)) {
            (shot.instance.ends, shot.has_changed) = (Some(end(seconds)), true);
        }
    } else if has_timers {
        let is_in_turn = sim.entities()[context.holder].is_in_turn;
        effects::change(sim, context.holder, context.index, &|instance| {
            for (settable, value) in writes() {
                let lifetime = Some(value).filter(|&value| value < MAX_NUMBER);
                match settable {
                    Settable::Var(_) => {}
                    Settable::Remaining => instance.ends = lifetime.map(end),
                    Settable::RemainingTurns => {
                        instance.clocks_mut().turns = lifetime.map(|turns| Countdown::new(turns, is_in_turn))
                    }
                }
            }
        });
    }
    sim.values = values;
    Some(())
}

#[inline(never)]
fn pick_branch(context: &mut RuleContext, branches: &[Branch]) -> Option<()> {
    context.burn(4 + branches.len() as u32)?;
    context.sim.values.clear();
    for branch in branches {
        let weight = context.number_or(&branch.weight, 1.0)?.max(0.0);
        context.sim.values.push(weight);
    }
    let roll = context.roll(None).ok()?;
    perform(context, &branches[roll::pick(&context.sim.values, roll)?].actions);
    Some(())
}
