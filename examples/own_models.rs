//! Robots made of blocks, and a white ball. A glTF scene for each part would go on in the same way.

use bevy::color::palettes::css::{DEEP_SKY_BLUE, TOMATO, WHITE};
use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins, plugin)).run()
}

/// A match with no models of ours, and the observer that gives it yours.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_match).add_observer(dress);
}

fn spawn_match(mut commands: Commands) {
    commands.spawn((Match::default(), Venue, OwnModels));
    commands.spawn(MatchCamera { mode: CameraMode::Follow, ..default() });
}

fn dress(
    added: On<Add<Part>>,
    parts: Query<&Part>,
    setup: Single<&Match>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let kit = |robot: RobotId| if robot.team == Team::Home { TOMATO } else { DEEP_SKY_BLUE };
    let (mesh, color) = match *parts.get(added.entity)? {
        Part::Ball => (Sphere::new(setup.league.ball.radius).into(), WHITE),
        Part::Trunk(robot) => (block(setup.robot.trunk.shape), kit(robot)),
        Part::Link { robot, limb, link } => (block(setup.robot.limbs[limb].links[link].shape), kit(robot)),
    };
    commands.entity(added.entity).insert((Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::from(color)))));
    Ok(())
}

/// A block that fills the shape which the physics gives a part.
fn block(shape: Shape) -> Mesh {
    match shape {
        Shape::Box { centre, size } => {
            Mesh::from(Cuboid::new(size.x, size.y, size.z)).translated_by(Vec3::from_array(centre.into()))
        }
        Shape::Capsule(rod) => {
            let [from, to] = [rod.from, rod.to].map(|end| Vec3::from_array(end.into()));
            let size = Vec3::Z * from.distance(to) + 2.0 * rod.radius;
            Mesh::from(Cuboid::from_size(size))
                .transformed_by(Transform::from_translation(from.midpoint(to)).looking_at(to, Vec3::Y))
        }
    }
}
