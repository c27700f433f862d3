//! What a rule's expressions read.

use super::{Chain, Heard};
use crate::hit::Strike;
use crate::packs::format::{Party, Trigger};
use crate::packs::instance::{Census, Instance};
use crate::packs::program::{Attribute, Effect, Formula, Rule, Variable};
use crate::values::saturate;
use crate::world::{Entity, Slot, World};
use hitwire_expr::{Env, Fault};
use hitwire_json::quote;

pub(crate) const NOT_FINITE: &str =
    "the result is not finite, so this was skipped; guard against dividing by 0";
/// As many as 256 effects of 64 rules have.
const MOST_STREAMS: usize = 16_384;

/// One rule of one instance being asked.
pub(super) struct Turn<'t> {
    pub world: &'t mut World,
    pub effect: &'t Effect,
    pub holder: Slot,
    pub other: Option<Slot>,
    pub strike: &'t mut Strike,
    heard: Heard<'t>,
    /// `None` for `attach`, which reads nothing of an instance.
    pub rule: Option<&'t Rule>,
    instance: usize,
    /// The phase's adds and muls so far.
    pub modifiers: (f64, f64),
    /// The chain of what it queues, once it has queued something.
    pub onward: Option<Chain>,
    /// The last `chance`: its roll, and what it needed to be under.
    pub last_chance: Option<(f64, f64)>,
    /// Why the last read or roll failed.
    failure: Option<Box<str>>,
}

impl<'t> Turn<'t> {
    #[inline(always)]
    pub fn new(
        world: &'t mut World,
        effect: &'t Effect,
        holder: Slot,
        strike: &'t mut Strike,
        heard: Heard<'t>,
    ) -> Self {
        Self {
            world,
            effect,
            holder,
            other: None,
            strike,
            heard,
            rule: None,
            instance: 0,
            modifiers: (0.0, 1.0),
            onward: None,
            last_chance: None,
            failure: None,
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, instance: usize, rule: &'t Rule, modifiers: (f64, f64)) {
        (self.instance, self.rule, self.modifiers) = (instance, Some(rule), modifiers);
        self.other = if rule.on.is_sources() { Some(self.strike.hit.target) } else { self.strike.hit.source };
    }

    pub fn is_on(&self, trigger: Trigger) -> bool {
        self.rule.is_some_and(|rule| rule.on == trigger)
    }

    // Instances come and go only from the queue, so the index holds for the whole trigger.
    #[inline(always)]
    pub fn instance(&self) -> &Instance {
        &self.world.entities[self.holder].effects.instances[self.instance]
    }

    #[inline(always)]
    pub fn instance_mut(&mut self) -> &mut Instance {
        &mut self.world.entities.edit_unseen(self.holder).effects.instances[self.instance]
    }

    #[inline(always)]
    pub fn party(&self, party: Party) -> Option<Slot> {
        match party {
            Party::Holder => Some(self.holder),
            Party::Other => self.other,
            Party::Source => self.source(),
        }
    }

    fn source(&self) -> Option<Slot> {
        let (entities, source) = (&self.world.entities, self.instance().source.as_ref()?);
        entities.slot_of(&source.id).filter(|&slot| entities[slot].life == source.life)
    }

    #[inline(always)]
    pub fn burn(&mut self, cost: u64) -> Option<()> {
        self.world.burn(self.effect, cost)
    }

    /// A formula's value, or `None` if its action or rule is to be skipped.
    #[inline(never)]
    pub fn number(&mut self, formula: &Formula) -> Option<f64> {
        self.charge_for(formula)?;
        formula.expr().eval(self).map(saturate).map_err(|fault| self.report(formula, fault)).ok()
    }

    #[inline(always)]
    pub fn number_or(&mut self, formula: &Option<Formula>, default: f64) -> Option<f64> {
        formula.as_ref().map_or(Some(default), |formula| self.number(formula))
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Option<Formula>) -> Option<bool> {
        self.number_or(condition, 1.0).map(|value| value != 0.0)
    }

    /// The part of a condition that is false, if any.
    pub fn refute(&mut self, condition: &'t Formula) -> Option<Option<&'t str>> {
        self.charge_for(condition)?;
        condition.expr().refute(self).map_err(|fault| self.report(condition, fault)).ok()
    }

    #[inline(always)]
    fn charge_for(&mut self, formula: &Formula) -> Option<()> {
        self.burn(formula.expr().operations().into())
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self, formula: &Formula, fault: Fault) {
        let failure = self.failure.take().filter(|_| fault == Fault::Unavailable);
        self.world.skip_with_problem(self.effect, formula.path(), failure.as_deref().unwrap_or(NOT_FINITE));
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, why: &str) -> Fault {
        self.failure = Some(why.into());
        Fault::Unavailable
    }

    /// A party whose effects are about to be searched, which costs more when it has very many.
    fn searched(&mut self, party: Party) -> Option<&Entity> {
        let slot = self.party(party)?;
        self.burn(self.world.entities[slot].effects.crowding());
        Some(&self.world.entities[slot])
    }
}

fn has_tag(entity: &Entity, tag: &str, hash: u64) -> bool {
    entity.role.name() == tag
        || entity.tags.has(tag)
        || entity.mechanics.form_tags().is_some_and(|tags| tags.has(tag))
        || entity.effects.running().any(|instance| instance.effect.tag_set.has(hash))
}

impl Turn<'_> {
    #[inline(never)]
    fn read_any(&mut self, variable: &Variable) -> Result<f64, Fault> {
        let strike = &self.strike;
        Ok(match variable {
            Variable::Of(party, attribute) => {
                let Some(entity) = self.party(*party).map(|slot| &self.world.entities[slot]) else {
                    return Ok(0.0);
                };
                match attribute {
                    Attribute::Exists => 1.0,
                    Attribute::Alive => entity.is_alive().into(),
                    Attribute::Ally => (entity.team() == self.world.entities[self.holder].team()).into(),
                    Attribute::Health => entity.health,
                    Attribute::MaxHealth => entity.stats.max_health,
                    Attribute::Stamina => entity.stamina,
                    Attribute::MaxStamina => entity.max_stamina,
                }
            }
            Variable::Has(party, tag, hash) => {
                self.searched(*party).is_some_and(|entity| has_tag(entity, tag, *hash)).into()
            }
            Variable::StacksOf(party, effect) => {
                let effects = self.searched(*party).map(|entity| &entity.effects);
                effects
                    .and_then(|effects| Some(effects.instances[effects.position_of(*effect)?].stacks))
                    .unwrap_or(0.0)
            }
            Variable::HitBase => strike.hit.amount,
            Variable::HitAmount => strike.amount,
            Variable::HitDealt => strike.dealt,
            Variable::HitHealthBefore => strike.health_before,
            Variable::HitDepth => strike.chain.depth.into(),
            Variable::HitIsAttack => strike.attacker.is_some().into(),
            Variable::HitHas(tag) => strike.hit.tags.has(tag).into(),
            Variable::Var(position) => self.instance().vars[*position],
            Variable::Data(key) => match self.heard.and_then(|signal| signal.1.get(key)) {
                Some(value) => *value,
                None => {
                    return Err(self.fail(&format!(
                        "the signal's data has no {}, so this was skipped; send it",
                        quote(key)
                    )));
                }
            },
            Variable::Stacks => self.instance().stacks,
            Variable::Time => self.world.clock.ms / 1000.0,
        })
    }
}

impl Env<Variable> for Turn<'_> {
    /// The commonest are read without a call.
    #[inline(always)]
    fn read(&mut self, variable: &Variable) -> Result<f64, Fault> {
        match variable {
            Variable::Var(position) => Ok(self.instance().vars[*position]),
            Variable::HitAmount => Ok(self.strike.amount),
            Variable::HitDealt => Ok(self.strike.dealt),
            _ => self.read_any(variable),
        }
    }

    fn roll(&mut self, needed: Option<f64>) -> Result<f64, Fault> {
        let stream = self.rule.ok_or(Fault::Unavailable)?.stream;
        let World { entities, dice, counters, .. } = &mut *self.world;
        let entity = entities.edit_unseen(self.holder);
        let streams = &mut entity.effects.streams;
        let index = match streams.binary_search_by_key(&stream, |entry| entry.0) {
            Ok(index) => index,
            Err(index) if streams.len() < MOST_STREAMS && counters.census.marks < Census::MOST.marks => {
                counters.census.marks += 1;
                streams.insert(index, (stream, 0));
                index
            }
            Err(_) => return Err(self.fail("too many rules have rolled, so this was skipped; roll in fewer")),
        };
        let roll = dice.roll(entity.life, stream, &mut streams[index].1);
        self.last_chance = needed.map(|needed| (roll, needed)).or(self.last_chance);
        Ok(roll)
    }
}
