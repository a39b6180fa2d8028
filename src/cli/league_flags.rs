//! The flags that say which pitch and robots vision is to know.

use std::path::PathBuf;

use clap::Args;
use robosoccer_core::{Match, MatchSettings};
use robosoccer_model::{Anatomy, ColorSamples, DataFiles, InputError};
use robosoccer_vision::Photo;

#[derive(Args)]
pub struct LeagueFlags {
    /// The league whose pitch, ball and robots are in the pictures
    #[arg(long, value_name = "NAME", default_value = "four-legged")]
    league: String,
    /// Data files that replace the built-in ones, file by file
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

impl LeagueFlags {
    pub fn to_match(&self, settings: MatchSettings) -> Result<Match, InputError> {
        let data = self.assets.as_deref().map_or(Ok(DataFiles::default()), DataFiles::with_folder)?;
        let setup = Match::with_data(MatchSettings { league: self.league.to_lowercase(), ..settings }, &data)?;
        let problem = || InputError::file("--league", "vision from pixels is for leagues of four-legged robots");
        (setup.robot.anatomy == Anatomy::Quadruped).then_some(setup).ok_or_else(problem)
    }
}

/// The samples to go by in a user's pictures. Those of their own data files are taken as they are.
pub fn colors_for_pictures(data: &DataFiles) -> Result<ColorSamples, InputError> {
    let colors = ColorSamples::load(data)?;
    Ok(if colors == ColorSamples::load(&DataFiles::default())? { Photo::widen(colors) } else { colors })
}
