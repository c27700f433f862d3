use super::declare::Dependencies;
use super::scope::{Reads, Site};
use super::size::{self, Sizes};
use crate::format::{self, Written};
use crate::program::{EffectId, Formula, Library, PackInfo, Variable};
use crate::stats::StatId;
use hitwire_expr::{CompileError, Expr, MAX_LENGTH, Type};
use hitwire_mechanics::AllSettings;
use hitwire_model::print::{number_text, quote};
use hitwire_model::suggest::{nearest, suggest};
use hitwire_model::{MAX_PROBLEMS, Name, Report, Text, report};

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

/// Compiles one effect. After a problem it goes on with a stand-in, to find the next.
pub(super) struct Compiler<'c> {
    pub library: &'c Library,
    pub pack: usize,
    pub name: &'c str,
    pub written: &'c format::Effect,
    pub reports: &'c mut Vec<Report>,
    pub warnings: &'c mut Vec<Report>,
    /// How long this pack may make `warnings`.
    pub most_warnings: usize,
    pub sizes: &'c mut Sizes,
    /// Where it is within the effect, ending in a dot unless empty.
    pub path: String,
    pub site: Site,
    pub packs: &'c [format::Pack],
    pub mechanics: &'c AllSettings,
    /// Among stats: through this pack's modifiers, and through those of all packs so far.
    pub dependencies: &'c mut [Dependencies; 2],
    pub reads: Reads,
    /// Whether the action is aimed by a search, whose candidates are `it`.
    pub has_it: bool,
    pub is_counting: bool,
    /// The effect that the present action applies.
    pub applying: Option<&'c format::Effect>,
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

    pub fn is_hopeless(&self) -> bool {
        self.reports.len() >= MAX_PROBLEMS || self.sizes.is_over
    }

    pub fn refuse(&mut self, field: &str, predicate: &str) {
        self.report(field, predicate, false);
    }

    pub fn report(&mut self, field: &str, predicate: &str, over_limit: bool) {
        if !self.is_hopeless() {
            self.reports.push(Report { over_limit, ..self.finding(field, predicate) });
        }
    }

    pub fn is_format_2(&self) -> bool {
        self.pack().is_format_2
    }

    /// Refuses, in a pack of format 1, a value that only format 2 has.
    pub fn require_format_2(&mut self, field: &str, value: &str) {
        if !self.is_format_2() {
            self.refuse(
                field,
                &format!("is {}, which needs format 2; write \"format\": 2 in the pack", quote(value)),
            );
        }
    }

    /// The stat that a key names, which must have an id from `first` on.
    pub fn stat_at(&mut self, field: &str, name: &str, first: StatId) -> Option<StatId> {
        let stat = self.library.stats.id(name).filter(|stat| stat.0 >= first.0);
        if stat.is_none() && !self.is_hopeless() {
            self.refuse(field, &self.library.stats.explain_unknown(name, first));
        }
        stat
    }

    /// Notes something that can never act: an error in format 2, and a warning in format 1.
    pub fn never_acts(&mut self, field: &str, predicate: &str) {
        if self.is_format_2() { self.refuse(field, predicate) } else { self.warn(field, predicate) }
    }

    pub fn warn(&mut self, field: &str, predicate: &str) {
        if self.warnings.len() < self.most_warnings {
            self.warnings.push(self.finding(field, predicate));
        }
    }

    fn finding(&self, field: &str, predicate: &str) -> Report {
        let path = format!("packs[{}].effects.{}.{}{field}", self.pack().listed_at, self.name, self.path);
        report(path.trim_end_matches('.'), format!("in the pack {} {predicate}", quote(&self.pack().id)))
    }

    /// Counts toward the pack's compiled size, and says whether to go on.
    pub fn grow(&mut self, bytes: usize) -> bool {
        let PackInfo { id, listed_at, .. } = &self.library.packs[self.pack];
        self.sizes.add(*listed_at, id, bytes, self.reports);
        !self.is_hopeless()
    }

    pub fn check_count(&mut self, field: &str, count: usize, most: usize) {
        if count > most {
            self.report(field, &format!("has {count} entries; keep it within {most}"), true);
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
        self.grow(
            size::FORMULA + size::OPERATION * expr.operations() as usize + self.path.len() + field.len(),
        );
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
        let compiled = Expr::compile(text.get(part.clone())?, self);
        let report = |CompileError { column, message, over_limit }| {
            let column = column + text.get(..part.start).unwrap_or_default().chars().count();
            self.report(field, &format!("is {}, and at column {column} {message}", quote(text)), over_limit);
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
