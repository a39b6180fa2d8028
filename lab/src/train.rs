//! Trains a biped's network by feedback-error learning: it is taught to add what would have left no error.

use std::path::PathBuf;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Match, Random};
use robosoccer_model::{Anatomy, DataFiles, NetworkWeights, TypedFile};
use robosoccer_motion::network::Trainer;

use crate::Failure;
use crate::rig::{FIRST_SEED, HUMANOID, trials, wide_settings, widened};
use crate::statistics::root_mean_square;
use crate::trials::tracking::{Lesson, wander, with_tracking};

const HEADING: &str = "\
# The recurrent hybrid network of each leg. The lab's `train` command wrote this file.
# `input` has a row for each hidden unit, the linear ones first, and `output` a row for each joint.
version = 1";
/// Each round takes this many new walks, of this many seconds, and presents them this many times.
const WALKS: (u64, f32) = (12, 15.0);
const EPOCHS: usize = 12;
/// The ticks in a run. The error is propagated back through no more than these.
const RUN: usize = 12;
/// The learning rate in the first round and in the last.
const RATES: (f32, f32) = (4e-4, 2e-5);
const MOMENTUM: f32 = 0.9;
/// The most that it is taught to add, in rad/s. More would not help a motor that is at its top speed.
const MOST: f32 = 2.0;

#[derive(clap::Args)]
pub struct Options {
    /// The data files of the robot, and to write its network among
    #[arg(long, default_value = "assets")]
    assets: PathBuf,
    /// The league whose robot it is
    #[arg(long, default_value = HUMANOID)]
    league: String,
    /// How often to walk with the latest weights, and learn from that
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(2..=1000))]
    rounds: u64,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let data = widened(DataFiles::with_folder(&options.assets)?, &options.league)?;
    let setup = Match::with_data(wide_settings(&data), &data)?;
    if setup.robot.anatomy != Anatomy::Biped {
        return Err(format!("the robot of `{}` is not a biped, and has no network", options.league).into());
    }
    let (mut data, place) = (with_tracking(&data, "network = true")?, format!("networks/{}.toml", setup.league.robot));
    let mut random = Random::seed_from_u64(FIRST_SEED);
    let mut weights = NetworkWeights {
        output_feedback: 0.02,
        self_feedback: 0.3,
        input: nalgebra::SMatrix::from_fn(|_, _| random.random_range(-0.15..0.15)),
        output: nalgebra::SMatrix::zeros(),
    };
    let (mut trainer, text) = (Trainer::new(MOMENTUM), |weights: &NetworkWeights| format!("{HEADING}\n\n{weights}"));
    for round in 0..options.rounds {
        data.insert(&place, TypedFile::parse("the new weights", text(&weights).as_bytes())?);
        let walks = trials(&data, FIRST_SEED + round * WALKS.0, WALKS.0, |usual| wander(usual, WALKS.1, true).tracking);
        println!(
            "round {}: error {:.3} mrad",
            round + 1,
            1e3 * root_mean_square(walks.iter().map(|walk| walk.error()))
        );
        let lessons = walks.into_iter().flat_map(|walk| walk.lessons).flatten().flatten();
        let lessons: Vec<Lesson> =
            lessons.map(|(given, wanted)| (given, wanted.map(|help| help.clamp(-MOST, MOST)))).collect();
        let rate = RATES.0 * (RATES.1 / RATES.0).powf(round as f32 / (options.rounds - 1) as f32);
        for epoch in 0..EPOCHS {
            let mut runs: Vec<_> = lessons[epoch.min(lessons.len())..].chunks(RUN).collect();
            runs.shuffle(&mut random);
            runs.into_iter().for_each(|run| _ = trainer.learn(&mut weights, run, rate));
        }
    }
    // Weights that have run away would not load, and those must not replace the old ones.
    data.insert(&place, TypedFile::parse("the new weights", text(&weights).as_bytes())?);
    NetworkWeights::load(&data, &setup.league.robot)?;
    std::fs::create_dir_all(options.assets.join("networks"))?;
    robosoccer_record::save(&options.assets.join(&place), text(&weights).as_bytes())?;
    println!("wrote {}", options.assets.join(place).display());
    Ok(())
}
