//! Any calls of the typed API, one to a line: a name, and then its arguments as words.
//!
//! An entity is an id such as `3`, or any handle as `slot/generation`. A word that is not what is
//! wanted stands for some value that is, so that every mutation still makes a call.

use super::shared::{check_twin, empty_world};
use hitwire_core::roll::hash;
use hitwire_core::*;
use hitwire_formats::json::parse;
use serde_json::json;

type Call = fn(&mut Game, &mut Words) -> Result<()>;

const CALLS: &[(&str, Call)] = &[
    ("spawn", |game, words| game.world.spawn(spec(words)?).map(drop)),
    ("update", |game, words| game.world.update(words.entity()?, &patch(words)?).map(drop)),
    ("move", |game, words| game.world.move_to(words.entity()?, words.position()?)),
    ("despawn", |game, words| words.entity().map(|entity| _ = game.world.despawn(entity))),
    ("clear", |game, _| {
        game.world.clear();
        Ok(())
    }),
    ("damage", |game, words| game.world.damage(hit(words)?).map(drop)),
    ("damageAll", |game, words| game.world.damage_all(area_hit(words)?).map(drop)),
    ("use", |game, words| game.use_ability(&ability(words)?)),
    ("answer", |game, _| game.answer_summons()),
    ("offer", |game, words| game.run(json!({"op": "offer", "entity": words.index(4), "pool": words.next()}))),
    ("choose", |game, words| {
        game.run(json!({"op": "choose", "entity": words.index(4), "effect": words.next()}))
    }),
    ("wall", |game, words| {
        let [from, to] = [(); 2].map(|()| json!({"x": words.number(), "y": words.number()}));
        game.run(json!({"op": "setWalls", "walls": [{"from": from, "to": to}]}))
    }),
    ("explain", |game, words| game.explain(hit(words)?)),
    ("tick", |game, words| game.world.tick(tick_ms(words.number())?).map(drop)),
    ("heal", |game, words| game.world.heal(&heal(words)?).map(drop)),
    ("kill", |game, words| game.world.kill(words.entity()?).map(drop)),
    ("respawn", |game, words| game.world.respawn(words.entity()?, words.position().ok()).map(drop)),
    ("signal", |game, words| game.world.signal(&signal(words)?).map(drop)),
    ("get", |game, words| game.get(words.entity()?)),
    ("configure", |game, words| game.configure(words.index(CONFIGS.len()))),
    ("checkpoint", |game, words| game.checkpoint(words.index(CHECKPOINTS))),
    ("rewind", |game, words| game.rewind(words.index(CHECKPOINTS))),
];

const CHECKPOINTS: usize = 4;
const CONFIGS: [&str; 3] =
    ["{}", include_str!("../seeds/config/everything.json"), include_str!("../seeds/config/two-packs.json")];

pub fn check(calls: &str) {
    let mut game = Game { world: empty_world(), checkpoints: Default::default() };
    for line in calls.lines().take(64) {
        let mut words = Words(line.split_whitespace());
        let name = words.next();
        let named = CALLS.iter().find(|call| call.0 == name);
        let (_, call) = named.unwrap_or(&CALLS[hash(name) as usize % CALLS.len()]);
        let before = game.world.hash();
        if call(&mut game, &mut words).is_err() {
            assert_eq!(game.world.hash(), before, "a refused call changed the world: {line}");
        }
    }
    check_twin(&mut game.world);
}

struct Game {
    world: World,
    /// Each with the snapshot of its moment.
    checkpoints: [Option<(Checkpoint, String)>; CHECKPOINTS],
}

impl Game {
    fn run(&mut self, command: serde_json::Value) -> Result<()> {
        run(&mut self.world, &command.to_string()).map(drop)
    }

    fn explain(&mut self, hit: Hit) -> Result<()> {
        let before = self.world.hash();
        self.world.explain(hit)?;
        assert_eq!(self.world.hash(), before, "explain changed the world");
        Ok(())
    }

    fn use_ability(&mut self, request: &Use) -> Result<()> {
        let before = self.world.hash();
        if self.world.use_ability(request)?.refused.is_some() {
            assert_eq!(self.world.hash(), before, "a refused use changed the world");
        }
        Ok(())
    }

    /// Spawns the first summons that the last call asked for.
    fn answer_summons(&mut self) -> Result<()> {
        for event in &self.world.last_output().events {
            if let Event::SummonRequested { spec, .. } = event {
                let mut spec = serde_json::to_value(spec).expect("a summons writes");
                spec["id"] = self.world.ids().len().into();
                spec["op"] = "spawn".into();
                return run(&mut self.world, &spec.to_string()).map(drop);
            }
        }
        Ok(())
    }

    fn get(&mut self, entity: EntityRef) -> Result<()> {
        if let EntityRef::Handle(handle) = entity {
            let by_id = self.world.id(handle).and_then(|id| self.world.find(id.clone()));
            assert_eq!(self.world.find(handle).is_some(), by_id == Some(handle));
        }
        self.world.get(entity).map(drop)
    }

    fn configure(&mut self, index: usize) -> Result<()> {
        self.world.configure(&Config::from_json(CONFIGS[index]).expect("a seed config loads")).map(drop)
    }

    fn checkpoint(&mut self, index: usize) -> Result<()> {
        let checkpoint = match self.checkpoints[index].take() {
            Some((mut old, _)) => self.world.checkpoint_into(&mut old).map(|()| old)?,
            None => self.world.checkpoint()?,
        };
        self.checkpoints[index] = Some((checkpoint, self.world.snapshot()?));
        Ok(())
    }

    /// It must do just what `restore` does.
    fn rewind(&mut self, index: usize) -> Result<()> {
        let Some((checkpoint, snapshot)) = &self.checkpoints[index] else { return Ok(()) };
        let mut twin = self.world.clone();
        let restored = twin.restore(snapshot, None).expect("its own snapshot opens").output.count();
        assert_eq!(self.world.rewind(checkpoint).expect("a small world rewinds").count(), restored);
        assert_eq!(&self.world.snapshot()?, snapshot);
        Ok(())
    }
}

struct Words<'l>(std::str::SplitWhitespace<'l>);

impl<'l> Words<'l> {
    fn next(&mut self) -> &'l str {
        self.0.next().unwrap_or("0")
    }

    fn number(&mut self) -> f64 {
        let word = self.next();
        word.parse().unwrap_or_else(|_| f64::from_bits(hash(word)))
    }

    /// An optional number, which 0 leaves out.
    fn given(&mut self) -> Option<f64> {
        Some(self.number()).filter(|&number| number != 0.0)
    }

    fn index(&mut self, count: usize) -> usize {
        let word = self.next();
        word.parse().unwrap_or(hash(word) as usize) % count
    }

    fn name(&mut self) -> Result<Name> {
        Name::new(self.next())
    }

    fn tags(&mut self) -> Result<Tags> {
        Tags::new(self.0.by_ref().map(|word| Name::new(word).map(Tag::from)).collect::<Result<_>>()?)
    }

    fn position(&mut self) -> Result<Position> {
        Position::new(self.number(), self.number(), self.number())
    }

    fn entity(&mut self) -> Result<EntityRef> {
        let word = self.next();
        let part = |digits: &str| digits.parse().unwrap_or(hash(digits) as u32);
        Ok(match word.split_once('/') {
            Some((slot, generation)) => Handle { slot: part(slot), generation: part(generation) }.into(),
            None => id(word)?.into(),
        })
    }
}

fn id(word: &str) -> Result<Id> {
    word.parse().map_or_else(|_| Id::text(word), Id::number)
}

/// A long tick under a busy pack is bounded, but too slow to fuzz.
fn tick_ms(number: f64) -> Result<Number> {
    Number::new(number).map(|dt_ms| Number::clamped(dt_ms.get().min(20_000.0)))
}

fn spec(words: &mut Words) -> Result<EntitySpec> {
    let mut spec = EntitySpec::new(id(words.next())?, Positive::new(words.number())?);
    spec.role = [Role::Player, Role::Enemy, Role::Neutral][words.index(3)];
    match words.next() {
        "mimic" => {
            let disguise = json!({"prop": "rock", "radius": Amount::new(words.number())?.get()}).to_string();
            spec.disguise = Some(parse(&disguise)?.root().read()?);
        }
        form @ ("m" | "d" | "s") => {
            spec.max_health = None;
            spec.shape = Some(parse(&json!({"form": form}).to_string())?.root().read()?);
        }
        _ => {}
    }
    spec.max_stamina = Amount::clamped(words.number());
    spec.position = Some(words.position()?);
    Ok(spec)
}

fn patch(words: &mut Words) -> Result<EntityPatch> {
    let mut patch = EntityPatch::default();
    match words.next() {
        "health" => patch.health = Some(Health::new(words.number())?),
        "stamina" => patch.stamina = Some(Number::clamped(words.number())),
        "scale" => patch.base_scale = Some(Positive::clamped(words.number())),
        "protected" => patch.protected = Some(words.index(2) == 1),
        "stat" => patch.base_stats = Some(Table::new(vec![(words.name()?, Number::new(words.number())?)])),
        "tags" => patch.tags = Some(words.tags()?),
        _ => patch.base_max_health = Some(Positive::clamped(words.number())),
    }
    Ok(patch)
}

fn hit(words: &mut Words) -> Result<Hit> {
    let mut hit = Hit::new(words.entity()?, Amount::new(words.number())?).by(words.entity()?);
    (hit.reduction, hit.minimum) = (Amount::clamped(words.number()), Amount::clamped(words.number()));
    hit.attack_id = Number::new(words.number()).ok();
    hit.source_life = Number::new(words.number()).ok().filter(|life| life.get() != 0.0);
    hit.tags = Some(words.tags()?);
    Ok(hit)
}

fn area_hit(words: &mut Words) -> Result<AreaHit> {
    let targets = vec![words.entity()?, words.entity()?];
    let Hit { source, amount, indirect, tags, reduction, minimum, attack_id, source_life, data, .. } =
        hit(words)?;
    Ok(AreaHit { source, targets, amount, indirect, tags, reduction, minimum, attack_id, source_life, data })
}

fn ability(words: &mut Words) -> Result<Use> {
    Ok(Use {
        entity: words.entity()?,
        effect: words.name()?,
        target: Nullable(Some(words.entity()?)),
        point: words.position().ok(),
        data: None,
    })
}

fn heal(words: &mut Words) -> Result<Heal> {
    Ok(Heal {
        target: words.entity()?,
        health: Amount::new(words.number())?,
        stamina: Amount::clamped(words.number()),
        source: Nullable(Some(words.entity()?)),
        tags: Some(words.tags()?),
    })
}

fn signal(words: &mut Words) -> Result<Signal> {
    let (entity, kind) = (words.entity()?, words.next());
    Ok(match kind {
        "freeze" => Signal::Freeze { entity, duration_ms: Milliseconds::new(words.number())? },
        "dizzy" => Signal::Dizzy { entity, duration_ms: Milliseconds::clamped(words.number()) },
        "hitWall" => Signal::HitWall { entity },
        "resetDisguise" => Signal::ResetDisguise { entity: Some(entity) },
        "changeShape" => Signal::ChangeShape { entity },
        "battleStarted" => Signal::BattleStarted { entity: Some(entity) },
        "battleEnded" => Signal::BattleEnded { entity: None },
        "acted" => Signal::Acted { entity },
        "reachedHome" => Signal::ReachedHome { entity },
        "apply" => Signal::Apply {
            entity,
            effect: words.name()?,
            source: Nullable(Some(words.entity()?)),
            stacks: words.given().map(Amount::clamped),
            seconds: words.given().map(Seconds::clamped),
            turns: words.given().map(Amount::clamped),
            vars: None,
        },
        "remove" => Signal::Remove {
            entity,
            effect: Some(words.name()?),
            tag: None,
            stacks: words.given().map(Amount::clamped),
        },
        "cleanse" => Signal::Remove { entity, effect: None, tag: Some(words.name()?), stacks: None },
        "turnStart" => Signal::TurnStart { entity: Some(entity) },
        "turnEnd" => Signal::TurnEnd { entity: Some(entity).filter(|_| words.index(2) == 0) },
        name => Signal::Custom {
            name: Name::new(name)?,
            entity: Some(entity),
            data: None,
            other: Nullable(Some(words.entity()?)),
        },
    })
}
