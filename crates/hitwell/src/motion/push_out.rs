//! Frees an actor from the solids that it is sunk in, from all of them at once.

use super::reshape::former_middle;
use crate::collide::{FULL_EFFORT, Middle, Penetration, Solids, Start, tolerance_among};
use crate::error::{Error, Result, check_length, check_point};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Rot, Tolerance, V, max, min};
use crate::shape::Placed;
use crate::shape_cast::bridges_by_cell;
use crate::store::{ActorView, ColliderView, Store, Wanted};
use crate::{ActorKind, Shape, Vec2};
use std::cell::Cell;

/// A push-out heeds the seams of an actor that has no more than this many.
const MAX_BRIDGES: usize = 4096;

/// How [`World::push_out`](crate::World::push_out) looks for a way out.
///
/// ```
/// use hitwell::{Actor, Collider, Push, World};
/// let mut world = World::new();
/// world.spawn(Actor::fixed([0.0, 150.0]).with(Collider::rect([400.0, 100.0])))?;
/// let player = world.spawn(Actor::mobile([0.0, 140.0]).with(Collider::rect([12.0, 24.0])))?;
/// assert!(world.push_out(player, Push::along(world.up()))?.is_stuck());
/// assert_eq!(world.push_out(player, Push::along(world.up()).limit(60.0))?.by().y, -52.0);
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Push {
    pub(crate) way: Way,
    pub(crate) limit: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Way {
    #[default]
    Shortest,
    Along([f32; 2]),
    Centers,
}

impl Push {
    /// By the shortest step in any direction.
    pub const fn shortest() -> Push {
        Push { way: Way::Shortest, limit: None }
    }

    /// By the shortest step in this direction, whose length does not matter. Straight up never changes x.
    pub fn along(direction: impl Into<[f32; 2]>) -> Push {
        Push { way: Way::Along(direction.into()), limit: None }
    }

    /// Along the line from the centre of the deepest solid's bounds through the centre of the actor's, or up if the two
    /// are the same.
    pub const fn along_centers() -> Push {
        Push { way: Way::Centers, limit: None }
    }

    /// How far it may go, which may be infinite. The default is the diagonal of the actor's bounds.
    #[must_use]
    pub const fn limit(self, limit: f32) -> Push {
        Push { limit: Some(limit), ..self }
    }

    pub(crate) fn check(self) -> Result<Push> {
        if let Some(limit) = self.limit.filter(|&limit| limit != f32::INFINITY) {
            check_length("limit", limit)?;
        }
        if let Way::Along(direction) = self.way
            && check_point("direction", direction)? == [0.0; 2]
        {
            return Err(Error::BadNumber { name: "the direction's length", value: 0.0, allowed: "above 0" });
        }
        Ok(self)
    }
}

/// What a push-out did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pushed {
    pub(crate) at: Vec2,
    pub(crate) by: Vec2,
    pub(crate) is_stuck: bool,
}

impl Pushed {
    /// Where the actor is now.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// How far it moved: zero if it was free, or is stuck.
    pub fn by(&self) -> Vec2 {
        self.by
    }

    /// Whether it is still sunk, because there is no way out within the limit that does not go through a wall.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }
}

/// The step that frees an actor, were it at `at`, or `None` if it is stuck.
pub(crate) fn way_out(store: &Store, actor: ActorView<'_>, at: V, push: Push, barriers: Barriers) -> Option<V> {
    let first = first_way_out(store, actor, at, push, barriers)?;
    let is_thin = |own: ColliderView<'_>| own.is_solid() && own.placed().is_thin(store.tolerance().at(at));
    if first == V::ZERO || !actor.colliders().any(is_thin) {
        return Some(first);
    }
    // A thin part that lies in a buried seam is not found to be sunk until the rest is free.
    let whole = first + first_way_out(store, actor, at + first, push, barriers).unwrap_or(V::ZERO);
    Some(whole).filter(|_| whole == first || push.limit.is_none_or(|limit| whole.length() <= limit.into()))
}

fn first_way_out(store: &Store, actor: ActorView<'_>, at: V, push: Push, barriers: Barriers) -> Option<V> {
    let colliders: Vec<ColliderView> = actor.colliders().filter(|collider| collider.is_solid()).collect();
    let mut bodies: Vec<Placed> = colliders.iter().map(|collider| collider.placed_at(at)).collect();
    let Some(bounds) = bodies.iter().map(Placed::tight_bounds).reduce(Aabb::join) else { return Some(V::ZERO) };
    let mut blockers: Vec<Blockers> = colliders.iter().map(|&collider| Blockers::of(collider, barriers)).collect();
    let each_solid = |blockers: Blockers, near: Aabb, visit: &mut dyn FnMut(u32, &Placed)| {
        store.near(near, blockers.wanted, |other| {
            if blockers.sees(other) && !store.rides(other.actor(), actor.id()) {
                visit(other.id().index, &other.placed());
            }
        });
    };
    let solids: Solids = &|index, near, visit| each_solid(blockers[index], near, visit);
    let tol = max(store.tolerance().at(at), tolerance_among(&bodies, bounds, solids, store.tolerance()));
    let has_seams = bodies.len() > 1 || !bodies[0].is_one_piece();
    let needs_bridges = has_seams && is_near_a_line(store, bounds.padded(bounds.diagonal()), &blockers, tol);
    let bridges = needs_bridges.then(|| wide_bridges(store, actor, barriers)).filter(|all| all.len() <= MAX_BRIDGES);
    for (shape, its_blockers) in bridges.iter().flatten() {
        let bridge = Placed { shape, at, rot: Rot::NONE, y_up: store.y_up() };
        if shape.check().is_ok() && !bridge.is_thin(tol) {
            bodies.push(bridge);
            blockers.push(*its_blockers);
        }
    }
    let start = Start {
        sunk_in: &[],
        touch: tol,
        middle: None,
        is_one_way: &|solid| store.collider_at(solid).is_one_way(),
        is_fixed: &|solid| store.collider_at(solid).kind() == ActorKind::Fixed,
    };
    let penetration = Penetration {
        bodies: &bodies,
        solids: &|index, near, visit| each_solid(blockers[index], near, visit),
        fatten: &|convex| convex.widen(tol * Tolerance::THIN),
        tol,
        slack: tol * Tolerance::GRAZE,
        start: Some(start),
        up: V::up(store.y_up()),
        effort: Cell::new(FULL_EFFORT),
    };
    let depths = penetration.depths();
    let touch = depth_of_a_touch(&penetration, &depths);
    let deepest = depths.iter().min_by(|a, b| b.1.total_cmp(&a.1)).filter(|&&(_, depth)| depth > min(touch, tol));
    let Some(&(deepest, _)) = deepest else { return penetration.has_effort().then_some(V::ZERO) };
    let before = store.former(actor.id()).and_then(|_| former_middle(store, actor));
    let middle = Middle { now: bounds.center(), before: before.map_or(bounds.center(), |before| at + before) };
    let (sunk_in, middle) = (&deeper_than(&depths, touch), (push.way == Way::Shortest).then_some(middle));
    let penetration = Penetration { start: Some(Start { sunk_in, touch, middle, ..start }), ..penetration };

    let limit = push.limit.map_or_else(|| max(bounds.diagonal(), tol * Tolerance::NEARBY), f64::from);
    let direction = match push.way {
        Way::Shortest => return penetration.nearest(limit),
        Way::Along(direction) => direction.into(),
        Way::Centers => match bounds.center() - store.collider_at(deepest).placed().tight_bounds().center() {
            apart if apart.length() <= tol * Tolerance::LEVEL => penetration.up,
            apart => apart,
        },
    };
    penetration.along(direction / direction.length(), limit)
}

/// Whether some bounds meet a solid piece that could lie in a seam of an actor, and be deep in neither side.
fn is_near_a_line(store: &Store, bounds: Aabb, blockers: &[Blockers], tol: f64) -> bool {
    let mut is_found = false;
    let sees = |other| blockers.iter().any(|blockers| blockers.sees(other));
    store.pieces_near(bounds, bounds.diagonal(), (Wanted::SOLIDS, &sees), &mut |_, piece| {
        is_found |= piece.is_thin(Tolerance::THIN * tol) && piece.bounds().meets(bounds);
        is_found
    });
    is_found
}

/// The bridges over the sides that the parts of an actor share, as shapes around its position.
fn wide_bridges(store: &Store, actor: ActorView<'_>, barriers: Barriers) -> Vec<(Shape, Blockers)> {
    let wide = bridges_by_cell(store, actor, barriers).into_iter().filter(|it| it.0.points.len() > 2);
    wide.map(|(bridge, blockers)| (Shape::polygon(bridge.points.iter().map(|corner| corner.round())), blockers))
        .collect()
}

/// The greatest penetration that is only a touch.
///
/// A thin mover has been fattened, which adds to its depth in a surface that it merely lies on. But in a buried seam the
/// fattening is all the depth that it has, so there, where no short step frees it, any penetration counts.
fn depth_of_a_touch(penetration: &Penetration<'_>, depths: &[(u32, f64)]) -> f64 {
    let Penetration { tol, slack, bodies, .. } = *penetration;
    if depths.is_empty() || !bodies.iter().any(|body| body.is_thin(tol)) {
        return tol;
    }
    let (fattened, sunk_in) = (tol * (Tolerance::THIN + 1.0), &deeper_than(depths, 0.0));
    let start = penetration.start.map(|start| Start { sunk_in, touch: slack, ..start });
    let nearby = Penetration { start, effort: penetration.effort.clone(), ..*penetration };
    let is_shallow = depths.iter().all(|&(_, depth)| depth <= fattened);
    if is_shallow && nearby.nearest(tol * Tolerance::NEARBY).is_none() { slack } else { fattened }
}

fn deeper_than(depths: &[(u32, f64)], touch: f64) -> Vec<u32> {
    depths.iter().filter(|&&(_, depth)| depth > touch).map(|&(solid, _)| solid).collect()
}
