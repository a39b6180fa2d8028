//! The neck, the head with its visor and muzzle, and the ears.

use bevy::prelude::*;
use robosoccer_model::{Hand, Limb};

use super::{Bounds, GLASS, RUBBER, SILVER};
use crate::convert::vector;
use crate::palette::{self, WHITE};
use crate::solids::{cylinder, join, pebble, rod};

pub fn links(head: &Limb, team: Color) -> [Mesh; 2] {
    let bounds = Bounds::of(&head.links[1].shape);
    let (top, radius) = (vector(head.elbow()), 0.3 * bounds.size.y);
    let neck = [rod(SILVER, Vec3::ZERO, top, radius), cylinder(team, 0.3 * top, 0.45 * top, 1.2 * radius)];
    [join(neck), face(bounds)]
}

/// The visor slopes from the brow down to the nose.
fn on_visor(bounds: Bounds) -> Transform {
    Transform::from_translation(bounds.at(vec3(0.03, 0.0, 0.22))).with_rotation(Quat::from_rotation_y(0.42))
}

/// The lights in the visor: slits that slant inward for daring, and wide eyes that slant outward for fear.
pub fn face_lights(head: &Limb, fear: f32) -> Mesh {
    let bounds = Bounds::of(&head.links[1].shape);
    let size = vec3(0.12 + 0.16 * fear, 0.3, 0.16) * bounds.size;
    let eyes = Hand::BOTH.map(|hand| {
        let slant = Quat::from_rotation_z(hand.sign() * 1.4 * (0.5 - fear));
        let place = Transform::from_translation(vec3(0.06, 0.2 * hand.sign(), 0.4) * bounds.size).with_rotation(slant);
        pebble(palette::fear(fear), Vec3::ZERO, size, 2.0).transformed_by(place)
    });
    join(eyes).transformed_by(on_visor(bounds))
}

fn face(bounds: Bounds) -> Mesh {
    let visor = Bounds { centre: Vec3::ZERO, ..bounds }.pebble(GLASS, Vec3::ZERO, vec3(0.8, 0.98, 0.96), 2.4);
    join([
        bounds.pebble(WHITE, vec3(-0.19, 0.0, 0.16), vec3(0.78, 1.2, 1.36), 2.3),
        bounds.pebble(WHITE, vec3(0.16, 0.0, -0.12), vec3(0.76, 0.94, 0.78), 2.6),
        visor.transformed_by(on_visor(bounds)),
        // The jaw, and the camera in the nose.
        bounds.pebble(SILVER, vec3(0.12, 0.0, -0.44), vec3(0.68, 0.72, 0.36), 2.4),
        bounds.pebble(GLASS, vec3(0.51, 0.0, -0.06), vec3(0.1, 0.3, 0.26), 2.2),
    ])
}

pub fn ear_root(head: &Limb, hand: Hand) -> Vec3 {
    Bounds::of(&head.links[1].shape).at(vec3(-0.26, 0.5 * hand.sign(), 0.6))
}

/// It hangs from the origin, and widens toward its tip.
pub fn ear(head: &Limb) -> Mesh {
    let length = 1.35 * Bounds::of(&head.links[1].shape).size.z;
    join([
        pebble(RUBBER, Vec3::NEG_Z * 0.25 * length, vec3(0.36, 0.14, 0.7) * length, 2.2),
        pebble(RUBBER, Vec3::NEG_Z * 0.58 * length, vec3(0.52, 0.13, 0.84) * length, 2.2),
    ])
}
