//! The light that reaches a lens, as shapes are painted one over another, eight pixels at a time.

use std::ops::Range;

use nalgebra::Vector3;
use robosoccer_model::paint::Paint;
use robosoccer_model::{ColorClass, Pinhole, Spot};
use wide::f32x8;

pub const LANES: usize = 8;
/// Columns painted on each side of the image, for motion blur to draw on.
pub const MARGIN: usize = LANES;
/// Nothing nearer to the lens than this shows, in metres.
pub const NEAR: f32 = 0.005;
/// A thing this share further off than the one that it is painted on still shows, as a line on the carpet must.
const FLUSH: f32 = 0.002;
pub const ZERO: f32x8 = f32x8::ZERO;
pub const ONE: f32x8 = f32x8::ONE;

/// The share of red, green and blue light that a thing gives back, and the class that it ought to be seen as.
#[derive(Clone, Copy)]
pub struct Finish {
    pub albedo: Vector3<f32>,
    pub class: Option<ColorClass>,
}

impl Finish {
    /// The film takes a square root, so a paint in full light comes out as its own sRGB colour.
    pub fn new(paint: Paint, class: impl Into<Option<ColorClass>>) -> Self {
        Self { albedo: paint.map(|part| part * part).into(), class: class.into() }
    }

    pub fn splat(&self) -> [f32x8; 3] {
        splat(self.albedo)
    }
}

/// What a shape gives eight pixels.
pub struct Dab {
    pub color: [f32x8; 3],
    /// The share of each pixel that it covers.
    pub cover: f32x8,
    /// One over how far ahead it is.
    pub nearness: f32x8,
}

#[derive(Clone)]
pub struct Canvas {
    pub lens: Pinhole,
    /// For each block of a row, how far left each pixel's ray is a metre ahead.
    pub lefts: Vec<f32x8>,
    /// Red, green and blue, block by block.
    pub planes: [Vec<[f32; LANES]>; 3],
    pub nearness: Vec<f32x8>,
    /// The class of what fills most of each pixel, if those are being kept.
    pub classes: Option<Vec<[Option<ColorClass>; LANES]>>,
}

impl Canvas {
    pub fn new(lens: Pinhole) -> Self {
        let left = |column: usize| lens.ray(Spot::new(column as f32 - MARGIN as f32 + 0.5, 0.0)).y;
        let blocks = (lens.size[0] + 2 * MARGIN).div_ceil(LANES);
        let lefts = (0..blocks).map(|block| f32x8::from_array(std::array::from_fn(|lane| left(block * LANES + lane))));
        let all = blocks * lens.size[1];
        let planes = [(); 3].map(|()| vec![[0.0; LANES]; all]);
        Self { lens, lefts: lefts.collect(), planes, nearness: vec![ZERO; all], classes: None }
    }

    /// Leaves only a backdrop this many metres ahead.
    pub fn clear(&mut self, backdrop: Finish, ahead: f32) {
        for (plane, &part) in self.planes.iter_mut().zip(&backdrop.albedo) {
            plane.fill([part; LANES]);
        }
        self.nearness.fill(f32x8::splat(ahead.recip()));
        self.classes.iter_mut().for_each(|classes| classes.fill([backdrop.class; LANES]));
    }

    /// How far up a row's rays are a metre ahead.
    pub fn up(&self, row: usize) -> f32 {
        self.lens.ray(Spot::new(0.0, row as f32 + 0.5)).z
    }

    /// Where a row's blocks are in the planes.
    pub fn row(&self, row: usize, blocks: Range<usize>) -> Range<usize> {
        row * self.lefts.len() + blocks.start..row * self.lefts.len() + blocks.end
    }

    /// The blocks that hold the rays from the one that is this far left to the one that is this far.
    pub fn blocks(&self, most_left: f32, least_left: f32) -> Range<usize> {
        let block = |left: f32| (self.lens.centre.x - left * self.lens.focal.x + MARGIN as f32) / LANES as f32;
        let end = ((block(least_left) + 1.0) as usize).min(self.lefts.len());
        (block(most_left) as usize).min(end)..end
    }

    /// The rows and the blocks in which a box along the lens's axes could show.
    pub fn window(&self, low: Vector3<f32>, high: Vector3<f32>) -> Option<(Range<usize>, Range<usize>)> {
        if high.x < NEAR {
            return None;
        }
        let (near, far) = (low.x.max(NEAR), high.x);
        let most = |side: f32, focal: f32| (side / near).max(side / far) + 1.0 / focal;
        let (focal, centre) = (self.lens.focal, self.lens.centre);
        let row = |up: f32| ((centre.y - up * focal.y + 0.5) as usize).min(self.lens.size[1]);
        let rows = row(most(high.z, focal.y))..row(-most(-low.z, focal.y));
        let blocks = self.blocks(most(high.y, focal.x), -most(-low.y, focal.x));
        (!rows.is_empty() && !blocks.is_empty()).then_some((rows, blocks))
    }

    /// Paints part of a row where it is not behind what is there. `dab` is given each block's [`Canvas::lefts`].
    #[inline(always)]
    pub fn paint(
        &mut self,
        row: usize,
        blocks: Range<usize>,
        class: Option<ColorClass>,
        dab: impl Fn(f32x8) -> Option<Dab>,
    ) {
        let span = self.row(row, blocks.clone());
        let mut planes = self.planes.each_mut().map(|plane| &mut plane[span.clone()]);
        for (index, (&left, old)) in self.lefts[blocks].iter().zip(&mut self.nearness[span.clone()]).enumerate() {
            let Some(Dab { color, cover, nearness }) = dab(left) else { continue };
            let cover = cover & nearness.simd_gt(*old * (1.0 - FLUSH));
            for (plane, part) in planes.iter_mut().zip(color) {
                let under = f32x8::from_array(plane[index]);
                plane[index] = (under + (part - under) * cover).to_array();
            }
            let fills = cover.simd_gt(f32x8::HALF);
            *old = fills.select(nearness, *old);
            if let Some(classes) = &mut self.classes {
                let lanes = (0..LANES).filter(|lane| fills.to_bitmask() >> lane & 1 == 1);
                lanes.for_each(|lane| classes[span.start + index][lane] = class);
            }
        }
    }
}

#[inline(always)]
pub fn splat(vector: Vector3<f32>) -> [f32x8; 3] {
    [f32x8::splat(vector.x), f32x8::splat(vector.y), f32x8::splat(vector.z)]
}

#[inline(always)]
pub fn dot(one: &[f32x8; 3], other: &[f32x8; 3]) -> f32x8 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// Kept from 0 to 1.
#[inline(always)]
pub fn share(value: f32x8) -> f32x8 {
    value.fast_max(ZERO).fast_min(ONE)
}
