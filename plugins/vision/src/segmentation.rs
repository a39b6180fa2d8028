//! An image as colour classes, with its holes smoothed away.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, Spot};

use crate::{Blob, ColorCube, Run};

/// Figure 39 of the report.
const SMOOTHING: [[u8; 5]; 5] = [[1, 3, 4, 3, 1], [3, 6, 7, 6, 3], [4, 7, 10, 7, 4], [3, 6, 7, 6, 3], [1, 3, 4, 3, 1]];
const WHOLE_WEIGHT: u8 = 106;
/// A wider gap in a row would hardly ever be outvoted.
const WIDEST_HOLE: usize = 2;
/// How many pixels are tried at once for the ends of runs.
const BLOCK: usize = 32;

/// The class of each pixel of an image.
#[derive(Clone, Debug)]
pub struct Segmentation {
    /// The length of a row.
    pub width: usize,
    /// Row by row from the top.
    pub classes: Vec<ColorClass>,
}

/// Classes each pixel, and gives every blob of a colour that marks an object, the largest first.
/// A pixel of no class between two runs of one takes that class, if it has over half of the weight round it.
pub fn segment(pixels: &[YCbCr], width: usize, cube: &ColorCube) -> (Segmentation, Vec<Blob>) {
    let mut image = Segmentation { width, classes: dispatch!(Level::new(), _ => cube.classes(pixels)) };
    let (mut runs, mut filled) = (dispatch!(Level::new(), simd => image.runs(simd)), Vec::new());
    runs.dedup_by(|(class, next), (earlier, run)| {
        let (row, hole) = (run.row, run.end..next.start);
        let is_hole = (*earlier, row) == (*class, next.row)
            && hole.len() <= WIDEST_HOLE
            && hole.clone().all(|column| image.is_outvoted(row, column, *class));
        if is_hole {
            filled.push((row * width + hole.start..row * width + hole.end, *class));
            run.end = next.end;
        }
        is_hole
    });
    filled.into_iter().for_each(|(hole, class)| image.classes[hole].fill(class));
    (image, Blob::join(&runs))
}

impl Segmentation {
    /// The class at a spot, if that is in the image.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<ColorClass> {
        self.index(spot).map(|index| self.classes[index])
    }

    #[inline]
    pub(crate) fn index(&self, spot: Spot) -> Option<usize> {
        let is_inside = spot.x >= 0.0 && spot.y >= 0.0 && (spot.x as u32 as usize) < self.width;
        let index = || (spot.y as u32 as usize).saturating_mul(self.width).saturating_add(spot.x as u32 as usize);
        is_inside.then(index).filter(|&index| index < self.classes.len())
    }

    fn is_outvoted(&self, row: usize, column: usize, by: ColorClass) -> bool {
        let is_inside =
            row >= 2 && (row + 3) * self.width <= self.classes.len() && column >= 2 && column + 2 < self.width;
        let votes = SMOOTHING.iter().enumerate().map(|(down, weights)| {
            let near = &self.classes[(row + down - 2) * self.width + column - 2..][..weights.len()];
            near.iter().zip(weights).map(|(&class, weight)| weight * u8::from(class == by)).sum::<u8>()
        });
        is_inside
            && self.classes[row * self.width + column] == ColorClass::Other
            && votes.sum::<u8>() > WHOLE_WEIGHT / 2
    }

    /// The stretches of each row that are of one colour which marks an object.
    #[inline(always)]
    fn runs<S: Simd>(&self, simd: S) -> Vec<(ColorClass, Run)> {
        // The classes that mark nothing all count as white, and so does a pixel beyond each end of the row.
        const PLAIN: u8 = ColorClass::White as u8;
        let (mut runs, mut padded) =
            (Vec::with_capacity(512), vec![PLAIN; (self.width + 1).next_multiple_of(BLOCK) + 1]);
        for (row, classes) in self.classes.chunks(self.width).enumerate() {
            for (slot, &class) in padded[1..].iter_mut().zip(classes) {
                *slot = PLAIN.max(class as u8);
            }
            let (pairs, mut start) = (padded.as_chunks::<BLOCK>().0.iter().zip(padded[1..].as_chunks::<BLOCK>().0), 0);
            for (block, (&lefts, &rights)) in pairs.enumerate() {
                let mut ends = u8x32::load_array(simd, lefts).simd_ne(u8x32::load_array(simd, rights)).to_bitmask();
                while ends != 0 {
                    let end = block * BLOCK + ends.trailing_zeros() as usize;
                    if padded[end] != PLAIN {
                        runs.push((classes[start], Run { row, start, end }));
                    }
                    (start, ends) = (end, ends & (ends - 1));
                }
            }
        }
        runs
    }
}
