//! Numbers and text as JSON and messages show them.

use crate::values::MAX_NUMBER;
use std::fmt::Write;

/// Appends a number as JavaScript prints it.
pub fn push_number(out: &mut String, value: f64) {
    let whole = value as i32;
    if f64::from(whole) != value {
        out.push_str(ryu_js::Buffer::new().format(value));
        return;
    }
    if whole < 0 {
        out.push('-');
    }
    let mut digits = [0; 10];
    let mut start = digits.len();
    let mut rest = whole.unsigned_abs();
    while rest > 0 || start == digits.len() {
        start -= 1;
        digits[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    out.extend(digits[start..].iter().map(|&digit| char::from(digit)));
}

/// A number as JavaScript prints it.
pub fn number_text(value: f64) -> String {
    let mut text = String::new();
    push_number(&mut text, value);
    text
}

/// A computed number for people, without the last digits that only rounding put there.
pub fn rounded_text(value: f64) -> String {
    let (mut scale, mut places) = (1.0, 0);
    while value.abs() * scale < 1e11 && places < 22 {
        (scale, places) = (scale * 10.0, places + 1);
    }
    number_text(hitwire_expr::round(value * scale) / scale)
}

/// A number of at most [`MAX_NUMBER`] as JavaScript's `toFixed(2)` prints it, less trailing zeros.
pub fn two_decimals(value: f64) -> String {
    // Rounds the exact binary value, as `toFixed` does: 1.005 is a little under, and prints as 1.
    let bits = value.abs().min(MAX_NUMBER).to_bits();
    let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
    let shift = 1075 - (bits >> 52);
    let cents = if shift < 63 { (mantissa * 100 + (1 << (shift - 1))) >> shift } else { 0 };
    let sign = if value < 0.0 && cents > 0 { "-" } else { "" };
    let (whole, tenths, hundredths) = (cents / 100, cents / 10 % 10, cents % 10);
    match (tenths, hundredths) {
        (0, 0) => format!("{sign}{whole}"),
        (_, 0) => format!("{sign}{whole}.{tenths}"),
        _ => format!("{sign}{whole}.{tenths}{hundredths}"),
    }
}

/// Appends text as a JSON string. Hashes depend on this very spelling.
pub fn push_quoted(out: &mut String, mut text: &str) {
    out.push('"');
    while let Some(at) = text.bytes().position(|byte| byte == b'"' || byte == b'\\' || byte < b' ') {
        out.push_str(&text[..at]);
        match text.as_bytes()[at] {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            code => write!(out, "\\u{code:04x}").unwrap_or_default(),
        }
        text = &text[at + 1..];
    }
    out.push_str(text);
    out.push('"');
}

/// Text as a message shows it: quoted, with control codes escaped, and cut short if long.
pub fn quote(text: &str) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(60).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    let mut quoted = String::new();
    push_quoted(&mut quoted, &shown);
    quoted
}

/// The most bytes that text takes as JSON, where a control character takes six.
pub fn sent_bytes(text: &str) -> usize {
    let escape = |byte: u8| if byte < b' ' { 5 } else { usize::from(matches!(byte, b'"' | b'\\')) };
    text.len() + text.bytes().map(escape).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_as_javascript_does() {
        let printed = [0.0, -0.0, -12.0, 0.05, 1e15, 1e-7, -2_147_483_648.0].map(number_text);
        assert_eq!(printed, ["0", "0", "-12", "0.05", "1000000000000000", "1e-7", "-2147483648"]);
    }

    #[test]
    fn rounds_as_to_fixed_does() {
        let printed = [1.005, 0.125, 2.5, 2000.0, 0.004, 0.995, -1.239, 1e15, 5e-324].map(two_decimals);
        assert_eq!(printed, ["1", "0.13", "2.5", "2000", "0", "0.99", "-1.24", "1000000000000000", "0"]);
    }
}
