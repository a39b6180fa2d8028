//! Whether a patch has the very colour of a paint. A class is far wider than that, since it takes in blends at edges.

use nalgebra::{Vector2, Vector3};
use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, ColorSamples};

/// How far a patch's tint may be from its paint's, as a share of that, for each unit of the samples' threshold.
const SLACK: f32 = 0.027;

/// A mean of Y, Cb and Cr.
#[derive(Clone, Copy)]
pub struct Shade(Vector3<f32>);

impl Shade {
    pub fn mean(pixels: impl Iterator<Item = YCbCr>) -> Option<Self> {
        let levels = pixels.map(|pixel| Vector3::from(pixel.channels().map(f32::from)));
        let (sum, count) = levels.fold((Vector3::zeros(), 0.0), |(sum, count), levels| (sum + levels, count + 1.0));
        (count > 0.0).then(|| Self(sum / count))
    }

    pub fn brightness(self) -> f32 {
        self.0.x.max(1.0)
    }

    /// It stays the same as the light grows or fades.
    fn tint(self) -> Vector2<f32> {
        self.0.yz().add_scalar(-128.0) / self.brightness()
    }
}

/// The usual shade of each class, which is its first sample.
#[derive(Clone, Copy)]
pub struct Paints {
    usual: [Option<Shade>; ColorClass::ALL.len()],
    slack: f32,
}

impl Paints {
    pub fn of(colors: &ColorSamples) -> Self {
        let first = |class| colors.samples.get(&class).into_iter().flatten().take(1);
        let usual = ColorClass::ALL.map(|class| Shade::mean(first(class).map(|color| YCbCr::from_rgb(color.0))));
        Self { usual, slack: SLACK * colors.threshold }
    }

    pub fn usual(&self, class: ColorClass) -> Option<Shade> {
        self.usual[class as usize]
    }

    /// How far a shade's tint is from that of a class: up to about 1 for the real thing.
    pub fn misfit(&self, class: ColorClass, shade: Shade) -> f32 {
        self.usual(class)
            .map_or(f32::INFINITY, |usual| (shade.tint() - usual.tint()).norm() / usual.tint().norm() / self.slack)
    }

    /// The same for how bright two shades are against each other, in the same light.
    pub fn contrast_misfit(&self, pair: [(ColorClass, Shade); 2]) -> f32 {
        let [one, other] =
            pair.map(|(class, shade)| self.usual(class).map_or(1.0, |usual| shade.brightness() / usual.brightness()));
        (one / other).ln().abs() / self.slack
    }
}
