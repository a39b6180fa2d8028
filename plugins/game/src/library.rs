//! All that the menu can choose from.

use bevy::prelude::*;
use robosoccer_core::{Match, MatchSettings, Registry};
use robosoccer_model::{Cup, CupTeam, DataFiles, Difficulty, InputError};
use robosoccer_sim::MatchFile;

use crate::Menu;

#[derive(Resource)]
pub struct Library {
    pub data: DataFiles,
    /// The default match of each league.
    pub leagues: Vec<(String, Match)>,
    pub bots: Vec<String>,
    pub personalities: Vec<String>,
    /// From the slowest to react to the quickest.
    pub difficulties: Vec<String>,
    pub rulebooks: Vec<String>,
    /// From the easiest.
    pub drills: Vec<(String, Match)>,
    pub cups: Vec<(String, Cup)>,
}

impl Library {
    pub fn new(world: &mut World, data: DataFiles) -> Self {
        let registry = world.resource::<Registry>().clone();
        let names = |folder| data.names(folder).map(String::from).collect::<Vec<_>>();
        let mut difficulties = names("difficulties");
        let reaction = |name: &str| Difficulty::load(&data, name, "").map_or(0.0, |difficulty| difficulty.reaction);
        difficulties.sort_by(|one, other| reaction(other).total_cmp(&reaction(one)));
        let mut menu = world.resource_mut::<Menu>();
        let mut drills = sound_ones(&mut menu, names("drills"), |name| {
            let mut file = MatchFile::default();
            file.overlay(data.find("drills", name, "drill")?.clone())?;
            file.fall_back("drill.goal", "score")?;
            file.suit_people()?;
            file.to_match(&data, &registry)
        });
        drills.sort_by_key(|(_, setup)| setup.settings.drill.map(|drill| drill.level));
        let league = |name: &str| Match::with_data(MatchSettings::of_league(&data, name)?, &data);
        Self {
            leagues: sound_ones(&mut menu, names("leagues"), league),
            bots: registry.bots().map(String::from).collect(),
            personalities: names("personalities"),
            rulebooks: names("rulebooks"),
            cups: sound_ones(&mut menu, names("cups"), |name| Cup::load(&data, name)),
            difficulties,
            drills,
            data,
        }
    }

    /// The settings of a league's default match; those of the usual league if there is none of this name.
    pub fn league(&self, name: &str) -> MatchSettings {
        self.leagues.iter().find(|league| league.0 == name).map_or_default(|(_, setup)| setup.settings.clone())
    }

    pub fn cup_team(&self, cup: &str, round: usize) -> Option<&CupTeam> {
        self.cups.iter().find(|(name, _)| name == cup)?.1.teams.get(round)
    }

    /// A match on a seed that has not been played before.
    pub fn fresh_match(&self, settings: MatchSettings) -> Result<Match, InputError> {
        Match::with_data(MatchSettings { seed: fresh_seed(), ..settings }, &self.data)
    }
}

/// It fits in a match file.
pub fn fresh_seed() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}

fn sound_ones<T>(
    menu: &mut Menu,
    names: Vec<String>,
    load: impl Fn(&str) -> Result<T, InputError>,
) -> Vec<(String, T)> {
    let loaded = names.into_iter().map(|name| load(&name).map(|thing| (name, thing)));
    loaded.filter_map(|loaded| loaded.map_err(|error| menu.complain(error)).ok()).collect()
}

pub fn cup_title(name: &str) -> String {
    format!("{} cup", title(name.trim_end_matches("_cup")))
}

/// A file's name as a title: `beat_the_keeper` becomes "Beat the keeper".
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
