//! Compiles the values of actions' keys.

use super::Compiler;
use super::link::Sort;
use super::names::{parties, party_named};

use super::size;
use crate::format::{self, ByTag, FromPool, Party, Pool, Written};
use crate::program::{
    Abilities, ColorFormula, Coordinates, EffectId, Formula, Gift, GivenVars, Offered, Piece, Place,
    Quantities, Quantity, Removal, Template,
};
use crate::stats::StatId;
use hitwire_expr::{Expr, Type};
use hitwire_model::print::quote;
use hitwire_model::suggest::suggest;
use hitwire_model::{Color, Name, NotificationStyle, PlainOr, Table, Tag, Tags, Text, TextOr};

/// What is compiled from a `W`. After a problem, which it reports, it gives a stand-in.
pub(super) trait Compile<W> {
    fn compile(written: &W, field: &str, compiler: &mut Compiler) -> Self;
}

/// What needs no compiling.
trait Plain: Clone {}
impl Plain for bool {}
impl Plain for Name {}
impl Plain for Tag {}
impl Plain for Tags {}
impl Plain for Pool {}
impl Plain for NotificationStyle {}

impl<T: Plain> Compile<T> for T {
    fn compile(written: &Self, _: &str, _: &mut Compiler) -> Self {
        written.clone()
    }
}

/// An action's only texts, other than templates, are the keys of assets.
impl Compile<Self> for Text {
    fn compile(key: &Self, _: &str, compiler: &mut Compiler) -> Self {
        compiler.pack().asset(key)
    }
}

impl<W, T: Compile<W>> Compile<Option<W>> for Option<T> {
    #[inline(never)]
    fn compile(written: &Option<W>, field: &str, compiler: &mut Compiler) -> Self {
        written.as_ref().map(|written| T::compile(written, field, compiler))
    }
}

impl Compile<Written> for Formula {
    fn compile(written: &Written, field: &str, compiler: &mut Compiler) -> Self {
        compiler.formula(field, written, Type::Number)
    }
}

impl Compile<Table<Written>> for Table<Formula> {
    fn compile(data: &Table<Written>, field: &str, compiler: &mut Compiler) -> Self {
        compiler.check_count(field, data.len(), 256);
        if data.len() > 256 {
            return Self::default();
        }
        data.map(|_, key, value| Formula::compile(value, &format!("{field}.{key}"), compiler))
    }
}

impl Compile<Name> for EffectId {
    fn compile(name: &Name, field: &str, compiler: &mut Compiler) -> Self {
        let (id, own_name) =
            name.split_once(':').unwrap_or((&compiler.library.packs[compiler.pack].id, name));
        compiler.applying =
            compiler.packs.iter().find(|pack| &*pack.id == id).and_then(|pack| pack.effects.get(own_name));
        if compiler.is_absent(name) {
            return Self::ABSENT;
        }
        let effect = compiler.effect_named(name);
        effect.map_err(|cause| compiler.refuse(field, &format!("is wrong: {cause}"))).unwrap_or_default()
    }
}

/// An effect that an action hands out.
pub(super) fn given(name: &Name, field: &str, compiler: &mut Compiler, is_launched: bool) -> EffectId {
    compiler.provide(Sort::Effect, &full_name(name, compiler));
    let effect = EffectId::compile(name, field, compiler);
    if compiler.applying.is_some_and(|effect| effect.shot.is_some() != is_launched) {
        let fault = if is_launched {
            "is no shot; give that effect a `shot`, or `apply` it"
        } else {
            "is a shot, which no entity holds; `launch` it"
        };
        compiler.refuse(field, &format!("is {}, which {fault}", quote(name)));
    }
    effect
}

impl Compile<TextOr<ByTag>> for Abilities {
    fn compile(written: &TextOr<ByTag>, field: &str, compiler: &mut Compiler) -> Self {
        let (abilities, name) = match written {
            TextOr::Text(name) => {
                (Self::Named(EffectId::compile(name, field, compiler)), full_name(name, compiler))
            }
            TextOr::Object(ByTag { tag }) => (Self::Tagged(tag.clone()), tag.name().to_string()),
        };
        if matches!(abilities, Self::Tagged(_)) {
            compiler.need(Sort::Tag, &name, field);
        } else if compiler.applying.is_some_and(|effect| effect.r#use.is_none()) {
            compiler.refuse(
                field,
                &format!("is {}, which is no ability; give that effect a `use`", quote(&name)),
            );
        }
        if field == "cast" {
            compiler.provide(Sort::Caster, &name);
        }
        abilities
    }
}

fn full_name(name: &str, compiler: &Compiler) -> String {
    if name.contains(':') { name.into() } else { format!("{}:{name}", compiler.pack().id) }
}

impl Compile<TextOr<FromPool>> for Gift {
    fn compile(written: &TextOr<FromPool>, field: &str, compiler: &mut Compiler) -> Self {
        match written {
            TextOr::Text(name) => Self::Effect(given(name, field, compiler, false)),
            TextOr::Object(FromPool { pool }) => Self::Draw(Offered::compile(pool, field, compiler).0),
        }
    }
}

impl Compile<Name> for Offered {
    fn compile(pool: &Name, _: &str, compiler: &mut Compiler) -> Self {
        compiler.provide(Sort::Pool, pool);
        Self(pool.clone())
    }
}

impl Compile<Self> for Party {
    fn compile(&party: &Self, field: &str, compiler: &mut Compiler) -> Self {
        if let Err(why) = compiler.check_party(party) {
            compiler.refuse(
                field,
                &format!("is {}, which {why}", if party == Self::It { "\"it\"" } else { "\"owner\"" }),
            );
        }
        party
    }
}

impl Compile<format::Coordinates> for Coordinates {
    fn compile(written: &format::Coordinates, field: &str, compiler: &mut Compiler) -> Self {
        let axes = [("x", Some(&written.x)), ("y", Some(&written.y)), ("z", written.z.as_ref())];
        Self(
            axes.map(|(axis, written)| {
                Some(Formula::compile(written?, &format!("{field}.{axis}"), compiler))
            }),
        )
    }
}

impl Compile<format::Place> for Place {
    fn compile(written: &format::Place, field: &str, compiler: &mut Compiler) -> Self {
        let name = match &written.0 {
            TextOr::Object(coordinates) => {
                return Self::At(Box::new(Compile::compile(&**coordinates, field, compiler)));
            }
            TextOr::Text(name) => name,
        };
        if let Some(party) = party_named(name) {
            return Self::Party(Party::compile(&party, field, compiler));
        }
        if &**name != "point" {
            let fix = suggest(name, &mut parties().chain(["point"]));
            compiler.refuse(field, &format!("is {}, which is no place; {fix}", quote(name)));
        } else if !compiler.has_point() {
            compiler.refuse(
                field,
                "is \"point\", which only a \"use\" rule or a shot has; name a party, or give {\"x\", \"y\"}",
            );
        }
        Self::Point
    }
}

impl Compile<Table<Written>> for GivenVars {
    fn compile(values: &Table<Written>, field: &str, compiler: &mut Compiler) -> Self {
        let vars = compiler.applying.map(|effect| &effect.vars);
        let mut given = Vec::new();
        for (name, value) in values.iter().take(65) {
            let field = format!("{field}.{name}");
            if let Some(vars) = vars.filter(|vars| vars.position(name).is_none()) {
                compiler.refuse(
                    &field,
                    &format!("is not in the vars of the effect that is applied; {}", vars.suggest(name)),
                );
            }
            given.push((
                vars.and_then(|vars| vars.position(name)).unwrap_or_default(),
                Formula::compile(value, &field, compiler),
            ));
        }
        Self(given)
    }
}

impl Compile<Table<Written>> for Quantities {
    fn compile(amounts: &Table<Written>, key: &str, compiler: &mut Compiler) -> Self {
        compiler.check_count(key, amounts.len(), 64);
        let quantity = |(name, amount): &(Name, Written)| {
            let field = format!("{key}.{name}");
            let quantity = match &**name {
                "stamina" => Quantity::Stamina,
                "health" if key != "change" => Quantity::Health,
                "health" => {
                    compiler.refuse(&field, "cannot be changed so; use `heal` or `damage`");
                    return None;
                }
                _ => Quantity::Base(compiler.stat_at(&field, name, StatId::MAX_HEALTH)?),
            };
            if key != "change" {
                compiler.provide(Sort::Reader, name);
            }
            Some((quantity, Formula::compile(amount, &field, compiler)))
        };
        Self(amounts.iter().take(64).filter_map(quantity).collect())
    }
}

impl Compile<PlainOr<ByTag>> for Removal {
    fn compile(written: &PlainOr<ByTag>, field: &str, compiler: &mut Compiler) -> Self {
        match written {
            PlainOr::Text(name) => Self::Effect(EffectId::compile(&Name::clipped(name), field, compiler)),
            PlainOr::Object(ByTag { tag }) => {
                compiler.need(Sort::Tag, tag.name(), field);
                Self::Tagged(tag.clone())
            }
            other => {
                if !matches!(other, PlainOr::Bool(true)) {
                    compiler
                        .refuse(field, "must be an effect's name, {\"tag\": tag}, or true for this instance");
                }
                Self::ThisInstance
            }
        }
    }
}

/// Such as "#ff8800", or "red" and "ff8800", which are no expressions.
fn is_meant_as_color(text: &str) -> bool {
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with('#')
        || is_word && !is_number && !matches!(text, "stacks" | "time" | "remaining" | "remainingTurns")
}

impl Compile<Written> for ColorFormula {
    fn compile(written: &Written, field: &str, compiler: &mut Compiler) -> Self {
        Self(match written {
            Written::Text(text) if is_meant_as_color(text) => {
                let color = Color::parse(text).unwrap_or_else(|| {
                    compiler.refuse(
                        field,
                        &format!("is {}, but must be a colour such as \"#ff8800\"", quote(text)),
                    );
                    Color::WHITE
                });
                compiler.placed(field, Expr::constant(color.0.into(), Type::Number))
            }
            _ => Formula::compile(written, field, compiler),
        })
    }
}

impl Compile<format::Template> for Template {
    /// Splits text at each `{expression}`. `{{` and `}}` stand for the braces themselves.
    fn compile(text: &format::Template, field: &str, compiler: &mut Compiler) -> Self {
        let (mut pieces, mut literal, mut at) = (Vec::new(), String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let is_doubled = text[at..].starts_with("{{") || text[at..].starts_with("}}");
            at += next.len_utf8() + usize::from(is_doubled);
            if next != '{' || is_doubled {
                literal.push(next);
                continue;
            }
            let Some(length) = text[at..].find('}') else {
                let (shown, column) = (quote(text), text[..at].chars().count());
                let fix = "add }, or write {{ for a brace";
                compiler.refuse(
                    field,
                    &format!("is {shown}, and the {{ at column {column} is never closed; {fix}"),
                );
                break;
            };
            if !compiler.grow(size::PLACEHOLDER) {
                break;
            }
            pieces.push(Piece::Literal(std::mem::take(&mut literal)));
            let placeholder = text[at..at + length].trim();
            let key = Name::clipped(placeholder);
            pieces.extend(
                match placeholder
                    .strip_suffix(".name")
                    .and_then(party_named)
                    .filter(|&party| compiler.check_party(party).is_ok())
                {
                    Some(party) => Some(Piece::Name(key, party)),
                    None => compiler
                        .expression(field, text, at..at + length)
                        .map(|expr| Piece::Value(key, compiler.placed(field, expr))),
                },
            );
            at += length + 1;
        }
        pieces.push(Piece::Literal(literal));
        Self { pieces, written: Text::clipped(text) }
    }
}
