//! Matches an object's keys to the names that a program knows.

use super::document::{Node, Value};
use super::{cfg, lenient};
use hitwire_model::read::{Fault, Problem, expected};

use hitwire_model::print::quote;
use hitwire_model::sort_by;
use hitwire_model::suggest::{is_near_miss, suggest};

const MAX_WARNINGS: usize = 100;

impl<'d> Node<'d> {
    pub(super) fn said(self, predicate: String) -> Problem {
        Problem::new(Fault::Said(predicate)).at(self.index)
    }

    pub(super) fn require_object(self) -> Result<(), Problem> {
        if *self.value() == Value::Object { Ok(()) } else { Err(expected("an object").at(self.index)) }
    }

    pub(super) fn take_node(&mut self, key: &'static str) -> Result<Self, Problem> {
        self.require_object()?;
        let is_file = self.document.is_file;
        let mut matches = self.children().filter(|child| child.has_key(key));
        let found = matches.next().ok_or_else(|| Problem::new(Fault::Missing(key)).at(self.index))?;
        if is_file {
            matches.try_for_each(|again| again.require_same_as(found))?;
        }
        self.taken = [found.index, self.taken[0]];
        Ok(found)
    }

    /// Fills in, for each name, the entry of its value.
    pub(super) fn match_keys(self, names: &'static [&'static str], slots: &mut [u32]) -> Result<(), Problem> {
        self.require_object()?;
        let mut stranger = None;
        // Programs tend to write keys in order, so the search starts after the last match.
        let mut next = 0;
        for child in self.children() {
            if self.taken.contains(&child.index) || child.is_reported() {
                continue;
            }
            if child.is_stray() {
                child.stray_line(names)?;
                continue;
            }
            let key = child.key();
            let exact = (next..names.len()).chain(0..next).find(|&field| names[field] == key);
            let Some(field) = exact.or_else(|| child.respelled_field(names)) else {
                if self.is_shared {
                    continue;
                }

                child.unknown_key(names)?;
                stranger = stranger.or((lenient::trim(key) != "$schema").then_some(child));
                continue;
            };
            next = field + 1;
            match slots[field] {
                0 => slots[field] = child.index,
                first => child.require_same_as(self.document.node(first))?,
            }
        }
        if self.is_shared {
            self.document.notes.borrow_mut().shared_keys += slots.iter().filter(|&&slot| slot != 0).count();
        }
        let is_foreign = self.index == 0 && slots.iter().all(|&slot| slot == 0);
        match stranger {
            Some(child) if is_foreign && !self.children().any(Node::is_reported) => Err(self.said(format!(
                "has keys such as {}, but none that is known here, so it may be another mod's file; {}",
                quote(child.key()),
                suggest("", &mut names.iter().copied()),
            ))),
            _ => Ok(()),
        }
    }

    fn respelled_field(self, names: &'static [&'static str]) -> Option<usize> {
        let spelled = |name: &&str| self.document.is_file && lenient::is_spelling_of(self.key(), name);
        let field = names.iter().position(spelled)?;
        let respelled = &mut self.document.notes.borrow_mut().respelled;
        respelled.resize(self.document.size(), None);
        respelled[self.index as usize] = Some(names[field]);
        Some(field)
    }

    /// Refuses an unknown key, unless it is in a file and looks like no slip of the hand.
    #[cold]
    fn unknown_key(self, names: &[&str]) -> Result<(), Problem> {
        let key = lenient::trim(self.key());
        if !self.document.is_file || self.document.notes.borrow().is_strict || is_near_miss(key, names) {
            let fix =
                if names.is_empty() { "remove it".into() } else { suggest(key, &mut names.iter().copied()) };
            let predicate = format!("is not a known key (its value is {}); {fix}", self.describe());
            return Err(Problem::new(Fault::UnknownKey(predicate)).at(self.index));
        }
        if key != "$schema" {
            self.ignore();
        }
        Ok(())
    }

    /// Passes over a line that sets nothing, unless it was meant to.
    #[cold]
    fn stray_line(self, names: &[&str]) -> Result<(), Problem> {
        if cfg::lacks_equals_sign(self.key(), names) {
            return Err(self.said(cfg::no_setting(self.key(), ", as it has no =")));
        }
        self.ignore();
        Ok(())
    }

    fn ignore(self) {
        let mut notes = self.document.notes.borrow_mut();
        notes.strangers += 1;
        if notes.ignored.len() < MAX_WARNINGS && !notes.ignored.contains(&self.index) {
            notes.ignored.push(self.index);
        }
    }

    /// Lets a file give a key twice, if it says the same both times.
    fn require_same_as(self, first: Self) -> Result<(), Problem> {
        let values = |node: Self| (node.index..node.entry().end).map(move |index| node.document.node(index));
        let same = |(a, b): (Self, Self)| {
            let number = |node: Self| node.number().ok().flatten();
            a.value() == b.value()
                || number(a).is_some() && number(a) == number(b)
                || a.boolean().is_some() && a.boolean() == b.boolean()
        };
        let same_size = values(self).len() == values(first).len();
        if self.document.is_file && same_size && values(self).zip(values(first)).all(same) {
            return Ok(());
        }
        let line = first.place().map(|place| format!(" on line {}", place.line)).unwrap_or_default();
        Err(self.said(format!(
            "is given twice, as {}{line} and as {}; keep one",
            first.describe(),
            self.describe()
        )))
    }

    /// The entries of an object as key, value, key, value, in the order of the keys.
    pub(super) fn sorted_members(self) -> Result<Vec<u32>, Problem> {
        self.require_object()?;
        let node = |index| self.document.node(index);
        let mut members = self.unreported();
        sort_by(&mut members, |&a, &b| node(a).key().cmp(node(b).key()));
        let mut distinct: Vec<u32> = Vec::with_capacity(2 * members.len());
        for member in members {
            match distinct.last() {
                Some(&last) if node(last).key() == node(member).key() => {
                    node(member).require_same_as(node(last))?
                }
                _ => distinct.extend_from_slice(&[member - 1, member]),
            }
        }
        Ok(distinct)
    }

    /// Which of an enum's names this text is.
    pub(super) fn variant(self, names: &[&str]) -> Result<usize, Problem> {
        let text = self.text();
        let is_file = self.document.is_file;
        let is_named = |name: &&str| {
            text.is_some_and(|text| text == *name || is_file && lenient::is_spelling_of(text, name))
        };
        names.iter().position(is_named).ok_or_else(|| {
            let fix = suggest(text.unwrap_or_default(), &mut names.iter().copied());
            self.said(format!("is {}, which is not known; {fix}", self.describe()))
        })
    }
}
