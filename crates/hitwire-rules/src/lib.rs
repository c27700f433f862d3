//! A config, checked and compiled. [`format`] is a pack as its author writes it, and [`program`] as it runs.

#[macro_use]
mod actions;
mod budget;
mod catalog;
mod compile;
pub mod costs;
pub mod format;
mod game;
pub mod program;
pub mod stats;

use format::Pack;
use hitwire_mechanics::{AllSettings, Registered, Settings, each_mechanic};
use hitwire_model::{Name, Report, Table, Up};
use program::Library;
use serde::Serialize;

pub use budget::{Budget, USUAL_FUEL};
pub use catalog::CatalogEntry;
pub use compile::{Lack, MAX_PACKS, Vocabulary, vocabulary};
pub use game::Game;

/// The packs of a config, as they were written.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSettings {
    pub game: Option<Game>,
    pub packs: Vec<Pack>,
    pub pack_params: Table<Table<format::ParamValue>>,
    pub budget: Option<Budget>,
    pub stats: Option<Table<format::StatDeclaration>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub annotate: bool,
    /// The ids of packs that are installed but not loaded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dormant: Vec<Name>,
    /// Whether `restore` and `rewind` keep this config. A snapshot leaves it out, as it is about a world and not its state.
    #[serde(skip)]
    pub pinned: bool,
}

impl PackSettings {
    /// The game's units in a metre.
    pub fn metre(&self) -> f64 {
        self.game.as_ref().and_then(|game| game.metre).map_or(1.0, |metre| metre.get())
    }

    pub fn up(&self) -> Up {
        self.game.as_ref().and_then(|game| game.up).unwrap_or_default()
    }
}

/// Checked settings, with their packs compiled. They never change: `configure` replaces them.
pub struct Rules {
    pub mechanics: AllSettings,
    pub written: PackSettings,
    pub library: Library,
}

impl Rules {
    /// The fuel that all mods together may spend in each 1/60 s, if there is a budget.
    pub fn budget(&self) -> Option<u64> {
        self.written.budget.as_ref()?.fuel()
    }

    /// Whether an effect that is not loaded is of a pack that may yet be.
    pub fn expects(&self, effect: &str) -> bool {
        effect.split_once(':').is_some_and(|(id, _)| self.written.dormant.iter().any(|known| &**known == id))
    }

    /// Whether directives say whose they are, and blocked hits are told of.
    #[inline]
    pub fn annotates(&self) -> bool {
        self.written.annotate
    }

    /// They are fit to run only if nothing is added to `reports`, whose paths start at their packs. The first `own` packs are the game's.
    pub fn compile(
        mechanics: AllSettings,
        written: PackSettings,
        own: usize,
        reports: &mut Vec<Report>,
        warnings: &mut Vec<Report>,
    ) -> Self {
        each_mechanic!(|M| if let Some(settings) = M::settings(&mechanics) {
            settings.check(reports);
            settings.warn(warnings);
        });
        let library = compile::library(&mechanics, &written, own, reports, warnings);
        Self { mechanics, written, library }
    }
}
