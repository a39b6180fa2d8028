//! The numerical potential-field planner of Ahmadi, Shahri and Delshad's BehRobot team description.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use robosoccer_model::frame::Field;
use robosoccer_model::{PitchSpec, Xy};
use robosoccer_tactics::Limits;

/// Cells along the grid's longer side, and the most metres that it spans. On a larger carpet it covers the way just ahead.
const CELLS: f32 = 40.0;
const SPAN: f32 = 8.0;
/// Two robots touch at this distance, and one begins to repel the other at this, in metres.
const TOUCHING: f32 = 0.22;
const REPELLING: f32 = 0.42;
/// What a metre costs where it touches a robot, and where the rules forbid it, beyond its length.
const THROUGH_ROBOT: f32 = 12.0;
const TRESPASSING: f32 = 60.0;
/// A path stays this far from where the rules forbid it, in metres.
const MARGIN: f32 = 0.1;
/// Metres between the places at which a straight line is tried.
const PROBE: f32 = 0.06;

/// What a path has to get round.
pub struct Terrain<'a> {
    /// The pitch.
    pub pitch: &'a PitchSpec,
    /// Where the robot may be.
    pub limits: Limits,
    /// The centres of robots, and of anything else to keep away from.
    pub obstacles: &'a [Xy<Field>],
}

impl Terrain<'_> {
    /// The corners of a way from one place to another, which is the last of them.
    pub fn route(&self, from: Xy<Field>, to: Xy<Field>) -> Vec<Xy<Field>> {
        let is_large = self.pitch.carpet_length.max(self.pitch.carpet_width) > SPAN;
        let horizon = if is_large { self.limits.nearest(from + (to - from).at_most(0.6 * SPAN), MARGIN) } else { to };
        if self.cost_of_line(from, horizon) <= 1.1 * from.distance(horizon) {
            return vec![to];
        }
        let window = is_large.then(|| (from + horizon) / 2.0);
        let cells = PotentialField::reaching(self, horizon, Some(from), window).descend(from);
        // A cell is a corner only if cutting past it costs more than going through it.
        let (mut corners, mut last) = (Vec::new(), from);
        for &[cell, next] in cells.array_windows() {
            if self.cost_of_line(last, next) > 1.02 * (self.cost_of_line(last, cell) + self.cost_of_line(cell, next)) {
                corners.push(cell);
                last = cell;
            }
        }
        corners.push(to);
        corners
    }

    /// What it costs to go through these corners: the length, and more near obstacles.
    pub fn cost_of_route(&self, from: Xy<Field>, corners: &[Xy<Field>]) -> f32 {
        [from].iter().chain(corners).zip(corners).map(|(&from, &to)| self.cost_of_line(from, to)).sum()
    }

    /// The cost of a metre at a place. It grows in inverse proportion to the distance from an obstacle.
    fn cost(&self, place: Xy<Field>) -> f32 {
        let nearest = self.obstacles.iter().map(|&at| (at - place).dot(at - place)).fold(REPELLING.powi(2), f32::min);
        let repulsion = (REPELLING / nearest.sqrt().max(TOUCHING / 2.0) - 1.0) / (REPELLING / TOUCHING - 1.0);
        1.0 + THROUGH_ROBOT * repulsion.powi(2) + if self.limits.allow(place, MARGIN) { 0.0 } else { TRESPASSING }
    }

    fn cost_of_line(&self, from: Xy<Field>, to: Xy<Field>) -> f32 {
        let count = (from.distance(to) / PROBE).ceil().clamp(1.0, 4.0 * CELLS);
        let places = (0..count as u32).map(|step| from + (to - from) * ((step as f32 + 0.5) / count));
        places.map(|place| self.cost(place)).sum::<f32>() * from.distance(to) / count
    }
}

/// The cost of the cheapest way to a goal from each cell of a grid. Every cell but the goal's has a lower neighbour.
#[derive(Clone, Debug)]
pub struct PotentialField {
    middle: Xy<Field>,
    side: f32,
    counts: [usize; 2],
    potentials: Vec<f32>,
    goal: Xy<Field>,
}

impl PotentialField {
    /// Over the whole carpet.
    pub fn new(terrain: &Terrain, goal: Xy<Field>) -> Self {
        Self::reaching(terrain, goal, None, None)
    }

    /// Spreads out from the goal, cheapest first, and stops once it has reached `start`.
    /// With a `window`, it covers only a square round that.
    fn reaching(terrain: &Terrain, goal: Xy<Field>, start: Option<Xy<Field>>, window: Option<Xy<Field>>) -> Self {
        let sizes = window.map_or([terrain.pitch.carpet_length, terrain.pitch.carpet_width], |_| [SPAN; 2]);
        let side = sizes[0].max(sizes[1]) / CELLS;
        let counts = sizes.map(|size| (size / side).ceil() as usize);
        let (middle, potentials) = (window.unwrap_or_default(), vec![f32::INFINITY; counts[0] * counts[1]]);
        let mut field = Self { middle, side, counts, potentials, goal };
        let (first, last) = (field.cell(goal), start.map(|start| field.cell(start)));
        let mut costs = vec![None; field.potentials.len()];
        // What is left to the start is at least its distance, which keeps the search narrow.
        let to_go = |field: &Self, cell| last.map_or(0.0, |last| field.centre(cell).distance(field.centre(last)));
        field.potentials[first] = 0.0;
        // Positive floats sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, first))]);
        while let Some(Reverse((_, cell))) = open.pop().filter(|&Reverse((_, cell))| Some(cell) != last) {
            for (next, length) in field.neighbours(cell) {
                let cost = *costs[next].get_or_insert_with(|| terrain.cost(field.centre(next)));
                let potential = field.potentials[cell] + length * cost;
                if potential < field.potentials[next] {
                    field.potentials[next] = potential;
                    open.push(Reverse(((potential + to_go(&field, next)).to_bits(), next)));
                }
            }
        }
        field
    }

    /// The potential at a place.
    pub fn potential(&self, place: Xy<Field>) -> f32 {
        self.potentials[self.cell(place)]
    }

    /// The cells on the way down from a place, and then the goal itself.
    pub fn descend(&self, from: Xy<Field>) -> Vec<Xy<Field>> {
        let lower = |&cell: &usize| {
            let below = self.neighbours(cell).filter(|&(next, _)| self.potentials[next] < self.potentials[cell]);
            let height = |&(next, length): &(usize, f32)| self.potentials[next] + length;
            below.min_by(|one, other| height(one).total_cmp(&height(other))).map(|(next, _)| next)
        };
        let cells = std::iter::successors(Some(self.cell(from)), lower).skip(1);
        let cells = cells.filter(|&cell| cell != self.cell(self.goal));
        cells.map(|cell| self.centre(cell)).chain([self.goal]).collect()
    }

    fn cell(&self, place: Xy<Field>) -> usize {
        let index = |at: f32, count: usize| ((at / self.side + count as f32 / 2.0) as usize).min(count - 1);
        index(place.x - self.middle.x, self.counts[0]) * self.counts[1] + index(place.y - self.middle.y, self.counts[1])
    }

    fn centre(&self, cell: usize) -> Xy<Field> {
        let at = |index: usize, count: usize| (index as f32 + 0.5 - count as f32 / 2.0) * self.side;
        self.middle + Xy::new(at(cell / self.counts[1], self.counts[0]), at(cell % self.counts[1], self.counts[1]))
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let ([columns, rows], side) = (self.counts, self.side);
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)].into_iter().filter_map(move |(x, y)| {
            let column = (cell / rows).checked_add_signed(x).filter(|&column| column < columns)?;
            let row = (cell % rows).checked_add_signed(y).filter(|&row| row < rows)?;
            Some((column * rows + row, side * ((x * x + y * y) as f32).sqrt()))
        })
    }
}
