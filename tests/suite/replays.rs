//! Matches that are recorded, and shown again.

use std::fs;
use std::path::Path;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_robosoccer::prelude::*;
use bevy_time::Time;
use robosoccer_core::Teams;
use robosoccer_model::TypedFile;
use robosoccer_world::{BallBody, Physics, RobotBody};

use crate::folder::Folder;

/// A goal, a kick-off, and some play.
const SHORT: &str = r#"
half = 3
rulebook = "arcade"
[start]
ball = { position = [2.0, 0.0, 0.042], velocity = [1.5, 0.0, 0.0] }
robots = [{ team = "home", number = 2, pose = [0.0, 0.0, 0.0] }, { team = "away", number = 2, pose = [0.0, 1.0, 3.1] }]
"#;

fn recording(path: &Path) -> Simulation {
    let settings = TypedFile::parse("short", SHORT.as_bytes()).unwrap().read().unwrap();
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).insert(Recorder::create(path).unwrap());
    simulation
}

fn finish(mut simulation: Simulation) {
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).take::<Recorder>().unwrap().finish().unwrap();
}

fn showing(replay: Replay) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).init_resource::<Time>();
    let shown = app.world_mut().spawn(Playback::new(replay)).id();
    (app, shown)
}

#[test]
fn a_replay_shows_the_poses_and_beliefs_that_there_were_in_any_order_and_without_physics() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut moments) = (folder.path().join("a.replay"), Vec::new());
    let mut simulation = recording(&path);
    while !simulation.is_over() {
        simulation.run_for(0.8);
        let robot = simulation.robots()[1];
        let truth = (simulation.get::<RobotBody>(robot).now, simulation.get::<BallBody>(simulation.ball()).now);
        moments.push((
            simulation.clock().seconds(),
            simulation.game().clone(),
            truth,
            *simulation.get::<PoseBelief>(robot),
        ));
    }
    finish(simulation);
    let (mut app, shown) = showing(Replay::open(&path).unwrap());
    moments.pop();
    for (seconds, game, (robot, ball), belief) in moments.into_iter().rev() {
        app.world_mut().get_mut::<Playback>(shown).unwrap().seek(seconds);
        app.update();
        let (world, members) = (app.world(), app.world().get::<Members>(shown).unwrap());
        let seen = world.get::<RobotBody>(members.robots()[1]).unwrap().now;
        assert!(seen.ground_to_pitch().position.distance(robot.ground_to_pitch().position) < 0.001);
        assert!(
            seen.angles
                .as_flattened()
                .iter()
                .zip(robot.angles.as_flattened())
                .all(|(one, other)| (one - other).abs() < 0.001)
        );
        assert!(world.get::<BallBody>(members.ball()).unwrap().now.position.xy().distance(ball.position.xy()) < 0.001);
        let believed = world.get::<PoseBelief>(members.robots()[1]).unwrap().estimate.ground_to_pitch;
        assert!(believed.position.distance(belief.estimate.ground_to_pitch.position) < 0.001);
        let state = world.get::<GameState>(shown).unwrap();
        assert_eq!((state.phase, state.score, state.half), (game.phase, game.score, game.half));
    }
    assert!(app.world().get::<Physics>(shown).is_none());
}

#[test]
fn a_replay_that_is_cut_anywhere_plays_up_to_the_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    let mut simulation = recording(&path);
    simulation.run_for(5.0);
    // A crash finishes nothing.
    drop(simulation);
    let (bytes, mut reached) = (fs::read(&path).unwrap(), 0.0);
    for length in (0..bytes.len()).step_by(bytes.len() / 23).chain([bytes.len()]) {
        fs::write(&path, &bytes[..length]).unwrap();
        match Replay::open(&path) {
            Ok(replay) => {
                assert!(!replay.is_whole() && replay.span().1 >= reached);
                reached = replay.span().1;
            }
            Err(error) => assert!(reached == 0.0 && error.file.ends_with("a.replay"), "{error}"),
        }
    }
    assert!(reached > 5.0 - 1.1, "{reached}");
}

#[test]
fn a_rewound_match_replays_the_way_that_it_went_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    let mut simulation = recording(&path);
    let (in_match, ball) = (simulation.entity(), simulation.ball());
    let saved = SavedMatch::new(simulation.world_mut(), in_match).unwrap();
    simulation.run_for(2.0);
    assert!(simulation.game().score == Teams([1, 0]) && saved.restore(simulation.world_mut()));
    simulation.place(|placer| placer.place_ball(ball, Xy::new(-2.0, 1.5)));
    simulation.run_for(1.0);
    finish(simulation);
    let replay = Replay::open(&path).unwrap();
    assert!(
        replay.span().1 < 1.1
            && replay.events().all(|(_, event)| !matches!(event, robosoccer_referee::Event::Goal { .. }))
    );
}

#[test]
fn a_replay_of_version_1_opens_whole() {
    let replay = Replay::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/version-1.replay")).unwrap();
    assert!(replay.is_whole() && replay.last_state().score == Teams([1, 0]));
    let (mut app, shown) = showing(replay);
    app.world_mut().get_mut::<Playback>(shown).unwrap().seek(0.192);
    app.update();
    let members = app.world().get::<Members>(shown).unwrap();
    let ball = app.world().get::<BallBody>(members.ball()).unwrap().now.position;
    assert!((ball.x - 2.28).abs() < 0.02 && app.world().get::<WorldModel>(members.robots()[0]).is_some(), "{ball:?}");
}

#[test]
fn the_command_line_writes_a_replay_that_needs_no_data_files_to_open() {
    let folder = Folder::new();
    folder.write("short.toml", SHORT);
    folder.prints("assets data");
    folder.write("data/leagues/wide.toml", &folder.read("data/leagues/four-legged.toml"));
    folder.prints("sim short.toml --assets data --league wide --replay a.replay");
    let told = folder.prints("replay a.replay");
    assert!(told.contains("goal for home") && told.contains("full time, home (emotional) 1 - 0 away"), "{told}");
    folder.refuses("a.replay", &["robosoccer replay"]);
    folder.refuses("replay short.toml", &["short.toml", "is not a replay"]);
    folder.refuses("sim --replay short.toml", &["--replay", ".toml"]);
    folder.refuses("sim --half 86400 --replay b.replay", &["--replay", "--half"]);
}
