//! Schemas of the values whose JSON does not follow from their Rust types.

#![allow(missing_docs)]

use crate::values::{Color, Colors, Json, Label, List, ShowHandle, Table};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;
use std::marker::PhantomData;

/// Gives a type a schema that is written out wherever it is used.
#[macro_export]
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
        $crate::inline_schema!([] $type, |_| schemars::json_schema!($schema));
    };
}

pub type Map<T> = std::collections::BTreeMap<String, T>;
pub struct OrNull<T>(PhantomData<T>);
pub struct Either<A, B>(PhantomData<(A, B)>);

inline_schema!([T: JsonSchema] OrNull<T>, |generator| {
    json_schema!({"oneOf": [generator.subschema_for::<T>(), {"type": "null"}]})
});
inline_schema!([A: JsonSchema, B: JsonSchema] Either<A, B>, |generator| {
    json_schema!({"anyOf": [generator.subschema_for::<A>(), generator.subschema_for::<B>()]})
});
inline_schema!([const MAX: usize] Label<MAX>, |_| json_schema!({"type": "string", "maxLength": MAX}));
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

inline_schema!(Json, {});
inline_schema!(ShowHandle, {"type": "string"});

inline_schema!([T: JsonSchema] Table<T>, |generator| generator.subschema_for::<Map<T>>());
