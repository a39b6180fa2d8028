//! The bar under a match that is watched, and under a replay.

use bevy::prelude::{Query, Res, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, vec2};
use robosoccer_core::Pace;
use robosoccer_input::FLAT_OUT;
use robosoccer_record::Playback;
use robosoccer_referee::Event;
use robosoccer_ui::style::{FAINT, button, card, minutes, overlay, panel_color, team_color, text};

use crate::presses::Nav;
use crate::session::Session;
use crate::transport;

const WIDTH: f32 = 600.0;

pub fn show(
    mut contexts: EguiContexts,
    session: Res<Session>,
    mut matches: Query<(&mut Pace, Option<&mut Playback>)>,
) -> Result {
    let Some((mut pace, mut playback)) = matches.get_mut(session.in_match).ok().filter(|_| session.has_transport())
    else {
        return Ok(());
    };
    overlay(contexts.ctx_mut()?, "transport", Align2::CENTER_BOTTOM, [0.0, -46.0], |ui| {
        card(panel_color()).show(ui, |ui| {
            if let Some(playback) = &mut playback {
                timeline(ui, playback);
            }
            let stopped = pace.paused || playback.as_ref().is_some_and(|playback| playback.is_over());
            let (back, on) =
                if pace.paused || playback.is_none() { ("⏴ Step", "Step ⏵") } else { ("⏴ 5 s", "5 s ⏵") };
            let back = playback.is_some().then_some((back, Nav::Left));
            let rest = [
                (if stopped { "Play (Space)" } else { "Pause (Space)" }, Nav::Accept),
                (on, Nav::Right),
                ("⏷ Slower", Nav::Down),
                ("⏶ Faster", Nav::Up),
            ];
            ui.horizontal(|ui| {
                for (_, nav) in
                    back.into_iter().chain(rest).filter(|(words, _)| button(ui, words, 13.0)).collect::<Vec<_>>()
                {
                    transport::act(nav, &mut pace, playback.as_deref_mut());
                }
                ui.label(text(
                    if pace.speed < FLAT_OUT { format!("{}×", pace.speed) } else { "flat out".into() },
                    15.0,
                ));
                if let Some(playback) = &playback {
                    let cut = if playback.replay().is_whole() { "" } else { ", where it ends early" };
                    let [now, end] =
                        [playback.seconds(), playback.replay().span().1].map(|seconds| minutes(seconds as f32));
                    ui.label(text(format!("{now} of {end}{cut}"), 13.0).color(FAINT));
                }
            });
        });
    });
    Ok(())
}

/// Each goal is a dot on it.
fn timeline(ui: &mut Ui, playback: &mut Playback) {
    let (place, response) = ui.allocate_exact_size(vec2(WIDTH, 20.0), Sense::CLICK | Sense::DRAG);
    let (first, last) = playback.replay().span();
    if let Some(at) = response.interact_pointer_pos() {
        playback.seek(first + (last - first) * f64::from((at.x - place.left()) / WIDTH));
    }
    let at =
        |seconds: f64| place.left_center() + vec2(WIDTH * ((seconds - first) / (last - first).max(1e-6)) as f32, 0.0);
    ui.painter().rect_filled(Rect::from_center_size(place.center(), vec2(WIDTH, 4.0)), 2, FAINT);
    for (seconds, event) in playback.replay().events() {
        if let Event::Goal { team, .. } = event {
            ui.painter().circle(at(seconds), 6.0, team_color(team), (1.0_f32, Color32::WHITE));
        }
    }
    ui.painter().rect_filled(Rect::from_center_size(at(playback.seconds()), vec2(5.0, 20.0)), 2, Color32::WHITE);
}
