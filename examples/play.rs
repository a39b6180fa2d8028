//! Play for the blue team, two a side, in two short halves.

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins)).add_systems(Startup, spawn_match).run()
}

fn spawn_match(mut commands: Commands) -> Result {
    let settings = MatchSettings { size: Some(2), half: Some(120.0), ..default() };
    commands.spawn((Match::new(settings)?, Venue, children![Person(Team::Away)]));
    Ok(())
}
