//! Match time, and how fast it passes.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

/// Simulated time since the match was spawned.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Clock {
    ticks: u64,
    tick_micros: u64,
}

impl Clock {
    /// A clock at zero, whose tick is this many seconds to the nearest microsecond.
    pub fn new(tick: f32) -> Self {
        Self { ticks: 0, tick_micros: micros(tick).max(1) }
    }

    /// This clock, wound to the tick nearest to `seconds`. It is for showing a replay.
    pub fn wound_to(self, seconds: f64) -> Self {
        Self { ticks: (seconds * 1e6 / self.tick_micros as f64).round() as u64, ..self }
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Seconds in a tick.
    pub fn tick(&self) -> f32 {
        self.tick_micros as f32 / 1e6
    }

    /// Seconds since the start, at the end of the current tick.
    pub fn seconds(&self) -> f64 {
        (self.ticks * self.tick_micros) as f64 / 1e6
    }

    /// The nearest whole number of ticks to `seconds`.
    pub fn ticks_in(&self, seconds: f32) -> u64 {
        (micros(seconds) + self.tick_micros / 2) / self.tick_micros
    }

    /// True on evenly spaced ticks that are `period` seconds apart at most.
    pub fn every(&self, period: f32) -> bool {
        self.ticks.is_multiple_of(self.ticks_within(period))
    }

    /// The seconds that do pass between the ticks on which [`every`](Self::every) is true.
    pub fn period(&self, at_most: f32) -> f32 {
        self.ticks_within(at_most) as f32 * self.tick()
    }

    fn ticks_within(&self, seconds: f32) -> u64 {
        (micros(seconds) / self.tick_micros).max(1)
    }

    pub(crate) fn advance(&mut self) {
        self.ticks += 1;
    }
}

fn micros(seconds: f32) -> u64 {
    (f64::from(seconds) * 1e6).round() as u64
}

/// How a match follows the app's time. It decides when ticks run, and never what happens in them.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
pub struct Pace {
    /// Simulated seconds for each of the app's.
    pub speed: f32,
    /// A paused match runs no ticks.
    pub paused: bool,
    /// Ticks that are owed, of which less than one remains between frames.
    backlog: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self::at_speed(1.0)
    }
}

impl Pace {
    /// Running, at `speed` simulated seconds for each of the app's.
    pub fn at_speed(speed: f32) -> Self {
        Self { speed, paused: false, backlog: 0.0 }
    }

    /// Paused, at real speed once it is not.
    pub fn paused() -> Self {
        Self { paused: true, ..Self::default() }
    }

    /// Pauses, and has one more tick run on the next frame.
    pub fn step(&mut self) {
        self.paused = true;
        self.backlog += 1.0;
    }

    /// How far the app's time is between the last two ticks, from 0 to 1, for drawing smoothly.
    pub fn between_ticks(&self) -> f32 {
        self.backlog.fract() as f32
    }

    /// Lets `seconds` of the app's time pass, and gives the ticks that are now due.
    pub fn ticks_due(&mut self, seconds: f64, clock: &Clock) -> u64 {
        if !self.paused && self.speed.is_finite() {
            self.backlog += seconds * f64::from(self.speed.max(0.0)) * 1e6 / clock.tick_micros as f64;
        }
        let due = self.backlog.floor();
        self.backlog -= due;
        due as u64
    }
}
