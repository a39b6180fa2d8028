//! What a robot of one body needs to know of the jointed one that it stands in for.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::frame::Ground;
use crate::{DataFiles, InputError, Kick, Motions, RobotSpec, TopSpeeds, Xy, bounds};

/// A file in `rigid/`. The lab's `measure` command writes it from trials of the jointed robot.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RigidSpec {
    /// The [`checksum`](Self::checksum) of what was measured.
    pub measured_from: String,
    /// How fast the trunk goes, as a share of the speed that the gait steps for.
    pub speed: TopSpeeds,
    /// Seconds by which the trunk's speed trails the gait's.
    #[serde(deserialize_with = "bounds::share")]
    pub lag: f32,
    /// The force that stops it walking, in newtons.
    #[serde(deserialize_with = "bounds::rate")]
    pub traction: f32,
    /// The force that shifts it when it stands, in newtons.
    #[serde(deserialize_with = "bounds::rate")]
    pub grip: f32,
    /// How far its speeds stray.
    pub slip: Slip,
    /// By the name of each motion's file.
    kicks: BTreeMap<String, RigidKick>,
}

/// Standard deviations over [`Slip::SECONDS`], for each m/s at which the paws go.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slip {
    /// Of the velocity along each axis, in m/s.
    #[serde(deserialize_with = "bounds::share")]
    pub walk: f32,
    /// Of the turn, in rad/s.
    #[serde(deserialize_with = "bounds::factor")]
    pub turn: f32,
}

impl Slip {
    /// How long one slip lasts.
    pub const SECONDS: f32 = 0.44;
}

/// What a kick does to the ball.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RigidKick {
    /// The middle of the ellipse in which it meets the ball's centre.
    #[serde(deserialize_with = "bounds::place")]
    pub centre: Xy<Ground>,
    /// The half axes of that ellipse.
    #[serde(deserialize_with = "bounds::extent")]
    pub reach: Xy<Ground>,
    /// Seconds from its start until it meets the ball, at no power, at half and at full.
    #[serde(deserialize_with = "bounds::ranges")]
    pub delay: [f32; 3],
    /// How far the ball then rolls, at those powers.
    #[serde(deserialize_with = "bounds::ranges")]
    pub range: [f32; 3],
    /// The standard deviations of those ranges.
    #[serde(deserialize_with = "bounds::ranges")]
    pub scatter: [f32; 3],
    /// The share of its range that it loses at the ellipse's edge.
    #[serde(deserialize_with = "bounds::share")]
    pub fading: f32,
    /// The way that a ball at `centre` goes, in radians anticlockwise from ahead.
    #[serde(deserialize_with = "bounds::bearing")]
    pub direction: f32,
    /// How much further round one at the ellipse's left edge goes.
    #[serde(deserialize_with = "bounds::bearing")]
    pub veer: f32,
    /// The standard deviation of the way that it goes.
    #[serde(deserialize_with = "bounds::angle")]
    pub spread: f32,
}

impl RigidSpec {
    /// Reads `rigid/<robot>.toml`, which must have each of these kicks.
    pub fn load(data: &DataFiles, robot: &str, motions: &Motions) -> Result<Self, InputError> {
        let advice = "measure the jointed robot with `robosoccer_lab measure --assets DIR`";
        let place = format!("rigid/{robot}.toml");
        data.get(&place).ok_or_else(|| InputError::file(&place, format!("is missing; {advice}")))?;
        data.load("rigid", robot, "bodies", |spec: Self| {
            match motions.kicks().find(|(kick, _)| !spec.kicks.contains_key(kick.file())) {
                Some((kick, _)) => {
                    Err(InputError::at(format!("kicks.{}", kick.file()), format!("is missing; {advice}")))
                }
                None => Ok(spec),
            }
        })
    }

    /// That of the files which decide how this robot moves: its own, its gait's and its motions.
    pub fn checksum(data: &DataFiles, name: &str, robot: &RobotSpec) -> String {
        let starts = [format!("robots/{name}.toml"), format!("gaits/{}.toml", robot.gait), format!("motions/{name}/")];
        data.checksum(|place| starts.iter().any(|start| place.starts_with(start)))
    }

    /// What this kick does, if it has been measured.
    pub fn kick(&self, kick: Kick) -> Option<RigidKick> {
        let (&file, side) = (self.kicks.get(kick.file())?, if kick.is_mirrored() { -1.0 } else { 1.0 });
        Some(RigidKick {
            centre: Xy::new(file.centre.x, side * file.centre.y),
            direction: side * file.direction,
            ..file
        })
    }
}
