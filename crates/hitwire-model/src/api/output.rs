use super::{Directive, Event};
use crate::wire::Encode;
use serde::Serialize;

/// The answer to a call. Apply its events before its directives.
#[derive(Clone, Debug, Default, Serialize, Encode)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Output {
    /// World time after the call.
    pub time_ms: f64,
    /// In the order in which they happened.
    pub events: Vec<Event>,
    pub directives: Vec<Directive>,
}

impl Output {
    /// How many events and directives it has.
    #[inline]
    pub fn count(&self) -> usize {
        self.events.len() + self.directives.len()
    }
}
