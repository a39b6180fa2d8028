//! Reads a user's folder of data files, and lets no mistake in it pass in silence.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{
    ColorSamples, Cup, DataFiles, Difficulty, GaitSpec, InputError, League, Motions, NetworkWeights, Personality,
    RigidSpec, RobotSpec, RuleBase, Strategy, TypedFile,
};

const LAYOUT: &str = "motions/ROBOT/NAME.toml, tactics/caution.toml, vision/colors.toml, or NAME.toml in leagues, \
    robots, rigid, networks, gaits, strategies, personalities, difficulties, rulebooks, drills or cups";
const KINDS: [&str; 14] = [
    "leagues",
    "robots",
    "rigid",
    "networks",
    "gaits",
    "motions",
    "tactics",
    "strategies",
    "personalities",
    "difficulties",
    "rulebooks",
    "drills",
    "cups",
    "vision",
];
/// The kinds whose files have names such as `easy`, which a match file may share.
const PLAINLY_NAMED: &[&str] = KINDS.split_at(6).1;

/// A folder that is laid out like the built-in data files, and replaces or adds to them file by file.
#[derive(Clone, Debug)]
pub struct DataFolder {
    data: DataFiles,
    /// Each file that differs from the built-in ones, by its place among them and as it is on disk.
    changes: Vec<(String, PathBuf)>,
}

impl DataFolder {
    /// Reads and checks every data file in a folder, even those that no match will use.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, InputError> {
        let (folder, built_in) = (folder.as_ref(), DataFiles::default());
        let (mut data, mut changes, mut read) = (built_in.clone(), Vec::new(), Vec::new());
        for (place, path) in list(folder)? {
            let parts: Vec<_> = place.trim_end_matches(".toml").split('/').collect();
            match parts[..] {
                // Such as an editor's backup, or a `.toml.txt`.
                _ if !place.ends_with(".toml") => {}
                // Such as a match file.
                [_] if !is_misplaced(&place, &built_in) => {}
                _ if is_in_place(&parts) && read.contains(&place) => {
                    return Err(InputError::file(path.display(), "is there twice, in different letter case"));
                }
                _ if is_in_place(&parts) => {
                    data.insert(&place, TypedFile::open(&path)?);
                    read.push(place.clone());
                }
                _ => return Err(InputError::file(path.display(), format!("is out of place; a data file is {LAYOUT}"))),
            }
            if !data.get(&place).zip(built_in.get(&place)).is_some_and(|(file, original)| file.says_the_same(original))
            {
                changes.push((place, path));
            }
        }
        if read.is_empty() {
            return Err(InputError::file(folder.display(), format!("must be a folder that holds {LAYOUT}")));
        }
        for (place, path) in changes.iter().filter(|(place, _)| read.contains(place)) {
            check(&data, &built_in, place).map_err(|error| error.in_file(path.display()))?;
        }
        Ok(Self { data, changes })
    }

    /// The built-in files, with the folder's laid over them.
    pub fn data(&self) -> &DataFiles {
        &self.data
    }

    /// The edited or added files that a match on these would not read: a misspelt name shows up here.
    /// `choices` has the names of the rulebook, and of the teams' gaits, personalities and difficulties.
    pub fn unused(&self, league: &str, robot: &str, choices: &[&str]) -> Vec<&Path> {
        let strategies = Strategy::load_all(&self.data).unwrap_or_default();
        let is_used = |place: &str| match place.strip_suffix(".toml").and_then(|place| place.split_once('/')) {
            Some(("leagues", name)) => name == league,
            Some(("robots" | "rigid" | "networks", name)) => name == robot,
            Some(("gaits" | "personalities" | "difficulties" | "rulebooks", name)) => choices.contains(&name),
            Some(("motions", name)) => name.split('/').next() == Some(robot),
            Some(("strategies", name)) => strategies.iter().any(|strategy| {
                strategy.name == name && strategy.fear.is_some() || strategy.parts.iter().any(|part| part == name)
            }),
            Some(("tactics" | "drills" | "cups" | "vision", _)) => true,
            _ => false,
        };
        self.changes.iter().filter(|(place, _)| !is_used(place)).map(|(_, path)| path.as_path()).collect()
    }
}

/// Whether a file at the top is named after a built-in one.
fn is_misplaced(name: &str, built_in: &DataFiles) -> bool {
    let is_plain = |place: &str| PLAINLY_NAMED.iter().any(|kind| place.starts_with(kind));
    built_in.places().any(|known| known.ends_with(&format!("/{name}")) && !is_plain(known))
}

fn is_in_place(parts: &[&str]) -> bool {
    match parts {
        ["motions", rest @ ..] => rest.len() == 2,
        ["tactics", rest @ ..] => rest == ["caution"],
        ["vision", rest @ ..] => rest == ["colors"],
        [kind, _] => KINDS.contains(kind),
        _ => false,
    }
}

/// Each file that might be meant as data, with its place in the folder in lower case.
fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    // Editors and macOS leave hidden files, and links to nowhere, beside the real ones.
    let is_hidden =
        |path: &Path| path != folder && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.path().is_some_and(is_hidden) => continue,
            Err(error) => {
                let reason = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                return Err(InputError::file(
                    error.path().unwrap_or(folder).display(),
                    format!("can't be read: {reason}"),
                ));
            }
        };
        let parts: Vec<_> = path
            .strip_prefix(folder)
            .unwrap_or(&path)
            .iter()
            .map(|part| part.to_string_lossy().to_lowercase())
            .collect();
        let place = parts.join("/");
        if place.contains(".toml") || parts.first().is_some_and(|first| KINDS.contains(&first.as_str())) {
            files.push((place, path));
        }
    }
    Ok(files)
}

fn check(data: &DataFiles, built_in: &DataFiles, place: &str) -> Result<(), InputError> {
    match place.trim_end_matches(".toml").split('/').collect::<Vec<_>>()[..] {
        ["leagues", name] => League::load(data, name).map(drop),
        ["robots", name] => RobotSpec::load(data, name).map(drop),
        ["rigid", name] => {
            RigidSpec::load(data, name, &Motions::load(data, name, &RobotSpec::load(data, name)?)?).map(drop)
        }
        ["networks", name] => RobotSpec::load(data, name).and(NetworkWeights::load(data, name)).map(drop),
        ["gaits", name] => GaitSpec::load(data, name, "").map(drop),
        ["rulebooks", name] => {
            // One that changes restarts or fouls is only for the leagues that have them.
            let sets = |place: &str, key| data.get(place).is_some_and(|file| file.sets(key));
            let is_for = |league: &&str| {
                let has = |key| !sets(place, key) || sets(&format!("leagues/{league}.toml"), key);
                has("rules.restarts") && has("rules.fouls")
            };
            built_in
                .names("leagues")
                .filter(is_for)
                .try_for_each(|league| League::under(data, league, name, None).map(drop))
        }
        ["cups", name] => Cup::load(data, name).map(drop),
        ["vision", _] => ColorSamples::load(data).map(drop),
        ["tactics", _] => RuleBase::load(data).map(drop),
        ["strategies", _] => Strategy::load_all(data).map(drop),
        ["personalities", name] => Personality::load(data, name, "").map(drop),
        ["difficulties", name] => Difficulty::load(data, name, "").map(drop),
        ["motions", robot, name] => {
            let motions = built_in
                .places()
                .filter_map(|place| place.strip_prefix("motions/")?.split_once('/')?.1.strip_suffix(".toml"));
            let motions: BTreeSet<_> = motions.collect();
            if !motions.contains(name) {
                return Err(InputError::unknown("motion", name, motions));
            }
            Motions::load(data, robot, &RobotSpec::load(data, robot)?).map(drop)
        }
        _ => Ok(()),
    }
}
