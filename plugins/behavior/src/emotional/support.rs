//! The robots that are not at the ball: they hold their regions, and get ready for a pass.

use std::f32::consts::TAU;

use robosoccer_core::{Intent, Look};
use robosoccer_model::frame::Field;
use robosoccer_model::{Xy, wrap_angle};
use robosoccer_tactics::{Moving, Region, Role};

use super::Outlook;
use crate::basics::steering::{Steering, Trip, standing};

/// The least power that it walks at, however slack its spring.
const AMBLING: f32 = 0.4;
/// A team-mate this near the ball may be about to pass it, in metres.
const ON_THE_BALL: f32 = 0.4;
/// A receiver steps this far out of its region's middle to be clear of opponents, and is clear at this distance, in metres.
const STEPPING_OUT: f32 = 0.3;
const CLEAR: f32 = 0.4;
/// It stands up to this far round from the ball toward the far goal, in radians.
const OPENING_UP: f32 = 0.6;
/// With no region yet, it gets this far from the ball, in metres.
const GIVING_WAY: f32 = 0.8;

pub fn hold_region(ball: &Moving, steering: &mut Steering, now: &Outlook) -> Intent {
    let (here, ball) = (now.survey.here(), ball.position);
    let to_ball = (ball - here).angle();
    let Some(region) = now.assignment.region() else {
        let place = ball + (here - ball).direction() * GIVING_WAY;
        return if here.distance(ball) < GIVING_WAY { steering.go(Trip::to(place, to_ball), now) } else { standing() };
    };
    let power = region.pull(here, now.setup.tactics[now.id.team].personality.spring).max(AMBLING);
    let passer = now.assignment.striker().filter(|mate| mate.position.distance(ball) < ON_THE_BALL);
    if passer.is_none() || now.assignment.role == Role::Defender {
        return steering.go(Trip { power, ..Trip::to(region.centre, to_ball) }, now);
    }
    let facing = to_ball + wrap_angle((now.far_goal() - here).angle() - to_ball).clamp(-OPENING_UP, OPENING_UP);
    let look = now.own_ball.filter(|ball| ball.velocity != Xy::ZERO).map(|_| Look::Ball);
    Intent { look, ..steering.go(Trip { power, ..Trip::to(free_spot(region, ball, now), facing) }, now) }
}

/// The place about a region to which a pass has the clearest way.
fn free_spot(region: Region, ball: Xy<Field>, now: &Outlook) -> Xy<Field> {
    let merit = |spot: &Xy<Field>| {
        let way = (*spot - ball).direction();
        let gaps = now.survey.opponents.iter().map(|opponent| {
            let along =
                (opponent.position - ball).dot(way).clamp(ON_THE_BALL.min(spot.distance(ball)), spot.distance(ball));
            opponent.position.distance(ball + way * along)
        });
        gaps.fold(CLEAR, f32::min) - (spot.distance(region.centre) + spot.distance(now.survey.here())) / 4.0
    };
    let round = (0..8u8).map(|step| region.centre + Xy::polar(STEPPING_OUT, TAU * f32::from(step) / 8.0));
    let rated = |spot| (spot, merit(&spot));
    round.map(rated).fold(rated(region.centre), |best, next| if next.1 > best.1 { next } else { best }).0
}
