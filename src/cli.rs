//! The `robosoccer` command line.

mod assets;
mod batch_flags;
mod calibrate;
#[cfg(feature = "ui")]
mod edit;
mod failure;
mod league_flags;
mod localize;
mod match_flags;
mod output;
mod play;
mod profile;
mod progress;
mod recording;
mod replay;
mod report;
mod result_line;
mod see;
mod sim;
mod summary;
mod tournament;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bevy_app::App;
use clap::{Parser, Subcommand};
use robosoccer_sim::Simulation;

/// Robot soccer: with no command, the game opens in a window
#[derive(Parser)]
#[command(name = "robosoccer", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play matches with no window, as fast as they go
    Sim(Box<sim::Sim>),
    /// Play every pair of bots or personalities, both ways round, and print a table
    Tournament(Box<tournament::Tournament>),
    /// Add up the JSON lines of any number of `sim` runs
    Report(report::Report),
    /// Show a replay that the game or `sim --replay` saved
    Replay {
        /// The replay. One that was cut off plays up to the cut
        file: PathBuf,
    },
    /// Edit a robot's kicks, blocks and get-ups, and try them under physics
    #[cfg(feature = "ui")]
    Edit(edit::Edit),
    /// Work out a robot's poses from its log, and print them as CSV
    Localize(localize::Localize),
    /// Run vision on PNG or JPEG pictures, and print what it finds as JSON lines
    See(see::See),
    /// Write the colour samples that vision goes by, from rendered play or from your own pictures
    Calibrate(calibrate::Calibrate),
    /// Write out the built-in data files, to edit and play with `--assets`
    Assets {
        /// The folder to write to. Files that are there already are kept
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

/// What a user's own binary adds to each app.
#[derive(Clone, Copy)]
struct Extension<'a>(&'a (dyn Fn(&mut App) + Sync));

impl Extension<'_> {
    fn headless_app(self) -> App {
        let mut app = Simulation::app();
        self.0(&mut app);
        app
    }

    /// Runs until the window is closed.
    #[cfg(feature = "view")]
    fn run_window(self, fill: impl FnOnce(&mut App)) -> Result<(), failure::Failure> {
        let mut app = crate::window::app();
        self.0(&mut app);
        fill(&mut app);
        match app.run() {
            bevy_app::AppExit::Success => Ok(()),
            bevy_app::AppExit::Error(status) => Err(failure::Failure::Window(status)),
        }
    }
}

/// The whole `robosoccer` command line, for a binary of your own. `extend` adds your bots, localizers and plugins to each app,
/// after the built-in ones.
///
/// ```no_run
/// use bevy_ecs::prelude::*;
/// use bevy_robosoccer::prelude::*;
///
/// #[derive(Component, Clone, Default)]
/// struct Statue;
///
/// fn main() -> std::process::ExitCode {
///     bevy_robosoccer::command_line(|app| {
///         app.register_bot::<Statue>("statue");
///     })
/// }
/// ```
pub fn command_line(extend: impl Fn(&mut App) + Sync) -> ExitCode {
    let (arguments, extension) = (Arguments::parse(), Extension(&extend));
    let done = match arguments.command {
        None => arguments.play.run(extension),
        Some(Command::Sim(sim)) => sim.run(extension),
        Some(Command::Tournament(tournament)) => tournament.run(extension),
        Some(Command::Report(report)) => report.run(),
        Some(Command::Replay { file }) => replay::run(&file, extension),
        #[cfg(feature = "ui")]
        Some(Command::Edit(edit)) => edit.run(extension),
        Some(Command::Localize(localize)) => localize.run(extension),
        Some(Command::See(see)) => see.run(),
        Some(Command::Calibrate(calibrate)) => calibrate.run(),
        Some(Command::Assets { folder }) => assets::write(&folder),
    };
    done.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}
