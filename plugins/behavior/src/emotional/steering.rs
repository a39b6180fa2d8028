//! Walks to a place: round other robots, and clear of where the rules forbid it to be.

use robosoccer_core::Walk;
use robosoccer_core::formation::keep_out_radius;
use robosoccer_model::frame::Field;
use robosoccer_model::{Xy, wrap_angle};

use super::Outlook;

/// It stops within these many metres and radians of its place, and sets off again beyond these.
const ARRIVING: (f32, f32) = (0.06, 0.15);
const LEAVING: (f32, f32) = (0.2, 0.5);
/// Further than this, in metres, it faces the way that it goes.
const FAR: f32 = 0.6;
/// Speed for each metre, and turn for each radian, that is still to go.
const WALK_GAIN: f32 = 2.0;
const TURN_GAIN: f32 = 2.5;
/// It passes a robot this far off, in metres, and begins to bear away at twice that.
const BERTH: f32 = 0.35;
/// It stays this far from its own area and a closed circle, in metres.
const MARGIN: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub struct Steering {
    is_there: bool,
}

impl Steering {
    pub fn walk_to(&mut self, place: Xy<Field>, facing: f32, now: &Outlook) -> Walk {
        let (here, heading) = (now.ground_to_field.position, now.ground_to_field.heading);
        let is_trespassing = lawful(here, MARGIN / 2.0, now) != here;
        let way = lawful(place, MARGIN, now) - here;
        let (near, square) = if self.is_there { LEAVING } else { ARRIVING };
        self.is_there = way.length() < near && wrap_angle(facing - heading).abs() < square && !is_trespassing;
        if self.is_there {
            return Walk::default();
        }
        let step = lawful(here + round_robots(way, now).at_most(MARGIN), MARGIN, now) - here;
        let facing = if way.length() > FAR { step.angle() } else { facing };
        let top = now.setup.gaits[now.id.team].top_speed;
        let velocity =
            now.ground_to_field.inverse().turn(step.direction()) * (WALK_GAIN * way.length()).min(top.forward);
        Walk { velocity, turn: (TURN_GAIN * wrap_angle(facing - heading)).clamp(-top.turn, top.turn) }
    }
}

/// Bears away from the nearest robot that stands in the way.
fn round_robots(way: Xy<Field>, now: &Outlook) -> Xy<Field> {
    let robots = now.world.opponents.iter().chain(now.world.mates.iter().map(|mate| &mate.place));
    let offsets = robots.map(|robot| now.place(robot) - now.ground_to_field.position);
    let ahead = way.direction();
    let in_the_way = offsets.filter(|offset| {
        (0.0..way.length().min(2.0 * BERTH)).contains(&offset.dot(ahead)) && offset.dot(ahead.left()).abs() < BERTH
    });
    let Some(robot) = in_the_way.min_by(|one, other| one.length().total_cmp(&other.length())) else { return way };
    let aside = (BERTH / robot.length()).min(1.0).asin().copysign(-robot.dot(ahead.left()));
    robot.direction().turned(aside) * way.length()
}

/// The nearest point that is on the carpet, and `margin` clear of where the robot may not be.
fn lawful(point: Xy<Field>, margin: f32, now: &Outlook) -> Xy<Field> {
    let pitch = now.pitch;
    let [end, side] = [pitch.carpet_length, pitch.carpet_width].map(|size| size / 2.0);
    let mut point = Xy::new(point.x.clamp(-end, end), point.y.clamp(-side, side));
    let (front, flank) = (pitch.area_depth + margin - pitch.length / 2.0, pitch.area_width / 2.0 + margin);
    if !now.id.is_keeper() && point.x < front && point.y.abs() < flank {
        let by_the_front = front - point.x < flank - point.y.abs();
        point = if by_the_front { Xy::new(front, point.y) } else { Xy::new(point.x, flank.copysign(point.y)) };
    }
    let radius = keep_out_radius(now.setup) + margin;
    if now.must_keep_out_of_circle() && point.length() < radius { point.direction() * radius } else { point }
}
