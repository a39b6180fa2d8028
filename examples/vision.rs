//! See what a robot sees. Red has only its cameras' pixels to go by, and the inspector shows what it makes of them.

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, RoboSoccerPlugins))
        .add_systems(Startup, spawn_match)
        .add_observer(inspect_red_two)
        .run()
}

fn spawn_match(mut commands: Commands) -> Result {
    let mut settings = MatchSettings::default();
    settings.home.camera = CameraKind::Pixels;
    commands.spawn((Match::new(settings)?, Venue));
    Ok(())
}

fn inspect_red_two(added: On<Add<RobotId>>, ids: Query<&RobotId>, mut inspected: ResMut<Inspected>) {
    if ids.get(added.entity) == Ok(&RobotId { team: Team::Home, number: 2 }) {
        inspected.robot = Some(added.entity);
    }
}
