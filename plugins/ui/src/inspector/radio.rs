//! A team's radio traffic, and what one robot has had of it.

use bevy_egui::egui::{Grid, Ui};
use robosoccer_core::{Clock, Team};
use robosoccer_fusion::Link;
use robosoccer_sensors::Traffic;

/// Turns a running total into a rate, over each second of the match.
#[derive(Default)]
pub struct Meter {
    since: Option<(Team, f64, u64)>,
    rate: f64,
}

impl Meter {
    pub fn bits_a_second(&mut self, team: Team, traffic: Traffic, clock: &Clock) -> f64 {
        let now = clock.seconds();
        let since =
            self.since.filter(|&(metered, then, bytes)| metered == team && then <= now && bytes <= traffic.bytes);
        let (_, then, bytes) = since.unwrap_or((team, 0.0, 0));
        if now - then >= 1.0 {
            self.rate = 8.0 * (traffic.bytes - bytes) as f64 / (now - then);
            self.since = Some((team, now, traffic.bytes));
        }
        self.rate
    }
}

pub fn show(ui: &mut Ui, links: &[Link], rate: f64, bandwidth: f32) {
    ui.label(format!("The team sends {:.1} of its {:.0} kbit/s.", rate / 1e3, bandwidth / 1e3));
    Grid::new("links").striped(true).show(ui, |ui| {
        let rows = links.iter().map(|link| {
            [link.number.to_string(), link.received.to_string(), link.lost.to_string(), format!("{:.2}", link.trust())]
        });
        for row in [["From", "Heard", "Lost", "Trust"].map(String::from)].into_iter().chain(rows) {
            row.into_iter().for_each(|cell| drop(ui.label(cell)));
            ui.end_row();
        }
    });
}
