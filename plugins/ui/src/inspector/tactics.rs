//! One robot's fear and its causes, the rules that fire, the blend of strategies, and the scores of its actions.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Grid, ProgressBar, RichText, Ui};
use egui_plot::{Line, Plot, PlotPoints};
use robosoccer_behavior::{Action, Deliberation};
use robosoccer_core::{Clock, InMatch};
use robosoccer_model::{RuleBase, TacticsSpec};
use robosoccer_tactics::{Assignment, CautionRisk, Emotion, Mood, PlayState, Playbook};
use robosoccer_view::Inspected;

use super::section;

/// Seconds of the match that the plot shows, and between its points.
const SPAN: f64 = 120.0;
const PERIOD: f64 = 0.25;
/// Rules and strategies that count for less than this are not listed, and no more than this many of each are.
const NEGLIGIBLE: f32 = 0.01;
const LISTED: usize = 4;
const CURVES: [(&str, Color32); 4] = [
    ("fear", Color32::WHITE),
    ("caution", Color32::from_rgb(120, 170, 255)),
    ("ownership", Color32::from_rgb(255, 160, 60)),
    ("safety", Color32::from_rgb(110, 220, 130)),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<History>().add_systems(PostUpdate, remember);
}

/// The curves of the inspected robot, since it was picked.
#[derive(Resource, Default)]
pub struct History {
    robot: Option<Entity>,
    points: VecDeque<(f64, [f32; CURVES.len()])>,
}

fn levels(emotion: &Emotion) -> [f32; CURVES.len()] {
    [emotion.fear, emotion.caution_risk.caution, emotion.ownership, emotion.safety]
}

fn remember(
    mut history: ResMut<History>,
    inspected: Res<Inspected>,
    robots: Query<(&Emotion, &InMatch)>,
    clocks: Query<&Clock>,
) {
    let Some((emotion, in_match)) = inspected.robot.and_then(|robot| robots.get(robot).ok()) else { return };
    let Ok(now) = clocks.get(in_match.0).map(Clock::seconds) else { return };
    if std::mem::replace(&mut history.robot, inspected.robot) != inspected.robot {
        history.points.clear();
    }
    // A restored match goes back in time.
    history.points.retain(|&(then, _)| (now - SPAN..=now).contains(&then));
    if history.points.back().is_none_or(|&(then, _)| now >= then + PERIOD) {
        history.points.push_back((now, levels(emotion)));
    }
}

#[derive(SystemParam)]
pub struct Panel<'w, 's> {
    history: Res<'w, History>,
    robots: Query<'w, 's, (&'static Emotion, &'static Assignment, Option<&'static Deliberation>)>,
    playbooks: Query<'w, 's, (&'static Playbook, &'static Assignment)>,
}

impl Panel<'_, '_> {
    pub fn show(&self, ui: &mut Ui, robot: Entity, spec: &TacticsSpec) {
        if let Ok((Playbook { play, .. }, assignment)) = self.playbooks.get(robot) {
            ui.label(format!("A {}, in a team that is {}.", assignment.role, play.state));
            let support = PlayState::ALL.iter().map(ToString::to_string).zip(play.support).collect();
            return section(ui, "Support for each play state", |ui| shares(ui, "play states", support));
        }
        let Ok((emotion, assignment, thoughts)) = self.robots.get(robot) else {
            ui.label("This bot has no tactics. `emotional` and `roles` do.");
            return;
        };
        let (role, mood, strength) = (assignment.role, Mood::at(emotion.fear), emotion.opponent_strength);
        ui.label(format!("A {role}, and {mood}. Opponent's strength {strength:.2}."));
        section(ui, "Fear and its causes", |ui| self.plot(ui, emotion));
        section(ui, "Rules that fire", |ui| rules(ui, &emotion.caution_risk, &spec.caution));
        section(ui, "Strategies", |ui| {
            let weights = Emotion::weights(&spec.strategies, emotion.fear);
            shares(ui, "strategies", weights.map(|(strategy, weight)| (strategy.name.clone(), weight)).collect());
        });
        if let Some(thoughts) = thoughts {
            section(ui, "Action scores", |ui| actions(ui, thoughts));
        }
    }

    fn plot(&self, ui: &mut Ui, emotion: &Emotion) {
        let now = self.history.points.back().map_or(0.0, |&(then, _)| then);
        let plot = Plot::new("fear").height(100.0).allow_drag(false).allow_zoom(false).allow_scroll(false);
        plot.allow_boxed_zoom(false).include_y(0.0).include_y(1.0).include_x(-SPAN / 4.0).include_x(0.0).show(
            ui,
            |plot| {
                for (curve, (name, color)) in CURVES.into_iter().enumerate().rev() {
                    let points = self.history.points.iter().map(|(then, levels)| [then - now, levels[curve].into()]);
                    let width: f32 = if curve == 0 { 2.5 } else { 1.0 };
                    plot.line(Line::new(name, points.collect::<PlotPoints>()).color(color).width(width));
                }
            },
        );
        ui.horizontal_wrapped(|ui| {
            for ((name, color), level) in CURVES.into_iter().zip(levels(emotion)) {
                ui.label(RichText::new(format!("{name} {level:.2}")).small().color(color));
            }
        });
    }
}

fn rules(ui: &mut Ui, inference: &CautionRisk, base: &RuleBase) {
    let rules = inference.firings.iter().map(|rule| {
        let given = [base.time.name(rule.time), base.result.name(rule.result), base.opponent.name(rule.opponent)];
        (format!("{}: {}", given.join(", "), base.caution.name(rule.caution)), rule.strength)
    });
    shares(ui, "rules", rules.collect());
}

fn shares(ui: &mut Ui, id: &str, mut rows: Vec<(String, f32)>) {
    rows.sort_by(|one, other| other.1.total_cmp(&one.1));
    Grid::new(id).min_row_height(14.0).show(ui, |ui| {
        for (name, share) in rows.into_iter().filter(|&(_, share)| share >= NEGLIGIBLE).take(LISTED) {
            ui.add(ProgressBar::new(share).desired_width(44.0).desired_height(8.0).corner_radius(2));
            ui.label(name.replace('_', " "));
            ui.end_row();
        }
    });
}

fn actions(ui: &mut Ui, thoughts: &Deliberation) {
    let Some(choice) = thoughts.choice else {
        ui.label("It scores them when it is at the ball.");
        return;
    };
    Grid::new("actions").min_row_height(14.0).show(ui, |ui| {
        for action in Action::ALL {
            ui.label(action.to_string());
            ui.monospace(thoughts.scores.of(action).map_or("–".into(), |score| format!("{score:+.2}")));
            if action == choice.action {
                ui.label(format!("chosen: {}, {:.1} m", choice.kick, choice.range));
            }
            ui.end_row();
        }
    });
}
