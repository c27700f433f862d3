use super::Name;
use crate::world::Slot;
use hitwire_json::{Scalar, expected, number_text, quote};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

/// A string or a safe integer, chosen by the host and returned as given. `7` and `"7"` differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Id {
    /// A safe integer.
    Number(i64),
    /// At most 256 characters.
    Text(Name),
}

impl Id {
    /// As JavaScript's `String(id)`.
    pub(crate) fn to_name(&self) -> Name {
        match self {
            Self::Number(number) => number_text(*number as f64).as_str().into(),
            Self::Text(text) => text.clone(),
        }
    }

    /// As a message shows it.
    pub(crate) fn quoted(&self) -> String {
        match self {
            Self::Number(number) => number_text(*number as f64),
            Self::Text(text) => quote(text),
        }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::exact(deserializer)? {
            Scalar::Number(number) if number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER => {
                Ok(Self::Number(number as i64))
            }
            Scalar::Text(text) => Name::checked(text).map(Self::Text),
            _ => Err(expected("an id: a safe integer, or text with no lone surrogate")),
        }
    }
}

/// An entity in an Output: its slot, which [`World::json`](crate::World::json) writes as its id.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Id", inline, description = ""))]
pub struct Who(pub Slot);

impl Serialize for Who {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        hitwire_json::reference(self.0, serializer)
    }
}
