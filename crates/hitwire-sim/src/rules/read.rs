//! What a rule's expressions read and roll.

use super::context::RuleContext;
use super::search::each_near;
use crate::fuel::has_room;
use hitwire_expr::{Env, Fault};
use hitwire_model::print::quote;
use hitwire_model::roll::hash;
use hitwire_model::{Handle, MAX_NUMBER, Mode};
use hitwire_rules::format::Party;
use hitwire_rules::program::{Attribute, Relation, Variable};
use hitwire_state::State;

fn attribute_of(context: &RuleContext, party: Handle, attribute: Attribute) -> f64 {
    let entities = context.sim.entities();
    let look = || entities[party].look(entities.body(party).is_alive());
    match attribute {
        Attribute::Exists => 1.0,
        Attribute::Alive => entities.body(party).is_alive().into(),
        Attribute::Ally => context.is_ally(party).into(),
        Attribute::Health => entities.body(party).health,
        Attribute::MaxHealth => entities.body(party).max_health,
        Attribute::Stamina => entities[party].stamina,
        Attribute::MaxStamina => entities[party].stats().max_stamina,
        Attribute::Axis(axis) => entities.body(party).position.axes()[axis] / context.effect.unit,
        Attribute::Life => entities[party].life as f64,
        Attribute::Held => (look().control.mode == Mode::Hold).into(),
        Attribute::Evolved => look().appearance.evolution.is_some().into(),
        Attribute::HasProp => look().appearance.prop.is_some().into(),
        Attribute::Streak => entities[party].counters.black_flash.length() as f64,
    }
}

fn relation_of(context: &RuleContext, relation: Relation, parties: Option<(Handle, Handle)>) -> f64 {
    let entities = context.sim.entities();
    let Some((party, other)) = parties else {
        return if matches!(relation, Relation::Distance) { MAX_NUMBER } else { 0.0 };
    };
    match relation {
        Relation::Is => (party == other).into(),
        Relation::OwnedBy => (entities.owner_of(party) == Some(other)).into(),
        Relation::AllyOf => (entities[party].team() == entities[other].team()).into(),
        Relation::Distance => {
            entities.body(party).position.distance_squared(entities.body(other).position).sqrt()
                / context.effect.unit
        }
    }
}

/// Pays for reading what takes longer than an operation does.
fn pay(context: &mut RuleContext, variable: &Variable) -> Option<()> {
    let cost = match variable {
        _ if context.are_reads_paid
            && context.sim.entities()[context.holder].effects.instances.len() <= 8 =>
        {
            return Some(());
        }
        Variable::Of(party, Attribute::Held | Attribute::Evolved | Attribute::HasProp)
        | Variable::InShape(party, _) => {
            context.party(*party).map_or(2, |party| 12 + context.sim.entities()[party].effects.crowding())
        }
        Variable::Of(Party::Source | Party::Owner, _) | Variable::Stat(..) => 2,
        Variable::Base(..) | Variable::Relation(..) => 6,
        Variable::Has(party, _) | Variable::StacksOf(party, _) => context.party(*party).map_or(2, |party| {
            let entity = &context.sim.entities()[party];
            4 + entity.tag_count() as u32 / 16 + entity.effects.crowding()
        }),
        Variable::HitHas(_) => context.strike.tags.len() as u32 / 16,
        Variable::Data(key) | Variable::HasData(key) | Variable::IsKind(_, key) => 2 + key.len() as u32 / 4,
        _ => 0,
    };
    context.burn(cost)
}

#[inline(never)]
fn read_any(context: &mut RuleContext, variable: &Variable) -> Result<f64, Fault> {
    pay(context, variable).ok_or(Fault::Unavailable)?;
    let (strike, entity) =
        (&context.strike, |party| context.party(party).map(|party| &context.sim.entities()[party]));
    let (book, details) = (&context.sim.rules.library.stats, strike.details.as_deref());
    let datum = |key: &str| details?.data.get(key);
    Ok(match variable {
        Variable::Of(party, attribute) => {
            context.party(*party).map_or(0.0, |party| attribute_of(context, party, *attribute))
        }
        Variable::Has(party, tag) => entity(*party).is_some_and(|entity| entity.has_tag(tag)).into(),
        Variable::StacksOf(party, effect) => {
            entity(*party).map_or(0.0, |entity| entity.effects.stacks_of(*effect))
        }
        Variable::Stat(Party::Holder | Party::Source, stat) if context.shot.is_some() => {
            context.own_stat(*stat).value
        }
        Variable::Base(Party::Holder | Party::Source, stat) if context.shot.is_some() => {
            context.own_stat(*stat).base
        }
        Variable::Relation(Party::Holder, Relation::AllyOf, party)
        | Variable::Relation(party, Relation::AllyOf, Party::Holder) => {
            context.party(*party).is_some_and(|party| context.is_ally(party)).into()
        }
        Variable::Stat(party, stat) => entity(*party).map_or(0.0, |entity| match context.without {
            None => entity.stat(*stat, book),
            Some(pack) => entity.stat_without(pack, *stat, book),
        }),
        Variable::Base(party, stat) => entity(*party).map_or(0.0, |entity| entity.base(*stat, book)),
        Variable::InShape(party, form) => entity(*party)
            .is_some_and(|entity| entity.look(true).appearance.shape.as_ref() == Some(form))
            .into(),
        Variable::Relation(party, relation, other) => {
            relation_of(context, *relation, context.party(*party).zip(context.party(*other)))
        }
        Variable::IsKind(party, kind) => {
            entity(*party).is_some_and(|entity| entity.kind.as_ref() == Some(kind)).into()
        }
        Variable::HasData(key) => datum(key).is_some().into(),
        Variable::Point(axis) => {
            context.point().map_or(0.0, |point| point.axes()[*axis] / context.effect.unit)
        }
        Variable::Remaining => {
            context.instance().ends.map_or(MAX_NUMBER, |ends| (ends - context.sim.now()).ms() / 1000.0)
        }
        Variable::RemainingTurns => {
            context.instance().clocks().turns.map_or(MAX_NUMBER, |turns| turns.left.into())
        }
        Variable::HitBase => strike.base,
        Variable::HitAmount => strike.amount,
        Variable::HitDealt => strike.dealt,
        Variable::HitHealthBefore => strike.health_before,
        Variable::HitDepth => strike.chain.depth.into(),
        Variable::HitIsAttack => strike.is_attack.into(),
        Variable::HitIsFirst => (!strike.is_repeat).into(),
        Variable::HitHas(tag) => strike.tags.contains(tag).into(),
        Variable::Var(position) => context.instance().vars[*position],
        Variable::Data(key) => match datum(key) {
            Some(value) => value.get(),
            None => {
                let key = quote(key);
                return Err(context.fail(&format!(
                    "the data has no {key}, so this was skipped; send it, or read it as data({key}, 0)"
                )));
            }
        },
        Variable::Stacks => context.instance().stacks,
        Variable::Time => context.sim.time_ms() / 1000.0,
    })
}

#[cold]
fn add_stream(context: &mut RuleContext, index: usize, stream: u64) -> Result<usize, Fault> {
    let pack = context.sim.rules.library.pack_of_stream(stream).unwrap_or(context.effect.pack);
    // Making a place for it moves those after it.
    context
        .burn(8 + context.sim.rules.library.packs[pack].rule_count as u32 / 128)
        .ok_or(Fault::Unavailable)?;
    if !has_room(context.sim, pack as u16, 1) {
        return Err(
            context.fail("its pack has no room for more rolls, so this was skipped; roll in fewer rules")
        );
    }
    context.sim.state.fuel.open(context.account, context.sim.state.entities.count());
    context.sim.state.totals.room.take(pack, 1);
    context.sim.state.entities.streams_mut(context.holder).insert(index, (stream, 0));
    Ok(index)
}

impl Env<Variable> for RuleContext<'_> {
    /// The commonest are read without a call.
    #[inline(always)]
    fn read(&mut self, variable: &Variable) -> Result<f64, Fault> {
        match variable {
            Variable::Var(position) => Ok(self.instance().vars[*position]),
            Variable::HitAmount => Ok(self.strike.amount),
            Variable::HitDealt => Ok(self.strike.dealt),
            _ => read_any(self, variable),
        }
    }

    #[inline(never)]
    fn roll(&mut self, needed: Option<f64>) -> Result<f64, Fault> {
        if let Some(shot) = self.shot.map(|shot| &mut self.sim.state.shots[shot]) {
            shot.rolls += 1;
            return Ok(self.sim.state.dice.roll(shot.seed, self.effect.key, shot.rolls));
        }
        let Some(stream) = self.rule.map(|rule| rule.stream) else {
            // An `attach` is asked once in a life, so it need not keep its count.
            self.attach_rolls += 1;
            return Ok(self.sim.state.dice.roll(
                self.sim.entities()[self.holder].life,
                !hash(&self.effect.name),
                self.attach_rolls,
            ));
        };
        let place =
            self.sim.entities()[self.holder].effects.streams.binary_search_by_key(&stream, |entry| entry.0);
        let index = place.or_else(|index| add_stream(self, index, stream))?;
        let State { entities, dice, .. } = &mut self.sim.state;
        let life = entities[self.holder].life;
        let streams = entities.streams_mut(self.holder);
        streams[index].1 += 1;
        let roll = dice.roll(life, stream, streams[index].1);
        self.last_chance = needed.map(|needed| (roll, needed)).or(self.last_chance);
        Ok(roll)
    }

    #[inline(never)]
    fn count(
        &mut self,
        centre: &Variable,
        radius: f64,
        operations: u32,
        test: &dyn Fn(&mut Self) -> Result<f64, Fault>,
    ) -> Result<f64, Fault> {
        let centre = if let Variable::Of(party, _) = centre { self.party(*party) } else { None };
        let Some(centre) = centre.filter(|_| radius >= 0.0) else { return Ok(0.0) };
        let (it, position, mut count) = (self.it, self.sim.entities().body(centre).position, Ok(0.0));
        let is_whole =
            each_near(self, position, radius * self.effect.unit, usize::MAX, &mut |context, candidate| {
                if candidate != centre {
                    context.it = Some(candidate);
                    let passes =
                        context.burn(operations).ok_or(Fault::Unavailable).and_then(|()| test(context));
                    count = count.and_then(|count| Ok(count + f64::from(passes? != 0.0)));
                }
                count.is_ok()
            });
        self.it = it;
        is_whole.ok_or(Fault::Unavailable).and(count)
    }
}
