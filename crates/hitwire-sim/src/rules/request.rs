//! What a pack asks of the game, which keeps bodies, ids and walls.

use super::context::RuleContext;
use super::search::{coordinates, locate};
use hitwire_expr::rounding::floor;
use hitwire_model::print::sent_bytes;
use hitwire_model::time::Time;
use hitwire_model::{Event, Handle, Milliseconds, Name, Names, Position, SummonSpec, literal};
use hitwire_rules::costs;
use hitwire_rules::program::{Formula, Place, Push, Summon};
use hitwire_rules::stats::StatId;
use hitwire_state::MAX_REQUESTS;
use std::sync::Arc;

const USUAL_OF_KIND: f64 = 8.0;
const MAX_OF_KIND: f64 = 64.0;
const MAX_OF_ROOT: usize = 256;

pub(super) fn push(
    context: &mut RuleContext,
    entity: Handle,
    push: &Push,
    from: Option<&Place>,
    seconds: &Option<Formula>,
) -> Option<()> {
    let offset = match push {
        Push::By(offset) => coordinates(context, offset)?,
        Push::Away(distance) => {
            let (from, to) =
                (locate(context, from, context.holder)?.0, context.sim.entities().body(entity).position);
            let gap = Some(from.distance_squared(to).sqrt()).filter(|&gap| gap > 0.0)?;
            let distance = context.number(distance)? * context.effect.unit;
            Position::clamped(
                [0, 1, 2].map(|axis| (to.axes()[axis] - from.axes()[axis]) / gap * distance + 0.0),
            )
        }
    };
    let duration_ms = Milliseconds::of_seconds(context.number_or(seconds, 0.0)?);
    context.burn_event(0)?;
    context.sim.send(Event::PushRequested { time_ms: context.sim.time_ms(), entity, offset, duration_ms });
    Some(())
}

/// Whether a root owner may have one more of a kind.
fn has_place(context: &mut RuleContext, root: u64, summon: &Summon, kind: &Name) -> Option<bool> {
    let most = floor(context.number_or(&summon.max, USUAL_OF_KIND)?).min(MAX_OF_KIND) as usize;
    let (entities, requests) = (context.sim.entities(), &context.sim.state.totals.requests);
    context.burn(
        (entities.summons_of(root).count() + requests.of(root).len() + requests.all().len() / 64) as u32,
    )?;
    let (entities, requests) = (context.sim.entities(), &context.sim.state.totals.requests);
    let living = entities.summons_of(root).filter(|&summons| entities.body(summons).is_alive());
    let kinds = living
        .map(|summons| entities[summons].kind.as_ref())
        .chain(requests.of(root).iter().map(|request| Some(&request.1.0)));
    let (all, alike) =
        kinds.fold((0, 0), |(all, alike), other| (all + 1, alike + usize::from(other == Some(kind))));
    Some(alike < most && all < MAX_OF_ROOT && requests.all().len() < MAX_REQUESTS)
}

pub(super) fn summon(context: &mut RuleContext, target: Handle, summon: &Summon) -> Option<()> {
    let (entity, root_life) = (context.me?, context.sim.entities()[context.me?].root_life());
    let copied = summon
        .copy
        .map_or(Some(None), |party| Some(Some(context.sim.entities().save(context.party(party)?).entity)))?;
    let kind = summon
        .kind
        .clone()
        .or_else(|| copied.as_ref()?.kind.clone())
        .unwrap_or_else(|| literal!(Name, "copy"));
    has_place(context, root_life, summon, &kind)?.then_some(())?;
    let position = locate(context, summon.at.as_ref(), target)?.0;
    let max_health = context
        .number_or(&summon.max_health, copied.as_ref().map_or(0.0, |copied| copied.base_max_health))
        .filter(|&health| health > 0.0)?;
    let lifetime_ms = context.optional(&summon.seconds)?.map(Milliseconds::of_seconds);
    let effects: Vec<_> = summon.effects.iter().map(|&effect| &context.sim.rules.library[effect]).collect();
    // It also pays for the effects that the game's spawn will give.
    let cost = costs::SUMMON + effects.iter().map(|effect| effect.costs.change).sum::<u32>();
    let effects = Names::clipped(effects.into_iter().map(|effect| effect.name.clone()).collect());
    context.burn(cost)?;
    let (mut tags, mut name, (mut stats, mut bytes)) =
        (summon.tags.clone(), summon.name.clone(), context.data(&summon.stats)?);
    if let Some(copied) = &copied {
        (tags, name) =
            (if tags.is_empty() { copied.tags.clone() } else { tags }, name.or(Some(copied.name.clone())));
        let book = &context.sim.rules.library.stats;
        for (stat, base) in copied.extras.iter().flat_map(|extras| extras.bases.iter()) {
            if stats.get(stat).is_none() && book.id(stat).is_some_and(|stat| stat.0 >= StatId::SPEED.0) {
                stats.set(stat, *base);
                bytes += sent_bytes(stat) + 24;
            }
        }
    }
    let names = tags.iter().map(|tag| tag.name()).chain(&name).chain([&kind]).chain(&summon.team);
    context.burn_event(
        names.chain(effects.iter()).fold(200 + bytes, |bytes, name| bytes + sent_bytes(name) + 3),
    )?;
    let owner = &context.sim.entities()[entity];
    let spec = Arc::new(SummonSpec {
        kind: kind.clone(),
        role: summon.role.unwrap_or(owner.role),
        team: summon.team.as_ref().unwrap_or(owner.team().name()).clone(),
        max_health,
        position,
        tags,
        effects,
        stats,
        owner: owner.id.clone(),
        owner_life: owner.life,
        root_life,
        name,
        lifetime_ms,
        scale: copied.map(|copied| copied.base_scale),
    });
    context.sim.state.totals.requests.add(root_life, (kind, context.sim.state.clock.now + Time::SECOND));
    context.sim.send(Event::SummonRequested { time_ms: context.sim.time_ms(), entity, spec });
    Some(())
}
