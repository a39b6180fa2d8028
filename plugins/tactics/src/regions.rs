//! Where each role belongs. A role has a lane that follows the ball, and the blended surface draws it along that lane.

use bevy_reflect::Reflect;
use robosoccer_model::frame::Field;
use robosoccer_model::{MAX_TEAM_SIZE, PitchSpec, Surface, Xy};

use crate::{Limits, Role};

/// The spring's exponent, from equation 12 of the Impossibles report.
const EXPONENT: f32 = 1.3;
/// How strongly the surface draws a region: its value counts to this power.
const SHARPNESS: i32 = 5;
/// How far a region is readily drawn along the pitch, as a share of half its length.
const ROAMING: f32 = 0.36;
/// A region's radius, and how far its centre stays from the ball, from another's and from the rules' limits, in metres.
const RADIUS: f32 = 0.15;
const ROOM_FOR_BALL: f32 = 0.85;
const ROOM_FOR_MATE: f32 = 0.7;
const MARGIN: f32 = 0.15;
/// Its centre stays within these shares of the pitch's length and width.
const INSIDE: [f32; 2] = [0.8, 0.75];

/// A disc that a robot belongs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Region {
    /// Its centre.
    pub centre: Xy<Field>,
    /// Its radius.
    pub radius: f32,
}

impl Region {
    /// How hard a spring of this stiffness pulls a robot at this place. Inside, it does not.
    pub fn pull(&self, place: Xy<Field>, stiffness: f32) -> f32 {
        stiffness * (place.distance(self.centre) - self.radius).max(0.0).powf(EXPONENT)
    }
}

struct Post {
    role: Role,
    /// The share of the way from the ball to the far goal; below zero, to the own goal.
    ahead: f32,
    /// How far it is off that line toward the open side, and how far it is readily drawn aside, in half widths.
    aside: f32,
    sway: f32,
}

const fn post(role: Role, ahead: f32, aside: f32, sway: f32) -> Post {
    Post { role, ahead, aside, sway }
}

/// In the order in which a team fills them.
const POSTS: [Post; MAX_TEAM_SIZE as usize] = [
    post(Role::Defender, -0.5, 0.0, 0.07),
    post(Role::Forward, 0.7, 0.35, 0.18),
    post(Role::Midfielder, -0.15, 0.55, 0.2),
    post(Role::Forward, 0.35, -0.45, 0.18),
    post(Role::Defender, -0.6, 0.45, 0.12),
    post(Role::Midfielder, -0.2, -0.5, 0.2),
    post(Role::Defender, -0.6, -0.45, 0.12),
    post(Role::Forward, 0.7, 0.8, 0.18),
    post(Role::Midfielder, 0.1, 1.0, 0.2),
    post(Role::Midfielder, -0.4, 0.9, 0.2),
    post(Role::Forward, 0.7, -0.7, 0.18),
];

/// What regions are laid out by.
pub struct Layout<'a> {
    pub ball: Xy<Field>,
    /// The sign of y on the side of the pitch that has more room.
    pub open_side: f32,
    pub surface: &'a Surface,
    pub pitch: &'a PitchSpec,
    pub limits: Limits,
}

impl Layout<'_> {
    /// The roles and regions of this many robots.
    pub fn regions(&self, count: usize) -> Vec<(Role, Region)> {
        let mut regions: Vec<(Role, Region)> = Vec::new();
        let highest = self.surface.values().iter().copied().fold(f32::EPSILON, f32::max);
        let draw = |(place, value): (_, f32)| (place, (value.max(0.0) / highest).powi(SHARPNESS));
        let draws: Vec<_> = self.surface.points(self.pitch).map(draw).collect();
        for post in POSTS.iter().take(count) {
            let mut centre = self.drawn(post, &draws);
            // Each push may undo another, so they take turns.
            for _ in 0..3 {
                centre = regions.iter().fold(centre, |centre, (_, other)| away(centre, other.centre, ROOM_FOR_MATE));
                centre = self.lawful(away(centre, self.ball, ROOM_FOR_BALL));
            }
            regions.push((post.role, Region { centre, radius: RADIUS }));
        }
        regions
    }

    fn lawful(&self, place: Xy<Field>) -> Xy<Field> {
        let [end, side] = [self.pitch.length * INSIDE[0] / 2.0, self.pitch.width * INSIDE[1] / 2.0];
        self.limits.nearest(Xy::new(place.x.clamp(-end, end), place.y.clamp(-side, side)), RADIUS + MARGIN)
    }

    /// The mean of the places round a post's lane, weighted by how strongly the surface draws to each.
    fn drawn(&self, post: &Post, draws: &[(Xy<Field>, f32)]) -> Xy<Field> {
        let (end, side, ball) = (self.pitch.length / 2.0, self.pitch.width / 2.0, self.ball);
        let anchor = ball.x + (end.copysign(post.ahead) - ball.x) * post.ahead.abs();
        let lane = |x: f32| {
            let to_go = (end - x * (x - ball.x).signum()) / (end - ball.x * (x - ball.x).signum()).max(0.1);
            ball.y * to_go.min(1.0) + post.aside * self.open_side * side
        };
        let (mut sum, mut total) = (Xy::new(anchor, lane(anchor)) * 1e-9, 1e-9);
        for row in draws.chunks(Surface::SIZE[1]) {
            let x = row[0].0.x;
            let (along, lane) = (((x - anchor) / (ROAMING * end)).powi(2), lane(x));
            for &(place, draw) in row {
                let off = along + ((place.y - lane) / (post.sway * side)).powi(2);
                if off < 16.0 {
                    let weight = draw * (-off / 2.0).exp();
                    (sum, total) = (sum + place * weight, total + weight);
                }
            }
        }
        sum / total
    }
}

/// The nearest place that is `room` from another.
pub fn away(place: Xy<Field>, from: Xy<Field>, room: f32) -> Xy<Field> {
    from + (place - from).direction() * place.distance(from).max(room)
}
