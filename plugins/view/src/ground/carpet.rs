//! The carpet, the apron round it, and the lines on it.

use bevy::prelude::*;
use robosoccer_model::{PitchSpec, paint};

use crate::convert::point;
use crate::palette::WHITE;
use crate::solids::{join, painted, positions, stripe};

const APRON: Color = Color::srgb_from_array(paint::APRON);
/// How many times the grain repeats in a metre.
const GRAIN: f32 = 1.5;
/// Enough to keep the lines in front of the carpet from any camera.
const PAINT_HEIGHT: f32 = 0.0006;

pub fn carpet(pitch: &PitchSpec) -> Mesh {
    let half = vec2(pitch.carpet_length, pitch.carpet_width) / 2.0;
    let bands = pitch
        .stripes()
        .map(|([from, to], paint)| stripe(Color::srgb_from_array(paint), point(from), point(to), pitch.carpet_width));
    let (middle, outer) = (half + pitch.apron / 2.0, half + pitch.apron);
    let apron = [-1.0, 1.0].into_iter().flat_map(|sign| {
        let ends =
            [[vec2(-outer.x, middle.y), vec2(outer.x, middle.y)], [vec2(middle.x, -half.y), vec2(middle.x, half.y)]];
        ends.map(|[from, to]| stripe(APRON, sign * from, sign * to, pitch.apron))
    });
    let mesh = join(bands.chain(apron));
    let grain: Vec<_> = positions(&mesh).map(|position| position.xy() * GRAIN).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, grain)
}

pub fn lines(pitch: &PitchSpec) -> Mesh {
    let half_width = pitch.line_width / 2.0;
    let straight = pitch.painted_lines().map(|[from, to]| stripe(WHITE, point(from), point(to), pitch.line_width));
    let circle = Annulus::new(pitch.circle_radius - half_width, pitch.circle_radius + half_width).mesh().resolution(64);
    join(straight.chain([painted(WHITE, circle)])).translated_by(Vec3::Z * PAINT_HEIGHT)
}
