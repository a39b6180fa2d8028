//! A leg: a thigh with a shoulder in the team's colour, and a shank with a paw.

use bevy::prelude::*;
use robosoccer_model::{Limb, Shape};

use super::{RUBBER, SILVER};
use crate::convert::vector;
use crate::palette::WHITE;
use crate::solids::{join, pebble};

pub fn links(leg: &Limb, team: Color) -> [Mesh; 2] {
    let [thigh_radius, paw_radius] = [0, 1].map(|link| match leg.links[link].shape {
        Shape::Capsule(rod) => rod.radius,
        Shape::Box { size, .. } => size.min() / 2.0,
    });
    let outward = leg.shoulder().y.signum();
    [thigh(vector(leg.elbow()), thigh_radius, outward, team), shank(vector(leg.tip), paw_radius, outward)]
}

fn thigh(knee: Vec3, radius: f32, outward: f32, team: Color) -> Mesh {
    let length = knee.length();
    let parts = [
        pebble(team, vec3(0.0, 0.1 * outward * radius, -0.06 * length), vec3(3.1, 2.3, 3.2) * radius, 2.3),
        pebble(WHITE, vec3(0.0, 0.0, -0.45 * length), vec3(2.45 * radius, 2.05 * radius, 1.1 * length), 2.6),
        pebble(SILVER, vec3(0.0, 0.95 * outward * radius, -0.06 * length), vec3(1.6, 0.8, 1.6) * radius, 2.2),
    ];
    join(parts).rotated_by(Quat::from_rotation_arc(Vec3::NEG_Z, knee.normalize()))
}

fn shank(paw: Vec3, radius: f32, outward: f32) -> Mesh {
    join([
        pebble(RUBBER, Vec3::ZERO, vec3(2.4, 2.6, 2.4) * radius, 2.3),
        pebble(SILVER, Vec3::Y * 1.2 * outward * radius, vec3(1.5, 0.7, 1.5) * radius, 2.0),
        pebble(WHITE, 0.5 * paw, vec3(2.7 * radius, 2.9 * radius, 0.95 * paw.length()), 2.7),
        pebble(SILVER, paw, vec3(2.5, 2.9, 2.0) * radius, 2.5),
    ])
}
