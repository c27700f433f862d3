//! The one declaration of each call that crosses as numbers.

use crate::input::CALL_CELLS;
use crate::reply::{Reply, Seat, seats};
use crate::{Bridge, Checkpoints, REFUSED};
use hitwire_core::World;
use hitwire_model::wire::{Cell, Decode, Encode, Layout, Reader, Shaped};
use hitwire_model::{
    AreaHit, AreaResult, Choice, ChoiceResult, DamageResult, EntityPatch, EntityRef, EntitySpec, EntityState,
    Explanation, FullOutput, Heal, Hit, Id, Name, Number, OfferRequest, OfferResult, Output, PackUsage,
    Position, Result, Signal, TickResult, Use, UseResult, Wall,
};

/// What the build writes for a call in JavaScript.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A method whose Output is delivered to listeners and recorded.
    Change,
    /// The same for one that moves time.
    Tick,
    /// A method that changes nothing.
    Query,
    /// No method: only the shim calls it.
    Inner,
}

/// A call's first cell is its position in [`CALLS`], and the next are its parameters.
pub struct Call {
    pub kind: Kind,
    pub name: &'static str,
    pub parameters: &'static [(&'static str, Layout)],
    pub result: Layout,
}

/// `seats` marks a call that can add or remove entities, whose slots the shim must then learn.
macro_rules! calls {
    (|$world:ident, $checkpoints:ident|
     $($kind:ident $name:ident($($parameter:ident: $type:ty),*) -> $result:ty $([$seats:ident])? = $run:expr;)*) => {
        pub const CALLS: &[Call] = &[$(Call {
            kind: Kind::$kind,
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
    Change damage(hit: Hit) -> DamageResult = world.damage(hit);
    Change damage_all(hit: AreaHit) -> AreaResult = world.damage_all(hit);
    Change r#use(request: Use) -> UseResult = world.use_ability(&request);
    Change offer(request: OfferRequest) -> OfferResult = world.offer(&request);
    Change choose(choice: Choice) -> ChoiceResult = world.choose(&choice);
    Query stat(id: EntityRef, name: Name, fallback: Option<Number>) -> f64 = world.stat(id, &name, fallback);
    Tick tick(dt_ms: Number) -> TickResult = world.tick(dt_ms);
    Change spawn(spec: EntitySpec) -> &Output [seats] = world.spawn(spec);
    Change despawn(id: EntityRef) -> &Output [seats] = Ok(world.despawn(id));
    Change clear() -> &Output [seats] = Ok(world.clear());
    Change update(id: EntityRef, patch: EntityPatch) -> &Output = world.update(id, &patch);
    Change heal(heal: Heal) -> &Output = world.heal(&heal);
    Change kill(id: EntityRef) -> &Output = world.kill(id);
    Change respawn(id: EntityRef, position: Option<Position>) -> &Output = world.respawn(id, position);
    Change signal(signal: Signal) -> &Output = world.signal(&signal);
    Change set_walls(walls: Vec<Wall>) -> &Output = world.set_walls(walls);
    Query get(id: EntityRef) -> EntityState = world.get(id);
    Query ids() -> Vec<&Id> = Ok(world.ids());
    Query sync() -> FullOutput = world.sync();
    Query explain(hit: Hit) -> Explanation = world.explain(hit);
    Query usage() -> Vec<PackUsage> = Ok(world.usage());
    Inner has(id: EntityRef) -> bool = Ok(world.find(id).is_some());
    Inner trim() -> bool = { world.trim(); Ok(true) };
    Inner checkpoint(key: u32) -> bool = checkpoints.save(key, world).map(|()| true);
    Inner rewind(key: u32) -> &Output [seats] = world.rewind(checkpoints.kept.get(&key)?);
    Inner drop_checkpoint(key: u32) -> bool = Ok(checkpoints.kept.remove(&key).is_some());
    // These follow a call that went as text.
    Inner last_output() -> &Output [seats] = Ok(world.last_output());
    Inner catch_up() -> Status [seats] = Ok(Status { time_ms: world.time_ms(), has_output: world.last_output().count() > 0 });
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
