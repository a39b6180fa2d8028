//! Turns what a person asks into a robot's [`Intent`], on each tick.

use bevy::prelude::*;
use robosoccer_core::{
    BallBelief, Block, Clock, GameState, InMatch, Intent, Look, Match, Members, Penalty, Phase, Radio, RobotId, Shoot,
    SkillReport, Stage, Tick, Timing, Walk, WorldModel,
};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Kick, TopSpeeds, Xy, wrap_angle};
use robosoccer_view::Aim;
use robosoccer_world::{BallBody, RobotBody};

use crate::aim::{Picture, Plan};
use crate::order::{Ending, Order, Task};

/// The turn, in rad/s, for each radian between where a robot faces and where it is steered. Too much, and it weaves.
const TURN_GAIN: f32 = 3.0;
/// A ball that will pass this near, in metres, is blocked straight ahead.
const BLOCK_AHEAD: f32 = 0.06;
/// The power of a kick with an empty bar.
const TAP_POWER: f32 = 0.7;
/// Within this many metres of the ball, the robot keeps its eyes on it and the aim line shows.
const NEAR_BALL: f32 = 1.0;
/// The robot knows the ball if it is off by less than this share of the range. It can see one this many metres away.
const SAME_BALL: f32 = 0.5;
const IN_VIEW: f32 = 0.24;
/// A call for a pass goes on for this many seconds, and is sent this often.
const CALLING: (f32, f32) = (2.0, 0.25);
/// Seconds between lines of the debug log.
const LOG_PERIOD: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, drive.in_set(Stage::Drive)).add_observer(hand_back);
}

/// On a robot for as long as a [`Person`](crate::Person) drives it. Its bot goes on thinking, but is overruled.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Driven {
    person: Entity,
    /// The way to walk, and the share of top speed.
    stick: Xy<Pitch>,
    order: Option<Order>,
    /// Seconds left of a call for a pass.
    calling: f32,
    /// Whether the person sees only what the robot believes.
    pub(crate) has_robots_eyes: bool,
    /// The team-mate that it has just passed to.
    pub(crate) receiver: Option<Entity>,
    pub(crate) aim: Aim,
}

impl Driven {
    pub(crate) fn by(person: Entity) -> Self {
        Self {
            person,
            stick: Xy::ZERO,
            order: None,
            calling: 0.0,
            has_robots_eyes: false,
            receiver: None,
            aim: Aim::default(),
        }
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

    pub(crate) fn call(&mut self) {
        self.calling = CALLING.0;
    }

    pub(crate) fn way(&self) -> Option<Xy<Pitch>> {
        (self.stick != Xy::ZERO).then(|| self.stick.direction())
    }

    fn task(&self) -> Option<Task> {
        self.order.map(|order| order.task)
    }

    fn run_order(&mut self, tick: f32, report: &SkillReport, stale: f32) {
        let way = self.way();
        let Some(ending) = self.order.as_mut().and_then(|order| order.run(tick, way, report, stale)) else { return };
        if let (Some(Plan::Pass(_, mate)), Ending::Done) = (self.order.take().and_then(|order| order.plan), ending) {
            self.receiver = Some(mate);
        }
    }

    /// The kick that is on its way, or else the one that a tap would give now.
    fn stroke(&mut self, picture: &Picture, has_ball: bool) -> Stroke {
        let mut supposed = Order::new(Task::Kick, self.way());
        let order =
            self.order.as_mut().filter(|order| matches!(order.task, Task::Kick | Task::Pass)).unwrap_or(&mut supposed);
        let wish = picture.wish(order.aim, order.is_tap());
        let plan = match order.plan {
            None | Some(Plan::Pass(..))
                if order.task == Task::Pass && (order.plan.is_none() || order.is_charging()) =>
            {
                picture.plan_pass(order.aim).unwrap_or(Plan::Aimed)
            }
            Some(Plan::Snap(..)) if !order.is_tap() => Plan::Aimed,
            plan => plan.unwrap_or_else(|| picture.plan_tap(wish)),
        };
        order.plan = Some(plan);
        let power = TAP_POWER + (1.0 - TAP_POWER) * order.charge();
        let (kick, (direction, power), timing) = match plan {
            Plan::Pass(kick, mate) => (kick, picture.pass(kick, mate).unwrap_or((wish, power)), Timing::Careful),
            Plan::Snap(kick, direction) if !has_ball => (
                kick,
                (direction, power),
                if picture.is_in_reach(kick, direction) { Timing::Now } else { Timing::Careful },
            ),
            _ => (Kick::Lunge, (wish, power), Timing::Careful),
        };
        Stroke {
            kick: if has_ball { Kick::Chest } else { kick },
            direction,
            power,
            timing: if order.is_charging() { Timing::Held } else { timing },
        }
    }
}

struct Stroke {
    kick: Kick,
    /// On the pitch.
    direction: f32,
    power: f32,
    timing: Timing,
}

/// A bot need not write an intent, so the person's last one must not outlive them.
fn hand_back(left: On<Remove<Driven>>, mut intents: Query<&mut Intent>) {
    if let Ok(mut intent) = intents.get_mut(left.entity) {
        *intent = Intent::default();
    }
}

fn drive(
    mut robots: Query<(
        (&mut Driven, &mut Intent, &mut Radio),
        (&BallBelief, Option<&WorldModel>, &SkillReport),
        (&RobotId, &RobotBody, &InMatch),
    )>,
    everyone: Query<(Entity, &RobotId, &RobotBody, &Penalty)>,
    matches: Query<(&Match, &GameState, &Clock, &Members)>,
    balls: Query<&BallBody>,
) {
    for ((mut driven, mut intent, mut radio), (belief, world, report), (&id, body, in_match)) in &mut robots {
        let Ok((setup, game, clock, members)) = matches.get(in_match.0) else { continue };
        // An order that is given before the whistle waits for it.
        if game.phase != Phase::Set {
            driven.run_order(clock.tick(), report, setup.robot.camera.period + 2.0 * clock.tick());
        }
        driven.calling = (driven.calling - clock.tick()).max(0.0);
        if driven.calling > 0.0 && clock.every(CALLING.1) {
            radio.call_for_pass();
        }

        let ground_to_pitch = body.now.ground_to_pitch();
        let (to_ground, top) = (ground_to_pitch.inverse(), &setup.gaits[id.team].top_speed);
        let believed = belief.0.map(|ball| (ball.position, ball.velocity));
        let believed = report.has_ball.then_some((setup.motions.grab.ball, Xy::ZERO)).or(believed);
        let on_screen = if driven.has_robots_eyes {
            let told = world.and_then(WorldModel::known_ball).map(|ball| (to_ground * ball.position, Xy::ZERO));
            believed.or(told).map(|(ball, velocity)| (ground_to_pitch * ball, ground_to_pitch.turn(velocity)))
        } else {
            balls
                .get(members.ball())
                .ok()
                .map(|ball| (ball.now.position.xy(), Xy::new(ball.velocity.x, ball.velocity.y)))
        };
        let (ball, ball_velocity) = on_screen.unwrap_or((ground_to_pitch.position, Xy::ZERO));
        let others = everyone
            .iter_many(members.robots())
            .matched()
            .filter(|(_, other, _, penalty)| **other != id && penalty.0.is_none());
        let picture = Picture {
            setup,
            id,
            ground_to_pitch,
            ball,
            ball_velocity,
            far_goal: Xy::new(game.far_goal(id.team).sign() * setup.league.pitch.length / 2.0, 0.0),
            others: others.map(|(robot, &id, body, _)| (robot, id, body.now.ground_to_pitch().position)).collect(),
        };
        let (stroke, task) = (driven.stroke(&picture, report.has_ball), driven.task());
        let (kicks, ball) = (matches!(task, Some(Task::Kick | Task::Pass)), on_screen.map(|_| to_ground * ball));
        let is_near = ball.is_some_and(|ball| ball.length() < NEAR_BALL);
        let overlooked = ball
            .filter(|&ball| believed.is_none_or(|(believed, _)| believed.distance(ball) > SAME_BALL * ball.length()));
        let look = overlooked.map_or(Look::Ball, |ball| Look::At(ball.at_height(setup.league.ball.radius)));
        let steering = driven.way().filter(|_| !kicks).map(|_| walk(to_ground.turn(driven.stick), top));
        *intent = match (overlooked, intent.look) {
            (Some(ball), _) if (kicks || task == Some(Task::Grab)) && stroke.timing != Timing::Now => {
                Intent { walk: Some(bring_into_view(ball, top)), look: Some(look), ..default() }
            }
            // Far from the ball its bot keeps the head, to find out where it is. The body must not turn to follow.
            (_, Some(look)) if task.is_none() && !is_near && look != Look::Ball => {
                Intent { walk: Some(steering.unwrap_or_default()), look: Some(look), ..default() }
            }
            _ if kicks => Intent {
                shoot: Some(Shoot {
                    direction: wrap_angle(stroke.direction - ground_to_pitch.heading),
                    power: stroke.power,
                }),
                kick: stroke.kick,
                timing: stroke.timing,
                look: Some(Look::Ball),
                ..default()
            },
            _ => Intent {
                block: (task == Some(Task::Block)).then(|| block(belief)),
                grab: task == Some(Task::Grab),
                walk: steering.filter(|_| task != Some(Task::Block)),
                look: Some(if is_near { look } else { Look::Ball }),
                ..default()
            },
        };

        let from = picture.ball - ground_to_pitch.position;
        let line = [from, from + Xy::polar(picture.range(stroke.kick, stroke.power), stroke.direction)];
        driven.aim = Aim {
            line: (game.phase == Phase::Playing && (is_near || kicks && ball.is_some())).then_some(line),
            charge: driven.order.filter(|order| order.task == Task::Kick).map(|order| order.charge()),
            calling: driven.calling > 0.0,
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

/// Turns to a ball that the robot has not seen, and goes to where its camera can.
fn bring_into_view(ball: Xy<Ground>, top: &TopSpeeds) -> Walk {
    Walk { velocity: ball.direction() * (TURN_GAIN * (ball.length() - IN_VIEW)).min(top.forward), ..walk(ball, top) }
}

fn block(belief: &BallBelief) -> Block {
    let Some(ball) = belief.0 else { return Block::Ahead };
    let seconds_away = if ball.velocity.x < 0.0 { (ball.position.x / -ball.velocity.x).clamp(0.0, 2.0) } else { 0.0 };
    Block::against(ball.position.y + ball.velocity.y * seconds_away, BLOCK_AHEAD)
}
