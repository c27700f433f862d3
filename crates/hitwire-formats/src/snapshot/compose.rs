use super::record::{EntityRecord, WorldRecord};
use crate::json::{Omit, Writer};

/// The format that is written. The earlier ones are the same with fewer keys.
pub(super) const FORMAT: u64 = 3;
/// Just under 512 MiB, which is also the longest string that V8 can hold.
pub(super) const MAX_BYTES: usize = (512 << 20) - 1024;

/// Writes a snapshot's text, one part at a time.
pub(super) struct Composer(Writer<'static>);

impl Composer {
    pub fn new(format: u64, quoted_config: &str, world: &WorldRecord) -> Self {
        let mut writer = Writer::omitting(Omit::Absent);
        writer.text = format!(r#"{{"format":{format},"config":{quoted_config},"world":"#);
        writer.write(world);
        writer.text.push_str(r#","entities":["#);
        Self(writer)
    }

    pub fn add(&mut self, entity: &EntityRecord) {
        if !self.0.text.ends_with('[') {
            self.0.text.push(',');
        }
        self.0.write(entity);
    }

    pub fn length(&self) -> usize {
        self.0.text.len()
    }

    /// All that the checksum covers.
    pub fn body(mut self) -> String {
        self.0.text.push(']');
        self.0.text
    }
}

/// What follows a body, and ends the snapshot.
pub(super) fn seal(checksum: &str) -> String {
    format!(r#","checksum":"{checksum}"}}"#)
}
