//! Lines and columns.

use hitwire_model::{FindingCode, Place, Report, report};

pub(super) const START: Place = Place { line: 1, column: 1 };

pub(super) fn place_of(text: &str, offset: usize) -> Place {
    place_after(START, text.get(..offset).unwrap_or(text))
}

/// Where text that starts at `place` ends.
pub(super) fn place_after(mut place: Place, text: &str) -> Place {
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            '\n' if previous == '\r' => {}
            '\n' | '\r' => place = Place { line: place.line + 1, column: 1 },
            '\u{feff}' => {}
            _ => place.column += 1,
        }
        previous = c;
    }
    place
}

/// A problem of the text itself, rather than of a value in it.
pub(super) fn syntax_report(predicate: String, place: Place) -> Box<Report> {
    Box::new(Report { code: FindingCode::Syntax, place: Some(place), ..report("", predicate) })
}
