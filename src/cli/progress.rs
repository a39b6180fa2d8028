//! The progress bar. It draws on standard error, and only when that is a terminal.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use robosoccer_core::{GameState, Match};

const STEPS_PER_MATCH: u64 = 1000;

pub struct Progress(ProgressBar);

/// The steps of the bar that one app's match has taken. It takes the rest as it ends.
struct Share {
    bar: ProgressBar,
    steps: u64,
}

impl Progress {
    pub fn new(matches: u64) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left").expect("the template is valid");
        Self(ProgressBar::new(matches * STEPS_PER_MATCH).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// Makes an app's match move the bar.
    pub fn watching(&self, mut app: App) -> App {
        let mut share = Share { bar: self.0.clone(), steps: 0 };
        app.add_systems(Update, move |playing: Single<(&Match, &GameState)>| {
            let (setup, game) = *playing;
            let halves = f32::from(game.half) - game.remaining / setup.half();
            share.advance_to((halves / 2.0 * STEPS_PER_MATCH as f32) as u64);
        });
        app
    }

    /// Prints without breaking the bar.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Share {
    fn advance_to(&mut self, steps: u64) {
        let steps = steps.clamp(self.steps, STEPS_PER_MATCH);
        self.bar.inc(steps - self.steps);
        self.steps = steps;
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.advance_to(STEPS_PER_MATCH);
    }
}
