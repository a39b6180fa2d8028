//! How well robots see from pixels, and how they play by it.

use std::time::Instant;

use rayon::prelude::*;
use robosoccer_core::{CameraKind, Match, MatchSettings, Team};
use robosoccer_model::{ColorSamples, DataFiles};
use robosoccer_sim::{Outcome, Simulation, photographs};
use robosoccer_vision::Vision;

use super::team::Series;
use super::{ANY, Figure, figure, mean, median, share};
use crate::Failure;
use crate::trials::sights::{Judgement, Thing, judge};

const MATCHES: u64 = 2;
const HALF: f32 = 120.0;

pub fn frames(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let watch = |seed| {
        let setup = Match::with_data(on_pixels(seed), data)?;
        let vision = Vision::new(&ColorSamples::load(data)?, &setup.league, &setup.robot);
        let judged = photographs(setup.clone())?.map(|photograph| {
            let began = Instant::now();
            let analysis = vision.look(&photograph.pixels, photograph.lens_to_ground);
            (began.elapsed().as_secs_f32(), judge(&setup, &photograph, &analysis.findings))
        });
        Ok(judged.collect::<Vec<_>>())
    };
    let watched = (seed..seed + MATCHES).into_par_iter().map(watch).collect::<Result<Vec<_>, Failure>>()?;
    let (seconds, frames): (Vec<f32>, Vec<Judgement>) = watched.into_iter().flatten().unzip();
    let balls = || frames.iter().map(|frame| &frame.ball);
    let found = |things: &mut dyn Iterator<Item = &Thing>| share(things.map(|thing| thing.found.is_some()));
    let near = |part: usize| median(balls().filter(|ball| ball.range < 2.0).filter_map(|ball| Some(ball.found?[part])));
    let mut whole = balls().filter(|ball| ball.is_whole() && ball.range < 3.0);
    let mut half = balls().filter(|ball| !ball.is_whole() && ball.shown >= 0.5 && ball.range < 1.5);
    Ok(vec![
        figure("vision: frames", frames.len() as f32, 0.0..=ANY),
        figure("  whole balls within 3 m: share found", found(&mut whole), 0.95..=ANY),
        figure("  balls half in view or more, within 1.5 m: share found", found(&mut half), 0.95..=ANY),
        figure(
            "  % of frames with a false ball",
            100.0 * share(frames.iter().map(|frame| frame.has_false_ball)),
            0.0..=0.5,
        ),
        figure(
            "  beacons in full view: share found",
            found(&mut frames.iter().flat_map(|frame| &frame.beacons)),
            0.95..=ANY,
        ),
        figure(
            "  % of beacons named wrongly",
            100.0 * share(frames.iter().flat_map(|frame| frame.misnamed.clone())),
            0.0..=0.2,
        ),
        figure("  balls within 2 m: median error of range, %", 100.0 * near(0), 0.0..=7.0),
        figure("  and of bearing, degrees", near(1), 0.0..=1.0),
        figure("  ms a frame", 1e3 * mean(seconds.into_iter()), 0.0..=0.15),
    ])
}

/// `emotional` against `chaser`, both on pixels.
pub fn play(series: Series, peer: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let play = |index: u64| {
        let mut settings = on_pixels(series.seed + index);
        let team = Team::BOTH[index as usize % 2];
        settings.team_mut(team.opponent()).bot = "chaser".into();
        let began = Instant::now();
        let mut simulation = Simulation::new(Match::with_data(settings, series.data)?)?;
        simulation.run_to_end();
        Ok((team, Outcome::of(&simulation, began.elapsed())?))
    };
    let played = (0..series.matches.div_ceil(2)).into_par_iter().map(play).collect::<Result<Vec<_>, Failure>>()?;
    let won = share(played.iter().map(|&(team, outcome)| outcome.goals[team] > outcome.goals[team.opponent()]));
    let error = mean(played.iter().filter_map(|&(team, outcome)| Some(outcome.errors[team]?.pose_error_m)));
    let speed = mean(played.iter().map(|(_, outcome)| (outcome.sim_seconds / outcome.wall_seconds) as f32));
    let mut figures = vec![
        figure("on pixels, emotional against chaser: share won", won, 0.8..=ANY),
        figure("  mean position error, m", error, 0.0..=0.15),
        figure("  times real time, for each core", speed, 0.0..=ANY),
    ];
    figures.extend(peer.map(|peer| figure("  as a multiple of the peer's", speed / peer, 0.3..=ANY)));
    Ok(figures)
}

fn on_pixels(seed: u64) -> MatchSettings {
    let mut settings = MatchSettings { seed, half: Some(HALF), ..MatchSettings::default() };
    (settings.home.camera, settings.away.camera) = (CameraKind::Pixels, CameraKind::Pixels);
    settings
}
