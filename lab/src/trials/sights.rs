//! What vision made of a photograph, against what was there.

use std::f32::consts::TAU;

use nalgebra::Vector3;
use robosoccer_core::{Match, Seen};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Capsule, ColorClass, Shape, Xy, Xyz, wrap_angle};
use robosoccer_sim::Photograph;
use robosoccer_vision::Analysis;

/// How much of a thing shows is judged at this many points of it.
const POINTS: u8 = 24;
const WHOLE: f32 = 0.95;
/// A sighting is of a thing if its bearing is this near in radians, besides the thing's own width, and its range this near as a share.
const SAME: (f32, f32) = (0.06, 0.4);
/// A beacon is misnamed if the one of that name is this many degrees away.
const MISNAMED: f32 = 5.0;

/// How far off a sighting is: a share of the range, and degrees of bearing.
pub type SightingError = [f32; 2];

pub struct Judgement {
    pub ball: Thing,
    pub has_false_ball: bool,
    pub beacons: Vec<Thing>,
    /// For each beacon reported, whether there is none of that name there.
    pub misnamed: Vec<bool>,
    /// For each post, corner, robot and line reported: how far off the nearest real one is, as a share of its range.
    pub strays: Vec<(&'static str, f32)>,
}

impl Judgement {
    /// False balls and misnamed beacons.
    pub fn false_ones(&self) -> usize {
        usize::from(self.has_false_ball) + self.misnamed.iter().filter(|&&is_wrong| is_wrong).count()
    }
}

pub struct Thing {
    pub range: f32,
    /// The share of it that is in view and not hidden.
    pub shown: f32,
    pub found: Option<SightingError>,
}

impl Thing {
    pub fn is_whole(&self) -> bool {
        self.shown >= WHOLE
    }
}

pub fn judge(setup: &Match, photograph: &Photograph, analysis: &Analysis) -> Judgement {
    let (view, pitch, radius) = (View { setup, photograph }, &setup.league.pitch, setup.league.ball.radius);
    let seen = |what| analysis.findings.iter().filter(move |finding| finding.percept.what == what);
    let found = |what, place, radius| seen(what).find_map(|finding| view.miss(finding.percept.position, place, radius));
    let centre = photograph.ball.position;
    let ball = Thing {
        range: view.offset(centre.xy()).length(),
        shown: view.shown(centre, radius, ColorClass::Orange),
        found: found(Seen::Ball, centre.xy(), radius),
    };
    let (mut beacons, mut misnamed) = (Vec::new(), Vec::new());
    for (beacon, place) in pitch.beacons() {
        let found = found(Seen::Beacon(beacon), place, pitch.beacon_radius);
        let bearings = seen(Seen::Beacon(beacon)).map(|finding| view.errors(finding.percept.position, place)[1]);
        misnamed.extend(bearings.map(|degrees| degrees > MISNAMED));
        let [pink, other] = if beacon.pink_on_top { [0.5, 1.5] } else { [1.5, 0.5] }
            .map(|bands| place.at_height(pitch.beacon_height - bands * pitch.beacon_band));
        let shown = |centre, class| view.shown(centre, pitch.beacon_radius.min(pitch.beacon_band / 2.0), class);
        let shown = shown(pink, ColorClass::Pink).min(shown(other, ColorClass::of_goal(beacon.color)));
        beacons.push(Thing { range: view.offset(place).length(), shown, found });
    }
    let has_false_ball = ball.found.is_none() && seen(Seen::Ball).count() > 0;
    Judgement { has_false_ball, ball, beacons, misnamed, strays: view.strays(analysis) }
}

struct View<'a> {
    setup: &'a Match,
    photograph: &'a Photograph,
}

impl View<'_> {
    fn strays(&self, analysis: &Analysis) -> Vec<(&'static str, f32)> {
        let (pitch, to_pitch) = (&self.setup.league.pitch, self.photograph.robot.ground_to_pitch());
        let objects = analysis.findings.iter().filter_map(|finding| {
            let (what, seen) = (finding.percept.what, finding.percept.position);
            let real: Vec<_> = match what {
                Seen::Post(goal, hand) => vec![pitch.post(goal, hand)],
                Seen::Corner(kind) => {
                    pitch.corners().iter().filter(|corner| corner.0 == kind).map(|corner| corner.1).collect()
                }
                Seen::Robot(team) => {
                    let members = self.photograph.others.iter().filter(|(id, _)| id.team == team);
                    members.map(|(_, pose)| pose.ground_to_pitch().position).collect()
                }
                _ => return None,
            };
            let strays = real.iter().map(|&real| real.distance(to_pitch * seen) / self.offset(real).length());
            Some((what.kind(), strays.fold(f32::MAX, f32::min)))
        });
        let lines = analysis.lines.iter().map(|seen| {
            let stray = |ends: [Xy<Pitch>; 2]| {
                let [from, to] = ends.map(|end| end.at_height(0.0).vector());
                let line = Shape::Capsule(Capsule { from, to, radius: 0.0 });
                let [one, other] =
                    seen.ends.map(|end| line.distance((to_pitch * end).at_height(0.0).vector()) / end.length());
                one.max(other)
            };
            ("line", pitch.lines().into_iter().map(stray).fold(f32::MAX, f32::min))
        });
        objects.chain(lines).collect()
    }

    /// From the camera.
    fn offset(&self, place: Xy<Pitch>) -> Xy<Ground> {
        self.photograph.robot.ground_to_pitch().inverse() * place - self.photograph.lens_to_ground.position().xy()
    }

    /// How far a sighting is off a thing, unless it is too far off to be of that thing.
    fn miss(&self, seen: Xy<Ground>, place: Xy<Pitch>, radius: f32) -> Option<SightingError> {
        let (miss @ [range, degrees], distance) = (self.errors(seen, place), self.offset(place).length());
        let is_same = degrees.to_radians() < SAME.0 + radius / distance && range < SAME.1 + radius / distance;
        is_same.then_some(miss)
    }

    fn errors(&self, seen: Xy<Ground>, place: Xy<Pitch>) -> SightingError {
        let (real, seen) = (self.offset(place), seen - self.photograph.lens_to_ground.position().xy());
        [(seen.length() / real.length() - 1.0).abs(), wrap_angle(seen.angle() - real.angle()).abs().to_degrees()]
    }

    /// The share of a sphere's face on which the pixels are truly of this class.
    fn shown(&self, centre: Xyz<Pitch>, radius: f32, class: ColorClass) -> f32 {
        let lens = self.setup.robot.camera.pinhole();
        let centre = (self.photograph.robot.lens_to_pitch(&self.setup.robot).inverse() * centre).vector();
        let across = centre.cross(&Vector3::z()).normalize();
        let up = centre.cross(&across).normalize();
        // The outermost pixel is left out, since a small thing may not fill it.
        let radius = radius - 0.75 * centre.norm() / lens.focal.x;
        let shows = |point: &u8| {
            let offset = Xy::<Ground>::polar(
                ((f32::from(*point) + 0.5) / f32::from(POINTS)).sqrt(),
                f32::from(*point) * TAU * 0.382,
            );
            let spot = lens.spot(Xyz::from_vector(centre + (across * offset.x + up * offset.y) * radius));
            spot.filter(|&spot| lens.depth_inside(spot) > 0.0).is_some_and(|spot| {
                self.photograph.classes[spot.y as usize * lens.size[0] + spot.x as usize] == Some(class)
            })
        };
        (0..POINTS).filter(shows).count() as f32 / f32::from(POINTS)
    }
}
