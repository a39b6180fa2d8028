//! Runs each match as the app's time passes.

use std::time::{Duration, Instant};

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_time::Time;
use robosoccer_core::{Clock, Pace, run_ticks, set_up_new_matches};
use robosoccer_record::Playback;

/// The budget is looked at after this many ticks.
const BURST: u64 = 8;

/// Sets up new matches, and runs the ticks that each one's [`Pace`] asks for.
pub struct RunnerPlugin;

/// Where in `Update` the matches run. Systems after it see this frame's ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunMatches;

/// The most real time that all ticks may take in a frame. Past it, matches slow down, so that the app never freezes.
///
/// `RoboSoccerPlugins` adds the default to an app that draws. Without it, every tick that is due is run.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct TickBudget(pub Duration);

impl Default for TickBudget {
    fn default() -> Self {
        Self(Duration::from_millis(25))
    }
}

impl Plugin for RunnerPlugin {
    fn build(&self, app: &mut App) {
        let systems = (set_up_new_matches, run_due_ticks.run_if(resource_exists::<Time>));
        app.add_systems(Update, systems.chain().in_set(RunMatches));
    }
}

fn run_due_ticks(world: &mut World, matches: &mut QueryState<(Entity, &mut Pace, &Clock), Without<Playback>>) {
    let seconds = world.resource::<Time>().delta_secs_f64();
    let due = matches.iter_mut(world).map(|(entity, mut pace, clock)| (entity, pace.ticks_due(seconds, clock)));
    let due: Vec<_> = due.filter(|&(_, ticks)| ticks > 0).collect();
    let share = world.get_resource::<TickBudget>().and_then(|budget| budget.0.checked_div(due.len() as u32));
    for (entity, ticks) in due {
        let began = Instant::now();
        for done in (0..ticks).step_by(BURST as usize) {
            run_ticks(world, &[entity], BURST.min(ticks - done));
            if share.is_some_and(|share| began.elapsed() > share) {
                break;
            }
        }
    }
}
