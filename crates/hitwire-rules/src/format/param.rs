use hitwire_model::read::{Plain, Read, expected};
#[cfg(feature = "schema")]
use hitwire_model::schema::Either;
use hitwire_model::{Name, PlainOr, Text, reads_as};
use serde::Serialize;

/// A number or a boolean.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum ParamValue {
    Number(f64),
    Switch(bool),
}

impl ParamValue {
    pub fn number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Switch(is_on) => is_on.into(),
        }
    }

    pub fn is_switch(self) -> bool {
        matches!(self, Self::Switch(_))
    }
}

reads_as!(ParamValue, Self::Switch(false), |node| match node.unquoted()? {
    Plain::Number(number) => Ok(Self::Number(number)),
    Plain::Bool(is_on) => Ok(Self::Switch(is_on)),
    _ => Err(expected("a number, or true or false for a param that is one")),
});

/// A param with a range, and words for a settings form.
#[derive(Serialize, Read)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DescribedParam {
    pub default: ParamValue,
    /// A lower override is refused.
    pub min: Option<f64>,
    /// A higher override is refused.
    pub max: Option<f64>,
    /// How far a slider moves it at a time.
    pub step: Option<f64>,
    /// Its name for people.
    pub label: Option<Name>,
    /// For people to read.
    pub description: Option<Text>,
}

/// A param's default, or that with more.
#[derive(Serialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(with = "Either<ParamValue, DescribedParam>")
)]
#[serde(untagged)]
pub enum Param {
    Plain(ParamValue),
    Described(Box<DescribedParam>),
}

impl Param {
    pub fn default(&self) -> ParamValue {
        match self {
            Self::Plain(value) => *value,
            Self::Described(param) => param.default,
        }
    }

    pub fn is_switch(&self) -> bool {
        self.default().is_switch()
    }
}

reads_as!(Param, Self::Plain(ParamValue::blank()), |node| match PlainOr::read(node)? {
    PlainOr::Number(number) => Ok(Self::Plain(ParamValue::Number(number))),
    PlainOr::Bool(is_on) => Ok(Self::Plain(ParamValue::Switch(is_on))),
    PlainOr::Object(param) => Ok(Self::Described(param)),
    PlainOr::Text(_) => Err(expected("a number, true, false or {\"default\": value}")),
});
