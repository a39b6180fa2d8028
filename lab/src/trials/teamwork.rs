//! What each team does in a match, judged from the truth.

use robosoccer_core::{Penalty, Phase, RobotId, Team, Teams};
use robosoccer_model::Xy;
use robosoccer_model::frame::{Field, Pitch};
use robosoccer_referee::{Event, TickEvents};
use robosoccer_sim::Simulation;
use robosoccer_world::{BallBody, RobotBody};

/// Robots this near the ball are at it, in metres.
const AT_THE_BALL: f32 = 0.4;
/// A shot is from this far from the goal's middle or more, and is judged once the ball has gone this far, in metres.
const LONG_SHOT: (f32, f32) = (1.0, 0.4);
/// A ball that goes in this many seconds after the keeper's touch, with no attacker's, was not stopped.
const TRICKLING: f64 = 4.0;

#[derive(Default)]
pub struct Teamwork {
    pub goals: Teams<u32>,
    /// Ticks of play, and those with two of a team at the ball.
    pub ticks: u32,
    pub swarming: Teams<u32>,
    /// For each long shot on target that no outfield robot got to: whether the keeper stopped it.
    pub saves: Vec<bool>,
    /// How far up the pitch each outfield robot was on each tick, with its team's lead then.
    pub advance: Vec<(i32, f32)>,
    kick: Option<(RobotId, Xy<Pitch>)>,
    /// The team whose shot is on its way, and when the keeper touched it.
    shot: Option<(Team, Option<f64>)>,
}

impl Teamwork {
    pub fn note_tick(&mut self, simulation: &Simulation) {
        let ball = simulation.get::<BallBody>(simulation.ball());
        for &event in &simulation.get::<TickEvents>(simulation.entity()).0 {
            self.note_event(event, ball.now.position.xy(), simulation.clock().seconds());
        }
        let game = simulation.game();
        self.goals = game.score;
        if game.phase != Phase::Playing {
            return;
        }
        self.watch_shot(ball, simulation);
        let mut at_the_ball = Teams([0; 2]);
        for &robot in simulation.robots().iter().filter(|&&robot| simulation.get::<Penalty>(robot).0.is_none()) {
            let (id, place) =
                (*simulation.get::<RobotId>(robot), simulation.get::<RobotBody>(robot).now.ground_to_pitch());
            at_the_ball[id.team] += u32::from(place.position.distance(ball.now.position.xy()) < AT_THE_BALL);
            if !id.is_keeper() && simulation.clock().every(0.5) {
                let lead = game.score[id.team] as i32 - game.score[id.team.opponent()] as i32;
                self.advance.push((lead, (game.pitch_to_field(id.team) * place.position).x));
            }
        }
        self.ticks += 1;
        Team::BOTH.into_iter().for_each(|team| self.swarming[team] += u32::from(at_the_ball[team] > 1));
    }

    fn note_event(&mut self, event: Event, ball: Xy<Pitch>, seconds: f64) {
        match event {
            Event::Touch(robot) | Event::Kick(robot) => {
                self.kick.take_if(|(kicker, _)| *kicker != robot);
                if matches!(event, Event::Kick(_)) {
                    self.kick = Some((robot, ball));
                }
                match &mut self.shot {
                    Some((team, touched)) if robot.team != *team && robot.is_keeper() => *touched = Some(seconds),
                    Some((team, Some(_))) if robot.team != *team => {}
                    _ => self.end_shot(),
                }
            }
            Event::Goal { team, .. } => {
                self.saves.extend(self.shot.take().filter(|shot| shot.0 == team).map(|_| false))
            }
            Event::NoGoal { .. } => self.shot = None,
            Event::BallPlaced { .. } => {
                self.kick = None;
                self.end_shot();
            }
            _ => {}
        }
    }

    fn end_shot(&mut self) {
        self.saves.extend(self.shot.take().and_then(|(_, touched)| touched).map(|_| true));
    }

    fn watch_shot(&mut self, ball: &BallBody, simulation: &Simulation) {
        if self.shot.and_then(|shot| shot.1).is_some_and(|touched| simulation.clock().seconds() > touched + TRICKLING) {
            self.end_shot();
        }
        // One that stops short, or comes back off a post, was not on target after all.
        let advances = |team| simulation.game().far_goal(team).sign() * ball.velocity.x > 0.02;
        self.shot = self.shot.filter(|&(team, touched)| touched.is_some() || advances(team));
        let gone =
            |from: Xy<Pitch>| [ball.before, ball.now].map(|pose| pose.position.xy().distance(from) > LONG_SHOT.1);
        let Some((kicker, from)) = self.kick.filter(|&(_, from)| gone(from) == [false, true]) else { return };
        let (league, to_field) = (&simulation.setup().league, simulation.game().pitch_to_field(kicker.team));
        let travel = league.ball.roll(to_field.turn(Xy::new(ball.velocity.x, ball.velocity.y)), f32::INFINITY).0;
        let (goal, now) = (Xy::<Field>::new(league.pitch.length / 2.0, 0.0), to_field * ball.now.position.xy());
        let share = (goal.x + league.ball.radius - now.x) / travel.x;
        let is_on_target = (0.0..1.0).contains(&share)
            && (now.y + travel.y * share).abs() < league.pitch.goal_width / 2.0 - league.ball.radius;
        if is_on_target && (to_field * from).distance(goal) > LONG_SHOT.0 && self.shot.is_none() {
            self.shot = Some((kicker.team, None));
        }
    }
}
