//! The pages that come up during a match, and after it.

use bevy::prelude::*;
use robosoccer_core::{GameState, Match, Team, Teams};
use robosoccer_ui::style::verdict;

use super::{Page, sheet, start};
use crate::library::{Library, title};
use crate::menu::{Menu, Row, Sheet};
use crate::progress::{Progress, describe_mark};
use crate::replays;
use crate::session::{Occasion, Session};

fn go_on(label: &str) -> Row {
    Row::button(label, |world| world.resource_mut::<Menu>().close())
}

/// The rows for the replay of the match, if it has one, and the way out.
fn last_rows(session: &Session) -> impl Iterator<Item = Row> {
    let save = session.recording.is_some().then(|| Row::button("Save the replay", replays::save));
    save.into_iter().chain([start("Main menu", Occasion::Backdrop)])
}

pub fn pause(world: &World) -> Sheet {
    let session = world.resource::<Session>();
    let rows = [go_on("Go on"), start("Start again", session.occasion.clone())].into_iter();
    let players = session.occasion.is_for_people().then(|| Row::link("Players", Page::Players));
    sheet("Paused", "", rows.chain(players).chain([Row::link("Settings", Page::Settings)]).chain(last_rows(session)))
}

pub fn half_time(world: &World) -> Sheet {
    let rows =
        [go_on("Second half"), Row::link("Players", Page::Players)].into_iter().chain(last_rows(world.resource()));
    Sheet { shows_statistics: true, ..sheet("Half time", "The teams change ends.", rows) }
}

pub fn result(world: &World) -> Sheet {
    let (session, library) = (world.resource::<Session>(), world.resource::<Library>());
    let (Some(setup), Some(game)) = (world.get::<Match>(session.in_match), world.get::<GameState>(session.in_match))
    else {
        return sheet("Full time", "", last_rows(session));
    };
    let again = |label| start(label, session.occasion.clone());
    let (heading, subtitle, first) = match (&session.occasion, setup.settings.drill) {
        (Occasion::Cup(..), _) if session.is_triumph => ("The cup is yours!".into(), String::new(), vec![]),
        (Occasion::Cup(name, round), _) if game.lead(Team::Home) > 0 => {
            let next = library.cup_team(name, round + 1).map(|team| format!("Next: the {}.", title(&team.name)));
            (
                "Through to the next round".into(),
                next.unwrap_or_default(),
                vec![start("Next round", Occasion::Cup(name.clone(), round + 1))],
            )
        }
        (Occasion::Cup(..), _) => (verdict(game), String::new(), vec![again("Try again")]),
        (occasion, Some(drill)) => {
            let name = if let Occasion::Drill(name) = occasion { Some(name) } else { None };
            let mark =
                drill.goal.mark(setup, game).map(|mark| format!("Done: {}", describe_mark(drill.goal, mark.into())));
            let best = name.and_then(|name| world.resource::<Progress>().drills.get(name));
            let best = best.map(|&best| format!("Your best: {}", describe_mark(drill.goal, best))).unwrap_or_default();
            let next = library.drills.iter().skip_while(|(other, _)| Some(other) != name).nth(1);
            let next = next.map(|(next, _)| start("Next drill", Occasion::Drill(next.clone())).showing(title(next)));
            let subtitle = if session.is_triumph { "That is your best!".into() } else { best };
            (mark.unwrap_or("Not this time".into()), subtitle, [again("Try again")].into_iter().chain(next).collect())
        }
        _ => {
            let shootout = game.shootout.map(|Teams([home, away])| format!("{home} – {away} in the shoot-out."));
            let golden = (game.golden_goal && game.lead(Team::Home) != 0).then(|| "By a golden goal.".into());
            (verdict(game), shootout.or(golden).unwrap_or_default(), vec![again("Rematch")])
        }
    };
    let watch = session.recording.clone().map(|path| start("Watch the replay", Occasion::ReplayFile(path)));
    let rows = first.into_iter().chain(watch).chain(last_rows(session));
    Sheet { shows_statistics: setup.settings.drill.is_none(), ..sheet(heading, subtitle, rows) }
}
