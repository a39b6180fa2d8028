//! What the user has done: `progress.toml`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use robosoccer_core::DrillGoal;
use serde::{Deserialize, Serialize};

use crate::store::Stored;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Whether a match has taught the controls.
    pub taught: bool,
    pub cups: BTreeMap<String, CupRun>,
    /// The best mark of each drill.
    pub drills: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CupRun {
    /// The teams beaten in this run.
    pub beaten: u32,
    /// The runs that ended with the cup.
    pub won: u32,
}

impl Stored for Progress {
    const FILE: &str = "progress.toml";
}

impl Progress {
    pub fn cup(&self, name: &str) -> CupRun {
        self.cups.get(name).copied().unwrap_or_default()
    }

    /// Notes a win in a round, and says whether that won the cup.
    pub fn win_round(&mut self, cup: &str, round: usize, is_final: bool) -> bool {
        let run = self.cups.entry(cup.into()).or_default();
        *run = CupRun {
            beaten: if is_final { 0 } else { round as u32 + 1 },
            won: run.won.saturating_add(is_final.into()),
        };
        is_final
    }

    /// Notes a mark, and says whether it is the best so far.
    pub fn pass_drill(&mut self, name: &str, goal: DrillGoal, mark: f32) -> bool {
        let mark = (f64::from(mark) * 10.0).round() / 10.0;
        let is_best = self.drills.get(name).is_none_or(|&best| goal.beats(mark as f32, best as f32));
        if is_best {
            self.drills.insert(name.into(), mark);
        }
        is_best
    }
}

pub fn describe_mark(goal: DrillGoal, mark: f64) -> String {
    match goal {
        DrillGoal::Score => format!("{mark:.1} s"),
        DrillGoal::Win => format!("won by {mark:.0}"),
    }
}
