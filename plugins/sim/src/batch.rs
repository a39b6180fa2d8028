//! Many matches on successive seeds, several at once.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use bevy_app::App;
use robosoccer_core::Match;
use robosoccer_model::InputError;

use crate::{Outcome, Simulation};

/// A match, or several, each to be played on a run of seeds that begins with its own.
#[derive(Clone, Debug)]
pub struct Batch {
    setups: Vec<Match>,
    /// How many matches there are in all.
    count: u64,
    jobs: usize,
}

impl Batch {
    /// The most matches in a batch.
    pub const MAX_MATCHES: u64 = 1_000_000_000;
    /// The most matches that run at once.
    pub const MAX_JOBS: usize = 1024;
    /// The highest seed. It is TOML's highest whole number, so a match file can replay any match of a batch.
    pub const MAX_SEED: u64 = i64::MAX as u64;

    /// This many matches, of which `jobs` run at once, each on a thread of its own.
    pub fn new(setup: Match, matches: u64, jobs: usize) -> Result<Self, InputError> {
        Self::of_each(vec![setup], matches, jobs)
    }

    /// This many matches of each setup. Every setup has its first seed before any has its second.
    pub fn of_each(setups: Vec<Match>, matches: u64, jobs: usize) -> Result<Self, InputError> {
        InputError::check("matches", matches, 1..=Self::MAX_MATCHES / setups.len().max(1) as u64)?;
        InputError::check("jobs", jobs, 1..=Self::MAX_JOBS)?;
        for first in setups.iter().map(|setup| setup.settings.seed) {
            InputError::check(format!("seed (the first of {matches})"), first, 0..=Self::MAX_SEED - (matches - 1))?;
        }
        let count = matches * setups.len() as u64;
        Ok(Self { setups, count, jobs: jobs.min(count as usize) })
    }

    /// Plays each match in an app from `new_app`, which has the [`SimulationPlugins`](crate::SimulationPlugins) and
    /// any bots of your own. `report` gets the results in seed order, as they come. The first error ends the batch.
    pub fn run<E: From<InputError>>(
        &self,
        new_app: impl Fn() -> App + Sync,
        mut report: impl FnMut(Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_saving(new_app, |_, _| Ok(()), |_, outcome| report(outcome))
    }

    /// The same, and `save` gets each result the moment that its match ends. Both are told the index of its setup.
    pub fn run_saving<E: From<InputError>>(
        &self,
        new_app: impl Fn() -> App + Sync,
        mut save: impl FnMut(usize, Outcome) -> Result<(), E>,
        mut report: impl FnMut(usize, Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        let (begun, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        thread::scope(|scope| {
            let (new_app, begun, stop) = (&new_app, &begun, &stop);
            let mut gather = || {
                let (results, queue) = mpsc::sync_channel(self.jobs);
                for (job, results) in std::iter::repeat_n(results, self.jobs).enumerate() {
                    let turns = std::iter::repeat_with(|| begun.fetch_add(1, Ordering::Relaxed));
                    let mut turns = turns.take_while(|&turn| turn < self.count);
                    let play = move |turn| panic::catch_unwind(AssertUnwindSafe(|| self.play(turn, new_app(), stop)));
                    let work = move || turns.try_for_each(|turn| results.send((turn, play(turn))).ok());
                    let started = thread::Builder::new().spawn_scoped(scope, work);
                    started
                        .map_err(|error| InputError::at("jobs", format!("only {job} threads could start: {error}")))?;
                }
                let (mut early, mut due) = (BTreeMap::new(), 0);
                for (turn, outcome) in queue {
                    // A bot that panics ends the batch, which would otherwise wait for that turn to its end.
                    let outcome = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
                    outcome.as_ref().map_or(Ok(()), |&outcome| save(self.setup_of(turn), outcome))?;
                    early.insert(turn, outcome);
                    while let Some(outcome) = early.remove(&due) {
                        report(self.setup_of(due), outcome?)?;
                        due += 1;
                    }
                }
                Ok(())
            };
            let gathered = gather();
            stop.store(true, Ordering::Relaxed);
            gathered
        })
    }

    fn setup_of(&self, turn: u64) -> usize {
        (turn % self.setups.len() as u64) as usize
    }

    fn play(&self, turn: u64, app: App, stop: &AtomicBool) -> Result<Outcome, InputError> {
        let (began, setup) = (Instant::now(), &self.setups[self.setup_of(turn)]);
        let seed = setup.settings.seed + turn / self.setups.len() as u64;
        let mut simulation = Simulation::in_app(app, setup.with_seed(seed))?;
        simulation.run_to_end_unless(|_| stop.load(Ordering::Relaxed));
        Outcome::of(&simulation, began.elapsed())
    }
}
