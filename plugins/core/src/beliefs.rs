//! What a robot has worked out.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{BallSpec, Pose2, Xy};
use serde::{Deserialize, Serialize};

/// How a robot has moved, going by its legs. It does not notice slipping or being pushed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Odometry {
    /// Where the robot is now, in its frame of one tick ago.
    pub step: Pose2<Ground, Ground>,
    /// Where it is now, in its frame at the camera frame before the latest.
    pub since_frame: Pose2<Ground, Ground>,
    /// Whether it was picked up in that time, so that nothing it remembers is still in place.
    pub lifted_since_frame: bool,
}

/// Where a robot thinks the ball is by its own sightings alone, if it has seen it lately.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct BallBelief(pub Option<BallEstimate>);

/// The ball, relative to a robot.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct BallEstimate {
    /// Where it is.
    pub position: Xy<Ground>,
    /// Its velocity over the carpet.
    pub velocity: Xy<Ground>,
    /// The standard deviation of its place, each way.
    pub spread: f32,
    /// From 0 to 1: how reliable its latest sightings were.
    pub reliability: f32,
    /// Seconds since it was seen.
    pub age: f32,
}

impl BallEstimate {
    /// If it is coming from ahead: the seconds until it is level with the robot, and how far to the left it is then.
    pub fn arrival(&self) -> Option<(f32, f32)> {
        let seconds = self.position.x / -self.velocity.x;
        (self.velocity.x < 0.0 && seconds >= 0.0).then_some((seconds, self.position.y + self.velocity.y * seconds))
    }
}

/// Where a robot thinks that it is, new on each camera frame.
///
/// Only a robot that has this keeps a map: a bot asks for it with `#[require(PoseBelief)]`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[require(WorldModel, SeenByMates)]
pub struct PoseBelief {
    /// Its best guess.
    pub estimate: PoseEstimate,
    /// What is happening to it.
    pub case: Case,
    /// True while it is lost, and needs to see more landmarks.
    pub wants_closer_look: bool,
}

/// A pose, and how far off it may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct PoseEstimate {
    /// The pose.
    pub ground_to_pitch: Pose2<Ground, Pitch>,
    /// The standard deviation of x and of y.
    pub spread: f32,
    /// The standard deviation of the heading.
    pub heading_spread: f32,
}

impl PoseEstimate {
    /// How far off it puts a thing that the robot sees at this range.
    pub fn spread_at(&self, range: f32) -> f32 {
        (self.spread.powi(2) + (self.heading_spread * range).powi(2)).sqrt()
    }
}

/// What a robot takes to be happening to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum Case {
    /// It goes where its legs take it.
    Free,
    /// Its legs walk, and it does not move.
    Blocked,
    /// It was put down or carried somewhere, and has yet to find out where.
    #[default]
    Kidnapped,
}

/// Where a robot thinks that everything else is, from its own sightings and its team-mates'.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct WorldModel {
    /// Its latest guess at the ball, however old.
    pub ball: Option<Believed>,
    /// Team-mates that it has heard from, by number, and then those that it has only seen.
    pub mates: Vec<Mate>,
    /// Opponents, the most reliable first.
    pub opponents: Vec<Believed>,
}

impl WorldModel {
    /// The ball, unless the guess is too old or too doubtful to act on.
    pub fn known_ball(&self) -> Option<Believed> {
        self.ball.filter(|ball| ball.reliability >= Believed::FAINT)
    }
}

/// Something on the pitch, as a robot believes it to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Believed {
    /// Where it is.
    pub position: Xy<Pitch>,
    /// The ball's velocity. A robot is taken to be still.
    pub velocity: Xy<Pitch>,
    /// The standard deviation of x and of y.
    pub spread: f32,
    /// From 0 to 1: how far to trust that it is there at all. It decays while the thing is unseen.
    pub reliability: f32,
    /// Seconds since it was seen.
    pub age: f32,
}

impl Believed {
    /// Below this reliability, a thing is as good as unknown.
    pub const FAINT: f32 = 0.05;

    /// Where a ball will stop.
    pub fn resting_place(&self, ball: &BallSpec) -> Xy<Pitch> {
        self.position + ball.roll(self.velocity, f32::INFINITY).0
    }
}

/// A team-mate, as a robot believes it to be.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Mate {
    /// Its number, if it has been heard from: a camera can't read one.
    pub number: Option<u8>,
    /// Where it is.
    pub place: Believed,
    /// False if it says that it is penalized, down or lost.
    pub can_play: bool,
}

/// Where team-mates have just said that they saw this robot. Its localizer takes these in on the next frame.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct SeenByMates(pub Vec<Believed>);
