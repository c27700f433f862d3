//! Finds places, and the entities near them.

use super::context::RuleContext;
use crate::reindex::nearest;
use hitwire_expr::rounding::{floor, slack};
use hitwire_model::{Handle, MAX_NUMBER, Position, sort_by};
use hitwire_rules::costs;
use hitwire_rules::program::{Coordinates, Place, Search, Standing};

pub(super) fn coordinates(
    context: &mut RuleContext,
    Coordinates([x, y, z]): &Coordinates,
) -> Option<Position> {
    Some(Position::clamped([
        context.distance_or(x, 0.0)?,
        context.distance_or(y, 0.0)?,
        context.distance_or(z, 0.0)?,
    ]))
}

/// Where a place is, and who is at it if it is a party. Without one, it is `default`; for a shot's holder, the shot.
pub(super) fn locate(
    context: &mut RuleContext,
    place: Option<&Place>,
    default: Handle,
) -> Option<(Position, Option<Handle>)> {
    let party = match place {
        None if default == context.holder && context.shot.is_some() => return Some((context.point()?, None)),
        None => default,
        Some(Place::Party(party)) => context.party(*party)?,
        Some(Place::Point) => return Some((context.point()?, None)),
        Some(Place::At(written)) => return Some((coordinates(context, written)?, None)),
    };
    Some((context.sim.entities().body(party).position, Some(party)))
}

/// Visits the living near a point, nearest first, until `visit` returns false. Returns `None` if fuel ran out.
pub(super) fn each_near<'r>(
    context: &mut RuleContext<'r>,
    centre: Position,
    radius: f64,
    expected: usize,
    visit: &mut dyn FnMut(&mut RuleContext<'r>, Handle) -> bool,
) -> Option<()> {
    // It asks for more only as it needs them, so that the search stops at its limit.
    let (mut seen, mut wanted) = (0, expected.clamp(4, 64));
    loop {
        context.burn(costs::SEARCH)?;
        let found = nearest(context.sim, centre, radius, wanted);
        // A mod also pays for finding the first ones again, and for putting so many in order.
        let is_dear = seen > 0 && context.effect.standing == Standing::Mod;
        context.burn(costs::FOUND * if is_dear { 3 * found.len() } else { found.len() - seen } as u32)?;
        if !found[seen..].iter().all(|&candidate| visit(context, candidate)) || found.len() < wanted {
            return Some(());
        }
        (seen, wanted) = (wanted, 4 * wanted);
    }
}

/// The same for the dead. No index holds them, as few rules ask.
fn each_corpse<'r>(
    context: &mut RuleContext<'r>,
    centre: Position,
    radius: f64,
    _: usize,
    visit: &mut dyn FnMut(&mut RuleContext<'r>, Handle) -> bool,
) -> Option<()> {
    context.burn(costs::SEARCH + context.sim.entities().count() as u32 / 2)?;
    let (entities, reach) = (context.sim.entities(), radius + slack(radius));
    let is_corpse = |&it: &Handle| {
        !entities.body(it).is_alive()
            && entities[it].extras.as_ref().is_none_or(|extras| !extras.has_vanished)
    };
    let corpses = entities
        .in_spawn_order()
        .filter(is_corpse)
        .map(|it| (entities.body(it).position.distance_squared(centre), it));
    let mut found: Vec<_> = corpses.filter(|corpse| corpse.0 <= reach * reach).collect();
    context.burn(costs::FOUND * found.len() as u32)?;
    sort_by(&mut found, |a, b| a.0.total_cmp(&b.0));
    found.iter().all(|corpse| visit(context, corpse.1));
    Some(())
}

/// The nearest of the living that passes a test.
pub(super) fn first_near(
    context: &mut RuleContext,
    centre: Position,
    radius: f64,
    test: &dyn Fn(&mut RuleContext, Handle) -> bool,
) -> Option<Handle> {
    let mut found = None;
    each_near(context, centre, radius, 4, &mut |context, candidate| {
        found = context.burn(costs::FOUND).and_then(|()| test(context, candidate).then_some(candidate));
        found.is_none()
    })?;
    found
}

/// Acts on each entity that a search takes, up to `most`.
#[inline(never)]
pub(super) fn act_near(
    context: &mut RuleContext,
    search: &Search,
    most: f64,
    act: &dyn Fn(&mut RuleContext, Handle) -> Option<()>,
) -> Option<()> {
    let radius = context.distance_or(&search.radius, 4.0 * MAX_NUMBER).filter(|&radius| radius >= 0.0)?;
    let (centre, at_centre) = locate(context, search.around.as_ref(), context.holder)?;
    let mut limit = Some(floor(context.number_or(&search.limit, MAX_NUMBER)?.min(most)) as usize)
        .filter(|&limit| limit > 0)?;
    let (it, mut acted, mut ranked) = (context.it, None, Vec::new());
    let expected = if search.sort.is_some() { usize::MAX } else { limit.saturating_add(1) };
    let each = if search.is_for_dead { each_corpse } else { each_near };
    let is_whole = each(context, centre, radius, expected, &mut |context, candidate| {
        if candidate != context.holder && Some(candidate) != at_centre {
            context.it = Some(candidate);
            match &search.sort {
                _ if context.holds(&search.condition) != Some(true) => {}
                Some(sort) => ranked.extend(
                    context
                        .burn(2 * costs::FOUND)
                        .and_then(|()| context.number(sort))
                        .map(|rank| (rank + 0.0, candidate)),
                ),
                None => (limit, acted) = (limit - 1, acted.or(act(context, candidate))),
            }
        }
        limit > 0
    });
    sort_by(&mut ranked, |a, b| a.0.total_cmp(&b.0));
    for (_, candidate) in ranked.into_iter().take(is_whole.map_or(0, |()| limit)) {
        context.it = Some(candidate);
        acted = acted.or(act(context, candidate));
    }
    context.it = it;
    acted
}
