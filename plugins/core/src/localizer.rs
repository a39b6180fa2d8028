//! What every method of self-localization takes and gives.

use dyn_clone::DynClone;
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};

use crate::{Accuracy, PoseEstimate};

/// A method of self-localization on a [`Map`](crate::Map). It is not told where it starts.
pub trait Localizer: DynClone + Send + Sync {
    /// Takes in what has happened since the last update, and says where the robot is now.
    fn update(&mut self, evidence: &Evidence) -> PoseEstimate;

    /// The robot has been picked up, and could be anywhere.
    fn forget(&mut self);

    /// Its hypotheses or particles, to show.
    fn guesses(&self) -> Vec<Guess> {
        Vec::new()
    }

    /// The densities of x, y and heading, to plot: each is a line through points of a value and its density.
    fn densities(&self) -> [Vec<[f32; 2]>; 3] {
        Default::default()
    }
}

dyn_clone::clone_trait_object!(Localizer);

/// One place where the robot may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The place. A particle has no spread.
    pub estimate: PoseEstimate,
    /// Its probability.
    pub weight: f32,
}

/// What a robot has felt and seen over a few frames. Every number in it is finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// How it has moved.
    pub movement: Movement,
    /// What it saw on the way, relative to where it is now.
    pub sightings: Vec<Sighting>,
    /// How good those sightings are.
    pub accuracy: Accuracy,
}

/// A stretch of odometry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    /// Where the robot is now, in its frame at the start.
    pub step: Pose2<Ground, Ground>,
    /// The standard deviation of the step, each way.
    pub spread: f32,
    /// The standard deviation of the turn.
    pub heading_spread: f32,
    /// A blocked robot has gone anywhere up to the step, and most likely nowhere.
    pub is_blocked: bool,
}

/// One clue to where a robot is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighting {
    /// A landmark.
    Landmark {
        /// Its index among the map's kinds.
        kind: usize,
        /// Where the camera was.
        from: Xy<Ground>,
        /// Where the landmark seemed to be.
        at: Xy<Ground>,
    },
    /// A stretch of one of the map's lines.
    Line {
        /// Where the camera was.
        from: Xy<Ground>,
        /// Where the stretch seemed to end.
        ends: [Xy<Ground>; 2],
    },
    /// A team-mate saw a robot that may be this one.
    Reported {
        /// Where the team-mate saw it.
        place: Xy<Pitch>,
        /// The standard deviation of that, each way.
        spread: f32,
    },
}
