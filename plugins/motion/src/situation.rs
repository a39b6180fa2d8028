//! What the skills go by.

use robosoccer_core::{BallEstimate, Readings};
use robosoccer_model::{GaitSpec, Motions, RobotSpec};

/// One robot's data and beliefs, for one tick.
pub struct Situation<'a> {
    pub robot: &'a RobotSpec,
    pub gait: &'a GaitSpec,
    pub motions: &'a Motions,
    pub ball_radius: f32,
    pub readings: &'a Readings,
    pub ball: Option<BallEstimate>,
    /// Whether the camera took a frame on this tick.
    pub is_frame: bool,
    pub in_play: bool,
    /// The length of the tick.
    pub seconds: f32,
}
