//! Checks packs and resolves their names, reporting every problem with its path.

mod action;
mod compiler;
mod effect;
mod scope;
mod value;

use crate::format::Pack;
use crate::program::{EffectId, Library, PackInfo};
use compiler::Compiler;
use hitwire_model::print::quote;
use hitwire_model::suggest::suggest;
use hitwire_model::{MAX_PROBLEMS, Name, Report, Table, report, sort_by};
use scope::Site;
use std::sync::Arc;

pub use scope::{Vocabulary, vocabulary};

/// The format that this release reads.
const FORMAT: u64 = 1;

fn check_count(reports: &mut Vec<Report>, path: &str, count: usize, most: usize) {
    if count > most {
        reports.push(Report {
            over_limit: true,
            ..report(path, format!("has {count} entries; keep it within {most}"))
        });
    }
}

pub fn library(packs: &[Pack], overrides: &Table<Table<f64>>, reports: &mut Vec<Report>) -> Library {
    let before = reports.len();
    check_count(reports, "packs", packs.len(), 256);
    packs.iter().enumerate().take(256).for_each(|(index, _)| check_outline(packs, index, reports));
    if reports.len() > before {
        return Library::default();
    }
    check_overrides(packs, overrides, reports);
    let mut library = outline(packs, overrides);
    for (pack, info) in library.packs.iter().enumerate() {
        for (name, written) in packs[info.listed_at].effects.iter() {
            let mut compiler = Compiler {
                library: &library,
                pack,
                name,
                written,
                reports,
                path: String::new(),
                site: Site::Stacks,
            };
            let effect = Arc::new(effect::compile(&mut compiler));
            library.attachable.extend(effect.attach.is_some().then(|| effect.clone()));
            library.effects.push(effect);
        }
    }
    library
}

/// The packs and their effects' names, which each effect's expressions may refer to.
fn outline(packs: &[Pack], overrides: &Table<Table<f64>>) -> Library {
    let describe = |(listed_at, pack): (usize, &Pack)| {
        let overridden = |name: &str| overrides.get(&pack.id)?.get(name).copied();
        let params = pack.params.map(|_, name, value| overridden(name).unwrap_or(*value));
        PackInfo { id: pack.id.clone(), params, listed_at }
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
    if *format != FORMAT {
        refuse(
            "format",
            format!("is {format}, but this release reads format {FORMAT}; write {FORMAT}, or update hitwire"),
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

fn check_overrides(packs: &[Pack], overrides: &Table<Table<f64>>, reports: &mut Vec<Report>) {
    for (id, params) in overrides.iter().take(256 + MAX_PROBLEMS) {
        let Some(pack) = packs.iter().find(|pack| pack.id == *id) else {
            let fix = suggest(id, &mut packs.iter().map(|pack| &*pack.id));
            reports.push(report(
                &format!("packParams.{id}"),
                format!("is for a pack that is not loaded; {fix}"),
            ));
            continue;
        };
        for (name, _) in params.iter().filter(|(name, _)| pack.params.get(name).is_none()) {
            if reports.len() < MAX_PROBLEMS {
                let predicate = format!("is not a param of that pack; {}", pack.params.suggest(name));
                reports.push(report(&format!("packParams.{id}.{name}"), predicate));
            }
        }
    }
}
