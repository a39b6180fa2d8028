//! Coloured solids, to be joined into meshes. Their colours are in their vertices, so few materials serve them all.

use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;

/// One mesh from one or more.
pub fn join(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let whole = parts.into_iter().reduce(|mut whole, part| {
        whole.merge(&part).expect("all solids have the same attributes");
        whole
    });
    whole.expect("there is at least one part")
}

pub fn painted(color: Color, shape: impl Into<Mesh>) -> Mesh {
    let mesh = shape.into();
    let colors = vec![color.to_linear().to_f32_array(); mesh.count_vertices()];
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

pub fn positions(mesh: &Mesh) -> impl Iterator<Item = Vec3> {
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(VertexAttributeValues::as_float3);
    positions.into_iter().flatten().copied().map(Vec3::from_array)
}

pub fn block(color: Color, centre: Vec3, size: Vec3) -> Mesh {
    painted(color, Cuboid::from_size(size)).translated_by(centre)
}

/// A superellipsoid: an egg at a `squareness` of 2, and more like a box as that grows.
pub fn pebble(color: Color, centre: Vec3, size: Vec3, squareness: f32) -> Mesh {
    // Facets about a centimetre across look smooth from the nearest camera.
    let subdivisions = (size.element_sum() * 30.0).clamp(1.0, 8.0) as u32;
    let sphere = Sphere::new(1.0).mesh().ico(subdivisions).expect("there are few subdivisions");
    let (points, normals): (Vec<_>, Vec<_>) = positions(&sphere)
        .map(|direction| {
            let norm = direction.abs().powf(squareness).element_sum().powf(squareness.recip());
            let gradient = direction.signum() * direction.abs().powf(squareness - 1.0) / size;
            (centre + direction / norm * size / 2.0, gradient.normalize())
        })
        .unzip();
    painted(color, sphere)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
}

/// A rod with round ends.
pub fn rod(color: Color, from: Vec3, to: Vec3, radius: f32) -> Mesh {
    let capsule = Capsule3d::new(radius, from.distance(to)).mesh().longitudes(14).latitudes(6);
    painted(color, capsule).transformed_by(along(from, to))
}

/// A rod with flat ends.
pub fn cylinder(color: Color, from: Vec3, to: Vec3, radius: f32) -> Mesh {
    painted(color, Cylinder::new(radius, from.distance(to)).mesh().resolution(20)).transformed_by(along(from, to))
}

/// A flat line in the x-y plane, with square ends.
pub fn stripe(color: Color, from: Vec2, to: Vec2, width: f32) -> Mesh {
    painted(color, Rectangle::new(from.distance(to), width))
        .rotated_by(Quat::from_rotation_z((to - from).to_angle()))
        .translated_by(from.midpoint(to).extend(0.0))
}

/// Stands a flat mesh at `centre`, so that it reads upright from the side that it is `facing`.
pub fn facing(centre: Vec3, facing: Vec3, up: Vec3) -> Transform {
    Transform::from_translation(centre).looking_to(-facing, up)
}

/// Lays a shape's y axis from one point to the other.
fn along(from: Vec3, to: Vec3) -> Transform {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Transform::from_translation(from.midpoint(to)).with_rotation(rotation)
}
