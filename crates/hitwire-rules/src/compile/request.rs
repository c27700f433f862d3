//! Compiles what a pack asks of the built-in mechanics and of the game.

use super::Compiler;
use super::value::{Compile, given};
use crate::format::{self, Coordinates, Written};
use crate::program::{EffectId, Formula, Push, Summon};
use crate::stats::StatId;
use hitwire_mechanics::Request;
use hitwire_model::print::quote;
use hitwire_model::{DisguiseSpec, FindingCode, Name, PlainOr, Role};
use std::sync::Arc;

const MAX_SUMMONS: u64 = 64;

fn warn_of_form(compiler: &mut Compiler, field: &str, form: &str, is_known: bool) {
    if !is_known {
        compiler.warn(
            FindingCode::UnknownForm,
            field,
            &format!("is {}, which the config has no form of, so it does nothing; add the form", quote(form)),
        );
    }
}

impl Compile<Name> for Request {
    fn compile(form: &Name, field: &str, compiler: &mut Compiler) -> Self {
        let settings = compiler.mechanics.shape_changer.as_ref();
        warn_of_form(
            compiler,
            field,
            form,
            settings.is_some_and(|settings| settings.forms.get(form).is_some()),
        );
        Self::Shape(form.clone())
    }
}

impl Compile<Written> for Request {
    fn compile(written: &Written, field: &str, compiler: &mut Compiler) -> Self {
        let Written::Text(form) = written else {
            if !matches!(written, Written::Bool(true)) {
                compiler.refuse(field, "must be true, or the name of a form");
            }
            return Self::Evolve(None);
        };
        let settings = compiler.mechanics.digivolution.as_ref();
        warn_of_form(
            compiler,
            field,
            form,
            settings.is_none_or(|settings| settings.forms.iter().any(|known| *known.name == **form)),
        );
        Self::Evolve(Some(Name::clipped(form)))
    }
}

impl Compile<PlainOr<Box<DisguiseSpec>>> for Request {
    fn compile(written: &PlainOr<Box<DisguiseSpec>>, field: &str, compiler: &mut Compiler) -> Self {
        match written {
            PlainOr::Object(spec) => {
                return Self::Disguise(Some(Arc::new(spec.scaled(compiler.pack().unit))));
            }
            PlainOr::Bool(false) => {}
            _ => compiler.refuse(
                field,
                "must be {\"prop\": name, \"radius\": distance}, or false to drop the disguise",
            ),
        }
        Self::Disguise(None)
    }
}

impl Compile<PlainOr<Box<Coordinates>>> for Push {
    fn compile(written: &PlainOr<Box<Coordinates>>, field: &str, compiler: &mut Compiler) -> Self {
        let distance = match written {
            PlainOr::Object(offset) => return Self::By(Compile::compile(&**offset, field, compiler)),
            PlainOr::Bool(value) => Written::Bool(*value),
            PlainOr::Number(number) => Written::Number(*number),
            PlainOr::Text(text) => Written::Text(text.clone()),
        };
        Self::Away(Formula::compile(&distance, field, compiler))
    }
}

impl Compile<Box<format::Summon>> for Box<Summon> {
    fn compile(written: &Box<format::Summon>, _: &str, compiler: &mut Compiler) -> Self {
        let effect = |compiler: &mut Compiler, _, name: &Name| given(name, "", compiler, false);
        let mut effects =
            compiler.each("summon.effects", written.effects.as_deref().unwrap_or_default(), effect);
        effects.retain(|&effect| effect != EffectId::ABSENT);
        for (name, _) in written.stats.iter().flat_map(|stats| stats.iter()).take(256) {
            compiler.stat_at(&format!("summon.stats.{name}"), name, StatId::SPEED);
        }
        for (key, is_given) in
            [("summon.kind", written.kind.is_some()), ("summon.maxHealth", written.max_health.is_some())]
        {
            if !is_given && written.copy.is_none() {
                compiler.refuse(key, "is missing, but required; add it, or a `copy` that gives it");
            }
        }
        let of_team = |role: &Role| written.team.as_ref() == Some(role.tag().name());
        Self::new(Summon {
            team: written.team.clone(),
            copy: Compile::compile(&written.copy, "summon.copy", compiler),
            kind: written.kind.clone(),
            role: written.role.or([Role::Player, Role::Enemy, Role::Neutral].into_iter().find(of_team)),
            name: written.name.clone(),
            tags: written.tags.clone().unwrap_or_default(),
            effects,
            max_health: Compile::compile(&written.max_health, "summon.maxHealth", compiler),
            at: Compile::compile(&written.at, "summon.at", compiler),
            stats: Compile::compile(&written.stats, "summon.stats", compiler),
            seconds: compiler.number("summon.seconds", &written.seconds),
            max: {
                if let Some(Written::Number(max)) = written.max
                    && !(1.0..=MAX_SUMMONS as f64).contains(&max)
                {
                    compiler.refuse("summon.max", "must be from 1 to 64");
                }
                compiler.number("summon.max", &written.max)
            },
        })
    }
}
