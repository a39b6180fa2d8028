//! Patches of one colour, made of the runs of it in each row.

use std::cmp::Reverse;

use imageproc::union_find::DisjointSetForest;
use robosoccer_model::{ColorClass, Spot};

/// A patch of fewer pixels is noise.
const LEAST_AREA: usize = 3;

/// Pixels of one class, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Their row.
    pub row: usize,
    /// The first one's column.
    pub start: usize,
    /// The column after the last.
    pub end: usize,
}

impl Run {
    fn len(&self) -> usize {
        self.end - self.start
    }

    /// The centres of its first pixel and its last.
    pub fn ends(&self) -> [Spot; 2] {
        let [row, start, end] = [self.row, self.start, self.end].map(|place| place as i32 as f32);
        [Spot::new(start + 0.5, row + 0.5), Spot::new(end - 0.5, row + 0.5)]
    }
}

/// Runs of one class that touch, side to side or corner to corner.
#[derive(Clone, Debug)]
pub struct Blob {
    /// Its class.
    pub class: ColorClass,
    /// From the top, and then from the left.
    pub runs: Vec<Run>,
    /// How many pixels it has.
    pub area: usize,
    /// Their mean place.
    pub centre: Spot,
}

impl Blob {
    /// `runs` are from the top, and then from the left.
    pub(crate) fn join(runs: &[(ColorClass, Run)]) -> Vec<Self> {
        let (mut sets, mut first_above) = (DisjointSetForest::new(runs.len()), 0);
        for (index, &(class, run)) in runs.iter().enumerate() {
            while (runs[first_above].1.row + 1, runs[first_above].1.end) < (run.row, run.start) {
                first_above += 1;
            }
            let touching =
                (first_above..index).take_while(|&above| runs[above].1.row < run.row && runs[above].1.start <= run.end);
            for above in touching.filter(|&above| runs[above].0 == class) {
                sets.union(above, index);
            }
        }
        // For each set: its area, how many runs it has, and which blob it has become.
        let (roots, mut sizes) =
            (Vec::from_iter((0..runs.len()).map(|run| sets.root(run))), vec![(0, 0, None); runs.len()]);
        for (&root, (_, run)) in roots.iter().zip(runs) {
            (sizes[root].0, sizes[root].1) = (sizes[root].0 + run.len(), sizes[root].1 + 1);
        }
        let mut blobs: Vec<Self> = Vec::new();
        for (&root, &(class, run)) in roots.iter().zip(runs) {
            let (area @ LEAST_AREA.., count, ref mut blob) = sizes[root] else { continue };
            let index = *blob.get_or_insert_with(|| {
                blobs.push(Self { class, runs: Vec::with_capacity(count), area, centre: Spot::zeros() });
                blobs.len() - 1
            });
            blobs[index].runs.push(run);
            blobs[index].centre += (run.ends()[0] + run.ends()[1]) * run.len() as f32;
        }
        blobs.iter_mut().for_each(|blob| blob.centre /= 2.0 * blob.area as f32);
        blobs.sort_by_key(|blob| Reverse(blob.area));
        blobs
    }

    /// The top left and the bottom right of the box round it.
    pub fn bounds(&self) -> [Spot; 2] {
        let ([left, right], [top, bottom]) = (self.span(Spot::zeros(), Spot::x()), self.span(Spot::zeros(), Spot::y()));
        [Spot::new(left, top), Spot::new(right, bottom)]
    }

    /// Where it begins and ends along a line, in pixels from a spot on it.
    pub(crate) fn span(&self, from: Spot, way: Spot) -> [f32; 2] {
        let [mut least, mut most] = [f32::MAX, f32::MIN];
        for run in &self.runs {
            let [one, other] = run.ends().map(|end| (end - from).dot(&way));
            [least, most] = [least.min(one.min(other)), most.max(one.max(other))];
        }
        [least - 0.5, most + 0.5]
    }
}
