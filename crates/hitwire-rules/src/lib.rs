//! A config, checked and compiled. [`format`] is a pack as its author writes it, and [`program`] as it runs.

#[macro_use]
mod actions;
mod budget;
mod catalog;
mod compile;
pub mod costs;
pub mod format;
pub mod program;
pub mod stats;

use format::Pack;
use hitwire_mechanics::{AllSettings, Registered, Settings, each_mechanic};
use hitwire_model::{Report, Table};
use program::Library;
use serde::Serialize;

pub use budget::Budget;
pub use catalog::CatalogEntry;
pub use compile::{Vocabulary, vocabulary};

/// The packs of a config, as they were written.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSettings {
    pub packs: Vec<Pack>,
    pub pack_params: Table<Table<format::ParamValue>>,
    pub budget: Option<Budget>,
    pub stats: Option<Table<format::StatDeclaration>>,
    /// `None` rather than `false`, so that a config without it is saved as it always was.
    pub annotate: Option<bool>,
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

    /// Whether directives say whose they are, and blocked hits are told of.
    #[inline]
    pub fn annotates(&self) -> bool {
        self.written.annotate.is_some()
    }

    /// Whether it has what only snapshot format 2 can hold.
    pub fn needs_format_2(&self) -> bool {
        let mut needs = self.budget().is_some() || self.has_named_stats();
        each_mechanic!(
            |M| needs |= M::settings(&self.mechanics).is_some_and(|settings| settings.needs_format_2())
        );
        needs
    }

    /// Whether its game or any of its packs can know stats by name.
    pub fn has_named_stats(&self) -> bool {
        self.written.stats.is_some() || self.written.packs.iter().any(|pack| pack.format == 2)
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
        let library = compile::library(&mechanics, &written, reports, warnings);
        Self { mechanics, written, library }
    }
}
