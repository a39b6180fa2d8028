//! Watch bots play two short halves at twice real speed, and read the goals as messages.

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::referee::Event;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, RoboSoccerPlugins))
        .add_systems(Startup, spawn_match)
        .add_systems(Update, announce_goals)
        .run()
}

fn spawn_match(mut commands: Commands) -> Result {
    let settings = MatchSettings { half: Some(180.0), shootout: true, ..default() };
    commands.spawn((Match::new(settings)?, Pace::at_speed(2.0), Venue));
    Ok(())
}

fn announce_goals(mut events: MessageReader<MatchEvent>) {
    for MatchEvent { seconds, event, .. } in events.read() {
        if let Event::Goal { team, .. } = event {
            info!("{team} scored after {seconds:.0} s");
        }
    }
}
