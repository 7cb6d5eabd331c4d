//! The world as one moving figure sees it, for casts and moves.
//!
//! Each piece nearby is grown by each part of the figure, so the figure becomes a point among convex obstacles. They
//! are gathered once for a neighbourhood, and again only when the point leaves it.

mod figure;
mod obstacle;
mod one_way;
mod sight;
mod stage;
mod surface;
mod survey;
mod sweep;
mod touch;

pub(crate) use obstacle::Key;
pub(crate) use sight::Sight;
pub(crate) use stage::Stage;
pub(crate) use surface::{Contacts, Surface};
pub(crate) use survey::Survey;
pub(crate) use sweep::{Cursor, Stop};
pub(crate) use touch::Touches;

use crate::geometry::{Bounds, Piece, Placed, Tolerance, V, max, min};
use crate::store::{Body, Found, Owner};
use crate::{ActorId, ColliderId, Hit};
use figure::{Figure, Form};
use obstacle::{Obstacle, Obstacles};

pub(crate) struct Field<'a> {
    stage: Stage<'a>,
    figure: Figure,
    /// The positions of the figure for which `near` and `obstacles` are complete.
    covered: Bounds,
    /// The colliders that any of the figure may touch.
    near: Found,
    obstacles: Obstacles,
}

impl<'a> Field<'a> {
    /// A field with no figure yet. It is large, so it is filled in place.
    #[inline(always)]
    pub fn new(stage: Stage<'a>) -> Field<'a> {
        let (figure, obstacles) = (Figure::empty(), Obstacles::empty());
        Field { stage, figure, covered: Bounds::EMPTY, near: Found::new(), obstacles }
    }

    /// Makes an actor the figure. `mask` narrows what blocks it.
    #[inline(never)]
    pub fn add_actor(&mut self, owner: Owner<'_>, mask: u64) {
        self.figure.add_actor(owner, mask);
    }

    /// Makes a shape, placed around the origin, the figure.
    pub fn add_shape(&mut self, placed: &Placed<'_>, sight: Sight) {
        self.figure.add_shape(placed, sight);
    }

    /// Makes an upright box the figure, blocked by whatever blocks the part of another field that `key` names.
    pub fn add_probe(&mut self, bounds: Bounds, like: &Field<'_>, key: Key) {
        self.figure.add_upright(Form::upright(bounds, 0.0), like.figure.parts[key.part as usize].sight);
    }

    #[inline]
    pub fn stage(&self) -> &Stage<'a> {
        &self.stage
    }

    /// The stage, to move things about on it.
    pub fn stage_mut(&mut self) -> &mut Stage<'a> {
        self.covered = Bounds::EMPTY;
        &mut self.stage
    }

    /// Lets the figure pass some colliders from now on.
    pub fn ignore(&mut self, colliders: impl IntoIterator<Item = ColliderId>) {
        colliders.into_iter().for_each(|collider| self.stage.ignore(collider));
        self.drop_ignored();
    }

    #[inline(never)]
    fn drop_ignored(&mut self) {
        self.obstacles.list.retain(|obstacle| !self.stage.ignores(obstacle.key.collider));
    }

    pub fn ignore_actor(&mut self, actor: ActorId) {
        self.ignore(self.stage.store.owner(actor.index).colliders().map(Body::id));
    }

    #[inline]
    pub fn tol(&self, at: V) -> f64 {
        self.stage.store.tolerance().at(at)
    }

    /// The bounds of the figure's solids, around the origin.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.figure.solid
    }

    /// Half the figure's width or height, whichever is less, but a length that the tolerance can tell from none.
    #[inline]
    pub fn girth(&self, at: V) -> f64 {
        let half = self.figure.solid.half();
        max(min(half.x, half.y), Tolerance::PROBE * self.tol(at))
    }

    /// Whether gathering everything in the bounds of this sweep would cost little, and one tolerance suits all of it.
    #[inline]
    pub fn is_short(&self, by: V) -> bool {
        let (tolerance, half) = (self.stage.store.tolerance(), self.figure.whole.half());
        (by.x.abs() <= tolerance.short(half.x as f32).into()) & (by.y.abs() <= tolerance.short(half.y as f32).into())
    }

    #[inline]
    fn covers(&self, positions: Bounds) -> bool {
        let Bounds { min, max } = self.covered;
        (min.x <= positions.min.x)
            & (min.y <= positions.min.y)
            & (positions.max.x <= max.x)
            & (positions.max.y <= max.y)
    }

    /// Makes sure of the obstacles for these positions, with some to spare for what comes next.
    #[inline(never)]
    fn cover(&mut self, positions: Bounds) {
        if !self.covers(positions) {
            self.gather(positions.padded(self.girth(positions.min) * 0.5));
        }
    }

    #[inline]
    fn cover_point(&mut self, at: V) {
        self.cover(Bounds { min: at, max: at });
    }

    /// Finds the obstacles for these positions, in one search of the index.
    pub fn gather(&mut self, positions: Bounds) {
        let Field { stage, figure, near, obstacles, .. } = self;
        let tolerance = stage.store.tolerance();
        let margin = tolerance.within(positions) * Tolerance::CORNER;
        self.covered = positions.padded(margin);
        near.clear();
        obstacles.clear();
        if figure.wanted.mask == 0 {
            return;
        }
        let (reach, center) = (positions.padded(margin * 2.0), positions.center());
        let swept = |bounds: Bounds| Bounds { min: reach.min + bounds.min, max: reach.max + bounds.max };
        stage.near(swept(figure.whole), figure.wanted, |body, placed| {
            near.push(body.id().index);
            let whole = Form::of_rounded_box(&placed);
            for (index, part) in figure.parts.iter().enumerate().filter(|(_, part)| part.sight.sees(body)) {
                let room = swept(part.form.bounds());
                let add = |obstacles: &mut Obstacles, form: Form, piece: Option<&Piece>| {
                    let core = form.grown_by(&part.form);
                    let tol = tolerance.at(center.max(core.min).min(core.max).abs().min(center.abs()));
                    let key = Key::new(body.id(), piece, index);
                    obstacles.add(figure, key, form, own_up(body, &placed, piece), tol);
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
    pub fn body(&self, surface: &Surface) -> Body<'a> {
        self.stage.store.body(surface.key.collider.index)
    }

    /// Where in the world the figure, at this position, meets a surface.
    #[inline(never)]
    pub fn point(&mut self, surface: &Surface, at: V) -> V {
        self.cover_point(at);
        let obstacle = self.obstacles.find(surface.key);
        obstacle.map_or(at, |obstacle| self.obstacles.point(&self.figure, obstacle, at, surface.normal))
    }

    #[inline(never)]
    pub fn hit(&mut self, surface: &Surface, at: V, distance: f64) -> Hit {
        Hit::new(self.body(surface).side(), surface.key.cell, self.point(surface, at), surface.normal, distance)
    }

    /// How far the figure, which is at a surface, must go along a unit vector to be wholly past its piece, and past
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

    /// The point of a surface's piece that is farthest along a unit vector. The figure is at the surface.
    pub fn summit(&mut self, surface: &Surface, at: V, way: V) -> Option<V> {
        self.cover_point(at);
        self.obstacles.find(surface.key).map(|obstacle| obstacle.form.farthest(&self.obstacles.points, way))
    }
}

/// Which way is up for a piece, if it is one-way.
#[inline]
fn own_up(body: Body<'_>, placed: &Placed<'_>, piece: Option<&Piece>) -> Option<V> {
    let is_one_way = body.is_one_way() || piece.is_some_and(|piece| piece.one_way);
    is_one_way.then(|| placed.rot.apply(V::up(placed.y_up)))
}
