//! The actions that wait in the queue. Their numbers are worked out, and paid for, when they join it.

use super::context::RuleContext;
use crate::abilities::Aim;
use crate::offers::USUAL_CHOICES;
use crate::queue::{Application, Chosen, Work};
use hitwire_expr::Env;
use hitwire_mechanics::Details;
use hitwire_model::print::sent_bytes;
use hitwire_model::time::Time;
use hitwire_model::{Handle, Name, Number, Table, Tag, Tags};
use hitwire_rules::costs;
use hitwire_rules::format::{Party, Pool};
use hitwire_rules::program::{Abilities, ActionKind, Formula, Gift, Offered, Removal, Standing};
use hitwire_state::MAX_CHOICES;
use std::sync::Arc;

#[inline(never)]
pub(super) fn queue(context: &mut RuleContext, kind: &ActionKind, target: Handle) -> Option<()> {
    let (work, cost) = work_of(context, kind, target)?;
    context.burn(cost)?;
    // An ability is cast by its holder, at the target.
    context.enqueue(if matches!(work, Work::Cast { .. }) { context.me? } else { target }, work)
}

/// Who is credited. By default the holder, or the effect's source for what is done to the holder.
fn credited(context: &RuleContext, source: Option<Party>, target: Handle) -> Option<Handle> {
    context.party(source.unwrap_or(if target == context.holder { Party::Source } else { Party::Holder }))
}

fn cost_with(context: &RuleContext, tags: &Tags) -> u32 {
    costs::output(
        tags.iter().fold(context.effect.costs.name_bytes, |bytes, tag| bytes + sent_bytes(tag.name()) + 3),
    )
}

fn details(
    context: &mut RuleContext,
    data: &Option<Table<Formula>>,
    signal: Option<&Tag>,
) -> Option<Arc<Details>> {
    let (data, bytes) = context.data(data)?;
    context.burn(costs::output(bytes))?;
    let data = data.map(|_, _, &value| Number::clamped(value));
    Some(Arc::new(Details { data, point: None, signal: signal.cloned() }))
}

/// The cost of ending those of an entity's effects that are chosen.
fn cost_of_ending(context: &RuleContext, entity: Handle, chosen: Option<Chosen>) -> u32 {
    let held = context.sim.entities()[entity].effects.instances.iter();
    held.map(
        |held| if chosen.is_none_or(|chosen| chosen.includes(held)) { held.effect.costs.change } else { 1 },
    )
    .sum()
}

fn chosen(abilities: &Abilities) -> Chosen {
    match abilities {
        Abilities::Named(effect) => Chosen::Effect(*effect),
        Abilities::Tagged(tag) => Chosen::Tagged(tag.key()),
    }
}

/// Beyond their weights, which their own packs pay for.
fn cost_of_drawing(context: &RuleContext, pool: &Name, entity: Handle) -> u32 {
    let size = context.sim.rules.library.pools.get(pool).map_or(0, Vec::len) as u32;
    costs::UPHEAVAL + size * (costs::RULE + context.sim.entities()[entity].effects.crowding())
}

/// An action's work, and its cost.
#[inline]
fn work_of(context: &mut RuleContext, kind: &ActionKind, target: Handle) -> Option<(Work, u32)> {
    let derive = costs::derive(&context.sim.rules.library);
    Some(match kind {
        ActionKind::Damage { damage, tags, raw, source, attack, data } => {
            let (amount, tags) = (context.amount(damage)?, tags.clone().unwrap_or_default());
            let details = if data.is_some() { Some(details(context, data, None)?) } else { None };
            if *attack == Some(true) && context.swing.is_none() {
                context.swing = Some(context.sim.queue.swings.len());
                context.sim.queue.swings.push(None);
            }
            let (source, swing) = (credited(context, *source, target), context.swing);
            // The hit looks through its source's effects.
            let held = source.map_or(0, |source| context.sim.entities()[source].effects.crowding() / 2);
            let cost = cost_with(context, &tags) + swing.map_or(0, |_| costs::OUTPUT) + held;
            (Work::Damage { source, amount, tags, is_raw: raw.unwrap_or(false), swing, details }, cost)
        }
        ActionKind::Heal { heal, pool, source, tags } => {
            let (amount, pool, tags) =
                (context.amount(heal)?, pool.unwrap_or(Pool::Health), tags.clone().unwrap_or_default());
            let source = credited(context, *source, target).or(context.me.filter(|_| source.is_none()));
            (Work::Heal { amount, pool, source, tags }, costs::OUTPUT)
        }
        ActionKind::Apply { apply, stacks, seconds, turns, vars, source } => {
            let mut application = Application {
                stacks: context.number_or(stacks, 1.0)?,
                seconds: context.optional(seconds)?,
                turns: context.optional(turns)?,
                vars: Vec::new(),
                source: context.party(source.unwrap_or(Party::Holder)),
                giver: Some(context.account.payer).filter(|&payer| {
                    context.sim.rules.library.packs[usize::from(payer)].standing != Standing::Own
                }),
                is_by_mod: context.effect.standing == Standing::Mod,
                is_attached: false,
            };
            for (position, formula) in vars.iter().flat_map(|vars| &vars.0) {
                application.vars.push((*position, context.number(formula)?));
            }
            match apply {
                Gift::Effect(effect) => (
                    Work::Apply { effect: *effect, application },
                    context.sim.rules.library[*effect].costs.change + derive,
                ),
                Gift::Draw(pool) => (
                    Work::Draw { pool: pool.clone(), roll: context.roll(None).ok()?, application },
                    cost_of_drawing(context, pool, target) + derive,
                ),
            }
        }
        ActionKind::Offer { offer: Offered(pool), count } => {
            let count = (context.number_or(count, USUAL_CHOICES)? as usize).min(MAX_CHOICES);
            (
                Work::Offer { pool: pool.clone(), count },
                (1 + count as u32 / 4) * cost_of_drawing(context, pool, target),
            )
        }
        ActionKind::Remove { remove, stacks } => {
            let (chosen, cost) = match remove {
                Removal::Effect(effect) => {
                    (Chosen::Effect(*effect), context.sim.rules.library[*effect].costs.change)
                }
                Removal::ThisInstance => {
                    (Chosen::Instance(context.instance().key), context.effect.costs.change)
                }
                Removal::Tagged(tag) => (
                    Chosen::Tagged(tag.key()),
                    costs::OUTPUT + cost_of_ending(context, target, Some(Chosen::Tagged(tag.key()))),
                ),
            };
            (Work::Remove { chosen, stacks: context.number_or(stacks, f64::MAX)? }, cost + derive)
        }
        ActionKind::Change { change } => {
            let amounts: Option<Vec<_>> = change
                .0
                .iter()
                .map(|(quantity, formula)| Some((*quantity, context.number(formula)?)))
                .collect();
            (Work::Change(amounts?), 2 * costs::OUTPUT + derive + 8 * change.0.len() as u32)
        }
        ActionKind::Kill { source, .. } => {
            (Work::Kill { source: credited(context, *source, target) }, costs::UPHEAVAL + derive)
        }
        ActionKind::Vanish { .. } => (Work::Vanish, costs::UPHEAVAL + derive),
        ActionKind::Cast { cast } => {
            let (chosen, me) = (chosen(cast), context.me?);
            let other = context.other.filter(|&other| context.sim.entities().body(other).is_alive());
            let aim = match target == me {
                true => Aim {
                    target: other,
                    point: context.point(),
                    data: context
                        .strike
                        .details
                        .as_ref()
                        .map(|details| details.data.clone())
                        .unwrap_or_default(),
                },
                false => Aim { target: Some(target), ..Aim::default() },
            };
            let cost =
                2 * costs::OUTPUT + 4 * aim.data.len() as u32 + cost_of_ending(context, me, Some(chosen));
            (Work::Cast { chosen, aim: Box::new(aim) }, cost)
        }
        ActionKind::Refresh { refresh } => (
            Work::Refresh(chosen(refresh)),
            costs::OUTPUT + cost_of_ending(context, target, Some(chosen(refresh))),
        ),
        ActionKind::Revive { revive, after } => {
            let after = context
                .optional(after)?
                .filter(|&seconds| seconds > 0.0)
                .map(|seconds| Time::from_seconds(seconds).as_timer());
            let health = context.number(revive).filter(|&health| health > 0.0)?;
            // It pays for the effects that a new life is given or offered, and for those that resume.
            let library = &context.sim.rules.library;
            let listed =
                context.sim.entities()[target].effects.listed.iter().filter_map(|name| library.get(name));
            let given = listed.fold(library.attachable.len() as u32, |cost, effect| {
                cost.saturating_add(effect.costs.change)
            });
            (
                Work::Revive { health, after },
                costs::UPHEAVAL + 3 * derive + given.min(1 << 30) + cost_of_ending(context, target, None),
            )
        }
        ActionKind::Signal { signal, data } => {
            (Work::Signal { other: context.me, details: details(context, data, Some(signal))? }, 0)
        }
        ActionKind::Shape { shape: request }
        | ActionKind::Evolve { evolve: request }
        | ActionKind::Disguise { disguise: request } => {
            (Work::Ask(request.clone()), costs::UPHEAVAL + derive)
        }
        _ => return None,
    })
}
