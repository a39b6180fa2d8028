//! A probability density that is straight between its knots.

use std::ops::RangeInclusive;

/// A convolution is worked out at this many knots or more, so that it can bend.
const SMOOTH: usize = 11;
/// A bell's knots, in standard deviations from its middle.
const BELL: [f32; 11] = [-3.6, -2.5, -1.75, -1.0, -0.4, 0.0, 0.4, 1.0, 1.75, 2.5, 3.6];
/// Pruning cuts off tails that are below this share of the peak.
const TAIL: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Knot {
    x: f32,
    density: f32,
}

/// A piecewise-linear probability density. It integrates to one, is never negative, and is zero at both ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Pdf {
    knots: Vec<Knot>,
    mean: f32,
    spread: f32,
}

impl Pdf {
    /// The line through points of a value and a height, scaled to integrate to one.
    ///
    /// Gives `None` unless the values ascend, no height is negative, both ends are zero, and there is an area under it.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Self> {
        let knots: Vec<_> = points.into_iter().map(|(x, density)| Knot { x, density }).collect();
        let is_sound = knots.is_sorted_by_key(|knot| knot.x)
            && knots.iter().all(|knot| knot.density >= 0.0)
            && [knots.first()?, knots.last()?].iter().all(|end| end.density == 0.0);
        is_sound.then(|| Self::normalized(knots))?
    }

    /// A triangle, which is skewed unless its peak is in the middle.
    pub fn triangle(low: f32, peak: f32, high: f32) -> Option<Self> {
        Self::through([(low, 0.0), (peak, 1.0), (high, 0.0)])
    }

    /// Eleven knots in the shape of a bell.
    pub fn bell(mean: f32, spread: f32) -> Option<Self> {
        let height = |x: f32| if x.abs() < BELL[10] { (-x * x / 2.0).exp() } else { 0.0 };
        Self::through(BELL.map(|x| (x, height(x))))?.with_moments(mean, spread)
    }

    fn normalized(mut knots: Vec<Knot>) -> Option<Self> {
        // Moments about a point inside keep their precision far from the origin.
        let origin = knots.get(knots.len() / 2)?.x;
        let (mut area, mut first, mut second) = (0.0, 0.0, 0.0);
        for [from, to] in knots.array_windows() {
            let (a, b) = (from.x - origin, to.x - origin);
            let (left, right) = ((b - a) * from.density, (b - a) * to.density);
            area += left + right;
            first += left * (2.0 * a + b) + right * (a + 2.0 * b);
            second += (left + right) * (a + b).powi(2) + 2.0 * (left * a * a + right * b * b);
        }
        let (offset, scale) = (first / area / 3.0, 2.0 / area);
        let spread = (second / area / 6.0 - offset * offset).sqrt();
        knots.iter_mut().for_each(|knot| knot.density *= scale);
        (spread.is_normal() && scale.is_normal()).then_some(Self { knots, mean: origin + offset, spread })
    }

    /// Each knot's value and density.
    pub fn knots(&self) -> impl ExactSizeIterator<Item = (f32, f32)> {
        self.knots.iter().map(|knot| (knot.x, knot.density))
    }

    /// The mean.
    pub fn mean(&self) -> f32 {
        self.mean
    }

    /// The standard deviation.
    pub fn spread(&self) -> f32 {
        self.spread
    }

    /// The values outside which the density is zero.
    pub fn support(&self) -> RangeInclusive<f32> {
        self.knots[0].x..=self.knots[self.knots.len() - 1].x
    }

    /// The density at a value.
    pub fn density(&self, x: f32) -> f32 {
        let after = self.knots.partition_point(|knot| knot.x <= x);
        let Some([from, to]) = self.knots.get(after.wrapping_sub(1)..=after) else { return 0.0 };
        between(from, to, x)
    }

    /// The same shape, shifted and stretched to this mean and spread. Gives `None` if `f32` can't hold that.
    pub fn with_moments(mut self, mean: f32, spread: f32) -> Option<Self> {
        let stretch = (spread / self.spread).abs();
        self.knots.iter_mut().for_each(|knot| knot.x = mean + (knot.x - self.mean) * stretch);
        Self::normalized(self.knots)
    }

    /// The density of the sum of two independent values. Its mean and spread are exact, and its curves are made straight.
    pub fn convolved(&self, other: &Self) -> Option<Self> {
        let (wide, narrow) = if self.spread < other.spread { (other, self) } else { (self, other) };
        let mut knots = wide.subdivided();
        knots.iter_mut().for_each(|knot| *knot = Knot { x: knot.x + narrow.mean, density: 0.0 });
        for (x, weight) in narrow.quadrature() {
            // The knots ascend, so each one's stretch of the wide density is at or after the last one's.
            let mut stretches = wide.knots.array_windows().peekable();
            for knot in knots.iter_mut().skip_while(|knot| knot.x - x < wide.knots[0].x) {
                while stretches.next_if(|[_, to]| to.x <= knot.x - x).is_some() {}
                let Some([from, to]) = stretches.peek() else { break };
                knot.density += weight * between(from, to, knot.x - x);
            }
        }
        knots.insert(0, Knot { x: wide.support().start() + narrow.support().start(), density: 0.0 });
        knots.push(Knot { x: wide.support().end() + narrow.support().end(), density: 0.0 });
        Self::normalized(knots)?.with_moments(self.mean + other.mean, self.spread.hypot(other.spread))
    }

    /// Simpson's rule: the values, and their weights, at which to sample a function that is integrated against this one.
    fn quadrature(&self) -> impl Iterator<Item = (f32, f32)> {
        let middles = self.knots.array_windows().map(|[a, b]| ((a.x + b.x) / 2.0, 2.0 * mass(a, b) / 3.0));
        middles.chain(self.knots.array_windows().map(|[a, b, c]| (b.x, b.density * (c.x - a.x) / 6.0)))
    }

    /// The same line, with knots added where it holds the most.
    fn subdivided(&self) -> Vec<Knot> {
        let mut knots = Vec::with_capacity(self.knots.len().max(SMOOTH) + 2);
        knots.extend(&self.knots);
        while knots.len() < SMOOTH {
            let index = least(knots.array_windows().map(|[a, b]| -mass(a, b) * (b.x - a.x)));
            let [a, b]: [Knot; 2] = [knots[index], knots[index + 1]];
            knots.insert(index + 1, Knot { x: (a.x + b.x) / 2.0, density: (a.density + b.density) / 2.0 });
        }
        knots
    }

    /// Equation 1 of the Impossibles report: `p` times the reading, plus `1 − p` times this. It can have two peaks.
    pub fn mixed(&self, reading: &Self, p: f32) -> Option<Self> {
        let p = p.clamp(0.0, 1.0);
        self.joined(reading, |old, new| (1.0 - p) * old + p * new)
    }

    /// Bayes's rule, with a reading's likelihood. Gives `None` if the two have no value in common.
    pub fn product(&self, other: &Self) -> Option<Self> {
        self.joined(other, |one, other| one * other)
    }

    /// The product with a likelihood that is smooth between this density's knots.
    pub fn weighed(mut self, likelihood: impl Fn(f32) -> f32) -> Option<Self> {
        self.knots.iter_mut().for_each(|knot| knot.density *= likelihood(knot.x).max(0.0));
        Self::normalized(self.knots)
    }

    /// Joins two densities at the knots of both.
    fn joined(&self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Option<Self> {
        let own = self.knots().map(|(x, density)| Knot { x, density: join(density, other.density(x)) });
        let others = other.knots().map(|(x, density)| Knot { x, density: join(self.density(x), density) });
        let mut knots: Vec<_> = own.chain(others).collect();
        knots.sort_by(|one, other| one.x.total_cmp(&other.x));
        Self::normalized(knots)
    }

    /// Without its faint tails, and then without the knots that matter least, until `most` are left.
    pub fn pruned(self, most: usize) -> Option<Self> {
        let mut knots = self.knots;
        let peak = knots.iter().map(|knot| knot.density).fold(0.0, f32::max);
        let is_kept = |knot: &Knot| knot.density > TAIL * peak;
        let (first, last) = (knots.iter().position(is_kept)?.max(1) - 1, knots.iter().rposition(is_kept)? + 1);
        knots.get_mut(last)?.density = 0.0;
        knots[first].density = 0.0;
        knots.truncate(last + 1);
        knots.drain(..first);
        while knots.len() > most.max(3) {
            // The peak stays, so that some area always does.
            let change = |[a, b, c]: &[Knot; 3]| {
                if b.density == peak && a.density < peak {
                    f32::MAX
                } else {
                    (mass(a, b) + mass(b, c) - mass(a, c)).abs()
                }
            };
            knots.remove(1 + least(knots.array_windows().map(change)));
        }
        Self::normalized(knots)
    }
}

fn between(from: &Knot, to: &Knot, x: f32) -> f32 {
    let share = (x - from.x) / (to.x - from.x);
    from.density * (1.0 - share) + to.density * share
}

fn mass(from: &Knot, to: &Knot) -> f32 {
    (to.x - from.x) * (from.density + to.density) / 2.0
}

/// The index of the least value.
fn least(values: impl Iterator<Item = f32>) -> usize {
    values.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
}
