//! The three densities of a robot's pose, against the truth.

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{AxisHints, Line, Plot, PlotPoints, VLine};
use robosoccer_core::Localizer;
use robosoccer_view::palette;
use robosoccer_world::RobotBody;

use crate::style::color;

const HEIGHT: f32 = 62.0;
/// A plot shows at least this much to each side of the truth, so that a narrow density looks narrow.
const REACH: f32 = 0.25;

pub fn show(ui: &mut Ui, localizer: &dyn Localizer, body: &RobotBody) {
    let real = body.now.ground_to_pitch();
    let axes = [("x, m", real.position.x), ("y, m", real.position.y), ("heading, rad", real.heading)];
    for ((name, truth), mut points) in axes.into_iter().zip(localizer.densities()) {
        // A heading's density goes all round the circle, and is zero on most of it.
        let is_level = |index: usize| points.get(index.wrapping_add(1)).is_some_and(|point| point[1] == 0.0);
        let first = (0..points.len()).find(|&index| points[index][1] > 0.0 || !is_level(index)).unwrap_or(0);
        let last = points.iter().rposition(|point| point[1] > 0.0).map_or(0, |last| last + 2);
        points.truncate(last);
        let points: PlotPoints = points.into_iter().skip(first).map(|point| point.map(f64::from)).collect();
        ui.small(name);
        let plot = Plot::new(name).height(HEIGHT).show_axes([true, false]).show_grid([true, false]).show_y(false);
        let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.custom_x_axes(vec![AxisHints::new_x().label_spacing(25.0..=40.0)]);
        plot.include_x(truth - REACH).include_x(truth + REACH).include_y(0.0).show(ui, |plot| {
            plot.line(Line::new("density", points).color(color(palette::GUESS)).fill(0.0).fill_alpha(0.35));
            plot.vline(VLine::new("truth", truth).color(Color32::GREEN));
        });
    }
    ui.small(format!("The green line is the truth. Guesses: {}.", localizer.guesses().len()));
}
