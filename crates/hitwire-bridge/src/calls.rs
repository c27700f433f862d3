//! The one declaration of each call that crosses as numbers.

use crate::input::CALL_CELLS;
use crate::reply::{Reply, Seat, seats};
use crate::{Bridge, Checkpoints, REFUSED};
use hitwire_core::World;
use hitwire_model::wire::{Cell, Decode, Encode, Layout, Reader, Shaped};
use hitwire_model::*;

/// A call's first cell is its position in [`CALLS`], and the next are its parameters.
pub struct Call {
    pub name: &'static str,
    pub parameters: &'static [(&'static str, Layout)],
    pub result: Layout,
}

/// `seats` marks a call that can add or remove entities, whose slots the shim must then learn.
macro_rules! calls {
    (|$world:ident, $checkpoints:ident|
     $($name:ident($($parameter:ident: $type:ty),*) -> $result:ty $([$seats:ident])? = $run:expr;)*) => {
        pub const CALLS: &[Call] = &[$(Call {
            name: stringify!($name),
            parameters: &[$((stringify!($parameter), <$type>::LAYOUT)),*],
            result: <$result>::LAYOUT,
        }),*];

        const RUNNERS: &[fn(&mut Bridge) -> Option<usize>] = &[$(|bridge| {
            let [_, $($parameter,)* ..] = *bridge.input;
            $(let $parameter = parameter::<$type>($parameter, &bridge.reader())?;)*
            #[allow(unused_variables)]
            let Bridge { world: $world, checkpoints: $checkpoints, reply, interned, refusal, .. } = bridge;
            let result: Result<$result> = $run;
            let Ok(result) = result.map_err(|error| *refusal = Some(error)) else { return Some(REFUSED) };
            let mut reply = Reply::new(reply, interned);
            let result = result.encode(&mut reply);
            let _seats: &[Seat] = &[];
            $(let _seats = &$seats($world);)?
            Some(reply.finish(result, _seats))
        }),*];
    };
}

calls! { |world, checkpoints|
    damage(hit: Hit) -> DamageResult = world.damage(hit);
    damage_all(hit: AreaHit) -> AreaResult = world.damage_all(hit);
    use_ability(request: Use) -> UseResult = world.use_ability(&request);
    stat(id: EntityRef, name: Name, fallback: Option<Number>) -> f64 = world.stat(id, &name, fallback);
    tick(dt_ms: Number) -> TickResult = world.tick(dt_ms);
    spawn(spec: EntitySpec) -> &Output [seats] = world.spawn(spec);
    despawn(id: EntityRef) -> &Output [seats] = Ok(world.despawn(id));
    clear() -> &Output [seats] = Ok(world.clear());
    update(id: EntityRef, patch: EntityPatch) -> &Output = world.update(id, &patch);
    heal(heal: Heal) -> &Output = world.heal(&heal);
    kill(id: EntityRef) -> &Output = world.kill(id);
    respawn(id: EntityRef, position: Option<Position>) -> &Output = world.respawn(id, position);
    signal(signal: Signal) -> &Output = world.signal(&signal);
    has(id: EntityRef) -> bool = Ok(world.find(id).is_some());
    get(id: EntityRef) -> EntityState = world.get(id);
    ids() -> Vec<&Id> = Ok(world.ids());
    sync() -> FullOutput = world.sync();
    explain(hit: Hit) -> Explanation = world.explain(hit);
    usage() -> Vec<PackUsage> = Ok(world.usage());
    trim() -> bool = { world.trim(); Ok(true) };
    checkpoint(key: u32) -> bool = checkpoints.save(key, world).map(|()| true);
    rewind(key: u32) -> &Output [seats] = world.rewind(checkpoints.kept.get(&key)?);
    drop_checkpoint(key: u32) -> bool = Ok(checkpoints.kept.remove(&key).is_some());
    // These follow a call that went as text.
    last_output() -> &Output [seats] = Ok(world.last_output());
    catch_up() -> Status [seats] = Ok(Status { time_ms: world.time_ms(), has_output: world.last_output().count() > 0 });
}

/// An optional parameter that is left out is none.
#[inline(always)]
fn parameter<T: Decode>(cell: Cell, reader: &impl Reader) -> Option<T> {
    T::absent().filter(|_| cell.0 == Cell::NONE.0).or_else(|| T::decode(cell, reader))
}

#[derive(Encode)]
struct Status {
    time_ms: f64,
    has_output: bool,
}

#[inline]
pub(crate) fn run(bridge: &mut Bridge) -> Option<usize> {
    RUNNERS.get(bridge.input[0].index())?(bridge)
}

/// A move has no reply, so it waits as a row of these until the next call. The shim has checked it.
pub const MOVE: [(&str, Layout); 4] =
    [("id", EntityRef::LAYOUT), ("x", Number::LAYOUT), ("y", Number::LAYOUT), ("z", Number::LAYOUT)];

#[inline(never)]
pub(crate) fn run_moves(bridge: &mut Bridge, cells: usize) {
    let rows = bridge.input[CALL_CELLS..].get(..cells).unwrap_or_default().as_chunks::<{ MOVE.len() }>().0;
    for row in rows {
        let [x, y, z] = [row[1], row[2], row[3]].map(Cell::number).map(Number::clamped);
        if let Some(entity) = bridge.world.in_slot(row[0].index() as u32) {
            // It is there, so this cannot be refused.
            bridge.world.move_to(entity, Position { x, y, z }).unwrap_or_default();
        }
    }
}

impl Checkpoints {
    fn save(&mut self, key: u32, world: &World) -> Result<()> {
        match self.kept.get_mut(&key) {
            Some(old) => world.checkpoint_into(old),
            None => world.checkpoint().map(|new| drop(self.kept.insert(key, new))),
        }
    }
}
