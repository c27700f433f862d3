//! Prints JSON Schemas as TypeScript declarations, with their descriptions as doc comments.

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

/// Types that are stricter on the way out than on the way in, with the name of the strict one.
const OUTPUT_NAMES: [(&str, &str); 2] = [("Position", "Point"), ("Color", "Rgb")];

pub fn declarations(inputs: &Map<String, Value>, outputs: &Map<String, Value>) -> Result<String> {
    let mut text = String::from("// Written by the build, from the Rust types.\n");
    let (input, output) = (Printer { is_output: false }, Printer { is_output: true });
    for (name, schema) in inputs {
        text += &input.declaration(name, schema);
    }
    for (name, schema) in outputs {
        match inputs.get(output.name(name)) {
            None => text += &output.declaration(name, schema),
            Some(shared) => {
                ensure!(input.of(shared, 0) == input.of(schema, 0), "{name} needs an entry in OUTPUT_NAMES")
            }
        }
    }
    Ok(text)
}

struct Printer {
    is_output: bool,
}

fn doc_comment(schema: &Value, depth: usize) -> String {
    let description = schema["description"].as_str().filter(|text| !text.is_empty()).map(String::from);
    let default = schema.get("default").map(Value::to_string).filter(|value| value.len() < 80);
    let parts: Vec<String> =
        description.into_iter().chain(default.map(|value| format!("@default {value}"))).collect();
    if parts.is_empty() {
        String::new()
    } else {
        format!("{}/** {} */\n", "  ".repeat(depth), parts.join(" ").replace("*/", "*\\/"))
    }
}

impl Printer {
    fn name<'n>(&self, name: &'n str) -> &'n str {
        OUTPUT_NAMES.iter().find(|names| self.is_output && names.0 == name).map_or(name, |names| names.1)
    }

    fn declaration(&self, name: &str, schema: &Value) -> String {
        let (comment, name, body) = (doc_comment(schema, 0), self.name(name), self.of(schema, 0));
        if schema.get("properties").is_some() {
            format!("\n{comment}export interface {name} {body}\n")
        } else {
            format!("\n{comment}export type {name} = {body};\n")
        }
    }

    fn of(&self, schema: &Value, depth: usize) -> String {
        let union = |choices: &[Value], print: &dyn Fn(&Value) -> String| {
            choices.iter().map(print).collect::<Vec<_>>().join(" | ")
        };
        if let Some(target) = schema["$ref"].as_str() {
            return self.name(target.rsplit('/').next().unwrap_or(target)).into();
        }
        if let Some(value) = schema.get("const") {
            return value.to_string();
        }
        if let Some(values) = schema["enum"].as_array() {
            return union(values, &Value::to_string);
        }
        if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
            return union(choices, &|choice| self.of(choice, depth));
        }
        match &schema["type"] {
            Value::Array(kinds) => union(kinds, &|kind| self.of_kind(kind, schema, depth)),
            kind => self.of_kind(kind, schema, depth),
        }
    }

    fn of_kind(&self, kind: &Value, schema: &Value, depth: usize) -> String {
        match (kind.as_str().unwrap_or("unknown"), schema["properties"].as_object()) {
            ("integer", _) => "number".into(),
            ("array", _) => match self.of(&schema["items"], depth) {
                item if schema["minItems"] == 2 && schema["maxItems"] == 2 => {
                    format!("readonly [{item}, {item}]")
                }
                item if item.contains(' ') => format!("readonly ({item})[]"),
                item => format!("readonly {item}[]"),
            },
            ("object", Some(properties)) => self.object(schema, properties, depth),
            ("object", None) => {
                format!("Readonly<Record<string, {}>>", self.of(&schema["additionalProperties"], depth))
            }
            (primitive, _) => primitive.into(),
        }
    }

    fn object(&self, schema: &Value, properties: &Map<String, Value>, depth: usize) -> String {
        let indent = "  ".repeat(depth);
        let mut fields: Vec<_> = properties.iter().collect();
        fields.sort_by_key(|(key, _)| *key != "type");
        let mut text = String::from("{\n");
        for (key, field) in fields {
            // An editor shows a variant's description on its tag.
            let described = if key == "type" && field.get("const").is_some() { schema } else { field };
            let is_required =
                schema["required"].as_array().is_some_and(|required| required.iter().any(|name| name == key));
            let (optional, or_undefined) = if is_required { ("", "") } else { ("?", " | undefined") };
            let readonly = if self.is_output { "readonly " } else { "" };
            text += &doc_comment(described, depth + 1);
            text += &format!(
                "{indent}  {readonly}{key}{optional}: {}{or_undefined};\n",
                self.of(field, depth + 1)
            );
        }
        text + &indent + "}"
    }
}
