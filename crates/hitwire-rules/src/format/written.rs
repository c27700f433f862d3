use hitwire_model::read::{Plain, expected};
use hitwire_model::reads_as;
use serde::Serialize;
use std::sync::Arc;

/// A number, a boolean, or an expression such as "hit.dealt * p.steal".
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Expr"))]
#[serde(untagged)]
pub enum Written {
    Number(f64),
    Bool(bool),
    Text(Arc<str>),
}

reads_as!(Written, Self::Bool(false), |node| match node.unquoted()? {
    Plain::Number(number) => Ok(Self::Number(number)),
    Plain::Bool(value) => Ok(Self::Bool(value)),
    Plain::Text(text) => Ok(Self::Text(text.into())),
    _ => Err(expected("a number, true, false or an expression in quotes")),
});
