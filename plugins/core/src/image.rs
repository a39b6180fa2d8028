//! What a camera that renders gives its robot.

use bevy_ecs::prelude::*;

/// A pixel in full-range YCbCr, as in JPEG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct YCbCr(
    /// Y is the lowest byte, and Cb and Cr are the next two.
    pub u32,
);

impl YCbCr {
    /// The weights of red, green and blue in each channel, and what is then added to it.
    pub const FROM_RGB: [([f32; 3], f32); 3] =
        [([0.299, 0.587, 0.114], 0.0), ([-0.168_736, -0.331_264, 0.5], 128.0), ([0.5, -0.418_688, -0.081_312], 128.0)];

    /// From Y, Cb and Cr.
    pub fn new([y, cb, cr]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([y, cb, cr, 0]))
    }

    /// From sRGB.
    pub fn from_rgb(rgb: [u8; 3]) -> Self {
        let [r, g, b] = rgb.map(f32::from);
        Self::new(
            Self::FROM_RGB.map(|([red, green, blue], offset)| (red * r + green * g + blue * b + offset + 0.5) as u8),
        )
    }

    /// Y, Cb and Cr.
    pub fn channels(self) -> [u8; 3] {
        let [y, cb, cr, _] = self.0.to_le_bytes();
        [y, cb, cr]
    }

    /// The nearest sRGB colour.
    pub fn rgb(self) -> [u8; 3] {
        let [y, cb, cr] = self.channels().map(f32::from);
        let (cb, cr) = (cb - 128.0, cr - 128.0);
        [y + 1.402 * cr, y - 0.344_136 * cb - 0.714_136 * cr, y + 1.772 * cb].map(|part| (part + 0.5) as u8)
    }
}

/// The latest image of a robot whose camera is [`Pixels`](crate::CameraKind::Pixels). Other robots have none.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct CameraImage {
    /// True on the tick on which it was taken.
    pub is_new: bool,
    /// Row by row from the top, at the size that the robot's spec gives. It is empty before the first frame.
    pub pixels: Vec<YCbCr>,
}
