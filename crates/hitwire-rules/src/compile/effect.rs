use super::Compiler;
use super::action::actions;
use super::link::Sort;
use super::modifier::modifiers;
use super::scope::Site;
use super::value::Compile;
use crate::format::{self, EffectShow, StackPer, StackTimer};
use crate::program::{Ability, Effect, Formula, Rule, Stacking, TRIGGER_COUNT, TagSet};

use hitwire_mechanics::Show;
use hitwire_model::print::quote;
use hitwire_model::roll::hash;
use hitwire_model::{Name, Sprite, Strip, Table, Text, TextOr, Trigger, Triggers};
use std::sync::Arc;

pub(super) fn compile(compiler: &mut Compiler) -> Effect {
    let written = compiler.written;
    compiler.check_count("vars", written.vars.len(), 64);
    compiler.check_count("rules", written.rules.len(), 64);
    compiler.check_count("tags", written.tags.len(), 32);
    compiler.check_count("blocks", written.blocks.len(), 32);
    compiler.check_count("show", written.show.len(), 4);

    let name = Name::clipped(&format!("{}:{}", compiler.pack().id, compiler.name));
    let stats = modifiers(compiler);
    compiler.site = Site::Timer;
    let seconds = compiler.number("seconds", &written.seconds);
    compiler.reads.own_stats.clear();
    let every = compiler.number("every", &written.every);
    let hastes =
        if written.shot.is_none() { std::mem::take(&mut compiler.reads.own_stats) } else { Vec::new() };
    let mut shot = written.shot.as_deref().map(|written| super::shot::shot(compiler, written));
    let turns = compiler.number("turns", &written.turns);
    let stack = stacking(compiler);
    let ability = written.r#use.as_deref().map(|written| ability(compiler, written, stack.per));
    compiler.site = Site::Stacks;
    let shows = compiler.each("show", &written.show, |compiler, _, show| match show {
        EffectShow::Aura { effect, colors } => {
            (Show::Aura { effect: key(compiler, effect), colors: *colors }, None)
        }
        EffectShow::Music { sound, volume } => {
            (Show::Music { sound: key(compiler, sound), volume: 1.0 }, compiler.number("volume", volume))
        }
    });
    compiler.site = Site::Weight;
    let offer: Table<Formula> =
        written.offer.as_ref().map(|pools| Compile::compile(pools, "offer", compiler)).unwrap_or_default();
    offer.iter().for_each(|(pool, _)| compiler.need(Sort::Pool, pool, &format!("offer.{pool}")));
    written.tags.iter().for_each(|tag| compiler.provide(Sort::Tag, tag.name()));
    written.turns.iter().for_each(|_| compiler.need(Sort::Answer, "turns", "turns"));
    let sprite = written.sprite.as_ref().map(|written| Arc::new(sprite(compiler, written)));
    compiler.site = Site::Holder;
    compiler.reads.params = 0;
    let attach = compiler.condition("attach", &written.attach);
    let attach_key = compiler.reads.params
        ^ match &written.attach {
            Some(format::Written::Text(text)) => hash(text),
            other => u64::from(*other == Some(format::Written::Bool(true))),
        };
    let mut gates = 0;
    let within_limit = &written.rules[..written.rules.len().min(64)];
    let key_of = |(index, rule): (usize, &format::Rule)| {
        rule.id.clone().unwrap_or_else(|| Name::clipped(&index.to_string()))
    };
    let keys: Vec<Name> = within_limit.iter().enumerate().map(key_of).collect();
    let rules = compiler.each("rules", within_limit, |compiler, index, written| {
        rule(compiler, &name, &keys[..=index], written, &mut gates)
    });
    shot.iter_mut().for_each(|shot| shot.stats = std::mem::take(&mut compiler.reads.kept));
    let is_live = stats.iter().flat_map(|modifier| modifier.formulas()).any(|formula| formula.is_live());
    let mut listeners = [0; TRIGGER_COUNT];
    rules.iter().enumerate().for_each(|(index, rule)| listeners[rule.on as usize] |= 1 << index);
    Effect {
        id: compiler.id,
        key: hitwire_model::roll::hash(&name),
        costs: Default::default(),
        name,
        pack: compiler.pack,
        pack_id: compiler.pack().id.clone(),
        standing: compiler.pack().standing,
        unit: compiler.pack().unit,
        sprite,
        offer,
        attach,
        attach_key,
        vars: written.vars.clone(),
        tags: written.tags.clone(),
        tag_set: TagSet::new(&written.tags),
        blocks: TagSet::new(&written.blocks),
        is_live,
        stats,
        holds: written.holds,
        protects: written.protects,
        colors: written.colors,
        shows,
        seconds,
        every,
        hastes,
        stack,
        turns,
        ability,
        shot,
        counts_swings: compiler.reads.is_first,
        persists: written.persists == Some(true),

        keep_on_death: written.keep_on_death,
        triggers: rules.iter().fold(Triggers::default(), |all, rule| all.with(Triggers::of(rule.on))),
        listeners,
        indirect: rules.iter().rev().fold(0, |bits, rule| bits << 1 | u64::from(rule.indirect)),
        rules,
        gates,
    }
}

/// A show is sent whatever it costs, so its key is cut to a length that no file's name needs.
fn key(compiler: &Compiler, written: &Text) -> Text {
    compiler.pack().asset(&Text::clipped(&Name::clipped(written)))
}

fn sprite(compiler: &mut Compiler, written: &Sprite) -> Sprite {
    let key = |file: &Name| Name::clipped(&compiler.pack().asset(&Text::clipped(file)));
    let strip = match written {
        TextOr::Text(file) => return TextOr::Text(key(file)),
        TextOr::Object(strip) => Strip { file: key(&strip.file), ..strip.clone() },
    };
    if !(1..=256).contains(&strip.frames) {
        compiler.refuse("sprite.frames", &format!("is {}, but must be from 1 to 256", strip.frames));
    }
    TextOr::Object(strip)
}

fn stacking(compiler: &mut Compiler) -> Stacking {
    let mut stacking =
        Stacking { max: None, timer: StackTimer::Longest, per: StackPer::Holder, instances: 16 };
    let Some(written) = &compiler.written.stack else { return stacking };
    stacking.max = compiler.number("stack.max", &written.max);
    stacking.timer = written.timer.unwrap_or(stacking.timer);
    stacking.per = written.per.unwrap_or(stacking.per);
    match written.instances {
        Some(_) if stacking.per == StackPer::Holder => compiler.refuse(
            "stack.instances",
            "does nothing, as a holder has one instance; add \"per\": \"source\" or \"application\"",
        ),
        Some(instances @ 1..=256) => stacking.instances = instances as usize,
        Some(instances) => {
            compiler.refuse("stack.instances", &format!("is {instances}, but must be from 1 to 256"))
        }
        None => {}
    }
    if matches!(written.max, Some(format::Written::Number(..1.0))) {
        compiler.refuse("stack.max", "is 0, but must be 1 or more");
    }
    stacking
}

fn ability(compiler: &mut Compiler, written: &format::Ability, per: StackPer) -> Box<Ability> {
    if per != StackPer::Holder {
        compiler.refuse("use", "needs one instance for each holder; remove stack.per, or write \"holder\"");
    }
    let is_automatic = written.auto == Some(true);
    if !is_automatic {
        compiler.need(Sort::Answer, "use", "use");
    }
    written.cooldown_turns.iter().for_each(|_| compiler.need(Sort::Answer, "turns", "use.cooldownTurns"));
    compiler.site =
        Site::Rule { on: Trigger::Use, no_rolls: Some("in use, as a refusal must change nothing") };
    Box::new(Ability {
        cost: written
            .cost
            .as_ref()
            .map(|cost| Compile::compile(cost, "use.cost", compiler))
            .unwrap_or_default(),
        cooldown: compiler.number("use.cooldown", &written.cooldown),
        cooldown_turns: compiler.number("use.cooldownTurns", &written.cooldown_turns),
        range: compiler.number("use.range", &written.range),
        condition: compiler.condition("use.if", &written.r#if),
        while_held: written.while_held == Some(true),
        target: written.target.unwrap_or_default(),
        is_automatic,
    })
}

/// `keys` are those of the rules so far, this one last.
fn rule(
    compiler: &mut Compiler,
    effect: &str,
    keys: &[Name],
    rule: &format::Rule,
    gates: &mut usize,
) -> Rule {
    let index = keys.len() - 1;
    let key = keys[index].clone();
    if keys[..index].contains(&key) {
        compiler
            .refuse("id", &format!("is {}, which an earlier rule has too; give each its own", quote(&key)));
    }
    if rule.indirect && !matches!(rule.on, Trigger::Outgoing | Trigger::Attack | Trigger::Dealt) {
        compiler.refuse(
            "indirect",
            "is true, but only outgoing, attack and dealt rules take it, as others hear every hit; remove it",
        );
    }
    if let Some(name) = rule.name.as_ref().filter(|_| rule.on != Trigger::Signal) {
        compiler.refuse(
            "name",
            &format!(
                "is {}, but it names a signal; use \"on\": \"signal\", or name the rule with `id`",
                quote(name)
            ),
        );
    }

    (compiler.site, compiler.rule) = (Site::Rule { on: rule.on, no_rolls: None }, Some(index));
    rule.name.iter().for_each(|signal| compiler.need(Sort::Signal, signal, "name"));
    if matches!(rule.on, Trigger::TurnStart | Trigger::TurnEnd) {
        compiler.need(Sort::Answer, "turns", "on");
    }
    let gate = (rule.once || rule.cooldown.is_some()).then_some(*gates);
    *gates += usize::from(gate.is_some());
    Rule {
        stream: hash(&format!("{effect}:{key}")),
        key,
        path: Text::clipped(compiler.path.trim_end_matches('.')),
        on: rule.on,
        condition: compiler.condition("if", &rule.r#if),
        then: actions(compiler, "do", &rule.r#do),
        otherwise: actions(compiler, "else", &rule.r#else),
        once: rule.once,
        cooldown: compiler.number("cooldown", &rule.cooldown),
        gate,
        // Adding 0 turns -0 into 0, which would else sort after it.
        priority: rule.priority + 0.0,
        indirect: rule.indirect,
        signal: rule.name.clone().map(Into::into),
    }
}
