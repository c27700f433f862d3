//! The names that a pack's expressions can read, and where.

use super::Compiler;
use crate::format::Party;
use crate::program::{Attribute, Variable};
use hitwire_expr::Type::{Boolean, Number};
use hitwire_expr::{Meaning, Scope, Type, function_names, function_usages, is_in_name};
use hitwire_model::print::quote;
use hitwire_model::suggest::{nearest, suggest};
use hitwire_model::{Name, Table, Topic, Trigger};
use serde::Serialize;

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy)]
pub(super) enum Site {
    /// Stats, timers and shows, which must change only when the stacks do.
    Stacks,
    /// `attach`, which is asked before there is an instance.
    Holder,
    Rule {
        on: Trigger,
        may_roll: bool,
    },
}

pub(super) const PARTIES: [(&str, Party); 3] =
    [("self", Party::Holder), ("other", Party::Other), ("source", Party::Source)];

const ATTRIBUTES: [(&str, Attribute, Type); 7] = [
    ("exists", Attribute::Exists, Boolean),
    ("alive", Attribute::Alive, Boolean),
    ("ally", Attribute::Ally, Boolean),
    ("health", Attribute::Health, Number),
    ("maxHealth", Attribute::MaxHealth, Number),
    ("stamina", Attribute::Stamina, Number),
    ("maxStamina", Attribute::MaxStamina, Number),
];

static PLAIN_NAMES: [(&str, Variable, Type); 8] = [
    ("stacks", Variable::Stacks, Number),
    ("time", Variable::Time, Number),
    ("hit.base", Variable::HitBase, Number),
    ("hit.amount", Variable::HitAmount, Number),
    ("hit.dealt", Variable::HitDealt, Number),
    ("hit.healthBefore", Variable::HitHealthBefore, Number),
    ("hit.depth", Variable::HitDepth, Number),
    ("hit.isAttack", Variable::HitIsAttack, Boolean),
];

const NAMES_IN_BRIEF: &str = "self.* (the holder), other.*, source.*, hit.*, v.*, p.*, data.*, stacks, time";

pub(super) fn party_named(name: &str) -> Option<Party> {
    PARTIES.iter().find(|party| party.0 == name).map(|party| party.1)
}

impl Compiler<'_> {
    pub fn meaning(&self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let (owner, member) = name.split_once('.').unwrap_or((name, ""));
        let party = party_named(owner);
        let (variable, result) = match (party, owner, member, argument) {
            (Some(party), _, "has", Some(tag)) => (Variable::Has(party, tag_named(tag)), Boolean),
            (Some(party), _, "stacks", Some(effect)) => {
                (Variable::StacksOf(party, self.effect_named(effect)?), Number)
            }
            (_, "hit", "has", Some(tag)) => (Variable::HitHas(tag_named(tag)), Boolean),
            (Some(_), _, "has" | "stacks", None) | (_, "hit", "has", None) => {
                return Err(format!("`{name}` needs a name in quotes, as in {name}('poison')"));
            }
            (Some(_), _, "name", _) => {
                return Err(format!("`{name}` is text; use it alone in a message, as {{{name}}}"));
            }
            (.., Some(_)) => {
                return Err(format!(
                    "`{name}` takes no name in quotes; try self.has('tag') or self.stacks('effect')"
                ));
            }
            (_, "data", key, _) if !key.is_empty() => (Variable::Data(Name::clipped(key)), Number),
            (_, "p", key, _) => {
                return self
                    .pack()
                    .params
                    .get(key)
                    .map(|&value| Meaning::Constant(value))
                    .ok_or_else(|| self.unknown(name));
            }
            (_, "v", key, _) => {
                (Variable::Var(self.written.vars.position(key).ok_or_else(|| self.unknown(name))?), Number)
            }
            (Some(party), ..) => {
                let (_, attribute, result) =
                    ATTRIBUTES.iter().find(|known| known.0 == member).ok_or_else(|| self.unknown(name))?;
                (Variable::Of(party, *attribute), *result)
            }
            _ => {
                let (_, variable, result) =
                    PLAIN_NAMES.iter().find(|known| known.0 == name).ok_or_else(|| self.unknown(name))?;
                (variable.clone(), *result)
            }
        };
        Ok(Meaning::Variable(variable, result))
    }

    fn unknown(&self, name: &str) -> String {
        let mut known: Vec<String> = Vec::new();
        known.extend(self.written.vars.iter().take(64).map(|row| format!("v.{}", row.0)));
        known.extend(self.pack().params.iter().take(1024).map(|row| format!("p.{}", row.0)));
        for (party, _) in PARTIES {
            known.extend(
                ATTRIBUTES
                    .iter()
                    .map(|known| known.0)
                    .chain(["has", "stacks", "name"])
                    .map(|member| format!("{party}.{member}")),
            );
        }
        known.extend(
            PLAIN_NAMES
                .iter()
                .map(|known| known.0)
                .chain(["hit.has"])
                .chain(function_names())
                .map(String::from),
        );
        known.retain(|known| known.bytes().all(is_in_name));
        let owner = name.split_inclusive('.').next().unwrap_or_default();
        let declared_in = match owner {
            "p." => "; declare it in the pack's params, named with letters, digits and _",
            "v." => "; declare it in the effect's vars, named with letters, digits and _",
            _ => "",
        };
        let is_sibling = |known: &String| owner.ends_with('.') && known.starts_with(owner);
        let has_known_owner = !declared_in.is_empty() || known.iter().any(is_sibling);
        let known: Vec<&str> =
            known.iter().filter(|known| !has_known_owner || is_sibling(known)).map(String::as_str).collect();
        if known.is_empty() {
            format!("`{name}` is not known{declared_in}")
        } else if has_known_owner || nearest(name, &known).is_some() {
            format!("`{name}` is not known; {}", suggest(name, &mut known.into_iter()))
        } else {
            let functions = function_names().collect::<Vec<_>>().join(", ");
            format!("`{name}` is not known; use {NAMES_IN_BRIEF}, or one of {functions}")
        }
    }
}

impl Site {
    /// Refuses a name that cannot be read here.
    fn allow(self, name: &str) -> Result<(), String> {
        let why_not = match (self, name.split('.').next().unwrap_or_default()) {
            (_, "p") | (Self::Stacks, "stacks") | (Self::Holder, "self" | "time") => return Ok(()),
            (Self::Stacks, _) => " here; use only p.* and stacks".into(),
            (Self::Holder, _) => " in attach; use only self, p.* and time".into(),
            (Self::Rule { on, .. }, "hit") if !on.has_hit() => {
                format!(", as {} has no hit; use a trigger such as \"damaged\"", quote(on.name()))
            }
            (Self::Rule { on, .. }, "data") if on.topic() != Topic::Signal => {
                format!(" in {}; only a \"signal\" rule has data", quote(on.name()))
            }
            (Self::Rule { .. }, _) => return Ok(()),
        };
        Err(format!("`{name}` cannot be read{why_not}"))
    }
}

/// No tag is longer than a name, so a longer one stands for one that nobody has.
fn tag_named(name: &str) -> hitwire_model::Tag {
    Name::new(name).unwrap_or_else(|_| Name::clipped("\0")).into()
}

impl Scope<Variable> for Compiler<'_> {
    fn resolve(&mut self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let meaning = self.meaning(name, argument)?;
        self.site.allow(name).map(|()| meaning)
    }

    fn allow_roll(&mut self, function: &str) -> Result<(), String> {
        match self.site {
            Site::Rule { may_roll: true, .. } => Ok(()),
            Site::Rule { .. } => Err(format!(
                "`{function}` cannot roll in emit, as looks must not shift rolls; roll into a var first"
            )),
            _ => Err(format!("`{function}` can roll only in a rule; move it to one, such as on \"start\"")),
        }
    }
}

/// The language's own names by where they may be used, for an editor to complete.
#[derive(Serialize)]
pub struct Vocabulary {
    parties: Vec<&'static str>,
    functions: Vec<String>,
    rolls: Vec<String>,
    stats: Vec<String>,
    attach: Vec<String>,
    /// By trigger.
    rules: Table<Vec<String>>,
}

pub fn vocabulary() -> Vocabulary {
    let members = ATTRIBUTES.iter().map(|known| known.0).chain(["has('tag')", "stacks('effect')"]);
    let of_parties =
        PARTIES.iter().flat_map(|party| members.clone().map(move |member| format!("{}.{member}", party.0)));
    let names: Vec<_> = of_parties
        .chain(PLAIN_NAMES.iter().map(|known| known.0).chain(["hit.has('tag')"]).map(String::from))
        .collect();
    let at = |site: Site| names.iter().filter(|name| site.allow(name).is_ok()).cloned().collect();
    let rules =
        Trigger::ALL.iter().map(|&on| (Name::clipped(on.name()), at(Site::Rule { on, may_roll: true })));
    Vocabulary {
        parties: PARTIES.iter().map(|party| party.0).collect(),
        functions: function_usages(false).collect(),
        rolls: function_usages(true).collect(),
        stats: at(Site::Stacks),
        attach: at(Site::Holder),
        rules: Table::new(rules.collect()),
    }
}
