//! The world as one moving body sees it, for casts and moves.
//!
//! Each piece nearby is grown by each part of the body, so the body becomes a point among convex obstacles. They
//! are gathered once for a neighbourhood, and again only when the point leaves it.

mod body;
mod obstacle;
mod one_way;
mod surface;
mod survey;
mod sweep;
mod touch;
mod view;

use crate::filter::Blockers;
pub(crate) use obstacle::Key;
pub(crate) use surface::{Contacts, Surface};
pub(crate) use survey::Survey;
pub(crate) use sweep::{Cursor, Stop};
pub(crate) use touch::Touches;
pub(crate) use view::WorldView;

use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Piece, Placed};
use crate::store::{ActorView, ColliderView, Found};
use crate::{ActorId, ColliderId, Hit};
use body::{Body, Form};
use obstacle::{Obstacle, Obstacles};

pub(crate) struct Caster<'a> {
    view: WorldView<'a>,
    body: Body,
    /// The positions of the body for which `near` and `obstacles` are complete.
    covered: Aabb,
    /// The colliders that any of the body may touch.
    near: Found,
    obstacles: Obstacles,
}

impl<'a> Caster<'a> {
    /// A caster with no body yet. It is large, so it is filled in place.
    #[inline(always)]
    pub fn new(view: WorldView<'a>) -> Caster<'a> {
        let (body, obstacles) = (Body::empty(), Obstacles::empty());
        Caster { view, body, covered: Aabb::EMPTY, near: Found::new(), obstacles }
    }

    /// Makes an actor the body. `mask` narrows what blocks it.
    pub fn add_actor(&mut self, owner: ActorView<'_>, mask: u64) {
        self.body.add_actor(owner, mask);
    }

    /// Makes a shape, placed around the origin, the body.
    pub fn add_shape(&mut self, placed: &Placed<'_>, blockers: Blockers) {
        self.body.add_shape(placed, blockers);
    }

    /// Makes an upright box the body, blocked by whatever blocks the part of another caster that `key` names.
    pub fn add_probe(&mut self, bounds: Aabb, like: &Caster<'_>, key: Key) {
        self.body.add_upright(Form::upright(bounds, 0.0), like.body.parts[key.part as usize].blockers);
    }

    #[inline]
    pub fn view(&self) -> &WorldView<'a> {
        &self.view
    }

    /// The view, to move things about on it.
    pub fn view_mut(&mut self) -> &mut WorldView<'a> {
        self.covered = Aabb::EMPTY;
        &mut self.view
    }

    /// Lets the body pass some colliders from now on.
    pub fn ignore(&mut self, colliders: impl IntoIterator<Item = ColliderId>) {
        colliders.into_iter().for_each(|collider| self.view.ignore(collider));
        self.drop_ignored();
    }

    fn drop_ignored(&mut self) {
        self.obstacles.list.retain(|obstacle| !self.view.ignores(obstacle.key.collider));
    }

    pub fn ignore_actor(&mut self, actor: ActorId) {
        self.ignore(self.view.store.actor_at(actor.index).colliders().map(ColliderView::id));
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

    /// Half the body's width or height, whichever is less, but a length that the tolerance can tell from none.
    #[inline]
    pub fn girth(&self, at: V) -> f64 {
        let half = self.body.solid.half();
        max(min(half.x, half.y), Tolerance::PROBE * self.tol(at))
    }

    /// Whether gathering everything in the bounds of this sweep would cost little, and one tolerance suits all of it.
    #[inline]
    pub fn is_short(&self, by: V) -> bool {
        let (tolerance, half) = (self.view.store.tolerance(), self.body.whole.half());
        (by.x.abs() <= tolerance.short(half.x as f32).into()) & (by.y.abs() <= tolerance.short(half.y as f32).into())
    }

    #[inline]
    fn covers(&self, positions: Aabb) -> bool {
        let Aabb { min, max } = self.covered;
        (min.x <= positions.min.x)
            & (min.y <= positions.min.y)
            & (positions.max.x <= max.x)
            & (positions.max.y <= max.y)
    }

    /// Makes sure of the obstacles for these positions, with some to spare for what comes next.
    fn cover(&mut self, positions: Aabb) {
        if !self.covers(positions) {
            self.gather(positions.padded(self.girth(positions.min) * 0.5));
        }
    }

    #[inline]
    fn cover_point(&mut self, at: V) {
        self.cover(Aabb { min: at, max: at });
    }

    /// Finds the obstacles for these positions, in one search of the index.
    pub fn gather(&mut self, positions: Aabb) {
        let Caster { view, body, near, obstacles, .. } = self;
        let tolerance = view.store.tolerance();
        let margin = tolerance.within(positions) * Tolerance::CORNER;
        self.covered = positions.padded(margin);
        near.clear();
        obstacles.clear();
        if body.wanted.mask == 0 {
            return;
        }
        let (reach, center) = (positions.padded(margin * 2.0), positions.center());
        let swept = |bounds: Aabb| Aabb { min: reach.min + bounds.min, max: reach.max + bounds.max };
        view.near(swept(body.whole), body.wanted, |collider, placed| {
            near.push(collider.id().index);
            let whole = Form::of_rounded_box(&placed);
            for (index, part) in body.parts.iter().enumerate().filter(|(_, part)| part.blockers.sees(collider)) {
                let room = swept(part.form.bounds());
                let add = |obstacles: &mut Obstacles, form: Form, piece: Option<&Piece>| {
                    let core = form.grown_by(&part.form);
                    let tol = tolerance.at(center.max(core.min).min(core.max).abs().min(center.abs()));
                    let key = Key::new(collider.id(), piece, index);
                    obstacles.add(body, key, form, own_up(collider, &placed, piece), tol);
                };
                match whole {
                    Some(form) if form.bounds().meets(room) => add(obstacles, form, None),
                    Some(_) => {}
                    None => placed.each_piece(room, |piece| {
                        let form = Form::new(&piece.convex, &mut obstacles.points);
                        add(obstacles, form, Some(piece));
                    }),
                }
            }
        });
    }

    /// The collider that a surface belongs to.
    #[inline]
    pub fn collider(&self, surface: &Surface) -> ColliderView<'a> {
        self.view.store.collider_at(surface.key.collider.index)
    }

    /// Where in the world the body, at this position, meets a surface.
    pub fn point(&mut self, surface: &Surface, at: V) -> V {
        self.cover_point(at);
        let obstacle = self.obstacles.find(surface.key);
        obstacle.map_or(at, |obstacle| self.obstacles.point(&self.body, obstacle, at, surface.normal))
    }

    pub fn hit(&mut self, surface: &Surface, at: V, distance: f64) -> Hit {
        Hit::new(self.collider(surface).side(), surface.key.cell, self.point(surface, at), surface.normal, distance)
    }

    /// How far the body, which is at a surface, must go along a unit vector to be wholly past its piece, and past
    /// any other that shares the surface there.
    pub fn clearance(&mut self, surface: &Surface, at: V, way: V) -> f64 {
        self.cover_point(at);
        let shares = |obstacle: &&Obstacle| {
            let gap = self.obstacles.gap(obstacle, at);
            let is_level =
                gap.distance.abs() <= obstacle.tol && gap.normal.dot(surface.normal) > 1.0 - Tolerance::ALIKE;
            obstacle.key == surface.key || (is_level && obstacle.faces_out(gap.normal))
        };
        let past = |it: &Obstacle| (self.obstacles.hull(it).farthest(way) - at).dot(way) + it.radius;
        self.obstacles.list.iter().filter(shares).map(past).reduce(max).unwrap_or(f64::INFINITY)
    }

    /// The point of a surface's piece that is farthest along a unit vector. The body is at the surface.
    pub fn summit(&mut self, surface: &Surface, at: V, way: V) -> Option<V> {
        self.cover_point(at);
        self.obstacles.find(surface.key).map(|obstacle| obstacle.form.farthest(&self.obstacles.points, way))
    }
}

/// Which way is up for a piece, if it is one-way.
#[inline]
fn own_up(collider: ColliderView<'_>, placed: &Placed<'_>, piece: Option<&Piece>) -> Option<V> {
    let is_one_way = collider.is_one_way() || piece.is_some_and(|piece| piece.one_way);
    is_one_way.then(|| placed.rot.apply(V::up(placed.y_up)))
}
