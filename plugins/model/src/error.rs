//! The one error for anything that a user typed wrongly.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// What is wrong with a file or a setting, where, and what is allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The file or the flag that held it; empty for settings made in code.
    pub file: String,
    /// The dotted key; empty when the fault is with the whole file.
    pub key: String,
    /// What is wrong and what is allowed.
    pub problem: String,
}

impl InputError {
    /// A fault at one key.
    pub fn at(key: impl Display, problem: impl Display) -> Self {
        Self { file: String::new(), key: key.to_string(), problem: problem.to_string() }
    }

    /// A fault with a whole file.
    pub fn file(file: impl Display, problem: impl Display) -> Self {
        Self::at("", problem).in_file(file)
    }

    /// A name that is not among those allowed.
    pub fn unknown(key: impl Display, name: &str, allowed: impl IntoIterator<Item = impl Display>) -> Self {
        let allowed: Vec<_> = allowed.into_iter().map(|name| format!("`{name}`")).collect();
        Self::at(key, format!("`{name}` is unknown; allowed: {}", allowed.join(", ")))
    }

    /// A file of another version than the one that this release reads.
    pub fn version(known: impl Display, found: impl Display) -> Self {
        Self::at("version", format!("this release reads version {known}, not {found}"))
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl Display) -> Self {
        if self.file.is_empty() {
            self.file = file.to_string();
        }
        self
    }

    /// Refuses a value outside `range`, NaN included.
    pub fn check<T: PartialOrd + Display>(key: impl Display, value: T, range: RangeInclusive<T>) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        Err(Self::at(key, format!("must be from {} to {}, not {value}", range.start(), range.end())))
    }
}

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for place in [&self.file, &self.key].into_iter().filter(|place| !place.is_empty()) {
            write!(out, "{place}: ")?;
        }
        out.write_str(&self.problem)
    }
}

impl std::error::Error for InputError {}
