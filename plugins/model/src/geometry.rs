//! Points and rigid transforms that know their [frames](crate::frame).

use std::f32::consts::{PI, TAU};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use bevy_reflect::Reflect;
use nalgebra::{Isometry3, Point3, Vector2, Vector3};

/// The same angle, from −π to π.
#[inline]
pub fn wrap_angle(angle: f32) -> f32 {
    // Rounding is a call into the C library, and most angles need none.
    if angle.abs() < PI { angle } else { angle - TAU * (angle / TAU).round() }
}

/// A point or a vector on the floor of the frame `F`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Xy<F> {
    /// Forward.
    pub x: f32,
    /// To the left.
    pub y: f32,
    #[reflect(ignore)]
    frame: PhantomData<F>,
}

impl<F: Copy> Xy<F> {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// From its two coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y, frame: PhantomData }
    }

    /// From a length and an angle anticlockwise from +x.
    pub fn polar(length: f32, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(length * cos, length * sin)
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The angle anticlockwise from +x; zero at the origin.
    pub fn angle(self) -> f32 {
        self.y.atan2(self.x)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter turn anticlockwise.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned anticlockwise about the origin.
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        self * cos + self.left() * sin
    }

    /// The unit vector that points the same way; +x for the origin.
    pub fn direction(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self / length } else { Self::new(1.0, 0.0) }
    }

    /// Shortened to `limit` if it is longer.
    pub fn at_most(self, limit: f32) -> Self {
        self.direction() * self.length().min(limit)
    }

    /// The point at this height above it.
    pub fn at_height(self, z: f32) -> Xyz<F> {
        Xyz::new(self.x, self.y, z)
    }

    /// Without its frame, for linear algebra.
    pub fn vector(self) -> Vector2<f32> {
        Vector2::new(self.x, self.y)
    }
}

impl<F: Copy> Add for Xy<F> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<F: Copy> AddAssign for Xy<F> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<F: Copy> Sub for Xy<F> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<F: Copy> Neg for Xy<F> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl<F: Copy> Mul<f32> for Xy<F> {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<F: Copy> Div<f32> for Xy<F> {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

/// A point in the frame `F`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Xyz<F> {
    /// Forward.
    pub x: f32,
    /// To the left.
    pub y: f32,
    /// Up.
    pub z: f32,
    #[reflect(ignore)]
    frame: PhantomData<F>,
}

impl<F: Copy> Xyz<F> {
    /// From its three coordinates.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z, frame: PhantomData }
    }

    /// Declares that a bare vector is in this frame.
    pub fn from_vector(vector: Vector3<f32>) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }

    /// The point on the floor below it.
    pub fn xy(self) -> Xy<F> {
        Xy::new(self.x, self.y)
    }

    /// Without its frame, for linear algebra.
    pub fn vector(self) -> Vector3<f32> {
        Vector3::new(self.x, self.y, self.z)
    }
}

/// Where the floor frame `From` lies in `To`. Multiplying takes a point from the one to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Pose2<From, To> {
    /// The origin of `From`.
    pub position: Xy<To>,
    /// The angle of its x axis.
    pub heading: f32,
    #[reflect(ignore)]
    from: PhantomData<From>,
}

impl<From: Copy, To: Copy> Pose2<From, To> {
    /// From a position and a heading.
    pub const fn new(position: Xy<To>, heading: f32) -> Self {
        Self { position, heading, from: PhantomData }
    }

    /// Takes a direction or a velocity across, which turns it but does not shift it.
    pub fn turn(self, vector: Xy<From>) -> Xy<To> {
        Xy::new(vector.x, vector.y).turned(self.heading)
    }

    /// The transform that goes the other way.
    pub fn inverse(self) -> Pose2<To, From> {
        let turn_back = Pose2::<To, From>::new(Xy::ZERO, -self.heading);
        Pose2::new(turn_back.turn(-self.position), -self.heading)
    }
}

impl<From: Copy, To: Copy> Mul<Xy<From>> for Pose2<From, To> {
    type Output = Xy<To>;
    #[expect(clippy::suspicious_arithmetic_impl, reason = "a pose turns a point, and then shifts it")]
    fn mul(self, point: Xy<From>) -> Xy<To> {
        self.position + self.turn(point)
    }
}

impl<From: Copy, Via: Copy, To: Copy> Mul<Pose2<From, Via>> for Pose2<Via, To> {
    type Output = Pose2<From, To>;
    fn mul(self, inner: Pose2<From, Via>) -> Pose2<From, To> {
        Pose2::new(self * inner.position, wrap_angle(self.heading + inner.heading))
    }
}

/// Where the frame `From` lies in `To`. Multiplying takes a point from the one to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(opaque, Debug, where From: Clone + Debug, To: Clone + Debug)]
pub struct Pose3<From, To> {
    /// The transform without its frames.
    pub isometry: Isometry3<f32>,
    frames: PhantomData<(From, To)>,
}

impl<From: Copy, To: Copy> Pose3<From, To> {
    /// Declares which frames a bare transform joins.
    pub fn new(isometry: Isometry3<f32>) -> Self {
        Self { isometry, frames: PhantomData }
    }

    /// The origin of `From`.
    pub fn position(self) -> Xyz<To> {
        Xyz::from_vector(self.isometry.translation.vector)
    }

    /// The transform that goes the other way.
    pub fn inverse(self) -> Pose3<To, From> {
        Pose3::new(self.isometry.inverse())
    }
}

impl<From: Copy, To: Copy> Mul<Xyz<From>> for Pose3<From, To> {
    type Output = Xyz<To>;
    fn mul(self, point: Xyz<From>) -> Xyz<To> {
        Xyz::from_vector((self.isometry * Point3::from(point.vector())).coords)
    }
}

impl<From: Copy, Via: Copy, To: Copy> Mul<Pose3<From, Via>> for Pose3<Via, To> {
    type Output = Pose3<From, To>;
    fn mul(self, inner: Pose3<From, Via>) -> Pose3<From, To> {
        Pose3::new(self.isometry * inner.isometry)
    }
}
