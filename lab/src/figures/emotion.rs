//! Whether emotion pays. These are the matches of the tournament in `docs/batches.md`.

use std::cmp::Ordering;

use rayon::prelude::*;
use robosoccer_core::{Match, MatchSettings, Team};
use robosoccer_model::TypedFile;
use robosoccer_sim::Simulation;

use super::team::Series;
use super::{ANY, Figure, figure, mean};
use crate::Failure;
use crate::statistics::standard_error;

/// About the fears with which the default team chases a goal, and guards one.
const FIXED_FEARS: [f32; 2] = [0.2, 0.8];
/// Home is a goal up, with three minutes left.
const LATE: &[u8] = include_bytes!("../../../examples/late.toml");
/// Half of the normal distribution's 95% interval, in standard deviations.
const INTERVAL: f32 = 1.96;

pub fn against_fixed_fears(series: Series) -> Result<Vec<Figure>, Failure> {
    let series = Series { matches: series.matches * 25 / 2, ..series };
    let felt = points(series, None)?;
    let mut figures = vec![figure("emotion: points a late start", mean(felt.iter().copied()), 0.0..=ANY)];
    for fear in FIXED_FEARS {
        let fixed = points(series, Some(fear))?;
        let gains = || felt.iter().zip(&fixed).map(|(felt, fixed)| felt - fixed);
        let least = mean(gains()) - INTERVAL * standard_error(gains());
        figures.extend([
            figure(format!("  beyond a fixed fear of {fear}"), mean(gains()), -ANY..=ANY),
            figure("  the low end of that 95% interval", least, 0.001..=ANY),
        ]);
    }
    Ok(figures)
}

/// For each seed, the mean of a team's points from a goal up and from a goal down, against the default team.
fn points(series: Series, fixed_fear: Option<f32>) -> Result<Vec<f32>, Failure> {
    let (late, mut data): (MatchSettings, _) = (TypedFile::parse("late.toml", LATE)?.read()?, series.data.clone());
    let mut personality = data.find("personalities", &late.home.personality, "personality")?.clone();
    if let Some(fear) = fixed_fear {
        personality.overlay(&TypedFile::single("", "fixed_fear", &fear.to_string())?);
    }
    data.insert("personalities/tried.toml", personality);
    let play = |seed, team| -> Result<f32, Failure> {
        let mut settings = MatchSettings { seed, ..late.clone() };
        settings.team_mut(team).personality = "tried".into();
        let mut simulation = Simulation::new(Match::with_data(settings, &data)?)?;
        simulation.run_to_end();
        let score = simulation.game().score;
        Ok(match score[team].cmp(&score[team.opponent()]) {
            Ordering::Greater => 3.0,
            Ordering::Equal => 1.0,
            Ordering::Less => 0.0,
        })
    };
    let seeds = (series.seed..series.seed + series.matches).into_par_iter();
    seeds.map(|seed| Ok((play(seed, Team::Home)? + play(seed, Team::Away)?) / 2.0)).collect()
}
