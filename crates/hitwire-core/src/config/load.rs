//! Reads a config, any part of which may be the text of a file, and gathers all of its problems.

use super::{Loaded, MOST_PROBLEMS, Rules, Settings};
use crate::api::MAX_TEXT;
use crate::error::{Code, Error, Result, report, sentence};
use crate::roll::Seed;
use hitwire_json::{Deferred, Document, Node, Place, Report, Table, sort_by};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    seed: Option<Seed>,
    black_flash: Option<Deferred>,
    digivolution: Option<Deferred>,
    shape_changer: Option<Deferred>,
    #[serde(default)]
    packs: Vec<Deferred>,
    #[serde(default)]
    pack_params: Table<Table<f64>>,
}

/// Parses the JSON of a config: an object, or a string with the text of a file.
pub(crate) fn parse(json: &str) -> Result<Document<'_>> {
    let parsed = within_limit(json).and_then(Document::json);
    parsed.map_err(|report| Error::of(Code::InvalidConfig, *report))
}

fn within_limit(text: &str) -> std::result::Result<&str, Box<Report>> {
    let predicate = || format!("is {} bytes long; keep it within 16 MiB", text.len());
    if text.len() <= MAX_TEXT {
        Ok(text)
    } else {
        Err(Box::new(Report { over_limit: true, ..report("", predicate()) }))
    }
}

pub(super) fn load(config: Node) -> Result<Loaded> {
    let mut reader = Reader::default();
    let mut read = None;
    reader.open("", config, &mut |reader, root| read = reader.config(root));
    let Some((settings, seed)) = read.filter(|_| reader.problems.is_empty()) else {
        return Err(refusal(config, reader.problems));
    };
    let rules = Rules::compile(settings, &mut reader.problems);
    if !reader.problems.is_empty() {
        reader.problems.truncate(MOST_PROBLEMS);
        // Each place costs a parse of its file, so those of a huge config are not all looked up.
        let mut budget = 2 * MAX_TEXT;
        for problem in &mut reader.problems {
            problem.place = locate(config, &format!(".{}", problem.path), &mut budget);
        }
        return Err(refusal(config, reader.problems));
    }
    let warnings = reader.warnings.iter().map(|warning| sentence("", warning)).collect();
    Ok(Loaded { rules, seed, warnings })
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
    Error::of_config(problems)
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
    fn config(&mut self, root: Node) -> Option<(Settings, Option<Seed>)> {
        let outline: Outline = root.read_all(&mut self.problems)?;
        let mut settings = Settings {
            black_flash: self.part(".blackFlash", root, outline.black_flash),
            digivolution: self.part(".digivolution", root, outline.digivolution),
            shape_changer: self.part(".shapeChanger", root, outline.shape_changer),
            packs: Vec::new(),
            pack_params: outline.pack_params,
        };
        for (index, &pack) in outline.packs.iter().enumerate() {
            if self.problems.len() < MOST_PROBLEMS {
                settings.packs.extend(self.part(&format!(".packs[{index}]"), root, Some(pack)));
            }
        }
        Some((settings, outline.seed))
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
