//! Reads and checks a snapshot, without touching the world.

use super::compose::{Composer, FORMAT, MAX_BYTES, seal};
use super::fuel::{FuelRecord, restore_hash};
use super::record::{EntityRecord, RequestRecord, WorldRecord};
use crate::Config;
use crate::json::{MAX_DEPTH, Parser, to_json};
use hitwire_model::print::quote;
use hitwire_model::read::Read;
use hitwire_model::roll::{Dice, hash, hex};
use hitwire_model::time::{Clock, Time};
use hitwire_model::{Code, Error, Handle, Name, Report, Result, report, sort_by};
use hitwire_state::{MAX_ENTITIES, MAX_REQUESTS, MAX_WALLS, Room, Saved, SavedEntity, Totals};
use rustc_hash::FxHashMap;
use std::mem::take;
use std::sync::Arc;

const FIX: &str = "restore an unchanged copy";
/// More than a full world has. It bounds the memory that a crafted snapshot can claim.
const MAX_VALUES: usize = 60_000_000;

fn bad(path: &str, fault: &str) -> Error {
    Error::new(Code::BadSnapshot, path, format!("{fault}; {FIX}"))
}

#[derive(Default)]
struct Parts {
    format: Option<u64>,
    /// `Some(None)` when it is the config that the world has.
    config: Option<Option<String>>,
    world: Option<WorldRecord>,
    #[allow(clippy::vec_box)]
    entities: Option<Vec<Box<EntityRecord>>>,
    checksum: Option<String>,
    values: usize,
}

type Parsed<T> = Result<T, Box<Report>>;

impl Parts {
    fn piece<T: Read>(&mut self, parser: &mut Parser, path: &dyn Fn() -> String) -> Parsed<T> {
        let document = parser.piece()?;
        self.values += document.size();
        document.root().read().map_err(|found| Box::new(report(&(path() + &found.path), found.predicate)))
    }

    fn member(&mut self, parser: &mut Parser, key: &str, own: &Config) -> Parsed<()> {
        let path = &|| String::from(key);
        match key {
            "format" => {
                self.format = Some(self.piece(parser, path)?);
                if !matches!(self.format, Some(1..=FORMAT)) {
                    return Err(Box::new(report(key, "is another".into())));
                }
            }
            "config" if parser.skip(own.quoted_json()) => self.config = Some(None),
            "config" => self.config = Some(Some(self.piece(parser, path)?)),
            "world" => self.world = Some(self.piece(parser, path)?),
            "checksum" => self.checksum = Some(self.piece(parser, path)?),
            "entities" => {
                let mut entities = Vec::new();
                parser.array(&mut |parser| {
                    if entities.len() >= MAX_ENTITIES || self.values > MAX_VALUES {
                        return Err(Box::new(report(key, "holds more than a world can".into())));
                    }
                    let index = entities.len();
                    entities.push(self.piece(parser, &|| format!("entities[{index}]"))?);
                    Ok(())
                })?;
                self.entities = Some(entities);
            }
            _ => return Err(Box::new(report("", format!("has the unknown key {}", quote(key))))),
        }
        Ok(())
    }
}

/// A database may sort the keys, and so put what only a later release can read before the format.
fn format_of(text: &str) -> Option<u64> {
    let mut format = None;
    // Whatever else is wrong with the text has been found already.
    let _ = Parser::new(text).object(&mut |parser, key| match key {
        "entities" => parser.array(&mut |parser| parser.piece().map(drop)),
        "format" => parser.piece().map(|piece| format = piece.root().read().ok()),
        _ => parser.piece().map(drop),
    });
    format
}

/// A snapshot that has been read.
pub struct Opened {
    pub saved: Saved,
    pub config: Config,
    /// The ids of its packs, if its config leaves them out.
    pub left_out: Option<Vec<Name>>,
}

/// `own` is the world's present config, which a snapshot with the same one shares uncompiled.
pub fn read(text: &str, own: &Config) -> Result<Opened> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(
            Code::LimitExceeded,
            "snapshot",
            format!("is {} bytes long; keep it within 512 MiB", text.len()),
        ));
    }
    let (mut parts, mut parser) = (Parts::default(), Parser::new(text));
    let parsed = parser.object(&mut |parser, key| parts.member(parser, key, own)).and_then(|()| parser.end());
    parsed.map_err(|found| match parts.format.or_else(|| format_of(text)) {
        Some(format) if !(1..=FORMAT).contains(&format) => Error::new(
            Code::BadSnapshot,
            "format",
            format!("is {format}, but this release reads formats up to {FORMAT}; update hitwire"),
        ),
        _ => bad(&found.path, found.predicate.trim_end_matches('?')),
    })?;
    let Parts {
        format: Some(format),
        config: Some(ref config),
        world: Some(ref mut world),
        entities: Some(ref mut records),
        checksum: Some(ref checksum),
        ..
    } = parts
    else {
        return Err(bad("", "lacks one of format, config, world, entities and checksum"));
    };

    let is_verbatim = text.strip_suffix(&seal(checksum)).is_some_and(|body| hex(hash(body)) == *checksum);
    // A database or a formatter may have respelled the JSON, which is no edit.
    let is_respelled = || {
        let mut composer =
            Composer::new(format, &config.as_ref().map_or_else(|| own.quoted_json().into(), to_json), world);
        records.iter().for_each(|record| composer.add(record));
        hex(hash(&composer.body())) == *checksum
    };
    // A fuzzer cannot guess a checksum, and must reach what lies behind it.
    let is_intact = is_verbatim || is_respelled() || cfg!(fuzzing);

    let config = config.as_deref().map_or_else(|| Ok(own.clone()), compile)?;
    if format < 3 {
        records.iter_mut().flat_map(|record| &mut record.effects).for_each(|effects| effects.mark_attached());
    }
    let mut saved = restore(world, take(records), &config)?;
    // Shots are never dormant, so those of packs that were left out go straight to the config that it will play with.
    let (library, is_own) =
        (&(if world.packs.is_some() { own } else { &config }).rules().library, world.packs.is_none());
    for (index, record) in world.shots.as_deref_mut().unwrap_or_default().iter_mut().enumerate() {
        if is_own || library.get(record.effect()).is_some_and(|effect| effect.shot.is_some()) {
            let shot = record
                .restore(library, is_own, saved.clock.now)
                .map_err(|fault| bad(&format!("world.shots[{index}]"), fault))?;
            saved.totals.room.take(shot.instance.payer.into(), shot.room());
            saved.shots.push(Box::new(shot));
        }
    }
    let serials = saved.shots.iter().map(|shot| shot.instance.serial).chain([saved.totals.serials + 1]);
    if !serials.is_sorted_by(|a, b| a < b)
        || saved.totals.room.is_overfull()
        || saved.totals.walls.len() > MAX_WALLS
    {
        return Err(bad("world", "has shots out of order, or more shots or walls than a world can hold"));
    }
    if is_intact {
        Ok(Opened { saved, config, left_out: world.packs.take() })
    } else {
        Err(bad("checksum", "does not match, so the snapshot was edited or damaged"))
    }
}

fn compile(config: &str) -> Result<Config> {
    // A pack that came as a file sits two levels deeper here than it did there.
    let parsed = Parser::new(config).with_max_depth(MAX_DEPTH + 2).whole().map_err(Error::from);
    let loaded = parsed.and_then(|document| Config::from_node(document.root()));
    loaded.map_err(|error| bad("config", &format!("cannot be loaded ({error})")))
}

#[allow(clippy::vec_box)]
fn restore(world: &mut WorldRecord, records: Vec<Box<EntityRecord>>, config: &Config) -> Result<Saved> {
    let library = &config.rules().library;
    let mut totals = Totals {
        lives: world.lives,
        serials: world.serials,
        room: Room::new(library),
        requests: Default::default(),
        walls: Arc::new(world.walls.take().unwrap_or_default()),
        absent: Arc::new(
            world
                .absent
                .take()
                .unwrap_or_default()
                .try_map(|record| Some((record.last_life, restore_hash(&record.attach_key).ok()?)))
                .ok_or_else(|| bad("world.absent", "has a damaged hash"))?,
        ),
    };
    let requests = world.requests.as_deref().unwrap_or_default();
    if requests.len() > MAX_REQUESTS {
        return Err(bad("world.requests", "holds more than a world can"));
    }
    for RequestRecord { root, kind, until } in requests {
        totals.requests.add(*root, (kind.clone(), until.unwrap_or(world.time + Time::SECOND)));
    }
    let mut entities = Vec::<SavedEntity>::with_capacity(records.len());
    // Of the type that a world has, as a set would be a second copy of its code.
    let mut ids = FxHashMap::default();
    for (index, mut record) in records.into_iter().enumerate() {
        let refuse = |fault| bad(&format!("entities[{index}]"), fault);
        let saved = record.restore(config.rules(), world.time).map_err(refuse)?;
        let (entity, earlier) = (&saved.entity, entities.last().map_or(0, |earlier| earlier.entity.order));
        if entity.order <= earlier || entity.life < entity.order {
            return Err(refuse("is out of spawn order"));
        }
        if ids.insert(entity.id.clone(), Handle::default()).is_some() {
            return Err(refuse("has the id of an earlier entity"));
        }
        totals.room.take_all(&entity.effects, library);
        if totals.room.is_overfull() {
            return Err(bad("entities", "has more effects than a world can hold"));
        }
        entities.push(saved);
    }
    check_totals(world, &entities)?;
    let clock = Clock { now: world.time, ms: world.time.ms(), carry: world.carry };
    let fuel = world
        .allowance
        .as_ref()
        .map(FuelRecord::restore)
        .transpose()
        .map_err(|fault| bad("world", fault))?
        .unwrap_or_default();
    Ok(Saved { dice: Dice::new(world.seed.clone()), clock, totals, fuel, entities, shots: Vec::new() })
}

fn check_totals(world: &WorldRecord, entities: &[SavedEntity]) -> Result<()> {
    if world.time > Time::END || world.carry.abs() > 0.5 {
        return Err(bad("world.time", "is not a time that a world can reach"));
    }
    let (mut lives, mut serials) = (Vec::new(), Vec::new());
    for SavedEntity { entity, .. } in entities {
        lives.push(entity.life);
        entity.serials(&mut serials);
    }
    check_numbers("world.lives", &mut lives, world.lives)?;
    check_numbers("world.serials", &mut serials, world.serials)
}

fn check_numbers(path: &str, numbers: &mut [u64], total: u64) -> Result<()> {
    sort_by(numbers, u64::cmp);
    if numbers.last().is_some_and(|&last| last > total) || numbers.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(bad(
            path,
            &format!("is {total}, but the entities have a higher number, or one number twice"),
        ));
    }
    Ok(())
}
