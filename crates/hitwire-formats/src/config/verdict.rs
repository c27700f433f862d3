//! A verdict on every pack of a config, for a loader that leaves out the bad ones and plays the rest.

use super::Config;
use super::findings::{Findings, put_in_order, worded};
use super::load::{self, Compiled, Parts};
use crate::json::{Node, to_json};
use crate::reply::Refusal;
use hitwire_model::roll::Seed;
use hitwire_model::{Diagnostic, FindingCode, Name, Report, Result, Table, sort_by};
use hitwire_rules::Rules;
use serde::Serialize;

#[derive(Serialize)]
struct Finding<'f>(Refusal<'f>, Facts<'f>);

#[derive(Serialize)]
struct Facts<'f> {
    severity: &'static str,
    code: FindingCode,
    pack: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<&'f Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    param: Option<&'f Name>,
}

/// As JSON: `{config, catalog, loads, idle, problems}`. The first `own` packs are the game's, and are blamed for no later one's fault.
pub fn verdict(config: Node, own: usize, spare_seed: &Seed) -> Result<String> {
    hitwire_model::memory::require_headroom()?;
    let (config, mut findings) = (config.as_root(), Findings::default());
    let parts = load::read(config, Some(own), &mut findings);
    let mut loads = vec![false; parts.as_ref().map_or(0, |parts| parts.listed)];
    let parts = parts.filter(|_| !findings.errors.iter().any(|error| is_fatal(error, own)));
    let loaded = parts.and_then(|parts| sift(parts, own, &mut findings)).map(|compiled| {
        compiled.listings.iter().for_each(|listing| loads[listing.position] = true);
        Config::new(compiled.rules, compiled.seed, Vec::new())
    });

    let Findings { mut errors, mut warnings } = findings;
    let mut problems = Vec::<(&str, Diagnostic, &Report)>::new();
    for (severity, reports) in [("error", &mut errors), ("warning", &mut warnings)] {
        put_in_order(config, reports);
        problems.extend(reports.iter().map(|report| (severity, worded(report), report)));
    }
    let problems: Vec<_> = problems
        .iter()
        .map(|(severity, words, Report { code, pack, other, param, .. })| {
            let (other, param) = (other.as_ref(), param.as_ref());
            Finding(Refusal::of_warning(words), Facts { severity, code: *code, pack: *pack, other, param })
        })
        .collect();
    let packs = loaded.iter().flat_map(|loaded| &loaded.rules().library.packs);
    let idle =
        to_json(&Table::new(packs.filter_map(|pack| Some((pack.id.clone(), pack.idle.as_ref()?))).collect()));
    let (json, catalog) = loaded.map_or(("null".into(), "[]".into()), |loaded| {
        (loaded.json(loaded.seed().unwrap_or(spare_seed)), loaded.catalog_json())
    });
    let (loads, problems) = (to_json(&loads), to_json(&problems));
    Ok(format!(
        r#"{{"config":{json},"catalog":{catalog},"loads":{loads},"idle":{idle},"problems":{problems}}}"#
    ))
}

/// Whether leaving out a mod or a setting cannot mend it.
fn is_fatal(error: &Report, own: usize) -> bool {
    error.code != FindingCode::Setting && error.pack.is_none_or(|pack| pack < own)
}

/// Leaves out what is at fault until the rest compiles. No text is read again, and a further round is needed only for packs that relied on one that has gone.
fn sift(mut parts: Parts, own: usize, findings: &mut Findings) -> Option<Compiled> {
    loop {
        let mut round = Findings::default();
        let compiled = parts.compile(own, &mut round);
        if round.errors.is_empty() {
            findings.warnings.append(&mut round.warnings);
            return Some(compiled);
        }
        let mut errors = blame(round.errors, &compiled, own);
        let Compiled { rules: Rules { mechanics, written: mut settings, .. }, seed, mut listings, listed } =
            compiled;
        let mut has_failed = vec![false; listed];
        for error in &errors {
            error.pack.into_iter().for_each(|pack| has_failed[pack] = true);
            match (error.code, &error.other, &error.param) {
                (FindingCode::Setting, Some(id), None) => settings.pack_params.remove(id),
                (FindingCode::Setting, Some(id), Some(name)) => {
                    remove_param(&mut settings.pack_params, id, name)
                }
                _ => {}
            }
        }
        let is_hopeless = errors.iter().any(|error| is_fatal(error, own));
        findings.errors.append(&mut errors);
        if is_hopeless {
            return None;
        }
        let mut stays = listings.iter().map(|listing| !has_failed[listing.position]);
        let (kept, gone): (Vec<_>, Vec<_>) =
            settings.packs.into_iter().partition(|_| stays.next() == Some(true));
        for pack in gone.iter().filter(|gone| kept.iter().all(|pack| pack.id != gone.id)) {
            settings.pack_params.remove(&pack.id);
        }
        settings.packs = kept;
        listings.retain(|listing| !has_failed[listing.position]);
        parts = Parts { mechanics, settings, seed, listings, listed };
    }
}

fn remove_param<T>(params: &mut Table<Table<T>>, id: &str, name: &str) {
    params.position(id).into_iter().for_each(|position| params.value_mut(position).remove(name));
}

/// The errors of a round that hold whichever of the failing packs go, each laid to the pack that should.
fn blame(mut errors: Vec<Report>, compiled: &Compiled, own: usize) -> Vec<Report> {
    let packs = || compiled.listings.iter().zip(&compiled.rules.written.packs);
    let mod_named = |id: &Name| {
        packs()
            .find(|(listing, pack)| pack.id == *id && listing.position >= own)
            .map(|found| found.0.position)
    };
    if let Some(at) = errors
        .iter()
        .position(|error| error.code == FindingCode::TooMuchTogether && compiled.listings.len() > own)
    {
        let excess = errors.remove(at);
        return if errors.is_empty() { largest(compiled, own, &excess) } else { errors };
    }
    for error in errors.iter_mut().filter(|error| error.pack.is_some_and(|pack| pack < own)) {
        if let Some(position) = error.other.as_ref().and_then(mod_named) {
            let predicate = format!(
                "lacks what the game needs of it: {} {}",
                error.typed_path.trim_start_matches('.'),
                error.predicate
            );
            *error = about_pack(position, error.code, predicate);
        }
    }
    // A cycle, or an effect that another pack lacks, may be the doing of a pack that is about to go.
    let may_lapse = |error: &Report| match error.code {
        FindingCode::StatCycle => true,
        FindingCode::UnknownEffect => error
            .other
            .as_ref()
            .and_then(mod_named)
            .is_some_and(|other| errors.iter().any(|error| error.pack == Some(other))),
        _ => false,
    };
    let sure: Vec<_> =
        errors.iter().filter(|error| !may_lapse(error)).filter_map(|error| error.pack).collect();
    errors.retain(|error| sure.is_empty() || error.pack.is_none_or(|pack| sure.contains(&pack)));
    errors
}

/// Lays an excess to the largest mods: a quarter of all their text, so that few rounds are needed.
fn largest(compiled: &Compiled, own: usize, excess: &Report) -> Vec<Report> {
    let mut mods = compiled.listings[own..].to_vec();
    sort_by(&mut mods, |a, b| a.size.cmp(&b.size));
    let (mut errors, mut to_free) =
        (Vec::new(), mods.iter().map(|listing| listing.size).sum::<usize>() / 4 + 1);
    while let Some(listing) = mods.pop().filter(|_| to_free > 0) {
        to_free = to_free.saturating_sub(listing.size);
        let predicate =
            "is among the largest of packs that are too large together; load fewer or smaller packs";
        errors.push(about_pack(listing.position, excess.code, predicate.into()));
    }
    errors
}

fn about_pack(position: usize, code: FindingCode, predicate: String) -> Report {
    Report { code, pack: Some(position), ..hitwire_model::report(&format!(".packs[{position}]"), predicate) }
}
