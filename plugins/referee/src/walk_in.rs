//! Kick-offs at which robots walk to their places.

use robosoccer_core::RobotId;
use robosoccer_core::formation::{line_up, span};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, wrap_angle};

use crate::Player;
use crate::official::Official;

/// A robot stands still below these speeds, in m/s and rad/s.
const STILL: (f32, f32) = (0.05, 0.4);
/// It has reached its place within this many metres and radians.
const THERE: (f32, f32) = (0.4, 0.8);

impl Official<'_, '_, '_> {
    /// Notes whether any robot walks on this tick, and says whether none has for this many seconds.
    pub fn all_stand(&mut self, seconds: f32) -> bool {
        let walks = |robot: &Player| robot.body.velocity.xy().norm() > STILL.0 || robot.body.spin.z.abs() > STILL.1;
        self.progress.calm = if self.scene.players().any(walks) { 0 } else { self.progress.calm + 1 };
        self.progress.calm >= self.clock.ticks_in(seconds)
    }

    /// The robots that are not lawfully in their places, and those places.
    pub fn stragglers(&self, playing: &[RobotId]) -> Vec<(RobotId, Pose2<Ground, Pitch>)> {
        let setup = &self.scene.setup;
        let is_there = |robot: &Player, place: Pose2<Ground, Pitch>| {
            robot.body.now.is_upright()
                && robot.position().distance(place.position) < THERE.0
                && wrap_angle(robot.place().heading - place.heading).abs() < THERE.1
                && robot.position().length() >= span(setup) + setup.league.ball.radius
                && self.floor.is_lawful(robot.id, robot.position(), self.game)
        };
        let mut places = line_up(setup, self.game, playing);
        places.retain(|&(id, place)| self.scene.player(id).is_some_and(|robot| !is_there(robot, place)));
        places
    }
}
