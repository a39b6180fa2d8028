//! Searches for the numbers in the gait and the motions.

mod biped;
mod costs;
mod evolution;
mod knobs;
mod subject;

use std::path::Path;

use nalgebra::DVector;
use rand::SeedableRng;
use rayon::prelude::*;
use robosoccer_core::Random;
use robosoccer_model::DataFiles;
pub use subject::Subject;

use crate::Failure;
use crate::rig::{FIRST_SEED, widened};
use crate::tune::evolution::Evolution;
use crate::tune::knobs::Panel;

#[derive(clap::Args)]
pub struct Search {
    #[arg(long, default_value_t = 100)]
    generations: u64,
    /// Candidates in a generation
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u16).range(4..))]
    population: u16,
    /// The size of the first changes, as a share of each number's range
    #[arg(long, default_value_t = 0.05)]
    step: f64,
    #[arg(long, default_value_t = 0)]
    seed: u16,
}

pub fn run(subject: Subject, folder: &Path, search: &Search) -> Result<(), Failure> {
    let data = widened(DataFiles::with_folder(folder)?, subject.league())?;
    let panel = Panel::open(folder, subject.knobs(&data)?)?;
    let mut evolution = Evolution::new(panel.setting()?, search.step);
    let mut random = Random::seed_from_u64(search.seed.into());
    for generation in 0..search.generations {
        // Each generation has new trials, so that no candidate lives on by luck.
        let seed = FIRST_SEED * (1 + u64::from(search.seed)) + generation * 1000;
        let cost = |setting: &DVector<f64>| {
            let outside = (setting - setting.map(|share| share.clamp(0.0, 1.0))).norm_squared();
            outside + panel.apply(setting, &data).map_or(f64::MAX, |data| subject.cost(&data, seed).into())
        };
        let median = evolution.breed(search.population.into(), &mut random, |all| all.par_iter().map(cost).collect());
        if generation % 10 == 9 {
            println!("generation {}: median cost {median:.3}, step {:.4}", generation + 1, evolution.step);
        }
    }
    panel.save(&evolution.mean, folder)
}
