//! The choice of motion, and what can be done with the whole of it.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Context, Key, Modifiers, Ui};
use robosoccer_ui::style::panel_color;

use crate::{Draft, Editor};

/// A window that is fixed to a point on the screen's edge.
pub fn panel(context: &Context, name: &str, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::window(&context.global_style()).fill(panel_color());
    let window = egui::Window::new(name).title_bar(false).resizable(false).frame(frame);
    window.anchor(anchor, anchor.to_sign() * -10.0).show(context, |ui| {
        ui.visuals_mut().override_text_color = Some(egui::Color32::from_gray(225));
        contents(ui);
    });
}

pub fn show(mut contexts: EguiContexts, mut editor: ResMut<Editor>) -> Result {
    let context = contexts.ctx_mut()?;
    panel(context, "motion", Align2::LEFT_TOP, |ui| {
        let title = |draft: &Draft| format!("{}{}", draft.name(), if draft.is_changed() { " (not saved)" } else { "" });
        let mut chosen = editor.chosen;
        ui.horizontal(|ui| {
            let count = editor.drafts.len();
            egui::ComboBox::from_id_salt("name")
                .width(150.0)
                .show_index(ui, &mut chosen, count, |index| title(&editor.drafts[index]));
            if chosen != editor.chosen {
                (editor.chosen, editor.notice) = (chosen, String::new());
                editor.select(0);
            }
            buttons(ui, &mut editor);
        });
        if !editor.notice.is_empty() {
            ui.label(&editor.notice);
        }
    });
    // A drag is one step to undo, however many frames it lasts.
    if !context.input(|input| input.pointer.any_down()) && !context.egui_wants_keyboard_input() {
        editor.draft_mut().checkpoint();
    }
    Ok(())
}

fn buttons(ui: &mut Ui, editor: &mut Editor) {
    let actions: [(&str, Key, fn(&mut Editor)); 5] = [
        ("Try out", Key::T, Editor::try_out),
        ("Mirror", Key::M, |editor| editor.draft_mut().mirror()),
        ("Undo", Key::Z, |editor| editor.draft_mut().undo()),
        ("Redo", Key::Y, |editor| editor.draft_mut().redo()),
        ("Save", Key::S, Editor::save),
    ];
    for (label, key, act) in actions {
        let is_clicked = ui.button(label).on_hover_text(format!("Ctrl+{}", key.name())).clicked();
        if is_clicked || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)) {
            act(editor);
            editor.frame = editor.frame.min(editor.draft().now.motion.frames.len() - 1);
        }
    }
}
