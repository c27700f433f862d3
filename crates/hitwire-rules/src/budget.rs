use hitwire_model::{PlainOr, expected};
use serde::{Deserialize, Deserializer, Serialize};

/// What `true` stands for. On 2,000 entities, the costliest example pack runs dry with 70,000.
const USUAL_FUEL: u64 = 80_000;
const MAX_FUEL: u64 = 10_000_000;

/// An allowance of fuel for each pack in each 1/60 s, shared by all calls. `true` is 80,000.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Budget {
    Switch(bool),
    Custom(CustomBudget),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct CustomBudget {
    /// For each pack, in each 1/60 s.
    #[cfg_attr(feature = "schema", schemars(range(min = 100, max = 10_000_000)))]
    fuel: u64,
}

impl Budget {
    /// For each pack, in each 1/60 s.
    pub fn fuel(self) -> Option<u64> {
        match self {
            Self::Switch(is_on) => is_on.then_some(USUAL_FUEL),
            Self::Custom(CustomBudget { fuel }) => Some(fuel),
        }
    }
}

impl<'de> Deserialize<'de> for Budget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match PlainOr::deserialize(deserializer)? {
            PlainOr::Bool(is_on) => Ok(Self::Switch(is_on)),
            PlainOr::Object(custom @ CustomBudget { fuel: 100..=MAX_FUEL }) => Ok(Self::Custom(custom)),
            _ => Err(expected("true, false, or {\"fuel\": n} with n from 100 to 10,000,000")),
        }
    }
}
