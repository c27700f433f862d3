use lexical_parse_float::FromLexical;

/// The largest size of any number but an id. Every whole number up to it is exact.
pub const MAX_NUMBER: f64 = 1e15;

/// The nearest number to decimal text, with 0 for -0, as `JSON.stringify` cannot tell them apart.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let whole = |sum: u32, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0'));
    let short = (1..=9).contains(&text.len()).then(|| text.bytes().try_fold(0, whole)).flatten();
    short.map(f64::from).or_else(|| Some(f64::from_lexical(text.as_bytes()).ok()? + 0.0))
}

pub(crate) fn push_number(out: &mut String, value: f64) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_as_javascript_does() {
        let printed = [0.0, -0.0, -12.0, 0.05, 1e15, 1e-7, -2_147_483_648.0].map(number_text);
        assert_eq!(printed, ["0", "0", "-12", "0.05", "1000000000000000", "1e-7", "-2147483648"]);
    }

    #[test]
    fn reads_as_the_standard_parser_does() {
        let halfway = "9007199254740993.000000000000000000000000000001";
        for digits in
            ["0", "7", "-0", "+1", "0.1", ".5", "5.", "999999999", "4294967296", halfway, "", "-", "1.2.3"]
        {
            for exponent in (-345..=320).map(|power| format!("e{power}")).chain(["".into(), "e".into()]) {
                let text = format!("{digits}{exponent}");
                let standard = text.parse::<f64>().ok().map(|number| (number + 0.0).to_bits());
                assert_eq!(parse_number(&text).map(f64::to_bits), standard, "{text}");
            }
        }
    }

    #[test]
    fn rounds_as_to_fixed_does() {
        let printed = [1.005, 0.125, 2.5, 2000.0, 0.004, 0.995, -1.239, 1e15, 5e-324].map(two_decimals);
        assert_eq!(printed, ["1", "0.13", "2.5", "2000", "0", "0.99", "-1.24", "1000000000000000", "0"]);
    }
}
