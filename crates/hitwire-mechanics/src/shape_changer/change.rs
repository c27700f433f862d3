//! Taking a form, and following the links that lead on from it.

use super::{Shape, ShapeChanger, ShapeChangerSettings};
use crate::hooks::{Context, Strike};
use hitwire_expr::rounding::{difference, pool_slack, remainder};
use hitwire_model::print::quote;
use hitwire_model::{ChangeCause, Event, Handle, Name, Phase, Trigger, positive, saturate};

/// What has changed of the things that a form follows by itself.
#[derive(Clone, Copy)]
pub(super) struct Changed {
    pub terrain: bool,
    pub health: bool,
}

impl Changed {
    pub const ALL: Self = Self { terrain: true, health: true };
}

/// The forms that an entity has left in one hit, heal, patch or signal, as one bit for each form.
/// A link to one of them counts as absent, which is what makes rings safe.
#[derive(Default)]
pub(super) struct Trail(Vec<u64>);

type Link = (Name, ChangeCause);

impl Trail {
    fn bit(settings: &ShapeChangerSettings, form: &str) -> Option<(usize, u64)> {
        settings.forms.position(form).map(|position| (position / 64, 1 << (position % 64)))
    }

    fn leave(&mut self, settings: &ShapeChangerSettings, form: &str) {
        if let Some((word, bit)) = Self::bit(settings, form) {
            self.0.resize(self.0.len().max(word + 1), 0);
            self.0[word] |= bit;
        }
    }

    /// A link, unless it leads to the present form or to one that was left.
    pub fn follow(
        &self,
        settings: &ShapeChangerSettings,
        shape: &Shape,
        link: Option<&Name>,
    ) -> Option<Name> {
        let to = link.filter(|&to| *to != shape.state.form)?;
        let (word, bit) = Self::bit(settings, to)?;
        self.0.get(word).is_none_or(|bits| bits & bit == 0).then(|| to.clone())
    }

    fn first(
        &self,
        settings: &ShapeChangerSettings,
        shape: &Shape,
        links: [(Option<&Name>, ChangeCause); 3],
    ) -> Option<Link> {
        links.into_iter().find_map(|(link, cause)| Some((self.follow(settings, shape, link)?, cause)))
    }

    /// The form that terrain or a threshold calls for. `own_health` is before any multiplier.
    fn settling(
        &self,
        settings: &ShapeChangerSettings,
        shape: &Shape,
        changed: Changed,
        own_health: f64,
    ) -> Option<Link> {
        let form = &shape.form;
        let terrain = shape.state.terrain.as_ref().filter(|_| changed.terrain);
        let terrain = terrain.and_then(|terrain| form.terrain.get(terrain).or_else(|| form.terrain.get("*")));
        let (least, most) = (own_health - pool_slack(own_health), own_health + pool_slack(own_health));
        let shrink =
            form.shrink.as_ref().filter(|shrink| changed.health && least <= shrink.at_or_below.get());
        let grow = form.grow.as_ref().filter(|grow| changed.health && most >= grow.at_or_above.get());
        let (shrink, grow) = (shrink.map(|shrink| &shrink.to), grow.map(|grow| &grow.to));
        self.first(
            settings,
            shape,
            [(terrain, ChangeCause::Terrain), (shrink, ChangeCause::Shrink), (grow, ChangeCause::Grow)],
        )
    }

    /// The form to take instead of dying.
    fn second_shape(&self, settings: &ShapeChangerSettings, shape: &Shape) -> Option<Link> {
        let form = &shape.form;
        let is_stronger = |to: &&Name| {
            settings.forms.get(to).is_some_and(|other| other.max_health.get() > form.max_health.get())
        };
        let stronger = form.change_to.as_ref().filter(|_| shape.state.commander).filter(is_stronger);
        let (wounded, dying) = (form.wounded.as_ref(), form.dying.as_ref());
        self.first(
            settings,
            shape,
            [(wounded, ChangeCause::Wounded), (dying, ChangeCause::Dying), (stronger, ChangeCause::Death)],
        )
    }
}

#[inline]
pub(super) fn living_shape(world: &impl Context<ShapeChanger>, entity: Handle) -> Option<&Shape> {
    world.state(entity).0.as_deref().filter(|_| world.is_alive(entity))
}

/// Points a shape at the form with this id in the present settings, and returns the id of its last.
pub(super) fn bind_form(world: &mut impl Context<ShapeChanger>, entity: Handle, id: Name) -> Option<Name> {
    let form = world.settings()?.forms.get(&id)?.clone();
    let shape = world.state_mut(entity).0.as_mut()?;
    (shape.form, shape.is_gone) = (form, false);
    Some(std::mem::replace(&mut shape.state.form, id))
}

#[cold]
pub(super) fn change_form(
    world: &mut impl Context<ShapeChanger>,
    entity: Handle,
    to: Name,
    cause: ChangeCause,
    trail: &mut Trail,
) -> Option<()> {
    let (health, old_max) = (world.health(entity), world.max_health(entity));
    let from = bind_form(world, entity, to.clone())?;
    trail.leave(world.settings()?, &from);
    world.derive_stats(entity);
    let max = world.max_health(entity);
    let health = match cause {
        ChangeCause::Wounded | ChangeCause::Dying | ChangeCause::Death => max,
        ChangeCause::Shrink | ChangeCause::Grow => world.health(entity),
        _ if health == old_max => max,
        _ => positive(health * max / old_max).min(max),
    };
    world.set_health(entity, health);
    let Shape { state, form, .. } = world.state_mut(entity).0.as_deref_mut()?;
    state.temporary |= matches!(cause, ChangeCause::Dying);
    if form.heals_afflictions {
        state.afflictions = Default::default();
    }
    if form.resets_experience {
        state.experience = Default::default();
    }
    world.send(Event::ShapeChanged { time_ms: world.time_ms(), entity, from, to, cause });
    world.fire(Trigger::ShapeChanged, entity, None, &[]);
    destroy_excess_items(world, entity);
    Some(())
}

#[cold]
pub(super) fn destroy_excess_items(world: &mut impl Context<ShapeChanger>, entity: Handle) {
    let destroyed = world.state_mut(entity).0.as_mut().map(|shape| shape.take_excess_items());
    for item in destroyed.unwrap_or_default() {
        world.send(Event::ItemDestroyed { time_ms: world.time_ms(), entity, item: item.id, slot: item.slot });
    }
}

/// Follows terrain and thresholds through as many forms as apply. Returns whether any did.
#[inline]
pub(super) fn settle(
    world: &mut impl Context<ShapeChanger>,
    entity: Handle,
    mut changed: Changed,
    trail: &mut Trail,
) -> bool {
    let mut has_changed = false;
    while let (Some(shape), Some(settings)) = (living_shape(world, entity), world.settings())
        && let own_health = world.health(entity) / (world.max_health(entity) / shape.form.max_health.get())
        && let Some((to, cause)) = trail.settling(settings, shape, changed, own_health)
    {
        change_form(world, entity, to, cause, trail);
        (changed, has_changed) = (Changed::ALL, true);
    }
    has_changed
}

#[cold]
pub(super) fn take_second_shapes(
    world: &mut impl Context<ShapeChanger>,
    strike: &mut Strike,
    trail: &mut Trail,
) {
    let (entity, Some(settings)) = (strike.target, world.settings().cloned()) else { return };
    let mut excess =
        if settings.overkill_carries { difference(strike.amount, strike.dealt).max(0.0) } else { 0.0 };
    while strike.health_after == 0.0
        && let Some(shape) = living_shape(world, entity)
    {
        let Some((to, cause)) = trail.second_shape(&settings, shape) else {
            return world.explain(strike, Phase::Lethal, false, || "it has no second shape to take".into());
        };
        world.explain(strike, Phase::Lethal, true, || {
            format!("takes the form {} instead of dying", quote(&to))
        });
        change_form(world, entity, to, cause, trail);
        let health = world.health(entity);
        let spent = if remainder(health, excess, health) > 0.0 { excess } else { health };
        excess = difference(excess, spent).max(0.0);
        strike.dealt = saturate(strike.dealt + spent);
        strike.health_after = health - spent;
        strike.took_second_shape = true;
    }
}
