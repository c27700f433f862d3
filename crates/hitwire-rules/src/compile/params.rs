//! Checks packs' params, and a config's overrides of them.

use crate::format::{Pack, Param, ParamValue};
use hitwire_model::print::number_text;
use hitwire_model::suggest::suggest;
use hitwire_model::{FindingCode, MAX_PROBLEMS, Name, Report, Table, report};

pub(super) fn check(packs: &[Pack], overrides: &Table<Table<ParamValue>>, reports: &mut Vec<Report>) {
    for (index, pack) in packs.iter().enumerate() {
        let faults = pack.params.iter().filter_map(|(name, param)| Some((name, fault_of(param)?)));
        for (name, (key, predicate)) in faults.take(MAX_PROBLEMS) {
            reports.push(Report { pack: Some(index), ..report(&format!(".params.{name}.{key}"), predicate) });
        }
    }
    let most = reports.len() + MAX_PROBLEMS;
    for (id, values) in overrides.iter() {
        // A fix takes a search, so only the first few have one.
        let mut refuse = |name: Option<&Name>, fault: &str, fix: &dyn Fn() -> String| {
            let path = format!(".packParams.{id}{}", name.map(|name| format!(".{name}")).unwrap_or_default());
            let predicate = if reports.len() < most { format!("{fault}{}", fix()) } else { fault.into() };
            let (other, param) = (Some(id.clone()), name.cloned());
            reports.push(Report { code: FindingCode::Setting, other, param, ..report(&path, predicate) });
        };
        let Some(pack) = packs.iter().find(|pack| pack.id == *id) else {
            let fix = || format!("; {}", suggest(id, &mut packs.iter().map(|pack| &*pack.id)));
            refuse(None, "is for a pack that is not loaded", &fix);
            continue;
        };
        for (name, value) in values.iter() {
            match pack.params.get(name).map(|param| misfit(param, *value)) {
                None => refuse(Some(name), "is not a param of that pack", &|| {
                    format!("; {}", pack.params.suggest(name))
                }),
                Some(Some(predicate)) => refuse(Some(name), &predicate, &String::new),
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
