//! Many matches on successive seeds, several at once.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Instant;

use bevy_app::App;
use robosoccer_core::Match;
use robosoccer_model::InputError;

use crate::{Outcome, Simulation};

/// How many results a thread may be ahead of the one that is awaited, which keeps memory flat.
const LEAD: usize = 16;

/// One match, to be played on a run of seeds that begins with its own.
#[derive(Clone, Debug)]
pub struct Batch {
    setup: Match,
    seeds: RangeInclusive<u64>,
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
        let first = setup.settings.seed;
        InputError::check("matches", matches, 1..=Self::MAX_MATCHES)?;
        InputError::check("jobs", jobs, 1..=Self::MAX_JOBS)?;
        InputError::check(format!("seed (the first of {matches})"), first, 0..=Self::MAX_SEED - (matches - 1))?;
        Ok(Self { setup, seeds: first..=first + (matches - 1), jobs: jobs.min(matches as usize) })
    }

    /// Plays each match in an app from `new_app`, which has the [`SimulationPlugins`](crate::SimulationPlugins) and
    /// any bots of your own. `report` gets the results in seed order, as they come. The first error ends the batch.
    pub fn run<E: From<InputError>>(
        &self,
        new_app: impl Fn() -> App + Sync,
        mut report: impl FnMut(Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        let stop = AtomicBool::new(false);
        thread::scope(|scope| {
            let (new_app, stop) = (&new_app, &stop);
            let mut gather = || {
                let mut queues = Vec::new();
                for job in 0..self.jobs {
                    let (results, queue) = mpsc::sync_channel(LEAD);
                    let started =
                        thread::Builder::new().spawn_scoped(scope, move || self.work(job, new_app, stop, &results));
                    started
                        .map_err(|error| InputError::at("jobs", format!("only {job} threads could start: {error}")))?;
                    queues.push(queue);
                }
                // The seeds are dealt round the threads, so going round them gives seed order.
                queues.iter().cycle().map_while(|queue| queue.recv().ok()).try_for_each(|outcome| report(outcome?))
            };
            let gathered = gather();
            stop.store(true, Ordering::Relaxed);
            gathered
        })
    }

    fn work(
        &self,
        job: usize,
        new_app: impl Fn() -> App,
        stop: &AtomicBool,
        results: &SyncSender<Result<Outcome, InputError>>,
    ) {
        for seed in self.seeds.clone().skip(job).step_by(self.jobs) {
            let began = Instant::now();
            let outcome = Simulation::in_app(new_app(), self.setup.with_seed(seed)).and_then(|mut simulation| {
                while !simulation.is_over() && !stop.load(Ordering::Relaxed) {
                    simulation.tick();
                }
                Outcome::of(&simulation, began.elapsed())
            });
            if results.send(outcome).is_err() {
                return;
            }
        }
    }
}
