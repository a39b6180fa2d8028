//! Works out the kick that a person means.
//!
//! Their picture says what their directions mean, and when a tap is to go off. What comes of it is only the commands
//! that any bot can give.

use bevy::prelude::Reflect;
use robosoccer_core::RobotId;
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Anatomy, BallMotion, Hand, Kick, Xy, wrap_angle};

use crate::picture::Picture;

/// A stick that points within this many radians of a goal means that goal.
const AT_GOAL: f32 = 0.7;
/// A shot goes this share of the goal's width from its middle, away from the keeper.
const CORNER: f32 = 0.25;
/// A tap kicks at once at a ball within this many metres, and this many radians of straight ahead.
const AT_HAND: (f32, f32) = (0.48, 1.0);
/// How far round the ball it goes for such a kick, in radians.
const SIDESTEP: f32 = 0.2;
/// It goes off when the ball is within this many metres beyond the kick's spot, aside of its tolerance, and short of it.
const REACH: (f32, f32, f32) = (0.012, 0.02, 0.1);
/// The robot must then face within this many radians of the way that the kick needs.
const SQUARE: f32 = 0.5;
/// Seconds from then until it strikes, and for which the robot is carried on by its speed.
const WIND_UP: f32 = 0.3;
const COASTING: f32 = 0.05;
/// The kicks that need no grab, each with the radians of aim that it must gain to be worth its trouble.
const QUICK_KICKS: [(Kick, f32); 5] = [
    (Kick::Lunge, 0.0),
    (Kick::Paw(Hand::Left), 0.2),
    (Kick::Paw(Hand::Right), 0.2),
    (Kick::Swipe(Hand::Left), 0.4),
    (Kick::Swipe(Hand::Right), 0.4),
];
/// A pass is hit to roll this many metres beyond its receiver.
const FIRM: f32 = 0.3;
/// An opponent within this many metres of a pass's way is in it.
const LANE: f32 = 0.25;

/// The part of a kick that is settled when it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub enum Plan {
    /// Goes round the ball for as long as the aim takes.
    Aimed,
    /// Goes off at once, in a direction on the pitch that is as near to the aim as that allows.
    Snap(Kick, f32),
    Pass(Kick, RobotId),
}

impl Picture<'_> {
    /// The direction on the pitch that a stick asks for. A hurried one never means the own goal: that is a chase.
    pub fn wish(&self, stick: Option<Xy<Pitch>>, is_hurried: bool) -> f32 {
        let points_at = |stick: Xy<Pitch>, goal: Xy<Pitch>| stick.dot((goal - self.ball).direction()) > AT_GOAL.cos();
        let means_goal = |stick| points_at(stick, self.far_goal) || is_hurried && points_at(stick, -self.far_goal);
        stick.filter(|&stick| !means_goal(stick)).unwrap_or_else(|| self.open_corner() - self.ball).angle()
    }

    fn open_corner(&self) -> Xy<Pitch> {
        let pitch = &self.setup.league.pitch;
        let keeper = self.opponents.iter().copied().find(|place| place.distance(self.far_goal) < pitch.area_depth);
        let across = (self.far_goal - self.ball).left();
        let side = keeper.map_or(0.0, |keeper| -((keeper - self.ball).dot(across) * across.y).signum());
        self.far_goal + Xy::new(0.0, side * CORNER * pitch.goal_width)
    }

    pub fn plan_tap(&self, wish: f32) -> Plan {
        let ball = self.ground_to_pitch.inverse() * self.ball;
        // A biped has to stop and set its feet for any kick, so nothing is gained by not aiming.
        if self.setup.robot.anatomy == Anatomy::Biped || ball.length() > AT_HAND.0 || ball.angle().abs() > AT_HAND.1 {
            return Plan::Aimed;
        }
        let (kick, natural) = self.handiest(wish, f32::INFINITY);
        Plan::Snap(kick, natural + wrap_angle(wish - natural).clamp(-SIDESTEP, SIDESTEP))
    }

    /// Whether a kick that starts now will meet the ball.
    pub fn is_in_reach(&self, kick: Kick, direction: f32) -> bool {
        let (motion, to_ground) = (self.motion(kick), self.ground_to_pitch.inverse());
        let off = to_ground * (self.ball + self.ball_velocity * WIND_UP - self.velocity * COASTING) - motion.ball;
        let turn = wrap_angle(direction - motion.direction - self.ground_to_pitch.heading);
        (-REACH.2..REACH.0).contains(&off.x) && off.y.abs() < motion.tolerance.y + REACH.1 && turn.abs() < SQUARE
    }

    pub fn plan_pass(&self, stick: Option<Xy<Pitch>>) -> Option<Plan> {
        let cost = |&&(id, place): &&(RobotId, Xy<Pitch>)| {
            let (way, range) = ((place - self.ball).direction(), place.distance(self.ball));
            let in_lane =
                |other: Xy<Pitch>| (0.0..range).contains(&other.dot(way)) && other.dot(way.left()).abs() < LANE;
            let is_blocked = self.opponents.iter().copied().any(|opponent| in_lane(opponent - self.ball));
            let pointing = stick.map_or(way.dot(self.far_goal.direction()), |stick| 4.0 * way.dot(stick));
            0.2 * range + 0.8 * f32::from(is_blocked) + 2.0 * f32::from(id.is_keeper()) - pointing
        };
        let &(mate, place) = self.mates.iter().min_by(|one, other| cost(one).total_cmp(&cost(other)))?;
        Some(Plan::Pass(self.handiest((place - self.ball).angle(), place.distance(self.ball) + FIRM).0, mate))
    }

    /// The direction and the power of a pass to a team-mate that is still in play.
    pub fn pass(&self, kick: Kick, mate: RobotId) -> Option<(f32, f32)> {
        let way = self.mates.iter().find(|other| other.0 == mate)?.1 - self.ball;
        Some((way.angle(), self.motion(kick).measured.power_for(way.length() + FIRM)))
    }

    /// How far a kick of this power rolls.
    pub fn range(&self, kick: Kick, power: f32) -> f32 {
        let [short, middle, long] = self.motion(kick).measured.range;
        middle + (2.0 * power - 1.0) * if power < 0.5 { middle - short } else { long - middle }
    }

    /// The kick that is nearest to a direction with no walk round the ball, and the direction that it then has.
    fn handiest(&self, wish: f32, range: f32) -> (Kick, f32) {
        let bearing = (self.ball - self.ground_to_pitch.position).angle();
        let natural = |kick| bearing - self.motion(kick).ball.angle() + self.motion(kick).direction;
        let cost = |&(kick, trouble): &(Kick, f32)| wrap_angle(wish - natural(kick)).abs() + trouble;
        let kicks = QUICK_KICKS.into_iter().filter(|&(kick, _)| self.range(kick, 0.0) < range + FIRM);
        let kick = kicks.min_by(|one, other| cost(one).total_cmp(&cost(other))).map_or(Kick::Lunge, |(kick, _)| kick);
        (kick, natural(kick))
    }

    fn motion(&self, kick: Kick) -> &BallMotion {
        self.setup.motions.nearest_kick(kick).1
    }
}
