//! Chooses what to do with the ball by score, as in section 6.3 of the Impossibles report. A goal is worth 1.

mod delay;
mod prospects;
mod worth;

use std::fmt::{self, Display};

use bevy_reflect::Reflect;
use robosoccer_core::{GameState, Match, Shout, Team};
use robosoccer_model::frame::Field;
use robosoccer_model::{BallMotion, Kick, Xy};
use robosoccer_tactics::Survey;

use delay::Race;
use prospects::{Prospects, Smear, WAYS};

/// Another choice must score this much more than the one that the robot is on its way to.
const STUBBORNNESS: f32 = 0.03;
/// Seconds that a look round takes.
const LOOKING: f32 = 1.2;
/// A robot that has just looked round knows its heading this well, in radians.
const SHARPEST: f32 = 0.05;
/// The worth of a kick right to a caller, and the metres by which one misses that has half of it.
const ANSWERING: (f32, f32) = (2.0, 0.4);
/// The fear of a calm team, and how far from it one is wholly stirred.
const CALM: (f32, f32) = (0.45, 0.25);
/// A team that is wholly stirred plays long: these are added to the scores of a shot and of a clearance.
const URGE_TO_SHOOT: f32 = 0.12;
const URGE_TO_CLEAR: f32 = 0.07;
/// The ranges that are tried besides a kick's longest, in metres.
const RANGES: [f32; 6] = [0.6, 1.0, 1.5, 2.1, 3.5, 5.0];

/// What a robot can do at the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Action {
    /// Play it on, to get to it first itself.
    Dribble,
    /// Play it to where a team-mate gets to it first.
    Pass,
    /// Play it into the goal.
    Shoot,
    /// Play it away, though an opponent may get to it first.
    Clear,
    /// Find out better where it is before it kicks.
    Look,
}

impl Action {
    /// Every action.
    pub const ALL: [Self; 5] = [Self::Dribble, Self::Pass, Self::Shoot, Self::Clear, Self::Look];
}

impl Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["dribble", "pass", "shoot", "clear", "look"][*self as usize])
    }
}

/// One thing to do with the ball.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Choice {
    /// What it amounts to.
    pub action: Action,
    /// The kick.
    pub kick: Kick,
    /// The way that the ball is to go, in radians from the far goal's.
    pub direction: f32,
    /// How far, in metres.
    pub range: f32,
    /// Its score.
    pub score: f32,
}

/// The best score of each action that is open to a robot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Scores([Option<f32>; Action::ALL.len()]);

impl Scores {
    /// That of one action.
    pub fn of(&self, action: Action) -> Option<f32> {
        self.0[action as usize]
    }

    fn note(&mut self, choice: &Choice) {
        let best = &mut self.0[choice.action as usize];
        *best = Some(best.map_or(choice.score, |best| best.max(choice.score)));
    }
}

/// All that a choice is made from.
pub struct Chooser<'a> {
    /// The match.
    pub setup: &'a Match,
    /// Its state.
    pub game: &'a GameState,
    /// The robot's team.
    pub team: Team,
    /// What the robot believes.
    pub survey: &'a Survey,
    /// Where it will meet the ball.
    pub ball: Xy<Field>,
    /// The team's fear, which makes it mind losing the ball. Much or little of it makes it play long.
    pub fear: f32,
    /// The standard deviation of its heading, which spreads every kick.
    pub doubt: f32,
}

impl Chooser<'_> {
    /// Tries each kick every way at each range. It keeps to `last` unless another is clearly better.
    pub fn choose(&self, last: Option<Choice>) -> (Option<Choice>, Scores) {
        let (prospects, race, mut scores) = (Prospects::new(self), self.race(), Scores::default());
        let (mut best, mut kept) = (None::<Choice>, None);
        let (difficulty, appetite, answer) =
            (&self.setup.tactics[self.team].difficulty, self.appetite(), self.answer());
        for (kick, motion) in self.setup.motions.kicks().filter(|&(kick, _)| difficulty.knows(kick)) {
            let [shortest, _, longest] = motion.measured.range;
            let ranges = RANGES.into_iter().filter(|range| (shortest..0.85 * longest).contains(range)).chain([longest]);
            let (smear, delays) = (Smear::new(motion.measured.spread.hypot(self.doubt)), self.delays(kick, motion));
            let ranges: Vec<_> = ranges.collect();
            for way in 0..WAYS {
                let direction = prospects::direction(way);
                let Some(delay) = delays(way) else { continue };
                let (timing, prospect) = (race.timing(delay), prospects.of(way, &smear));
                for &range in &ranges {
                    let (action, worth) = prospect(range);
                    let choice = Choice {
                        action,
                        kick,
                        direction,
                        range,
                        score: timing(worth + appetite[action as usize] + answer(way, range)),
                    };
                    scores.note(&choice);
                    best = best.filter(|best| best.score >= choice.score).or(Some(choice));
                    let is_same = |last: Choice| (last.kick, last.direction, last.range) == (kick, direction, range);
                    kept = last.is_some_and(is_same).then_some(choice).or(kept);
                }
            }
        }
        let Some(best) = best else { return (None, scores) };
        let chosen = kept.filter(|kept| kept.score + STUBBORNNESS > best.score).unwrap_or(best);
        let look = self.look_first(best, self.setup.motions.nearest_kick(best.kick).1, &prospects, &race);
        look.inspect(|look| scores.note(look));
        (look.filter(|look| look.score > best.score && self.doubt > SHARPEST).or(Some(chosen)), scores)
    }

    /// The same kick later, by a robot that is sure of its heading.
    fn look_first(&self, choice: Choice, motion: &BallMotion, prospects: &Prospects, race: &Race) -> Option<Choice> {
        let way = prospects::way(choice.direction);
        let delay = self.delays(choice.kick, motion)(way)?;
        let smear = Smear::new(motion.measured.spread.hypot(self.doubt.min(SHARPEST)));
        let (action, worth) = prospects.of(way, &smear)(choice.range);
        let answer = self.answer()(way, choice.range);
        let score = race.timing(delay + LOOKING)(worth + self.appetite()[action as usize] + answer);
        Some(Choice { action: Action::Look, score, ..choice })
    }

    /// For each way and range, what a kick is worth for ending near a team-mate that has called for it.
    fn answer(&self) -> impl Fn(usize, f32) -> f32 {
        let caller = self.survey.shouter(Shout::Here);
        move |way, range| {
            let miss = caller.map(|caller| caller.position.distance(self.ball + prospects::heading(way) * range));
            miss.map_or(0.0, |miss| ANSWERING.0 / (1.0 + (miss / ANSWERING.1).powi(2)))
        }
    }

    /// What the team's personality and its fear add to each action's score.
    fn appetite(&self) -> [f32; Action::ALL.len()] {
        let appetite = &self.setup.tactics[self.team].personality.appetite;
        let stirred = ((self.fear - CALM.0) / CALM.1).powi(2).min(1.0);
        let (shoot, clear) = (appetite.shoot + URGE_TO_SHOOT * stirred, appetite.clear + URGE_TO_CLEAR * stirred);
        [appetite.dribble, appetite.pass, shoot, clear, 0.0]
    }
}
