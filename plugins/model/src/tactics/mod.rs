//! The files that a team's tactics are made from.

mod character;
mod formula;
mod rule_base;
mod strategy;
mod surface;

pub use character::{Appetites, Difficulty, FearWeights, Keeping, Personality};
pub use rule_base::{FuzzySets, RuleBase};
pub use strategy::Strategy;
pub use surface::Surface;

/// All that one team's tactics go by.
#[derive(Clone, Debug)]
pub struct TacticsSpec {
    /// The rules that give its caution.
    pub caution: RuleBase,
    /// The strategies that it blends. Each has a fear.
    pub strategies: Vec<Strategy>,
    /// How it feels, and what it likes to do.
    pub personality: Personality,
    /// How well it decides.
    pub difficulty: Difficulty,
}
