//! What a game shows of effects: in a spell book, a tooltip or a row of icons.

use crate::Rules;
use crate::format::{self, Ability, Written};
use crate::program::{Effect, Formula, Quantity};
use hitwire_expr::rounding::floor;
use hitwire_model::{Json, Name, Sprite, Table, Tags, Text};
use serde::Serialize;

/// An effect, as its pack describes it for people.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CatalogEntry<'r> {
    /// `"pack:effect"`.
    pub effect: &'r Name,
    pub name: Option<&'r Name>,
    pub description: Option<&'r Text>,
    pub icon: Option<Text>,
    pub tags: &'r Tags,
    /// As it was written, if it is an ability.
    pub r#use: Option<&'r Ability>,
    /// What using it takes at one stack, as far as that is the same for every user.
    pub terms: Option<Terms>,
    /// The pools that it is in, with its weights as they were written.
    pub offer: Option<&'r Table<Written>>,
    pub data: Option<&'r Json>,
    /// The most stacks of one instance, or `null` if that depends on the holder.
    pub max_stacks: Option<f64>,
    #[cfg_attr(
        feature = "schema",
        schemars(with = "Option<hitwire_model::schema::Either<String, hitwire_model::Strip>>")
    )]
    pub sprite: Option<&'r Sprite>,
}

/// An ability's numbers. Each is `null` if it has none, or if that depends on more than params and stacks.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Terms {
    /// By "health", "stamina" or a stat's name.
    cost: Table<Option<f64>>,
    /// In seconds.
    cooldown: Option<f64>,
    /// In the game's units.
    range: Option<f64>,
}

impl Rules {
    /// Every effect, by pack id and then name.
    pub fn catalog(&self) -> Vec<CatalogEntry<'_>> {
        let written =
            self.library.packs.iter().flat_map(|pack| self.written.packs[pack.listed_at].effects.iter());
        self.library
            .effects
            .iter()
            .zip(written)
            .map(|(effect, (_, written))| self.entry(effect, written))
            .collect()
    }

    fn entry<'r>(&'r self, effect: &'r Effect, written: &'r format::Effect) -> CatalogEntry<'r> {
        let value = |formula: &Option<Formula>| formula.as_ref()?.at_stacks(1.0);
        let cost = |(quantity, amount): &(Quantity, Formula)| {
            let name = match quantity {
                Quantity::Health => "health",
                Quantity::Stamina => "stamina",
                Quantity::Base(stat) => &self.library.stats.names[stat.0],
            };
            (Name::clipped(name), amount.at_stacks(1.0))
        };
        CatalogEntry {
            effect: &effect.name,
            name: written.name.as_ref(),
            description: written.description.as_ref(),
            icon: written.icon.as_ref().map(|icon| self.library.packs[effect.pack].asset(icon)),
            tags: &effect.tags,
            r#use: written.r#use.as_deref(),
            terms: effect.ability.as_ref().map(|ability| Terms {
                cost: Table::new(ability.cost.0.iter().map(cost).collect()),
                cooldown: value(&ability.cooldown),
                range: value(&ability.range).map(|range| range * effect.unit),
            }),
            offer: written.offer.as_ref(),
            data: written.data.as_ref(),
            max_stacks: effect
                .stack
                .max
                .as_ref()
                .map_or(Some(1.0), |most| Some(floor(most.at_stacks(1.0)?).max(1.0))),
            sprite: effect.sprite.as_deref(),
        }
    }
}
