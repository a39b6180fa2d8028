//! An omnidirectional trot: each paw follows a path over the ground, and inverse kinematics follows the paw.

use std::f32::consts::PI;

use nalgebra::{Isometry3, Vector3};
use robosoccer_core::Walk;
use robosoccer_model::frame::{Ground, Trunk};
use robosoccer_model::{GaitSpec, LEGS, LegPair, Pose3, RobotSpec, TopSpeeds, Xy};

use crate::reach;

/// Where each leg is in its step when the cycle starts. Diagonal legs go together.
const PHASES: [f32; LEGS] = [0.0, 0.5, 0.5, 0.0];
/// A robot that is told to stand stops stepping once its paws are this near their places, in metres.
const SETTLED: f32 = 0.002;

/// The state of a walk.
#[derive(Clone, Debug)]
pub struct Trot {
    /// How far through the cycle it is, from 0 to 1.
    phase: f32,
    speed: Walk,
    paws: [Xy<Ground>; LEGS],
    angles: [[f32; 3]; LEGS],
    ground_to_trunk: Pose3<Ground, Trunk>,
    all_down: bool,
}

impl Trot {
    /// Standing still.
    pub fn new(robot: &RobotSpec, gait: &GaitSpec) -> Self {
        let (front, rear) = (robot.limbs[0].shoulder, robot.limbs[2].shoulder);
        let pitch = ((gait.rear.height - gait.front.height) / (front.x - rear.x)).clamp(-0.5, 0.5).asin();
        let height = gait.front.height + front.x * pitch.sin() - front.z * pitch.cos();
        let ground_to_trunk = Pose3::new(Isometry3::new(Vector3::z() * height, Vector3::y() * pitch).inverse());
        let paws = std::array::from_fn(|leg| home(robot, gait, leg, 0.0));
        let angles = std::array::from_fn(|leg| {
            reach(&robot.limbs[leg], ground_to_trunk * paws[leg].at_height(robot.paw_radius), robot.rest()[leg])
        });
        Self { phase: 0.0, speed: Walk::default(), paws, angles, ground_to_trunk, all_down: true }
    }

    /// The legs' angles.
    pub fn angles(&self) -> [[f32; 3]; LEGS] {
        self.angles
    }

    /// The speed that it is stepping for.
    pub fn speed(&self) -> Walk {
        self.speed
    }

    /// Whether every paw is on the ground, so that another motion can take the legs.
    pub fn all_down(&self) -> bool {
        self.all_down
    }

    /// Walks on for `seconds`. Says whether it is now at the wanted speed, or as near as the gait allows.
    pub fn step(&mut self, robot: &RobotSpec, gait: &GaitSpec, wanted: Walk, seconds: f32) -> bool {
        let wanted = within(wanted, &gait.top_speed);
        self.speed = ramped(self.speed, wanted, &gait.top_speed, seconds / gait.ramp);
        let is_home = |leg: usize| self.paws[leg].distance(home(robot, gait, leg, 0.0)) < SETTLED;
        if self.all_down && self.speed == Walk::default() && (0..LEGS).all(is_home) {
            return true;
        }
        let advance = seconds / gait.period;
        let (before, after) = (self.phase, self.phase + advance);
        self.phase = after.fract();
        self.all_down = (after * 2.0).floor() > (before * 2.0).floor();
        for (leg, offset) in PHASES.into_iter().enumerate() {
            let lift = self.move_paw(robot, gait, leg, (before + offset).fract(), advance);
            let target = self.ground_to_trunk * self.paws[leg].at_height(robot.paw_radius + lift);
            self.angles[leg] = reach(&robot.limbs[leg], target, robot.rest()[leg]);
        }
        self.speed == wanted
    }

    /// Moves one paw on from `phase` by `advance`, and gives its height.
    fn move_paw(&mut self, robot: &RobotSpec, gait: &GaitSpec, leg: usize, phase: f32, advance: f32) -> f32 {
        let stride = self.speed.scaled(&gait.stride);
        // How far the trunk goes over a point of the ground in one period.
        let travel = |point: Xy<Ground>| (stride.velocity + point.left() * stride.turn) * gait.period;
        let [from, to] =
            [phase, phase + advance].map(|phase| ((phase - gait.duty) / (1.0 - gait.duty)).clamp(0.0, 1.0));
        let paw = &mut self.paws[leg];
        if to > from {
            let home = home(robot, gait, leg, self.speed.velocity.x);
            let landing = home + travel(home) * (gait.duty / 2.0);
            let eased = |share: f32| share - gait.easing * (2.0 * PI * share).sin() / (2.0 * PI);
            let still_to_go = (1.0 - eased(to)) / (1.0 - eased(from)).max(f32::EPSILON);
            *paw = landing + (*paw - landing) * still_to_go.clamp(0.0, 1.0);
        }
        *paw = *paw - travel(*paw) * (advance - (to - from) * (1.0 - gait.duty));
        pair(gait, leg).lift * (PI * to).sin()
    }
}

fn pair(gait: &GaitSpec, leg: usize) -> &LegPair {
    if leg < LEGS / 2 { &gait.front } else { &gait.rear }
}

/// The middle of a paw's stride, at this forward speed.
fn home(robot: &RobotSpec, gait: &GaitSpec, leg: usize, forward: f32) -> Xy<Ground> {
    let (hip, pair) = (robot.limbs[leg].shoulder, pair(gait, leg));
    Xy::new(hip.x + pair.ahead + pair.lead * forward, hip.y + pair.outward * hip.y.signum())
}

/// Scales a walk down to the ellipsoid through the top speeds.
fn within(walk: Walk, top: &TopSpeeds) -> Walk {
    let Walk { velocity, turn } = walk;
    let effort = (velocity.x / top.along(velocity.x)).hypot(velocity.y / top.sideways).hypot(turn / top.turn);
    Walk { velocity: velocity / effort.max(1.0), turn: turn / effort.max(1.0) }
}

/// Changes each speed by no more than `share` of its top.
fn ramped(from: Walk, to: Walk, top: &TopSpeeds, share: f32) -> Walk {
    let toward = |from: f32, to: f32, top: f32| to.clamp(from - top * share, from + top * share);
    Walk::new(
        toward(from.velocity.x, to.velocity.x, top.forward),
        toward(from.velocity.y, to.velocity.y, top.sideways),
        toward(from.turn, to.turn, top.turn),
    )
}
