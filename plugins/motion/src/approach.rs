//! Walks round the ball and up to it.

use std::f32::consts::FRAC_PI_2;

use robosoccer_core::{BallEstimate, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{BallMotion, GaitSpec, Xy, wrap_angle};

/// A ball that was seen longer ago than this is not worth a try, in seconds.
const FRESH: f32 = 0.2;
/// An unseen ball that is this near, in metres, is under the muzzle, and the robot backs off to see it.
const UNDERFOOT: f32 = 0.19;
/// How far round the ball the robot heads beyond the point where it meets its orbit, in radians.
const LOOK_AHEAD: f32 = 0.7;
/// It heads for where a rolling ball will be in this many seconds.
const LEAD: f32 = 0.3;
/// Within this many metres of the ball, turning this many radians nearer to the aim is headway.
const HEADWAY: (f32, f32) = (0.35, 0.15);
/// After this many seconds with no headway, the tolerances grow by this many times their size a second, up to this.
const PATIENCE: f32 = 1.5;
const YIELDING: f32 = 3.0;
const MOST_LEEWAY: f32 = 7.0;
/// A kick whose tolerance ahead is this, in metres, gets leeway on its aim alone.
const FORGIVING: f32 = 0.014;

/// In a scrum a robot never gets exactly behind the ball, so the longer it is held up, the rougher a kick will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patience {
    /// The nearest that it has come to its aim, and the seconds since.
    best: Option<(f32, f32)>,
}

impl Patience {
    /// Gives the factor on a kick's tolerances.
    pub fn leeway(&mut self, ball: &BallEstimate, aim: f32, seconds: f32) -> f32 {
        let off = wrap_angle(aim).abs();
        let held_up = self.best.filter(|&(best, _)| off > best - HEADWAY.1);
        let (best, waited) = held_up.map_or((off, 0.0), |(best, waited)| (best, waited + seconds));
        self.best = (ball.position.length() < HEADWAY.0).then_some((best, waited));
        (1.0 + (waited - PATIENCE) * YIELDING).clamp(1.0, MOST_LEEWAY)
    }
}

/// Whether a motion that starts now will meet the ball, and send it toward `aim`.
pub fn is_lined_up(ball: &BallEstimate, aim: f32, motion: &BallMotion, leeway: f32) -> bool {
    // A kick that already forgives much would miss the ball altogether if it forgave as many times more.
    let reach = leeway.min((FORGIVING / motion.tolerance.x).powi(2).max(1.0));
    let error = ball.position + ball.velocity * LEAD - motion.ball;
    ball.age < FRESH
        && error.x.abs() < motion.tolerance.x * reach
        && error.y.abs() < motion.tolerance.y * reach.sqrt()
        && wrap_angle(aim).abs() < motion.aim_tolerance * leeway
}

/// The walk that brings the ball to `spot`, with the robot facing `aim`.
pub fn walk_up(ball: &BallEstimate, aim: f32, spot: Xy<Ground>, gait: &GaitSpec) -> Walk {
    if ball.age > 1.5 * FRESH && ball.position.length() < UNDERFOOT {
        return Walk { velocity: -ball.position.direction() * gait.top_speed.back, turn: 0.0 };
    }
    let (ball, approach) = (ball.position + ball.velocity * LEAD, &gait.approach);
    let range = ball.length().max(spot.length() / 2.0);
    let to_go_round = wrap_angle(aim + spot.angle() - ball.angle());
    let radius = spot.length() + (approach.orbit - spot.length()) * (to_go_round / approach.funnel).powi(2).min(1.0);
    let next = (radius / range).min(1.0).acos() + LOOK_AHEAD;
    let waypoint = ball - Xy::polar(radius, ball.angle() + to_go_round.clamp(-next, next));
    let velocity = (waypoint * approach.walk_gain).at_most(gait.top_speed.forward);

    // Forward is the fastest way to walk, so with far to go it faces somewhat the way that it goes.
    let lean = approach.sidelong * (to_go_round.abs() / FRAC_PI_2).min(1.0);
    let facing = ball.angle() - spot.angle() + wrap_angle(waypoint.angle() - ball.angle()).clamp(-lean, lean);
    let keeping_up = -velocity.dot(ball.direction().left()) / range;
    Walk { velocity, turn: wrap_angle(facing) * approach.turn_gain + keeping_up }
}
