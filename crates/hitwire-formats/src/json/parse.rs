use super::document::{Document, Entry, Value};
use super::lenient;
use super::number::parse_number;
use super::place::{place_of, syntax_report};
use hitwire_model::print::quote;
use hitwire_model::{FindingCode, Report};
use std::borrow::Cow;

/// How deep arrays and objects may nest.
pub const MAX_DEPTH: usize = 64;
/// More entries than 16 MiB of text can hold. It bounds the memory that a longer text can claim.
const MAX_ENTRIES: usize = 1 << 23;
/// A file may be a stranger's, so it gets less: ten times what 3,500 forms take.
pub(super) const MAX_FILE_ENTRIES: usize = 1_000_000;
pub(super) const FILE_TOO_FULL: &str = "holds too many keys and values; keep it within 1,000,000";

type Parsed<T> = Result<T, Box<Report>>;

/// A JSON parser. Its steps are public so that a long text can be read one piece at a time.
pub struct Parser<'t> {
    text: &'t str,
    at: usize,
    entries: Vec<Entry<'t>>,
    is_file: bool,
    max_depth: usize,
}

impl<'t> Parser<'t> {
    /// A parser of strict JSON.
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0, entries: Vec::new(), is_file: false, max_depth: MAX_DEPTH }
    }

    pub(super) fn for_file(text: &'t str) -> Self {
        Self { is_file: true, ..Self::new(text) }
    }

    /// Allows another depth of nesting than [`MAX_DEPTH`].
    pub fn with_max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Parses all of the text as one value.
    pub fn whole(mut self) -> Parsed<Document<'t>> {
        if self.is_file && self.peek()?.is_none() {
            self.push(Value::Object, 0);
        } else {
            self.value(0)?;
        }
        self.end()?;
        Ok(Document::new(self.text, self.entries, self.is_file))
    }

    /// Parses the next value alone.
    pub fn piece(&mut self) -> Parsed<Document<'t>> {
        self.entries.reserve(128);
        self.value(0)?;
        Ok(Document::new(self.text, std::mem::take(&mut self.entries), self.is_file))
    }

    /// Passes over `text` if exactly that comes next.
    pub fn skip(&mut self, text: &str) -> bool {
        let found = self.peek().is_ok() && self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Walks an array, calling `element` to parse each element.
    pub fn array(&mut self, element: &mut dyn FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.sequence(b'[', b']', element)
    }

    /// Walks an object, calling `member` with each key to parse its value.
    pub fn object(&mut self, member: &mut dyn FnMut(&mut Self, &str) -> Parsed<()>) -> Parsed<()> {
        self.sequence(b'{', b'}', &mut |parser| match parser.key()?.0 {
            Value::Text(key) => member(parser, &key),
            _ => member(parser, ""),
        })
    }

    /// Requires that nothing but space is left.
    pub fn end(&mut self) -> Parsed<()> {
        self.peek()?.map_or(Ok(()), |_| Err(self.unexpected("the end of the text")))
    }

    fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// The next byte that is not space or a comment.
    #[inline(always)]
    fn peek(&mut self) -> Parsed<Option<u8>> {
        match self.byte() {
            Some(byte @ (b'0'..=b'~' | b'"' | b',')) => Ok(Some(byte)),
            _ => self.skip_space(),
        }
    }

    fn skip_space(&mut self) -> Parsed<Option<u8>> {
        loop {
            let rest = self.rest();
            self.at += match rest.chars().next() {
                Some(' ' | '\t' | '\n' | '\r') => 1,
                Some(c) if self.is_file && lenient::is_space(c) => c.len_utf8(),
                _ if self.is_file && rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                _ if self.is_file && rest.starts_with("/*") => {
                    let end = rest.as_bytes()[2..].windows(2).position(|pair| pair == b"*/");
                    end.ok_or_else(|| self.unexpected("a comment that ends with */"))? + 4
                }
                _ => return Ok(self.byte()),
            };
        }
    }

    fn push(&mut self, value: Value<'t>, offset: usize) {
        let end = self.entries.len() as u32 + 1;
        self.entries.push(Entry { value, offset: offset as u32, end });
    }

    fn value(&mut self, depth: usize) -> Parsed<()> {
        if self.entries.len() >= MAX_ENTRIES {
            return Err(self.over_limit("holds too many values; keep it within 16 MiB".into()));
        }
        if self.is_file && self.entries.len() >= MAX_FILE_ENTRIES {
            return Err(self.over_limit(FILE_TOO_FULL.into()));
        }
        let first = self.peek()?;
        let offset = self.at;
        let value = match first {
            Some(b'{' | b'[') => return self.container(depth),
            Some(b'"') => self.string()?,
            Some(b'-' | b'0'..=b'9') => self.number()?,
            _ if self.word("true") => Value::Bool(true),
            _ if self.word("false") => Value::Bool(false),
            _ if self.word("null") => Value::Null,
            _ => {
                return Err(
                    self.unexpected("a value: a number, \"text\", true, false, [a list] or {an object}")
                );
            }
        };
        self.push(value, offset);
        Ok(())
    }

    fn word(&mut self, word: &str) -> bool {
        let next = self.rest().get(..word.len()).unwrap_or_default();
        let found = next == word || self.is_file && next.eq_ignore_ascii_case(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn container(&mut self, depth: usize) -> Parsed<()> {
        if depth >= self.max_depth {
            return Err(self.over_limit(format!("is nested too deep; keep it within {MAX_DEPTH} levels")));
        }
        let index = self.entries.len();
        if self.byte() == Some(b'[') {
            self.push(Value::Array, self.at);
            self.sequence(b'[', b']', &mut |parser| parser.value(depth + 1))?;
        } else {
            self.push(Value::Object, self.at);
            self.sequence(b'{', b'}', &mut |parser| {
                let (key, offset) = parser.key()?;
                parser.push(key, offset);
                parser.value(depth + 1)
            })?;
        }
        self.entries[index].end = self.entries.len() as u32;
        Ok(())
    }

    fn sequence(&mut self, open: u8, close: u8, item: &mut dyn FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        if !self.eat(open)? {
            return Err(self.unexpected(if open == b'[' { "a list" } else { "an object" }));
        }
        let mut may_close = true;
        while !(may_close && self.eat(close)?) {
            item(self)?;
            if !self.eat(b',')? {
                let wanted = if close == b']' { "a comma or ]" } else { "a comma or }" };
                return if self.eat(close)? { Ok(()) } else { Err(self.unexpected(wanted)) };
            }
            may_close = self.is_file;
        }
        Ok(())
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> Parsed<bool> {
        let found = self.peek()? == Some(byte);
        self.at += usize::from(found);
        Ok(found)
    }

    fn key(&mut self) -> Parsed<(Value<'t>, usize)> {
        match self.peek()? {
            Some(b'"') => {}
            Some(b'0'..=b'9') => {
                return Err(self.unexpected("a key in double quotes (write decimals with a point)"));
            }
            _ => return Err(self.unexpected("a key in straight double quotes")),
        }
        let offset = self.at;
        let key = self.string()?;
        if self.eat(b':')? { Ok((key, offset)) } else { Err(self.unexpected("a colon after the key")) }
    }

    fn digits(&mut self) -> Parsed<()> {
        let start = self.at;
        while self.byte().is_some_and(|byte| byte.is_ascii_digit()) {
            self.at += 1;
        }
        if self.at > start { Ok(()) } else { Err(self.unexpected("a digit")) }
    }

    fn number(&mut self) -> Parsed<Value<'t>> {
        let start = self.at;
        self.at += usize::from(self.byte() == Some(b'-'));
        if self.byte() == Some(b'0') {
            self.at += 1;
        } else {
            self.digits()?;
        }
        if self.byte() == Some(b'.') {
            self.at += 1;
            self.digits()?;
        }
        if matches!(self.byte(), Some(b'e' | b'E')) {
            self.at += 1;
            self.at += usize::from(matches!(self.byte(), Some(b'+' | b'-')));
            self.digits()?;
        }
        if self.is_file
            && let Some(after) = self.rest().trim_start_matches(lenient::is_space).strip_prefix('%')
        {
            self.at = self.text.len() - after.len();
            return Ok(Value::Text(Cow::Borrowed(self.text.get(start..self.at).unwrap_or_default())));
        }
        let number = self.text.get(start..self.at).and_then(parse_number);
        number.map(Value::Number).ok_or_else(|| self.unexpected("a number"))
    }

    /// The text up to the next quote, backslash or control code.
    fn plain_run(&mut self) -> &'t str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| byte == b'"' || byte == b'\\' || byte < b' ');
        let run = rest.get(..length.unwrap_or(rest.len())).unwrap_or_default();
        self.at += run.len();
        run
    }

    fn string(&mut self) -> Parsed<Value<'t>> {
        self.at += 1;
        let mut text = Cow::Borrowed(self.plain_run());
        let mut is_mended = false;
        while self.byte() == Some(b'\\') {
            let escaped = self.escape()?;
            is_mended |= escaped.is_none();
            text.to_mut().push(escaped.unwrap_or(char::REPLACEMENT_CHARACTER));
            text.to_mut().push_str(self.plain_run());
        }
        if self.byte() != Some(b'"') {
            return Err(self.unexpected("a closing double quote"));
        }
        self.at += 1;
        Ok(if is_mended { Value::Mended(text.into_owned()) } else { Value::Text(text) })
    }

    /// The character of the escape that comes next, or `None` for a lone surrogate.
    fn escape(&mut self) -> Parsed<Option<char>> {
        if let Some(unit) = self.code_unit() {
            self.at += 6;
            let low = self
                .code_unit()
                .filter(|low| (0xd800..0xdc00).contains(&unit) && (0xdc00..0xe000).contains(low));
            let Some(low) = low else { return Ok(char::from_u32(unit)) };
            self.at += 6;
            return Ok(char::from_u32(0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00)));
        }
        let escaped = match self.rest().as_bytes().get(1) {
            Some(&byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            _ => return Err(self.unexpected("an escape such as \\n (write \\\\ for a backslash)")),
        };
        self.at += 2;
        Ok(Some(escaped))
    }

    fn code_unit(&self) -> Option<u32> {
        let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
        digits.chars().try_fold(0, |unit, digit| Some(unit * 16 + digit.to_digit(16)?))
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> Box<Report> {
        let line: String = self.rest().chars().take_while(|c| !matches!(c, '\n' | '\r')).take(24).collect();
        let found = match (self.byte(), line.is_empty()) {
            (None, _) => "the end of the text".into(),
            (_, true) => "the end of the line".into(),
            _ => quote(&line),
        };
        let mut latest = self.entries.iter().rev().take(2).filter(|entry| self.is_key(entry));
        let after = match latest.next().map(|entry| &entry.value) {
            Some(Value::Text(key)) => format!(" after the key {}", quote(key)),
            _ => String::new(),
        };
        let predicate = format!("is not valid JSON: found {found}{after}, but expected {wanted}");
        syntax_report(predicate, place_of(self.text, self.at))
    }

    fn is_key(&self, entry: &Entry) -> bool {
        let Value::Text(Cow::Borrowed(text)) = entry.value else { return false };
        let after = self.text.get(entry.offset as usize + text.len() + 2..);
        after.is_some_and(|after| lenient::trim(after).starts_with(':'))
    }

    #[cold]
    fn over_limit(&self, predicate: String) -> Box<Report> {
        Box::new(syntax_report(predicate, place_of(self.text, self.at)).coded(FindingCode::LimitExceeded))
    }
}
