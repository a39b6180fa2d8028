//! Lettering as flat meshes, so that the scene needs no font.

use bevy::prelude::*;

use crate::solids::{join, painted, stripe};

/// A glyph's grid, and how far apart glyphs stand on it.
const GRID: Vec2 = Vec2::new(4.0, 8.0);
const ADVANCE: f32 = 6.4;
const PEN: f32 = 1.5;

/// Digits, and the letters of the boards, centred on the origin in the x-y plane.
pub fn lettering(color: Color, text: &str, height: f32) -> Mesh {
    let middle = (GRID + Vec2::X * ADVANCE * (text.len() - 1) as f32) / 2.0;
    let mut parts = Vec::new();
    for (index, glyph) in text.chars().enumerate() {
        let corner = Vec2::X * ADVANCE * index as f32 - middle;
        let points: Vec<_> =
            path(glyph).iter().map(|&xy| corner + vec2(f32::from(xy / 10), f32::from(xy % 10))).collect();
        parts.extend(points.windows(2).map(|ends| stripe(color, ends[0], ends[1], PEN)));
        let nib = painted(color, Circle::new(PEN / 2.0).mesh().resolution(10));
        parts.extend(points.iter().map(|point| nib.clone().translated_by(point.extend(0.0))));
    }
    join(parts).scaled_by(Vec3::splat(height / (GRID.y + PEN)))
}

/// One stroke of the pen. Each point's tens are its x, and its units its y.
fn path(glyph: char) -> &'static [u8] {
    match glyph {
        '1' => &[6, 28, 20],
        '2' => &[7, 18, 38, 47, 45, 1, 0, 40],
        '3' => &[7, 18, 38, 47, 45, 34, 24, 34, 43, 41, 30, 10, 1],
        '4' => &[30, 38, 3, 2, 42],
        '5' => &[48, 8, 5, 35, 44, 41, 30, 10, 1],
        '6' => &[38, 18, 6, 1, 10, 30, 41, 44, 35, 15, 4],
        '7' => &[8, 48, 10],
        '8' => &[14, 5, 7, 18, 38, 47, 45, 34, 14, 3, 1, 10, 30, 41, 43, 34],
        '9' => &[10, 30, 42, 47, 38, 18, 7, 4, 13, 33, 44],
        'B' => &[4, 34, 45, 47, 38, 8, 0, 30, 41, 43, 34],
        'C' => &[47, 38, 18, 7, 1, 10, 30, 41],
        'E' => &[48, 8, 4, 34, 4, 0, 40],
        'R' => &[0, 8, 38, 47, 45, 34, 4, 24, 40],
        'S' => &[47, 38, 18, 7, 5, 14, 34, 43, 41, 30, 10, 1],
        _ => &[10, 1, 7, 18, 38, 47, 41, 30, 10],
    }
}
