//! Takes a photograph of a match from any robot's head.

use bevy_ecs::prelude::*;
use fearless_simd::{Level, Simd, dispatch};
use nalgebra::{Isometry3, Point3, Vector3};
use rand::SeedableRng;
use robosoccer_core::{Match, Random, RobotId, YCbCr};
use robosoccer_model::frame::{Lens, Pitch};
use robosoccer_model::{Capsule, ColorClass, Pose3, Shape, Spot, Xyz, paint};
use robosoccer_world::{BallPose, RobotBody, RobotPose};

use super::canvas::{Canvas, Finish, MARGIN};
use super::hall::Hall;
use super::light::Light;
use super::rod::{self, Form, Rod};
use super::{film, players};

/// Seconds for which the shutter is open.
const EXPOSURE: f32 = 0.005;

/// A match's hall and its light, and the ball and the robots as they were last arranged in it.
#[derive(Component, Clone)]
pub struct Studio {
    setup: Match,
    hall: Hall,
    light: Light,
    /// The ball and the robots' parts. A head has the robot that sees from inside it.
    movers: Vec<(Rod, Option<RobotId>)>,
    shadows: Vec<Capsule>,
    canvas: Canvas,
}

impl Studio {
    /// The seed chooses the clutter and the light, and the light's strength too unless that is given.
    pub fn new(setup: &Match, seed: u64, strength: Option<f32>) -> Self {
        let (pitch, random) = (&setup.league.pitch, &mut Random::seed_from_u64(seed));
        let (light, hall) = (Light::new(pitch, strength, random), Hall::new(pitch, random));
        let canvas = Canvas::new(setup.robot.camera.pinhole());
        Self { setup: setup.clone(), hall, light, movers: Vec::new(), shadows: Vec::new(), canvas }
    }

    /// Has it keep the [`classes`](Self::classes) of each photograph, which takes longer.
    pub fn with_classes(mut self) -> Self {
        self.canvas.classes = Some(vec![Default::default(); self.canvas.nearness.len()]);
        self
    }

    /// Puts the ball and the robots where the next photographs are to show them.
    pub fn arrange<'a>(&mut self, ball: &BallPose, robots: impl Iterator<Item = (RobotId, &'a RobotPose)>) {
        let (spec, light) = (&self.setup.robot, self.light);
        self.movers.clear();
        self.shadows.clear();
        self.shadows.extend(self.hall.fixtures.iter().map(|fixture| light.shadow_of(&fixture.shape)));
        for (id, pose) in robots {
            self.movers.extend(players::body(spec, id.team, pose).map(|part| (part, None)));
            self.movers.extend(players::head(spec, pose).map(|part| (part, Some(id))));
            let parts = spec.silhouette.iter().map(|part| part.moved(&pose.trunk_to_pitch.isometry));
            self.shadows.extend(parts.map(|part| light.shadow_of(&part)));
        }
        let (centre, mut finish) = (ball.position.vector(), Finish::new(paint::BALL, ColorClass::Orange));
        if self.shadows.iter().any(|&shadow| Shape::Capsule(shadow).distance(light.on_floor(centre)) < 0.0) {
            finish.albedo *= 1.0 - light.shadow;
        }
        let ball = Rod {
            form: Form::Spotted(ball.rotation),
            ..Rod::new(centre, centre, self.setup.league.ball.radius, finish)
        };
        self.shadows.push(light.shadow_of(&ball.shape));
        self.movers.push((ball, None));
    }

    /// Fills `pixels` with what one of those robots sees. `random` gives the sensor's noise.
    pub fn photograph(&mut self, viewer: RobotId, body: &RobotBody, random: &mut Random, pixels: &mut Vec<YCbCr>) {
        let [before, now] = [&body.before, &body.now].map(|pose| pose.lens_to_pitch(&self.setup.robot));
        let (smear, pitch_to_lens) = (self.smear(before, now) * EXPOSURE / self.setup.tick(), now.inverse().isometry);
        dispatch!(Level::new(), simd => self.draw(simd, viewer, &pitch_to_lens));
        dispatch!(Level::new(), simd => film::develop(simd, &self.canvas, (&self.light, &pitch_to_lens), smear, random, pixels));
    }

    /// The true class of each pixel of the latest photograph, if they are kept. Clutter has none.
    pub fn classes(&self) -> Vec<Option<ColorClass>> {
        let rows = self.canvas.classes.iter().flat_map(|classes| classes.chunks(self.canvas.lefts.len()));
        rows.flat_map(|row| &row.as_flattened()[MARGIN..][..self.canvas.lens.size[0]]).copied().collect()
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, viewer: RobotId, pitch_to_lens: &Isometry3<f32>) {
        let Self { hall, light, canvas, .. } = self;
        canvas.clear(hall.backdrop, hall.size);
        for panel in &hall.panels {
            panel.draw(simd, canvas, pitch_to_lens);
        }
        for shadow in &self.shadows {
            rod::darken(simd, canvas, &shadow.moved(pitch_to_lens), light.shadow);
        }
        let movers = self.movers.iter().filter(|(_, inside)| *inside != Some(viewer)).map(|(part, _)| part);
        let ahead = |rod: &Rod| (pitch_to_lens * Point3::from(rod.shape.from + rod.shape.to).map(|sum| sum / 2.0)).x;
        let mut rods: Vec<_> =
            hall.clutter.iter().chain(&hall.fixtures).chain(movers).map(|rod| (ahead(rod), rod)).collect();
        // An edge blends with what is behind it, which must be there first.
        rods.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
        let to_light = pitch_to_lens * light.to_light;
        for (_, rod) in rods {
            rod.draw(simd, canvas, pitch_to_lens, to_light);
        }
        for net in &hall.nets {
            net.draw(simd, canvas, pitch_to_lens);
        }
    }

    /// How far a distant thing in the middle of the image moves as the lens turns from one pose to the other.
    fn smear(&self, before: Pose3<Lens, Pitch>, now: Pose3<Lens, Pitch>) -> Spot {
        let ahead = (now.inverse() * before).isometry * Vector3::x();
        self.canvas.lens.spot(Xyz::from_vector(ahead)).map_or_default(|spot| spot - self.canvas.lens.centre)
    }
}
