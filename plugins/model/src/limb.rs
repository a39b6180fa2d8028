//! A chain of joints, and its forward kinematics from Denavit-Hartenberg frames.

use std::ops::Range;

use arrayvec::ArrayVec;
use nalgebra::{Isometry3, Point3, Translation3, UnitQuaternion, UnitVector3, Vector3};
use serde::Deserialize;

use crate::dh::DhTable;
use crate::frame::Trunk;
use crate::{Shape, Xyz, bounds};

/// The most joints that a limb has.
pub const MOST_JOINTS: usize = 6;
/// The most links that a limb has.
pub const MOST_LINKS: usize = 3;

/// One limb's angles, in radians, from the trunk outward. Those beyond its last joint are zero.
pub type LimbAngles = [f32; MOST_JOINTS];

/// A limb's angles from as many as it has.
#[inline]
pub fn limb_angles(angles: impl IntoIterator<Item = f32>) -> LimbAngles {
    let mut angles = angles.into_iter().fuse();
    std::array::from_fn(|_| angles.next().unwrap_or(0.0))
}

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

/// Where a link hangs from the one before it, or from the trunk. The axes of its one to three joints cross there.
#[derive(Clone, Debug)]
pub struct Pivot {
    /// In the frame of what it hangs from.
    pub anchor: Vector3<f32>,
    /// Which of the limb's joints turn there.
    pub joints: Range<usize>,
}

/// A leg, an arm or the head.
#[derive(Clone, Debug)]
pub struct Limb {
    /// From the trunk outward.
    pub joints: Vec<JointSpec>,
    /// From the trunk outward.
    pub links: Vec<Link>,
    /// One for each link.
    pub pivots: Vec<Pivot>,
    /// Each joint's axis while all are at zero. A positive angle turns anticlockwise about it.
    pub axes: Vec<UnitVector3<f32>>,
    /// The centre of the paw, the hand or the sole, or the camera, in the last link's frame.
    pub tip: Vector3<f32>,
    table: DhTable,
    /// Where each link's frame lies in the Denavit-Hartenberg frame that moves with it.
    link_in_frame: Vec<Isometry3<f32>>,
    tip_in_frame: Vector3<f32>,
}

impl Limb {
    /// Each part is a link, its anchor, and how many joints turn there.
    pub(crate) fn new(
        table: DhTable,
        parts: &[(Link, Vector3<f32>, usize)],
        joints: &[JointSpec],
        tip: Vector3<f32>,
    ) -> Self {
        let frames = table.frames([0.0; MOST_JOINTS]);
        let (mut pivots, mut link_in_frame, mut origin) = (Vec::<Pivot>::new(), Vec::new(), Vector3::zeros());
        for &(_, anchor, count) in parts {
            let first = pivots.last().map_or(0, |pivot| pivot.joints.end);
            origin += anchor;
            link_in_frame.push(frames[first + count - 1].inverse() * Translation3::from(origin));
            pivots.push(Pivot { anchor, joints: first..first + count });
        }
        Self {
            joints: joints.into(),
            links: parts.iter().map(|part| part.0).collect(),
            axes: table.axes(),
            tip_in_frame: (link_in_frame[parts.len() - 1] * Point3::from(tip)).coords,
            pivots,
            tip,
            table,
            link_in_frame,
        }
    }

    /// The first pivot, in the trunk's frame.
    #[inline]
    pub fn shoulder(&self) -> Vector3<f32> {
        self.pivots[0].anchor
    }

    /// The second pivot, in the first link's frame; the first link's origin if there is no other.
    #[inline]
    pub fn elbow(&self) -> Vector3<f32> {
        self.pivots.get(1).map_or(Vector3::zeros(), |pivot| pivot.anchor)
    }

    /// The link that bears the tip.
    pub fn end(&self) -> &Link {
        &self.links[self.links.len() - 1]
    }

    /// Where each link lies in the trunk's frame.
    #[inline]
    pub fn link_poses(&self, angles: LimbAngles) -> ArrayVec<Isometry3<f32>, MOST_LINKS> {
        let frames = self.table.frames(angles);
        self.pivots.iter().zip(&self.link_in_frame).map(|(pivot, link)| frames[pivot.joints.end - 1] * link).collect()
    }

    /// Where the link that bears the tip lies.
    #[inline]
    pub fn end_pose(&self, angles: LimbAngles) -> Isometry3<f32> {
        self.table.frames(angles)[self.joints.len() - 1] * self.link_in_frame[self.links.len() - 1]
    }

    /// Where the tip is.
    #[inline]
    pub fn tip_position(&self, angles: LimbAngles) -> Xyz<Trunk> {
        Xyz::from_vector(self.table.carrier(angles)(self.joints.len(), self.tip_in_frame))
    }

    /// Where the second pivot and the tip are.
    #[inline]
    pub fn elbow_and_tip(&self, angles: LimbAngles) -> [Xyz<Trunk>; 2] {
        let (carry, elbow) = (self.table.carrier(angles), self.link_in_frame[0].transform_point(&self.elbow().into()));
        [carry(self.pivots[0].joints.end, elbow.coords), carry(self.joints.len(), self.tip_in_frame)]
            .map(Xyz::from_vector)
    }

    /// The angles that the referee puts it down with.
    #[inline]
    pub fn rest(&self) -> LimbAngles {
        limb_angles(self.joints.iter().map(|joint| joint.rest))
    }

    /// The nearest angles within the limits.
    #[inline]
    pub fn clamp(&self, angles: LimbAngles) -> LimbAngles {
        limb_angles(self.joints.iter().zip(angles).map(|(joint, angle)| joint.clamp(angle)))
    }
}

/// The angles about three axes that add up to a turn. The middle axis is square to both others, which are not parallel.
#[inline]
pub fn split_turn([first, middle, last]: [UnitVector3<f32>; 3], turn: &UnitQuaternion<f32>) -> [f32; 3] {
    // Only the middle joint changes the angle between the outer axes.
    let (at_zero, last_now) = (angle_about(&middle, &first, &last), turn * *last);
    let second = first.dot(&last_now).clamp(-1.0, 1.0).acos().copysign(at_zero) - at_zero;
    let bend = UnitQuaternion::from_axis_angle(&middle, second);
    let first_from_end = turn.inverse_transform_vector(&first);
    [
        angle_about(&first, &(bend * *last), &last_now),
        second,
        angle_about(&last, &first_from_end, &bend.inverse_transform_vector(&first)),
    ]
}

/// The turn about `axis` that brings `from` as near as it gets to `to`.
#[inline]
pub fn angle_about(axis: &Vector3<f32>, from: &Vector3<f32>, to: &Vector3<f32>) -> f32 {
    axis.dot(&from.cross(to)).atan2(from.dot(to) - axis.dot(from) * axis.dot(to))
}
