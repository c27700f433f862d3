use super::scope::Site;
use crate::format::{self, Written};
use crate::program::{EffectId, Formula, Library, PackInfo, Variable};
use hitwire_expr::{CompileError, Expr, Type};
use hitwire_model::print::{number_text, quote};
use hitwire_model::suggest::suggest;
use hitwire_model::{MAX_PROBLEMS, Report, Text, report};

/// Compiles one effect. After a problem it goes on with a stand-in, to find the next.
pub(super) struct Compiler<'c> {
    pub library: &'c Library,
    pub pack: usize,
    pub name: &'c str,
    pub written: &'c format::Effect,
    pub reports: &'c mut Vec<Report>,
    /// Where it is within the effect, ending in a dot unless empty.
    pub path: String,
    pub site: Site,
}

impl Compiler<'_> {
    pub fn pack(&self) -> &PackInfo {
        &self.library.packs[self.pack]
    }

    pub fn is_hopeless(&self) -> bool {
        self.reports.len() >= MAX_PROBLEMS
    }

    pub fn refuse(&mut self, field: &str, predicate: &str) {
        self.report(field, predicate, false);
    }

    pub fn report(&mut self, field: &str, predicate: &str, over_limit: bool) {
        if !self.is_hopeless() {
            let path = format!("packs[{}].effects.{}.{}{field}", self.pack().listed_at, self.name, self.path);
            let predicate = format!("in the pack {} {predicate}", quote(&self.pack().id));
            self.reports.push(Report { over_limit, ..report(path.trim_end_matches('.'), predicate) });
        }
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
        let entry = |(index, written)| {
            self.path.push_str(&format!("{field}[{index}]."));
            let compiled = compile(self, index, written);
            self.path.truncate(outer);
            compiled
        };
        list.iter().enumerate().map(entry).collect()
    }

    /// The position of an effect, named alone if it is in this pack.
    pub fn effect_named(&self, name: &str) -> Result<EffectId, String> {
        let full = if name.contains(':') { name.into() } else { format!("{}:{name}", self.pack().id) };
        self.library.positions.get(&full).copied().ok_or_else(|| {
            let prefix = format!("{}:", self.pack().id);
            let mut known =
                self.library.positions.iter().map(|row| row.0.strip_prefix(&prefix).unwrap_or(&row.0));
            let fix = if self.is_hopeless() { String::new() } else { suggest(name, &mut known) };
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
            let shown = match written {
                Written::Text(text) => quote(text),
                Written::Number(number) => number_text(*number),
                Written::Bool(value) => value.to_string(),
            };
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

    pub fn placed(&self, field: &str, expr: Expr<Variable>) -> Formula {
        Formula(Box::new((expr, Text::clipped(&format!("{}{field}", self.path)))))
    }

    /// Compiles a part of some text.
    pub fn expression(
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
    pub fn number(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Number))
    }

    #[inline(never)]
    pub fn condition(&mut self, field: &str, written: &Option<Written>) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(field, written, Type::Boolean))
    }
}
