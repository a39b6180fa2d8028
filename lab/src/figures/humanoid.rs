//! The biped, its network, and the `roles` team.

use std::f32::consts::{FRAC_PI_2, PI};

use rayon::prelude::*;
use robosoccer_core::{Look, Match, MatchSettings, Random, Team};
use robosoccer_model::DataFiles;
use robosoccer_sim::Simulation;

use super::team::Series;
use super::{ANY, Figure, figure, mean, median, share};
use crate::Failure;
use crate::rig::{Conditions, FIRST_SEED, HUMANOID, trials};
use crate::statistics::root_mean_square;
use crate::trials::play::Play;
use crate::trials::tracking::{wander, with_tracking};
use crate::trials::walk::{WAYS, Walker, along};
use crate::trials::{fall, kick};

pub fn walk(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let mut figures = Vec::new();
    for ((name, way), least) in WAYS.into_iter().zip([0.6, 0.0, 0.25, 1.5]) {
        let [usual, fine] = [1.0, 0.25].map(|step| {
            along(Walker::new(Conditions { step, ..Conditions::usual(data, seed) }).steady(way, 10.0).speed, way)
        });
        figures.push(figure(format!("biped: speed, {name}"), usual, least..=ANY));
        figures.push(figure("  at a quarter of the step, as a share of that", fine / usual, 0.85..=1.15));
    }
    let falls = trials(data, seed, 4, |usual| {
        let mut walker = Walker::new(usual);
        walker.look = usual.seed.is_multiple_of(2).then_some(Look::Around);
        walker.wander(&mut <Random as rand::SeedableRng>::seed_from_u64(usual.seed), 600.0);
        walker.falls as f32
    });
    figures.push(figure(
        "falls in ten minutes of random commands, worst of four",
        falls.into_iter().fold(0.0, f32::max),
        0.0..=1.0,
    ));
    figures
}

pub fn kicks(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let shots = trials(data, seed, 100, kick::from_a_metre);
    vec![
        figure(
            "biped: kicks from 1 m that go 6 m within 15°",
            share(shots.iter().map(|shot| shot.goes(6.0))),
            0.8..=ANY,
        ),
        figure("  median distance", median(shots.iter().map(|shot| shot.distance)), 0.0..=ANY),
        figure("  median error, degrees", median(shots.iter().map(|shot| shot.error.abs().to_degrees())), 0.0..=ANY),
        figure("  median seconds until the kick", median(shots.iter().map(|shot| shot.seconds)), 0.0..=ANY),
        figure("  share that it stays up after", share(shots.iter().map(|shot| shot.upright)), 0.0..=ANY),
    ]
}

pub fn get_up(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let ways = [("forward", 0.0), ("backward", PI), ("to the left", FRAC_PI_2), ("to the right", -FRAC_PI_2)];
    let seconds = ways
        .map(|(_, way)| trials(data, seed, 100, |usual| fall::knock_down(usual, way, fall::PATIENCE + 1.0).seconds));
    let in_time = |seconds: &[f32]| share(seconds.iter().map(|&seconds| seconds < fall::PATIENCE));
    let all = seconds.concat();
    let each = ways
        .iter()
        .zip(&seconds)
        .map(|((name, _), seconds)| figure(format!("  pushed {name}"), in_time(seconds), 0.0..=ANY));
    let whole = figure("biped pushed over: share that walk again within 6 s", in_time(&all), 0.95..=ANY);
    [whole]
        .into_iter()
        .chain(each)
        .chain([figure("  median seconds", median(all.iter().copied()), 0.0..=ANY)])
        .collect()
}

/// The PD gains are the best of a grid, on the seeds that training uses.
pub fn network(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let error = |data: &DataFiles, seed, walks| {
        root_mean_square(trials(data, seed, walks, |usual| wander(usual, 15.0, false).tracking.error()).into_iter())
    };
    let mut grid = Vec::new();
    for proportional in [80.0, 100.0, 120.0, 140.0, 160.0, 180.0] {
        for derivative in [-0.4, -0.2, -0.1, 0.0, 0.1, 0.2] {
            let keys = format!("proportional = {proportional:?}, derivative = {derivative:?}, network = false");
            let alone = with_tracking(data, &keys)?;
            grid.push((error(&alone, FIRST_SEED, 2), proportional, derivative, alone));
        }
    }
    let (_, proportional, derivative, best) =
        grid.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).ok_or("no gains")?;
    let [alone, helped] = [&best, data].map(|data| error(data, seed, 20));
    Ok(vec![
        figure(
            format!("tracking error of the best PD gains ({proportional}, {derivative}), mrad"),
            1e3 * alone,
            0.0..=ANY,
        ),
        figure("  with the network", 1e3 * helped, 0.0..=ANY),
        figure("  as a share of that", helped / alone, 0.0..=0.5),
    ])
}

/// Six a side. `roles` is at home on even seeds.
fn play(series: Series, matches: u64, half: Option<f32>, opponent: &str) -> Result<Vec<(i64, u32, Play)>, Failure> {
    let one = |seed| {
        let mut settings =
            MatchSettings { seed, half, size: Some(6), ..MatchSettings::of_league(series.data, HUMANOID)? };
        let team = Team::BOTH[seed as usize % 2];
        settings.team_mut(team).bot = "roles".into();
        settings.team_mut(team.opponent()).bot = opponent.into();
        let play = Play::watch(Simulation::new(Match::with_data(settings, series.data)?)?);
        Ok((i64::from(play.score[team]) - i64::from(play.score[team.opponent()]), play.score.0.iter().sum(), play))
    };
    (series.seed..series.seed + series.matches.min(matches)).into_par_iter().map(one).collect()
}

pub fn against_chaser(series: Series, half: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let plays = play(series, 20, half, "chaser")?;
    Ok(vec![
        figure("roles against chaser, 6v6: share won", share(plays.iter().map(|play| play.0 > 0)), 0.8..=ANY),
        figure("  share lost", share(plays.iter().map(|play| play.0 < 0)), 0.0..=ANY),
        figure("  mean lead", mean(plays.iter().map(|play| play.0 as f32)), 0.0..=ANY),
    ])
}

pub fn self_play(series: Series, half: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let plays = play(series, 6, half, "roles")?;
    let all = || plays.iter().map(|(.., play)| play);
    Ok(vec![
        figure("roles against itself, 6v6: goals a match", mean(plays.iter().map(|play| play.1 as f32)), 2.0..=ANY),
        figure("  share upright", share(all().flat_map(|play| play.upright.clone())), 0.9..=ANY),
        figure("  foot slip", median(all().flat_map(|play| play.slip.clone())), 0.0..=0.3),
        figure("  mean position error", mean(all().flat_map(|play| play.misplaced.clone())), 0.0..=0.05),
    ])
}
