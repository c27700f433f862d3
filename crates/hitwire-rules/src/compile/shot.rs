//! Compiles shots and their launches, and refuses those that cannot work.

use super::Compiler;
use super::action::search;
use super::scope::Site;
use super::value::{Compile, given};
use crate::format::{self, Coordinates, Near, PlaceOrSearch, Written};
use crate::program::{Launched, Place, Shot, Toward};
use hitwire_model::print::{number_text, quote};
use hitwire_model::{Name, TextOr, Trigger};

/// All but its `stats`, which are known once its rules are compiled.
pub(super) fn shot(compiler: &mut Compiler, written: &format::Shot) -> Box<Shot> {
    check_keys(compiler);
    check_numbers(compiler, written);
    (compiler.site, compiler.has_it) = (
        Site::Rule { on: Trigger::Start, no_rolls: Some("in a shot's `if`, which is asked at each step") },
        true,
    );
    let condition = compiler.condition("shot.if", &written.r#if);
    (compiler.site, compiler.has_it) = (Site::Rule { on: Trigger::Start, no_rolls: None }, false);
    Box::new(Shot {
        speed: compiler.number("shot.speed", &written.speed),
        radius: compiler.number("shot.radius", &written.radius),
        length: compiler.number("shot.length", &written.length),
        arc: compiler.number("shot.arc", &written.arc),
        hits: compiler.number("shot.hits", &written.hits),
        rehit: compiler.number("shot.rehit", &written.rehit),
        seek: compiler.number("shot.seek", &written.seek),
        turn: compiler.number("shot.turn", &written.turn),
        orbit: compiler.number("shot.orbit", &written.orbit),
        condition,
        walls: written.walls.unwrap_or_default(),
        stats: Vec::new(),
    })
}

fn check_keys(compiler: &mut Compiler) {
    let effect = compiler.written;
    let of_holders = [
        ("attach", effect.attach.is_some()),
        ("blocks", !effect.blocks.is_empty()),
        ("stats", effect.stats.is_some()),
        ("holds", effect.holds),
        ("protects", effect.protects),
        ("show", !effect.show.is_empty()),
        ("stack", effect.stack.is_some()),
        ("keepOnDeath", effect.keep_on_death),
        ("turns", effect.turns.is_some()),
        ("persists", effect.persists.is_some()),
        ("use", effect.r#use.is_some()),
        ("offer", effect.offer.is_some()),
    ];
    for (key, _) in of_holders.iter().filter(|key| key.1) {
        compiler.refuse(
            key,
            "does nothing on a shot, which no entity holds; move it to the effect that launches this one",
        );
    }
    if effect.seconds.is_none() {
        compiler
            .refuse("shot", "has no `seconds` beside it, so it would never end; give the effect a lifetime");
    }
    for (index, rule) in effect.rules.iter().enumerate() {
        use Trigger::*;
        if !matches!(rule.on, Start | Touch | Interval | Expire | End) {
            let predicate = format!(
                "is {}, which no shot hears; use start, touch, interval, expire or end",
                quote(rule.on.name())
            );
            compiler.refuse(&format!("rules[{index}].on"), &predicate);
        }
    }
}

fn check_numbers(compiler: &mut Compiler, shot: &format::Shot) {
    let format::Shot { speed, radius, length, arc, hits, rehit, seek, orbit, .. } = shot;
    let sizes = [
        ("speed", speed),
        ("radius", radius),
        ("length", length),
        ("hits", hits),
        ("rehit", rehit),
        ("seek", seek),
        ("orbit", orbit),
    ];
    for (key, written) in sizes {
        if let Some(Written::Number(number @ ..0.0)) = *written {
            compiler.refuse(
                &format!("shot.{key}"),
                &format!("is {}, but must be 0 or more", number_text(number)),
            );
        }
    }
    compiler.check_range("shot.arc", arc, 0.0, 360.0);
    if arc.is_some() && radius.is_none() && length.is_none() {
        compiler.refuse("shot.arc", "makes a cone that reaches nowhere; give it a `length`");
    }
    if orbit.is_some() && speed.as_ref().is_some_and(|speed| *speed != Written::Number(0.0)) {
        compiler.refuse("shot.speed", "does nothing beside `orbit`; give the degrees a second as `turn`");
    }
}

impl Compile<Name> for Launched {
    fn compile(name: &Name, field: &str, compiler: &mut Compiler) -> Self {
        Self(given(name, field, compiler, true))
    }
}

impl Compile<format::Toward> for Toward {
    fn compile(written: &format::Toward, field: &str, compiler: &mut Compiler) -> Self {
        let keys = match &written.0 {
            TextOr::Text(name) => {
                return Self::Place(Place::compile(
                    &format::Place(TextOr::Text(name.clone())),
                    field,
                    compiler,
                ));
            }
            TextOr::Object(keys) => keys,
        };
        let PlaceOrSearch { x, y, z, near, r#if, limit, around, sort, dead } = &**keys;
        let is_search =
            [near, r#if, limit, sort].iter().any(|key| key.is_some()) || around.is_some() || dead.is_some();
        if let (Some(x), Some(y), false) = (x.clone(), y.clone(), is_search) {
            return Self::Place(Place::At(Box::new(Compile::compile(
                &Coordinates { x, y, z: z.clone() },
                field,
                compiler,
            ))));
        }
        if x.is_some() || y.is_some() || z.is_some() {
            compiler.refuse(
                field,
                "is neither a place nor a search; give it x and y, or else the keys of a search",
            );
        }
        let [near, r#if, limit, sort] = [near, r#if, limit, sort].map(Option::clone);
        let had_it = compiler.has_it;
        let found =
            search(compiler, field, &Near { near, r#if, limit, around: around.clone(), sort, dead: *dead });
        compiler.has_it = had_it;
        Self::First(found)
    }
}
