//! The frames along the motion's time, and the time that is shown.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Ui};
use robosoccer_model::KeyFrames;

use crate::Editor;
use crate::toolbar::panel;

/// The room that it leaves for the sliders, and the height of a frame, in points.
const BESIDE: f32 = 400.0;
const HEIGHT: f32 = 28.0;

pub fn show(mut contexts: EguiContexts, mut editor: ResMut<Editor>) -> Result {
    let context = contexts.ctx_mut()?;
    let width = (context.content_rect().width() - BESIDE).max(BESIDE);
    panel(context, "timeline", Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(width);
        ui.horizontal(|ui| buttons(ui, &mut editor));
        frames(ui, &mut editor, width);
        ui.spacing_mut().slider_width = width;
        let length = editor.length();
        if ui.add(egui::Slider::new(&mut editor.seconds, 0.0..=length).show_value(false)).dragged() {
            editor.is_playing = false;
        }
    });
    Ok(())
}

fn frames(ui: &mut Ui, editor: &mut Editor, width: f32) {
    let (strip, _) = ui.allocate_exact_size(egui::vec2(width, HEIGHT), egui::Sense::hover());
    let motion = editor.draft().now.motion.clone();
    let (scale, mut left) = (width / motion.seconds(), strip.left());
    for (index, frame) in motion.frames.iter().enumerate() {
        let place = egui::Rect::from_x_y_ranges(left..=left + frame.seconds * scale, strip.y_range());
        let label = format!("{}{}", index + 1, if frame.strike { ": strike" } else { "" });
        if ui.place(place.shrink(1.0), egui::Button::new(label).selected(index == editor.frame).truncate()).clicked() {
            editor.select(index);
        }
        left = place.right();
    }
}

fn buttons(ui: &mut Ui, editor: &mut Editor) {
    if ui.button(if editor.is_playing { "Pause" } else { "Play" }).clicked() {
        editor.is_playing = !editor.is_playing;
        editor.seconds = if editor.seconds < editor.length() { editor.seconds } else { 0.0 };
    }
    let (index, KeyFrames { anatomy, frames }) = (editor.frame, &mut editor.drafts[editor.chosen].now.motion);
    let mut is_clicked = |label, is_open| ui.add_enabled(is_open, egui::Button::new(label)).clicked();
    let mut shown = None;
    if is_clicked("Add frame", frames.len() < KeyFrames::MOST) {
        frames.insert(index, frames[index].clone());
        shown = Some(index + 1);
    }
    if is_clicked("Mirror frame", true) {
        frames[index] = frames[index].mirrored(*anatomy);
        shown = Some(index);
    }
    for (label, other) in [("Earlier", index.wrapping_sub(1)), ("Later", index + 1)] {
        if is_clicked(label, other < frames.len()) {
            frames.swap(index, other);
            shown = Some(other);
        }
    }
    if is_clicked("Delete frame", frames.len() > 1) {
        frames.remove(index);
        shown = Some(index);
    }
    shown.into_iter().for_each(|frame| editor.select(frame));
    ui.label(format!("{:.2} s{}", editor.seconds, if editor.trial.is_some() { " of the try-out" } else { "" }));
}
