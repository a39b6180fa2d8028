//! Rewind and try it another way. F5 saves the moment, as each kick-off does, and F9 goes back to it.
//! Touch no key, and the match goes exactly as it went before.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins, plugin)).run()
}

/// Saving and rewinding, for the match on show.
pub fn plugin(app: &mut App) {
    let save = save.run_if(kicked_off.or_else(input_just_pressed(KeyCode::F5)));
    let rewind = rewind.run_if(input_just_pressed(KeyCode::F9));
    app.add_systems(Update, (save, rewind).chain().before(RunMatches));
}

#[derive(Resource)]
struct Moment(SavedMatch);

fn kicked_off(mut events: MessageReader<MatchEvent>) -> bool {
    events.read().filter(|message| matches!(message.event, Happening::KickOff { .. })).count() > 0
}

fn save(world: &mut World) {
    if let Some(Moment(older)) = world.remove_resource() {
        older.discard(world);
    }
    if let Some(saved) = world.resource::<Featured>().0.and_then(|in_match| SavedMatch::new(world, in_match)) {
        world.insert_resource(Moment(saved));
    }
}

fn rewind(world: &mut World) {
    if world.try_resource_scope(|world, moment: Mut<Moment>| moment.0.restore(world)) != Some(true) {
        info!("No moment of this match has been saved yet.");
    }
}
