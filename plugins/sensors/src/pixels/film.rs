//! From the light at the lens to an image: uneven light, dark corners, motion blur and the sensor's noise.

use std::sync::LazyLock;

use nalgebra::{Isometry3, Point3};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use robosoccer_core::{Random, YCbCr};
use robosoccer_model::Spot;
use wide::{f32x8, i32x8};

use super::canvas::{Canvas, LANES, MARGIN, ONE, ZERO, dot, splat};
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
pub fn develop(
    canvas: &Canvas,
    (light, pitch_to_lens): (&Light, &Isometry3<f32>),
    smear: Spot,
    random: &mut Random,
    pixels: &mut Vec<YCbCr>,
) {
    let ([width, height], shifts) = (canvas.lens.size, shifts(smear));
    let color = splat(light.color * 255.0_f32.powi(2) / shifts.len() as f32);
    let brightest = splat((pitch_to_lens * Point3::from(light.brightest)).coords / light.reach);
    let blocks = MARGIN / LANES..(MARGIN + width).div_ceil(LANES);
    let mut sums = [(); 3].map(|()| vec![ZERO; blocks.len()]);
    pixels.resize(width * height + LANES, YCbCr::default());
    for row in 0..height {
        for (sums, plane) in sums.iter_mut().zip(&canvas.planes) {
            sums.fill(ZERO);
            for &[right, down] in &shifts {
                let from = canvas.row(row.saturating_add_signed(down).min(height - 1), blocks.clone()).start * LANES;
                let (copy, _) = plane.as_flattened()[from.saturating_add_signed(right)..].as_chunks();
                sums.iter_mut().zip(copy).for_each(|(sum, &block)| *sum += f32x8::from_array(block));
            }
        }
        let grain = [(); 3].map(|()| GRAIN[random.random_range(..GRAIN.len() - width - LANES)..].as_chunks().0);
        let (up, out) = (f32x8::splat(canvas.up(row)), pixels[row * width..].as_chunks_mut::<LANES>().0);
        let rays = canvas.lefts[blocks.clone()].iter().zip(&canvas.nearness[canvas.row(row, blocks.clone())]);
        for (block, (&left, &nearness)) in rays.enumerate() {
            let (ray, ahead) = ([ONE, left, up], f32x8::splat(light.reach.recip()) / nearness);
            let from_brightest = [ahead - brightest[0], left * ahead - brightest[1], up * ahead - brightest[2]];
            // A lens passes light by the fourth power of the cosine of its angle to the axis.
            let gain = ONE / ((ONE + dot(&from_brightest, &from_brightest)) * dot(&ray, &ray) * dot(&ray, &ray));
            let level = |part: usize| (sums[part][block] * color[part] * gain).sqrt().fast_min(f32x8::splat(255.0));
            let rgb = [level(0), level(1), level(2)];
            let channel = |index: usize| {
                let (weights, offset) = YCbCr::FROM_RGB[index];
                let level = dot(&rgb, &splat(weights.into())) + offset + f32x8::from_array(grain[index][block]);
                level.fast_max(ZERO).fast_min(f32x8::splat(255.0)).fast_round_int()
            };
            let packed: i32x8 = channel(0) | channel(1) << 8 | channel(2) << 16;
            out[block] = packed.to_array().map(|pixel| YCbCr(pixel as u32));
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
