//! Choices among effects, as at a level-up.

use super::Output;
use crate::read::Read;
use crate::values::{Amount, EntityRef, Name, Nullable};
use crate::wire::{Decode, Encode};
use serde::Serialize;

/// Asks for effects to choose among.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OfferRequest {
    pub entity: EntityRef,
    /// Such as `"upgrade"`.
    pub pool: Name,
    /// The most choices: by default 3, and at most 64.
    pub count: Option<Amount>,
}

/// The answer to an open offer.
#[derive(Clone, Debug, Read, Decode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Choice {
    pub entity: EntityRef,
    /// One of its choices, or `null` to decline.
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::OrNull<Name>"))]
    pub effect: Nullable<Name>,
}

/// An offer that is open.
#[derive(Clone, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    pub pool: Name,
    /// Each `"pack:effect"`.
    pub choices: Vec<Name>,
}

/// The answer to an offer.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OfferResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// Empty if there was nothing to draw, or if it waits for an earlier offer.
    pub choices: Vec<Name>,
}

/// Why a choice was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ChoiceRefusal {
    /// It is not on offer.
    Offer,
    /// The dead gain nothing, so the offer stays open.
    Dead,
}

/// The answer to a choice.
#[derive(Debug, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ChoiceResult<'w> {
    #[serde(flatten)]
    pub output: &'w Output,
    /// Why nothing happened, if nothing did.
    pub refused: Option<ChoiceRefusal>,
}
