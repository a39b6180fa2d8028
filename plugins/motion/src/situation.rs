//! What the skills go by.

use robosoccer_core::{BallEstimate, Readings};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Anatomy, GaitSpec, Motions, Pose2, RobotSpec};

/// One robot's data and beliefs, for one tick.
pub struct Situation<'a> {
    pub robot: &'a RobotSpec,
    pub gait: &'a GaitSpec,
    pub motions: &'a Motions,
    pub ball_radius: f32,
    /// Seconds for which the rules let it hold the ball.
    pub holding_limit: f32,
    pub readings: &'a Readings,
    /// Where it is, in its frame of one tick ago.
    pub step: Pose2<Ground, Ground>,
    pub ball: Option<BallEstimate>,
    /// Whether the camera took a frame on this tick.
    pub is_frame: bool,
    pub in_play: bool,
    /// The length of the tick.
    pub seconds: f32,
}

impl Situation<'_> {
    pub fn is_biped(&self) -> bool {
        self.robot.anatomy == Anatomy::Biped
    }
}
