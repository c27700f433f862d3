use crate::print::quote;

/// How many names a message lists when none is near.
const MAX_LISTED: usize = 50;

/// How many pairs of letters one search may compare, so that many long names are searched quickly.
const MAX_COMPARED: usize = 1 << 20;

/// Letter case and separators are the cheapest slips, so they cost nothing.
fn simplified(name: &str) -> String {
    let letters = name.chars().take(256).filter(|c| !matches!(c, '_' | '-' | ' '));
    letters.take(64).map(|c| c.to_ascii_lowercase()).collect()
}

/// One bit for each letter that a name has, in either case. One slip changes at most two bits.
fn letters_of(name: &str) -> u32 {
    name.bytes().filter(u8::is_ascii_alphabetic).fold(0, |bits, byte| bits | 1 << (byte & 31))
}

/// Whether `typed` is more likely a slip for one of `known` than a name of its own.
pub fn is_near_miss(typed: &str, known: &[&str]) -> bool {
    let typed = simplified(typed);
    let (length, letters) = (typed.chars().count(), letters_of(&typed));
    let most = |name: &str| (name.len() / 4).clamp(1, 3);
    // A file can hold very many unknown keys, so most names are ruled out by their length or letters.
    let may_be_near = |name: &str| {
        length <= name.len() + most(name)
            && (letters ^ letters_of(name)).count_ones() as usize <= 2 * most(name)
    };
    let mut candidates = known.iter().filter(|name| may_be_near(name)).map(|name| simplified(name));
    candidates.any(|name| strsim::osa_distance(&typed, &name) <= most(&name))
}

/// For short text, as `str::contains` would add a kilobyte to the gzipped wasm.
fn holds(whole: &str, part: &str) -> bool {
    whole.as_bytes().windows(part.len()).any(|window| window == part.as_bytes())
}

/// The known name that `typed` is most likely a slip for, if any is near enough.
pub fn nearest<'k>(typed: &str, known: &[&'k str]) -> Option<&'k str> {
    let typed = simplified(typed);
    // What stands before a dot is shared by many names, so it makes no two of them alike.
    let most = (typed.bytes().rev().take_while(|&byte| byte != b'.').count() / 3).max(1);
    let (mut nearest, mut least, mut compared) = (None, most + 1, 0);
    for name in known {
        let simple = simplified(name);
        compared += typed.len() * simple.len();
        if compared > MAX_COMPARED {
            break;
        }
        let is_part = typed.len().min(simple.len()) > 3 && (holds(&simple, &typed) || holds(&typed, &simple));
        let distance = strsim::osa_distance(&typed, &simple).min(if is_part { most } else { usize::MAX });
        if distance < least && distance < simple.len().max(2) {
            (nearest, least) = (Some(*name), distance);
        }
    }
    nearest
}

/// The fix for an unknown name: the nearest known one, or else a list of them.
pub fn suggest(typed: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    // Bounded, so that a pack of many wrong names among many right ones is still refused quickly.
    let known: Vec<&str> = known.take(4096).collect();
    match nearest(typed, &known) {
        Some(name) => format!("did you mean {}?", quote(name)),
        None if known.is_empty() => "none is known here".into(),
        None if known.len() > MAX_LISTED => format!("use one such as {}", known[..8].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}
