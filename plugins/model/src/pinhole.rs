//! Between places in an image and directions from its lens.

use nalgebra::Vector2;

use crate::Xyz;
use crate::frame::Lens;

/// A place in an image, in pixels right and down from its top left corner. The first pixel's centre is at (0.5, 0.5).
pub type Spot = Vector2<f32>;

/// A camera with no distortion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinhole {
    /// The image's width and height.
    pub size: [usize; 2],
    /// The middle of the image.
    pub centre: Spot,
    /// The focal length across and down, in pixels.
    pub focal: Vector2<f32>,
}

impl Pinhole {
    /// From the image's size, and its field of view across and down in radians.
    pub fn new(size: [usize; 2], view: [f32; 2]) -> Self {
        let centre = Spot::from(size.map(|side| side as f32 / 2.0));
        Self { size, centre, focal: centre.component_div(&Vector2::from(view.map(|view| (view / 2.0).tan()))) }
    }

    /// The point a metre ahead that shows at a spot.
    #[inline]
    pub fn ray(&self, spot: Spot) -> Xyz<Lens> {
        Xyz::new(1.0, (self.centre.x - spot.x) / self.focal.x, (self.centre.y - spot.y) / self.focal.y)
    }

    /// Where a point ahead of the lens shows, which may be outside the image.
    #[inline]
    pub fn spot(&self, point: Xyz<Lens>) -> Option<Spot> {
        (point.x > 0.0).then(|| self.centre - Spot::new(point.y, point.z).component_mul(&self.focal) / point.x)
    }

    /// How many pixels a spot is inside the nearest edge; negative outside.
    #[inline]
    pub fn depth_inside(&self, spot: Spot) -> f32 {
        (self.centre - (spot - self.centre).abs()).min()
    }
}
