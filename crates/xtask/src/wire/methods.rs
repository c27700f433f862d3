//! Writes a world's methods, and the list of those that a recording keeps.

use super::{NOTICE, camel_case};
use hitwire_bridge::{CALLS, Call, Kind};
use hitwire_model::wire::Layout;

/// Whether a parameter's keys go beside `op` in a command.
fn is_spread(layout: &Layout) -> bool {
    matches!(layout, Layout::Object(_) | Layout::Tagged(..))
}

/// Each tries the wire. Whatever is unusual about a call sends it as JSON, where the core words the refusal.
pub fn methods() -> String {
    let methods: String = CALLS.iter().filter(|call| call.kind != Kind::Inner).map(method).collect();
    let imports = "import { sessionOf } from \"../session.js\";\nimport * as wire from \"./wire.js\";\n";
    format!("{NOTICE}{imports}\nexport class Methods {{{methods}}}\n")
}

fn method(Call { kind, name, parameters, .. }: &Call) -> String {
    let (mut declared, mut passed, mut named, mut spread) = <(Vec<_>, String, String, String)>::default();
    let has_spread = parameters.iter().any(|parameter| is_spread(&parameter.1));
    for (name, layout) in parameters.iter().map(|(name, layout)| (camel_case(name), layout)) {
        declared.push(format!("{name}?: unknown"));
        passed += &format!(", {name}");
        match (is_spread(layout), has_spread) {
            (true, _) => spread += &format!(", {name}"),
            // Or a spread key of its name would stand in for one that was left out.
            (_, true) => named += &format!(", {name}: {name} ?? null"),
            _ => named += &format!(", {name}"),
        }
    }
    let (name, declared) = (camel_case(name), declared.join(", "));
    let sent = format!("wire.{name}(session.open(){passed})");
    let result = match kind {
        Kind::Change => format!("session.delivered({sent})"),
        Kind::Tick => format!("session.delivered(session.timed({sent}))"),
        _ => format!("session.finished({sent})"),
    };
    format!(
        "
  {name}({declared}): any {{
    const session = sessionOf(this);
    return {result} ?? session.command({{ op: \"{name}\"{named} }}{spread});
  }}
"
    )
}

/// The methods that change a world, with their parameters. The keys of `"..."` go beside the others in a command.
pub fn changes() -> String {
    let row = |call: &Call| {
        let name =
            |(name, layout): &(&str, Layout)| if is_spread(layout) { "...".into() } else { camel_case(name) };
        format!(
            "  {}: {:?},\n",
            camel_case(call.name),
            call.parameters.iter().map(name).collect::<Vec<String>>()
        )
    };
    let rows: String =
        CALLS.iter().filter(|call| matches!(call.kind, Kind::Change | Kind::Tick)).map(row).collect();
    format!("{NOTICE}export const WIRE_CHANGES = {{\n{rows}}};\n")
}
