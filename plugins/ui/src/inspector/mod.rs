//! A window on what one robot believes, and what it makes of that.

mod camera;
mod conditions;
mod plots;
mod pointer;
mod radio;
mod tactics;

use bevy::prelude::*;
use bevy_egui::egui::{self, CollapsingHeader, Grid, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use robosoccer_core::{
    Case, Clock, Conditions, InMatch, Match, Members, Percepts, PoseBelief, RobotId, Sketch, WorldModel,
};
use robosoccer_fusion::Modeller;
use robosoccer_input::Captured;
use robosoccer_localization::Navigator;
use robosoccer_record::Errors;
use robosoccer_sensors::Airwaves;
use robosoccer_view::{Featured, Inspected, Layer};
use robosoccer_world::{BallBody, RobotBody};

use crate::Panels;
use crate::style::{panel_color, robot_name};

const WIDTH: f32 = 290.0;

/// Click a robot to see what it believes, and drag a robot or the ball to have the referee put it elsewhere.
///
/// Its window shows beside the [`UiPlugin`](crate::UiPlugin), or in a host's own egui.
pub struct InspectorPlugin;

impl Plugin for InspectorPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.init_resource::<Inspected>().init_resource::<Panels>().add_plugins((pointer::plugin, tactics::plugin));
        app.add_systems(EguiPrimaryContextPass, show.run_if(|captured: Res<Captured>| !captured.menu));
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut inspected, panels): (ResMut<Inspected>, Res<Panels>),
    robots: Query<(
        &RobotId,
        &InMatch,
        &RobotBody,
        (Option<&Percepts>, Option<&Sketch>),
        Option<(&PoseBelief, &WorldModel)>,
        Option<&Navigator>,
        Option<&Modeller>,
    )>,
    mut matches: Query<(&Match, &Members, &Clock, Option<&Airwaves>, Option<&mut Conditions>)>,
    balls: Query<&BallBody>,
    (tactics, mut camera): (tactics::Panel, camera::Panel),
    mut meter: Local<radio::Meter>,
) -> Result {
    let Some((entity, robot)) = inspected.robot.and_then(|robot| Some((robot, robots.get(robot).ok()?))) else {
        return Ok(());
    };
    let (&id, in_match, body, (percepts, sketch), beliefs, navigator, modeller) = robot;
    let (setup, members, clock, airwaves, conditions) = matches.get_mut(in_match.0)?;
    let (ball, settings, context) = (balls.get(members.ball())?, setup.settings.team(id.team), contexts.ctx_mut()?);
    let mut is_open = true;
    let window = egui::Window::new(format!("{}: {}", robot_name(id), settings.bot))
        .id(egui::Id::new(("robosoccer", "inspector")))
        .frame(egui::Frame::window(&context.global_style()).fill(panel_color()))
        .default_pos([12.0, 12.0])
        .default_size([WIDTH, (context.content_rect().height() - 110.0).max(100.0)])
        .vscroll(true);
    window.open(&mut is_open).show(context, |ui| {
        ui.visuals_mut().override_text_color = Some(egui::Color32::from_gray(225));
        ui.horizontal(|ui| {
            for (layer, name) in [(Layer::Beliefs, "Beliefs"), (Layer::Tactics, "Tactics")] {
                if tab(ui, inspected.layer == layer, name) {
                    inspected.layer = layer;
                }
            }
        });
        if inspected.layer == Layer::Tactics {
            return tactics.show(ui, entity, &setup.tactics[id.team]);
        }
        camera.show(ui, entity);
        if let Some(percepts) = percepts {
            ui.label(format!("Things in view: {}. Lines: {}.", percepts.objects.len(), percepts.lines.len()));
        }
        if let Some(sketch) = sketch.filter(|sketch| !sketch.note.is_empty()) {
            ui.label(&sketch.note);
        }
        match beliefs {
            Some((pose, world)) => summary(ui, pose, world, body, ball),
            None => drop(ui.label("This bot keeps no map. `emotional` and `roles` do.")),
        }
        if let Some(navigator) = navigator {
            section(ui, &format!("Pose, by {}", settings.localizer), |ui| plots::show(ui, navigator.localizer(), body));
        }
        // A replay has only the beliefs themselves.
        let Some(mut conditions) = conditions else { return };
        if let Some((modeller, airwaves)) = modeller.zip(airwaves) {
            let rate = meter.bits_a_second(id.team, airwaves.traffic(id.team), clock);
            let bandwidth = conditions.radio[id.team].bandwidth.unwrap_or(setup.league.radio.bandwidth);
            section(ui, "Radio", |ui| radio::show(ui, modeller.links(), rate, bandwidth));
        }
        if panels.tools {
            section(ui, "This team's noise and loss", |ui| {
                conditions::show(ui, &mut conditions, id.team, settings.camera)
            });
        }
    });
    if !is_open {
        inspected.robot = None;
    }
    Ok(())
}

/// Whether it was clicked. It never takes the keyboard's focus, or the kick key would press it.
fn tab(ui: &mut Ui, is_chosen: bool, name: &str) -> bool {
    ui.add(egui::Button::selectable(is_chosen, name).sense(egui::Sense::CLICK)).clicked()
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).default_open(true).show_unindented(ui, contents);
}

fn summary(ui: &mut Ui, pose: &PoseBelief, world: &WorldModel, body: &RobotBody, ball: &BallBody) {
    let Errors { pose_error_m, heading_error_deg, ball_error_m, .. } =
        Errors::of(pose, world, body, ball.now.position.xy());
    let case = match pose.case {
        Case::Free => "free",
        Case::Blocked => "blocked",
        Case::Kidnapped => "kidnapped",
    };
    let ball = world.known_ball().map_or("unknown".into(), |believed| {
        format!("{ball_error_m:.2} m off, reliability {:.2}", believed.reliability)
    });
    let rows = [
        ("Case", format!("{case}{}", if pose.wants_closer_look { ", wants a closer look" } else { "" })),
        ("Pose", format!("{pose_error_m:.2} m and {heading_error_deg:.0}° off, spread {:.2} m", pose.estimate.spread)),
        ("Ball", ball),
    ];
    Grid::new("summary").show(ui, |ui| {
        for (name, value) in rows {
            ui.label(name);
            ui.label(value);
            ui.end_row();
        }
    });
}
