//! A cup: teams to beat, one after another.

use serde::Deserialize;

use crate::{DataFiles, InputError};

const MAX_ROUNDS: usize = 12;

/// A file in `cups/`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    /// The opponents, from the first round to the final.
    pub teams: Vec<CupTeam>,
}

/// An opponent in a [`Cup`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CupTeam {
    /// What it is called.
    pub name: String,
    /// The name of a file in `personalities/`.
    pub personality: String,
    /// The name of a file in `difficulties/`.
    pub difficulty: String,
}

impl Cup {
    /// Reads `cups/<name>.toml`.
    pub fn load(data: &DataFiles, name: &str) -> Result<Self, InputError> {
        data.load("cups", name, "cup", |cup: Self| {
            InputError::check("teams (their number)", cup.teams.len(), 1..=MAX_ROUNDS)?;
            for (index, team) in cup.teams.iter().enumerate() {
                data.find("personalities", &team.personality, &format!("teams[{index}].personality"))?;
                data.find("difficulties", &team.difficulty, &format!("teams[{index}].difficulty"))?;
            }
            Ok(cup)
        })
    }
}
