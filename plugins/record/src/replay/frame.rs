//! One instant of a replay, as it is stored. Saved files rely on these names and meanings.

use nalgebra::{Isometry3, Quaternion, UnitQuaternion};
use robosoccer_core::{
    Believed, Case, GameState, Mate, Penalty, PenaltyReason, Phase, PoseBelief, PoseEstimate, Sentence, Team, Teams,
    WorldModel,
};
use robosoccer_model::{LIMBS, MOST_JOINTS, Pose2, Pose3, RobotSpec, Xy, Xyz, blend};
use robosoccer_referee::Event;
use robosoccer_world::{BallPose, RobotPose};
use serde::{Deserialize, Serialize, Serializer};

use crate::format::RobotParts;
use crate::scene::Scene;

/// A number in whole thousandths: of a metre, a radian or a second.
type Milli = i32;

fn pack<const N: usize>(numbers: [f32; N]) -> [Milli; N] {
    // `round` would be a call into the C library for each.
    numbers.map(|number| (number * 1000.0 + 0.5_f32.copysign(number)) as Milli)
}

fn unpack<const N: usize>(numbers: [Milli; N]) -> [f32; N] {
    numbers.map(|number| number as f32 / 1000.0)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub t: f64,
    state: Phase,
    half: u8,
    remaining: Milli,
    golden_goal: bool,
    score: Teams<u32>,
    shootout: Option<Teams<u32>>,
    kick_off: Team,
    ball: Placement,
    /// In the header's order.
    pub robots: Vec<Robot>,
    /// Since the frame before.
    pub events: Vec<Event>,
}

impl Frame {
    pub fn new(scene: &Scene, events: Vec<Event>) -> Self {
        let (game, ball) = (scene.game, scene.ball.now);
        Self {
            t: scene.clock.seconds(),
            state: game.phase,
            half: game.half,
            remaining: pack([game.remaining])[0],
            golden_goal: game.golden_goal,
            score: game.score,
            shootout: game.shootout,
            kick_off: game.kick_off,
            ball: Placement::new(&Isometry3::from_parts(ball.position.vector().into(), ball.rotation)),
            robots: scene.robots().map(|robot| Robot::new(robot, &scene.setup.robot)).collect(),
            events,
        }
    }

    pub fn game(&self) -> GameState {
        GameState {
            phase: self.state,
            half: self.half,
            golden_goal: self.golden_goal,
            score: self.score,
            shootout: self.shootout,
            kick_off: self.kick_off,
            ..GameState::new(unpack([self.remaining])[0])
        }
    }

    /// The ball, `share` of the way to the next frame.
    pub fn ball(&self, next: &Self, share: f32) -> BallPose {
        let pose = self.ball.toward(&next.ball, share);
        BallPose { position: Xyz::from_vector(pose.translation.vector), rotation: pose.rotation }
    }
}

/// A position, and then a quaternion with its scalar last.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Placement([Milli; 3], [Milli; 4]);

impl Placement {
    fn new(pose: &Isometry3<f32>) -> Self {
        Self(pack(pose.translation.vector.into()), pack(pose.rotation.coords.into()))
    }

    fn pose(&self) -> Isometry3<f32> {
        let rotation = UnitQuaternion::try_new(Quaternion::from(unpack(self.1)), 0.5);
        Isometry3::from_parts(unpack(self.0).into(), rotation.unwrap_or_default())
    }

    fn toward(&self, next: &Self, share: f32) -> Isometry3<f32> {
        self.pose().try_lerp_slerp(&next.pose(), share, 1e-6).unwrap_or(self.pose())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Robot {
    trunk: Placement,
    joints: [Joints; LIMBS],
    #[serde(skip_serializing_if = "Option::is_none")]
    penalty: Option<(PenaltyReason, Milli)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fear: Option<Milli>,
    #[serde(skip_serializing_if = "Option::is_none")]
    belief: Option<Belief>,
}

impl Robot {
    fn new((_, body, penalty, beliefs, tactics): RobotParts, spec: &RobotSpec) -> Self {
        Self {
            trunk: Placement::new(&body.now.trunk_to_pitch.isometry),
            joints: std::array::from_fn(|limb| {
                Joints(pack(body.now.angles[limb]), spec.limbs[limb].joints.len() as u8)
            }),
            penalty: penalty.0.map(|sentence| (sentence.reason, pack([sentence.remaining])[0])),
            fear: tactics.map(|(emotion, _)| pack([emotion.fear])[0]),
            belief: beliefs.map(Belief::new),
        }
    }

    /// Its pose, `share` of the way to the next frame.
    pub fn pose(&self, next: &Self, share: f32) -> RobotPose {
        let [from, to] = [self, next].map(|robot| robot.joints.each_ref().map(|limb| unpack(limb.0)));
        let angles = blend(&from, &to, share);
        RobotPose { trunk_to_pitch: Pose3::new(self.trunk.toward(&next.trunk, share)), angles }
    }

    pub fn penalty(&self) -> Penalty {
        Penalty(self.penalty.map(|(reason, remaining)| Sentence { reason, remaining: unpack([remaining])[0] }))
    }

    pub fn fear(&self) -> Option<f32> {
        self.fear.map(|fear| unpack([fear])[0])
    }

    pub fn beliefs(&self) -> Option<(PoseBelief, WorldModel)> {
        self.belief.as_ref().map(Belief::unpack)
    }
}

/// A limb's angles, and how many it has. It is stored as a list of that many.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Milli>")]
struct Joints([Milli; MOST_JOINTS], u8);

impl Serialize for Joints {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0[..self.1.into()].serialize(out)
    }
}

impl TryFrom<Vec<Milli>> for Joints {
    type Error = &'static str;
    fn try_from(angles: Vec<Milli>) -> Result<Self, Self::Error> {
        let mut all = [0; MOST_JOINTS];
        all.get_mut(..angles.len()).ok_or("a limb has too many joints")?.copy_from_slice(&angles);
        Ok(Self(all, angles.len() as u8))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Belief {
    /// Its x, y and heading, and the spreads of place and of heading.
    pose: [Milli; 5],
    case: Case,
    lost: bool,
    ball: Option<Thing>,
    /// Each with its number, and whether it can play.
    mates: Vec<(Option<u8>, bool, Thing)>,
    opponents: Vec<Thing>,
}

impl Belief {
    fn new((pose, world): (&PoseBelief, &WorldModel)) -> Self {
        let PoseEstimate { ground_to_pitch: place, spread, heading_spread } = pose.estimate;
        Self {
            pose: pack([place.position.x, place.position.y, place.heading, spread, heading_spread]),
            case: pose.case,
            lost: pose.wants_closer_look,
            ball: world.ball.as_ref().map(Thing::new),
            mates: world.mates.iter().map(|mate| (mate.number, mate.can_play, Thing::new(&mate.place))).collect(),
            opponents: world.opponents.iter().map(Thing::new).collect(),
        }
    }

    fn unpack(&self) -> (PoseBelief, WorldModel) {
        let [x, y, heading, spread, heading_spread] = unpack(self.pose);
        let estimate = PoseEstimate { ground_to_pitch: Pose2::new(Xy::new(x, y), heading), spread, heading_spread };
        let mates =
            self.mates.iter().map(|&(number, can_play, ref place)| Mate { number, can_play, place: place.unpack() });
        let world = WorldModel {
            ball: self.ball.as_ref().map(Thing::unpack),
            mates: mates.collect(),
            opponents: self.opponents.iter().map(Thing::unpack).collect(),
        };
        (PoseBelief { estimate, case: self.case, wants_closer_look: self.lost }, world)
    }
}

/// A position, a velocity, a spread, a reliability and an age.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Thing([Milli; 7]);

impl Thing {
    fn new(&Believed { position, velocity, spread, reliability, age }: &Believed) -> Self {
        Self(pack([position.x, position.y, velocity.x, velocity.y, spread, reliability, age]))
    }

    fn unpack(&self) -> Believed {
        let [x, y, forward, left, spread, reliability, age] = unpack(self.0);
        Believed { position: Xy::new(x, y), velocity: Xy::new(forward, left), spread, reliability, age }
    }
}
