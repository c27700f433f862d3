//! Reads a config, any part of which may be the text of a file, and gathers all of its problems.

use crate::MAX_TEXT;
use crate::json::{Document, Node};
use hitwire_mechanics::{AllSettings, Mechanic, with_config_keys};
use hitwire_model::roll::Seed;
use hitwire_model::{
    Code, Deferred, Diagnostic, Error, MAX_PROBLEMS, Origin, Place, Report, Result, Table, report, sort_by,
};
use hitwire_rules::{PackSettings, Rules};
use serde::Deserialize;
use serde::de::DeserializeOwned;

macro_rules! outline {
    ($(#[$doc:meta] $key:ident: $type:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Outline {
            seed: Option<Seed>,
            $($key: Option<Deferred>,)*
            #[serde(default)]
            packs: Vec<Deferred>,
            #[serde(default)]
            pack_params: Table<Table<f64>>,
        }

        const MECHANICS: &[&str] = &[$(<$type>::NAME),*];

        fn read_mechanics(reader: &mut Reader, root: Node, outline: &Outline) -> AllSettings {
            AllSettings {
                $($key: reader.part(&format!(".{}", <$type>::NAME), root, outline.$key),)*
                ..AllSettings::default()
            }
        }
    };
}
with_config_keys!(outline);

/// Parses the JSON of a config: an object, or a string with the text of a file.
pub(super) fn parse(json: &str) -> Result<Document<'_>> {
    let parsed = within_limit(json).and_then(Document::json);
    parsed.map_err(|report| Error::of(Code::InvalidConfig, *report))
}

fn within_limit(text: &str) -> Result<&str, Box<Report>> {
    let predicate = || format!("is {} bytes long; keep it within 16 MiB", text.len());
    if text.len() <= MAX_TEXT {
        Ok(text)
    } else {
        Err(Box::new(Report { over_limit: true, ..report("", predicate()) }))
    }
}

pub(super) fn load(config: Node) -> Result<(Rules, Option<Seed>, Vec<Diagnostic>)> {
    let mut reader = Reader::default();
    let mut read = None;
    reader.open("", config, &mut |reader, root| read = reader.config(root));
    let Some((mechanics, packs, seed)) = read.filter(|_| reader.problems.is_empty()) else {
        return Err(refusal(config, reader.problems));
    };
    let rules = Rules::compile(mechanics, packs, &mut reader.problems);
    if !reader.problems.is_empty() {
        reader.problems.truncate(MAX_PROBLEMS);
        // Each place costs a parse of its file, so those of a huge config are not all looked up.
        let mut budget = 2 * MAX_TEXT;
        for problem in &mut reader.problems {
            problem.place = locate(config, &format!(".{}", problem.path), &mut budget);
        }
        return Err(refusal(config, reader.problems));
    }
    let warn = |report| Diagnostic { origin: Some(origin_of(report)), ..Diagnostic::new("", report) };
    Ok((rules, seed, reader.warnings.iter().map(warn).collect()))
}

/// Splits a report's path into the part of the config that has a file of its own, and the rest.
fn origin_of(report: &Report) -> Origin {
    let (path, typed_path) = (report.path.trim_start_matches('.'), report.typed_path.trim_start_matches('.'));
    let file = path.split('.').next().filter(|part| MECHANICS.contains(part) || part.starts_with("packs["));
    let key =
        if file.is_some() { typed_path.split_once('.').map_or("", |steps| steps.1) } else { typed_path };
    Origin { file: file.map(String::from), key: key.into(), reason: report.reason() }
}

/// The error that carries these problems, with those of each file in the order of its lines.
fn refusal(config: Node, mut problems: Vec<Report>) -> Error {
    fn part(problem: &Report) -> Option<&[u8]> {
        problem.path.as_bytes().split(|&byte| byte == b'.').find(|step| !step.is_empty())
    }
    let place = |problem: &Report| problem.place.map(|place| (place.line, place.column));
    let is_one_file = config.text().is_some();
    for of_file in problems.chunk_by_mut(|a, b| is_one_file || part(a) == part(b)) {
        sort_by(of_file, |a, b| place(a).cmp(&place(b)));
    }
    let mut errors = problems.into_iter().map(|report| {
        let origin = origin_of(&report);
        Error::of(Code::InvalidConfig, report).with_origin(origin)
    });
    let first = errors.next().unwrap_or_else(|| Error::new(Code::InvalidConfig, "", "is not valid".into()));
    first.with_others(errors.collect())
}

/// Where a path leads, within the innermost file on its way.
fn locate(from: Node, path: &str, budget: &mut usize) -> Option<Place> {
    let (node, rest) = from.follow(path);
    let Some(text) = node.text().filter(|_| !rest.is_empty()) else { return node.place() };
    *budget = budget.checked_sub(text.len())?;
    locate(Document::file(text).ok()?.root(), rest, budget)
}

#[derive(Default)]
struct Reader {
    problems: Vec<Report>,
    warnings: Vec<Report>,
}

impl Reader {
    fn config(&mut self, root: Node) -> Option<(AllSettings, PackSettings, Option<Seed>)> {
        let outline: Outline = root.read_all(&mut self.problems)?;
        let mechanics = read_mechanics(self, root, &outline);
        let mut settings = PackSettings { packs: Vec::new(), pack_params: outline.pack_params };
        for (index, &pack) in outline.packs.iter().enumerate() {
            if self.problems.len() < MAX_PROBLEMS {
                settings.packs.extend(self.part(&format!(".packs[{index}]"), root, Some(pack)));
            }
        }
        Some((mechanics, settings, outline.seed))
    }

    fn part<T: DeserializeOwned>(&mut self, path: &str, root: Node, part: Option<Deferred>) -> Option<T> {
        let mut value = None;
        self.open(path, root.resume(part?), &mut |reader, node| value = node.read_all(&mut reader.problems));
        value
    }

    /// Calls `read` with the value at `path`, or if that is a string, with the file that it holds.
    fn open(&mut self, path: &str, node: Node, read: &mut dyn FnMut(&mut Self, Node)) {
        let Some(text) = node.text() else { return read(self, node) };
        let (problems, warnings) = (self.problems.len(), self.warnings.len());
        match within_limit(text).and_then(Document::file) {
            Ok(file) => {
                read(self, file.root());
                self.warnings.extend(file.warnings());
            }
            Err(problem) => self.problems.push(*problem),
        }
        for report in self.problems[problems..].iter_mut().chain(&mut self.warnings[warnings..]) {
            report.path.insert_str(0, path);
            report.typed_path.insert_str(0, path);
        }
    }
}
