//! The `roles` bot, after Ahmadi, Shahri and Delshad's BehRobot team description.
//!
//! It has four layers. The [`Playbook`] holds the strategy and the role. The role picks a [`Behaviour`], which gives
//! commands to the motion layer. That layer lets a step or a kick finish before it obeys.

mod striker;
mod targeting;

use std::fmt::{self, Display, Write};

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Intent, Register, Sketch, Stage, Tick};
use robosoccer_tactics::Playbook;

use crate::basics::steering::{Trip, standing};
use crate::basics::{Announcements, Basics, Mind, MindItem, Outlook, keeper};
use striker::Striker;

/// A robot that stands in its place stays there until that has moved by this many of its region's radii.
const SLACK: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.register_bot::<Roles>("roles").add_systems(Tick, decide.in_set(Stage::Decide).after(crate::emotional::decide));
}

/// Sends one robot to the ball, and the others to where the next kick of either team will land.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
#[require(Playbook, Sketch)]
pub struct Roles {
    behaviour: Behaviour,
    basics: Basics,
    striker: Striker,
}

impl Roles {
    /// What the robot is doing.
    pub fn behaviour(&self) -> Behaviour {
        self.behaviour
    }
}

/// What the role layer has a robot do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Behaviour {
    /// It has no part in the play, or does not know where it is.
    #[default]
    Wait,
    /// It looks for a ball that the team has lost.
    Search,
    /// It walks to its role's place.
    GoToPosition,
    /// It stands there.
    Hold,
    /// It walks to where it can meet the ball.
    GoToBall,
    /// It lines up and kicks.
    Shoot,
    /// It walks the ball away from an opponent, or over the goal line.
    Dribble,
    /// It gets in a shot's way.
    Save,
}

impl Display for Behaviour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names = ["wait", "search", "go to position", "hold", "go to ball", "shoot", "dribble", "save"];
        out.write_str(names[*self as usize])
    }
}

fn decide(
    mut robots: Query<(&mut Roles, &mut Intent, &mut Sketch, &Playbook, Mind)>,
    announced: Announcements,
) -> Result {
    for (mut bot, mut intent, mut sketch, playbook, mind) in &mut robots {
        if !mind.percepts.is_new {
            continue;
        }
        let Roles { behaviour, basics, striker } = &mut *bot;
        let last = std::mem::take(behaviour);
        *intent = basics.decide(&mind, &announced, |basics, now| {
            let intent;
            (*behaviour, intent) = play(last, basics, striker, now);
            intent
        })?;
        if !matches!(behaviour, Behaviour::GoToBall | Behaviour::Shoot | Behaviour::Dribble) {
            *striker = Striker::default();
        }
        bot.draw(&mut sketch, &intent, playbook, &mind)?;
    }
    Ok(())
}

fn play(last: Behaviour, basics: &mut Basics, striker: &mut Striker, now: &Outlook) -> (Behaviour, Intent) {
    let (keeps_goal, here, steering) = (now.survey.keeps_goal(), now.survey.here(), &mut basics.steering);
    if let Some(save) = basics.keeper.save(now).filter(|_| keeps_goal) {
        return (Behaviour::Save, save);
    }
    let searching = basics.search.update(now, steering);
    match (now.survey.ball, now.assignment.region()) {
        (Some(ball), _) if now.assignment.goes_for_ball => striker.play(last, ball, steering, now),
        _ if keeps_goal => (Behaviour::GoToPosition, keeper::guard(steering, now)),
        (Some(ball), Some(region)) => {
            let slack = if last == Behaviour::Hold { SLACK } else { 1.0 };
            let is_there =
                here.distance(region.centre) < slack * region.radius && now.survey.limits.allow(here, region.radius);
            let (behaviour, place) =
                if is_there { (Behaviour::Hold, here) } else { (Behaviour::GoToPosition, region.centre) };
            (behaviour, steering.go(Trip::to(place, (ball.position - place).angle()), now))
        }
        (Some(_), None) => (Behaviour::Hold, standing()),
        (None, _) => (Behaviour::Search, searching),
    }
}

impl Roles {
    fn draw(&self, sketch: &mut Sketch, intent: &Intent, playbook: &Playbook, mind: &MindItem) -> fmt::Result {
        let to_ground = mind.survey.ground_to_field.inverse();
        let path = intent.path.as_ref().map_or(&[][..], |path| path.points());
        let legs = [Default::default()].into_iter().chain(path.iter().copied()).zip(path).map(|(from, &to)| [from, to]);
        let kick = self.striker.target().map(|target| [mind.survey.last_ball, target].map(|end| to_ground * end));
        sketch.lines.splice(.., legs.chain(kick));
        sketch.rings.splice(.., mind.assignment.region().map(|region| (to_ground * region.centre, region.radius)));
        sketch.note.clear();
        write!(
            sketch.note,
            "Strategy: {}\nRole: {}\nBehaviour: {}",
            playbook.play.state, mind.assignment.role, self.behaviour
        )
    }
}
