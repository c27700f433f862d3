//! What each effect relies on and what it provides, held against the game's description.

use crate::PackSettings;
use crate::game::Game;
use crate::program::{Effect, EffectId, Library};
use crate::stats::{Bound, StatId};
use hitwire_mechanics::AllSettings;
use hitwire_model::print::quote;
use hitwire_model::roll::hash;
use hitwire_model::suggest::nearest;
use hitwire_model::{FindingCode, Name, Report, Table, report};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// What a name is the name of.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "camelCase")]
pub enum Sort {
    /// A tag of entities or of effects.
    Tag,
    HitTag,
    Kind,
    Signal,
    /// A key of a signal's data, as "signal.key".
    Datum,
    Event,
    Pool,
    /// "use", "push", "summon" or "turns".
    Answer,
    /// Something that reads a stat.
    Reader,
    /// Something that hands out an effect.
    Effect,
    /// Something that casts an ability, by its name or a tag.
    Caster,
}

impl Sort {
    fn key(self, name: &str) -> u64 {
        hash(name) ^ self as u64
    }
}

/// A name that an effect relies on, or provides.
pub(super) struct Link {
    pub effect: EffectId,
    /// The position of the rule that it is in.
    pub rule: Option<usize>,
    pub sort: Sort,
    pub name: Name,
    /// Its path within the effect, if it is relied on.
    pub need: Option<String>,
}

/// The names that the game and the packs have between them.
pub(super) struct Provided {
    all: Vec<(Sort, Name)>,
    known: FxHashSet<u64>,
    /// With no description, a game may provide anything.
    is_open: bool,
}

impl Provided {
    pub fn new(library: &Library, settings: &PackSettings, mechanics: &AllSettings, links: &[Link]) -> Self {
        let mut provided =
            Self { all: Vec::new(), known: FxHashSet::default(), is_open: settings.game.is_none() };
        let Some(game) = &settings.game else { return provided };
        provided.add_game(game);
        let mut add = |sort, name: &str| provided.add(sort, name);
        ["player", "enemy", "neutral"].into_iter().for_each(|role| add(Sort::Tag, role));
        mechanics.black_flash.iter().for_each(|_| add(Sort::HitTag, "blackFlash"));
        for (_, form) in mechanics.shape_changer.iter().flat_map(|settings| settings.forms.iter()) {
            form.tags.iter().for_each(|tag| add(Sort::Tag, tag.name()));
        }
        let stats = &library.stats;
        for (index, name) in stats.names.iter().enumerate() {
            let is_of_game = settings.stats.as_ref().is_some_and(|stats| stats.get(name).is_some());
            if is_of_game || StatId(index).declared().is_none() {
                add(Sort::Reader, name);
            }
        }
        for bound in stats.declared.iter().flat_map(|(_, stat)| [stat.min, stat.max]) {
            if let Bound::Stat(stat) = bound {
                add(Sort::Reader, &stats.names[stat.0]);
            }
        }
        links.iter().filter(|link| link.need.is_none()).for_each(|link| add(link.sort, &link.name));
        provided
    }

    fn add_game(&mut self, Game { kinds, tags, hit_tags, signals, events, pools, answers, .. }: &Game) {
        for (sort, names) in
            [(Sort::Kind, kinds), (Sort::Tag, tags), (Sort::HitTag, hit_tags), (Sort::Pool, pools)]
        {
            names.iter().flatten().for_each(|name| self.add(sort, name));
        }
        let none = Table::default();
        events.as_ref().unwrap_or(&none).iter().for_each(|(name, _)| self.add(Sort::Event, name));
        for (name, keys) in signals.as_ref().unwrap_or(&none).iter() {
            self.add(Sort::Signal, name);
            keys.iter().for_each(|key| self.add(Sort::Datum, &format!("{name}.{key}")));
        }
        answers.iter().flatten().for_each(|answer| self.add(Sort::Answer, answer.name()));
    }

    fn add(&mut self, sort: Sort, name: &str) {
        let name = Name::clipped(name);
        if self.known.insert(sort.key(&name)) {
            self.all.push((sort, name));
        }
    }

    pub fn has(&self, sort: Sort, name: &Name) -> bool {
        // A row that a mod adds to the game's tables has such a key, which the game cannot have listed.
        let is_row = sort == Sort::Kind && name.contains(':');
        self.is_open || is_row || self.known.contains(&sort.key(name))
    }

    /// Whether an ability, which the game does not let anyone use, is cast by a rule.
    pub fn is_cast(&self, effect: &Effect) -> bool {
        let mut names = effect.tags.iter().map(|tag| tag.name()).chain([&effect.name]);
        names.any(|name| self.has(Sort::Caster, name))
    }

    fn words(&self, Link { sort, name, .. }: &Link) -> String {
        let (what, list) = match sort {
            Sort::Tag => ("the tag", "nothing has"),
            Sort::HitTag => ("the tag", "no hit or heal has"),
            Sort::Kind => ("the kind", "nothing is"),
            Sort::Signal => ("the signal", "nothing sends"),
            Sort::Datum => ("the signal's datum", "nothing sends"),
            Sort::Event => ("the event", "nothing acts on"),
            Sort::Pool => ("the pool", "nothing offers from"),
            Sort::Reader => ("the stat", "nothing reads"),
            _ => ("the answer", "nothing gives"),
        };
        let known: Vec<&str> =
            self.all.iter().filter(|known| known.0 == *sort).map(|known| &*known.1).collect();
        let fix = match nearest(name, &known).filter(|_| *sort != Sort::Answer) {
            Some(near) => format!("did you mean {}?", quote(near)),
            None => "that part does nothing here".into(),
        };
        format!("relies on {what} {}, which {list} in this game; {fix}", quote(name))
    }
}

/// Warns once in each pack of each name that nothing provides.
pub(super) fn warn(library: &Library, links: &[Link], provided: &Provided, warnings: &mut Vec<Report>) {
    let (mut told, mut counts) = (FxHashSet::default(), vec![0; library.packs.len()]);
    for link in links.iter().filter(|link| !provided.has(link.sort, &link.name)) {
        let (effect, Some(path)) = (&library[link.effect], &link.need) else { continue };
        let is_excused = match link.sort {
            Sort::Answer => &*link.name == "use" && provided.is_cast(effect),
            // The signal itself has its warning.
            Sort::Datum => link
                .name
                .rsplit_once('.')
                .is_some_and(|(signal, _)| !provided.has(Sort::Signal, &Name::clipped(signal))),
            _ => false,
        };
        let has_room = warnings.len() < super::MAX_WARNINGS && counts[effect.pack] < super::MAX_PACK_WARNINGS;
        if !is_excused && has_room && told.insert(link.sort.key(&link.name) ^ (effect.pack as u64) << 8) {
            counts[effect.pack] += 1;
            let path = format!(".effects.{}.{path}", &effect.name[effect.pack_id.len() + 1..]);
            let predicate = format!("in the pack {} {}", quote(&effect.pack_id), provided.words(link));
            let code =
                if link.sort == Sort::Reader { FindingCode::StatUnread } else { FindingCode::NotProvided };
            let pack = Some(library.packs[effect.pack].listed_at);
            warnings.push(Report { code, pack, ..report(path.trim_end_matches('.'), predicate) });
        }
    }
}
