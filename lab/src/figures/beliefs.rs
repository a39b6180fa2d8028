//! How right a team's beliefs are, and what they cost.

use std::path::Path;
use std::time::Instant;

use rand::SeedableRng;
use rayon::prelude::*;
use robosoccer_core::{Localizer, Map, Match, MatchSettings, Random, Registry, RobotStart, Start, Team};
use robosoccer_localization::{Particles, Tpdl};
use robosoccer_model::DataFiles;
use robosoccer_record::{Log, Truth};
use robosoccer_sim::Simulation;

use super::{ANY, Figure, figure, mean, median, quantile, share};
use crate::Failure;
use crate::trials::beliefs::{Sample, cost, kidnap, watch};
use crate::trials::tape::Tape;

const LOCALIZERS: [&str; 2] = ["tpdl", "particles"];
const MATCHES: u64 = 10;
const HALF: f32 = 120.0;
/// Seconds at the start of a real robot's run that are not judged.
const SETTLING: f64 = 30.0;
const FALSE_REPORTER: u8 = 3;
const PARTICLE_COUNTS: [usize; 11] = [10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500];

fn settings(seed: u64, localizer: &str) -> MatchSettings {
    let mut settings = MatchSettings { seed, half: Some(HALF), ..MatchSettings::default() };
    (settings.home.bot, settings.away.bot) = ("emotional".into(), "chaser".into());
    settings.home.localizer = localizer.into();
    settings
}

/// Runs a trial on each of the matches, and pools what it gives.
fn pooled<T: Send>(
    data: &DataFiles,
    first: &MatchSettings,
    trial: impl Fn(Simulation) -> Vec<T> + Sync,
) -> Result<Vec<T>, Failure> {
    let run = |seed| Ok(trial(Simulation::new(Match::with_data(MatchSettings { seed, ..first.clone() }, data)?)?));
    let each: Vec<_> = (first.seed..first.seed + MATCHES).into_par_iter().map(run).collect::<Result<_, Failure>>()?;
    Ok(each.into_iter().flatten().collect())
}

pub fn errors(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let mut figures = Vec::new();
    for localizer in LOCALIZERS {
        let samples = |change: fn(&mut MatchSettings)| {
            let mut settings = settings(seed, localizer);
            change(&mut settings);
            pooled(data, &settings, watch)
        };
        let usual = samples(|_| {})?;
        let alone = samples(|settings| {
            let robots = vec![RobotStart { team: Team::Home, number: 2, pose: [-1.0, 1.0, 0.0] }];
            settings.start = Some(Start { robots, ..Start::default() });
        })?;
        let silent = samples(|settings| settings.home.radio.on = false)?;
        let misled = samples(|settings| settings.home.radio.false_reporter = Some(FALSE_REPORTER))?;
        let poses = || usual.iter().map(|sample| sample.errors.pose_error_m);
        let ball = |samples: &[Sample], but: Option<u8>| {
            mean(samples.iter().filter(|sample| Some(sample.number) != but).map(|sample| sample.errors.ball_error_m))
        };
        let others = |samples| ball(samples, Some(FALSE_REPORTER));
        figures.extend([
            figure(format!("{localizer}: mean position error, m"), mean(poses()), 0.0..=0.1),
            figure("  95th percentile, m", quantile(poses(), 0.95), 0.0..=0.3),
            figure("  mean, playing alone, m", mean(alone.iter().map(|sample| sample.errors.pose_error_m)), 0.0..=0.05),
            figure(
                "  mean heading error, °",
                mean(usual.iter().map(|sample| sample.errors.heading_error_deg)),
                0.0..=5.0,
            ),
            figure(
                "  knows the ball within 0.3 m",
                mean(usual.iter().map(|sample| sample.errors.knows_ball_share)),
                0.85..=ANY,
            ),
            figure("  median ball error, m", median(usual.iter().map(|sample| sample.errors.ball_error_m)), 0.0..=0.12),
            figure("  mean ball error, with last guesses, m", ball(&usual, None), 0.0..=ANY),
            figure("    as a share of that with the radio off", ball(&usual, None) / ball(&silent, None), 0.0..=0.5),
            figure(
                "    the others', as a multiple, with a false reporter",
                others(&misled) / others(&usual),
                0.0..=1.2,
            ),
        ]);
    }
    Ok(figures)
}

pub fn kidnaps(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let mut figures = Vec::new();
    for localizer in LOCALIZERS {
        for (how, is_felt) in [("placed", true), ("carried unawares", false)] {
            let settings = MatchSettings { half: Some(HALF / 2.0), ..settings(seed, localizer) };
            let times = pooled(data, &settings, |simulation| kidnap(simulation, is_felt))?;
            figures.extend([
                figure(
                    format!("{localizer}: {how}, median time to get back, s"),
                    median(times.iter().copied()),
                    0.0..=3.0,
                ),
                figure(
                    format!("  share of {} back within 8 s", times.len()),
                    share(times.iter().map(|&time| time <= 8.0)),
                    0.95..=ANY,
                ),
            ]);
        }
    }
    Ok(figures)
}

pub fn real_run(folder: &Path, seed: u64) -> Result<Vec<Figure>, Failure> {
    let (log, truth) = (Log::open(folder)?, Truth::open(folder)?);
    let simulation = Simulation::new(Match::default())?;
    let localizers = simulation.world().resource::<Registry>().localizers();
    let error = |(name, new)| {
        let trial = log.trial(new, Random::seed_from_u64(seed), &truth, SETTLING).ok_or("the truth is too short")?;
        Ok(figure(format!("{name}: mean error on the real robot's run, m"), trial.mean, 0.0..=0.08))
    };
    localizers.map(error).collect()
}

pub fn costs(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let tapes = pooled(data, &settings(seed, "tpdl"), Tape::record)?;
    let (error, time) = replay(&tapes, |map| Box::new(Tpdl::new(map)));
    let particles = PARTICLE_COUNTS
        .into_iter()
        .map(|count| (count, replay(&tapes, |map| Box::new(Particles::new(map, count, Random::seed_from_u64(seed))))));
    // If none is as good, the most stand in, which understates TPDL's lead.
    let mut enough = particles.filter(|&(count, (mean, _))| mean <= error || Some(&count) == PARTICLE_COUNTS.last());
    let (count, (_, particles_time)) = enough.next().expect("the last count always passes");
    let [with_maps, without] = ["emotional", "chaser"].map(|bot| {
        let mut settings = settings(seed, "tpdl");
        (settings.home.bot, settings.away.bot) = (bot.into(), bot.into());
        cost(Match::with_data(settings, data)?)
    });
    let (with_maps, without) = (with_maps?, without?);
    Ok(vec![
        figure("the fewest particles that reach TPDL's error", count as f32, 0.0..=ANY),
        figure("  TPDL's cost, as a share of theirs", time / particles_time, 0.0..=0.5),
        figure("TPDL, fusion and radio for eight robots, ms a second", with_maps - without, 0.0..=2.0),
        figure("  odometry and ball tracking, which every bot has, ms", without, 0.0..=ANY),
    ])
}

/// A localizer's mean error on the tapes, and the seconds that it takes over them.
fn replay(tapes: &[Tape], new: impl Fn(Map) -> Box<dyn Localizer>) -> (f32, f32) {
    let began = Instant::now();
    let frames = tapes.iter().flat_map(|tape| tape.play(&new));
    let errors = frames
        .filter_map(|(frame, belief)| Some(belief.estimate.ground_to_pitch.position.distance(frame.truth?.position)));
    (mean(errors), began.elapsed().as_secs_f32())
}
