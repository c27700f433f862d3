//! Every call as JSON text: `{"op": …}` with the method's arguments.

use crate::json::{MAX_DEPTH, Node, Parser};
use crate::{Config, MAX_TEXT};
use hitwire_model::{
    AreaHit, Code, Deferred, EntityPatch, EntityRef, EntitySpec, Error, Heal, Hit, Name, Number, Position,
    Result, Signal, Use,
};
use serde::Deserialize;

/// Declares each command with the way to read its arguments from `$keys`.
macro_rules! commands {
    (|$keys:ident| $($op:ident $(($($type:ty = $read:expr),+))?,)*) => {
        #[derive(Clone, Copy, PartialEq, Deserialize)]
        #[serde(rename_all = "camelCase")]
        enum Op { $($op,)* }

        pub enum Command { $($op $(($($type),+))?,)* }

        fn read(op: Op, mut $keys: Node) -> Result<Command> {
            Ok(match op {
                $(Op::$op => commands!(@read $keys, $op $($($read),+)?),)*
            })
        }
    };
    (@read $keys:ident, $op:ident) => { $keys.read().map(|NoArguments {}| Command::$op)? };
    (@read $keys:ident, $op:ident $($read:expr),+) => { Command::$op($($read),+) };
}

commands! { |keys|
    Spawn(Box<EntitySpec> = keys.read()?),
    Update(EntityRef = keys.take("id")?, Box<EntityPatch> = keys.read()?),
    Move(Move = keys.read()?),
    Despawn(OneId = keys.read()?),
    Clear,
    Damage(Hit = keys.read()?),
    DamageAll(AreaHit = keys.read()?),
    Use(Use = keys.read()?),
    Stat(Stat = keys.read()?),
    Catalog,
    Tick(Tick = keys.read()?),
    Heal(Heal = keys.read()?),
    Kill(OneId = keys.read()?),
    Respawn(Respawn = keys.read()?),
    Signal(Signal = keys.read()?),
    Has(OneId = keys.read()?),
    Ids,
    Get(OneId = keys.read()?),
    Explain(Hit = keys.read()?),
    Configure(Config = Config::from_node(keys.resume(keys.read::<Configure>()?.config))?),
    Sync,
    Snapshot,
    Restore((String, Option<Config>) = read_restore(keys)?),
    Hash,
    TimeMs,
    Config,
    ConfigHash,
    Warnings,
    Usage,
}

#[derive(Deserialize)]
struct NoArguments {}

#[derive(Deserialize)]
pub struct OneId {
    pub id: EntityRef,
}

#[derive(Deserialize)]
pub struct Stat {
    pub id: EntityRef,
    pub name: Name,
    pub fallback: Option<Number>,
}

#[derive(Deserialize)]
pub struct Move {
    pub id: EntityRef,
    pub x: Number,
    pub y: Number,
    #[serde(default)]
    pub z: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tick {
    pub dt_ms: Number,
}

#[derive(Deserialize)]
pub struct Respawn {
    pub id: EntityRef,
    pub position: Option<Position>,
}

#[derive(Deserialize)]
struct Configure {
    config: Deferred,
}

#[derive(Deserialize)]
struct Restore {
    snapshot: String,
    config: Option<Deferred>,
}

fn read_restore(keys: Node) -> Result<(String, Option<Config>)> {
    let Restore { snapshot, config } = keys.read()?;
    Ok((snapshot, config.map(|config| Config::from_node(keys.resume(config))).transpose()?))
}

impl Command {
    pub fn parse(text: &str) -> Result<Self> {
        // A config sits one level down, and may itself be as deep as the limit.
        let document = Parser::new(text).with_max_depth(MAX_DEPTH + 1).whole()?;
        let mut keys = document.root();
        let op = keys.take("op")?;
        if text.len() > MAX_TEXT && op != Op::Restore {
            let predicate = format!("is {} bytes long; keep it within 16 MiB", text.len());
            return Err(Error::new(Code::LimitExceeded, "", predicate));
        }
        read(op, keys)
    }
}
