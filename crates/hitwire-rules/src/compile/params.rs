//! Checks packs' params, and a config's overrides of them.

use crate::format::{Pack, Param, ParamValue};
use hitwire_model::print::number_text;
use hitwire_model::suggest::suggest;
use hitwire_model::{MAX_PROBLEMS, Report, Table, report};

pub(super) fn check(packs: &[Pack], overrides: &Table<Table<ParamValue>>, reports: &mut Vec<Report>) {
    let mut refuse = |path: String, predicate: &dyn Fn() -> String| {
        if reports.len() < MAX_PROBLEMS {
            reports.push(report(&path, predicate()));
        }
    };
    for (index, pack) in packs.iter().enumerate() {
        for (name, param) in pack.params.iter() {
            if let Some((key, predicate)) = fault_of(param) {
                refuse(format!("packs[{index}].params.{name}.{key}"), &|| predicate.clone());
            }
        }
    }
    for (id, values) in overrides.iter().take(256 + MAX_PROBLEMS) {
        let Some(pack) = packs.iter().find(|pack| pack.id == *id) else {
            let fix = || suggest(id, &mut packs.iter().map(|pack| &*pack.id));
            refuse(format!("packParams.{id}"), &|| format!("is for a pack that is not loaded; {}", fix()));
            continue;
        };
        for (name, value) in values.iter() {
            let path = || format!("packParams.{id}.{name}");
            match pack.params.get(name).map(|param| misfit(param, *value)) {
                None => {
                    refuse(path(), &|| format!("is not a param of that pack; {}", pack.params.suggest(name)))
                }
                Some(Some(predicate)) => refuse(path(), &|| predicate.clone()),
                Some(None) => {}
            }
        }
    }
}

/// The key at fault in a param, and why.
fn fault_of(param: &Param) -> Option<(&'static str, String)> {
    let Param::Described(described) = param else { return None };
    let keys = [("min", described.min), ("max", described.max), ("step", described.step)];
    if let Some((key, _)) = keys.iter().find(|key| key.1.is_some() && param.is_switch()) {
        return Some((key, "does nothing, as the default is true or false; remove it".into()));
    }
    if let Some(step) = described.step.filter(|&step| step <= 0.0) {
        return Some(("step", format!("is {}, but must be above 0", number_text(step))));
    }
    Some(("default", misfit(param, described.default)?))
}

/// Why a param cannot have a value.
fn misfit(param: &Param, value: ParamValue) -> Option<String> {
    let number = match (value, param.is_switch()) {
        (ParamValue::Switch(is_on), false) => return Some(format!("is {is_on}, but must be a number")),
        (ParamValue::Number(number), true) => {
            return Some(format!("is {}, but must be true or false", number_text(number)));
        }
        _ => value.number(),
    };
    let Param::Described(param) = param else { return None };
    let below = param.min.filter(|&min| number < min).map(|min| (min, "more"));
    let (bound, side) = below.or(param.max.filter(|&max| number > max).map(|max| (max, "less")))?;
    Some(format!("is {}, but must be {} or {side}", number_text(number), number_text(bound)))
}
