use super::declare::Cycles;
use super::link::{Link, Sort};
use super::scope::{Reads, Site};
use super::size::{self, Sizes};
use crate::format::{self, Written};
use crate::program::{EffectId, Formula, Library, PackInfo, Variable};
use crate::stats::StatId;
use hitwire_expr::{CompileError, Expr, MAX_LENGTH, Type};
use hitwire_mechanics::AllSettings;
use hitwire_model::print::{number_text, quote};
use hitwire_model::suggest::{nearest, suggest};
use hitwire_model::{FindingCode, Name, Report, Text, report};
use std::cell::Cell;

/// A value as a message shows it.
pub(super) fn shown(written: &Written) -> String {
    match written {
        Written::Text(text) => quote(text),
        Written::Number(number) => number_text(*number),
        Written::Bool(value) => value.to_string(),
    }
}

impl Library {
    /// The fix for an unknown `pack:effect`, which is that pack's business alone.
    fn mend_by_pack(&self, name: &str) -> Option<String> {
        let id = name.split_once(':')?.0;
        let ids: Vec<&str> = self.packs.iter().map(|pack| &*pack.id).collect();
        if ids.contains(&id) {
            let names = self.positions.iter().map(|row| &*row.0);
            return Some(suggest(name, &mut names.filter(|known| known.starts_with(&name[..=id.len()]))));
        }
        let fix = nearest(id, &ids).map(|near| format!(", or did you mean {}?", quote(near)));
        Some(format!("the pack {} is not loaded, so load it too{}", quote(id), fix.unwrap_or_default()))
    }
}

/// Why a name or an expression is refused, beyond its words.
pub(super) type Cause = (FindingCode, Option<Name>);

/// Compiles one effect. After a problem it goes on with a stand-in, to find the next.
pub(super) struct Compiler<'c> {
    pub library: &'c Library,
    pub pack: usize,
    pub name: &'c str,
    pub written: &'c format::Effect,
    pub reports: &'c mut Vec<Report>,
    pub warnings: &'c mut Vec<Report>,
    /// How long this pack may make `reports`, and `warnings`.
    pub most_reports: usize,
    pub most_warnings: usize,
    pub sizes: &'c mut Sizes,
    /// Where it is within the effect, ending in a dot unless empty.
    pub path: String,
    pub site: Site,
    pub packs: &'c [format::Pack],
    pub mechanics: &'c AllSettings,
    pub dependencies: &'c mut Cycles,
    /// Set by a lookup that fails, for the report that follows.
    pub cause: Cell<Option<Cause>>,
    pub reads: Reads,
    /// Whether the action is aimed by a search, whose candidates are `it`.
    pub has_it: bool,
    pub is_counting: bool,
    pub is_in_each: bool,
    /// The effect that the present action applies.
    pub applying: Option<&'c format::Effect>,
    pub id: EffectId,
    /// The position of the present rule.
    pub rule: Option<usize>,
    /// That of the present expression.
    pub field: String,
    pub links: &'c mut Vec<Link>,
}

impl Compiler<'_> {
    pub fn pack(&self) -> &PackInfo {
        &self.library.packs[self.pack]
    }

    pub fn written_pack(&self) -> &format::Pack {
        &self.packs[self.pack().listed_at]
    }

    /// Whether an effect is that of an optional pack which is not loaded.
    pub fn is_absent(&self, effect: &str) -> bool {
        let (Some((id, _)), Some(optional)) = (effect.split_once(':'), &self.written_pack().optional) else {
            return false;
        };
        optional.get(id).is_some() && self.library.pack_named(&Name::clipped(id)).is_none()
    }

    /// Notes that what is at `field` relies on a name.
    pub fn need(&mut self, sort: Sort, name: &str, field: &str) {
        self.link(sort, name, Some(format!("{}{field}", self.path)));
    }

    pub fn provide(&mut self, sort: Sort, name: &str) {
        self.link(sort, name, None);
    }

    fn link(&mut self, sort: Sort, name: &str, need: Option<String>) {
        if !self.is_hopeless() {
            self.links.push(Link { effect: self.id, rule: self.rule, sort, name: Name::clipped(name), need });
        }
    }

    pub fn is_hopeless(&self) -> bool {
        self.reports.len() >= self.most_reports || self.sizes.is_over(self.pack().listed_at)
    }

    pub fn refuse(&mut self, field: &str, predicate: &str) {
        self.report(FindingCode::Invalid, field, predicate);
    }

    pub fn report(&mut self, code: FindingCode, field: &str, predicate: &str) {
        let (code, other) = self.cause.take().unwrap_or((code, None));
        if !self.is_hopeless() {
            self.reports.push(Report { other, ..self.finding(code, field, predicate) });
        }
    }

    /// The stat that a key names, which must have an id from `first` on.
    pub fn stat_at(&mut self, field: &str, name: &str, first: StatId) -> Option<StatId> {
        let stat = self.library.stats.id(name).filter(|stat| stat.0 >= first.0);
        if stat.is_none() && !self.is_hopeless() {
            self.report(FindingCode::UnknownStat, field, &self.library.stats.explain_unknown(name, first));
        }
        stat
    }

    /// Notes something that can never act, which is an error unless the pack is not `strict`.
    pub fn never_acts(&mut self, field: &str, predicate: &str) {
        match self.written_pack().strict {
            Some(false) => self.warn(FindingCode::NeverActs, field, predicate),
            _ => self.report(FindingCode::NeverActs, field, predicate),
        }
    }

    pub fn warn(&mut self, code: FindingCode, field: &str, predicate: &str) {
        if self.warnings.len() < self.most_warnings {
            self.warnings.push(self.finding(code, field, predicate));
        }
    }

    fn finding(&self, code: FindingCode, field: &str, predicate: &str) -> Report {
        let path = format!(".effects.{}.{}{field}", self.name, self.path);
        let predicate = format!("in the pack {} {predicate}", quote(&self.pack().id));
        Report { code, pack: Some(self.pack().listed_at), ..report(path.trim_end_matches('.'), predicate) }
    }

    /// Counts toward the pack's compiled size, and says whether to go on.
    pub fn grow(&mut self, bytes: usize) -> bool {
        let PackInfo { id, listed_at, .. } = &self.library.packs[self.pack];
        self.sizes.add(*listed_at, id, bytes, self.reports);
        !self.is_hopeless()
    }

    pub fn check_count(&mut self, field: &str, count: usize, most: usize) {
        if count > most {
            self.report(
                FindingCode::LimitExceeded,
                field,
                &format!("has {count} entries; keep it within {most}"),
            );
        }
    }

    /// Refuses a plain number that is out of range. An expression is clamped as it runs.
    pub fn check_range(&mut self, field: &str, written: &Option<Written>, least: f64, most: f64) {
        if let Some(Written::Number(number)) = *written
            && !(least..=most).contains(&number)
        {
            let [number, least, most] = [number, least, most].map(number_text);
            self.refuse(field, &format!("is {number}, but must be from {least} to {most}"));
        }
    }

    /// Compiles each entry of the list at `field`, with the path set to it.
    pub fn each<W, T>(
        &mut self,
        field: &str,
        list: &[W],
        mut compile: impl FnMut(&mut Self, usize, &W) -> T,
    ) -> Vec<T> {
        let outer = self.path.len();
        let mut compiled = Vec::with_capacity(list.len());
        for (index, written) in list.iter().enumerate() {
            if !self.grow(size::ENTRY) {
                break;
            }
            self.path.push_str(&format!("{field}[{index}]."));
            compiled.push(compile(self, index, written));
            self.path.truncate(outer);
        }
        compiled
    }

    /// The position of an effect, named alone if it is in this pack.
    pub fn effect_named(&self, name: &str) -> Result<EffectId, String> {
        let full = if name.contains(':') { name.into() } else { format!("{}:{name}", self.pack().id) };
        self.library.positions.get(&full).copied().ok_or_else(|| {
            let other = name.split_once(':').map(|parts| Name::clipped(parts.0));
            let is_missing = other.as_ref().is_some_and(|id| self.library.pack_named(id).is_none());
            let code = if is_missing { FindingCode::MissingPack } else { FindingCode::UnknownEffect };
            self.cause.set(Some((code, other.filter(|id| *id != self.pack().id))));
            let prefix = format!("{}:", self.pack().id);
            let mut known =
                self.library.positions.iter().map(|row| row.0.strip_prefix(&prefix).unwrap_or(&row.0));
            let fix = match self.is_hopeless() {
                true => String::new(),
                false => self.library.mend_by_pack(name).unwrap_or_else(|| suggest(name, &mut known)),
            };
            format!("no loaded pack has the effect {}; {fix}", quote(name))
        })
    }

    pub fn formula(&mut self, field: &str, written: &Written, wanted: Type) -> Formula {
        let expr = match written {
            Written::Number(number) => Some(Expr::constant(*number, Type::Number)),
            Written::Bool(value) => Some(Expr::constant(f64::from(*value), Type::Boolean)),
            Written::Text(text) => self.expression(field, text, 0..text.len()),
        };
        if let Some(found) = expr.as_ref().map(Expr::result).filter(|&found| found != wanted) {
            let shown = shown(written);
            let fix = if wanted == Type::Boolean {
                "compare it, as in `x > 0`"
            } else {
                "write `test ? 1 : 0` to count it"
            };
            let (wanted, found) = (wanted.describe(), found.describe());
            self.refuse(
                field,
                &format!("is {shown}, and at column 1 expected {wanted}, but found {found}; {fix}"),
            );
        }
        self.placed(field, expr.unwrap_or(Expr::constant(0.0, wanted)))
    }

    pub fn placed(&mut self, field: &str, expr: Expr<Variable>) -> Formula {
        self.grow(size::FORMULA + size::OPERATION * expr.size() as usize + self.path.len() + field.len());
        Formula(Box::new((
            expr,
            Text::clipped(&format!("{}{field}", self.path)),
            std::mem::take(&mut self.reads.is_live),
        )))
    }

    /// Compiles a part of some text.
    pub fn expression(
        &mut self,
        field: &str,
        text: &str,
        part: std::ops::Range<usize>,
    ) -> Option<Expr<Variable>> {
        // An expression that is too long is refused for that, and keeps nothing.
        if !self.grow(part.len().min(4 * MAX_LENGTH)) {
            return None;
        }
        field.clone_into(&mut self.field);
        let compiled = Expr::compile(text.get(part.clone())?, self);
        let report = |CompileError { column, message, over_limit }| {
            let column = column + text.get(..part.start).unwrap_or_default().chars().count();
            let code = if over_limit { FindingCode::LimitExceeded } else { FindingCode::Invalid };
            self.report(code, field, &format!("is {}, and at column {column} {message}", quote(text)));
        };
        compiled.map_err(report).ok()
    }

    #[inline(never)]
    pub fn number(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Number))
    }

    #[inline(never)]
    pub fn condition(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Boolean))
    }
}
