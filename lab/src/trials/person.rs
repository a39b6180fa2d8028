//! A person at the keys of a match with no window, at 60 frames a second.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use robosoccer_core::{GameState, Match, Members, Phase, Team};
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_input::{Driven, Person, PlayerControlsPlugin};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;
use robosoccer_sim::SimulationPlugins;
use robosoccer_world::{BallBody, RobotBody};

const FRAME: f32 = 1.0 / 60.0;
/// A finger stays on a key for this many frames of a tap.
const TAP: u32 = 5;
/// The script taps when the ball is within this many metres, and once in this many frames at most.
const TAPPING: (f32, u32) = (0.4, 30);
/// The ball has moved once it is this many metres from where it lay.
const MOVED: f32 = 0.02;

pub struct Keyboard {
    app: App,
    in_match: Entity,
    frames: u32,
    tapped_at: Option<u32>,
}

impl Keyboard {
    pub fn new(setup: Match) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, bevy::input::InputPlugin, SimulationPlugins, PlayerControlsPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME)));
        let in_match = app.world_mut().spawn((setup, children![Person(Team::Home)])).id();
        app.finish();
        // Matches run side by side already, and threads within one only get in each other's way.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.update();
        Self { app, in_match, frames: 0, tapped_at: None }
    }

    pub fn game(&self) -> &GameState {
        self.app.world().get(self.in_match).expect("it has been set up")
    }

    pub fn ball(&self) -> Xy<Pitch> {
        let ball = self
            .app
            .world()
            .get::<Members>(self.in_match)
            .and_then(|members| self.app.world().get::<BallBody>(members.ball()));
        ball.expect("it has been set up").now.position.xy()
    }

    /// From the driven robot to the ball.
    pub fn way_to_ball(&mut self) -> Xy<Pitch> {
        let (ball, world) = (self.ball(), self.app.world_mut());
        let driven = world.query_filtered::<&RobotBody, With<Driven>>().single(world);
        driven.map_or(Xy::ZERO, |body| ball - body.now.ground_to_pitch().position)
    }

    fn set(&mut self, key: KeyCode, down: bool) {
        let world = self.app.world_mut();
        match (down, world.resource::<ButtonInput<KeyCode>>().pressed(key)) {
            (true, false) => key.press(world),
            (false, true) => key.release(world),
            _ => {}
        }
    }

    /// Holds the keys for the nearest of eight ways. With no camera, up is +y.
    pub fn steer(&mut self, way: Xy<Pitch>) {
        let least = (way.length() * std::f32::consts::FRAC_PI_8.sin()).max(f32::EPSILON);
        for (key, part) in
            [(KeyCode::KeyD, way.x), (KeyCode::KeyA, -way.x), (KeyCode::KeyW, way.y), (KeyCode::KeyS, -way.y)]
        {
            self.set(key, part > least);
        }
    }

    pub fn frame(&mut self) {
        self.set(KeyCode::Space, self.tapped_at.is_some_and(|at| self.frames < at + TAP));
        self.app.update();
        self.frames += 1;
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME) as u32).for_each(|_| self.frame());
    }

    /// Taps the kick key, and gives the seconds on the wall clock until the ball moves.
    pub fn time_tap(&mut self, longest: f32) -> f32 {
        let (lay, pressed) = (self.ball(), self.frames);
        self.tapped_at = Some(pressed);
        while self.ball().distance(lay) < MOVED && (self.frames - pressed) as f32 * FRAME < longest {
            self.frame();
        }
        (self.frames - pressed) as f32 * FRAME
    }

    /// Holds a key for this many seconds on the wall clock.
    pub fn hold(&mut self, key: KeyCode, seconds: f32) {
        self.set(key, true);
        (0..(seconds / FRAME) as u32).for_each(|_| self.app.update());
        self.set(key, false);
    }

    /// Whether something comes to hold within this many seconds.
    pub fn within(&mut self, seconds: f32, done: impl Fn(&mut Self) -> bool) -> bool {
        (0..(seconds / FRAME) as u32).any(|_| {
            self.frame();
            done(self)
        })
    }

    /// Plays to the end as a script that only steers at the ball and presses kick.
    pub fn chase(&mut self) {
        while self.game().phase != Phase::Finished {
            let to_ball = self.way_to_ball();
            self.steer(to_ball);
            if to_ball.length() < TAPPING.0 && self.tapped_at.is_none_or(|at| self.frames >= at + TAPPING.1) {
                self.tapped_at = Some(self.frames);
            }
            self.frame();
        }
    }
}
