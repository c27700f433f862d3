//! How the standard types are read.

use super::{Entries, Read, Reading, Source, expected};
use crate::reads_as;
use std::sync::Arc;

reads_as!(bool, false, |node| node.as_bool());
reads_as!(f64, 0.0, |node| node.as_number(false));
reads_as!(String, String::new(), |node| node.as_text().map(String::from));

reads_as!(u64, 0, |node| match node.as_number(false)? {
    number if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
    _ => Err(expected("a whole number, 0 or more")),
});

reads_as!(i32, 0, |node| match node.as_number(false)? {
    number if f64::from(number as i32) == number => Ok(number as i32),
    _ => Err(expected("a whole number")),
});

impl<T: Read> Read for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn blank() -> Self {
        None
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        self.get_or_insert_with(T::blank).fill(node)
    }
}

impl<T: Read> Read for Box<T> {
    fn blank() -> Self {
        Self::new(T::blank())
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        T::fill(self, node)
    }
}

impl<T: Read> Read for Arc<T> {
    fn blank() -> Self {
        Self::new(T::blank())
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        // A blank is never shared.
        Self::get_mut(self).map_or(Ok(()), |value| value.fill(node))
    }
}

impl<T: Read> Read for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn fill(&mut self, node: &impl Source) -> Reading {
        let mut entries = Entries::of_list(node);
        self.reserve_exact(entries.room(size_of::<T>()));
        while entries.has_next() {
            self.push(T::blank());
            if let Some(element) = self.last_mut() {
                entries.fill(element);
            }
        }
        entries.end()
    }
}
