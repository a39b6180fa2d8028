//! Who pressed on what in the latest step.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::RobotId;

/// The contacts of the latest step, on the match's entity.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Contacts {
    /// Each robot that pressed on the ball, by team and number.
    pub ball: Vec<BallTouch>,
    /// Each pair of robots that pressed on each other, by team and number.
    pub robots: Vec<RobotContact>,
}

/// A robot that pressed on the ball.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct BallTouch {
    /// Which robot.
    pub robot: RobotId,
    /// How hard, in N·s.
    pub impulse: f32,
}

/// Two robots that pressed on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect)]
pub struct RobotContact(pub RobotId, pub RobotId);

impl Contacts {
    pub(crate) fn clear(&mut self) {
        self.ball.clear();
        self.robots.clear();
    }

    pub(crate) fn add_touch(&mut self, robot: RobotId, impulse: f32) {
        match self.ball.binary_search_by_key(&robot, |touch| touch.robot) {
            Ok(index) => self.ball[index].impulse += impulse,
            Err(index) => self.ball.insert(index, BallTouch { robot, impulse }),
        }
    }

    pub(crate) fn add_pair(&mut self, one: RobotId, other: RobotId) {
        let pair = RobotContact(one.min(other), one.max(other));
        if let Err(index) = self.robots.binary_search(&pair) {
            self.robots.insert(index, pair);
        }
    }
}
