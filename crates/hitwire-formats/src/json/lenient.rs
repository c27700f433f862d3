//! Values as people type them.

use super::number::parse_number;
use hitwire_model::print::quote;
use hitwire_model::read::{Fault, Problem};

/// Longer text is no number and no boolean. A value is read again for each repeat of its key.
const MAX_SCALAR_BYTES: usize = 128;

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(super) fn is_spelling_of(typed: &str, known: &str) -> bool {
    trim(typed).eq_ignore_ascii_case(known)
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    if text.len() > MAX_SCALAR_BYTES {
        return None;
    }
    [("true", true), ("false", false)].iter().find(|(word, _)| is_spelling_of(text, word)).map(|pair| pair.1)
}

pub(super) fn is_plain_whole(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number that text spells, with a point or a decimal comma; an error if it could be two.
pub(super) fn number(text: &str) -> Result<Option<f64>, Problem> {
    if text.len() > MAX_SCALAR_BYTES {
        return Ok(None);
    }
    let text = trim(text);
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,eE".contains(&byte)) {
        return Ok(None);
    }
    let Some((whole, fraction)) = text.split_once(',') else { return Ok(parse_number(text)) };
    let number = parse_number(&format!("{whole}.{fraction}"));
    let digits = whole.trim_start_matches(['+', '-']);
    let may_be_thousands = (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && fraction.len() == 3
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    if may_be_thousands && number.is_some() {
        let predicate =
            format!("is {}, which is ambiguous; write {whole}{fraction} or {whole}.{fraction}", quote(text));
        return Err(Problem::new(Fault::Said(predicate)));
    }
    Ok(number)
}
