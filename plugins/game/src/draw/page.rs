//! Draws a page of the menu, and passes on what the pointer does to it.

use bevy::prelude::{Query, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, vec2};
use robosoccer_core::GameState;
use robosoccer_record::Statistics;
use robosoccer_ui::style::{FAINT, card, color, overlay, text};
use robosoccer_view::palette;

use super::statistics;
use crate::menu::{Menu, Row};
use crate::presses::Nav;
use crate::session::Session;

const WIDTH: f32 = 380.0;
/// The height of a row on a tall screen and on a low one, and what the rest of a page takes.
const ROW: (f32, f32) = (38.0, 26.0);
const SURROUNDS: f32 = 190.0;
/// The part of a row that its value and arrows take.
const VALUE_WIDTH: f32 = 170.0;

pub fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    session: Res<Session>,
    matches: Query<(&GameState, &Statistics)>,
) -> Result {
    let (context, menu) = (contexts.ctx_mut()?, &mut *menu);
    let figures = matches.get(session.in_match).ok().filter(|_| menu.sheet.shows_statistics);
    // Over the backdrop it keeps to one side, so that the match shows.
    let (anchor, inset) =
        if session.occasion.is_backdrop() { (Align2::LEFT_CENTER, 40.0) } else { (Align2::CENTER_CENTER, 0.0) };
    let room = context.content_rect().height() - SURROUNDS;
    overlay(context, "menu", anchor, [inset, 0.0], |ui| {
        card(color(palette::NAVY).gamma_multiply(0.97)).corner_radius(10).inner_margin(18).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| column(ui, menu, room));
                if let Some((game, figures)) = figures {
                    ui.add_space(16.0);
                    ui.vertical(|ui| statistics::show(ui, game, figures));
                }
            });
        });
    });
    Ok(())
}

fn column(ui: &mut Ui, menu: &mut Menu, room: f32) {
    ui.set_width(WIDTH);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    ui.spacing_mut().item_spacing.y = 0.0;
    let (cursor, Menu { sheet, notice, pointed, .. }) = (menu.cursor(), menu);
    ui.label(text(&sheet.title, 30.0));
    if !sheet.subtitle.is_empty() {
        ui.label(text(&sheet.subtitle, 14.0).color(FAINT));
    }
    ui.add_space(10.0);
    let height = (room / sheet.rows.len() as f32).clamp(ROW.1, ROW.0);
    // A long list turns a screenful at a time, so that rows stay put under the pointer.
    let fitting = ((room / height + 0.01) as usize).max(1);
    for (index, row) in sheet.rows.iter().enumerate().skip(cursor / fitting * fitting).take(fitting) {
        let (place, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK);
        paint_row(ui.painter(), place, row, index == cursor);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let is_left = row.is_choice && (0.0..VALUE_WIDTH / 2.0).contains(&(at.x + VALUE_WIDTH - place.right()));
            pointed.push((index, Some(if is_left { Nav::Left } else { Nav::Accept })));
        } else if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            pointed.push((index, None));
        }
    }
    let wheel = ui.input(|input| {
        input
            .events
            .iter()
            .find_map(|event| if let egui::Event::MouseWheel { delta, .. } = event { Some(delta.y) } else { None })
    });
    pointed.extend(
        wheel.filter(|&wheel| wheel != 0.0).map(|wheel| (cursor, Some(if wheel > 0.0 { Nav::Up } else { Nav::Down }))),
    );
    if fitting < sheet.rows.len() {
        ui.label(text(format!("{} of {}. Scroll for more.", cursor + 1, sheet.rows.len()), 12.0).color(FAINT));
    }
    ui.add_space(8.0);
    ui.allocate_ui(vec2(WIDTH, 36.0), |ui| {
        ui.set_min_height(36.0);
        match notice {
            Some(notice) => ui.add(egui::Label::new(text(brief(notice), 14.0).color(color(palette::HIGHLIGHT)))),
            None => ui.label(text(sheet.rows.get(cursor).map_or("", |row| &row.hint), 14.0).color(FAINT)),
        }
    });
}

/// A list of all that is allowed can fill the screen. The log has the whole of it.
fn brief(notice: &str) -> String {
    const LONGEST: usize = 260;
    let lines = notice.lines().map(|line| {
        let cut = line.char_indices().nth(LONGEST);
        cut.map_or(line.into(), |(end, _)| format!("{}…", &line[..end]))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn paint_row(painter: &egui::Painter, place: Rect, row: &Row, is_chosen: bool) {
    let (font, ink) = (
        FontId::proportional(place.height() * 0.3 + 8.0),
        if is_chosen { color(palette::NAVY) } else { Color32::WHITE },
    );
    if is_chosen {
        painter.rect_filled(place.shrink2(vec2(0.0, 1.0)), 6, color(palette::HIGHLIGHT));
    }
    let painter = painter.with_clip_rect(place);
    painter.text(place.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, &row.label, font.clone(), ink);
    if !row.is_choice {
        painter.text(
            place.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            &row.value,
            font,
            if is_chosen { ink } else { FAINT },
        );
        return;
    }
    let middle = place.right_center() - vec2(VALUE_WIDTH / 2.0, 0.0);
    painter.text(middle, Align2::CENTER_CENTER, &row.value, font, ink);
    for side in [-1.0, 1.0] {
        let tip = middle + vec2(side * (VALUE_WIDTH / 2.0 - 10.0), 0.0);
        let corners = vec![tip, tip + vec2(-8.0, 6.0) * side, tip + vec2(-8.0, -6.0) * side];
        painter.add(Shape::convex_polygon(corners, if is_chosen { ink } else { FAINT }, Stroke::NONE));
    }
}
