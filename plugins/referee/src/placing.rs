//! Moving things by hand, and sending robots off and on.

use bevy_ecs::prelude::*;
use robosoccer_core::{Penalty, PenaltyReason, RobotId, Sentence};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};

use crate::Event;
use crate::floor::way_back_in;
use crate::official::Official;

impl Official<'_, '_, '_> {
    pub fn place_ball(&mut self, wanted: Xy<Pitch>) {
        let spot = self.floor.put_ball(wanted);
        self.placer.place_ball(self.members.ball(), spot);
        self.events.push(Event::BallPlaced { position: [spot.x, spot.y, self.scene.setup.league.ball.radius] });
    }

    pub fn place_robot(&mut self, robot: RobotId, wanted: Pose2<Ground, Pitch>) {
        if self.is_in_play(robot) {
            let spot = self.floor.put_robot(robot, wanted.position, self.game);
            self.stand(robot, Pose2::new(spot, if wanted.heading.is_finite() { wanted.heading } else { 0.0 }));
        }
    }

    pub fn penalize(&mut self, robot: RobotId, reason: PenaltyReason) {
        if self.is_in_play(robot) {
            self.events.push(Event::Penalty { robot, reason });
            self.send_off(robot, reason);
        }
    }

    pub fn send_off(&mut self, robot: RobotId, reason: PenaltyReason) {
        if self.is_in_play(robot) {
            self.put_on_apron(robot);
        }
        self.sentence(robot, Some(Sentence { reason, remaining: self.scene.figures().penalty }));
    }

    /// Ends a robot's penalty, and leaves it where it is.
    pub fn pardon(&mut self, robot: RobotId) {
        self.sentence(robot, None);
    }

    pub fn pardon_all(&mut self) {
        self.scene.robots.iter().for_each(|robot| self.pardon(robot.id));
    }

    /// Takes a tick off each penalty, brings back the robots that have served theirs, and keeps the others off.
    pub fn serve_penalties(&mut self) {
        let scene = self.scene;
        for robot in scene.robots.iter().filter(|robot| robot.penalized) {
            let Some(Penalty(Some(sentence))) = self.penalty(robot.id) else { continue };
            if sentence.reason != PenaltyReason::SittingOut {
                sentence.remaining -= scene.tick;
            }
            if sentence.remaining < 0.0 {
                self.pardon(robot.id);
                self.place_robot(robot.id, way_back_in(&scene.setup, self.floor.ball()));
            } else if scene.pitch().on_carpet(robot.position()) {
                self.put_on_apron(robot.id);
            }
        }
    }

    fn put_on_apron(&mut self, robot: RobotId) {
        let place = self.floor.put_on_apron(robot, self.game);
        self.stand(robot, place);
    }

    fn stand(&mut self, robot: RobotId, place: Pose2<Ground, Pitch>) {
        if let Some(entity) = self.entity(robot) {
            self.placer.stand_robot(entity, place);
            self.events.push(Event::RobotPlaced(robot));
        }
    }

    fn sentence(&mut self, robot: RobotId, sentence: Option<Sentence>) {
        if let Some(penalty) = self.penalty(robot) {
            penalty.0 = sentence;
        }
    }

    fn is_in_play(&mut self, robot: RobotId) -> bool {
        self.penalty(robot).is_some_and(|penalty| penalty.0.is_none())
    }

    fn penalty(&mut self, robot: RobotId) -> Option<&mut Penalty> {
        self.penalties.get_mut(self.entity(robot)?).ok().map(Mut::into_inner)
    }

    fn entity(&self, robot: RobotId) -> Option<Entity> {
        let index = self.scene.robots.iter().position(|player| player.id == robot)?;
        self.members.robots().get(index).copied()
    }
}
