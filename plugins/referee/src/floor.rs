//! Finding a free spot, so that nothing is put down inside something else.

use std::f32::consts::{FRAC_PI_2, TAU};

use robosoccer_core::formation::{closed_circle, span};
use robosoccer_core::{GameState, Match, Phase, RobotId};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{GoalColor, Hand, Pose2, Xy};

use crate::Scene;

/// Metres between the spots that are tried.
const STEP: f32 = 0.05;
/// How many steps from the wanted spot the search goes.
const STEPS: u16 = 80;

/// On the halfway line, on the side far from the ball, facing in.
pub fn way_back_in(setup: &Match, ball: Xy<Pitch>) -> Pose2<Ground, Pitch> {
    let toward_ball = Hand::at(ball.y).sign();
    let y = toward_ball * (setup.robot.reach() - setup.league.pitch.width / 2.0);
    Pose2::new(Xy::new(0.0, y), toward_ball * FRAC_PI_2)
}

/// Where things stand, kept up to date as the referee moves them.
pub struct Floor<'a> {
    setup: &'a Match,
    ball: Xy<Pitch>,
    robots: Vec<(RobotId, Xy<Pitch>)>,
}

impl<'a> Floor<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let robots = scene.robots.iter().map(|robot| (robot.id, robot.position())).collect();
        Self { setup: &scene.setup, ball: scene.ball_position(), robots }
    }

    pub fn ball(&self) -> Xy<Pitch> {
        self.ball
    }

    /// Frees the spot of a robot that is about to be put elsewhere.
    pub fn lift(&mut self, robot: RobotId) {
        self.robots.retain(|&(id, _)| id != robot);
    }

    pub fn put_ball(&mut self, wanted: Xy<Pitch>) -> Xy<Pitch> {
        let free = self.around(wanted).find(|&spot| self.is_free(spot, self.setup.league.ball.radius));
        self.ball = free.unwrap_or(self.onto_pitch(wanted));
        self.ball
    }

    /// Takes a spot where the robot breaks no rule, or any free one if the pitch is too crowded for that.
    pub fn put_robot(&mut self, robot: RobotId, wanted: Xy<Pitch>, game: &GameState) -> Xy<Pitch> {
        self.lift(robot);
        let free = || self.around(wanted).filter(|&spot| self.fits_robot(spot));
        let spot = free().find(|&spot| self.is_lawful(robot, spot, game)).or_else(|| free().next());
        let spot = spot.unwrap_or(self.onto_pitch(wanted));
        self.robots.push((robot, spot));
        spot
    }

    /// Takes a spot on the apron, facing the pitch, and beside the robot's own half if there is room.
    pub fn put_on_apron(&mut self, robot: RobotId, game: &GameState) -> Pose2<Ground, Pitch> {
        self.lift(robot);
        let (pitch, own) = (&self.setup.league.pitch, game.own_goal(robot.team));
        let (y, steps) = ((pitch.carpet_width + pitch.apron) / 2.0, (pitch.length / 2.0 / STEP) as u16);
        let quarters = [own, own.opposite()].into_iter().flat_map(|end| Hand::BOTH.map(|side| (end, side)));
        let mut spots = quarters.flat_map(|(end, side)| {
            (0..steps).map(move |step| Xy::new(end.sign() * f32::from(step) * STEP, side.sign() * y))
        });
        let spot = spots.find(|&spot| self.fits_robot(spot)).unwrap_or(Xy::new(0.0, y));
        self.robots.push((robot, spot));
        Pose2::new(spot, -spot.y.signum() * FRAC_PI_2)
    }

    /// Spots inside the lines, in growing rings. Each ring starts toward the centre, so that both ends are alike.
    fn around(&self, wanted: Xy<Pitch>) -> impl Iterator<Item = Xy<Pitch>> {
        let wanted = self.onto_pitch(wanted);
        let inward = (-wanted).direction();
        let rings = (0..STEPS).flat_map(move |ring| {
            let (radius, count) = (f32::from(ring) * STEP, (6 * ring).max(1));
            (0..count).map(move |index| wanted + inward.turned(TAU * f32::from(index) / f32::from(count)) * radius)
        });
        rings.filter(|&spot| spot == self.onto_pitch(spot))
    }

    fn onto_pitch(&self, point: Xy<Pitch>) -> Xy<Pitch> {
        let within = |value: f32, size: f32| if value.is_nan() { 0.0 } else { value.clamp(-size / 2.0, size / 2.0) };
        Xy::new(within(point.x, self.setup.league.pitch.length), within(point.y, self.setup.league.pitch.width))
    }

    fn fits_robot(&self, spot: Xy<Pitch>) -> bool {
        spot.distance(self.ball) >= span(self.setup) + self.setup.league.ball.radius
            && self.is_free(spot, self.setup.robot.reach())
    }

    /// Whether a circle is clear of robots, posts and beacons.
    fn is_free(&self, spot: Xy<Pitch>, radius: f32) -> bool {
        let pitch = &self.setup.league.pitch;
        let posts = GoalColor::BOTH.into_iter().flat_map(|goal| Hand::BOTH.map(|hand| pitch.post(goal, hand)));
        let robots = self.robots.iter().map(|&(_, place)| (place, span(self.setup)));
        let beacons = pitch.beacons().filter(|_| !pitch.flags).map(|(_, place)| (place, pitch.beacon_radius));
        let mut things = robots.chain(posts.map(|place| (place, pitch.post_radius))).chain(beacons);
        things.all(|(place, size)| spot.distance(place) >= radius + size)
    }

    pub fn is_lawful(&self, robot: RobotId, spot: Xy<Pitch>, game: &GameState) -> bool {
        let (own, reach) = (game.own_goal(robot.team), self.setup.robot.reach());
        let corners = [-reach, reach].map(|aside| self.onto_pitch(spot + Xy::new(own.sign() * reach, aside)));
        let in_area = corners.into_iter().any(|corner| self.setup.league.pitch.in_area(own, corner));
        let circle = closed_circle(self.setup, game, robot.team);
        let in_far_half = spot.x * own.sign() < reach;
        let breaches = [
            in_area && !robot.is_keeper(),
            circle.is_some_and(|(centre, radius)| spot.distance(centre) < radius + STEP),
            in_far_half && game.phase == Phase::Set && game.shootout.is_none(),
        ];
        !breaches.contains(&true)
    }
}
