//! A robot that the test commands, with few others about and no rules.

use bevy_ecs::component::Component;
use bevy_robosoccer::core::{RobotStart, RuleSwitches, Start};
use bevy_robosoccer::model::Pose2;
use bevy_robosoccer::model::frame::{Ground, Pitch};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::{BallBody, RobotBody};

pub struct Lone(pub Simulation);

pub fn robot(team: Team, number: u8, pose: [f32; 3]) -> RobotStart {
    RobotStart { team, number, pose }
}

/// Home 2 stands at `pose`. Both teams are idle.
pub fn settings(pose: [f32; 3], ball: [f32; 2]) -> MatchSettings {
    let mut start = Start { robots: vec![robot(Team::Home, 2, pose)], ..Start::default() };
    start.ball.position = [ball[0], ball[1], 0.0];
    let mut settings = MatchSettings { rules: RuleSwitches::all(false), start: Some(start), ..Default::default() };
    settings.home.bot = "idle".into();
    settings.away.bot = "idle".into();
    settings
}

impl Lone {
    pub fn new(pose: [f32; 3], ball: [f32; 2]) -> Self {
        Self::with(settings(pose, ball))
    }

    pub fn with(settings: MatchSettings) -> Self {
        Self(Simulation::new(Match::new(settings).unwrap()).unwrap())
    }

    pub fn get<C: Component>(&self) -> &C {
        self.0.get(self.0.robots()[0])
    }

    pub fn command(&mut self, intent: Intent) {
        let robot = self.0.robots()[0];
        *self.0.get_mut(robot) = intent;
    }

    pub fn follow(&mut self, intent: Intent, seconds: f32) {
        self.command(intent);
        self.0.run_for(seconds);
    }

    /// Runs until `done` holds after a tick, for `seconds` at most, and says whether it did.
    pub fn until(&mut self, seconds: f32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..self.0.clock().ticks_in(seconds)).any(|_| {
            self.0.tick();
            done(self)
        })
    }

    /// The next `count` camera frames.
    pub fn frames(&mut self, count: usize) -> Vec<Percepts> {
        let frame = |_| {
            assert!(self.until(1.0, |lone| lone.get::<Percepts>().is_new));
            self.get::<Percepts>().clone()
        };
        (0..count).map(frame).collect()
    }

    pub fn report(&self) -> SkillReport {
        *self.get()
    }

    pub fn place(&self) -> Pose2<Ground, Pitch> {
        self.get::<RobotBody>().now.ground_to_pitch()
    }

    pub fn ball(&self) -> Xy<Pitch> {
        self.0.get::<BallBody>(self.0.ball()).now.position.xy()
    }
}

pub fn walking(forward: f32, left: f32, turn: f32) -> Intent {
    Intent { walk: Some(Walk::new(forward, left, turn)), ..Intent::default() }
}

pub fn looking(look: Look) -> Intent {
    Intent { look: Some(look), ..Intent::default() }
}
