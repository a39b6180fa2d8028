//! The JSON line that says what one pipeline found in one picture.

use std::path::Path;

use robosoccer_core::Seen;
use robosoccer_model::{ColorClass, Spot};
use robosoccer_vision::{Analysis, Finding, Photo};
use serde::Serialize;

#[derive(Serialize)]
struct Line {
    version: u32,
    image: String,
    pipeline: &'static str,
    height_m: f32,
    tilt_deg: f32,
    objects: Vec<Object>,
    lines: Vec<Stretch>,
}

#[derive(Serialize)]
struct Object {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    range_m: f32,
    bearing_deg: f32,
    reliability: f32,
    pixel: [f32; 2],
    radius_px: f32,
}

#[derive(Serialize)]
struct Stretch {
    ends_m: [[f32; 2]; 2],
    pixels: [[f32; 2]; 2],
    reliability: f32,
}

pub fn json(image: &Path, photo: &Photo, analysis: &Analysis) -> String {
    let pixel = |spot: Spot| spot.component_mul(&photo.scale).map(f32::round).into();
    let objects = analysis.findings.iter().map(|&Finding { percept, spot, radius }| Object {
        kind: percept.what.kind(),
        name: name(percept.what),
        range_m: rounded(percept.position.length()),
        bearing_deg: rounded(percept.position.angle().to_degrees()),
        reliability: rounded(percept.reliability),
        pixel: pixel(spot),
        radius_px: (radius * photo.scale.x).round(),
    });
    let lines = analysis.lines.iter().map(|line| Stretch {
        ends_m: line.ends.map(|end| [end.x, end.y].map(rounded)),
        pixels: analysis.ends(line).map(pixel),
        reliability: rounded(line.reliability),
    });
    let line = Line {
        version: 1,
        image: image.display().to_string(),
        pipeline: analysis.pipeline.name(),
        height_m: rounded(photo.height),
        tilt_deg: rounded(photo.tilt.to_degrees()),
        objects: objects.collect(),
        lines: lines.collect(),
    };
    serde_json::to_string(&line).expect("it has only numbers and text")
}

/// Which one of its kind it is.
fn name(what: Seen) -> Option<String> {
    let color = |goal| ColorClass::of_goal(goal).name();
    match what {
        Seen::Ball | Seen::CentreCircle => None,
        Seen::Beacon(beacon) if beacon.pink_on_top => Some(format!("pink over {}", color(beacon.color))),
        Seen::Beacon(beacon) => Some(format!("{} over pink", color(beacon.color))),
        Seen::Post(goal, hand) => Some(format!("{} {hand:?}", color(goal)).to_lowercase()),
        Seen::Corner(corner) => Some(format!("{corner:?}")),
        Seen::Robot(team) => Some(ColorClass::JERSEYS[team as usize].name().into()),
    }
}

fn rounded(value: f32) -> f32 {
    (value * 1e3).round() / 1e3
}
