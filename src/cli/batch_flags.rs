//! The flags that say how many matches to play, and where their lines of JSON go.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::RangedI64ValueParser;
use robosoccer_core::Match;
use robosoccer_model::InputError;
use robosoccer_sim::{Batch, Outcome};

use super::failure::{Failure, print};
use super::output::Output;
use super::profile::Profile;
use super::progress::Progress;
use super::recording::Recording;
use super::result_line::Origin;
use super::{Extension, has_ending, tell};

#[derive(Args)]
pub struct BatchFlags {
    /// How many matches, on successive seeds
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = RangedI64ValueParser::<u64>::from(1..=Batch::MAX_MATCHES as i64))]
    pub matches: u64,
    /// How many matches at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = RangedI64ValueParser::<usize>::from(1..=Batch::MAX_JOBS as i64))]
    jobs: Option<usize>,
    /// Print one line of JSON a match, in seed order, and nothing else on standard output
    #[arg(long)]
    pub json: bool,
    /// Add each match's line of JSON to this .jsonl file the moment that it ends
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Print each stage's share of the time, on standard error
    #[arg(long)]
    profile: bool,
}

impl BatchFlags {
    pub const SINGLE: Self = Self { matches: 1, jobs: None, json: false, results: None, profile: false };

    /// Refuses the first of the run's other files that would clash with these flags, or lose the user something.
    pub fn check(&self, outputs: &[Output]) -> Result<(), InputError> {
        let mut outputs_in_turn = outputs.iter().enumerate();
        outputs_in_turn
            .try_for_each(|(index, output)| output.check(&outputs[..index], self.results.as_deref(), self.json))
    }

    /// Plays each setup on each seed, and gives `report` each result in order, with the index of its setup.
    pub fn play(
        &self,
        setups: &[Match],
        recording: &Recording,
        extension: Extension,
        mut report: impl FnMut(usize, Outcome) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let batch = Batch::of_each(setups.to_vec(), self.matches, self.jobs.unwrap_or_else(cores))?;
        let (progress, profile) =
            (Progress::new(self.matches * setups.len() as u64), self.profile.then(Profile::default));
        let new_app = || {
            let mut app = progress.watching(extension.headless_app());
            profile.iter().for_each(|profile| profile.watch(&mut app));
            app
        };
        let origin = Origin::of(setups);
        let mut results = self.open_results()?;
        // A link to the results shows only now that they are there.
        recording.check(self)?;
        let mut save = |setup, outcome| {
            let Some(file) = &mut results else { return Ok(()) };
            // One write keeps the line whole, beside those of other runs that add to this file.
            file.write_all((origin.line(setup, outcome) + "\n").as_bytes())
                .map_err(Failure::unwritable("--results", &self.results))
        };
        let mut report = |setup, outcome| {
            progress.above(|| {
                self.json.then(|| print(origin.line(setup, outcome))).transpose()?;
                report(setup, outcome)
            })
        };
        if recording.is_wanted() {
            let outcome = recording.play(setups[0].clone(), new_app())?;
            save(0, outcome).and_then(|()| report(0, outcome))?;
        } else {
            batch.run_saving(new_app, save, report)?;
        }
        drop(progress);
        profile.into_iter().for_each(tell);
        Ok(())
    }

    fn open_results(&self) -> Result<Option<File>, Failure> {
        let Some(path) = &self.results else { return Ok(None) };
        // Most likely the name was left out, and this is the match file or an entrant.
        if !has_ending(path, &["jsonl"]) {
            return Err(InputError::file("--results", "needs a name that ends in .jsonl, such as results.jsonl").into());
        }
        append(path).map(Some).map_err(Failure::unwritable("--results", &self.results))
    }

    /// Text for people goes to standard error when a program is reading standard output.
    pub fn say(&self, output_is_taken: bool, text: impl Display) -> Result<(), Failure> {
        if self.json || output_is_taken {
            tell(text);
            return Ok(());
        }
        print(text)
    }
}

/// Opens a file to add lines to, and ends its last one if a full disk has cut that off.
fn append(path: &Path) -> io::Result<File> {
    let (mut file, mut last) = (File::options().create(true).read(true).append(true).open(path)?, *b"\n");
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    }
    if last == *b"\n" { Ok(file) } else { file.write_all(b"\n").map(|()| file) }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(Batch::MAX_JOBS)
}
