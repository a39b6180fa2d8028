//! `robosoccer calibrate`: colour samples from pictures in which the classes of pixels are known.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use robosoccer_core::{MatchSettings, YCbCr};
use robosoccer_model::{ColorClass, ColorSamples, InputError, TypedFile};
use robosoccer_record::{Draft, open_to_replace};
use robosoccer_sim::photographs;
use robosoccer_vision::{Calibration, fill_in_classes, open_mask, open_picture};

use super::failure::Failure;
use super::league_flags::{LeagueFlags, colors_for_pictures};
use super::tell;

/// No match is played on this seed unless it is asked for, so the light in matches is new to the samples.
const SEED: u64 = 1 << 32;
const HALF: f32 = 90.0;
const MASK_ENDING: &str = ".mask.png";

#[derive(Args)]
pub struct Calibrate {
    /// Your own PNG or JPEG pictures. Beside NAME.jpg lies NAME.mask.png, painted in the classes' colours [default: rendered play]
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The strength of the light in rendered play, from 0.05 to 4 [default: many, from 0.6 to 1.3]
    #[arg(long, value_name = "X", allow_negative_numbers = true, conflicts_with = "images")]
    light: Option<f32>,
    #[command(flatten)]
    league: LeagueFlags,
    /// The file to write, for `see --colors`, or as vision/colors.toml in a folder of data files
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Calibrate {
    pub fn run(&self) -> Result<(), Failure> {
        let settings = MatchSettings { light: self.light, seed: SEED, half: Some(HALF), ..MatchSettings::default() };
        let setup = self.league.to_match(settings)?;
        self.spare_other_files()?;
        let unwritable = |error| Failure::writing(format_args!("--out {}", self.out.display()), &error);
        let (mut file, draft) = open_to_replace(&self.out).map_err(unwritable)?;
        let samples = if self.images.is_empty() {
            let mut calibration = Calibration::default();
            photographs(setup)?.for_each(|photograph| calibration.add(&photograph.pixels, &photograph.classes));
            calibration.samples()
        } else {
            fill_in_classes(self.painted_samples()?, &colors_for_pictures(&setup.data)?)
        };
        file.write_all(samples.to_string().as_bytes()).map_err(unwritable)?;
        drop(file);
        draft.map_or(Ok(()), Draft::save).map_err(unwritable)
    }

    fn spare_other_files(&self) -> Result<(), InputError> {
        let has_contents = self.out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if has_contents && !TypedFile::open(&self.out).is_ok_and(|file| file.sets("samples")) {
            let problem = format!(
                "won't write over {}, which holds no colour samples; name a file such as colors.toml",
                self.out.display()
            );
            return Err(InputError::file("--out", problem));
        }
        Ok(())
    }

    fn painted_samples(&self) -> Result<ColorSamples, InputError> {
        let mut calibration = Calibration::default();
        // A pattern such as `*.png` names the masks too.
        for path in self.images.iter().filter(|path| !is_mask(path)) {
            let picture = open_picture(path)?.into_rgb8();
            let classes = open_mask(&mask_of(path)?, &picture)?;
            calibration.add(&picture.pixels().map(|pixel| YCbCr::from_rgb(pixel.0)).collect::<Vec<_>>(), &classes);
        }
        let colors = calibration.samples();
        if colors.samples.is_empty() {
            return Err(InputError::file(
                "IMAGE",
                "no colour was painted often enough; name the pictures, and paint more of their masks",
            ));
        }
        let counts = ColorClass::ALL.map(|class| format!("{} {}", class.name(), calibration.count(class)));
        tell(format_args!("painted pixels: {}", counts.join(", ")));
        Ok(colors)
    }
}

fn is_mask(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(MASK_ENDING)
}

/// In any letter case.
fn mask_of(picture: &Path) -> Result<PathBuf, InputError> {
    let wanted = picture.with_extension(&MASK_ENDING[1..]);
    let beside = picture.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut found = beside.filter(|name| wanted.file_name().is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)));
    let found = wanted.exists().then(|| wanted.clone()).or_else(|| Some(picture.with_file_name(found.next()?)));
    found.ok_or_else(|| InputError::file(picture.display(), format!("has no mask; paint one as {}", wanted.display())))
}
