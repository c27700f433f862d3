//! Words what came of asking a rule, as a step of `explain`.

use super::context::{RuleContext, modified};
use hitwire_mechanics::describe_roll;
use hitwire_model::Tag;
use hitwire_model::print::{quote, rounded_text, two_decimals};
use hitwire_model::time::Time;
use hitwire_rules::program::{Action, Rule};

pub(super) enum Verdict<'r> {
    Asked {
        /// The part of its condition that was false, if any.
        refuted: Option<&'r str>,
        /// Its condition's last `chance`: the roll, and what that needed to be under.
        roll: Option<(f64, f64)>,
        /// One bit for each action that took effect.
        done: u32,
    },
    OwnHit,
    Gated(Time),
    Skipped,
}

/// Notes what a `modify` did: each of its parts that has another value than the one which changes nothing.
#[cold]
pub(super) fn note_change(context: &mut RuleContext, parts: &[(&str, f64, f64)], tag: Option<&Tag>) {
    let part = |&(sign, value, _): &(&str, f64, f64)| match sign {
        "+" if value < 0.0 => format!("− {}", rounded_text(-value)),
        _ => format!("{sign} {}", rounded_text(value)),
    };
    let parts = parts.iter().filter(|part| part.1 != part.2).map(part);
    let all: Vec<_> = parts.chain(tag.map(|tag| format!("tagged it {}", quote(tag.name())))).collect();
    if context.sim.changes.len() < 16 {
        context.sim.changes.push(if all.is_empty() { "changed nothing".into() } else { all.join(", ") });
    }
}

fn describe_actions(actions: &[Action], done: u32, changes: &[String]) -> String {
    let mut changes = changes.iter();
    let mut text = String::from(if actions.is_empty() { "has nothing to do" } else { "" });
    for (index, action) in actions[..actions.len().min(16)].iter().enumerate() {
        text += if index > 0 { ", " } else { "" };
        let has_run = done >> index & 1 == 1;
        match (has_run && action.verb == "modify").then(|| changes.next()).flatten() {
            Some(change) => text += change,
            None => text.extend([if has_run { "ran " } else { "skipped " }, action.verb]),
        }
    }
    text
}

fn describe_refusal(clause: &str, roll: Option<String>) -> String {
    let is_compound = clause.bytes().any(|byte| b"&|?=".contains(&byte));
    match roll.filter(|_| clause.as_bytes().windows(6).any(|word| word == b"chance")) {
        Some(roll) if clause.starts_with("chance") && !is_compound => roll,
        Some(roll) => format!("{clause} was false ({roll})"),
        None => format!("{clause} was false"),
    }
}

#[cold]
pub(super) fn note(context: &mut RuleContext, rule: &Rule, verdict: Verdict) {
    let detail = match verdict {
        Verdict::Asked { refuted, roll, done } => {
            match (refuted, roll.map(|(roll, needed)| describe_roll(roll, needed))) {
                (None, None) => describe_actions(&rule.then, done, &context.sim.changes),
                (None, Some(roll)) => {
                    format!("{roll}; {}", describe_actions(&rule.then, done, &context.sim.changes))
                }
                (Some(clause), roll) if rule.otherwise.is_empty() => describe_refusal(clause, roll),
                (Some(clause), roll) => format!(
                    "{}; its else {}",
                    describe_refusal(clause, roll),
                    describe_actions(&rule.otherwise, done, &context.sim.changes)
                ),
            }
        }
        Verdict::OwnHit => "it caused this hit".into(),
        Verdict::Gated(Time::NEVER) => "it has run once already".into(),
        Verdict::Gated(ready) => {
            format!("on cooldown for {} s", two_decimals((ready - context.sim.now()).ms() / 1000.0))
        }
        Verdict::Skipped => "it was skipped, with a packProblem".into(),
    };

    context.sim.changes.clear();
    let fired = matches!(verdict, Verdict::Asked { refuted: None, .. });
    if let Some(step) =
        context
            .sim
            .push_step(context.strike, rule.on.phase(), &context.effect.name, fired, &|| detail.clone())
    {
        (step.rule, step.on, step.amount) =
            (Some(rule.key.clone()), Some(rule.on), modified(step.amount, context.modifiers));
    }
}
