//! A word for a fear. It is only for people to read: no decision goes by it.

use std::fmt::{self, Display};

/// How a team feels, in five steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// All out.
    Daring,
    /// Going forward.
    Confident,
    /// Neither one way nor the other.
    Calm,
    /// Holding back.
    Wary,
    /// All behind the ball.
    Afraid,
}

impl Mood {
    /// The word for a fear from 0 to 1.
    pub fn at(fear: f32) -> Self {
        match fear {
            ..0.27 => Self::Daring,
            ..0.42 => Self::Confident,
            ..0.58 => Self::Calm,
            ..0.73 => Self::Wary,
            _ => Self::Afraid,
        }
    }
}

impl Display for Mood {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["daring", "confident", "calm", "wary", "afraid"][*self as usize])
    }
}
