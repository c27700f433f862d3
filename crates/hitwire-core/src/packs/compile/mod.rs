//! Checks packs and resolves their names, reporting every problem with its path.

mod action;
mod scope;

use super::format::{self, EffectShow, Pack, Trigger, Written};
use super::program::{Effect, Formula, Library, PackInfo, Rule, STAT_COUNT, TRIGGER_COUNT, TagSet, Variable};
use crate::config::MOST_PROBLEMS;
use crate::error::report;
use crate::roll::hash;
use crate::values::{Label, Name};
use crate::world::Show;
use hitwire_expr::{CompileError, Expr, Type};
use hitwire_json::{Report, Table, quote, sent_bytes, sort_by, suggest, to_json};
use scope::Sight;
use std::rc::Rc;

/// The format that this release reads.
const FORMAT: u64 = 1;

fn check_count(reports: &mut Vec<Report>, path: &str, count: usize, most: usize) {
    if count > most {
        reports.push(Report {
            over_limit: true,
            ..report(path, format!("has {count} entries; keep it within {most}"))
        });
    }
}

impl Library {
    pub fn compile(packs: &[Pack], overrides: &Table<Table<f64>>, reports: &mut Vec<Report>) -> Self {
        let before = reports.len();
        check_count(reports, "packs", packs.len(), 256);
        packs.iter().enumerate().take(256).for_each(|(index, _)| check_outline(packs, index, reports));
        if reports.len() > before {
            return Self::default();
        }
        check_overrides(packs, overrides, reports);
        let mut library = Self::outline(packs, overrides);
        for (pack, info) in library.packs.iter().enumerate() {
            for (name, written) in packs[info.listed_at].effects.iter() {
                let mut compiler = Compiler {
                    library: &library,
                    pack,
                    name,
                    written,
                    reports,
                    path: String::new(),
                    sight: Sight::Stacks,
                };
                let effect = Rc::new(compiler.effect());
                library.attachable.extend(effect.attach.is_some().then(|| effect.clone()));
                library.effects.push(effect);
            }
        }
        library
    }

    /// The packs and their effects' names, which each effect's expressions may refer to.
    fn outline(packs: &[Pack], overrides: &Table<Table<f64>>) -> Self {
        let describe = |(listed_at, pack): (usize, &Pack)| {
            let overridden = |name: &str| overrides.get(&pack.id)?.get(name).copied();
            let params =
                pack.params.iter().map(|(name, value)| (name.clone(), overridden(name).unwrap_or(*value)));
            PackInfo { id: pack.id.clone(), params: Table::new(params.collect()), listed_at }
        };
        let mut infos: Vec<PackInfo> = packs.iter().enumerate().map(describe).collect();
        sort_by(&mut infos, |a, b| a.id.0.cmp(&b.id.0));
        let mut positions = Vec::new();
        for info in &infos {
            for (name, _) in packs[info.listed_at].effects.iter() {
                positions.push((format!("{}:{name}", info.id).into(), positions.len()));
            }
        }
        Self { packs: infos, positions: Table::new(positions), ..Self::default() }
    }
}

fn check_outline(packs: &[Pack], index: usize, reports: &mut Vec<Report>) {
    let Pack { format, id, effects, .. } = &packs[index];
    let is_name = |name: &str| !name.is_empty() && !name.contains(':');
    let mut refuse =
        |field: &str, predicate| reports.push(report(&format!("packs[{index}].{field}"), predicate));
    if *format != FORMAT {
        refuse(
            "format",
            format!("is {format}, but this release reads format {FORMAT}; write {FORMAT}, or update hitwire"),
        );
    }
    if !is_name(id) {
        refuse("id", format!("is {}; use a name that is not empty and has no colon", quote(id)));
    } else if packs[..index].iter().any(|earlier| earlier.id == *id) {
        refuse("id", format!("is {}, which an earlier pack has too; rename one, or load it once", quote(id)));
    }
    let fits = |name: &str| is_name(name) && id.chars().count() + name.chars().count() < 256;
    if let Some((name, _)) = effects.iter().find(|(name, _)| !fits(name)) {
        let mend = "use one that is not empty, has no colon, and is under 256 characters with the pack's id";
        refuse(&format!("effects.{name}"), format!("has the name {}; {mend}", quote(name)));
    }
    check_count(reports, &format!("packs[{index}].effects"), effects.len(), 1024);
}

fn check_overrides(packs: &[Pack], overrides: &Table<Table<f64>>, reports: &mut Vec<Report>) {
    for (id, params) in overrides.iter().take(256 + MOST_PROBLEMS) {
        let Some(pack) = packs.iter().find(|pack| pack.id.0 == *id) else {
            let mend = suggest(id, &mut packs.iter().map(|pack| &*pack.id));
            reports.push(report(
                &format!("packParams.{id}"),
                format!("is for a pack that is not loaded; {mend}"),
            ));
            continue;
        };
        for (name, _) in params.iter().filter(|(name, _)| pack.params.get(name).is_none()) {
            if reports.len() < MOST_PROBLEMS {
                let predicate = format!("is not a param of that pack; {}", pack.params.suggest(name));
                reports.push(report(&format!("packParams.{id}.{name}"), predicate));
            }
        }
    }
}

/// Compiles one effect. After a problem it goes on with a stand-in, to find the next.
struct Compiler<'c> {
    library: &'c Library,
    pack: usize,
    name: &'c str,
    written: &'c format::Effect,
    reports: &'c mut Vec<Report>,
    /// Where it is within the effect, ending in a dot unless empty.
    path: String,
    sight: Sight,
}

impl Compiler<'_> {
    fn pack(&self) -> &PackInfo {
        &self.library.packs[self.pack]
    }

    fn is_hopeless(&self) -> bool {
        self.reports.len() >= MOST_PROBLEMS
    }

    fn refuse(&mut self, field: &str, predicate: &str) {
        self.report(field, predicate, false);
    }

    fn report(&mut self, field: &str, predicate: &str, over_limit: bool) {
        if !self.is_hopeless() {
            let path = format!("packs[{}].effects.{}.{}{field}", self.pack().listed_at, self.name, self.path);
            let predicate = format!("in the pack {} {predicate}", quote(&self.pack().id));
            self.reports.push(Report { over_limit, ..report(path.trim_end_matches('.'), predicate) });
        }
    }

    fn check_count(&mut self, field: &str, count: usize, most: usize) {
        if count > most {
            self.report(field, &format!("has {count} entries; keep it within {most}"), true);
        }
    }

    /// Compiles each entry of the list at `field`, with the path set to it.
    fn each<W, T>(
        &mut self,
        field: &str,
        list: &[W],
        mut compile: impl FnMut(&mut Self, usize, &W) -> T,
    ) -> Vec<T> {
        let outer = self.path.len();
        let entry = |(index, written)| {
            self.path.push_str(&format!("{field}[{index}]."));
            let compiled = compile(self, index, written);
            self.path.truncate(outer);
            compiled
        };
        list.iter().enumerate().map(entry).collect()
    }

    /// The position of an effect, named alone if it is in this pack.
    fn effect_named(&self, name: &str) -> Result<usize, String> {
        let full = if name.contains(':') { name.into() } else { format!("{}:{name}", self.pack().id) };
        self.library.positions.get(&full).copied().ok_or_else(|| {
            let prefix = format!("{}:", self.pack().id);
            let mut known =
                self.library.positions.iter().map(|row| row.0.strip_prefix(&prefix).unwrap_or(&row.0));
            let mend = if self.is_hopeless() { String::new() } else { suggest(name, &mut known) };
            format!("no loaded pack has the effect {}; {mend}", quote(name))
        })
    }

    fn formula(&mut self, field: &str, written: &Written, wanted: Type) -> Formula {
        let expr = match written {
            Written::Number(number) => Some(Expr::constant(*number, Type::Number)),
            Written::Bool(value) => Some(Expr::constant(f64::from(*value), Type::Boolean)),
            Written::Text(text) => self.expression(field, text, 0..text.len()),
        };
        if let Some(found) = expr.as_ref().map(Expr::result).filter(|&found| found != wanted) {
            let shown = if let Written::Text(text) = written { quote(text) } else { to_json(written) };
            let mend = if wanted == Type::Boolean {
                "compare it, as in `x > 0`"
            } else {
                "write `test ? 1 : 0` to count it"
            };
            let (wanted, found) = (wanted.describe(), found.describe());
            self.refuse(
                field,
                &format!("is {shown}, and at column 1 expected {wanted}, but found {found}; {mend}"),
            );
        }
        self.placed(field, expr.unwrap_or(Expr::constant(0.0, wanted)))
    }

    fn placed(&self, field: &str, expr: Expr<Variable>) -> Formula {
        Formula(Box::new((expr, Label(format!("{}{field}", self.path).into()))))
    }

    /// Compiles a part of some text.
    fn expression(
        &mut self,
        field: &str,
        text: &str,
        part: std::ops::Range<usize>,
    ) -> Option<Expr<Variable>> {
        if self.is_hopeless() {
            return None;
        }
        let compiled = Expr::compile(text.get(part.clone())?, self);
        let report = |CompileError { column, message, over_limit }| {
            let column = column + text.get(..part.start).unwrap_or_default().chars().count();
            self.report(field, &format!("is {}, and at column {column} {message}", quote(text)), over_limit);
        };
        compiled.map_err(report).ok()
    }

    #[inline(never)]
    fn number(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Number))
    }

    #[inline(never)]
    fn condition(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Boolean))
    }

    fn effect(&mut self) -> Effect {
        let written = self.written;
        self.check_count("vars", written.vars.len(), 64);
        self.check_count("rules", written.rules.len(), 64);
        self.check_count("tags", written.tags.len(), 32);
        self.check_count("blocks", written.blocks.len(), 32);
        self.check_count("show", written.show.len(), 4);
        if written.stack.max == 0 {
            self.refuse("stack.max", "is 0, but must be 1 or more");
        }
        let name = Name::from(&*format!("{}:{}", self.pack().id, self.name));
        let (stats, seconds, every) =
            (self.stats(), self.number("seconds", &written.seconds), self.number("every", &written.every));
        let shows = self.each("show", &written.show, |compiler, _, show| match show {
            EffectShow::Aura { effect, colors } => {
                (Show::Aura { effect: effect.clone(), colors: *colors }, None)
            }
            EffectShow::Music { sound, volume } => {
                (Show::Music { sound: sound.clone(), volume: 1.0 }, compiler.number("volume", volume))
            }
        });
        self.sight = Sight::Holder;
        let attach = self.condition("attach", &written.attach);
        let mut gates = 0;
        let within_limit = &written.rules[..written.rules.len().min(64)];
        let rules = self.each("rules", within_limit, |compiler, index, rule| {
            compiler.rule(&name, index, rule, &mut gates)
        });
        let mut listeners = [0; TRIGGER_COUNT];
        rules.iter().enumerate().for_each(|(index, rule)| listeners[rule.on as usize] |= 1 << index);
        Effect {
            position: self.library.positions.get(&name).copied().unwrap_or_default(),
            name_bytes: sent_bytes(&name),
            name,
            pack: self.pack,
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
            triggers: rules.iter().fold(0, |bits, rule| bits | rule.on.bit()),
            listeners,
            rules,
            gates,
        }
    }

    fn stats(&mut self) -> Vec<Option<Formula>> {
        let Some(stats) = &self.written.stats else { return Vec::new() };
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
                    .and_then(|modifier| self.number(&format!("stats.{stat}.add"), &modifier.add)),
            );
            formulas.push(
                modifier
                    .as_ref()
                    .and_then(|modifier| self.number(&format!("stats.{stat}.mul"), &modifier.mul)),
            );
        }
        formulas
    }

    fn rule(&mut self, effect: &str, index: usize, rule: &format::Rule, gates: &mut usize) -> Rule {
        let key_of = |index: usize| {
            self.written.rules[index].id.clone().unwrap_or_else(|| Name::from(&*index.to_string()))
        };
        let key = key_of(index);
        if (0..index).any(|earlier| key_of(earlier) == key) {
            self.refuse(
                "id",
                &format!("is {}, which an earlier rule has too; give each its own", quote(&key)),
            );
        }
        if rule.indirect && !matches!(rule.on, Trigger::Outgoing | Trigger::Attack | Trigger::Dealt) {
            self.refuse("indirect", "is true, but only outgoing, attack and dealt rules take it, as others hear every hit; remove it");
        }
        if let Some(name) = rule.name.as_ref().filter(|_| rule.on != Trigger::Signal) {
            self.refuse(
                "name",
                &format!(
                    "is {}, but it names a signal; use \"on\": \"signal\", or name the rule with `id`",
                    quote(name)
                ),
            );
        }
        self.sight = Sight::Rule { on: rule.on, may_roll: true };
        let gate = (rule.once || rule.cooldown.is_some()).then_some(*gates);
        *gates += usize::from(gate.is_some());
        Rule {
            stream: hash(&format!("{effect}:{key}")),
            key,
            path: self.path.trim_end_matches('.').into(),
            on: rule.on,
            condition: self.condition("if", &rule.r#if),
            then: self.actions("do", &rule.r#do, rule.on),
            otherwise: self.actions("else", &rule.r#else, rule.on),
            once: rule.once,
            cooldown: self.number("cooldown", &rule.cooldown),
            gate,
            // Adding 0 turns -0 into 0, which would else sort after it.
            priority: rule.priority + 0.0,
            indirect: rule.indirect,
            signal: rule.name.clone(),
        }
    }
}
