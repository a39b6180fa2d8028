//! What the user has chosen: `settings.toml`.

use bevy::prelude::*;
use robosoccer_core::{CameraKind, Match, MatchSettings, Team, TeamSettings};
use robosoccer_input::Bindings;
use robosoccer_model::{InputError, MAX_TEAM_SIZE};
use serde::{Deserialize, Serialize};

use crate::library::Library;
use crate::store::Stored;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// In percent.
    pub volume: u32,
    pub graphics: Graphics,
    pub fullscreen: bool,
    pub goal_replays: bool,
    pub robots_eyes: bool,
    pub league: String,
    pub size: u8,
    /// Seconds in a half.
    pub half: u32,
    pub rulebook: String,
    pub opponent: Side,
    /// The teams of a match to watch.
    pub red: Side,
    pub blue: Side,
    pub controls: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Graphics {
    Automatic,
    High,
    Low,
}

/// A team of bots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    pub bot: String,
    pub personality: String,
    pub difficulty: String,
    pub camera: CameraKind,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            graphics: Graphics::Automatic,
            fullscreen: false,
            goal_replays: true,
            robots_eyes: false,
            league: MatchSettings::default().league,
            size: 4,
            half: 180,
            rulebook: "arcade".into(),
            opponent: Side::at("easy"),
            red: Side::default(),
            blue: Side::default(),
            controls: Bindings::default(),
        }
    }
}

impl Stored for Settings {
    const FILE: &str = "settings.toml";

    fn check(&self) -> Result<(), InputError> {
        InputError::check("volume", self.volume, 0..=100)?;
        InputError::check("size", self.size, 1..=MAX_TEAM_SIZE)?;
        InputError::check("half", self.half, 1..=3600)
    }
}

impl Settings {
    /// A match between these teams, of the chosen league, size, length and rules.
    pub fn fixture(&self, library: &Library, side: impl Fn(Team) -> Side) -> MatchSettings {
        let league = library.league(&self.league);
        let [home, away] = Team::BOTH.map(|team| side(team).to_team(library, league.team(team)));
        let rulebook = known(&library.rulebooks, &self.rulebook, Self::default().rulebook);
        MatchSettings { size: Some(self.size), half: Some(self.half as f32), rulebook, home, away, ..league }
    }

    /// Chooses a league, and with it the size, the bot and the camera that suit it.
    pub fn enter_league(&mut self, setup: &Match) {
        (self.league, self.size) = (setup.settings.league.clone(), setup.size());
        for side in [&mut self.opponent, &mut self.red, &mut self.blue] {
            (side.bot, side.camera) = (setup.settings.home.bot.clone(), setup.settings.home.camera);
        }
    }
}

impl Default for Side {
    fn default() -> Self {
        let TeamSettings { bot, personality, difficulty, camera, .. } = TeamSettings::default();
        Self { bot, personality, difficulty, camera }
    }
}

impl Side {
    fn at(difficulty: &str) -> Self {
        Self { difficulty: difficulty.into(), ..default() }
    }

    /// People's own team-mates always play well.
    pub fn mates(league: &MatchSettings) -> Self {
        Self { bot: league.home.bot.clone(), ..Self::at("hard") }
    }

    /// `usual` has all that a side does not choose.
    pub fn to_team(&self, library: &Library, usual: &TeamSettings) -> TeamSettings {
        let usual = usual.clone();
        TeamSettings {
            bot: known(&library.bots, &self.bot, usual.bot),
            personality: known(&library.personalities, &self.personality, usual.personality),
            difficulty: known(&library.difficulties, &self.difficulty, usual.difficulty),
            camera: self.camera,
            ..usual
        }
    }
}

/// Programs with other bots and other data files share these settings, so a name that is not here is no fault.
pub fn known(names: &[String], name: &String, usual: String) -> String {
    if names.contains(name) { name.clone() } else { usual }
}
