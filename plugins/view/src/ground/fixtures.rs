//! Goals, beacons and boards, where their colliders are.

use bevy::prelude::*;
use robosoccer_model::{Beacon, FixtureKind, PitchSpec, Shape, paint};

use crate::convert::{point, vector};
use crate::glyphs::lettering;
use crate::palette::{self, NAVY, WHITE};
use crate::solids::{block, cylinder, facing, join, rod};

const PINK: Color = Color::srgb_from_array(paint::PINK);
const SLOGAN: Color = Color::srgb(0.62, 0.72, 0.88);
/// The size of a net's holes, as a share of the goal's height, and the thickness of its cord.
const HOLE: f32 = 0.125;
const CORD: f32 = 0.0025;

pub fn solid(pitch: &PitchSpec) -> Mesh {
    let flags =
        pitch.beacons().filter(|_| pitch.flags).map(|(bands, foot)| flag(pitch, bands, point(foot).extend(0.0)));
    let fixtures = pitch.fixtures().into_iter().filter_map(|fixture| match (fixture.kind, fixture.shape) {
        (FixtureKind::GoalFrame(goal), Shape::Capsule(bar)) => {
            Some(rod(palette::goal(goal), vector(bar.from), vector(bar.to), bar.radius))
        }
        (FixtureKind::Net(goal), Shape::Box { centre, size }) => Some(net(
            palette::goal(goal).mix(&WHITE, 0.5),
            vector(centre),
            flattened(vector(size)),
            HOLE * pitch.goal_height,
        )),
        (FixtureKind::Beacon(bands), Shape::Capsule(pole)) => Some(beacon(pitch, bands, vector(pole.from))),
        (FixtureKind::Board, Shape::Box { centre, size }) => Some(board(vector(centre), vector(size))),
        _ => None,
    });
    join(fixtures.chain(flags))
}

/// A tint between the cords, so that a goal's colour shows from afar.
pub fn sheer(pitch: &PitchSpec) -> Mesh {
    join(pitch.fixtures().into_iter().filter_map(|fixture| match (fixture.kind, fixture.shape) {
        (FixtureKind::Net(goal), Shape::Box { centre, size }) => {
            Some(block(palette::goal(goal).with_alpha(0.16), vector(centre), flattened(vector(size)) + CORD / 4.0))
        }
        _ => None,
    }))
}

/// The size of a slab, without its thickness.
fn flattened(mut size: Vec3) -> Vec3 {
    let thinnest = size.min_position();
    size[thinnest] = 0.0;
    size
}

fn net(color: Color, centre: Vec3, size: Vec3, hole: f32) -> Mesh {
    join(Vec3::AXES.into_iter().filter(|&axis| size.dot(axis) > 0.0).flat_map(|axis| {
        let span = size * axis;
        let holes = (span.length() / hole).ceil() as u32;
        (0..=holes).map(move |cord| {
            let thickness = if cord == 0 || cord == holes { 3.0 * CORD } else { CORD };
            block(color, centre + span * (cord as f32 / holes as f32 - 0.5), size - span + thickness)
        })
    }))
}

/// The lower and the upper.
fn band_colors(bands: Beacon) -> [Color; 2] {
    let goal = palette::goal(bands.color);
    if bands.pink_on_top { [goal, PINK] } else { [PINK, goal] }
}

fn flag(pitch: &PitchSpec, bands: Beacon, foot: Vec3) -> Mesh {
    let (top, band) = (foot.with_z(pitch.beacon_height), pitch.beacon_band);
    let cloth = band_colors(bands).into_iter().zip([1.5, 0.5]).map(|(color, below_top)| {
        block(color, top + vec3(1.4 * foot.x.signum(), 0.0, -below_top) * band, vec3(2.8 * band, 2.0 * CORD, band))
    });
    join(cloth.chain([cylinder(WHITE, foot, top, pitch.beacon_radius / 4.0)]))
}

fn beacon(pitch: &PitchSpec, bands: Beacon, foot: Vec3) -> Mesh {
    let [lower, upper] = band_colors(bands);
    let below_top = |bands: f32| foot.with_z(pitch.beacon_height - bands * pitch.beacon_band);
    let parts = [
        (WHITE, foot, below_top(2.0)),
        (lower, below_top(2.0), below_top(1.0)),
        (upper, below_top(1.0), below_top(0.0)),
    ];
    join(parts.map(|(color, from, to)| cylinder(color, from, to, pitch.beacon_radius)))
}

fn board(centre: Vec3, size: Vec3) -> Mesh {
    let inward = -centre.with_z(0.0).normalize();
    let along = inward.cross(Vec3::Z) * size;
    let face = centre + inward * (size / 2.0 + 0.001);
    let slogan = lettering(SLOGAN, "ROBOSOCCER", 0.5 * size.z);
    let count = (along.length() / size.z / 8.0).clamp(0.0, 20.0) as u32;
    let slogans = (0..count).map(|index| {
        let place = face + along * ((index as f32 + 0.5) / count as f32 - 0.5);
        slogan.clone().transformed_by(facing(place, inward, Vec3::Z))
    });
    let rail = block(WHITE, centre.with_z(size.z), size.with_z(0.004) + 0.004);
    join(slogans.chain([block(NAVY.lighter(0.012), centre, size), rail]))
}
