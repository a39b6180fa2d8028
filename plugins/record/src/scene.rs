//! What a trace or a replay reads of a match.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use robosoccer_core::{Clock, GameState, Match, Members};
use robosoccer_referee::{Event, TickEvents};
use robosoccer_world::BallBody;

use crate::format::{Frame, Robot, RobotParts, point};

#[derive(SystemParam)]
pub struct Scenes<'w, 's> {
    matches: Query<'w, 's, (&'static Match, &'static Clock, &'static GameState, &'static Members)>,
    events: Query<'w, 's, &'static TickEvents>,
    robots: Query<'w, 's, RobotParts<'static>>,
    balls: Query<'w, 's, &'static BallBody>,
}

/// One match at the end of a tick.
pub struct Scene<'a> {
    pub setup: &'a Match,
    pub clock: &'a Clock,
    pub game: &'a GameState,
    pub events: &'a [Event],
    pub ball: &'a BallBody,
    members: &'a Members,
    robots: Query<'a, 'a, RobotParts<'static>>,
}

impl Scenes<'_, '_> {
    /// Gives `None` for a match that has not been set up yet.
    pub fn get(&self, in_match: Entity) -> Option<Scene<'_>> {
        let (setup, clock, game, members) = self.matches.get(in_match).ok()?;
        let events = self.events.get(in_match).map_or(&[][..], |events| &events.0);
        Some(Scene {
            setup,
            clock,
            game,
            events,
            ball: self.balls.get(members.ball()).ok()?,
            members,
            robots: self.robots,
        })
    }
}

impl Scene<'_> {
    pub fn robots(&self) -> impl Iterator<Item = RobotParts<'_>> {
        self.robots.iter_many(self.members.robots()).matched()
    }

    pub fn frame<'a>(&self, events: &'a [Event]) -> Frame<'a> {
        Frame {
            t: self.clock.seconds(),
            state: self.game.phase,
            half: self.game.half,
            score: self.game.score,
            ball: point(self.ball.now.position),
            robots: self.robots().map(|robot| Robot::new(robot, self.setup.robot.anatomy)).collect(),
            events,
        }
    }
}
