//! What a rule's expressions read and roll.

use super::context::RuleContext;
use hitwire_expr::{Env, Fault};
use hitwire_model::Handle;
use hitwire_model::print::quote;
use hitwire_rules::format::Party;
use hitwire_rules::program::{Attribute, Variable};
use hitwire_state::{Entities, State};

fn attribute_of(entities: &Entities, party: Handle, holder: Handle, attribute: Attribute) -> f64 {
    match attribute {
        Attribute::Exists => 1.0,
        Attribute::Alive => entities.body(party).is_alive().into(),
        Attribute::Ally => (entities[party].team() == entities[holder].team()).into(),
        Attribute::Health => entities.body(party).health,
        Attribute::MaxHealth => entities.body(party).max_health,
        Attribute::Stamina => entities[party].stamina,
        Attribute::MaxStamina => entities[party].max_stamina,
    }
}

/// Pays for reading what takes longer than an operation does.
fn pay(context: &mut RuleContext, variable: &Variable) -> Option<()> {
    let cost = match variable {
        Variable::Of(Party::Source, _) => 2,
        Variable::Has(party, _) | Variable::StacksOf(party, _) => context.party(*party).map_or(2, |party| {
            let entity = &context.sim.entities()[party];
            4 + entity.tag_count() as u32 / 16 + entity.effects.crowding(context.account.pack)
        }),
        Variable::HitHas(_) => context.strike.tags.len() as u32 / 16,
        Variable::Data(key) => 2 + key.len() as u32 / 4,
        _ => 0,
    };
    context.burn(cost)
}

#[inline(never)]
fn read_any(context: &mut RuleContext, variable: &Variable) -> Result<f64, Fault> {
    pay(context, variable).ok_or(Fault::Unavailable)?;
    let (strike, entity) =
        (&context.strike, |party| context.party(party).map(|party| &context.sim.entities()[party]));
    Ok(match variable {
        Variable::Of(party, attribute) => context
            .party(*party)
            .map_or(0.0, |party| attribute_of(context.sim.entities(), party, context.holder, *attribute)),
        Variable::Has(party, tag) => entity(*party).is_some_and(|entity| entity.has_tag(tag)).into(),
        Variable::StacksOf(party, effect) => {
            let effects = entity(*party).map(|entity| &entity.effects);
            effects
                .and_then(|effects| Some(effects.instances[effects.position_of(*effect)?].stacks))
                .unwrap_or(0.0)
        }
        Variable::HitBase => strike.base,
        Variable::HitAmount => strike.amount,
        Variable::HitDealt => strike.dealt,
        Variable::HitHealthBefore => strike.health_before,
        Variable::HitDepth => strike.chain.depth.into(),
        Variable::HitIsAttack => strike.is_attack.into(),
        Variable::HitHas(tag) => strike.tags.contains(tag).into(),
        Variable::Var(position) => context.instance().vars[*position],
        Variable::Data(key) => match context.signal.and_then(|signal| signal.1.get(key)) {
            Some(value) => value.get(),
            None => {
                return Err(context.fail(&format!(
                    "the signal's data has no {}, so this was skipped; send it",
                    quote(key)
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
    if !context.sim.has_room(pack, 1) {
        return Err(
            context.fail("its pack has no room for more rolls, so this was skipped; roll in fewer rules")
        );
    }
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
        let stream = self.rule.ok_or(Fault::Unavailable)?.stream;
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
}
