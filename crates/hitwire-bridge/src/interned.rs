//! The strings and lists of tags that have crossed once, and since then cross as their place here.
//! The shim has the same lists, and empties both sides when they grow long.

use hitwire_model::Tags;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Interned {
    pub names: Vec<Arc<str>>,
    pub tag_lists: Vec<Tags>,
    /// By address, which no other can have while it is kept here.
    places: FxHashMap<usize, u32>,
    /// How many of each list the shim has. It gets the others with the reply.
    pub known_names: usize,
    pub known_tag_lists: usize,
}

impl Interned {
    #[inline(never)]
    pub fn place_of_name(&mut self, name: &Arc<str>) -> usize {
        let address = Arc::as_ptr(name).addr();
        self.places.get(&address).map(|&place| place as usize).unwrap_or_else(|| self.add_name(address, name))
    }

    #[inline(never)]
    pub fn place_of_tags(&mut self, tags: &Tags) -> usize {
        self.places.get(&tags.address()).map(|&place| place as usize).unwrap_or_else(|| self.add_tags(tags))
    }

    #[cold]
    fn add_name(&mut self, address: usize, name: &Arc<str>) -> usize {
        self.places.insert(address, self.names.len() as u32);
        self.names.push(name.clone());
        self.names.len() - 1
    }

    #[cold]
    fn add_tags(&mut self, tags: &Tags) -> usize {
        self.places.insert(tags.address(), self.tag_lists.len() as u32);
        self.tag_lists.push(tags.clone());
        self.tag_lists.len() - 1
    }

    pub fn keep_known_name(&mut self, name: Arc<str>) -> usize {
        self.known_names += 1;
        self.place_of_name(&name)
    }

    pub fn keep_known_tags(&mut self, tags: Tags) -> usize {
        self.known_tag_lists += 1;
        self.place_of_tags(&tags)
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        self.known_names < self.names.len() || self.known_tag_lists < self.tag_lists.len()
    }
}
