//! Checks packs and resolves their names, reporting every problem with its path.

mod action;
mod compiler;
mod declare;
mod effect;
mod idle;
mod modifier;
mod names;
mod params;
mod request;
mod scope;
mod size;
mod value;
mod vocabulary;

use crate::PackSettings;
use crate::costs::EffectCosts;
use crate::format::{Pack, ParamValue};
use crate::program::{Effect, EffectId, Library, PackInfo};
use compiler::Compiler;
use hitwire_mechanics::{AllSettings, Registered, Settings, Tuning, each_mechanic};
use hitwire_model::print::quote;

use hitwire_model::{Name, Report, Table, Triggers, report, sort_by};
use scope::{Reads, Site};
use size::Sizes;
use std::sync::Arc;

pub use vocabulary::{Vocabulary, vocabulary};

/// The latest format. This release reads it and every earlier one.
const FORMAT: u64 = 2;
const MAX_WARNINGS: usize = 100;
/// So that one pack does not hide the warnings of the rest.
const MAX_PACK_WARNINGS: usize = 20;

fn check_count(reports: &mut Vec<Report>, path: &str, count: usize, most: usize) {
    if count > most {
        reports.push(Report {
            over_limit: true,
            ..report(path, format!("has {count} entries; keep it within {most}"))
        });
    }
}

pub fn library(
    mechanics: &AllSettings,
    settings: &PackSettings,
    reports: &mut Vec<Report>,
    warnings: &mut Vec<Report>,
) -> Library {
    let (packs, overrides) = (&settings.packs[..], &settings.pack_params);
    let before = reports.len();
    check_count(reports, "packs", packs.len(), 256);
    packs.iter().enumerate().take(256).for_each(|(index, _)| check_outline(packs, index, reports));
    if reports.len() > before {
        return Library::default();
    }
    let mut sizes = Sizes::of_outlines(packs, reports);
    if sizes.is_over {
        return Library::default();
    }
    warn_of_like_ids(packs, warnings);
    params::check(packs, overrides, reports);
    let mut library = outline(packs, overrides);
    let (stats, declared) = declare::declare(settings, &library.packs, tunings(mechanics), reports, warnings);
    library.stats = stats;
    let (mut effects, mut dependencies) = (Vec::new(), [declared.clone(), declared.clone()]);
    let mut each_effect = |visit: &mut dyn FnMut(&mut Compiler)| {
        for (pack, info) in library.packs.iter().enumerate() {
            if info.is_format_2 {
                dependencies[0].clone_from(&declared);
            }
            let most_warnings = MAX_WARNINGS.min(warnings.len() + MAX_PACK_WARNINGS);
            for (name, written) in packs[info.listed_at].effects.iter() {
                let mut compiler = Compiler {
                    library: &library,
                    pack,
                    name,
                    written,
                    reports,
                    warnings,
                    most_warnings,
                    sizes: &mut sizes,
                    path: String::new(),
                    site: Site::Stacks,
                    packs,
                    mechanics,
                    dependencies: &mut dependencies,
                    reads: Reads::default(),
                    has_it: false,
                    is_counting: false,
                    applying: None,
                };
                if !compiler.is_hopeless() {
                    visit(&mut compiler);
                }
            }
        }
        reports.len() == before
    };
    // Any pack can give an effect a lifetime, so what never acts is known only once all are compiled.
    if each_effect(&mut |compiler| effects.push(with_costs(effect::compile(compiler)))) {
        let mut is_timed = idle::timed_effects(&effects).into_iter();
        each_effect(&mut |compiler| idle::check(compiler, is_timed.next().unwrap_or(true)));
    }
    library.attachable = effects.iter().filter(|effect| effect.attach.is_some()).cloned().collect();
    library.streams = effects
        .iter()
        .flat_map(|effect| effect.rules.iter().map(|rule| (rule.stream, effect.pack)))
        .collect();
    sort_by(&mut library.streams, |a, b| a.cmp(b));
    library.triggers = effects.iter().fold(Triggers::default(), |all, effect| all.with(effect.triggers));
    dependencies[1].rank(&mut library.stats);
    library.effects = effects;
    library
}

/// The base of each tuning, which is 0 while its mechanic is off.
fn tunings(mechanics: &AllSettings) -> [f64; 3] {
    [Tuning::FlashPercent, Tuning::FlashMultiplier, Tuning::EvolvePercent].map(|tuning| {
        let mut base = None;
        each_mechanic!(
            |M| base = M::settings(mechanics).and_then(|settings| settings.tuning(tuning)).or(base)
        );
        base.unwrap_or(0.0)
    })
}

fn with_costs(effect: Effect) -> Arc<Effect> {
    Arc::new(Effect { costs: EffectCosts::of(&effect), ..effect })
}

/// Such ids are most often one mod that was installed twice.
fn warn_of_like_ids(packs: &[Pack], warnings: &mut Vec<Report>) {
    // Unicode's case tables would add to the wasm, so only ASCII letters are folded.
    for (index, Pack { id, .. }) in packs.iter().enumerate() {
        let like = packs[..index].iter().find(|earlier| earlier.id.trim().eq_ignore_ascii_case(id.trim()));
        if let Some(earlier) = like.filter(|_| warnings.len() < MAX_WARNINGS) {
            let predicate = format!(
                "is {}, which differs from the pack {} only in case or space, and both run; rename one, or load it once",
                quote(id),
                quote(&earlier.id)
            );
            warnings.push(report(&format!("packs[{index}].id"), predicate));
        }
    }
}

/// The packs and their effects' names, which each effect's expressions may refer to.
fn outline(packs: &[Pack], overrides: &Table<Table<ParamValue>>) -> Library {
    let describe = |(listed_at, pack): (usize, &Pack)| {
        let overridden = |name: &str| overrides.get(&pack.id)?.get(name).copied();
        let params = pack.params.map(|_, name, param| overridden(name).unwrap_or(param.default()).number());
        let rule_count = pack.effects.iter().map(|(_, effect)| effect.rules.len()).sum();
        PackInfo { id: pack.id.clone(), is_format_2: pack.format == 2, rule_count, params, listed_at }
    };
    let mut infos: Vec<PackInfo> = packs.iter().enumerate().map(describe).collect();
    sort_by(&mut infos, |a, b| a.id.cmp(&b.id));
    let mut positions = Vec::new();
    for info in &infos {
        for (name, _) in packs[info.listed_at].effects.iter() {
            positions.push((Name::clipped(&format!("{}:{name}", info.id)), EffectId(positions.len())));
        }
    }
    Library { packs: infos, positions: Table::new(positions), ..Library::default() }
}

fn check_outline(packs: &[Pack], index: usize, reports: &mut Vec<Report>) {
    let Pack { format, id, effects, .. } = &packs[index];
    let is_name = |name: &str| !name.is_empty() && !name.contains(':');
    let mut refuse =
        |field: &str, predicate| reports.push(report(&format!("packs[{index}].{field}"), predicate));
    if !(1..=FORMAT).contains(format) {
        refuse(
            "format",
            format!(
                "is {format}, but this release reads formats 1 and {FORMAT}; write {FORMAT}, or update hitwire"
            ),
        );
    }
    if !is_name(id) {
        refuse("id", format!("is {}; use a name that is not empty and has no colon", quote(id)));
    } else if packs[..index].iter().any(|earlier| earlier.id == *id) {
        refuse("id", format!("is {}, which an earlier pack has too; rename one, or load it once", quote(id)));
    }
    let fits = |name: &str| is_name(name) && id.chars().count() + name.chars().count() < 256;
    if let Some((name, _)) = effects.iter().find(|(name, _)| !fits(name)) {
        let fix = "use one that is not empty, has no colon, and is under 256 characters with the pack's id";
        refuse(&format!("effects.{name}"), format!("has the name {}; {fix}", quote(name)));
    }
    check_count(reports, &format!("packs[{index}].effects"), effects.len(), 1024);
}
