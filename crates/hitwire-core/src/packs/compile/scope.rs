//! The names that a pack's expressions can read, and where.

use super::Compiler;
use crate::packs::format::{Party, Trigger};
use crate::packs::program::{Attribute, Variable};
use crate::roll::hash;
use hitwire_expr::Type::{Boolean, Number};
use hitwire_expr::{Meaning, Scope, Type, function_names, is_in_name};
use hitwire_json::{nearest, suggest, to_json};

/// What an expression can see from where it stands.
#[derive(Clone, Copy)]
pub(super) enum Sight {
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

static PLAIN_NAMES: [(&str, Type); 8] = [
    ("stacks", Number),
    ("time", Number),
    ("hit.base", Number),
    ("hit.amount", Number),
    ("hit.dealt", Number),
    ("hit.healthBefore", Number),
    ("hit.depth", Number),
    ("hit.isAttack", Boolean),
];

/// The variable of each of [`PLAIN_NAMES`].
const PLAIN_VARIABLES: [Variable; 8] = {
    use Variable::*;
    [Stacks, Time, HitBase, HitAmount, HitDealt, HitHealthBefore, HitDepth, HitIsAttack]
};

const NAMES_IN_BRIEF: &str = "self.* (the holder), other.*, source.*, hit.*, v.*, p.*, data.*, stacks, time";

pub(super) fn party_named(name: &str) -> Option<Party> {
    PARTIES.iter().find(|party| party.0 == name).map(|party| party.1)
}

impl Compiler<'_> {
    fn meaning(&self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let (owner, member) = name.split_once('.').unwrap_or((name, ""));
        let party = party_named(owner);
        let (variable, result) = match (party, owner, member, argument) {
            (Some(party), _, "has", Some(tag)) => (Variable::Has(party, tag.into(), hash(tag)), Boolean),
            (Some(party), _, "stacks", Some(effect)) => {
                (Variable::StacksOf(party, self.effect_named(effect)?), Number)
            }
            (_, "hit", "has", Some(tag)) => (Variable::HitHas(tag.into()), Boolean),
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
            (_, "data", key, _) if !key.is_empty() => (Variable::Data(key.into()), Number),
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
                let index =
                    PLAIN_NAMES.iter().position(|known| known.0 == name).ok_or_else(|| self.unknown(name))?;
                (PLAIN_VARIABLES[index].clone(), PLAIN_NAMES[index].1)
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

impl Scope<Variable> for Compiler<'_> {
    fn resolve(&mut self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let meaning = self.meaning(name, argument)?;
        let owner = name.split('.').next().unwrap_or_default();
        match (self.sight, owner) {
            (_, "p") | (Sight::Stacks, "stacks") | (Sight::Holder, "self" | "time") => Ok(meaning),
            (Sight::Stacks, _) => Err(format!("`{name}` cannot be read here; use only p.* and stacks")),
            (Sight::Holder, _) => {
                Err(format!("`{name}` cannot be read in attach; use only self, p.* and time"))
            }
            (Sight::Rule { on, .. }, "hit") if !on.has_hit() => Err(format!(
                "`{name}` cannot be read, as {} has no hit; use a trigger such as \"damaged\"",
                to_json(&on)
            )),
            (Sight::Rule { on, .. }, "data") if on != Trigger::Signal => {
                Err(format!("`{name}` cannot be read in {}; only a \"signal\" rule has data", to_json(&on)))
            }
            _ => Ok(meaning),
        }
    }

    fn allow_roll(&mut self, function: &str) -> Result<(), String> {
        match self.sight {
            Sight::Rule { may_roll: true, .. } => Ok(()),
            Sight::Rule { .. } => Err(format!(
                "`{function}` cannot roll in emit, as looks must not shift rolls; roll into a var first"
            )),
            _ => Err(format!("`{function}` can roll only in a rule; move it to one, such as on \"start\"")),
        }
    }
}
