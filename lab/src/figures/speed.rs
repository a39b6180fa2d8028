//! The time and the memory that matches take.

use std::time::Instant;

use bevy_ecs::bundle::Bundle;
use robosoccer_core::{BodyTier, Match, MatchSettings};
use robosoccer_model::DataFiles;
use robosoccer_record::{Recorder, Trace};
use robosoccer_sim::{Batch, Simulation};

use super::{ANY, Figure, figure};
use crate::Failure;
use crate::rig::HUMANOID;

const TURNS: u8 = 120;

pub struct Bench<'a> {
    pub data: &'a DataFiles,
    pub seed: u64,
}

impl Bench<'_> {
    fn setup(&self, bodies: BodyTier, size: u8, half: f32) -> Result<Match, Failure> {
        let settings =
            MatchSettings { seed: self.seed, bodies, size: Some(size), half: Some(half), ..Default::default() };
        Ok(Match::with_data(settings, self.data)?)
    }

    pub fn speed(&self, peer: Option<f32>) -> Result<Vec<Figure>, Failure> {
        let mut figures = Vec::new();
        for (name, setup, least) in [
            ("4v4", self.setup(BodyTier::Articulated, 4, 120.0)?, 2.0),
            ("4v4, rigid", self.setup(BodyTier::Rigid, 4, 600.0)?, 18.0),
            ("1v1, rigid", self.setup(BodyTier::Rigid, 1, 1800.0)?, 60.0),
        ] {
            let factor = real_time_factor(setup)?;
            figures.push(figure(format!("{name}, on one core: times real time"), factor, 0.0..=ANY));
            figures.extend(peer.map(|peer| figure("  as a multiple of the peer's", factor / peer, least..=ANY)));
        }
        Ok(figures)
    }

    pub fn humanoids(&self, peer: Option<f32>) -> Result<Vec<Figure>, Failure> {
        let league = MatchSettings::of_league(self.data, HUMANOID)?;
        let settings = MatchSettings { seed: self.seed, size: Some(11), half: Some(45.0), ..league };
        let factor = real_time_factor(Match::with_data(settings, self.data)?)?;
        let ratio = peer.map(|peer| figure("  as a multiple of the peer's", factor / peer, 2.0..=ANY));
        Ok([figure("11v11 humanoids, on one core: times real time", factor, 0.0..=ANY)]
            .into_iter()
            .chain(ratio)
            .collect())
    }

    pub fn scaling(&self) -> Result<Vec<Figure>, Failure> {
        let (folder, mut figures) = (tempfile::tempdir()?, Vec::new());
        for (name, bodies, half) in [("jointed", BodyTier::Articulated, 30.0), ("rigid", BodyTier::Rigid, 180.0)] {
            let simulation = |size| Ok::<_, Failure>(Simulation::new(self.setup(bodies, size, half)?)?);
            let [small, large, plain, traced, recorded] = time_by_turns(
                [
                    simulation(1)?,
                    simulation(6)?,
                    simulation(4)?,
                    with(simulation(4)?, Trace::create(folder.path().join("trace.jsonl"))?),
                    with(simulation(4)?, Recorder::create(folder.path().join("match.replay"))?),
                ],
                2.0 * half,
            );
            figures.extend([
                figure(format!("{name}: the time of 6v6, against 1v1"), large / small, 0.0..=7.0),
                figure("  the time with a trace, against none", traced / plain, 0.0..=1.1),
                figure("  with a replay", recorded / plain, 0.0..=1.1),
            ]);
        }
        // The small batches share out the large one's seeds, so each way plays the same matches.
        let setup = self.setup(BodyTier::Rigid, 4, 15.0)?;
        let parts = |parts: std::ops::Range<u64>| {
            parts.map(|part| batch_seconds(&setup.with_seed(self.seed + 4 * part), 4, 1)).sum::<Result<f32, _>>()
        };
        let (before, many, after) = (parts(0..5)?, batch_seconds(&setup, 40, 1)?, parts(5..10)?);
        figures.push(figure("ten times the matches: times the time", 10.0 * many / (before + after), 0.0..=10.5));
        figures.push(figure("two jobs: times the speed of one", many / batch_seconds(&setup, 40, 2)?, 1.8..=ANY));
        Ok(figures)
    }

    pub fn memory(&self) -> Result<Vec<Figure>, Failure> {
        let megabytes = || memory_stats::memory_stats().map_or(f32::NAN, |memory| memory.physical_mem as f32 / 1e6);
        let mut figures = Vec::new();
        for (name, bodies, hours) in
            [("an hour", BodyTier::Articulated, 1.0), ("ten rigid hours", BodyTier::Rigid, 10.0)]
        {
            let before = megabytes();
            let mut simulation = Simulation::new(self.setup(bodies, 4, 1800.0 * hours)?)?;
            simulation.run_for(300.0);
            let early = megabytes();
            simulation.run_to_end();
            figures.extend([
                figure(format!("memory that a match of {name} adds, MB"), (megabytes() - before).max(0.0), 0.0..=60.0),
                figure("  gained after minute 5", (megabytes() - early).max(0.0), 0.0..=1.0),
            ]);
        }
        Ok(figures)
    }
}

fn real_time_factor(setup: Match) -> Result<f32, Failure> {
    let began = Instant::now();
    let mut simulation = Simulation::new(setup)?;
    simulation.run_to_end();
    Ok(simulation.clock().seconds() as f32 / began.elapsed().as_secs_f32())
}

fn with(mut simulation: Simulation, recording: impl Bundle) -> Simulation {
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).insert(recording);
    simulation
}

/// The time that each takes over `seconds`. They take short turns, so that a slow spell of the machine falls on all alike.
fn time_by_turns<const N: usize>(mut simulations: [Simulation; N], seconds: f32) -> [f32; N] {
    let mut spent = [0.0; N];
    for _ in 0..TURNS {
        for (simulation, spent) in simulations.iter_mut().zip(&mut spent) {
            let began = Instant::now();
            simulation.run_for(seconds / f32::from(TURNS));
            *spent += began.elapsed().as_secs_f32();
        }
    }
    spent
}

fn batch_seconds(setup: &Match, matches: u64, jobs: usize) -> Result<f32, Failure> {
    let began = Instant::now();
    Batch::new(setup.clone(), matches, jobs)?.run(Simulation::app, |_| Ok::<_, Failure>(()))?;
    Ok(began.elapsed().as_secs_f32())
}
