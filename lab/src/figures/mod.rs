//! Every figure that the project promises, measured on seeds that no search has used.

mod beliefs;
mod emotion;
mod humanoid;
mod matches;
mod motion;
#[cfg(feature = "people")]
mod people;
mod speed;
mod team;
mod vision;

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use robosoccer_model::DataFiles;

use crate::Failure;
use crate::rig::{FOUR_LEGGED, HUMANOID, widened};
use crate::statistics::{mean, median, quantile, share};

#[derive(clap::Args)]
pub struct Options {
    /// Measure only these
    groups: Vec<Group>,
    /// Data files that replace the built-in ones
    #[arg(long)]
    assets: Option<PathBuf>,
    /// The first seed
    #[arg(long, default_value_t = 1000)]
    seed: u32,
    /// Matches in each series of the `emotional` team. Fewer give a quick look, and miss the count of goals
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    matches: u64,
    /// The real-time factor of rcsssmj with eight Ants on this machine, to hold the speed against
    #[arg(long)]
    peer: Option<f32>,
    /// The same with 22 T1 humanoids
    #[arg(long)]
    humanoid_peer: Option<f32>,
    /// Seconds in a half of the humanoids' matches; the league's if unset
    #[arg(long)]
    humanoid_half: Option<f32>,
    /// A real robot's log, with its truth
    #[arg(long, required_if_eq("groups", "real-run"))]
    log: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Walk,
    Kick,
    Shots,
    GetUp,
    Chaser,
    Play,
    Rivals,
    SelfPlay,
    LastMinute,
    Difficulty,
    Rigid,
    Emotion,
    #[cfg(feature = "people")]
    Feel,
    #[cfg(feature = "people")]
    Script,
    Cup,
    Speed,
    Scaling,
    Memory,
    Beliefs,
    Kidnap,
    BeliefCost,
    RealRun,
    Vision,
    Pixels,
    BipedWalk,
    BipedKick,
    BipedGetUp,
    Network,
    Roles,
    RolesSelfPlay,
    BipedSpeed,
}

struct Figure {
    name: String,
    value: f32,
    target: RangeInclusive<f32>,
}

const ANY: f32 = f32::INFINITY;

fn figure(name: impl Into<String>, value: f32, target: RangeInclusive<f32>) -> Figure {
    Figure { name: name.into(), value, target }
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let data = options.assets.as_deref().map_or(Ok(DataFiles::default()), DataFiles::with_folder)?;
    let (wide, seed) = (widened(data.clone(), FOUR_LEGGED)?, u64::from(options.seed));
    let biped = widened(data.clone(), HUMANOID)?;
    let series = team::Series { data: &data, seed, matches: options.matches };
    let (bench, jointed_goals) = (speed::Bench { data: &data, seed }, OnceCell::new());
    let mut all_met = true;
    for group in
        Group::value_variants().iter().filter(|group| options.groups.is_empty() || options.groups.contains(group))
    {
        let figures = match group {
            Group::Walk => motion::walk(&wide, seed),
            Group::Kick => motion::kicks(&wide, seed),
            Group::Shots => motion::shots(&wide, seed)?,
            Group::GetUp => motion::get_up(&wide, seed),
            Group::Chaser => matches::chaser(&data, seed)?,
            Group::Play => matches::play(&data, seed)?,
            Group::Rivals => team::against_chaser(series)?,
            Group::SelfPlay => team::self_play(series, &jointed_goals)?,
            Group::LastMinute => team::last_minute(series)?,
            Group::Difficulty => team::difficulties(series)?,
            Group::Rigid => team::rigid(series, jointed_goals.get().copied())?,
            Group::Emotion => emotion::against_fixed_fears(series)?,
            #[cfg(feature = "people")]
            Group::Feel => people::feel(&data, seed)?,
            #[cfg(feature = "people")]
            Group::Script => people::script(series)?,
            Group::Cup => team::cup(series)?,
            Group::Speed => bench.speed(options.peer)?,
            Group::Scaling => bench.scaling()?,
            Group::Memory => bench.memory()?,
            Group::Beliefs => beliefs::errors(&data, seed)?,
            Group::Kidnap => beliefs::kidnaps(&data, seed)?,
            Group::BeliefCost => beliefs::costs(&data, seed)?,
            Group::RealRun => options.log.as_ref().map_or(Ok(Vec::new()), |log| beliefs::real_run(log, seed))?,
            Group::Vision => vision::frames(&data, seed)?,
            Group::Pixels => vision::play(series, options.peer)?,
            Group::BipedWalk => humanoid::walk(&biped, seed),
            Group::BipedKick => humanoid::kicks(&biped, seed),
            Group::BipedGetUp => humanoid::get_up(&biped, seed),
            Group::Network => humanoid::network(&biped, seed)?,
            Group::Roles => humanoid::against_chaser(series, options.humanoid_half)?,
            Group::RolesSelfPlay => humanoid::self_play(series, options.humanoid_half)?,
            Group::BipedSpeed => bench.humanoids(options.humanoid_peer)?,
        };
        for Figure { name, value, target } in figures {
            let wanted = match (*target.start(), *target.end()) {
                (..=0.0, ANY) => String::new(),
                (least, ANY) => format!("{least} or more"),
                (0.0, most) => format!("{most} at most"),
                (least, most) => format!("{least} to {most}"),
            };
            all_met &= target.contains(&value);
            println!("{name:<58}{value:>9.3}  {wanted:<16}{}", if target.contains(&value) { "" } else { "MISSED" });
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
