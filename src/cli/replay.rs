//! `robosoccer replay`: a recorded match.

use std::path::Path;

use robosoccer_core::{Team, Teams};
use robosoccer_record::Replay;
use robosoccer_referee::Event;

use super::failure::{Failure, print};
use super::play::why_no_window;
use super::{Extension, tell};

pub fn run(file: &Path, _extension: Extension) -> Result<(), Failure> {
    let (replay, no_window) = (Replay::open(file)?, why_no_window());
    #[cfg(feature = "view")]
    if no_window.is_none() {
        return _extension.run_window(|app| {
            cfg_select! {
                feature = "ui" => {
                    let opening = robosoccer_game::Opening::Replay(replay);
                    app.add_plugins(robosoccer_game::GamePlugin { opening, ..Default::default() });
                }
                _ => {
                    app.world_mut().spawn((robosoccer_record::Playback::new(replay), robosoccer_view::Venue));
                }
            }
        });
    }
    tell(format_args!("{}: listing the goals.", no_window.unwrap_or_default()));
    for (seconds, event) in replay.events() {
        if let Event::Goal { team, .. } = event {
            print(format_args!("{seconds:.1} s: goal for {team}"))?;
        }
    }
    let (settings, Teams([home, away])) = (&replay.setup().settings, replay.last_state().score);
    let [home_bot, away_bot] = Team::BOTH.map(|team| settings.team(team).bot.escape_debug());
    let ending = if replay.is_whole() { "full time" } else { "cut off" };
    print(format_args!("{:.1} s: {ending}, home ({home_bot}) {home} - {away} away ({away_bot})", replay.span().1))
}
