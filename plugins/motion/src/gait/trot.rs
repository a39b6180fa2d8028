//! A quadruped's trot, in which diagonal legs step together.

use nalgebra::{Isometry3, Vector3};
use robosoccer_core::Walk;
use robosoccer_model::frame::{Ground, Trunk};
use robosoccer_model::{GaitSpec, LEGS, LegPair, LimbAngles, Pose3, RobotSpec, Xy};

use super::Cycle;
use crate::reach;

/// The half of the cycle in which each leg is on the ground.
const HALVES: [usize; LEGS] = [0, 1, 1, 0];
/// A robot that is told to stand stops stepping once its paws are this near their places, in metres.
const SETTLED: f32 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Trot {
    pairs: [LegPair; 2],
    paws: [Xy<Ground>; LEGS],
    ground_to_trunk: Pose3<Ground, Trunk>,
}

impl Trot {
    pub fn new(robot: &RobotSpec, pairs: [LegPair; 2]) -> Self {
        let (front, rear) = (robot.limbs[0].shoulder(), robot.limbs[2].shoulder());
        let pitch = ((pairs[1].height - pairs[0].height) / (front.x - rear.x)).clamp(-0.5, 0.5).asin();
        let height = pairs[0].height + front.x * pitch.sin() - front.z * pitch.cos();
        let ground_to_trunk = Pose3::new(Isometry3::new(Vector3::z() * height, Vector3::y() * pitch).inverse());
        Self { pairs, paws: std::array::from_fn(|leg| home(robot, &pairs, leg, 0.0)), ground_to_trunk }
    }

    pub fn standing(&self, robot: &RobotSpec) -> [LimbAngles; LEGS] {
        std::array::from_fn(|leg| self.leg(robot, leg, 0.0))
    }

    /// Gives the legs' angles, unless it stands still.
    pub fn step(
        &mut self,
        cycle: &mut Cycle,
        robot: &RobotSpec,
        gait: &GaitSpec,
        seconds: f32,
    ) -> Option<[LimbAngles; LEGS]> {
        let is_home = |leg: usize| self.paws[leg].distance(home(robot, &self.pairs, leg, 0.0)) < SETTLED;
        if cycle.all_down && cycle.speed == Walk::default() && (0..LEGS).all(is_home) {
            return None;
        }
        let (swings, stride) = (cycle.advance(seconds / gait.period, gait), cycle.speed.scaled(&gait.stride));
        // How far the trunk goes over a point of the ground in one period.
        let travel = |point: Xy<Ground>| (stride.velocity + point.left() * stride.turn) * gait.period;
        Some(std::array::from_fn(|leg| {
            let (paw, swing) = (&mut self.paws[leg], swings[HALVES[leg]]);
            if let Some(still_to_go) = swing.still_to_go {
                let home = home(robot, &self.pairs, leg, cycle.speed.velocity.x);
                let landing = home + travel(home) * (gait.duty / 2.0);
                *paw = landing + (*paw - landing) * still_to_go;
            }
            *paw = *paw - travel(*paw) * swing.planted;
            self.leg(robot, leg, self.pairs[leg / 2].lift * swing.height)
        }))
    }

    fn leg(&self, robot: &RobotSpec, leg: usize, lift: f32) -> LimbAngles {
        let target = self.ground_to_trunk * self.paws[leg].at_height(robot.paw_radius + lift);
        reach(&robot.limbs[leg], target, robot.limbs[leg].rest())
    }
}

/// The middle of a paw's stride, at this forward speed.
fn home(robot: &RobotSpec, pairs: &[LegPair; 2], leg: usize, forward: f32) -> Xy<Ground> {
    let (hip, pair) = (robot.limbs[leg].shoulder(), &pairs[leg / 2]);
    Xy::new(hip.x + pair.ahead + pair.lead * forward, hip.y + pair.outward * hip.y.signum())
}
