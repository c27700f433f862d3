use super::settings::Form;
use super::{Shape, ShapeChanger};
use crate::hooks::{Contradiction, Restoring};
use hitwire_model::read::Read;
use hitwire_model::{Amount, Item, List, Name, Names, Number, Positive, ShapeState, Table};
use serde::Serialize;
use std::sync::Arc;

#[derive(Serialize, Read)]
pub struct Record {
    shape: Option<Box<ShapeRecord>>,
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
struct ShapeRecord {
    state: StateRecord,
    spawn_form: Name,
    actions: Option<u64>,
    /// The last numbers of a form that the config no longer has.
    last_form: Option<Arc<Form>>,
}

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
struct StateRecord {
    form: Name,
    commander: bool,
    terrain: Option<Name>,
    experience: Amount,
    magic: Table<Number>,
    afflictions: Names,
    items: List<Item>,
    health_multiplier: Positive,
    temporary: bool,
}

pub(super) fn write(changer: &ShapeChanger) -> Record {
    let record = |Shape { state, spawn_form, actions, form: numbers, is_gone }| {
        let ShapeState {
            form,
            commander,
            terrain,
            experience,
            magic,
            afflictions,
            items,
            health_multiplier,
            temporary,
        } = state;
        let state = StateRecord {
            form,
            commander,
            terrain,
            experience,
            magic,
            afflictions,
            items,
            health_multiplier,
            temporary,
        };
        Box::new(ShapeRecord { state, spawn_form, actions, last_form: is_gone.then_some(numbers) })
    };
    Record { shape: changer.0.as_deref().cloned().map(record) }
}

pub(super) fn read(record: Record, world: Restoring<ShapeChanger>) -> Result<ShapeChanger, Contradiction> {
    let Some(record) = record.shape else { return Ok(ShapeChanger(None)) };
    let ShapeRecord { state, spawn_form, actions, last_form } = *record;
    let StateRecord {
        form,
        commander,
        terrain,
        experience,
        magic,
        afflictions,
        items,
        health_multiplier,
        temporary,
    } = state;
    let state = ShapeState {
        form,
        commander,
        terrain,
        experience,
        magic,
        afflictions,
        items,
        health_multiplier,
        temporary,
    };
    let (is_gone, known) =
        (last_form.is_some(), world.settings.and_then(|settings| settings.forms.get(&state.form)));
    let form = last_form.or(known.cloned()).ok_or("has a form that its config lacks")?;
    if !form.excess(&state.items).is_empty() {
        return Err("has items or a max health that do not fit its form");
    }
    Ok(ShapeChanger(Some(Box::new(Shape { state, spawn_form, actions, form, is_gone }))))
}
