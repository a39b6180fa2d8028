//! Fear, and the blend of strategies that it calls for: sections 6.2.1.2 and 6.2.3 of the Impossibles report.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{GameState, Match, Phase, Team};
use robosoccer_model::{FearWeights, RuleBase, Strategy, Surface};

use crate::{CautionRisk, Survey, ball_ownership, danger, safety};

/// A strategy counts for about a third as much when fear is this far from its own.
const BLEND_WIDTH: f32 = 0.14;
/// What the setting for the opponent's strength is worth as evidence, and what a whole match's run of play is, in goals.
const SETTING_WORTH: f32 = 3.0;
const PLAY_WORTH: f32 = 6.0;

/// How a robot feels about its team's match. All of its numbers run from 0 to 1.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Emotion {
    /// It follows its three causes with inertia.
    pub fear: f32,
    /// The first cause: what the score, the clock and the opponent call for.
    pub caution_risk: CautionRisk,
    /// The second: how much the ball is the team's.
    pub ownership: f32,
    /// The third: how far play is from the team's goal.
    pub safety: f32,
    /// How strong the opponent has turned out to be.
    pub opponent_strength: f32,
    /// The share of the match that has been watched, and the share in which the opponent had the better of it.
    run_of_play: (f32, f32),
    has_begun: bool,
}

impl Default for Emotion {
    fn default() -> Self {
        Self {
            fear: 0.5,
            caution_risk: CautionRisk::default(),
            ownership: 0.5,
            safety: 0.5,
            opponent_strength: 0.5,
            run_of_play: (0.0, 0.0),
            has_begun: false,
        }
    }
}

impl Emotion {
    /// The mean fear of some robots, if there are any.
    pub fn mean_fear<'a>(robots: impl Iterator<Item = &'a Self>) -> Option<f32> {
        let (sum, count) = robots.fold((0.0, 0.0), |(sum, count), emotion| (sum + emotion.fear, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }

    pub(crate) fn update(&mut self, survey: &Survey, setup: &Match, game: &GameState, team: Team, seconds: f32) {
        let (spec, length) = (&setup.tactics[team], setup.league.pitch.length);
        let mates: Vec<_> = survey.team.iter().map(|player| player.position).collect();
        let opponents: Vec<_> = survey.opponents.iter().map(|opponent| opponent.position).collect();
        self.safety = safety(&mates, &opponents, length);
        self.ownership = survey.ball.map_or(0.5, |ball| ball_ownership(ball.position, &mates, &opponents));
        if let Some(ball) = survey.ball.filter(|_| game.phase == Phase::Playing) {
            let (share, pressure) = (seconds / (2.0 * setup.half()), (1.0 + danger(ball.position, length)) / 2.0);
            self.run_of_play.0 += share;
            self.run_of_play.1 += share * (pressure + 1.0 - self.ownership) / 2.0;
        }
        let [scored, conceded] = [team, team.opponent()].map(|team| game.score[team] as f32);
        let setting = setup.settings.team(team).opponent_strength;
        self.opponent_strength = (SETTING_WORTH * setting + PLAY_WORTH * self.run_of_play.1 + conceded)
            / (SETTING_WORTH + PLAY_WORTH * self.run_of_play.0 + conceded + scored);

        let played = ((f32::from(game.half) - game.remaining / setup.half()) / 2.0).clamp(0.0, 1.0);
        self.caution_risk =
            CautionRisk::infer(&spec.caution, played * RuleBase::MINUTES, scored - conceded, self.opponent_strength);
        let felt = (self.mix(spec.personality.fear) - spec.personality.daring).clamp(0.0, 1.0);
        let called_for = spec.personality.fixed_fear.unwrap_or(felt);
        let kept = if self.has_begun { (-seconds / spec.personality.inertia).exp() } else { 0.0 };
        (self.fear, self.has_begun) = (called_for + (self.fear - called_for) * kept, true);
    }

    fn mix(&self, FearWeights { caution, ownership, safety }: FearWeights) -> f32 {
        (caution * self.caution_risk.caution + ownership * (1.0 - self.ownership) + safety * (1.0 - self.safety))
            / (caution + ownership + safety)
    }

    /// The weight of each of these strategies at this fear. They add up to 1, and change smoothly with it.
    pub fn weights(strategies: &[Strategy], fear: f32) -> impl Iterator<Item = (&Strategy, f32)> {
        let nearness =
            move |strategy: &Strategy| strategy.fear.map_or(0.0, |own| (-((own - fear) / BLEND_WIDTH).powi(2)).exp());
        let total: f32 = strategies.iter().map(nearness).sum();
        strategies.iter().map(move |strategy| (strategy, nearness(strategy) / total))
    }
}

/// The team's strategy at this fear.
pub fn blend(strategies: &[Strategy], fear: f32) -> Surface {
    let mut surface = Surface::default();
    Emotion::weights(strategies, fear).for_each(|(strategy, weight)| surface.add(&strategy.surface, weight));
    surface
}
