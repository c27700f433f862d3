//! A small typed expression language, with JavaScript's precedence, in which [`rounding`] decides no comparison.
//!
//! An expression is compiled once against a [`Scope`], which turns each name into a variable of the
//! host's own type. It is then evaluated against an [`Env`], which allocates nothing.
//!
//! ```
//! use hitwire_expr::{Env, Expr, Fault, Meaning, Scope, Type};
//!
//! struct Level(f64);
//!
//! impl Scope<()> for Level {
//!     fn resolve(&mut self, name: &str, _: Option<&str>) -> Result<Meaning<()>, String> {
//!         if name == "level" { Ok(Meaning::Variable((), Type::Number)) } else { Err("unknown".into()) }
//!     }
//!     fn allow_roll(&mut self, _: &str) -> Result<(), String> {
//!         Err("no dice here".into())
//!     }
//! }
//!
//! impl Env<()> for Level {
//!     fn read(&mut self, _: &()) -> Result<f64, Fault> { Ok(self.0) }
//!     fn roll(&mut self, _: Option<f64>) -> Result<f64, Fault> { Err(Fault::Unavailable) }
//! }
//!
//! let bonus = Expr::compile("level > 3 ? min(level * 2, 9) : 0", &mut Level(0.0)).unwrap();
//! assert_eq!(bonus.eval(&mut Level(4.0)), Ok(8.0));
//! ```

#![deny(missing_docs)]

pub mod degrees;
mod eval;
mod parse;
pub mod rounding;
mod token;
mod tree;

pub use eval::{Env, Fault, round};
pub use parse::{CompileError, MAX_DEPTH, MAX_LENGTH, Meaning, Scope};
pub use token::is_in_name;
pub use tree::{Expr, Type, function_names, function_usages};
