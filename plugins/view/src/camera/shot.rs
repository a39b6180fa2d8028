//! Where a camera stands, and what it looks at.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use robosoccer_model::{GoalColor, PitchSpec, RobotSpec, wrap_angle};

/// How fast a camera closes on the shot that it wants, per second. Too much, and it shakes with each stride.
const EAGERNESS: f32 = 3.0;
/// The height that a camera looks at: about that of a robot's back.
const TARGET_HEIGHT: f32 = 0.1;
/// The most metres of a pitch that a broadcast shows. Any more, and the ball would be a speck.
const WIDEST: f32 = 8.5;

/// A view of a point on the pitch, in metres and radians.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Shot {
    /// The point, in the pitch's frame.
    pub target: Vec2,
    /// The way that the camera faces, anticlockwise from the pitch's +x.
    pub heading: f32,
    /// How steeply it looks down.
    pub elevation: f32,
    /// How far it is from the point.
    pub distance: f32,
}

impl Shot {
    /// Draws back as the things to keep in view move apart.
    pub(crate) fn broadcast(pitch: &PitchSpec, in_view: Rect, narrowness: f32) -> Self {
        let shown = pitch.length.min(WIDEST);
        let distance = (0.98 * shown + 0.3 * in_view.size().length()) * narrowness;
        // It must follow the ball more closely when it does not show the whole pitch.
        let following = Vec2::ONE - vec2(0.45, 0.5) * (shown / pitch.length).powi(2);
        Self { target: in_view.center() * following, heading: FRAC_PI_2, elevation: 0.56, distance }
    }

    /// Its heading does not turn with the robot, or a held key would steer in circles.
    pub(crate) fn follow(spec: &RobotSpec, subject: Vec2, attack: Option<GoalColor>) -> Self {
        let facing = attack.map_or(Vec2::Y, |goal| Vec2::X * goal.sign());
        let size = spec.reach().max(spec.standing().position().z);
        let target = subject + facing * 3.0 * size;
        Self { target, heading: facing.to_angle(), elevation: 0.5, distance: 15.0 * size }
    }

    /// Goes round the target, and over it. The camera stays above the carpet, and upright.
    pub fn orbit(&mut self, round: f32, over: f32) {
        self.heading = wrap_angle(self.heading + round);
        self.elevation = (self.elevation + over).clamp(0.03, 1.5);
    }

    /// Moves the target to the right and away, in shares of the distance.
    pub fn pan(&mut self, by: Vec2) {
        self.target += Vec2::from_angle(self.heading - FRAC_PI_2).rotate(by) * self.distance;
    }

    /// Multiplies the distance.
    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(0.4, 40.0);
    }

    pub(crate) fn toward(self, wanted: Self, seconds: f32) -> Self {
        let share = 1.0 - (-EAGERNESS * seconds).exp();
        Self {
            target: self.target.lerp(wanted.target, share),
            heading: self.heading + wrap_angle(wanted.heading - self.heading) * share,
            elevation: self.elevation.lerp(wanted.elevation, share),
            distance: self.distance.lerp(wanted.distance, share),
        }
    }

    pub(crate) fn camera_to_pitch(self) -> Transform {
        let sight = (Vec2::from_angle(self.heading) * self.elevation.cos()).extend(-self.elevation.sin());
        Transform::from_translation(self.target.extend(TARGET_HEIGHT) - sight * self.distance)
            .looking_to(sight, Vec3::Z)
    }
}
