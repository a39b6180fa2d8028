//! The game round the matches: menus, people and their devices, the cup, drills and replays.
//!
//! A `Session` is the match on screen and the occasion for it. The [`Menu`] is a stack of pages over it. Both are
//! plain data that keys change, and drawing only reads them, so the whole game also runs with no window.

mod coach;
mod draw;
mod highlight;
mod library;
mod menu;
mod pages;
mod presses;
mod progress;
mod replays;
mod screen;
mod seats;
mod session;
mod settings;
mod store;
mod transport;

use std::path::PathBuf;

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use robosoccer_core::Match;
use robosoccer_model::DataFiles;
use robosoccer_record::Replay;
use robosoccer_sim::RunMatches;

pub use menu::Menu;

/// The whole game, for an app that has the `RoboSoccerPlugins` and nothing else to show. It takes over the window.
#[derive(Clone, Debug)]
pub struct GamePlugin {
    /// What it opens with.
    pub opening: Opening,
    /// The data files that the menu's matches, drills and cups are made from.
    pub data: DataFiles,
    /// Where settings, progress and replays are kept. With none, nothing is.
    pub folder: Option<PathBuf>,
}

/// What the game opens with.
#[derive(Clone, Debug, Default)]
pub enum Opening {
    /// The main menu, over a match between bots.
    #[default]
    Menu,
    /// A match to play.
    Play(Match),
    /// A match to watch.
    Watch(Match),
    /// A replay.
    Replay(Replay),
}

impl Default for GamePlugin {
    /// The menu, the built-in files, and `robosoccer` in the user's own config folder.
    fn default() -> Self {
        let folder = bevy::platform::dirs::preferences_dir().map(|config| config.join("robosoccer"));
        Self { opening: Opening::Menu, data: DataFiles::default(), folder }
    }
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        let Self { opening, data, folder } = self.clone();
        let open = move |world: &mut World| {
            let library = library::Library::new(world, data.clone());
            world.insert_resource(library);
            store::open(world, folder.clone());
            session::open(world, opening.clone());
        };
        app.init_resource::<Menu>().init_resource::<seats::Seats>().add_systems(Startup, open);
        app.init_resource::<robosoccer_ui::Panels>().init_resource::<robosoccer_sound::Loudness>();
        app.add_plugins((presses::plugin, coach::plugin, screen::plugin, draw::plugin));
        app.add_systems(PreUpdate, session::share_screen.before(InputManagerSystem::Update));
        app.add_systems(Last, replays::close_on_exit.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
        let before_ticks =
            (seats::track_pads, seats::join, transport::obey, highlight::skip, menu::obey, seats::seat_people);
        let after_ticks = (
            session::follow,
            highlight::run,
            session::go_on,
            menu::lay_out,
            store::keep::<settings::Settings>,
            store::keep::<progress::Progress>,
        );
        app.add_systems(Update, (before_ticks.chain().before(RunMatches), after_ticks.chain().after(RunMatches)));
    }
}
