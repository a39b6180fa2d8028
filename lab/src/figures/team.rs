//! How the `emotional` team plays.

use std::cell::OnceCell;

use rayon::prelude::*;
use robosoccer_core::formation::line_up;
use robosoccer_core::{BodyTier, Match, MatchSettings, RobotStart, Start, Team};
use robosoccer_model::{Cup, DataFiles};
use robosoccer_sim::Simulation;

use super::{ANY, Figure, figure, mean, share};
use crate::Failure;
use crate::trials::play::Play;

const HALF: f32 = 300.0;
const SHORT_HALF: f32 = 120.0;
/// Half of the normal distribution's 99% interval, in standard deviations.
const INTERVAL: f32 = 2.576;

/// A run of matches on successive seeds.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub data: &'a DataFiles,
    pub seed: u64,
    pub matches: u64,
}

impl Series<'_> {
    /// Gives each match with the team that is under trial, which is home and away in turn.
    fn play(self, half: f32, arrange: impl Fn(&mut MatchSettings, Team) + Sync) -> Result<Vec<(Team, Play)>, Failure> {
        self.each(half, arrange, |simulation| Ok(Play::watch(simulation)))
    }

    /// The same, with whatever `watch` makes of each match.
    pub fn each<T: Send>(
        self,
        half: f32,
        arrange: impl Fn(&mut MatchSettings, Team) + Sync,
        watch: impl Fn(Simulation) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<(Team, T)>, Failure> {
        let play = |index: u64| {
            let mut settings = MatchSettings { seed: self.seed + index, half: Some(half), ..MatchSettings::default() };
            let team = Team::BOTH[index as usize % 2];
            arrange(&mut settings, team);
            Ok((team, watch(Simulation::new(Match::with_data(settings, self.data)?)?)?))
        };
        (0..self.matches).into_par_iter().map(play).collect()
    }
}

fn goals((team, play): &(Team, Play)) -> [u32; 2] {
    [*team, team.opponent()].map(|team| play.teamwork.goals[team])
}

fn total_goals(plays: &[(Team, Play)]) -> [f32; 2] {
    [0, 1].map(|side| plays.iter().map(|play| goals(play)[side]).sum::<u32>() as f32)
}

/// The figures that hold for an `emotional` team whoever it plays.
fn conduct<'a>(sides: impl Iterator<Item = (Team, &'a Play)> + Clone) -> [Figure; 4] {
    let each = |count: fn(Team, &Play) -> f32| mean(sides.clone().map(|(team, play)| count(team, play)));
    let swarming = each(|team, play| play.teamwork.swarming[team] as f32 / play.teamwork.ticks as f32);
    [
        figure("  passes a team a match", each(|team, play| play.statistics.passes[team] as f32), 6.0..=ANY),
        figure("  share of play with two team-mates at the ball", swarming, 0.0..=0.05),
        figure("  share of play stalled for over 5 s", each(|_, play| share(play.stalled())), 0.0..=0.05),
        figure("  penalties a team a match", each(|team, play| play.statistics.fouls[team] as f32), 0.0..=2.0),
    ]
}

pub fn against_chaser(series: Series) -> Result<Vec<Figure>, Failure> {
    let plays = series.play(HALF, |settings, team| settings.team_mut(team.opponent()).bot = "chaser".into())?;
    let [scored, conceded] = total_goals(&plays);
    let mut figures = vec![
        figure(
            "emotional against chaser: share won",
            share(plays.iter().map(goals).map(|[us, them]| us > them)),
            0.9..=ANY,
        ),
        figure("  goals a match", scored / plays.len() as f32, 0.0..=ANY),
        figure("  as a multiple of the chaser's", scored / conceded, 3.0..=ANY),
    ];
    figures.extend(conduct(plays.iter().map(|(team, play)| (*team, play))));
    Ok(figures)
}

/// It leaves the goals a match in `goals`, for the rigid tier to be held against.
pub fn self_play(series: Series, goals: &OnceCell<f32>) -> Result<Vec<Figure>, Failure> {
    // A quarter more, for 200 goals at the least that is wanted of a match.
    let plays = Series { matches: series.matches * 5 / 4, ..series }.play(HALF, |_, _| {})?;
    let [home, away] =
        Team::BOTH.map(|team| plays.iter().map(|(_, play)| play.teamwork.goals[team]).sum::<u32>() as f32);
    let (all, slack) = (home + away, INTERVAL * 0.5 / (home + away).sqrt());
    let saves = || plays.iter().flat_map(|(_, play)| &play.teamwork.saves).copied();
    let mut figures = vec![
        figure("emotional against itself: goals a match", *goals.get_or_init(|| all / plays.len() as f32), 4.0..=ANY),
        figure("  goals in all", all, 200.0..=ANY),
        figure(
            "  home's share of them",
            home / all,
            ((0.5 - slack) * 1e3).ceil() / 1e3..=((0.5 + slack) * 1e3).floor() / 1e3,
        ),
        figure("  shots on target from beyond 1 m", saves().count() as f32, 0.0..=ANY),
        figure("  the share that the keeper stops", share(saves()), 0.5..=ANY),
    ];
    figures.extend(conduct(plays.iter().flat_map(|(_, play)| Team::BOTH.map(|team| (team, play)))));
    Ok(figures)
}

/// The last minute of a match in which one team is two goals down, from the places of that team's kick-off or the other's.
pub fn last_minute(series: Series) -> Result<Vec<Figure>, Failure> {
    let usual = Match::with_data(MatchSettings::default(), series.data)?;
    let plays = series.play(HALF, |settings, behind| {
        let mut game = usual.first_state();
        (game.half, game.kick_off) = (2, Team::BOTH[settings.seed as usize / 2 % 2]);
        game.score[behind.opponent()] = 2;
        let robots = line_up(&usual, &game, &usual.roster()).into_iter().map(|(id, place)| RobotStart {
            team: id.team,
            number: id.number,
            pose: [place.position.x, place.position.y, place.heading],
        });
        let (score, robots) = (game.score.0, robots.collect());
        settings.start = Some(Start { robots, score, half: Some(2), remaining: Some(60.0), ..Start::default() });
    })?;
    let advance = |lead: i32| {
        let all = plays.iter().flat_map(|(_, play)| &play.teamwork.advance);
        mean(all.filter(|sample| sample.0 == lead).map(|sample| sample.1))
    };
    Ok(vec![figure("last minute: m further up when two down than two up", advance(-2) - advance(2), 0.6..=ANY)])
}

pub fn difficulties(series: Series) -> Result<Vec<Figure>, Failure> {
    let mut figures = Vec::new();
    for [lower, higher] in [["easy", "normal"], ["normal", "hard"]] {
        let plays = series.play(SHORT_HALF, |settings, team| {
            settings.team_mut(team).difficulty = higher.into();
            settings.team_mut(team.opponent()).difficulty = lower.into();
        })?;
        let decided = || plays.iter().map(goals).filter(|[us, them]| us != them);
        let [scored, conceded] = total_goals(&plays);
        figures.extend([
            figure(format!("{higher} against {lower}: matches decided"), decided().count() as f32, 0.0..=ANY),
            figure("  the share of them won", share(decided().map(|[us, them]| us > them)), 0.7..=ANY),
            figure("  goals, as a multiple of the other's", scored / conceded, 0.0..=ANY),
        ]);
    }
    Ok(figures)
}

/// Each team of the cup against the one before it. They are rigid, since it takes many matches to tell them apart.
pub fn cup(series: Series) -> Result<Vec<Figure>, Failure> {
    let teams = Cup::load(series.data, "open")?.teams;
    let rounds = teams.array_windows().map(|[earlier, later]| {
        let plays = series.play(SHORT_HALF, |settings, team| {
            settings.bodies = BodyTier::Rigid;
            for (team, entry) in [(team, later), (team.opponent(), earlier)] {
                let team = settings.team_mut(team);
                (team.personality, team.difficulty) = (entry.personality.clone(), entry.difficulty.clone());
            }
        })?;
        let [scored, conceded] = total_goals(&plays);
        Ok(figure(
            format!("the {}' goals, as a multiple of the {}'", later.name, earlier.name),
            scored / conceded,
            1.0..=ANY,
        ))
    });
    rounds.collect()
}

/// Whether the rigid tier ranks the bots and the difficulties as the groups above do, and has as many goals.
pub fn rigid(series: Series, jointed_goals: Option<f32>) -> Result<Vec<Figure>, Failure> {
    let plays = series.play(HALF, |settings, _| settings.bodies = BodyTier::Rigid)?;
    let each = total_goals(&plays).iter().sum::<f32>() / plays.len() as f32;
    let mut figures = vec![figure("rigid: emotional against itself, goals a match", each, 0.0..=ANY)];
    figures.extend(
        jointed_goals.map(|jointed| figure("  as a multiple of the jointed robots'", each / jointed, 0.7..=1.3)),
    );
    for pair in [["chaser", "idle"], ["emotional", "chaser"], ["normal", "easy"], ["hard", "normal"]] {
        let plays = series.play(SHORT_HALF, |settings, team| {
            settings.bodies = BodyTier::Rigid;
            for (team, name) in [team, team.opponent()].into_iter().zip(pair) {
                let team = settings.team_mut(team);
                let is_difficulty = series.data.names("difficulties").any(|known| known == name);
                *(if is_difficulty { &mut team.difficulty } else { &mut team.bot }) = name.into();
            }
        })?;
        let won = share(plays.iter().map(goals).filter(|[us, them]| us != them).map(|[us, them]| us > them));
        figures.push(figure(format!("  {}: share won, of those decided", pair.join(" against ")), won, 0.6..=ANY));
    }
    Ok(figures)
}
