//! Pausing, stepping, scrubbing and speed, for a match that is watched and for a replay.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::Pace;
use robosoccer_input::{ViewerAction, change_speed};
use robosoccer_record::Playback;

use crate::Menu;
use crate::presses::{Nav, Presses};
use crate::session::Session;

/// Seconds that a replay jumps by while it runs. While it is paused, it goes by frames.
const JUMP: f64 = 5.0;

pub fn obey(
    (presses, session, menu): (Res<Presses>, Res<Session>, Res<Menu>),
    viewer: Single<&ActionState<ViewerAction>>,
    mut matches: Query<(&mut Pace, Option<&mut Playback>)>,
) {
    let is_ours = !menu.is_open() && session.has_transport();
    let Some((mut pace, mut playback)) = matches.get_mut(session.in_match).ok().filter(|_| is_ours) else { return };
    for nav in presses.0.iter().filter_map(|press| press.nav()) {
        act(nav, &mut pace, playback.as_deref_mut());
    }
    if let Some(mut playback) = playback.filter(|_| viewer.just_pressed(&ViewerAction::Step)) {
        playback.step(1);
    }
}

pub fn act(nav: Nav, pace: &mut Pace, playback: Option<&mut Playback>) {
    let way = if matches!(nav, Nav::Up | Nav::Right) { 1 } else { -1 };
    match (nav, playback) {
        (Nav::Up | Nav::Down, _) => change_speed(pace, way),
        (Nav::Accept, Some(playback)) if playback.is_over() => {
            playback.seek(0.0);
            pace.paused = false;
        }
        (Nav::Accept, _) => pace.paused ^= true,
        (Nav::Left | Nav::Right, Some(playback)) if pace.paused => playback.step(way),
        (Nav::Left | Nav::Right, Some(playback)) => playback.seek(playback.seconds() + JUMP * way as f64),
        (Nav::Right, None) => pace.step(),
        _ => {}
    }
}
