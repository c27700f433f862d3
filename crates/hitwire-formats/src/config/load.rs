//! Reads a config, any part of which may be the text of a file, and gathers all of its problems.

use super::findings::{Findings, MECHANICS};
use crate::MAX_TEXT;
use crate::json::{self, Document, Node, upgrade};
use hitwire_mechanics::AllSettings;
use hitwire_model::print::sent_bytes;
use hitwire_model::read::Read;
use hitwire_model::roll::Seed;
use hitwire_model::{
    Code, Deferred, Error, FindingCode, MAX_PROBLEMS, Name, Report, Result, Table, report, sort_by,
};
use hitwire_rules::format::{Pack, ParamValue, StatDeclaration};
use hitwire_rules::{Budget, Game, MAX_PACKS, PackSettings, Rules};

/// The most objects and list entries in a pack. Three bytes of text can be an action of hundreds.
const MAX_PACK_BULK: usize = 100_000;
const MAX_TOTAL_BULK: usize = 4 * MAX_PACK_BULK;
/// A snapshot's config has these filled in. They are not counted, so that what loads also restores.
const FILLED_OBJECTS: &[&str] = &["params", "vars", "stack"];
/// What a verdict leaves of a config's length, for a command and for settings.
const SPARE_TEXT: usize = 1 << 16;
/// The most warnings of what files ignore.
const MAX_IGNORED: usize = 200;

#[derive(Read)]
#[serde(rename_all = "camelCase")]
struct Outline {
    seed: Option<Seed>,
    game: Option<Game>,
    black_flash: Option<Deferred>,
    digivolution: Option<Deferred>,
    shape_changer: Option<Deferred>,
    #[serde(default)]
    packs: Vec<Deferred>,
    #[serde(default)]
    pack_params: Table<Table<Deferred>>,
    budget: Option<Budget>,
    stats: Option<Table<StatDeclaration>>,
    #[serde(default)]
    annotate: bool,
    #[serde(default)]
    dormant: Vec<Name>,
    #[serde(default)]
    pinned: bool,
}

/// Where a pack stands in the config, and how large its text is.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub position: usize,
    pub size: usize,
}

/// All of a config that could be read.
pub(super) struct Parts {
    pub mechanics: AllSettings,
    pub settings: PackSettings,
    pub seed: Option<Seed>,
    /// One for each pack in `settings`.
    pub listings: Vec<Listing>,
    /// How many packs the config has, read or not.
    pub listed: usize,
}

pub(super) struct Compiled {
    pub rules: Rules,
    pub seed: Option<Seed>,
    pub listings: Vec<Listing>,
    pub listed: usize,
}

impl Parts {
    /// The result is fit to run only if no error is found. The first `own` packs are the game's.
    pub fn compile(self, own: usize, findings: &mut Findings) -> Compiled {
        let Self { mechanics, settings, seed, listings, listed } = self;
        let (mut errors, mut warnings) = Default::default();
        let rules = Rules::compile(mechanics, settings, own, &mut errors, &mut warnings);
        for report in errors.iter_mut().chain(&mut warnings) {
            report.pack = report.pack.map(|index| listings[index].position);
            report.pack.into_iter().for_each(|position| report.nest(&format!(".packs[{position}]")));
        }
        findings.errors.append(&mut errors);
        findings.warnings.append(&mut warnings);
        Compiled { rules, seed, listings, listed }
    }
}

/// Parses the JSON of a config: an object, or a string with the text of a file.
pub(super) fn parse(json: &str) -> Result<Document<'_>> {
    within_limit(json).and_then(json::parse).map_err(|report| Error::of(Code::InvalidConfig, *report))
}

fn within_limit(text: &str) -> Result<&str, Box<Report>> {
    let predicate = || format!("is {} bytes long; keep it within 16 MiB", text.len());
    if text.len() <= MAX_TEXT {
        Ok(text)
    } else {
        Err(Box::new(report("", predicate()).coded(FindingCode::LimitExceeded)))
    }
}

/// With `own`, the number of the game's packs, it reads every pack: those first, and then the smaller
/// before the larger, so that a limit on all together is met by the largest. Without, it may stop at a fault.
pub(super) fn read(config: Node, own: Option<usize>, findings: &mut Findings) -> Option<Parts> {
    let mut parts = None;
    let mut reader = Reader { findings, own, bulk: 0 };
    reader.open("", config, &mut |reader, root| parts = reader.config(root));
    parts
}

struct Reader<'f> {
    findings: &'f mut Findings,
    own: Option<usize>,
    /// That of the packs read so far.
    bulk: usize,
}

impl Reader<'_> {
    fn config(&mut self, root: Node) -> Option<Parts> {
        let outline: Outline = root.read_all(&mut self.findings.errors)?;
        let mechanics = AllSettings {
            black_flash: self.mechanic(MECHANICS[0], root, outline.black_flash),
            digivolution: self.mechanic(MECHANICS[1], root, outline.digivolution),
            shape_changer: self.mechanic(MECHANICS[2], root, outline.shape_changer),
            ..AllSettings::default()
        };
        let pack_params = outline.pack_params.map(|_, id, values| self.params(root, id, values));
        let (listings, packs) = self.packs(root, &outline.packs).into_iter().unzip();
        let settings = PackSettings {
            game: outline.game,
            packs,
            pack_params,
            stats: outline.stats.filter(|stats| !stats.is_empty()),
            budget: outline.budget.filter(|budget| budget.fuel().is_some()),
            annotate: outline.annotate,
            dormant: outline.dormant,
            pinned: outline.pinned,
        };
        Some(Parts { mechanics, settings, seed: outline.seed, listings, listed: outline.packs.len() })
    }

    fn params(&mut self, root: Node, id: &Name, values: &Table<Deferred>) -> Table<ParamValue> {
        let mut read = Vec::new();
        for (name, value) in values.iter() {
            match root.resume(*value).read() {
                Ok(value) => read.push((name.clone(), value)),
                Err(_) if self.findings.errors.len() > MAX_PACKS * MAX_PROBLEMS => break,
                Err(report) => {
                    let (other, param) = (Some(id.clone()), Some(name.clone()));
                    self.findings.errors.push(Report { code: FindingCode::Setting, other, param, ..*report });
                }
            }
        }
        Table::new(read)
    }

    fn packs(&mut self, root: Node, listed: &[Deferred]) -> Vec<(Listing, Pack)> {
        let size_of = |node: Node| node.text().map_or_else(|| node.length(), sent_bytes);
        let mut order: Vec<_> = (0..listed.len())
            .map(|position| Listing { position, size: size_of(root.resume(listed[position])) })
            .collect();
        if let Some(mods) = self.own.and_then(|own| order.get_mut(own..)) {
            sort_by(mods, |a, b| a.size.cmp(&b.size));
        }
        let (mut packs, mut length) =
            (Vec::new(), root.length().saturating_sub(order.iter().map(|listing| listing.size).sum()));
        for listing in order {
            let Findings { errors, warnings } = &self.findings;
            let before = (errors.len(), warnings.len());
            if self.own.is_none() && (errors.len() >= MAX_PROBLEMS || self.bulk > MAX_TOTAL_BULK) {
                break;
            }
            let node = root.resume(listed[listing.position]);
            length += listing.size;
            self.open(&format!(".packs[{}]", listing.position), node, &mut |reader, node| {
                packs.extend(reader.pack(node, packs.len(), length).map(|pack| (listing, pack)));
            });
            let Findings { errors, warnings } = &mut self.findings;
            let found = errors[before.0..].iter_mut().chain(&mut warnings[before.1..]);
            found.for_each(|report| report.pack = Some(listing.position));
        }
        let mut sorted: Vec<Option<_>> = listed.iter().map(|_| None).collect();
        packs.into_iter().for_each(|(listing, pack)| sorted[listing.position] = Some((listing, pack)));
        sorted.into_iter().flatten().collect()
    }

    /// `count` packs have been read before it, and with it the config is `length` bytes long.
    fn pack(&mut self, node: Node, count: usize, length: usize) -> Option<Pack> {
        let bulk = 1 + node.bulk(FILLED_OBJECTS);
        self.bulk += if bulk > MAX_PACK_BULK { 0 } else { bulk };
        let (code, predicate) = if bulk > MAX_PACK_BULK {
            (
                FindingCode::LimitExceeded,
                format!("has {bulk} objects and list entries; keep it within 100,000"),
            )
        } else if self.bulk > MAX_TOTAL_BULK {
            let predicate =
                "takes all packs past 400,000 objects and list entries; load fewer or smaller packs";
            (FindingCode::TooMuchTogether, predicate.into())
        } else if length > MAX_TEXT - SPARE_TEXT && self.own.is_some() {
            (FindingCode::TooMuchTogether, "takes the config past 16 MiB; load fewer or smaller packs".into())
        } else if count == MAX_PACKS && self.own.is_some() {
            (
                FindingCode::TooMuchTogether,
                format!("is one too many, as {MAX_PACKS} packs are loaded; load fewer"),
            )
        } else {
            let mut problems = Vec::new();
            let pack = match upgrade(node, &mut problems) {
                Some(upgraded) => {
                    let pack = upgraded.root().read_pack(&mut problems);
                    self.findings.warnings.extend(upgraded.warnings());
                    pack
                }
                None => node.read_pack(&mut problems),
            };
            let is_sound = problems.is_empty();
            self.findings.errors.append(&mut problems);
            return pack.filter(|_| is_sound);
        };
        self.findings.errors.push(Report { code, place: node.place(), ..report("", predicate) });
        None
    }

    fn mechanic<T: Read>(&mut self, key: &str, root: Node, part: Option<Deferred>) -> Option<T> {
        let mut value = None;
        self.open(&format!(".{key}"), root.resume(part?), &mut |reader, node| {
            value = node.read_all(&mut reader.findings.errors)
        });
        value
    }

    /// Calls `read` with the value at `path`, or if that is a string, with the file that it holds.
    fn open(&mut self, path: &str, node: Node, read: &mut dyn FnMut(&mut Self, Node)) {
        let before = (self.findings.errors.len(), self.findings.warnings.len());
        match node.text().map(|text| within_limit(text).and_then(json::parse_file)) {
            None => read(self, node.as_root()),
            Some(Ok(file)) => {
                read(self, file.root());
                self.findings.warnings.extend(file.warnings());
            }
            Some(Err(problem)) => self.findings.errors.push(*problem),
        }
        let Findings { errors, warnings } = &mut self.findings;
        warnings.truncate(MAX_IGNORED);
        errors[before.0..].iter_mut().chain(&mut warnings[before.1..]).for_each(|report| report.nest(path));
    }
}
