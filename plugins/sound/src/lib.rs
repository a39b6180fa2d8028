//! The sounds of the [`Featured`] match, all made in code.

#[cfg(feature = "playback")]
mod playback;
mod synthesis;

use bevy::prelude::*;
use robosoccer_core::{GameState, PenaltyReason, Phase};
use robosoccer_referee::{Event, MatchEvent};
use robosoccer_view::Featured;

/// Writes a [`Sound`] for each kick, goal and whistle, and plays it where the build has sound.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.init_resource::<Loudness>();
        app.add_message::<Sound>().add_message::<MatchEvent>().add_systems(PostUpdate, (hear_events, hear_end_of_half));
        #[cfg(feature = "playback")]
        app.add_plugins(playback::plugin);
    }
}

/// How loud the sounds are, from 0 to 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource)]
pub struct Loudness(pub f32);

impl Default for Loudness {
    fn default() -> Self {
        Self(1.0)
    }
}

/// A sound to be played now.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Sound {
    /// A kick-off, a ball out, or a foul.
    Whistle,
    /// The end of a half, or of the match.
    LongWhistle,
    /// A kick.
    Kick,
    /// The crowd, at a goal.
    Cheer,
}

fn hear_events(mut events: MessageReader<MatchEvent>, featured: Res<Featured>, mut sounds: MessageWriter<Sound>) {
    let heard = events.read().filter(|event| Some(event.in_match) == featured.0);
    sounds.write_batch(heard.filter_map(|heard| match heard.event {
        Event::Kick(_) => Some(Sound::Kick),
        Event::Goal { .. } => Some(Sound::Cheer),
        Event::Penalty { reason: PenaltyReason::SittingOut, .. } => None,
        Event::KickOff { .. } | Event::BallOut | Event::DropBall | Event::Penalty { .. } => Some(Sound::Whistle),
        _ => None,
    }));
}

fn hear_end_of_half(
    featured: Res<Featured>,
    games: Query<&GameState>,
    mut sounds: MessageWriter<Sound>,
    mut before: Local<Option<(Entity, u8)>>,
) {
    let now = featured.0.and_then(|entity| {
        let game = games.get(entity).ok()?;
        Some((entity, game.half + u8::from(game.phase == Phase::Finished)))
    });
    if before.zip(now).is_some_and(|(before, now)| now.0 == before.0 && now.1 > before.1) {
        sounds.write(Sound::LongWhistle);
    }
    *before = now;
}
