//! Gathers the stats that a config declares, and keeps track of which depend on which.

use crate::PackSettings;
use crate::format::{Declaration, StatDeclaration, Written};
use crate::program::PackInfo;
use crate::stats::{BUILT_IN_STATS, Bound, Declared, SharedStats, StatBook, StatId};
use hitwire_model::print::quote;
use hitwire_model::{FindingCode, Name, PlainOr, Report, Table, report, sort_by};
use std::sync::Arc;

const MAX_OF_GAME: usize = 256;
const MAX_OF_PACK: usize = 64;
const MAX_DECLARED: usize = 1024;

/// For each stat, one bit for each that it depends on, however indirectly.
#[derive(Clone)]
struct Dependencies {
    bits: Vec<u64>,
    words: usize,
}

impl Dependencies {
    fn new(stats: usize) -> Self {
        Self { bits: vec![0; stats * stats.div_ceil(64)], words: stats.div_ceil(64) }
    }

    /// Whether `stat` is `other`, or depends on it.
    pub fn leads(&self, stat: StatId, other: StatId) -> bool {
        stat == other || self.bits[stat.0 * self.words + other.0 / 64] >> (other.0 % 64) & 1 == 1
    }

    pub fn add(&mut self, stat: StatId, on: StatId) {
        if self.leads(stat, on) {
            return;
        }
        for dependant in 0..self.bits.len() / self.words {
            if self.leads(StatId(dependant), stat) {
                (0..self.words).for_each(|word| {
                    self.bits[dependant * self.words + word] |= self.bits[on.0 * self.words + word]
                });
                self.bits[dependant * self.words + on.0 / 64] |= 1 << (on.0 % 64);
            }
        }
    }

    /// A stat depends on more than each that it depends on does, so the count orders them.
    pub fn rank(&self, book: &mut StatBook) {
        book.levels =
            self.bits.chunks(self.words).map(|row| row.iter().map(|word| word.count_ones()).sum()).collect();
        book.order = (BUILT_IN_STATS.len()..book.names.len()).map(StatId).collect();
        sort_by(&mut book.order, |a, b| book.levels[a.0].cmp(&book.levels[b.0]));
    }
}

/// What closes a cycle that a modifier would make.
pub(super) enum Through {
    Itself,
    /// An earlier pack that is the game's if this one is, and a mod if this one is.
    Peer,
    Game,
}

/// The dependencies among stats through the present pack's modifiers, through its peers' too, and through all so far.
pub(super) struct Cycles {
    declared: Dependencies,
    scopes: [Dependencies; 3],
}

impl Cycles {
    pub fn begin_pack(&mut self, is_first_mod: bool) {
        self.scopes[..1 + usize::from(is_first_mod)].fill(self.declared.clone());
    }

    /// Notes that a stat depends on those that were `read`, unless one of them depends on it.
    pub fn add(&mut self, stat: StatId, read: &[StatId]) -> Result<(), (Through, StatId)> {
        for (scope, through) in self.scopes.iter().zip([Through::Itself, Through::Peer, Through::Game]) {
            if let Some(&other) = read.iter().find(|&&other| scope.leads(other, stat)) {
                return Err((through, other));
            }
        }
        self.scopes.iter_mut().for_each(|scope| read.iter().for_each(|&other| scope.add(stat, other)));
        Ok(())
    }

    pub fn rank(&self, book: &mut StatBook) {
        self.scopes[2].rank(book);
    }
}

/// A declaration that wins, and the pack that it is in.
type Winner<'p> = (Option<&'p PackInfo>, Declaration);

fn about(pack: Option<&PackInfo>, path: &str, predicate: String) -> Report {
    Report { pack: pack.map(|pack| pack.listed_at), ..report(&format!(".stats{path}"), predicate) }
}

/// The declarations that win: the game's, and then the first pack's.
fn gather<'p>(
    written: &PackSettings,
    packs: &[&'p PackInfo],
    reports: &mut Vec<Report>,
    warnings: &mut Vec<Report>,
) -> Table<Winner<'p>> {
    let of_packs = packs.iter().map(|&pack| (Some(pack), &written.packs[pack.listed_at].stats, MAX_OF_PACK));
    let mut winners = Table::<Winner>::default();
    for (pack, stats, most) in [(None, &written.stats, MAX_OF_GAME)].into_iter().chain(of_packs) {
        let stats: &[(Name, StatDeclaration)] = stats.as_deref().unwrap_or_default();
        let known = stats.iter().filter(|row| winners.get(&row.0).is_some()).count();
        let room = most.min(MAX_DECLARED + known - winners.len());
        reports.extend(super::too_many(pack.map(|pack| pack.listed_at), ".stats", stats.len(), room));
        for (name, StatDeclaration(declaration)) in stats.iter().take(most) {
            let about = |predicate: &str| about(pack, &format!(".{name}"), predicate.into());
            let declaration = match declaration {
                PlainOr::Number(base) => Declaration { base: *base, min: None, max: None, reset: false },
                PlainOr::Object(declaration) => declaration.clone(),
                _ => {
                    reports
                        .push(about("must be a number, or {\"base\": number, \"min\", \"max\", \"reset\"}"));
                    continue;
                }
            };
            match winners.get(name) {
                _ if BUILT_IN_STATS.contains(&&**name) || matches!(&**name, "health" | "stamina") => {
                    let other = match &**name {
                        "speed" => "moveSpeed",
                        "damage" => "power",
                        _ => "mana",
                    };
                    let fix = format!("use it as it is, or choose another name, such as \"{other}\"");
                    reports.push(about(&format!("is built in, so it cannot be declared; {fix}")));
                }
                Some((Some(first), winner))
                    if *winner != declaration && warnings.len() < super::MAX_WARNINGS =>
                {
                    let fix = "make them agree, or declare it in the game";
                    let warning = about(&format!(
                        "differs from that of the pack {}, which wins; {fix}",
                        quote(&first.id)
                    ));
                    warnings.push(Report {
                        other: Some(first.id.clone()),
                        ..warning.coded(FindingCode::StatDiffers)
                    });
                }
                None if winners.len() < MAX_DECLARED => winners.set(name, (pack, declaration)),
                _ => {}
            }
        }
    }
    winners
}

pub(super) fn declare(
    written: &PackSettings,
    packs: &[&PackInfo],
    tunings: [f64; 3],
    reports: &mut Vec<Report>,
    warnings: &mut Vec<Report>,
) -> (StatBook, Cycles) {
    let winners = gather(written, packs, reports, warnings);
    let names: Vec<Name> = BUILT_IN_STATS
        .map(Name::clipped)
        .into_iter()
        .chain(winners.iter().map(|row| row.0.clone()))
        .collect();
    let (mut dependencies, mut has_moving_bounds) = (Dependencies::new(names.len()), false);
    let declared = winners.map(|position, name, &(pack, ref declaration)| {
        let stat = StatId(BUILT_IN_STATS.len() + position);
        let mut bound = |key: &str, written: &Option<Written>| {
            let mut code = FindingCode::Invalid;
            let why = match written {
                None => return Bound::None,
                Some(Written::Number(number)) => return Bound::Number(*number),
                Some(Written::Bool(_)) => "must be a number, or the name of a stat".into(),
                Some(Written::Text(other)) => {
                    match names.iter().position(|known| **known == **other).map(StatId) {
                        None => {
                            format!("is {}, which is no stat; declare it, or give a number", quote(other))
                        }
                        Some(on) if dependencies.leads(on, stat) => {
                            code = FindingCode::StatCycle;
                            format!(
                                "is {}, which depends on {} in turn; break the cycle",
                                quote(other),
                                quote(name)
                            )
                        }
                        Some(on) => {
                            dependencies.add(stat, on);
                            has_moving_bounds = true;
                            return Bound::Stat(on);
                        }
                    }
                }
            };
            reports.push(about(pack, &format!(".{name}.{key}"), why).coded(code));
            Bound::None
        };
        let (min, max, mut base) =
            (bound("min", &declaration.min), bound("max", &declaration.max), declaration.base);
        if let Bound::Number(min) = min {
            base = base.max(min);
            if matches!(max, Bound::Number(max) if max < min) {
                reports.push(about(pack, &format!(".{name}.max"), "is under its min; swap them".into()));
            }
        }
        if let Bound::Number(max) = max {
            base = base.min(max);
        }
        Declared { base, min, max, reset: declaration.reset }
    });
    let defaults = Arc::new(SharedStats { tunings, declared: declared.map(|_, _, declared| declared.base) });
    let cycles = Cycles { scopes: [(); 3].map(|()| dependencies.clone()), declared: dependencies };
    let by_name =
        Table::new((StatId::SPEED.0..names.len()).map(|id| (names[id].clone(), StatId(id))).collect());
    (StatBook { names, by_name, declared, defaults, has_moving_bounds, ..StatBook::default() }, cycles)
}
