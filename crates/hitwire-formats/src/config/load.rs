//! Reads a config, any part of which may be the text of a file, and gathers all of its problems.

use crate::MAX_TEXT;
use crate::json::{Document, Node};
use hitwire_mechanics::{AllSettings, Mechanic, with_config_keys};
use hitwire_model::roll::Seed;
use hitwire_model::{
    Code, Deferred, Diagnostic, Error, MAX_PROBLEMS, Origin, Report, Result, Table, report, sort_by,
};
use hitwire_rules::format::{Pack, ParamValue, StatDeclaration};
use hitwire_rules::{Budget, PackSettings, Rules};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The most objects and list entries in a pack. Three bytes of text can be an action of hundreds.
const MAX_PACK_BULK: usize = 100_000;
const MAX_TOTAL_BULK: usize = 4 * MAX_PACK_BULK;
/// A snapshot's config has these filled in. They are not counted, so that what loads also restores.
const FILLED_OBJECTS: &[&str] = &["params", "vars", "stack"];
/// The most warnings of what files ignore.
const MAX_IGNORED: usize = 200;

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
            pack_params: Table<Table<ParamValue>>,
            budget: Option<Budget>,
            stats: Option<Table<StatDeclaration>>,
            #[serde(default)]
            annotate: bool,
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
    let mut doubts = Vec::new();
    let rules = Rules::compile(mechanics, packs, &mut reader.problems, &mut doubts);
    if !reader.problems.is_empty() {
        reader.problems.truncate(MAX_PROBLEMS);
        locate(config, &mut reader.problems, 0);
        return Err(refusal(config, reader.problems));
    }
    locate(config, &mut doubts, 0);
    reader.warnings.append(&mut doubts);
    let warn =
        |report| Diagnostic { origin: Some(origin_of(report)), ..Diagnostic::new("The config", report) };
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

/// Gives each report its place within the innermost file on its path, of which `followed` bytes
/// lead to `from`. Neighbours that are in one file share a parse of it.
fn locate(from: Node, mut reports: &mut [Report], followed: usize) {
    let path_of = |report: &Report| format!(".{}", report.path);
    while let Some(path) = reports.first().map(path_of) {
        let (node, rest) = from.follow(path.get(followed..).unwrap_or_default());
        let mut count = 1;
        if let Some(text) = node.text().filter(|_| !rest.is_empty()) {
            let to_file = path.strip_suffix(rest).unwrap_or_default();
            count = reports.iter().take_while(|report| path_of(report).starts_with(to_file)).count();
            if let Ok(file) = Document::file(text) {
                locate(file.root(), &mut reports[..count], to_file.len());
            }
        } else {
            reports[0].place = node.place();
        }
        reports = &mut reports[count..];
    }
}

#[derive(Default)]
struct Reader {
    problems: Vec<Report>,
    warnings: Vec<Report>,
    /// That of the packs read so far.
    bulk: usize,
}

impl Reader {
    fn config(&mut self, root: Node) -> Option<(AllSettings, PackSettings, Option<Seed>)> {
        let outline: Outline = root.read_all(&mut self.problems)?;
        let mechanics = read_mechanics(self, root, &outline);
        let mut settings = PackSettings {
            packs: Vec::new(),
            pack_params: outline.pack_params,
            stats: outline.stats.filter(|stats| !stats.is_empty()),
            budget: outline.budget.filter(|budget| budget.fuel().is_some()),
            annotate: outline.annotate.then_some(true),
        };
        for (index, &pack) in outline.packs.iter().enumerate() {
            if self.problems.len() < MAX_PROBLEMS && self.bulk <= MAX_TOTAL_BULK {
                self.open(&format!(".packs[{index}]"), root.resume(pack), &mut |reader, node| {
                    if reader.has_room_for(node, index) {
                        settings.packs.extend(node.read_pack(&mut reader.problems).map(Pack::with_defaults));
                    }
                });
            }
        }
        Some((mechanics, settings, outline.seed))
    }

    fn has_room_for(&mut self, pack: Node, index: usize) -> bool {
        let bulk = 1 + pack.bulk(FILLED_OBJECTS);
        let predicate = if bulk > MAX_PACK_BULK {
            format!("has {bulk} objects and list entries; keep it within 100,000")
        } else {
            self.bulk += bulk;
            if self.bulk <= MAX_TOTAL_BULK {
                return true;
            }
            "takes all packs past 400,000 objects and list entries; load fewer or smaller packs".into()
        };
        // `open` adds the path of a pack that is a file of its own.
        let path = if pack.is_whole() { String::new() } else { format!(".packs[{index}]") };
        self.problems.push(Report { over_limit: true, place: pack.place(), ..report(&path, predicate) });
        false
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
                self.warnings.truncate(MAX_IGNORED);
            }
            Err(problem) => self.problems.push(*problem),
        }
        for report in self.problems[problems..].iter_mut().chain(&mut self.warnings[warnings..]) {
            report.path.insert_str(0, path);
            report.typed_path.insert_str(0, path);
        }
    }
}
