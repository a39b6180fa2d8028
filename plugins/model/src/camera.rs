//! A robot's camera, and the space that it sees.

use nalgebra::Vector3;
use serde::Deserialize;

use crate::frame::Lens;
use crate::{InputError, Pinhole, Xyz, bounds};

const MAX_RENDERED_PIXELS: u32 = 1920 * 1080;

/// A robot's camera.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraSpec {
    /// The image's width and height.
    #[serde(deserialize_with = "bounds::pixels")]
    pub pixels: [u32; 2],
    /// The field of view from side to side, in radians.
    #[serde(deserialize_with = "bounds::view")]
    pub horizontal_view: f32,
    /// The field of view from top to bottom, in radians.
    #[serde(deserialize_with = "bounds::view")]
    pub vertical_view: f32,
    /// Seconds between frames.
    #[serde(deserialize_with = "bounds::brief")]
    pub period: f32,
}

impl CameraSpec {
    /// How its pixels lie.
    pub fn pinhole(&self) -> Pinhole {
        Pinhole::new(self.pixels.map(|side| side as usize), [self.horizontal_view, self.vertical_view])
    }

    /// Refuses a camera that has too many pixels to render.
    pub fn check_renderable(&self) -> Result<(), InputError> {
        let [width, height] = self.pixels;
        InputError::check("the robot's camera.pixels (their product)", width * height, 1..=MAX_RENDERED_PIXELS)
    }

    /// The space that it sees.
    pub fn field_of_view(&self) -> FieldOfView {
        let [(left, ahead), (up, level)] =
            [self.horizontal_view, self.vertical_view].map(|view| (view / 2.0).sin_cos());
        FieldOfView {
            focal_length: self.pixels[0] as f32 / 2.0 * ahead / left,
            half_size: [left / ahead, up / level],
            walls: [[left, ahead, 0.0], [left, -ahead, 0.0], [up, 0.0, level], [up, 0.0, -level]].map(Vector3::from),
        }
    }
}

/// The pyramid that a camera sees.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    /// In pixels.
    pub focal_length: f32,
    /// Half the image's width and height, a metre ahead.
    half_size: [f32; 2],
    /// Each wall's normal, which points inward.
    walls: [Vector3<f32>; 4],
}

impl FieldOfView {
    /// How far a point is inside the nearest wall, in metres; negative outside.
    #[inline]
    pub fn depth_inside(&self, point: Xyz<Lens>) -> f32 {
        // The walls are in mirrored pairs.
        let [side, _, top, _] = self.walls;
        (side.x * point.x - side.y * point.y.abs()).min(top.x * point.x - top.z * point.z.abs())
    }

    /// The unit ray through a place in the image, whose edges are at ±1.
    pub fn ray(&self, left: f32, up: f32) -> Xyz<Lens> {
        Xyz::from_vector(Vector3::new(1.0, left * self.half_size[0], up * self.half_size[1]).normalize())
    }

    /// The part of a segment that is inside, and no more than `range` ahead.
    #[inline]
    pub fn clip(&self, ends: [Xyz<Lens>; 2], range: f32) -> Option<[Xyz<Lens>; 2]> {
        let mut ends = ends.map(Xyz::vector);
        for (wall, offset) in self.walls.into_iter().map(|wall| (wall, 0.0)).chain([(-Vector3::x(), range)]) {
            match ends.map(|end| wall.dot(&end) + offset) {
                [first, last] if first < 0.0 && last < 0.0 => return None,
                [first, last] if first >= 0.0 && last >= 0.0 => {}
                [first, last] => ends[usize::from(last < 0.0)] = ends[0].lerp(&ends[1], first / (first - last)),
            }
        }
        Some(ends.map(Xyz::from_vector))
    }
}
