//! From pixels whose classes are known to the few samples that sum them up.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;

use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, ColorSamples};

use crate::cube::{CELLS, cell, lab, labelled, middle, nearest};

const THRESHOLD: f32 = 14.0;
/// A colour that is further than this from every sample becomes one.
const SPACING: f32 = 9.0;
/// A colour counts once it has been seen this often, and mostly as one class.
const LEAST_PIXELS: u32 = 4;
const LEAST_AGREEMENT: f64 = 0.7;

/// Counts how often each colour has been seen as each class.
#[derive(Clone)]
pub struct Calibration(Vec<[u32; ColorClass::ALL.len()]>);

impl Default for Calibration {
    fn default() -> Self {
        Self(vec![Default::default(); CELLS])
    }
}

impl Calibration {
    /// Takes an image's pixels, and the class of each that has one.
    pub fn add(&mut self, pixels: &[YCbCr], classes: &[Option<ColorClass>]) {
        for (&pixel, class) in pixels.iter().zip(classes) {
            if let &Some(class) = class {
                let count = &mut self.0[cell(pixel)][class as usize];
                *count = count.saturating_add(1);
            }
        }
    }

    /// How many pixels of a class it has taken.
    pub fn count(&self, class: ColorClass) -> u64 {
        self.0.iter().map(|counts| u64::from(counts[class as usize])).sum()
    }

    /// Hart's condensed nearest neighbours: a colour is kept only if those kept before it would class it wrongly.
    pub fn samples(&self) -> ColorSamples {
        // A class that is seldom in view gets more of a say, but not so much that its blurred edges claim the greys.
        let weights = ColorClass::ALL.map(|class| (self.count(class).max(1) as f64).powf(-0.25));
        let seen = self.0.iter().enumerate().filter_map(|(cell, counts)| {
            let vote = |class: ColorClass| f64::from(counts[class as usize]) * weights[class as usize];
            let class = ColorClass::ALL.into_iter().max_by(|&one, &other| vote(one).total_cmp(&vote(other)))?;
            let is_agreed = vote(class) >= LEAST_AGREEMENT * ColorClass::ALL.map(vote).iter().sum::<f64>();
            (counts[class as usize] >= LEAST_PIXELS && is_agreed).then(|| (counts[class as usize], class, middle(cell)))
        });
        let mut seen: Vec<_> = seen.collect();
        seen.sort_by_key(|&(count, ..)| Reverse(count));
        let (mut kept, mut colors) = (Vec::new(), ColorSamples { threshold: THRESHOLD, samples: Default::default() });
        for (_, class, color) in seen {
            if kept.len() < ColorSamples::MAX && nearest(&kept, lab(color), SPACING) != Some(class) {
                kept.push((lab(color), class));
                colors.samples.entry(class).or_default().push(color);
            }
        }
        colors
    }
}

/// Gives `colors` the samples of `others` for the classes that it has none of, unless they are like its own.
/// Those still need their own threshold.
pub fn fill_in_classes(mut colors: ColorSamples, others: &ColorSamples) -> ColorSamples {
    let own = labelled(&colors);
    let mut room = ColorSamples::MAX - own.len();
    for (&class, samples) in &others.samples {
        if let Entry::Vacant(entry) = colors.samples.entry(class) {
            let unlike = samples.iter().filter(|&&color| nearest(&own, lab(color), THRESHOLD).is_none());
            room -= entry.insert(unlike.take(room).copied().collect()).len();
            colors.threshold = colors.threshold.max(others.threshold);
        }
    }
    colors
}
