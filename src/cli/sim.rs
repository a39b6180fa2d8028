//! `robosoccer sim`: matches with no window.

use std::time::Instant;

use clap::Args;
use robosoccer_core::{Match, Team, Teams};

use super::Extension;
use super::batch_flags::BatchFlags;
use super::failure::Failure;
use super::match_flags::MatchFlags;
use super::recording::Recording;
use super::summary::Summary;

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    recording: Recording,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Sim {
    pub fn single(flags: MatchFlags) -> Self {
        Self { batch: BatchFlags::SINGLE, recording: Recording::default(), flags }
    }

    pub fn run(&self, extension: Extension) -> Result<(), Failure> {
        self.recording.check(&self.batch)?;
        self.play(self.flags.to_match(extension, false)?, extension)
    }

    pub fn play(&self, setup: Match, extension: Extension) -> Result<(), Failure> {
        let mut summary = Summary::new(Teams(Team::BOTH.map(|team| setup.settings.team(team).bot.clone())));
        let (began, output_is_taken, mut simulated) = (Instant::now(), self.recording.takes_standard_output(), 0.0);
        let played = self.batch.play(&[setup], &self.recording, extension, |_, outcome| {
            summary.add(outcome.goals);
            simulated += outcome.sim_seconds;
            if self.batch.json { Ok(()) } else { self.batch.say(output_is_taken, outcome) }
        });
        played.map_err(|failure| self.flags.blame_assets(failure))?;
        let wall = began.elapsed().as_secs_f64();
        let speed = format!("{simulated:.1} s simulated in {wall:.1} s, {:.1}× real time", simulated / wall);
        self.batch.say(output_is_taken, format_args!("{summary}\n{speed}"))
    }
}
