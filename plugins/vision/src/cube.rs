//! Colour classes by the nearest sample in CIELAB, worked out beforehand for each cell of the YCbCr cube.

use nalgebra::Vector3;
use palette::{IntoColor, Lab, Srgb};
use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, ColorSamples, Hex};

/// The cube has 32 steps of Y, and 64 each of Cb and Cr.
pub const CELLS: usize = 1 << 17;

/// The class of every colour.
#[derive(Clone)]
pub struct ColorCube(Box<[ColorClass; CELLS]>);

impl ColorCube {
    /// Bakes it from samples.
    pub fn new(colors: &ColorSamples) -> Self {
        let mut samples = labelled(colors);
        samples.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
        let classes = (0..CELLS).map(|cell| {
            let color = lab(middle(cell));
            let [from, to] = [-1.0, 1.0]
                .map(|side| samples.partition_point(|(sample, _)| sample.y < color.y + side * colors.threshold));
            nearest(&samples[from..to], color, colors.threshold).unwrap_or_default()
        });
        Self(classes.collect::<Box<[_]>>().try_into().expect("there is one for each cell"))
    }

    /// The class of one pixel.
    #[inline]
    pub fn class(&self, pixel: YCbCr) -> ColorClass {
        self.0[cell(pixel)]
    }

    /// That of each pixel.
    #[inline(always)]
    pub(crate) fn classes(&self, pixels: &[YCbCr]) -> Vec<ColorClass> {
        // The cells of a batch are worked out side by side, which a lookup in the same loop would prevent.
        let (mut classes, mut cells) = (vec![ColorClass::Other; pixels.len()], [0; 256]);
        for (classes, batch) in classes.chunks_mut(cells.len()).zip(pixels.chunks(cells.len())) {
            for (slot, &pixel) in cells.iter_mut().zip(batch) {
                *slot = cell(pixel) as u32;
            }
            for (class, &cell) in classes.iter_mut().zip(&cells) {
                *class = self.0[cell as usize % CELLS];
            }
        }
        classes
    }
}

#[inline]
pub fn cell(YCbCr(bits): YCbCr) -> usize {
    (bits >> 3 & 0x1f | bits >> 5 & 0x7e0 | bits >> 7 & 0x1_f800) as usize
}

pub fn middle(cell: usize) -> Hex {
    Hex(YCbCr::new([cell << 3 | 4, cell >> 5 << 2 | 2, cell >> 11 << 2 | 2].map(|channel| channel as u8)).rgb())
}

pub fn lab(Hex(color): Hex) -> Vector3<f32> {
    let lab: Lab = Srgb::from(color).into_linear::<f32>().into_color();
    Vector3::new(lab.l, lab.a, lab.b)
}

pub fn labelled(colors: &ColorSamples) -> Vec<(Vector3<f32>, ColorClass)> {
    colors.samples.iter().flat_map(|(&class, colors)| colors.iter().map(move |&color| (lab(color), class))).collect()
}

/// The class of the nearest sample, unless all are further off than the threshold.
pub fn nearest(samples: &[(Vector3<f32>, ColorClass)], color: Vector3<f32>, threshold: f32) -> Option<ColorClass> {
    let gaps = samples.iter().map(|&(sample, class)| ((sample - color).norm_squared(), Some(class)));
    gaps.fold((threshold * threshold, None), |best, next| if next.0 < best.0 { next } else { best }).1
}
