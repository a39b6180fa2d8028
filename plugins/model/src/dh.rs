//! Denavit-Hartenberg tables.

use arrayvec::ArrayVec;
use nalgebra::{Isometry3, Point3, Rotation3, UnitQuaternion, UnitVector3, Vector3};

use crate::{LimbAngles, MOST_JOINTS, angle_about};

/// Axes whose cross product is shorter than this are parallel, and lines that are nearer than this meet.
const TINY: f32 = 1e-5;

/// Turn about z by the joint's angle, slide along z and x, twist about x.
#[derive(Clone, Copy, Debug)]
pub struct DhRow {
    /// −1 where the joint counts its angle clockwise about z.
    sign: f32,
    /// The turn while the joint is at zero.
    offset: f32,
    slide_and_twist: Isometry3<f32>,
    /// The sine and the cosine of the twist.
    twist: (f32, f32),
}

impl DhRow {
    pub fn new(sign: f32, d: f32, a: f32, alpha: f32) -> Self {
        let slide_and_twist = Isometry3::new(Vector3::new(a, 0.0, d), Vector3::x() * alpha);
        Self { sign, offset: 0.0, slide_and_twist, twist: alpha.sin_cos() }
    }

    /// The row that leads from a frame to the next joint's axis, which runs through `point`. Both are in that frame.
    fn leading_to(point: Vector3<f32>, axis: Vector3<f32>) -> Self {
        let normal = Vector3::z().cross(&axis);
        let (x, d) = match normal.try_normalize(TINY) {
            Some(x) => (x, point.cross(&axis).dot(&normal) / normal.norm_squared()),
            None => (point.xy().push(0.0).try_normalize(TINY).unwrap_or(Vector3::x()), point.z),
        };
        Self { offset: x.y.atan2(x.x), ..Self::new(1.0, d, point.dot(&x), angle_about(&x, &Vector3::z(), &axis)) }
    }

    #[inline]
    fn transform(&self, angle: f32) -> Isometry3<f32> {
        UnitQuaternion::from_axis_angle(&Vector3::z_axis(), self.sign * angle + self.offset) * self.slide_and_twist
    }

    /// The same transform of a point, for the sine and the cosine of the turn.
    #[inline]
    fn carry(&self, turn: (f32, f32), point: Vector3<f32>) -> Vector3<f32> {
        let turned =
            |(sin, cos): (f32, f32), along: f32, across: f32| (cos * along - sin * across, sin * along + cos * across);
        let slide = self.slide_and_twist.translation;
        let (y, z) = turned(self.twist, point.y, point.z);
        let (x, y) = turned(turn, point.x + slide.x, y);
        Vector3::new(x, y, z + slide.z)
    }
}

#[derive(Clone, Debug)]
pub struct DhTable {
    /// The first joint's frame in the trunk's.
    base: Isometry3<f32>,
    rows: ArrayVec<DhRow, MOST_JOINTS>,
}

impl DhTable {
    /// The first joint turns about `z` at `origin`, from `x`.
    pub fn new(origin: Vector3<f32>, [x, z]: [Vector3<f32>; 2], rows: impl IntoIterator<Item = DhRow>) -> Self {
        let base = Isometry3::from_parts(origin.into(), Rotation3::from_basis_unchecked(&[x, z.cross(&x), z]).into());
        Self { base, rows: rows.into_iter().collect() }
    }

    /// For joints that are each a point and a unit axis in the trunk's frame. The first two axes are not parallel.
    pub fn along(joints: &[[Vector3<f32>; 2]]) -> Self {
        let [origin, first] = joints[0];
        let mut table = Self::new(origin, [first.cross(&joints[1][1]).normalize(), first], []);
        let mut frame = table.base;
        for [point, axis] in joints[1..].iter().chain(joints.last()) {
            let point = frame.inverse_transform_point(&Point3::from(*point)).coords;
            let row = DhRow::leading_to(point, frame.inverse_transform_vector(axis));
            frame *= row.transform(0.0);
            table.rows.push(row);
        }
        table
    }

    /// Each joint's axis while all are at zero.
    pub fn axes(&self) -> Vec<UnitVector3<f32>> {
        let frames = [self.base].into_iter().chain(self.frames([0.0; MOST_JOINTS]));
        frames.zip(&self.rows).map(|(frame, row)| UnitVector3::new_normalize(frame * Vector3::z() * row.sign)).collect()
    }

    /// The frame after each joint.
    #[inline]
    pub fn frames(&self, angles: LimbAngles) -> ArrayVec<Isometry3<f32>, MOST_JOINTS> {
        let mut frame = self.base;
        let next = |(row, angle): (&DhRow, f32)| {
            frame *= row.transform(angle);
            frame
        };
        self.rows.iter().zip(angles).map(next).collect()
    }

    /// Takes a point from the frame after so many joints to the trunk's, which is much quicker than chaining frames.
    #[inline]
    pub fn carrier(&self, angles: LimbAngles) -> impl Fn(usize, Vector3<f32>) -> Vector3<f32> {
        let mut turns = [(0.0, 1.0); MOST_JOINTS];
        for ((turn, row), angle) in turns.iter_mut().zip(&self.rows).zip(angles) {
            *turn = (row.sign * angle + row.offset).sin_cos();
        }
        move |joints, point| {
            let point =
                self.rows[..joints].iter().zip(&turns).rfold(point, |point, (row, &turn)| row.carry(turn, point));
            self.base.transform_point(&Point3::from(point)).coords
        }
    }
}
