//! How well robots see from pixels, and how they play by it.

use std::time::Instant;

use rayon::prelude::*;
use robosoccer_core::{CameraKind, Match, MatchSettings, Team};
use robosoccer_model::{ColorSamples, DataFiles};
use robosoccer_sim::{Outcome, Simulation, photographs};
use robosoccer_vision::{Pipeline, Vision};

use super::team::Series;
use super::{ANY, Figure, figure, mean, median, share};
use crate::Failure;
use crate::trials::sights::{Judgement, Thing, judge};

const MATCHES: u64 = 2;
const HALF: f32 = 120.0;
/// A quarter of the weakest light that the calibration saw.
const DIM: f32 = 0.15;
/// With less of it in view than this, a thing is not expected to be found.
const LEAST_SHOWN: f32 = 0.2;

/// What one pipeline made of one photograph.
struct Look {
    seconds: f32,
    judgement: Judgement,
}

pub fn frames(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let usual = look_at_play(data, seed, put_on_pixels)?;
    // Robots that saw by these frames would not play well enough to give a fair sample.
    let dim = look_at_play(data, seed, |settings| settings.light = Some(DIM))?;
    let mut figures = general(&usual[0]);
    figures.extend(specific("in dim light", &dim, |_| true));
    figures.extend(specific("partly hidden", &usual, |thing| !thing.is_whole()));
    figures.push(figure("  ms a frame", 1e3 * mean(usual[1].iter().map(|look| look.seconds)), 0.0..=ANY));
    Ok(figures)
}

/// General vision's looks, and specific vision's at the same photographs.
fn look_at_play(data: &DataFiles, seed: u64, arrange: fn(&mut MatchSettings)) -> Result<[Vec<Look>; 2], Failure> {
    let watch = |seed| {
        let mut settings = MatchSettings { seed, half: Some(HALF), ..MatchSettings::default() };
        arrange(&mut settings);
        let setup = Match::with_data(settings, data)?;
        let vision = Vision::new(&ColorSamples::load(data)?, &setup.league, &setup.robot);
        let looks = photographs(setup.clone())?.map(|photograph| {
            Pipeline::BOTH.map(|pipeline| {
                let began = Instant::now();
                let analysis = vision.look(pipeline, &photograph.pixels, photograph.lens_to_ground);
                Look { seconds: began.elapsed().as_secs_f32(), judgement: judge(&setup, &photograph, &analysis) }
            })
        });
        Ok(looks.collect::<Vec<_>>())
    };
    let watched = (seed..seed + MATCHES).into_par_iter().map(watch).collect::<Result<Vec<_>, Failure>>()?;
    Ok(watched.into_iter().flatten().map(<(Look, Look)>::from).unzip().into())
}

fn general(looks: &[Look]) -> Vec<Figure> {
    let frames = || looks.iter().map(|look| &look.judgement);
    let balls = || frames().map(|frame| &frame.ball);
    let found = |things: &mut dyn Iterator<Item = &Thing>| share(things.map(|thing| thing.found.is_some()));
    let near = |part: usize| median(balls().filter(|ball| ball.range < 2.0).filter_map(|ball| Some(ball.found?[part])));
    let mut whole = balls().filter(|ball| ball.is_whole() && ball.range < 3.0);
    let mut half = balls().filter(|ball| !ball.is_whole() && ball.shown >= 0.5 && ball.range < 1.5);
    let mut beacons = frames().flat_map(|frame| &frame.beacons).filter(|beacon| beacon.is_whole());
    let mut figures = vec![
        figure("general vision: frames", looks.len() as f32, 0.0..=ANY),
        figure("  whole balls within 3 m: share found", found(&mut whole), 0.95..=ANY),
        figure("  balls half in view or more, within 1.5 m: share found", found(&mut half), 0.95..=ANY),
        figure("  % of frames with a false ball", 100.0 * share(frames().map(|frame| frame.has_false_ball)), 0.0..=0.5),
        figure("  beacons in full view: share found", found(&mut beacons), 0.95..=ANY),
        figure(
            "  % of beacons named wrongly",
            100.0 * share(frames().flat_map(|frame| frame.misnamed.clone())),
            0.0..=0.2,
        ),
        figure("  balls within 2 m: median error of range, %", 100.0 * near(0), 0.0..=7.0),
        figure("  and of bearing, degrees", near(1), 0.0..=1.0),
        figure("  ms a frame", 1e3 * mean(looks.iter().map(|look| look.seconds)), 0.0..=0.15),
    ];
    for kind in ["post", "robot", "line", "corner"] {
        let strays = || frames().flat_map(|frame| &frame.strays).filter(|stray| stray.0 == kind).map(|stray| stray.1);
        figures.extend([
            figure(format!("  {kind}s: median error, % of range"), 100.0 * median(strays()), 0.0..=ANY),
            figure(
                "    % that are off by over a quarter",
                100.0 * share(strays().map(|stray| stray > 0.25)),
                0.0..=ANY,
            ),
        ]);
    }
    figures
}

/// On beacons, and balls within 3 m. What specific vision loses counts against what it gains.
fn specific(name: &str, looks: &[Vec<Look>; 2], counts: fn(&Thing) -> bool) -> [Figure; 4] {
    let [general, specific] = looks.each_ref().map(|looks| {
        let frames = looks.iter().map(|look| &look.judgement);
        let things = frames
            .clone()
            .flat_map(|frame| frame.beacons.iter().chain(Some(&frame.ball).filter(|ball| ball.range < 3.0)));
        let missed = things.filter(|thing| thing.shown >= LEAST_SHOWN && counts(thing) && thing.found.is_none());
        [missed.count(), frames.map(Judgement::false_ones).sum()].map(|count| count as f32)
    });
    [
        figure(format!("{name}: things that general vision misses"), general[0], 0.0..=ANY),
        figure("  share of those that specific vision finds", 1.0 - specific[0] / general[0], 0.5..=ANY),
        figure("  false ones in those frames, by general vision", general[1], 0.0..=ANY),
        figure("  and by specific vision", specific[1], 0.0..=general[1]),
    ]
}

/// `emotional` against `chaser`, both on pixels.
pub fn play(series: Series, peer: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let arrange = |settings: &mut MatchSettings, team: Team| {
        put_on_pixels(settings);
        settings.team_mut(team.opponent()).bot = "chaser".into();
    };
    let watch = |mut simulation: Simulation| {
        let began = Instant::now();
        simulation.run_to_end();
        Ok(Outcome::of(&simulation, began.elapsed())?)
    };
    let played = Series { matches: series.matches.div_ceil(2), ..series }.each(HALF, arrange, watch)?;
    let won = share(played.iter().map(|&(team, outcome)| outcome.goals[team] > outcome.goals[team.opponent()]));
    let error = mean(played.iter().filter_map(|&(team, outcome)| Some(outcome.errors[team]?.pose_error_m)));
    let speed = mean(played.iter().map(|(_, outcome)| (outcome.sim_seconds / outcome.wall_seconds) as f32));
    let mut figures = vec![
        figure("on pixels, emotional against chaser: share won", won, 0.8..=ANY),
        figure("  mean position error, m", error, 0.0..=0.15),
        figure("  times real time, for each core", speed, 5.0..=ANY),
    ];
    figures.extend(peer.map(|peer| figure("  as a multiple of the peer's", speed / peer, 0.3..=ANY)));
    Ok(figures)
}

fn put_on_pixels(settings: &mut MatchSettings) {
    (settings.home.camera, settings.away.camera) = (CameraKind::Pixels, CameraKind::Pixels);
}
