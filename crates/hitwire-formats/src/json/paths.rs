//! From a value to its path, such as `.forms[2].weight`, and back.

use super::document::{Node, Value};
use super::lenient;

impl<'d> Node<'d> {
    /// Follows as much of a path, such as `.forms[2].weight`, as exists. Returns the rest of it too.
    pub fn follow(self, path: &str) -> (Self, &str) {
        let found = match self.value() {
            Value::Array => self.follow_index(path),
            _ => self.follow_key(path),
        };
        found.map_or((self, path), |(child, rest)| child.follow(rest))
    }

    fn follow_index(self, path: &str) -> Option<(Self, &str)> {
        let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
        Some((self.children().nth(index.parse().ok()?)?, rest))
    }

    fn follow_key(self, path: &str) -> Option<(Self, &str)> {
        let (path, mut best) = (path.strip_prefix('.')?, None::<(Self, &str)>);
        for child in self.children() {
            let key = child.key_in_path();
            let Some((head, rest)) = path.split_at_checked(key.len()) else { continue };
            let fits = head.eq_ignore_ascii_case(key) && (rest.is_empty() || rest.starts_with(['.', '[']));
            // A key may hold dots, and a form's name keeps its case, so the longest and exact one wins.
            if fits && best.is_none_or(|(_, other)| rest.len() < other.len() + usize::from(head == key)) {
                best = Some((child, rest));
            }
        }
        best
    }

    /// A huge key is left as it is, or each report would pass over all of its space.
    fn key_in_path(self) -> &'d str {
        let key = self.key();
        if key.len() > 1024 { key } else { lenient::trim(key) }
    }

    fn step_to(self, child: Self, position: usize) -> String {
        match self.value() {
            Value::Object => {
                let key = child.key_in_path().chars().take(256);
                std::iter::once('.').chain(key.map(|c| if c.is_control() { '\u{fffd}' } else { c })).collect()
            }
            _ => format!("[{position}]"),
        }
    }

    /// Its path as the program spells it, and as the text does.
    pub(super) fn paths(self, base: u32) -> (String, String) {
        let (mut path, mut typed_path) = (String::new(), String::new());
        let notes = self.document.notes.borrow();
        let mut at = self.document.node(base);
        while at.index < self.index {
            let holder = at.children().enumerate().find(|(_, child)| self.index < child.entry().end);
            let Some((position, child)) = holder.filter(|(_, child)| !child.is_stray()) else { break };
            let step = at.step_to(child, position);
            match notes.respelled.get(child.index as usize).copied().flatten() {
                Some(key) => path.extend([".", key]),
                None => path.push_str(&step),
            }
            typed_path.push_str(&step);
            at = child;
        }
        (path, typed_path)
    }
}
