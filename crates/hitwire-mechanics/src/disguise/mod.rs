//! Disguise: a mimic is a prop until a player comes near, and walks home to hide again.

mod mimic;
mod prop;
mod record;
mod step;
mod stun;

use crate::hooks::{Context, Contradiction, Interest, Look, Mechanic, Request, Restoring, Strike};
use hitwire_model::time::Time;
use hitwire_model::{
    DropCause, EntityPatch, EntitySpec, Event, Handle, MechanicStates, Result, Role, Signal, Stunned,
};
use mimic::Mimic;
use std::sync::Arc;
use stun::Stun;

#[derive(Clone, Default)]
pub struct Disguise {
    mimic: Option<Box<Mimic>>,
    stun: Option<Stun>,
    /// A mimic's lift, which outlasts its disguise.
    height: f64,
    /// Whether it spawned disguised, and has not respawned since.
    wanders_on_respawn: bool,
}

impl Mechanic for Disguise {
    const NAME: &str = "disguise";
    type Settings = ();
    type Counters = ();
    type Notes = ();
    type Record = record::Record;

    fn record(&self, (): &(), now: Time) -> Self::Record {
        record::write(self, now)
    }

    fn restore(record: Self::Record, world: Restoring<Self>) -> Result<(Self, ()), Contradiction> {
        Ok((record::read(record, world)?, ()))
    }

    #[inline]
    fn spawn(spec: &EntitySpec, _: Option<&Arc<()>>) -> Result<Self> {
        Ok(spec.disguise.as_ref().map_or_else(Self::default, |disguise| Self {
            mimic: Some(Box::new(Mimic::new(disguise, spec.position.unwrap_or_default()))),
            stun: None,
            height: disguise.height.get(),
            wanders_on_respawn: true,
        }))
    }

    #[inline]
    fn interest(&self, _: Role, _: bool) -> Interest {
        Interest {
            as_source: false,
            as_target: self.mimic.as_ref().is_some_and(|mimic| mimic.reveal_on_damage),
        }
    }

    #[inline]
    fn look(&self, look: &mut Look) {
        look.appearance.height = self.height;
        if let Some(mimic) = &self.mimic {
            mimic.look(look);
        }
        if self.stun.is_some() {
            look.hold();
        }
    }

    #[inline]
    fn next_timer(&self) -> Time {
        let step = self.mimic.as_ref().map_or(Time::NEVER, |mimic| mimic.next_step());
        self.stun.map_or(step, |stun| stun.until.min(step))
    }

    #[inline]
    fn watch_radius(&self) -> Option<f64> {
        self.mimic.as_ref().map(|mimic| mimic.reach())
    }

    fn describe(world: &mut impl Context<Self>, entity: Handle, state: &mut MechanicStates) {
        state.stunned = world.state(entity).stun.map(|stun| stun.kind);
        state.disguise = mimic::describe(world, entity);
    }

    fn react(world: &mut impl Context<Self>, strike: &Strike, (): &mut ()) {
        mimic::provoke(world, strike);
    }

    fn end_life(world: &mut impl Context<Self>, entity: Handle) {
        mimic::drop_disguise(world, entity, DropCause::Death);
        world.state_mut(entity).stun = None;
    }

    fn respawn(world: &mut impl Context<Self>, entity: Handle) {
        mimic::drop_disguise(world, entity, DropCause::Respawn);
        let state = world.state_mut(entity);
        state.stun = None;
        if std::mem::take(&mut state.wanders_on_respawn) {
            mimic::spin(world, entity);
            world.send(Event::WanderStarted {
                time_ms: world.time_ms(),
                entity,
                speed: 2.0,
                grounded_after_ms: 500.0,
            });
        }
    }

    fn patch(world: &mut impl Context<Self>, entity: Handle, patch: &EntityPatch, (): &mut ()) {
        if let Some(patch) = &patch.disguise {
            mimic::patch(world, entity, patch);
        }
    }

    fn signal(world: &mut impl Context<Self>, entity: Handle, signal: &Signal) {
        match *signal {
            Signal::Freeze { duration_ms, .. } => stun::start(world, entity, Stunned::Frozen, duration_ms),
            Signal::Dizzy { duration_ms, .. } => stun::start(world, entity, Stunned::Dizzy, duration_ms),
            Signal::HitWall { .. } => mimic::hit_wall(world, entity),
            Signal::ResetDisguise { .. } => mimic::reset(world, entity),
            _ => {}
        }
    }

    fn request(
        world: &mut impl Context<Self>,
        entity: Handle,
        request: &Request,
    ) -> Result<(), &'static str> {
        match request {
            Request::Disguise(Some(_)) if world.stats(entity).is_busy => return Err("it is transforming"),
            Request::Disguise(Some(spec)) => mimic::put_on(world, entity, spec),
            Request::Disguise(None) if world.state(entity).mimic.is_none() => {
                return Err("it has no disguise");
            }
            Request::Disguise(None) => mimic::drop_disguise(world, entity, DropCause::Pack),
            _ => {}
        }
        Ok(())
    }

    fn hear(world: &mut impl Context<Self>, event: &Event) {
        if let Event::DigivolutionStarted { entity, .. } = *event {
            mimic::drop_disguise(world, entity, DropCause::Digivolution);
        }
    }

    #[inline]
    fn run_timers(world: &mut impl Context<Self>, entity: Handle) {
        stun::end_if_due(world, entity);
        if world.state(entity).mimic.as_ref().is_some_and(|mimic| mimic.active) && world.now().is_on_frame() {
            mimic::step(world, entity);
        }
    }

    fn plan(world: &mut impl Context<Self>, entity: Handle) {
        mimic::plan(world, entity);
    }
}
