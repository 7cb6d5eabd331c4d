//! One piece of the world, grown by one part of the body: the positions at which the two would meet.

use super::body::{Body, Form, Part};
use crate::collide::{Edge, Gap, Hull, add_sum, witnesses};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, PieceRef};
use crate::store::ColliderView;
use crate::{ActorKind, ColliderId};
use smallvec::SmallVec;

/// Names an obstacle. Its order breaks every tie, so nothing depends on the order in which they were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub collider: ColliderId,
    pub cell: Option<[u32; 2]>,
    /// Which shape of the cell, and which piece of that.
    pub(super) piece: [u32; 2],
    /// Which part of the body.
    pub(super) part: u32,
}

impl Key {
    /// The tile, or else the whole collider: what counts as one thing for the rules of one-way colliders.
    pub(super) fn unit(self) -> (ColliderId, Option<[u32; 2]>) {
        (self.collider, self.cell)
    }

    /// Which of its cell's tiles it is of.
    pub fn tile(self) -> u32 {
        self.piece[0]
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
    /// From the place where the body was last measured.
    pub gap: Gap,
    pub is_strict: bool,
    pub is_fixed: bool,
}

impl Obstacle {
    #[inline]
    pub fn set_tolerance(&mut self, part: &Part, tol: f64) {
        (self.tol, self.radius) = (tol, self.form.radius + part.thick_radius(tol));
    }

    #[inline]
    fn hull<'a>(&self, edges: &'a [Edge]) -> Hull<'a> {
        Hull { bounds: self.core, edges: &edges[self.edges[0] as usize..self.edges[1] as usize] }
    }

    /// Whether its corners stay round even for a line that grazes them.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.radius > Tolerance::GRAZE * self.tol
    }
}

/// The obstacles of one neighbourhood. An ordinary move has room for them without allocating.
pub(super) struct Obstacles {
    /// Those that block.
    pub list: SmallVec<[Obstacle; 20]>,
    /// Those that can only be touched.
    pub sensed: SmallVec<[Obstacle; 12]>,
    pub points: SmallVec<[V; 64]>,
    edges: SmallVec<[Edge; 96]>,
}

impl Obstacles {
    #[inline]
    pub fn empty() -> Obstacles {
        Obstacles { list: SmallVec::new(), sensed: SmallVec::new(), points: SmallVec::new(), edges: SmallVec::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.sensed.clear();
        self.points.clear();
        self.edges.clear();
    }

    /// Grows a collider's piece by one part of the body, and adds it to those that block or to those that do not.
    pub fn add(
        &mut self,
        body: &Body,
        nth: usize,
        (other, piece): (ColliderView<'_>, &PieceRef),
        tol: f64,
        blocks: bool,
    ) {
        let (part, form) = (&body.parts[nth], Form::new(piece, &mut self.points));
        let mut edges = [0, 0];
        if !(form.is_upright() & part.form.is_upright()) {
            let (start, mut spare) = (self.edges.len() as u32, ([V::ZERO; 4], [Edge::default(); 4]));
            add_sum(piece.to_core(&mut spare.0), body.mirrored(part, &mut spare.1), &mut self.edges);
            edges = [start, self.edges.len() as u32];
        }
        let own_up = || {
            let placed = other.placed();
            crate::collide::one_way::own_up(&placed)
        };
        let obstacle = Obstacle {
            key: Key { collider: other.id(), cell: piece.cell, piece: [piece.part, piece.index], part: nth as u32 },
            form,
            core: form.grown_by(&part.form),
            edges,
            radius: form.radius + part.thick_radius(tol),
            tol,
            one_way: (other.is_one_way() | piece.one_way).then(own_up),
            gap: Gap::default(),
            is_strict: other.is_strict(),
            is_fixed: other.kind() == ActorKind::Fixed,
        };
        if blocks { self.list.push(obstacle) } else { self.sensed.push(obstacle) }
    }

    /// Gives each of those that block its gap from the body at this position.
    #[inline]
    pub fn measure(&mut self, at: V) {
        let edges = &self.edges[..];
        for obstacle in &mut self.list[..] {
            let gap = obstacle.hull(edges).gap(at);
            obstacle.gap = Gap { distance: gap.distance - obstacle.radius, ..gap };
        }
    }

    #[inline]
    pub fn hull(&self, obstacle: &Obstacle) -> Hull<'_> {
        obstacle.hull(&self.edges)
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
        let [one, other] = &mut [[V::ZERO; 4]; 2];
        witnesses(theirs.to_core(&self.points, one), ours.to_core(&body.points, other), at, normal, flat).1
    }
}

impl Part {
    /// Its radius, and whatever makes a thin part too thick for a seam.
    #[inline]
    fn thick_radius(&self, tol: f64) -> f64 {
        self.form.radius + max(Tolerance::THIN * tol - self.half_thickness, 0.0)
    }
}

/// All that is within `reach` of a box: where a piece must be to matter to one part of the body.
pub(super) struct Room<'a> {
    center: V,
    half: V,
    reach: f64,
    /// The corners of a part that is not upright, which fill less than that box, and the positions that it may have.
    corners: &'a [V],
    positions: Aabb,
    pub bounds: Aabb,
}

impl<'a> Room<'a> {
    /// For a part at any of these positions, give or take the `margin`.
    #[inline]
    pub fn new(positions: Aabb, body: &'a Body, part: &Part, tolerance: Tolerance, margin: f64) -> Room<'a> {
        let core = Aabb { min: positions.min + part.form.core.min, max: positions.max + part.form.core.max };
        let reach = part.form.radius + margin + max(Tolerance::CORNER * tolerance.within(core), margin);
        Room {
            center: core.center(),
            half: core.half(),
            reach,
            corners: part.form.corners(&body.points),
            positions,
            bounds: core.padded(reach),
        }
    }

    /// Whether neither a piece's bounds nor any of its sides show it to be outside.
    #[inline]
    pub fn may_hold(&self, piece: &PieceRef) -> bool {
        let (center, half, reach) = (self.center, self.half, self.reach + piece.radius);
        let beyond = ((piece.core.min - center).max(center - piece.core.max) - half).max(V::ZERO);
        let mut is_apart = beyond.dot(beyond) > reach * reach;
        if !is_apart && !piece.corners.is_empty() {
            for (a, b) in (Core { points: piece.corners, radius: 0.0 }).sides() {
                let out = (a - b).perp();
                let height = match self.corners.iter().map(|corner| corner.dot(out)).reduce(min) {
                    Some(least) => {
                        (self.positions.center() - a).dot(out) - self.positions.half().dot(out.abs()) + least
                    }
                    None => (center - a).dot(out) - half.dot(out.abs()),
                };
                is_apart |= height * height.abs() > reach * reach * out.dot(out);
            }
        }
        !is_apart
    }
}
