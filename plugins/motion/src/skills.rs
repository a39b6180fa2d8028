//! Shares the joints among the commands, by priority: get up, block, shoot, grab, walk, look.

use bevy_ecs::prelude::*;
use robosoccer_core::SkillStatus::{Failed, Idle, Running, Succeeded};
use robosoccer_core::{Failure, Intent, Look, MotorRequest, Shoot, SkillReport, SkillStatus, Walk};
use robosoccer_model::{GaitSpec, HEAD, JointAngles, LEGS, RobotSpec};

use crate::Trot;
use crate::approach::{Patience, is_lined_up, walk_up};
use crate::chin::Chin;
use crate::gaze::Gaze;
use crate::routine::{Purpose, Routine};
use crate::situation::Situation;

/// A robot is down when it has been tipped over for this many seconds.
const FALL_TIME: f32 = 0.25;
/// A shot takes the head once the ball is this near, in metres, or was last seen this many seconds ago.
const NEAR_BALL: f32 = 0.45;
const STALE_BALL: f32 = 0.8;
/// A ball that is seen this near its spot after a kick was missed, in metres.
const STILL_THERE: f32 = 0.08;

/// The state of one robot's motion.
#[derive(Component, Clone, Debug)]
pub struct Skills {
    request: MotorRequest,
    trot: Trot,
    gaze: Gaze,
    chin: Option<Chin>,
    patience: Patience,
    routine: Option<Routine>,
    tipped_for: f32,
    /// How things ended since the last camera frame, kept so that a bot gets to read it.
    outcomes: SkillReport,
}

/// What the commands have claimed so far on this tick.
#[derive(Default)]
struct Claims {
    legs: Option<Walk>,
    head: Option<[f32; 3]>,
    body_turn: f32,
}

impl Skills {
    pub fn new(robot: &RobotSpec, gait: &GaitSpec, angles: JointAngles) -> Self {
        Self {
            request: MotorRequest::holding(angles),
            trot: Trot::new(robot, gait),
            gaze: Gaze::default(),
            chin: None,
            patience: Patience::default(),
            routine: None,
            tipped_for: 0.0,
            outcomes: SkillReport::default(),
        }
    }

    pub fn run(&mut self, given: &Intent, now: &Situation) -> (MotorRequest, SkillReport) {
        if now.readings.lifted {
            *self = Self::new(now.robot, now.gait, now.readings.angles);
        }
        if now.is_frame {
            self.outcomes = SkillReport::default();
        }
        let (intent, refusals) = screen(given, now.in_play);
        self.notice_fall(now);
        let report = self.play_routine(&intent, now).unwrap_or_else(|| self.share_joints(&intent, now));
        (self.request, refusals.or(self.outcomes).or(report))
    }

    fn notice_fall(&mut self, now: &Situation) {
        self.tipped_for = if now.readings.is_tipped() { self.tipped_for + now.seconds } else { 0.0 };
        let is_getting_up = matches!(self.routine, Some(Routine { purpose: Purpose::GetUp { .. }, .. }));
        if self.tipped_for > FALL_TIME && !is_getting_up {
            self.start(Routine::get_up(now.readings), now);
        }
    }

    fn start(&mut self, routine: Routine, now: &Situation) {
        self.routine = Some(routine);
        self.trot = Trot::new(now.robot, now.gait);
        self.gaze = Gaze::default();
        self.patience = Patience::default();
        self.chin = None;
    }

    /// Plays the motion that has the whole body, if there is one and it is not over.
    fn play_routine(&mut self, intent: &Intent, now: &Situation) -> Option<SkillReport> {
        let routine = self.routine.as_mut()?;
        let purpose = routine.purpose;
        let mut standing = now.robot.rest();
        standing[..LEGS].copy_from_slice(&self.trot.angles());
        let hold = intent.block.map(Purpose::Block) == Some(purpose);
        let pose = routine.step(now.motions, &standing, hold, now.seconds);
        self.request =
            MotorRequest { kicking: purpose == Purpose::Kick, ..MotorRequest::holding(pose.unwrap_or(standing)) };
        if pose.is_none() {
            self.routine = None;
            match purpose {
                Purpose::Kick => self.outcomes.shoot = kick_outcome(now),
                Purpose::Block(_) => self.outcomes.block = Succeeded,
                Purpose::GetUp { .. } => {}
            }
        }
        let taken = SkillReport::for_each_given(intent, Failed(Failure::JointsTaken));
        Some(match purpose {
            Purpose::Kick => SkillReport { shoot: Running, ..taken },
            Purpose::Block(_) => SkillReport { block: Running, ..taken },
            Purpose::GetUp { .. } => SkillReport::for_each_given(intent, Failed(Failure::Fallen)),
        })
    }

    fn share_joints(&mut self, intent: &Intent, now: &Situation) -> SkillReport {
        let mut report = SkillReport::for_each_given(intent, Failed(Failure::JointsTaken));
        let mut claims = Claims::default();
        self.request = MotorRequest::holding(self.request.angles);
        if let Some(block) = intent.block {
            report.block = Running;
            claims.legs = Some(Walk::default());
            if self.trot.all_down() {
                self.start(Routine::block(self.request.angles, block), now);
            }
        } else if let Some(shoot) = intent.shoot {
            report.shoot = self.shoot(shoot, intent.look.is_some(), &mut claims, now);
        } else if intent.grab {
            report.grab = self.grab(&mut claims, now);
        }
        if report.shoot != Running {
            self.patience = Patience::default();
        }
        if !matches!(report.grab, Running | Succeeded) {
            self.chin = None;
        }
        if self.routine.is_some() {
            return report;
        }
        if let (None, Some(look)) = (claims.head, intent.look) {
            report.look = self.look(look, &mut claims, now);
        }
        let turning = Walk::new(0.0, 0.0, if now.in_play { claims.body_turn } else { 0.0 });
        let mut walk = claims.legs.or(intent.walk).unwrap_or(turning);
        if report.grab == Succeeded {
            // It turns about the ball, which would roll out from under a chin that swung aside.
            walk.velocity += -now.motions.grab.ball.left() * walk.turn;
        }
        let at_speed = self.trot.step(now.robot, now.gait, walk, now.seconds);
        if let (None, Some(_)) = (claims.legs, intent.walk) {
            report.walk = if at_speed { Succeeded } else { Running };
        }
        self.request.angles[..LEGS].copy_from_slice(&self.trot.angles());
        self.request.angles[HEAD] = claims.head.unwrap_or(now.robot.rest()[HEAD]);
        report
    }

    fn shoot(&mut self, shoot: Shoot, share_head: bool, claims: &mut Claims, now: &Situation) -> SkillStatus {
        if !share_head || now.ball.is_none_or(|ball| ball.position.length() < NEAR_BALL || ball.age > STALE_BALL) {
            self.look(Look::Ball, claims, now);
        }
        let Some(ball) = now.ball else { return Failed(Failure::BallLost) };
        let kick = &now.motions.kick;
        claims.legs = Some(walk_up(&ball, shoot.direction, kick.ball, now.gait));
        let leeway = self.patience.leeway(&ball, shoot.direction, now.seconds);
        if self.trot.all_down() && is_lined_up(&ball, shoot.direction, kick, leeway) && self.outcomes.shoot == Idle {
            self.start(Routine::kick(self.request.angles, now.motions, shoot.power), now);
        }
        Running
    }

    fn grab(&mut self, claims: &mut Claims, now: &Situation) -> SkillStatus {
        let grab = &now.motions.grab;
        if let Some(chin) = &mut self.chin {
            let (head, status) = chin.step(now);
            claims.head = Some(head);
            claims.legs = (status == Running).then(Walk::default);
            self.request.strength[HEAD] = grab.least_effort;
            if let Failed(_) = status {
                self.outcomes.grab = status;
            }
            return status;
        }
        self.look(Look::Ball, claims, now);
        let Some(ball) = now.ball else { return Failed(Failure::BallLost) };
        claims.legs = Some(walk_up(&ball, ball.position.angle(), grab.ball, now.gait));
        self.chin = is_lined_up(&ball, 0.0, grab, 1.0).then(|| Chin::new(self.request.angles));
        Running
    }

    fn look(&mut self, look: Look, claims: &mut Claims, now: &Situation) -> SkillStatus {
        let glance = self.gaze.step(look, now);
        (claims.head, claims.body_turn) = (Some(glance.angles), glance.body_turn);
        glance.status
    }
}

/// Parts an intent into the commands that can be followed, and the reasons why the others can't.
fn screen(given: &Intent, in_play: bool) -> (Intent, SkillReport) {
    let finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
    let sound = Intent {
        shoot: given.shoot.filter(|shoot| finite(&[shoot.direction, shoot.power])),
        walk: given.walk.filter(|walk| finite(&[walk.velocity.length(), walk.turn * walk.turn])),
        look: given.look.filter(|look| !matches!(look, Look::At(point) if !finite(&[point.vector().norm()]))),
        ..*given
    };
    let allowed = if in_play { sound } else { Intent { look: sound.look, ..Intent::default() } };
    let why = Failed(if in_play { Failure::NotFinite } else { Failure::NotInPlay });
    let refused = Intent {
        block: given.block.xor(allowed.block),
        shoot: given.shoot.xor(allowed.shoot),
        grab: given.grab != allowed.grab,
        walk: given.walk.xor(allowed.walk),
        look: given.look.xor(allowed.look),
    };
    (allowed, SkillReport::for_each_given(&refused, why))
}

fn kick_outcome(now: &Situation) -> SkillStatus {
    let is_left = |ball: robosoccer_core::BallEstimate| {
        ball.age < STALE_BALL / 2.0 && ball.position.distance(now.motions.kick.ball) < STILL_THERE
    };
    if now.ball.is_some_and(is_left) { Failed(Failure::Missed) } else { Succeeded }
}
