//! Edges by Sobel's operator, and the thin outlines that they make.

use image::imageops::crop_imm;
use image::{GrayImage, Luma};
use imageproc::contrast::{ThresholdType, equalize_histogram, threshold};
use imageproc::distance_transform::{Norm, distance_transform};
use imageproc::gradients::sobel_gradients;
use imageproc::map::map_subpixels;
use imageproc::morphology::{Mask, dilate, erode, grayscale_dilate};
use robosoccer_core::YCbCr;
use robosoccer_model::Spot;

use super::{STRIDE, quantile};

/// The strength of an image's median gradient, which is mostly noise, and the least strength in an outline.
const USUAL: f32 = 16.0;
const OUTLINE: u8 = 40;
/// Even a drawing is taken to have this much of a gradient.
const LEAST_GRADIENT: u16 = 16;

/// Where the brightness of an image changes.
pub struct Edges {
    /// How far each pixel's gradient stands out from the noise.
    pub strength: GrayImage,
}

impl Edges {
    /// From the Y of an image whose rows have this width, once its histogram is equalized.
    pub fn new(pixels: &[YCbCr], width: usize) -> Self {
        let luma = |x: u32, y: u32| Luma([pixels[y as usize * width + x as usize].channels()[0]]);
        let grey = GrayImage::from_fn(width as u32, (pixels.len() / width) as u32, luma);
        let gradients = sobel_gradients(&equalize_histogram(&grey));
        let usual = quantile(gradients.iter().step_by(STRIDE).copied(), 0.5).unwrap_or_default().max(LEAST_GRADIENT);
        let scale = USUAL / f32::from(usual);
        Self { strength: map_subpixels(&gradients, |gradient| (f32::from(gradient) * scale) as u8) }
    }

    /// The middles of the strong edges inside a box. Dilation and erosion close their gaps, and their skeleton is what is left.
    pub fn outlines(&self, [low, high]: [Spot; 2]) -> Vec<Spot> {
        let ([left, top], [right, bottom]) = ([low.x as u32, low.y as u32], [high.x as u32, high.y as u32]);
        let part =
            crop_imm(&self.strength, left, top, right.saturating_sub(left), bottom.saturating_sub(top)).to_image();
        if part.is_empty() {
            return Vec::new();
        }
        let closed = erode(&dilate(&threshold(&part, OUTLINE, ThresholdType::Binary), Norm::L1, 1), Norm::L1, 1);
        let depths = distance_transform(&threshold(&closed, 0, ThresholdType::BinaryInverted), Norm::L1);
        let deepest = grayscale_dilate(&depths, &Mask::diamond(1));
        let skeleton =
            depths.enumerate_pixels().filter(|&(x, y, &depth)| depth != Luma([0]) && depth == deepest[(x, y)]);
        skeleton.map(|(x, y, _)| Spot::new((left + x) as f32 + 0.5, (top + y) as f32 + 0.5)).collect()
    }
}
