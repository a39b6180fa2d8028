//! Turns what a person asks into a robot's [`Intent`], on each tick.

use bevy::prelude::*;
use robosoccer_core::{
    BallBelief, Block, Clock, GameState, InMatch, Intent, Look, Match, Members, Phase, Radio, RobotId, Shoot, Shout,
    SkillReport, Stage, Tick, Timing, Walk,
};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Anatomy, Kick, TopSpeeds, Xy, wrap_angle};
use robosoccer_view::Aim;

use crate::aim::Plan;
use crate::order::{Ending, Order, Task};
use crate::picture::{Picture, Pictures};

/// The turn, in rad/s, for each radian between where a robot faces and where it is steered. Too much, and it weaves.
const TURN_GAIN: f32 = 3.0;
/// A ball that will pass this near, in metres, is blocked straight ahead: on four legs, and on two.
const BLOCK_AHEAD: [f32; 2] = [0.06, 0.15];
/// The power of a kick with an empty bar.
const TAP_POWER: f32 = 0.7;
/// Within this many metres of the ball, the robot keeps its eyes on it and the aim line shows.
const NEAR_BALL: f32 = 1.0;
/// The robot knows the ball if it is off by less than this share of the range. It can see one this many metres away.
const SAME_BALL: f32 = 0.5;
const IN_VIEW: f32 = 0.24;
/// Seconds for which a call for a pass goes on, and between shouts.
const CALLING: f32 = 2.0;
const SHOUT_PERIOD: f32 = 0.2;
/// Seconds between lines of the debug log.
const LOG_PERIOD: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, (drive, await_pass).chain().in_set(Stage::Drive)).add_observer(hand_back);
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
    pub(crate) receiver: Option<RobotId>,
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
        self.calling = CALLING;
    }

    pub(crate) fn way(&self) -> Option<Xy<Pitch>> {
        (self.stick != Xy::ZERO).then(|| self.stick.direction())
    }

    fn task(&self) -> Option<Task> {
        self.order.map(|order| order.task)
    }

    fn kicks(&self) -> bool {
        self.task().is_some_and(Task::kicks)
    }

    /// The commands for this tick, given what the robot believes and where its bot would look.
    fn intent(
        &self,
        picture: &Picture,
        stroke: &Stroke,
        mind: (&BallBelief, &SkillReport, Option<Look>),
        top: &TopSpeeds,
    ) -> Intent {
        let ((belief, report, bots_look), task, to_ground) = (mind, self.task(), picture.ground_to_pitch.inverse());
        let ball = picture.shows_ball.then(|| to_ground * picture.ball);
        let is_known = |ball: Xy<Ground>| {
            report.has_ball || belief.0.is_some_and(|own| own.position.distance(ball) <= SAME_BALL * ball.length())
        };
        let (overlooked, is_near) =
            (ball.filter(|&ball| !is_known(ball)), ball.is_some_and(|ball| ball.length() < NEAR_BALL));
        let at_ball = overlooked.map_or(Look::Ball, |ball| Look::At(ball.at_height(picture.setup.league.ball.radius)));
        let steering = self.way().map(|_| walk(to_ground.turn(self.stick), top));
        match (overlooked, bots_look) {
            (Some(ball), _) if task.is_some_and(Task::goes_to_ball) && stroke.timing != Timing::Now => {
                Intent { walk: Some(bring_into_view(ball, top)), look: Some(at_ball), ..default() }
            }
            // Far from the ball its bot keeps the head, to find out where it is. The body must not turn to follow.
            (_, Some(look)) if task.is_none() && !is_near && look != Look::Ball => {
                Intent { walk: Some(steering.unwrap_or_default()), look: Some(look), ..default() }
            }
            _ if self.kicks() => {
                let direction = wrap_angle(stroke.direction - picture.ground_to_pitch.heading);
                let shoot = Some(Shoot { direction, power: stroke.power });
                Intent { shoot, kick: stroke.kick, timing: stroke.timing, look: Some(Look::Ball), ..default() }
            }
            _ => Intent {
                block: (task == Some(Task::Block)).then(|| block(belief, picture.setup.robot.anatomy)),
                grab: task == Some(Task::Grab),
                walk: steering.filter(|_| task != Some(Task::Block)),
                look: Some(if is_near { at_ball } else { Look::Ball }),
                ..default()
            },
        }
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
        let order = self.order.as_mut().filter(|order| order.task.kicks()).unwrap_or(&mut supposed);
        let wish = picture.wish(order.aim, order.is_tap());
        let pass = || picture.plan_pass(order.aim).unwrap_or(Plan::Aimed);
        let plan = match order.plan {
            None if order.task == Task::Pass => pass(),
            None => picture.plan_tap(wish),
            Some(Plan::Pass(..)) if order.is_charging() => pass(),
            Some(Plan::Snap(..)) if !order.is_tap() => Plan::Aimed,
            Some(plan) => plan,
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
        Entity,
        (&mut Driven, &mut Intent, &mut Radio),
        (&BallBelief, &SkillReport),
        (&RobotId, &InMatch),
    )>,
    matches: Query<((&Match, &GameState, &Members), &Clock)>,
    pictures: Pictures,
) {
    for (robot, (mut driven, mut intent, mut radio), (belief, report), (id, in_match)) in &mut robots {
        let Ok((scene @ (setup, game, _), clock)) = matches.get(in_match.0) else { continue };
        let Some(picture) = pictures.of(robot, driven.has_robots_eyes, scene) else { continue };
        // An order that is given before the whistle waits for it.
        if game.phase != Phase::Set {
            driven.run_order(clock.tick(), report, setup.robot.camera.period + 2.0 * clock.tick());
        }
        driven.calling = (driven.calling - clock.tick()).max(0.0);
        let stroke = driven.stroke(&picture, report.has_ball);
        *intent = driven.intent(&picture, &stroke, (belief, report, intent.look), &setup.gaits[id.team].top_speed);

        let from = picture.ball - picture.ground_to_pitch.position;
        let (is_near, task) = (picture.shows_ball && from.length() < NEAR_BALL, driven.task());
        let claims = is_near && task.is_some_and(Task::goes_to_ball);
        let shouts = [(Shout::Here, driven.calling > 0.0), (Shout::Mine, claims)].into_iter();
        shouts.filter(|&(_, is_due)| is_due && clock.every(SHOUT_PERIOD)).for_each(|(shout, _)| radio.shout(shout));
        let has_line = game.phase == Phase::Playing && (is_near || driven.kicks() && picture.shows_ball);
        driven.aim = Aim {
            line: has_line
                .then(|| [from, from + Xy::polar(picture.range(stroke.kick, stroke.power), stroke.direction)]),
            charge: driven.order.filter(|order| order.task == Task::Kick).map(|order| order.charge()),
            calling: driven.calling > 0.0,
        };
        if clock.every(LOG_PERIOD) {
            let (Xy { x, y, .. }, seconds, phase) = (picture.ground_to_pitch.position, clock.seconds(), game.phase);
            debug!("driving {id}: seconds {seconds:.1} x {x:.3} y {y:.3} phase {phase:?} order {task:?}");
        }
    }
}

/// The person is about to have the receiver of their pass, and it waits for the ball.
fn await_pass(
    passers: Query<(&Driven, &InMatch)>,
    mut mates: Query<(&RobotId, &InMatch, &mut Intent), Without<Driven>>,
) {
    for (driven, in_match) in &passers {
        let Some(Plan::Pass(_, receiver)) = driven.order.and_then(|order| order.plan) else { continue };
        for (.., mut intent) in mates.iter_mut().filter(|(id, same, _)| **id == receiver && same.0 == in_match.0) {
            *intent = Intent { look: Some(Look::Ball), ..default() };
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

fn block(belief: &BallBelief, anatomy: Anatomy) -> Block {
    let Some(ball) = belief.0 else { return Block::Ahead };
    let seconds_away = if ball.velocity.x < 0.0 { (ball.position.x / -ball.velocity.x).clamp(0.0, 2.0) } else { 0.0 };
    Block::against(ball.position.y + ball.velocity.y * seconds_away, BLOCK_AHEAD[anatomy as usize])
}
