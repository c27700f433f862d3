/// What stopped a read. It becomes a [`Report`](crate::Report).
#[derive(Debug)]
pub struct Problem(Box<(Fault, Option<u32>)>);

#[derive(Debug)]
pub enum Fault {
    /// The value is not what this describes.
    Expected(&'static str),
    /// The value is of the right kind, but larger than this.
    OverLimit(String),
    /// The rest of a sentence about the value.
    Said(String),
    /// The same about its key.
    UnknownKey(String),
    /// The object lacks this key.
    Missing(&'static str),
}

impl Problem {
    #[cold]
    pub fn new(fault: Fault) -> Self {
        Self(Box::new((fault, None)))
    }

    /// Lays it to an entry, unless it lies with one further in.
    #[cold]
    pub fn at(mut self, entry: u32) -> Self {
        self.0.1.get_or_insert(entry);
        self
    }

    pub fn entry(&self) -> Option<u32> {
        self.0.1
    }

    pub fn fault(self) -> Fault {
        self.0.0
    }
}

/// Refuses a value that is not `what`, such as "a number above 0".
#[cold]
pub fn expected(what: &'static str) -> Problem {
    Problem::new(Fault::Expected(what))
}

/// Refuses a value that is larger than `most`, such as "256 characters".
#[cold]
pub fn over_limit(most: &str) -> Problem {
    Problem::new(Fault::OverLimit(most.into()))
}
