//! The true surfaces that the body is against. Pieces that abut have faces and corners at the seam, but those are
//! buried in a neighbour, and must never be felt or reported.

use super::obstacle::Obstacle;
use super::{Caster, Key};
use crate::Hit;
use crate::collide::{Edge, Gap};
use crate::math::{Both, Tolerance, V, max, min};
use crate::sort::Sort;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub key: Key,
    pub normal: V,
    /// How far the body is from it. Negative if it has sunk in.
    pub gap: f64,
    /// If it is flat: how far it goes on against `normal.perp()`, and with it.
    pub span: Option<[f64; 2]>,
    /// The radius of the body's path round it, if it is not flat.
    pub radius: f64,
}

impl Surface {
    /// How far it stays flat for a body that follows it in this direction.
    #[inline]
    pub fn reach(&self, way: V) -> f64 {
        self.span.map_or(0.0, |span| max(span[usize::from(way.dot(self.normal.perp()) > 0.0)], 0.0))
    }

    /// Whether it is a flat face that is level or plumb, on which a rest can be exact.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.span.is_some() && (self.normal.x == 0.0 || self.normal.y == 0.0)
    }

    /// Whether it is flat, and goes on for at least this much either way.
    #[inline]
    pub(super) fn is_wider_than(&self, margin: f64) -> bool {
        self.span.is_some_and(|[back, ahead]| min(back, ahead) > margin)
    }
}

/// What the body is against at one position.
pub(crate) struct Contacts {
    /// In the order of their keys.
    pub surfaces: SmallVec<[Surface; 6]>,
    /// The piece that it is deepest in, or else nearest to. The distance is infinite if it touches none.
    pub deepest: Gap,
}

impl Contacts {
    #[inline]
    pub fn none() -> Contacts {
        Contacts { surfaces: SmallVec::new(), deepest: Gap { distance: f64::INFINITY, normal: V::ZERO } }
    }

    #[inline(always)]
    fn add(&mut self, surface: Surface) {
        self.surfaces.push(surface);
        if let surfaces @ [_, _, ..] = &mut self.surfaces[..] {
            let place = surfaces[..surfaces.len() - 1].partition_point(|other| other.key <= surface.key);
            surfaces[place..].rotate_right(1);
        }
    }

    #[inline]
    pub fn depth(&self) -> f64 {
        -self.deepest.distance
    }
}

impl Caster<'_> {
    /// Finds the surfaces that would block the body at this position.
    pub fn contacts(&mut self, at: V, contacts: &mut Contacts) {
        self.measure(at);
        contacts.surfaces.clear();
        contacts.deepest.distance = f64::INFINITY;
        let mut deepest = None::<&Obstacle>;
        for obstacle in self.obstacles.list.iter().filter(|obstacle| obstacle.is_touched()) {
            let surface = self.surface(obstacle, at, obstacle.gap);
            let holds = |normal: V| obstacle.one_way.is_none() || self.holds(obstacle, at, normal);
            if !self.is_there(obstacle, at) {
                continue;
            }
            if deepest.is_none_or(|old| (obstacle.gap.distance, obstacle.key) < (old.gap.distance, old.key))
                && holds(surface.normal)
            {
                (deepest, contacts.deepest) = (Some(obstacle), obstacle.gap);
            }
            if !(obstacle.is_round() || surface.is_wider_than(Tolerance::CORNER * obstacle.tol)) {
                self.add_faces(obstacle, at, contacts);
            } else if !self.is_hidden(&surface, obstacle, at) && holds(surface.normal) {
                contacts.add(surface);
            }
        }
    }

    /// Adds the true faces of an obstacle whose sharp corner the body is at.
    #[inline(never)]
    fn add_faces(&self, obstacle: &Obstacle, at: V, contacts: &mut Contacts) {
        let is_true = |face: &Surface| self.presses(obstacle, at, face) && !self.is_buried(face, at);
        let holds = |face: &Surface| obstacle.one_way.is_none() || self.holds(obstacle, at, face.normal);
        self.faces_at(obstacle, at).filter(is_true).filter(holds).for_each(|face| contacts.add(face));
    }

    /// Of the pieces that share a face that the body is at, the nearest to the middle of the body, if that is another. So left and right are
    /// mirror images.
    #[inline]
    pub fn named(&mut self, surface: &Surface, at: V) -> Option<Surface> {
        self.measure(at);
        let inset = |surface: &Surface| surface.span.map_or(f64::NEG_INFINITY, |[back, ahead]| min(back, ahead));
        let (mut best, mut most) = (None, inset(surface));
        for obstacle in self.obstacles.list.iter().filter(|_| self.obstacles.list.len() > 1) {
            let is_level = obstacle.gap.normal.dot(surface.normal) >= 1.0 - Tolerance::ALIKE;
            if is_level & (obstacle.gap.distance.abs() <= Tolerance::TOUCH * obstacle.tol)
                && obstacle.key != surface.key
            {
                let other = self.surface(obstacle, at, obstacle.gap);
                let holds = || !self.is_passing(other.key, at) && self.holds(obstacle, at, other.normal);
                if inset(&other) > most && (obstacle.one_way.is_none() || holds()) {
                    (best, most) = (Some(other), inset(&other));
                }
            }
        }
        best
    }

    /// The solids that the body is inside, not merely touching, by handle, as hits that face back along `by`.
    pub fn hits_from_inside(&mut self, at: V, by: V) -> SmallVec<[Hit; 5]> {
        self.cover_point(at);
        let mut hits = SmallVec::<[Hit; 5]>::new();
        self.obstacles.list.order_by_key(|obstacle| obstacle.key);
        for obstacle in self.obstacles.list.iter().filter(|obstacle| obstacle.one_way.is_none()) {
            let (key, gap) = (obstacle.key, self.obstacles.gap(obstacle, at));
            let is_inside = gap.distance < -obstacle.tol || self.is_in_seam(obstacle, gap, at);
            if is_inside && hits.last().is_none_or(|last| last.collider() != key.collider) {
                let normal = if by.length() > 0.0 { -by / by.length() } else { gap.normal };
                let point = self.obstacles.point(&self.body, obstacle, at, gap.normal);
                hits.push(Hit::new(self.view.store, key.collider.index, self.cell_at(key, point), point, normal, 0.0));
            }
        }
        hits
    }

    /// Whether a thin part, which is never deep in either side of a seam, cannot get out of one without entering the
    /// other.
    fn is_in_seam(&self, obstacle: &Obstacle, gap: Gap, at: V) -> bool {
        let out = at + gap.normal * (Tolerance::CORNER * obstacle.tol);
        let is_far_side = |other: &Obstacle| {
            let there = self.obstacles.gap(other, out);
            other.one_way.is_none() && there.distance < -Tolerance::CORNER * other.tol
        };
        gap.distance < -Tolerance::GRAZE * obstacle.tol && self.obstacles.list.iter().any(is_far_side)
    }

    /// Whether an obstacle is anything but a one-way piece that the body is passing through.
    #[inline]
    fn is_there(&self, obstacle: &Obstacle, at: V) -> bool {
        obstacle.one_way.is_none() || !self.is_passing(obstacle.key, at)
    }

    #[inline(always)]
    pub(super) fn surface(&self, obstacle: &Obstacle, at: V, Gap { distance, normal }: Gap) -> Surface {
        let curve = Surface { key: obstacle.key, normal, gap: distance, span: None, radius: obstacle.radius };
        self.obstacles.face(obstacle, normal).map_or(curve, |face| flat(obstacle, &face, at))
    }

    /// Whether a curve stays behind a nearer surface, as the next tile's corner does for a ball that rolls toward it.
    #[inline(always)]
    pub(super) fn is_hidden(&self, surface: &Surface, obstacle: &Obstacle, at: V) -> bool {
        let Surface { normal, gap, radius, span: None, .. } = *surface else { return false };
        let hides = move |nearer: Gap| {
            let (alike, lead) = (nearer.normal.dot(normal), gap - nearer.distance);
            let height = radius * (1.0 - alike) - lead;
            // A curve as tight as the tolerance is within reach while its normal is still far from the floor's.
            let is_level = obstacle.is_round() && height + gap * (1.0 - alike) <= Tolerance::LEVEL * obstacle.tol;
            lead > 0.0 && ((alike > 0.5 && height <= Tolerance::GRAZE * obstacle.tol) || (alike > 0.0 && is_level))
        };
        self.obstacles.list.iter().any(|other| other.is_touched() && hides(other.gap) && self.is_there(other, at))
    }

    /// The faces of an obstacle that pass through this position, give or take the tolerance.
    pub(super) fn faces_at(&self, obstacle: &Obstacle, at: V) -> impl Iterator<Item = Surface> {
        let faces = self.obstacles.hull(obstacle).faces().map(move |face| flat(obstacle, &face, at));
        faces.filter(|face| face.gap.abs() <= obstacle.tol && face.is_wider_than(-obstacle.tol))
    }

    /// Whether a face would stop the body going at it level or plumb. A corner that only meets a corner would not.
    fn presses(&self, obstacle: &Obstacle, at: V, face: &Surface) -> bool {
        let (hull, deep) = (self.obstacles.hull(obstacle), obstacle.radius - Tolerance::GRAZE * obstacle.tol);
        let ways = [self.up.perp(), self.up].both(|axis| axis * -axis.dot(face.normal).signum());
        ways.into_iter().any(|way| way.dot(face.normal) < -Tolerance::PARALLEL && hull.enter(at, way, deep).is_some())
    }

    /// Whether a face, a little way in from the corner that the body is at, lies inside a neighbour.
    pub(super) fn is_buried(&self, face: &Surface, at: V) -> bool {
        let Some([back, ahead]) = face.span else { return false };
        self.obstacles.list.iter().filter(|other| other.key != face.key).any(|other| {
            let most = Tolerance::PROBE * other.tol;
            let inward = max(min((ahead - back) * 0.5, most), -most);
            let probe = at - face.normal * face.gap + face.normal.perp() * inward;
            self.obstacles.gap(other, probe).distance < -Tolerance::GRAZE * other.tol
                && self.obstacles.gap(other, at).distance <= Tolerance::CORNER * other.tol
                && self.is_there(other, at)
        })
    }
}

#[inline]
fn flat(obstacle: &Obstacle, face: &Edge, at: V) -> Surface {
    let (height, along) = face.locate(at);
    let span = Some([along, face.length - along]);
    Surface { key: obstacle.key, normal: face.normal, gap: height - obstacle.radius, span, radius: obstacle.radius }
}
