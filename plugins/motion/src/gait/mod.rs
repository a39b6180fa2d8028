//! Omnidirectional walks: each foot follows a path over the ground, and inverse kinematics follows the foot.

mod march;
mod trot;

use std::f32::consts::PI;

use robosoccer_core::{Readings, Walk};
use robosoccer_model::{Footwork, GaitSpec, LEGS, LimbAngles, RobotSpec, TopSpeeds};

use march::March;
use trot::Trot;

/// The state of a walk: a quadruped's trot, or a biped's march.
#[derive(Clone, Debug)]
pub struct Gait {
    cycle: Cycle,
    feet: Feet,
    angles: [LimbAngles; LEGS],
}

#[derive(Clone, Debug)]
enum Feet {
    Four(Trot),
    Two(March),
}

impl Gait {
    /// Standing still.
    pub fn new(robot: &RobotSpec, spec: &GaitSpec) -> Self {
        let (feet, angles) = match spec.footwork() {
            Footwork::Trot(pairs) => {
                let trot = Trot::new(robot, pairs);
                (Feet::Four(trot), trot.standing(robot))
            }
            Footwork::March(stepping) => {
                let march = March::new(stepping);
                (Feet::Two(march), march.angles(robot, stepping))
            }
        };
        Self { cycle: Cycle { phase: 0.0, speed: Walk::default(), all_down: true }, feet, angles }
    }

    /// The angles of every limb but the head.
    pub fn angles(&self) -> [LimbAngles; LEGS] {
        self.angles
    }

    /// The speed that it is stepping for.
    pub fn speed(&self) -> Walk {
        self.cycle.speed
    }

    /// Whether every foot is on the ground, so that another motion can take the legs.
    pub fn all_down(&self) -> bool {
        self.cycle.all_down
    }

    /// Whether a kick can start. A biped has to have its feet side by side.
    pub fn is_poised(&self) -> bool {
        self.cycle.all_down && !matches!(self.feet, Feet::Two(march) if !march.is_poised())
    }

    /// Walks on for `seconds`. Says whether it is now at the wanted speed, or as near as the gait allows.
    pub fn step(
        &mut self,
        robot: &RobotSpec,
        spec: &GaitSpec,
        wanted: Walk,
        readings: &Readings,
        seconds: f32,
    ) -> bool {
        let wanted = within(wanted, &spec.top_speed);
        match (&mut self.feet, spec.footwork()) {
            (Feet::Two(march), Footwork::March(stepping)) => {
                march.feel(readings, seconds);
                let is_at_speed = march.step(&mut self.cycle, spec, stepping, wanted, seconds);
                self.angles = march.angles(robot, stepping);
                is_at_speed
            }
            (Feet::Four(trot), _) => {
                self.cycle.speed_toward(wanted, spec, seconds);
                self.angles = trot.step(&mut self.cycle, robot, spec, seconds).unwrap_or(self.angles);
                self.cycle.speed == wanted
            }
            (Feet::Two(_), Footwork::Trot(_)) => false,
        }
    }
}

/// What both walks go by. Half of the feet step in each half of the cycle.
#[derive(Clone, Copy, Debug)]
struct Cycle {
    /// From 0 to 1.
    phase: f32,
    speed: Walk,
    all_down: bool,
}

impl Cycle {
    /// Changes each speed by no more than the gait allows in this time.
    fn speed_toward(&mut self, wanted: Walk, spec: &GaitSpec, seconds: f32) {
        let (from, top, share) = (self.speed, &spec.top_speed, seconds / spec.ramp);
        let toward = |from: f32, to: f32, top: f32| to.clamp(from - top * share, from + top * share);
        self.speed = Walk::new(
            toward(from.velocity.x, wanted.velocity.x, top.forward),
            toward(from.velocity.y, wanted.velocity.y, top.sideways),
            toward(from.turn, wanted.turn, top.turn),
        );
    }

    /// Goes on by a share of the cycle, and gives what that means for the feet that land at its start and at its middle.
    fn advance(&mut self, advance: f32, spec: &GaitSpec) -> [Swing; 2] {
        let (before, after) = (self.phase, self.phase + advance);
        self.phase = after.fract();
        self.all_down = (after * 2.0).floor() > (before * 2.0).floor();
        [0.0, 0.5].map(|offset| Swing::new((before + offset).fract(), advance, spec))
    }
}

/// What one foot does in one tick.
#[derive(Clone, Copy, Debug)]
struct Swing {
    /// The share of its way to where it lands that is still left afterward, if it is in the air.
    still_to_go: Option<f32>,
    /// The share of a cycle for which it goes back with the ground.
    planted: f32,
    /// The share of its full lift.
    height: f32,
}

impl Swing {
    fn new(phase: f32, advance: f32, spec: &GaitSpec) -> Self {
        let [from, to] =
            [phase, phase + advance].map(|phase| ((phase - spec.duty) / (1.0 - spec.duty)).clamp(0.0, 1.0));
        let eased = |share: f32| share - spec.easing * (2.0 * PI * share).sin() / (2.0 * PI);
        Self {
            still_to_go: (to > from)
                .then(|| ((1.0 - eased(to)) / (1.0 - eased(from)).max(f32::EPSILON)).clamp(0.0, 1.0)),
            planted: advance - (to - from) * (1.0 - spec.duty),
            height: (PI * to).sin(),
        }
    }
}

/// Scales a walk down to the ellipsoid through the top speeds.
fn within(walk: Walk, top: &TopSpeeds) -> Walk {
    let Walk { velocity, turn } = walk;
    let effort = (velocity.x / top.along(velocity.x)).hypot(velocity.y / top.sideways).hypot(turn / top.turn);
    Walk { velocity: velocity / effort.max(1.0), turn: turn / effort.max(1.0) }
}
