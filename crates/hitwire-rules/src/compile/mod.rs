//! Checks packs and resolves their names, reporting every problem with its path.

mod action;
mod compiler;
mod declare;
mod effect;
mod idle;
mod link;
mod modifier;
mod names;
mod params;
mod reach;
mod request;
mod scope;
mod shot;
mod size;
mod value;
mod vocabulary;

use crate::PackSettings;
use crate::costs;
use crate::format::Pack;
use crate::program::{Effect, EffectId, Library, PackInfo, Standing};
use compiler::Compiler;
use hitwire_mechanics::{AllSettings, Registered, Settings, Tuning, each_mechanic};
use hitwire_model::print::quote;

use hitwire_model::{FindingCode, MAX_PROBLEMS, Name, Report, Table, Triggers, report, sort_by};
use scope::{Reads, Site};
use size::Sizes;
use std::sync::Arc;

pub use reach::Lack;
pub use vocabulary::{Vocabulary, vocabulary};

/// The only format that is compiled. An earlier one is upgraded as it is read.
const FORMAT: u64 = 2;
/// The most packs in a config.
pub const MAX_PACKS: usize = 256;
/// How many problems a pack may have told, however many the packs before it have.
const MIN_PACK_PROBLEMS: usize = 5;
const MAX_WARNINGS: usize = 100;
/// So that one pack does not hide the warnings of the rest.
const MAX_PACK_WARNINGS: usize = 20;

fn too_many(pack: Option<usize>, path: &str, count: usize, most: usize) -> Option<Report> {
    let predicate = || format!("has {count} entries; keep it within {most}");
    (count > most).then(|| Report { code: FindingCode::LimitExceeded, pack, ..report(path, predicate()) })
}

/// The first `own` packs are the game's. They go first, so that no later pack's fault is found in them.
pub fn library(
    mechanics: &AllSettings,
    settings: &PackSettings,
    own: usize,
    reports: &mut Vec<Report>,
    warnings: &mut Vec<Report>,
) -> Library {
    let (packs, overrides, before) = (&settings.packs[..], &settings.pack_params, reports.len());
    reports.extend(too_many(None, ".packs", packs.len(), MAX_PACKS));
    (0..packs.len().min(MAX_PACKS)).for_each(|index| check_outline(packs, index, reports));
    let mut sizes = Sizes::of_outlines(packs, reports);
    if reports.len() > before {
        return Library::default();
    }
    warn_of_like_ids(packs, warnings);
    params::check(packs, overrides, reports);
    let mut library = outline(settings);
    let mut order: Vec<&PackInfo> = library.packs.iter().collect();
    sort_by(&mut order, |a, b| (a.listed_at >= own).cmp(&(b.listed_at >= own)));
    let (stats, mut cycles) = declare::declare(settings, &order, tunings(mechanics), reports, warnings);
    library.stats = stats;
    let (mut effects, mut links) = (Vec::new(), Vec::new());
    for (place, info) in order.into_iter().enumerate() {
        cycles.begin_pack(place == own);
        let (pack, before) = (library.pack_named(&info.id).unwrap_or_default(), reports.len());
        let most_reports = MAX_PROBLEMS.max(before + MIN_PACK_PROBLEMS);
        let most_warnings = MAX_WARNINGS.min(warnings.len() + MAX_PACK_WARNINGS);
        let mut each_effect = |visit: &mut dyn FnMut(&mut Compiler)| {
            for (name, written) in packs[info.listed_at].effects.iter() {
                let mut compiler = Compiler {
                    library: &library,
                    pack,
                    name,
                    written,
                    reports,
                    warnings,
                    most_reports,
                    most_warnings,
                    sizes: &mut sizes,
                    path: String::new(),
                    site: Site::Stacks,
                    packs,
                    mechanics,
                    dependencies: &mut cycles,
                    cause: Default::default(),
                    reads: Reads::default(),
                    has_it: false,
                    is_counting: false,
                    is_in_each: false,
                    applying: None,
                    links: &mut links,
                    id: library.positions.get(&format!("{}:{name}", info.id)).copied().unwrap_or_default(),
                    rule: None,
                    field: String::new(),
                };
                if !compiler.is_hopeless() {
                    visit(&mut compiler);
                }
            }
            reports.len() == before
        };
        if each_effect(&mut |compiler| effects.push(with_costs(effect::compile(compiler)))) {
            each_effect(&mut idle::check);
        }
    }
    sort_by(&mut effects, |a, b| a.id.cmp(&b.id));
    library.attachable = effects.iter().filter(|effect| effect.attach.is_some()).cloned().collect();
    library.streams = effects
        .iter()
        .flat_map(|effect| effect.rules.iter().map(|rule| (rule.stream, effect.pack)))
        .collect();
    sort_by(&mut library.streams, |a, b| a.cmp(b));
    library.triggers = effects.iter().fold(Triggers::default(), |all, effect| all.with(effect.triggers));
    cycles.rank(&mut library.stats);
    library.counts_swings = effects.iter().any(|effect| effect.counts_swings);
    for effect in &effects {
        let kept = &mut library.packs[effect.pack].shot_stats;
        for &stat in effect.shot.iter().flat_map(|shot| &shot.stats) {
            kept.extend((!kept.contains(&stat)).then_some(stat));
        }
    }
    library.pools = pools_of(&effects);
    library.effects = effects;
    if reports.is_empty() {
        sort_by(&mut links, |a, b| a.effect.cmp(&b.effect));
        let provided = link::Provided::new(&library, settings, mechanics, &links);
        link::warn(&library, &links, &provided, warnings);
        let idle = reach::idle(&library, settings.game.as_ref(), &links, &provided);
        library.packs.iter_mut().zip(idle).for_each(|(pack, idle)| pack.idle = idle);
    }
    library
}

fn pools_of(effects: &[Arc<Effect>]) -> Table<Vec<(EffectId, usize)>> {
    let mut entries = Vec::new();
    for effect in effects {
        entries.extend(effect.offer.iter().enumerate().map(|(place, (pool, _))| (pool, (effect.id, place))));
    }
    sort_by(&mut entries, |a, b| a.0.cmp(b.0));
    let pools = entries.chunk_by(|a, b| a.0 == b.0);
    Table::new(pools.map(|pool| (pool[0].0.clone(), pool.iter().map(|entry| entry.1).collect())).collect())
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
    Arc::new(Effect { costs: costs::of_effect(&effect), ..effect })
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
            let (pack, other) = (Some(index), Some(earlier.id.clone()));
            warnings.push(Report { code: FindingCode::LikeId, pack, other, ..report(".id", predicate) });
        }
    }
}

/// The packs and their effects' names, which each effect's expressions may refer to.
fn outline(settings: &PackSettings) -> Library {
    let PackSettings { packs, pack_params: overrides, budget, .. } = settings;
    let describe = |(listed_at, pack): (usize, &Pack)| {
        let overridden = |name: &str| overrides.get(&pack.id)?.get(name).copied();
        let params = pack.params.map(|_, name, param| overridden(name).unwrap_or(param.default()).number());
        let rule_count = pack.effects.iter().map(|(_, effect)| effect.rules.len()).sum();
        let standing = match budget {
            Some(budget) if budget.excepts(&pack.id) => Standing::Own,
            Some(_) => Standing::Mod,
            None => Standing::Free,
        };
        let unit = pack.units.map_or(1.0, |_| settings.metre());
        PackInfo {
            id: pack.id.clone(),
            unit,
            idle: None,
            shot_stats: Vec::new(),
            standing,
            fingerprint: 0,
            rule_count,
            params,
            listed_at,
        }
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
    let Pack { format, id, effects, homepage, .. } = &packs[index];
    let is_name = |name: &str| !name.is_empty() && !name.contains(':');
    let mut refuse = |field: &str, predicate| {
        reports.push(Report { pack: Some(index), ..report(&format!(".{field}"), predicate) })
    };
    if *format != FORMAT {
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
    if let Some(link) = homepage.as_ref().filter(|link| !link.starts_with("https://")) {
        refuse("homepage", format!("is {}; give a link that starts with https://", quote(link)));
    }
    let fits = |name: &str| is_name(name) && id.chars().count() + name.chars().count() < 256;
    if let Some((name, _)) = effects.iter().find(|(name, _)| !fits(name)) {
        let fix = "use one that is not empty, has no colon, and is under 256 characters with the pack's id";
        refuse(&format!("effects.{name}"), format!("has the name {}; {fix}", quote(name)));
    }
    reports.extend(too_many(Some(index), ".effects", effects.len(), 1024));
}
