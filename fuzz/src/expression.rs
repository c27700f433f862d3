//! Any text as an expression.

use hitwire_expr::{Env, Expr, Fault, Meaning, Scope, Type};

/// Knows every name: those with a dot are booleans.
struct Anything;

impl Scope<f64> for Anything {
    fn resolve(&mut self, name: &str, _: Option<&str>) -> Result<Meaning<f64>, String> {
        Ok(match name.contains('.') {
            true => Meaning::Variable((name.len() % 2) as f64, Type::Boolean),
            false => Meaning::Variable(name.len() as f64 - 2.0, Type::Number),
        })
    }

    fn allow_roll(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }
}

impl Env<f64> for Anything {
    fn read(&mut self, value: &f64) -> Result<f64, Fault> {
        Ok(*value)
    }

    fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> {
        Ok(0.5)
    }
}

pub fn check(source: &str) {
    match Expr::compile(source, &mut Anything) {
        Err(error) => assert!((1..=source.chars().count() + 1).contains(&error.column)),
        Ok(expr) => {
            let value = expr.eval(&mut Anything);
            assert!(value.is_err() || value.is_ok_and(f64::is_finite));
            if expr.result() == Type::Boolean {
                assert_eq!(expr.refute(&mut Anything).map(|clause| f64::from(clause.is_none())), value);
            }
        }
    }
}
