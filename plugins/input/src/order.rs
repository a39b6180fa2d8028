//! A kick, a pass, a grab or a block, from the tap that asks for it until it is over.

use bevy::prelude::Reflect;
use robosoccer_core::{Failure, SkillReport, SkillStatus};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::aim::Plan;

/// Seconds for which a robot looks for a ball that it has lost, before it gives up the order.
const SEARCH: f32 = 4.0;
/// Seconds for which a tap keeps a robot down in a block.
const SHORTEST_BLOCK: f32 = 0.8;
/// The cosine of the angle by which the stick can turn without steering away. Letting go of one key of two is within it.
const SAME_WAY: f32 = 0.5;
/// A press is a tap if it is over within this many seconds of the match, and has filled the power bar after this many.
const TAP: f32 = 0.45;
const FULL: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Task {
    Kick,
    Pass,
    Grab,
    Block,
}

impl Task {
    pub fn kicks(self) -> bool {
        matches!(self, Self::Kick | Self::Pass)
    }

    pub fn goes_to_ball(self) -> bool {
        self != Self::Block
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Order {
    pub task: Task,
    /// The way that the stick last pointed while the button was down.
    pub aim: Option<Xy<Pitch>>,
    /// Whether the button is still down.
    pub held: bool,
    /// How it will kick, once that is settled.
    pub plan: Option<Plan>,
    held_for: f32,
    age: f32,
}

impl Order {
    pub fn new(task: Task, aim: Option<Xy<Pitch>>) -> Self {
        Self { task, aim, held: false, plan: None, held_for: 0.0, age: 0.0 }
    }

    /// Whether it is, or may yet be, a tap.
    pub fn is_tap(&self) -> bool {
        self.held_for < TAP
    }

    /// How full the power bar is, from 0 to 1.
    pub fn charge(&self) -> f32 {
        (self.held_for / FULL).min(1.0)
    }

    pub fn is_charging(&self) -> bool {
        self.held && self.held_for < FULL
    }

    /// Takes a tick, and gives how the order ended, if it has. A report can be about an earlier command for `stale` seconds.
    pub fn run(&mut self, tick: f32, stick: Option<Xy<Pitch>>, report: &SkillReport, stale: f32) -> Option<Ending> {
        self.age += tick;
        self.held_for += if self.held { tick } else { 0.0 };
        let status = match self.task {
            Task::Block => return (!self.held && self.age >= SHORTEST_BLOCK).then_some(Ending::Done),
            _ if self.age <= stale => SkillStatus::Running,
            Task::Kick | Task::Pass => report.shoot,
            Task::Grab => report.grab,
        };
        let carrying = self.task == Task::Grab && status == SkillStatus::Succeeded;
        if self.held || carrying {
            self.aim = stick.or(self.aim);
        }
        let steered_away = stick.is_some_and(|stick| self.aim.is_none_or(|aim| aim.dot(stick) < SAME_WAY));
        let failed = match status {
            SkillStatus::Succeeded if !carrying => return Some(Ending::Done),
            SkillStatus::Failed(Failure::JointsTaken | Failure::Fallen) => false,
            SkillStatus::Failed(Failure::BallLost) => self.age > SEARCH,
            // A hurried kick that met nothing gets a careful second try.
            SkillStatus::Failed(Failure::Missed) if matches!(self.plan, Some(Plan::Snap(..))) => {
                (self.plan, self.age) = (Some(Plan::Aimed), 0.0);
                false
            }
            SkillStatus::Failed(_) => true,
            _ => false,
        };
        (failed && !self.held || steered_away).then_some(Ending::Dropped)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Done,
    Dropped,
}
