//! How a robot reads the match for its team: how afraid to be, which places matter, and who goes where.
//!
//! Each robot works all of this out from its own beliefs. All that it takes from the radio is shouts.

mod causes;
mod caution;
mod emotion;
mod limits;
mod mood;
mod regions;
mod roles;
mod striker;
mod survey;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{
    Clock, GameState, InMatch, Match, Percepts, PoseBelief, Radio, RobotId, Stage, Tick, WorldModel,
};

pub use causes::{ball_ownership, danger, safety};
pub use caution::{CautionRisk, Firing};
pub use emotion::{Emotion, blend};
pub use limits::Limits;
pub use mood::Mood;
pub use regions::Region;
pub use roles::{Assignment, Role};
pub use survey::{Moving, Player, Survey};

/// Seconds between reckonings of fear and of regions, which change slowly.
const PERIOD: f32 = 0.25;

/// Keeps the [`Survey`], [`Emotion`] and [`Assignment`] of each robot that has [`Tactics`].
pub struct TacticsPlugin;

impl Plugin for TacticsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Tick, plan.in_set(Stage::Plan));
    }
}

/// A bot asks for tactics with `#[require(Tactics)]`.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
#[require(PoseBelief, Survey, Emotion, Assignment)]
pub struct Tactics {
    /// Seconds until the next reckoning.
    wait: f32,
}

fn plan(
    mut robots: Query<(
        (&mut Tactics, &mut Survey, &mut Emotion, &mut Assignment),
        (&PoseBelief, &WorldModel, &Percepts, &Radio),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState)>,
) -> Result {
    for ((mut tactics, mut survey, mut emotion, mut assignment), (pose, world, percepts, radio), (&id, in_match)) in
        &mut robots
    {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game) = matches.get(in_match.0)?;
        let seconds = clock.period(setup.robot.camera.period);
        survey.update(id, pose, world, setup, game, seconds);
        survey.listen(radio, seconds);
        assignment.send_to_ball(&survey, setup, id.team, seconds);
        tactics.wait -= seconds;
        if tactics.wait <= 0.0 {
            tactics.wait += PERIOD;
            emotion.update(&survey, setup, game, id.team, PERIOD);
            let spec = &setup.tactics[id.team];
            let surface = blend(&spec.strategies, emotion.fear);
            assignment.share_regions(&survey, &surface, &setup.league.pitch, PERIOD);
        }
    }
    Ok(())
}
