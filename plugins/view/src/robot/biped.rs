//! A biped: a jersey, shorts and boots in its team's colour.

use bevy::prelude::*;
use robosoccer_model::{HEAD, Limb, RobotSpec};

use super::{Bounds, GLASS, RUBBER, SILVER};
use crate::convert::vector;
use crate::glyphs::lettering;
use crate::palette::WHITE;
use crate::solids::{facing, join, pebble, rod};

const JERSEY_CENTRE: Vec3 = vec3(0.0, 0.0, 0.06);
const JERSEY_SIZE: Vec3 = vec3(1.12, 1.45, 0.9);

pub fn trunk(spec: &RobotSpec, team: Color) -> Mesh {
    let bounds = Bounds::of(&spec.trunk.shape);
    let across = |limb: usize, color, radius: f32| {
        let pivot = vector(spec.limbs[limb].shoulder());
        rod(color, pivot, pivot * vec3(1.0, -1.0, 1.0), radius * bounds.size.x)
    };
    join([
        bounds.pebble(team, JERSEY_CENTRE, JERSEY_SIZE, 4.0),
        bounds.pebble(WHITE, vec3(-0.05, 0.0, -0.48), vec3(0.9, 1.1, 0.4), 2.6),
        across(0, RUBBER, 0.16),
        across(2, RUBBER, 0.22),
        rod(SILVER, bounds.centre, vector(spec.limbs[HEAD].shoulder()), 0.2 * bounds.size.x),
    ])
}

/// On the chest and on the back.
pub fn numbers(spec: &RobotSpec, number: u8) -> Mesh {
    let (bounds, text) = (Bounds::of(&spec.trunk.shape), number.to_string());
    join([Vec3::X, Vec3::NEG_X].map(|side| {
        let place = bounds.at(JERSEY_CENTRE + side * JERSEY_SIZE * 0.505);
        let height = 0.46 * bounds.size.z / (text.len() as f32).sqrt();
        lettering(WHITE, &text, height).transformed_by(facing(place, side, Vec3::Z))
    }))
}

pub fn links(spec: &RobotSpec, which: usize, team: Color) -> Vec<Mesh> {
    let limb = &spec.limbs[which];
    match which {
        HEAD => vec![head(limb, team)],
        0 | 1 => vec![bone(limb, 0, team, 1.2), join([bone(limb, 1, RUBBER, 0.9), hand(limb)])],
        _ => vec![bone(limb, 0, team, 1.15), bone(limb, 1, RUBBER, 0.95), boot(limb, team)],
    }
}

/// A white shell along the link, and a cap of this colour and this many times its width on its pivot.
fn bone(limb: &Limb, link: usize, cap: Color, swell: f32) -> Mesh {
    let bounds = Bounds::of(&limb.links[link].shape);
    let width = bounds.size.min_element();
    let shell = (bounds.size - 0.9 * width).max(Vec3::splat(width));
    join([pebble(WHITE, bounds.centre, shell, 2.8), pebble(cap, 0.15 * bounds.centre, Vec3::splat(swell * width), 2.4)])
}

fn hand(arm: &Limb) -> Mesh {
    pebble(SILVER, vector(arm.tip), Vec3::splat(0.9 * Bounds::of(&arm.end().shape).size.min_element()), 2.4)
}

fn boot(leg: &Limb, team: Color) -> Mesh {
    let sole = Bounds::of(&leg.end().shape);
    join([
        sole.pebble(RUBBER, Vec3::ZERO, Vec3::ONE, 5.0),
        sole.pebble(team, vec3(0.0, 0.0, 0.6), vec3(0.92, 0.9, 1.8), 2.6),
        pebble(SILVER, Vec3::ZERO, Vec3::splat(0.72 * sole.size.y), 2.2),
    ])
}

fn head(neck: &Limb, team: Color) -> Mesh {
    let skull = Bounds::of(&neck.end().shape);
    let sides = [-1.0, 1.0].into_iter().flat_map(|side| {
        [
            skull.pebble(SILVER, vec3(-0.02, 0.46 * side, 0.08), vec3(0.42, 0.16, 0.42), 2.4),
            skull.pebble(GLASS, vec3(0.42, 0.17 * side, 0.08), vec3(0.1, 0.17, 0.17), 2.0),
        ]
    });
    join(sides.chain([
        skull.pebble(WHITE, vec3(0.0, 0.0, 0.1), vec3(0.92, 1.0, 0.8), 2.5),
        skull.pebble(team, vec3(-0.02, 0.0, 0.25), vec3(0.86, 0.5, 0.56), 2.5),
    ]))
}
