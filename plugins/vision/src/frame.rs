//! One image's classes and blobs, and how its pixels lie against the ground.

use nalgebra::{Rotation3, Vector3};
use robosoccer_core::{Percept, Seen, YCbCr};
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{ColorClass, Pinhole, PitchSpec, Pose3, Spot, Xy, Xyz};

use crate::ranging::Doubt;
use crate::tints::{Paints, Shade};
use crate::{Blob, Finding, Segmentation, Vision};

/// A blob's colour is judged by this many of its runs at most.
const SHADED_RUNS: usize = 6;

pub struct Frame<'a> {
    pub image: &'a Segmentation,
    pub lens: Pinhole,
    pub eye: Xyz<Ground>,
    pub doubt: Doubt,
    pub paints: &'a Paints,
    /// About the angle that a pixel takes up.
    pub pixel_angle: f32,
    pixels: &'a [YCbCr],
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
    pub fn new(
        vision: &'a Vision,
        (pixels, image, blobs): (&'a [YCbCr], &'a Segmentation, &'a [Blob]),
        lens_to_ground: Pose3<Lens, Ground>,
    ) -> Self {
        let (eye, lens_to_ground) = (lens_to_ground.position(), lens_to_ground.isometry.rotation.to_rotation_matrix());
        let (&Vision { lens, doubt, ref paints, .. }, pixel_angle) =
            (vision, vision.lens.focal.product().sqrt().recip());
        Self { image, lens, eye, doubt, paints, pixel_angle, pixels, blobs, lens_to_ground }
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

    /// The mean of those of these spots that are in the image.
    pub fn shade(&self, spots: impl IntoIterator<Item = Spot>) -> Option<Shade> {
        Shade::mean(spots.into_iter().filter_map(|spot| Some(self.pixels[self.image.index(spot)?])))
    }

    /// Whether a blob has the very colour of its class.
    pub fn is_pure(&self, blob: &Blob) -> bool {
        let runs = blob.runs.iter().step_by(blob.runs.len().div_ceil(SHADED_RUNS));
        let pixels = runs.flat_map(|run| &self.pixels[run.row * self.image.width..][run.start..run.end]);
        Shade::mean(pixels.copied()).is_some_and(|shade| self.paints.misfit(blob.class, shade) < 1.0)
    }

    /// A thing that shows at a spot, this far along the ground and this many metres wide.
    pub fn finding(&self, what: Seen, spot: Spot, range: f32, width: f32) -> Finding {
        let Sight { way, slope } = self.sight(spot);
        let radius = width / range.hypot(slope * range).max(width) / self.pixel_angle / 2.0;
        let reliability = Percept::reliability(2.0 * radius, self.lens.depth_inside(spot) / radius);
        Finding { percept: Percept { what, position: self.eye.xy() + way * range, reliability }, spot, radius }
    }
}

/// No two things on the carpet are further apart, nor seem to be.
pub fn farthest(pitch: &PitchSpec) -> f32 {
    pitch.carpet_length.hypot(pitch.carpet_width)
}
