//! Turns what a person asks into a robot's [`Intent`], on each tick.

use bevy::prelude::*;
use robosoccer_core::{
    BallBelief, Block, Clock, GameState, InMatch, Intent, Look, Match, RobotId, Shoot, SkillReport, Stage, Tick, Walk,
};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{TopSpeeds, Xy};
use robosoccer_world::RobotBody;

use crate::order::{Order, Task};

/// The turn, in rad/s, for each radian between where a robot faces and where it is steered. Too much, and it weaves.
const TURN_GAIN: f32 = 3.0;
/// A ball that will pass this near, in metres, is blocked straight ahead.
const BLOCK_AHEAD: f32 = 0.06;
/// Seconds between lines of the debug log.
const LOG_PERIOD: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, drive.in_set(Stage::Drive)).add_observer(hand_back);
}

/// On a robot for as long as a [`Person`](crate::Person) drives it. Its bot goes on thinking, but is overruled.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Driven {
    person: Entity,
    /// The way to walk, and the share of top speed.
    stick: Xy<Pitch>,
    order: Option<Order>,
}

impl Driven {
    pub(crate) fn by(person: Entity) -> Self {
        Self { person, stick: Xy::ZERO, order: None }
    }

    /// Who drives it.
    pub fn person(&self) -> Entity {
        self.person
    }

    pub(crate) fn steer(&mut self, stick: Xy<Pitch>) {
        self.stick = stick;
    }

    pub(crate) fn tap(&mut self, task: Task) {
        let letting_go = task == Task::Grab && self.task() == Some(Task::Grab);
        self.order = (!letting_go).then(|| Order::new(task, self.way()));
    }

    pub(crate) fn hold(&mut self, task: Task, held: bool) {
        if let Some(order) = self.order.as_mut().filter(|order| order.task == task) {
            order.held = held;
        }
    }

    fn task(&self) -> Option<Task> {
        self.order.map(|order| order.task)
    }

    fn way(&self) -> Option<Xy<Pitch>> {
        (self.stick != Xy::ZERO).then(|| self.stick.direction())
    }
}

/// A bot need not write an intent, so the person's last one must not outlive them.
fn hand_back(left: On<Remove<Driven>>, mut intents: Query<&mut Intent>) {
    if let Ok(mut intent) = intents.get_mut(left.entity) {
        *intent = Intent::default();
    }
}

fn drive(
    mut robots: Query<(&mut Driven, &mut Intent, &RobotId, &RobotBody, &BallBelief, &SkillReport, &InMatch)>,
    matches: Query<(&Match, &GameState, &Clock)>,
) {
    for (mut driven, mut intent, id, body, belief, report, in_match) in &mut robots {
        let Ok((setup, game, clock)) = matches.get(in_match.0) else { continue };
        let stale = setup.robot.camera.period + 2.0 * clock.tick();
        driven.order = driven.order.and_then(|order| order.after(clock.tick(), driven.way(), report, stale));

        // The person sees the true picture, so the true pose says what their directions mean to the robot.
        let ground_to_pitch = body.now.ground_to_pitch();
        let to_ground = ground_to_pitch.inverse();
        let goal = to_ground * Xy::new(game.far_goal(id.team).sign() * setup.league.pitch.length / 2.0, 0.0);
        let ball = belief.0.map_or(Xy::ZERO, |ball| ball.position);
        let aim = driven.order.and_then(|order| order.aim).map_or(goal - ball, |aim| to_ground.turn(aim));
        let task = driven.task();
        let steering = driven.way().is_some() && matches!(task, None | Some(Task::Grab));
        *intent = Intent {
            block: (task == Some(Task::Block)).then(|| block(belief)),
            shoot: (task == Some(Task::Kick)).then(|| Shoot { direction: aim.angle(), power: 1.0 }),
            grab: task == Some(Task::Grab),
            walk: steering.then(|| walk(to_ground.turn(driven.stick), &setup.gaits[id.team].top_speed)),
            look: Some(Look::Ball),
            ..Intent::default()
        };
        if clock.every(LOG_PERIOD) {
            let Xy { x, y, .. } = ground_to_pitch.position;
            debug!(
                "driving {id}: seconds {:.1} x {x:.3} y {y:.3} phase {:?} order {task:?}",
                clock.seconds(),
                game.phase
            );
        }
    }
}

/// Sets off the way that it is steered at once, and turns to face that way as it goes.
fn walk(stick: Xy<Ground>, top: &TopSpeeds) -> Walk {
    Walk { velocity: stick * top.forward, turn: (TURN_GAIN * stick.angle()).clamp(-top.turn, top.turn) }
}

fn block(belief: &BallBelief) -> Block {
    let Some(ball) = belief.0 else { return Block::Ahead };
    let seconds_away = if ball.velocity.x < 0.0 { (ball.position.x / -ball.velocity.x).clamp(0.0, 2.0) } else { 0.0 };
    Block::against(ball.position.y + ball.velocity.y * seconds_away, BLOCK_AHEAD)
}
