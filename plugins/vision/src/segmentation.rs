//! An image as colour classes, with its holes smoothed away.

use std::ops::Range;

use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, Spot};

use crate::ColorCube;

/// Figure 39 of the report.
const SMOOTHING: [[u8; 5]; 5] = [[1, 3, 4, 3, 1], [3, 6, 7, 6, 3], [4, 7, 10, 7, 4], [3, 6, 7, 6, 3], [1, 3, 4, 3, 1]];
const WHOLE_WEIGHT: u8 = 106;
/// A wider gap in a row would hardly ever be outvoted.
const WIDEST_HOLE: usize = 2;

/// The class of each pixel of an image.
#[derive(Clone, Debug)]
pub struct Segmentation {
    /// The length of a row.
    pub width: usize,
    /// Row by row from the top.
    pub classes: Vec<ColorClass>,
}

impl Segmentation {
    /// Classes each pixel. One of no class, inside an object, then takes any class that has over half of the weight round it.
    pub fn new(pixels: &[YCbCr], width: usize, cube: &ColorCube) -> Self {
        let mut image = Self { width, classes: pixels.iter().map(|&pixel| cube.class(pixel)).collect() };
        for (index, class) in image.filled_holes() {
            image.classes[index] = class;
        }
        image
    }

    /// The class at a spot, if that is in the image.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<ColorClass> {
        let is_inside = spot.x >= 0.0 && spot.y >= 0.0 && spot.x < self.width as f32;
        let index = (spot.y as usize).saturating_mul(self.width).saturating_add(spot.x as usize);
        self.classes.get(index).filter(|_| is_inside).copied()
    }

    fn filled_holes(&self) -> Vec<(usize, ColorClass)> {
        let (mut filled, rows) = (Vec::new(), self.classes.len() / self.width);
        for row in 2..rows.saturating_sub(2) {
            let line = &self.classes[row * self.width..][..self.width];
            let holes = runs(line).filter_map(|run| {
                let length =
                    line[run.end..].iter().take(WIDEST_HOLE + 1).position(|&class| class != ColorClass::Other)?;
                (line[run.end + length] == line[run.start]).then_some(run.end..run.end + length)
            });
            for column in holes.flatten().filter(|column| (2..self.width.saturating_sub(2)).contains(column)) {
                filled.extend(self.majority(row, column).map(|class| (row * self.width + column, class)));
            }
        }
        filled
    }

    fn majority(&self, row: usize, column: usize) -> Option<ColorClass> {
        let mut votes = [0; ColorClass::ALL.len()];
        for (down, weights) in SMOOTHING.iter().enumerate() {
            let near = &self.classes[(row + down - 2) * self.width + column - 2..][..weights.len()];
            near.iter().zip(weights).for_each(|(&class, weight)| votes[class as usize] += weight);
        }
        ColorClass::ALL.into_iter().find(|&class| votes[class as usize] > WHOLE_WEIGHT / 2)
    }
}

/// The stretches of a row that are of one colour which marks an object.
#[inline]
pub fn runs(row: &[ColorClass]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + first(&row[end..], |class| class > ColorClass::White)?;
        end = first(&row[start..], |class| class != row[start]).map_or(row.len(), |length| start + length);
        Some(start..end)
    })
}

/// `position`, but it tries 16 pixels at once.
#[inline]
fn first(row: &[ColorClass], holds: impl Fn(ColorClass) -> bool) -> Option<usize> {
    let blocks = row.as_chunks::<16>().0.iter();
    let skipped = 16 * blocks.take_while(|block| !block.iter().fold(false, |any, &class| any | holds(class))).count();
    row[skipped..].iter().position(|&class| holds(class)).map(|index| skipped + index)
}
