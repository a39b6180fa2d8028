//! A robot's latest image, and each step of what vision made of it.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, ColorImage, FontId, StrokeKind, TextureHandle, TextureOptions, Ui};
use robosoccer_core::CameraImage;
use robosoccer_model::Spot;
use robosoccer_vision::{Analysis, Edges};

const MARK: Color32 = Color32::from_rgb(255, 255, 140);

#[derive(Clone, Copy, Default, PartialEq)]
enum Layer {
    #[default]
    Percepts,
    Classes,
    Edges,
}

/// Which picture a texture holds.
type Subject = (Entity, Tick, Layer);

#[derive(SystemParam)]
pub struct Panel<'w, 's> {
    robots: Query<'w, 's, (&'static CameraImage, Ref<'static, Analysis>)>,
    layer: Local<'s, Layer>,
    /// egui frees a texture once its handle is dropped.
    texture: Local<'s, Option<(Subject, TextureHandle)>>,
}

impl Panel<'_, '_> {
    /// It shows nothing for a robot that has no image.
    pub fn show(&mut self, ui: &mut Ui, robot: Entity) {
        let Some((image, analysis)) = self.robots.get(robot).ok().filter(|(image, _)| !image.pixels.is_empty()) else {
            return;
        };
        ui.horizontal(|ui| {
            for (layer, name) in
                [(Layer::Percepts, "Percepts"), (Layer::Classes, "Classes, blobs"), (Layer::Edges, "Edges")]
            {
                if super::tab(ui, *self.layer == layer, name) {
                    *self.layer = layer;
                }
            }
        });
        let (layer, subject) = (*self.layer, (robot, analysis.last_changed(), *self.layer));
        self.texture.take_if(|(shown, _)| *shown != subject);
        let (_, texture) = self.texture.get_or_insert_with(|| {
            (subject, ui.ctx().load_texture("robot's image", picture(layer, image, &analysis), TextureOptions::NEAREST))
        });
        let scale = ui.available_width() / analysis.lens.size[0] as f32;
        let area = ui.image((texture.id(), texture.size_vec2() * scale)).rect;
        mark(&ui.painter_at(area), area.min, scale, layer, &analysis);
    }
}

fn picture(layer: Layer, image: &CameraImage, analysis: &Analysis) -> ColorImage {
    let (size, classes) = (analysis.lens.size, &analysis.segmentation.classes);
    let colored = |colors: Vec<[u8; 3]>| ColorImage::from_rgb(size, colors.as_flattened());
    match layer {
        Layer::Percepts => colored(image.pixels.iter().map(|pixel| pixel.rgb()).collect()),
        Layer::Classes => colored(classes.iter().map(|class| class.swatch()).collect()),
        Layer::Edges => ColorImage::from_gray(size, &Edges::new(&image.pixels, size[0]).strength),
    }
}

fn mark(painter: &egui::Painter, corner: egui::Pos2, scale: f32, layer: Layer, analysis: &Analysis) {
    let (place, font) = (|spot: Spot| corner + egui::vec2(spot.x, spot.y) * scale, FontId::proportional(11.0));
    match layer {
        Layer::Percepts => {
            for line in &analysis.lines {
                painter.line_segment(analysis.ends(line).map(place), (1.5, Color32::RED));
            }
            for finding in &analysis.findings {
                let (centre, radius) = (place(finding.spot), finding.radius * scale + 2.0);
                let label = format!("{} {:.1} m", finding.percept.what.kind(), finding.percept.position.length());
                painter.circle_stroke(centre, radius, (1.5, MARK));
                painter.text(centre + egui::vec2(0.0, radius), Align2::CENTER_TOP, label, font.clone(), MARK);
            }
            painter.text(
                place(Spot::repeat(2.0)),
                Align2::LEFT_TOP,
                format!("{} vision", analysis.pipeline.name()),
                font,
                MARK,
            );
        }
        Layer::Classes => {
            for corners in analysis.blobs.iter().map(|blob| blob.bounds().map(place)) {
                painter.rect_stroke(egui::Rect::from_points(&corners), 0.0, (1.0, Color32::BLACK), StrokeKind::Outside);
            }
        }
        Layer::Edges => {}
    }
}
