//! Sliders that change a team's noise and radio as the match runs.

use bevy_egui::egui::{Slider, SliderClamping, Ui};
use robosoccer_core::{CameraKind, Conditions, Team};

pub fn show(ui: &mut Ui, conditions: &mut Conditions, team: Team, camera: CameraKind) {
    let (noise, radio) = (&mut conditions.noise[team], &mut conditions.radio[team]);
    let sight = [
        (&mut noise.range, 0.5, "range noise"),
        (&mut noise.bearing, 0.3, "bearing noise, rad"),
        (&mut noise.missed, 1.0, "sightings missed"),
        (&mut noise.false_ball, 1.0, "false balls"),
    ];
    let link = [(&mut radio.loss, 1.0, "radio loss"), (&mut radio.delay, 1.0, "radio delay, s")];
    for (value, most, name) in sight.into_iter().filter(|_| camera == CameraKind::Geometric).chain(link) {
        // By default a slider rounds and clamps its value just by being shown, which would change the match.
        ui.add(Slider::new(value, 0.0..=most).clamping(SliderClamping::Edits).fixed_decimals(3).text(name));
    }
}
