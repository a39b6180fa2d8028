//! Runs each match as the app's time passes.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use robosoccer_core::{Clock, Pace, run_ticks, set_up_new_matches};

/// Sets up new matches, and runs the ticks that each one's [`Pace`] asks for.
pub struct RunnerPlugin;

/// Where in `Update` the matches run. Systems after it see this frame's ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunMatches;

impl Plugin for RunnerPlugin {
    fn build(&self, app: &mut App) {
        let systems = (set_up_new_matches, run_due_ticks.run_if(resource_exists::<Time>));
        app.add_systems(Update, systems.chain().in_set(RunMatches));
    }
}

fn run_due_ticks(world: &mut World, matches: &mut QueryState<(Entity, &mut Pace, &Clock)>) {
    let seconds = world.resource::<Time>().delta_secs_f64();
    let due: Vec<_> =
        matches.iter_mut(world).map(|(entity, mut pace, clock)| (entity, pace.ticks_due(seconds, clock))).collect();
    for (entity, ticks) in due.into_iter().filter(|&(_, ticks)| ticks > 0) {
        run_ticks(world, &[entity], ticks);
    }
}
