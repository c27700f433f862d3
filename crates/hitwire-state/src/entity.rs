use crate::{Dormant, Effects, Offers, Source, Stored};
use hitwire_mechanics::{AllSettings, Counters, Mechanic, Registered, States, Stats, each_mechanic};
use hitwire_model::time::Time;
use hitwire_model::{Amount, Id, Name, Offer, Position, Role, Table, Tag, Tags, Triggers};
use hitwire_rules::stats::SharedStats;
use triomphe::Arc;

/// Who needs to hear of an entity's hits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listeners {
    /// Those that its effects have rules for.
    pub triggers: Triggers,
    /// A bit for each mechanic, when it attacks.
    pub as_source: u8,
    /// A bit for each mechanic, when it is hit.
    pub as_target: u8,
    /// Whether it has modifiers or intervals that follow its changes.
    pub is_live: bool,
}

/// All of an entity but its health and position, which [`Entities`](crate::Entities) keeps.
// In this order, so that what rules read lies in its first cache lines.
#[derive(Clone)]
#[repr(C)]
pub struct Entity {
    pub effects: Effects,
    pub extras: Option<Box<Extras>>,
    pub life: u64,
    pub(crate) stats: Stats,
    pub counters: Counters,
    /// Its first life, which is its place in spawn order.
    pub order: u64,
    pub mechanics: States,
    pub id: Id,
    pub kind: Option<Name>,
    /// `None` when it is the role.
    team: Option<Tag>,
    pub name: Name,
    pub tags: Tags,
    /// `None` if no stat is declared, and it has the tunings of the config.
    pub(crate) named_stats: Option<std::sync::Arc<SharedStats>>,
    pub role: Role,
    pub is_host_protected: bool,
    /// From its `turnStart` to its `turnEnd`.
    pub is_in_turn: bool,
    pub stamina: f64,
    pub base_max_stamina: f64,
    pub base_max_health: f64,
    pub base_scale: f64,
    /// Negative when it is the default, which is in metres.
    base_radius: f64,
}

/// What few entities have.
#[derive(Clone, Default)]
pub struct Extras {
    /// By name, so that one outlives its declaration.
    pub bases: Table<f64>,
    pub spawn_bases: Table<f64>,
    pub owner: Option<Source>,
    pub root_life: Option<u64>,
    pub vanishes: Option<Time>,
    /// After a revival: the life that began at its last spawn or respawn, to which its summons stay tied.
    pub first_life: Option<u64>,
    pub dormant: Vec<Dormant>,
    /// Effects that were taken off while they were cooling down.
    pub cooling: Vec<Stored>,
    /// By stat, or "health" or "stamina": what it was before a change of config clamped it, and what to.
    pub clamped: Table<[f64; 2]>,
    pub offers: Offers,
    /// For the dead: when it rises, and with how much health.
    pub revives: Option<(Time, f64)>,
    /// Whether it has left no corpse.
    pub has_vanished: bool,
    /// Its last `attackId`, and in order, the lives that it has struck with that.
    pub swing: Option<(f64, Vec<u64>)>,
}

/// All that deriving stats may clamp.
#[derive(Clone, PartialEq)]
pub struct Pools {
    pub health: f64,
    pub stamina: f64,
    pub bases: Table<f64>,
}

/// A whole entity. Its copies share memory until one of them changes.
#[derive(Clone)]
pub struct SavedEntity {
    pub position: Position,
    pub health: f64,
    pub entity: Arc<Entity>,
}

impl SavedEntity {
    pub fn new(entity: Entity, position: Position, health: f64) -> Self {
        Self { position, health, entity: Arc::new(entity) }
    }
}

impl Entity {
    pub fn new(id: Id, name: Name, role: Role, life: u64) -> Self {
        Self {
            id,
            life,
            order: life,
            role,
            kind: None,
            team: None,
            name,
            tags: Tags::default(),
            stamina: 0.0,
            base_max_stamina: 0.0,
            is_in_turn: false,
            extras: None,
            named_stats: None,
            base_max_health: 1.0,
            base_scale: 1.0,
            base_radius: -1.0,
            is_host_protected: false,
            mechanics: States::default(),
            counters: Counters::default(),
            effects: Effects::default(),
            stats: Stats::default(),
        }
    }

    /// Frees what may be large, as it has left the world.
    pub(crate) fn release(&mut self) {
        (self.effects, self.mechanics, self.tags, self.extras, self.named_stats) = Default::default();
    }

    pub fn team(&self) -> &Tag {
        self.team.as_ref().unwrap_or(self.role.tag())
    }

    /// Its team, unless that is its role.
    pub fn own_team(&self) -> Option<&Name> {
        self.team.as_ref().map(Tag::name)
    }

    pub fn set_team(&mut self, team: Option<Name>) {
        self.team = team.map(Tag::from).filter(|team| team != self.role.tag());
    }

    /// Its radius at a scale of 1, unless that is the default.
    pub fn own_radius(&self) -> Option<f64> {
        (self.base_radius >= 0.0).then_some(self.base_radius)
    }

    pub fn set_radius(&mut self, radius: Option<Amount>) {
        self.base_radius = radius.map_or(self.base_radius, Amount::get);
    }

    #[inline]
    pub fn radius(&self, metre: f64) -> f64 {
        self.own_radius().unwrap_or(metre / 2.0) * self.stats.scale
    }

    pub fn revives(&self) -> Option<(Time, f64)> {
        self.extras.as_ref()?.revives
    }

    /// As of the last [`Self::derive_stats`].
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The base max health that a mechanic gives it, if any does.
    pub fn given_max_health(&self) -> Option<f64> {
        let mut given = None;
        each_mechanic!(|M| given = M::of(&self.mechanics).base_max_health().or(given));
        given
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The life among whose summons its own count.
    pub fn root_life(&self) -> u64 {
        self.extras.as_ref().and_then(|extras| extras.root_life).unwrap_or(self.first_life())
    }

    /// Its life, or if it has been revived, the one that it had before that.
    pub fn first_life(&self) -> u64 {
        self.extras.as_ref().and_then(|extras| extras.first_life).unwrap_or(self.life)
    }

    pub fn dormant(&self) -> &[Dormant] {
        self.extras.as_ref().map_or(&[], |extras| &extras.dormant)
    }

    pub fn offer(&self) -> Option<&std::sync::Arc<Offer>> {
        self.extras.as_ref()?.offers.open.as_ref()
    }

    pub fn owner(&self) -> Option<&Source> {
        self.extras.as_ref()?.owner.as_ref()
    }

    pub fn vanishes(&self) -> Option<Time> {
        self.extras.as_ref()?.vanishes
    }

    pub fn listeners(&self, settings: &AllSettings) -> Listeners {
        let mut listeners = Listeners::default();
        for instance in &self.effects.instances {
            listeners.is_live |=
                instance.is_live() || !instance.effect.hastes.is_empty() && !instance.is_remnant;
            if !instance.is_remnant {
                listeners.triggers = listeners.triggers.with(instance.effect.triggers);
            }
        }
        each_mechanic!(|M| {
            let interest = M::of(&self.mechanics).interest(self.role, M::settings(settings).is_some());
            listeners.as_source |= u8::from(interest.as_source) * M::BIT;
            listeners.as_target |= u8::from(interest.as_target) * M::BIT;
        });
        listeners
    }

    /// How far off a player matters to it.
    pub fn watch_radius(&self) -> Option<f64> {
        let mut radius = None;
        each_mechanic!(|M| radius = M::of(&self.mechanics).watch_radius().or(radius));
        radius
    }

    /// When its next timer is due, and whether that waits for all others of its instant.
    pub fn next_timer(&self) -> (Time, bool) {
        let (mut next, late) = self.effects.next_timers();
        next = next.min(self.vanishes().or(self.revives().map(|revival| revival.0)).unwrap_or(Time::NEVER));
        each_mechanic!(|M| next = next.min(M::of(&self.mechanics).next_timer()));
        (next.min(late), late < next)
    }

    /// The serials that it holds.
    pub fn serials(&self, serials: &mut Vec<u64>) {
        each_mechanic!(|M| serials.extend(M::of(&self.mechanics).serial()));
        serials.extend(self.effects.instances.iter().map(|instance| instance.serial));
    }

    /// How many tags of its own and of its mechanics [`Self::has_tag`] looks through.
    pub fn tag_count(&self) -> usize {
        let mut count = self.tags.len();
        each_mechanic!(|M| count += M::of(&self.mechanics).tags().map_or(0, |tags| tags.len()));
        count
    }

    pub fn has_tag(&self, tag: &Tag) -> bool {
        let mut has = self.role.tag() == tag || self.tags.contains(tag);
        each_mechanic!(|M| has = has || M::of(&self.mechanics).tags().is_some_and(|tags| tags.contains(tag)));
        has || self.effects.running().any(|instance| instance.effect.tag_set.has(tag.key()))
    }

    /// Its role, its own tags, its mechanics' and its effects', each once.
    pub fn all_tags(&self) -> Vec<Name> {
        let (mut names, mut seen) = (Vec::with_capacity(8), Vec::with_capacity(8));
        let mut add = |tags: &[Tag]| {
            for tag in tags {
                if let Err(place) = seen.binary_search(&tag.key()) {
                    seen.insert(place, tag.key());
                    names.push(tag.name().clone());
                }
            }
        };
        add(std::slice::from_ref(self.role.tag()));
        add(&self.tags);
        each_mechanic!(|M| M::of(&self.mechanics).tags().into_iter().for_each(|tags| add(tags)));
        self.effects.running().for_each(|instance| add(&instance.effect.tags));
        names
    }
}
