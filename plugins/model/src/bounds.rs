//! Readers for `#[serde(deserialize_with)]` that refuse numbers outside a range.

use std::ops::RangeInclusive;

use nalgebra::Vector3;
use serde::de::{Deserialize, Deserializer, Error};

use crate::frame::Ground;
use crate::{InputError, Xy};

fn within<E: Error>(value: f32, range: RangeInclusive<f32>) -> Result<f32, E> {
    InputError::check("", value, range).map(|()| value).map_err(E::custom)
}

macro_rules! numbers {
    ($($name:ident: $range:expr,)*) => {$(
        pub fn $name<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
            within(f32::deserialize(input)?, $range)
        }
    )*};
}

numbers! {
    part: 0.001..=1.0,
    length: 0.001..=100.0,
    offset: -1.0..=1.0,
    mass: 0.001..=100.0,
    seconds: 0.0..=86_400.0,
    brief: 0.008..=10.0,
    tick: 0.001..=0.01,
    share: 0.0..=1.0,
    duty: 0.5..=0.9,
    friction: 0.0..=5.0,
    rate: 0.01..=1000.0,
    inertia: 0.00001..=1.0,
    factor: 0.0..=20.0,
    gain: -20.0..=20.0,
}

pub fn angle<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(f32::deserialize(input)?, -175.0..=175.0).map(f32::to_radians)
}

pub fn view<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(f32::deserialize(input)?, 1.0..=170.0).map(f32::to_radians)
}

fn all_within<'de, D: Deserializer<'de>, const N: usize>(
    input: D,
    range: RangeInclusive<f32>,
) -> Result<[f32; N], D::Error> {
    let values = Vec::<f32>::deserialize(input)?;
    values.iter().try_for_each(|&value| within(value, range.clone()).map(drop))?;
    values.try_into().map_err(|values: Vec<_>| Error::custom(format!("must have {N} numbers, not {}", values.len())))
}

pub fn point<'de, D: Deserializer<'de>>(input: D) -> Result<Vector3<f32>, D::Error> {
    all_within::<_, 3>(input, -1.0..=1.0).map(Vector3::from)
}

pub fn spot<'de, D: Deserializer<'de>>(input: D) -> Result<[f32; 2], D::Error> {
    all_within(input, -1.0..=1.0)
}

pub fn place<'de, D: Deserializer<'de>>(input: D) -> Result<Xy<Ground>, D::Error> {
    spot(input).map(|[x, y]| Xy::new(x, y))
}

pub fn extent<'de, D: Deserializer<'de>>(input: D) -> Result<Xy<Ground>, D::Error> {
    all_within(input, 0.001..=1.0).map(|[x, y]| Xy::new(x, y))
}

pub fn size<'de, D: Deserializer<'de>>(input: D) -> Result<Vector3<f32>, D::Error> {
    all_within::<_, 3>(input, 0.001..=1.0).map(Vector3::from)
}

pub fn masses<'de, D: Deserializer<'de>>(input: D) -> Result<[f32; 2], D::Error> {
    all_within(input, 0.001..=100.0)
}

pub fn ranges<'de, D: Deserializer<'de>>(input: D) -> Result<[f32; 3], D::Error> {
    all_within(input, 0.0..=100.0)
}

pub fn bearing<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    within(f32::deserialize(input)?, -360.0..=360.0).map(f32::to_radians)
}

pub fn pixels<'de, D: Deserializer<'de>>(input: D) -> Result<[u32; 2], D::Error> {
    all_within(input, 8.0..=8192.0).map(|sides: [f32; 2]| sides.map(|side| side as u32))
}

pub fn gains<'de, D: Deserializer<'de>>(input: D) -> Result<[f32; 2], D::Error> {
    all_within(input, -5.0..=5.0)
}
