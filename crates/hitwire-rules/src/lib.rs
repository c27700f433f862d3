//! A config, checked and compiled. [`format`] is a pack as its author writes it, and [`program`] as it runs.

#[macro_use]
mod actions;
mod budget;
mod compile;
pub mod costs;
pub mod format;
pub mod program;

use format::Pack;
use hitwire_mechanics::{AllSettings, Settings};
use hitwire_model::{Report, Table};
use program::Library;
use serde::Serialize;

pub use budget::Budget;
pub use compile::{Vocabulary, vocabulary};

/// The packs of a config, as they were written.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSettings {
    pub packs: Vec<Pack>,
    pub pack_params: Table<Table<f64>>,
    pub budget: Option<Budget>,
}

/// Checked settings, with their packs compiled. They never change: `configure` replaces them.
pub struct Rules {
    pub mechanics: AllSettings,
    pub written: PackSettings,
    pub library: Library,
}

impl Rules {
    /// The fuel that each pack may spend in each 1/60 s, if there is a budget.
    pub fn budget(&self) -> Option<u64> {
        self.written.budget?.fuel()
    }

    /// They are fit to run only if nothing is added to `reports`.
    pub fn compile(
        mechanics: AllSettings,
        written: PackSettings,
        reports: &mut Vec<Report>,
        warnings: &mut Vec<Report>,
    ) -> Self {
        macro_rules! check {
            ($($field:ident: $type:ty,)*) => {
                $(if let Some(settings) = &mechanics.$field {
                    settings.check(reports);
                    settings.warn(warnings);
                })*
            };
        }
        hitwire_mechanics::with_mechanics!(check);
        let library = compile::library(&written.packs, &written.pack_params, reports, warnings);
        Self { mechanics, written, library }
    }
}
