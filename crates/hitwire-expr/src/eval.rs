use crate::degrees;
use crate::rounding::{self, difference};
use crate::tree::{Expr, Function, Node, Operator};

/// Why an evaluation has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// Some step gave NaN or an infinity.
    NotFinite,
    /// The [`Env`] could not give a variable or a roll.
    Unavailable,
}

/// The values that an expression reads.
pub trait Env<V> {
    /// A variable's finite value, with 0 or 1 for a boolean.
    fn read(&mut self, variable: &V) -> Result<f64, Fault>;

    /// A number from 0 up to 1. `needed` is the argument, when it is `chance` that asks.
    fn roll(&mut self, needed: Option<f64>) -> Result<f64, Fault>;
    /// How many things within `radius` of `centre` pass the `test`, which takes this many operations for each.
    fn count(
        &mut self,
        _centre: &V,
        _radius: f64,
        _operations: u32,
        _test: &dyn Fn(&mut Self) -> Result<f64, Fault>,
    ) -> Result<f64, Fault> {
        Err(Fault::Unavailable)
    }
}

/// Rounds as JavaScript does: halves go up, so -2.5 is -2.
pub fn round(value: f64) -> f64 {
    let floor = value.floor();
    if value - floor >= 0.5 { floor + 1.0 } else { floor }
}

impl<V> Expr<V> {
    /// Its value, with 0 or 1 for a boolean.
    #[inline(always)]
    pub fn eval(&self, env: &mut impl Env<V>) -> Result<f64, Fault> {
        self.root.eval(env)
    }

    /// Evaluates a condition: `None` if it holds, or else the text of the part that was false.
    pub fn refute(&self, env: &mut impl Env<V>) -> Result<Option<&str>, Fault> {
        let clause = |index: usize| Some(self.clauses.get(index).map_or("false", |text| text));
        let (mut operand, rest) = match &self.root {
            Node::Chain(first, rest) if self.root.is_conjunction() => (&**first, &rest[..]),
            whole => (whole, &[][..]),
        };
        let mut index = 0;
        while operand.eval(env)? != 0.0 {
            let Some(link) = rest.get(index) else { return Ok(None) };
            (operand, index) = (&link.1, index + 1);
        }
        Ok(clause(index))
    }
}

impl<V> Node<V> {
    pub(crate) fn is_conjunction(&self) -> bool {
        matches!(self, Self::Chain(_, rest) if matches!(rest.first(), Some((Operator::And, _))))
    }

    /// Most operands are leaves, which this reads without a call.
    #[inline(always)]
    fn eval(&self, env: &mut impl Env<V>) -> Result<f64, Fault> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(variable) => env.read(variable),
            _ => self.eval_branch(env),
        }
    }

    fn eval_branch(&self, env: &mut impl Env<V>) -> Result<f64, Fault> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(variable) => env.read(variable),
            Self::Chain(first, rest) => {
                let mut value = first.eval(env)?;
                for (operator, operand) in rest {
                    if matches!((operator, value != 0.0), (Operator::And, false) | (Operator::Or, true)) {
                        break;
                    }
                    value = finite(operator.apply(value, operand.eval(env)?))?;
                }
                Ok(value)
            }
            Self::Call(function, first, rest) => finite(function.apply(first.eval(env)?, rest, env)?),
            Self::Count(count) => {
                let (centre, [radius, test], operations) = &**count;
                let radius = radius.eval_branch(env)?;
                env.count(centre, radius, *operations, &|env| test.eval_branch(env))
            }
            Self::Choice(parts) => {
                parts[if parts[0].eval_branch(env)? != 0.0 { 1 } else { 2 }].eval_branch(env)
            }
        }
    }
}

#[inline(always)]
fn finite(value: f64) -> Result<f64, Fault> {
    if value.is_finite() { Ok(value) } else { Err(Fault::NotFinite) }
}

impl Operator {
    #[inline(always)]
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Or | Self::And => right,
            Self::Equal => f64::from(difference(left, right) == 0.0),
            Self::NotEqual => f64::from(difference(left, right) != 0.0),
            Self::Less => f64::from(difference(left, right) < 0.0),
            Self::AtMost => f64::from(difference(left, right) <= 0.0),
            Self::Greater => f64::from(difference(left, right) > 0.0),
            Self::AtLeast => f64::from(difference(left, right) >= 0.0),
            Self::Add => difference(left, -right),
            Self::Subtract => difference(left, right),
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
        }
    }
}

impl Function {
    fn apply<V>(self, first: f64, rest: &[Node<V>], env: &mut impl Env<V>) -> Result<f64, Fault> {
        let mut value = first;
        for (index, argument) in rest.iter().enumerate() {
            let argument = argument.eval(env)?;
            value = match (self, index) {
                (Self::Random, _) => value + (argument - value) * env.roll(None)?,
                (Self::Pow, _) => libm::pow(value, argument),
                (Self::Atan2, _) => degrees::atan2(value, argument),
                (Self::Max, _) | (Self::Clamp, 0) if argument > value => argument,
                (Self::Min, _) | (Self::Clamp, 1) if argument < value => argument,
                _ => value,
            };
        }
        Ok(match self {
            Self::Negate => -value,
            Self::Not => f64::from(value == 0.0),
            Self::Floor => rounding::floor(value),
            Self::Ceil => rounding::ceil(value),
            Self::Round => rounding::nearest(value),
            Self::Abs => value.abs(),
            Self::Sqrt => value.sqrt(),
            Self::Cos => degrees::direction(value).0,
            Self::Sin => degrees::direction(value).1,
            Self::Chance => f64::from(env.roll(Some(value))? < value),
            Self::Min | Self::Max | Self::Clamp | Self::Pow | Self::Atan2 | Self::Random => value,
        })
    }
}
