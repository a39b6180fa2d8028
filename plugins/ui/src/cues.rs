//! What is drawn over the picture for those who play: a power bar, a name, and an arrow to a ball off the screen.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, FontId, LayerId, Painter, Pos2, Shape, Stroke};
use robosoccer_core::{Match, Members};
use robosoccer_view::{Aim, Badge, Featured, Figure, Marker, SceneCamera, palette};

use crate::style::{color, panel_color};

/// How far over a robot's head its cues float, in metres.
const OVERHEAD: f32 = 0.15;
const BAR: egui::Vec2 = egui::vec2(64.0, 10.0);
/// How far inside the screen's edge the arrow stays, in points.
const MARGIN: f32 = 44.0;

pub fn show(
    mut contexts: EguiContexts,
    featured: Res<Featured>,
    camera: SceneCamera,
    people: Query<(&Marker, &Badge, &Aim, &GlobalTransform, &ChildOf)>,
    matches: Query<(&Match, &Members)>,
    figures: Query<(&Figure, &GlobalTransform, &InheritedVisibility)>,
) -> Result {
    let (Some(in_match), Some((camera, lens))) = (featured.0, camera.get()) else { return Ok(()) };
    let Ok((setup, members)) = matches.get(in_match) else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(LayerId::new(egui::Order::Background, egui::Id::new(("robosoccer", "cues"))));
    let on_screen = |place| camera.world_to_viewport(lens, place).ok().map(|at| egui::pos2(at.x, at.y));
    let people: Vec<_> =
        people.iter().filter(|(marker, .., child_of)| marker.0.is_some() && child_of.parent() == in_match).collect();
    for &(_, badge, aim, marker_to_world, _) in &people {
        let Some(at) = on_screen(*marker_to_world * (Vec3::Z * (setup.robot.height() + OVERHEAD))) else { continue };
        let name = (people.len() > 1).then(|| format!("P{}", badge.0 + 1));
        if let Some(words) = aim.calling.then(|| "Here!".into()).or(name) {
            tag(&painter, at - egui::vec2(0.0, 2.0 * BAR.y), words);
        }
        if let Some(charge) = aim.charge {
            power_bar(&painter, at, charge);
        }
    }
    let ball = (!people.is_empty()).then(|| members.ball());
    if let Some((_, ball, _)) = figures.iter().find(|(figure, _, seen)| Some(figure.0) == ball && seen.get()) {
        let (screen, at) = (context.content_rect(), on_screen(ball.translation()));
        if at.is_none_or(|at| !screen.contains(at)) {
            // Behind the camera there is no place on the screen, so it goes by the camera's own axes.
            let seen = lens.affine().inverse().transform_point3(ball.translation());
            let way = at.map_or(egui::vec2(seen.x, seen.z.abs() + 0.01), |at| at - screen.center());
            ball_arrow(&painter, screen.shrink(MARGIN), way.normalized());
        }
    }
    Ok(())
}

fn tag(painter: &Painter, at: Pos2, words: String) {
    let galley = painter.layout_no_wrap(words, FontId::proportional(14.0), Color32::WHITE);
    let place = Align2::CENTER_CENTER.anchor_size(at, galley.size());
    painter.rect_filled(place.expand2(egui::vec2(5.0, 2.0)), 4, panel_color());
    painter.galley(place.min, galley, Color32::WHITE);
}

fn power_bar(painter: &Painter, at: Pos2, charge: f32) {
    let whole = egui::Rect::from_center_size(at, BAR);
    painter.rect_filled(whole.expand(2.0), 4, panel_color());
    let fill = if charge < 1.0 { color(palette::HIGHLIGHT) } else { Color32::WHITE };
    painter.rect_filled(whole.with_max_x(whole.min.x + BAR.x * charge.max(0.06)), 3, fill);
}

fn ball_arrow(painter: &Painter, within: egui::Rect, way: egui::Vec2) {
    let at = within.center() + way * (within.size() / 2.0 / way.abs()).min_elem();
    let outline = Stroke::new(2.0, Color32::WHITE);
    let tip = vec![at + way * 32.0, at + way * 17.0 + way.rot90() * 11.0, at + way * 17.0 - way.rot90() * 11.0];
    painter.add(Shape::convex_polygon(tip, Color32::WHITE, outline));
    painter.circle(at, 12.0, color(palette::BALL), outline);
}
