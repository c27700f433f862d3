use crate::values::Name;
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

/// A line and a column, each from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The line.
    pub line: u32,
    /// The column, in characters.
    pub column: u32,
}

/// What kind of problem a config has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FindingCode {
    /// The text cannot be parsed.
    Syntax,
    UnknownKey,
    /// A value is wrong.
    Invalid,
    /// A value is of the right kind, but too large.
    LimitExceeded,
    /// All packs together are too large.
    TooMuchTogether,
    /// A rule, an action or a setting can do nothing.
    NeverActs,
    /// It names an effect of a pack that is not loaded.
    MissingPack,
    UnknownEffect,
    UnknownStat,
    /// A stat would depend on itself.
    StatCycle,
    /// Two packs declare a stat differently.
    StatDiffers,
    UnknownForm,
    /// Two packs' ids differ only in case or space.
    LikeId,
    /// An entry of `packParams` does not fit.
    Setting,
    /// It relies on something that neither the game nor any pack provides.
    NotProvided,
    /// It modifies a stat that nothing reads.
    StatUnread,
}

/// A problem as it is found, before it is worded as an error or a warning.
#[derive(Debug)]
pub struct Report {
    /// Such as `.forms[2].weight`, with the keys as the program spells them.
    pub path: String,
    /// The same path as the text spells it.
    pub typed_path: String,
    /// The rest of a sentence that starts with the path: the value, the cause and the fix.
    pub predicate: String,
    pub code: FindingCode,
    /// Where it is, if a person wrote the text or its syntax is broken.
    pub place: Option<Place>,
    /// The position in the config of the pack that it is in.
    pub pack: Option<usize>,
    /// The id of another pack that it is about.
    pub other: Option<Name>,
    /// For a setting: the param's name.
    pub param: Option<Name>,
}

/// A report with no place yet, on the value at `path`.
#[cold]
pub fn report(path: &str, predicate: String) -> Report {
    let (place, pack, other, param) = Default::default();
    Report {
        path: path.into(),
        typed_path: path.into(),
        predicate,
        code: FindingCode::Invalid,
        place,
        pack,
        other,
        param,
    }
}

/// A problem of a config in parts, for a program that shows it beside its file.
#[derive(Clone, Debug, Serialize)]
pub struct Origin {
    /// The part of the config that a file would hold, such as `blackFlash` or `packs[1]`.
    pub file: Option<String>,
    /// The path within that part, as its author spelled it. It is empty for the whole part.
    pub key: String,
    /// The rest of the sentence.
    pub reason: String,
}

/// An error or a warning in words.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The field at fault, such as `blackFlash.soundVolume`.
    pub path: Option<String>,
    /// The cause, the value and the fix.
    pub message: String,
    /// Where it is in a file's text.
    pub place: Option<Place>,
    /// For a problem of a config.
    pub origin: Option<Origin>,
}

impl Diagnostic {
    /// Words a report as one sentence. `whole` is its subject when it has no path.
    pub fn new(whole: &str, report: &Report) -> Self {
        let subject =
            if report.typed_path.is_empty() { whole } else { report.typed_path.trim_start_matches('.') };
        let place = report.place.map(|Place { line, column }| format!(" (line {line}, column {column})"));
        Self {
            path: Some(report.path.trim_start_matches('.')).filter(|path| !path.is_empty()).map(String::from),
            message: format!("{subject}{} {}", place.unwrap_or_default(), report.reason()),
            place: report.place,
            origin: None,
        }
    }
}

impl Report {
    /// The same, of another kind.
    pub fn coded(self, code: FindingCode) -> Self {
        Self { code, ..self }
    }

    /// Puts the path of what holds it before its own.
    pub fn nest(&mut self, path: &str) {
        self.path.insert_str(0, path);
        self.typed_path.insert_str(0, path);
    }

    /// Its predicate, with the sentence's end.
    pub fn reason(&self) -> String {
        format!("{}{}", self.predicate, if self.predicate.ends_with('?') { "" } else { "." })
    }
}

/// A refused call, which changed nothing.
#[derive(Debug)]
pub struct Error(Box<(Code, Diagnostic, Vec<Error>)>);

/// What a call gives, unless it is refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error whose message is `path` and then `predicate`, which gives the value and the fix.
    #[cold]
    pub fn new(code: Code, path: &str, predicate: String) -> Self {
        Self::of(code, report(path, predicate))
    }

    /// The error that a report describes.
    #[cold]
    pub fn of(code: Code, report: Report) -> Self {
        let whole = match code {
            Code::InvalidConfig => "The config",
            Code::BadSnapshot => "The snapshot",
            _ => "The command",
        };
        let is_over_limit = matches!(report.code, FindingCode::LimitExceeded | FindingCode::TooMuchTogether);
        let code = if is_over_limit && code != Code::BadSnapshot { Code::LimitExceeded } else { code };
        Self(Box::new((code, Diagnostic::new(whole, &report), Vec::new())))
    }

    /// The same error, traced to a part of a config.
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.0.1.origin = Some(origin);
        self
    }

    /// The same error, carrying further problems of its config.
    pub fn with_others(mut self, others: Vec<Self>) -> Self {
        self.0.2 = others;
        self
    }

    /// Why it was refused.
    pub fn code(&self) -> Code {
        self.0.0
    }

    /// The field at fault, such as `blackFlash.soundVolume`.
    pub fn path(&self) -> Option<&str> {
        self.0.1.path.as_deref()
    }

    /// Its message and its place.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.1
    }

    /// Further problems of the same config.
    pub fn others(&self) -> &[Self] {
        &self.0.2
    }
}

/// Most text that is read is a command.
impl From<Box<Report>> for Error {
    fn from(report: Box<Report>) -> Self {
        Self::of(Code::InvalidInput, *report)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.1.message)
    }
}

impl std::error::Error for Error {}
