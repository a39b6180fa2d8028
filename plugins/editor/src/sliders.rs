//! The chosen frame: its length, and a slider for each joint.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, DragValue, Slider, SliderClamping, Ui};
use robosoccer_model::{KeyFrame, LEGS, LimbAngles, RobotSpec};

use crate::Editor;
use crate::toolbar::panel;

pub fn show(mut contexts: EguiContexts, mut editor: ResMut<Editor>) -> Result {
    let context = contexts.ctx_mut()?;
    let (index, draft) = (editor.frame, editor.draft());
    let (setup, held, mut edit) = (draft.setup().clone(), draft.pose_at(draft.time_of(index)), draft.now.clone());
    panel(context, "frame", Align2::RIGHT_TOP, |ui| {
        ui.set_width(330.0);
        let frame = &mut edit.motion.frames[index];
        ui.horizontal(|ui| {
            ui.strong(format!("Frame {}", index + 1));
            ui.add(DragValue::new(&mut frame.seconds).range(0.008..=10.0).speed(0.002).suffix(" s"));
            ui.checkbox(&mut frame.strike, "Strike").on_hover_text("A softer kick plays this frame more slowly.");
        });
        if let Some((spot, _)) = &mut edit.ball {
            ui.horizontal(|ui| {
                ui.label("The ball lies");
                ui.add(DragValue::new(&mut spot.x).range(0.01..=1.0).speed(0.0005).suffix(" m ahead"));
                ui.add(DragValue::new(&mut spot.y).range(-1.0..=1.0).speed(0.0005).suffix(" m left"));
            });
        }
        let height = (context.content_rect().height() - 100.0).max(100.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            held.into_iter().enumerate().for_each(|(which, held)| limb(ui, frame, which, held, &setup.robot));
        });
    });
    if edit != editor.draft().now {
        editor.draft_mut().now = edit;
        editor.select(index);
    }
    Ok(())
}

/// `held` is where the limb is, whether or not this frame moves it.
fn limb(ui: &mut Ui, frame: &mut KeyFrame, which: usize, held: LimbAngles, robot: &RobotSpec) {
    let mut moves = frame.limbs[which].is_some();
    ui.horizontal(|ui| {
        let name = robot.anatomy.limb_names()[which].replace('_', " ");
        if ui.checkbox(&mut moves, name).on_hover_text("Whether this frame moves it.").changed() {
            frame.limbs[which] = moves.then_some(held);
        }
        if which < LEGS && ui.small_button("Copy to the other side").clicked() {
            frame.limbs[which ^ 1] = Some(frame.limbs[which].unwrap_or(held));
        }
    });
    for (index, (joint, name)) in robot.limbs[which].joints.iter().zip(robot.anatomy.joint_names(which)).enumerate() {
        let mut degrees = frame.limbs[which].unwrap_or(held)[index].to_degrees();
        let slider = Slider::new(&mut degrees, joint.min.to_degrees()..=joint.max.to_degrees());
        ui.spacing_mut().slider_width = 150.0;
        if ui.add(slider.clamping(SliderClamping::Edits).fixed_decimals(1).suffix("°").text(*name)).changed() {
            frame.limbs[which].get_or_insert(held)[index] = joint.clamp(degrees.to_radians());
        }
    }
}
