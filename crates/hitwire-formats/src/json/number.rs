use lexical_parse_float::FromLexical;

/// The nearest number to decimal text, with 0 for -0, as `JSON.stringify` cannot tell them apart.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    let whole = |sum: u32, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0'));
    let short = (1..=9).contains(&text.len()).then(|| text.bytes().try_fold(0, whole)).flatten();
    short.map(f64::from).or_else(|| Some(f64::from_lexical(text.as_bytes()).ok()? + 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
