//! Whether a place in the image is a band of a beacon, by what is above it and below.

use robosoccer_model::{Beacon, ColorClass, PitchSpec, Spot};

use crate::frame::Frame;

/// The most that the squares of its colours' misfits may add up to. A robot may hide the pole, which so counts for less.
const WORST_MISFIT: f32 = 1.4;
const WORST_POLE: f32 = 1.0;

/// Where a band may be.
pub struct Band {
    pub class: ColorClass,
    pub centre: Spot,
    /// From its middle to that of a band above it, and to its right side.
    pub up: Spot,
    pub right: Spot,
}

impl Band {
    /// If it is part of this beacon: the class of the other band, and how many bands higher that is.
    pub fn fits(&self, frame: &Frame, pitch: &PitchSpec, beacon: Beacon) -> Option<(ColorClass, f32)> {
        let (pink, goal) = (ColorClass::Pink, ColorClass::of_goal(beacon.color));
        let [lower, upper] = if beacon.pink_on_top { [goal, pink] } else { [pink, goal] };
        let (other, to_other, to_pole) = match self.class {
            class if class == lower => (upper, 1.0, -1.0),
            class if class == upper => (lower, -1.0, -2.0),
            _ => return None,
        };
        // Dim yellow is often taken for orange.
        let is_other = |class| class == other || (other, class) == (ColorClass::Yellow, ColorClass::Orange);
        let fits = frame.share(self.patch(to_other), is_other)? >= 0.55
            && self.has_pole(frame, pitch, to_pole).unwrap_or(to_other > 0.0)
            && self.misfit(frame, (other, to_other), to_pole)? < WORST_MISFIT;
        fits.then_some((other, to_other))
    }

    /// Unless that is out of view.
    fn has_pole(&self, frame: &Frame, pitch: &PitchSpec, to_pole: f32) -> Option<bool> {
        let is_band =
            |class| matches!(class, ColorClass::Orange | ColorClass::Yellow | ColorClass::Sky | ColorClass::Pink);
        let to_foot = to_pole + 3.0 - pitch.beacon_height / pitch.beacon_band;
        // With a third band, clutter behind the beacon looks like an upper one. With carpet for a foot, it is an onlooker.
        Some(
            frame.share(self.patch(to_pole).chain(self.patch(to_pole - 0.6)), is_pole_or_robot)? >= 0.25
                && frame.share(self.patch(to_pole), is_band) <= Some(0.4)
                && frame.share(self.patch(to_foot), |class| class == ColorClass::Green) < Some(0.5),
        )
    }

    fn misfit(&self, frame: &Frame, (other, to_other): (ColorClass, f32), to_pole: f32) -> Option<f32> {
        let bands = [(self.class, frame.shade(self.patch(0.0))?), (other, frame.shade(self.patch(to_other))?)];
        let pole = frame.shade(self.patch(to_pole)).map(|pole| [bands[0], (ColorClass::White, pole)]);
        let pole = pole.map_or(0.0, |pair| frame.paints.contrast_misfit(pair).min(WORST_POLE));
        let [own, others] = bands.map(|(class, shade)| frame.paints.misfit(class, shade));
        Some([own, others, frame.paints.contrast_misfit(bands), pole].iter().map(|misfit| misfit * misfit).sum())
    }

    /// Spots that cover the place this many bands above it.
    fn patch(&self, bands: f32) -> impl Iterator<Item = Spot> {
        let row =
            move |up: f32| [-0.5, 0.0, 0.5].map(|right| self.centre + self.up * (bands + up) + self.right * right);
        [-0.25, 0.0, 0.25].into_iter().flat_map(row)
    }
}

pub fn is_pole_or_robot(class: ColorClass) -> bool {
    matches!(class, ColorClass::White | ColorClass::Red | ColorClass::Blue)
}
