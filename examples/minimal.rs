//! A whole match in one line: you and three bots against four bots.

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins)).run();
}
