//! Roles and regions.

use std::f32::consts::PI;

use bevy_ecs::prelude::*;
use bevy_robosoccer::core::{Penalty, PenaltyReason};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::referee::{Call, Event, Requests};
use bevy_robosoccer::tactics::{Assignment, Region, Role, Survey};

use super::{away, events, home, of_home, place_of, play, scene};

#[test]
fn the_spring_pulls_with_the_reports_exponent_and_not_inside_the_region() {
    let region = Region { centre: Xy::ZERO, radius: 0.5 };
    assert_eq!(region.pull(Xy::new(0.3, 0.3), 3.0), 0.0);
    assert!((region.pull(Xy::new(0.0, 2.5), 3.0) - 3.0 * 2f32.powf(1.3)).abs() < 1e-5);
}

#[test]
fn with_one_to_six_a_side_one_robot_goes_roles_hold_and_no_region_is_forbidden() {
    let mut trespasses = 0;
    for size in 1..=6 {
        let mut simulation = play(MatchSettings { size: Some(size), seed: size.into(), ..MatchSettings::default() });
        let (mut roles, mut changes, mut goers) = (vec![Role::Keeper; size.into()], 0, Vec::new());
        simulation.run_until(45.0, |simulation| {
            let is_trespass =
                |event: &&Event| matches!(event, Event::Penalty { reason: PenaltyReason::IllegalDefender, .. });
            trespasses += events(simulation).iter().filter(is_trespass).count();
            let is_playing = simulation.game().phase == Phase::Playing && !simulation.game().kick_off_pending;
            let mut going = 0;
            for number in (1..=size).filter(|_| is_playing) {
                let (assignment, survey) =
                    (of_home::<Assignment>(simulation, number), of_home::<Survey>(simulation, number));
                assert!(assignment.region().is_none_or(|region| survey.limits.allow(region.centre, region.radius)));
                changes += usize::from(
                    std::mem::replace(&mut roles[usize::from(number) - 1], assignment.role) != assignment.role,
                );
                going += usize::from(assignment.goes_for_ball && of_home::<Penalty>(simulation, number).0.is_none());
            }
            goers.extend(is_playing.then_some(going));
            false
        });
        let share = goers.iter().filter(|&&going| going == 1).count() as f32 / goers.len() as f32;
        assert!(share > 0.7, "{size} a side: exactly one goes for {share} of the time");
        assert!(changes <= 12 * usize::from(size), "{size} a side: {changes} changes of role");
    }
    // A robot that is shoved, or wrong about where it is, can still stray into the area.
    assert!(trespasses <= 1, "{trespasses}");
}

#[test]
fn another_robot_takes_over_from_a_penalized_striker() {
    let mut simulation = play(scene(&[home(2, [-1.0, 0.0, 0.0]), home(3, [-1.8, 1.2, 0.0])], [1.5, 0.0]));
    simulation.run_for(3.0);
    assert_eq!([2, 3].map(|number| of_home::<Assignment>(&simulation, number).goes_for_ball), [true, false]);
    let call = Call::Penalize(RobotId { team: Team::Home, number: 2 }, PenaltyReason::Pushing);
    simulation.get_mut::<Requests>(simulation.entity()).0.push(call);
    assert!(simulation.run_until(2.0, |simulation| of_home::<Assignment>(simulation, 3).role == Role::Striker));
}

#[test]
fn the_team_plays_on_round_a_person_who_stands_at_the_ball_or_stays_away() {
    fn stand_still(mut robots: Query<(&RobotId, &mut Intent)>) {
        for (_, mut intent) in robots.iter_mut().filter(|(id, _)| id.number == 2) {
            *intent = Intent { look: Some(Look::Ball), ..Intent::default() };
        }
    }
    for x in [0.65, -0.2] {
        let mut settings = scene(&[home(2, [x, 0.0, 0.0]), home(3, [-1.0, 1.0, 0.0])], [1.0, 0.0]);
        settings.rules.stuck = false;
        let mut app = bevy_app::App::new();
        app.add_plugins(SimulationPlugins).add_systems(Tick, stand_still.in_set(Stage::Drive));
        let mut simulation = Simulation::in_app(app, Match::new(settings).unwrap()).unwrap();
        let kick = Event::Kick(RobotId { team: Team::Home, number: 3 });
        assert!(simulation.run_until(25.0, |simulation| events(simulation).contains(&kick)), "a person at {x}");
    }
}

#[test]
fn an_outfield_robot_leaves_a_ball_in_its_own_area_alone() {
    let mut settings = scene(&[home(2, [-1.5, 0.3, PI]), home(3, [-2.4, 1.2, -1.5])], [-2.4, 0.2]);
    settings.rules.stuck = false;
    let is_penalized =
        |simulation: &mut Simulation| events(simulation).iter().any(|event| matches!(event, Event::Penalty { .. }));
    assert!(!play(settings).run_until(25.0, is_penalized));
}

#[test]
fn a_team_that_is_behind_stands_further_up_than_one_that_is_ahead() {
    let advance = |score| {
        let robots =
            [home(2, [0.6, 0.0, PI]), home(3, [1.0, 0.9, PI]), home(4, [1.0, -0.9, PI]), away(2, [-1.0, 0.0, 0.0])];
        let mut settings = scene(&robots, [0.0, 0.0]);
        let start = settings.start.as_mut().unwrap();
        (start.score, start.half, start.remaining) = (score, Some(2), Some(60.0));
        // A reaction this slow keeps the ball where it is.
        let mut setup = bevy_robosoccer::core::MatchSetup::new(settings, &DataFiles::default()).unwrap();
        setup.tactics[Team::Home].difficulty.reaction = 20.0;
        let mut simulation = Simulation::new(setup.into()).unwrap();
        simulation.run_for(12.0);
        -(2..=4).map(|number| place_of(&simulation, number).x).sum::<f32>() / 3.0
    };
    let [behind, ahead] = [[0, 2], [2, 0]].map(advance);
    assert!(behind > ahead + 0.5, "{behind} against {ahead}");
}

#[test]
fn with_the_radio_off_robots_that_see_each_other_still_share_out_the_roles() {
    let robots = [home(2, [0.4, 0.3, 0.0]), home(3, [0.2, -0.3, 0.0]), home(4, [-0.8, 0.0, 0.0])];
    let mut settings = scene(&robots, [1.0, 0.0]);
    settings.home.radio.on = false;
    let mut simulation = play(settings);
    assert!(simulation.run_until(3.0, |simulation| {
        let last = of_home::<Assignment>(simulation, 4);
        last.striker().is_some() && !last.goes_for_ball && last.regions.len() == 2
    }));
}
