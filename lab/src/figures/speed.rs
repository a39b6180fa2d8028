//! The time and the memory that matches take.

use std::time::Instant;

use bevy_app::App;
use bevy_ecs::bundle::Bundle;
use robosoccer_core::{BodyTier, Match, MatchSettings};
use robosoccer_model::DataFiles;
use robosoccer_record::{Recorder, Trace};
use robosoccer_sim::{Batch, Simulation, SimulationPlugins};

use super::{ANY, Figure, figure};
use crate::Failure;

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
            let factor = real_time_factor(setup, ())?;
            figures.push(figure(format!("{name}, on one core: times real time"), factor, 0.0..=ANY));
            figures.extend(peer.map(|peer| figure("  as a multiple of the peer's", factor / peer, least..=ANY)));
        }
        Ok(figures)
    }

    pub fn scaling(&self) -> Result<Vec<Figure>, Failure> {
        let (folder, mut figures) = (tempfile::tempdir()?, Vec::new());
        for (name, bodies, half) in [("jointed", BodyTier::Articulated, 40.0), ("rigid", BodyTier::Rigid, 240.0)] {
            let setup = |size| self.setup(bodies, size, half);
            let [small, plain, large] = [1, 4, 6].map(|size| real_time_factor(setup(size)?, ()));
            let traced = real_time_factor(setup(4)?, Trace::create(folder.path().join("trace.jsonl"))?)?;
            let recorded = real_time_factor(setup(4)?, Recorder::create(folder.path().join("match.replay"))?)?;
            let plain = plain?;
            figures.extend([
                figure(format!("{name}: the time of 6v6, against 1v1"), small? / large?, 0.0..=7.0),
                figure("  the time with a trace, against none", plain / traced, 0.0..=1.1),
                figure("  with a replay", plain / recorded, 0.0..=1.1),
            ]);
        }
        let setup = self.setup(BodyTier::Rigid, 4, 30.0)?;
        let [few, many, shared] =
            [(4, 1), (40, 1), (40, 2)].map(|(matches, jobs)| batch_seconds(&setup, matches, jobs));
        let many = many?;
        figures.push(figure("ten times the matches: times the time", many / few?, 0.0..=10.5));
        figures.push(figure("two jobs: times the speed of one", many / shared?, 1.8..=ANY));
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

fn real_time_factor(setup: Match, recording: impl Bundle) -> Result<f32, Failure> {
    let began = Instant::now();
    let mut simulation = Simulation::new(setup)?;
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).insert(recording);
    simulation.run_to_end();
    Ok(simulation.clock().seconds() as f32 / began.elapsed().as_secs_f32())
}

fn batch_seconds(setup: &Match, matches: u64, jobs: usize) -> Result<f32, Failure> {
    let new_app = || {
        let mut app = App::new();
        app.add_plugins(SimulationPlugins);
        app
    };
    let began = Instant::now();
    Batch::new(setup.clone(), matches, jobs)?.run(new_app, |_| Ok::<_, Failure>(()))?;
    Ok(began.elapsed().as_secs_f32())
}
