//! A kick, a grab or a block, from the tap that asks for it until it is over.

use robosoccer_core::{Failure, SkillReport, SkillStatus};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

/// Seconds for which a robot looks for a ball that it has lost, before it gives up the order.
const SEARCH: f32 = 4.0;
/// Seconds for which a tap keeps a robot down in a block.
const SHORTEST_BLOCK: f32 = 0.8;
/// The cosine of the angle by which the stick can turn without steering away. Letting go of one key of two is within it.
const SAME_WAY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Kick,
    Grab,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub task: Task,
    /// The way that the stick last pointed while the button was down.
    pub aim: Option<Xy<Pitch>>,
    /// Whether the button is still down.
    pub held: bool,
    age: f32,
}

impl Order {
    pub fn new(task: Task, aim: Option<Xy<Pitch>>) -> Self {
        Self { task, aim, held: false, age: 0.0 }
    }

    /// The order after a tick, unless it is over. A report can be about an earlier command for `stale` seconds.
    pub fn after(mut self, tick: f32, stick: Option<Xy<Pitch>>, report: &SkillReport, stale: f32) -> Option<Self> {
        self.age += tick;
        let status = match self.task {
            Task::Block => return (self.held || self.age < SHORTEST_BLOCK).then_some(self),
            _ if self.age <= stale => SkillStatus::Running,
            Task::Kick => report.shoot,
            Task::Grab => report.grab,
        };
        let carrying = self.task == Task::Grab && status == SkillStatus::Succeeded;
        if self.held || carrying {
            self.aim = stick.or(self.aim);
        }
        let steered_away = stick.is_some_and(|stick| self.aim.is_none_or(|aim| aim.dot(stick) < SAME_WAY));
        let over = match status {
            SkillStatus::Idle | SkillStatus::Running | SkillStatus::Failed(Failure::JointsTaken) => false,
            SkillStatus::Succeeded => !carrying,
            SkillStatus::Failed(Failure::BallLost) => !self.held && self.age > SEARCH,
            SkillStatus::Failed(_) => !self.held,
        };
        (!over && !steered_away).then_some(self)
    }
}
