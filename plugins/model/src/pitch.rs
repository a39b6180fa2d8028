//! The pitch: its markings, and all that stands on it.

use bevy_reflect::Reflect;
use nalgebra::Vector3;
use serde::Deserialize;

use crate::frame::Pitch;
use crate::paint::{CARPET, Paint};
use crate::{Capsule, InputError, Shape, Xy, bounds};

const STRIPES: usize = 12;
const NET_THICKNESS: f32 = 0.02;
const BOARD_THICKNESS: f32 = 0.05;

/// Which goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum GoalColor {
    /// The goal at −x.
    Yellow,
    /// The goal at +x.
    Blue,
}

impl GoalColor {
    /// Both goals.
    pub const BOTH: [Self; 2] = [Self::Yellow, Self::Blue];

    /// The goal in the half that holds `x`.
    pub fn at(x: f32) -> Self {
        if x < 0.0 { Self::Yellow } else { Self::Blue }
    }

    /// The sign of x at this goal.
    pub fn sign(self) -> f32 {
        match self {
            Self::Yellow => -1.0,
            Self::Blue => 1.0,
        }
    }

    /// The goal at the other end.
    pub fn opposite(self) -> Self {
        Self::at(-self.sign())
    }
}

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Hand {
    /// Toward +y.
    Left,
    /// Toward −y.
    Right,
}

impl Hand {
    /// Both sides.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The side that holds `y`.
    pub fn at(y: f32) -> Self {
        if y < 0.0 { Self::Right } else { Self::Left }
    }

    /// The sign of y on this side.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

/// A beacon, known by its two bands: pink, and the colour of the nearer goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub struct Beacon {
    /// The band that is not pink.
    pub color: GoalColor,
    /// Whether pink is the upper band, as it is on the −y side.
    pub pink_on_top: bool,
}

/// How two lines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Corner {
    /// Both end there.
    L,
    /// One ends on the other.
    T,
}

/// Something solid that stands on the pitch.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// What it is.
    pub kind: FixtureKind,
    /// Its shape, in the pitch's frame.
    pub shape: Shape,
}

/// The kinds of [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureKind {
    /// A post or the crossbar.
    GoalFrame(GoalColor),
    /// A side, the back or the roof of a goal.
    Net(GoalColor),
    /// A beacon's pole.
    Beacon(Beacon),
    /// One of the four boards round the apron.
    Board,
}

/// A pitch's measurements, in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PitchSpec {
    /// Between the outer edges of the goal lines.
    pub length: f32,
    /// Between the outer edges of the side lines.
    pub width: f32,
    /// The carpet's length.
    pub carpet_length: f32,
    /// The carpet's width.
    pub carpet_width: f32,
    /// The width of every line.
    #[serde(deserialize_with = "bounds::part")]
    pub line_width: f32,
    /// The centre circle's radius.
    pub circle_radius: f32,
    /// A penalty area's size along the goal line.
    pub area_width: f32,
    /// How far it reaches from the goal line.
    pub area_depth: f32,
    /// Between the posts.
    pub goal_width: f32,
    /// From the goal line to the back of the net.
    #[serde(deserialize_with = "bounds::length")]
    pub goal_depth: f32,
    /// Under the crossbar.
    #[serde(deserialize_with = "bounds::length")]
    pub goal_height: f32,
    /// The radius of the posts and the crossbar.
    #[serde(deserialize_with = "bounds::part")]
    pub post_radius: f32,
    /// How far the beacons stand from the halfway line.
    #[serde(deserialize_with = "bounds::length")]
    pub beacon_x: f32,
    /// How far they stand from the pitch's long axis.
    #[serde(deserialize_with = "bounds::length")]
    pub beacon_y: f32,
    /// A beacon's radius.
    #[serde(deserialize_with = "bounds::part")]
    pub beacon_radius: f32,
    /// A beacon's height.
    #[serde(deserialize_with = "bounds::length")]
    pub beacon_height: f32,
    /// The height of each of its two bands.
    #[serde(deserialize_with = "bounds::part")]
    pub beacon_band: f32,
    /// Whether the beacons are corner flags, which nothing bumps into.
    #[serde(default)]
    pub flags: bool,
    /// The level floor between the carpet and the boards, where penalized robots wait.
    pub apron: f32,
    /// The boards' height.
    #[serde(deserialize_with = "bounds::length")]
    pub board_height: f32,
    /// The carpet's coefficient of friction.
    #[serde(deserialize_with = "bounds::friction")]
    pub friction: f32,
}

impl PitchSpec {
    /// To a robot, markings that are further off than this many line widths merge with the carpet.
    pub const MARKING_RANGE: f32 = 80.0;

    pub(crate) fn check(&self) -> Result<(), InputError> {
        InputError::check("pitch.length", self.length, 3.0..=100.0)?;
        InputError::check("pitch.width", self.width, 2.0..=100.0)?;
        InputError::check("pitch.carpet_length", self.carpet_length, self.length..=110.0)?;
        InputError::check("pitch.carpet_width", self.carpet_width, self.width..=110.0)?;
        InputError::check("pitch.circle_radius", self.circle_radius, 0.05..=self.length.min(self.width) / 4.0)?;
        InputError::check("pitch.area_width", self.area_width, 0.2..=self.width)?;
        InputError::check("pitch.area_depth", self.area_depth, 0.1..=self.length / 4.0)?;
        InputError::check("pitch.goal_width", self.goal_width, 0.2..=self.width)?;
        InputError::check("pitch.apron", self.apron, 0.3..=10.0)
    }

    /// Whether a point is on the carpet.
    pub fn on_carpet(&self, point: Xy<Pitch>) -> bool {
        point.x.abs() <= self.carpet_length / 2.0 && point.y.abs() <= self.carpet_width / 2.0
    }

    /// How far a point is beyond the nearest side line or goal line. It is negative on the pitch.
    pub fn beyond_lines(&self, point: Xy<Pitch>) -> f32 {
        (point.x.abs() - self.length / 2.0).max(point.y.abs() - self.width / 2.0)
    }

    /// Whether a point is in the penalty area of this goal, or in the goal behind it.
    pub fn in_area(&self, goal: GoalColor, point: Xy<Pitch>) -> bool {
        let from_line = self.length / 2.0 - point.x * goal.sign();
        let width = if from_line >= 0.0 { self.area_width } else { self.goal_width };
        from_line < self.area_depth && point.y.abs() < width / 2.0
    }

    /// The foot of a post. Left and right are as seen from the centre spot.
    pub fn post(&self, goal: GoalColor, hand: Hand) -> Xy<Pitch> {
        Xy::new(self.length / 2.0, hand.sign() * (self.goal_width / 2.0 + self.post_radius)) * goal.sign()
    }

    /// The four beacons, and where they stand.
    pub fn beacons(&self) -> impl Iterator<Item = (Beacon, Xy<Pitch>)> {
        quarters().map(|(color, hand)| {
            let beacon = Beacon { color, pink_on_top: hand == Hand::Right };
            (beacon, Xy::new(color.sign() * self.beacon_x, hand.sign() * self.beacon_y))
        })
    }

    /// The middle of each straight line, from end to end.
    pub fn lines(&self) -> Vec<[Xy<Pitch>; 2]> {
        let [end, side, area_front, area_side] = self.line_middles();
        let mut lines = vec![[Xy::new(0.0, -side), Xy::new(0.0, side)]];
        let half = [
            [(end, -side), (end, side)],
            [(-end, side), (end, side)],
            [(area_front, -area_side), (area_front, area_side)],
            [(area_front, area_side), (end, area_side)],
            [(area_front, -area_side), (end, -area_side)],
        ];
        for sign in [-1.0, 1.0] {
            lines.extend(half.map(|ends| ends.map(|(x, y)| Xy::new(x, y) * sign)));
        }
        lines
    }

    /// The same, but carried on to the far side of the lines that they meet, so that corners are not notched.
    pub fn painted_lines(&self) -> impl Iterator<Item = [Xy<Pitch>; 2]> {
        self.lines().into_iter().map(|ends| self.overhung(ends))
    }

    /// A stretch of line, made longer by half of its width at each end.
    pub fn overhung(&self, [from, to]: [Xy<Pitch>; 2]) -> [Xy<Pitch>; 2] {
        let overhang = (to - from).direction() * self.line_width / 2.0;
        [from - overhang, to + overhang]
    }

    /// Where each of the carpet's stripes begins and ends on the long axis, and its paint.
    pub fn stripes(&self) -> impl Iterator<Item = ([Xy<Pitch>; 2], Paint)> {
        let edge = |stripe: usize| Xy::new(self.carpet_length * (stripe as f32 / STRIPES as f32 - 0.5), 0.0);
        (0..STRIPES).map(move |stripe| ([edge(stripe), edge(stripe + 1)], CARPET[stripe % 2]))
    }

    /// Each place where two straight lines meet.
    pub fn corners(&self) -> Vec<(Corner, Xy<Pitch>)> {
        let [end, side, area_front, area_side] = self.line_middles();
        let mut corners = vec![(Corner::T, Xy::new(0.0, -side)), (Corner::T, Xy::new(0.0, side))];
        for (goal, hand) in quarters() {
            let quarter = [(Corner::L, end, side), (Corner::L, area_front, area_side), (Corner::T, end, area_side)];
            corners.extend(quarter.map(|(kind, x, y)| (kind, Xy::new(goal.sign() * x, hand.sign() * y))));
        }
        corners
    }

    fn line_middles(&self) -> [f32; 4] {
        let [end, side, area_side] =
            [self.length, self.width, self.area_width].map(|size| (size - self.line_width) / 2.0);
        [end, side, (self.length + self.line_width) / 2.0 - self.area_depth, area_side]
    }

    /// The goals, beacons and boards.
    pub fn fixtures(&self) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for goal in GoalColor::BOTH {
            fixtures.extend(
                self.goal_frame(goal)
                    .map(|rod| Fixture { kind: FixtureKind::GoalFrame(goal), shape: Shape::Capsule(rod) }),
            );
            fixtures.extend(self.nets(goal).map(|shape| Fixture { kind: FixtureKind::Net(goal), shape }));
        }
        fixtures.extend(self.beacons().filter(|_| !self.flags).map(|(beacon, place)| {
            let [from, to] = [0.0, self.beacon_height - self.beacon_radius].map(|z| place.at_height(z).vector());
            Fixture {
                kind: FixtureKind::Beacon(beacon),
                shape: Shape::Capsule(Capsule { from, to, radius: self.beacon_radius }),
            }
        }));
        let [x, y] = [self.carpet_length, self.carpet_width].map(|size| (size + BOARD_THICKNESS) / 2.0 + self.apron);
        for sign in [-1.0, 1.0] {
            let z = self.board_height;
            let boards = [
                block([sign * x, 0.0, z / 2.0], [BOARD_THICKNESS, 2.0 * y - BOARD_THICKNESS, z]),
                block([0.0, sign * y, z / 2.0], [2.0 * x + BOARD_THICKNESS, BOARD_THICKNESS, z]),
            ];
            fixtures.extend(boards.map(|shape| Fixture { kind: FixtureKind::Board, shape }));
        }
        fixtures
    }

    fn goal_frame(&self, goal: GoalColor) -> [Capsule; 3] {
        let radius = self.post_radius;
        let [left, right] = Hand::BOTH
            .map(|hand| [0.0, self.goal_height + radius].map(|z| self.post(goal, hand).at_height(z).vector()));
        [left, right, [left[1], right[1]]].map(|[from, to]| Capsule { from, to, radius })
    }

    fn nets(&self, goal: GoalColor) -> [Shape; 4] {
        let (depth, width, height) =
            (self.goal_depth, self.goal_width + 2.0 * self.post_radius, self.goal_height + self.post_radius);
        let [middle, back] =
            [depth / 2.0, depth + NET_THICKNESS / 2.0].map(|behind| goal.sign() * (self.length / 2.0 + behind));
        [
            block([middle, width / 2.0, height / 2.0], [depth, NET_THICKNESS, height]),
            block([middle, -width / 2.0, height / 2.0], [depth, NET_THICKNESS, height]),
            block([back, 0.0, height / 2.0], [NET_THICKNESS, width, height]),
            block([middle, 0.0, height], [depth, width, NET_THICKNESS]),
        ]
    }
}

fn quarters() -> impl Iterator<Item = (GoalColor, Hand)> {
    GoalColor::BOTH.into_iter().flat_map(|goal| Hand::BOTH.map(|hand| (goal, hand)))
}

fn block(centre: [f32; 3], size: [f32; 3]) -> Shape {
    Shape::Box { centre: Vector3::from(centre), size: Vector3::from(size) }
}
