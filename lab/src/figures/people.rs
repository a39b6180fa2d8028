//! How the game answers a person, through the keyboard and under the arcade rules.

use std::f32::consts::{FRAC_PI_6, PI};
use std::ops::Range;

use bevy::prelude::KeyCode;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use robosoccer_core::{GameState, Match, MatchSettings, Random, RobotStart, Start, Team};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{DataFiles, Xy};

use super::team::Series;
use super::{ANY, Figure, figure, mean, median, share};
use crate::Failure;
use crate::trials::person::Keyboard;

const TAPS: u64 = 300;

/// A person among home robots, numbered from 2, that have had a moment to look round.
fn scene(data: &DataFiles, seed: u64, ball: Xy<Pitch>, poses: &[[f32; 3]]) -> Result<Keyboard, Failure> {
    let robots = poses.iter().zip(2..).map(|(&pose, number)| RobotStart { team: Team::Home, number, pose });
    let mut start = Start { robots: robots.collect(), ..Start::default() };
    start.ball.position = [ball.x, ball.y, 0.0];
    let mut settings = MatchSettings { seed, start: Some(start), ..MatchSettings::arcade() };
    (settings.home.difficulty, settings.rules.stuck) = ("hard".into(), false);
    let mut keyboard = Keyboard::new(Match::with_data(settings, data)?);
    keyboard.hold(KeyCode::Digit2, 0.7);
    Ok(keyboard)
}

fn trials<T: Send>(
    seeds: Range<u64>,
    trial: impl Fn(u64, &mut Random) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    seeds.into_par_iter().map(|seed| trial(seed, &mut Random::seed_from_u64(seed))).collect()
}

/// A held kick at an empty goal 1.7 m off, a pass and a call, each from within 0.8 m of the ball and any way round.
fn other_keys(data: &DataFiles, seed: u64) -> Result<[Figure; 3], Failure> {
    let beside = |ball: Xy<Pitch>, distances: Range<f32>, random: &mut Random| {
        let place = ball + Xy::polar(random.random_range(distances), random.random_range(-PI..PI));
        [place.x, place.y, (ball - place).angle() + random.random_range(-1.0..1.0)]
    };
    let shots = trials(seed..seed + TAPS / 5, |seed, random| {
        let ball = Xy::new(1.0, random.random_range(-0.5..0.5));
        let mut keyboard = scene(data, seed, ball, &[beside(ball, 0.3..0.8, random)])?;
        keyboard.hold(KeyCode::Space, 0.5);
        Ok(keyboard.within(5.0, |keyboard| keyboard.game().score[Team::Home] > 0))
    })?;
    let [passes, calls] = [KeyCode::KeyR, KeyCode::KeyX].map(|key| {
        trials(seed..seed + TAPS / 5, |seed, random| {
            let ball = Xy::new(-0.3, 0.0);
            let (near, far) = (beside(ball, 0.6..0.8, random), beside(ball, 1.3..1.6, random));
            let mut keyboard = scene(data, seed, ball, &if key == KeyCode::KeyR { [near, far] } else { [far, near] })?;
            keyboard.hold(key, 0.1);
            // After a pass, the person has the receiver.
            Ok(keyboard
                .within(6.0, |keyboard| keyboard.ball().distance(ball) > 0.6 && keyboard.way_to_ball().length() < 0.5))
        })
    });
    Ok([
        ("held kicks that score", shots),
        ("passes that come within 0.5 m", passes?),
        ("calls that bring the ball as near", calls?),
    ]
    .map(|(name, outcomes)| figure(format!("{name}, of {}", outcomes.len()), share(outcomes.into_iter()), 0.0..=ANY)))
}

/// A tap at a ball that is within 30° of straight ahead, with the far goal any way round.
pub fn feel(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let tap = |seed: u64, random: &mut Random, distances: Range<f32>| {
        let heading = random.random_range(-PI..PI);
        let ball = Xy::polar(random.random_range(distances), heading + random.random_range(-FRAC_PI_6..FRAC_PI_6));
        let mut keyboard = scene(data, seed, ball, &[[0.0, 0.0, heading]])?;
        // Every other one is steered at the ball as it taps.
        if seed.is_multiple_of(2) {
            let to_ball = keyboard.way_to_ball();
            keyboard.steer(to_ball);
        }
        let (lay, seconds) = (keyboard.ball(), keyboard.time_tap(3.0));
        keyboard.steer(Xy::ZERO);
        keyboard.wait(1.0);
        Ok((seconds, keyboard.ball().distance(lay)))
    };
    let taps = |distances: Range<f32>| trials(seed..seed + TAPS, |seed, random| tap(seed, random, distances.clone()));
    let (near, far) = (taps(0.19..0.3)?, taps(0.3..0.45)?);
    let in_time = |taps: &[(f32, f32)]| share(taps.iter().map(|&(seconds, _)| seconds <= 0.6));
    let taps = [
        figure("taps that move a ball 0.3 m ahead within 0.6 s, of 300", in_time(&near), 0.9..=ANY),
        figure("  median delay on the wall clock, s", median(near.iter().map(|tap| tap.0)), 0.0..=ANY),
        figure("  share that send it 0.6 m in the next second", share(near.iter().map(|tap| tap.1 > 0.6)), 0.0..=ANY),
        figure("  the share in time from 0.3 to 0.45 m", in_time(&far), 0.0..=ANY),
    ];
    Ok(taps.into_iter().chain(other_keys(data, seed)?).collect())
}

fn chases(series: Series, difficulty: &str) -> Result<Vec<GameState>, Failure> {
    let play = |seed| {
        let mut settings = MatchSettings { seed, ..MatchSettings::arcade() };
        settings.home.difficulty = "hard".into();
        settings.away.difficulty = difficulty.into();
        let mut keyboard = Keyboard::new(Match::with_data(settings, series.data)?);
        keyboard.chase();
        Ok(keyboard.game().clone())
    };
    (series.seed..series.seed + series.matches.div_ceil(2)).into_par_iter().map(play).collect()
}

fn mean_lead(games: &[GameState]) -> f32 {
    mean(games.iter().map(|game| game.lead(Team::Home) as f32))
}

/// A script that only steers at the ball and presses kick, with the team-mates that a person gets.
pub fn script(series: Series) -> Result<Vec<Figure>, Failure> {
    let (easy, hard) = (chases(series, "easy")?, chases(series, "hard")?);
    let won_by = |games: &[GameState], team| share(games.iter().map(|game| game.lead(team) > 0));
    Ok(vec![
        figure(format!("the script beats easy, share of {}", easy.len()), won_by(&easy, Team::Home), 0.7..=ANY),
        figure("  its mean lead", mean_lead(&easy), -ANY..=ANY),
        figure(format!("it loses to hard, share of {}", hard.len()), won_by(&hard, Team::Away), 0.7..=ANY),
        figure("  its mean lead", mean_lead(&hard), -ANY..=ANY),
    ])
}
