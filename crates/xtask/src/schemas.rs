//! JSON Schemas that say what the core's own reader takes.

use hitwire_formats::schema::{FILES, INPUTS, OUTPUTS, Root};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value, json};

/// That reader takes an `Option` as absent but never `null`, and refuses unknown keys.
fn as_read(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    for (key, null) in [("type", json!("null")), ("anyOf", json!({"type": "null"})), ("enum", Value::Null)] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| *choice != null);
        }
    }
    if let Some([only]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        schema.insert("type".into(), only.clone());
    }
    if let Some([Value::Object(only)]) = schema.get("anyOf").and_then(Value::as_array).cloned().as_deref() {
        schema.shift_remove("anyOf");
        schema.extend(only.clone());
    }
    if schema.get("default") == Some(&Value::Null) {
        schema.shift_remove("default");
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    // Such as "uint64", which validators warn of.
    schema.shift_remove("format");
}

/// A key that may be left out of a reply is never `null` there.
fn as_written(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for (_, property) in properties.iter_mut().filter(|(key, _)| !required.contains(&json!(key))) {
        property.try_into().into_iter().for_each(as_read);
    }
}

/// A doc comment's line breaks are only where it was wrapped.
fn unwrap_description(schema: &mut Schema) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with_transform(RecursiveTransform(unwrap_description))
}

fn reading() -> SchemaSettings {
    settings().with_transform(RecursiveTransform(as_read))
}

/// The schema of each kind of file, by name.
pub fn files() -> impl Iterator<Item = (&'static str, Value)> {
    FILES.into_iter().map(|(name, root)| {
        let mut schema = root(&mut reading().into_generator()).to_value();
        schema["properties"]["$schema"] =
            json!({"description": "Where an editor finds this schema.", "type": "string"});
        (name, schema)
    })
}

fn definitions(settings: SchemaSettings, roots: &[Root]) -> Map<String, Value> {
    let mut generator = settings.into_generator();
    for root in roots {
        root(&mut generator);
    }
    generator.take_definitions(true)
}

/// Every type that hosts write, by name.
pub fn inputs() -> Map<String, Value> {
    definitions(reading(), &INPUTS)
}

/// Every type that hosts read, by name.
pub fn outputs() -> Map<String, Value> {
    definitions(settings().for_serialize().with_transform(RecursiveTransform(as_written)), &OUTPUTS)
}
