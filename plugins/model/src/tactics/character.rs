//! A team's personality, and its difficulty.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{DataFiles, InputError, Kick, Strategy, bounds};

/// A file in `personalities/`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Personality {
    /// Taken off its fear, from −1 to 1.
    #[serde(deserialize_with = "bounds::offset")]
    pub daring: f32,
    /// Seconds in which fear goes about two thirds of the way to what the match calls for.
    #[serde(deserialize_with = "bounds::rate")]
    pub inertia: f32,
    /// How much each cause counts.
    pub fear: FearWeights,
    /// A fear from 0 to 1 that it keeps whatever happens: a baseline with no emotion.
    pub fixed_fear: Option<f32>,
    /// How hard a region pulls a robot that is a metre outside it. A pull of 1 is full speed.
    #[serde(deserialize_with = "bounds::rate")]
    pub spring: f32,
    /// Added to the score of each action.
    pub appetite: Appetites,
    /// The strategies that it blends; all that have a fear, if unset.
    pub strategies: Option<Vec<String>>,
}

/// The weights of the three causes of fear. Only their ratios matter.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FearWeights {
    /// Of the score, the clock and the opponent.
    #[serde(deserialize_with = "bounds::factor")]
    pub caution: f32,
    /// Of not having the ball.
    #[serde(deserialize_with = "bounds::factor")]
    pub ownership: f32,
    /// Of play near the own goal.
    #[serde(deserialize_with = "bounds::factor")]
    pub safety: f32,
}

/// A liking for each action, where a goal is worth 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Appetites {
    /// For playing the ball on to itself.
    #[serde(deserialize_with = "bounds::offset")]
    pub dribble: f32,
    /// For playing it to a team-mate.
    #[serde(deserialize_with = "bounds::offset")]
    pub pass: f32,
    /// For shooting at goal.
    #[serde(deserialize_with = "bounds::offset")]
    pub shoot: f32,
    /// For sending it away.
    #[serde(deserialize_with = "bounds::offset")]
    pub clear: f32,
}

impl Personality {
    /// Reads `personalities/<name>.toml`. `key` is the setting that asked for it.
    pub fn load(data: &DataFiles, name: &str, key: &str) -> Result<Self, InputError> {
        data.load("personalities", name, key, |personality: Self| {
            let FearWeights { caution, ownership, safety } = personality.fear;
            InputError::check("fear (the sum of its weights)", caution + ownership + safety, 0.01..=60.0)?;
            personality.fixed_fear.map_or(Ok(()), |fear| InputError::check("fixed_fear", fear, 0.0..=1.0))?;
            let Some(names) = &personality.strategies else { return Ok(personality) };
            let known = Strategy::load_all(data)?;
            let known = || known.iter().filter(|strategy| strategy.fear.is_some()).map(|strategy| &strategy.name);
            InputError::check("strategies (how many)", names.len(), 1..=Strategy::MOST)?;
            match names.iter().find(|&name| known().all(|known| known != name)) {
                Some(name) if data.names("strategies").any(|file| file == name) => {
                    Err(InputError::at("strategies", format!("`{name}` has no `fear`, so only a formula can use it")))
                }
                Some(name) => Err(InputError::unknown("strategies", name, known())),
                None => Ok(personality),
            }
        })
    }

    /// Those of the strategies that it blends.
    pub fn pick(&self, all: &[Strategy]) -> Vec<Strategy> {
        let is_listed = |name| self.strategies.as_ref().is_none_or(|names| names.contains(name));
        all.iter().filter(|strategy| strategy.fear.is_some() && is_listed(&strategy.name)).cloned().collect()
    }
}

/// A file in `difficulties/`. It changes what a team decides and how soon, and never its bodies or its senses.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    /// Seconds before a robot sets off for the ball, and again before it goes in to kick.
    #[serde(deserialize_with = "bounds::factor")]
    pub reaction: f32,
    /// The most power that it asks for along a path.
    #[serde(deserialize_with = "bounds::part")]
    pub pace: f32,
    /// The most that it misjudges its aim by, in radians.
    #[serde(deserialize_with = "bounds::angle")]
    pub misjudgement: f32,
    /// The files of the kicks that it knows besides the lunge.
    pub kicks: Vec<String>,
    /// How its keeper decides.
    pub keeper: Keeping,
}

/// The keys under a difficulty's `keeper`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keeping {
    /// Its own reaction to a loose ball, in seconds.
    #[serde(deserialize_with = "bounds::factor")]
    pub reaction: f32,
    /// Seconds before it answers a shot.
    #[serde(deserialize_with = "bounds::factor")]
    pub reflex: f32,
    /// How far it comes out to narrow the angle, as a share of its area's depth.
    #[serde(deserialize_with = "bounds::share")]
    pub coming_out: f32,
}

impl Difficulty {
    /// Reads `difficulties/<name>.toml`. `key` is the setting that asked for it.
    pub fn load(data: &DataFiles, name: &str, key: &str) -> Result<Self, InputError> {
        data.load("difficulties", name, key, |difficulty: Self| {
            InputError::check("misjudgement", difficulty.misjudgement.to_degrees().round(), 0.0..=90.0)?;
            let known = BTreeSet::from(Kick::ALL.map(Kick::file));
            match difficulty.kicks.iter().find(|name| !known.contains(name.as_str())) {
                Some(name) => Err(InputError::unknown("kicks", name, known)),
                None => Ok(difficulty),
            }
        })
    }

    /// Whether it knows this kick.
    pub fn knows(&self, kick: Kick) -> bool {
        kick == Kick::Lunge || self.kicks.iter().any(|name| name == kick.file())
    }
}
