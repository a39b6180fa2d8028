//! A chaser out on the pitch.

use robosoccer_core::{BallEstimate, Intent, Look, Seen, Shoot, Walk};
use robosoccer_model::Xy;
use robosoccer_model::frame::Ground;

use super::Outlook;

/// It aims by a goal that it saw this many seconds ago at most, and looks up for one it saw over this many ago.
const GOAL_TRUST: f32 = 14.0;
const GOAL_CHECK: f32 = 2.5;
/// Seconds for which it dares take its eyes off the ball.
const GLANCE: f32 = 0.7;
/// With no goal to aim at, it circles the ball at this distance, in metres.
const CIRCLING: f32 = 0.35;
/// From this near the goal it aims beside the keeper, in metres.
const CLOSE_RANGE: f32 = 1.6;
/// It leaves the ball to a team-mate that is this much nearer, and waits this far off, in metres.
const MATE_LEAD: f32 = 0.2;
const WAITING_RANGE: f32 = 0.9;
/// It waits for a team-mate for no more than the first of these, out of every second, in seconds.
const PATIENCE: [f32; 2] = [12.0, 18.0];
/// It steps round a robot that is within this box ahead of it, in metres.
const IN_THE_WAY: Xy<Ground> = Xy::new(0.5, 0.2);
/// Seconds of turning on the spot for a lost ball before it walks on, and of both together.
const SEARCH: [f32; 2] = [4.0, 7.0];

#[derive(Clone, Debug, Default)]
pub struct Striker {
    lost_for: f32,
    /// Seconds left of trusting that a team-mate has the ball, and seconds spent waiting for one.
    mate_has_it: f32,
    waited: f32,
    /// Seconds left of stepping aside, and the speed to the left.
    sidestep: (f32, f32),
    /// Seconds left of looking up from the ball; below zero, of looking at it since.
    glance: f32,
}

impl Striker {
    pub fn decide(&mut self, outlook: &Outlook) -> Intent {
        for timer in [&mut self.mate_has_it, &mut self.sidestep.0, &mut self.glance] {
            *timer -= outlook.seconds;
        }
        let own_goal = outlook.own_goal.centre(outlook.pitch).filter(|_| !outlook.id.is_keeper());
        let own_goal = own_goal.filter(|_| outlook.own_goal.age() < GOAL_TRUST);
        if let Some(goal) = own_goal.filter(|goal| goal.length() < outlook.keepers_reach() - 0.2) {
            return walking(Walk { velocity: -goal.direction() * 0.3, turn: 0.0 }, Look::Ball);
        }
        let Some(ball) = outlook.ball else { return self.search(outlook) };
        self.lost_for = 0.0;
        let look = self.share_eyes(&ball, outlook);
        let is_keepers = own_goal.is_some_and(|goal| goal.distance(ball.position) < outlook.keepers_reach());
        if self.gives_way(&ball, outlook) || is_keepers {
            let range = if is_keepers { 1.5 * WAITING_RANGE } else { WAITING_RANGE };
            if ball.position.length() < range + 0.2 {
                return walking(keep_at(range, ball.position, 0.0), look);
            }
        }
        if let Some(left) = self.sidestep(&ball, outlook) {
            return walking(Walk::new(0.05, left, ball.position.angle()), Look::Ball);
        }
        match aim(ball.position, outlook) {
            Some(direction) => {
                Intent { shoot: Some(Shoot { direction, power: 1.0 }), look: Some(look), ..Intent::default() }
            }
            None if ball.position.length() > 1.5 * CIRCLING => walking(keep_at(CIRCLING, ball.position, 0.0), look),
            None => walking(keep_at(CIRCLING, ball.position, 0.2), look),
        }
    }

    fn search(&mut self, outlook: &Outlook) -> Intent {
        self.lost_for = (self.lost_for + outlook.seconds) % SEARCH[1];
        let goals = [outlook.far_goal, outlook.own_goal].map(|goal| goal.centre(outlook.pitch));
        let further = goals.into_iter().flatten().max_by(|one, other| one.length().total_cmp(&other.length()));
        let walk = further.filter(|_| self.lost_for > SEARCH[0]).map(|goal| keep_at(1.5, goal, 0.0));
        Intent { walk, look: Some(Look::Ball), ..Intent::default() }
    }

    fn share_eyes(&mut self, ball: &BallEstimate, outlook: &Outlook) -> Look {
        if self.glance < -GLANCE && ball.age < 0.1 && outlook.far_goal.age() > GOAL_CHECK {
            self.glance = 1.5 * GLANCE;
        }
        if self.glance > 0.0 { Look::Around } else { Look::Ball }
    }

    fn gives_way(&mut self, ball: &BallEstimate, outlook: &Outlook) -> bool {
        let lead = (ball.position.length() - MATE_LEAD).min(WAITING_RANGE / 1.5);
        if outlook.percepts.of(Seen::Robot(outlook.id.team)).any(|mate| mate.position.distance(ball.position) < lead) {
            self.mate_has_it = 1.0;
        }
        let is_waiting = self.mate_has_it > 0.0 && ball.position.length() < 1.5 * WAITING_RANGE;
        self.waited = if is_waiting { (self.waited + outlook.seconds) % PATIENCE[1] } else { 0.0 };
        is_waiting && self.waited < PATIENCE[0]
    }

    fn sidestep(&mut self, ball: &BallEstimate, outlook: &Outlook) -> Option<f32> {
        let robots = outlook.percepts.objects.iter().filter(|percept| matches!(percept.what, Seen::Robot(_)));
        let mut robots = robots.map(|robot| robot.position.turned(-ball.position.angle()));
        let reach = IN_THE_WAY.x.min(ball.position.length() - 0.15);
        if let Some(robot) = robots.find(|robot| (0.0..reach).contains(&robot.x) && robot.y.abs() < IN_THE_WAY.y) {
            self.sidestep = (0.4, if self.sidestep.0 > 0.0 { self.sidestep.1 } else { -0.3f32.copysign(robot.y) });
        }
        (self.sidestep.0 > 0.0).then_some(self.sidestep.1)
    }
}

/// The way to kick, if it has seen a goal lately.
fn aim(ball: Xy<Ground>, outlook: &Outlook) -> Option<f32> {
    let [far, own] =
        [outlook.far_goal, outlook.own_goal].map(|goal| goal.centre(outlook.pitch).filter(|_| goal.age() < GOAL_TRUST));
    let Some(goal) = far else {
        // Away from its own goal is only a good guess while that goal is the nearer one.
        return own.filter(|own| own.distance(ball) < outlook.pitch.length / 2.0).map(|own| (ball - own).angle());
    };
    let target = match outlook.far_goal.posts() {
        Some([left, right]) if goal.distance(ball) < CLOSE_RANGE => {
            // The nearer post would change with every sighting, and the robot would never settle.
            goal + (if outlook.id.number.is_multiple_of(2) { left } else { right } - goal) * 0.55
        }
        _ => goal,
    };
    Some((target - ball).angle())
}

/// Faces a point, keeps `range` from it, and goes round it at `left` m/s.
fn keep_at(range: f32, point: Xy<Ground>, left: f32) -> Walk {
    let closing = (2.0 * (point.length() - range)).clamp(-0.2, 0.6);
    let velocity = point.direction() * closing + point.direction().left() * left;
    Walk { velocity, turn: 3.0 * point.angle() - left / range }
}

fn walking(walk: Walk, look: Look) -> Intent {
    Intent { walk: Some(walk), look: Some(look), ..Intent::default() }
}
