//! The lines of a trace. Outside tools rely on these names and meanings.

use robosoccer_core::{Match, Penalty, Phase, PoseBelief, RobotId, Team, Teams, WorldModel};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Anatomy, LEGS, Xyz};
use robosoccer_referee::Event;
use robosoccer_tactics::{Assignment, Emotion};
use robosoccer_world::RobotBody;
use serde::ser::Error;
use serde::{Serialize, Serializer};

/// Poses are written to a tenth of a millimetre or of a milliradian.
const STEPS_PER_UNIT: f32 = 1e4;

#[derive(Serialize)]
pub struct Header<'a> {
    format: &'static str,
    version: u32,
    seed: u64,
    league: &'a str,
    pitch: PitchSize,
    ball_radius: f32,
}

#[derive(Serialize)]
struct PitchSize {
    length: f32,
    width: f32,
    goal_width: f32,
    goal_height: f32,
}

impl<'a> Header<'a> {
    pub fn new(setup: &'a Match) -> Self {
        let pitch = &setup.league.pitch;
        Self {
            format: "robosoccer-trace",
            version: 1,
            seed: setup.settings.seed,
            league: &setup.settings.league,
            pitch: PitchSize {
                length: pitch.length,
                width: pitch.width,
                goal_width: pitch.goal_width,
                goal_height: pitch.goal_height,
            },
            ball_radius: setup.league.ball.radius,
        }
    }
}

#[derive(Serialize)]
pub struct Frame<'a> {
    pub t: f64,
    pub state: Phase,
    pub half: u8,
    pub score: Teams<u32>,
    pub ball: [Rounded; 3],
    pub robots: Vec<Robot>,
    pub events: &'a [Event],
}

#[derive(Serialize)]
pub struct Robot {
    team: Team,
    number: u8,
    position: [Rounded; 3],
    heading: Rounded,
    upright: bool,
    penalized: bool,
    feet: Feet,
    belief: Option<Belief>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tactics: Option<Tactics>,
}

/// The ends of all four limbs, of which only the feet are written.
struct Feet([[Rounded; 3]; LEGS], Anatomy);

impl Serialize for Feet {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0[self.1.feet()].serialize(out)
    }
}

#[derive(Serialize)]
struct Tactics {
    fear: Rounded,
    role: String,
}

/// What a frame reads of a robot.
pub type RobotParts<'a> = (
    &'a RobotId,
    &'a RobotBody,
    &'a Penalty,
    Option<(&'a PoseBelief, &'a WorldModel)>,
    Option<(&'a Emotion, &'a Assignment)>,
);

#[derive(Serialize)]
struct Belief {
    pose: [Rounded; 3],
    ball: Option<[Rounded; 2]>,
}

impl Belief {
    fn new((pose, world): (&PoseBelief, &WorldModel)) -> Self {
        let pose = pose.estimate.ground_to_pitch;
        Self {
            pose: [pose.position.x, pose.position.y, pose.heading].map(Rounded),
            ball: world.known_ball().map(|ball| [ball.position.x, ball.position.y].map(Rounded)),
        }
    }
}

impl Robot {
    pub fn new((id, body, penalty, beliefs, tactics): RobotParts, anatomy: Anatomy) -> Self {
        Self {
            team: id.team,
            number: id.number,
            position: point(body.now.trunk_to_pitch.position()),
            heading: Rounded(body.now.ground_to_pitch().heading),
            upright: body.now.is_upright(),
            penalized: penalty.0.is_some(),
            feet: Feet(body.soles.map(point), anatomy),
            belief: beliefs.map(Belief::new),
            tactics: tactics.map(|(emotion, job)| Tactics { fear: Rounded(emotion.fear), role: job.role.to_string() }),
        }
    }
}

pub fn point(place: Xyz<Pitch>) -> [Rounded; 3] {
    [place.x, place.y, place.z].map(Rounded)
}

pub struct Rounded(f32);

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // Adding zero turns −0 into 0.
        let rounded = (self.0 * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0;
        if rounded.is_finite() { out.serialize_f32(rounded) } else { Err(Error::custom("a pose is not finite")) }
    }
}
