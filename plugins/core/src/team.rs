//! The two teams.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// One of the two teams. Home plays in red, and away in blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// Attacks +x in the first half.
    Home,
    /// Attacks −x in the first half.
    Away,
}

impl Team {
    /// Both teams, home first.
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    /// The other team.
    pub fn opponent(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }
}

impl Display for Team {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(Teams(["home", "away"])[*self])
    }
}

/// One value for each [`Team`], home first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub struct Teams<T>(pub [T; 2]);

impl<T> Index<Team> for Teams<T> {
    type Output = T;
    fn index(&self, team: Team) -> &T {
        &self.0[team as usize]
    }
}

impl<T> IndexMut<Team> for Teams<T> {
    fn index_mut(&mut self, team: Team) -> &mut T {
        &mut self.0[team as usize]
    }
}
