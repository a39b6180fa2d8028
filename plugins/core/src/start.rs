//! A situation that a match begins from.

use bevy_reflect::Reflect;
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{InputError, League, MAX_TEAM_SIZE, Pose2, RobotSpec, Shape, Xy};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{RobotId, Team};

const MAX_BALL_SPEED: f32 = 10.0;
const MAX_BALL_HEIGHT: f32 = 5.0;
const MAX_GOALS: u32 = 1000;

/// The keys under `start`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The ball.
    pub ball: BallStart,
    /// The team that touched it last.
    pub last_touch: Option<Team>,
    /// The only robots in the match.
    pub robots: Vec<RobotStart>,
    /// The goals so far, home first.
    #[serde(deserialize_with = "exactly")]
    pub score: [u32; 2],
    /// The half: 1, 2, or 3 for a shoot-out. The first if unset.
    pub half: Option<u8>,
    /// Seconds of play left in it; all of them if unset.
    pub remaining: Option<f32>,
}

/// How the ball starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct BallStart {
    /// Its centre. A height below its radius puts it on the carpet.
    #[serde(deserialize_with = "exactly")]
    pub position: [f32; 3],
    /// Its velocity. On the carpet, it starts rolling.
    #[serde(deserialize_with = "exactly")]
    pub velocity: [f32; 3],
}

/// Where a robot starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(deny_unknown_fields)]
pub struct RobotStart {
    /// Its team.
    pub team: Team,
    /// Its number. Number 1 keeps goal.
    pub number: u8,
    /// Its x, y and heading.
    #[serde(deserialize_with = "exactly")]
    pub pose: [f32; 3],
}

/// Serde's own reader of arrays drops any numbers that are left over, which would hide a decimal comma.
fn exactly<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(input: D) -> Result<[T; N], D::Error> {
    let numbers = Vec::deserialize(input)?;
    numbers
        .try_into()
        .map_err(|numbers: Vec<_>| serde::de::Error::custom(format!("must have {N} numbers, not {}", numbers.len())))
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
    pub(crate) fn check(&self, league: &League, spec: &RobotSpec, half: f32) -> Result<(), InputError> {
        self.score.iter().try_for_each(|&goals| InputError::check("start.score", goals, 0..=MAX_GOALS))?;
        self.half.map_or(Ok(()), |half| InputError::check("start.half", half, 1..=3))?;
        self.remaining.map_or(Ok(()), |seconds| InputError::check("start.remaining", seconds, 0.1..=half))?;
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
