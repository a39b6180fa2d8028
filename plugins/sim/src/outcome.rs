//! How a match ended.

use std::fmt::{self, Display};
use std::time::Duration;

use robosoccer_core::{Team, Teams};
use robosoccer_model::InputError;
use robosoccer_record::{BeliefErrors, Errors};
use serde::Serialize;

use crate::Simulation;

/// The result of one match. It serializes as a line of `robosoccer sim --json`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The match's seed.
    pub seed: u64,
    /// Goals, but for those of a shoot-out.
    pub goals: Teams<u32>,
    /// Goals in the shoot-out, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shootout: Option<Teams<u32>>,
    /// How wrong each team's beliefs were on average, if its bot keeps a map.
    pub errors: Teams<Option<Errors>>,
    /// Simulated seconds, with the stoppages.
    pub sim_seconds: f64,
    /// Real seconds that it took.
    pub wall_seconds: f64,
}

impl Outcome {
    /// The result of a match that has run for `wall` of real time. A match whose physics diverged has none.
    pub fn of(simulation: &Simulation, wall: Duration) -> Result<Self, InputError> {
        let (seed, sim_seconds) = (simulation.setup().settings.seed, simulation.clock().seconds());
        if simulation.has_diverged() {
            let advice = "bring the edited masses, sizes and torques nearer to the built-in ones, or shorten `tick`";
            return Err(InputError::at("", format!("the physics diverged {sim_seconds} s into seed {seed}; {advice}")));
        }
        let (game, errors) = (simulation.game(), simulation.world().get::<BeliefErrors>(simulation.entity()));
        Ok(Self {
            seed,
            goals: game.score,
            shootout: game.shootout,
            errors: Teams(Team::BOTH.map(|team| errors?.mean(team))),
            sim_seconds,
            wall_seconds: wall.as_micros() as f64 / 1e6,
        })
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Teams([home, away]) = self.goals;
        write!(out, "seed {}: home {home} - {away} away", self.seed)?;
        self.shootout.map_or(Ok(()), |Teams([home, away])| write!(out, ", shoot-out {home} - {away}"))
    }
}
