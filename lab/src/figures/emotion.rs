//! Whether emotion pays. These are the matches of the tournament in `docs/batches.md`.

use robosoccer_core::{Match, MatchSettings, Team, Teams};
use robosoccer_model::TypedFile;
use robosoccer_sim::{Batch, Outcome, Simulation, Standings};

use super::team::Series;
use super::{ANY, Figure, figure};
use crate::Failure;

/// The three that do best, of those tried from 0.05 to 1.
const FIXED_FEARS: [f32; 3] = [0.2, 0.65, 0.8];
/// Home is a goal up, with three minutes left.
const LATE: &[u8] = include_bytes!("../../../examples/late.toml");

pub fn against_fixed_fears(series: Series) -> Result<Vec<Figure>, Failure> {
    let (late, mut data): (MatchSettings, _) = (TypedFile::parse("late.toml", LATE)?.read()?, series.data.clone());
    let mut personalities = vec![late.home.personality.clone()];
    for fear in FIXED_FEARS {
        let mut fixed = data.find("personalities", &late.home.personality, "personality")?.clone();
        fixed.overlay(&TypedFile::single("", "fixed_fear", &fear.to_string())?);
        data.insert(&format!("personalities/fear-{fear}.toml"), fixed);
        personalities.push(format!("fear-{fear}"));
    }
    let mut standings = Standings::against_one(personalities.len());
    personalities.push(late.home.personality.clone());
    let setup = |fixture: &Teams<usize>| {
        let mut settings = MatchSettings { seed: series.seed, ..late.clone() };
        for team in Team::BOTH {
            settings.team_mut(team).personality.clone_from(&personalities[fixture[team]]);
        }
        Match::with_data(settings, &data)
    };
    let setups = standings.fixtures().iter().map(setup).collect::<Result<_, _>>()?;
    let count = |fixture, outcome: Outcome| {
        standings.add(fixture, outcome.goals);
        Ok::<_, Failure>(())
    };
    let batch = Batch::of_each(setups, series.matches * 25 / 2, rayon::current_num_threads())?;
    batch.run_saving(Simulation::app, |_, _| Ok(()), count)?;

    let mut figures = vec![figure("emotion: points a late start", standings.rows()[0].points.value as f32, 0.0..=ANY)];
    for (fear, row) in FIXED_FEARS.iter().zip(&standings.rows()[1..]) {
        let (gain, margin) = (-row.beyond_first.value, row.beyond_first.margin().unwrap_or(f64::NAN));
        figures.extend([
            figure(format!("  beyond a fixed fear of {fear}"), gain as f32, -ANY..=ANY),
            figure("  the low end of that 95% interval", (gain - margin) as f32, 0.001..=ANY),
        ]);
    }
    Ok(figures)
}
