//! The `emotional` bot. Its tactics give each robot a job, and these modules do the jobs.

mod striker;
mod support;
mod underfoot;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Intent, Register, SkillStatus, Stage, Tick};
use robosoccer_model::Xy;
use robosoccer_model::frame::Field;
use robosoccer_tactics::{Emotion, Tactics};

use crate::basics::{Announcements, Basics, Mind, Outlook, keeper};
use crate::{Choice, Scores};
use striker::Striker;
use underfoot::Underfoot;

pub(crate) fn plugin(app: &mut App) {
    app.register_bot::<Emotional>("emotional")
        .add_systems(Tick, decide.in_set(Stage::Decide).after(crate::chaser::decide));
}

/// Plays by its map, its role and its team's fear. Each robot decides from its own beliefs: no command crosses the radio.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
#[require(Tactics, Deliberation)]
pub struct Emotional {
    basics: Basics,
    striker: Striker,
    underfoot: Underfoot,
}

/// What an [`Emotional`] robot has in mind, for those who watch it.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Deliberation {
    /// The corners of the path that it is on.
    pub path: Vec<Xy<Field>>,
    /// What it means to do with the ball, if it is going for it.
    pub choice: Option<Choice>,
    /// The scores that it chose by.
    pub scores: Scores,
}

pub(crate) fn decide(
    mut robots: Query<(&mut Emotional, &mut Deliberation, &mut Intent, &Emotion, Mind)>,
    announced: Announcements,
) -> Result {
    for (mut bot, mut thoughts, mut intent, emotion, mind) in &mut robots {
        if !mind.percepts.is_new {
            continue;
        }
        let Emotional { basics, striker, underfoot } = &mut *bot;
        striker.fear = emotion.fear;
        *intent = basics.decide(&mind, &announced, |basics, now| play(basics, striker, underfoot, now))?;
        striker.end_frame();
        thoughts.path.splice(.., basics.steering.corners().iter().copied().filter(|_| intent.path.is_some()));
        (thoughts.choice, thoughts.scores) = striker.thoughts();
    }
    Ok(())
}

fn play(basics: &mut Basics, striker: &mut Striker, underfoot: &mut Underfoot, now: &Outlook) -> Intent {
    let (keeps_goal, steering) = (now.survey.keeps_goal(), &mut basics.steering);
    if let Some(save) = basics.keeper.save(now).filter(|_| keeps_goal) {
        return save;
    }
    if striker.is_committed(now) {
        return striker.play(None, steering, now);
    }
    // A shot that is under way takes its eyes off the ball, and steps back for itself if it must.
    if let Some(stepping_off) = underfoot.step_off(now).filter(|_| now.report.shoot != SkillStatus::Running) {
        return stepping_off;
    }
    let searching = basics.search.update(now, steering);
    match now.survey.ball {
        Some(ball) if now.assignment.goes_for_ball => striker.play(Some(ball), steering, now),
        _ if keeps_goal => keeper::guard(steering, now),
        Some(ball) => support::hold_region(&ball, steering, now),
        None => searching,
    }
}
