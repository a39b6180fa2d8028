//! Beliefs in a match.

use bevy_ecs::entity::Entity;
use bevy_robosoccer::behavior::Attention;
use bevy_robosoccer::core::{Believed, Case, Conditions, PoseEstimate, Team};
use bevy_robosoccer::model::Pose2;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::record::{BeliefErrors, Errors};
use bevy_robosoccer::referee::{Call, Event, Requests, TickEvents};
use bevy_robosoccer::world::{BallBody, RobotBody};

use crate::lone::{Lone, robot, settings};

pub fn errors(simulation: &Simulation, robot: Entity) -> Errors {
    let ball = simulation.get::<BallBody>(simulation.ball()).now.position.xy();
    Errors::of(simulation.get(robot), simulation.get(robot), simulation.get(robot), ball)
}

fn against_chasers(localizer: &str) -> MatchSettings {
    let mut settings = MatchSettings::default();
    (settings.home.bot, settings.away.bot) = ("emotional".into(), "chaser".into());
    settings.home.localizer = localizer.into();
    settings
}

#[test]
fn a_team_knows_its_places_and_the_ball_and_with_its_cameras_off_it_does_not() {
    for localizer in ["tpdl", "particles"] {
        let mut simulation = Simulation::new(Match::new(against_chasers(localizer)).unwrap()).unwrap();
        let in_match = simulation.entity();
        let stretch = |simulation: &mut Simulation| {
            *simulation.get_mut(in_match) = BeliefErrors::default();
            simulation.run_for(25.0);
            simulation.get::<BeliefErrors>(in_match).mean(Team::Home).unwrap()
        };
        let seeing = stretch(&mut simulation);
        assert!(
            seeing.pose_error_m < 0.12 && seeing.heading_error_deg < 5.0 && seeing.knows_ball_share > 0.7,
            "{seeing:?}"
        );
        simulation.get_mut::<Conditions>(in_match).noise[Team::Home].missed = 1.0;
        let blind = stretch(&mut simulation);
        assert!(
            blind.pose_error_m > 2.0 * seeing.pose_error_m && blind.knows_ball_share < seeing.knows_ball_share / 2.0,
            "{blind:?} against {seeing:?}"
        );
        assert_eq!(simulation.get::<BeliefErrors>(in_match).mean(Team::Away), None);
    }
}

#[test]
fn a_robot_that_the_referee_moves_knows_it_and_is_soon_back() {
    for localizer in ["tpdl", "particles"] {
        let mut lone = Lone::with(MatchSettings { size: Some(2), ..against_chasers(localizer) });
        let (robot, in_match) = (lone.0.robots()[1], lone.0.entity());
        for (x, y, heading) in [(1.5, 1.2, 2.0), (-1.0, -1.5, -1.5), (2.0, -1.0, 0.0)] {
            lone.0.run_for(4.0);
            let call = Call::PlaceRobot(*lone.0.get(robot), Pose2::new(Xy::new(x, y), heading));
            lone.0.get_mut::<Requests>(in_match).0.push(call);
            assert!(lone.until(0.1, |lone| lone.0.get::<PoseBelief>(robot).case == Case::Kidnapped));
            assert!(lone.until(5.0, |lone| lone.0.get::<PoseBelief>(robot).case == Case::Free));
            assert!(errors(&lone.0, robot).pose_error_m < 0.45, "{localizer} at {x}, {y}");
        }
    }
}

#[test]
fn the_world_model_places_robots_and_says_where_a_ball_will_stop_and_all_fades_unseen() {
    let mut settings = crate::beliefs::radio::watchers(settings([-1.0, 0.0, 0.0], [0.3, -1.2]));
    settings
        .start
        .as_mut()
        .unwrap()
        .robots
        .extend([robot(Team::Home, 3, [0.5, 1.0, -1.5]), robot(Team::Away, 2, [1.0, 0.0, 3.0])]);
    let mut lone = Lone(crate::beliefs::radio::among_watchers(settings));
    lone.0.run_for(6.0);
    let world = lone.get::<WorldModel>();
    assert!(
        matches!(world.mates[..], [mate] if mate.number == Some(3) && mate.place.position.distance(Xy::new(0.5, 1.0)) < 0.2),
        "{world:?}"
    );
    assert!(
        matches!(world.opponents[..], [opponent] if opponent.position.distance(Xy::new(1.0, 0.0)) < 0.2),
        "{world:?}"
    );

    let ball = lone.0.ball();
    lone.0.place(|placer| placer.launch_ball(ball, Xy::new(0.3, -1.2).at_height(0.0), [-0.3, 1.3, 0.0].into()));
    lone.0.run_for(1.2);
    let expected = lone.get::<WorldModel>().known_ball().unwrap().resting_place(&lone.0.setup().league.ball);
    let left = lone.ball();
    lone.0.run_for(4.0);
    assert!(
        lone.ball().distance(expected) < 0.6 * lone.ball().distance(left),
        "{expected:?} against {:?}",
        lone.ball()
    );

    let in_match = lone.0.entity();
    let noise = &mut lone.0.get_mut::<Conditions>(in_match).noise[Team::Home];
    (noise.missed, noise.false_ball) = (1.0, 0.0);
    lone.0.run_for(10.0);
    let world = lone.get::<WorldModel>();
    assert!(world.known_ball().is_none() && world.ball.is_some() && world.opponents.is_empty(), "{world:?}");
}

#[test]
fn a_ball_that_is_gone_from_plain_view_is_soon_given_up() {
    let mut settings = settings([-1.0, 0.0, 0.0], [0.0, 0.0]);
    settings.start.as_mut().unwrap().robots[0].number = 1;
    settings.start.as_mut().unwrap().robots[0].pose = [-2.5, 0.0, 0.0];
    settings.home.bot = "emotional".into();
    let mut lone = Lone::with(settings);
    lone.0.run_for(8.0);
    assert!(lone.get::<WorldModel>().known_ball().is_some());
    let ball = lone.0.ball();
    lone.0.place(|placer| placer.launch_ball(ball, Xy::new(-2.9, 1.9).at_height(0.0), [0.0; 3].into()));
    assert!(lone.until(2.0, |lone| lone.get::<WorldModel>().known_ball().is_none()));
}

#[test]
fn a_robot_that_saw_the_ball_go_out_reckons_where_it_is_put_back() {
    let mut settings = crate::beliefs::radio::watchers(settings([1.2, 0.8, 0.0], [2.0, 1.2]));
    settings.rules.ball_out = true;
    let mut lone = Lone(crate::beliefs::radio::among_watchers(settings));
    lone.0.run_for(5.5);
    let ball = lone.0.ball();
    lone.0.place(|placer| placer.launch_ball(ball, Xy::new(2.0, 1.2).at_height(0.0), [1.0, 0.0, 0.0].into()));
    assert!(lone.until(4.0, |lone| lone.0.game().throw_ins == 1));
    lone.0.run_for(0.2);
    let believed = lone.get::<WorldModel>().known_ball().unwrap();
    assert!(lone.ball().x.abs() < 0.1 && believed.position.distance(lone.ball()) < 0.1, "{believed:?}");
}

#[test]
fn the_head_leaves_the_ball_for_landmarks_more_as_the_pose_grows_doubtful() {
    let mut lone = Lone::new([0.0; 3], [1.0, 0.0]);
    let mut percepts = lone.frames(1).remove(0);
    percepts.objects.clear();
    let ball = Believed { position: Xy::new(1.0, 0.0), reliability: 1.0, ..Believed::default() };
    let world = WorldModel { ball: Some(ball), ..WorldModel::default() };
    let [sure, doubtful] = [0.005, 0.2].map(|spread| {
        let estimate = PoseEstimate { ground_to_pitch: Pose2::default(), spread, heading_spread: 0.0 };
        let pose = PoseBelief { estimate, case: Case::Free, wants_closer_look: false };
        let mut attention = Attention::new(&lone.0.setup().league.pitch, &lone.0.setup().robot);
        let looks = (0..300).map(|_| attention.look(&pose, &world, &percepts, 0.032));
        looks.filter(|look| *look == Look::At(Xy::new(1.0, 0.0).at_height(0.0))).count()
    });
    assert!(sure == 300 && (100..200).contains(&doubtful), "{sure} and {doubtful} frames on the ball");
}

#[test]
fn robots_walk_to_their_kick_off_places_and_the_referee_places_only_those_that_do_not() {
    let settings = MatchSettings { walk_in: true, ..against_chasers("tpdl") };
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    simulation.run_until(60.0, |simulation| simulation.game().phase == Phase::Playing);
    simulation.run_for(20.0);
    simulation.run_until(60.0, |simulation| simulation.game().phase == Phase::Playing);
    simulation.get_mut::<Requests>(simulation.entity()).0.push(Call::KickOff(Team::Home));
    let striker = simulation.robots()[1];
    let (mut placed, from) = (Vec::new(), simulation.get::<RobotBody>(striker).now.ground_to_pitch().position);
    assert!(simulation.run_until(35.0, |simulation| {
        let events = simulation.get::<TickEvents>(simulation.entity()).0.iter();
        placed.extend(
            events.filter_map(|event| if let Event::RobotPlaced(robot) = event { Some(robot.team) } else { None }),
        );
        simulation.game().phase == Phase::Set
    }));
    assert!(!placed.contains(&Team::Home) && placed.contains(&Team::Away), "{placed:?}");
    let to = simulation.get::<RobotBody>(striker).now.ground_to_pitch().position;
    assert!(to.distance(Xy::new(-0.4, 0.0)) < 0.25 && from.distance(to) > 0.3, "from {from:?} to {to:?}");
}
