//! The light that reaches a lens, as shapes are painted one over another, eight pixels at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use nalgebra::Vector3;
use robosoccer_model::paint::Paint;
use robosoccer_model::{ColorClass, Pinhole, Spot};

use super::lanes::{Block, LANES, Lanes, Trio};

/// Columns painted on each side of the image, for motion blur to draw on.
pub const MARGIN: usize = LANES;
/// Nothing nearer to the lens than this shows, in metres.
pub const NEAR: f32 = 0.005;
/// A thing this share further off than the one that it is painted on still shows, as a line on the carpet must.
const FLUSH: f32 = 0.002;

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
}

/// What a shape gives eight pixels.
pub struct Dab<S: Simd> {
    pub color: Trio<S>,
    /// The share of each pixel that it covers.
    pub cover: Lanes<S>,
    /// One over how far ahead it is.
    pub nearness: Lanes<S>,
}

#[derive(Clone)]
pub struct Canvas {
    pub lens: Pinhole,
    /// For each block of a row, how far left each pixel's ray is a metre ahead.
    pub lefts: Vec<Block>,
    /// For each row, how far up.
    pub ups: Vec<f32>,
    /// Red, green and blue, block by block.
    pub planes: [Vec<Block>; 3],
    pub nearness: Vec<Block>,
    /// The class of what fills most of each pixel, if those are being kept.
    pub classes: Option<Vec<[Option<ColorClass>; LANES]>>,
}

impl Canvas {
    pub fn new(lens: Pinhole) -> Self {
        let left = |column: usize| lens.ray(Spot::new(column as f32 - MARGIN as f32 + 0.5, 0.0)).y;
        let blocks = (lens.size[0] + 2 * MARGIN).div_ceil(LANES);
        let lefts = (0..blocks).map(|block| std::array::from_fn(|lane| left(block * LANES + lane)));
        let ups = (0..lens.size[1]).map(|row| lens.ray(Spot::new(0.0, row as f32 + 0.5)).z).collect();
        let all = blocks * lens.size[1];
        let planes = [(); 3].map(|()| vec![[0.0; LANES]; all]);
        Self { lens, lefts: lefts.collect(), ups, planes, nearness: vec![[0.0; LANES]; all], classes: None }
    }

    /// Leaves only a backdrop this many metres ahead.
    pub fn clear(&mut self, backdrop: Finish, ahead: f32) {
        for (plane, &part) in self.planes.iter_mut().zip(&backdrop.albedo) {
            plane.fill([part; LANES]);
        }
        self.nearness.fill([ahead.recip(); LANES]);
        self.classes.iter_mut().for_each(|classes| classes.fill([backdrop.class; LANES]));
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

    /// Paints part of a row where it is not behind what is there. `dab` is given each block's rays.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        (row, blocks): (usize, Range<usize>),
        class: Option<ColorClass>,
        dab: impl Fn(Trio<S>) -> Option<Dab<S>>,
    ) {
        let (span, up) = (self.row(row, blocks.clone()), self.ups[row]);
        let [reds, greens, blues] = &mut self.planes;
        let planes = [&mut reds[span.clone()], &mut greens[span.clone()], &mut blues[span.clone()]];
        for (index, (&lefts, depth)) in self.lefts[blocks].iter().zip(&mut self.nearness[span.clone()]).enumerate() {
            let Some(Dab { color, cover, nearness }) = dab(Trio::rays(simd, lefts, up)) else { continue };
            let old = Lanes::load_array_ref(simd, depth);
            let cover = nearness.simd_gt(old * (1.0 - FLUSH)).select(cover, Lanes::splat(simd, 0.0));
            for part in 0..3 {
                let under = Lanes::load_array_ref(simd, &planes[part][index]);
                (under + (color.0[part] - under) * cover).store_array(&mut planes[part][index]);
            }
            let fills = cover.simd_gt(0.5);
            fills.select(nearness, old).store_array(depth);
            if let Some(classes) = &mut self.classes {
                let fills = fills.to_bitmask();
                (0..LANES)
                    .filter(|lane| fills >> lane & 1 == 1)
                    .for_each(|lane| classes[span.start + index][lane] = class);
            }
        }
    }
}
