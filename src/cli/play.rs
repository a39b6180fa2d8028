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
        let no_window = why_no_window();
        let setup = self.flags.to_match(extension, no_window.is_none() && !self.watch)?;
        #[cfg(feature = "view")]
        if no_window.is_none() {
            return extension.run_window(|app| self.open(app, setup));
        }
        tell(format_args!("{}: playing the match without a window.", no_window.unwrap_or_default()));
        Sim::single(self.flags).play(setup, extension)
    }

    #[cfg(feature = "ui")]
    fn open(&self, app: &mut bevy_app::App, setup: robosoccer_core::Match) {
        use robosoccer_game::{GamePlugin, Opening};
        let data = setup.data.clone();
        let opening = match self.watch {
            true => Opening::Watch(setup),
            false if self.flags.describe_a_match() => Opening::Play(setup),
            false => Opening::Menu,
        };
        app.add_plugins(GamePlugin { opening, data, ..Default::default() });
    }

    /// With no menus, there is only the match.
    #[cfg(all(feature = "view", not(feature = "ui")))]
    fn open(&self, app: &mut bevy_app::App, setup: robosoccer_core::Match) {
        let mut in_match = app.world_mut().spawn(setup);
        in_match.insert(robosoccer_view::Venue);
        if !self.watch {
            #[cfg(feature = "input")]
            in_match.with_child(robosoccer_input::Person(robosoccer_core::Team::Home));
        }
    }
}

pub fn why_no_window() -> Option<&'static str> {
    cfg_select! {
        feature = "view" => (!crate::window::has_display()).then_some("There is no display"),
        _ => Some("This build has no `view` feature, so no display"),
    }
}
