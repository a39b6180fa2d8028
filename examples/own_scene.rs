//! A match in a scene that has its own camera, light, Rapier bodies, egui window and leafwing actions.
//! W A S D walk your character, which knocks the ball. The arrows drive red 2, and holding Space kicks.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_rapier3d::prelude::*;
use bevy_robosoccer::prelude::*;
use leafwing_input_manager::prelude::*;

const DRIVEN: RobotId = RobotId { team: Team::Home, number: 2 };

fn main() -> AppExit {
    // `host` and `soccer` can come in either order.
    App::new().add_plugins((DefaultPlugins, EguiPlugin::default(), host, soccer)).run()
}

/// Our plugins, less the match and the keys that they would bring.
pub fn soccer(app: &mut App) {
    app.add_plugins(RoboSoccerPlugins.build().disable::<DefaultMatchPlugin>().disable::<ViewerControlsPlugin>())
        .insert_resource(Panels { help: false, pause: false, ..default() });
}

/// All that is the host's own.
pub fn host(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default(), InputManagerPlugin::<Action>::default()))
        .add_message::<Order>()
        .init_resource::<Commentary>()
        .add_systems(Startup, build_scene)
        .add_systems(Update, (stroll, obey.before(RunMatches), commentate.after(RunMatches)))
        .add_systems(Tick, drive.in_set(Stage::Drive))
        .add_systems(EguiPrimaryContextPass, show_window);
}

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
enum Action {
    #[actionlike(DualAxis)]
    Stroll,
    #[actionlike(DualAxis)]
    Drive,
    Kick,
}

/// A button of the window.
#[derive(Message, Clone, Copy, Debug)]
pub enum Order {
    /// Spawn a match, or go on with it.
    Start,
    /// Hold it still.
    Pause,
    /// Begin it again.
    Restart,
    /// Take it out of the scene.
    Despawn,
}

/// What the window says of the match.
#[derive(Resource, Default)]
pub struct Commentary(pub Vec<String>);

fn build_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut orders: MessageWriter<Order>,
) {
    let mut model = |mesh: Mesh, color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 4.5, 6.0).looking_at(Vec3::Z * 0.4, Vec3::Y)));
    commands.spawn((
        DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(vec3(0.4, -1.0, -0.5), Vec3::Y),
    ));
    let floor = model(Cuboid::new(12.0, 0.2, 9.0).into(), Color::srgb(0.55, 0.5, 0.42));
    commands.spawn((floor, Collider::cuboid(6.0, 0.1, 4.5), Transform::from_xyz(0.0, -0.12, 0.0)));
    let carton = model(Cuboid::from_length(0.3).into(), Color::srgb(0.7, 0.45, 0.2));
    for y in [0.5, 1.0, 1.5] {
        let body = (RigidBody::Dynamic, Collider::cuboid(0.15, 0.15, 0.15));
        commands.spawn((carton.clone(), body, Transform::from_xyz(2.0, y, 2.7)));
    }
    let shape = Collider::cylinder(0.25, 0.12);
    commands.spawn((
        model(Cylinder::new(0.12, 0.5).into(), Color::srgb(0.6, 0.3, 0.8)),
        Transform::from_xyz(0.0, 0.25, 2.7),
        // A match has physics of its own, so the collider meets the cartons and the guest meets the ball.
        (RigidBody::KinematicPositionBased, shape.clone(), Guest(shape)),
        InputMap::new([(Action::Kick, KeyCode::Space)])
            .with_dual_axis(Action::Stroll, VirtualDPad::wasd())
            .with_dual_axis(Action::Drive, VirtualDPad::arrow_keys()),
    ));
    orders.write(Order::Start);
}

fn stroll(time: Res<Time>, character: Single<(&ActionState<Action>, &mut Transform)>) {
    let (actions, mut transform) = character.into_inner();
    let step = actions.axis_pair(&Action::Stroll).clamp_length_max(1.0) * 1.5 * time.delta_secs();
    transform.translation += vec3(step.x, 0.0, -step.y);
}

/// Bots have decided by `Stage::Drive`, so this has the last word.
fn drive(actions: Single<&ActionState<Action>>, mut robots: Query<(&RobotId, &mut Intent)>) {
    let stick = actions.axis_pair(&Action::Drive);
    for (_, mut intent) in robots.iter_mut().filter(|(id, _)| **id == DRIVEN) {
        *intent = Intent {
            shoot: actions.pressed(&Action::Kick).then_some(Shoot { direction: 0.0, power: 1.0 }),
            walk: (stick != Vec2::ZERO).then_some(Walk::new(0.4 * stick.y, 0.0, -2.0 * stick.x)),
            look: Some(Look::Ball),
            ..default()
        };
    }
}

fn obey(mut commands: Commands, mut orders: MessageReader<Order>, mut matches: Query<(Entity, &mut Pace)>) -> Result {
    let Some(order) = orders.read().last() else { return Ok(()) };
    match (order, matches.single_mut().ok()) {
        (Order::Start, None) => {
            _ = commands.spawn(Match::new(MatchSettings { size: Some(2), half: Some(60.0), ..default() })?)
        }
        (Order::Start, Some((_, mut pace))) => pace.paused = false,
        (Order::Pause, Some((_, mut pace))) => pace.paused = true,
        (Order::Restart, Some((in_match, _))) => _ = commands.entity(in_match).queue(rematch),
        (Order::Despawn, Some((in_match, _))) => commands.entity(in_match).despawn(),
        (_, None) => {}
    }
    Ok(())
}

fn commentate(mut events: MessageReader<MatchEvent>, mut commentary: ResMut<Commentary>) {
    commentary.0.extend(events.read().filter_map(|message| match message.event {
        Happening::Goal { team, .. } => Some(format!("Goal for {team}!")),
        Happening::FullTime => Some("Full time.".into()),
        _ => None,
    }));
}

fn show_window(mut contexts: EguiContexts, commentary: Res<Commentary>, mut orders: MessageWriter<Order>) -> Result {
    egui::Window::new("My game").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            let buttons = [Order::Start, Order::Pause, Order::Restart, Order::Despawn];
            orders.write_batch(buttons.into_iter().filter(|order| ui.button(format!("{order:?}")).clicked()));
        });
        ui.label("W A S D: walk. Arrows and Space: red 2.");
        commentary.0.iter().for_each(|line| _ = ui.label(line));
    });
    Ok(())
}
