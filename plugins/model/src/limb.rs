//! A chain of three joints, and its forward kinematics from Denavit-Hartenberg frames.

use nalgebra::{Isometry3, Point3, Translation3, UnitQuaternion, UnitVector3, Vector3};
use serde::Deserialize;

use crate::frame::Trunk;
use crate::{Shape, Xyz, bounds};

/// What one joint can do, in radians and rad/s.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JointSpec {
    /// Its lower limit.
    #[serde(deserialize_with = "bounds::angle")]
    pub min: f32,
    /// Its upper limit.
    #[serde(deserialize_with = "bounds::angle")]
    pub max: f32,
    /// Its top speed.
    #[serde(deserialize_with = "bounds::rate")]
    pub speed: f32,
    /// Its angle when the referee puts the robot down.
    #[serde(deserialize_with = "bounds::angle")]
    pub rest: f32,
}

impl JointSpec {
    /// The nearest angle within the limits.
    #[inline]
    pub fn clamp(&self, angle: f32) -> f32 {
        angle.clamp(self.min, self.max)
    }
}

/// A rigid part of a robot. Its frame has its origin at its pivot, and has the trunk's axes while all joints are at zero.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// In kilograms.
    pub mass: f32,
    /// Its shape.
    pub shape: Shape,
    /// Its coefficient of friction.
    pub friction: f32,
}

/// One row of a Denavit-Hartenberg table: turn about z by the joint's angle, slide along z and x, twist about x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DhRow {
    /// −1 where the joint counts its angle clockwise about z.
    sign: f32,
    slide_and_twist: Isometry3<f32>,
    /// The sine and the cosine of the twist.
    twist: (f32, f32),
}

impl DhRow {
    pub fn new(sign: f32, d: f32, a: f32, alpha: f32) -> Self {
        Self {
            sign,
            slide_and_twist: Isometry3::new(Vector3::new(a, 0.0, d), Vector3::x() * alpha),
            twist: alpha.sin_cos(),
        }
    }

    fn transform(&self, angle: f32) -> Isometry3<f32> {
        UnitQuaternion::from_axis_angle(&Vector3::z_axis(), self.sign * angle) * self.slide_and_twist
    }

    /// The same transform as a function of a point, which is much quicker than chaining whole frames.
    fn carrier(&self, angle: f32) -> impl Fn(Vector3<f32>) -> Vector3<f32> {
        let turned =
            |(sin, cos): (f32, f32), along: f32, across: f32| (cos * along - sin * across, sin * along + cos * across);
        let (turn, slide) = ((self.sign * angle).sin_cos(), self.slide_and_twist.translation);
        move |point| {
            let (y, z) = turned(self.twist, point.y, point.z);
            let (x, y) = turned(turn, point.x + slide.x, y);
            Vector3::new(x, y, z + slide.z)
        }
    }
}

/// A leg or the head: two joints whose axes cross at the shoulder, an upper link, a third joint at the elbow, and a lower link.
#[derive(Clone, Debug)]
pub struct Limb {
    /// Swing, spread and knee; or tilt, pan and nod.
    pub joints: [JointSpec; 3],
    /// The upper and the lower link.
    pub links: [Link; 2],
    /// Each joint's axis while all are at zero. A positive angle turns anticlockwise about it.
    pub axes: [UnitVector3<f32>; 3],
    /// The first pivot, in the trunk's frame.
    pub shoulder: Vector3<f32>,
    /// The second pivot, in the upper link's frame.
    pub elbow: Vector3<f32>,
    /// The centre of the paw, or the camera, in the lower link's frame.
    pub tip: Vector3<f32>,
    base: Isometry3<f32>,
    rows: [DhRow; 3],
    /// Where each link's frame lies in the Denavit-Hartenberg frame that moves with it.
    link_in_frame: [Isometry3<f32>; 2],
    tip_in_frame: Vector3<f32>,
}

impl Limb {
    /// `base` is the first joint's frame in the trunk's.
    pub(crate) fn new(
        base: Isometry3<f32>,
        rows: [DhRow; 3],
        elbow: Vector3<f32>,
        tip: Vector3<f32>,
        joints: [JointSpec; 3],
        links: [Link; 2],
    ) -> Self {
        let [first, second, third] = frames(&base, &rows, [0.0; 3]);
        let axes = [(base, rows[0]), (first, rows[1]), (second, rows[2])]
            .map(|(frame, row)| UnitVector3::new_normalize(frame * Vector3::z() * row.sign));
        let shoulder = base.translation.vector;
        let link_in_frame =
            [second.inverse() * Translation3::from(shoulder), third.inverse() * Translation3::from(shoulder + elbow)];
        let tip_in_frame = (link_in_frame[1] * Point3::from(tip)).coords;
        Self { joints, links, axes, shoulder, elbow, tip, base, rows, link_in_frame, tip_in_frame }
    }

    /// Where the upper and the lower link lie in the trunk's frame.
    #[inline]
    pub fn link_poses(&self, angles: [f32; 3]) -> [Isometry3<f32>; 2] {
        let [_, upper, lower] = frames(&self.base, &self.rows, angles);
        [upper * self.link_in_frame[0], lower * self.link_in_frame[1]]
    }

    /// Where the tip is.
    pub fn tip_position(&self, angles: [f32; 3]) -> Xyz<Trunk> {
        self.elbow_and_tip(angles)[1]
    }

    /// Where the second pivot and the tip are.
    #[inline]
    pub fn elbow_and_tip(&self, angles: [f32; 3]) -> [Xyz<Trunk>; 2] {
        let carrier = |row: usize| self.rows[row].carrier(angles[row]);
        let (first, second, third) = (carrier(0), carrier(1), carrier(2));
        let to_trunk = |point| Xyz::from_vector(self.base.transform_point(&Point3::from(first(second(point)))).coords);
        [to_trunk(self.link_in_frame[0].transform_point(&self.elbow.into()).coords), to_trunk(third(self.tip_in_frame))]
    }

    /// The nearest angles within the limits.
    pub fn clamp(&self, angles: [f32; 3]) -> [f32; 3] {
        std::array::from_fn(|joint| self.joints[joint].clamp(angles[joint]))
    }
}

fn frames(base: &Isometry3<f32>, rows: &[DhRow; 3], angles: [f32; 3]) -> [Isometry3<f32>; 3] {
    let first = base * rows[0].transform(angles[0]);
    let second = first * rows[1].transform(angles[1]);
    [first, second, second * rows[2].transform(angles[2])]
}

/// The turn about `axis` that brings `from` as near as it gets to `to`.
#[inline]
pub fn angle_about(axis: &Vector3<f32>, from: &Vector3<f32>, to: &Vector3<f32>) -> f32 {
    axis.dot(&from.cross(to)).atan2(from.dot(to) - axis.dot(from) * axis.dot(to))
}
