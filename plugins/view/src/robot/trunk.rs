//! The trunk, its numbered jersey, and the tail.

use bevy::prelude::*;
use robosoccer_model::{LEGS, RobotSpec};

use super::{Bounds, GLASS, RUBBER, SILVER};
use crate::convert::vector;
use crate::glyphs::lettering;
use crate::palette::WHITE;
use crate::solids::{facing, join, pebble, rod};

const JERSEY_CENTRE: Vec3 = vec3(-0.07, 0.0, 0.04);
const JERSEY_SIZE: Vec3 = vec3(0.66, 1.1, 1.1);

pub fn trunk(spec: &RobotSpec, team: Color) -> Mesh {
    let bounds = Bounds::of(&spec.trunk.shape);
    let hips = spec.limbs[..LEGS].iter().map(|leg| {
        let hip = vector(leg.shoulder());
        rod(RUBBER, hip * vec3(1.0, 0.5, 1.0), hip * vec3(1.0, 0.85, 1.0), 0.2 * bounds.size.z)
    });
    join(hips.chain([
        bounds.pebble(WHITE, vec3(0.2, 0.0, 0.03), vec3(0.64, 1.0, 1.04), 2.6),
        bounds.pebble(WHITE, vec3(-0.22, 0.0, 0.04), vec3(0.6, 0.96, 0.98), 2.6),
        bounds.pebble(team, JERSEY_CENTRE, JERSEY_SIZE, 4.0),
        // The bib, with the distance sensor in it.
        bounds.pebble(team, vec3(0.4, 0.0, 0.0), vec3(0.26, 0.66, 0.7), 2.4),
        bounds.pebble(GLASS, vec3(0.515, 0.0, 0.05), vec3(0.04, 0.24, 0.13), 2.5),
        pebble(SILVER, tail_root(spec), Vec3::splat(0.3 * bounds.size.z), 2.0),
    ]))
}

/// On the back, and on each flank.
pub fn numbers(spec: &RobotSpec, number: u8) -> Mesh {
    let bounds = Bounds::of(&spec.trunk.shape);
    let text = number.to_string();
    let shrink = (text.len() as f32).sqrt().recip();
    let sides = [(Vec3::Z, Vec3::X, 0.74, -0.02), (Vec3::Y, Vec3::Z, 0.48, 0.06), (Vec3::NEG_Y, Vec3::Z, 0.48, 0.06)];
    join(sides.map(|(side, up, height, forward)| {
        let place = bounds.at(JERSEY_CENTRE + side * JERSEY_SIZE * 0.503 + Vec3::X * forward);
        lettering(WHITE, &text, height * shrink * bounds.size.z).transformed_by(facing(place, side, up))
    }))
}

pub fn tail_root(spec: &RobotSpec) -> Vec3 {
    Bounds::of(&spec.trunk.shape).at(vec3(-0.45, 0.0, 0.3))
}

/// It tapers as it curves up.
pub fn tail(spec: &RobotSpec) -> Mesh {
    const SEGMENTS: u8 = 4;
    let length = 0.3 * Bounds::of(&spec.trunk.shape).size.x;
    let point = |share: f32| vec3(0.35 * share * share - share, 0.0, 0.5 * share + 0.45 * share * share) * length;
    join((0..SEGMENTS).map(|segment| {
        let [from, to] = [segment, segment + 1].map(|end| f32::from(end) / f32::from(SEGMENTS));
        rod(RUBBER, point(from), point(to), length * (0.09 - 0.05 * from))
    }))
}
