//! Shares the joints among the commands, by priority: get up, block, shoot, grab, walk, look.

mod ball;
mod footwork;

use bevy_ecs::prelude::*;
use robosoccer_core::SkillStatus::{Failed, Running, Succeeded};
use robosoccer_core::{Block, Failure, Gist, Intent, Look, MotorRequest, SkillReport, SkillStatus, Walk};
use robosoccer_model::{GaitSpec, HEAD, Hand, JointAngles, Kick, LEGS, LimbAngles, RobotSpec, Xy};

use crate::Gait;
use crate::approach::Patience;
use crate::chin::Chin;
use crate::follower::Follower;
use crate::gaze::Gaze;
use crate::routine::{Purpose, Routine};
use crate::screening::screen;
use crate::situation::Situation;

/// A robot is down when it has been tipped over for this many seconds.
const FALL_TIME: f32 = 0.25;
/// It is on the ball when too few paws have borne weight for this share of about this many seconds.
const PROPPED: (f32, f32) = (0.55, 0.6);
/// The cosine of the most that a ball tilts it by. One that leans further is falling or getting up.
const LEVEL: f32 = 0.9;

/// The state of one robot's motion.
#[derive(Component, Clone, Debug)]
pub struct Skills {
    request: MotorRequest,
    gait: Gait,
    gaze: Gaze,
    chin: Option<Chin>,
    follower: Option<Follower>,
    /// How long it has been held up, and on the way to which kick.
    patience: (Patience, Kick),
    /// The foot that a biped is lining up for.
    foot: Hand,
    routine: Option<Routine>,
    tipped_for: f32,
    /// The share of the last moments in which too few paws reached the carpet.
    propped: f32,
    /// How things ended since the last camera frame, kept so that a bot gets to read it.
    outcomes: SkillReport,
}

/// What the commands have claimed so far on this tick.
#[derive(Default)]
struct Claims {
    legs: Option<Walk>,
    head: Option<LimbAngles>,
    body_turn: f32,
    uses_chin: bool,
    has_ball: bool,
}

impl Skills {
    pub fn new(robot: &RobotSpec, gait: &GaitSpec, angles: JointAngles) -> Self {
        Self {
            request: MotorRequest::holding(angles),
            gait: Gait::new(robot, gait),
            gaze: Gaze::default(),
            chin: None,
            follower: None,
            patience: Default::default(),
            foot: Hand::Left,
            routine: None,
            tipped_for: 0.0,
            propped: 0.0,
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
        self.follower = intent.path.map(|path| Follower::on(path, self.follower.take(), now));
        self.notice_fall(now);
        self.notice_ball_underneath(now);
        let report = self.play_routine(&intent, now).unwrap_or_else(|| self.share_joints(&intent, now));
        (self.request, refusals.or(self.outcomes).or(report))
    }

    fn notice_fall(&mut self, now: &Situation) {
        self.tipped_for = if now.readings.is_tipped() { self.tipped_for + now.seconds } else { 0.0 };
        let is_meant = self.routine.as_ref().is_some_and(|routine| match routine.purpose {
            Purpose::GetUp(_) => true,
            Purpose::Block(_) => now.is_biped(),
            _ => false,
        });
        if self.tipped_for > FALL_TIME && !is_meant {
            self.start(Routine::get_up(now.readings, now.motions), now);
        }
    }

    /// The camera can't see a ball under the trunk, but it lifts the robot off its paws.
    fn notice_ball_underneath(&mut self, now: &Situation) {
        let bearing = now.readings.paws_down.iter().filter(|&&down| down).count();
        let is_propped = bearing < if self.gait.all_down() { LEGS - 1 } else { LEGS / 2 };
        self.propped += (f32::from(is_propped) - self.propped) * now.seconds / PROPPED.1;
        let could_be_ball = now.ball.is_none_or(|ball| ball.age > PROPPED.1) && now.readings.up().z > LEVEL;
        if self.routine.is_some() || !now.in_play {
            self.propped = 0.0;
        } else if self.propped > PROPPED.0 && could_be_ball && now.motions.dismount.is_some() {
            self.start(Routine::dismount(self.request.angles), now);
        }
    }

    fn start(&mut self, routine: Routine, now: &Situation) {
        self.routine = Some(routine);
        self.gait = Gait::new(now.robot, now.gait);
        self.gaze = Gaze::default();
        self.patience = Default::default();
        self.chin = None;
    }

    /// Plays the motion that has the whole body, if there is one and it is not over.
    fn play_routine(&mut self, intent: &Intent, now: &Situation) -> Option<SkillReport> {
        let routine = self.routine.as_mut()?;
        let purpose = routine.purpose;
        let mut standing = now.robot.rest();
        standing[..LEGS].copy_from_slice(&self.gait.angles());
        let hold = intent.block.map(Purpose::Block) == Some(purpose);
        let pose = routine.step(now.motions, &standing, hold, now.seconds);
        self.request = MotorRequest::holding(pose.unwrap_or(standing));
        if let Purpose::Kick(kick, power) = purpose {
            (self.request.kicking, self.request.gist) = (true, Gist::Kick(kick, power));
        }
        if let (Purpose::Block(side @ (Block::Left | Block::Right)), true) = (purpose, now.is_biped()) {
            self.request.gist = Gist::Dive(if side == Block::Left { Hand::Left } else { Hand::Right });
        }
        if pose.is_none() {
            self.routine = None;
            match purpose {
                Purpose::Kick(kick, _) => self.outcomes.shoot = ball::kick_outcome(kick, now),
                Purpose::Block(_) => self.outcomes.block = Succeeded,
                Purpose::Trap(_) | Purpose::GetUp(_) | Purpose::Dismount => {}
            }
        }
        let taken = SkillReport::for_each_given(intent, Failed(Failure::JointsTaken));
        Some(match purpose {
            Purpose::Trap(_) if intent.shoot.is_none() && intent.grab => SkillReport { grab: Running, ..taken },
            Purpose::Trap(_) if intent.shoot.is_none() => taken,
            Purpose::Kick(..) | Purpose::Trap(_) => SkillReport { shoot: Running, ..taken },
            Purpose::Block(_) => SkillReport { block: Running, ..taken },
            Purpose::Dismount => taken,
            Purpose::GetUp(_) => SkillReport::for_each_given(intent, Failed(Failure::Fallen)),
        })
    }

    fn share_joints(&mut self, intent: &Intent, now: &Situation) -> SkillReport {
        let mut report = SkillReport::for_each_given(intent, Failed(Failure::JointsTaken));
        let mut claims = Claims::default();
        self.request = MotorRequest::holding(self.request.angles);
        if let Some(block) = intent.block {
            report.block = Running;
            claims.legs = Some(Walk::default());
            if self.gait.all_down() {
                self.start(Routine::block(self.request.angles, block), now);
            }
        } else if let Some(shoot) = intent.shoot {
            report.shoot = self.shoot(shoot, intent, &mut claims, now);
        } else if intent.grab && now.is_biped() {
            report.grab = self.dribble(intent, &mut claims, now);
        } else if intent.grab {
            report.grab = self.grab(&mut claims, now);
            if report.grab == Failed(Failure::Missed) {
                self.outcomes.grab = report.grab;
            }
        }
        if report.shoot != Running {
            self.patience = Default::default();
        }
        report.has_ball = claims.has_ball;
        if !claims.uses_chin {
            self.chin = None;
        }
        if self.routine.is_some() {
            return report;
        }
        if let (None, Some(look)) = (claims.head, intent.look) {
            report.look = self.look(look, &mut claims, now);
        }
        let turning = Walk::new(0.0, 0.0, if now.in_play { claims.body_turn } else { 0.0 });
        let wanted = self.wanted_walk(intent, claims.has_ball, now).filter(|_| claims.legs.is_none());
        let mut walk = claims.legs.or(wanted.map(|(walk, _)| walk)).unwrap_or(turning);
        if claims.has_ball {
            // It turns about the ball, which would roll out from under a chin that swung aside.
            walk.velocity += -now.motions.grab.ball.left() * walk.turn;
        }
        let at_speed = self.gait.step(now.robot, now.gait, walk, now.readings, now.seconds);
        if let Some((_, at_end)) = wanted {
            report.walk = if at_end.unwrap_or(at_speed) { Succeeded } else { Running };
        }
        self.request.angles[..LEGS].copy_from_slice(&self.gait.angles());
        self.request.gist = Gist::Walk(self.gait.speed());
        self.request.angles[HEAD] = claims.head.unwrap_or(now.robot.limbs[HEAD].rest());
        report
    }

    /// The walk that the `walk` or the `path` command asks for, and whether it has come to the path's end.
    fn wanted_walk(&mut self, intent: &Intent, has_ball: bool, now: &Situation) -> Option<(Walk, Option<bool>)> {
        let lead = if has_ball { now.motions.grab.ball } else { Xy::ZERO };
        let along_path = self.follower.as_mut().map(|follower| follower.walk(lead, now));
        let along_path = along_path.map(|walk| (walk.unwrap_or_default(), Some(walk.is_none())));
        intent.walk.map(|walk| (walk, None)).or(along_path)
    }

    fn look(&mut self, look: Look, claims: &mut Claims, now: &Situation) -> SkillStatus {
        let glance = self.gaze.step(look, now);
        (claims.head, claims.body_turn) = (Some(glance.angles), glance.body_turn);
        glance.status
    }
}
