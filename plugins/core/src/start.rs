//! A situation that a match begins from.

use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{InputError, League, MAX_TEAM_SIZE, Pose2, RobotSpec, Shape, Xy};
use serde::{Deserialize, Deserializer};

use crate::{RobotId, Team};

const MAX_BALL_SPEED: f32 = 10.0;
const MAX_BALL_HEIGHT: f32 = 5.0;

/// The keys under `start`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The ball.
    pub ball: BallStart,
    /// The team that touched it last.
    pub last_touch: Option<Team>,
    /// The only robots in the match.
    pub robots: Vec<RobotStart>,
}

/// How the ball starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BallStart {
    /// Its centre. A height below its radius puts it on the carpet.
    #[serde(deserialize_with = "three")]
    pub position: [f32; 3],
    /// Its velocity. On the carpet, it starts rolling.
    #[serde(deserialize_with = "three")]
    pub velocity: [f32; 3],
}

/// Where a robot starts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RobotStart {
    /// Its team.
    pub team: Team,
    /// Its number. Number 1 keeps goal.
    pub number: u8,
    /// Its x, y and heading.
    #[serde(deserialize_with = "three")]
    pub pose: [f32; 3],
}

/// Serde's own reader of arrays drops any numbers beyond the third, which would hide a decimal comma.
fn three<'de, D: Deserializer<'de>>(input: D) -> Result<[f32; 3], D::Error> {
    let numbers = Vec::deserialize(input)?;
    numbers
        .try_into()
        .map_err(|numbers: Vec<_>| serde::de::Error::custom(format!("must have 3 numbers, not {}", numbers.len())))
}

impl RobotStart {
    /// Which robot it is.
    pub fn id(&self) -> RobotId {
        RobotId { team: self.team, number: self.number }
    }

    /// Where it stands.
    pub fn ground_to_pitch(&self) -> Pose2<Ground, Pitch> {
        let [x, y, heading] = self.pose;
        Pose2::new(Xy::new(x, y), heading)
    }
}

impl Start {
    pub(crate) fn check(&self, league: &League, spec: &RobotSpec) -> Result<(), InputError> {
        let on_carpet = |key: &str, [x, y, _]: [f32; 3]| {
            let (end, side) = (league.pitch.carpet_length / 2.0, league.pitch.carpet_width / 2.0);
            let problem = format!("({x}, {y}) is off the carpet; x must be within ±{end} and y within ±{side}");
            league.pitch.on_carpet(Xy::new(x, y)).then_some(()).ok_or_else(|| InputError::at(key, problem))
        };
        on_carpet("start.ball.position", self.ball.position)?;
        InputError::check("start.ball.position[2]", self.ball.position[2], 0.0..=MAX_BALL_HEIGHT)?;
        let speed = self.ball.velocity.iter().map(|part| part * part).sum::<f32>().sqrt();
        InputError::check("start.ball.velocity (its length)", speed, 0.0..=MAX_BALL_SPEED)?;
        let width = match spec.trunk.shape {
            Shape::Box { size, .. } => size.y,
            Shape::Capsule(rod) => 2.0 * rod.radius,
        };
        for (index, robot) in self.robots.iter().enumerate() {
            let key = format!("start.robots[{index}]");
            InputError::check(format!("{key}.number"), robot.number, 1..=MAX_TEAM_SIZE)?;
            on_carpet(&format!("{key}.pose"), robot.pose)?;
            InputError::check(format!("{key}.pose[2]"), robot.pose[2], -7.0..=7.0)?;
            for earlier in &self.robots[..index] {
                if earlier.id() == robot.id() {
                    return Err(InputError::at(
                        key,
                        format!("{} is listed twice; each robot may be listed once", robot.id()),
                    ));
                }
                if earlier.ground_to_pitch().position.distance(robot.ground_to_pitch().position) < width {
                    return Err(InputError::at(
                        key,
                        format!("stands inside {}; robots must be {width} m apart or more", earlier.id()),
                    ));
                }
            }
        }
        Ok(())
    }
}
