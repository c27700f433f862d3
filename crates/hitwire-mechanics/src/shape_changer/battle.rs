//! Orders, battles and the ways back.

use super::ShapeChanger;
use super::change::{Changed, Trail, change_form, living_shape, settle};
use super::settings::Form;
use crate::hooks::Context;
use hitwire_model::{ChangeCause, Event, Handle, Name, RefusalReason, Signal};

#[cold]
pub(super) fn obey(world: &mut impl Context<ShapeChanger>, entity: Handle, signal: &Signal) -> Option<()> {
    match signal {
        Signal::ChangeShape { .. } => order_change(world, entity)?,
        Signal::BattleStarted { .. } => world.state_mut(entity).0.as_mut()?.actions = Some(0),
        Signal::BattleEnded { .. } => end_battle(world, entity)?,
        Signal::Acted { .. } => *world.state_mut(entity).0.as_mut()?.actions.as_mut()? += 1,
        Signal::ReachedHome { .. } => {
            let to = link_of(world, entity, |form| &form.at_home)?;
            change_and_settle(world, entity, to, ChangeCause::Home);
        }
        _ => {}
    }
    Some(())
}

fn order_change(world: &mut impl Context<ShapeChanger>, entity: Handle) -> Option<()> {
    let (shape, controlled) =
        (world.state(entity).0.as_ref()?, world.settings().map_or(0, |settings| settings.controlled_actions));
    let reason = match link_of(world, entity, |form| &form.change_to) {
        _ if !world.is_alive(entity) => RefusalReason::Dead,
        _ if world.stats(entity).is_busy => RefusalReason::Busy,
        _ if !shape.state.commander => RefusalReason::NotCommander,
        None => RefusalReason::NoOtherShape,
        _ if shape.actions.is_some_and(|actions| actions >= controlled) => RefusalReason::Uncontrolled,
        Some(to) => {
            world.state_mut(entity).0.as_mut()?.actions.iter_mut().for_each(|actions| *actions += 1);
            change_and_settle(world, entity, to, ChangeCause::Order);
            return Some(());
        }
    };
    world.send(Event::ShapeChangeRefused { time_ms: world.time_ms(), entity, reason });
    Some(())
}

fn end_battle(world: &mut impl Context<ShapeChanger>, entity: Handle) -> Option<()> {
    let shape = world.state_mut(entity).0.as_mut()?;
    shape.actions = None;
    let was_temporary = std::mem::take(&mut shape.state.temporary);
    if let Some(to) = link_of(world, entity, |form| &form.after_battle) {
        change_and_settle(world, entity, to, ChangeCause::AfterBattle);
    } else if was_temporary && world.is_alive(entity) {
        world.send(Event::Vanished { time_ms: world.time_ms(), entity });
        world.end_life(entity);
    }
    Some(())
}

fn link_of(
    world: &impl Context<ShapeChanger>,
    entity: Handle,
    link: fn(&Form) -> &Option<Name>,
) -> Option<Name> {
    let shape = living_shape(world, entity)?;
    Trail::default().follow(world.settings()?, shape, link(&shape.form).as_ref())
}

pub(super) fn change_and_settle(
    world: &mut impl Context<ShapeChanger>,
    entity: Handle,
    to: Name,
    cause: ChangeCause,
) {
    let mut trail = Trail::default();
    change_form(world, entity, to, cause, &mut trail);
    settle(world, entity, Changed::ALL, &mut trail);
}
