//! The solids that colliders, meshes and sight lines share.

use nalgebra::{Isometry3, Point3, Vector3};
use serde::Deserialize;

use crate::bounds;

/// A solid, in the frame of whatever carries it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A box along the frame's axes.
    Box {
        /// Its centre.
        centre: Vector3<f32>,
        /// Its full length along each axis.
        size: Vector3<f32>,
    },
    /// A rod with round ends.
    Capsule(Capsule),
}

impl Shape {
    /// The centre and the size of the box round it.
    pub fn bounds(&self) -> (Vector3<f32>, Vector3<f32>) {
        match *self {
            Self::Box { centre, size } => (centre, size),
            Self::Capsule(rod) => ((rod.from + rod.to) / 2.0, (rod.to - rod.from).abs().add_scalar(2.0 * rod.radius)),
        }
    }

    /// How far a point is outside it.
    pub fn distance(&self, point: Vector3<f32>) -> f32 {
        match self {
            Self::Box { centre, size } => ((point - centre).abs() - size / 2.0).map(|part| part.max(0.0)).norm(),
            Self::Capsule(rod) => {
                let (axis, offset) = (rod.to - rod.from, point - rod.from);
                let along = offset.dot(&axis) / axis.norm_squared().max(f32::EPSILON);
                (offset - axis * along.clamp(0.0, 1.0)).norm() - rod.radius
            }
        }
    }
}

/// All points within `radius` of a segment.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capsule {
    /// One end of the segment.
    #[serde(deserialize_with = "bounds::point")]
    pub from: Vector3<f32>,
    /// The other end.
    #[serde(deserialize_with = "bounds::point")]
    pub to: Vector3<f32>,
    /// In metres.
    #[serde(deserialize_with = "bounds::part")]
    pub radius: f32,
}

impl Capsule {
    /// The same capsule, carried by a transform.
    #[inline]
    pub fn moved(&self, by: &Isometry3<f32>) -> Self {
        let [from, to] = [self.from, self.to].map(|end| (by * Point3::from(end)).coords);
        Self { from, to, radius: self.radius }
    }
}
