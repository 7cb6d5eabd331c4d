//! The thing that moves, as convex parts around the origin.

use crate::ColliderId;
use crate::collide::{Edge, Edges, Hull, add_mirrored};
use crate::filter::{Barriers, Blockers};
use crate::list::List;
use crate::math::{Aabb, V, max, min};
use crate::shape::{Convex, Core, Piece, Placed};
use crate::store::{ActorView, ColliderView, Store};

/// A convex piece. An upright rounded box, as most are, needs no points; the rest keep theirs in a shared list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    /// The bounds, without the radius.
    pub core: Aabb,
    pub radius: f64,
    points: [u32; 2],
}

impl Form {
    #[inline]
    pub fn upright(core: Aabb, radius: f64) -> Form {
        Form { core, radius, points: [0, 0] }
    }

    /// For a piece whose corners are added to a list of this length.
    #[inline]
    pub fn new(piece: &Piece, listed: usize) -> Form {
        Form { core: piece.core, radius: piece.radius, points: [listed as u32, (listed + piece.corners.len()) as u32] }
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        self.points[0] == self.points[1]
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    #[inline]
    pub fn piece(self, points: &[V]) -> Piece<'_> {
        Piece::new(self.core, self.corners(points), self.radius, 0)
    }

    /// The bounds of this core grown by the mirrored core of `body`.
    #[inline]
    pub fn sum_bounds(&self, body: &Form) -> Aabb {
        Aabb { min: self.core.min - body.core.max, max: self.core.max - body.core.min }
    }

    /// Where another form, at this position, meets the side of this one that has this normal. Both are upright.
    #[inline]
    pub fn point_met(&self, other: &Form, at: V, normal: V) -> V {
        let middle = self.core.clip(other.core.shifted(at)).center().max(self.core.min).min(self.core.max);
        let corner = Hull::upright(self.core).support(normal);
        let x = if normal.x == 0.0 { middle.x } else { corner.x };
        let y = if normal.y == 0.0 { middle.y } else { corner.y };
        V::new(x, y) + normal * self.radius
    }

    /// The corner of the core that is farthest along a unit vector, unless another is within `flat` of it.
    #[inline]
    pub fn only_tip(&self, points: &[V], way: V, flat: f64) -> Option<V> {
        if self.is_upright() {
            let size = self.core.max - self.core.min;
            let is_pointed = |size: f64, way: f64| (size == 0.0) | (size * way.abs() > flat);
            return (is_pointed(size.x, way.x) & is_pointed(size.y, way.y))
                .then(|| Hull::upright(self.core).support(way));
        }
        let corners = self.corners(points);
        let tip = Core { points: corners, radius: 0.0 }.support(way);
        (corners.iter().filter(|&&corner| (tip - corner).dot(way) <= flat).count() == 1).then_some(tip)
    }

    /// None, if it is upright.
    #[inline]
    pub fn corners<'a>(&self, points: &'a [V]) -> &'a [V] {
        &points[self.points[0] as usize..self.points[1] as usize]
    }

    /// Its corners are in `points` or, if it is upright, are written to `spare`.
    #[inline]
    pub fn to_core<'a>(self, points: &'a [V], spare: &'a mut [V; 4]) -> Core<'a> {
        self.piece(points).to_core(spare)
    }

    pub fn convex(&self, points: &[V]) -> Convex {
        self.piece(points).convex()
    }

    /// The point that is farthest along a unit vector.
    pub fn support(&self, points: &[V], way: V) -> V {
        let corner = match self.corners(points) {
            [] => Hull::upright(self.core).support(way),
            points => Core { points, radius: 0.0 }.support(way),
        };
        corner + way * self.radius
    }
}

/// One convex piece of the body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub form: Form,
    /// Where its mirrored edges are in the body's list, unless it is upright.
    edges: [u32; 2],
    pub half_thickness: f64,
    /// Whether it may have seams with other parts that have yet to be bridged.
    pub has_open_seams: bool,
    pub blockers: Blockers,
    pub is_solid: bool,
    pub is_strict: bool,
    /// Its collider, if what that touches is wanted too.
    pub senses: Option<ColliderId>,
}

pub(super) struct Body {
    pub parts: List<Part, 4>,
    pub points: List<V, 64>,
    edges: Edges,
    /// The bounds of the solid parts.
    pub solid: Aabb,
    /// How far any part reaches from the origin along an axis.
    pub extent: f64,
}

impl Body {
    #[inline]
    pub fn empty() -> Body {
        let (parts, points, edges) = (List::new(), List::new(), List::new());
        Body { parts, points, edges, solid: Aabb::EMPTY, extent: 0.0 }
    }

    /// Its sensors only count if it `senses`.
    #[inline(always)]
    pub fn add_actor(&mut self, store: &Store, owner: ActorView<'_>, barriers: Barriers, senses: bool) {
        for collider in owner.colliders() {
            if collider.is_enabled() && (!collider.is_sensor() || senses && store.may_hold(collider.wanted())) {
                let placed = collider.placed_at(V::ZERO);
                match placed.box_piece() {
                    Some(piece) => self.add_own(&piece, collider, barriers, senses),
                    None => self.add_pieces(&{ placed }, collider, barriers, senses),
                }
            }
        }
        self.open_seams();
    }

    #[inline(never)]
    fn add_pieces(&mut self, placed: &Placed<'_>, collider: ColliderView<'_>, barriers: Barriers, senses: bool) {
        placed.each_run(Aabb::EVERYWHERE, &mut |piece| self.add_own(piece, collider, barriers, senses));
    }

    #[inline(always)]
    fn add_own(&mut self, piece: &Piece, collider: ColliderView<'_>, barriers: Barriers, senses: bool) {
        let flags = [!collider.is_sensor(), collider.is_strict()];
        self.add(piece, Blockers::of(collider, barriers), flags, senses.then(|| collider.id()));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.parts.clear();
        self.points.clear();
        self.edges.clear();
        (self.solid, self.extent) = (Aabb::EMPTY, 0.0);
    }

    /// Makes one actor's body another's, if their colliders are alike, as most in one list are. Says whether they are.
    #[inline(always)]
    pub fn hand_over(&mut self, from: ActorView<'_>, to: ActorView<'_>) -> bool {
        let (mut parts, olds, news) = (self.parts.iter_mut().peekable(), from.colliders(), to.colliders());
        olds.len() == news.len()
            && olds.zip(news).all(|(old, new)| {
                // A box is one part, or none if it can touch nothing.
                if let Some(part) = parts.next_if(|part| part.senses == Some(old.id())) {
                    (part.senses, part.blockers.exclude) = (Some(new.id()), to.id());
                }
                old.is_same_box(new)
            })
    }

    pub fn add_shape(&mut self, placed: &Placed<'_>, blockers: Blockers) {
        placed.each_run(Aabb::EVERYWHERE, &mut |piece| self.add_solid(piece, blockers));
        self.open_seams();
    }

    #[inline]
    pub fn open_seams(&mut self) {
        if self.parts.len() > 1 {
            self.parts.iter_mut().for_each(|part| part.has_open_seams = part.is_solid);
        }
    }

    pub fn add_solid(&mut self, piece: &Piece, blockers: Blockers) {
        self.add(piece, blockers, [true, false], None);
    }

    #[inline(always)]
    fn add(&mut self, piece: &Piece, blockers: Blockers, [is_solid, is_strict]: [bool; 2], senses: Option<ColliderId>) {
        let bounds = piece.bounds();
        self.extent = max(self.extent, bounds.max.max(-bounds.min).largest());
        if is_solid {
            self.solid = self.solid.join(bounds);
        }
        let (form, half_thickness) = (Form::upright(piece.core, piece.radius), piece.core.half());
        let half_thickness = min(half_thickness.x, half_thickness.y) + piece.radius;
        self.parts.push(Part {
            form,
            edges: [0, 0],
            half_thickness,
            has_open_seams: false,
            blockers,
            is_solid,
            is_strict,
            senses,
        });
        if !piece.corners.is_empty() {
            self.give_corners(piece);
        }
    }

    /// Makes the last part a polygon.
    fn give_corners(&mut self, piece: &Piece) {
        let (core, start) = (Core { points: piece.corners, radius: piece.radius }, self.edges.len() as u32);
        add_mirrored(core, &mut self.edges);
        if let Some(part) = self.parts.last_mut() {
            (part.form, part.half_thickness) = (Form::new(piece, self.points.len()), core.half_thickness());
            piece.corners.iter().for_each(|&corner| self.points.push(corner));
            part.edges = [start, self.edges.len() as u32];
        }
    }

    /// The edges of the mirror image of a part that is not upright.
    #[inline]
    pub fn mirrored(&self, part: &Part) -> &[Edge] {
        &self.edges[part.edges[0] as usize..part.edges[1] as usize]
    }
}
