//! A robot in the likeness of Sony's ERS-7 or of a Nao, at the size that its spec gives.

mod biped;
mod head;
mod leg;
mod mood;
mod pose;
mod trunk;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use robosoccer_core::{RobotId, Team, Teams};
use robosoccer_model::{Anatomy, HEAD, Hand, LIMBS, RobotSpec, Shape, paint};

use crate::convert::vector;
use crate::painter::{Finish, Model, Painter};
use crate::{PoseFigures, palette, solids};
use mood::Expression;
use pose::Ears;
pub use pose::Rig;

const SILVER: Color = Color::srgb_from_array(paint::SILVER);
const RUBBER: Color = Color::srgb_from_array(paint::RUBBER);
const GLASS: Color = Color::srgb_from_array(paint::GLASS);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (pose::pose, mood::express).chain().in_set(PoseRobots).in_set(PoseFigures));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoseRobots;

/// The models that all the robots of a match share.
pub struct RobotModels {
    kits: Teams<Kit>,
    /// Only a quadruped has these.
    features: Option<Features>,
}

/// Those that carry a team's colour.
struct Kit {
    trunk: Model,
    limbs: [Vec<Model>; LIMBS],
}

struct Features {
    ear: Model,
    tail: Model,
    /// From the most daring to the most afraid.
    face_lights: [Model; mood::FACES],
}

impl RobotModels {
    pub fn new(painter: &mut Painter, spec: &RobotSpec) -> Self {
        let is_biped = spec.anatomy == Anatomy::Biped;
        let kits = Team::BOTH.map(palette::team).map(|color| Kit {
            trunk: painter
                .model(Finish::Gloss, if is_biped { biped::trunk(spec, color) } else { trunk::trunk(spec, color) }),
            limbs: std::array::from_fn(|limb| {
                let links = match limb {
                    _ if is_biped => biped::links(spec, limb, color),
                    HEAD => head::links(&spec.limbs[limb], color).into(),
                    _ => leg::links(&spec.limbs[limb], color).into(),
                };
                links.into_iter().map(|mesh| painter.model(Finish::Gloss, mesh)).collect()
            }),
        });
        Self { kits: Teams(kits), features: (!is_biped).then(|| Features::new(painter, spec)) }
    }

    pub fn dress(
        &self,
        mut figure: EntityCommands,
        Rig(links): &Rig,
        painter: &mut Painter,
        spec: &RobotSpec,
        id: RobotId,
    ) {
        let kit = &self.kits[id.team];
        let numbers =
            if self.features.is_some() { trunk::numbers(spec, id.number) } else { biped::numbers(spec, id.number) };
        figure.insert(kit.trunk.clone()).with_child((painter.model(Finish::Matt, numbers), NotShadowCaster));
        for (&link, model) in links.iter().flatten().zip(kit.limbs.iter().flatten()) {
            figure.commands().entity(link).insert(model.clone());
        }
        if let Some(features) = &self.features {
            features.attach(figure, links[HEAD][1], spec);
        }
    }
}

impl Features {
    fn new(painter: &mut Painter, spec: &RobotSpec) -> Self {
        let ear = painter.model(Finish::Matt, head::ear(&spec.limbs[HEAD]));
        let face_lights = std::array::from_fn(|face| {
            painter.model(Finish::Glow, head::face_lights(&spec.limbs[HEAD], face as f32 / (mood::FACES - 1) as f32))
        });
        Self { ear, face_lights, tail: painter.model(Finish::Matt, trunk::tail(spec)) }
    }

    fn attach(&self, mut figure: EntityCommands, skull: Entity, spec: &RobotSpec) {
        let (root, mut commands) = (figure.id(), figure.commands());
        let mut attach = |model: &Model, parent, at| {
            commands.spawn((model.clone(), ChildOf(parent), Transform::from_translation(at))).id()
        };
        let ears = Hand::BOTH.map(|hand| attach(&self.ear, skull, head::ear_root(&spec.limbs[HEAD], hand)));
        let tail = attach(&self.tail, root, trunk::tail_root(spec));
        let lights = attach(&self.face_lights[mood::FACES / 2], skull, Vec3::ZERO);
        let expression = Expression { tail, lights, faces: self.face_lights.each_ref().map(|(mesh, _)| mesh.clone()) };
        figure.insert((Ears(ears), expression));
    }
}

/// The box round a link's shape. Parts are modelled in shares of it, so that they follow the spec.
#[derive(Clone, Copy)]
struct Bounds {
    centre: Vec3,
    size: Vec3,
}

impl Bounds {
    fn of(shape: &Shape) -> Self {
        let (centre, size) = shape.bounds();
        Self { centre: vector(centre), size: vector(size) }
    }

    fn at(self, shares: Vec3) -> Vec3 {
        self.centre + shares * self.size
    }

    fn pebble(self, color: Color, centre: Vec3, size: Vec3, squareness: f32) -> Mesh {
        solids::pebble(color, self.at(centre), size * self.size, squareness)
    }
}
