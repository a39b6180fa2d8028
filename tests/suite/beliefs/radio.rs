//! The radio, and what a team gains by it.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_robosoccer::core::{Radio, RadioSettings};
use bevy_robosoccer::fusion::Modeller;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::sensors::Airwaves;

use super::on_the_pitch::errors;
use crate::lone::{Lone, robot, settings};

/// Keeps a map, stands still, and looks at the ball and round by turns.
#[derive(Component, Clone, Default)]
#[require(PoseBelief)]
struct Watcher;

fn watch(mut robots: Query<(&mut Intent, &BallBelief), With<Watcher>>, clock: Single<&Clock>) {
    for (mut intent, ball) in &mut robots {
        let look = if ball.0.is_some() && clock.seconds() % 6.0 > 4.5
            || ball.0.is_some_and(|ball| ball.velocity.length() > 0.2)
        {
            Look::Ball
        } else {
            Look::Around
        };
        *intent = Intent { look: Some(look), walk: Some(Walk::default()), ..Intent::default() };
    }
}

pub fn watchers(mut settings: MatchSettings) -> MatchSettings {
    settings.home.bot = "watcher".into();
    settings
}

pub fn among_watchers(settings: MatchSettings) -> Simulation {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins)
        .register_bot::<Watcher>("watcher")
        .add_systems(Tick, watch.in_set(Stage::Decide));
    Simulation::in_app(app, Match::new(settings).unwrap()).unwrap()
}

/// Home 2 has its back to the ball, and 3, 4 and 5 face it.
fn back_turned(radio: RadioSettings) -> Lone {
    let mut settings = watchers(settings([0.5, 0.0, 0.0], [-1.0, 0.0]));
    let mates = [(3, [-2.0, 0.0, 0.0]), (4, [-1.0, -1.0, 1.2]), (5, [-1.0, 1.0, -1.2])];
    settings.start.as_mut().unwrap().robots.extend(mates.map(|(number, pose)| robot(Team::Home, number, pose)));
    settings.home.radio = radio;
    let mut lone = Lone(among_watchers(settings));
    lone.0.run_for(12.0);
    lone
}

#[test]
fn a_late_report_is_aged_by_its_time_on_the_way() {
    let told = back_turned(RadioSettings { delay: 1.0, ..RadioSettings::default() });
    let ball = told.get::<WorldModel>().known_ball().unwrap();
    assert!((1.0..2.0).contains(&ball.age), "{ball:?}");
}

#[test]
fn a_robot_learns_of_a_ball_behind_it_by_radio_and_in_no_other_way() {
    let told = back_turned(RadioSettings::default());
    assert_eq!(errors(&told.0, told.0.robots()[0]).knows_ball_share, 1.0);
    for silent in [RadioSettings { on: false, ..Default::default() }, RadioSettings { loss: 1.0, ..Default::default() }]
    {
        let world = back_turned(silent).get::<WorldModel>().clone();
        assert!(world.known_ball().is_none() && world.mates.is_empty(), "{world:?}");
    }
}

#[test]
fn a_false_reporter_is_outvoted_and_loses_the_trust_of_those_who_see_the_ball() {
    let team = back_turned(RadioSettings { false_reporter: Some(5), ..Default::default() });
    assert_eq!(errors(&team.0, team.0.robots()[0]).knows_ball_share, 1.0);
    let trust: Vec<_> =
        team.0.get::<Modeller>(team.0.robots()[1]).links().iter().map(|link| (link.number, link.trust())).collect();
    assert_eq!(trust, [(2, 1.0), (4, 1.0), (5, 0.0)]);
}

#[test]
fn losses_are_noticed_and_a_narrow_band_is_kept_to_and_spent_on_the_ball() {
    let lossy = back_turned(RadioSettings { loss: 0.3, ..Default::default() });
    let links = lossy.get::<Modeller>().links().iter();
    let (lost, all) = links.fold((0, 0), |(lost, all), link| (lost + link.lost, all + link.lost + link.received));
    assert!(all > 150 && (0.2..0.4).contains(&(lost as f32 / all as f32)), "{lost} of {all}");

    let narrow = back_turned(RadioSettings { bandwidth: Some(3000.0), ..Default::default() });
    let traffic = narrow.0.get::<Airwaves>(narrow.0.entity()).traffic(Team::Home);
    assert!(traffic.bytes <= 3000 * 12 / 8 && traffic.dropped == 0, "{traffic:?}");
    assert_eq!(errors(&narrow.0, narrow.0.robots()[0]).knows_ball_share, 1.0);
}

#[test]
fn a_packet_reaches_team_mates_only_after_its_time_on_the_air_and_the_delay() {
    let mut settings = settings([0.0; 3], [1.0, 0.0]);
    settings
        .start
        .as_mut()
        .unwrap()
        .robots
        .extend([robot(Team::Home, 3, [0.0, 1.0, 0.0]), robot(Team::Away, 3, [0.0, -1.0, 0.0])]);
    settings.home.radio = RadioSettings { loss: 0.0, delay: 0.5, bandwidth: Some(8000.0), ..Default::default() };
    let mut lone = Lone::with(settings);
    let robots = lone.0.robots().to_vec();
    // With its header the first takes a second, which is too long for the next to wait. The last is over a packet.
    lone.0.get_mut::<Radio>(robots[0]).outbox = vec![vec![7; 972], vec![8; 10], vec![9; 2000]];
    assert!(lone.until(3.0, |lone| robots.iter().any(|&robot| !lone.0.get::<Radio>(robot).inbox.is_empty())));
    assert!((1.5..1.55).contains(&lone.0.clock().seconds()));
    let heard: Vec<_> = robots
        .iter()
        .map(|&robot| {
            lone.0
                .get::<Radio>(robot)
                .inbox
                .iter()
                .map(|packet| (packet.from, packet.bytes.to_vec()))
                .collect::<Vec<_>>()
        })
        .collect();
    assert_eq!(heard, [vec![], vec![(2, vec![7; 972])], vec![]]);
    let traffic = lone.0.get::<Airwaves>(lone.0.entity()).traffic(Team::Home);
    assert_eq!((traffic.packets, traffic.bytes, traffic.dropped), (1, 1000, 2));
}
