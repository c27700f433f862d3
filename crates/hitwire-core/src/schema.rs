//! The JSON Schemas of all that crosses the boundary. The build writes the TypeScript types from them.

use crate::api::{Appearance, Control, EntityPatch, EntitySpec, EntityState, Heal, Hit, Signal, Vitals};
use crate::hit::Explanation;
use crate::mechanics::black_flash::BlackFlashSettings;
use crate::mechanics::digivolution::DigivolutionSettings;
use crate::mechanics::shape_changer::ShapeChangerSettings;
use crate::packs::Pack;
use crate::roll::Seed;
use crate::values::{Color, Colors, Label, List};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;
use std::marker::PhantomData;

/// Gives a type a schema that is written out wherever it is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:tt| $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
    ($type:ident, $schema:tt) => {
        crate::schema::inline_schema!([] $type, |_| schemars::json_schema!($schema));
    };
}
pub(crate) use inline_schema;

pub(crate) type Map<T> = std::collections::BTreeMap<String, T>;
pub(crate) struct OrNull<T>(PhantomData<T>);
pub(crate) struct Either<A, B>(PhantomData<(A, B)>);

inline_schema!([T: JsonSchema] OrNull<T>, |generator| {
    json_schema!({"oneOf": [generator.subschema_for::<T>(), {"type": "null"}]})
});
inline_schema!([A: JsonSchema, B: JsonSchema] Either<A, B>, |generator| {
    json_schema!({"anyOf": [generator.subschema_for::<A>(), generator.subschema_for::<B>()]})
});
inline_schema!([const MOST: usize] Label<MOST>, |_| json_schema!({"type": "string", "maxLength": MOST}));
inline_schema!([T: JsonSchema] List<T>, |generator| {
    json_schema!({"type": "array", "items": generator.subschema_for::<T>(), "maxItems": 256})
});
inline_schema!([] Colors, |generator| {
    json_schema!({"type": "array", "items": generator.subschema_for::<Color>(), "minItems": 2, "maxItems": 2})
});

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let number = json_schema!({"type": "integer", "minimum": 0, "maximum": 0xff_ffff});
        if generator.contract().is_serialize() {
            return json_schema!({"description": "`0xRRGGBB`.", "type": "integer"});
        }
        let text = json_schema!({"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"});
        json_schema!({"description": "0xRRGGBB as a number, or \"#rrggbb\".", "anyOf": [number, text]})
    }
}

/// A world's settings. A mod is on when its key is present, and {} is its defaults. A string in
/// place of a mod's settings or a pack is the text of its file.
#[derive(JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[allow(dead_code)]
struct Config {
    /// Every roll follows from it. By default it is drawn at random.
    seed: Option<Seed>,
    /// A rare critical strike for players, which grows on a streak.
    black_flash: Option<Either<BlackFlashSettings, String>>,
    /// A badly hurt enemy may transform, and come back larger and at full health.
    digivolution: Option<Either<DigivolutionSettings, String>>,
    /// Forms that an entity takes by order, by terrain, by health or instead of dying.
    shape_changer: Option<Either<ShapeChangerSettings, String>>,
    /// Mechanics written in JSON.
    packs: Option<Vec<Either<Pack, String>>>,
    /// By pack id: overrides of its params.
    pack_params: Option<Map<Map<f64>>>,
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
pub const INPUTS: [Root; 6] = [
    SchemaGenerator::subschema_for::<Config>,
    SchemaGenerator::subschema_for::<EntitySpec>,
    SchemaGenerator::subschema_for::<EntityPatch>,
    SchemaGenerator::subschema_for::<Hit>,
    SchemaGenerator::subschema_for::<Heal>,
    SchemaGenerator::subschema_for::<Signal>,
];

/// All that hosts read.
pub const OUTPUTS: [Root; 6] = [
    SchemaGenerator::subschema_for::<crate::Output>,
    SchemaGenerator::subschema_for::<EntityState>,
    SchemaGenerator::subschema_for::<Explanation>,
    SchemaGenerator::subschema_for::<Vitals>,
    SchemaGenerator::subschema_for::<Appearance>,
    SchemaGenerator::subschema_for::<Control>,
];
