//! The numbers that shape a walk.

use serde::Deserialize;

use crate::{Anatomy, DataFiles, InputError, Stepping, bounds};

/// A file in `gaits/`: a trot, in which diagonal legs step together, or a biped's march.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GaitSpec {
    /// Seconds for each leg to step once. Too short and the joints can't lift the paws; too long and the trunk rocks.
    #[serde(deserialize_with = "bounds::brief")]
    pub period: f32,
    /// The share of a period that a paw spends on the ground. Too much leaves no time to swing it forward.
    #[serde(deserialize_with = "bounds::duty")]
    pub duty: f32,
    /// How far a swinging paw eases in and out. Too much asks more speed of the joints than they have.
    #[serde(deserialize_with = "bounds::share")]
    pub easing: f32,
    front: Option<LegPair>,
    rear: Option<LegPair>,
    biped: Option<Stepping>,
    /// The fastest that it may be told to go.
    pub top_speed: TopSpeeds,
    /// How much faster than the wanted speed the paws move, to make up for what is lost. Too much overshoots.
    pub stride: TopSpeeds,
    /// Seconds from standing to top speed. Too few and it slips or trips.
    #[serde(deserialize_with = "bounds::brief")]
    pub ramp: f32,
    /// How it walks up to the ball.
    pub approach: Approach,
}

impl GaitSpec {
    /// Reads `gaits/<name>.toml`. `key` is the setting that named it.
    pub fn load(data: &DataFiles, name: &str, key: &str) -> Result<Self, InputError> {
        data.load("gaits", name, key, |gait: Self| match (gait.front, gait.rear, &gait.biped) {
            (Some(_), Some(_), None) => Ok(gait),
            (None, None, Some(stepping)) => stepping.check().map(|()| gait),
            _ => Err(InputError::at("", "must have both `front` and `rear`, for a quadruped, or else `biped`")),
        })
    }

    /// The same, for a robot of this build.
    pub fn load_for(anatomy: Anatomy, data: &DataFiles, name: &str, key: &str) -> Result<Self, InputError> {
        let gait = Self::load(data, name, key)?;
        let problem =
            || InputError::at(key, format!("`{name}` is a gait for another number of legs than the robot has"));
        (gait.biped.is_some() == (anatomy == Anatomy::Biped)).then_some(gait).ok_or_else(problem)
    }

    /// How the legs move.
    pub fn footwork(&self) -> Footwork<'_> {
        match (self.front, self.rear, &self.biped) {
            (Some(front), Some(rear), _) => Footwork::Trot([front, rear]),
            (.., stepping) => Footwork::March(stepping.as_ref().expect("a gait has one or the other")),
        }
    }
}

/// The part of a gait that depends on the number of legs.
#[derive(Clone, Copy, Debug)]
pub enum Footwork<'a> {
    /// The front pair, and then the rear.
    Trot([LegPair; 2]),
    /// A biped's.
    March(&'a Stepping),
}

/// Where the left paw of a pair stands and how it steps, in metres.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegPair {
    /// Ahead of the hip. Too much loads the other pair.
    #[serde(deserialize_with = "bounds::offset")]
    pub ahead: f32,
    /// Outward from the hip. Too much loads the spread joint.
    #[serde(deserialize_with = "bounds::offset")]
    pub outward: f32,
    /// The hip's height. Too much shortens the stride, and lets the ball roll under the chest.
    #[serde(deserialize_with = "bounds::part")]
    pub height: f32,
    /// How high a swinging paw rises. Too much slows the swing.
    #[serde(deserialize_with = "bounds::part")]
    pub lift: f32,
    /// How far the paw stands further ahead for each m/s of forward speed. Too much pitches the trunk.
    #[serde(deserialize_with = "bounds::offset")]
    pub lead: f32,
}

/// One number for each way of moving: m/s, and rad/s for turning.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopSpeeds {
    /// Straight ahead.
    #[serde(deserialize_with = "bounds::rate")]
    pub forward: f32,
    /// Straight back.
    #[serde(deserialize_with = "bounds::rate")]
    pub back: f32,
    /// To either side.
    #[serde(deserialize_with = "bounds::rate")]
    pub sideways: f32,
    /// On the spot.
    #[serde(deserialize_with = "bounds::rate")]
    pub turn: f32,
}

/// How a robot walks round the ball and up to it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Approach {
    /// The distance at which it circles the ball. Too little and its paws knock the ball; too much is slow.
    #[serde(deserialize_with = "bounds::part")]
    pub orbit: f32,
    /// It closes in once it is within this many radians of the line of the kick. Too many and it comes in askew.
    #[serde(deserialize_with = "bounds::rate")]
    pub funnel: f32,
    /// The m/s that it asks for each metre still to go. Too much overshoots.
    #[serde(deserialize_with = "bounds::factor")]
    pub walk_gain: f32,
    /// The rad/s that it asks for each radian still to turn. Too much wags.
    #[serde(deserialize_with = "bounds::factor")]
    pub turn_gain: f32,
    /// How far it may face away from the ball to go round it forwards, in radians. Too much loses sight of the ball.
    #[serde(deserialize_with = "bounds::factor")]
    pub sidelong: f32,
}

impl TopSpeeds {
    /// `forward` or `back`, whichever goes with this speed.
    pub fn along(&self, forward: f32) -> f32 {
        if forward < 0.0 { self.back } else { self.forward }
    }
}
