//! Dempster-Shafer evidence, from section 5.2.1 of the Impossibles report.

/// A subset of a frame of discernment.
pub trait Subset: Clone + PartialEq {
    /// The whole frame.
    const FRAME: Self;

    /// What two subsets have in common, unless that is nothing.
    fn meet(&self, other: &Self) -> Option<Self>;
}

/// A frame of 64 elements, a bit each.
impl Subset for u64 {
    const FRAME: Self = Self::MAX;

    fn meet(&self, other: &Self) -> Option<Self> {
        Some(self & other).filter(|&bits| bits != 0)
    }
}

/// A basic probability assignment: masses that add up to one, on subsets that are not empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Masses<S>(Vec<(S, f32)>);

impl<S: Subset> Masses<S> {
    /// No evidence: all the mass is on the whole frame.
    pub fn vacuous() -> Self {
        Self(vec![(S::FRAME, 1.0)])
    }

    /// These masses, scaled to add up to one. Empty subsets, and masses that are not above zero, are left out.
    /// Gives `None` if nothing is left.
    pub fn new(masses: impl IntoIterator<Item = (S, f32)>) -> Option<Self> {
        let mut focal: Vec<(S, f32)> = Vec::new();
        for (subset, mass) in masses.into_iter().filter(|(subset, mass)| *mass > 0.0 && subset.meet(subset).is_some()) {
            match focal.iter_mut().find(|(known, _)| *known == subset) {
                Some((_, known)) => *known += mass,
                None => focal.push((subset, mass)),
            }
        }
        let total: f32 = focal.iter().map(|(_, mass)| mass).sum();
        focal.iter_mut().for_each(|(_, mass)| *mass /= total);
        total.is_normal().then_some(Self(focal))
    }

    /// The word of one witness, who is trusted from 0 to 1, that the truth lies in a subset.
    pub fn witness(subset: S, trust: f32) -> Self {
        let trust = trust.clamp(0.0, 1.0);
        Self::new([(subset, trust), (S::FRAME, 1.0 - trust)]).unwrap_or_else(Self::vacuous)
    }

    /// The same evidence from a source that is trusted from 0 to 1. What it loses goes to the whole frame.
    pub fn discounted(&self, trust: f32) -> Self {
        let trust = trust.clamp(0.0, 1.0);
        let kept = self.0.iter().map(|(subset, mass)| (subset.clone(), mass * trust));
        Self::new(kept.chain([(S::FRAME, 1.0 - trust)])).unwrap_or_else(Self::vacuous)
    }

    /// Each subset that has mass, and that mass.
    pub fn focal(&self) -> &[(S, f32)] {
        &self.0
    }

    /// The mass that is committed to exactly this subset.
    pub fn mass(&self, subset: &S) -> f32 {
        self.sum(|focal| focal == subset)
    }

    /// How far the evidence shows that the truth is in a subset.
    pub fn belief(&self, subset: &S) -> f32 {
        self.sum(|focal| focal.meet(subset).as_ref() == Some(focal))
    }

    /// How far the evidence allows it.
    pub fn plausibility(&self, subset: &S) -> f32 {
        self.sum(|focal| focal.meet(subset).is_some())
    }

    fn sum(&self, counts: impl Fn(&S) -> bool) -> f32 {
        self.0.iter().filter(|(focal, _)| counts(focal)).fold(0.0, |sum, (_, mass)| sum + mass)
    }

    /// The mass that the two would put on the empty set, from 0 to 1.
    pub fn conflict(&self, other: &Self) -> f32 {
        self.0.iter().map(|(subset, mass)| mass * other.sum(|focal| focal.meet(subset).is_none())).sum()
    }

    /// Dempster's rule, for two distinct bodies of evidence. Gives `None` if they flatly contradict each other.
    pub fn combined(&self, other: &Self) -> Option<Self> {
        Self::new(self.0.iter().flat_map(|(one, mass)| {
            other.0.iter().filter_map(move |(another, other_mass)| Some((one.meet(another)?, mass * other_mass)))
        }))
    }
}
