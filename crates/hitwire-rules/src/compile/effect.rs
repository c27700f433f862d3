use super::Compiler;
use super::action::actions;
use super::scope::Site;
use crate::format::{self, EffectShow};
use crate::program::{Effect, Formula, Rule, STAT_COUNT, TRIGGER_COUNT, TagSet};
use hitwire_mechanics::Show;
use hitwire_model::print::quote;
use hitwire_model::roll::hash;
use hitwire_model::{Name, Text, Trigger, Triggers};

pub(super) fn compile(compiler: &mut Compiler) -> Effect {
    let written = compiler.written;
    compiler.check_count("vars", written.vars.len(), 64);
    compiler.check_count("rules", written.rules.len(), 64);
    compiler.check_count("tags", written.tags.len(), 32);
    compiler.check_count("blocks", written.blocks.len(), 32);
    compiler.check_count("show", written.show.len(), 4);
    if written.stack.max == 0 {
        compiler.refuse("stack.max", "is 0, but must be 1 or more");
    }
    let name = Name::clipped(&format!("{}:{}", compiler.pack().id, compiler.name));
    let (stats, seconds, every) = (
        stats(compiler),
        compiler.number("seconds", &written.seconds),
        compiler.number("every", &written.every),
    );
    let shows = compiler.each("show", &written.show, |compiler, _, show| match show {
        EffectShow::Aura { effect, colors } => (Show::Aura { effect: effect.clone(), colors: *colors }, None),
        EffectShow::Music { sound, volume } => {
            (Show::Music { sound: sound.clone(), volume: 1.0 }, compiler.number("volume", volume))
        }
    });
    compiler.site = Site::Holder;
    let attach = compiler.condition("attach", &written.attach);
    let mut gates = 0;
    let within_limit = &written.rules[..written.rules.len().min(64)];
    let rules = compiler.each("rules", within_limit, |compiler, index, written| {
        rule(compiler, &name, index, written, &mut gates)
    });
    let mut listeners = [0; TRIGGER_COUNT];
    rules.iter().enumerate().for_each(|(index, rule)| listeners[rule.on as usize] |= 1 << index);
    Effect {
        id: compiler.library.positions.get(&name).copied().unwrap_or_default(),
        costs: Default::default(),
        name,
        pack: compiler.pack,
        attach,
        vars: written.vars.clone(),
        tags: written.tags.clone(),
        tag_set: TagSet::new(&written.tags),
        blocks: TagSet::new(&written.blocks),
        stats,
        holds: written.holds,
        protects: written.protects,
        colors: written.colors,
        shows,
        seconds,
        every,
        stack: written.stack,
        keep_on_death: written.keep_on_death,
        triggers: rules.iter().fold(Triggers::default(), |all, rule| all.with(Triggers::of(rule.on))),
        listeners,
        rules,
        gates,
    }
}

fn stats(compiler: &mut Compiler) -> Vec<Option<Formula>> {
    let Some(stats) = &compiler.written.stats else { return Vec::new() };
    let all: [_; STAT_COUNT] = [
        ("maxHealth", &stats.max_health),
        ("scale", &stats.scale),
        ("speed", &stats.speed),
        ("damage", &stats.damage),
        ("healing", &stats.healing),
    ];
    let mut formulas = Vec::new();
    for (stat, modifier) in all {
        formulas.push(
            modifier
                .as_ref()
                .and_then(|modifier| compiler.number(&format!("stats.{stat}.add"), &modifier.add)),
        );
        formulas.push(
            modifier
                .as_ref()
                .and_then(|modifier| compiler.number(&format!("stats.{stat}.mul"), &modifier.mul)),
        );
    }
    formulas
}

fn rule(compiler: &mut Compiler, effect: &str, index: usize, rule: &format::Rule, gates: &mut usize) -> Rule {
    let key_of = |index: usize| {
        compiler.written.rules[index].id.clone().unwrap_or_else(|| Name::clipped(&index.to_string()))
    };
    let key = key_of(index);
    if (0..index).any(|earlier| key_of(earlier) == key) {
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
    compiler.site = Site::Rule { on: rule.on, may_roll: true };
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
