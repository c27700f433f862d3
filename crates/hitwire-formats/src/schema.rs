//! The JSON Schemas of all that crosses the boundary. The build writes the TypeScript types from them.

use hitwire_mechanics::black_flash::BlackFlashSettings;
use hitwire_mechanics::digivolution::DigivolutionSettings;
use hitwire_mechanics::shape_changer::ShapeChangerSettings;

use hitwire_model::roll::Seed;
use hitwire_model::schema::{Either, Map};
use hitwire_model::{
    Appearance, AreaHit, AreaResult, Choice, ChoiceResult, Control, EntityPatch, EntitySpec, EntityState,
    Explanation, FindingCode, Heal, Hit, Name, OfferRequest, OfferResult, Output, PackUsage, Signal, Use,
    UseResult, Vitals,
};
use hitwire_rules::format::Pack;
use schemars::{JsonSchema, Schema, SchemaGenerator};

/// A world's settings. A mod is on when its key is present, and {} is its defaults. A string in
/// place of a mod's settings or a pack is the text of its file.
#[derive(JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[allow(dead_code)]
struct Config {
    /// Every roll follows from it. By default it is drawn at random.
    seed: Option<Seed>,
    /// What the game says of itself, so that mods can fit it.
    game: Option<hitwire_rules::Game>,
    /// A rare critical strike for players, which grows on a streak.
    black_flash: Option<Either<BlackFlashSettings, String>>,
    /// A badly hurt enemy may transform, and come back larger and at full health.
    digivolution: Option<Either<DigivolutionSettings, String>>,
    /// Forms that an entity takes by order, by terrain, by health or instead of dying.
    shape_changer: Option<Either<ShapeChangerSettings, String>>,
    /// Mechanics written in JSON.
    packs: Option<Vec<Either<Pack, String>>>,
    /// By pack id: overrides of its params.
    pack_params: Option<Map<Map<hitwire_rules::format::ParamValue>>>,
    /// Holds all mods together to an allowance of work.
    budget: Option<hitwire_rules::Budget>,
    /// The game's own stats, by name, which packs can read and modify.
    stats: Option<Map<hitwire_rules::format::StatDeclaration>>,
    /// Adds `mod`, `template` and `args` to directives, and sends `blocked` events. It changes no result.
    annotate: Option<bool>,
    /// The ids of packs that are installed but not loaded. Their effects can be given, and are dormant.
    dormant: Option<Vec<Name>>,
    /// Makes `restore` and `rewind` keep this config, in place of the one that was saved.
    pinned: Option<bool>,
}

/// A function that adds a type to a generator, and returns its schema.
pub type Root = fn(&mut SchemaGenerator) -> Schema;

/// Each kind of file that people edit, by the name of its schema.
pub const FILES: [(&str, Root); 5] = [
    ("config", SchemaGenerator::root_schema_for::<Config>),
    ("pack", SchemaGenerator::root_schema_for::<Pack>),
    ("black-flash", SchemaGenerator::root_schema_for::<BlackFlashSettings>),
    ("digivolution", SchemaGenerator::root_schema_for::<DigivolutionSettings>),
    ("shape-changer", SchemaGenerator::root_schema_for::<ShapeChangerSettings>),
];

/// All that hosts write.
pub const INPUTS: [Root; 11] = [
    SchemaGenerator::subschema_for::<hitwire_model::Wall>,
    SchemaGenerator::subschema_for::<OfferRequest>,
    SchemaGenerator::subschema_for::<Choice>,
    SchemaGenerator::subschema_for::<AreaHit>,
    SchemaGenerator::subschema_for::<Use>,
    SchemaGenerator::subschema_for::<Config>,
    SchemaGenerator::subschema_for::<EntitySpec>,
    SchemaGenerator::subschema_for::<EntityPatch>,
    SchemaGenerator::subschema_for::<Hit>,
    SchemaGenerator::subschema_for::<Heal>,
    SchemaGenerator::subschema_for::<Signal>,
];

/// All that hosts read.
pub const OUTPUTS: [Root; 14] = [
    SchemaGenerator::subschema_for::<OfferResult>,
    SchemaGenerator::subschema_for::<ChoiceResult>,
    SchemaGenerator::subschema_for::<hitwire_rules::Lack>,
    SchemaGenerator::subschema_for::<FindingCode>,
    SchemaGenerator::subschema_for::<AreaResult>,
    SchemaGenerator::subschema_for::<UseResult>,
    SchemaGenerator::subschema_for::<hitwire_rules::CatalogEntry>,
    SchemaGenerator::subschema_for::<PackUsage>,
    SchemaGenerator::subschema_for::<Output>,
    SchemaGenerator::subschema_for::<EntityState>,
    SchemaGenerator::subschema_for::<Explanation>,
    SchemaGenerator::subschema_for::<Vitals>,
    SchemaGenerator::subschema_for::<Appearance>,
    SchemaGenerator::subschema_for::<Control>,
];
