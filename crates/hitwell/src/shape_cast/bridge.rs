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

use super::body::Body;
use crate::Shape;
use crate::collide::{Gap, Line, distance_within, gap, witnesses};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, PieceRef};
use crate::sort::Sort;
use crate::store::{ActorView, Found, Store};

/// The bridges over the sides that the parts of an actor share, around its position, each with what blocks it.
pub(crate) fn bridges(store: &Store, owner: ActorView<'_>, barriers: Barriers) -> Vec<(Shape, Blockers)> {
    let mut body = Body::empty();
    body.add_actor(store, owner, barriers, false);
    let own = body.parts.len();
    body.bridge_all_seams(store.tolerance());
    let shape = |corners: &[V]| Shape::polygon(corners.iter().map(|corner| corner.round()));
    let wide = body.parts[own..].iter().filter(|part| part.form.corners(&body.points).len() > 2);
    wide.map(|part| (shape(part.form.corners(&body.points)), part.blockers)).collect()
}

impl Body {
    /// Bridges the open seams of one part.
    #[cold]
    pub fn bridge_seams(&mut self, nth: usize, tolerance: Tolerance) {
        self.parts[nth].has_open_seams = false;
        (0..self.parts.len()).for_each(|other| self.bridge_to(nth, other, tolerance));
    }

    /// Takes the parts from left to right, so that each is tried only with those that start before it ends.
    pub fn bridge_all_seams(&mut self, tolerance: Tolerance) {
        let bounds = |body: &Body, nth: u32| body.parts[nth as usize].form.bounds().padded(tolerance.base);
        let mut open = Found::new();
        (0..).zip(&self.parts).filter(|(_, part)| part.has_open_seams).for_each(|(nth, _)| open.push(nth));
        open.order_by_float(|&nth| bounds(self, nth).min.x);
        for (place, &nth) in open.iter().enumerate() {
            self.parts[nth as usize].has_open_seams = false;
            for &other in &open[place + 1..] {
                if bounds(self, other).min.x > bounds(self, nth).max.x {
                    break;
                }
                self.bridge_to(nth as usize, other as usize, tolerance);
            }
        }
    }

    /// Adds a bridge from a part to another whose seams are open, if the same things block both.
    fn bridge_to(&mut self, nth: usize, other: usize, tolerance: Tolerance) {
        let (a, b, slack) = (&self.parts[nth], &self.parts[other], Tolerance::SETTLED * tolerance.base);
        if b.has_open_seams && b.form.bounds().meets(a.form.bounds().padded(slack)) && a.blockers == b.blockers {
            let [one, two] = &mut [[V::ZERO; 4]; 2];
            let (one, two) = (a.form.to_core(&self.points, one), b.form.to_core(&self.points, two));
            if let Some(corners) = over_a_side(one, two, slack) {
                self.add_solid(&PieceRef::new(Aabb::of(corners), &corners, 0.0, 0), a.blockers);
            } else if min(a.half_thickness, b.half_thickness) > slack
                && let Some(ends) = through_a_point(one, two, slack, &|at| self.are_joined([nth, other], at, slack))
            {
                self.add_solid(&PieceRef::new(Aabb::of(ends), &ends, 0.0, 0), a.blockers);
            }
        }
    }

    /// Whether each of two parts goes on into some third one at a point. The search starts between them, where a grid
    /// has that.
    fn are_joined(&self, pair: [usize; 2], at: V, slack: f64) -> bool {
        let first = pair[0].min(pair[1]);
        pair.iter().all(|&nth| {
            (first..self.parts.len()).chain(0..first).filter(|third| !pair.contains(third)).any(|third| {
                let (third, [one, two]) = (&self.parts[third], &mut [[V::ZERO; 4]; 2]);
                third.is_solid && third.form.bounds().padded(slack).meets(Aabb { min: at, max: at }) && {
                    let (a, b) =
                        (self.parts[nth].form.to_core(&self.points, one), third.form.to_core(&self.points, two));
                    distance_within(b, Core::point(&at), slack).is_some()
                        && (over_a_side(a, b, slack).is_some() || gap(a, b, V::UP).distance < -slack)
                }
            })
        })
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
