//! Shape Changer: forms that an entity takes by order, by terrain, by health or instead of dying.

mod battle;
mod change;
mod record;
mod settings;
mod state;

use crate::hooks::{Context, Contradiction, Interest, Look, Mechanic, Request, Restoring, Stats, Strike};
use change::{Changed, Trail};
use hitwire_model::print::number_text;
use hitwire_model::time::Time;
use hitwire_model::{
    ChangeCause, Code, EntityPatch, EntitySpec, Error, Handle, Id, MechanicStates, Phase, Positive, Result,
    Role, Signal, Tags,
};
use state::Shape;
use std::sync::Arc;

pub use settings::ShapeChangerSettings;

#[derive(Clone, Default)]
pub struct ShapeChanger(Option<Box<Shape>>);

#[derive(Default)]
pub struct Notes {
    trail: Trail,
    has_new_terrain: bool,
}

impl Mechanic for ShapeChanger {
    const NAME: &str = "shapeChanger";
    // A second shape comes before a Digivolution, and a form's size before an evolution's.
    const IS_EARLY: bool = true;
    type Settings = ShapeChangerSettings;
    type Counters = ();
    type Notes = Notes;
    type Record = record::Record;

    fn record(&self, (): &(), _: Time) -> Self::Record {
        record::write(self)
    }

    fn restore(record: Self::Record, world: Restoring<Self>) -> Result<(Self, ()), Contradiction> {
        Ok((record::read(record, world)?, ()))
    }

    #[inline]
    fn spawn(spec: &EntitySpec, settings: Option<&Arc<ShapeChangerSettings>>) -> Result<Self> {
        match (&spec.shape, spec.max_health) {
            (None, _) => Ok(Self(None)),
            (Some(_), Some(max_health)) => Err(refuse_own_max_health("maxHealth", max_health)),
            (Some(shape), None) => Ok(Self(Some(Box::new(Shape::new(shape, settings.map(Arc::as_ref))?)))),
        }
    }

    #[inline]
    fn check_patch(&self, id: &Id, patch: &EntityPatch) -> Result<()> {
        if let Some(max_health) = patch.base_max_health.filter(|_| self.0.is_some()) {
            return Err(refuse_own_max_health("baseMaxHealth", max_health));
        }
        patch.shape.as_ref().map_or(Ok(()), |patch| self.require(id, "shape")?.check_patch(patch))
    }

    #[inline]
    fn check_signal(&self, id: &Id, signal: &Signal) -> Result<()> {
        if let Signal::ChangeShape { .. } = signal { self.require(id, "entity").map(drop) } else { Ok(()) }
    }

    #[inline]
    fn interest(&self, _: Role, _: bool) -> Interest {
        Interest { as_source: false, as_target: self.0.is_some() }
    }

    #[inline]
    fn base_max_health(&self) -> Option<f64> {
        self.0.as_ref().map(|shape| shape.base_max_health())
    }

    #[inline]
    fn stats(&self, stats: &mut Stats) {
        self.0.iter().for_each(|shape| stats.scale *= shape.form.scale.get());
    }

    #[inline]
    fn look(&self, look: &mut Look) {
        look.appearance.shape = self.0.as_ref().map(|shape| shape.state.form.clone());
    }

    #[inline]
    fn tags(&self) -> Option<&Tags> {
        self.0.as_ref().map(|shape| &shape.form.tags)
    }

    fn describe(world: &mut impl Context<Self>, entity: Handle, state: &mut MechanicStates) {
        state.shape = world.state(entity).0.as_ref().map(|shape| shape.state.clone());
    }

    fn lethal(world: &mut impl Context<Self>, strike: &mut Strike, notes: &mut Notes) {
        change::take_second_shapes(world, strike, &mut notes.trail);
    }

    #[inline(never)]
    fn react(world: &mut impl Context<Self>, strike: &Strike, notes: &mut Notes) {
        if world.state(strike.target).0.is_none() {
            return;
        }
        let changed = Changed { terrain: strike.took_second_shape, health: strike.dealt > 0.0 };
        let fired = change::settle(world, strike.target, changed, &mut notes.trail);
        world.explain(strike, Phase::React, fired, || match fired {
            true => "its health or terrain calls for another form".into(),
            false => "no threshold calls for another form".into(),
        });
    }

    fn begin_life(world: &mut impl Context<Self>, entity: Handle) {
        change::settle(world, entity, Changed::ALL, &mut Trail::default());
    }

    fn respawn(world: &mut impl Context<Self>, entity: Handle) {
        let Some(shape) = &mut world.state_mut(entity).0 else { return };
        shape.state.temporary = false;
        let form = shape.spawn_form.clone();
        change::bind_form(world, entity, form);
        change::destroy_excess_items(world, entity);
    }

    fn health_changed(world: &mut impl Context<Self>, entity: Handle) {
        change::settle(world, entity, Changed { terrain: false, health: true }, &mut Trail::default());
    }

    fn patch(world: &mut impl Context<Self>, entity: Handle, patch: &EntityPatch, notes: &mut Notes) {
        if let Some(patch) = &patch.shape
            && let Some(shape) = &mut world.state_mut(entity).0
        {
            notes.has_new_terrain = shape.patch(patch);
        }
    }

    fn patched(world: &mut impl Context<Self>, entity: Handle, health: bool, notes: &mut Notes) {
        change::settle(world, entity, Changed { terrain: notes.has_new_terrain, health }, &mut notes.trail);
    }

    fn signal(world: &mut impl Context<Self>, entity: Handle, signal: &Signal) {
        if world.state(entity).0.is_some() {
            battle::obey(world, entity, signal);
        }
    }

    fn request(
        world: &mut impl Context<Self>,
        entity: Handle,
        request: &Request,
    ) -> Result<(), &'static str> {
        let Request::Shape(form) = request else { return Ok(()) };
        world.settings().ok_or("Shape Changer is off")?.forms.get(form).ok_or("there is no such form")?;
        if world.state(entity).0.as_ref().ok_or("it has no shape")?.state.form == *form {
            return Err("it is in that form already");
        }
        if world.stats(entity).is_busy {
            return Err("it is transforming");
        }
        battle::change_and_settle(world, entity, form.clone(), ChangeCause::Pack);
        Ok(())
    }

    fn reload(world: &mut impl Context<Self>, entity: Handle) {
        if let Some(form) = world.state(entity).0.as_ref().map(|shape| shape.state.form.clone()) {
            let is_gone = change::bind_form(world, entity, form).is_none();
            world.state_mut(entity).0.iter_mut().for_each(|shape| shape.is_gone = is_gone);
            change::destroy_excess_items(world, entity);
        }
    }
}

impl ShapeChanger {
    /// The shape of the entity that the field at `path` concerns.
    fn require(&self, id: &Id, path: &str) -> Result<&Shape> {
        self.0.as_deref().ok_or_else(|| {
            Error::new(
                Code::InvalidInput,
                path,
                format!("is for {}, which has no shape; spawn it with one", id.quoted()),
            )
        })
    }
}

fn refuse_own_max_health(path: &str, max_health: Positive) -> Error {
    let max_health = number_text(max_health.get());
    let predicate =
        format!("is {max_health}, but its form gives its max health; use shape.healthMultiplier instead");
    Error::new(Code::InvalidInput, path, predicate)
}
