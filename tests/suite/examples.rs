//! Each example's own plugin, run with no window.

#[expect(dead_code, reason = "its main")]
#[path = "../../examples/custom_bot.rs"]
mod custom_bot;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/custom_localizer.rs"]
mod custom_localizer;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/own_models.rs"]
mod own_models;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/own_scene.rs"]
mod own_scene;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/snapshot.rs"]
mod snapshot;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/two_pitches.rs"]
mod two_pitches;

use std::any::{TypeId, type_name};
use std::time::Duration;

use bevy::app::Plugins;
use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;
use bevy::reflect::TypeRegistry;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use bevy_robosoccer::prelude::*;
use leafwing_input_manager::prelude::*;
use own_scene::{Commentary, Order};
use robosoccer_core::{BallStart, RobotStart, Start};
use robosoccer_game::Menu;
use robosoccer_input::Driven;

use crate::view::{run, y_up};

const FRAMES_A_SECOND: u32 = 25;

/// An app after its first frames, with assets but nothing to draw them.
fn started<M>(plugins: impl Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, bevy::input::InputPlugin));
    app.init_asset::<Mesh>().init_asset::<Image>().init_asset::<StandardMaterial>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FRAMES_A_SECOND));
    app.add_plugins(plugins).finish();
    run(&mut app, 3);
    app
}

fn all<F: QueryFilter>(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, F>().iter(app.world()).collect()
}

fn the<C: Component>(app: &mut App) -> Entity {
    app.world_mut().query_filtered::<Entity, With<C>>().single(app.world()).unwrap()
}

fn get<C: Component>(app: &App, entity: Entity) -> &C {
    app.world().get(entity).unwrap()
}

fn tap(app: &mut App, key: KeyCode) {
    key.press(app.world_mut());
    key.release(app.world_mut());
    app.update();
}

fn hold(app: &mut App, key: KeyCode, seconds: f32) {
    key.press(app.world_mut());
    run(app, (seconds * FRAMES_A_SECOND as f32) as u32);
    key.release(app.world_mut());
    app.update();
}

fn order(app: &mut App, order: Order) {
    app.world_mut().write_message(order);
    run(app, 2);
}

fn scene() -> App {
    started((own_scene::host, own_scene::soccer))
}

fn scene_in_both_orders() -> [App; 2] {
    [scene(), started((own_scene::soccer, own_scene::host))]
}

/// Swaps the scene's match for one that starts from a situation, and gives its ball.
fn stage(app: &mut App, start: Start, place: Transform) -> Entity {
    order(app, Order::Despawn);
    app.world_mut().spawn((Match::new(MatchSettings { start: Some(start), ..default() }).unwrap(), place));
    run(app, 2);
    the::<Ball>(app)
}

#[test]
fn own_scene_keeps_its_camera_light_and_bodies_and_starts_pauses_and_restarts_the_match() {
    for mut app in scene_in_both_orders() {
        let (in_match, first_ball) = (the::<Match>(&mut app), the::<Ball>(&mut app));
        let seconds = |app: &App| get::<Clock>(app, in_match).seconds();
        run(&mut app, 2 * FRAMES_A_SECOND);
        order(&mut app, Order::Pause);
        let paused_at = seconds(&app);
        run(&mut app, FRAMES_A_SECOND);
        assert!(paused_at > 1.9 && seconds(&app) == paused_at);
        order(&mut app, Order::Start);
        assert!(seconds(&app) > paused_at);
        order(&mut app, Order::Restart);
        assert!(seconds(&app) < 0.1 && the::<Ball>(&mut app) != first_ball);

        let (camera, light) = (the::<Camera>(&mut app), the::<DirectionalLight>(&mut app));
        assert!(app.world().get::<MatchCamera>(camera).is_none());
        assert_eq!(get::<DirectionalLight>(&app, light).illuminance, 4000.0);
        let cartons = all::<(With<RigidBody>, Without<Guest>)>(&mut app);
        let lowest = cartons.iter().map(|&carton| get::<Transform>(&app, carton).translation.y).fold(9.0, f32::min);
        assert!((lowest - 0.13).abs() < 0.02, "the lowest carton is at {lowest} m");
    }
}

#[test]
fn own_scene_drives_a_robot_by_its_own_actions() {
    for mut app in scene_in_both_orders() {
        let robots = vec![RobotStart { team: Team::Home, number: 2, pose: [-1.2, 0.0, 0.0] }];
        let ball = stage(&mut app, Start { robots, ..default() }, Transform::IDENTITY);
        let robot = the::<RobotId>(&mut app);
        let x = |app: &App| get::<RobotBody>(app, robot).now.ground_to_pitch().position.x;
        run(&mut app, 2 * FRAMES_A_SECOND);
        assert!((x(&app) + 1.2).abs() < 0.05, "its bot walked it to {}", x(&app));
        hold(&mut app, KeyCode::ArrowUp, 2.0);
        assert!(x(&app) > -0.7, "it walked to {}", x(&app));
        hold(&mut app, KeyCode::Space, 6.0);
        assert!(get::<BallBody>(&app, ball).now.position.x > 1.0);
    }
}

#[test]
fn own_scene_hears_of_a_goal_and_the_final_whistle() {
    for mut app in scene_in_both_orders() {
        let ball = BallStart { position: [-2.4, 0.0, 0.0], velocity: [-1.5, 0.0, 0.0] };
        stage(&mut app, Start { ball, half: Some(2), remaining: Some(1.0), ..default() }, Transform::IDENTITY);
        run(&mut app, 8 * FRAMES_A_SECOND);
        assert_eq!(app.world().resource::<Commentary>().0, ["Goal for home!", "Full time."]);
    }
}

#[test]
fn own_scenes_character_knocks_the_ball_wherever_the_match_is() {
    let moved = Transform::from_xyz(0.0, 0.0, 1.0).with_rotation(Quat::from_rotation_y(2.0));
    for place in [Transform::IDENTITY, moved] {
        let mut app = scene();
        let ball = stage(&mut app, Start::default(), place);
        let ball_in_world = |app: &App| place * y_up(get::<BallBody>(app, ball).now.position);
        hold(&mut app, KeyCode::KeyW, (2.4 - place.translation.z) / 1.5);
        assert!(ball_in_world(&app).xz().distance(place.translation.xz()) < 1e-3, "it is not there yet");
        hold(&mut app, KeyCode::KeyW, 0.25);
        run(&mut app, FRAMES_A_SECOND / 2);
        let rolled = ball_in_world(&app) - place.translation;
        assert!(rolled.z < -0.5 && rolled.x.abs() < 0.2 && rolled.y < 0.1, "it rolled by {rolled}");
    }
}

#[test]
fn a_guest_stops_the_ball_until_it_is_despawned() {
    for is_despawned in [false, true] {
        let mut app = scene();
        let ball = BallStart { position: [-1.0, 0.0, 0.0], velocity: [1.5, 0.0, 0.0] };
        let ball = stage(&mut app, Start { ball, ..default() }, Transform::IDENTITY);
        let character = the::<Guest>(&mut app);
        app.world_mut().entity_mut(character).insert(Transform::from_xyz(0.0, 0.25, 0.0));
        run(&mut app, 3);
        if is_despawned {
            app.world_mut().despawn(character);
        }
        run(&mut app, 2 * FRAMES_A_SECOND);
        assert_eq!(get::<BallBody>(&app, ball).now.position.x > 0.0, is_despawned);
    }
}

#[test]
fn a_new_guest_is_never_anywhere_but_in_its_place() {
    let mut app = scene();
    let ball = stage(&mut app, Start::default(), Transform::IDENTITY);
    app.world_mut().spawn((Guest(Collider::ball(0.1)), Transform::from_xyz(0.4, 0.1, 0.0)));
    run(&mut app, 10);
    let position = get::<BallBody>(&app, ball).now.position;
    assert!(position.xy().length() < 1e-3, "the ball is at {position:?}");
}

#[test]
fn own_scene_despawns_the_match_with_nothing_left_behind() {
    for mut app in scene_in_both_orders() {
        let mut play_and_despawn = || {
            order(&mut app, Order::Start);
            order(&mut app, Order::Restart);
            assert!(all::<With<Mesh3d>>(&mut app).len() > 40);
            order(&mut app, Order::Despawn);
            run(&mut app, 3);
            let meshes = (all::<With<Mesh3d>>(&mut app).len(), app.world().resource::<Assets<Mesh>>().len());
            assert_eq!(meshes, (5, 3), "only the floor, the cartons and the character are left");
            app.world().entities().count_spawned()
        };
        // The first match also makes what Bevy caches for all of them.
        assert_eq!(play_and_despawn(), play_and_despawn());
    }
}

#[test]
fn two_pitches_lie_apart_run_at_their_own_speeds_and_take_turns_on_the_scoreboard() {
    let mut app = started((RoboSoccerPlugins, two_pitches::plugin));
    run(&mut app, 2 * FRAMES_A_SECOND);
    let mut matches = all::<With<Match>>(&mut app);
    matches.sort_by_key(|&in_match| get::<Members>(&app, in_match).robots().len());
    let [arcade, league] = matches[..] else { panic!("there are {} matches", matches.len()) };
    let seconds = |in_match| get::<Clock>(&app, in_match).seconds();
    assert!(seconds(league) > 2.0 && (seconds(arcade) - 2.0 * seconds(league)).abs() < 0.02);
    let on_the_left = |part: &Entity| get::<GlobalTransform>(&app, *part).translation().x < 0.0;
    let parts =
        app.world().try_query::<(Entity, &Part)>().unwrap().iter(app.world()).map(|(part, _)| part).collect::<Vec<_>>();
    assert_eq!((parts.iter().copied().filter(on_the_left).count(), parts.len()), (8 * 11 + 1, 12 * 11 + 2));

    let first = app.world().resource::<Featured>().0;
    tap(&mut app, KeyCode::Tab);
    let second = app.world().resource::<Featured>().0;
    assert!(first.is_some() && second.is_some() && first != second);
}

fn simulate(plugin: fn(&mut App), settings: MatchSettings) -> Simulation {
    let mut app = App::new();
    app.add_plugins((SimulationPlugins, plugin));
    Simulation::in_app(app, Match::new(settings).unwrap()).unwrap()
}

fn shy_against_idle() -> MatchSettings {
    let mut settings = MatchSettings { size: Some(3), half: Some(60.0), ..default() };
    (settings.home.bot, settings.away.bot) = ("shy".into(), "idle".into());
    settings
}

#[test]
fn custom_bot_is_under_forty_lines_and_beats_idle() {
    assert!(include_str!("../../examples/custom_bot.rs").lines().count() < 40);
    let mut simulation = simulate(custom_bot::plugin, shy_against_idle());
    simulation.run_to_end();
    assert!(simulation.game().lead(Team::Home) > 0, "{:?}", simulation.game().score);
}

#[test]
fn custom_bot_gives_way_by_radio_and_sketches_its_aim() {
    for (on, notes) in [(true, ["Yours", "Mine"]), (false, ["Mine", "Mine"])] {
        let robots = [(2, [-1.5, 0.5, 0.0]), (3, [-0.9, 0.0, 0.0])];
        let robots = robots.map(|(number, pose)| RobotStart { team: Team::Home, number, pose }).into();
        let mut settings = MatchSettings { start: Some(Start { robots, ..default() }), ..shy_against_idle() };
        settings.home.radio.on = on;
        let mut simulation = simulate(custom_bot::plugin, settings);
        simulation.run_for(2.0);
        for (&robot, note) in simulation.robots().iter().zip(notes) {
            let sketch = simulation.get::<Sketch>(robot);
            assert_eq!((&*sketch.note, simulation.get::<Intent>(robot).shoot.is_some()), (note, note == "Mine"));
            let aim = simulation.get::<RobotBody>(robot).now.ground_to_pitch() * sketch.lines[0][1];
            assert!(aim.distance(Xy::new(2.7, 0.0)) < 1.0, "it aims at {aim:?}");
        }
    }
}

#[test]
fn custom_bot_is_an_opponent_in_the_menu() {
    let mut app = started((RoboSoccerPlugins, custom_bot::plugin, GamePlugin { folder: None, ..default() }));
    run(&mut app, FRAMES_A_SECOND);
    [KeyCode::ArrowDown, KeyCode::Enter, KeyCode::ArrowDown].into_iter().for_each(|key| tap(&mut app, key));
    let is_offered = (0..4).any(|_| {
        tap(&mut app, KeyCode::ArrowRight);
        app.world().resource::<Menu>().rows().any(|row| row == ("Opponent", "Shy"))
    });
    assert!(is_offered);
    [KeyCode::ArrowUp, KeyCode::Enter].into_iter().for_each(|key| tap(&mut app, key));
    run(&mut app, 2);
    let in_match = the::<Match>(&mut app);
    assert_eq!(get::<Match>(&app, in_match).settings.away.bot, "shy");
}

#[test]
fn custom_localizer_keeps_the_built_in_bot_on_its_map_well_enough_to_score() {
    let mut settings = MatchSettings { size: Some(2), ..default() };
    (settings.home.localizer, settings.away.bot) = ("fit".into(), "idle".into());
    let mut simulation = simulate(custom_localizer::plugin, settings);
    let robot = simulation.robot(RobotId { team: Team::Home, number: 2 }).unwrap();
    let mut errors = Vec::new();
    for _ in 0..90 {
        simulation.run_for(1.0);
        let believed = simulation.get::<PoseBelief>(robot).estimate.ground_to_pitch.position;
        errors.push(believed.distance(simulation.get::<RobotBody>(robot).now.ground_to_pitch().position));
    }
    errors.sort_by(f32::total_cmp);
    assert_eq!(simulation.get::<PoseBelief>(robot).estimate.spread, 0.15, "the estimate is not the example's");
    assert!(errors[45] < 0.25, "the median error is {} m", errors[45]);
    assert!(simulation.game().lead(Team::Home) > 0, "{:?}", simulation.game().score);
}

#[test]
fn own_models_are_the_only_ones_on_the_robots_and_move_with_them_even_after_a_rematch() {
    let mut app = started((RoboSoccerPlugins, own_models::plugin));
    let in_match = the::<Match>(&mut app);
    rematch(app.world_mut().entity_mut(in_match));
    run(&mut app, 5 * FRAMES_A_SECOND);
    let parts = all::<With<Part>>(&mut app);
    assert_eq!(parts.len(), 8 * 11 + 1);
    for part in parts {
        let mesh = app.world().resource::<Assets<Mesh>>().get(get::<Mesh3d>(&app, part)).unwrap();
        assert!(mesh.count_vertices() == 24 || get::<Part>(&app, part) == &Part::Ball, "it is no block");
        let mut children = app.world().get::<Children>(part).into_iter().flatten();
        assert!(children.all(|&child| app.world().get::<Part>(child).is_some()), "a model of ours hangs on it");
        if let Part::Trunk(id) = get(&app, part) {
            let robots = get::<Members>(&app, in_match).robots();
            let robot = robots.iter().find(|&&robot| get::<RobotId>(&app, robot) == id).unwrap();
            let trunk = y_up(get::<RobotBody>(&app, *robot).now.trunk_to_pitch.position());
            assert!(get::<GlobalTransform>(&app, part).translation().distance(trunk) < 0.01);
        }
    }
}

#[test]
fn snapshot_goes_the_same_way_again_unless_the_person_does_otherwise() {
    let mut app = started((RoboSoccerPlugins, snapshot::plugin));
    let in_match = the::<Match>(&mut app);
    run(&mut app, 3 * FRAMES_A_SECOND);
    let before_rewind = get::<Clock>(&app, in_match).seconds();
    tap(&mut app, KeyCode::F9);
    assert!(get::<Clock>(&app, in_match).seconds() < before_rewind, "the kick-off was not saved");

    let attempt = |app: &mut App, first: KeyCode, held: KeyCode| {
        tap(app, first);
        hold(app, held, 1.0);
        let robot = the::<Driven>(app);
        (*get::<Clock>(app, in_match), get::<RobotBody>(app, robot).clone())
    };
    let first = attempt(&mut app, KeyCode::F5, KeyCode::KeyW);
    let other = attempt(&mut app, KeyCode::F9, KeyCode::KeyS);
    assert_eq!(other.0, first.0);
    assert!(other.1.now.ground_to_pitch().position.distance(first.1.now.ground_to_pitch().position) > 0.3);
    let entities = app.world().entities().count_spawned();
    let [once, again] = [(); 2].map(|()| attempt(&mut app, KeyCode::F9, KeyCode::KeyZ));
    assert_eq!(once, again);
    tap(&mut app, KeyCode::F5);
    assert_eq!(app.world().entities().count_spawned(), entities, "the older moment was not freed");
}

#[test]
fn a_rewind_leaves_a_match_where_its_host_has_moved_it() {
    let mut app = started((RoboSoccerPlugins, snapshot::plugin));
    let in_match = the::<Match>(&mut app);
    tap(&mut app, KeyCode::F5);
    app.world_mut().entity_mut(in_match).insert(Transform::from_xyz(5.0, 0.0, 0.0));
    run(&mut app, 2);
    tap(&mut app, KeyCode::F9);
    assert_eq!(get::<GlobalTransform>(&app, in_match).translation().x, 5.0);
}

#[test]
fn public_components_resources_and_settings_are_reflected() {
    use bevy_robosoccer::{behavior, core, localization, referee, sensors, tactics, view, world};
    macro_rules! types {
        ($($name:ty),*) => { [$((TypeId::of::<$name>(), type_name::<$name>())),*] };
    }
    let mut registry = TypeRegistry::new();
    registry.register_derived_types();
    let components = types! {
        Match, Clock, Pace, GameState, Members, InMatch, Ball, RobotId, Intent, Percepts, Odometry, BallBelief,
        PoseBelief, WorldModel, Radio, Sketch, SkillReport, BallBody, RobotBody, Guest, Statistics, Person, Driven,
        MatchCamera, OwnModels, Part, Venue, core::Conditions, core::Penalty, core::Readings, core::MotorRequest,
        behavior::Chaser, behavior::Emotional, behavior::Idle, localization::Navigator, referee::TickEvents,
        sensors::Airwaves, tactics::Emotion, view::Figure, view::Marker, world::Contacts, world::Physics
    };
    let resources = types! { Featured, Inspected, Captured, Panels, TickBudget, view::Quality, view::RobotsEyes };
    let settings = types! { MatchSettings, core::TeamSettings, core::Noise, core::RuleSwitches, Start, MatchEvent };
    let missing = components.iter().filter(|(id, _)| registry.get_type_data::<ReflectComponent>(*id).is_none());
    let missing =
        missing.chain(resources.iter().filter(|(id, _)| registry.get_type_data::<ReflectResource>(*id).is_none()));
    let missing = missing.chain(settings.iter().filter(|(id, _)| !registry.contains(*id)));
    assert_eq!(missing.map(|(_, name)| *name).collect::<Vec<_>>(), [""; 0]);

    let mut settings = MatchSettings::default();
    *settings.path_mut::<String>("away.bot").unwrap() = "idle".into();
    assert_eq!(settings.away.bot, "idle");
}
