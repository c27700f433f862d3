use hitwire_json::{Place, Report, to_json};
use serde::Serialize;
use std::fmt;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// An argument is wrong.
    InvalidInput,
    /// A setting or a pack is wrong.
    InvalidConfig,
    /// No entity has the id.
    UnknownEntity,
    /// An entity has the id already.
    DuplicateEntity,
    /// Something is too large, too long or too many.
    LimitExceeded,
    /// A snapshot is damaged, or from a later release.
    BadSnapshot,
}

/// A refused call, which changed nothing.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Error(Box<Refusal>);

#[derive(Debug, Serialize)]
struct Refusal {
    code: Code,
    path: Option<String>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    /// Further problems of the same config.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<Error>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A report with no place yet, on the value at `path`.
#[cold]
pub(crate) fn report(path: &str, predicate: String) -> Report {
    Report { path: path.into(), typed_path: path.into(), predicate, over_limit: false, place: None }
}

impl Error {
    /// An error whose message is `path` and then `predicate`, which gives the value and the mend.
    #[cold]
    pub(crate) fn new(code: Code, path: &str, predicate: String) -> Self {
        Self::of(code, report(path, predicate))
    }

    #[cold]
    pub(crate) fn of(code: Code, report: Report) -> Self {
        let whole = match code {
            Code::InvalidConfig => "The config",
            Code::BadSnapshot => "The snapshot",
            _ => "The command",
        };
        let message = sentence(whole, &report);
        let path =
            Some(report.path.trim_start_matches('.')).filter(|path| !path.is_empty()).map(String::from);
        let code = if report.over_limit && code != Code::BadSnapshot { Code::LimitExceeded } else { code };
        let (line, column) = report.place.map(|place| (place.line, place.column)).unzip();
        Self(Box::new(Refusal { code, path, message, line, column, others: Vec::new() }))
    }

    /// The first of a config's problems, which carries the others.
    pub(crate) fn of_config(reports: Vec<Report>) -> Self {
        let mut errors = reports.into_iter().map(|report| Self::of(Code::InvalidConfig, report));
        let mut first =
            errors.next().unwrap_or_else(|| Self::new(Code::InvalidConfig, "", "is not valid".into()));
        first.0.others = errors.collect();
        first
    }

    /// The refusal of a call that could exhaust the memory which all worlds share.
    pub(crate) fn out_of_memory() -> Self {
        let predicate =
            "needs memory, and the worlds have used nearly all of it; despawn entities or dispose of worlds";
        Self::new(Code::LimitExceeded, "", predicate.into())
    }

    /// Why it was refused.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The field at fault, such as `blackFlash.soundVolume`.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// `{"code", "path", "message"}`, with a line and a column where it has them.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

/// A report as one sentence. `whole` is its subject when it has no path.
pub(crate) fn sentence(whole: &str, report: &Report) -> String {
    let subject =
        if report.typed_path.is_empty() { whole } else { report.typed_path.trim_start_matches('.') };
    let place = report.place.map(|Place { line, column }| format!(" (line {line}, column {column})"));
    let stop = if report.predicate.ends_with('?') { "" } else { "." };
    format!("{subject}{} {}{stop}", place.unwrap_or_default(), report.predicate)
}

/// Most text that is read is a command.
impl From<Box<Report>> for Error {
    fn from(report: Box<Report>) -> Self {
        Self::of(Code::InvalidInput, *report)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
