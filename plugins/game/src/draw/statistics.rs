//! The score, each team's figures, and its fear over the match.

use bevy_egui::egui::{Align2, Color32, FontId, Sense, Ui, vec2};
use egui_plot::{Line, LineStyle, Plot, PlotPoints};
use robosoccer_core::{GameState, Team};
use robosoccer_record::Statistics;
use robosoccer_ui::style::{FAINT, team_color, team_name, text};

const WIDTH: f32 = 300.0;

pub fn show(ui: &mut Ui, game: &GameState, figures: &Statistics) {
    ui.set_width(WIDTH);
    let (place, _) = ui.allocate_exact_size(vec2(WIDTH, 56.0), Sense::hover());
    let (left, right) = place.split_left_right_at_fraction(0.5);
    for (team, half) in Team::BOTH.into_iter().zip([left, right]) {
        ui.painter().rect_filled(half.shrink(2.0), 8, team_color(team));
        let words = format!("{}  {}", team_name(team), game.score[team]);
        ui.painter().text(half.center(), Align2::CENTER_CENTER, words, FontId::proportional(30.0), Color32::WHITE);
    }
    row(ui, "Shots", |team| figures.shots[team].to_string());
    row(ui, "Possession", |team| format!("{:.0}%", 100.0 * figures.possession_share(team)));
    row(ui, "Passes", |team| figures.passes[team].to_string());
    row(ui, "Sent off", |team| figures.fouls[team].to_string());
    ui.add_space(6.0);
    ui.label(text("Fear over the minutes of play", 14.0).color(FAINT));
    let plot =
        Plot::new("fear over the match").height(120.0).width(WIDTH).include_y(0.0).include_y(1.0).sense(Sense::hover());
    let plot =
        plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).show_background(false);
    plot.show_x(false).show_y(false).show_grid(false).show(ui, |plot| {
        for (team, style) in Team::BOTH.into_iter().zip([LineStyle::Solid, LineStyle::dashed_dense()]) {
            let points =
                figures.fear[team].iter().zip(0..).map(|(&fear, second)| [f64::from(second) / 60.0, fear.into()]);
            let tint = team_color(team).lerp_to_gamma(Color32::WHITE, 0.3);
            plot.line(
                Line::new(team_name(team), points.collect::<PlotPoints>()).color(tint).width(2.0_f32).style(style),
            );
        }
    });
}

fn row(ui: &mut Ui, name: &str, value: impl Fn(Team) -> String) {
    let (place, _) = ui.allocate_exact_size(vec2(WIDTH, 22.0), Sense::hover());
    let write = |aside, words, ink| {
        ui.painter().text(
            place.center() + vec2(aside, 0.0),
            Align2::CENTER_CENTER,
            words,
            FontId::proportional(17.0),
            ink,
        )
    };
    write(0.0, name.to_owned(), FAINT);
    write(-WIDTH / 3.0, value(Team::Home), Color32::WHITE);
    write(WIDTH / 3.0, value(Team::Away), Color32::WHITE);
}
