//! BepInEx `.cfg` files: `[Section]`, `Key = value` and whole-line comments.

use super::document::{Document, Entry, Value};
use super::lenient;
use super::problem::{place_of, syntax_report};
use hitwire_model::Report;
use hitwire_model::print::quote;
use std::borrow::Cow;

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(lenient::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

fn is_section(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(']') && !line.starts_with("[{")
}

/// Whether text that is not valid JSON was meant as a `.cfg`, rather than as JSON.
pub(super) fn is_cfg(text: &str) -> bool {
    content_lines(text)
        .next()
        .is_none_or(|line| is_section(line) || !line.starts_with(['{', '[', '/', '"', '`']))
}

/// Parses a `.cfg` as one flat object of strings: sections only group its keys.
pub(super) fn parse(text: &str) -> Result<Document<'_>, Box<Report>> {
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let mut entries = vec![Entry { value: Value::Object, offset: 0, end: 0 }];
    for line in content_lines(text).filter(|line| !is_section(line)) {
        let setting = line.split_once('=').filter(|(key, _)| !key.is_empty() && !line.contains('\0'));
        let Some((key, value)) = setting else {
            let fix = match line.contains('\0') {
                true => "it looks like UTF-16, so save it as UTF-8",
                false => "write Key = value, a [Section] or a # comment",
            };
            let predicate = format!("has the line {}, which is no setting; {fix}", quote(line));
            return Err(syntax_report(predicate, place_of(text, offset_of(line))));
        };
        let value = lenient::trim(value);
        let unquoted = ['"', '\''].iter().find_map(|&mark| value.strip_prefix(mark)?.strip_suffix(mark));
        for part in [lenient::trim(key), unquoted.unwrap_or(value)] {
            let (offset, end) = (offset_of(part) as u32, entries.len() as u32 + 1);
            entries.push(Entry { value: Value::Text(Cow::Borrowed(part)), offset, end });
        }
    }
    entries[0].end = entries.len() as u32;
    Ok(Document::new(text, entries, true))
}
