//! The fuzzy controller for caution and risk, from section 6.2.1.1.1 of the Impossibles report.

use bevy_reflect::Reflect;
use robosoccer_model::RuleBase;

/// What the rules make of the clock, the score and the opponent.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct CautionRisk {
    /// From 0, all risk, to 1, all caution.
    pub caution: f32,
    /// The rules that fire, the strongest first. Their strengths add up to 1.
    pub firings: Vec<Firing>,
}

/// A rule that fires. It holds the index of each of its sets in the [`RuleBase`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Firing {
    /// The set of time that it is for.
    pub time: usize,
    /// The set of results.
    pub result: usize,
    /// The set of opponents.
    pub opponent: usize,
    /// The set of caution that it concludes.
    pub caution: usize,
    /// The product of the three degrees.
    pub strength: f32,
}

impl CautionRisk {
    /// At this minute of twenty, with this lead in goals, against an opponent of this strength from 0 to 1.
    pub fn infer(rules: &RuleBase, minute: f32, lead: f32, opponent_strength: f32) -> Self {
        let mut firings = Vec::new();
        for (time, is_time) in rules.time.memberships(minute) {
            for (result, is_result) in rules.result.memberships(lead) {
                for (opponent, is_opponent) in rules.opponent.memberships(opponent_strength) {
                    let caution = rules.conclusion(time, result, opponent);
                    firings.push(Firing {
                        time,
                        result,
                        opponent,
                        caution,
                        strength: is_time * is_result * is_opponent,
                    });
                }
            }
        }
        firings.sort_by(|one, other| other.strength.total_cmp(&one.strength));
        let caution = firings.iter().map(|firing| firing.strength * rules.caution.peak(firing.caution)).sum();
        Self { caution, firings }
    }
}
