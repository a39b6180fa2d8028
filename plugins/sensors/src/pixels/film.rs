//! From the light at the lens to an image: uneven light, dark corners, motion blur and the sensor's noise.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use nalgebra::{Isometry3, Point3};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use robosoccer_core::{Random, YCbCr};
use robosoccer_model::Spot;

use super::canvas::{Canvas, MARGIN};
use super::lanes::{LANES, Lanes, Trio};
use super::light::Light;

/// The standard deviation of the noise in each channel, of 255.
const NOISE: f32 = 2.5;
/// Drawing each pixel's noise would take longer than all the rest, so each row reads this from a random place.
static GRAIN: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let draws = Random::seed_from_u64(0).sample_iter::<f32, _>(StandardNormal);
    draws.take(1 << 14).map(|draw| NOISE * draw).collect()
});
/// A smear is made of copies this many pixels apart, or more if it would take over this many.
const SMEAR_STEP: f32 = 1.2;
const MOST_COPIES: usize = 6;

/// `smear` is how far the image moves while the shutter is open.
#[inline(always)]
pub fn develop<S: Simd>(
    simd: S,
    canvas: &Canvas,
    (light, pitch_to_lens): (&Light, &Isometry3<f32>),
    smear: Spot,
    random: &mut Random,
    pixels: &mut Vec<YCbCr>,
) {
    let ([width, height], shifts) = (canvas.lens.size, shifts(smear));
    let color = light.color * 255.0_f32.powi(2) / shifts.len() as f32;
    let brightest = Trio::splat(simd, (pitch_to_lens * Point3::from(light.brightest)).coords / light.reach);
    let blocks = MARGIN / LANES..(MARGIN + width).div_ceil(LANES);
    let mut sums = [(); 3].map(|()| vec![0.0; blocks.len() * LANES]);
    pixels.resize(width * height + LANES, YCbCr::default());
    for row in 0..height {
        for (sums, plane) in sums.iter_mut().zip(&canvas.planes) {
            sums.fill(0.0);
            for &[right, down] in &shifts {
                let from = canvas.row(row.saturating_add_signed(down).min(height - 1), blocks.clone()).start * LANES;
                for (sum, part) in sums.iter_mut().zip(&plane.as_flattened()[from.saturating_add_signed(right)..]) {
                    *sum += part;
                }
            }
        }
        let grain =
            [(); 3].map(|()| GRAIN[random.random_range(..GRAIN.len() - width - LANES)..].as_chunks::<LANES>().0);
        let out = pixels[row * width..].as_chunks_mut::<LANES>().0;
        let rays = canvas.lefts[blocks.clone()].iter().zip(&canvas.nearness[canvas.row(row, blocks.clone())]);
        for (block, (&lefts, &nearness)) in rays.enumerate() {
            let ray = Trio::rays(simd, lefts, canvas.ups[row]);
            let from_brightest = ray * (light.reach.recip() / Lanes::load_array(simd, nearness)) - brightest;
            // A lens passes light by the fourth power of the cosine of its angle to the axis.
            let gain = 1.0 / ((from_brightest.dot(from_brightest) + 1.0) * ray.dot(ray) * ray.dot(ray));
            let (mut rgb, mut packed) = (ray, u32x8::splat(simd, 0));
            for part in 0..3 {
                rgb.0[part] =
                    (Lanes::load_array(simd, sums[part].as_chunks().0[block]) * color[part] * gain).sqrt().min(255.0);
            }
            for (channel, (weights, offset)) in YCbCr::FROM_RGB.into_iter().enumerate() {
                let level = rgb.dot(Trio::splat(simd, weights.into())) + Lanes::load_array(simd, grain[channel][block]);
                let level: i32x8<S> = (level + (offset + 0.5)).max(0.0).min(255.0).to_int();
                packed |= level.cast_unsigned() << (8 * channel as u32);
            }
            out[block] = packed.to_array().map(YCbCr);
        }
    }
    pixels.truncate(width * height);
}

/// How far right and down each copy is, in whole pixels.
fn shifts(smear: Spot) -> Vec<[isize; 2]> {
    let smear = smear.cap_magnitude(2.0 * MARGIN as f32);
    let copies = ((smear.norm() / SMEAR_STEP).round() as usize).clamp(1, MOST_COPIES);
    let shift = |copy: usize| smear * ((copy as f32 + 0.5) / copies as f32 - 0.5);
    (0..copies).map(|copy| shift(copy).map(|part| part.round() as isize).into()).collect()
}
