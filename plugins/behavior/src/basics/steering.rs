//! Gets a robot to a place: round other robots, and clear of where the rules forbid it to be.

use robosoccer_core::{Intent, Path, Walk};
use robosoccer_model::frame::Field;
use robosoccer_model::{Xy, wrap_angle};

use super::Outlook;
use crate::Terrain;

/// It stops within these many metres and radians of its place, and sets off again this many times as far off.
const ARRIVING: (f32, f32) = (0.06, 0.15);
const LEAVING: f32 = 2.5;
/// It stays this far from its own area and a closed circle, in metres.
const MARGIN: f32 = 0.16;
/// Seconds between plans, and how far the place may move before a new one is due, in metres.
const PLAN_PERIOD: f32 = 0.4;
const MOVED: f32 = 0.3;
/// It changes to a new route that costs less than this share of the old, or it would dither between two ways round.
const BETTER: f32 = 0.85;
/// Opponents are avoided where they will be in this many seconds.
const FORESIGHT: f32 = 0.6;
/// An opponent this near the end of a trip to the ball is one to contest it with, not to go round, in metres.
const AT_THE_BALL: f32 = 0.5;
/// A corner is passed within this many metres.
const PASSING: f32 = 0.15;

/// Where to go, and how.
#[derive(Clone, Copy)]
pub struct Trip {
    pub place: Xy<Field>,
    pub facing: f32,
    pub power: f32,
    /// Whether the place is at the ball, so that neither the ball nor the opponents round it are to be avoided.
    pub is_to_ball: bool,
}

impl Trip {
    pub fn to(place: Xy<Field>, facing: f32) -> Self {
        Self { place, facing, power: 1.0, is_to_ball: false }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Steering {
    is_there: bool,
    corners: Vec<Xy<Field>>,
    until_plan: f32,
}

impl Steering {
    pub fn corners(&self) -> &[Xy<Field>] {
        &self.corners
    }

    pub fn go(&mut self, trip: Trip, now: &Outlook) -> Intent {
        let (here, limits) = (now.survey.here(), now.survey.limits);
        let (place, turn) = (limits.nearest(trip.place, MARGIN), trip.facing - now.survey.ground_to_field.heading);
        let slack = if self.is_there { LEAVING } else { 1.0 };
        let is_trespassing = !limits.allow(here, MARGIN / 2.0);
        self.is_there =
            place.distance(here) < ARRIVING.0 * slack && wrap_angle(turn).abs() < ARRIVING.1 * slack && !is_trespassing;
        if self.is_there {
            return standing();
        }
        self.plan(Trip { place, ..trip }, now);
        let way_out = is_trespassing.then(|| limits.nearest(here, MARGIN + PASSING));
        let to_ground = now.survey.ground_to_field.inverse();
        let corners = self.corners.iter().copied().filter(|_| way_out.is_none()).chain(way_out);
        let mut path = Path::through(corners.take(Path::MOST_POINTS).map(|corner| to_ground * corner));
        if let Some(path) = &mut path {
            (path.facing, path.power) = (Some(wrap_angle(turn)), trip.power.min(now.difficulty.pace));
        }
        Intent { path, ..Intent::default() }
    }

    fn plan(&mut self, trip: Trip, now: &Outlook) {
        let here = now.survey.here();
        let has_moved = self.corners.pop().is_none_or(|end| end.distance(trip.place) > MOVED);
        self.corners.push(trip.place);
        self.until_plan -= now.seconds;
        if self.until_plan <= 0.0 || has_moved {
            let terrain = Terrain { pitch: now.pitch, limits: now.survey.limits, obstacles: &obstacles(&trip, now) };
            let route = terrain.route(here, trip.place);
            let is_straight = route.len() == 1;
            if is_straight || terrain.cost_of_route(here, &route) < BETTER * terrain.cost_of_route(here, &self.corners)
            {
                self.corners = route;
            }
            self.until_plan = PLAN_PERIOD;
        }
        let is_passed = |&&[corner, next]: &&[Xy<Field>; 2]| {
            corner.distance(here) < PASSING
                || corner.distance(here) < 2.0 * PASSING && (corner - here).dot(next - corner) < 0.0
        };
        let passed = self.corners.array_windows().take_while(is_passed).count();
        self.corners.drain(..passed);
    }
}

pub fn standing() -> Intent {
    Intent { walk: Some(Walk::default()), ..Intent::default() }
}

fn obstacles(trip: &Trip, now: &Outlook) -> Vec<Xy<Field>> {
    let opponents = now.survey.opponents.iter().map(|opponent| opponent.position + opponent.velocity * FORESIGHT);
    let opponents = opponents.filter(|robot| !trip.is_to_ball || robot.distance(trip.place) > AT_THE_BALL);
    let ball = now.survey.ball.filter(|_| !trip.is_to_ball).map(|ball| ball.position);
    opponents.chain(now.survey.mates().iter().map(|mate| mate.position)).chain(ball).collect()
}
