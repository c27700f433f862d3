//! Writes the functions that put a call's arguments into cells. They check only JavaScript's types,
//! and give up on whatever is unusual.

use hitwire_model::wire::{Layout, Object};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Encoders(BTreeMap<String, String>);

impl Encoders {
    /// An expression that writes `value` to `cell`, and is false if it cannot.
    pub fn put(&mut self, layout: &Layout, value: &str, cell: &str) -> String {
        let method = match layout {
            Layout::Number => "number",
            Layout::Index => "index",
            Layout::Bool => "bool",
            Layout::Name => "name",
            Layout::Tags => "tags",
            Layout::Entity | Layout::EntityRef => "entity",
            Layout::Id => "id",
            Layout::Optional(inner) => return self.put(inner, value, cell),
            Layout::Nullable(inner) => {
                return format!("({value} === null ? w.none({cell}) : {})", self.put(inner, value, cell));
            }
            Layout::List(inner) => return self.container("list", inner, value, cell),
            Layout::Table(inner) => return self.container("table", inner, value, cell),
            Layout::TextOr(inner) => return self.container("textOr", inner, value, cell),
            Layout::Word(words) => {
                let positions = words
                    .iter()
                    .enumerate()
                    .map(|(index, word)| format!("{value} === {word:?} ? {index} : "));
                return format!("w.index({}-1, {cell})", positions.collect::<String>());
            }
            Layout::Object(object) => {
                let body = self.object(object, None);
                return self.function(object.name, &body, value, cell);
            }
            Layout::Tagged(name, variants) => {
                let case = |(tag, variant): (usize, &Object)| {
                    format!(
                        "  if ((value as any)?.type === {:?}) {{\n{}  }}\n",
                        variant.name,
                        self.object(variant, Some(tag))
                    )
                };
                let body = variants.iter().enumerate().map(case).collect::<String>() + "  return false;\n";
                return self.function(name, &body, value, cell);
            }
            Layout::Text | Layout::Dotted | Layout::Pair(_) => unimplemented!("no call has this layout"),
        };
        format!("w.{method}({value}, {cell})")
    }

    fn container(&mut self, method: &str, inner: &Layout, value: &str, cell: &str) -> String {
        format!("w.{method}({value}, {cell}, (w, entry, cell) => {})", self.put(inner, "entry", "cell"))
    }

    fn function(&mut self, name: &str, body: &str, value: &str, cell: &str) -> String {
        let text = format!(
            "\nfunction put{name}(w: CallWriter, value: unknown, cell: number): boolean {{\n{body}}}\n"
        );
        self.0.insert(name.into(), text);
        format!("put{name}(w, {value}, {cell})")
    }

    fn object(&mut self, object: &Object, tag: Option<usize>) -> String {
        let first = usize::from(tag.is_some());
        let mut text = String::from(match object.is_point {
            true => "  if (typeof value !== \"object\" || value === null) return false;\n",
            // Each has a check of its own for the usual case, as one that has seen many shapes is slow.
            false => "  if ((value as any)?.constructor !== Object && !isRecord(value)) return false;\n",
        });
        text +=
            &format!("  const at = w.open(cell, {});\n  let given = 0;\n", first + 1 + object.fields.len());
        let mut steps = Vec::new();
        for (index, field) in object.fields.iter().enumerate() {
            let put = self.put(&field.layout, "field", &format!("at + {}", first + 1 + index));
            let (key, step) =
                (field.key, format!("{{ if (!{put}) return false; given |= {}; }}", 1 << index));
            steps.push(match object.is_point {
                true => {
                    format!("  {{ const field = (value as any).{key}; if (field !== undefined) {step} }}\n")
                }
                false => format!("    else if (key === {key:?}) {step}\n"),
            });
        }
        if object.is_point {
            text += &steps.concat();
        } else {
            text += "  for (const key in value as any) {\n    const field = (value as any)[key];\n    if (field === undefined) continue;\n";
            text += &steps.concat();
            text += if tag.is_some() {
                "    else if (key !== \"type\") return false;\n  }\n"
            } else {
                "    else return false;\n  }\n"
            };
        }
        text.extend(tag.map(|tag| format!("  w.ints[2 * at] = {tag};\n")));
        text + &format!("  w.ints[2 * (at + {first})] = given;\n  return true;\n")
    }

    pub fn finish(self) -> String {
        self.0.into_values().collect()
    }
}
