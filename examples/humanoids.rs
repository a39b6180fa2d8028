//! Play in the humanoid league, three a side, with `roles` team-mates against `chaser`.

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins)).add_systems(Startup, spawn_match).run()
}

fn spawn_match(mut commands: Commands) -> Result {
    let mut settings = MatchSettings { size: Some(3), rulebook: "arcade".into(), ..MatchSettings::humanoid() };
    settings.away.bot = "chaser".into();
    commands.spawn((Match::new(settings)?, Venue, children![Person(Team::Home)]));
    Ok(())
}
