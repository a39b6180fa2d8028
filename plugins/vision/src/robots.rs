//! Robots: patches of a jersey's colour that lie together, with white legs under them.

use robosoccer_core::{Seen, Team};
use robosoccer_model::{ColorClass, RobotSpec, Spot};

use crate::frame::Frame;
use crate::ranging::{Clue, agreed};
use crate::{Blob, Finding};

const CANDIDATES: usize = 16;
const LEAST_AREA: usize = 5;
/// The columns under a jersey in which feet are looked for.
const COLUMNS: u8 = 7;
const TOLERANCE: f32 = 3.0;

/// What a robot's size is known by, in metres.
#[derive(Clone, Copy)]
pub struct Build {
    /// From the bottom of a jersey to its top.
    jersey: f32,
    /// The height of the jersey's middle.
    height: f32,
    /// From the middle of a robot to its nearest foot.
    stance: f32,
}

impl Build {
    pub fn of(robot: &RobotSpec) -> Self {
        let (centre, size) = robot.trunk.shape.bounds();
        let stance = robot.paws(&robot.rest())[0].xy().length() * 0.8;
        Self { jersey: 1.2 * size.z, height: robot.standing().position().z + centre.z, stance }
    }
}

/// The box round some blobs, along the axes of an upright thing.
#[derive(Clone, Copy)]
struct Patch {
    origin: Spot,
    axes: [Spot; 2],
    heights: [f32; 2],
    sides: [f32; 2],
}

impl Patch {
    fn of(blob: &Blob, origin: Spot, axes @ [up, right]: [Spot; 2]) -> Self {
        Self { origin, axes, heights: blob.span(origin, up), sides: blob.span(origin, right) }
    }

    /// With another blob, if that could be of the same robot.
    fn with(self, blob: &Blob) -> Option<Self> {
        let (other, height) = (Self::of(blob, self.origin, self.axes), self.heights[1] - self.heights[0]);
        let union = |one: [f32; 2], other: [f32; 2]| [one[0].min(other[0]), one[1].max(other[1])];
        let both = Self { heights: union(self.heights, other.heights), sides: union(self.sides, other.sides), ..self };
        let fits = both.sides[1] - both.sides[0] <= 2.6 * height + 4.0
            && both.heights[1] - both.heights[0] <= 1.7 * height + 2.0;
        fits.then_some(both)
    }

    /// Shares of the way from its bottom, and from its left.
    fn spot(&self, up: f32, right: f32) -> Spot {
        let along = |[from, to]: [f32; 2], share: f32| from + (to - from) * share;
        self.origin + self.axes[0] * along(self.heights, up) + self.axes[1] * along(self.sides, right)
    }
}

pub fn find(frame: &Frame, build: Build) -> Vec<Finding> {
    let mut robots = Vec::new();
    for team in Team::BOTH {
        let mut patches: Vec<Patch> = Vec::new();
        for blob in frame.blobs(ColorClass::JERSEYS[team as usize]).take(CANDIDATES) {
            match patches.iter_mut().find_map(|patch| Some((patch.with(blob)?, patch))) {
                Some((both, patch)) => *patch = both,
                None if blob.area >= LEAST_AREA => {
                    patches.push(Patch::of(blob, blob.centre, frame.up_and_right(blob.centre)))
                }
                None => {}
            }
        }
        let found = patches.iter().filter_map(|patch| Some((patch.spot(0.5, 0.5), range(frame, patch, build)?)));
        for robot in found.map(|(spot, range)| frame.finding(Seen::Robot(team), spot, range, 2.0 * build.stance)) {
            let is_another =
                |earlier: &Finding| earlier.percept.position.distance(robot.percept.position) > 1.5 * build.stance;
            if robots.iter().all(is_another) {
                robots.push(robot);
            }
        }
    }
    robots
}

fn range(frame: &Frame, patch: &Patch, build: Build) -> Option<f32> {
    let [bottom, middle, top] = [0.0, 0.5, 1.0].map(|up| frame.sight(patch.spot(up, 0.5)).slope);
    let mut clues = vec![Clue::of_height(frame, middle, build.height, 0.02)];
    if [0.0, 1.0].iter().all(|&up| !frame.is_at_edge(patch.spot(up, 0.5))) {
        clues.push(Clue::of_size(top - bottom, build.jersey, 1.5 * frame.pixel_angle + 0.25 * (top - bottom)));
    }
    let columns = (0..COLUMNS).map(|column| patch.spot(0.5, f32::from(column) / f32::from(COLUMNS - 1) * 1.2 - 0.1));
    let reach = 2.0 * (patch.heights[1] - patch.heights[0]) + 3.0;
    let feet: Vec<_> = columns.filter_map(|from| last_white(frame, from, -patch.axes[0], reach)).collect();
    // A spectator may wear a team's colour too.
    let is_on_pitch = |class| matches!(class, ColorClass::Green | ColorClass::White);
    let under = feet.iter().flat_map(|foot| [0.1, 0.25, 0.5].map(|down| foot - patch.axes[0] * (1.0 + down * reach)));
    if frame.share(under, is_on_pitch).is_some_and(|share| share < 0.6) {
        return None;
    }
    let lowest = feet.into_iter().max_by(|one, other| (one - other).dot(&-patch.axes[0]).total_cmp(&0.0))?;
    if !frame.is_at_edge(lowest - patch.axes[0]) {
        let foot = Clue::of_height(frame, frame.sight(lowest).slope, 0.0, 0.02);
        let scale = (1.0 + foot.nearness.max(0.0) * build.stance).recip();
        clues.push(Clue { nearness: foot.nearness * scale, spread: foot.spread * scale });
    }
    // Anything nearer is the robot's own shoulder.
    agreed(&clues, TOLERANCE).filter(|&range| range > build.stance && range < 50.0 * build.jersey)
}

/// The last white pixel before the carpet, going down from a spot.
fn last_white(frame: &Frame, from: Spot, down: Spot, reach: f32) -> Option<Spot> {
    let spots = (0..reach as usize).map(|step| from + down * step as f32);
    let classes = spots.map_while(|spot| Some((spot, frame.image.at(spot)?)));
    let above_carpet =
        classes.take_while(|&(spot, class)| class != ColorClass::Green || frame.image.at(spot + down) != Some(class));
    above_carpet.filter(|&(_, class)| class == ColorClass::White).last().map(|(spot, _)| spot + down / 2.0)
}
