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
    answer(world, op, &mut keys)
}

/// Out of line, so that each call has only one way to fail.
#[inline(never)]
fn arguments<T: Read>(keys: &Node) -> Result<T> {
    Ok(keys.read()?)
}

fn answer(world: &mut World, op: Op, keys: &mut Node) -> Result<String> {
    let id = || arguments(keys).map(|OneId { id }| id);
    let nothing = || arguments(keys).map(|NoArguments {}| ());
    match op {
        Op::Spawn => world.spawn(arguments(keys)?),
        Op::Update => world.update(keys.take::<EntityRef>("id")?, &arguments(keys)?),
        Op::Heal => world.heal(&arguments(keys)?),
        Op::Kill => world.kill(id()?),
        Op::Signal => world.signal(&arguments(keys)?),
        Op::SetWalls => world.set_walls(arguments::<Walls>(keys)?.walls),
        Op::Despawn => Ok(world.despawn(id()?)),
        Op::Clear => nothing().map(|()| world.clear()),
        Op::Respawn => {
            let Respawn { id, position } = arguments(keys)?;
            world.respawn(id, position)
        }
        Op::Configure => {
            world.configure(&Config::from_node(keys.resume(arguments::<Configure>(keys)?.config))?)
        }
        Op::Restore => {
            let Restore { snapshot, config } = &arguments(keys)?;
            let config = config.map(|config| Config::from_node(keys.resume(config))).transpose()?;
            let missing = world.restore(snapshot, config.as_ref())?.missing;
            return Ok(world.json(&RestoreResult { output: world.last_output(), missing }));
        }
        Op::Move => {
            let Move { id, x, y, z } = arguments(keys)?;
            return world.move_to(id, Position { x, y, z }).map(|()| "null".into());
        }
        Op::Damage => {
            let outcome = world.damage(arguments(keys)?)?.outcome;
            return Ok(world.json(&DamageResult { output: world.last_output(), outcome }));
        }
        Op::DamageAll => {
            let hits = world.damage_all(arguments(keys)?)?.hits;
            return Ok(world.json(&AreaResult { output: world.last_output(), hits }));
        }
        Op::Use => {
            let refused = world.use_ability(&arguments(keys)?)?.refused;
            return Ok(world.json(&UseResult { output: world.last_output(), refused }));
        }
        Op::Offer => {
            let choices = world.offer(&arguments(keys)?)?.choices;
            return Ok(world.json(&OfferResult { output: world.last_output(), choices }));
        }
        Op::Choose => {
            let refused = world.choose(&arguments(keys)?)?.refused;
            return Ok(world.json(&ChoiceResult { output: world.last_output(), refused }));
        }
        Op::Tick => {
            let pending_ms = world.tick(arguments::<Tick>(keys)?.dt_ms)?.pending_ms;
            return Ok(world.json(&TickResult { output: world.last_output(), pending_ms }));
        }
        Op::Explain => {
            let Explanation { result: DamageResult { outcome, .. }, steps } =
                world.explain(arguments(keys)?)?;
            let json = world
                .json(&Explanation { result: DamageResult { output: world.last_output(), outcome }, steps });
            world.trim();
            return Ok(json);
        }
        Op::Stat => {
            let Stat { id, name, fallback } = arguments(keys)?;
            return world.stat(id, &name, fallback).map(|stat| to_json(&stat));
        }
        Op::Check => {
            let Check { config, own_packs } = arguments(keys)?;
            return verdict(keys.resume(config), own_packs.min(u32::MAX.into()) as usize, world.seed());
        }
        Op::Snapshot => {
            let Snapshot { packs } = arguments(keys)?;
            let snapshot =
                if packs == Some(false) { world.snapshot_without_packs()? } else { world.snapshot()? };
            check_size(sent_bytes(&snapshot))?;
            return require_headroom().map(|()| to_json(&snapshot));
        }
        Op::Has => return Ok(to_json(&world.find(id()?).is_some())),
        Op::Get => return Ok(to_json(&world.get(id()?)?)),
        Op::Sync => return nothing().and_then(|()| world.sync_json()),
        Op::Ids => return nothing().map(|()| to_json(&world.ids())),
        Op::Usage => return nothing().map(|()| to_json(&world.usage())),
        Op::Hash => return nothing().map(|()| to_json(&world.hash())),
        Op::TimeMs => return nothing().map(|()| to_json(&world.time_ms())),
        Op::Config => return nothing().map(|()| world.config().json(world.seed())),
        Op::ConfigHash => return nothing().map(|()| to_json(&world.config_hash())),
        Op::RulesVersion => return nothing().map(|()| to_json(&RULES_VERSION)),
        Op::Catalog => return nothing().map(|()| world.config().catalog_json()),
        Op::Warnings => {
            let messages = world.config().warnings().iter().map(|warning| &warning.message);
            return nothing().map(|()| to_json(&messages.collect::<Vec<_>>()));
        }
    }?;
    Ok(world.json(world.last_output()))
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
