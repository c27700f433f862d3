//! The rules and formulas of shots, and the action that launches them.

use super::context::{RuleContext, launcher_of};
use super::search::{act_near, first_near, locate};
use super::{ask, explain};
use crate::Sim;
use crate::queue::Work;
use crate::shots::{MAX_COUNT, MAX_DEPTH, Volley};
use hitwire_expr::Env;
use hitwire_expr::rounding::floor;
use hitwire_mechanics::{Chain, Strike};
use hitwire_model::time::Time;
use hitwire_model::{Handle, MAX_NUMBER, Position, Table, Trigger, saturate, sort_by};
use hitwire_rules::costs;
use hitwire_rules::program::{ActionKind, Effect, Formula, Launched, Standing, Toward};
use hitwire_rules::stats::StatId;
use hitwire_state::{Course, Flat, Form, Instance, KeptStat, Shot};
use std::cell::Cell;
use std::sync::Arc;

const ANYWHERE: f64 = 4.0 * MAX_NUMBER;

/// Calls `work` with the context of a shot's formulas.
fn within<T>(sim: &mut Sim, index: usize, effect: &Effect, work: impl FnOnce(&mut RuleContext) -> T) -> T {
    let mut strike = strike_of(sim, index);
    work(&mut context_of(sim, index, effect, &mut strike))
}

fn strike_of(sim: &Sim, index: usize) -> Strike {
    let shot = &sim.state.shots[index];
    let chain = Chain { shot_depth: shot.depth, launcher: shot.launcher, ..sim.chain };
    let [shooter, source] =
        [&shot.instance.source, &shot.victim].map(|party| sim.entities().resolve(party.as_ref()?));
    Strike { source, ..Strike::none(shooter.unwrap_or_default(), chain) }
}

fn context_of<'r>(
    sim: &'r mut Sim,
    index: usize,
    effect: &'r Effect,
    strike: &'r mut Strike,
) -> RuleContext<'r> {
    let (account, holder) = (sim.state.shots[index].instance.account(strike.chain), strike.target);
    let me = sim.entities().contains(holder).then_some(holder);
    let mut context = RuleContext::new(sim, effect, account, holder, strike);
    (context.shot, context.me) = (Some(index), me);
    context
}

pub(crate) fn fire_shot(sim: &mut Sim, index: usize, trigger: Trigger) {
    let (effect, mut strike) = (sim.state.shots[index].instance.effect.clone(), strike_of(sim, index));
    let mut rules: Vec<_> = effect.rules.iter().filter(|rule| rule.on == trigger).collect();
    sort_by(&mut rules, |a, b| b.priority.total_cmp(&a.priority));
    if sim.chain.depth == 0 {
        sim.state.fuel.cover_answers();
    }
    for rule in rules {
        let context = &mut context_of(sim, index, &effect, &mut strike);
        context.enter(0, rule, (0.0, 1.0));
        if context.burn(costs::RULE + effect.rules.len() as u32 / 4).is_some() {
            let verdict = ask(context, rule);
            if context.sim.steps.is_some() && context.me.is_some() {
                explain::note(context, rule, verdict);
            }
        }
    }
}

fn passes(context: &mut RuleContext, entity: Handle) -> bool {
    context.it = Some(entity);
    match context.effect.shot.as_ref().and_then(|shot| shot.condition.as_ref()) {
        Some(condition) => context.number(condition).is_some_and(|holds| holds != 0.0),
        None => !context.is_ally(entity),
    }
}

/// Whether a shot's `if` holds. Without one, allies have been passed over already.
pub(crate) fn is_match(sim: &mut Sim, index: usize, effect: &Effect, entity: Handle) -> bool {
    effect.shot.as_ref().is_some_and(|shot| shot.condition.is_none())
        || within(sim, index, effect, |context| passes(context, entity))
}

/// The nearest that a shot could touch.
pub(crate) fn nearest_match(sim: &mut Sim, index: usize, effect: &Effect) -> Option<Handle> {
    within(sim, index, effect, |context| {
        first_near(context, context.sim.state.shots[index].point, ANYWHERE, &|context, it| {
            let sim = &context.sim;
            sim.state.shots[index].may_touch(sim.entities()[it].life, sim.now())
                && !context.is_hidden(it)
                && passes(context, it)
        })
    })
}

fn timer(context: &mut RuleContext, seconds: &Option<Formula>) -> Option<Option<Time>> {
    Some(context.optional(seconds)?.map(|seconds| Time::from_seconds(seconds).as_timer()))
}

/// Sets a shot's next interval, which follows the one at `last`.
pub(crate) fn schedule_shot(sim: &mut Sim, index: usize, effect: &Effect, last: Time) {
    let period =
        within(sim, index, effect, |context| timer(context, &effect.every)).unwrap_or(Some(Time::SECOND));
    sim.state.shots[index].instance.next_interval = period.map(|period| last + period);
}

/// Works out a new shot's numbers, unless one of them fails.
pub(crate) fn read_numbers(sim: &mut Sim, index: usize, effect: &Effect, seconds: Option<f64>) -> Option<()> {
    let (written, now) = (effect.shot.as_ref()?, sim.now());
    within(sim, index, effect, |context| {
        let mut distance = |formula| Some(saturate(context.distance_or(formula, 0.0)?.max(0.0)));
        let [speed, mut radius, mut length, orbit] = [
            distance(&written.speed)?,
            distance(&written.radius)?,
            distance(&written.length)?,
            distance(&written.orbit)?,
        ];
        let arc = context.number_or(&written.arc, 0.0)?.clamp(0.0, 360.0);
        if written.arc.is_some() && written.length.is_none() {
            (radius, length) = (0.0, radius);
        }
        let form = Form {
            speed: if written.orbit.is_some() { 0.0 } else { speed },
            radius,
            length,
            arc,
            seek: context.number_or(&written.seek, 0.0)?.max(0.0),
            turn: context.number_or(&written.turn, 0.0)?,
            orbit: written.orbit.as_ref().map(|_| orbit),
            rehit: timer(context, &written.rehit)?,
        };
        // Only an exact 0 is no limit.
        let hits = context
            .number_or(&written.hits, 1.0)
            .map(|hits| if hits == 0.0 { 0 } else { (floor(hits) as u64).max(1) })?;
        let lifetime =
            Time::from_seconds(seconds.or_else(|| context.number(effect.seconds.as_ref()?))?).as_timer();
        let period = timer(context, &effect.every)?;
        // An orbit has nobody to circle once its shooter has gone.
        context.me.map(drop).or(form.orbit.is_none().then_some(()))?;
        let shot = &mut context.sim.state.shots[index];
        (shot.form, shot.hits) = (form, hits);
        (shot.instance.ends, shot.instance.next_interval) =
            (Some(now + lifetime), period.map(|period| now + period));
        Some(())
    })
}

/// The angle from a place toward what a launch is aimed at, and the party that is there if the launch names it.
fn aim(context: &mut RuleContext, from: Position, toward: Option<&Toward>) -> Option<(f64, Option<Handle>)> {
    let up = context.sim.rules.written.up();
    let angle_to = |to: Position| (Flat::under(to, up).0 - Flat::under(from, up).0).angle();
    let angle_of =
        |context: &RuleContext, entity: Handle| angle_to(context.sim.entities().body(entity).position);
    let (angle, party) = match toward {
        Some(Toward::Place(place)) => {
            locate(context, Some(place), context.holder).map(|(to, party)| (angle_to(to), party))?
        }
        Some(Toward::First(search)) => {
            let found = Cell::new(None);
            act_near(context, search, 1.0, &|_, it| {
                found.set(Some(it));
                Some(())
            });
            (angle_of(context, found.get()?), found.get())
        }
        None => (None, None),
    };
    let heading = context.shot().map(|shot| shot.course.angle_at(context.sim.now()));
    let angle = angle
        .or(heading)
        .or_else(|| angle_of(context, context.other?))
        .or_else(|| angle_to(context.point()?))
        .or_else(|| {
            let is_apart = |context: &RuleContext, it| angle_of(context, it).is_some();
            let foe = first_near(context, from, ANYWHERE, &|context, it| {
                context.is_foe(it) && is_apart(context, it)
            });
            let foe = foe.or_else(|| {
                first_near(context, from, ANYWHERE, &|context, it| {
                    !context.is_ally(it) && !context.is_hidden(it) && is_apart(context, it)
                })
            });
            angle_of(context, foe?)
        });
    Some((angle.unwrap_or(0.0), party))
}

/// What a shot of an effect takes along from the holder, or from the shot that launches it.
fn model(context: &RuleContext, effect: &Arc<Effect>) -> Option<Shot> {
    let (sim, mut instance) = (&context.sim, Instance::new(effect.clone(), 0, context.sim.now()));
    let (book, payer) = (&sim.rules.library.stats, context.account.payer);
    instance.stacks = context.instance().stacks;
    if sim.rules.library.packs[usize::from(payer)].standing != Standing::Own {
        instance.payer = payer;
    }
    let kept = |&stat: &StatId| (book.names[stat.0].clone(), context.own_stat(stat));
    let stats = match context.shot() {
        Some(parent) if context.effect.pack == effect.pack => parent.stats.clone(),
        _ => Arc::new(Table::<KeptStat>::new(
            sim.rules.library.packs[effect.pack].shot_stats.iter().map(kept).collect(),
        )),
    };
    instance.source = context
        .shot()
        .map_or_else(|| Some(sim.entities().source(context.holder)), |parent| parent.instance.source.clone());
    let mut shot = Shot::new(instance, context.team().clone(), stats);
    (shot.depth, shot.launcher) = match context.shot() {
        Some(parent) => (parent.depth + 1, parent.launcher),
        None => (
            context.strike.chain.shot_depth + 1,
            launcher_of(sim.entities()[context.holder].life, context.rule?),
        ),
    };
    shot.touched.extend(context.shot().and_then(|parent| Some((parent.victim.as_ref()?.life, Time::NEVER))));
    Some(shot)
}

#[inline(never)]
pub(super) fn launch(context: &mut RuleContext, kind: &ActionKind) -> Option<()> {
    let ActionKind::Launch { launch: Launched(effect), from, toward, count, spread, angle, vars, seconds } =
        kind
    else {
        return None;
    };
    let (effect, up) = (context.sim.rules.library[*effect].clone(), context.sim.rules.written.up());
    let count =
        Some((floor(context.number_or(count, 1.0)?) as usize).min(MAX_COUNT)).filter(|&count| count > 0)?;
    let each = costs::LAUNCH
        + effect.costs.change
        + 4 * context.sim.rules.library.packs[effect.pack].shot_stats.len() as u32;
    context.burn(each.saturating_mul(count as u32))?;
    let mut model = model(context, &effect)?;
    if model.depth > MAX_DEPTH {
        context.skip(&context.rule?.path, "shots have launched shots 8 deep, so this was skipped; give the rule an `if` that ends it sooner");
        return None;
    }
    let (point, passed) = locate(context, from.as_ref(), context.holder)?;
    let (heading, quarry) = aim(context, point, toward.as_ref())?;
    let (start, height) = Flat::under(point, up);
    model.course = Course::new(context.sim.now(), start, heading + context.number_or(angle, 0.0)?, 0.0, 0.0);
    (model.point, model.height) = (point, height);
    (model.quarry, model.is_locked) =
        (quarry.map(|party| context.sim.entities().source(party)), quarry.is_some());
    // From its launcher's rolls, so that no other pack's shots shift its own.
    model.seed = (context.roll(None).ok()? * (1_u64 << 49) as f64) as u64;
    for (position, formula) in vars.iter().flat_map(|vars| &vars.0) {
        model.instance.vars[*position] = context.number(formula)?;
    }
    let passed =
        passed.map(|party| context.sim.entities()[party].life).filter(|&life| !model.is_shot_by(life));
    let volley = Volley {
        model,
        count,
        spread: context.number_or(spread, 0.0)?,
        seconds: context.optional(seconds)?,
        passed,
    };
    context.enqueue(context.holder, Work::Launch(Box::new(volley)))
}
