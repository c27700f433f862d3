//! What a game shows of effects: in a spell book, a tooltip or a row of icons.

use crate::Rules;
use crate::format::Ability;
use hitwire_model::{Name, Tags, Text};
use serde::Serialize;

/// An effect, as its pack describes it for people.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CatalogEntry<'r> {
    /// `"pack:effect"`.
    pub effect: &'r Name,
    pub name: Option<&'r Name>,
    pub description: Option<&'r Text>,
    pub icon: Option<Text>,
    pub tags: &'r Tags,
    /// As it was written, if it is an ability.
    pub r#use: Option<&'r Ability>,
}

impl Rules {
    /// Every effect, by pack id and then name.
    pub fn catalog(&self) -> Vec<CatalogEntry<'_>> {
        let written =
            self.library.packs.iter().flat_map(|pack| self.written.packs[pack.listed_at].effects.iter());
        let entries = self.library.effects.iter().zip(written).map(|(effect, (_, written))| CatalogEntry {
            effect: &effect.name,
            name: written.name.as_ref(),
            description: written.description.as_ref(),
            icon: written.icon.as_ref().map(|icon| self.library.packs[effect.pack].asset(icon)),
            tags: &effect.tags,
            r#use: written.r#use.as_deref(),
        });
        entries.collect()
    }
}
