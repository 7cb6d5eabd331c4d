//! A wall of no thickness could slip down a seam between two parts of the body, and be deep in neither. So a body that
//! comes near one gains a part that lies across each seam, wholly inside those two. Where they share just a point, it
//! is a line through that.
//!
//! ```text
//!   +-------+-------+     +---+
//!   |     / : \     |     | \ |
//!   |  a |  :  | b  |     +---+---+
//!   |     \ : /     |         | \ |
//!   +-------+-------+         +---+
//! ```

use super::body::{Body, Part};
use crate::collide::{Gap, Line, distance_within, gap, separating_axis, witnesses};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Convex, Core, Piece};
use crate::sort::Sort;
use crate::store::{ActorView, Found, Store};

/// The bridges between those parts of an actor that meet a box, each with what blocks it. Both are around its position.
pub(crate) fn bridges(store: &Store, owner: ActorView<'_>, barriers: Barriers, near: Aabb) -> Vec<(Convex, Blockers)> {
    let mut body = Body::empty();
    body.add_actor(store, owner, barriers, false);
    bridges_of(store, &mut body, near)
}

/// All the bridges of an actor whose grids are taken cell by cell, as a push-out takes them.
pub(crate) fn bridges_by_cell(store: &Store, owner: ActorView<'_>, barriers: Barriers) -> Vec<(Convex, Blockers)> {
    let mut body = Body::empty();
    for solid in owner.colliders().filter(|collider| collider.is_solid()) {
        let blockers = Blockers::of(solid, barriers);
        solid.placed_at(V::ZERO).each_piece(Aabb::EVERYWHERE, &mut |piece| body.add_solid(piece, blockers));
    }
    body.open_seams();
    bridges_of(store, &mut body, Aabb::EVERYWHERE)
}

fn bridges_of(store: &Store, body: &mut Body, near: Aabb) -> Vec<(Convex, Blockers)> {
    let (own, near) = (body.parts.len(), near.padded(store.tolerance().base));
    body.parts.iter_mut().for_each(|part| part.has_open_seams &= part.form.bounds().meets(near));
    body.bridge_all_seams(store.tolerance());
    body.parts[own..].iter().map(|part| (part.form.convex(&body.points), part.blockers)).collect()
}

impl Body {
    /// Bridges the open seams of one part.
    #[cold]
    pub fn bridge_seams(&mut self, nth: usize, tolerance: Tolerance) {
        self.bridge_among(nth, &mut (0..self.parts.len() as u32), tolerance);
    }

    /// Takes the parts from left to right, so that each is tried only with those that it overlaps along x.
    pub fn bridge_all_seams(&mut self, tolerance: Tolerance) {
        if !self.parts.iter().any(|part| part.has_open_seams) {
            return;
        }
        let bounds = |body: &Body, nth: u32| body.parts[nth as usize].form.bounds().padded(tolerance.base);
        let (mut order, mut behind) = ((0..self.parts.len() as u32).collect::<Found>(), Found::new());
        order.order_by_float(|&nth| bounds(self, nth).min.x);
        for (place, &nth) in order.iter().enumerate() {
            let own = bounds(self, nth);
            behind.edit().retain(|other| bounds(self, *other).max.x >= own.min.x);
            let ahead = &order[place + 1..];
            let ahead = &ahead[..ahead.partition_point(|&other| bounds(self, other).min.x <= own.max.x)];
            if self.parts[nth as usize].has_open_seams {
                self.bridge_among(nth as usize, &mut behind.iter().chain(ahead).copied(), tolerance);
            }
            behind.push(nth);
        }
    }

    /// Adds a bridge from a part to each of these whose seams are open, if the same things block both.
    fn bridge_among(&mut self, nth: usize, others: &mut dyn Iterator<Item = u32>, tolerance: Tolerance) {
        self.parts[nth].has_open_seams = false;
        let (a, slack) = (self.parts[nth], Tolerance::SETTLED * tolerance.base);
        let around = a.form.bounds().padded(slack);
        let is_near = |b: &Part| b.form.bounds().meets(around) && b.is_solid && a.blockers == b.blockers;
        let near: Found =
            others.filter(|&other| other as usize != nth && is_near(&self.parts[other as usize])).collect();
        for &other in &near {
            let (b, [one, two]) = (self.parts[other as usize], &mut [[V::ZERO; 4]; 2]);
            if !b.has_open_seams {
                continue;
            }
            let pair = [a.form.to_core(&self.points, one), b.form.to_core(&self.points, two)];
            let goes_on = |core, at| near.iter().any(|&third| third != other && self.joins(third, core, at, slack));
            if let Some(corners) = over_a_side(pair[0], pair[1], slack) {
                self.add_solid(&Piece::new(Aabb::of(corners), &corners, 0.0, 0), a.blockers);
            } else if min(a.half_thickness, b.half_thickness) > slack
                && let Some(ends) =
                    through_a_point(pair[0], pair[1], slack, &|at| pair.iter().all(|&core| goes_on(core, at)))
            {
                self.add_solid(&Piece::new(Aabb::of(ends), &ends, 0.0, 0), a.blockers);
            }
        }
    }

    /// Whether a part is at a point, and overlaps a piece or shares a side with it.
    fn joins(&self, nth: u32, piece: Core<'_>, at: V, slack: f64) -> bool {
        let spare = &mut [V::ZERO; 4];
        let own = self.parts[nth as usize].form.to_core(&self.points, spare);
        distance_within(own, Core::point(&at), slack).is_some()
            && (over_a_side(piece, own, slack).is_some() || gap(piece, own, V::UP).distance < -slack)
    }
}

/// The corners of the bridge between two pieces, if they share more than `slack` of a side, to within that.
fn over_a_side(a: Core<'_>, b: Core<'_>, slack: f64) -> Option<[V; 6]> {
    a.sides().filter(|&(from, to)| (to - from).length() > slack).find_map(|(from, to)| {
        let length = (to - from).length();
        let along = (to - from) / length;
        let (out, from) = (-along.perp(), from - along.perp() * a.radius);
        let on_side = b.points.iter().filter(|&&point| ((point - from).dot(out) - b.radius).abs() <= slack);
        let places = on_side.map(|&point| (point - from).dot(along));
        let (start, end) = (max(places.clone().reduce(min)?, 0.0), min(places.reduce(max)?, length));
        // Its ends are as blunt as the pieces allow.
        let wing = |core: Core<'_>, way: V| {
            let inset = min((end - start) * 0.25, core.half_thickness());
            let feet = [start + inset, end - inset].map(|place| from + along * place);
            let height = feet.iter().map(|&foot| depth(core, foot, way)).fold(inset, min);
            (height > slack).then(|| feet.map(|foot| foot + way * height))
        };
        let ([a0, a1], [b0, b1]) = (wing(a, -out)?, wing(b, out)?);
        Some([from + along * start, b0, b1, from + along * end, a1, a0])
    })
}

/// The ends of the bridge between two pieces that touch, if a straight line goes from one into the other there.
/// There is none where other pieces join them: it is not needed, and would be felt in their inner corner.
fn through_a_point(a: Core<'_>, b: Core<'_>, slack: f64, are_joined: &dyn Fn(V) -> bool) -> Option<[V; 2]> {
    let Gap { distance, normal } = gap(a, b, V::UP);
    // Between cores that only rounding parts, the shortest step may point any way.
    let cores_touch = distance + a.radius + b.radius <= slack;
    let normal = if cores_touch { separating_axis(a, b, f64::INFINITY).normal } else { normal };
    let from = (distance.abs() <= slack).then(|| witnesses(b, a, V::ZERO, normal, slack).0);
    let from = from.filter(|&at| !are_joined(at))?;
    let middle =
        |core: Core<'_>| core.points.iter().fold(V::ZERO, |sum, &point| sum + point) / core.points.len() as f64;
    // Their middles give the line that is deepest in both. If the only one runs along a side, it meets a corner.
    let corners = b.points.iter().map(|&corner| corner - from).chain(a.points.iter().map(|&corner| from - corner));
    let ways = [middle(b) - from, from - middle(a), -normal].into_iter().chain(corners);
    ways.filter(|way| way.length() > slack).find_map(|way| {
        let (line, margin) = (Line { from, way: way / way.length() }, slack * Tolerance::GRAZE);
        let ends = [line.span(a, margin)?.enter * 0.5, line.span(b, margin)?.leave * 0.5];
        (min(-ends[0], ends[1]) > slack).then(|| ends.map(|end| line.at(end)))
    })
}

/// How far a piece goes on along a unit vector, from a point on its surface.
fn depth(core: Core<'_>, from: V, way: V) -> f64 {
    let exits = core.sides().filter(|&(a, b)| way.cross(b - a) > Tolerance::ASKEW * (b - a).length());
    exits.map(|(a, b)| (a - from).cross(b - a) / way.cross(b - a)).reduce(min).unwrap_or(0.0)
}
