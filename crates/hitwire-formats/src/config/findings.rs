//! The problems of a config: where each is in its file, and how it is worded.

use crate::json::{Node, parse_file};
use hitwire_model::{Code, Diagnostic, Error, MAX_PROBLEMS, Origin, Report, sort_by};

/// The keys of a config whose values may be files, beside its packs.
pub(super) const MECHANICS: [&str; 3] = ["blackFlash", "digivolution", "shapeChanger"];

/// Their paths start at the config.
#[derive(Default)]
pub(super) struct Findings {
    pub errors: Vec<Report>,
    pub warnings: Vec<Report>,
}

impl Findings {
    pub fn worded_warnings(mut self, config: Node) -> Vec<Diagnostic> {
        locate(config, &mut self.warnings, 0);
        self.warnings.iter().map(worded).collect()
    }

    /// The error that carries the first of its errors.
    pub fn refusal(mut self, config: Node) -> Error {
        self.errors.truncate(MAX_PROBLEMS);
        put_in_order(config, &mut self.errors);
        let mut errors = self.errors.into_iter().map(|report| {
            let origin = origin_of(&report);
            Error::of(Code::InvalidConfig, report).with_origin(origin)
        });
        let first =
            errors.next().unwrap_or_else(|| Error::new(Code::InvalidConfig, "", "is not valid".into()));
        first.with_others(errors.collect())
    }
}

pub(super) fn worded(report: &Report) -> Diagnostic {
    Diagnostic { origin: Some(origin_of(report)), ..Diagnostic::new("The config", report) }
}

/// Splits a report's path into the part of the config that has a file of its own, and the rest.
fn origin_of(report: &Report) -> Origin {
    let (path, typed_path) = (report.path.trim_start_matches('.'), report.typed_path.trim_start_matches('.'));
    let file = path.split('.').next().filter(|part| MECHANICS.contains(part) || report.pack.is_some());
    let key =
        if file.is_some() { typed_path.split_once('.').map_or("", |steps| steps.1) } else { typed_path };
    Origin { file: file.map(String::from), key: key.into(), reason: report.reason() }
}

/// Gives reports their places, and puts those of each file in the order of its lines.
pub(super) fn put_in_order(config: Node, reports: &mut [Report]) {
    fn part(report: &Report) -> Option<&[u8]> {
        report.path.as_bytes().split(|&byte| byte == b'.').find(|step| !step.is_empty())
    }
    locate(config, reports, 0);
    let place = |report: &Report| report.place.map(|place| (place.line, place.column));
    let is_one_file = config.text().is_some();
    for of_file in reports.chunk_by_mut(|a, b| is_one_file || part(a) == part(b)) {
        sort_by(of_file, |a, b| place(a).cmp(&place(b)));
    }
}

/// Gives each report that has no place that within the innermost file on its path, of which `followed`
/// bytes lead to `from`. Neighbours that are in one file share a parse of it.
fn locate(from: Node, mut reports: &mut [Report], followed: usize) {
    let path_of = |report: &Report| format!(".{}", report.path.trim_start_matches('.'));
    while let Some(first) = reports.iter().position(|report| report.place.is_none()) {
        reports = &mut reports[first..];
        let path = path_of(&reports[0]);
        let (node, rest) = from.follow(path.get(followed..).unwrap_or_default());
        let mut count = 1;
        if let Some(text) = node.text().filter(|_| !rest.is_empty()) {
            let to_file = path.strip_suffix(rest).unwrap_or_default();
            count = reports.iter().take_while(|report| path_of(report).starts_with(to_file)).count();
            if let Ok(file) = parse_file(text) {
                locate(file.root(), &mut reports[..count], to_file.len());
            }
        } else {
            reports[0].place = node.place();
        }
        reports = &mut reports[count..];
    }
}
