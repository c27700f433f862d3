use crate::token::{Kind, Token};
use crate::tree::{Expr, FUNCTIONS, Function, Node, Operator, Type};
use lexical_parse_float::FromLexical;

/// The most characters in an expression.
pub const MAX_LENGTH: usize = 2000;
/// How deep brackets, calls, signs and choices may nest.
pub const MAX_DEPTH: usize = 32;

/// What a name stands for.
pub enum Meaning<V> {
    /// A value that is known already.
    Constant(f64, Type),
    /// A value to read at each evaluation.
    Variable(V, Type),
    /// `name('key', default)`: whether there is such a number, and the number.
    Optional(V, V),
    /// `name(radius, condition)`, around this.
    Count(V),
}

/// The names that an expression may use. An `Err` is the whole message, with its fix.
pub trait Scope<V> {
    /// The meaning of `name`, or of `name('argument')`.
    fn resolve(&mut self, name: &str, argument: Option<&str>) -> Result<Meaning<V>, String>;

    /// Whether `function`, which is `chance` or `random`, may be called.
    fn allow_roll(&mut self, function: &str) -> Result<(), String>;
    /// Told as the condition of a count begins, and as it ends.
    fn set_counting(&mut self, _is_counting: bool) {}
}

/// Why an expression was refused.
#[derive(Debug, PartialEq)]
pub struct CompileError {
    /// Where, in characters from 1.
    pub column: usize,
    /// What was found and what was expected.
    pub message: String,
    /// Whether it is past [`MAX_LENGTH`] or [`MAX_DEPTH`].
    pub over_limit: bool,
}

impl<V> Expr<V> {
    /// Parses and type-checks `source`.
    pub fn compile(source: &str, scope: &mut dyn Scope<V>) -> Result<Self, CompileError> {
        if source.chars().nth(MAX_LENGTH).is_some() {
            let message = format!("it is too long; keep it within {MAX_LENGTH} characters");
            return Err(CompileError { column: MAX_LENGTH + 1, message, over_limit: true });
        }
        let token = Token::at(source, 0);
        let mut parser =
            Parser { source, token, scope, depth: 0, operations: 0, surcharge: 0, clauses: Vec::new() };
        let whole = parser.choice()?;
        if parser.token.kind != Kind::End {
            return Err(parser.unexpected("an operator or the end"));
        }
        let clauses = if whole.node.is_conjunction() { parser.clauses } else { vec![source.trim().into()] };
        Ok(Self {
            root: whole.node,
            result: whole.result,
            size: parser.operations,
            operations: parser.operations + parser.surcharge,
            clauses,
        })
    }
}

struct Typed<V> {
    node: Node<V>,
    result: Type,
    start: usize,
}

struct Parser<'s, V> {
    source: &'s str,
    token: Token<'s>,
    scope: &'s mut dyn Scope<V>,
    depth: usize,
    operations: u32,
    /// How many more the slow ones among them count as.
    surcharge: u32,
    /// The operands of the last `&&` chain to end, which is the outermost.
    clauses: Vec<Box<str>>,
}

type Parsed<T> = Result<T, CompileError>;

impl<'s, V> Parser<'s, V> {
    fn advance(&mut self) -> Token<'s> {
        let next = Token::at(self.source, self.token.end());
        std::mem::replace(&mut self.token, next)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.token.text == symbol && self.advance().kind == Kind::Symbol
    }

    fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn error(&self, offset: usize, message: String) -> CompileError {
        let column = self.source.get(..offset).unwrap_or_default().chars().count() + 1;
        CompileError { column, message, over_limit: false }
    }

    fn unexpected(&self, wanted: &str) -> CompileError {
        let found =
            if self.token.kind == Kind::End { "the end".into() } else { format!("`{}`", self.token.text) };
        let fix = self.token.fix();
        self.error(self.token.start, format!("expected {wanted}, but found {found}{fix}"))
    }

    /// The text from `start` to the present token.
    fn since(&self, start: usize) -> &'s str {
        self.source.get(start..self.token.start).unwrap_or_default().trim_end()
    }

    /// Checks the type of the operand that was just parsed.
    fn check(&self, operand: &Typed<V>, wanted: Type) -> Parsed<()> {
        if operand.result == wanted {
            return Ok(());
        }
        let fix = match wanted {
            Type::Number => "write `test ? 1 : 0` to count it",
            Type::Boolean => "compare it, as in `x > 0`",
        };
        let (text, wanted, found) = (self.since(operand.start), wanted.describe(), operand.result.describe());
        Err(self.error(operand.start, format!("expected {wanted}, but `{text}` is {found}; {fix}")))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed<Typed<V>>) -> Parsed<Typed<V>> {
        if self.depth == MAX_DEPTH {
            let message = format!("it is nested too deep; keep it within {MAX_DEPTH} levels");
            return Err(CompileError { over_limit: true, ..self.error(self.token.start, message) });
        }
        self.depth += 1;
        let inner = parse(self);
        self.depth -= 1;
        inner
    }

    fn choice(&mut self) -> Parsed<Typed<V>> {
        let test = self.chain(0)?;
        if self.token.text != "?" {
            return Ok(test);
        }
        self.check(&test, Type::Boolean)?;
        self.advance();
        let yes = self.nested(Self::choice)?;
        self.require(":")?;
        let no = self.nested(Self::choice)?;
        self.check(&no, yes.result)?;
        self.operations += 1;
        let node = Node::Choice(Box::new([test.node, yes.node, no.node]));
        Ok(Typed { node, result: yes.result, start: test.start })
    }

    /// Operands joined by operators that are no looser than `loosest`.
    fn chain(&mut self, loosest: usize) -> Parsed<Typed<V>> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = self.token.operator.filter(|operator| operator.0 >= loosest) {
            left = self.links(left, level, operator == Operator::And)?;
        }
        Ok(left)
    }

    /// `left` with all that follows it by operators of one level.
    fn links(&mut self, mut left: Typed<V>, level: usize, is_conjunction: bool) -> Parsed<Typed<V>> {
        let mut rest = Vec::new();
        let mut clauses = Vec::from_iter(is_conjunction.then(|| self.since(left.start).into()));
        while let Some((_, operator)) = self.token.operator.filter(|operator| operator.0 == level) {
            use Operator::*;
            let (operands, result) = match operator {
                Or | And => (Type::Boolean, Type::Boolean),
                Equal | NotEqual => (left.result, Type::Boolean),
                Less | AtMost | Greater | AtLeast => (Type::Number, Type::Boolean),
                Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
            };
            self.check(&left, operands)?;
            self.advance();
            let right = self.chain(level + 1)?;
            self.check(&right, operands)?;
            // A remainder takes time by how far apart its operands are in size.
            self.surcharge += if operator == Remainder { 39 } else { 0 };
            self.operations += 1;
            clauses.extend(is_conjunction.then(|| self.since(right.start).into()));
            rest.push((operator, right.node));
            left.result = result;
        }
        if is_conjunction {
            self.clauses = clauses;
        }
        Ok(Typed { node: Node::Chain(Box::new(left.node), rest), ..left })
    }

    fn unary(&mut self) -> Parsed<Typed<V>> {
        let (function, result) = match self.token.text {
            "-" => (Some(Function::Negate), Type::Number),
            "+" => (None, Type::Number),
            "!" => (Some(Function::Not), Type::Boolean),
            _ => return self.primary(),
        };
        let start = self.advance().start;
        let operand = self.nested(Self::unary)?;
        self.check(&operand, result)?;
        self.operations += 1;
        let node = match function {
            Some(function) => Node::Call(function, Box::new(operand.node), Vec::new()),
            None => operand.node,
        };
        Ok(Typed { node, result, start })
    }

    fn primary(&mut self) -> Parsed<Typed<V>> {
        let Token { kind, text, start, .. } = self.token;
        if self.eat("(") {
            let inner = self.nested(Self::choice)?;
            self.require(")")?;
            return Ok(Typed { start, ..inner });
        }
        self.operations += 1;
        let (node, result) = match (kind, text) {
            (Kind::Number, _) => {
                let number = f64::from_lexical(text.as_bytes()).ok().filter(|number| number.is_finite());
                (Node::Constant(number.ok_or_else(|| self.unexpected("a finite number"))?), Type::Number)
            }
            (Kind::Name, "true" | "false") => (Node::Constant(f64::from(text == "true")), Type::Boolean),
            (Kind::Name, _) => return self.named(),
            _ => return Err(self.unexpected("a number, a name or `(`")),
        };
        self.advance();
        Ok(Typed { node, result, start })
    }

    fn named(&mut self) -> Parsed<Typed<V>> {
        let name = self.advance();
        if let Some(&(_, function, parameters)) = FUNCTIONS.iter().find(|function| function.0 == name.text) {
            return self.call(name, function, parameters);
        }
        let is_call = self.eat("(");
        let quoted = (is_call && self.token.kind == Kind::Quoted).then(|| self.advance().text);
        let argument = quoted.and_then(|text| text.get(1..text.len() - 1));
        let meaning =
            self.scope.resolve(name.text, argument).map_err(|message| self.error(name.start, message))?;
        let usage = |parser: &Self, parameters| {
            parser.error(name.start, format!("expected {}({parameters})", name.text))
        };
        let (node, result) = match meaning {
            Meaning::Count(centre) if is_call && argument.is_none() => {
                let radius = self.operand(Type::Number)?;
                self.require(",")?;
                let before = self.operations + self.surcharge;
                self.scope.set_counting(true);
                let test = self.operand(Type::Boolean);
                self.scope.set_counting(false);
                (
                    Node::Count(Box::new((
                        centre,
                        [radius, test?],
                        self.operations + self.surcharge - before,
                    ))),
                    Type::Number,
                )
            }
            Meaning::Count(_) => return Err(usage(self, "radius, condition")),
            Meaning::Optional(exists, value) if self.eat(",") => {
                let default = self.operand(Type::Number)?;
                (
                    Node::Choice(Box::new([Node::Variable(exists), Node::Variable(value), default])),
                    Type::Number,
                )
            }
            Meaning::Optional(..) => return Err(usage(self, "'name', default")),
            _ if is_call && argument.is_none() => {
                return Err(
                    self.error(name.start, format!("`{}` is not a function; drop the brackets", name.text))
                );
            }
            Meaning::Constant(value, result) => (Node::Constant(value), result),
            Meaning::Variable(variable, result) => (Node::Variable(variable), result),
        };
        if is_call {
            self.require(")")?;
        }
        Ok(Typed { node, result, start: name.start })
    }

    fn operand(&mut self, wanted: Type) -> Parsed<Node<V>> {
        let operand = self.nested(Self::choice)?;
        self.check(&operand, wanted).map(|()| operand.node)
    }

    fn call(&mut self, name: Token, function: Function, parameters: &[&str]) -> Parsed<Typed<V>> {
        if function.rolls() {
            self.surcharge += 2;
            self.scope.allow_roll(name.text).map_err(|message| self.error(name.start, message))?;
        }
        if matches!(function, Function::Pow | Function::Sin | Function::Cos | Function::Atan2) {
            self.surcharge += 15;
        }
        self.require("(")?;
        let mut arguments = Vec::new();
        while self.token.text != ")" && (arguments.is_empty() || self.eat(",")) {
            arguments.push(self.operand(Type::Number)?);
        }
        self.require(")")?;
        if arguments.is_empty() || !parameters.contains(&"…") && arguments.len() != parameters.len() {
            let (usage, count) = (parameters.join(", "), arguments.len());
            return Err(self
                .error(name.start, format!("expected {}({usage}), but found {count} arguments", name.text)));
        }
        let first = Box::new(arguments.remove(0));
        let result = if function == Function::Chance { Type::Boolean } else { Type::Number };
        Ok(Typed { node: Node::Call(function, first, arguments), result, start: name.start })
    }
}
