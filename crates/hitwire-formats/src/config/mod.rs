//! A config as text: reading it, writing it back, and its hash.

mod findings;
mod load;
mod verdict;

use crate::json::{Node, Omit, Writer, to_json};
use findings::Findings;
use hitwire_mechanics::AllSettings;
use hitwire_model::roll::{Seed, hash, hex};
use hitwire_model::{Diagnostic, Result, Up};
use hitwire_rules::program::Standing;
use hitwire_rules::{PackSettings, Rules};
use load::Compiled;
use serde::Serialize;
use std::sync::{Arc, OnceLock};

pub use verdict::verdict;

/// Raised whenever the same seed and calls would give other results.
pub const RULES_VERSION: u32 = 3;

/// Checked settings with their packs compiled. Its copies share one, so that many worlds can.
#[derive(Clone)]
pub struct Config(Arc<Loaded>);

struct Loaded {
    rules: Arc<Rules>,
    seed: Option<Seed>,
    warnings: Vec<Diagnostic>,
    quoted_json: OnceLock<String>,
    hash: OnceLock<u64>,
}

/// A config with every default filled in, less its seed.
#[derive(Serialize)]
struct Resolved<'r>(&'r AllSettings, &'r PackSettings);

impl Config {
    /// Loads JSON: an object, or a string with the text of a file.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_node(load::parse(json)?.root())
    }

    /// The same for a value within a command.
    pub fn from_node(config: Node) -> Result<Self> {
        hitwire_model::memory::require_headroom()?;
        let (config, mut findings) = (config.as_root(), Findings::default());
        let loaded = load::read(config, None, &mut findings).filter(|_| findings.errors.is_empty());
        let compiled = loaded.map(|parts| parts.compile(0, &mut findings));
        match compiled.filter(|_| findings.errors.is_empty()) {
            Some(Compiled { rules, seed, .. }) => {
                Ok(Self::new(rules, seed, findings.worded_warnings(config)))
            }
            None => Err(findings.refusal(config)),
        }
    }

    /// Its mechanics alone.
    pub fn without_packs(&self) -> Self {
        let (mut errors, mut warnings) = Default::default();
        let rules = Rules::compile(
            self.0.rules.mechanics.clone(),
            PackSettings { game: self.0.rules.written.game.clone(), ..PackSettings::default() },
            0,
            &mut errors,
            &mut warnings,
        );
        Self::new(rules, None, Vec::new())
    }

    fn new(mut rules: Rules, seed: Option<Seed>, warnings: Vec<Diagnostic>) -> Self {
        for pack in &mut rules.library.packs {
            let (written, mut writer) =
                (&rules.written.packs[pack.listed_at], Writer::omitting(Omit::AbsentAndCosmetic));
            // With its params settled, as who set one does not matter.
            writer.write(&*pack.id);
            writer.write(&pack.params);
            writer.write(&written.effects);
            writer.write(&written.stats);
            written.units.iter().for_each(|units| writer.write(units));
            pack.fingerprint = hash(&writer.text);
        }
        let (quoted_json, hash) = Default::default();
        Self(Arc::new(Loaded { rules: Arc::new(rules), seed, warnings, quoted_json, hash }))
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.0.rules
    }

    pub fn seed(&self) -> Option<&Seed> {
        self.0.seed.as_ref()
    }

    /// Whether `restore` and `rewind` keep it.
    pub fn is_pinned(&self) -> bool {
        self.0.rules.written.pinned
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
        let pinned = if self.is_pinned() { "\"pinned\":true," } else { "" };
        format!("{{\"seed\":{},{pinned}{}", to_json(seed), self.settings_json().trim_start_matches('{'))
    }

    /// The settings as a snapshot holds them: one JSON string, which a restore can compare unparsed.
    pub(crate) fn quoted_json(&self) -> &str {
        self.0.quoted_json.get_or_init(|| to_json(&self.settings_json()))
    }

    /// Covers the gameplay settings and the rules version.
    pub fn hash(&self) -> u64 {
        *self.0.hash.get_or_init(|| hash(&gameplay_text(&self.0.rules)))
    }

    /// Every effect as its pack describes it for people, by pack id and then name.
    pub fn catalog_json(&self) -> String {
        to_json(&self.0.rules.catalog())
    }
}

fn gameplay_text(rules: &Rules) -> String {
    let mut writer = Writer::omitting(Omit::AbsentAndCosmetic);
    writer.write(&RULES_VERSION);
    writer.write(&rules.mechanics);
    // By id, as load order does not matter.
    for pack in &rules.library.packs {
        writer.text += &hex(pack.fingerprint);
        writer.write(&(pack.standing == Standing::Own));
    }
    writer.write(&rules.written.stats);
    if (rules.written.metre(), rules.written.up()) != (1.0, Up::Z) {
        writer.write(&rules.written.up());
        writer.write(&rules.written.metre());
    }
    rules.budget().iter().for_each(|fuel| writer.write(fuel));
    writer.text
}
