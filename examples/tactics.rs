//! Watch fear change a team. Red is two goals down with two minutes left, and Blue is cautious by nature.
//! The carpet shows Red's blended strategy. Click a blue robot to see Blue's.

use bevy::prelude::*;
use bevy_robosoccer::core::{RobotStart, Start};
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, RoboSoccerPlugins))
        .insert_resource(Inspected { layer: Layer::Tactics, ..default() })
        .add_systems(Startup, spawn_match)
        .add_observer(inspect_red_two)
        .run()
}

fn spawn_match(mut commands: Commands) -> Result {
    // Home defends the +x end in the second half.
    let places = [(1, 2.45, 0.0), (2, 0.5, 0.0), (3, 1.1, 0.7), (4, 1.5, -0.5)];
    let robots = [(Team::Home, 1.0, std::f32::consts::PI), (Team::Away, -1.0, 0.0)].into_iter().flat_map(
        |(team, end, heading)| {
            places.map(|(number, x, y)| RobotStart { team, number, pose: [end * x, end * y, heading] })
        },
    );
    let start = Start { robots: robots.collect(), score: [0, 2], half: Some(2), remaining: Some(120.0), ..default() };
    let mut settings = MatchSettings { half: Some(180.0), start: Some(start), ..default() };
    settings.away.personality = "cautious".into();
    commands.spawn((Match::new(settings)?, Venue));
    Ok(())
}

fn inspect_red_two(added: On<Add<RobotId>>, ids: Query<&RobotId>, mut inspected: ResMut<Inspected>) {
    if ids.get(added.entity) == Ok(&RobotId { team: Team::Home, number: 2 }) {
        inspected.robot = Some(added.entity);
    }
}
