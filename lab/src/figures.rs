//! Every figure that the project promises, measured on seeds that no search has used.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::ValueEnum;
use rand::SeedableRng;
use rayon::prelude::*;
use robosoccer_core::{Match, MatchSettings, Phase, Random, Team};
use robosoccer_model::DataFiles;
use robosoccer_sim::Simulation;

use crate::Failure;
use crate::rig::{Conditions, widened};
use crate::trials::play::Play;
use crate::trials::walk::{WAYS, Walker, along};
use crate::trials::{fall, kick};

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
    /// The real-time factor of rcsssmj with eight Ants on this machine, to hold the speed against
    #[arg(long)]
    peer: Option<f32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Walk,
    Kick,
    GetUp,
    Chaser,
    Play,
    Speed,
    Memory,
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
    let (wide, seed) = (widened(data.clone())?, u64::from(options.seed));
    let mut all_met = true;
    for group in
        Group::value_variants().iter().filter(|group| options.groups.is_empty() || options.groups.contains(group))
    {
        let figures = match group {
            Group::Walk => walk(&wide, seed),
            Group::Kick => kicks(&wide, seed),
            Group::GetUp => get_up(&wide, seed),
            Group::Chaser => chaser(&data, seed)?,
            Group::Play => play(&data, seed)?,
            Group::Speed => speed(&data, seed, options.peer)?,
            Group::Memory => memory(&data, seed)?,
        };
        for Figure { name, value, target } in figures {
            let wanted = match (*target.start(), *target.end()) {
                (0.0, ANY) => String::new(),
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

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f32::NAN)
}

fn share(outcomes: impl Iterator<Item = bool>) -> f32 {
    let (good, all) = outcomes.fold((0, 0), |(good, all), outcome| (good + u32::from(outcome), all + 1));
    good as f32 / all as f32
}

fn trials<T: Send>(data: &DataFiles, seed: u64, count: u64, trial: impl Fn(Conditions) -> T + Sync) -> Vec<T> {
    (seed..seed + count).into_par_iter().map(|seed| trial(Conditions::usual(data, seed))).collect()
}

fn walk(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let usual = Conditions::usual(data, seed);
    let mut figures = Vec::new();
    for ((name, way), least) in WAYS.into_iter().zip([0.41, 0.2, 0.2, 2.0]) {
        let [speed, fine] =
            [1.0, 0.25].map(|step| along(Walker::new(Conditions { step, ..usual }).steady(way, 10.0).speed, way));
        figures.push(figure(
            format!("walk {name}, {}/s", if way.turn == 0.0 { "m" } else { "rad" }),
            speed,
            least..=ANY,
        ));
        figures.push(figure("  at a quarter of the step, as a share of that", fine / speed, 0.85..=1.15));
    }
    let mut walker = Walker::new(usual);
    walker.wander(&mut Random::seed_from_u64(seed), 600.0);
    figures.push(figure("falls in ten minutes of random commands", walker.falls as f32, 0.0..=0.0));
    figures.push(figure("  the fastest joint, as a share of its limit", walker.joint_speed, 0.0..=1.1));
    figures
}

fn kicks(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let shots =
        |count, step, power| trials(data, seed, count, |usual| kick::walk_up(Conditions { step, ..usual }, 1.0, power));
    let distance = |shots: &[kick::Shot]| median(shots.iter().map(|shot| shot.distance));
    let (full, fine, half, soft) =
        (shots(300, 1.0, 1.0), shots(60, 0.25, 1.0), shots(40, 1.0, 0.5), shots(40, 1.0, 0.0));
    let grabs = trials(data, seed, 100, kick::grab);
    vec![
        figure("kicks that go 2 m or more within 15°", share(full.iter().map(kick::Shot::is_good)), 0.8..=ANY),
        figure("  at a quarter of the step", share(fine.iter().map(kick::Shot::is_good)), 0.0..=ANY),
        figure("  median time to the kick, s", median(full.iter().map(|shot| shot.seconds)), 0.0..=5.0),
        figure("  median distance, m", distance(&full), 2.0..=ANY),
        figure("  at half power, as a share of that", distance(&half) / distance(&full), 0.2..=0.8),
        figure("  at no power, as a share of that", distance(&soft) / distance(&full), 0.0..=0.3),
        figure("grabs that hold the ball", share(grabs.iter().map(Option::is_some)), 0.8..=ANY),
        figure("  median time to the grab, s", median(grabs.iter().flatten().copied()), 0.0..=ANY),
    ]
}

fn get_up(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let falls = [
        ("back", PI, 0.0),
        ("left", -FRAC_PI_2, 0.0),
        ("right", FRAC_PI_2, 0.0),
        ("nose", 0.0, FRAC_PI_2),
        ("tail", 0.0, -FRAC_PI_2),
    ];
    let slowest = |(name, roll, pitch)| {
        let times = trials(data, seed, 50, |conditions| fall::get_up(conditions, roll, pitch, fall::PATIENCE).seconds);
        figure(
            format!("slowest of 50 get-ups, dropped on its {name}, s"),
            times.into_iter().fold(0.0, f32::max),
            0.0..=4.0,
        )
    };
    falls.map(slowest).into()
}

fn chaser(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let lead = |seed| {
        let mut settings = MatchSettings { seed, half: Some(300.0), ..MatchSettings::default() };
        settings.away.bot = "idle".into();
        let mut simulation = Simulation::new(Match::with_data(settings, data)?)?;
        simulation.run_to_end();
        Ok(simulation.game().score[Team::Home] as f32 - simulation.game().score[Team::Away] as f32)
    };
    let leads: Vec<_> = (seed..seed + 10).into_par_iter().map(lead).collect::<Result<_, Failure>>()?;
    Ok(vec![
        figure("chaser's lead over idle in ten minutes, mean of 10", leads.iter().sum::<f32>() / 10.0, 5.0..=ANY),
        figure("  the least", leads.into_iter().fold(ANY, f32::min), 0.0..=ANY),
    ])
}

fn play(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let watch = |seed| {
        let mut settings = MatchSettings { seed, half: Some(300.0), ..MatchSettings::default() };
        (settings.home.bot, settings.away.bot) = ("chaser".into(), "chaser".into());
        Ok(Play::watch(Simulation::new(Match::with_data(settings, data)?)?))
    };
    let plays: Vec<_> = (seed..seed + 6).into_par_iter().map(watch).collect::<Result<_, Failure>>()?;
    let upright = share(plays.iter().flat_map(|play| &play.upright).copied());
    let slip = median(plays.iter().flat_map(|play| &play.slip).copied());
    let longest = plays.iter().flat_map(|play| &play.still).copied().fold(0.0, f32::max);
    Ok(vec![
        figure("an hour of chaser against chaser: upright share", upright, 0.95..=ANY),
        figure("  median slip of the firmest paw, as a share of travel", slip, 0.0..=0.3),
        figure("  longest stall, s", longest, 0.0..=35.0),
        figure("  share of play stalled for over 5 s", share(plays.iter().flat_map(Play::stalled)), 0.0..=0.15),
    ])
}

fn speed(data: &DataFiles, seed: u64, peer: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let began = Instant::now();
    let mut simulation = Simulation::new(Match::with_data(
        MatchSettings { seed, half: Some(120.0), ..MatchSettings::default() },
        data,
    )?)?;
    simulation.run_to_end();
    let factor = simulation.clock().seconds() as f32 / began.elapsed().as_secs_f32();
    let against_peer = peer.map(|peer| figure("  as a multiple of the peer's", factor / peer, 1.5..=ANY));
    Ok([figure("4v4 on one core, times real time", factor, 0.0..=ANY)].into_iter().chain(against_peer).collect())
}

fn memory(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let megabytes = || memory_stats::memory_stats().map_or(f32::NAN, |memory| memory.physical_mem as f32 / 1e6);
    let mut simulation = Simulation::new(Match::with_data(
        MatchSettings { seed, half: Some(1800.0), ..MatchSettings::default() },
        data,
    )?)?;
    simulation.run_for(300.0);
    let early = megabytes();
    simulation.run_until(7200.0, |simulation| simulation.game().phase == Phase::Finished);
    Ok(vec![figure("memory gained from minute 5 to the end of an hour, MB", (megabytes() - early).max(0.0), 0.0..=1.0)])
}
