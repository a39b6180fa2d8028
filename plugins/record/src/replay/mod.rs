//! Replays: what happened in a match, kept to be shown again. Nothing is simulated when one is played back.
//!
//! A file is JSON Lines in gzip: a header, and then a frame every 32 ms or less of the match.

mod file;
mod frame;
mod header;
mod playback;
mod recorder;

use std::sync::Arc;

use bevy_app::App;
use robosoccer_core::{GameState, Match, Phase, RobotId};
use robosoccer_referee::Event;

pub use playback::Playback;
pub use recorder::{RecentPlay, Recorder};

use frame::Frame;

/// The most seconds between two frames.
const FRAME_PERIOD: f32 = 0.032;
/// The most frames in a replay, times its robots.
const MAX_POSES: usize = 3_000_000;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((recorder::plugin, playback::plugin));
}

/// A recorded match, or part of one. Show it with a [`Playback`].
#[derive(Clone, Debug)]
pub struct Replay {
    setup: Match,
    robots: Vec<RobotId>,
    /// In order of time, and never empty.
    frames: Arc<[Frame]>,
}

impl Replay {
    /// The most seconds that a replay of a match can hold.
    pub fn longest(setup: &Match) -> f32 {
        let period = robosoccer_core::Clock::new(setup.tick()).period(FRAME_PERIOD);
        period * max_frames(setup.roster().len()) as f32
    }

    /// What the match was made from, as far as it is needed to show it.
    pub fn setup(&self) -> &Match {
        &self.setup
    }

    /// The match's seconds at its first frame and at its last.
    pub fn span(&self) -> (f64, f64) {
        (self.frames[0].t, self.last().t)
    }

    /// The state of the game at its last frame.
    pub fn last_state(&self) -> GameState {
        self.last().game()
    }

    /// Whether it goes on to the final whistle. One that was cut off does not.
    pub fn is_whole(&self) -> bool {
        self.last_state().phase == Phase::Finished
    }

    /// Every event, with the second of the frame that holds it.
    pub fn events(&self) -> impl Iterator<Item = (f64, Event)> {
        self.frames.iter().flat_map(|frame| frame.events.iter().map(|&event| (frame.t, event)))
    }

    fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The index of the last frame that is not later than `seconds`, or else of the first.
    fn index_at(&self, seconds: f64) -> usize {
        self.frames.partition_point(|frame| frame.t <= seconds).saturating_sub(1)
    }
}

fn max_frames(robots: usize) -> usize {
    MAX_POSES / robots.max(1)
}
