//! The carpet, the apron round it, and the lines on it.

use bevy::prelude::*;
use robosoccer_model::PitchSpec;
use robosoccer_model::paint::{self, STRIPES};

use crate::convert::point;
use crate::palette::{CARPET, WHITE};
use crate::solids::{join, painted, positions, stripe};

const APRON: Color = Color::srgb_from_array(paint::APRON);
/// How many times the grain repeats in a metre.
const GRAIN: f32 = 1.5;
/// Enough to keep the lines in front of the carpet from any camera.
const PAINT_HEIGHT: f32 = 0.0006;

pub fn carpet(pitch: &PitchSpec) -> Mesh {
    let half = vec2(pitch.carpet_length, pitch.carpet_width) / 2.0;
    let edge = |band: usize| Vec2::X * (pitch.carpet_length * band as f32 / STRIPES as f32 - half.x);
    let bands = (0..STRIPES).map(|band| stripe(CARPET[band % 2], edge(band), edge(band + 1), pitch.carpet_width));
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
    let straight = pitch.lines().into_iter().map(|[from, to]| {
        // A line is given to the middle of the one that it meets, which would leave corners notched.
        let overhang = (to - from).direction() * half_width;
        stripe(WHITE, point(from - overhang), point(to + overhang), pitch.line_width)
    });
    let circle = Annulus::new(pitch.circle_radius - half_width, pitch.circle_radius + half_width).mesh().resolution(64);
    join(straight.chain([painted(WHITE, circle)])).translated_by(Vec3::Z * PAINT_HEIGHT)
}
