//! The strings and lists of tags that have crossed once, and since then cross as their place here.
//! The shim has the same lists, and empties both sides when they grow long.

use hitwire_model::Tags;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Interned {
    pub names: Vec<Arc<str>>,
    pub tag_lists: Vec<Tags>,
    /// A name's by its address, which no other can have while it is kept here. A list's by its tags, as a hit that
    /// gains a tag has a new list each time.
    places: FxHashMap<u64, u32>,
    /// The place of the last list of tags, which a hit and its event share.
    last_tags: usize,
    /// How many of each list the shim has. It gets the others with the reply.
    pub known_names: usize,
    pub known_tag_lists: usize,
}

/// With its top bit set, which no address has.
#[inline]
fn key_of(tags: &Tags) -> u64 {
    tags.iter().fold(0, |key: u64, tag| (key.rotate_left(5) ^ tag.key()).wrapping_mul(0x9e37_79b9_7f4a_7c15))
        | 1 << 63
}

impl Interned {
    #[inline(never)]
    pub fn place_of_name(&mut self, name: &Arc<str>) -> usize {
        let address = Arc::as_ptr(name).addr() as u64;
        self.places.get(&address).map(|&place| place as usize).unwrap_or_else(|| self.add_name(address, name))
    }

    #[inline(never)]
    pub fn place_of_tags(&mut self, tags: &Tags) -> usize {
        if self.tag_lists.get(self.last_tags).is_none_or(|last| last.as_ptr() != tags.as_ptr()) {
            let place = self.places.get(&key_of(tags)).map(|&place| place as usize);
            self.last_tags = place.unwrap_or_else(|| self.add_tags(tags));
        }
        self.last_tags
    }

    #[cold]
    fn add_name(&mut self, address: u64, name: &Arc<str>) -> usize {
        self.places.insert(address, self.names.len() as u32);
        self.names.push(name.clone());
        self.names.len() - 1
    }

    #[cold]
    fn add_tags(&mut self, tags: &Tags) -> usize {
        self.places.insert(key_of(tags), self.tag_lists.len() as u32);
        self.tag_lists.push(tags.clone());
        self.tag_lists.len() - 1
    }

    pub fn keep_known_name(&mut self, name: Arc<str>) -> usize {
        self.known_names += 1;
        self.place_of_name(&name)
    }

    pub fn keep_known_tags(&mut self, tags: Tags) -> usize {
        self.known_tag_lists += 1;
        self.add_tags(&tags)
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        self.known_names < self.names.len() || self.known_tag_lists < self.tag_lists.len()
    }
}
