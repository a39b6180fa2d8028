//! Two matches side by side, each with its own rules, speed and physics. Tab gives the other one the scoreboard.

use std::f32::consts::FRAC_PI_2;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins, plugin)).run()
}

/// The two matches, and a camera that takes in both.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_matches).add_systems(Update, feature_other.run_if(input_just_pressed(KeyCode::Tab)));
}

fn spawn_matches(mut commands: Commands) -> Result {
    let end_on = |x| Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    commands.spawn((Match::new(MatchSettings::default())?, end_on(-2.6)));
    commands.spawn((Match::new(MatchSettings { size: Some(2), ..MatchSettings::arcade() })?, end_on(2.6)));
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 7.0, 6.5).looking_at(Vec3::Z * 0.6, Vec3::Y)));
    Ok(())
}

fn feature_other(mut featured: ResMut<Featured>, matches: Query<Entity, With<Match>>) {
    featured.0 = matches.iter().find(|&in_match| Some(in_match) != featured.0);
}
