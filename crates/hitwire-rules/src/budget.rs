use hitwire_model::read::{Read, expected};
use hitwire_model::{Name, Names, PlainOr, reads_as};
use serde::Serialize;

/// What `true` stands for. A crowd of 400 that all carry an aura needs two thirds of it.
pub const USUAL_FUEL: u64 = 270_000;
const MAX_FUEL: u64 = 10_000_000;

/// One allowance of work for all mods together. `true` is 270,000 fuel for each 1/60 s.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Budget {
    Switch(bool),
    Custom(CustomBudget),
}

#[derive(Clone, Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct CustomBudget {
    /// For each 1/60 s. By default, 270,000.
    #[cfg_attr(feature = "schema", schemars(range(min = 100, max = 10_000_000)))]
    fuel: Option<u64>,
    /// The ids of the game's own packs, which are under no budget.
    except: Option<Names>,
}

impl Budget {
    /// For each 1/60 s.
    pub fn fuel(&self) -> Option<u64> {
        match self {
            Self::Switch(is_on) => is_on.then_some(USUAL_FUEL),
            Self::Custom(custom) => custom.fuel.or(Some(USUAL_FUEL)),
        }
    }

    pub fn excepts(&self, pack: &Name) -> bool {
        matches!(self, Self::Custom(CustomBudget { except: Some(except), .. }) if except.contains(pack))
    }
}

reads_as!(Budget, Self::Switch(false), |node| match PlainOr::read(node)? {
    PlainOr::Bool(is_on) => Ok(Self::Switch(is_on)),
    PlainOr::Object(custom @ CustomBudget { fuel: None | Some(100..=MAX_FUEL), .. }) =>
        Ok(Self::Custom(custom)),
    _ => Err(expected("true, false, or {\"fuel\": n, \"except\": [ids]} with n from 100 to 10,000,000")),
});
