//! `robosoccer sim`: matches with no window.

use std::num::NonZero;

use clap::Args;
use clap::builder::RangedI64ValueParser;
use robosoccer_core::Match;
use robosoccer_sim::{Batch, Outcome};

use super::failure::{Failure, print};
use super::match_flags::MatchFlags;
use super::progress::Progress;
use super::recording::Recording;
use super::summary::Summary;
use super::{Extension, tell};

#[derive(Args)]
pub struct Sim {
    /// How many matches, on successive seeds
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = RangedI64ValueParser::<u64>::from(1..=Batch::MAX_MATCHES as i64))]
    matches: u64,
    /// How many matches at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = RangedI64ValueParser::<usize>::from(1..=Batch::MAX_JOBS as i64))]
    jobs: Option<usize>,
    /// Print one line of JSON a match, in seed order, and nothing else on standard output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recording: Recording,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Sim {
    pub fn single(flags: MatchFlags) -> Self {
        Self { matches: 1, jobs: None, json: false, recording: Recording::default(), flags }
    }

    pub fn run(&self, extension: Extension) -> Result<(), Failure> {
        self.recording.check(self.matches, self.json)?;
        self.play(self.flags.to_match(extension, false)?, extension)
    }

    pub fn play(&self, setup: Match, extension: Extension) -> Result<(), Failure> {
        let (mut summary, progress) = (Summary::new(&setup), Progress::new(self.matches));
        let new_app = || progress.watching(extension.headless_app());
        let mut report = |outcome: Outcome| {
            summary.add(&outcome);
            progress.above(|| {
                if self.json {
                    print(serde_json::to_string(&outcome).expect("an outcome is plain numbers"))
                } else {
                    self.say(outcome)
                }
            })
        };
        let played = if self.recording.is_wanted() {
            self.recording.play(setup, new_app()).and_then(&mut report)
        } else {
            Batch::new(setup, self.matches, self.jobs.unwrap_or_else(cores))?.run(new_app, &mut report)
        };
        drop(progress);
        match played {
            Ok(()) => self.say(summary),
            Err(Failure::Input(error)) => Err(self.flags.blame_assets(error).into()),
            other => other,
        }
    }

    /// Text for people goes to standard error when a program is reading standard output.
    fn say(&self, text: impl std::fmt::Display) -> Result<(), Failure> {
        if self.json || self.recording.takes_standard_output() {
            tell(text);
            return Ok(());
        }
        print(text)
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(Batch::MAX_JOBS)
}
