//! Each sound as a formula.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Sound;

/// Samples in a second.
const RATE: u32 = 22_050;

impl Sound {
    /// Every sound.
    pub const ALL: [Self; 4] = [Self::Whistle, Self::LongWhistle, Self::Kick, Self::Cheer];

    /// The bytes of a WAV file: one channel, of 16 bits.
    pub fn wav(self) -> Vec<u8> {
        let samples = match self {
            Self::Whistle => whistle(0.35),
            Self::LongWhistle => [0.25, 0.25, 0.9].map(whistle).concat(),
            Self::Kick => kick(),
            Self::Cheer => cheer(),
        };
        let data: Vec<_> =
            samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()).collect();
        let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        // Uncompressed, one channel; samples and bytes a second; bytes and bits a sample.
        let format = [[1, 0, 1, 0], RATE.to_le_bytes(), (2 * RATE).to_le_bytes(), [2, 0, 16, 0]].concat();
        chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &data)].concat())
    }
}

/// Samples a function of the seconds since the start, and of white noise.
fn record(seconds: f32, mut wave: impl FnMut(f32, f32) -> f32) -> Vec<f32> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..(seconds * RATE as f32) as u32)
        .map(|index| wave(index as f32 / RATE as f32, random.random_range(-1.0..1.0)))
        .collect()
}

/// Rises from silence, and falls back to it by the `end`, so that nothing clicks.
fn envelope(time: f32, rise: f32, fall: f32, end: f32) -> f32 {
    (time / rise).min((end - time) / fall).clamp(0.0, 1.0).powi(2)
}

/// The pea in a whistle makes it warble.
fn whistle(seconds: f32) -> Vec<f32> {
    record(seconds, |time, breath| {
        let pea = (TAU * 38.0 * time).sin();
        let tone = (TAU * 2700.0 * time + 3.5 * pea).sin() * (0.8 + 0.2 * pea);
        0.18 * (tone + 0.1 * breath) * envelope(time, 0.02, 0.1, seconds)
    })
}

/// A tick of plastic, and a hollow thump whose pitch drops.
fn kick() -> Vec<f32> {
    const SECONDS: f32 = 0.16;
    record(SECONDS, |time, noise| {
        let thump = (TAU * (170.0 * time - 4.0 * (-60.0 * time).exp())).sin() * (-32.0 * time).exp();
        (0.55 * thump + 0.25 * noise * (-250.0 * time).exp()) * envelope(time, 0.001, 0.03, SECONDS)
    })
}

/// A roar of noise in the band of voices, under a rising chord.
fn cheer() -> Vec<f32> {
    const SECONDS: f32 = 2.8;
    const CHORD: [f32; 4] = [392.0, 493.9, 587.3, 784.0];
    let (mut dull, mut duller, mut rumble) = (0.0, 0.0, 0.0);
    record(SECONDS, |time, noise| {
        dull += 0.3 * (noise - dull);
        duller += 0.3 * (dull - duller);
        rumble += 0.06 * (duller - rumble);
        let roar = (duller - rumble) * (0.85 + 0.15 * (TAU * 2.3 * time).sin());
        let notes = CHORD
            .iter()
            .zip([0.0, 0.12, 0.24, 0.36])
            .map(|(pitch, start)| (TAU * pitch * time).sin() * envelope(time - start, 0.02, 1.0, 1.1));
        0.7 * roar * envelope(time, 0.25, 1.8, SECONDS) + 0.09 * notes.sum::<f32>()
    })
}
