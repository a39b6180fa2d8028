//! A small stadium round the pitch.

use bevy::prelude::*;
use robosoccer_core::Team;
use robosoccer_model::PitchSpec;

use crate::painter::scatter;
use crate::palette::{self, NAVY, WHITE};
use crate::solids::{block, cylinder, facing, join, painted};

const FLOOR: Color = Color::srgb(0.25, 0.28, 0.35);
const STEP: Color = Color::srgb(0.33, 0.36, 0.44);
const FACES: [Color; 2] = [Color::srgb(0.85, 0.68, 0.55), Color::srgb(0.4, 0.26, 0.18)];
const ROWS: u32 = 6;
/// In the venue's own unit, which is the width of a seat.
const SEATS_ALONG_PITCH: f32 = 40.0;
const RISE: f32 = 0.75;
const TREAD: f32 = 1.4;
const WALKWAY: f32 = 2.5;
const MAST_HEIGHT: f32 = 12.0;
const AISLE_EVERY: u32 = 11;

/// On a match: draws a floor, stands and a crowd round its pitch. Leave it off to set a match in your own scene.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Venue;

pub(super) fn mesh(pitch: &PitchSpec) -> Mesh {
    let seat = pitch.length / SEATS_ALONG_PITCH;
    let half = (vec2(pitch.carpet_length, pitch.carpet_width) / 2.0 + pitch.apron) / seat;
    let stands = [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X].into_iter().zip(0..).map(|(outward, index)| {
        let turn = Quat::from_rotation_z(Vec2::Y.angle_to(outward));
        let front = outward * (half + WALKWAY);
        // Each team's supporters gather behind the goal that it starts in.
        let stand = stand(2.0 * half.dot(outward.perp().abs()), index, |x| (front.x + outward.y * x) / half.x);
        stand.rotated_by(turn).translated_by(front.extend(0.0))
    });
    let floor = block(FLOOR, Vec3::NEG_Z * 0.3, (2.0 * (half + WALKWAY + TREAD * ROWS as f32 + 2.0)).extend(0.5));
    let masts = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)]
        .map(|corner| mast(corner * (half + 2.0 * WALKWAY)));
    join(stands.chain(masts).chain([floor])).scaled_by(Vec3::splat(seat))
}

/// Rises toward +y from the x axis. `end` says how near a seat is to the away team's end, from −1 to 1.
fn stand(length: f32, index: u32, end: impl Fn(f32) -> f32) -> Mesh {
    let (depth, height) = (TREAD * ROWS as f32, RISE * ROWS as f32 + 2.0);
    let mut parts = vec![block(NAVY, vec3(0.0, depth + 0.2, height / 2.0), vec3(length, 0.4, height))];
    let seats = length as u32;
    for row in 0..ROWS {
        let (y, top) = (TREAD * (row as f32 + 0.5), RISE * (row + 1) as f32);
        parts.push(block(STEP, vec3(0.0, y, top / 2.0), vec3(length, TREAD, top)));
        for seat in (0..seats).filter(|seat| seat % AISLE_EVERY != AISLE_EVERY / 2) {
            let [taken, loyalty, shade, face, lean] =
                [0, 1, 2, 3, 4].map(|draw| scatter(((index * ROWS + row) * seats + seat) * 5 + draw));
            if taken < 0.78 {
                let x = seat as f32 + 0.4 + 0.2 * lean - seats as f32 / 2.0;
                let team = if 2.0 * loyalty - 1.0 > 0.8 * end(x) { Team::Home } else { Team::Away };
                let shirt = palette::team(team).mix(&WHITE, shade.powi(4));
                // The crowd sits in the shade, so that it does not draw the eye from the pitch.
                let [shirt, face] = [shirt, FACES[0].mix(&FACES[1], face * face)].map(|color| color.mix(&NAVY, 0.4));
                parts.push(spectator(shirt, face).translated_by(vec3(x, y, top + 0.15 * taken)));
            }
        }
    }
    join(parts)
}

fn mast(foot: Vec2) -> Mesh {
    // Far brighter than white, so that the lamps look lit.
    let lamp = |index: u8| {
        let place = vec3(f32::from(index % 3) - 1.0, f32::from(index / 3) - 0.5, 0.41);
        painted(Color::linear_rgb(9.0, 8.5, 7.0), Circle::new(0.4).mesh().resolution(12)).translated_by(place)
    };
    let lamps = join((0..6).map(lamp).chain([block(NAVY, Vec3::ZERO, vec3(3.3, 2.3, 0.8))]));
    let top = foot.extend(MAST_HEIGHT);
    join([cylinder(STEP, foot.extend(0.0), top, 0.22), lamps.transformed_by(facing(top, -top, Vec3::Z))])
}

fn spectator(shirt: Color, face: Color) -> Mesh {
    let ball = |color, radius| painted(color, Sphere::new(radius).mesh().uv(8, 5));
    join([
        ball(shirt, 0.38).scaled_by(vec3(1.0, 0.8, 1.5)).translated_by(Vec3::Z * 0.2),
        ball(face, 0.23).translated_by(Vec3::Z * 0.9),
    ])
}
