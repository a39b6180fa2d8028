//! The referee's latest calls.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Color32};
use robosoccer_core::{Clock, GameState, PenaltyReason, Phase, RobotId};
use robosoccer_referee::{Event, MatchEvent};
use robosoccer_view::Featured;

use crate::style::{card, overlay, panel_color, robot_name, team_color, team_name, text};

/// Seconds of match time for which a call is shown, so that it stays up through a pause; and of those, fading out.
const SHOWN: f64 = 3.0;
const FADE: f64 = 0.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Calls>().add_message::<MatchEvent>().add_systems(PostUpdate, listen);
}

#[derive(Resource, Default)]
pub struct Calls(Vec<Call>);

struct Call {
    made: MatchEvent,
    words: String,
    size: f32,
    fill: Color32,
}

impl Call {
    fn new(made: MatchEvent, phase: Phase) -> Option<Self> {
        let (words, size, fill) = match made.event {
            Event::Goal { team, .. } => (format!("Goal for {}!", team_name(team)), 44.0, team_color(team)),
            Event::KickOff { team } => (format!("{} to kick off", team_name(team)), 20.0, panel_color()),
            Event::BallOut => ("Ball out".into(), 20.0, panel_color()),
            Event::Restart { team, reason } => (format!("{}: {reason}", team_name(team)), 20.0, team_color(team)),
            Event::DropBall => ("Drop ball".into(), 20.0, panel_color()),
            Event::NoGoal { .. } => ("No goal straight from a kick-off".into(), 24.0, panel_color()),
            Event::GoldenGoal => ("Extra time: the next goal wins".into(), 30.0, panel_color()),
            Event::Warning { robot, reason } => {
                let advice = match reason {
                    PenaltyReason::BallHolding => "let go of the ball",
                    PenaltyReason::IllegalDefender => "leave your penalty area",
                    PenaltyReason::Crowding => "leave the ball to your team-mates",
                    PenaltyReason::StayingDown => "get up",
                    _ => "stop pushing",
                };
                (format!("⚠ {}: {advice}!", robot_name(robot)), 24.0, team_color(robot.team))
            }
            Event::Penalty { robot, reason } if reason != PenaltyReason::SittingOut => {
                (format!("{} is sent off: {reason}", robot_name(robot)), 20.0, panel_color())
            }
            // Outside play it moves them all, for a kick-off.
            Event::RobotPlaced(robot) if phase == Phase::Playing => {
                (format!("The referee moves {}", robot_name(robot)), 20.0, panel_color())
            }
            _ => return None,
        };
        Some(Self { made, words, size, fill })
    }

    fn robot(&self) -> Option<RobotId> {
        match self.made.event {
            Event::Penalty { robot, .. } | Event::RobotPlaced(robot) => Some(robot),
            _ => None,
        }
    }
}

fn listen(mut calls: ResMut<Calls>, mut events: MessageReader<MatchEvent>, matches: Query<(&Clock, &GameState)>) {
    for &made in events.read() {
        let Some(call) = matches.get(made.in_match).ok().and_then(|(_, game)| Call::new(made, game.phase)) else {
            continue;
        };
        // A robot that is sent off is moved too, which goes without saying.
        let is_told = |earlier: &Call| earlier.made.in_match == made.in_match && earlier.robot() == call.robot();
        if !(matches!(made.event, Event::RobotPlaced(_)) && calls.0.iter().any(is_told)) {
            calls.0.push(call);
        }
    }
    // A call from the future was made before a rematch or a restore.
    calls.0.retain(|Call { made, .. }| {
        matches.get(made.in_match).is_ok_and(|(clock, _)| (0.0..SHOWN).contains(&(clock.seconds() - made.seconds)))
    });
}

pub fn show(mut contexts: EguiContexts, calls: Res<Calls>, featured: Res<Featured>, clocks: Query<&Clock>) -> Result {
    let Some(clock) = featured.0.and_then(|entity| clocks.get(entity).ok()) else { return Ok(()) };
    let mut top = 100.0;
    for call in calls.0.iter().filter(|call| Some(call.made.in_match) == featured.0) {
        overlay(contexts.ctx_mut()?, &format!("{} at {top}", call.words), Align2::CENTER_TOP, [0.0, top], |ui| {
            ui.multiply_opacity(((call.made.seconds + SHOWN - clock.seconds()) / FADE).clamp(0.0, 1.0) as f32);
            top += card(call.fill).show(ui, |ui| ui.label(text(&call.words, call.size))).response.rect.height() + 6.0;
        });
    }
    Ok(())
}
