//! Plays each [`Sound`] through Bevy's audio.

use bevy::audio::Volume;
use bevy::prelude::*;

use crate::{Loudness, Sound};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, record.run_if(resource_exists::<Assets<AudioSource>>));
    app.add_systems(Update, play.run_if(resource_exists::<Recordings>));
}

/// In the order of [`Sound::ALL`].
#[derive(Resource)]
struct Recordings([Handle<AudioSource>; Sound::ALL.len()]);

fn record(mut commands: Commands, mut sources: ResMut<Assets<AudioSource>>) {
    commands
        .insert_resource(Recordings(Sound::ALL.map(|sound| sources.add(AudioSource { bytes: sound.wav().into() }))));
}

fn play(
    mut commands: Commands,
    mut sounds: MessageReader<Sound>,
    recordings: Res<Recordings>,
    loudness: Res<Loudness>,
    mut players: Local<[Option<Entity>; Sound::ALL.len()]>,
) {
    for &sound in sounds.read() {
        let player = commands.spawn((
            AudioPlayer::new(recordings.0[sound as usize].clone()),
            PlaybackSettings::DESPAWN.with_volume(Volume::Linear(loudness.0)),
        ));
        let player = player.id();
        // With no audio device a sound never ends, so each one replaces the last of its kind.
        if let Some(last) = players[sound as usize].replace(player) {
            commands.entity(last).try_despawn();
        }
    }
}
