//! What is drawn and heard, checked without a renderer or a speaker.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::prelude::*;
use robosoccer_core::{BallStart, Members, Start};
use robosoccer_model::Xyz;
use robosoccer_model::frame::Pitch;
use robosoccer_sim::SavedMatch;
use robosoccer_sound::Sound;
use robosoccer_view::Figure;
use robosoccer_world::{BallBody, RobotBody};

/// The whole game, on frames of this many milliseconds, with assets but nothing to draw them.
pub fn game(frame: u64) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        TransformPlugin,
        bevy::input::InputPlugin,
        RoboSoccerPlugins,
    ));
    app.init_asset::<Mesh>().init_asset::<Image>().init_asset::<StandardMaterial>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(frame)));
    app.finish();
    app
}

pub fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn count<C: Component>(app: &mut App) -> usize {
    app.world_mut().query::<&C>().iter(app.world()).count()
}

fn figure_of(app: &mut App, subject: Entity) -> Entity {
    let mut figures = app.world_mut().query::<(Entity, &Figure)>();
    figures.iter(app.world()).find(|(_, figure)| figure.0 == subject).expect("it is drawn").0
}

fn drawn(app: &App, entity: Entity) -> GlobalTransform {
    *app.world().get(entity).unwrap()
}

pub fn y_up(point: Xyz<Pitch>) -> Vec3 {
    Vec3::new(point.x, point.z, -point.y)
}

fn ball_rolling(position: [f32; 3], velocity: [f32; 3]) -> Match {
    let start = Start { ball: BallStart { position, velocity }, ..default() };
    Match::new(MatchSettings { start: Some(start), ..default() }).unwrap()
}

#[test]
fn two_matches_are_each_drawn_where_their_parents_put_them() {
    let mut app = game(8);
    let places = [
        Transform::IDENTITY,
        Transform::from_xyz(10.0, 2.0, -3.0).with_rotation(Quat::from_euler(EulerRot::YXZ, 1.1, 0.3, 0.0)),
    ];
    let matches = places.map(|place| {
        let parent = app.world_mut().spawn((place, Visibility::default())).id();
        app.world_mut().spawn((Match::default(), ChildOf(parent))).id()
    });
    run(&mut app, 30);
    for (in_match, place) in matches.into_iter().zip(places) {
        let spec = app.world().get::<Match>(in_match).unwrap().robot.clone();
        for robot in app.world().get::<Members>(in_match).unwrap().robots().to_vec() {
            // A frame of one tick exactly ends at the start of the span between two poses.
            let pose = app.world().get::<RobotBody>(robot).unwrap().before;
            let figure = figure_of(&mut app, robot);
            let nose = place * y_up(pose.trunk_to_pitch * Xyz::new(0.1, 0.0, 0.0));
            assert!(drawn(&app, figure).transform_point(Vec3::X * 0.1).distance(nose) < 1e-4);
            for (limb, angles) in spec.limbs.iter().zip(pose.angles) {
                let tip = place * y_up(pose.trunk_to_pitch * limb.tip_position(angles));
                let parts = app.world().get::<Children>(figure).unwrap();
                assert!(
                    parts
                        .iter()
                        .any(|part| drawn(&app, part).transform_point(Vec3::from_array(limb.tip.into())).distance(tip)
                            < 1e-4)
                );
            }
        }
    }
    assert_eq!(count::<Figure>(&mut app), 18);
}

#[test]
fn the_ball_moves_evenly_on_frames_shorter_than_a_tick() {
    let mut app = game(3);
    let in_match = app.world_mut().spawn(ball_rolling([0.0; 3], [1.0, 0.0, 0.0])).id();
    run(&mut app, 10);
    let ball = app.world().get::<Members>(in_match).unwrap().ball();
    let figure = figure_of(&mut app, ball);
    for _ in 0..20 {
        let before = drawn(&app, figure);
        app.update();
        let now = drawn(&app, figure);
        let speed = app.world().get::<BallBody>(ball).unwrap().velocity.x;
        let step = now.translation() - before.translation();
        assert!(step.distance(Vec3::X * speed * 0.003) < 1e-4, "{step}");
        assert!(now.rotation().angle_between(before.rotation()) > 0.05, "it slides");
    }
}

#[test]
fn the_camera_looks_at_a_match_that_is_moved_and_turned() {
    let mut app = game(16);
    let place = Transform::from_xyz(-40.0, 5.0, 7.0).with_rotation(Quat::from_rotation_y(2.0));
    app.world_mut().spawn((ball_rolling([2.0, 1.0, 0.0], [0.0; 3]), place));
    let camera = app.world_mut().spawn(MatchCamera::default()).id();
    let ball = place * Vec3::new(2.0, 0.0, -1.0);
    for mode in [CameraMode::Broadcast, CameraMode::Follow, CameraMode::Free] {
        app.world_mut().get_mut::<MatchCamera>(camera).unwrap().mode = mode;
        run(&mut app, 100);
        let camera = drawn(&app, camera);
        assert!(camera.forward().angle_between(ball - camera.translation()) < 0.3, "{mode:?} misses the ball");
        assert!(camera.up().y > 0.5);
    }
}

#[test]
fn the_one_line_gives_a_match_a_person_a_camera_and_a_light() {
    let mut app = game(16);
    run(&mut app, 3);
    let counts = [
        count::<Match>(&mut app),
        count::<Person>(&mut app),
        count::<Camera>(&mut app),
        count::<DirectionalLight>(&mut app),
    ];
    assert_eq!(counts, [1; 4]);
}

#[test]
fn a_hosts_camera_and_light_replace_ours_whenever_they_come() {
    for frames_before in [0, 5] {
        let mut app = game(16);
        run(&mut app, frames_before);
        let place = Transform::from_xyz(1.0, 2.0, 3.0);
        let camera = app.world_mut().spawn((Camera3d::default(), place)).id();
        app.world_mut().spawn(PointLight::default());
        run(&mut app, 5);
        assert_eq!([count::<Camera>(&mut app), count::<DirectionalLight>(&mut app)], [1, 0]);
        assert_eq!(app.world().get(camera), Some(&place));
    }
}

#[test]
fn the_picture_survives_a_restore_and_a_rematch_and_goes_with_its_match() {
    let mut app = game(16);
    let in_match = app.world_mut().spawn((Match::default(), Venue, children![Person(Team::Home)])).id();
    app.update();
    let saved = SavedMatch::new(app.world_mut(), in_match).unwrap();
    run(&mut app, 5);
    let meshes = count::<Mesh3d>(&mut app);

    assert!(saved.restore(app.world_mut()));
    run(&mut app, 5);
    assert_eq!(count::<Mesh3d>(&mut app), meshes);
    assert!(app.world().get::<GlobalTransform>(in_match).is_some());

    rematch(app.world_mut().entity_mut(in_match));
    run(&mut app, 5);
    assert!(!saved.restore(app.world_mut()));
    assert_eq!(count::<Mesh3d>(&mut app), meshes);
    let ball = app.world().get::<Members>(in_match).unwrap().ball();
    let figure = figure_of(&mut app, ball);
    assert!(drawn(&app, figure).translation().y > 0.04);

    app.world_mut().despawn(in_match);
    run(&mut app, 5);
    assert_eq!([count::<Mesh3d>(&mut app), app.world().resource::<Assets<Mesh>>().len()], [0, 0]);
}

#[test]
fn a_goal_brings_a_cheer_and_each_restart_and_end_a_whistle() {
    let mut app = game(50);
    let start = Start { ball: BallStart { position: [2.4, 0.0, 0.0], velocity: [1.5, 0.0, 0.0] }, ..default() };
    app.world_mut().spawn(Match::new(MatchSettings { start: Some(start), half: Some(1.0), ..default() }).unwrap());
    let mut heard = Vec::new();
    for _ in 0..400 {
        app.update();
        heard.extend(app.world_mut().resource_mut::<Messages<Sound>>().drain());
    }
    use Sound::*;
    assert_eq!(heard, [Cheer, Whistle, LongWhistle, Whistle, LongWhistle]);
}

#[test]
fn each_sound_is_loud_enough_and_neither_clips_nor_clicks() {
    for sound in Sound::ALL {
        let wav = sound.wav();
        let samples: Vec<_> =
            wav[44..].as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes).unsigned_abs()).collect();
        let peak = samples.iter().max().unwrap();
        assert!((3_000..30_000).contains(peak), "{sound:?} peaks at {peak}");
        assert!(samples[0] < 50 && samples[samples.len() - 1] < 50, "{sound:?} clicks");
    }
}
