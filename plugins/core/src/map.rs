//! What a robot finds its place by.

use robosoccer_model::frame::Pitch;
use robosoccer_model::{GoalColor, Hand, PitchSpec, Xy};

use crate::Seen;

/// Landmarks and lines: those of a pitch, or of any other floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// For each kind of landmark, every place where one stands. Those of one kind look alike.
    pub landmarks: Vec<Vec<Xy<Pitch>>>,
    /// The ends of each straight line. They all look alike.
    pub lines: Vec<[Xy<Pitch>; 2]>,
    /// The lowest and the highest corner of the floor that a robot can be on.
    pub bounds: [Xy<Pitch>; 2],
}

impl Map {
    /// The map of a pitch, and what a camera calls each kind of landmark on it.
    pub fn of(pitch: &PitchSpec) -> (Self, Vec<Seen>) {
        let beacons = pitch.beacons().map(|(beacon, place)| (Seen::Beacon(beacon), place));
        let posts = GoalColor::BOTH
            .into_iter()
            .flat_map(|goal| Hand::BOTH.map(|hand| (Seen::Post(goal, hand), pitch.post(goal, hand))));
        let corners = pitch.corners().into_iter().map(|(corner, place)| (Seen::Corner(corner), place));
        let (mut looks, mut landmarks) = (Vec::new(), Vec::<Vec<_>>::new());
        for (look, place) in beacons.chain(posts).chain([(Seen::CentreCircle, Xy::ZERO)]).chain(corners) {
            match looks.iter().position(|&known| known == look) {
                Some(kind) => landmarks[kind].push(place),
                None => {
                    looks.push(look);
                    landmarks.push(vec![place]);
                }
            }
        }
        let corner = Xy::new(pitch.carpet_length / 2.0 + pitch.apron, pitch.carpet_width / 2.0 + pitch.apron);
        (Self { landmarks, lines: pitch.lines(), bounds: [-corner, corner] }, looks)
    }

    /// Where the landmark of this kind stands, if there is only one.
    pub fn unique(&self, kind: usize) -> Option<Xy<Pitch>> {
        self.landmarks.get(kind).filter(|places| places.len() == 1).map(|places| places[0])
    }

    /// Whether a point is on the floor, or within `margin` of it.
    pub fn holds(&self, point: Xy<Pitch>, margin: f32) -> bool {
        let [low, high] = self.bounds;
        (low.x - margin..=high.x + margin).contains(&point.x) && (low.y - margin..=high.y + margin).contains(&point.y)
    }
}
