//! A robot's latest image, and each step of what vision made of it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, FontId, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
};
use robosoccer_core::{CameraImage, InMatch, Match, Percepts, Seen};
use robosoccer_model::Spot;
use robosoccer_vision::{Analysis, Vision};

const MARK: Color32 = Color32::from_rgb(255, 255, 140);

#[derive(SystemParam)]
pub struct Panel<'w, 's> {
    robots: Query<'w, 's, (&'static CameraImage, &'static Percepts, &'static InMatch)>,
    matches: Query<'w, 's, (&'static Vision, &'static Match)>,
    shows_classes: Local<'s, bool>,
    /// egui frees a texture once its handle is dropped.
    texture: Local<'s, Option<TextureHandle>>,
}

impl Panel<'_, '_> {
    /// It shows nothing for a robot that has no image.
    pub fn show(&mut self, ui: &mut Ui, robot: Entity) {
        let Ok((image, percepts, in_match)) = self.robots.get(robot) else { return };
        let Some((vision, setup)) = self.matches.get(in_match.0).ok().filter(|_| !image.pixels.is_empty()) else {
            return;
        };
        let (analysis, lens) = (vision.look(&image.pixels, percepts.lens_to_ground), setup.robot.camera.pinhole());
        ui.horizontal(|ui| {
            for (classes, name) in [(false, "Image and percepts"), (true, "Classes and blobs")] {
                if super::tab(ui, *self.shows_classes == classes, name) {
                    *self.shows_classes = classes;
                }
            }
        });
        let colors: Vec<_> = match *self.shows_classes {
            true => analysis.segmentation.classes.iter().map(|class| class.swatch()).collect(),
            false => image.pixels.iter().map(|pixel| pixel.rgb()).collect(),
        };
        let picture = ColorImage::from_rgb(lens.size, colors.as_flattened());
        let texture = self.texture.insert(ui.ctx().load_texture("robot's image", picture, TextureOptions::NEAREST));
        let scale = ui.available_width() / lens.size[0] as f32;
        let area = ui.image((texture.id(), texture.size_vec2() * scale)).rect;
        let (painter, place) = (ui.painter_at(area), |spot: Spot| area.min + egui::vec2(spot.x, spot.y) * scale);
        let (stroke, Analysis { blobs, findings, lines, lens_to_ground, .. }) = (Stroke::new(1.5, MARK), analysis);
        if *self.shows_classes {
            for corners in blobs.iter().map(|blob| blob.bounds().map(place)) {
                painter.rect_stroke(egui::Rect::from_points(&corners), 0.0, (1.0, Color32::GRAY), StrokeKind::Outside);
            }
            return;
        }
        for line in lines {
            if let [Some(from), Some(to)] =
                line.ends.map(|end| lens.spot(lens_to_ground.inverse() * end.at_height(0.0)))
            {
                painter.line_segment([place(from), place(to)], (1.5, Color32::RED));
            }
        }
        for finding in findings {
            let (centre, radius) = (place(finding.spot), finding.radius * scale + 2.0);
            let label = format!("{} {:.1} m", name(finding.percept.what), finding.percept.position.length());
            painter.circle_stroke(centre, radius, stroke);
            painter.text(centre + egui::vec2(0.0, radius), Align2::CENTER_TOP, label, FontId::proportional(11.0), MARK);
        }
    }
}

fn name(what: Seen) -> &'static str {
    match what {
        Seen::Ball => "ball",
        Seen::Beacon(_) => "beacon",
        Seen::Post(..) => "post",
        Seen::Corner(_) => "corner",
        Seen::CentreCircle => "circle",
        Seen::Robot(_) => "robot",
    }
}
