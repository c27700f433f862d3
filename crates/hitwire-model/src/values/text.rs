use crate::print::quote;
use crate::read::over_limit;
use crate::{Code, Error, Result, reads_as};
use serde::Serialize;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// Shared text, of at most `MAX`  characters.
#[derive(Clone, Debug, Default, Eq, PartialOrd, Ord, Hash, Serialize)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "equality is still that of the text")]
#[serde(transparent)]
pub struct Label<const MAX: usize>(Arc<str>);

/// An id, a name or a tag.
pub type Name = Label<256>;
/// A message or an asset's key.
pub type Text = Label<4096>;

impl<const MAX: usize> Label<MAX> {
    /// Shares the text, unless it is too long.
    #[inline]
    pub fn from_shared(text: Arc<str>) -> Option<Self> {
        (text.len() <= MAX || text.chars().nth(MAX).is_none()).then_some(Self(text))
    }

    /// The text, unless it is too long.
    pub fn new(text: &str) -> Result<Self> {
        Self::from_shared(text.into()).ok_or_else(|| {
            Error::new(
                Code::LimitExceeded,
                "text",
                format!("is {}; keep it within {MAX} characters", quote(text)),
            )
        })
    }

    /// As much of the text as fits.
    #[inline(never)]
    pub fn clipped(text: &str) -> Self {
        Self(text.char_indices().nth(MAX).map_or(text, |(end, _)| &text[..end]).into())
    }

    /// The text as it is shared.
    #[inline]
    pub fn shared(&self) -> &Arc<str> {
        &self.0
    }

    /// Itself, unless it is empty.
    pub fn non_empty(&self) -> Option<Self> {
        (!self.is_empty()).then(|| self.clone())
    }
}

impl<const MAX: usize> PartialEq for Label<MAX> {
    /// Equal ones are mostly shared, and wasm compares text a byte at a time.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<const MAX: usize> Deref for Label<MAX> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

/// A [`Name`] or a [`Text`] that is made once, so that each use allocates nothing and crosses as a number.
#[macro_export]
macro_rules! literal {
    ($type:ident, $text:expr) => {{
        static LITERAL: std::sync::LazyLock<$crate::$type> =
            std::sync::LazyLock::new(|| $crate::$type::clipped($text));
        LITERAL.clone()
    }};
}

impl<const MAX: usize> fmt::Display for Label<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

reads_as!([const MAX: usize] Label<MAX>, Self::default(), |node| {
    Self::from_shared(node.as_text()?.into()).ok_or_else(|| over_limit(&format!("{MAX} characters")))
});
