//! Measures the jointed robot for the rigid tier.

mod kicks;
mod walking;

use std::fs;
use std::path::Path;

use robosoccer_core::{BodyTier, Match, MatchSettings};
use robosoccer_model::{DataFiles, RigidSpec, TypedFile};

use crate::Failure;
use crate::rig::{wide_settings, widened};

const HEADING: &str = "\
# What the jointed robot does, for the rigid tier. The lab's `measure` command wrote this file.
# Metres, seconds, newtons and degrees.
version = 1";

pub fn run(folder: &Path, league: &str) -> Result<(), Failure> {
    let mut data = widened(DataFiles::with_folder(folder)?, league)?;
    let setup = Match::with_data(wide_settings(&data), &data)?;
    let checksum = RigidSpec::checksum(&data, &setup.league.robot, &setup.robot);
    let source = format!("measured_from = {checksum:?}   # a checksum of the robot, its gait and its motions");
    let mut text = format!("{HEADING}\n{source}\n\n{}\n{}", walking::measure(&data, &setup), kicks::LEGEND);
    for (kick, motion) in setup.motions.kicks().filter(|(kick, _)| kick.has_own_file()) {
        text += &kicks::measure(&data, kick, motion);
    }
    // A robot that can't walk or kick gives numbers that would not load, and those must not replace the old ones.
    let place = format!("rigid/{}.toml", setup.league.robot);
    data.insert(&place, TypedFile::parse("the measurements", text.as_bytes())?);
    Match::with_data(MatchSettings { bodies: BodyTier::Rigid, ..wide_settings(&data) }, &data)?;
    fs::create_dir_all(folder.join("rigid"))?;
    robosoccer_record::save(&folder.join(&place), text.as_bytes())?;
    println!("wrote {}", folder.join(place).display());
    Ok(())
}
