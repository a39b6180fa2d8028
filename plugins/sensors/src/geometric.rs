//! The default camera: what is in view and not hidden, with noise.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use robosoccer_core::{Accuracy, LinePercept, Noise, Percept, Percepts, Random, RobotId, Seen};
use robosoccer_model::frame::{Lens, Pitch};
use robosoccer_model::{PitchSpec, Xy, Xyz};

use crate::scene::Scene;
use crate::sight::Sight;

/// A line is tried for what hides it in this many pieces.
const LINE_PIECES: usize = 8;
/// How far away a false ball seems, in metres.
const FALSE_BALL_RANGE: std::ops::Range<f32> = 0.3..4.0;

/// One frame being taken.
pub struct Exposure<'a> {
    pub sight: Sight,
    pub noise: Noise,
    pub random: &'a mut Random,
    pub percepts: &'a mut Percepts,
}

impl Exposure<'_> {
    pub fn take(mut self, scene: &Scene, viewer: RobotId, ball_radius: f32) {
        self.percepts.accuracy = Accuracy { range: self.noise.range, bearing: self.noise.bearing };
        let marking_range = PitchSpec::MARKING_RANGE * scene.line_width;
        for target in scene.targets.iter().filter(|target| target.robot != Some(viewer)) {
            let range =
                if matches!(target.what, Seen::Corner(_) | Seen::CentreCircle) { marking_range } else { f32::MAX };
            if let Some(point) = self.sight.find(target).filter(|point| point.vector().norm() < range) {
                self.report(target.what, point, target.radius);
            }
        }
        if self.random.random::<f32>() < self.noise.false_ball {
            self.imagine_ball(ball_radius);
        }
        for &line in &scene.lines {
            self.trace_line(line, scene.line_width, marking_range);
        }
        self.percepts.objects.shuffle(self.random);
        self.percepts.lines.shuffle(self.random);
    }

    fn report(&mut self, what: Seen, point: Xyz<Lens>, radius: f32) {
        if !self.misses(point, radius) {
            self.push(what, point, radius);
        }
    }

    fn push(&mut self, what: Seen, point: Xyz<Lens>, radius: f32) {
        let seeming = self.blur(point);
        // What the camera says of its own work comes from what it seemed to see, and so gives nothing away.
        let reliability =
            Percept::reliability(self.pixels(seeming, radius), self.sight.view.depth_inside(seeming) / radius);
        self.percepts.objects.push(Percept {
            what,
            position: (self.percepts.lens_to_ground * seeming).xy(),
            reliability,
        });
    }

    fn imagine_ball(&mut self, radius: f32) {
        let ray = self.sight.view.ray(self.random.random_range(-1.0..1.0), self.random.random_range(-1.0..1.0));
        let point = Xyz::from_vector(ray.vector() * self.random.random_range(FALSE_BALL_RANGE));
        self.push(Seen::Ball, point, radius);
    }

    /// Reports each stretch of the line that shows.
    fn trace_line(&mut self, line: [Xy<Pitch>; 2], width: f32, range: f32) {
        let ends = line.map(|end| self.sight.pitch_to_lens * end.at_height(0.0));
        let Some([from, to]) = self.sight.view.clip(ends, range) else { return };
        let point = |index| Xyz::from_vector(from.vector().lerp(&to.vector(), index as f32 / LINE_PIECES as f32));
        let points: [_; LINE_PIECES + 1] = std::array::from_fn(point);
        let clear = self.sight.clear_along(&points);
        let points: [_; LINE_PIECES + 1] = std::array::from_fn(|index| (points[index], clear[index]));
        for stretch in points.split(|&(_, shows)| !shows) {
            let &[(first, _), .., (last, _)] = stretch else { continue };
            let middle = stretch[stretch.len() / 2].0;
            if !self.misses(middle, width) {
                let [first, last] = [first, last].map(|end| self.blur(end));
                let reliability = (self.clarity(first, width) + self.clarity(last, width)) / 2.0;
                let mut ends = [first, last].map(|end| (self.percepts.lens_to_ground * end).xy());
                if ends[0].angle() > ends[1].angle() {
                    ends.reverse();
                }
                self.percepts.lines.push(LinePercept { ends, reliability });
            }
        }
    }

    fn pixels(&self, point: Xyz<Lens>, radius: f32) -> f32 {
        2.0 * radius * self.sight.view.focal_length / point.vector().norm().max(radius)
    }

    fn clarity(&self, point: Xyz<Lens>, radius: f32) -> f32 {
        Percept::clarity(self.pixels(point, radius))
    }

    fn misses(&mut self, point: Xyz<Lens>, radius: f32) -> bool {
        self.random.random::<f32>() < self.noise.missed.powf(self.clarity(point, radius))
    }

    fn blur(&mut self, point: Xyz<Lens>) -> Xyz<Lens> {
        let [along, across, up] = [(); 3].map(|()| self.random.sample::<f32, _>(StandardNormal));
        let range = point.vector().norm() * (1.0 + self.noise.range * along).abs();
        let bearing = point.xy().direction().turned(self.noise.bearing * across);
        let elevation = Xy::<Lens>::new(point.xy().length(), point.z).direction().turned(self.noise.bearing * up);
        (bearing * (elevation.x * range)).at_height(elevation.y * range)
    }
}
