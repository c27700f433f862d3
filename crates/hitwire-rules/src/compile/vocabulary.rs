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

/// For formats 1 and 2.
pub fn vocabulary() -> [Vocabulary; 2] {
    [false, true].map(|is_format_2| {
        let all = usages(is_format_2).into_iter().filter(|name| !name.ends_with(".name"));
        let (it, names): (Vec<_>, Vec<_>) = all.partition(|name| name.starts_with("it."));
        let at =
            |site: Site| names.iter().filter(|name| site.allow(name, is_format_2).is_ok()).cloned().collect();
        let triggers = Trigger::ALL.iter().filter(|on| is_format_2 || !on.needs_format_2());
        Vocabulary {
            parties: parties(is_format_2).collect(),
            functions: function_usages(false)
                .filter(|usage| is_format_2 || !usage.starts_with("pow"))
                .collect(),
            rolls: function_usages(true).collect(),
            it,
            show: at(Site::Stacks),
            stats: at(if is_format_2 { Site::Modifier } else { Site::Stacks }),
            timers: at(if is_format_2 { Site::Timer } else { Site::Stacks }),
            attach: at(Site::Holder),
            rules: Table::new(
                triggers
                    .map(|&on| (Name::clipped(on.name()), at(Site::Rule { on, no_rolls: None })))
                    .collect(),
            ),
        }
    })
}
