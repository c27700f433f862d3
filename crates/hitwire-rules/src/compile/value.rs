//! Compiles the values of actions' keys.

use super::Compiler;
use super::scope::party_named;
use super::size;
use crate::format::{self, Party, Pool, Written};
use crate::program::{ColorFormula, EffectId, Formula, Piece, Template};
use hitwire_expr::{Expr, Type};
use hitwire_model::print::quote;
use hitwire_model::{Color, Name, NotificationStyle, Table, Tags, Text};

/// What is compiled from a `W`. After a problem, which it reports, it gives a stand-in.
pub(super) trait Compile<W> {
    fn compile(written: &W, field: &str, compiler: &mut Compiler) -> Self;
}

macro_rules! taken_as_written {
    ($($type:ty),*) => {$(
        impl Compile<Self> for $type {
            fn compile(written: &Self, _: &str, _: &mut Compiler) -> Self {
                Clone::clone(written)
            }
        }
    )*};
}
taken_as_written!(bool, Name, Text, Tags, Party, Pool, NotificationStyle);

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
        let effect = compiler.effect_named(name);
        effect.map_err(|cause| compiler.refuse(field, &format!("is wrong: {cause}"))).unwrap_or_default()
    }
}

/// Such as "#ff8800", or "red" and "ff8800", which are no expressions.
fn is_meant_as_color(text: &str) -> bool {
    let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with('#') || is_word && !is_number && !matches!(text, "stacks" | "time")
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
            pieces.extend(match text[at..at + length].trim().strip_suffix(".name").and_then(party_named) {
                Some(party) => Some(Piece::Name(party)),
                None => compiler
                    .expression(field, text, at..at + length)
                    .map(|expr| Piece::Value(compiler.placed(field, expr))),
            });
            at += length + 1;
        }
        pieces.push(Piece::Literal(literal));
        Self(pieces)
    }
}
