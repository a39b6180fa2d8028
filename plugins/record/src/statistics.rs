//! The figures on a result screen.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Phase, RobotId, SetUp, Stage, Team, Teams, Tick};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;
use robosoccer_referee::Event;
use robosoccer_tactics::Emotion;

use crate::scene::{Scene, Scenes};

/// A pass is a kick that a team-mate touches next, this many metres off or more.
const PASS: f32 = 0.6;
/// A shot is a kick that would roll to within this many metres of the goal's mouth.
const NEAR_GOAL: f32 = 0.3;
/// Seconds of the match between samples of fear.
const FEAR_PERIOD: f32 = 1.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, clear.in_set(Stage::Record)).add_systems(Tick, count.in_set(Stage::Record));
}

/// Put it on a match, and it counts what each team does until any shoot-out.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Statistics {
    /// Kicks that went in, or would have rolled to within 0.3 m of the goal's mouth.
    pub shots: Teams<u32>,
    /// Kicks that a team-mate touched next, 0.6 m off or more.
    pub passes: Teams<u32>,
    /// Robots sent off.
    pub fouls: Teams<u32>,
    /// Seconds of play in which the team had touched the ball last.
    pub possession: Teams<f32>,
    /// The mean fear of its robots, once a second. It is empty for a bot with no emotions.
    pub fear: Teams<Vec<f32>>,
    /// Who kicked last and where, until another robot touches the ball.
    kick: Option<(RobotId, Xy<Pitch>)>,
    is_shot: bool,
    holder: Option<Team>,
}

impl Statistics {
    /// A team's share of possession, which is a half before anyone has had any.
    pub fn possession_share(&self, team: Team) -> f32 {
        let total = self.possession[team] + self.possession[team.opponent()];
        if total > 0.0 { self.possession[team] / total } else { 0.5 }
    }

    fn note(&mut self, event: Event, ball: Xy<Pitch>) {
        match event {
            Event::Touch(robot) | Event::Kick(robot) => {
                self.holder = Some(robot.team);
                if let Some((kicker, from)) = self.kick.take_if(|(kicker, _)| *kicker != robot) {
                    self.passes[robot.team] += u32::from(kicker.team == robot.team && from.distance(ball) >= PASS);
                }
                if matches!(event, Event::Kick(_)) {
                    (self.kick, self.is_shot) = (Some((robot, ball)), false);
                }
            }
            Event::BallPlaced { .. } => (self.kick, self.holder) = (None, None),
            Event::Penalty { robot, .. } => self.fouls[robot.team] += 1,
            _ => {}
        }
    }

    fn watch_kick(&mut self, scene: &Scene) {
        let Some((kicker, _)) = self.kick.filter(|_| !self.is_shot) else { return };
        let (league, to_field) = (&scene.setup.league, scene.game.pitch_to_field(kicker.team));
        let velocity = to_field.turn(Xy::new(scene.ball.velocity.x, scene.ball.velocity.y));
        let (ball, travel) = (to_field * scene.ball.now.position.xy(), league.ball.roll(velocity, f32::INFINITY).0);
        let to_line = (league.pitch.length / 2.0 - ball.x).max(0.0);
        self.is_shot = travel.x > (to_line - NEAR_GOAL).max(0.0)
            && (ball.y + travel.y * to_line / travel.x).abs() < league.pitch.goal_width / 2.0 + NEAR_GOAL;
        self.shots[kicker.team] += u32::from(self.is_shot);
    }

    fn sample_fear(&mut self, scene: &Scene) {
        for team in Team::BOTH {
            let robots = scene.robots().filter(|(id, ..)| id.team == team);
            self.fear[team].extend(Emotion::mean_fear(robots.filter_map(|(.., tactics)| Some(tactics?.0))));
        }
    }
}

fn clear(mut matches: Query<&mut Statistics>) {
    matches.iter_mut().for_each(|mut statistics| *statistics = Statistics::default());
}

fn count(mut matches: Query<(Entity, &mut Statistics)>, scenes: Scenes) {
    for (in_match, mut statistics) in &mut matches {
        let Some(scene) = scenes.get(in_match).filter(|scene| scene.game.shootout.is_none()) else { continue };
        scene.events.iter().for_each(|&event| statistics.note(event, scene.ball.now.position.xy()));
        if scene.game.phase != Phase::Playing {
            continue;
        }
        statistics.watch_kick(&scene);
        if let Some(team) = statistics.holder {
            statistics.possession[team] += scene.clock.tick();
        }
        if scene.clock.every(FEAR_PERIOD) {
            statistics.sample_fear(&scene);
        }
    }
}
