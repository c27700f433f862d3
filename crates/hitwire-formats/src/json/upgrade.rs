//! Rewrites a pack of format 1 as format 2. Nothing else knows of format 1.

use super::document::{Document, Entry, Node, Value};
use super::lenient;
use hitwire_expr::is_in_name;
use hitwire_model::suggest::is_near_miss;
use hitwire_model::{FindingCode, MAX_PROBLEMS, Report};

/// What an object, or each object of a list, is.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Pack,
    Effects,
    Effect,
    Stats,
    Modifier,
    Stack,
    Rule,
    Action,
    Search,
    Branch,
    Emit,
    /// One whose keys are the author's, or are the same in both formats.
    Other,
}

impl Part {
    /// The keys that it has in format 1. A later one meant nothing there, and must not begin to.
    fn keys(self) -> Option<&'static str> {
        Some(match self {
            Self::Pack => "$schema format id params effects",
            Self::Effect => {
                "attach vars tags blocks stats holds protects colors show seconds every stack keepOnDeath rules"
            }
            Self::Stats => "maxHealth scale speed damage healing",
            Self::Modifier => "add mul",
            Self::Stack => "max timer",
            Self::Rule => "on if do else id once cooldown priority indirect name",
            Self::Action => {
                "if to modify cancel set damage heal apply remove pick event emit tags raw pool stacks seconds data"
            }
            Self::Search => "near if limit",
            Self::Emit => {
                "type sound volume audience effect color count text amount style durationMs icon layout degreesPerSecond cue data"
            }
            Self::Effects | Self::Branch | Self::Other => return None,
        })
    }

    fn under(self, key: &str) -> Self {
        match (self, key) {
            (Self::Pack, "effects") => Self::Effects,
            (Self::Effects, _) => Self::Effect,
            (Self::Effect, "stats") => Self::Stats,
            (Self::Effect, "stack") => Self::Stack,
            (Self::Effect, "rules") => Self::Rule,
            (Self::Stats, _) => Self::Modifier,
            (Self::Rule, "do" | "else") => Self::Action,
            (Self::Branch, key) if lenient::is_spelling_of(key, "do") => Self::Action,
            (Self::Action, "to") => Self::Search,
            (Self::Action, "pick") => Self::Branch,
            (Self::Action, "emit") => Self::Emit,
            _ => Self::Other,
        }
    }
}

/// What `other` must become `it` in. Format 1 calls the candidate of a search `other`.
#[derive(Clone, Copy, PartialEq)]
enum Renaming {
    Nothing,
    Expression,
    Template,
    Party,
}

/// A copy of a pack in format 2, if it is of format 1. Each value keeps its place in the text.
pub fn upgrade<'d>(pack: Node<'d>, problems: &mut Vec<Report>) -> Option<Document<'d>> {
    pack.member("format").filter(|format| format.number().is_ok_and(|format| format == Some(1.0)))?;
    let mut copy = Upgrade { entries: Vec::new(), dropped: Vec::new(), problems };
    copy.value(pack, Part::Pack, Renaming::Nothing);
    let document = Document::new(pack.document.text, copy.entries, pack.document.is_file);
    document.notes.borrow_mut().dropped = copy.dropped.into_iter().map(|node| node.ignored(pack)).collect();
    Some(document)
}

struct Upgrade<'d, 'p> {
    entries: Vec<Entry<'d>>,
    dropped: Vec<Node<'d>>,
    problems: &'p mut Vec<Report>,
}

impl<'d> Upgrade<'d, '_> {
    /// Adds a value at an offset of the text, or else at that of the last. `fill` adds what it holds.
    fn push(&mut self, value: Value<'d>, offset: Option<u32>, fill: &mut dyn FnMut(&mut Self)) {
        let (index, last) = (self.entries.len(), self.entries.last().map_or(0, |last| last.offset));
        self.entries.push(Entry { value, offset: offset.unwrap_or(last), end: 0 });
        fill(self);
        self.entries[index].end = self.entries.len() as u32;
    }

    fn add(&mut self, key: &'static str, value: Value<'d>, fill: &mut dyn FnMut(&mut Self)) {
        self.push(Value::Text(key.into()), None, &mut |_| {});
        self.push(value, None, fill);
    }

    fn add_timer(&mut self) {
        self.add("timer", Value::Text("refresh".into()), &mut |_| {});
    }

    fn value(&mut self, node: Node<'d>, part: Part, renaming: Renaming) {
        let value = match node.text().filter(|_| renaming != Renaming::Nothing) {
            Some(text) => Value::Text(renamed(text, renaming).into()),
            None => node.value().clone(),
        };
        self.push(value, Some(node.entry().offset), &mut |copy| match node.value() {
            Value::Object => copy.members(node, part, renaming),
            _ => node.children().for_each(|element| copy.value(element, part, renaming)),
        });
    }

    fn members(&mut self, object: Node<'d>, part: Part, renaming: Renaming) {
        let known: Option<Vec<&str>> = part.keys().map(|keys| keys.split(' ').collect());
        let is_aimed =
            part == Part::Action && object.member("to").is_some_and(|to| *to.value() == Value::Object);
        for member in object.children() {
            let found = known.iter().flatten().copied().find(|key| member.has_key(key));
            if found.is_none() && known.as_ref().is_some_and(|known| !self.keeps_stranger(member, known)) {
                continue;
            }
            let key = found.unwrap_or(member.key());
            // Format 2 takes any name for a stat, so it does not mend the case of one.
            let spelling = if part == Part::Stats { key } else { member.key() };
            self.push(Value::Text(spelling.into()), Some(member.key_offset()), &mut |_| {});
            let renaming = match (part, key) {
                (Part::Search, "if") => Renaming::Expression,
                (Part::Action, "damage" | "heal" | "stacks" | "seconds" | "data" | "emit") if is_aimed => {
                    Renaming::Expression
                }
                (Part::Emit, "text") if renaming != Renaming::Nothing => Renaming::Template,
                (Part::Emit, "audience") if renaming != Renaming::Nothing => Renaming::Party,
                (Part::Emit, "sound" | "effect" | "style" | "icon" | "layout" | "cue") => Renaming::Nothing,
                _ => renaming,
            };
            match (part, key) {
                (Part::Pack, "format") => {
                    self.push(Value::Number(2.0), Some(member.entry().offset), &mut |_| {})
                }
                _ => self.value(member, part.under(key), renaming),
            }
        }
        match part {
            Part::Pack => self.add("strict", Value::Bool(false), &mut |_| {}),
            Part::Effect if object.member("stack").is_none() => {
                self.add("stack", Value::Object, &mut Self::add_timer)
            }
            Part::Stack if object.member("timer").is_none() => self.add_timer(),
            _ => {}
        }
    }

    /// A slip of the hand is kept, for the reader to refuse with its fix. Any other unknown key is left out.
    fn keeps_stranger(&mut self, member: Node<'d>, known: &[&str]) -> bool {
        let key = lenient::trim(member.key());
        if is_near_miss(key, known) {
            return true;
        }
        if !member.document.is_file && self.problems.len() < MAX_PROBLEMS {
            let fix = "remove it, or write \"format\": 2 in its pack";
            let predicate =
                format!("is not a known key of format 1 (its value is {}); {fix}", member.describe());
            self.problems.push(member.report(predicate).coded(FindingCode::UnknownKey));
        } else if key != "$schema" && self.dropped.len() < 2 * MAX_PROBLEMS {
            self.dropped.push(member);
        }
        false
    }
}

fn renamed(text: &str, renaming: Renaming) -> String {
    if renaming == Renaming::Party {
        return if lenient::is_spelling_of(text, "other") { "it" } else { text }.into();
    }
    let (mut renamed, mut rest, mut quote) = (String::new(), text, None);
    let mut is_code = renaming == Renaming::Expression;
    while let Some(next) = rest.chars().next() {
        let is_new_word = !renamed.bytes().last().is_some_and(is_in_name);
        let length = match next {
            'o' if is_code && quote.is_none() && is_new_word && rest.starts_with("other.") => {
                renamed.push_str("it");
                rest = &rest["other".len()..];
                continue;
            }
            '{' if !is_code && rest.starts_with("{{") => 2,
            _ => next.len_utf8(),
        };
        match next {
            '{' if length == 1 => is_code = true,
            '}' if renaming == Renaming::Template => (is_code, quote) = (false, None),
            '\'' | '"' if is_code && quote.is_none_or(|open| open == next) => quote = quote.xor(Some(next)),
            _ => {}
        }
        renamed.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_party_is_renamed() {
        let expression = "other.has('other.x') && v.other.y > mother.z + -other.health";
        assert_eq!(
            renamed(expression, Renaming::Expression),
            "it.has('other.x') && v.other.y > mother.z + -it.health"
        );
        let template = "It's other.x: {other.name} {{other.name}} {1 + other.health}";
        assert_eq!(
            renamed(template, Renaming::Template),
            "It's other.x: {it.name} {{other.name}} {1 + it.health}"
        );
    }
}
