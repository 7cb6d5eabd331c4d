//! One piece of the world, grown by one part of the body: the positions at which the two would meet.

use super::body::{Body, Form, Part};
use crate::ColliderId;
use crate::collide::{Edge, Gap, Hull, Minkowski, witnesses};
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::Piece;
use smallvec::SmallVec;

/// Names an obstacle. Its order breaks every tie, so nothing depends on the order in which they were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub collider: ColliderId,
    pub cell: Option<[u32; 2]>,
    /// Which shape of the cell, and which piece of that.
    piece: [u32; 2],
    /// Which part of the body.
    pub(super) part: u32,
}

impl Key {
    #[inline]
    pub(super) fn new(collider: ColliderId, piece: Option<&Piece>, part: usize) -> Key {
        let (cell, piece) = piece.map_or((None, [0, 0]), |piece| (piece.cell, [piece.part, piece.index]));
        Key { collider, cell, piece, part: part as u32 }
    }

    /// The tile, or else the whole collider: what counts as one thing for the rules of one-way colliders.
    pub(super) fn unit(self) -> (ColliderId, Option<[u32; 2]>) {
        (self.collider, self.cell)
    }

    pub fn is_same_piece(self, other: Key) -> bool {
        (self.unit(), self.piece) == (other.unit(), other.piece)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub key: Key,
    /// The piece as it is in the world.
    pub form: Form,
    /// The bounds of the grown core.
    pub core: Aabb,
    edges: [u32; 2],
    /// Both radii, and whatever makes a thin part thick enough.
    pub radius: f64,
    /// The tolerance hereabouts.
    pub tol: f64,
    /// Its own up, if it is one-way.
    pub one_way: Option<V>,
}

impl Obstacle {
    /// It has no edges yet, which is right if both the piece and the part are upright.
    #[inline]
    pub fn new(key: Key, form: Form, part: &Part, one_way: Option<V>, tol: f64) -> Obstacle {
        let core = form.grown_by(&part.form);
        let mut obstacle = Obstacle { key, form, core, edges: [0, 0], radius: 0.0, tol, one_way };
        obstacle.set_tolerance(part, tol);
        obstacle
    }

    #[inline]
    pub fn set_tolerance(&mut self, part: &Part, tol: f64) {
        self.tol = tol;
        self.radius = self.form.radius + part.form.radius + max(Tolerance::THIN * tol - part.half_thickness, 0.0);
    }

    /// Whether its corners stay round even for a line that grazes them.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.radius > Tolerance::GRAZE * self.tol
    }
}

/// The obstacles of one neighbourhood. An ordinary move has room for them without allocating.
pub(super) struct Obstacles {
    pub list: SmallVec<[Obstacle; 20]>,
    pub points: SmallVec<[V; 64]>,
    edges: SmallVec<[Edge; 96]>,
}

impl Obstacles {
    #[inline]
    pub fn empty() -> Obstacles {
        Obstacles { list: SmallVec::new(), points: SmallVec::new(), edges: SmallVec::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.points.clear();
        self.edges.clear();
    }

    /// Grows a piece, whose points are already in the list, by the part that its key names.
    pub fn add(&mut self, body: &Body, key: Key, form: Form, one_way: Option<V>, tol: f64) {
        let part = &body.parts[key.part as usize];
        let edges = if form.is_upright() && part.form.is_upright() { [0, 0] } else { self.grow(body, part, &form) };
        self.list.push(Obstacle { edges, ..Obstacle::new(key, form, part, one_way, tol) });
    }

    fn grow(&mut self, body: &Body, part: &Part, form: &Form) -> [u32; 2] {
        let start = self.edges.len() as u32;
        self.edges
            .extend_from_slice(&Minkowski::new(&form.convex(&self.points), &part.form.convex(&body.points)).edges);
        [start, self.edges.len() as u32]
    }

    #[inline]
    pub fn hull(&self, obstacle: &Obstacle) -> Hull<'_> {
        match obstacle.edges {
            [_, 0] => Hull::upright(obstacle.core),
            [start, end] => Hull { bounds: obstacle.core, edges: &self.edges[start as usize..end as usize] },
        }
    }

    /// How far the body, at this position, is from the piece.
    pub fn gap(&self, obstacle: &Obstacle, at: V) -> Gap {
        let gap = self.hull(obstacle).gap(at);
        Gap { distance: gap.distance - obstacle.radius, ..gap }
    }

    pub fn find(&self, key: Key) -> Option<&Obstacle> {
        self.list.iter().find(|obstacle| obstacle.key == key)
    }

    /// Where on the piece the body, at this position, meets it.
    pub fn point(&self, body: &Body, obstacle: &Obstacle, at: V, normal: V) -> V {
        let (theirs, ours) = (&obstacle.form, &body.parts[obstacle.key.part as usize].form);
        if theirs.is_upright() && ours.is_upright() {
            return theirs.point_met(ours, at, normal);
        }
        let flat = Tolerance::LEVEL * obstacle.tol;
        witnesses(&theirs.convex(&self.points), &ours.convex(&body.points), at, normal, flat).1
    }
}
