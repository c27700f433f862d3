//! The names that a pack's expressions can read, and where.

use super::Compiler;
use super::link::Sort;
use super::names::{self, party_named};
use crate::format::{Param, Party};
use crate::program::{Attribute, Relation, Variable};
use crate::stats::{Bound, StatId};
use hitwire_expr::Type::{Boolean, Number};
use hitwire_expr::{Meaning, Scope, function_names, is_in_name};
use hitwire_model::print::quote;
use hitwire_model::suggest::{nearest, suggest};
use hitwire_model::{FindingCode, Name, Tag, Topic, Trigger};

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy)]
pub(super) enum Site {
    /// Shows, which must change only when the stacks do.
    Stacks,
    /// Stats, which are settled again only when their holder changes.
    Modifier,
    /// `seconds`, `turns`, `every` and `stack.max`.
    Timer,
    /// `attach`, which is asked before there is an instance.
    Holder,
    /// A weight in a pool.
    Weight,
    /// A rule, or an ability's `use`. `no_rolls` says why it may not roll.
    Rule { on: Trigger, no_rolls: Option<&'static str> },
}

/// What has been read since it was last looked at.
#[derive(Default)]
pub(super) struct Reads {
    pub it: bool,
    /// Whether that is more than params and stacks.
    pub is_live: bool,
    /// The stats that it depends on.
    pub stats: Vec<StatId>,
    /// Those that it reads of the holder by name.
    pub own_stats: Vec<StatId>,
    /// The same with the bases too, and those of its source, which for a shot is its holder.
    pub kept: Vec<StatId>,
    pub is_first: bool,
    /// A hash of the values of the params.
    pub params: u64,
}

impl Site {
    /// Refuses a name that cannot be read here.
    pub fn allow(self, name: &str) -> Result<(), String> {
        let (owner, member) =
            name.split(['(']).next().map_or(("", ""), |name| name.split_once('.').unwrap_or((name, "")));
        let why_not = match (self, owner) {
            (_, "p") | (Self::Stacks | Self::Modifier | Self::Timer, "stacks") => return Ok(()),
            (Self::Stacks, _) => " here; use only p.* and stacks".into(),
            (Self::Modifier | Self::Timer, "v") => return Ok(()),
            (Self::Modifier | Self::Timer, "self") | (Self::Timer, "source")
                if !names::looks_around(member) =>
            {
                return Ok(());
            }
            (Self::Modifier, _) => {
                " in stats; use only p.*, v.*, stacks and self, with no position, count or other party".into()
            }
            (Self::Timer, _) => {
                " here; use only p.*, v.*, stacks, self and source, with no position, count or other party"
                    .into()
            }
            (Self::Holder, "self" | "time" | "owner" | "it") => return Ok(()),
            (Self::Weight, "self" | "time" | "owner" | "it") => return Ok(()),
            (Self::Weight, _) => " in a weight; use only self, p.* and time".into(),
            (Self::Holder, _) => " in attach; use only self, p.* and time".into(),
            (Self::Rule { on, .. }, _) => {
                let (lacks, instead) = match (owner, on.topic()) {
                    ("hit", _) if !on.has_hit() => ("hit", "damaged"),
                    ("heal", topic) if !matches!(topic, Topic::Healer | Topic::Healed) => {
                        ("heal", "incomingHeal")
                    }
                    ("heal", _) if member == "gained" && on != Trigger::Healed => ("gain yet", "healed"),
                    ("gain", topic) if topic != Topic::Gain => ("effect to gain", "gaining"),
                    ("point", topic) if !matches!(topic, Topic::Use | Topic::Touch) => ("point", "use"),
                    ("ability", topic) if topic != Topic::Use => ("ability", "used"),

                    ("data", topic) if !(on.has_hit() || matches!(topic, Topic::Signal | Topic::Use)) => {
                        ("data", "signal")
                    }
                    _ => return Ok(()),
                };
                format!(", as {} has no {lacks}; use a trigger such as \"{instead}\"", quote(on.name()))
            }
        };
        Err(format!("`{name}` cannot be read{why_not}"))
    }
}

/// No tag is longer than a name, so a longer one stands for one that nobody has.
fn tag_named(name: &str) -> Tag {
    Name::new(name).unwrap_or_else(|_| Name::clipped("\0")).into()
}

impl Compiler<'_> {
    pub fn meaning(&self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let (owner, member) = name.split_once('.').unwrap_or((name, ""));
        let party = party_named(owner);
        let (variable, result) = match (party, owner, member, argument) {
            (Some(party), _, "count", _) => {
                return Ok(Meaning::Count(Variable::Of(party, Attribute::Exists)));
            }
            (Some(party), _, _, Some(argument)) if names::example_for(member).is_some() => {
                return self.call(party, member, argument);
            }
            (_, "hit" | "heal" | "gain" | "ability", "has", Some(tag)) => {
                (Variable::HitHas(tag_named(tag)), Boolean)
            }
            (Some(_), .., None) | (_, "hit" | "heal" | "gain" | "ability", "has", None)
                if names::example_for(member).is_some() =>
            {
                let example = names::example_for(member)
                    .filter(|_| !matches!(member, "has" | "stacks"))
                    .unwrap_or("poison");
                return Err(format!("`{name}` needs a name in quotes, as in {name}('{example}')"));
            }
            (Some(_), _, "name", _) => {
                return Err(format!("`{name}` is text; use it alone in a message, as {{{name}}}"));
            }
            (_, "data", "", Some(key)) => {
                return Ok(Meaning::Optional(
                    Variable::HasData(Name::clipped(key)),
                    Variable::Data(Name::clipped(key)),
                ));
            }
            (.., Some(_)) => {
                return Err(format!(
                    "`{name}` takes no name in quotes; try self.has('tag') or self.stacks('effect')"
                ));
            }
            (_, "data", key, _) if !key.is_empty() => (Variable::Data(Name::clipped(key)), Number),
            (_, "p", key, _) => {
                let value = *self.pack().params.get(key).ok_or_else(|| self.unknown(name))?;
                let is_switch = self.written_pack().params.get(key).is_some_and(Param::is_switch);
                return Ok(Meaning::Constant(value, if is_switch { Boolean } else { Number }));
            }
            (_, "v", key, _) => {
                (Variable::Var(self.written.vars.position(key).ok_or_else(|| self.unknown(name))?), Number)
            }
            (Some(party), ..) => {
                let (_, attribute, result) = names::ATTRIBUTES
                    .iter()
                    .find(|known| known.0 == member)
                    .ok_or_else(|| self.unknown(name))?;
                (Variable::Of(party, *attribute), *result)
            }
            _ => {
                let (_, variable, result) = names::PLAIN_NAMES
                    .iter()
                    .find(|known| known.0 == name)
                    .ok_or_else(|| self.unknown(name))?;
                (variable.clone(), *result)
            }
        };
        Ok(Meaning::Variable(variable, result))
    }

    /// Such as `self.has('tag')`.
    fn call(&self, party: Party, member: &str, argument: &str) -> Result<Meaning<Variable>, String> {
        let stats = &self.library.stats;
        let stat = || {
            stats.id(argument).ok_or_else(|| {
                self.cause.set(Some((FindingCode::UnknownStat, None)));
                format!("{} {}", quote(argument), stats.explain_unknown(argument, StatId::MAX_HEALTH))
            })
        };
        let relation = |relation| match party_named(argument) {
            Some(other) => Ok(Variable::Relation(party, relation, other)),
            None => Err(format!(
                "{} is no party; {}",
                quote(argument),
                suggest(argument, &mut names::PARTIES.iter().map(|party| party.0))
            )),
        };
        let (variable, result) = match member {
            "has" => (Variable::Has(party, tag_named(argument)), Boolean),
            "stacks" if self.is_absent(argument) => return Ok(Meaning::Constant(0.0, Number)),
            "stacks" => (Variable::StacksOf(party, self.effect_named(argument)?), Number),
            "stat" => (Variable::Stat(party, stat()?), Number),
            "base" => (Variable::Base(party, stat()?), Number),
            "inShape" => (Variable::InShape(party, Name::clipped(argument)), Boolean),
            "isKind" => (Variable::IsKind(party, Name::clipped(argument)), Boolean),
            "is" => (relation(Relation::Is)?, Boolean),
            "ownedBy" => (relation(Relation::OwnedBy)?, Boolean),
            "allyOf" => (relation(Relation::AllyOf)?, Boolean),
            _ => (relation(Relation::Distance)?, Number),
        };
        Ok(Meaning::Variable(variable, result))
    }

    fn unknown(&self, name: &str) -> String {
        let mut known: Vec<String> = Vec::new();
        known.extend(self.written.vars.iter().take(64).map(|row| format!("v.{}", row.0)));
        known.extend(self.pack().params.iter().take(1024).map(|row| format!("p.{}", row.0)));
        known.extend(names::usages().iter().filter_map(|usage| usage.split('(').next()).map(String::from));

        known.extend(function_names().map(String::from));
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
        let stat = name
            .rsplit('.')
            .next()
            .filter(|stat| declared_in.is_empty() && self.library.stats.id(stat).is_some());
        if let Some(stat) = stat {
            format!(
                "`{name}` is not known; read a stat as {}stat('{stat}')",
                if owner.ends_with('.') { owner } else { "self." }
            )
        } else if known.is_empty() {
            format!("`{name}` is not known{declared_in}")
        } else if has_known_owner || nearest(name, &known).is_some() {
            format!("`{name}` is not known; {}", suggest(name, &mut known.into_iter()))
        } else {
            format!(
                "`{name}` is not known; use {}, or one of {}",
                names::IN_BRIEF,
                function_names().collect::<Vec<_>>().join(", ")
            )
        }
    }

    /// Whether `point` is anywhere here.
    pub fn has_point(&self) -> bool {
        matches!(self.site, Site::Rule { on, .. } if on.topic() == Topic::Use || self.written.shot.is_some())
    }

    /// Refuses a party that cannot be named here.
    pub fn check_party(&mut self, party: Party) -> Result<(), &'static str> {
        self.reads.it |= party == Party::It && !self.is_counting;
        match party {
            Party::It if !self.has_it && !self.is_counting => {
                Err("is only for the candidates of a count, or of an action whose `to` is a search")
            }
            Party::Other | Party::Source if matches!(self.site, Site::Holder | Site::Weight) => {
                Err("cannot be read in attach or in a weight")
            }
            _ => Ok(()),
        }
    }

    /// Notes what a name that is read relies on.
    fn note_links(&mut self, name: &str, variable: &Variable) {
        let field = self.field.clone();
        match variable {
            Variable::Has(_, tag) => self.need(Sort::Tag, tag.name(), &field),
            Variable::HitHas(tag) => {
                self.need(if name.starts_with('h') { Sort::HitTag } else { Sort::Tag }, tag.name(), &field)
            }
            Variable::IsKind(_, kind) => self.need(Sort::Kind, kind, &field),
            Variable::Stat(_, stat) | Variable::Base(_, stat) => {
                self.provide(Sort::Reader, &self.library.stats.names[stat.0])
            }
            Variable::Data(key) => {
                if let Some(signal) = self.rule.and_then(|rule| self.written.rules[rule].name.as_ref()) {
                    self.need(Sort::Datum, &format!("{signal}.{key}"), &field);
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, variable: &Variable) -> Result<(), &'static str> {
        self.reads.is_live |= !matches!(variable, Variable::Stacks);
        self.reads.is_first |= matches!(variable, Variable::HitIsFirst);
        if let Variable::Stat(Party::Holder | Party::Source, stat)
        | Variable::Base(Party::Holder | Party::Source, stat) = *variable
        {
            self.reads
                .kept
                .extend((self.written.shot.is_some() && !self.reads.kept.contains(&stat)).then_some(stat));
        }
        match *variable {
            Variable::Of(_, Attribute::Health | Attribute::MaxHealth) => {
                self.reads.stats.push(StatId::MAX_HEALTH)
            }
            Variable::Of(_, Attribute::Stamina | Attribute::MaxStamina) => {
                self.reads.stats.push(StatId::MAX_STAMINA)
            }
            Variable::Stat(party, stat) => {
                self.reads.stats.push(stat);
                self.reads.own_stats.extend((party == Party::Holder).then_some(stat));
            }
            Variable::Base(_, stat) => {
                let declared = stat.declared().map(|position| &self.library.stats.declared[position].1);
                for bound in declared.into_iter().flat_map(|declared| [declared.min, declared.max]) {
                    self.reads.stats.extend(if let Bound::Stat(bound) = bound { Some(bound) } else { None });
                }
            }
            Variable::Relation(_, _, other) => return self.check_party(other),
            _ => {}
        }
        Ok(())
    }
}

impl Scope<Variable> for Compiler<'_> {
    fn resolve(&mut self, name: &str, argument: Option<&str>) -> Result<Meaning<Variable>, String> {
        let meaning = self.meaning(name, argument)?;
        if !(self.has_point() && name.starts_with("point.")) {
            self.site.allow(name)?;
        }
        if let Some(party) = name.split('.').next().and_then(party_named) {
            self.check_party(party).map_err(|why| format!("`{name}` {why}"))?;
        }
        match &meaning {
            Meaning::Count(_) if self.is_counting => {
                return Err(format!("`{name}` is inside another count, and counts do not nest"));
            }
            Meaning::Constant(value, _) => {
                self.reads.params = self.reads.params.rotate_left(17) ^ value.to_bits()
            }
            Meaning::Variable(variable, _) => {
                self.note_links(name, variable);
                self.note(variable).map_err(|why| format!("the party in `{name}` {why}"))?
            }
            _ => {}
        }
        Ok(meaning)
    }

    fn allow_roll(&mut self, function: &str) -> Result<(), String> {
        match self.site {
            Site::Rule { no_rolls: None, .. } | Site::Holder => Ok(()),
            Site::Rule { no_rolls: Some(why), .. } => {
                Err(format!("`{function}` cannot roll {why}; roll into a var first"))
            }
            _ => Err(format!("`{function}` can roll only in a rule; move it to one, such as on \"start\"")),
        }
    }

    fn set_counting(&mut self, is_counting: bool) {
        self.is_counting = is_counting;
    }
}
