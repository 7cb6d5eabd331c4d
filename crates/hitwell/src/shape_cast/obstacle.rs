//! One piece of the world, grown by one part of the body: the positions at which the two would meet.

use super::body::{Body, Form, Part};
use crate::collide::{Edge, Gap, Hull, add_sum, gap_to_core, witnesses};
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
    /// From the place where the body was last measured. Unless it [`is_near`](Self::is_near), that may be only to a tangent.
    pub gap: Gap,
    /// The edge that was last nearest.
    nearest: u32,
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

    #[inline]
    pub fn is_near(&self) -> bool {
        self.gap.distance <= Tolerance::PROBE * self.tol
    }

    /// Whether the body touches it where that was measured.
    #[inline]
    pub fn is_touched(&self) -> bool {
        self.gap.distance <= Tolerance::TOUCH * self.tol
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
    pub list: SmallVec<[Obstacle; 16]>,
    /// Those that can only be touched.
    pub sensed: SmallVec<[Obstacle; 16]>,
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
        let (part, form) = (&body.parts[nth], Form::new(piece, self.points.len()));
        piece.corners.iter().for_each(|corner| self.points.push(V::new(corner.x, corner.y)));
        let mut edges = [0, 0];
        if !(form.is_upright() & part.form.is_upright()) {
            let (start, mut spare) = (self.edges.len() as u32, ([V::ZERO; 4], [Edge::default(); 4]));
            add_sum(piece.to_core(&mut spare.0), body.mirrored(part, &mut spare.1), |edge| self.edges.push(edge));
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
            nearest: u32::MAX,
            is_strict: other.is_strict(),
            is_fixed: other.kind() == ActorKind::Fixed,
        };
        if blocks { self.list.push(obstacle) } else { self.sensed.push(obstacle) }
    }

    /// Gives each of those that block its gap from the body, which has come to a position by a step.
    ///
    /// Most steps keep well off an obstacle's last tangent, or stay above the edge that was nearest.
    #[inline]
    pub fn measure(&mut self, at: V, step: V) {
        let edges = &self.edges[..];
        for obstacle in &mut self.list[..] {
            obstacle.gap.distance = obstacle.gap.after(step);
            if !obstacle.is_near() & !step.x.is_nan() {
                continue;
            }
            let above = edges.get(obstacle.nearest as usize).and_then(|edge| {
                let (distance, along) = edge.locate(at);
                ((distance > 0.0) & (along >= 0.0) & (along <= edge.length))
                    .then_some(Gap { distance, normal: edge.normal })
            });
            let gap = above.unwrap_or_else(|| match obstacle.hull(edges) {
                hull @ Hull { edges: [], .. } => hull.gap(at),
                Hull { bounds, edges } => {
                    let (gap, nth) = gap_to_core(edges, bounds, at);
                    obstacle.nearest = obstacle.edges[0] + nth as u32;
                    gap
                }
            });
            obstacle.gap = Gap { distance: gap.distance - obstacle.radius, ..gap };
        }
    }

    /// The edge of an obstacle that has exactly this normal.
    #[inline]
    pub fn face(&self, obstacle: &Obstacle, normal: V) -> Option<Edge> {
        let nearest = self.edges.get(obstacle.nearest as usize).filter(|edge| edge.normal == normal);
        nearest.copied().or_else(|| self.hull(obstacle).face(normal))
    }

    #[inline]
    pub fn hull(&self, obstacle: &Obstacle) -> Hull<'_> {
        obstacle.hull(&self.edges)
    }

    /// How far the body, at this position, is from the piece.
    #[inline(never)]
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
    #[inline(always)]
    pub fn may_hold(&self, piece: &PieceRef) -> bool {
        let (center, half, reach) = (self.center, self.half, self.reach + piece.radius);
        let beyond = ((piece.core.min - center).max(center - piece.core.max) - half).max(V::ZERO);
        if beyond.dot(beyond) > reach * reach {
            return false;
        } else if piece.corners.is_empty() {
            return true;
        }
        let mut is_apart = false;
        let mut test = |out: V, height: f64| is_apart |= height * height.abs() > reach * reach * out.dot(out);
        let sides = Core { points: piece.corners, radius: 0.0 }.sides().map(|(a, b)| (a, (a - b).perp()));
        if self.corners.is_empty() {
            sides.for_each(|(a, out)| test(out, (center - a).dot(out) - half.dot(out.abs())));
        } else {
            let (center, half) = (self.positions.center(), self.positions.half());
            sides.for_each(|(a, out)| {
                let least = self.corners.iter().map(|corner| corner.dot(out)).fold(f64::INFINITY, min);
                test(out, (center - a).dot(out) - half.dot(out.abs()) + least);
            });
        }
        !is_apart
    }
}
