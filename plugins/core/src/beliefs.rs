//! What a robot has worked out.

use bevy_ecs::prelude::*;
use robosoccer_model::frame::Ground;
use robosoccer_model::{Pose2, Xy};

/// How a robot has moved, going by its legs. It does not notice slipping or being pushed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Odometry {
    /// Where the robot is now, in its frame of one tick ago.
    pub step: Pose2<Ground, Ground>,
    /// Where it is now, in its frame at the camera frame before the latest.
    pub since_frame: Pose2<Ground, Ground>,
    /// Whether it was picked up in that time, so that nothing it remembers is still in place.
    pub lifted_since_frame: bool,
}

/// Where a robot thinks the ball is, if it has seen it lately.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct BallBelief(pub Option<BallEstimate>);

/// The ball, relative to a robot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallEstimate {
    /// Where it is.
    pub position: Xy<Ground>,
    /// Its velocity over the carpet.
    pub velocity: Xy<Ground>,
    /// Seconds since it was seen.
    pub age: f32,
}
