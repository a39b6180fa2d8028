//! Fear, strategies, roles, paths and actions.

mod data;
mod fear;
mod planner;
mod roles;
mod scenes;
mod shots;
mod strategies;

use bevy_robosoccer::core::{RobotStart, Start};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::referee::{Event, TickEvents};
use bevy_robosoccer::world::RobotBody;

/// An `emotional` home team against idlers, with every rule on.
fn scene(robots: &[RobotStart], ball: [f32; 2]) -> MatchSettings {
    let mut start = Start { robots: robots.into(), ..Start::default() };
    start.ball.position = [ball[0], ball[1], 0.0];
    let mut settings = MatchSettings { start: Some(start), ..MatchSettings::default() };
    settings.away.bot = "idle".into();
    settings
}

fn home(number: u8, pose: [f32; 3]) -> RobotStart {
    RobotStart { team: Team::Home, number, pose }
}

fn away(number: u8, pose: [f32; 3]) -> RobotStart {
    RobotStart { team: Team::Away, number, pose }
}

fn play(settings: MatchSettings) -> Simulation {
    Simulation::new(Match::new(settings).unwrap()).unwrap()
}

fn of_home<C: bevy_ecs::component::Component>(simulation: &Simulation, number: u8) -> &C {
    simulation.get(simulation.robot(RobotId { team: Team::Home, number }).unwrap())
}

fn place_of(simulation: &Simulation, number: u8) -> Xy<bevy_robosoccer::model::frame::Pitch> {
    of_home::<RobotBody>(simulation, number).now.ground_to_pitch().position
}

fn events(simulation: &Simulation) -> &[Event] {
    &simulation.get::<TickEvents>(simulation.entity()).0
}
