use crate::tree::Operator;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Number,
    /// A name, with its dots.
    Name,
    Quoted,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub start: usize,
    /// With its precedence, if it is a binary operator.
    pub operator: Option<(usize, Operator)>,
}

/// Whether a byte can be part of a name, such as `hit.amount`.
pub fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.') || !byte.is_ascii()
}

impl<'s> Token<'s> {
    /// The first token at or after a byte offset. Any stray character is a symbol that nothing takes.
    pub fn at(source: &'s str, offset: usize) -> Self {
        let rest = source.get(offset..).unwrap_or_default().trim_start();
        let bytes = rest.as_bytes();
        let run = |from: usize, belongs: &dyn Fn(usize, u8) -> bool| {
            (from..bytes.len()).find(|&at| !belongs(at, bytes[at])).unwrap_or(bytes.len())
        };
        let (kind, length) = match bytes {
            [] => (Kind::End, 0),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                let is_exponent_sign =
                    |at: usize, byte| matches!((bytes[at - 1], byte), (b'e' | b'E', b'+' | b'-'));
                (Kind::Number, run(1, &|at, byte| is_in_name(byte) || is_exponent_sign(at, byte)))
            }
            [first, ..] if is_in_name(*first) => (Kind::Name, run(1, &|_, byte| is_in_name(byte))),
            [mark @ (b'\'' | b'"'), ..] => match run(1, &|_, byte| byte != *mark) {
                close if close < bytes.len() => (Kind::Quoted, close + 1),
                _ => (Kind::Symbol, 1),
            },
            [b'=' | b'!', b'=', b'=', ..] => (Kind::Symbol, 3),
            [b'=' | b'!' | b'<' | b'>', b'=', ..]
            | [b'&', b'&', ..]
            | [b'|', b'|', ..]
            | [b'*', b'*', ..] => (Kind::Symbol, 2),
            _ => (Kind::Symbol, 1),
        };
        let text = rest.get(..length).unwrap_or(rest);
        Self { kind, text, start: source.len() - rest.len(), operator: Operator::written_as(text) }
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// The end of a message, for someone who typed this as another language has it.
    pub fn fix(self) -> &'static str {
        match self.text {
            "=" | "===" => "; did you mean `==`?",
            "!==" => "; did you mean `!=`?",
            "&" | "and" => "; did you mean `&&`?",
            "|" | "or" => "; did you mean `||`?",
            "**" | "^" => "; there is no power operator, so write pow(x, y)",
            _ => "",
        }
    }
}
