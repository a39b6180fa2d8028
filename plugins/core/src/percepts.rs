//! What a robot saw in its latest camera frame.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{Beacon, Corner, GoalColor, Hand, Pose3, Xy};

use crate::Team;

/// A thing this many pixels wide is halfway to being too small to see.
const FAINT_PIXELS: f32 = 3.0;

/// The latest camera frame, as things on the ground round the robot.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Percepts {
    /// True on the tick of the frame. Minds run then.
    pub is_new: bool,
    /// Where the robot reckons that its camera was.
    pub lens_to_ground: Pose3<Lens, Ground>,
    /// How good the camera is.
    pub accuracy: Accuracy,
    /// Things that are at one place. Their order says nothing about which are real.
    pub objects: Vec<Percept>,
    /// Stretches of straight line.
    pub lines: Vec<LinePercept>,
}

impl Percepts {
    /// The sightings of one kind of thing.
    pub fn of(&self, what: Seen) -> impl Iterator<Item = &Percept> {
        self.objects.iter().filter(move |percept| percept.what == what)
    }
}

/// How wrong a camera's sightings are, as its maker would state it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Accuracy {
    /// The standard deviation of a range, as a share of it.
    pub range: f32,
    /// The standard deviation of a bearing, in radians.
    pub bearing: f32,
}

/// One sighting.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Percept {
    /// What it looked like.
    pub what: Seen,
    /// Where it seemed to be. Its length is the range, and its angle the bearing.
    pub position: Xy<Ground>,
    /// From 0 to 1: lower for a thing that looked small, or lay at the edge of the image.
    pub reliability: f32,
}

impl Percept {
    /// From 0 for a speck to 1 for a thing that is many pixels wide.
    #[inline]
    pub fn clarity(pixels: f32) -> f32 {
        1.0 / (1.0 + (FAINT_PIXELS / pixels).powi(3))
    }

    /// That of a thing this many pixels wide, whose middle is this many of its radii inside the image.
    #[inline]
    pub fn reliability(pixels: f32, radii_inside: f32) -> f32 {
        (0.75 + 0.25 * radii_inside).clamp(0.5, 1.0) * Self::clarity(pixels)
    }
}

/// The things that a camera tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Seen {
    /// The ball.
    Ball,
    /// A beacon.
    Beacon(Beacon),
    /// A goal post, left or right as seen from the pitch.
    Post(GoalColor, Hand),
    /// Two lines that meet.
    Corner(Corner),
    /// The middle of the centre circle.
    CentreCircle,
    /// A robot, whose number can't be read.
    Robot(Team),
}

impl Seen {
    /// Its kind, in a word.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Beacon(_) => "beacon",
            Self::Post(..) => "post",
            Self::Corner(_) => "corner",
            Self::CentreCircle => "circle",
            Self::Robot(_) => "robot",
        }
    }
}

/// The part of a straight line that was in view.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct LinePercept {
    /// Its ends, the one on the robot's right first.
    pub ends: [Xy<Ground>; 2],
    /// From 0 to 1: lower for a line that looked thin.
    pub reliability: f32,
}
