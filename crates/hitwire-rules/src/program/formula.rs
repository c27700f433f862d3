use super::EffectId;
use crate::format::Party;
use crate::stats::StatId;
use hitwire_expr::{Env, Expr, Fault};
use hitwire_model::{Name, Tag, Text, saturate};

/// An expression, its path within its effect, and whether it reads more than params and stacks.
pub struct Formula(pub Box<(Expr<Variable>, Text, bool)>);

impl Formula {
    #[inline]
    pub fn expr(&self) -> &Expr<Variable> {
        &self.0.0
    }

    pub fn is_live(&self) -> bool {
        self.0.2
    }

    pub fn path(&self) -> &Text {
        &self.0.1
    }

    /// Its value, if it reads only the stacks and is finite.
    pub fn at_stacks(&self, stacks: f64) -> Option<f64> {
        self.expr().eval(&mut Stacks(stacks)).ok().map(saturate)
    }
}

struct Stacks(f64);

impl Env<Variable> for Stacks {
    fn read(&mut self, variable: &Variable) -> Result<f64, Fault> {
        if matches!(variable, Variable::Stacks) { Ok(self.0) } else { Err(Fault::Unavailable) }
    }

    fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> {
        Err(Fault::Unavailable)
    }
}

#[derive(Clone)]
pub enum Variable {
    Of(Party, Attribute),
    Has(Party, Tag),
    StacksOf(Party, EffectId),
    Stat(Party, StatId),
    Base(Party, StatId),
    InShape(Party, Name),
    IsKind(Party, Name),
    Relation(Party, Relation, Party),
    HitBase,
    HitAmount,
    HitDealt,
    HitHealthBefore,
    HitDepth,
    HitIsAttack,
    HitIsFirst,
    HitHas(Tag),
    Var(usize),
    Data(Name),
    HasData(Name),
    Point(usize),
    Remaining,
    RemainingTurns,
    Stacks,
    Time,
}

#[derive(Clone, Copy)]
pub enum Attribute {
    Exists,
    Alive,
    Ally,
    Health,
    MaxHealth,
    Stamina,
    MaxStamina,
    Axis(usize),
    Life,
    Held,
    Evolved,
    HasProp,
    Streak,
}

#[derive(Clone, Copy)]
pub enum Relation {
    Is,
    OwnedBy,
    AllyOf,
    Distance,
}
