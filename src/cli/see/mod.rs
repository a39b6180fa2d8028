//! `robosoccer see`: both pipelines on a user's own pictures.

mod drawing;
mod line;

use std::collections::HashSet;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use clap::Args;
use image::{ImageFormat, RgbImage};
use robosoccer_core::MatchSettings;
use robosoccer_model::{ColorSamples, InputError, TypedFile};
use robosoccer_vision::{Photo, Pipeline, Viewpoint, Vision, open_picture};

use super::failure::{Failure, print};
use super::league_flags::{LeagueFlags, colors_for_pictures};
use super::tell;

#[derive(Args)]
pub struct See {
    /// PNG or JPEG files, of up to 120 million pixels each
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
    /// Colour samples, as `calibrate` writes them [default: the robots' own]
    #[arg(long, value_name = "FILE")]
    colors: Option<PathBuf>,
    /// Draw what is found on a copy of each picture, as NAME.seen.png in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The camera's field of view from side to side, from 5 to 150 [default: the robot's, 56.9]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    fov: Option<f32>,
    /// Its height above the carpet, from 0.01 to 100 [default: ranges go by the sizes of things]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    height: Option<f32>,
    /// How far it looks down, from -90 to 90 [default: guessed from where the carpet ends]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    tilt: Option<f32>,
    #[command(flatten)]
    league: LeagueFlags,
}

impl See {
    pub fn run(&self) -> Result<(), Failure> {
        for (flag, value, range) in [
            ("--fov", self.fov, 5.0..=150.0),
            ("--height", self.height, 0.01..=100.0),
            ("--tilt", self.tilt, -90.0..=90.0),
        ] {
            value.map_or(Ok(()), |value| InputError::check(flag, value, range))?;
        }
        let setup = self.league.to_match(MatchSettings::default())?;
        let colors = match &self.colors {
            Some(path) => ColorSamples::read(&TypedFile::open(path)?)?,
            None => colors_for_pictures(&setup.data)?,
        };
        let vision = Vision::new(&colors, &setup.league, &setup.robot);
        let view = self.fov.map_or(setup.robot.camera.horizontal_view, f32::to_radians);
        let from = Viewpoint { view, height: self.height, tilt: self.tilt.map(f32::to_radians) };
        let (mut copies, mut done) =
            (self.out.as_deref().map(|folder| Copies::new(folder, &self.images)).transpose()?, Ok(()));
        for path in &self.images {
            let Ok(picture) = open_picture(path).inspect_err(|error| tell(format_args!("error: {error}"))) else {
                done = Err(Failure::Told);
                continue;
            };
            let mut picture = picture.into_rgb8();
            let photo = Photo::new(&picture, from, &vision);
            let analyses = Pipeline::BOTH.map(|pipeline| photo.look(pipeline));
            analyses.iter().try_for_each(|analysis| print(line::json(path, &photo, analysis)))?;
            if let Some(copies) = &mut copies {
                analyses.iter().for_each(|analysis| drawing::draw(&mut picture, photo.scale, analysis));
                copies.save(path, &picture)?;
            }
        }
        done
    }
}

/// Gives each copy a name that no input and no other copy has.
struct Copies {
    folder: PathBuf,
    /// In lower case, as some file systems see them.
    taken: HashSet<String>,
}

impl Copies {
    fn new(folder: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let made = std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let folder = made.map_err(|error| Failure::writing(format_args!("--out {}", folder.display()), &error))?;
        let inputs = inputs.iter().filter_map(|path| path.canonicalize().ok());
        Ok(Self { folder, taken: inputs.map(|path| path.to_string_lossy().to_lowercase()).collect() })
    }

    fn save(&mut self, original: &Path, copy: &RgbImage) -> Result<(), Failure> {
        let stem = original.file_stem().unwrap_or_default().to_string_lossy();
        let names = [format!("{stem}.seen.png")]
            .into_iter()
            .chain((2..).map(|number: u32| format!("{stem}-{number}.seen.png")));
        let mut paths = names.map(|name| self.folder.join(name));
        let path = paths
            .find(|path| self.taken.insert(path.to_string_lossy().to_lowercase()))
            .expect("there is no end to them");
        let mut png = Cursor::new(Vec::new());
        let encoded = copy.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other);
        encoded
            .and_then(|()| robosoccer_record::save(&path, png.get_ref().as_slice()))
            .map_err(|error| Failure::writing(path.display(), &error))
    }
}
