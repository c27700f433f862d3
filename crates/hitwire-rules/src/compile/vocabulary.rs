//! The language's own names by where they may be used, for an editor to complete.

use super::names::{parties, usages};
use super::scope::Site;
use hitwire_expr::function_usages;
use hitwire_model::{Name, Table, Trigger};
use serde::Serialize;

#[derive(Serialize)]
pub struct Vocabulary {
    parties: Vec<&'static str>,
    functions: Vec<String>,
    rolls: Vec<String>,
    /// For the candidates of a search or a count.
    it: Vec<String>,
    show: Vec<String>,
    stats: Vec<String>,
    timers: Vec<String>,
    attach: Vec<String>,
    /// By trigger.
    rules: Table<Vec<String>>,
}

pub fn vocabulary() -> Vocabulary {
    let all = usages().into_iter().filter(|name| !name.ends_with(".name"));
    let (it, names): (Vec<_>, Vec<_>) = all.partition(|name| name.starts_with("it."));
    let at = |site: Site| names.iter().filter(|name| site.allow(name).is_ok()).cloned().collect();
    let rule = |&on: &Trigger| (Name::clipped(on.name()), at(Site::Rule { on, no_rolls: None }));
    Vocabulary {
        parties: parties().collect(),
        functions: function_usages(false).collect(),
        rolls: function_usages(true).collect(),
        it,
        show: at(Site::Stacks),
        stats: at(Site::Modifier),
        timers: at(Site::Timer),
        attach: at(Site::Holder),
        rules: Table::new(Trigger::ALL.iter().map(rule).collect()),
    }
}
