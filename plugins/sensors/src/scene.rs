//! All that a camera could report, and all that could hide it.

use bevy_ecs::prelude::*;
use robosoccer_core::{RobotId, Seen};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Capsule, GoalColor, Hand, League, RobotSpec, Shape, Xy, Xyz};
use robosoccer_world::RobotPose;

/// One thing that a camera can report.
#[derive(Clone, Copy)]
pub struct Target {
    pub what: Seen,
    /// The middle of the part that it is known by.
    pub centre: Xyz<Pitch>,
    /// Half its width.
    pub radius: f32,
    /// How far above and below its centre a piece of it is still enough to know it by.
    pub span: f32,
    /// The robot that it is.
    pub robot: Option<RobotId>,
}

/// A solid that hides what is behind it.
#[derive(Clone, Copy)]
pub struct Occluder {
    pub shape: Capsule,
    /// The robot that it is part of.
    pub robot: Option<RobotId>,
}

/// The visible side of a match, on its entity.
#[derive(Component, Clone)]
pub struct Scene {
    pub targets: Vec<Target>,
    pub occluders: Vec<Occluder>,
    pub lines: Vec<[Xy<Pitch>; 2]>,
    pub line_width: f32,
    /// How many of the targets, and of the occluders, never move. Those come first.
    fixed: (usize, usize),
}

impl Scene {
    pub fn new(league: &League) -> Self {
        let pitch = &league.pitch;
        let target = |what, centre, radius, span| Target { what, centre, radius, span, robot: None };
        let mut targets = vec![target(Seen::CentreCircle, Xyz::default(), pitch.line_width, 0.0)];
        for (corner, place) in pitch.corners() {
            targets.push(target(Seen::Corner(corner), place.at_height(0.0), pitch.line_width, 0.0));
        }
        for (beacon, place) in pitch.beacons() {
            let between_bands = place.at_height(pitch.beacon_height - pitch.beacon_band);
            targets.push(target(Seen::Beacon(beacon), between_bands, pitch.beacon_radius, 0.0));
        }
        for (goal, hand) in GoalColor::BOTH.into_iter().flat_map(|goal| Hand::BOTH.map(|hand| (goal, hand))) {
            let middle = pitch.post(goal, hand).at_height(pitch.goal_height / 2.0);
            // A post is thin, but it shows as the edge of a whole coloured goal.
            targets.push(target(Seen::Post(goal, hand), middle, pitch.goal_height / 4.0, pitch.goal_height / 3.0));
        }
        let rods = pitch.fixtures().into_iter().filter_map(|fixture| match fixture.shape {
            Shape::Capsule(shape) => Some(Occluder { shape, robot: None }),
            Shape::Box { .. } => None,
        });
        let occluders: Vec<_> = rods.collect();
        let fixed = (targets.len(), occluders.len());
        Self { targets, occluders, lines: pitch.lines(), line_width: pitch.line_width, fixed }
    }

    /// Starts a new frame, with the ball and no robots.
    pub fn reset(&mut self, ball: Xyz<Pitch>, radius: f32) {
        self.targets.truncate(self.fixed.0);
        self.occluders.truncate(self.fixed.1);
        self.targets.push(Target { what: Seen::Ball, centre: ball, radius, span: 0.0, robot: None });
    }

    pub fn add_robot(&mut self, id: RobotId, pose: &RobotPose, spec: &RobotSpec) {
        let (trunk, robot) = (pose.trunk_to_pitch, Some(id));
        let radius = spec.silhouette.iter().map(|part| part.radius).fold(0.0, f32::max);
        self.targets.push(Target { what: Seen::Robot(id.team), centre: trunk.position(), radius, span: radius, robot });
        self.occluders
            .extend(spec.silhouette.iter().map(|part| Occluder { shape: part.moved(&trunk.isometry), robot }));
    }
}
