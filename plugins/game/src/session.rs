//! The match on screen, and the occasion for it.

use std::path::PathBuf;

use bevy::prelude::*;
use robosoccer_core::{Clock, GameState, Match, MatchSettings, Pace, Team, rematch};
use robosoccer_input::Captured;
use robosoccer_model::InputError;
use robosoccer_record::{Playback, RecentPlay, Replay, Statistics};
use robosoccer_referee::{Event, MatchEvent};
use robosoccer_ui::Panels;
use robosoccer_view::{Featured, RobotsEyes, Venue};

use crate::highlight::Highlight;
use crate::library::{Library, fresh_seed};
use crate::pages::Page;
use crate::progress::Progress;
use crate::seats::Seats;
use crate::settings::{Settings, Side};
use crate::{Menu, Opening, replays};

/// Above this speed, a match is being hurried through, and does not stop for its goals.
const HURRIED: f32 = 4.0;
/// Seconds of the match between the final whistle and the result.
const BREATH: f64 = 1.0;

#[derive(Clone, Debug)]
pub enum Occasion {
    /// Bots behind the main menu.
    Backdrop,
    Friendly,
    Watch,
    /// A cup, and the round from 0.
    Cup(String, usize),
    Drill(String),
    /// A match that the game was opened with, and whether people play in it.
    Given(Match, bool),
    ReplayFile(PathBuf),
    Replay(Replay),
}

#[derive(Resource)]
pub struct Session {
    pub in_match: Entity,
    pub occasion: Occasion,
    /// Its file among the recent replays.
    pub recording: Option<PathBuf>,
    pub highlight: Option<Highlight>,
    /// Whether it ended in a cup won, or a best mark.
    pub is_triumph: bool,
    /// A page to open once any goal has been shown, and the match's clock has come to this second.
    pending: Option<(Page, f64)>,
    /// Whether it is the game that has paused the match, and not the pause key.
    is_held: bool,
}

impl Session {
    pub fn is_showing_goal(&self) -> bool {
        self.highlight.is_some_and(Highlight::is_showing)
    }

    /// Whether the keys and the bar for pausing, stepping and speed apply.
    pub fn has_transport(&self) -> bool {
        !self.occasion.is_for_people() && !self.is_showing_goal()
    }
}

impl Occasion {
    pub fn is_for_people(&self) -> bool {
        matches!(self, Self::Friendly | Self::Cup(..) | Self::Drill(_) | Self::Given(_, true))
    }

    /// Whether its result is kept. Everyone then plays for the home team, and nobody may drag things about.
    pub fn is_challenge(&self) -> bool {
        matches!(self, Self::Cup(..) | Self::Drill(_))
    }

    pub fn is_backdrop(&self) -> bool {
        matches!(self, Self::Backdrop)
    }

    fn spawn(&self, world: &mut World) -> Result<Entity, InputError> {
        let (library, settings) = (world.resource::<Library>(), world.resource::<Settings>());
        let missing = |name: &str| InputError::file(name, "is not among the data files");
        let setup = match self {
            Self::ReplayFile(path) => return Self::Replay(Replay::open(path)?).spawn(world),
            Self::Replay(replay) => return Ok(world.spawn(Playback::new(replay.clone())).id()),
            Self::Backdrop => library.fresh_match(MatchSettings::arcade())?,
            Self::Friendly => {
                let mates = Side::mates(&library.league(&settings.league));
                let side =
                    |team| if world.resource::<Seats>().has(team) { mates.clone() } else { settings.opponent.clone() };
                library.fresh_match(settings.fixture(library, side))?
            }
            Self::Watch => {
                let side = |team| if team == Team::Home { &settings.red } else { &settings.blue }.clone();
                library.fresh_match(settings.fixture(library, side))?
            }
            Self::Cup(name, round) => {
                let team = library.cup_team(name, *round).ok_or_else(|| missing(name))?.clone();
                let opponent = Side { personality: team.personality, difficulty: team.difficulty, ..default() };
                let usual = MatchSettings::arcade();
                let [home, away] = [Side::mates(&usual), opponent].map(|side| side.to_team(library, &usual.home));
                library.fresh_match(MatchSettings { home, away, shootout: true, ..usual })?
            }
            Self::Drill(name) => library
                .drills
                .iter()
                .find(|drill| drill.0 == *name)
                .ok_or_else(|| missing(name))?
                .1
                .with_seed(fresh_seed()),
            Self::Given(setup, _) => setup.clone(),
        };
        Ok(world.spawn((setup, Statistics::default(), RecentPlay::default())).id())
    }

    /// What "again" means after this.
    fn next(self) -> Self {
        match self {
            Self::Given(setup, people) => Self::Given(setup.with_seed(setup.settings.seed.wrapping_add(1)), people),
            other => other,
        }
    }
}

pub fn open(world: &mut World, opening: Opening) {
    let occasion = match opening {
        Opening::Menu => Occasion::Backdrop,
        Opening::Play(setup) => Occasion::Given(setup, true),
        Opening::Watch(setup) => Occasion::Given(setup, false),
        Opening::Replay(replay) => Occasion::Replay(replay),
    };
    start(world, occasion);
    if !world.contains_resource::<Session>() {
        start(world, Occasion::Given(Match::default(), false));
    }
}

/// Puts another match on screen. If that fails, the menu says why and the old one stays.
pub fn start(world: &mut World, occasion: Occasion) {
    replays::flush(world);
    let in_match = match occasion.spawn(world) {
        Ok(entity) => world.entity_mut(entity).insert(Venue).id(),
        Err(error) => return world.resource_mut::<Menu>().complain(error),
    };
    if let Some(old) = world.remove_resource::<Session>() {
        old.highlight.into_iter().for_each(|highlight| highlight.end(world));
        if !matches!(occasion, Occasion::ReplayFile(_)) {
            replays::close(world, &old);
        }
        world.despawn(old.in_match);
    }
    let recording = match &occasion {
        Occasion::Backdrop | Occasion::Replay(_) => None,
        Occasion::ReplayFile(path) => replays::is_recent(path).then(|| path.clone()),
        _ => replays::record(world, in_match),
    };
    let has_eyes = matches!(occasion, Occasion::Friendly) && world.resource::<Settings>().robots_eyes;
    world.insert_resource(RobotsEyes(has_eyes));
    world.insert_resource(Featured(Some(in_match)));
    world.resource_mut::<Seats>().new_match();
    let mut menu = world.resource_mut::<Menu>();
    menu.close();
    if occasion.is_backdrop() {
        menu.open(Page::Title);
    }
    let occasion = occasion.next();
    world.insert_resource(Session {
        in_match,
        occasion,
        recording,
        highlight: None,
        is_triumph: false,
        pending: None,
        is_held: false,
    });
}

/// Answers what happens in the match.
pub fn follow(
    mut commands: Commands,
    mut events: MessageReader<MatchEvent>,
    mut session: ResMut<Session>,
    (settings, library, mut progress): (Res<Settings>, Res<Library>, ResMut<Progress>),
    matches: Query<(&Match, &GameState, &Pace), Without<Playback>>,
) {
    let in_match = session.in_match;
    for &MatchEvent { event, seconds, .. } in events.read().filter(|event| event.in_match == in_match) {
        let Ok((setup, game, pace)) = matches.get(in_match) else { continue };
        match event {
            Event::FullTime if session.occasion.is_backdrop() => _ = commands.entity(in_match).queue(rematch),
            _ if session.occasion.is_backdrop() => {}
            Event::Goal { .. } if settings.goal_replays && pace.speed <= HURRIED => {
                session.highlight.get_or_insert(Highlight::of_goal_at(seconds));
            }
            Event::HalfTime if session.occasion.is_for_people() => session.pending = Some((Page::HalfTime, seconds)),
            Event::FullTime => {
                session.pending = Some((Page::Result, seconds + BREATH));
                session.is_triumph = match (&session.occasion, setup.settings.drill) {
                    (Occasion::Cup(name, round), _) if game.lead(Team::Home) > 0 => {
                        progress.win_round(name, *round, library.cup_team(name, round + 1).is_none())
                    }
                    (Occasion::Drill(name), Some(drill)) => {
                        drill.goal.mark(setup, game).is_some_and(|mark| progress.pass_drill(name, drill.goal, mark))
                    }
                    _ => false,
                };
            }
            _ => {}
        }
    }
}

/// Opens a page that is due, and holds the match while anything is in front of it.
pub fn go_on(mut session: ResMut<Session>, mut menu: ResMut<Menu>, mut matches: Query<(&mut Pace, &Clock)>) {
    let Ok((mut pace, clock)) = matches.get_mut(session.in_match) else { return };
    let is_clear = session.highlight.is_none();
    if let Some((page, _)) = session.pending.take_if(|&mut (_, due)| is_clear && clock.seconds() >= due) {
        menu.interrupt(page);
    }
    let is_covered = menu.is_open() || session.is_showing_goal();
    let holds = is_covered && !session.occasion.is_backdrop();
    if holds != session.is_held {
        (pace.paused, session.is_held) = (holds, holds);
    }
}

/// Gives the devices and the screen to the menu while it is open.
pub fn share_screen(
    session: Res<Session>,
    menu: Res<Menu>,
    mut captured: ResMut<Captured>,
    mut panels: ResMut<Panels>,
) {
    // The key that started a match is still down on its first frame, and must not kick.
    captured.menu = session.is_added() || menu.is_open() || session.is_showing_goal();
    *panels = Panels {
        scoreboard: !menu.is_open(),
        help: !captured.menu,
        pause: false,
        tools: !session.occasion.is_challenge(),
    };
}
