use super::over_limit;
use crate::print::quote;
use crate::{Code, Error, Result};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// Shared text, of at most `MAX`  characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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

    pub(crate) fn checked<E: de::Error>(text: Arc<str>) -> Result<Self, E> {
        Self::from_shared(text).ok_or_else(|| over_limit(&format!("{MAX} characters")))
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

impl<'de, const MAX: usize> Deserialize<'de> for Label<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextVisitor;
        impl Visitor<'_> for TextVisitor {
            type Value = Arc<str>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Arc<str>, E> {
                Ok(text.into())
            }
        }
        Self::checked(deserializer.deserialize_str(TextVisitor)?)
    }
}
