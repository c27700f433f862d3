//! A world's settings, and the rules that are compiled from them.

mod load;

use crate::error::Result;
use crate::mechanics::black_flash::BlackFlashSettings;
use crate::mechanics::digivolution::DigivolutionSettings;
use crate::mechanics::shape_changer::ShapeChangerSettings;
use crate::packs::{Library, Pack};
use crate::roll::{Seed, hash};
use hitwire_json::{Node, Report, Table, Writer, to_json};
use serde::Serialize;
use std::cell::OnceCell;

pub(crate) use load::parse;

/// A config is checked no further once it has this many problems.
pub(crate) const MOST_PROBLEMS: usize = 50;

/// Raised whenever the same seed and calls would give other results.
const RULES_VERSION: u32 = 1;

/// The settings that change only what is seen and heard. `configHash` leaves them out.
const COSMETIC: &[&str] = &[
    "streakChatMessage",
    "enableNotification",
    "notificationMessage",
    "notificationStyle",
    "notificationIcon",
    "enableSound",
    "soundEventId",
    "soundVolume",
    "redParticlePercent",
    "blackParticlePercent",
    "hitSplatDurationSeconds",
    "useCustomHud",
    "hudDurationSeconds",
    "hudUiPath",
    "hudIconPath",
    "digivolutionMusicVolume",
    "colors",
    "show",
    "emit",
    "$schema",
];

/// A config with every default filled in, less its seed.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    pub black_flash: Option<BlackFlashSettings>,
    pub digivolution: Option<DigivolutionSettings>,
    pub shape_changer: Option<ShapeChangerSettings>,
    pub packs: Vec<Pack>,
    pub pack_params: Table<Table<f64>>,
}

/// Checked settings, with their packs compiled. They never change: `configure` replaces them.
pub(crate) struct Rules {
    pub settings: Settings,
    pub library: Library,
    quoted_json: OnceCell<String>,
    hash: OnceCell<u64>,
}

/// An accepted config.
pub(crate) struct Loaded {
    pub rules: Rules,
    pub seed: Option<Seed>,
    pub warnings: Vec<String>,
}

impl Loaded {
    /// Loads a config that is an object, or the text of a file.
    pub fn from_node(config: Node) -> Result<Self> {
        load::load(config.as_root())
    }
}

impl Rules {
    /// Checks what no one value can show, such as a link to a missing form.
    fn compile(settings: Settings, reports: &mut Vec<Report>) -> Self {
        settings.digivolution.iter().for_each(|digivolution| digivolution.check(reports));
        settings.shape_changer.iter().for_each(|shape_changer| shape_changer.check(reports));
        let library = Library::compile(&settings.packs, &settings.pack_params, reports);
        Self { settings, library, quoted_json: OnceCell::new(), hash: OnceCell::new() }
    }

    pub fn json(&self) -> String {
        let mut writer = Writer::omitting(&[]);
        writer.write(&self.settings);
        writer.text
    }

    /// The settings as a snapshot holds them: one JSON string, which a restore can compare unparsed.
    pub fn quoted_json(&self) -> &str {
        self.quoted_json.get_or_init(|| to_json(&self.json()))
    }

    /// Covers the gameplay settings and the rules version.
    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let settings = &self.settings;
            let mut writer = Writer::omitting(COSMETIC);
            writer.write(&RULES_VERSION);
            writer.write(&settings.black_flash);
            writer.write(&settings.digivolution);
            writer.write(&settings.shape_changer.as_ref().map(ShapeChangerSettings::without_names));
            // By id and with their params settled, as neither load order nor who set a param matters.
            for pack in &self.library.packs {
                writer.write(&*pack.id);
                writer.write(&pack.params);
                writer.write(&settings.packs[pack.listed_at].effects);
            }
            hash(&writer.text)
        })
    }
}
