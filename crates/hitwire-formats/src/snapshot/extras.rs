//! What few entities have.

use super::instance::{DormantRecord, InstanceRecord, SourceRecord};
use hitwire_mechanics::Contradiction;
use hitwire_model::read::Read;
use hitwire_model::time::Time;
use hitwire_model::{Name, Names, Number, Offer, Positive, Table};
use hitwire_state::{Entity, Extras, MAX_CHOICES, MAX_WAITING, Offers};
use serde::Serialize;
use std::sync::Arc;

#[derive(Serialize, Read)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityExtras {
    bases: Table<Number>,
    spawn_bases: Table<Number>,
    owner: Option<SourceRecord>,
    root_life: Option<u64>,
    vanishes: Option<Time>,
    in_turn: bool,
    first_life: Option<u64>,
    dormant: Option<Vec<DormantRecord>>,
    cooling: Option<Vec<InstanceRecord>>,
    clamped: Option<Table<ClampRecord>>,
    offers: Option<OffersRecord>,
    revives: Option<RevivalRecord>,
    vanished: Option<bool>,
    swing: Option<SwingRecord>,
}

#[derive(Serialize, Read)]
struct RevivalRecord {
    at: Time,
    health: Positive,
}

#[derive(Serialize, Read)]
struct SwingRecord {
    id: Number,
    struck: Vec<u64>,
}

#[derive(Serialize, Read)]
struct OffersRecord {
    queue: Vec<OfferRecord>,
    drawn: Names,
    open: Names,
    rolls: u64,
}

#[derive(Serialize, Read)]
struct OfferRecord {
    pool: Name,
    count: u64,
}

impl OffersRecord {
    fn of(Offers { queue, drawn, open, rolls }: &Offers) -> Option<Self> {
        (*rolls > 0).then(|| Self {
            queue: queue
                .iter()
                .map(|(pool, count)| OfferRecord { pool: pool.clone(), count: *count as u64 })
                .collect(),
            drawn: Names::clipped(drawn.clone()),
            open: Names::clipped(open.as_ref().map(|open| open.choices.clone()).unwrap_or_default()),
            rolls: *rolls,
        })
    }

    fn restore(&self) -> Result<Offers, Contradiction> {
        let Self { queue, drawn, open, rolls } = self;
        let is_whole =
            queue.is_empty() == drawn.is_empty() && open.iter().all(|choice| drawn.contains(choice));
        if !is_whole || *rolls == 0 || queue.len() > MAX_WAITING {
            return Err("has offers that could not have come about");
        }
        let first = queue.first().filter(|_| !open.is_empty());
        Ok(Offers {
            open: first.map(|first| Arc::new(Offer { pool: first.pool.clone(), choices: open.to_vec() })),
            queue: queue
                .iter()
                .map(|offer| (offer.pool.clone(), offer.count.min(MAX_CHOICES as u64) as usize))
                .collect(),
            drawn: drawn.to_vec(),
            rolls: *rolls,
        })
    }
}

#[derive(Serialize, Read)]
struct ClampRecord {
    from: f64,
    to: f64,
}

fn unless_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

impl EntityExtras {
    pub fn of(entity: &Entity, now: Time) -> Option<Box<Self>> {
        let none = Extras::default();
        let Extras {
            bases,
            spawn_bases,
            owner,
            root_life,
            vanishes,
            first_life,
            dormant,
            cooling,
            clamped,
            offers,
            revives,
            has_vanished,
            swing,
        } = entity.extras.as_deref().unwrap_or(&none);
        let cooling = cooling.iter().filter(|stored| stored.is_cooling(now));
        let cooling = unless_empty(cooling.map(|stored| InstanceRecord::of(stored, &[])).collect());
        let offers = OffersRecord::of(offers);
        let is_plain = bases.is_empty()
            && offers.is_none()
            && revives.is_none()
            && !has_vanished
            && swing.is_none()
            && spawn_bases.is_empty()
            && dormant.is_empty()
            && clamped.is_empty()
            && cooling.is_none();
        (!is_plain || entity.is_in_turn || owner.is_some() || vanishes.is_some() || first_life.is_some())
            .then(|| {
                let checked = |bases: &Table<f64>| bases.map(|_, _, &base| Number::clamped(base));
                Box::new(Self {
                    bases: checked(bases),
                    spawn_bases: checked(spawn_bases),
                    owner: owner.as_ref().map(SourceRecord::of),
                    root_life: *root_life,
                    vanishes: *vanishes,
                    in_turn: entity.is_in_turn,
                    first_life: *first_life,
                    dormant: unless_empty(dormant.iter().map(DormantRecord::of).collect()),
                    cooling,
                    offers,
                    revives: revives
                        .map(|(at, health)| RevivalRecord { at, health: Positive::clamped(health) }),
                    vanished: has_vanished.then_some(true),
                    swing: swing
                        .as_ref()
                        .map(|(id, struck)| SwingRecord { id: Number::clamped(*id), struck: struck.clone() }),
                    clamped: (!clamped.is_empty())
                        .then(|| clamped.map(|_, _, &[from, to]| ClampRecord { from, to })),
                })
            })
    }

    pub fn restore(&mut self, entity: &mut Entity, is_alive: bool, now: Time) -> Result<(), Contradiction> {
        if self.vanishes.is_some_and(|due| due <= now || !is_alive)
            || self.owner.is_some() != self.root_life.is_some()
        {
            return Err("is a summons whose lifetime or owner could not have come about");
        }
        if self.revives.as_ref().is_some_and(|revival| revival.at <= now || is_alive) {
            return Err("is due to rise, yet is alive or should have risen");
        }
        let extras = entity.extras_mut();
        if let Some(clamped) = &self.clamped {
            extras.clamped = clamped.map(|_, _, record| [record.from, record.to]);
        }
        let is_sound =
            |name| extras.clamped.get(name).is_none_or(|&[from, to]| is_alive && from > to && to >= 0.0);
        if !(is_sound("health") && is_sound("stamina")) {
            return Err("has had health or stamina clamped in a way that could not have come about");
        }
        let plain = |bases: &Table<Number>| bases.map(|_, _, base| base.get());
        extras.bases = plain(&self.bases);
        extras.spawn_bases = plain(&self.spawn_bases);
        extras.owner = self.owner.as_ref().map(SourceRecord::restore);
        extras.root_life = self.root_life;
        extras.vanishes = self.vanishes;
        extras.first_life = self.first_life;
        extras.revives = self.revives.as_ref().map(|revival| (revival.at, revival.health.get()));
        extras.has_vanished = self.vanished == Some(true);
        extras.swing = self.swing.take().map(|swing| (swing.id.get(), swing.struck));
        for record in self.dormant.as_deref_mut().unwrap_or_default() {
            extras.dormant.push(record.restore(now)?);
        }
        for record in self.cooling.as_deref_mut().unwrap_or_default() {
            extras.cooling.push(record.restore(now)?);
        }
        if let Some(offers) = &self.offers {
            extras.offers = offers.restore()?;
        }
        entity.is_in_turn = self.in_turn;
        Ok(())
    }
}
