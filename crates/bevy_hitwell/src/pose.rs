//! From Bevy's transforms, in three dimensions and with scale, to hitwell's poses.
//!
//! `GlobalTransform` is a frame late for most systems, so the transforms are multiplied here.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Mat2, Quat, Vec2, Vec3};
use bevy_transform::components::Transform;
use hitwell::{Angle, Pose};

/// A quaternion cannot hold a quarter turn exactly. Angles this near to one, in degrees, are taken to mean it.
const QUARTER_TURN_SLACK: f32 = 1e-4;

/// The entity, then its ancestors. A hierarchy that loops ends all the same.
pub(crate) fn lineage(entities: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    let parent = |&child: &Entity| entities.get::<ChildOf>(child).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent).take(entities.entities().len() as usize)
}

/// The product of the transforms of a line of entities, child first.
pub(crate) fn combined(entities: &World, line: impl Iterator<Item = Entity>) -> Affine3A {
    let transforms = line.filter_map(|entity| entities.get::<Transform>(entity)).map(Transform::compute_affine);
    transforms.reduce(|child, parent| parent * child).unwrap_or_default()
}

/// Where an entity is in the world.
pub(crate) fn in_world(entities: &World, entity: Entity) -> Pose {
    flatten(combined(entities, lineage(entities, entity)))
}

/// Where an entity is as its actor sees it. The actor's position plays no part, so moving never disturbs this.
pub(crate) fn seat(entities: &World, entity: Entity, actor: Entity) -> Pose {
    if entity == actor {
        return Pose::default();
    }
    let frame = Affine3A { translation: Default::default(), ..combined(entities, lineage(entities, actor)) };
    let below = flatten(frame * combined(entities, lineage(entities, entity).take_while(|&above| above != actor)));
    let turn_back = Pose::default().with_angle(-flatten(frame).angle());
    Pose::new(turn_back.to_world(below.at())).with_angle(below.angle() + turn_back.angle())
}

/// The angle is that of the entity's up, so that a sprite which is flipped to face left is not upside down.
pub(crate) fn flatten(transform: Affine3A) -> Pose {
    let degrees = angle_of_up(transform.y_axis.truncate()).to_degrees();
    let quarter_turns = (degrees / 90.0).round() * 90.0;
    let degrees = if (degrees - quarter_turns).abs() < QUARTER_TURN_SLACK { quarter_turns } else { degrees };
    // Adding zero turns -0 into 0.
    Pose::new(transform.translation.truncate()).with_angle(Angle::degrees(degrees + 0.0))
}

fn angle_of_up(up: Vec2) -> Angle {
    if up.x == 0.0 && up.y >= 0.0 { Angle::ZERO } else { Angle::of([up.y, -up.x]) }
}

/// The translation that puts a transform at a point of the world. It is not finite if the parent is flat.
pub(crate) fn translation_to(at: Vec2, own: &Transform, parent: Affine3A) -> Vec2 {
    let origin = parent.transform_point3(own.translation.with_x(0.0).with_y(0.0)).truncate();
    plane(parent).inverse() * (at - origin)
}

/// The rotation that gives a transform an angle in the world, and keeps any flip. It is not finite if the parent is flat.
pub(crate) fn rotation_to(angle: Angle, own: &Transform, parent: Affine3A) -> Quat {
    let wanted = plane(parent).inverse() * angle.direction().to::<Vec2>().perp();
    let present = (own.rotation * (Vec3::Y * own.scale.y)).truncate();
    // The library's sine and cosine are the same on every target, as a rollback game needs.
    let half = Angle::degrees((angle_of_up(wanted) - angle_of_up(present)).to_degrees() / 2.0).direction();
    (Quat::from_xyzw(0.0, 0.0, half.y, half.x) * own.rotation).normalize()
}

fn plane(transform: Affine3A) -> Mat2 {
    Mat2::from_cols(transform.x_axis.truncate(), transform.y_axis.truncate())
}
