use std::f32::consts::PI;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Match, MatchSettings, MotorRequest, Phase, RobotId, Stage, Team, Teams, Tick};
use robosoccer_referee::{Event, LastTouch, TickEvents};
use robosoccer_sim::{Simulation, SimulationPlugins};
use robosoccer_world::{BallTouch, Contacts};

use super::trial::{Trial, Way, assert_near, no_waiting};

const HOME: RobotId = RobotId { team: Team::Home, number: 2 };
const AWAY: RobotId = RobotId { team: Team::Away, number: 3 };
const APART: [(RobotId, [f32; 3]); 2] = [(HOME, [-1.0, 0.0, 0.0]), (AWAY, [1.0, 0.0, PI])];

/// The contacts that the referee is to see on the next tick, and whether the robots are kicking.
#[derive(Resource, Default)]
struct Staged(Vec<(RobotId, f32)>, bool);

fn stage_contacts(staged: Res<Staged>, mut contacts: Single<&mut Contacts>, mut requests: Query<&mut MotorRequest>) {
    contacts.ball = staged.0.iter().map(|&(robot, impulse)| BallTouch { robot, impulse }).collect();
    requests.iter_mut().for_each(|mut request| request.kicking = staged.1);
}

fn staged(settings: MatchSettings) -> Trial {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).init_resource::<Staged>();
    app.add_systems(Tick, stage_contacts.after(Stage::Physics).before(Stage::Referee));
    Simulation::in_app(app, Match::new(settings).unwrap()).unwrap().into()
}

fn press(trial: &mut Trial, touches: &[(RobotId, f32)], kicking: bool, seconds: f32) {
    trial.world_mut().insert_resource(Staged(touches.to_vec(), kicking));
    trial.run(seconds);
}

#[test]
fn a_ball_that_goes_out_off_a_robot_at_first_touch_is_charged_to_it() {
    for way in Way::all() {
        let mut settings = way.start([0.0, 0.0], &[(way.ours(2), [0.0, 1.5, PI / 2.0])]);
        settings.start.as_mut().unwrap().last_touch = Some(way.team.opponent());
        let mut trial = way.play(settings);
        trial.roll(way.xy(0.0, 1.8), way.xy(0.0, -2.0));
        assert!(trial.until_event(2.0, |&event| event == Event::BallOut).is_some());
        assert_eq!((trial.events[0], trial.last_touch()), (Event::Touch(way.ours(2)), LastTouch::Robot(way.ours(2))));
        assert_eq!(trial.last_touch().team(), Some(way.team));
        assert_near(trial.ball_at(), way.xy(-1.0, 1.4), 0.2);
    }
}

#[test]
fn a_chattering_contact_is_one_touch_until_it_becomes_a_kick() {
    let mut trial = staged(Way::PLAIN.start([0.0, 0.0], &APART));
    for kicking in [false, false, false, true, true] {
        press(&mut trial, &[(HOME, 0.01)], kicking, 0.016);
        press(&mut trial, &[], kicking, 0.016);
    }
    assert_eq!(trial.events, [Event::Touch(HOME), Event::Kick(HOME)]);
    press(&mut trial, &[], false, 0.3);
    press(&mut trial, &[(HOME, 0.01)], false, 0.5);
    assert_eq!(trial.events[2..], [Event::Touch(HOME)]);
}

#[test]
fn of_two_touches_in_one_tick_the_harder_is_the_last() {
    for (hard, soft) in [(HOME, AWAY), (AWAY, HOME)] {
        for touches in [[(hard, 0.02), (soft, 0.01)], [(soft, 0.01), (hard, 0.02)]] {
            let mut trial = staged(Way::PLAIN.start([0.0, 0.0], &APART));
            press(&mut trial, &touches, false, 0.008);
            assert_eq!(trial.events, [Event::Touch(soft), Event::Touch(hard)]);
            assert_eq!((trial.last_touch(), trial.last_touch().team()), (LastTouch::Robot(hard), Some(hard.team)));
        }
    }
}

#[test]
fn a_tie_favours_neither_team() {
    let mut wins = Teams([0, 0]);
    for seed in 0..10 {
        let mut trial = staged(MatchSettings { seed, ..Way::PLAIN.start([0.0, 0.0], &APART) });
        press(&mut trial, &[(HOME, 0.010_001), (AWAY, 0.01)], false, 0.008);
        wins[trial.last_touch().team().unwrap()] += 1;
    }
    assert_eq!(wins, Teams([5, 5]));
}

#[test]
fn a_ball_that_hits_two_robots_at_once_is_judged_alike_however_they_were_listed() {
    // Side by side, so that a ball sent down the gap between them meets both.
    let robots = [(HOME, [0.0, 0.085, 0.0]), (AWAY, [0.0, -0.085, 0.0])];
    let [listed, reversed] = [robots, [robots[1], robots[0]]].map(|robots| {
        let mut trial = Way::PLAIN.play(Way::PLAIN.start([0.5, 0.0], &robots));
        trial.roll(Way::PLAIN.xy(0.16, 0.0), Way::PLAIN.xy(-1.0, 0.0));
        assert!(trial.until(1.0, |trial| trial.get::<Contacts>(trial.entity()).ball.len() == 2).is_some());
        (trial.last_touch(), trial.events)
    });
    assert_eq!(listed, reversed);
}

#[test]
fn the_last_touch_outlives_a_goal_but_not_the_kick_off() {
    let way = Way::PLAIN;
    let mut trial = way.play_with(way.start([0.0, 0.0], &[(HOME, [2.3, 0.0, 0.0])]), no_waiting);
    trial.roll(way.xy(2.6, 0.0), way.xy(-2.5, 0.0));
    trial.reach(Phase::Ready);
    assert_eq!(trial.last_touch(), LastTouch::Robot(HOME));
    trial.reach(Phase::Playing);
    assert_eq!(trial.last_touch(), LastTouch::Nobody);
}

#[test]
fn a_kick_is_one_event_however_often_it_meets_the_ball() {
    let mut settings = MatchSettings { size: Some(2), ..MatchSettings::default() };
    settings.away.bot = "idle".into();
    let (mut simulation, mut kicks) = (Simulation::new(Match::new(settings).unwrap()).unwrap(), Vec::new());
    simulation.run_until(60.0, |simulation| {
        let events = &simulation.get::<TickEvents>(simulation.entity()).0;
        kicks.extend(
            events.iter().filter(|event| matches!(event, Event::Kick(_))).map(|_| simulation.clock().seconds()),
        );
        false
    });
    assert!(kicks.len() > 3 && kicks.is_sorted_by(|before, now| now - before > 0.45), "{kicks:?}");
}
