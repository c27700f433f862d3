//! Compiles actions by their declarations.

use super::Compiler;
use super::link::Sort;
use super::names::{parties, party_named};
use super::scope::Site;
use super::value::Compile;
use crate::format::{self, Emit, Modify, Party, Written};
use crate::program::{
    Abilities, Action, ActionKind, Aim, Assignments, Branch, Cancellation, Confirmed, EffectId, Emission,
    Gift, Ignored, Launched, Modification, Removal, Search, Settable, Steps,
};
use hitwire_expr::Type;
use hitwire_model::print::quote;
use hitwire_model::suggest::suggest;
use hitwire_model::{PlainOr, Table, Tags, TextOr, Trigger};

macro_rules! compile_actions {
    (
        options { $($(#[$doc:meta])* $option:ident: $type:ty,)* }
        $($(#[$kind_doc:meta])* $kind:ident $($aimed:ident)? {
            $(#[$meta:meta])* $verb:ident: $written:ty => $compiled:ty $(, $key:ident => $key_type:ty)*
        })*
    ) => {
        /// Each action's key, whether it takes `to`, and its other keys besides `if`.
        const VERBS: &[(&str, bool, &[&str])] =
            &[$((stringify!($verb), !stringify!($($aimed)?).is_empty(), &[$(stringify!($key)),*]),)*];

        /// The keys that an action has besides `if`, with those that name an action first.
        fn keys_of(action: &format::Action) -> Vec<&'static str> {
            let keys = [
                $((stringify!($verb), action.$verb.is_some()),)*
                ("to", action.to.is_some()),
                $((stringify!($option), action.$option.is_some()),)*
            ];
            keys.iter().filter(|key| key.1).map(|key| key.0).collect()
        }

        fn kind_of(action: &format::Action, compiler: &mut Compiler) -> Option<ActionKind> {
            $(if let Some(value) = &action.$verb {
                return Some(ActionKind::$kind {
                    $verb: Compile::compile(value, stringify!($verb), compiler),
                    $($key: Compile::compile(&action.$key, stringify!($key), compiler),)*
                });
            })*
            None
        }
    };
}
with_actions!(compile_actions);

macro_rules! compile_emits {
    ($($(#[$doc:meta])* $kind:ident {
        $($needed:ident: $needed_written:ty => $needed_type:ty)?; $($key:ident: $written:ty => $type:ty),*
    })*) => {
        fn emission(emit: &Emit, compiler: &mut Compiler) -> Emission {
            match emit {
                $(Emit::$kind { $($needed,)? $($key),* } => Emission::$kind {
                    $($key: Compile::compile($key, &emit_field(stringify!($key)), compiler),)*
                    $($needed: Compile::compile($needed, &emit_field(stringify!($needed)), compiler),)?
                },)*
            }
        }
    };
}
with_emits!(compile_emits);

/// Such as `emit.durationMs` for `duration_ms`.
fn emit_field(key: &str) -> String {
    let (mut field, mut words) = (String::from("emit."), key.split('_'));
    field.extend(words.next());
    for mut letters in words.map(str::chars) {
        field.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        field.push_str(letters.as_str());
    }
    field
}

pub(super) fn actions(compiler: &mut Compiler, field: &str, actions: &[format::Action]) -> Vec<Action> {
    let action = |compiler: &mut Compiler, _, action: &format::Action| {
        let (verb, had_it) = (verb(compiler, action), compiler.has_it);
        let times = compiler.number("times", &action.times);
        compiler.check_range("times", &action.times, 1.0, 64.0);
        compiler.check_range("count", &action.count, 1.0, 64.0);
        let (condition, aim) = (compiler.condition("if", &action.r#if), aim(compiler, action, verb));
        compiler.applying = None;
        let kind = kind_of(action, compiler);
        compiler.has_it = had_it;
        note_links(compiler, action);
        if matches!(kind, Some(ActionKind::Apply { apply: Gift::Draw(_), vars: Some(_), .. })) {
            compiler.refuse("vars", "cannot go with a pool, whose effects have vars of their own; remove it");
        }
        match kind? {
            ActionKind::Apply { apply: Gift::Effect(EffectId::ABSENT), .. }
            | ActionKind::Launch { launch: Launched(EffectId::ABSENT), .. }
            | ActionKind::Cast { cast: Abilities::Named(EffectId::ABSENT) }
            | ActionKind::Refresh { refresh: Abilities::Named(EffectId::ABSENT) }
            | ActionKind::Remove { remove: Removal::Effect(EffectId::ABSENT), .. } => None,
            kind => Some(Action { verb, condition, aim, times, kind }),
        }
    };
    compiler.each(field, actions, action).into_iter().flatten().collect()
}

fn note_links(compiler: &mut Compiler, action: &format::Action) {
    let added = action.modify.iter().flat_map(|modify| &modify.tag);
    for tag in action.tags.iter().flat_map(|tags| tags.iter()).chain(added) {
        compiler.provide(Sort::HitTag, tag.name());
    }
    if let Some(signal) = &action.signal {
        compiler.provide(Sort::Signal, signal.name());
        for (key, _) in action.data.iter().flat_map(|data| data.iter()) {
            compiler.provide(Sort::Datum, &format!("{}.{key}", signal.name()));
        }
    }
    action.event.iter().for_each(|event| compiler.need(Sort::Event, event, "event"));
    action.push.iter().for_each(|_| compiler.need(Sort::Answer, "push", "push"));
    if let Some(summon) = &action.summon {
        compiler.need(Sort::Answer, "summon", "summon");
        summon.kind.iter().for_each(|kind| compiler.provide(Sort::Kind, kind));
        summon
            .tags
            .iter()
            .flat_map(|tags| tags.iter())
            .for_each(|tag| compiler.provide(Sort::Tag, tag.name()));
    }
}

fn verb(compiler: &mut Compiler, action: &format::Action) -> &'static str {
    let keys = keys_of(action);
    let Some(&(verb, is_aimed, options)) = VERBS.iter().find(|verb| keys.first() == Some(&verb.0)) else {
        let fix = match action.each.is_some() || action.times.is_some() {
            true => "give it a list of actions as `do`".into(),
            false => suggest("", &mut VERBS.iter().map(|verb| verb.0.strip_prefix("r#").unwrap_or(verb.0))),
        };
        compiler.refuse("", &format!("does nothing; {fix}"));
        return "";
    };

    let (verb, options) = if verb == "r#do" { ("each", &["each", "times"][..]) } else { (verb, options) };
    if verb == "each" && keys.len() == 1 {
        compiler.refuse("do", "needs `each` or `times` beside it; add one, or move its actions out");
    }
    for key in keys[1..].iter().filter(|&&key| !(options.contains(&key) || is_aimed && key == "to")) {
        compiler.refuse(
            key.strip_prefix("r#").unwrap_or(key),
            &format!("does not go with `{verb}`; remove it, or give it an action of its own"),
        );
    }
    verb
}

fn aim(compiler: &mut Compiler, action: &format::Action, verb: &str) -> Aim {
    if let Some(near) = &action.each {
        return Aim::Near(search(compiler, "each", near));
    }
    let is_about_shot = action.emit.is_some() || matches!(action.remove, Some(PlainOr::Bool(true)));
    let is_aimed = VERBS.iter().any(|known| known.0 == verb && known.1);
    match &action.to {
        None if !is_aimed || is_about_shot && compiler.written.shot.is_some() => Aim::Here,
        None => Aim::At(Party::Holder),
        Some(TextOr::Text(name)) => Aim::At(
            party_named(name).map(|party| Party::compile(&party, "to", compiler)).unwrap_or_else(|| {
                let (shown, fix) = (quote(name), suggest(name, &mut parties()));
                compiler.refuse(
                    "to",
                    &format!("is {shown}, which is neither a party nor {{\"near\": distance}}; {fix}"),
                );
                Party::Holder
            }),
        ),
        Some(TextOr::Object(near)) => Aim::Near(search(compiler, "to", near)),
    }
}

/// It leaves `it` readable, for the action that follows.
pub(super) fn search(compiler: &mut Compiler, field: &str, near: &format::Near) -> Box<Search> {
    let key = |key| format!("{field}.{key}");
    let radius = compiler.number(&key("near"), &near.near);
    let around = Compile::compile(&near.around, &key("around"), compiler);
    let limit = compiler.number(&key("limit"), &near.limit);
    (compiler.has_it, compiler.reads.it) = (true, false);
    let problems = compiler.reports.len();
    let condition = compiler.condition(&key("if"), &near.r#if);
    if condition.is_some() && !compiler.reads.it && compiler.reports.len() == problems {
        compiler.never_acts(&key("if"), "does not read `it`, so it is the same for every candidate; write `it` for the candidate, or move this to the action's `if`");
    }
    let sort = compiler.number(&key("sort"), &near.sort);
    Box::new(Search { radius, around, condition, sort, limit, is_for_dead: near.dead == Some(true) })
}

impl Compile<Vec<format::Action>> for Steps {
    fn compile(written: &Vec<format::Action>, _: &str, compiler: &mut Compiler) -> Self {
        let was_in_each = std::mem::replace(&mut compiler.is_in_each, true);
        if was_in_each {
            compiler.refuse(
                "do",
                "is inside another `each`, and they do not nest; aim an action with `to` instead",
            );
        }
        let steps = actions(compiler, "do", written);
        compiler.is_in_each = was_in_each;
        Self(steps)
    }
}

fn require_trigger(compiler: &mut Compiler, field: &str, able: &[Trigger]) {
    if let Site::Rule { on, .. } = compiler.site
        && !able.contains(&on)
    {
        let able: Vec<String> = able.iter().map(|able| quote(able.name())).collect();
        compiler.refuse(
            field,
            &format!("cannot be done on {}; do it on {}", quote(on.name()), able.join(" or ")),
        );
    }
}

impl Compile<bool> for Confirmed {
    fn compile(is_true: &bool, field: &str, compiler: &mut Compiler) -> Self {
        if !is_true {
            compiler.refuse(field, "is false, which does nothing; write true, or remove the action");
        }
        Self
    }
}

impl Compile<Tags> for Ignored {
    fn compile(tags: &Tags, field: &str, compiler: &mut Compiler) -> Self {
        compiler.check_count(field, tags.len(), 8);
        require_trigger(compiler, field, &[Trigger::Outgoing]);
        Self(tags.clone())
    }
}

impl Compile<bool> for Cancellation {
    fn compile(cancels: &bool, field: &str, compiler: &mut Compiler) -> Self {
        use Trigger::*;
        Confirmed::compile(cancels, field, compiler);
        require_trigger(compiler, field, &[Outgoing, Incoming, OutgoingHeal, IncomingHeal, Gaining]);
        Self
    }
}

impl Compile<Box<Modify>> for Modification {
    fn compile(modify: &Box<Modify>, field: &str, compiler: &mut Compiler) -> Self {
        let Modify { add, mul, set, tag } = &**modify;
        use Trigger::*;
        let (summed, in_turn) = (&[Attack, Defend, OutgoingHeal, IncomingHeal][..], &[Absorb, Lethal][..]);
        let keys = [
            ("modify.add", add.is_some(), summed),
            ("modify.mul", mul.is_some(), summed),
            ("modify.tag", tag.is_some(), &summed[..2]),
            ("modify.set", set.is_some(), in_turn),
        ];
        keys.iter().filter(|key| key.1).for_each(|&(field, _, able)| require_trigger(compiler, field, able));
        if keys.iter().all(|key| !key.1) {
            compiler.refuse(field, "is empty; give it add, mul, set or tag");
        }
        let (add, mul) = (compiler.number("modify.add", add), compiler.number("modify.mul", mul));
        Self { add, mul, set: compiler.number("modify.set", set), tag: tag.clone() }
    }
}

impl Compile<Table<Written>> for Assignments {
    fn compile(values: &Table<Written>, field: &str, compiler: &mut Compiler) -> Self {
        let (vars, mut assignments) = (&compiler.written.vars, Vec::new());
        for (name, value) in values.iter() {
            if compiler.is_hopeless() {
                break;
            }
            let field = format!("{field}.{name}");
            let settable = match (vars.position(name), &**name) {
                (Some(position), _) => Some(Settable::Var(position)),
                (_, "remaining") => Some(Settable::Remaining),
                (_, "remainingTurns") => Some(Settable::RemainingTurns),
                _ => None,
            };
            if settable.is_none() {
                let fix = if vars.is_empty() { "declare it there".into() } else { vars.suggest(name) };
                compiler.refuse(&field, &format!("is not in the effect's vars; {fix}"));
            }
            assignments.push((
                settable.unwrap_or(Settable::Remaining),
                compiler.formula(&field, value, Type::Number),
            ));
        }
        Self(assignments)
    }
}

impl Compile<Vec<format::Branch>> for Vec<Branch> {
    fn compile(branches: &Vec<format::Branch>, field: &str, compiler: &mut Compiler) -> Self {
        compiler.each(field, branches, |compiler, _, branch| Branch {
            weight: compiler.number("weight", &branch.weight),
            actions: actions(compiler, "do", &branch.r#do),
        })
    }
}

impl Compile<Box<Emit>> for Box<Emission> {
    fn compile(emit: &Box<Emit>, _: &str, compiler: &mut Compiler) -> Self {
        let outer = compiler.site;
        if let Site::Rule { no_rolls, .. } = &mut compiler.site {
            *no_rolls = Some("in emit, as looks must not shift rolls");
        }
        let emission = emission(emit, compiler);
        compiler.site = outer;
        Self::new(emission)
    }
}
