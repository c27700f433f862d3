//! A tank of fuel as a snapshot holds it, by pack id.

use hitwire_mechanics::Contradiction;
use hitwire_model::roll::hex;
use hitwire_model::{Name, Table, sort_by};
use hitwire_rules::program::Library;
use hitwire_state::{Account, Answers, Meters, Tank};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TankRecord {
    by_pack: Table<u64>,
    total: u64,
    answering: Option<Table<u64>>,
    caused: Option<Table<u64>>,
    answers: Option<Vec<AnswersRecord>>,
    problems: Option<Vec<Name>>,
}

#[derive(Serialize, Deserialize)]
struct AnswersRecord {
    pack: Name,
    cause: Name,
    spent: u64,
    count: u64,
}

impl TankRecord {
    pub fn of(tank: &Tank, library: &Library) -> Self {
        let id = |pack: u16| library.packs[usize::from(pack)].id.clone();
        let table = |meter: fn(&Meters) -> u64| {
            Table::new((0..).zip(&tank.packs).map(|(pack, meters)| (id(pack), meter(meters))).collect())
        };
        let unless_zero = |table: Table<u64>| table.iter().any(|row| row.1 > 0).then_some(table);
        let (mut answers, mut problems) =
            (Vec::from_iter(&tank.answers), Vec::from_iter(tank.problems.iter().copied()));
        sort_by(&mut answers, |a, b| a.0.cmp(b.0));
        sort_by(&mut problems, u64::cmp);
        let record = |(account, &Answers { spent, count }): (&Account, &Answers)| AnswersRecord {
            pack: id(account.pack),
            cause: id(account.cause),
            spent,
            count,
        };
        Self {
            by_pack: table(|meters| meters.own),
            total: tank.total,
            answering: unless_zero(table(|meters| meters.answering)),
            caused: unless_zero(table(|meters| meters.caused)),
            answers: (!answers.is_empty()).then(|| answers.into_iter().map(record).collect()),
            problems: (!problems.is_empty())
                .then(|| problems.into_iter().map(|place| Name::clipped(&hex(place))).collect()),
        }
    }

    pub fn restore(self, library: &Library) -> Result<Tank, Contradiction> {
        let mut tank = Tank { total: self.total, ..Tank::default() };
        for pack in &library.packs {
            let spent = |table: Option<&Table<u64>>| {
                table.and_then(|table| table.get(&pack.id)).copied().unwrap_or(0)
            };
            let [own, answering, caused] =
                [Some(&self.by_pack), self.answering.as_ref(), self.caused.as_ref()].map(spent);
            tank.packs.push(Meters { own, answering, caused });
        }
        let place = |id: &Name| {
            library.pack_named(id).map(|pack| pack as u16).ok_or("names a pack that its config lacks")
        };
        for AnswersRecord { pack, cause, spent, count } in self.answers.unwrap_or_default() {
            tank.answers
                .insert(Account { pack: place(&pack)?, cause: place(&cause)? }, Answers { spent, count });
        }
        for place in self.problems.unwrap_or_default() {
            tank.problems
                .insert(u64::from_str_radix(&place, 16).map_err(|_| "has a damaged list of problems")?);
        }
        Ok(tank)
    }
}
