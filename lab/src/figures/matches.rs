//! Whole matches of the `chaser` bot.

use rayon::prelude::*;
use robosoccer_core::{Match, MatchSettings, Team};
use robosoccer_model::DataFiles;
use robosoccer_sim::Simulation;

use super::{ANY, Figure, figure, median, share};
use crate::Failure;
use crate::trials::play::Play;

pub fn chaser(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let lead = |seed| {
        let mut settings = MatchSettings { seed, half: Some(300.0), ..MatchSettings::default() };
        (settings.home.bot, settings.away.bot) = ("chaser".into(), "idle".into());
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

pub fn play(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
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
