//! The first line of a replay.

use std::collections::BTreeMap;

use robosoccer_core::{Match, MatchSettings, RobotId, Team, Teams};
use robosoccer_model::{DataFiles, InputError, MAX_TEAM_SIZE, TypedFile};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "robosoccer-replay";
const VERSION: u32 = 1;

/// What every version begins with.
#[derive(Serialize, Deserialize)]
pub struct Label {
    format: String,
    version: u32,
}

impl Label {
    pub fn check(line: &[u8]) -> Result<(), InputError> {
        match serde_json::from_slice::<Self>(line).ok().filter(|label| label.format == FORMAT) {
            Some(Self { version: VERSION, .. }) => Ok(()),
            Some(Self { version, .. }) => Err(InputError::version(VERSION, version)),
            None => Err(InputError::at(
                "",
                "is not a replay, or has lost its start; the game and `robosoccer sim --replay FILE` write those",
            )),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    label: Label,
    seed: u64,
    league: String,
    rulebook: String,
    /// In some leagues it decides the pitch.
    size: Option<u8>,
    bots: Teams<String>,
    pub robots: Vec<RobotId>,
    /// The data files that the pitch and the robots are drawn from, so that later edits to them change nothing.
    files: BTreeMap<String, String>,
}

impl Header {
    pub fn new(setup: &Match) -> Self {
        let (settings, robot) = (&setup.settings, &setup.league.robot);
        let folder = format!("motions/{robot}");
        let named = [
            ("leagues", &settings.league),
            ("rulebooks", &settings.rulebook),
            ("robots", robot),
            ("gaits", &setup.robot.gait),
        ];
        let named = named.into_iter().map(|(folder, name)| (folder, name.as_str()));
        let paths = named.chain(setup.data.names(&folder).map(|name| (folder.as_str(), name)));
        let paths = paths.map(|(folder, name)| format!("{folder}/{name}.toml"));
        Self {
            label: Label { format: FORMAT.into(), version: VERSION },
            seed: settings.seed,
            league: settings.league.clone(),
            rulebook: settings.rulebook.clone(),
            size: settings.size,
            bots: Teams(Team::BOTH.map(|team| settings.team(team).bot.clone())),
            robots: setup.roster(),
            files: paths.filter_map(|path| setup.data.get(&path).map(|file| (path, file.to_string()))).collect(),
        }
    }

    pub fn to_match(&self) -> Result<Match, InputError> {
        InputError::check("robots (their number)", self.robots.len(), 0..=2 * usize::from(MAX_TEAM_SIZE))?;
        let mut data = DataFiles::default();
        for (path, text) in &self.files {
            data.insert(path, TypedFile::parse(path, text.as_bytes())?);
        }
        let (league, rulebook) = (self.league.clone(), self.rulebook.clone());
        let mut settings =
            MatchSettings { seed: self.seed, league, rulebook, size: self.size, ..MatchSettings::default() };
        Team::BOTH.into_iter().for_each(|team| settings.team_mut(team).bot.clone_from(&self.bots[team]));
        Match::with_data(settings, &data)
    }
}
