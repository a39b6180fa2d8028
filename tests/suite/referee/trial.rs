//! A match among idle robots that keeps its events, and the ways round that a scenario can be played.

use std::ops::{Deref, DerefMut};

use nalgebra::Vector3;
use robosoccer_core::{
    BallStart, GameState, Intent, Match, MatchSettings, MatchSetup, Penalty, PenaltyReason, Phase, RobotId, RobotStart,
    Start, Team, Walk,
};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{DataFiles, Hand, Pose2, RuleFigures, Xy};
use robosoccer_referee::{Event, LastTouch, TickEvents};
use robosoccer_sim::Simulation;
use robosoccer_world::{BallBody, Physics, RobotBody};

/// Idle teams, from the first kick-off.
pub fn idle(size: u8) -> MatchSettings {
    let mut settings = MatchSettings { size: Some(size), ..MatchSettings::default() };
    settings.home.bot = "idle".into();
    settings.away.bot = "idle".into();
    settings
}

/// A match with some of the league's figures changed, mostly to save waiting.
pub fn with_figures(settings: MatchSettings, change: impl FnOnce(&mut RuleFigures)) -> Match {
    let mut setup = MatchSetup::new(settings, &DataFiles::default()).unwrap();
    change(&mut setup.league.rules);
    setup.into()
}

/// Cuts the wait before a kick-off to a tick or two.
pub fn no_waiting(figures: &mut RuleFigures) {
    (figures.ready, figures.set) = (0.0, 0.0);
}

pub struct Trial {
    simulation: Simulation,
    pub events: Vec<Event>,
}

impl Trial {
    pub fn new(setup: Match) -> Self {
        Simulation::new(setup).unwrap().into()
    }

    /// Runs until `done` holds, or for `seconds` at most, and says how long that took.
    pub fn until(&mut self, seconds: f32, mut done: impl FnMut(&mut Self) -> bool) -> Option<f32> {
        let last = (1..=self.clock().ticks_in(seconds)).find(|_| {
            self.simulation.tick();
            self.events.extend(&self.simulation.get::<TickEvents>(self.simulation.entity()).0);
            done(self)
        });
        last.map(|ticks| ticks as f32 * self.clock().tick())
    }

    pub fn run(&mut self, seconds: f32) {
        self.until(seconds, |_| false);
    }

    pub fn until_event(&mut self, seconds: f32, wanted: impl Fn(&Event) -> bool) -> Option<f32> {
        self.until(seconds, |trial| trial.latest_events().iter().any(&wanted))
    }

    #[track_caller]
    pub fn reach(&mut self, phase: Phase) -> f32 {
        self.until(70.0, |trial| trial.game().phase == phase).unwrap_or_else(|| panic!("never reached {phase:?}"))
    }

    pub fn latest_events(&self) -> &[Event] {
        &self.get::<TickEvents>(self.entity()).0
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn fouls(&self) -> Vec<(RobotId, PenaltyReason)> {
        let foul =
            |event: &Event| if let Event::Penalty { robot, reason } = *event { Some((robot, reason)) } else { None };
        self.events.iter().filter_map(foul).collect()
    }

    pub fn until_foul(&mut self, seconds: f32) -> Option<f32> {
        self.until_event(seconds, |event| matches!(event, Event::Penalty { .. }))
    }

    pub fn last_touch(&self) -> LastTouch {
        *self.get(self.entity())
    }

    pub fn ball_at(&self) -> Xy<Pitch> {
        self.get::<BallBody>(self.ball()).now.position.xy()
    }

    pub fn body(&self, robot: RobotId) -> &RobotBody {
        self.get(self.robot(robot).unwrap())
    }

    pub fn place_of(&self, robot: RobotId) -> Pose2<Ground, Pitch> {
        self.body(robot).now.ground_to_pitch()
    }

    pub fn penalty(&self, robot: RobotId) -> Option<PenaltyReason> {
        self.get::<Penalty>(self.robot(robot).unwrap()).0.map(|sentence| sentence.reason)
    }

    pub fn roll(&mut self, from: Xy<Pitch>, velocity: Xy<Pitch>) {
        let ball = self.ball();
        self.place(|placer| placer.launch_ball(ball, from.at_height(0.0), Vector3::new(velocity.x, velocity.y, 0.0)));
    }

    pub fn stand(&mut self, robot: RobotId, position: Xy<Pitch>, heading: f32) {
        let robot = self.robot(robot).unwrap();
        self.place(|placer| placer.stand_robot(robot, Pose2::new(position, heading)));
    }

    /// Helps a robot along for a tick, with an impulse in N·s.
    pub fn nudge(&mut self, robot: RobotId, impulse: Xy<Pitch>) {
        let entity = self.entity();
        self.get_mut::<Physics>(entity).shove(robot, impulse.at_height(0.0).vector());
    }

    pub fn command(&mut self, robot: RobotId, intent: Intent) {
        let robot = self.robot(robot).unwrap();
        *self.get_mut(robot) = intent;
    }

    pub fn walk(&mut self, robot: RobotId, speed: f32) {
        self.command(robot, Intent { walk: Some(Walk::new(speed, 0.0, 0.0)), ..Intent::default() });
    }

    /// No robot stands inside another, on the ball, or in a post or a beacon.
    #[track_caller]
    pub fn assert_nothing_overlaps(&self) {
        let (setup, roster) = (self.setup(), self.setup().roster());
        let (pitch, reach) = (&setup.league.pitch, setup.robot.reach());
        for (index, &robot) in roster.iter().enumerate() {
            let mut things = vec![(self.ball_at(), setup.league.ball.radius)];
            things.extend(roster[..index].iter().map(|&other| (self.place_of(other).position, reach)));
            things.extend(pitch.beacons().map(|(_, place)| (place, pitch.beacon_radius)));
            for team in Team::BOTH {
                things.extend(Hand::BOTH.map(|hand| (pitch.post(self.game().far_goal(team), hand), pitch.post_radius)));
            }
            for (place, radius) in things {
                assert!(
                    self.place_of(robot).position.distance(place) > reach + radius - 0.005,
                    "{robot} is in {place:?}"
                );
            }
        }
    }
}

impl From<Simulation> for Trial {
    fn from(simulation: Simulation) -> Self {
        Self { simulation, events: Vec::new() }
    }
}

impl Deref for Trial {
    type Target = Simulation;
    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Trial {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}

/// One way round of a scenario that is written for a team which attacks +x.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub team: Team,
    pub half: u8,
    pub hand: Hand,
}

impl Way {
    pub const PLAIN: Self = Self { team: Team::Home, half: 1, hand: Hand::Left };

    /// Both teams, both halves and both sides.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::both_ends().flat_map(|way| Hand::BOTH.map(|hand| Self { hand, ..way }))
    }

    /// Both teams and both halves.
    pub fn both_ends() -> impl Iterator<Item = Self> {
        Team::BOTH.into_iter().flat_map(|team| [1, 2].map(|half| Self { team, half, ..Self::PLAIN }))
    }

    pub fn ours(self, number: u8) -> RobotId {
        RobotId { team: self.team, number }
    }

    pub fn theirs(self, number: u8) -> RobotId {
        RobotId { team: self.team.opponent(), number }
    }

    /// A point or a velocity.
    pub fn xy(self, x: f32, y: f32) -> Xy<Pitch> {
        let forward = if (self.team == Team::Home) == (self.half == 1) { 1.0 } else { -1.0 };
        Xy::new(x * forward, y * self.hand.sign())
    }

    pub fn heading(self, heading: f32) -> f32 {
        self.xy(heading.cos(), heading.sin()).angle()
    }

    /// Idle robots in play, each at its x, y and heading, with a still ball.
    pub fn start(self, [x, y]: [f32; 2], robots: &[(RobotId, [f32; 3])]) -> MatchSettings {
        let listed = |&(RobotId { team, number }, [x, y, heading]): &(RobotId, [f32; 3])| RobotStart {
            team,
            number,
            pose: [self.xy(x, y).x, self.xy(x, y).y, self.heading(heading)],
        };
        let ball = BallStart { position: [self.xy(x, y).x, self.xy(x, y).y, 0.0], velocity: [0.0; 3] };
        let start = Start { ball, robots: robots.iter().map(listed).collect(), ..Start::default() };
        MatchSettings { start: Some(start), ..idle(4) }
    }

    pub fn play(self, settings: MatchSettings) -> Trial {
        self.play_with(settings, |_| {})
    }

    /// Begins in this way's half, and with its team's kick-off if there is one.
    pub fn play_with(self, settings: MatchSettings, change: impl FnOnce(&mut RuleFigures)) -> Trial {
        let mut trial = Trial::new(with_figures(settings, change));
        let entity = trial.entity();
        let mut game = trial.get_mut::<GameState>(entity);
        (game.half, game.kick_off) = (self.half, self.team);
        trial
    }
}

#[track_caller]
pub fn assert_near(found: Xy<Pitch>, expected: Xy<Pitch>, within: f32) {
    assert!(found.distance(expected) <= within, "{found:?} is not within {within} m of {expected:?}");
}

#[track_caller]
pub fn assert_after(found: Option<f32>, expected: f32, within: f32) {
    assert!(found.is_some_and(|found| (found - expected).abs() <= within), "took {found:?} s, not {expected}");
}
