use hitwire_model::{Scalar, expected};
use serde::{Deserialize, Deserializer, Serialize};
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

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::unquoted(deserializer)? {
            Scalar::Number(number) => Ok(Self::Number(number)),
            Scalar::Bool(value) => Ok(Self::Bool(value)),
            Scalar::Text(text) => Ok(Self::Text(text)),
            Scalar::Other => Err(expected("a number, true, false or an expression in quotes")),
        }
    }
}
