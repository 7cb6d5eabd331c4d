//! The world as one moving body sees it, for casts and moves.
//!
//! Each piece nearby is grown by each part of the body, so the body becomes a point among convex obstacles. They
//! are gathered once for a neighbourhood, and again only when the point leaves it.

mod body;
mod bridge;
mod depth;
mod gather;
mod obstacle;
mod one_way;
mod open;
mod surface;
mod sweep;
mod touch;
mod view;

use crate::filter::{Barriers, Blockers};
pub(crate) use bridge::{bridges, bridges_by_cell};
pub(crate) use obstacle::Key;
pub(crate) use open::is_in_the_open;
pub(crate) use surface::{Contacts, Surface};
pub(crate) use sweep::{Cursor, Stop};
pub(crate) use touch::{FixedOverlaps, Touches};
pub(crate) use view::WorldView;

use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Piece, Placed, cell_at};
use crate::store::{ActorView, ColliderView};
use crate::{ActorId, ColliderId, Hit};
use body::Body;
use obstacle::{Obstacle, Obstacles};

pub(crate) type Hits = crate::list::List<Hit, 5>;

const UNMEASURED: V = V::splat(f64::NAN);

pub(crate) struct Caster<'a> {
    view: WorldView<'a>,
    body: Body,
    /// The positions of the body for which `obstacles` is complete.
    covered: Aabb,
    /// The position that the obstacles' gaps were measured from, or NaN if they have none.
    measured: V,
    /// The largest tolerance anywhere that the body reaches from those positions.
    most_tol: f64,
    obstacles: Obstacles,
    /// Which way is plumb.
    pub up: V,
    /// For a probe: the width of the body that it feels for, so that both meet the same pieces.
    probe_width: Option<f64>,
}

impl<'a> Caster<'a> {
    /// A caster with no body yet. It is large, so it is filled in place.
    #[inline(always)]
    pub fn new(view: WorldView<'a>) -> Caster<'a> {
        let (body, obstacles, measured) = (Body::empty(), Obstacles::empty(), UNMEASURED);
        Caster { view, body, covered: Aabb::EMPTY, measured, most_tol: 0.0, obstacles, up: V::UP, probe_width: None }
    }

    /// Makes an actor the body.
    pub fn add_actor(&mut self, owner: ActorView<'_>, barriers: Barriers) {
        self.body.add_actor(self.view.store, owner, barriers, false);
    }

    /// The same, for a move whose touches are going to be asked too.
    #[inline(always)]
    pub fn add_mover(&mut self, owner: ActorView<'_>, barriers: Barriers) {
        self.body.add_actor(self.view.store, owner, barriers, true);
    }

    /// Starts afresh with the next mover of a list. `last` is the one before it, if that had the same barriers.
    #[inline]
    pub fn next_mover(&mut self, last: Option<ActorView<'_>>, owner: ActorView<'_>, barriers: Barriers) {
        self.view_mut().restart();
        self.obstacles.clear();
        if !last.is_some_and(|last| self.body.hand_over(last, owner)) {
            self.body.clear();
            self.add_mover(owner, barriers);
        }
    }

    /// Makes a shape, placed around the origin, the body.
    pub fn add_shape(&mut self, placed: &Placed<'_>, blockers: Blockers) {
        self.body.add_shape(placed, blockers);
    }

    /// Runs a test with another caster, whose body is the segment from the origin to `end`. That is blocked by whatever
    /// blocks the part of this body that `key` names, which is `at` this position.
    pub fn probe(&self, end: V, (key, at): (Key, V), test: &dyn Fn(&mut Caster<'_>) -> bool) -> bool {
        let (ends, is_upright) = ([V::ZERO, end], end.x == 0.0 || end.y == 0.0);
        let piece = Piece::new(Aabb::of(ends), if is_upright { &[] } else { &ends }, 0.0, 0);
        let mut probe = Caster::new(self.view.clone());
        probe.body.add_solid(&piece, self.body.parts[key.part as usize].blockers);
        probe.probe_width = Some(self.width());
        let passed = self.obstacles.list.iter().filter(|it| it.one_way.is_some() && self.is_inside(it, at));
        probe.view.dropped.extend(passed.map(|it| it.key.one_way_id()));
        test(&mut probe)
    }

    #[inline]
    fn width(&self) -> f64 {
        self.probe_width.unwrap_or(self.body.solid.max.x - self.body.solid.min.x)
    }

    #[inline]
    pub fn view(&self) -> &WorldView<'a> {
        &self.view
    }

    /// The view, to move things about on it.
    pub fn view_mut(&mut self) -> &mut WorldView<'a> {
        (self.covered, self.measured) = (Aabb::EMPTY, UNMEASURED);
        &mut self.view
    }

    /// Lets the body pass some colliders from now on.
    pub fn ignore(&mut self, colliders: impl IntoIterator<Item = ColliderId>) {
        colliders.into_iter().for_each(|collider| self.view.ignore(collider));
        self.drop_ignored();
    }

    /// The same for those of the colliders near its last sweep that pass a test.
    pub fn ignore_near(&mut self, test: &dyn Fn(ColliderView<'_>) -> bool) {
        for collider in self.obstacles.list.iter().map(|obstacle| obstacle.key.collider) {
            if test(self.view.store.collider_at(collider.index)) {
                self.view.ignore(collider);
            }
        }
        self.drop_ignored();
    }

    fn drop_ignored(&mut self) {
        self.obstacles.list.edit().retain(|obstacle| !self.view.ignores(obstacle.key.collider));
    }

    pub fn ignore_actor(&mut self, actor: ActorId) {
        self.view.ignore_actor(actor);
        self.drop_ignored();
    }

    #[inline]
    pub fn tol(&self, at: V) -> f64 {
        self.view.store.tolerance().at(at)
    }

    /// The bounds of the body's solids, around the origin.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.body.solid
    }

    /// How far the body's solids reach from the origin along a unit vector.
    pub fn extent(&self, way: V) -> f64 {
        let solids = self.body.parts.iter().filter(|part| part.is_solid);
        solids.map(|part| part.form.support(&self.body.points, way).dot(way)).fold(f64::NEG_INFINITY, max)
    }

    /// Half the body's width or height, whichever is less, but a length that the tolerance can tell from none.
    #[inline]
    pub fn girth(&self, at: V) -> f64 {
        let half = self.body.solid.half();
        max(min(half.x, half.y), Tolerance::PROBE * self.tol(at))
    }

    /// Whether gathering everything in the bounds of this sweep would cost little, and one tolerance suits all of it.
    #[inline]
    pub fn is_short(&self, by: V) -> bool {
        self.view.store.tolerance().is_short(by, self.body.solid.half())
    }

    #[inline]
    fn covers(&self, positions: Aabb) -> bool {
        self.covered.contains(positions)
    }

    /// Makes sure of the obstacles for these positions, one of which is `at`, with some to spare for what comes next.
    #[inline]
    fn cover(&mut self, positions: Aabb, at: V) {
        if !self.covers(positions) {
            self.gather_more(positions, at);
        }
    }

    #[cold]
    fn gather_more(&mut self, positions: Aabb, at: V) {
        self.obstacles.clear();
        self.gather(positions.padded(self.girth(positions.min) * 0.5), at);
    }

    #[inline]
    fn cover_point(&mut self, at: V) {
        self.cover(Aabb { min: at, max: at }, at);
    }

    /// Gives the obstacles their gaps from this position.
    #[inline(always)]
    fn measure(&mut self, at: V) {
        if self.measured != at {
            self.measure_anew(at);
        }
    }

    fn measure_anew(&mut self, at: V) {
        self.cover_point(at);
        self.measured = at;
        self.obstacles.measure(at);
    }

    /// Whether it is known that the body neither meets nor touches anything between two positions.
    #[inline]
    pub fn is_clear(&self, from: V, to: V) -> bool {
        self.obstacles.list.is_empty() & self.obstacles.sensed.is_empty() & self.covers(Aabb::of([from, to]))
    }

    /// The collider that a surface belongs to.
    #[inline]
    pub fn collider(&self, surface: &Surface) -> ColliderView<'a> {
        self.view.store.collider_at(surface.key.collider.index)
    }

    /// Where in the world the body, at this position, meets a surface.
    #[inline(always)]
    pub fn point(&mut self, surface: &Surface, at: V) -> V {
        self.measure(at);
        let Some(obstacle) = self.obstacles.find(&surface.key) else { return at };
        let ours = &self.body.parts[obstacle.key.part as usize].form;
        match ours.only_tip(&self.body.points, -surface.normal, Tolerance::LEVEL * obstacle.tol) {
            Some(tip) if obstacle.tangent.normal == surface.normal => {
                at + tip - surface.normal * (obstacle.distance + obstacle.radius - obstacle.form.radius)
            }
            _ => self.obstacles.point(&self.body, obstacle, at, surface.normal),
        }
    }

    /// Adds the hit on a surface that the body is at.
    pub fn add_hit(&mut self, surface: &Surface, at: V, distance: f64, hits: &mut Hits) {
        let point = self.point(surface, at);
        hits.push(self.hit_at(&surface.key, point, surface.normal, distance));
    }

    #[inline(always)]
    fn hit_at(&self, key: &Key, point: V, normal: V, distance: f64) -> Hit {
        // A piece may be a run of cells.
        let cell = cell_at(key.cell(), key.piece[1], point, || {
            let grid = self.view.store.collider_at(key.collider.index);
            grid.placed_at(self.view.at(grid.actor()))
        });
        Hit::new(self.view.store, key.collider.index, cell, point, normal, distance)
    }

    /// Adds the hit on a surface once it is [`reported`](Self::reported).
    #[inline]
    pub fn add_reported_hit(&mut self, surface: &Surface, at: V, distance: f64, hits: &mut Hits) {
        let reported = self.reported(surface, at);
        self.add_hit(reported.as_ref().unwrap_or(surface), at, distance, hits);
    }

    pub fn hit(&mut self, surface: &Surface, at: V, distance: f64) -> Hit {
        let mut hits = Hits::new();
        self.add_hit(surface, at, distance, &mut hits);
        hits[0]
    }

    pub fn reported_hit(&mut self, surface: &Surface, at: V, distance: f64) -> Hit {
        let reported = self.reported(surface, at);
        self.hit(reported.as_ref().unwrap_or(surface), at, distance)
    }

    /// How far the body, which is at a surface, must go along a unit vector to be past the corner of its piece that
    /// is farthest `toward` another, and past that of any other piece that shares the surface there.
    pub fn clearance(&mut self, surface: &Surface, at: V, way: V, toward: V) -> f64 {
        self.cover_point(at);
        let past = |it: &Obstacle| (self.obstacles.hull(it).support(toward) - at).dot(way) + it.radius;
        self.sharing(surface, at).map(past).reduce(max).unwrap_or(f64::INFINITY)
    }

    /// How far the body, once shifted by its clearance, goes along a unit vector before it brushes past those pieces.
    pub fn run_up(&mut self, surface: &Surface, at: V, shift: V, way: V) -> f64 {
        self.cover_point(at);
        let reached = |it: &Obstacle| self.obstacles.hull(it).reached(at + shift, way, it.radius + it.tol);
        self.sharing(surface, at).filter_map(reached).fold(0.0, max)
    }

    fn sharing(&self, surface: &Surface, at: V) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.list.iter().filter(move |obstacle| {
            let gap = self.obstacles.gap(obstacle, at);
            let is_alike =
                |normal: V| normal.dot(surface.normal) > 1.0 - Tolerance::ALIKE && obstacle.faces_out(normal);
            // At a sharp corner either face may be the nearest.
            let mut normals = self.faces_at(obstacle, at).map(|face| face.normal).chain([gap.normal]);
            obstacle.key == surface.key || gap.distance.abs() <= obstacle.tol && normals.any(is_alike)
        })
    }

    /// The point of a surface's piece that is farthest along a unit vector. The body is at the surface.
    pub fn piece_support(&mut self, surface: &Surface, at: V, way: V) -> Option<V> {
        self.cover_point(at);
        self.obstacles.find(&surface.key).map(|obstacle| obstacle.form.support(&self.obstacles.points, way))
    }
}
