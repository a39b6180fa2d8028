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

#[test]
fn robots_eyes_draw_what_it_believes_and_nothing_that_it_does_not_know() {
    let mut app = game(16);
    let mut settings = crate::lone::settings([0.0, 0.0, 0.0], [1.0, 0.0]);
    settings.home.bot = "emotional".into();
    settings.start.as_mut().unwrap().robots.push(crate::lone::robot(Team::Away, 2, [-2.0, 0.0, 0.0]));
    let in_match =
        app.world_mut().spawn((Match::new(settings).unwrap(), Pace::paused(), children![Person(Team::Home)])).id();
    run(&mut app, 3);
    let members: Vec<_> = app.world().get::<Members>(in_match).unwrap().iter().collect();
    let believed = robosoccer_core::Believed { position: Xy::new(-1.0, 1.0), reliability: 1.0, ..default() };
    app.world_mut().get_mut::<WorldModel>(members[1]).unwrap().ball = Some(believed);
    for (is_on, ball, opponent) in
        [(true, vec2(-1.0, 1.0), Visibility::Hidden), (false, vec2(1.0, 0.0), Visibility::Inherited)]
    {
        app.insert_resource(robosoccer_view::RobotsEyes(is_on));
        run(&mut app, 2);
        let figures = [members[0], members[2]].map(|member| figure_of(&mut app, member));
        assert!(app.world().get::<Transform>(figures[0]).unwrap().translation.xy().distance(ball) < 0.01);
        assert_eq!(app.world().get::<Visibility>(figures[1]), Some(&opponent));
    }
}

#[test]
fn slow_frames_cost_shadows_and_then_resolution_and_quick_ones_bring_them_back() {
    use robosoccer_view::{Detail, Quality};
    let mut app = game(50);
    app.world_mut().spawn((Match::default(), Pace::paused()));
    let mut after = |millis, frames| {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
        run(&mut app, frames);
        let shadows = app.world_mut().query::<&DirectionalLight>().single(app.world()).unwrap().shadow_maps_enabled;
        (shadows, app.world().resource::<Quality>().detail)
    };
    assert_eq!(after(25, 100), (true, Detail::Full));
    assert_eq!(after(50, 35), (false, Detail::NoShadows));
    assert_eq!(after(16, 750), (true, Detail::Full));
    assert_eq!(after(50, 120).1.resolution(), 0.5);
}

#[test]
fn the_teams_the_ball_and_the_carpet_differ_to_colour_blind_eyes() {
    use bevy::color::color_difference::EuclideanDistance;
    use robosoccer_view::palette::{BALL, person, team};
    // Machado, Oliveira and Fernandes (2009): normal sight, and no red, green or blue cones.
    let eyes = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    let groups = bevy_robosoccer::model::paint::CARPET
        .map(Color::srgb_from_array)
        .map(|carpet| [team(Team::Home), team(Team::Away), BALL, carpet]);
    for (rows, colors) in eyes
        .into_iter()
        .flat_map(|rows| groups.into_iter().chain([[0, 1, 2, 3].map(person)]).map(move |colors| (rows, colors)))
    {
        let seen = colors.map(|color| {
            let light = Mat3::from_cols_array_2d(&rows).transpose() * color.to_linear().to_vec3();
            Oklaba::from(LinearRgba::from_vec3(light.clamp(Vec3::ZERO, Vec3::ONE)))
        });
        for (index, one) in seen.iter().enumerate() {
            assert!(seen[..index].iter().all(|other| one.distance(other) > 0.1), "{index} of {colors:?} to {rows:?}");
        }
    }
}
