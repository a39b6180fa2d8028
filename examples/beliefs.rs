//! Watch what a robot believes. Click another to look into it, and drag one to kidnap it.
//! Red localizes by TPDL and blue by particles, and both walk to their kick-off places.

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
    let mut settings = MatchSettings { walk_in: true, ..default() };
    settings.away.localizer = "particles".into();
    commands.spawn((Match::new(settings)?, Venue));
    Ok(())
}

fn inspect_red_two(added: On<Add<RobotId>>, ids: Query<&RobotId>, mut inspected: ResMut<Inspected>) {
    if ids.get(added.entity) == Ok(&RobotId { team: Team::Home, number: 2 }) {
        inspected.robot = Some(added.entity);
    }
}
