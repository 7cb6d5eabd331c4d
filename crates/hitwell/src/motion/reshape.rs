//! What goes with a new shape or angle, which nothing blocks.
//!
//! A solid pushes the actor out at its next move, so the side that the actor was on is remembered. A one-way surface
//! never pushes, so whoever stood on one is put back on it at once.

use super::one_way::{Placing, is_one_way, stretches};
use super::passengers::Passengers;
use super::push_chain::Response;
use super::surroundings::touching_bounds;
use super::{contacts_of, mobiles_along, position, with_caster, within_limits};
use crate::collide::{Span, one_way};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Rot, Tolerance, V, max};
use crate::shape::{Placed, TileKey};
use crate::shape_cast::{Caster, WorldView};
use crate::store::{ActorView, ColliderView, OldCenter, OneWayId, Store};
use crate::{ActorId, ActorKind, Angle, ColliderId, Shape};

/// An actor that stands on a one-way surface.
struct Stand {
    actor: ActorId,
    floor: OneWayId,
    /// The way to put it back on top.
    up: V,
    normal: V,
    /// How far along that the surface is from the origin.
    level: f64,
    /// Whether it is part way through another tile of the same row, as on a stair that passes a shelf.
    is_passing: bool,
}

/// Attaches a collider to an actor, or else changes the one that is `replaced`.
pub(crate) fn reshape<T>(
    store: &mut Store,
    actor: ActorId,
    replaced: Option<ColliderId>,
    change: impl FnOnce(&mut Store) -> T,
) -> T {
    let owner = store.actor_at(actor.index);
    // A mobile actor may be lifted, with all its colliders.
    let stands = match owner.kind() {
        ActorKind::Mobile => stands(store, actor, &mut owner.colliders()),
        _ => stands(store, actor, &mut replaced.map(|id| store.collider_at(id.index)).into_iter()),
    };
    let before = former_middle(store, owner);
    let result = change(store);
    remember_middle(store, actor, before);
    stands.iter().for_each(|stand| put_back(store, stand, actor));
    result
}

pub(crate) fn set_angle(store: &mut Store, actor: ActorId, angle: Angle) {
    let owner = store.actor_at(actor.index);
    if owner.angle() != angle {
        let stands = if store.may_have_one_way() { stands(store, actor, &mut owner.colliders()) } else { Vec::new() };
        if owner.kind() == ActorKind::Mobile && !is_centered(owner) && store.former(actor).is_none() {
            store.set_former(actor, OldCenter::Turned(owner.angle()));
        }
        store.set_angle(actor, angle);
        stands.iter().for_each(|stand| put_back(store, stand, actor));
    }
}

/// `before` is from the actor's present position.
fn remember_middle(store: &mut Store, actor: ActorId, before: Option<V>) {
    let owner = store.actor_at(actor.index);
    if let Some(before) = before.map(|before| within_limits(before).round())
        && (store.former(actor).is_some() || middle(owner, owner.angle()).is_some_and(|now| now.round() != before))
    {
        store.set_former(actor, OldCenter::Centered(before.into()));
    }
}

/// Whether no turn can move an actor's middle.
fn is_centered(owner: ActorView<'_>) -> bool {
    let is_symmetric =
        |shape: &Shape| Placed { shape, at: V::ZERO, rot: Rot::NONE, y_up: false }.rounded_box().is_some();
    owner.colliders().all(|own| own.offset() == [0.0; 2] && is_symmetric(own.shape()))
}

/// The middle that says which side of a wall an actor belongs on, from its position.
pub(super) fn former_middle(store: &Store, owner: ActorView<'_>) -> Option<V> {
    match store.former(owner.id()) {
        _ if owner.kind() != ActorKind::Mobile => None,
        Some(OldCenter::Centered(middle)) => Some(middle.into()),
        Some(OldCenter::Turned(angle)) => middle(owner, angle),
        None => middle(owner, owner.angle()),
    }
}

/// The centre of the bounds of an actor's solids, from its position, were it at this angle.
pub(super) fn middle(owner: ActorView<'_>, angle: Angle) -> Option<V> {
    let turn = Rot::new(angle);
    let bounds = owner.colliders().filter(|own| own.is_solid()).map(|own| {
        let (at, rot) = (turn.apply(own.offset().into()), Rot::new(own.angle()).then(turn));
        Placed { at, rot, ..own.placed() }.tight_bounds()
    });
    bounds.reduce(Aabb::join).map(Aabb::center)
}

/// The one-way surfaces that an actor stands on, and who stands on it near its `moved` colliders.
fn stands(store: &Store, changed: ActorId, moved: &mut dyn Iterator<Item = ColliderView<'_>>) -> Vec<Stand> {
    let (owner, mut stands) = (store.actor_at(changed.index), Vec::new());
    if !store.may_have_one_way() {
        return stands;
    }
    let mut look = |actor: ActorId, view: WorldView<'_>| {
        for surface in contacts_of(view, actor).surfaces.iter().filter(|surface| is_one_way(store, surface)) {
            let (floor, normal) = (surface.key.one_way_id(), surface.normal);
            let own_up = one_way::own_up(&store.collider_at(floor.0.index).placed());
            // An up that a walk named is not remembered on a fixed floor.
            let up = Some(store.up_of(actor)).filter(|&up| actor != changed && one_way::blocks(up, normal));
            let sole = position(store, actor).dot(normal)
                - with_caster(WorldView::new(store), actor, |caster| caster.extent(-normal));
            let (up, level) = (up.unwrap_or(own_up), sole - surface.gap);
            let stand = Stand { actor, floor, up, normal, level, is_passing: false };
            let rise = floor.1.cell.and_then(|_| rise_to_top(store, &stand, &ColliderView::placed)).unwrap_or(0.0);
            stands.push(Stand { is_passing: rise > store.tolerance().at(position(store, actor)), ..stand });
        }
    };
    if owner.kind() == ActorKind::Mobile {
        look(changed, WorldView::new(store));
    }
    let mut floors = moved.filter(|own| own.is_solid() && own.has_one_way()).map(|own| touching_bounds(store, own));
    for actor in mobiles_along(store, &mut floors, V::ZERO).into_iter().filter(|&actor| actor != changed) {
        look(actor, WorldView::only(store, changed));
    }
    stands
}

/// How far an actor must rise to be on top of what it stood on. It is negative if that is below it.
fn rise_to_top<'a>(store: &'a Store, stand: &Stand, placed: Placing<'a, '_>) -> Option<f64> {
    let (floor, at) = (store.collider_at(stand.floor.0.index), position(store, stand.actor));
    // In a stack of tiles each top is a floor, so only its own row counts, and only the same one of each cell's tiles.
    let rung = |tile: TileKey| (tile.cell.map(|[_, row]| row), tile.part);
    let away = |span: &Span| max(span.enter, -span.leave);
    let counts = |tile| tile == stand.floor.1 || !stand.is_passing && rung(tile) == rung(stand.floor.1);
    let spans = stretches(store, (stand.actor, placed), floor, -stand.up, &counts);
    let top = spans.into_iter().min_by(|a, b| away(a).total_cmp(&away(b)))?;
    let is_there = top.enter.abs() <= Tolerance::SETTLED * store.tolerance().at(at);
    (!is_there && one_way::blocks(one_way::own_up(&floor.placed()), top.normal)).then_some(-top.enter)
}

/// How far an actor that has been changed must rise to be on what it stood on, and on the one-way pieces that go on in
/// line with that.
fn rise_onto_floor<'a>(
    store: &'a Store,
    stand @ &Stand { actor, up, normal, .. }: &Stand,
    placed: Placing<'a, '_>,
) -> f64 {
    let (at, mut caster) = (position(store, actor), Caster::new(WorldView::new(store)));
    for own in store.actor_at(actor.index).colliders().filter(|own| own.is_solid()) {
        caster.add_shape(&placed(own).shifted(-at), Blockers::of(own, Barriers::ALL));
    }
    let (rise, tol) = (rise_to_top(store, stand, placed).map_or(0.0, |it| max(it, 0.0)), caster.tol(at));
    let clear = (stand.level + caster.extent(-normal) - at.dot(normal)) / normal.dot(up);
    let next = if clear > rise + tol { caster.sweep(at + up * clear, up * (rise - clear)) } else { None };
    next.filter(|stop| is_one_way(store, &stop.surface)).map_or(rise, |stop| clear - stop.distance)
}

/// The step by which [`reshape`] would lift an actor whose colliders it left so placed.
pub(super) fn lift<'a>(store: &'a Store, actor: ActorId, placed: Placing<'a, '_>) -> V {
    let mut lift = V::ZERO;
    for stand in &stands(store, actor, &mut std::iter::empty()) {
        lift += stand.up * rise_onto_floor(store, stand, &|own| placed(own).shifted(lift));
    }
    lift
}

fn put_back(store: &mut Store, stand @ &Stand { actor, up, .. }: &Stand, changed: ActorId) {
    if actor != changed {
        // One that only leans on a one-way wall is not drawn after it.
        let rise = rise_to_top(store, stand, &ColliderView::placed).filter(|&it| it > 0.0 || up == store.up_of(actor));
        if let Some(rise) = rise {
            Passengers::of(changed).push(store, actor, up * rise, &|_, _| Response::Gives);
        }
        return;
    }
    let rise = rise_onto_floor(store, stand, &ColliderView::placed);
    if rise > 0.0 && !crosses_wall(store, actor, up * rise) {
        // It keeps its feet, even if that puts its head in a roof. One that has shrunk falls, as on any floor.
        let before = former_middle(store, store.actor_at(actor.index));
        store.shift_dropping(actor, within_limits(position(store, actor) + up * rise).round().into());
        remember_middle(store, actor, before.map(|before| before - up * rise));
    }
}

/// Whether a step would take an actor's position or its middle to the far side of a wall.
fn crosses_wall(store: &Store, actor: ActorId, by: V) -> bool {
    let (owner, point) = (store.actor_at(actor.index), Shape::circle(0.0));
    let (at, mut caster) = (V::from(owner.at()), Caster::new(WorldView::new(store)));
    for own in owner.colliders().filter(|own| own.is_solid()) {
        caster.add_shape(&Placed { shape: &point, at: V::ZERO, ..own.placed() }, Blockers::of(own, Barriers::ALL));
    }
    let middles = former_middle(store, owner).zip(middle(owner, owner.angle()));
    middles.into_iter().chain([(V::ZERO, V::ZERO)]).any(|(from, to)| caster.sweep(at + from, to + by - from).is_some())
}
