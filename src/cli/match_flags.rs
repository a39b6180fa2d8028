//! The flags that describe a match, with a window or without.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use robosoccer_core::{Match, Registry, Team};
use robosoccer_model::{DataFiles, DataFolder, InputError, RigidSpec};
use robosoccer_sim::{Batch, MatchFile};

use super::failure::Failure;
use super::{Extension, has_ending, tell};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Match")]
pub struct MatchFlags {
    /// A match file. Flags override it
    #[arg(value_name = "MATCH.toml")]
    file: Option<PathBuf>,
    /// The league: four-legged, humanoid, or one from `--assets`
    #[arg(long, value_name = "NAME")]
    league: Option<String>,
    /// The rules: league, or arcade [default: arcade if people play, or else league]
    #[arg(long, value_name = "NAME")]
    rulebook: Option<String>,
    /// Robots a side
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,
    /// The home team's bot, such as emotional, chaser or idle
    #[arg(long, value_name = "BOT")]
    home: Option<String>,
    /// The away team's bot
    #[arg(long, value_name = "BOT")]
    away: Option<String>,
    /// The length of each of the two halves
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    half: Option<String>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(i64).range(0..=Batch::MAX_SEED as i64))]
    seed: Option<i64>,
    /// How both teams see: geometric; pixels, in which they find everything themselves; or exact, a baseline that sees all round with no noise
    #[arg(long, value_name = "KIND")]
    camera: Option<String>,
    /// How bots that keep a map, such as emotional, work out where they are: tpdl or particles
    #[arg(long, value_name = "NAME")]
    localizer: Option<String>,
    /// The physics tier: articulated, or rigid, which has one body a robot and is many times as fast
    #[arg(long, value_name = "TIER")]
    bodies: Option<String>,
    /// Any key of the match file, such as home.noise.range=0.2. It overrides the other flags, and may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Data files that replace the built-in ones, file by file
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

/// All that the flags say, before it is made into a match.
pub struct Sources {
    pub file: MatchFile,
    pub registry: Registry,
    folder: Option<DataFolder>,
}

impl Sources {
    pub fn data(&self) -> DataFiles {
        self.folder.as_ref().map_or_else(DataFiles::default, |folder| folder.data().clone())
    }
}

/// Points out a rigid tier that stands in for another robot than the one in the data files.
pub fn warn_if_unmeasured(setup: &Match) {
    let name = &setup.league.robot;
    if setup
        .rigid
        .as_ref()
        .is_some_and(|rigid| rigid.measured_from != RigidSpec::checksum(&setup.data, name, &setup.robot))
    {
        let advice = "the robot, its gait or its motions have changed; run `robosoccer_lab measure --assets DIR`";
        tell(format_args!("warning: rigid/{name}.toml: {advice}"));
    }
}

impl MatchFlags {
    pub fn sources(&self, extension: Extension) -> Result<Sources, InputError> {
        Ok(Sources {
            file: self.match_file()?,
            registry: extension.headless_app().world().resource::<Registry>().clone(),
            folder: self.assets.as_deref().map(DataFolder::open).transpose()?,
        })
    }

    pub fn to_match(&self, extension: Extension, for_people: bool) -> Result<Match, InputError> {
        let mut sources = self.sources(extension)?;
        if for_people {
            sources.file.suit_people()?;
        }
        let setup = sources.file.to_match(&sources.data(), &sources.registry)?;
        if setup.roster().is_empty() {
            tell("warning: start.robots: lists no robot, so only the ball is on the pitch");
        }
        warn_if_unmeasured(&setup);
        let Some(folder) = sources.folder else { return Ok(setup) };
        let choices = Team::BOTH.map(|team| setup.settings.team(team)).map(|team| {
            [team.gait.as_ref().unwrap_or(&setup.robot.gait), &team.personality, &team.difficulty].map(String::as_str)
        });
        let choices = [choices.as_flattened(), &[&setup.settings.rulebook]].concat();
        // The menu can use any of the files.
        let is_unused = |&path: &&Path| Some(path) != self.file.as_deref() && (!for_people || self.describe_a_match());
        for path in folder.unused(&setup.settings.league, &setup.league.robot, &choices).into_iter().filter(is_unused) {
            tell(format_args!("warning: {}: this match does not use it", path.display()));
        }
        Ok(setup)
    }

    /// Whether they say anything but where the data files are.
    pub fn describe_a_match(&self) -> bool {
        *self != Self { assets: self.assets.clone(), ..Self::default() }
    }

    /// Where there is no command, a misspelt or misplaced one is taken for the match file.
    pub fn refuse_stray_word(&self) -> Result<(), InputError> {
        if let Some(file) = self.file.as_ref().filter(|file| has_ending(file, &["replay"])) {
            return Err(InputError::file(
                file.display(),
                "is not a match file; `robosoccer replay FILE` shows a replay",
            ));
        }
        let stray = self.file.as_ref().filter(|file| file.extension().is_none() && !file.exists());
        let problem = "is not a match file; the commands are `sim`, `tournament`, `report`, `replay`, `edit`, `localize` and `assets`, \
            and go before any flag";
        stray.map_or(Ok(()), |word| Err(InputError::file(word.display(), problem)))
    }

    /// Puts an error that names no file down to the edited data files, if there are any.
    pub fn blame_assets(&self, failure: Failure) -> Failure {
        match (failure, &self.assets) {
            (Failure::Input(error), Some(folder)) if error.key.is_empty() => error.in_file(folder.display()).into(),
            (failure, _) => failure,
        }
    }

    pub fn names_a_bot(&self) -> bool {
        self.home.is_some() || self.away.is_some()
    }

    fn match_file(&self) -> Result<MatchFile, InputError> {
        let mut file = self.file.as_ref().map(MatchFile::open).transpose()?.unwrap_or_default();
        let flags = [
            ("--league", "league", &self.league),
            ("--rulebook", "rulebook", &self.rulebook),
            ("--size", "size", &self.size),
            ("--home", "home.bot", &self.home),
            ("--away", "away.bot", &self.away),
            ("--half", "half", &self.half),
            ("--seed", "seed", &self.seed.map(|seed| seed.to_string())),
            ("--camera", "home.camera", &self.camera),
            ("--camera", "away.camera", &self.camera),
            ("--localizer", "home.localizer", &self.localizer),
            ("--localizer", "away.localizer", &self.localizer),
            ("--bodies", "bodies", &self.bodies),
        ];
        for (flag, key, value) in flags {
            value.as_ref().map_or(Ok(()), |value| file.set(flag, key, value))?;
        }
        for setting in &self.set {
            let malformed =
                || InputError::file("--set", format!("`{setting}` must be KEY=VALUE, such as home.bot=idle"));
            let (key, value) = setting.split_once('=').ok_or_else(malformed)?;
            file.set("--set", key, value)?;
        }
        Ok(file)
    }
}
