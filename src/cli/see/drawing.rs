//! Marks findings on a picture: circles for general vision, and squares for specific.

use image::{Rgb, RgbImage};
use imageproc::drawing::{BresenhamLineIter, draw_filled_circle_mut};
use robosoccer_core::Seen;
use robosoccer_model::{ColorClass, Spot};
use robosoccer_vision::{Analysis, Pipeline};

const CIRCLE_SIDES: u8 = 32;

/// `scale` is from the analysis's pixels to the picture's.
pub fn draw(picture: &mut RgbImage, scale: Spot, analysis: &Analysis) {
    let (place, pen) = (|spot: Spot| spot.component_mul(&scale), (scale.x * 0.7) as i32);
    for line in &analysis.lines {
        stroke(picture, &analysis.ends(line).map(place), pen, ColorClass::Red.swatch());
    }
    let (sides, reach) = match analysis.pipeline {
        Pipeline::General => (CIRCLE_SIDES, 1.0),
        Pipeline::Specific => (4, std::f32::consts::SQRT_2),
    };
    for finding in &analysis.findings {
        let ways =
            (0..=sides).map(|side| ((f32::from(side) + 0.5) / f32::from(sides) * std::f32::consts::TAU).sin_cos());
        let corners: Vec<_> =
            ways.map(|(sin, cos)| place(finding.spot + Spot::new(cos, sin) * reach * (finding.radius + 4.0))).collect();
        stroke(picture, &corners, pen + 1, [0; 3]);
        stroke(picture, &corners, pen, class_of(finding.percept.what).swatch());
    }
}

fn stroke(picture: &mut RgbImage, corners: &[Spot], pen: i32, color: [u8; 3]) {
    for [from, to] in corners.array_windows() {
        for point in BresenhamLineIter::new((from.x, from.y), (to.x, to.y)) {
            draw_filled_circle_mut(picture, point, pen, Rgb(color));
        }
    }
}

fn class_of(what: Seen) -> ColorClass {
    match what {
        Seen::Ball => ColorClass::Orange,
        Seen::Beacon(_) => ColorClass::Pink,
        Seen::Post(goal, _) => ColorClass::of_goal(goal),
        Seen::Corner(_) | Seen::CentreCircle => ColorClass::White,
        Seen::Robot(team) => ColorClass::JERSEYS[team as usize],
    }
}
