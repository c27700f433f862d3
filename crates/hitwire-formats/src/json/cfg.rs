//! BepInEx `.cfg` files: `[Section]`, `Key = value` and whole-line comments.

use super::document::{Document, Entry, Value};
use super::lenient;
use super::parse::{FILE_TOO_FULL, MAX_FILE_ENTRIES};
use super::place::{place_of, syntax_report};
use hitwire_model::print::quote;
use hitwire_model::suggest::is_near_miss;
use hitwire_model::{FindingCode, Report};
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

/// Such as `[General] # main`, which BepInEx takes for a stray line.
fn is_commented_section(line: &str) -> bool {
    line.find(']').is_some_and(|at| is_section(&line[..=at]) && is_comment(lenient::trim(&line[at + 1..])))
}

/// Whether text that is not valid JSON was meant as a `.cfg`, rather than as JSON.
pub(super) fn is_cfg(text: &str) -> bool {
    content_lines(text).next().is_none_or(|line| {
        is_section(line) || is_commented_section(line) || !line.starts_with(['{', '[', '/', '"', '`'])
    })
}

/// What to say of a line that sets nothing.
pub(super) fn no_setting(line: &str, remark: &str) -> String {
    let fix = match line.contains('\0') {
        true => "it looks like UTF-16, so save it as UTF-8",
        false => "write Key = value, a [Section] or a # comment, each on a line of its own",
    };
    format!("has the line {}, which is no setting{remark}; {fix}", quote(line))
}

/// Whether a stray line starts with one of these keys, or is a slip for one and then a value.
pub(super) fn lacks_equals_sign(line: &str, keys: &[&str]) -> bool {
    let word =
        line.trim_start_matches('"').split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let before_value = line.rsplit_once(lenient::is_space).map_or(line, |parts| parts.0);
    !line.starts_with('[')
        && (keys.iter().any(|key| word.eq_ignore_ascii_case(key)) || is_near_miss(before_value, keys))
}

/// Parses a `.cfg` as one flat object of strings: sections only group its keys. A stray line is
/// kept as a key of `null`, since only the reader knows whether it names a setting.
pub(super) fn parse(text: &str) -> Result<Document<'_>, Box<Report>> {
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let refuse = |line: &str, predicate| syntax_report(predicate, place_of(text, offset_of(line)));
    let mut entries = vec![Entry { value: Value::Object, offset: 0, end: 0 }];
    let mut is_garbage = true;
    for line in content_lines(text) {
        let is_heading = is_commented_section(line);
        let setting = line.split_once('=').filter(|(key, _)| !key.is_empty() && !is_heading);
        is_garbage &= !is_section(line) && !is_heading && setting.is_none();
        if is_section(line) {
            continue;
        }
        if line.contains('\0') {
            return Err(refuse(line, no_setting(line, "")));
        }
        if entries.len() >= MAX_FILE_ENTRIES {
            return Err(Box::new(refuse(line, FILE_TOO_FULL.into()).coded(FindingCode::LimitExceeded)));
        }
        let (key, value) =
            setting.map_or((line, line), |(key, value)| (lenient::trim(key), lenient::trim(value)));
        let unquoted = ['"', '\''].iter().find_map(|&mark| value.strip_prefix(mark)?.strip_suffix(mark));
        for (part, is_text) in [(key, true), (unquoted.unwrap_or(value), setting.is_some())] {
            let value = if is_text { Value::Text(Cow::Borrowed(part)) } else { Value::Null };
            entries.push(Entry { value, offset: offset_of(part) as u32, end: entries.len() as u32 + 1 });
        }
    }
    if let Some(line) = content_lines(text).next().filter(|_| is_garbage) {
        return Err(refuse(line, no_setting(line, "")));
    }
    entries[0].end = entries.len() as u32;
    let mut document = Document::new(text, entries, true);
    document.is_cfg = true;
    Ok(document)
}
