//! A match with a goal to reach.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{GameState, MatchSetup, Team};

/// The keys under `drill`. The goal is the home team's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct Drill {
    /// What is to be done.
    pub goal: DrillGoal,
    /// How hard it is. The menu lists drills in this order.
    pub level: u32,
}

/// What a [`Drill`] asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum DrillGoal {
    /// Score before the half is over. Any goal ends the drill, and the mark is the seconds that it took.
    #[default]
    Score,
    /// Win. The mark is the lead.
    Win,
}

impl DrillGoal {
    /// The mark for a drill that is over, if its goal was reached.
    pub fn mark(self, setup: &MatchSetup, game: &GameState) -> Option<f32> {
        let first = setup.first_state();
        match self {
            Self::Score => {
                (game.score[Team::Home] > first.score[Team::Home]).then_some(first.remaining - game.remaining)
            }
            Self::Win => (game.lead(Team::Home) > 0).then(|| game.lead(Team::Home) as f32),
        }
    }

    /// Whether one mark is better than another.
    pub fn beats(self, mark: f32, other: f32) -> bool {
        match self {
            Self::Score => mark < other,
            Self::Win => mark > other,
        }
    }
}
