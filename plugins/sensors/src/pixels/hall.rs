//! All that stands still: the pitch, its fixtures, and the clutter round it.

use std::f32::consts::TAU;

use nalgebra::Vector3;
use rand::RngExt;
use rand::seq::IndexedRandom;
use robosoccer_core::Random;
use robosoccer_model::frame::Pitch;
use robosoccer_model::paint::{self, Paint};
use robosoccer_model::{Beacon, ColorClass, FixtureKind, GoalColor, PitchSpec, Shape, Xy};

use super::canvas::Finish;
use super::panel::Panel;
use super::rod::{Form, Rod};

const CIRCLE_SIDES: usize = 20;
/// A net is too fine to show its cords, and so is a haze.
const NET_OPACITY: f32 = 0.27;
/// The light on an upright surface, against that on the floor.
const UPRIGHT: f32 = 0.6;
const RAIL: f32 = 0.008;
/// How far behind the boards an onlooker may be, in metres.
const STANDS: f32 = 1.5;
/// What each board has on it and behind it.
const BANNERS: usize = 3;
const ONLOOKERS: usize = 4;
const LEFT_ABOUT: usize = 2;
/// The share of those that are in one of the game's colours.
const MISLEADING: f64 = 0.4;

#[derive(Clone)]
pub struct Hall {
    pub backdrop: Finish,
    /// Nothing in it is further than this from a robot.
    pub size: f32,
    /// In the order in which they are painted.
    pub panels: Vec<Panel>,
    pub nets: Vec<Panel>,
    /// Goal frames and beacons.
    pub fixtures: Vec<Rod>,
    pub clutter: Vec<Rod>,
}

impl Hall {
    pub fn new(pitch: &PitchSpec, random: &mut Random) -> Self {
        let grey = random.random_range(0.25..0.6);
        let backdrop = Finish::new([(); 3].map(|()| grey + random.random_range(-0.06..0.06)), ColorClass::Other);
        let size = pitch.carpet_length.hypot(pitch.carpet_width) + 3.0 * pitch.apron + STANDS;
        let mut hall = Self { backdrop, size, panels: floor(pitch), nets: vec![], fixtures: vec![], clutter: vec![] };
        for fixture in pitch.fixtures() {
            match (fixture.kind, fixture.shape) {
                (FixtureKind::GoalFrame(goal), Shape::Capsule(shape)) => {
                    hall.fixtures.push(Rod { shape, finish: goal_finish(goal), form: Form::Round });
                }
                (FixtureKind::Net(goal), Shape::Box { centre, size }) => hall.nets.push(net(goal, centre, size)),
                (FixtureKind::Beacon(bands), Shape::Capsule(pole)) => {
                    hall.fixtures.extend(beacon(pitch, bands, pole.from))
                }
                (FixtureKind::Board, Shape::Box { centre, size }) => hall.add_board(centre, size, random),
                _ => {}
            }
        }
        hall
    }

    fn add_board(&mut self, centre: Vector3<f32>, size: Vector3<f32>, random: &mut Random) {
        let (up, outward) = (Vector3::z(), centre.xy().normalize().push(0.0));
        let (along, half_length) = (up.cross(&outward), size.xy().max() / 2.0);
        let foot = centre - (outward * size.xy().min() + up * size.z) / 2.0;
        let mut upright = |at: f32, height: f32, [wide, high]: [f32; 2], finish: Finish| {
            let finish = Finish { albedo: finish.albedo * UPRIGHT, ..finish };
            self.panels.push(Panel::new(foot + along * at + up * height, [along * wide, up * high], finish));
        };
        upright(0.0, size.z / 2.0, [half_length, size.z / 2.0], Finish::new(paint::NAVY, ColorClass::Other));
        upright(0.0, size.z, [half_length, RAIL / 2.0], Finish::new(paint::WHITE, ColorClass::White));
        for _ in 0..BANNERS {
            let [at, wide, high] = [-0.9..0.9, 0.3..2.0, 0.2..0.4].map(|range| random.random_range(range));
            upright(at * half_length, size.z / 2.0, [wide * size.z, high * size.z], any_finish(random));
        }
        let behind = |random: &mut Random, back| {
            foot + along * half_length * random.random_range(-1.0..1.0) + outward * random.random_range::<f32, _>(back)
        };
        for _ in 0..ONLOOKERS {
            let (place, trousers, shirt) = (behind(random, 0.4..STANDS), any_finish(random), any_finish(random));
            let legs = [-0.09, 0.09].map(|side| place + along * side);
            self.clutter.extend(legs.map(|foot| Rod::new(foot, foot + up * 0.85, 0.075, trousers)));
            self.clutter.push(Rod::new(place + up * 0.95, place + up * 1.35, 0.19, shirt));
        }
        for _ in 0..LEFT_ABOUT {
            let radius = random.random_range(0.03..0.1);
            let place = behind(random, 0.0..0.05) + up * (size.z + radius);
            self.clutter.push(Rod::new(place, place, radius, any_finish(random)));
        }
    }
}

fn floor(pitch: &PitchSpec) -> Vec<Panel> {
    let strip = |[from, to]: [Xy<Pitch>; 2], width: f32, finish| {
        let sides = [(to - from) / 2.0, (to - from).direction().left() * width / 2.0];
        Panel::new(((from + to) / 2.0).at_height(0.0).vector(), sides.map(|side| side.at_height(0.0).vector()), finish)
    };
    let green = |ends, width, paint| strip(ends, width, Finish::new(paint, ColorClass::Green));
    let (end, width) = (Xy::new(pitch.carpet_length / 2.0 + pitch.apron, 0.0), pitch.carpet_width);
    let mut panels = vec![green([-end, end], width + 2.0 * pitch.apron, paint::APRON)];
    // Stripes that only met would let the apron show between them.
    let ends = [-0.5, 0.5].map(|end| Xy::new(end * pitch.carpet_length, 0.0));
    panels.push(green(ends, width, paint::CARPET[0]));
    panels.extend(pitch.stripes().skip(1).step_by(2).map(|(ends, paint)| green(ends, width, paint)));
    let on_circle = |side: usize| Xy::polar(pitch.circle_radius, TAU * side as f32 / CIRCLE_SIDES as f32);
    let circle = (0..CIRCLE_SIDES).map(|side| pitch.overhung([side, side + 1].map(on_circle)));
    let white = Finish::new(paint::WHITE, ColorClass::White);
    panels.extend(pitch.painted_lines().chain(circle).map(|ends| strip(ends, pitch.line_width, white)));
    panels
}

fn goal_finish(goal: GoalColor) -> Finish {
    Finish::new(paint::goal(goal), ColorClass::of_goal(goal))
}

fn net(goal: GoalColor, centre: Vector3<f32>, size: Vector3<f32>) -> Panel {
    let sides = [1, 2].map(|step| (size.imin() + step) % 3).map(|axis| Vector3::ith(axis, size[axis] / 2.0));
    let albedo = goal_finish(goal).albedo.lerp(&Finish::new(paint::WHITE, None).albedo, 0.25) * UPRIGHT;
    Panel { opacity: NET_OPACITY, ..Panel::new(centre, sides, Finish { albedo, class: None }) }
}

fn beacon(pitch: &PitchSpec, bands: Beacon, foot: Vector3<f32>) -> [Rod; 3] {
    let (pink, goal) = (Finish::new(paint::PINK, ColorClass::Pink), goal_finish(bands.color));
    let [lower, upper] = if bands.pink_on_top { [goal, pink] } else { [pink, goal] };
    let below_top = |bands: f32| foot + Vector3::z() * (pitch.beacon_height - bands * pitch.beacon_band);
    let parts = [
        (foot, below_top(2.0), Finish::new(paint::WHITE, ColorClass::White)),
        (below_top(2.0), below_top(1.0), lower),
        (below_top(1.0), below_top(0.0), upper),
    ];
    parts.map(|(from, to, finish)| Rod { form: Form::Cylinder, ..Rod::new(from, to, pitch.beacon_radius, finish) })
}

fn any_finish(random: &mut Random) -> Finish {
    let [yellow, sky] = GoalColor::BOTH.map(paint::goal);
    let game: [Paint; 6] = [paint::BALL, paint::PINK, yellow, sky, paint::JERSEYS[0], paint::JERSEYS[1]];
    let plain = [(); 3].map(|()| random.random_range(0.05..0.65));
    let is_misleading = random.random_bool(MISLEADING);
    Finish::new(game.choose(random).filter(|_| is_misleading).copied().unwrap_or(plain), None)
}
