//! Measures the project's figures and the jointed robot, tunes its gait and motions, and trains its network.

mod figures;
mod measure;
mod rig;
mod statistics;
mod train;
mod trials;
mod tune;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Parser)]
enum Command {
    /// Measure every figure, and fail if one misses its target
    Figures(figures::Options),
    /// Measure the jointed robot, and write the file that the rigid tier goes by
    Measure {
        /// The data files to measure, and to write it among
        #[arg(long, default_value = "assets")]
        assets: PathBuf,
        /// The league whose robot it is
        #[arg(long, default_value = rig::FOUR_LEGGED)]
        league: String,
    },
    /// Train the network that helps a biped's legs, and write its weights
    Train(train::Options),
    /// Search for better numbers, and write them into the data files
    Tune {
        subject: tune::Subject,
        /// The data files to start from and to change
        #[arg(long, default_value = "assets")]
        assets: PathBuf,
        #[command(flatten)]
        search: tune::Search,
    },
}

fn main() -> Result<ExitCode, Failure> {
    match Command::parse() {
        Command::Figures(options) => figures::run(&options),
        Command::Measure { assets, league } => measure::run(&assets, &league).map(|()| ExitCode::SUCCESS),
        Command::Train(options) => train::run(&options).map(|()| ExitCode::SUCCESS),
        Command::Tune { subject, assets, search } => tune::run(subject, &assets, &search).map(|()| ExitCode::SUCCESS),
    }
}
