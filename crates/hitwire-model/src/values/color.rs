use crate::read::{Plain, expected};
use crate::reads_as;
use serde::{Serialize, Serializer};

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self(0xff_ffff);

    /// Reads `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
        digits.chars().try_fold(0, |color, digit| Some(color * 16 + digit.to_digit(16)?)).map(Self)
    }
}

reads_as!(Color, Self::WHITE, |node| {
    let color = match node.digits()? {
        Plain::Number(number) => Some(Self(number as u32)).filter(|color| f64::from(color.0) == number),
        Plain::Text(text) => Self::parse(text),
        _ => None,
    };
    color
        .filter(|color| color.0 <= Self::WHITE.0)
        .ok_or_else(|| expected("a colour such as \"#ff8800\", or a number up to 0xffffff"))
});

/// A pair of colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colors(pub [Color; 2]);

impl Default for Colors {
    fn default() -> Self {
        Self([Color::WHITE; 2])
    }
}

impl Serialize for Colors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}

reads_as!(Colors, Self::default(), |node| match Vec::read(node)?[..] {
    [first, second] => Ok(Self([first, second])),
    _ => Err(expected("a list of two colours")),
});
