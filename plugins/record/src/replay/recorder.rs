//! The components that record a match: to a file, and to memory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Match, Phase, Stage, Tick};
use robosoccer_referee::Event;
use serde::Serialize;

use super::file::gzip_member;
use super::frame::Frame;
use super::header::Header;
use super::{FRAME_PERIOD, Replay, max_frames};
use crate::destination::{self, Draft};
use crate::scene::{Scene, Scenes};

/// Frames go to the disk in gzip members of this many, and a crash loses only the last of those.
const MEMBER_FRAMES: usize = 32;
/// Seconds that [`RecentPlay`] keeps.
const RECENT: f64 = 6.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, (record, remember).in_set(Stage::Record));
}

/// Chooses the ticks that become frames, and keeps the events between them.
#[derive(Default)]
struct Shutter {
    events: Vec<Event>,
    /// The state at the latest frame.
    phase: Option<Phase>,
}

impl Shutter {
    fn take(&mut self, scene: &Scene) -> Option<Frame> {
        self.events.extend(scene.events);
        let phase = scene.game.phase;
        let has_changed = self.phase.replace(phase) != Some(phase);
        let is_due =
            has_changed && phase == Phase::Finished || phase != Phase::Finished && scene.clock.every(FRAME_PERIOD);
        is_due.then(|| Frame::new(scene, std::mem::take(&mut self.events)))
    }
}

/// Put it on a match, and a [`Replay`] of the match is written as it is played. Then call [`Recorder::finish`].
///
/// It records one match: give a rematch a new one.
#[derive(Component)]
pub struct Recorder {
    file: File,
    draft: Option<Draft>,
    /// The lines that are not yet in the file.
    lines: Vec<u8>,
    shutter: Shutter,
    frames: usize,
    /// That of the match which it began on.
    seed: Option<u64>,
    /// After a failure, nothing more is written.
    status: io::Result<()>,
}

impl Recorder {
    /// Records to `path`. If a file is there already, it is untouched until the new one is finished.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        // With nothing to lose, what a crash leaves is best found under its own name.
        let (file, draft) =
            File::create_new(&path).map(|new| (new, None)).or_else(|_| destination::open(path.as_ref()))?;
        Ok(Self { file, draft, lines: Vec::new(), shutter: Shutter::default(), frames: 0, seed: None, status: Ok(()) })
    }

    /// Whether writing has failed. [`Recorder::finish`] says why.
    pub fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// Writes out all that has been recorded so far, which leaves a file that opens.
    pub fn flush(&mut self) -> io::Result<()> {
        if let Err(error) = &self.status {
            return Err(io::Error::new(error.kind(), error.to_string()));
        }
        let member = gzip_member(&self.lines);
        self.lines.clear();
        self.file.write_all(&member?)
    }

    /// Writes out the rest, and puts the file in its place.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        // Windows can't rename a file that is open.
        drop(self.file);
        self.draft.map_or(Ok(()), Draft::save)
    }

    fn follow(&mut self, scene: &Scene) -> io::Result<()> {
        // A rematch would read as a rewind to the start.
        if *self.seed.get_or_insert(scene.setup.settings.seed) != scene.setup.settings.seed {
            return Ok(());
        }
        let Some(frame) = self.shutter.take(scene) else { return Ok(()) };
        if self.frames == max_frames(frame.robots.len()) {
            self.flush()?;
            return Err(io::Error::other(format!(
                "a replay holds {:.0} s of this match at most",
                Replay::longest(scene.setup)
            )));
        }
        if self.frames == 0 {
            self.write_line(&Header::new(scene.setup))?;
        }
        self.write_line(&frame)?;
        self.frames += 1;
        if self.frames % MEMBER_FRAMES == 1 || scene.game.phase == Phase::Finished { self.flush() } else { Ok(()) }
    }

    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.lines, line)?;
        self.lines.write_all(b"\n")
    }
}

fn record(mut recorders: Query<(Entity, &mut Recorder)>, scenes: Scenes) {
    for (in_match, mut recorder) in &mut recorders {
        if let Some(scene) = scenes.get(in_match).filter(|_| recorder.status.is_ok()) {
            recorder.status = recorder.follow(&scene);
        }
    }
}

/// Put it on a match, and it keeps the last six seconds, to show a goal again.
#[derive(Component, Default)]
pub struct RecentPlay {
    frames: VecDeque<Frame>,
    shutter: Shutter,
}

impl RecentPlay {
    /// What it has of the match that it is on, up to this second of it.
    pub fn until(&self, seconds: f64, setup: &Match) -> Option<Replay> {
        let frames: Arc<[_]> = self.frames.iter().take_while(|frame| frame.t <= seconds).cloned().collect();
        (!frames.is_empty()).then(|| Replay { setup: setup.clone(), robots: setup.roster(), frames })
    }
}

fn remember(mut matches: Query<(Entity, &mut RecentPlay)>, scenes: Scenes) {
    for (in_match, mut recent) in &mut matches {
        let Some(frame) = scenes.get(in_match).and_then(|scene| recent.shutter.take(&scene)) else { continue };
        recent.frames.retain(|earlier| (frame.t - RECENT..frame.t).contains(&earlier.t));
        recent.frames.push_back(frame);
    }
}
