//! Keeps seams from letting a ray through, and from giving it a normal.

use super::Ray;
use super::crossing::Crossing;
use crate::collide::{Gap, distance_within, gap, nearest_on_segment, one_way};
use crate::math::{Aabb, Both, Tolerance, V, max};
use crate::shape::{Convex, Core, PieceKey};
use crate::sort::Sort;

/// The grazes that become hits because something is on the ray's other side there. Leaves `grazes` sorted.
pub(super) fn pinches(grazes: &mut [Crossing]) -> Vec<Crossing> {
    grazes.order_by(Crossing::order);
    let mut pinches = Vec::new();
    // For each side: how far the solid on that side goes, and the graze that last began there.
    let mut held: [(f64, Option<&Crossing>); 2] = [(f64::NEG_INFINITY, None); 2];
    let mut along = f64::NEG_INFINITY;
    for graze in &*grazes {
        let is_on = |end: f64| end >= graze.enter - graze.tol;
        let Some(side) = graze.sides.0.iter().position(|&reaches| reaches) else {
            // A piece that lies along the ray carries on whatever it joins, as the middle of a Z does.
            along = max(along, graze.leave);
            held.iter_mut().filter(|(end, _)| is_on(*end)).for_each(|(end, _)| *end = max(*end, along));
            continue;
        };
        if is_on(held[1 - side].0) {
            let twin = held[1 - side].1.filter(|twin| is_on(twin.enter));
            pinches.extend(twin.into_iter().chain([graze]).map(|&one| Crossing { is_clean: false, ..one }));
        }
        held[side] = (max(max(held[side].0, along), graze.leave), Some(graze));
    }
    pinches
}

/// A piece near a hit.
struct Nearby {
    /// The index of its collider, and which piece of that it is.
    name: (u32, PieceKey),
    cell: Option<[u32; 2]>,
    convex: Convex,
    /// Its own up, if it is one-way.
    one_way: Option<V>,
}

/// A face near a hit.
struct Face<'a> {
    piece: &'a Nearby,
    normal: V,
    /// Two points on it, a little to either side of the hit.
    samples: [V; 2],
}

impl Ray<'_> {
    /// The hit with the normal of a face that is open to the air there, in case its own is buried in a neighbour.
    pub(super) fn on_true_surface(&self, hit: &Crossing, grazes: &[Crossing], may_switch: bool) -> Crossing {
        let (point, tol) = (self.line.at(hit.enter), hit.tol);
        let near = Aabb::around(point, V::splat(tol * Tolerance::NEARBY));
        let is_own = |piece: &Nearby| piece.name == (hit.collider, hit.piece);
        let mut pieces = Vec::new();
        let sees = |collider| self.filter.sees(collider);
        self.store.pieces_near(near, 0.0, (self.filter.wanted(), &sees), &mut |collider, piece| {
            let (name, one_way) = ((collider.id().index, piece.key()), collider.one_way_up(piece.one_way));
            pieces.push(Nearby { name, cell: piece.cell, convex: piece.convex(), one_way });
            false
        });
        // A one-way piece hides no face of a solid.
        let is_one_way = pieces.iter().any(|piece| is_own(piece) && piece.one_way.is_some());
        pieces.retain(|piece| is_one_way || piece.one_way.is_none());
        let Some(own) = pieces.iter().find(|piece| is_own(piece)) else { return *hit };

        let mut faces = Vec::new();
        pieces.iter().for_each(|piece| add_faces_near(piece, point, tol, &mut faces));
        faces.retain(|&Face { piece, normal, .. }| {
            normal.dot(self.line.way) < 0.0 && piece.one_way.is_none_or(|up| one_way::blocks(up, normal))
        });
        let is_entry = |face: &Face| is_own(face.piece) && is_same(face.normal, hit.normal);
        let ownership = |face: &Face| (!is_entry(face), !is_own(face.piece));
        faces.order_by(|a, b| {
            let facing = a.normal.dot(self.line.way).total_cmp(&b.normal.dot(self.line.way));
            ownership(a).cmp(&ownership(b)).then(facing).then(a.piece.name.cmp(&b.piece.name))
        });
        let is_air = |at: V| {
            pieces.iter().all(|it| distance_within(Core::point(&at), it.convex.core(), tol * Tolerance::HAIR).is_none())
        };
        let Some(face) = faces
            .iter()
            .find(|face| face.samples.iter().any(|&at| is_air(at + face.normal * (tol * Tolerance::GRAZE))))
        else {
            // With no air nearby, a ray that has only just started is on a seam, and so inside. But each tile of a
            // one-way stack has a top.
            let has_just_started = hit.enter <= tol || hit.enter <= tol * Tolerance::NEARBY && !is_air(self.line.from);
            return if has_just_started && !is_one_way {
                Crossing { enter: 0.0, normal: -self.line.way, on_face: None, is_inside: true, ..*hit }
            } else {
                self.mouth_of_seam(hit, own, grazes).map_or(*hit, |it| self.on_true_surface(&it, grazes, may_switch))
            };
        };
        if is_entry(face) {
            return *hit;
        }
        let mut found = Crossing { normal: face.normal, on_face: None, ..*hit };
        if may_switch || face.piece.name.0 == hit.collider {
            (found.collider, found.cell) = (face.piece.name.0, face.piece.cell);
        }
        self.backed_up(found, face.samples[0], grazes, may_switch)
    }

    /// A ray that is almost in line with a seam runs down it for a while, before it enters the piece on one side. This
    /// moves the hit back to where it first had that piece on one side and something on the other.
    fn mouth_of_seam(&self, hit: &Crossing, piece: &Nearby, grazes: &[Crossing]) -> Option<Crossing> {
        let beside = max(self.line.span(piece.convex.core(), hit.tol * Tolerance::TOUCH)?.enter, 0.0);
        let far_side = usize::from(self.line.way.cross(hit.normal) > 0.0);
        let across = grazes.iter().find(|graze| graze.sides.0[far_side] && graze.leave >= beside - hit.tol)?;
        let enter = max(beside, across.enter);
        (enter < hit.enter - hit.tol).then_some(Crossing { enter, on_face: None, ..*hit })
    }

    /// A shallow ray crosses a surface well before it is deep in anything. This moves the hit back to that place.
    fn backed_up(&self, hit: Crossing, on_face: V, grazes: &[Crossing], may_switch: bool) -> Crossing {
        let enter = (on_face - self.line.from).dot(hit.normal) / self.line.way.dot(hit.normal);
        let before = &grazes[..grazes.partition_point(|graze| graze.enter <= enter)];
        let spans_it = |graze: &&Crossing| graze.leave >= hit.enter - hit.tol && is_same(graze.normal, hit.normal);
        let owner =
            before.iter().rev().take(8).filter(|graze| may_switch || graze.collider == hit.collider).find(spans_it);
        match owner.filter(|_| (0.0..=hit.enter).contains(&enter)) {
            Some(owner) => Crossing { enter, on_face: Some(on_face), normal: hit.normal, ..*owner },
            None => hit,
        }
    }
}

fn is_same(a: V, b: V) -> bool {
    (a - b).largest() <= Tolerance::PARALLEL
}

fn add_faces_near<'a>(piece: &'a Nearby, point: V, tol: f64, faces: &mut Vec<Face<'a>>) {
    let (core, reach, step) = (piece.convex.core(), tol * Tolerance::CORNER, tol * Tolerance::NEARBY * 0.5);
    if core.radius > 0.0 {
        let Gap { distance, normal } = gap(Core::point(&point), core, V::UP);
        if distance.abs() <= reach {
            faces.push(Face { piece, normal, samples: [point - normal * distance; 2] });
        }
        return;
    }
    for (a, b) in core.sides().filter(|(a, b)| a != b) {
        let (foot, way) = (nearest_on_segment(a, b, point), (b - a) / (b - a).length());
        if (foot - point).length() <= reach {
            // Near its end even a seam is open to the air.
            let sample = |end: V, way: V| ((end - foot).length() >= 2.0 * step).then_some(foot + way * step);
            let (back, on) = (sample(a, -way), sample(b, way));
            let samples = [back.or(on), on.or(back)].both(|sample| sample.unwrap_or((a + b) * 0.5));
            faces.push(Face { piece, normal: -way.perp(), samples });
        }
    }
}
