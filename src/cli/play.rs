//! `robosoccer` with no command: the game.

use clap::Args;

use super::failure::Failure;
use super::match_flags::MatchFlags;
use super::sim::Sim;
use super::{Extension, tell};

#[derive(Args)]
pub struct Play {
    /// Leave every robot to the bots
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Play {
    pub fn run(self, extension: Extension) -> Result<(), Failure> {
        self.flags.refuse_stray_word()?;
        let setup = self.flags.to_match(extension)?;
        #[cfg(feature = "view")]
        if crate::window::has_display() {
            return match crate::window::play(setup, self.watch, extension.0) {
                bevy_app::AppExit::Success => Ok(()),
                bevy_app::AppExit::Error(status) => Err(Failure::Window(status)),
            };
        }
        let reason = if cfg!(feature = "view") {
            "There is no display"
        } else {
            "This build has no `view` feature, so no display"
        };
        tell(format_args!("{reason}: playing the match without a window."));
        Sim::single(self.flags).play(setup, extension)
    }
}
