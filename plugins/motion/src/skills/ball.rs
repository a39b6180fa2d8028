//! The skills that play the ball: the shots and the grab.

use robosoccer_core::SkillStatus::{Failed, Idle, Running, Succeeded};
use robosoccer_core::{BallEstimate, Block, Failure, Intent, Look, Shoot, SkillStatus, Timing, Walk};
use robosoccer_model::{BallMotion, HEAD, Kick, wrap_angle};

use super::{Claims, Skills};
use crate::approach::{Patience, is_lined_up, walk_up};
use crate::chin::Chin;
use crate::routine::Routine;
use crate::situation::Situation;

/// A shot takes the head once the ball is this near, in metres, or was last seen this many seconds ago.
const NEAR_BALL: f32 = 0.45;
const STALE_BALL: f32 = 0.8;
/// A ball that is seen this near its spot after a kick was missed, in metres.
const STILL_THERE: f32 = 0.08;
/// A ball that comes faster than this, in m/s, would bounce off the chin. It is blocked this many seconds before it arrives.
const TOO_FAST: (f32, f32) = (0.5, 0.6);
/// How far to the side such a ball is blocked without leaning, and at all, in metres.
const TRAP_REACH: (f32, f32) = (0.14, 0.25);
/// A held ball is shot this many seconds before the rules' limit, wherever the robot then faces.
const LETTING_GO: f32 = 1.1;

impl Skills {
    pub(super) fn shoot(&mut self, shoot: Shoot, intent: &Intent, claims: &mut Claims, now: &Situation) -> SkillStatus {
        let (kick, motion) = now.motions.nearest_kick(self.with_nearer_foot(intent.kick, shoot.direction, now));
        let facing = wrap_angle(shoot.direction - motion.direction);
        if self.patience.1 != kick {
            self.patience = (Patience::default(), kick);
        }
        let (status, is_ready) = if intent.timing == Timing::Now {
            (Running, true)
        } else if kick.is_controlled() {
            self.turn_with_ball(facing, motion, claims, now)
        } else {
            self.line_up(facing, motion, intent.look.is_some(), claims, now)
        };
        if is_ready && intent.timing != Timing::Held && self.gait.is_poised() && self.outcomes.shoot == Idle {
            self.start(Routine::kick(self.request.angles, kick, now.motions, shoot.power), now);
        }
        status
    }

    /// Walks to where the kick meets the ball, and says whether it is there.
    fn line_up(
        &mut self,
        facing: f32,
        motion: &BallMotion,
        share_head: bool,
        claims: &mut Claims,
        now: &Situation,
    ) -> (SkillStatus, bool) {
        if !share_head || now.ball.is_none_or(|ball| ball.position.length() < NEAR_BALL || ball.age > STALE_BALL) {
            self.look(Look::Ball, claims, now);
        }
        let Some(ball) = now.ball else { return (Failed(Failure::BallLost), false) };
        claims.legs = Some(walk_up(&ball, facing, motion.ball, now.gait));
        let leeway = self.patience.0.leeway(&ball, facing, now.seconds);
        (Running, is_lined_up(&ball, facing, motion, leeway))
    }

    /// Grabs the ball and turns with it, and says whether it is time to shoot.
    fn turn_with_ball(
        &mut self,
        facing: f32,
        motion: &BallMotion,
        claims: &mut Claims,
        now: &Situation,
    ) -> (SkillStatus, bool) {
        let status = self.grab(claims, now);
        if status == Failed(Failure::Missed) {
            self.outcomes.shoot = status;
        }
        if status != Succeeded {
            return (status, false);
        }
        claims.legs = Some(Walk::new(0.0, 0.0, facing * now.gait.approach.turn_gain));
        let is_late = self.chin.as_ref().is_some_and(|chin| chin.pressed_for() > now.holding_limit - LETTING_GO);
        (Running, is_late || facing.abs() < motion.aim_tolerance)
    }

    pub(super) fn grab(&mut self, claims: &mut Claims, now: &Situation) -> SkillStatus {
        let grab = &now.motions.grab;
        if let Some(chin) = &mut self.chin {
            let (head, status) = chin.step(now);
            claims.head = Some(head);
            claims.legs = (status == Running).then(Walk::default);
            (claims.uses_chin, claims.has_ball) = (matches!(status, Running | Succeeded), status == Succeeded);
            self.request.strength[HEAD] = grab.least_effort;
            return status;
        }
        self.look(Look::Ball, claims, now);
        let Some(ball) = now.ball else { return Failed(Failure::BallLost) };
        claims.legs = Some(walk_up(&ball, ball.position.angle(), grab.ball, now.gait));
        claims.uses_chin = true;
        let is_in_reach = is_lined_up(&ball, 0.0, grab, 1.0) && ball.velocity.length() < TOO_FAST.0;
        self.chin = is_in_reach.then(|| Chin::new(self.request.angles));
        if let Some(block) = trap_for(&ball).filter(|_| self.gait.all_down()) {
            self.start(Routine::trap(self.request.angles, block), now);
        }
        Running
    }
}

/// The block that stops a ball which is about to arrive, and is too fast to grab.
fn trap_for(ball: &BallEstimate) -> Option<Block> {
    let (seconds, aside) = ball.arrival()?;
    let is_due = ball.velocity.x < -TOO_FAST.0 && seconds < TOO_FAST.1 && aside.abs() < TRAP_REACH.1;
    is_due.then_some(Block::against(aside, TRAP_REACH.0))
}

pub(super) fn kick_outcome(kick: Kick, now: &Situation) -> SkillStatus {
    let spot = now.motions.nearest_kick(kick).1.ball;
    let is_left = |ball: BallEstimate| ball.age < STALE_BALL / 2.0 && ball.position.distance(spot) < STILL_THERE;
    if now.ball.is_some_and(is_left) { Failed(Failure::Missed) } else { Succeeded }
}
