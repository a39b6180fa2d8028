//! What each page of the menu holds.

mod challenges;
mod fixture;
mod in_match;
mod options;

use std::path::PathBuf;

use bevy::prelude::*;
use robosoccer_core::Team;
use robosoccer_input::Layout;

use crate::library::{Library, cup_title};
use crate::menu::{Menu, Row, Sheet};
use crate::replays;
use crate::seats::Seats;
use crate::session::{self, Occasion};
use crate::settings::Settings;
use crate::store::Folder;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    SetUp,
    Watch,
    Players,
    Cup(String),
    Drills,
    Replays(Vec<PathBuf>),
    Settings,
    Controls(Layout),
    Pause,
    HalfTime,
    Result,
}

impl Page {
    /// Whether there is anything behind it to go back to.
    pub fn can_be_left(&self) -> bool {
        !matches!(self, Self::Title | Self::Result)
    }

    pub fn sheet(&self, world: &World) -> Sheet {
        match self {
            Self::Title => title_page(world),
            Self::SetUp => fixture::set_up(world),
            Self::Watch => fixture::watch(world),
            Self::Players => options::players(world),
            Self::Cup(name) => challenges::cup(world, name),
            Self::Drills => challenges::drills(world),
            Self::Replays(files) => replays_page(world, files),
            Self::Settings => options::settings(world),
            Self::Controls(layout) => options::controls(world, *layout),
            Self::Pause => in_match::pause(world),
            Self::HalfTime => in_match::half_time(world),
            Self::Result => in_match::result(world),
        }
    }
}

fn sheet(title: impl Into<String>, subtitle: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Sheet {
    Sheet { title: title.into(), subtitle: subtitle.into(), rows: rows.into_iter().collect(), shows_statistics: false }
}

fn start(label: impl Into<String>, occasion: Occasion) -> Row {
    Row::button(label, move |world| session::start(world, occasion.clone()))
}

fn switch(world: &World, label: &str, field: fn(&mut Settings) -> &mut bool) -> Row {
    let is_on = *field(&mut world.resource::<Settings>().clone());
    Row::choice(label, if is_on { "On" } else { "Off" }, move |world, _| {
        *field(&mut world.resource_mut::<Settings>()) ^= true
    })
}

fn title_page(world: &World) -> Sheet {
    let (settings, library) = (world.resource::<Settings>(), world.resource::<Library>());
    let opponent = settings.opponent.to_team(library, &library.league(&settings.league).away);
    let summary = format!(
        "{0} against {0}. The opponent is {1}, {2} and {3}.",
        settings.size, opponent.bot, opponent.personality, opponent.difficulty
    );
    let is_duel = Team::BOTH.into_iter().all(|team| world.resource::<Seats>().has(team));
    let summary = if is_duel { format!("{0} against {0}, with people on both teams.", settings.size) } else { summary };
    let first = [
        start("Play", Occasion::Friendly).hint(summary),
        Row::link("Set up a match", Page::SetUp).hint("The league, the size, the length, the opponent, and who plays."),
    ];
    let cups = library.cups.iter().map(|(name, cup)| {
        Row::link(cup_title(name), Page::Cup(name.clone())).hint(format!("Beat {} teams in turn.", cup.teams.len()))
    });
    let list_replays = |world: &mut World| {
        let files = replays::list(world);
        world.resource_mut::<Menu>().open(Page::Replays(files));
    };
    let rest = [
        Row::link("Drills", Page::Drills).hint("Short tasks, each with a best score to beat."),
        Row::link("Watch", Page::Watch).hint("Bots against bots, with a look into their minds."),
        Row::button("Replays", list_replays),
        Row::link("Settings", Page::Settings),
        Row::button("Quit", |world| _ = world.write_message(AppExit::Success)),
    ];
    sheet("Robosoccer", "", first.into_iter().chain(cups).chain(rest))
}

fn replays_page(world: &World, files: &[PathBuf]) -> Sheet {
    let rows = files.iter().map(|path| {
        let row = start(path.file_stem().unwrap_or_default().to_string_lossy(), Occasion::ReplayFile(path.clone()));
        row.showing(if replays::is_recent(path) { "recent" } else { "" })
    });
    let subtitle = match &world.resource::<Folder>().0 {
        _ if files.is_empty() => "None yet. Each match that you play or watch shows up here.".into(),
        folder => format!("They are kept in {}", replays::saved_folder(&folder.clone().unwrap_or_default()).display()),
    };
    sheet("Replays", subtitle, rows.chain([Row::back()]))
}
