//! Where the time goes: `cargo bench --bench speed --no-default-features [FILTER]`.

mod algorithms;
mod matches;
mod stages;
mod vision;

use std::fmt::{self, Display};

use bevy_robosoccer::core::BodyTier;
use bevy_robosoccer::prelude::*;

/// A tier and a number of robots a side.
#[derive(Clone, Copy)]
struct Kind(BodyTier, u8);

const KINDS: [Kind; 6] = {
    use BodyTier::{Articulated, Rigid};
    [Kind(Articulated, 1), Kind(Articulated, 4), Kind(Articulated, 11), Kind(Rigid, 1), Kind(Rigid, 4), Kind(Rigid, 11)]
};

impl Kind {
    fn tier(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    fn setup(self, half: f32) -> Match {
        let settings =
            MatchSettings { bodies: self.0, size: Some(self.1), half: Some(half), seed: 1000, ..Default::default() };
        Match::new(settings).expect("the settings are valid")
    }

    /// A match that is well into play.
    fn in_play(self) -> Simulation {
        let mut simulation = Simulation::new(self.setup(86_400.0)).expect("its bots are built in");
        simulation.run_for(12.0);
        simulation
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {size}v{size}", self.tier(), size = self.1)
    }
}

fn main() {
    divan::main();
}
