//! Keeps one robot's world model: it classifies and tracks its own sightings, and fuses them with its team-mates'.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{
    BallEstimate, Believed, Case, GameState, Match, Mate, Packet, Percepts, PoseBelief, RadioSettings, RobotId, Team,
    WorldModel, random_stream,
};
use robosoccer_model::{FieldOfView, Xy};

use crate::ball::is_in_plain_view;
use crate::fading::{discounted, rolled};
use crate::message::{Item, Message, Stamp};
use crate::phantom::Phantom;
use crate::placing::agree;
use crate::restart::Restarts;
use crate::robots::RobotTracks;
use crate::sender::Sender;
use crate::{Link, Masses, Region, place};

/// Seconds between fusions of the ball, which rolls on by its model meanwhile, and of the robots, which move slowly.
const BALL_PERIOD: f32 = 0.09;
const ROBOT_PERIOD: f32 = 0.25;
/// New reports of the ball replace the last guess unless they have less than this share of its reliability.
const OUSTING: f32 = 0.4;
/// A ball that should be in view, and is not, keeps this share of its reliability at each fusion.
const MISSING: f32 = 0.6;
/// A track is shared, and shown, from this reliability.
const CONFIRMED: f32 = 0.3;

/// What one robot knows on one camera frame.
pub struct Frame<'a> {
    pub setup: &'a Match,
    pub radio: RadioSettings,
    pub pose: &'a PoseBelief,
    pub percepts: &'a Percepts,
    pub ball: Option<BallEstimate>,
    pub game: &'a GameState,
    pub can_play: bool,
    pub time: Stamp,
    /// Since the frame before.
    pub seconds: f32,
}

/// The working behind one robot's [`WorldModel`].
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct Modeller {
    team: Team,
    team_size: usize,
    opponents: usize,
    view: FieldOfView,
    robots: RobotTracks,
    links: Vec<Link>,
    sender: Sender,
    restarts: Restarts,
    phantom: Option<Phantom>,
    ball_evidence: Masses<Region>,
    since_ball: f32,
    since_robots: f32,
}

impl Modeller {
    pub(crate) fn new(setup: &Match, id: RobotId) -> Self {
        let is_faulty = setup.settings.team(id.team).radio.false_reporter == Some(id.number);
        let mates = setup.roster().into_iter().filter(|mate| mate.team == id.team && *mate != id);
        let links: Vec<_> = mates.map(|mate| Link::new(mate.number)).collect();
        Self {
            team: id.team,
            team_size: links.len() + 1,
            opponents: setup.roster().len() - links.len() - 1,
            view: setup.robot.camera.field_of_view(),
            robots: RobotTracks::default(),
            sender: Sender::new(f32::from(id.number - 1) / (links.len() + 1) as f32, setup.league.radio),
            links,
            restarts: Restarts::default(),
            phantom: is_faulty.then(|| Phantom::new(random_stream(setup.settings.seed, id, "false reports"))),
            ball_evidence: Masses::vacuous(),
            since_ball: 0.0,
            since_robots: 0.0,
        }
    }

    /// The combined evidence about the ball.
    pub fn ball_evidence(&self) -> &Masses<Region> {
        &self.ball_evidence
    }

    /// What it has heard from each team-mate.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Takes one frame and its packets. Gives team-mates' sightings of this robot, and a packet to send.
    pub(crate) fn update(
        &mut self,
        now: &Frame,
        inbox: &[Packet],
        model: &mut WorldModel,
    ) -> (Vec<Believed>, Option<Vec<u8>>) {
        if now.pose.case == Case::Kidnapped {
            self.robots.tracks.clear();
        }
        self.robots.update(now.percepts, &now.pose.estimate, &self.view, now.seconds);
        let rolled_on = model.ball.map(|ball| rolled_on_carpet(ball, now));
        let announced = self.restarts.hear(now, rolled_on);
        model.ball = announced.or(rolled_on);
        let own_ball = own_ball(now).filter(|ball| self.restarts.is_current(ball));
        let seen = self.listen(now, inbox, own_ball.or(announced));
        self.since_ball += now.seconds;
        if self.since_ball >= BALL_PERIOD {
            self.since_ball = 0.0;
            model.ball = self.fuse_ball(now, own_ball, model.ball);
        }
        self.since_robots += now.seconds;
        if self.since_robots >= ROBOT_PERIOD {
            let seconds = std::mem::take(&mut self.since_robots);
            self.links.iter_mut().for_each(|link| link.age_opponents(seconds));
            model.opponents = self.fuse_opponents(now);
            self.list_mates(now, &mut model.mates);
        }
        (seen, self.speak(now, own_ball))
    }

    fn listen(&mut self, now: &Frame, inbox: &[Packet], own_ball: Option<Believed>) -> Vec<Believed> {
        let mut sightings = Vec::new();
        for link in &mut self.links {
            link.pass(now.seconds, &now.setup.league.ball);
            let packets = inbox.iter().filter(|packet| packet.from == link.number);
            for message in packets.filter_map(|packet| Message::from_bytes(&packet.bytes)).collect::<Vec<_>>() {
                link.hear(&message, now, own_ball, &mut sightings);
            }
        }
        // Numbers can't be read, so a sighting is of this robot only if it can be of no other.
        let is_other = |(seer, seen): &(u8, Believed)| {
            let mut others = self.links.iter().filter(|link| link.number != *seer);
            others.any(|link| link.mate.is_none_or(|mate| agree(&mate.place, seen)))
        };
        sightings.into_iter().filter(|sighting| !is_other(sighting)).map(|(_, seen)| seen).collect()
    }

    fn fuse_ball(&mut self, now: &Frame, own_ball: Option<Believed>, last: Option<Believed>) -> Option<Believed> {
        let heard = self.links.iter().filter_map(Link::ball).filter(|ball| self.restarts.is_current(ball));
        let mut reports: Vec<_> = own_ball.into_iter().chain(heard).collect();
        reports.retain(|ball| ball.reliability > Believed::FAINT && now.setup.league.pitch.on_carpet(ball.position));
        let last = last.map(|ball| {
            let place = now.pose.estimate.ground_to_pitch.inverse() * ball.position;
            let is_missing =
                own_ball.is_none() && is_in_plain_view(place, &now.setup.league.ball, &self.view, now.percepts);
            Believed { reliability: ball.reliability * if is_missing { MISSING } else { 1.0 }, ..ball }
        });
        let fused;
        (self.ball_evidence, fused) = place(&mut reports);
        let is_news = |ball: &Believed| last.is_none_or(|last| ball.reliability > OUSTING * last.reliability);
        fused.filter(is_news).or(last)
    }

    fn own_tracks(&self, team: Team, now: &Frame) -> impl Iterator<Item = (u8, Believed)> {
        let tracks =
            self.robots.tracks.iter().filter(move |track| track.team == team && track.place.reliability > CONFIRMED);
        tracks.map(|track| (track.label, discounted(track.place, &now.pose.estimate)))
    }

    /// Starts from the sharpest report that is left, and takes the nearest that agrees with it from each other robot.
    fn fuse_opponents(&self, now: &Frame) -> Vec<Believed> {
        let own = self.own_tracks(self.team.opponent(), now).map(|(_, place)| (0, place));
        let heard = self.links.iter().flat_map(|link| link.opponents.iter().map(|&(_, place)| (link.number, place)));
        let mut left: Vec<_> = own.chain(heard).collect();
        left.sort_by(|one, other| other.1.spread.total_cmp(&one.1.spread));
        let (mut opponents, mut sources, mut reports) = (Vec::new(), Vec::new(), Vec::new());
        while let Some((source, first)) = left.pop() {
            sources.splice(.., [source]);
            reports.splice(.., [first]);
            let gap = |place: &Believed| place.position.distance(first.position);
            while let Some(index) = (0..left.len())
                .filter(|&index| !sources.contains(&left[index].0) && agree(&left[index].1, &first))
                .min_by(|&one, &other| gap(&left[one].1).total_cmp(&gap(&left[other].1)))
            {
                let (source, report) = left.remove(index);
                sources.push(source);
                reports.push(report);
            }
            opponents.extend(place(&mut reports).1);
        }
        // A penalized robot waits beside the carpet.
        opponents.retain(|opponent| now.setup.league.pitch.on_carpet(opponent.position));
        opponents.sort_by(|one, other| other.reliability.total_cmp(&one.reliability));
        opponents.truncate(self.opponents);
        opponents
    }

    fn list_mates(&self, now: &Frame, mates: &mut Vec<Mate>) {
        mates.clear();
        mates.extend(self.links.iter().filter_map(|link| link.mate));
        let heard = mates.len();
        for (_, place) in self.own_tracks(self.team, now).take_while(|_| heard < self.links.len()) {
            if mates.len() < self.links.len() && !mates[..heard].iter().any(|mate| agree(&mate.place, &place)) {
                mates.push(Mate { number: None, place, can_play: now.setup.league.pitch.on_carpet(place.position) });
            }
        }
    }

    fn speak(&mut self, now: &Frame, own_ball: Option<Believed>) -> Option<Vec<u8>> {
        let league = &now.setup.league;
        let ball = self.phantom.as_mut().map(|phantom| phantom.after(now.seconds, &league.pitch)).or(own_ball);
        let share = now.radio.bandwidth.unwrap_or(league.radio.bandwidth) / 8.0 / self.team_size as f32;
        let (lost, received) =
            self.links.iter().fold((0.0, 1.0), |sum, link| (sum.0 + link.lost as f32, sum.1 + link.received as f32));
        if !now.radio.on || !self.sender.is_due(now.seconds, share, lost / (lost + received), league.radio) {
            return None;
        }
        let pose = &now.pose.estimate;
        let place = Believed { position: pose.ground_to_pitch.position, reliability: 1.0, ..Believed::default() };
        let sender = Item::Sender { place: discounted(place, pose).into(), can_play: now.can_play };
        let opponents = self
            .own_tracks(self.team.opponent(), now)
            .map(|(label, place)| Item::Opponent { label, place: place.into() });
        let mates = self.own_tracks(self.team, now).filter(|(_, place)| place.age < ROBOT_PERIOD);
        let items: Vec<_> = [sender, ball.map_or(Item::NoBall, |ball| Item::Ball(ball.into()))]
            .into_iter()
            .chain(opponents)
            .chain(mates.map(|(label, place)| Item::Mate { label, place: place.into() }))
            .collect();
        self.sender.compose(items.into_iter(), now.time, league.radio)
    }
}

/// A ball that had left the carpet would have been called out, so an unseen one goes no further.
fn rolled_on_carpet(ball: Believed, now: &Frame) -> Believed {
    let later = rolled(ball, &now.setup.league.ball, now.seconds);
    if now.setup.league.pitch.on_carpet(later.position) {
        later
    } else {
        Believed { position: ball.position, velocity: Xy::ZERO, ..later }
    }
}

/// The robot's own ball, on the pitch.
fn own_ball(now: &Frame) -> Option<Believed> {
    let (ball, pose) = (now.ball?, &now.pose.estimate);
    let seen = Believed {
        position: pose.ground_to_pitch * ball.position,
        velocity: pose.ground_to_pitch.turn(ball.velocity),
        spread: ball.spread,
        reliability: ball.reliability,
        age: 0.0,
    };
    // The tracker has rolled it on already.
    let faded =
        Believed { position: seen.position, velocity: seen.velocity, ..rolled(seen, &now.setup.league.ball, ball.age) };
    Some(discounted(faded, pose))
        .filter(|ball| (ball.position + ball.velocity).length().is_finite() && ball.reliability > 0.0)
}
