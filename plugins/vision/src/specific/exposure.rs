//! Makes an image as bright as those that the colour samples came from.

use robosoccer_core::YCbCr;
use robosoccer_model::ColorClass;

use super::{STRIDE, quantile};
use crate::tints::Paints;

const GAIN: [f32; 2] = [0.7, 8.0];
/// This share of the levels of red, green and blue must stay in range.
const HIGHLIGHT: f32 = 0.999;
/// With less than this share of an image green, all of it is taken for carpet.
const LEAST_CARPET: f32 = 0.1;

/// The carpet is in nearly every image, so it serves as a light meter.
pub fn correct(pixels: &[YCbCr], paints: &Paints) -> Vec<YCbCr> {
    let some = || pixels.iter().step_by(STRIDE).map(|pixel| pixel.channels());
    let is_green = |&[y, cb, cr]: &[u8; 3]| cb < 130 && cr < 128 - y / 12;
    let has_carpet = some().filter(is_green).count() as f32 >= LEAST_CARPET * some().len() as f32;
    let level = quantile(some().filter(|pixel| !has_carpet || is_green(pixel)).map(|[y, ..]| y.max(1)), 0.5);
    let gain =
        paints.usual(ColorClass::Green).zip(level).map_or(1.0, |(usual, level)| usual.brightness() / f32::from(level));
    // A carpet that is darker than the usual one must not wash out what is on it.
    let highlight =
        quantile(pixels.iter().step_by(STRIDE).flat_map(|pixel| pixel.rgb()), HIGHLIGHT).unwrap_or_default();
    let gain = gain.min(f32::from(u8::MAX) / f32::from(highlight)).clamp(GAIN[0], GAIN[1]);
    let table =
        |zero: f32| -> [u8; 256] { std::array::from_fn(|level| (zero + (level as f32 - zero) * gain + 0.5) as u8) };
    let (luma, chroma) = (table(0.0), table(128.0));
    let correct = |[y, cb, cr]: [usize; 3]| YCbCr::new([luma[y], chroma[cb], chroma[cr]]);
    pixels.iter().map(|pixel| correct(pixel.channels().map(usize::from))).collect()
}
