//! Sensor resetting: when sightings keep contradicting the belief, new guesses are drawn from the sightings alone.

use robosoccer_core::{Map, Sighting};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};

/// How far one landmark moves the average.
const PULL: f32 = 0.12;
/// New guesses are drawn while the average is below this.
const THRESHOLD: f32 = 0.5;

/// The running share of landmarks that have fitted the belief.
#[derive(Clone, Copy, Debug, Default)]
pub struct Agreement(f32);

impl Agreement {
    /// Notes how probable it is that one more sighting fits. Things that look alike fit too many poses to count.
    pub fn note(&mut self, map: &Map, sighting: &Sighting, fits: f32) {
        if Anchor::new(map, sighting).is_some() {
            self.0 += PULL * (fits - self.0);
        }
    }

    /// The nearest landmark to draw new guesses round, if any are needed.
    pub fn anchor(self, map: &Map, sightings: &[Sighting]) -> Option<Anchor> {
        let anchors = sightings.iter().filter(|_| self.0 < THRESHOLD).filter_map(|sighting| Anchor::new(map, sighting));
        anchors.min_by(|one, other| one.seen.length().total_cmp(&other.seen.length()))
    }
}

/// A sighting of a landmark that is like no other. It puts the robot on a ring.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub place: Xy<Pitch>,
    pub seen: Xy<Ground>,
}

impl Anchor {
    pub fn new(map: &Map, sighting: &Sighting) -> Option<Self> {
        let &Sighting::Landmark { kind, at, .. } = sighting else { return None };
        Some(Self { place: map.unique(kind)?, seen: at })
    }

    /// The pose on the ring that has this heading.
    pub fn pose(self, heading: f32) -> Pose2<Ground, Pitch> {
        Pose2::new(self.place - Pose2::new(Xy::ZERO, heading).turn(self.seen), heading)
    }
}
