//! Draws the menu, and what the game shows during a match.

mod bar;
mod page;
mod statistics;

use bevy::prelude::*;
use bevy_egui::egui::Align2;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use robosoccer_core::Pace;
use robosoccer_ui::style::{FAINT, button, card, overlay, panel_color, text};
use robosoccer_view::RobotsEyes;

use crate::Menu;
use crate::coach::Advice;
use crate::pages::Page;
use crate::screen::{self, Canvas};
use crate::session::Session;

pub fn plugin(app: &mut App) {
    let closed = |menu: Res<Menu>| !menu.is_open();
    let systems = (screen::show, (over_play, bar::show).chain().run_if(closed), page::show.run_if(not(closed)));
    app.add_systems(EguiPrimaryContextPass, systems.chain().run_if(resource_exists::<Canvas>));
}

fn over_play(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    (session, advice, eyes): (Res<Session>, Res<Advice>, Res<RobotsEyes>),
    paces: Query<&Pace>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let is_goal = session.is_showing_goal();
    let is_paused = session.occasion.is_for_people() && paces.get(session.in_match).is_ok_and(|pace| pace.paused);
    let line = match (is_goal, is_paused) {
        (true, _) => Some("Replay. Kick to skip it."),
        (_, true) => Some("Paused. [P] goes on."),
        _ => advice.line.as_deref(),
    };
    if let Some(line) = line {
        overlay(
            context,
            "advice",
            Align2::CENTER_BOTTOM,
            [0.0, if is_goal { -12.0 } else { -0.16 * context.content_rect().height() }],
            |ui| {
                card(panel_color()).show(ui, |ui| ui.label(text(line, 20.0)));
            },
        );
    }
    overlay(context, "corner", Align2::RIGHT_TOP, [-12.0, 12.0], |ui| {
        if button(ui, "Menu (Esc)", 14.0) {
            menu.open(Page::Pause);
        }
        if eyes.0 {
            card(panel_color()).show(ui, |ui| ui.label(text("Robot's eyes", 14.0).color(FAINT)));
        }
    });
    Ok(())
}
