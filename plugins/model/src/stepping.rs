//! The numbers that shape a biped's steps, and keep it on its feet.

use serde::Deserialize;

use crate::{InputError, bounds};

/// The `biped` table of a gait. Metres, seconds and radians.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stepping {
    /// The height of the trunk's centre. Too much straightens the knees, which then can't lift a foot in time.
    #[serde(deserialize_with = "bounds::part")]
    pub height: f32,
    /// How far the middle of a sole stands ahead of the trunk's centre, and how much further for each m/s.
    #[serde(deserialize_with = "bounds::gains")]
    pub ahead: [f32; 2],
    /// How far the trunk leans forward, and how much further for each m/s.
    #[serde(deserialize_with = "bounds::gains")]
    pub lean: [f32; 2],
    /// How far each foot stands to the side. Too much rocks the trunk.
    #[serde(deserialize_with = "bounds::part")]
    pub apart: f32,
    /// How far the toes point outward. Too little leaves the hips no room to turn them in.
    #[serde(deserialize_with = "bounds::share")]
    pub splay: f32,
    /// How high a swinging foot rises. Too much asks more speed of the knee than it has.
    #[serde(deserialize_with = "bounds::part")]
    pub lift: f32,
    /// How far the trunk sways toward the foot that bears it. Too much throws it over that foot.
    #[serde(deserialize_with = "bounds::offset")]
    pub sway: f32,
    /// How far the feet land behind for each m/s² of speeding up. Too much pitches it forward as it sets off.
    #[serde(deserialize_with = "bounds::offset")]
    pub thrust: f32,
    /// How far an arm swings for each metre that the other side's foot is ahead. Too much twists the feet on the carpet.
    #[serde(deserialize_with = "bounds::gain")]
    pub arm_swing: f32,
    /// How much a step slows for each radian that the trunk tips over the foot that bears it. Too much stalls the walk.
    #[serde(deserialize_with = "bounds::gain")]
    pub waiting: f32,
    /// How much of its speed it gives up for each radian that it tips. Too much makes it slow.
    #[serde(deserialize_with = "bounds::factor")]
    pub caution: f32,
    /// The answer to tipping forward or back.
    pub pitch: Balance,
    /// The answer to tipping to a side.
    pub roll: Balance,
    /// The PD controllers of the legs' joints.
    pub tracking: Tracking,
}

/// Each is a pair: for a radian of tilt, and for a rad/s of tipping. Too much of any makes the robot shake.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Balance {
    /// How far the ankle that bears the robot turns against it.
    #[serde(deserialize_with = "bounds::gains")]
    pub ankle: [f32; 2],
    /// How far the swinging foot reaches out to catch it.
    #[serde(deserialize_with = "bounds::gains")]
    pub catch: [f32; 2],
    /// How far the swinging leg turns back about its hip, which keeps the foot clear of the carpet.
    #[serde(deserialize_with = "bounds::gains")]
    pub hips: [f32; 2],
}

/// What speed a leg's joint is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tracking {
    /// In rad/s for each radian of error. Much over one in a control frame overshoots.
    pub proportional: f32,
    /// For each rad/s at which the error grows. Too much makes the joint buzz.
    pub derivative: f32,
    /// Whether the robot's network adds to that.
    pub network: bool,
}

impl Stepping {
    pub(crate) fn check(&self) -> Result<(), InputError> {
        InputError::check("biped.tracking.proportional", self.tracking.proportional, 1.0..=1000.0)?;
        InputError::check("biped.tracking.derivative", self.tracking.derivative, -1.0..=1.0)
    }
}
