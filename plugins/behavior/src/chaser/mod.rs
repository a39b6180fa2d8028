//! The `chaser` bot. It has no map: all that it knows is where the ball and the goals lie from itself.
//!
//! Other bots are measured against it, so its decisions must stay as they are.

mod goal;
mod keeper;
mod saving;
mod striker;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{
    BallBelief, BallEstimate, GameState, InMatch, Intent, Look, Match, Odometry, Penalty, Percepts, Phase, Register,
    RobotId, Stage, Tick,
};
use robosoccer_model::PitchSpec;

use goal::GoalMemory;
use keeper::Keeper;
use striker::Striker;

pub(crate) fn plugin(app: &mut App) {
    app.register_bot::<Chaser>("chaser").add_systems(Tick, decide.in_set(Stage::Decide));
}

/// Looks for the ball, walks round it until it sees the far goal, and kicks. Its keeper stays in goal and blocks.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct Chaser {
    far_goal: GoalMemory,
    own_goal: GoalMemory,
    striker: Striker,
    keeper: Keeper,
    has_begun: bool,
}

/// What a chaser knows on one camera frame.
struct Outlook<'a> {
    id: RobotId,
    ball: Option<BallEstimate>,
    far_goal: &'a GoalMemory,
    own_goal: &'a GoalMemory,
    percepts: &'a Percepts,
    pitch: &'a PitchSpec,
    /// Seconds since the frame before.
    seconds: f32,
}

impl Outlook<'_> {
    /// A ball this near the middle of the own goal is the keeper's to clear.
    fn keepers_reach(&self) -> f32 {
        self.pitch.area_depth.hypot(self.pitch.area_width / 2.0) + 0.15
    }
}

pub(crate) fn decide(
    mut robots: Query<(&mut Chaser, &mut Intent, (&RobotId, &InMatch), (&Percepts, &Odometry, &BallBelief, &Penalty))>,
    matches: Query<(&Match, &GameState)>,
) -> Result {
    for (mut chaser, mut intent, (&id, in_match), (percepts, odometry, ball, penalty)) in &mut robots {
        if !percepts.is_new {
            continue;
        }
        let (setup, game) = matches.get(in_match.0)?;
        let (pitch, seconds) = (&setup.league.pitch, setup.robot.camera.period);
        if odometry.lifted_since_frame || !chaser.has_begun {
            // At a kick-off, and when a match begins in play, a keeper takes it that it stands in its goal.
            let is_in_goal = setup.keeps_goal(id, game) && (game.phase != Phase::Playing || !chaser.has_begun);
            let own_goal = if is_in_goal { GoalMemory::just_behind(pitch) } else { GoalMemory::default() };
            *chaser = Chaser { own_goal, has_begun: true, ..Chaser::default() };
        }
        let Chaser { far_goal, own_goal, striker, keeper, .. } = &mut *chaser;
        far_goal.update(game.far_goal(id.team), percepts, odometry, seconds);
        own_goal.update(game.own_goal(id.team), percepts, odometry, seconds);
        let outlook = Outlook { id, ball: ball.0, far_goal, own_goal, percepts, pitch, seconds };
        *intent = if game.phase != Phase::Playing || penalty.0.is_some() {
            Intent { look: Some(Look::Around), ..Intent::default() }
        } else if setup.keeps_goal(id, game) {
            keeper.decide(&outlook)
        } else if game.must_wait(id.team) {
            Intent { look: Some(Look::Ball), walk: Some(Default::default()), ..Intent::default() }
        } else {
            striker.decide(&outlook)
        };
    }
    Ok(())
}
