use super::Table;
use crate::read::Plain;
use crate::reads_as;
use serde::Serialize;

/// Any JSON, which hitwire only passes on.
#[derive(Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Table<Json>),
}

reads_as!(Json, Self::Null, |node| match node.exact() {
    Plain::Null => Ok(Self::Null),
    Plain::Bool(value) => Ok(Self::Bool(value)),
    Plain::Number(_) => f64::read(node).map(Self::Number),
    Plain::Text(text) | Plain::Mended(text) => Ok(Self::Text(text.into())),
    Plain::List => Vec::read(node).map(Self::List),
    Plain::Object => Table::read(node).map(Self::Object),
});
