//! Replies and refusals as JSON text.

use crate::json::Writer;
use hitwire_model::{Code, Diagnostic, Error, Origin, Result};
use hitwire_state::Entities;
use serde::Serialize;

/// The most bytes in a result. No JavaScript string is much longer.
const MAX_RESULT: usize = 500 << 20;

pub fn check_size(bytes: usize) -> Result<()> {
    let predicate = "would give a result of over 500 MiB; despawn some entities";
    if bytes > MAX_RESULT { Err(Error::new(Code::LimitExceeded, "", predicate.into())) } else { Ok(()) }
}

/// A reply as JSON, with the id of each entity in place of its handle.
pub fn write<T: Serialize + ?Sized>(reply: &T, entities: &Entities) -> String {
    write_within(None, entities, &|writer| writer.write(reply))
}

/// The same for a reply that holds the whole world, and so may be too long.
pub fn write_large<T: Serialize + ?Sized>(reply: &T, entities: &Entities) -> Result<String> {
    let text = write_within(Some(MAX_RESULT), entities, &|writer| writer.write(reply));
    check_size(text.len()).map(|()| text)
}

#[inline(never)]
fn write_within(most_bytes: Option<usize>, entities: &Entities, write: &dyn Fn(&mut Writer)) -> String {
    let write_id = |slot, writer: &mut Writer| writer.write(&entities.id_in_slot(slot));
    let mut writer = Writer::resolving(&write_id);
    writer.most_bytes = most_bytes;
    write(&mut writer);
    writer.text
}

/// An error or a warning as JavaScript gets it.
#[derive(Serialize)]
pub struct Refusal<'e> {
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<Code>,
    path: Option<&'e str>,
    message: &'e str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'e Origin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<Refusal<'e>>,
}

impl<'e> Refusal<'e> {
    pub fn of_warning(Diagnostic { path, message, place, origin }: &'e Diagnostic) -> Self {
        let (line, column) = place.map(|place| (place.line, place.column)).unzip();
        Self {
            code: None,
            path: path.as_deref(),
            message,
            line,
            column,
            origin: origin.as_ref(),
            others: Vec::new(),
        }
    }

    pub fn of(error: &'e Error) -> Self {
        let others = error.others().iter().map(Self::of).collect();
        Self { code: Some(error.code()), others, ..Self::of_warning(error.diagnostic()) }
    }

    /// As `runJson` gives it.
    pub fn without_origins(self) -> Self {
        Self { origin: None, others: self.others.into_iter().map(Self::without_origins).collect(), ..self }
    }
}
