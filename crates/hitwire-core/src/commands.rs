//! Runs calls that come as JSON text.

use crate::World;
use hitwire_formats::command::{Command, Move, OneId, Respawn, Stat, Tick};
use hitwire_formats::json::to_json;
use hitwire_formats::reply::{Refusal, check_size};
use hitwire_model::memory::require_headroom;
use hitwire_model::print::sent_bytes;
use hitwire_model::{AreaResult, DamageResult, Error, Explanation, Position, Result, TickResult, UseResult};

/// Runs one command, and returns its result as JSON. A query or a refusal leaves [`World::last_output`] empty.
pub fn run(world: &mut World, command: &str) -> Result<String> {
    world.trim();
    match Command::parse(command)? {
        Command::Spawn(spec) => world.spawn(*spec)?,
        Command::Update(id, patch) => world.update(id, &patch)?,
        Command::Despawn(OneId { id }) => world.despawn(id),
        Command::Clear => world.clear(),
        Command::Heal(heal) => world.heal(&heal)?,
        Command::Kill(OneId { id }) => world.kill(id)?,
        Command::Respawn(Respawn { id, position }) => world.respawn(id, position)?,
        Command::Signal(signal) => world.signal(&signal)?,
        Command::Configure(config) => world.configure(&config)?,
        Command::Restore((snapshot, config)) => world.restore(&snapshot, config.as_ref())?,
        Command::Damage(hit) => {
            let outcome = world.damage(hit)?.outcome;
            return Ok(world.json(&DamageResult { output: world.last_output(), outcome }));
        }
        Command::DamageAll(hit) => {
            let hits = world.damage_all(hit)?.hits;
            return Ok(world.json(&AreaResult { output: world.last_output(), hits }));
        }
        Command::Use(request) => {
            let refused = world.use_ability(&request)?.refused;
            return Ok(world.json(&UseResult { output: world.last_output(), refused }));
        }
        Command::Stat(Stat { id, name, fallback }) => return Ok(to_json(&world.stat(id, &name, fallback)?)),
        Command::Catalog => return Ok(world.config().catalog_json()),
        Command::Tick(Tick { dt_ms }) => {
            let pending_ms = world.tick(dt_ms)?.pending_ms;
            return Ok(world.json(&TickResult { output: world.last_output(), pending_ms }));
        }
        Command::Explain(hit) => {
            let Explanation { result: DamageResult { outcome, .. }, steps } = world.explain(hit)?;
            let json = world
                .json(&Explanation { result: DamageResult { output: world.last_output(), outcome }, steps });
            world.trim();
            return Ok(json);
        }
        Command::Move(Move { id, x, y, z }) => {
            return world.move_to(id, Position { x, y, z }).map(|()| "null".into());
        }
        Command::Snapshot => {
            let snapshot = world.snapshot()?;
            check_size(sent_bytes(&snapshot))?;
            return require_headroom().map(|()| to_json(&snapshot));
        }
        Command::Sync => return world.sync_json(),
        Command::Has(OneId { id }) => return Ok(to_json(&world.find(id).is_some())),
        Command::Ids => return Ok(to_json(&world.ids())),
        Command::Get(OneId { id }) => return Ok(to_json(&world.get(id)?)),
        Command::Usage => return Ok(to_json(&world.usage())),
        Command::Hash => return Ok(to_json(&world.hash())),
        Command::TimeMs => return Ok(to_json(&world.time_ms())),
        Command::Config => return Ok(world.config().json(world.seed())),
        Command::ConfigHash => return Ok(to_json(&world.config_hash())),
        Command::Warnings => {
            return Ok(to_json(
                &world.config().warnings().iter().map(|warning| &warning.message).collect::<Vec<_>>(),
            ));
        }
    };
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
