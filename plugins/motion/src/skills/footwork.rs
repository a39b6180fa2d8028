//! What only a biped does with the ball: it picks a foot, and it dribbles.

use robosoccer_core::SkillStatus::{Failed, Running, Succeeded};
use robosoccer_core::{Failure, Intent, Look, SkillStatus, Walk};
use robosoccer_model::{HEAD, Hand, Kick, Xy, wrap_angle};

use super::{Claims, Skills};
use crate::approach::walk_up;
use crate::situation::Situation;

/// It changes feet once the other one is this many metres nearer to the line of the kick.
const CHANGING: f32 = 0.03;
/// A dribble keeps the ball between the feet at this many m/s for each metre that it is off.
const CENTRING: f32 = 3.0;
/// It takes the ball to be under control within this many times the distance at which it keeps it.
const CONTROL: f32 = 4.0;

impl Skills {
    /// For a biped that is not told which foot to use, the one that has less far to go.
    pub(super) fn with_nearer_foot(&mut self, kick: Kick, aim: f32, now: &Situation) -> Kick {
        if !now.is_biped() || matches!(kick, Kick::Foot(_)) {
            return kick;
        }
        if let Some(ball) = now.ball {
            // A file may have been written for the right foot.
            let aside = ball.position.turned(-aim).y * now.motions.kick.ball.y.signum();
            self.foot = Hand::at(aside + CHANGING * self.foot.sign());
        }
        Kick::Foot(self.foot)
    }

    /// Gets behind the ball, and walks it the way that the `walk` or the `path` command leads. With neither, it waits there.
    pub(super) fn dribble(&mut self, intent: &Intent, claims: &mut Claims, now: &Situation) -> SkillStatus {
        self.look(Look::Ball, claims, now);
        let Some(ball) = now.ball else { return Failed(Failure::BallLost) };
        let (grab, way) =
            (&now.motions.grab, self.wanted_walk(intent, true, now).map_or(Xy::ZERO, |(walk, _)| walk.velocity));
        let aim = if way == Xy::ZERO { ball.position.angle() } else { way.angle() };
        let along = ball.position.turned(-aim);
        // The further ahead the ball has run, the more room there is to get back behind it.
        let is_behind = along.x > 0.0
            && along.y.abs() < grab.tolerance.y * (along.x / (grab.ball.x + grab.tolerance.x)).max(1.0)
            && wrap_angle(aim).abs() < grab.aim_tolerance;
        claims.legs = Some(if is_behind && way != Xy::ZERO {
            let velocity = Xy::new(way.length(), CENTRING * along.y).turned(aim);
            Walk { velocity, turn: now.gait.approach.turn_gain * aim }
        } else {
            walk_up(&ball, aim, grab.ball + Xy::new(grab.tolerance.x / 2.0, 0.0), now.gait)
        });
        let is_at_feet = ball.position.x > 0.0 && ball.position.distance(grab.ball) < grab.tolerance.x;
        if is_at_feet {
            claims.head = grab.motion.frames.last().and_then(|frame| frame.limbs[HEAD]).or(claims.head);
        }
        if is_behind && along.x < CONTROL * grab.ball.x { Succeeded } else { Running }
    }
}
