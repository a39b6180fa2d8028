//! One image's classes and blobs, and how its pixels lie against the ground.

use nalgebra::{Rotation3, Vector3};
use robosoccer_core::{Percept, Seen};
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{ColorClass, Pinhole, PitchSpec, Pose3, Spot, Xy, Xyz};

use crate::{Blob, Finding, Segmentation};

/// A thing this many pixels wide is halfway to being too small to trust.
const FAINT_PIXELS: f32 = 3.0;

pub struct Frame<'a> {
    pub image: &'a Segmentation,
    pub lens: Pinhole,
    pub eye: Xyz<Ground>,
    /// About the angle that a pixel takes up.
    pub pixel_angle: f32,
    blobs: &'a [Blob],
    lens_to_ground: Rotation3<f32>,
}

/// A direction from the lens.
#[derive(Clone, Copy)]
pub struct Sight {
    /// A unit vector.
    pub way: Xy<Ground>,
    /// How far it rises in each metre along that.
    pub slope: f32,
}

impl<'a> Frame<'a> {
    pub fn new(image: &'a Segmentation, blobs: &'a [Blob], lens: Pinhole, lens_to_ground: Pose3<Lens, Ground>) -> Self {
        let (eye, lens_to_ground) = (lens_to_ground.position(), lens_to_ground.isometry.rotation.to_rotation_matrix());
        Self { image, blobs, lens, eye, pixel_angle: lens.focal.product().sqrt().recip(), lens_to_ground }
    }

    /// The largest first.
    pub fn blobs(&self, class: ColorClass) -> impl Iterator<Item = &'a Blob> + use<'a> {
        self.blobs.iter().filter(move |blob| blob.class == class)
    }

    /// Along the ground's axes.
    pub fn ray(&self, spot: Spot) -> Vector3<f32> {
        self.lens_to_ground * self.lens.ray(spot).vector()
    }

    pub fn sight(&self, spot: Spot) -> Sight {
        let ray = Xyz::from_vector(self.ray(spot));
        Sight { way: ray.xy().direction(), slope: ray.z / ray.xy().length().max(1e-3) }
    }

    pub fn on_ground(&self, spot: Spot) -> Option<Xy<Ground>> {
        let ray = Xyz::from_vector(self.ray(spot));
        (ray.z < 0.0 && self.eye.z > 0.0).then(|| self.eye.xy() - ray.xy() * (self.eye.z / ray.z))
    }

    pub fn spot(&self, point: Xyz<Ground>) -> Option<Spot> {
        self.lens.spot(Xyz::from_vector(self.lens_to_ground.inverse() * (point.vector() - self.eye.vector())))
    }

    /// The way that an upright thing at this spot points in the image, and the way to its right.
    pub fn up_and_right(&self, spot: Spot) -> [Spot; 2] {
        let (up, ray) = (self.lens_to_ground.inverse() * Vector3::z(), self.lens.ray(spot));
        let up = Spot::new(ray.y * up.x - up.y, ray.z * up.x - up.z).try_normalize(1e-6).unwrap_or(-Spot::y());
        [up, Spot::new(-up.y, up.x)]
    }

    /// Whether the edge of the image comes within a pixel of a spot.
    pub fn is_at_edge(&self, spot: Spot) -> bool {
        self.lens.depth_inside(spot) < 1.0
    }

    pub fn is_cut(&self, blob: &Blob) -> bool {
        blob.bounds().into_iter().any(|corner| self.is_at_edge(corner))
    }

    /// The share of these spots whose class is wanted, of those that are in the image; if any is.
    pub fn share(&self, spots: impl IntoIterator<Item = Spot>, is_wanted: impl Fn(ColorClass) -> bool) -> Option<f32> {
        let classes = spots.into_iter().filter_map(|spot| self.image.at(spot));
        let (wanted, all) =
            classes.fold((0.0, 0.0), |(wanted, all), class| (wanted + f32::from(is_wanted(class)), all + 1.0));
        (all > 0.0).then(|| wanted / all)
    }

    /// A thing that shows at a spot, this far along the ground and this many metres wide.
    pub fn finding(&self, what: Seen, spot: Spot, range: f32, width: f32) -> Finding {
        let radius = width / range.hypot(self.sight(spot).slope * range).max(width) / self.pixel_angle / 2.0;
        let whole = (0.75 + 0.25 * self.lens.depth_inside(spot) / radius).clamp(0.5, 1.0);
        let position = self.eye.xy() + self.sight(spot).way * range;
        Finding { percept: Percept { what, position, reliability: whole * clarity(2.0 * radius) }, spot, radius }
    }
}

/// From 0 for a speck to 1 for a thing that is many pixels wide.
pub fn clarity(pixels: f32) -> f32 {
    1.0 / (1.0 + (FAINT_PIXELS / pixels).powi(3))
}

/// No two things on the carpet are further apart, nor seem to be.
pub fn farthest(pitch: &PitchSpec) -> f32 {
    pitch.carpet_length.hypot(pitch.carpet_width)
}
