use crate::quote;

/// How many names a message lists when none is near.
const MOST_LISTED: usize = 24;

/// Letter case and separators are the cheapest slips, so they cost nothing.
fn simplified(name: &str) -> String {
    let letters = name.chars().filter(|c| !matches!(c, '_' | '-' | ' '));
    letters.take(64).map(|c| c.to_ascii_lowercase()).collect()
}

/// Whether `typed` is more likely a slip for `known` than a name of its own.
pub(crate) fn is_near_miss(typed: &str, known: &str) -> bool {
    let known = simplified(known);
    strsim::osa_distance(&simplified(typed), &known) <= (known.len() / 4).clamp(1, 3)
}

/// The mend for an unknown name: the nearest known one, or else a list of them.
pub fn suggest(typed: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let typed = simplified(typed);
    let mut nearest = None;
    let mut least = typed.len() / 2 + 2;
    let mut listed = Vec::new();
    // Bounded, so that a pack of many wrong names among many right ones is still refused quickly.
    for name in known.take(4096) {
        let simple = simplified(name);
        let is_part =
            typed.len().min(simple.len()) > 3 && (simple.contains(&typed) || typed.contains(&simple));
        let distance = strsim::osa_distance(&typed, &simple).min(if is_part { 3 } else { usize::MAX });
        if distance < least && distance < simple.len().max(2) {
            (nearest, least) = (Some(name), distance);
        }
        listed.push(name);
    }
    match nearest {
        Some(name) => format!("did you mean {}?", quote(name)),
        None if listed.is_empty() => "none is known here".into(),
        None if listed.len() > MOST_LISTED => format!("use one such as {}", listed[..8].join(", ")),
        None => format!("use one of {}", listed.join(", ")),
    }
}
