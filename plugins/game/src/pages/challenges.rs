//! The pages of a cup and of the drills.

use std::cmp::Ordering;

use bevy::prelude::*;

use super::{sheet, start};
use crate::coach::brief;
use crate::library::{Library, cup_title, title};
use crate::menu::{Row, Sheet};
use crate::progress::{Progress, describe_mark};
use crate::session::Occasion;

pub fn cup(world: &World, name: &str) -> Sheet {
    let (run, cups) = (world.resource::<Progress>().cup(name), &world.resource::<Library>().cups);
    let teams = cups.iter().find(|cup| cup.0 == name).map_or(&[][..], |(_, cup)| &cup.teams);
    let round = (run.beaten as usize).min(teams.len().saturating_sub(1));
    let table = teams.iter().enumerate().map(|(index, team)| {
        let label = format!("{}. {}", index + 1, title(&team.name));
        let row = match index.cmp(&round) {
            Ordering::Less => Row::button(label, |_| {}).showing("beaten"),
            Ordering::Equal => start(label, Occasion::Cup(name.into(), round)).showing("next"),
            Ordering::Greater => Row::button(label, |_| {}),
        };
        row.hint(format!("{}, and {}.", title(&team.personality), team.difficulty))
    });
    let subtitle = match run.won {
        0 => "Win to go on. A round that you lose can be played again.".into(),
        won => format!("Cups won: {won}"),
    };
    let play = start(format!("Play round {}", round + 1), Occasion::Cup(name.into(), round));
    sheet(cup_title(name), subtitle, [play].into_iter().chain(table).chain([Row::back()]))
}

pub fn drills(world: &World) -> Sheet {
    let rows = world.resource::<Library>().drills.iter().map(|(name, setup)| {
        let goal = setup.settings.drill.unwrap_or_default().goal;
        let best = world.resource::<Progress>().drills.get(name).map(|&mark| describe_mark(goal, mark));
        start(title(name), Occasion::Drill(name.clone()))
            .showing(best.unwrap_or_default())
            .hint(brief(setup).unwrap_or_default())
    });
    sheet("Drills", "Your best score shows beside each one that you have done.", rows.chain([Row::back()]))
}
