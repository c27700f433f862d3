//! A config as text: reading it, writing it back, and its hash.

mod load;

use crate::json::{Node, Omit, Writer, to_json};
use hitwire_mechanics::AllSettings;
use hitwire_model::roll::{Seed, hash};
use hitwire_model::{Diagnostic, Result};
use hitwire_rules::{PackSettings, Rules};
use serde::Serialize;
use std::sync::{Arc, OnceLock};

/// Raised whenever the same seed and calls would give other results.
const RULES_VERSION: u32 = 2;
/// What a state's hash takes the version to be, so that recordings of every release still replay.
const FIRST_RULES_VERSION: u32 = 1;

/// Checked settings with their packs compiled. Its copies share one, so that many worlds can.
#[derive(Clone)]
pub struct Config(Arc<Loaded>);

struct Loaded {
    rules: Arc<Rules>,
    seed: Option<Seed>,
    warnings: Vec<Diagnostic>,
    quoted_json: OnceLock<String>,
    hash: OnceLock<u64>,
    settings_hash: OnceLock<u64>,
}

/// A config with every default filled in, less its seed.
#[derive(Serialize)]
struct Resolved<'r>(&'r AllSettings, &'r PackSettings);

impl Config {
    /// Loads JSON: an object, or a string with the text of a file.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_node(load::parse(json)?.root())
    }

    pub(crate) fn from_node(config: Node) -> Result<Self> {
        hitwire_model::memory::require_headroom()?;
        let (rules, seed, warnings) = load::load(config.as_root())?;
        let (quoted_json, hash, settings_hash) = Default::default();
        Ok(Self(Arc::new(Loaded {
            rules: Arc::new(rules),
            seed,
            warnings,
            quoted_json,
            hash,
            settings_hash,
        })))
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.0.rules
    }

    pub fn seed(&self) -> Option<&Seed> {
        self.0.seed.as_ref()
    }

    /// What was ignored in its files.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    fn settings_json(&self) -> String {
        let mut writer = Writer::omitting(Omit::Absent);
        writer.write(&Resolved(&self.0.rules.mechanics, &self.0.rules.written));
        writer.text
    }

    /// With this seed and every default, and no file text.
    pub fn json(&self, seed: &Seed) -> String {
        format!("{{\"seed\":{},{}", to_json(seed), self.settings_json().trim_start_matches('{'))
    }

    /// The settings as a snapshot holds them: one JSON string, which a restore can compare unparsed.
    pub(crate) fn quoted_json(&self) -> &str {
        self.0.quoted_json.get_or_init(|| to_json(&self.settings_json()))
    }

    /// Covers the gameplay settings and the rules version.
    pub fn hash(&self) -> u64 {
        *self.0.hash.get_or_init(|| hash(&gameplay_text(&self.0.rules, RULES_VERSION)))
    }

    /// Covers the gameplay settings alone.
    pub(crate) fn settings_hash(&self) -> u64 {
        *self.0.settings_hash.get_or_init(|| hash(&gameplay_text(&self.0.rules, FIRST_RULES_VERSION)))
    }

    /// Every effect as its pack describes it for people, by pack id and then name.
    pub fn catalog_json(&self) -> String {
        to_json(&self.0.rules.catalog())
    }
}

fn gameplay_text(rules: &Rules, version: u32) -> String {
    /// These count even when they are off. A later one must not, or it would change every hash.
    const FIRST_MECHANICS: [&str; 3] = ["black_flash", "digivolution", "shape_changer"];

    let mut writer = Writer::omitting(Omit::AbsentAndCosmetic);
    writer.write(&version);
    macro_rules! write_settings {
        ($(#[$doc:meta] $key:ident: $type:ty,)*) => {$(
            if rules.mechanics.$key.is_some() || FIRST_MECHANICS.contains(&stringify!($key)) {
                writer.write(&rules.mechanics.$key);
            }
        )*};
    }
    hitwire_mechanics::with_config_keys!(write_settings);
    // By id and with their params settled, as neither load order nor who set a param matters.
    for pack in &rules.library.packs {
        writer.write(&*pack.id);
        writer.write(&pack.params);
        let written = &rules.written.packs[pack.listed_at];
        writer.write(&written.effects);
        if pack.is_format_2 {
            writer.write(&written.format);
            writer.write(&written.stats);
        }
    }
    if rules.written.stats.as_ref().is_some_and(|stats| !stats.is_empty()) {
        writer.write(&rules.written.stats);
    }
    rules.budget().iter().for_each(|fuel| writer.write(fuel));
    writer.text
}
