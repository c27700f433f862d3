//! Writes the functions that build results from cells. In them `r` is the reader, `i` and `n` are the
//! cells as integers and as numbers, and `at` is the offset of a row.

use hitwire_model::wire::{Layout, Object};
use std::collections::{BTreeMap, BTreeSet};

pub const PARAMETERS: &str = "r: ReplyReader, i: Int32Array, n: Float64Array, at: number";

#[derive(Default)]
pub struct Decoders {
    declarations: BTreeMap<String, String>,
    /// Each object's keys, as a literal of nulls.
    shapes: BTreeSet<String>,
}

fn name_of(layout: &Layout) -> String {
    match layout {
        Layout::Object(Object { name, .. }) | Layout::Tagged(name, _) => (*name).into(),
        Layout::List(inner) => name_of(inner) + "List",
        Layout::Table(inner) => name_of(inner) + "Table",
        Layout::Optional(inner) => format!("Optional{}", name_of(inner)),
        Layout::TextOr(inner) => format!("TextOr{}", name_of(inner)),
        Layout::Number => "Number".into(),
        Layout::Name => "Name".into(),
        Layout::Text => "Text".into(),
        Layout::Id => "Id".into(),
        Layout::Entity => "Entity".into(),
        _ => unimplemented!("no reply has a list or a table of this layout"),
    }
}

impl Decoders {
    /// An expression for the value in a cell.
    pub fn read(&mut self, layout: &Layout, cell: &str) -> String {
        let int = format!("i[2 * ({cell})]");
        let body = match layout {
            Layout::Number => return format!("n[{cell}]"),
            Layout::Index => return int,
            Layout::Bool => return format!("{int} !== 0"),
            Layout::Name => return format!("r.names[{int}]"),
            Layout::Tags => return format!("({int} < 0 ? NOTHING : r.tagLists[{int}])"),
            Layout::Text => return format!("r.text({int})"),
            Layout::Entity => return format!("r.ids[{int}]"),
            Layout::EntityRef => {
                self.read(&Layout::Id, cell);
                return format!("({int} >= 0 ? r.ids[{int}] : readId(r, i, n, -2 - {int}))");
            }
            Layout::Dotted => return format!("n[{int}] + \".\" + n[{int} + 1]"),
            Layout::Pair(inner) => return format!("[{}, {}]", self.read(inner, &int), self.read(inner, &format!("{int} + 1"))),
            Layout::Word(words) => {
                let name = format!("WORDS_{}", words.join("_"));
                self.declarations.insert(name.clone(), format!("\nconst {name} = {words:?};\n"));
                return format!("{name}[{int}]");
            }
            Layout::Optional(Layout::List(_) | Layout::Tags) => unimplemented!("an empty list would read as null"),
            Layout::Optional(inner) => return format!("(i[2 * ({cell}) + 1] === -1 ? null : {})", self.read(inner, cell)),
            Layout::Nullable(_) => unimplemented!("no reply has this layout"),
            Layout::TextOr(inner) => format!("  return i[2 * at] === 0 ? {} : r.names[i[2 * (at + 1)]];\n", self.read(inner, "at + 1")),
            Layout::Id => "  return i[2 * at] === 0 ? n[at + 1] : r.names[i[2 * (at + 1)]];\n".into(),
            Layout::List(inner) => format!(
                "  const count = i[2 * at];
  if (count === 1) return [{}];
  const list = new Array(count);
  for (let index = 0; index < count; index++) list[index] = {};
  return list;\n",
                self.read(inner, "at + 1"),
                self.read(inner, "at + 1 + index"),
            ),
            Layout::Table(inner) => format!(
                "  if (at === r.tableAt) return r.table;
  const table = {{}};
  for (let cell = at + 1, end = cell + 2 * i[2 * at]; cell < end; cell += 2) setOwn(table, r.names[i[2 * cell]], {});
  r.tableAt = at;
  r.table = table;
  return table;\n",
                self.read(inner, "cell + 1"),
            ),
            Layout::Object(object) => self.literal(object, false),
            Layout::Tagged(name, variants) => {
                let mut cases = String::new();
                for (tag, variant) in variants.iter().enumerate() {
                    let body = self.literal(variant, true);
                    let function = self.function(&format!("{name}_{}", variant.name), &body);
                    cases += &format!("    case {tag}: return {function}(r, i, n, at);\n");
                }
                format!("  switch (i[2 * at]) {{\n{cases}  }}\n")
            }
        };
        let call = format!("{}(r, i, n, {int})", self.function(&name_of(layout), &body));
        if let Layout::List(_) = layout { format!("({int} < 0 ? [] : {call})") } else { call }
    }

    fn function(&mut self, name: &str, body: &str) -> String {
        let name = format!("read{name}");
        self.declarations
            .insert(name.clone(), format!("\nfunction {name}({PARAMETERS}): any {{\n{body}}}\n"));
        name
    }

    fn literal(&mut self, object: &Object, is_tagged: bool) -> String {
        let mut members = Vec::from_iter(is_tagged.then(|| ("type", format!("{:?}", object.name))));
        let row = if is_tagged { "at + 1" } else { "at" };
        self.members(object, row, &mut members);
        self.shapes.insert(members.iter().map(|(key, _)| format!("{key}: null, ")).collect());
        let literal: String = members.iter().map(|(key, value)| format!("    {key}: {value},\n")).collect();
        format!("  const value: any = {{\n{literal}  }};\n{}  return value;\n", self.omitted(object, row))
    }

    /// The statements that add the keys which may be left out.
    fn omitted(&mut self, object: &Object, row: &str) -> String {
        let mut statements = String::new();
        for (index, field) in object.fields.iter().enumerate() {
            let cell = format!("{row} + {index}");
            match field.layout {
                Layout::Object(inner) if field.is_flat => {
                    statements += &self.omitted(inner, &format!("i[2 * ({cell})]"))
                }
                Layout::Optional(inner) if field.is_omitted => {
                    let value = self.read(inner, &cell);
                    statements +=
                        &format!("  if (i[2 * ({cell}) + 1] !== -1) value.{} = {value};\n", field.key);
                }
                _ => {}
            }
        }
        statements
    }

    fn members(&mut self, object: &Object, row: &str, members: &mut Vec<(&'static str, String)>) {
        for (index, field) in object.fields.iter().enumerate() {
            let cell = format!("{row} + {index}");
            match field.layout {
                Layout::Object(inner) if field.is_flat => {
                    self.members(inner, &format!("i[2 * ({cell})]"), members)
                }
                _ if field.is_omitted => {}
                layout => members.push((field.key, self.read(&layout, &cell))),
            }
        }
    }

    pub fn finish(self) -> String {
        let shapes: String = self.shapes.iter().map(|shape| format!("    {{ {shape}}},\n")).collect();
        let declarations: String = self.declarations.into_values().collect();
        format!("{declarations}\nexport function blankResults(): object[] {{\n  return [\n{shapes}  ];\n}}\n")
    }
}
