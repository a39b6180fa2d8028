//! `robosoccer sim`: matches with no window.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy_app::App;
use clap::Args;
use clap::builder::RangedI64ValueParser;
use robosoccer_core::Match;
use robosoccer_model::InputError;
use robosoccer_record::Trace;
use robosoccer_sim::{Batch, Outcome, Simulation};

use super::failure::{Failure, print};
use super::match_flags::MatchFlags;
use super::progress::Progress;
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
    /// Write the trace of a single match; `-` is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Sim {
    pub fn single(flags: MatchFlags) -> Self {
        Self { matches: 1, jobs: None, json: false, trace: None, flags }
    }

    pub fn run(&self, extension: Extension) -> Result<(), Failure> {
        self.check_trace().map_err(|problem| InputError::file("--trace", problem))?;
        self.play(self.flags.to_match(extension)?, extension)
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
        let played = match &self.trace {
            Some(path) => traced(setup, new_app(), path).and_then(&mut report),
            None => Batch::new(setup, self.matches, self.jobs.unwrap_or_else(cores))?.run(new_app, &mut report),
        };
        drop(progress);
        match played {
            Ok(()) => self.say(summary),
            Err(Failure::Input(error)) => Err(self.flags.blame_assets(error).into()),
            other => other,
        }
    }

    fn check_trace(&self) -> Result<(), &'static str> {
        match &self.trace {
            Some(_) if self.matches > 1 => Err("holds a single match, so --matches must be 1"),
            Some(path) if self.json && is_standard_output(path) => {
                Err("can't share standard output with --json; name a file")
            }
            // Most likely the trace's name was left out, and this is the match file.
            Some(path) if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) => {
                Err("won't write over a .toml file; name one such as trace.jsonl")
            }
            _ => Ok(()),
        }
    }

    /// Text for people goes to standard error when a program is reading standard output.
    fn say(&self, text: impl std::fmt::Display) -> Result<(), Failure> {
        if self.json || self.trace.as_deref().is_some_and(is_standard_output) {
            tell(text);
            return Ok(());
        }
        print(text)
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(Batch::MAX_JOBS)
}

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

fn traced(setup: Match, app: App, path: &Path) -> Result<Outcome, Failure> {
    let (began, unwritable) =
        (Instant::now(), |error| Failure::writing(format_args!("--trace {}", path.display()), &error));
    let trace =
        if is_standard_output(path) { Trace::new(io::stdout()) } else { Trace::create(path).map_err(unwritable)? };
    let mut simulation = Simulation::in_app(app, setup)?;
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).insert(trace);
    while !simulation.is_over() && !simulation.get::<Trace>(in_match).has_failed() {
        simulation.tick();
    }
    let outcome = Outcome::of(&simulation, began.elapsed())?;
    Trace::finish(simulation.world_mut(), in_match).map_err(unwritable)?;
    Ok(outcome)
}
