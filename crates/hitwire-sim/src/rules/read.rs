//! What a rule's expressions read and roll.

use super::context::RuleContext;
use hitwire_expr::{Env, Fault};
use hitwire_model::Handle;
use hitwire_model::print::quote;
use hitwire_rules::format::Party;
use hitwire_rules::program::{Attribute, Variable};
use hitwire_state::{Entities, Entity, Footprint, State};

/// As many as 256 effects of 64 rules have.
const MAX_STREAMS: usize = 16_384;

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

/// A party whose effects are about to be searched, which costs more when it has very many.
fn searched<'c>(context: &'c mut RuleContext, party: Party) -> Option<&'c Entity> {
    let party = context.party(party)?;
    context.burn(context.sim.entities()[party].effects.crowding());
    Some(&context.sim.entities()[party])
}

#[inline(never)]
fn read_any(context: &mut RuleContext, variable: &Variable) -> Result<f64, Fault> {
    let strike = &context.strike;
    Ok(match variable {
        Variable::Of(party, attribute) => context
            .party(*party)
            .map_or(0.0, |party| attribute_of(context.sim.entities(), party, context.holder, *attribute)),
        Variable::Has(party, tag) => {
            searched(context, *party).is_some_and(|entity| entity.has_tag(tag)).into()
        }
        Variable::StacksOf(party, effect) => {
            let effects = searched(context, *party).map(|entity| &entity.effects);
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
        let State { entities, dice, totals, .. } = &mut self.sim.state;
        let life = entities[self.holder].life;
        let streams = entities.streams_mut(self.holder);
        let index = match streams.binary_search_by_key(&stream, |entry| entry.0) {
            Ok(index) => index,
            Err(index) if streams.len() < MAX_STREAMS && totals.footprint.marks < Footprint::MAX.marks => {
                totals.footprint.marks += 1;
                streams.insert(index, (stream, 0));
                index
            }
            Err(_) => return Err(self.fail("too many rules have rolled, so this was skipped; roll in fewer")),
        };
        streams[index].1 += 1;
        let roll = dice.roll(life, stream, streams[index].1);
        self.last_chance = needed.map(|needed| (roll, needed)).or(self.last_chance);
        Ok(roll)
    }
}
