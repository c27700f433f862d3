/// The type of a value. At run time a boolean is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// A finite number.
    Number,
    /// True or false.
    Boolean,
}

impl Type {
    /// Its name in a sentence.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Boolean => "a boolean",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// With its precedence, of which 0 is the loosest.
    pub(crate) fn written_as(text: &str) -> Option<(usize, Self)> {
        Some(match text.as_bytes() {
            b"||" => (0, Self::Or),
            b"&&" => (1, Self::And),
            b"==" => (2, Self::Equal),
            b"!=" => (2, Self::NotEqual),
            b"<" => (3, Self::Less),
            b"<=" => (3, Self::AtMost),
            b">" => (3, Self::Greater),
            b">=" => (3, Self::AtLeast),
            b"+" => (4, Self::Add),
            b"-" => (4, Self::Subtract),
            b"*" => (5, Self::Multiply),
            b"/" => (5, Self::Divide),
            b"%" => (5, Self::Remainder),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Function {
    Negate,
    Not,
    Min,
    Max,
    Clamp,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Pow,
    Sin,
    Cos,
    Atan2,
    Chance,
    Random,
}

/// Each function's name and parameters. `…` stands for any number more.
pub(crate) const FUNCTIONS: [(&str, Function, &[&str]); 14] = [
    ("min", Function::Min, &["a", "…"]),
    ("max", Function::Max, &["a", "…"]),
    ("clamp", Function::Clamp, &["x", "low", "high"]),
    ("floor", Function::Floor, &["x"]),
    ("ceil", Function::Ceil, &["x"]),
    ("round", Function::Round, &["x"]),
    ("abs", Function::Abs, &["x"]),
    ("sqrt", Function::Sqrt, &["x"]),
    ("pow", Function::Pow, &["x", "y"]),
    ("sin", Function::Sin, &["degrees"]),
    ("cos", Function::Cos, &["degrees"]),
    ("atan2", Function::Atan2, &["y", "x"]),
    ("chance", Function::Chance, &["fraction"]),
    ("random", Function::Random, &["low", "high"]),
];

/// The names of the built-in functions, for a [`Scope`](crate::Scope) to suggest.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.0)
}

/// How to call each function that rolls, or each that does not, such as `clamp(x, low, high)`.
pub fn function_usages(rolls: bool) -> impl Iterator<Item = String> {
    FUNCTIONS
        .iter()
        .filter(move |function| function.1.rolls() == rolls)
        .map(|(name, _, parameters)| format!("{name}({})", parameters.join(", ")))
}

impl Function {
    pub(crate) fn rolls(self) -> bool {
        matches!(self, Self::Chance | Self::Random)
    }
}

pub(crate) enum Node<V> {
    Constant(f64),
    Variable(V),
    /// Operators of one precedence, left to right. A list, so that its length adds no depth.
    Chain(Box<Node<V>>, Vec<(Operator, Node<V>)>),
    Call(Function, Box<Node<V>>, Vec<Node<V>>),
    Choice(Box<[Node<V>; 3]>),
    /// Around what to count, the radius and the condition, and the condition's operations.
    Count(Box<(V, [Node<V>; 2], u32)>),
}

/// A compiled expression over variables of type `V`.
pub struct Expr<V> {
    pub(crate) root: Node<V>,
    pub(crate) result: Type,
    pub(crate) size: u32,
    pub(crate) operations: u32,
    /// The text of each operand of an outermost `&&`, or else of the whole.
    pub(crate) clauses: Vec<Box<str>>,
}

impl<V> Expr<V> {
    /// An expression that is always this value.
    pub fn constant(value: f64, result: Type) -> Self {
        Self { root: Node::Constant(value), result, size: 1, operations: 1, clauses: Vec::new() }
    }

    /// The type of its value.
    pub fn result(&self) -> Type {
        self.result
    }

    /// How many operands and operators it has.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The most operations that one evaluation takes. A slow one counts as several.
    pub fn operations(&self) -> u32 {
        self.operations
    }
}
