//! The five commands that bots and people give.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::frame::Ground;
use robosoccer_model::{Kick, RobotSpec, TopSpeeds, Xy, Xyz};

use crate::Path;

/// What a robot is told to do. A command holds for as long as it is set, and the default stands still.
///
/// Several may be set at once. Where two need the same joints, the higher one here gets them.
/// Directions are relative to the robot, so set them again on each camera frame.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Intent {
    /// Drop in the ball's way. Uses the legs.
    pub block: Option<Block>,
    /// Walk up to the ball and kick it. Uses the legs, and the head once the ball is near.
    pub shoot: Option<Shoot>,
    /// The kick that `shoot` uses. A robot that has no file for it lunges.
    pub kick: Kick,
    /// When that kick goes off.
    pub timing: Timing,
    /// Walk up to the ball and hold it under the chin. Uses the head, and the legs until it has the ball.
    /// A biped dribbles it instead, the way that `walk` or `path` leads.
    pub grab: bool,
    /// Uses the legs.
    pub walk: Option<Walk>,
    /// Walk along a path, unless `walk` is set. With `grab`, it is the ball that is taken along it.
    pub path: Option<Path>,
    /// Uses the head, and turns the body where the head can't reach and the legs are free.
    pub look: Option<Look>,
}

/// Where to look.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub enum Look {
    /// At the ball, or all round for it while it is lost.
    Ball,
    /// At a point.
    At(Xyz<Ground>),
    /// From side to side along the horizon.
    Around,
}

/// How to walk. More than the gait can give is scaled down, keeping its direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Walk {
    /// In m/s.
    pub velocity: Xy<Ground>,
    /// Anticlockwise, in rad/s.
    pub turn: f32,
}

impl Walk {
    /// From speeds forward and to the left, in m/s, and anticlockwise, in rad/s.
    pub const fn new(forward: f32, left: f32, turn: f32) -> Self {
        Self { velocity: Xy::new(forward, left), turn }
    }

    /// Each of its speeds times the factor for that way.
    pub fn scaled(self, by: &TopSpeeds) -> Self {
        let Xy { x, y, .. } = self.velocity;
        Self::new(x * by.along(x), y * by.sideways, self.turn * by.turn)
    }

    /// About how fast it moves this robot's paws over the ground, in m/s.
    pub fn paw_speed(self, robot: &RobotSpec) -> f32 {
        self.velocity.length() + self.turn.abs() * robot.limbs[0].shoulder().xy().norm()
    }
}

/// How to kick.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Shoot {
    /// The way that the ball should go, in radians anticlockwise from where the robot faces.
    pub direction: f32,
    /// From 0, a nudge, to 1, as hard as it can.
    pub power: f32,
}

/// When a kick goes off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Timing {
    /// Once the robot is well lined up.
    #[default]
    Careful,
    /// At once, wherever the ball is.
    Now,
    /// Not yet: the robot lines up, and waits.
    Held,
}

/// Where to block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Block {
    /// Reach to the left.
    Left,
    /// Spread both ways.
    Ahead,
    /// Reach to the right.
    Right,
}

impl Block {
    /// The block for a ball that will pass this far to the left, by a robot whose body covers `reach` each way.
    pub fn against(aside: f32, reach: f32) -> Self {
        match aside {
            _ if aside >= reach => Self::Left,
            _ if aside < -reach => Self::Right,
            _ => Self::Ahead,
        }
    }
}
