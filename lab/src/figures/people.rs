//! How the game answers a person, through the keyboard and under the arcade rules.

use std::f32::consts::{FRAC_PI_6, PI};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use robosoccer_core::{GameState, Match, MatchSettings, RobotStart, Start, Team};
use robosoccer_model::{Cup, DataFiles, Xy};

use super::team::Series;
use super::{ANY, Figure, figure, mean, median, share};
use crate::Failure;
use crate::trials::person::Keyboard;

const TAPS: u64 = 300;

/// A tap at a ball that is within 30° of straight ahead, with the far goal any way round.
pub fn feel(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let tap = |seed, (nearest, furthest)| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let heading = random.random_range(-PI..PI);
        let ball = Xy::<()>::polar(
            random.random_range(nearest..furthest),
            heading + random.random_range(-FRAC_PI_6..FRAC_PI_6),
        );
        let mut start = Start {
            robots: vec![RobotStart { team: Team::Home, number: 2, pose: [0.0, 0.0, heading] }],
            ..Start::default()
        };
        start.ball.position = [ball.x, ball.y, 0.0];
        let mut settings = MatchSettings { seed, start: Some(start), ..MatchSettings::arcade() };
        settings.home.bot = "idle".into();
        let mut keyboard = Keyboard::new(Match::with_data(settings, data)?);
        keyboard.wait(1.5);
        // Every other one is steered at the ball as it taps.
        if seed % 2 == 0 {
            let to_ball = keyboard.way_to_ball();
            keyboard.steer(to_ball);
        }
        let (lay, seconds) = (keyboard.ball(), keyboard.time_tap(3.0));
        keyboard.steer(Xy::ZERO);
        keyboard.wait(1.0);
        Ok((seconds, keyboard.ball().distance(lay)))
    };
    let taps =
        |ranges| (seed..seed + TAPS).into_par_iter().map(|seed| tap(seed, ranges)).collect::<Result<Vec<_>, Failure>>();
    let (near, far) = (taps((0.19, 0.3))?, taps((0.3, 0.45))?);
    let in_time = |taps: &[(f32, f32)]| share(taps.iter().map(|&(seconds, _)| seconds <= 0.6));
    Ok(vec![
        figure("taps that move a ball 0.3 m ahead within 0.6 s, of 300", in_time(&near), 0.9..=ANY),
        figure("  median delay on the wall clock, s", median(near.iter().map(|tap| tap.0)), 0.0..=ANY),
        figure("  share that send it 0.6 m in the next second", share(near.iter().map(|tap| tap.1 > 0.6)), 0.0..=ANY),
        figure("  the share in time from 0.3 to 0.45 m", in_time(&far), 0.0..=ANY),
    ])
}

fn chases(series: Series, personality: &str, difficulty: &str) -> Result<Vec<GameState>, Failure> {
    let play = |seed| {
        let mut settings = MatchSettings { seed, ..MatchSettings::arcade() };
        settings.home.difficulty = "hard".into();
        (settings.away.personality, settings.away.difficulty) = (personality.into(), difficulty.into());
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
    let (easy, hard) = (chases(series, "balanced", "easy")?, chases(series, "balanced", "hard")?);
    let won_by = |games: &[GameState], team| share(games.iter().map(|game| game.lead(team) > 0));
    Ok(vec![
        figure(format!("the script beats easy, share of {}", easy.len()), won_by(&easy, Team::Home), 0.7..=ANY),
        figure("  its mean lead", mean_lead(&easy), -ANY..=ANY),
        figure(format!("it loses to hard, share of {}", hard.len()), won_by(&hard, Team::Away), 0.7..=ANY),
        figure("  its mean lead", mean_lead(&hard), -ANY..=ANY),
    ])
}

/// The same script against each team of the cup.
pub fn cup(series: Series) -> Result<Vec<Figure>, Failure> {
    let teams = Cup::load(series.data, "open")?.teams.into_iter().map(|team| {
        let games = chases(series, &team.personality, &team.difficulty)?;
        Ok(figure(
            format!("the script's mean lead over the {}, of {}", team.name, games.len()),
            mean_lead(&games),
            -ANY..=ANY,
        ))
    });
    teams.collect()
}
