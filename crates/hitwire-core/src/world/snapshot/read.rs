//! Reads and checks a snapshot, without touching the world.

use super::record::{EntityRecord, WorldRecord};
use super::{Composer, FORMAT, MAX_BYTES, seal};
use crate::config::{Loaded, Rules};
use crate::error::{Code, Error, Result, report};
use crate::packs::Census;
use crate::roll::{hash, hex};
use crate::time::Time;
use crate::world::{Entity, MAX_ENTITIES};
use hitwire_json::{MAX_DEPTH, Parser, Report, quote, sort_by, to_json};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::rc::Rc;

const MEND: &str = "restore an unchanged copy";
/// More than a full world has. It bounds the memory that a crafted snapshot can claim.
const MOST_VALUES: usize = 60_000_000;

/// A checked snapshot.
pub(super) struct Saved {
    pub rules: Rc<Rules>,
    pub world: WorldRecord,
    /// In spawn order.
    #[allow(clippy::vec_box)]
    pub entities: Vec<Box<Entity>>,
    /// Each one's position among them.
    pub positions: HashMap<crate::Id, u32>,
}

fn bad(path: &str, fault: &str) -> Error {
    Error::new(Code::BadSnapshot, path, format!("{fault}; {MEND}"))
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

type Parsed<T> = std::result::Result<T, Box<Report>>;

impl Parts {
    fn piece<T: DeserializeOwned>(&mut self, parser: &mut Parser, path: &dyn Fn() -> String) -> Parsed<T> {
        let document = parser.piece()?;
        self.values += document.size();
        document.root().read().map_err(|found| Box::new(report(&(path() + &found.path), found.predicate)))
    }

    fn member(&mut self, parser: &mut Parser, key: &str, own: &Rules) -> Parsed<()> {
        let path = &|| String::from(key);
        match key {
            "format" => {
                self.format = Some(self.piece(parser, path)?);
                if self.format != Some(FORMAT) {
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
                    if entities.len() >= MAX_ENTITIES || self.values > MOST_VALUES {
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

/// `own` is the world's present rules, which a snapshot with the same config shares uncompiled.
pub(super) fn read(text: &str, own: &Rc<Rules>) -> Result<Saved> {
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
        Some(format) if format != FORMAT => Error::new(
            Code::BadSnapshot,
            "format",
            format!("is {format}, but this release reads format {FORMAT}; update hitwire"),
        ),
        _ => bad(&found.path, found.predicate.trim_end_matches('?')),
    })?;
    let Parts {
        format: Some(_),
        config: Some(config),
        world: Some(world),
        entities: Some(records),
        checksum: Some(checksum),
        ..
    } = parts
    else {
        return Err(bad("", "lacks one of format, config, world, entities and checksum"));
    };

    let is_verbatim = text.strip_suffix(&seal(&checksum)).is_some_and(|body| hex(hash(body)) == checksum);
    // A database or a formatter may have respelled the JSON, which is no edit.
    let is_respelled = || {
        let mut composer =
            Composer::new(&config.as_ref().map_or_else(|| own.quoted_json().into(), to_json), &world);
        records.iter().for_each(|record| composer.add(record));
        hex(hash(&composer.body())) == checksum
    };
    // A fuzzer cannot guess a checksum, and must reach what lies behind it.
    let is_intact = is_verbatim || is_respelled() || cfg!(fuzzing);

    let rules = config.map_or(Ok(own.clone()), |config| compile(&config))?;
    if records
        .iter()
        .filter_map(|record| record.effects.as_ref())
        .map(|effects| effects.instance_count())
        .sum::<usize>()
        > Census::MOST.instances
    {
        return Err(bad("entities", "has more effects than a world can hold"));
    }
    let mut saved = Saved { rules, world, entities: Vec::new(), positions: HashMap::new() };
    for (index, record) in records.into_iter().enumerate() {
        let entity = record.restore(&saved.rules, saved.world.time).and_then(|entity| saved.admit(entity));
        entity.map_err(|fault| bad(&format!("entities[{index}]"), fault))?;
    }
    saved.check_totals()?;
    if is_intact {
        Ok(saved)
    } else {
        Err(bad("checksum", "does not match, so the snapshot was edited or damaged"))
    }
}

fn compile(config: &str) -> Result<Rc<Rules>> {
    // A pack that came as a file sits two levels deeper here than it did there.
    let parsed = Parser::new(config).with_max_depth(MAX_DEPTH + 2).whole().map_err(Error::from);
    let loaded = parsed.and_then(|document| Loaded::from_node(document.root()));
    loaded
        .map(|loaded| Rc::new(loaded.rules))
        .map_err(|error| bad("config", &format!("cannot be loaded ({error})")))
}

impl Saved {
    fn admit(&mut self, entity: Box<Entity>) -> std::result::Result<(), &'static str> {
        let earlier = self.entities.last().map_or(0, |earlier| earlier.order);
        if entity.order <= earlier || entity.life < entity.order {
            return Err("is out of spawn order");
        }
        if self.positions.insert(entity.id.clone(), self.entities.len() as u32).is_some() {
            return Err("has the id of an earlier entity");
        }
        self.entities.push(entity);
        Ok(())
    }

    fn check_totals(&self) -> Result<()> {
        if self.world.time > Time::END || self.world.carry.abs() > 0.5 {
            return Err(bad("world.time", "is not a time that a world can reach"));
        }
        let (mut lives, mut serials) = (Vec::new(), Vec::new());
        for entity in &self.entities {
            lives.push(entity.life);
            serials.extend(entity.mechanics.evolution.as_ref().map(|evolution| evolution.serial));
            serials.extend(entity.effects.serials());
        }
        for (path, mut numbers, total) in
            [("world.lives", lives, self.world.lives), ("world.serials", serials, self.world.serials)]
        {
            sort_by(&mut numbers, u64::cmp);
            if numbers.last().is_some_and(|&last| last > total)
                || numbers.windows(2).any(|pair| pair[0] == pair[1])
            {
                return Err(bad(
                    path,
                    &format!("is {total}, but the entities have a higher number, or one number twice"),
                ));
            }
        }
        Ok(())
    }
}
