//! Runs calls that come as JSON text.

use crate::World;
use hitwire_formats::json::{MAX_DEPTH, Node, Parser, to_json};
use hitwire_formats::reply::{Refusal, check_size};
use hitwire_formats::{Config, MAX_TEXT, RULES_VERSION, verdict};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::sent_bytes;
use hitwire_model::read::Read;
use hitwire_model::{
    AreaResult, ChoiceResult, Code, DamageResult, Deferred, EntityRef, Error, Explanation, Name, Number,
    OfferResult, Position, RestoreResult, Result, TickResult, UseResult, Wall,
};

/// A command is `{"op": …}` with the method's arguments.
#[derive(Clone, Copy, PartialEq, Read)]
#[serde(rename_all = "camelCase")]
enum Op {
    Spawn,
    Update,
    Move,
    Despawn,
    Clear,
    Damage,
    DamageAll,
    Use,
    Offer,
    Choose,
    SetWalls,
    Stat,
    Catalog,
    Tick,
    Heal,
    Kill,
    Respawn,
    Signal,
    Has,
    Ids,
    Get,
    Explain,
    Configure,
    Check,
    Sync,
    Snapshot,
    Restore,
    Hash,
    TimeMs,
    Config,
    ConfigHash,
    RulesVersion,
    Warnings,
    Usage,
}

#[derive(Read)]
struct NoArguments {}

#[derive(Read)]
struct OneId {
    id: EntityRef,
}

#[derive(Read)]
struct Stat {
    id: EntityRef,
    name: Name,
    fallback: Option<Number>,
}

#[derive(Read)]
struct Move {
    id: EntityRef,
    x: Number,
    y: Number,
    #[serde(default)]
    z: Number,
}

#[derive(Read)]
#[serde(rename_all = "camelCase")]
struct Tick {
    dt_ms: Number,
}

#[derive(Read)]
struct Walls {
    walls: Vec<Wall>,
}

#[derive(Read)]
struct Respawn {
    id: EntityRef,
    position: Option<Position>,
}

#[derive(Read)]
struct Configure {
    config: Deferred,
}

#[derive(Read)]
#[serde(rename_all = "camelCase")]
struct Check {
    config: Deferred,
    #[serde(default)]
    own_packs: u64,
}

#[derive(Read)]
struct Snapshot {
    packs: Option<bool>,
}

#[derive(Read)]
struct Restore {
    snapshot: String,
    config: Option<Deferred>,
}

/// Runs one command, and returns its result as JSON. A query or a refusal leaves [`World::last_output`] empty.
pub fn run(world: &mut World, command: &str) -> Result<String> {
    world.trim();
    // A config sits one level down, and may itself be as deep as the limit.
    let document = Parser::new(command).with_max_depth(MAX_DEPTH + 1).whole()?;
    let mut keys = document.root();
    let op = keys.take("op")?;
    if command.len() > MAX_TEXT && !matches!(op, Op::Restore | Op::Check) {
        let predicate = format!("is {} bytes long; keep it within 16 MiB", command.len());
        return Err(Error::new(Code::LimitExceeded, "", predicate));
    }
    answer(world, op, keys)
}

fn answer(world: &mut World, op: Op, mut keys: Node) -> Result<String> {
    let id = || keys.read().map(|OneId { id }| id);
    let nothing = || keys.read().map(|NoArguments {}| ());
    let output = |world: &World| world.json(world.last_output());
    Ok(match op {
        Op::Spawn => world.spawn(keys.read()?).map(drop).map(|()| output(world))?,
        Op::Update => {
            world.update(keys.take::<EntityRef>("id")?, &keys.read()?).map(drop).map(|()| output(world))?
        }
        Op::Heal => world.heal(&keys.read()?).map(drop).map(|()| output(world))?,
        Op::Kill => world.kill(id()?).map(drop).map(|()| output(world))?,
        Op::Signal => world.signal(&keys.read()?).map(drop).map(|()| output(world))?,
        Op::SetWalls => world.set_walls(keys.read::<Walls>()?.walls).map(drop).map(|()| output(world))?,
        Op::Despawn => {
            world.despawn(id()?);
            output(world)
        }
        Op::Clear => {
            nothing()?;
            world.clear();
            output(world)
        }
        Op::Respawn => {
            let Respawn { id, position } = keys.read()?;
            world.respawn(id, position)?;
            output(world)
        }
        Op::Configure => {
            world.configure(&Config::from_node(keys.resume(keys.read::<Configure>()?.config))?)?;
            output(world)
        }
        Op::Restore => {
            let Restore { snapshot, config } = keys.read()?;
            let config = config.map(|config| Config::from_node(keys.resume(config))).transpose()?;
            let missing = world.restore(&snapshot, config.as_ref())?.missing;
            world.json(&RestoreResult { output: world.last_output(), missing })
        }
        Op::Move => {
            let Move { id, x, y, z } = keys.read()?;
            world.move_to(id, Position { x, y, z })?;
            "null".into()
        }
        Op::Damage => {
            let outcome = world.damage(keys.read()?)?.outcome;
            world.json(&DamageResult { output: world.last_output(), outcome })
        }
        Op::DamageAll => {
            let hits = world.damage_all(keys.read()?)?.hits;
            world.json(&AreaResult { output: world.last_output(), hits })
        }
        Op::Use => {
            let refused = world.use_ability(&keys.read()?)?.refused;
            world.json(&UseResult { output: world.last_output(), refused })
        }
        Op::Offer => {
            let choices = world.offer(&keys.read()?)?.choices;
            world.json(&OfferResult { output: world.last_output(), choices })
        }
        Op::Choose => {
            let refused = world.choose(&keys.read()?)?.refused;
            world.json(&ChoiceResult { output: world.last_output(), refused })
        }
        Op::Tick => {
            let pending_ms = world.tick(keys.read::<Tick>()?.dt_ms)?.pending_ms;
            world.json(&TickResult { output: world.last_output(), pending_ms })
        }
        Op::Explain => {
            let Explanation { result: DamageResult { outcome, .. }, steps } = world.explain(keys.read()?)?;
            let json = world
                .json(&Explanation { result: DamageResult { output: world.last_output(), outcome }, steps });
            world.trim();
            json
        }
        Op::Stat => {
            let Stat { id, name, fallback } = keys.read()?;
            to_json(&world.stat(id, &name, fallback)?)
        }
        Op::Check => {
            let Check { config, own_packs } = keys.read()?;
            verdict(keys.resume(config), own_packs.min(u32::MAX.into()) as usize, world.seed())?
        }
        Op::Snapshot => {
            let Snapshot { packs } = keys.read()?;
            let snapshot =
                if packs == Some(false) { world.snapshot_without_packs()? } else { world.snapshot()? };
            check_size(sent_bytes(&snapshot))?;
            require_headroom().map(|()| to_json(&snapshot))?
        }
        Op::Has => to_json(&world.find(id()?).is_some()),
        Op::Get => to_json(&world.get(id()?)?),
        Op::Sync => nothing().map(|()| world.sync_json())??,
        Op::Ids => nothing().map(|()| to_json(&world.ids()))?,
        Op::Usage => nothing().map(|()| to_json(&world.usage()))?,
        Op::Hash => nothing().map(|()| to_json(&world.hash()))?,
        Op::TimeMs => nothing().map(|()| to_json(&world.time_ms()))?,
        Op::Config => nothing().map(|()| world.config().json(world.seed()))?,
        Op::ConfigHash => nothing().map(|()| to_json(&world.config_hash()))?,
        Op::RulesVersion => nothing().map(|()| to_json(&RULES_VERSION))?,
        Op::Catalog => nothing().map(|()| world.config().catalog_json())?,
        Op::Warnings => {
            nothing()?;
            to_json(&world.config().warnings().iter().map(|warning| &warning.message).collect::<Vec<_>>())
        }
    })
}

/// Runs one command, and returns `{"ok": true, "result": …}` or `{"ok": false, "error": …}`.
pub fn run_json(world: &mut World, command: &str) -> String {
    match run(world, command) {
        Ok(result) => [r#"{"ok":true,"result":"#, &result, "}"].concat(),
        Err(error) => format!(r#"{{"ok":false,"error":{}}}"#, error_json(&error)),
    }
}

/// `{"code", "path", "message"}`, with a line, a column and other problems where it has them.
pub fn error_json(error: &Error) -> String {
    to_json(&Refusal::of(error).without_origins())
}
