//! How a robot reads the match for its team: how afraid to be, which places matter, and who goes where.
//!
//! Each robot works all of this out from its own beliefs. All that it takes from the radio is shouts.

mod causes;
mod caution;
mod emotion;
mod limits;
mod mood;
mod play_state;
mod playbook;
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
pub use play_state::{PlayState, StateOfPlay};
pub use playbook::Playbook;
pub use regions::Region;
pub use roles::{Assignment, Role};
pub use survey::{Moving, Player, Survey};

use crate::regions::Layout;

/// Seconds between reckonings of fear and of regions, which change slowly.
const PERIOD: f32 = 0.25;

/// Keeps the [`Survey`], [`Emotion`] and [`Assignment`] of each robot that has [`Tactics`], and the like for a [`Playbook`].
pub struct TacticsPlugin;

impl Plugin for TacticsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Tick, (survey, plan, playbook::plan).chain().in_set(Stage::Plan));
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

fn survey(
    mut robots: Query<(
        (&mut Survey, &mut Assignment),
        (&PoseBelief, &WorldModel, &Percepts, &Radio),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState)>,
) -> Result {
    for ((mut survey, mut assignment), (pose, world, percepts, radio), (&id, in_match)) in &mut robots {
        if percepts.is_new {
            let (setup, clock, game) = matches.get(in_match.0)?;
            let seconds = clock.period(setup.robot.camera.period);
            survey.update(id, pose, world, setup, game, seconds);
            survey.listen(radio, seconds);
            assignment.send_to_ball(&survey, setup, id.team, seconds);
        }
    }
    Ok(())
}

fn plan(
    mut robots: Query<((&mut Tactics, &mut Emotion, &mut Assignment), (&Survey, &Percepts), (&RobotId, &InMatch))>,
    matches: Query<(&Match, &Clock, &GameState)>,
) -> Result {
    for ((mut tactics, mut emotion, mut assignment), (survey, percepts), (&id, in_match)) in &mut robots {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game) = matches.get(in_match.0)?;
        tactics.wait -= clock.period(setup.robot.camera.period);
        if tactics.wait <= 0.0 {
            tactics.wait += PERIOD;
            emotion.update(survey, setup, game, id.team, PERIOD);
            let (surface, pitch) = (&blend(&setup.tactics[id.team].strategies, emotion.fear), &setup.league.pitch);
            assignment.share_regions(survey, pitch, PERIOD, |open_side, count| {
                Layout { ball: survey.last_ball, open_side, surface, pitch, limits: survey.limits }.regions(count)
            });
        }
    }
    Ok(())
}
