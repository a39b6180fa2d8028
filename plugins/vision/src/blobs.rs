//! Patches of one colour, made of the runs of it in each row.

use std::cmp::Reverse;

use robosoccer_model::{ColorClass, Spot};

use crate::segmentation::{Segmentation, runs};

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
    /// The centres of its first pixel and its last.
    pub fn ends(&self) -> [Spot; 2] {
        [self.start as f32 + 0.5, self.end as f32 - 0.5].map(|x| Spot::new(x, self.row as f32 + 0.5))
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
    /// Every blob of a colour that marks an object, the largest first.
    pub fn all_in(image: &Segmentation) -> Vec<Self> {
        let found = image.classes.chunks(image.width).enumerate().flat_map(|(row, classes)| {
            runs(classes).map(move |span| (classes[span.start], Run { row, start: span.start, end: span.end }))
        });
        Self::join(&found.collect::<Vec<_>>())
    }

    /// `runs` are from the top, and then from the left.
    pub(crate) fn join(runs: &[(ColorClass, Run)]) -> Vec<Self> {
        let (mut parents, mut first_above) = (Vec::from_iter(0..runs.len()), 0);
        for (index, &(class, run)) in runs.iter().enumerate() {
            while (runs[first_above].1.row + 1, runs[first_above].1.end) < (run.row, run.start) {
                first_above += 1;
            }
            let touching =
                (first_above..index).take_while(|&above| runs[above].1.row < run.row && runs[above].1.start <= run.end);
            for above in touching.filter(|&above| runs[above].0 == class) {
                let [one, other] = [above, index].map(|run| root(&mut parents, run));
                parents[one.max(other)] = one.min(other);
            }
        }
        let mut members: Vec<_> = (0..runs.len()).map(|run| (root(&mut parents, run), run)).collect();
        members.sort_unstable();
        let groups = members.chunk_by(|one, other| one.0 == other.0);
        let blobs = groups.filter_map(|group| Self::of(runs[group[0].0].0, group.iter().map(|&(_, run)| runs[run].1)));
        let mut blobs: Vec<_> = blobs.collect();
        blobs.sort_by_key(|blob| Reverse(blob.area));
        blobs
    }

    fn of(class: ColorClass, runs: impl Iterator<Item = Run> + Clone) -> Option<Self> {
        let area = runs.clone().map(|run| run.end - run.start).sum();
        (area >= LEAST_AREA).then(|| {
            let moments = runs.clone().map(|run| (run.ends()[0] + run.ends()[1]) * (run.end - run.start) as f32 / 2.0);
            Self { class, centre: moments.sum::<Spot>() / area as f32, runs: runs.collect(), area }
        })
    }

    /// The top left and the bottom right of the box round it.
    pub fn bounds(&self) -> [Spot; 2] {
        let ([left, right], [top, bottom]) = (self.span(Spot::zeros(), Spot::x()), self.span(Spot::zeros(), Spot::y()));
        [Spot::new(left, top), Spot::new(right, bottom)]
    }

    /// Where it begins and ends along a line, in pixels from a spot on it.
    pub(crate) fn span(&self, from: Spot, way: Spot) -> [f32; 2] {
        let reaches = self.runs.iter().flat_map(Run::ends).map(|end| (end - from).dot(&way));
        reaches.fold([f32::MAX, f32::MIN], |[least, most], reach| [least.min(reach - 0.5), most.max(reach + 0.5)])
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
