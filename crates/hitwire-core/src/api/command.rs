//! Every call as JSON text: `{"op": …}` with the method's arguments.

use super::DamageResult;
use crate::error::{Code, Error, Result};
use crate::memory::require_headroom;
use crate::values::{Id, Position};
use crate::world::World;
use hitwire_json::{Deferred, Node, Parser, sent_bytes, to_json};
use serde::Deserialize;

/// The most bytes in a command, a config or a pack.
pub(crate) const MAX_TEXT: usize = 16 << 20;
/// The most bytes in a result that holds the whole world. No JavaScript string is much longer.
const MAX_RESULT: usize = 500 << 20;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Op {
    Spawn,
    Update,
    Move,
    Despawn,
    Clear,
    Damage,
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
    Sync,
    Snapshot,
    Restore,
    Hash,
    TimeMs,
    Config,
    ConfigHash,
    Warnings,
}

#[derive(Deserialize)]
struct NoArguments {}

#[derive(Deserialize)]
struct OneId {
    id: Id,
}

#[derive(Deserialize)]
struct Move {
    id: Id,
    x: f64,
    y: f64,
    #[serde(default)]
    z: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tick {
    dt_ms: f64,
}

#[derive(Deserialize)]
struct Respawn {
    id: Id,
    position: Option<Position>,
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

/// JSON text of an object, with one more member.
fn with_member(mut object: String, key: &str, value: &str) -> String {
    object.pop();
    object.extend([",\"", key, "\":", value, "}"]);
    object
}

fn check_result_size(bytes: usize) -> Result<()> {
    let predicate = "would give a result of over 500 MiB; despawn some entities";
    if bytes > MAX_RESULT { Err(Error::new(Code::LimitExceeded, "", predicate.into())) } else { Ok(()) }
}

impl World {
    /// Runs one command, and returns its result as JSON.
    pub fn run(&mut self, command: &str) -> Result<String> {
        self.begin_call();
        // A config sits one level down, and may itself be as deep as the limit.
        let document = Parser::new(command).with_max_depth(hitwire_json::MAX_DEPTH + 1).whole()?;
        let mut arguments = document.root();
        let op = arguments.take("op")?;
        if command.len() > MAX_TEXT && op != Op::Restore {
            let predicate = format!("is {} bytes long; keep it within 16 MiB", command.len());
            return Err(Error::new(Code::LimitExceeded, "", predicate));
        }
        self.dispatch(op, arguments)
    }

    /// Runs one command, and returns `{"ok": true, "result": …}` or `{"ok": false, "error": …}`.
    pub fn run_json(&mut self, command: &str) -> String {
        match self.run(command) {
            Ok(result) => [r#"{"ok":true,"result":"#, &result, "}"].concat(),
            Err(error) => format!(r#"{{"ok":false,"error":{}}}"#, error.to_json()),
        }
    }

    fn dispatch(&mut self, op: Op, mut arguments: Node) -> Result<String> {
        use Op::*;
        if matches!(op, Clear | Ids | Sync | Snapshot | Hash | TimeMs | Config | ConfigHash | Warnings) {
            arguments.read::<NoArguments>()?;
        }
        if matches!(op, Spawn | Update | Respawn | Signal | Configure | Sync | Explain) {
            require_headroom()?;
        }
        let id = || arguments.read().map(|OneId { id }| id);
        match op {
            Spawn => self.spawn(arguments.read()?)?,
            Update => self.update(&arguments.take("id")?, arguments.read()?)?,
            Despawn => self.despawn(&id()?),
            Clear => self.clear(),
            Heal => self.heal(arguments.read()?)?,
            Kill => self.kill(&id()?)?,
            Signal => self.signal(arguments.read()?)?,
            Respawn => {
                let self::Respawn { id, position } = arguments.read()?;
                self.respawn(&id, position)?;
            }
            Configure => self.configure(arguments.resume(arguments.read::<self::Configure>()?.config))?,
            Restore => {
                let self::Restore { snapshot, config } = arguments.read()?;
                self.restore_with(&snapshot, config.map(|config| arguments.resume(config)))?;
            }
            Move => {
                let self::Move { id, x, y, z } = arguments.read()?;
                self.move_slot(self.find(&id, "id")?, Position { x, y, z });
                return Ok("null".into());
            }
            Damage => {
                let outcome = self.damage(self.check_hit(arguments.read()?)?);
                return Ok(self.json(&DamageResult { output: self.output(), outcome: &outcome }));
            }
            Tick => {
                let pending_ms = self.tick(arguments.read::<self::Tick>()?.dt_ms)?;
                return Ok(with_member(self.json(self.output()), "pendingMs", &to_json(&pending_ms)));
            }
            Sync => {
                let output = self.json_within(Some(MAX_RESULT), &self.sync());
                check_result_size(output.len())?;
                return Ok(with_member(output, "full", "true"));
            }
            Explain => return Ok(self.explain(self.check_hit(arguments.read()?)?)),
            Has => return Ok(to_json(&self.has(&id()?))),
            Ids => return Ok(to_json(&self.ids())),
            Get => return Ok(to_json(&self.get(&id()?)?)),
            Snapshot => {
                let snapshot = self.snapshot()?;
                check_result_size(sent_bytes(&snapshot))?;
                require_headroom()?;
                return Ok(to_json(&snapshot));
            }
            Hash => return Ok(to_json(&self.hash())),
            TimeMs => return Ok(to_json(&self.output().time_ms)),
            Config => return Ok(self.config_json()),
            ConfigHash => return Ok(to_json(&self.config_hash())),
            Warnings => return Ok(to_json(self.warnings())),
        }
        Ok(self.json(self.output()))
    }
}
