//! A biped's walk. Its steps lengthen with its speed, and its gyro and its tilt correct them.

use std::f32::consts::TAU;

use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};
use robosoccer_core::{Readings, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Balance, GaitSpec, LEGS, LimbAngles, RobotSpec, Stepping, Xy};

use super::Cycle;
use crate::place_foot;

/// The sign of y for the left foot and the right.
const SIDES: [f32; 2] = [1.0, -1.0];
/// Seconds over which the tilt and the gyro are smoothed.
const SMOOTHING: f32 = 0.02;
/// A robot that is told to stand stops stepping once its feet are this near their places, and can kick from this near.
const SETTLED: f32 = 0.005;
const POISED: f32 = 0.012;
/// For that, a foot that is turned by a radian is this many metres out of place.
const TOE: f32 = 0.1;
/// A robot that tips by this many radians steps to catch itself, even when told to stand.
const STUMBLING: f32 = 0.1;
/// The furthest that a foot reaches out to catch it, in metres.
const LUNGE: f32 = 0.07;
/// The feet land no nearer to the middle than this share of their usual distance, or they would tread on each other.
const NARROWEST: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
struct Foot {
    place: Xy<Ground>,
    heading: f32,
    /// The share of its full lift.
    height: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct March {
    feet: [Foot; 2],
    /// The trunk's sway to the left, and its lean forward.
    sway: f32,
    lean: f32,
    /// How far it has tipped from that, forward and to the left, and how fast it is tipping.
    tip: [Xy<Ground>; 2],
    /// In m/s², smoothed.
    speeding_up: Xy<Ground>,
    /// How far its feet are from where it stands on them, in metres.
    astray: f32,
}

impl March {
    pub fn new(spec: &Stepping) -> Self {
        let feet = SIDES.map(|side| standing(spec, side));
        Self { feet, sway: 0.0, lean: spec.lean[0], tip: [Xy::ZERO; 2], speeding_up: Xy::ZERO, astray: 0.0 }
    }

    pub fn is_poised(&self) -> bool {
        self.astray < POISED
    }

    pub fn feel(&mut self, readings: &Readings, seconds: f32) {
        let up = readings.up();
        let felt = [Xy::new(-up.x - self.lean.sin(), -up.y), Xy::new(readings.spin.y, -readings.spin.x)];
        for (smoothed, felt) in self.tip.iter_mut().zip(felt) {
            *smoothed += (felt - *smoothed) * (1.0 - (-seconds / SMOOTHING).exp());
        }
    }

    /// Says whether it is at the wanted speed, less what it gives up to keep its balance.
    pub fn step(&mut self, cycle: &mut Cycle, gait: &GaitSpec, spec: &Stepping, wanted: Walk, seconds: f32) -> bool {
        let tipped = self.tip[0].length();
        let daring = (1.0 - spec.caution * (tipped - STUMBLING / 2.0)).clamp(0.0, 1.0);
        let (wanted, before) = (Walk { velocity: wanted.velocity * daring, turn: wanted.turn * daring }, cycle.speed);
        let is_standing = cycle.all_down && before == Walk::default() && self.astray < SETTLED;
        cycle.speed_toward(wanted, gait, seconds);
        if is_standing {
            // It sets off with the foot on the side that it is going to.
            let is_leftward = wanted.velocity.y + TOE * wanted.turn + self.tip[0].y > 0.0;
            (cycle.phase, self.sway) = (if is_leftward { 0.5 } else { 0.0 }, 0.0);
            self.feet.iter_mut().for_each(|foot| foot.height = 0.0);
        }
        if !is_standing || cycle.speed != Walk::default() || tipped > STUMBLING {
            let gained = (cycle.speed.velocity - before.velocity) / seconds;
            self.speeding_up += (gained - self.speeding_up) * (4.0 * seconds / gait.period).min(1.0);
            self.move_feet(cycle, gait, spec, seconds);
        }
        cycle.speed == wanted
    }

    fn move_feet(&mut self, cycle: &mut Cycle, gait: &GaitSpec, spec: &Stepping, seconds: f32) {
        let over_bearing_foot = self.tip[0].y * SIDES[usize::from(cycle.phase >= 0.5)];
        let pace = (1.0 - spec.waiting * over_bearing_foot).clamp(0.3, 1.5) / gait.period;
        let (swings, stride) = (cycle.advance(pace * seconds, gait), cycle.speed.scaled(&gait.stride));
        let travel = |point: Xy<Ground>| (stride.velocity + point.left() * stride.turn) * gait.period;
        let catch = self.answer(spec, |balance| balance.catch).at_most(LUNGE) - self.speeding_up * spec.thrust;
        let half_stance = gait.duty / 2.0;
        for ((foot, swing), side) in self.feet.iter_mut().zip(swings).zip(SIDES) {
            if let Some(still_to_go) = swing.still_to_go {
                // Feet can neither cross nor turn in, so they stand wider to step aside, and further out to turn.
                let (home, twist) = (standing(spec, side), stride.turn * gait.period * half_stance);
                let wider = side * stride.velocity.y.abs() * gait.period * half_stance / 2.0;
                let place = home.place + Xy::new(spec.ahead[1] * stride.velocity.x, wider);
                let mut landing = place + travel(place) * half_stance + catch;
                landing.y = side * (side * landing.y).max(NARROWEST * spec.apart);
                let heading = home.heading + side * twist.abs() + twist;
                foot.place = landing + (foot.place - landing) * still_to_go;
                foot.heading = heading + (foot.heading - heading) * still_to_go;
            }
            foot.place = foot.place - travel(foot.place) * swing.planted;
            foot.heading -= stride.turn * gait.period * swing.planted;
            foot.height = swing.height;
        }
        self.sway = spec.sway * (TAU * cycle.phase).sin();
        self.lean = spec.lean[0] + spec.lean[1] * stride.velocity.x;
        let astray = self.feet.iter().zip(SIDES).map(|(foot, side)| {
            let home = standing(spec, side);
            foot.place.distance(home.place).max(TOE * (foot.heading - home.heading).abs())
        });
        self.astray = astray.fold(0.0, f32::max);
    }

    /// One of the ways to answer its tipping: forward, and to the left.
    fn answer(&self, spec: &Stepping, way: impl Fn(&Balance) -> [f32; 2]) -> Xy<Ground> {
        let ([tilt, rate], pitch, roll) = (self.tip, way(&spec.pitch), way(&spec.roll));
        Xy::new(pitch[0] * tilt.x + pitch[1] * rate.x, roll[0] * tilt.y + roll[1] * rate.y)
    }

    pub fn angles(&self, robot: &RobotSpec, spec: &Stepping) -> [LimbAngles; LEGS] {
        let ground_to_trunk =
            Isometry3::new(Vector3::new(0.0, self.sway, spec.height), Vector3::y() * self.lean).inverse();
        let (ankle, hips) = (self.answer(spec, |balance| balance.ankle), self.answer(spec, |balance| balance.hips));
        let [left, right] = [0, 1].map(|side| {
            let (leg, Foot { place, heading, height }) = (&robot.limbs[2 + side], self.feet[side]);
            let sole = Isometry3::new(place.at_height(spec.lift * height).vector(), Vector3::z() * heading);
            let turn_back = UnitQuaternion::new(Vector3::new(hips.y, -hips.x, 0.0) * height);
            let about_hip = Isometry3::rotation_wrt_point(turn_back, Point3::from(leg.shoulder()));
            let mut angles = place_foot(leg, &(about_hip * ground_to_trunk * sole));
            angles[4] -= ankle.x * (1.0 - height);
            angles[5] -= ankle.y * (1.0 - height) * SIDES[side];
            leg.clamp(angles)
        });
        let [left_arm, right_arm] = [0, 1].map(|side| {
            let mut angles = robot.limbs[side].rest();
            angles[0] += spec.arm_swing * (self.feet[1 - side].place.x - self.feet[side].place.x) / 2.0;
            angles
        });
        [left_arm, right_arm, left, right]
    }
}

fn standing(spec: &Stepping, side: f32) -> Foot {
    Foot { place: Xy::new(spec.ahead[0], side * spec.apart), heading: side * spec.splay, height: 0.0 }
}
