//! Writes the JavaScript side of the wire format, from the layouts of the Rust types.

mod decoders;
mod encoders;
mod methods;

use decoders::Decoders;
use encoders::Encoders;
use hitwire_bridge::{CALL_CELLS, CALLS, Call, HEADER, MALFORMED, MOVE, MOVE_CELLS, NEWS, REFUSED};
use hitwire_model::MAX_NUMBER;
use hitwire_model::wire::Layout;

pub use methods::{changes, methods};

const NOTICE: &str = "// Written by the build, from the Rust types.\n";

fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    words.next().into_iter().map(String::from).chain(words.map(capitalized)).collect()
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The numbers that the hand-written part of the shim needs.
pub fn constants() -> String {
    let header =
        HEADER.iter().enumerate().map(|(cell, name)| (format!("{}_CELL", name.to_uppercase()), cell));
    let others = [
        ("CALL_CELLS", CALL_CELLS),
        ("MOVE_CELLS", MOVE_CELLS),
        ("MALFORMED", MALFORMED),
        ("REFUSED", REFUSED),
    ];
    let all = header.chain(others.map(|(name, value)| (name.into(), value)));
    all.fold(NOTICE.into(), |text, (name, value)| text + &format!("export const {name} = {value};\n"))
}

/// A function for each call. It returns the result, or `undefined` if the call must go as JSON.
pub fn calls() -> String {
    let (mut encoders, mut decoders) = (Encoders::default(), Decoders::default());
    let calls: String =
        CALLS.iter().enumerate().map(|(op, each)| call(op, each, &mut encoders, &mut decoders)).collect();
    let news = news(&mut decoders);
    let imports = "import { isRecord } from \"../encode.js\";\n\
        import type { CallWriter } from \"../wire/call.js\";\n\
        import type { Link } from \"../wire/link.js\";\n\
        import { NOTHING, type ReplyReader, setOwn } from \"../wire/reply.js\";\n";
    [NOTICE, imports, &calls, &move_call(), &news, &encoders.finish(), &decoders.finish()].concat()
}

fn call(
    op: usize,
    Call { name, parameters, result, .. }: &Call,
    encoders: &mut Encoders,
    decoders: &mut Decoders,
) -> String {
    let (mut declared, mut puts) = (String::new(), String::new());
    for (index, (name, layout)) in parameters.iter().enumerate() {
        let name = camel_case(name);
        let cell = (index + 1).to_string();
        declared += &format!(", {name}: unknown");
        puts += &match layout {
            Layout::Optional(inner) => {
                format!("({name} === undefined ? w.none({cell}) : {}) && ", encoders.put(inner, &name, &cell))
            }
            _ => format!("{} && ", encoders.put(layout, &name, &cell)),
        };
    }
    let (name, cells) = (camel_case(name), 1 + parameters.len());
    let result =
        decoders.read(result, &HEADER.iter().position(|&cell| cell == "result").unwrap_or(0).to_string());
    format!(
        "
export function {name}(link: Link{declared}): any {{
  const w = link.call;
  const turn = w.begin({op}, {cells});
  if (!({puts}link.send(turn))) return undefined;
  const r = link.reply;
  const {{ ints: i, numbers: n }} = r;
  if (r.news >= 0) readNews(r, i, n, r.news);
  return {result};
}}
"
    )
}

fn move_call() -> String {
    let (mut declared, mut checks, mut stores) = (String::new(), Vec::new(), String::new());
    for (index, (name, layout)) in MOVE.iter().enumerate() {
        declared += &format!(", {name}: unknown");
        if let Layout::Entity | Layout::EntityRef = layout {
            checks.push(format!("(slot = w.seats.slotOf({name})) !== undefined"));
            stores += &format!("  w.ints[2 * (at + {index})] = slot;\n");
        } else {
            checks.push(format!("typeof {name} === \"number\" && Math.abs({name}) <= {MAX_NUMBER:e}"));
            stores += &format!("  w.numbers[at + {index}] = {name};\n");
        }
    }
    let (checks, cells) = (checks.join(" && "), MOVE.len());
    format!(
        "
export function move(w: CallWriter{declared}): boolean {{
  let slot: number | undefined;
  if (!({checks})) return false;
  const at = w.defer({cells});
{stores}  return true;
}}
"
    )
}

fn news(decoders: &mut Decoders) -> String {
    let learn = |(index, (name, layout)): (usize, &(&str, Layout))| {
        format!("  r.learn{}({});\n", capitalized(name), decoders.read(layout, &format!("at + {index}")))
    };
    let lines: String = NEWS.iter().enumerate().map(learn).collect();
    format!("\nfunction readNews({}): void {{\n{lines}}}\n", decoders::PARAMETERS)
}
