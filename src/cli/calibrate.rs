//! `robosoccer calibrate`: colour samples from rendered play, in which each pixel's class is known.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use robosoccer_core::{CameraKind, Match, MatchSettings, TeamSettings};
use robosoccer_model::DataFiles;
use robosoccer_record::{Draft, open_to_replace};
use robosoccer_sim::photographs;
use robosoccer_vision::Calibration;

use super::failure::Failure;

/// No match is played on this seed unless it is asked for, so the light in matches is new to the samples.
const SEED: u64 = 1 << 32;
const HALF: f32 = 90.0;

#[derive(Args)]
pub struct Calibrate {
    /// The league whose pitch and robots are photographed
    #[arg(long, value_name = "NAME", default_value = "four-legged")]
    league: String,
    /// The strength of the light, from 0.05 to 4 [default: many, from 0.6 to 1.3]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    light: Option<f32>,
    /// Data files that replace the built-in ones, file by file
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The file to write, which is vision/colors.toml in a folder of data files
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Calibrate {
    pub fn run(&self) -> Result<(), Failure> {
        let data = self.assets.as_deref().map_or(Ok(DataFiles::default()), DataFiles::with_folder)?;
        let (league, light) = (self.league.to_lowercase(), self.light);
        let settings = MatchSettings { league, light, seed: SEED, half: Some(HALF), ..MatchSettings::default() };
        // The match is played by the geometric camera, so the limits of the one that renders are tried here.
        let home = TeamSettings { camera: CameraKind::Pixels, ..TeamSettings::default() };
        Match::with_data(MatchSettings { home, ..settings.clone() }, &data)?;
        let unwritable = |error| Failure::writing(format_args!("--out {}", self.out.display()), &error);
        let (mut file, draft) = open_to_replace(&self.out).map_err(unwritable)?;
        let mut calibration = Calibration::default();
        for photograph in photographs(Match::with_data(settings, &data)?)? {
            calibration.add(&photograph.pixels, &photograph.classes);
        }
        file.write_all(calibration.samples().to_string().as_bytes()).map_err(unwritable)?;
        drop(file);
        draft.map_or(Ok(()), Draft::save).map_err(unwritable)
    }
}
