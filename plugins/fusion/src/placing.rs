//! Dempster's rule on the pitch: one place out of several robots' reports of a thing.

use robosoccer_core::Believed;
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::{Masses, Subset};

/// A report says that the thing is within this many spreads, and this many metres more.
const SPREADS: f32 = 2.2;
const MARGIN: f32 = 0.05;
/// No robot is trusted further than this, so that none can veto the rest.
const MOST_TRUST: f32 = 0.95;
/// The most reports that are combined, since each can double the subsets.
const MOST_REPORTS: usize = 5;

/// A rectangle on the pitch. What two have in common is a rectangle too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// Its lowest corner.
    pub low: Xy<Pitch>,
    /// Its highest corner.
    pub high: Xy<Pitch>,
}

impl Region {
    /// The square that reaches this far each way from its centre.
    pub fn square(centre: Xy<Pitch>, reach: f32) -> Self {
        Self { low: centre - Xy::new(reach, reach), high: centre + Xy::new(reach, reach) }
    }

    /// Where a report says that a thing is.
    pub fn of(report: &Believed) -> Self {
        Self::square(report.position, SPREADS * report.spread + MARGIN)
    }
}

impl Subset for Region {
    const FRAME: Self = Self { low: Xy::new(f32::MIN, f32::MIN), high: Xy::new(f32::MAX, f32::MAX) };

    fn meet(&self, other: &Self) -> Option<Self> {
        let low = Xy::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y));
        let high = Xy::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y));
        (low.x <= high.x && low.y <= high.y).then_some(Self { low, high })
    }
}

/// Whether two reports can be of one thing.
pub(crate) fn agree(one: &Believed, other: &Believed) -> bool {
    Region::of(one).meet(&Region::of(other)).is_some()
}

/// Combines reports of one thing, each from another robot. Gives the evidence, and the place that it supports best.
pub fn place(reports: &mut [Believed]) -> (Masses<Region>, Option<Believed>) {
    reports.sort_by(|one, other| other.reliability.total_cmp(&one.reliability));
    let reports = &reports[..reports.len().min(MOST_REPORTS)];
    let witnesses =
        reports.iter().map(|report| Masses::witness(Region::of(report), report.reliability.min(MOST_TRUST)));
    let evidence = witnesses.reduce(|all, one| all.combined(&one).unwrap_or(all)).unwrap_or_else(Masses::vacuous);
    let placed = best_place(&evidence, reports);
    (evidence, placed)
}

fn best_place(evidence: &Masses<Region>, reports: &[Believed]) -> Option<Believed> {
    let beliefs = reports.iter().map(|report| (report, evidence.plausibility(&Region::square(report.position, 0.0))));
    let (best, _) = beliefs.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
    let (mut fused, mut precision) = (Believed { age: best.age, ..Believed::default() }, 0.0);
    for report in reports.iter().filter(|report| agree(report, best)) {
        let weight = report.reliability / (report.spread.powi(2) + 1e-4);
        fused.position += report.position * weight;
        fused.velocity += report.velocity * weight;
        fused.age = fused.age.min(report.age);
        precision += weight;
    }
    // The mass on the whole frame is the robots' doubt, and no support for any place.
    let reliability = evidence.plausibility(&Region::of(best)) - evidence.mass(&Region::FRAME);
    precision.is_normal().then(|| Believed {
        position: fused.position / precision,
        velocity: fused.velocity / precision,
        spread: precision.sqrt().recip().min(best.spread),
        reliability: reliability.clamp(0.0, 1.0),
        age: fused.age,
    })
}
