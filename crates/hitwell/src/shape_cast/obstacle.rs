//! One piece of the world, grown by one part of the body: the positions at which the two would meet.

use super::Surface;
use super::body::{Body, Form, Part};
use crate::collide::{Edge, Gap, Hull, add_box_sum, add_sum, witnesses};
use crate::list::List;
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::{Core, Piece, TileKey};
use crate::store::{ColliderView, OneWayId};
use crate::{ActorKind, ColliderId};

/// Names an obstacle. Its order breaks every tie, so nothing depends on the order in which they were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub collider: ColliderId,
    cell: [u32; 2],
    /// Which shape of the cell, and which piece of that.
    pub(super) piece: [u32; 2],
    /// Which part of the body.
    pub(super) part: u32,
    /// 1 if its actor is fixed. A flag would leave padding, and a key would then be copied in parts, which is slow.
    fixed: u32,
}

impl Key {
    const NO_CELL: [u32; 2] = [u32::MAX; 2];

    #[inline]
    pub fn cell(&self) -> Option<[u32; 2]> {
        (self.cell[0] != Key::NO_CELL[0]).then_some(self.cell)
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.fixed != 0
    }

    /// The tile, or else the whole collider: what counts as one thing for the rules of one-way colliders.
    pub fn one_way_id(self) -> OneWayId {
        (self.collider, TileKey { cell: self.cell(), part: self.piece[0] })
    }

    pub fn is_same_piece(self, other: Key) -> bool {
        (self.one_way_id(), self.piece) == (other.one_way_id(), other.piece)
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
    /// A tangent of the grown core, which is wholly behind it. If it [`is_near`](Self::is_near), this is the nearest.
    pub tangent: Edge,
    /// How far the body was from that when it was last measured, less the radius, and how far along it.
    pub distance: f64,
    along: f64,
    pub is_strict: bool,
}

impl Obstacle {
    #[inline]
    pub fn set_tolerance(&mut self, part: &Part, tol: f64) {
        (self.tol, self.radius) = (tol, part.radius_with(&self.form, tol));
    }

    #[inline]
    fn hull<'a>(&self, edges: &'a [Edge]) -> Hull<'a> {
        Hull { bounds: self.core, edges: &edges[self.edges[0] as usize..self.edges[1] as usize] }
    }

    fn find_tangent(&mut self, edges: &[Edge], at: V) {
        let (distance, tangent) = self.hull(edges).nearest(at);
        (self.tangent, self.distance, self.along) = (tangent, distance - self.radius, tangent.locate(at).1);
    }

    #[inline]
    pub fn gap(&self) -> Gap {
        Gap { distance: self.distance, normal: self.tangent.normal }
    }

    /// The surface that is nearest to where it was measured.
    #[inline(always)]
    pub fn surface(&self) -> Surface {
        let Obstacle { key, tangent: Edge { normal, length, .. }, distance, along, radius, .. } = *self;
        Surface { key, normal, gap: distance, span: [along, length - along], radius }
    }

    /// The surface that one of its faces is for a body at this position.
    #[inline]
    pub fn flat(&self, face: &Edge, at: V) -> Surface {
        let (Obstacle { key, radius, .. }, (height, along)) = (*self, face.locate(at));
        Surface { key, normal: face.normal, gap: height - radius, span: [along, face.length - along], radius }
    }

    #[inline]
    pub fn is_near(&self) -> bool {
        self.distance <= Tolerance::PROBE * self.tol
    }

    /// Whether the body touches it where that was measured.
    #[inline]
    pub fn is_touched(&self) -> bool {
        self.distance <= Tolerance::TOUCH * self.tol
    }

    /// Whether a surface of it is anywhere but at a sharp corner, where each face must be asked by itself.
    #[inline]
    pub fn is_sure(&self, surface: &Surface) -> bool {
        self.is_round() || surface.inset() > Tolerance::CORNER * self.tol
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
    pub list: List<Obstacle, 16>,
    /// Those that can only be touched.
    pub sensed: List<Obstacle, 16>,
    pub points: List<V, 64>,
    edges: List<Edge, 96>,
}

impl Obstacles {
    #[inline]
    pub fn empty() -> Obstacles {
        Obstacles { list: List::new(), sensed: List::new(), points: List::new(), edges: List::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.sensed.clear();
        self.points.clear();
        self.edges.clear();
    }

    /// Grows a collider's piece by one part of the body, measures it from a position, and adds it to those that block
    /// or to those that do not.
    #[inline(always)]
    pub fn add(
        &mut self,
        (body, part, nth): (&Body, &Part, usize),
        (other, piece): (ColliderView<'_>, &Piece),
        (at, tol): (V, f64),
        blocks: bool,
    ) {
        let (mut form, mut edges) = (Form::upright(piece.core, piece.radius), [0, 0]);
        if !piece.corners.is_empty() || !part.form.is_upright() {
            (form, edges[0]) = (Form::new(piece, self.points.len()), self.edges.len() as u32);
            self.grow(body, part, piece);
            edges[1] = self.edges.len() as u32;
        }
        let [column, row] = piece.cell.unwrap_or(Key::NO_CELL);
        let list = if blocks { &mut self.list } else { &mut self.sensed };
        list.push(Obstacle {
            key: Key {
                collider: other.id(),
                cell: [column, row],
                piece: [piece.part, piece.index],
                part: nth as u32,
                fixed: (other.kind() == ActorKind::Fixed).into(),
            },
            form,
            core: form.sum_bounds(&part.form),
            edges,
            radius: part.radius_with(&form, tol),
            tol,
            one_way: None,
            tangent: Edge::default(),
            distance: 0.0,
            along: 0.0,
            is_strict: other.is_strict(),
        });
        if let Some(obstacle) = list.last_mut() {
            obstacle.find_tangent(&self.edges, at);
            obstacle.one_way = other.one_way_up(piece.one_way);
        }
    }

    /// Makes a piece the only obstacle.
    pub fn add_alone(&mut self, (body, nth): (&Body, usize), piece: (ColliderView<'_>, &Piece), place: (V, f64)) {
        self.clear();
        self.add((body, &body.parts[nth], nth), piece, place, true);
    }

    /// Lists a piece's corners, and the edges that it has once it is grown.
    fn grow(&mut self, body: &Body, part: &Part, piece: &Piece) {
        piece.corners.iter().for_each(|corner| self.points.push(V::new(corner.x, corner.y)));
        if part.form.is_upright() {
            let mirrored = Aabb { min: -part.form.core.max, max: -part.form.core.min };
            add_box_sum(Core { points: piece.corners, radius: 0.0 }, mirrored, |edge| self.edges.push(edge));
        } else {
            add_sum(piece.to_core(&mut [V::ZERO; 4]), body.mirrored(part), |edge| self.edges.push(edge));
        }
    }

    /// Measures those that block from a new position. Most steps keep well off a tangent, or stay above a face.
    #[inline]
    pub fn measure(&mut self, at: V) {
        for obstacle in &mut self.list[..] {
            let (height, along) = obstacle.tangent.locate(at);
            (obstacle.distance, obstacle.along) = (height - obstacle.radius, along);
            if obstacle.is_near() && !(height >= 0.0 && along > 0.0 && along < obstacle.tangent.length) {
                obstacle.find_tangent(&self.edges, at);
            }
        }
    }

    /// Measures those that can only be touched.
    pub fn measure_sensed(&mut self, at: V) {
        self.sensed.iter_mut().for_each(|obstacle| obstacle.find_tangent(&self.edges, at));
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

    #[inline]
    pub fn find(&self, key: &Key) -> Option<&Obstacle> {
        self.list.iter().find(|obstacle| obstacle.key == *key)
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
    /// Its radius and a piece's, and whatever makes it too thick for a seam.
    #[inline]
    fn radius_with(&self, piece: &Form, tol: f64) -> f64 {
        piece.radius + self.form.radius + max(Tolerance::THIN * tol - self.half_thickness, 0.0)
    }
}
