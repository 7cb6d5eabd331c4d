//! The true surfaces that the body is against. Pieces that abut have faces and corners at the seam, but those are
//! buried in a neighbour, and must never be felt or reported.

use super::obstacle::Obstacle;
use super::{Caster, Hits, Key};
use crate::collide::{Entry, Gap, one_way};
use crate::list::List;
use crate::math::{Both, Tolerance, V, max, min};
use crate::sort::Sort;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub key: Key,
    pub normal: V,
    /// How far the body is from it. Negative if it has sunk in.
    pub gap: f64,
    /// How far the face runs along `-normal.perp()` and along `normal.perp()`. For a curve: about 0, and minus infinity.
    pub(super) span: [f64; 2],
    /// The radius of the body's path round it, if it is not flat.
    pub radius: f64,
}

impl Surface {
    /// How far it stays flat for a body that follows it in this direction.
    #[inline]
    pub fn reach(&self, way: V) -> f64 {
        max(if way.dot(self.normal.perp()) > 0.0 { self.span[1] } else { self.span[0] }, 0.0)
    }

    /// Whether it is a flat face that is level or plumb, on which a rest can be exact.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.is_flat() && (self.normal.x == 0.0 || self.normal.y == 0.0)
    }

    #[inline]
    pub fn is_flat(&self) -> bool {
        self.span[1] > f64::NEG_INFINITY
    }

    /// How far it stays flat both ways. It is negative past the end of a face, and minus infinity on a curve.
    #[inline]
    pub fn inset(&self) -> f64 {
        min(self.span[0], self.span[1])
    }
}

/// What the body is against at one position.
pub(crate) struct Contacts {
    /// In the order of their keys.
    pub surfaces: List<Surface, 6>,
    /// The piece that it is deepest in, or else nearest to. The distance is infinite if it touches none.
    pub deepest: Gap,
}

impl Contacts {
    const NOTHING: Gap = Gap { distance: f64::INFINITY, normal: V::ZERO };

    #[inline]
    pub fn none() -> Contacts {
        Contacts { surfaces: List::new(), deepest: Contacts::NOTHING }
    }

    #[inline(always)]
    fn add(&mut self, surface: Surface) {
        self.surfaces.push(surface);
        if self.surfaces.len() > 1 {
            self.put_last_in_order();
        }
    }

    #[cold]
    fn put_last_in_order(&mut self) {
        if let [earlier @ .., last] = &self.surfaces[..] {
            let place = earlier.partition_point(|other| other.key <= last.key);
            self.surfaces[place..].rotate_right(1);
        }
    }

    #[inline]
    pub fn depth(&self) -> f64 {
        -self.deepest.distance
    }
}

/// Faces that lie in a neighbour or meet the body only corner to corner, each with its obstacle.
type Buried<'o> = List<(Surface, &'o Obstacle), 4>;

fn least_distance(obstacles: &[Obstacle]) -> f64 {
    obstacles.iter().fold(f64::INFINITY, |least, obstacle| min(obstacle.distance, least))
}

impl Caster<'_> {
    /// Finds the surfaces that would block the body at this position.
    pub fn contacts(&mut self, at: V, contacts: &mut Contacts) {
        self.measure(at);
        contacts.surfaces.clear();
        let (list, mut deepest, mut is_at_corner) = (&self.obstacles.list[..], None::<&Obstacle>, false);
        let mut least = None;
        for obstacle in list {
            if !obstacle.is_touched() {
                continue;
            }
            let is_sure = obstacle.is_sure(&obstacle.surface());
            is_at_corner |= !is_sure;
            if !self.is_felt(obstacle, at) {
                continue;
            }
            if deepest.is_none_or(|old| (obstacle.distance, &obstacle.key) < (old.distance, &old.key)) {
                deepest = Some(obstacle);
            }
            let mut is_nearest = || obstacle.distance == *least.get_or_insert_with(|| least_distance(list));
            if is_sure && (list.len() == 1 || is_nearest() || !self.is_hidden(&obstacle.surface(), obstacle, at)) {
                contacts.add(obstacle.surface());
            }
        }
        if is_at_corner {
            self.add_faces(at, contacts);
        }
        contacts.deepest = deepest.map_or(Contacts::NOTHING, Obstacle::gap);
    }

    /// Adds the true faces of the obstacles whose sharp corners the body is at.
    #[inline(never)]
    fn add_faces(&self, at: V, contacts: &mut Contacts) {
        let is_at_corner = |it: &&Obstacle| it.is_touched() && !it.is_sure(&it.surface()) && self.is_there(it, at);
        let mut buried = Buried::new();
        for obstacle in self.obstacles.list.iter().filter(is_at_corner) {
            let holds = |face: &Surface| obstacle.one_way.is_none() || self.holds(obstacle, at, face.normal);
            for face in self.faces_at(obstacle, at).filter(holds) {
                let is_true = self.presses(at, &face) && !self.is_buried(&face, obstacle, at);
                if is_true { contacts.add(face) } else { buried.push((face, obstacle)) }
            }
        }
        if !buried.is_empty() {
            self.add_unreplaced(&buried, at, contacts);
        }
    }

    /// Adds those buried faces that would stop the body on a way that the true surfaces leave open, as at the bottom of
    /// a gap that it just fits, or on the corner of a ledge that a steep slope leads into.
    fn add_unreplaced(&self, buried: &Buried<'_>, at: V, contacts: &mut Contacts) {
        let normals: List<V, 6> = contacts.surfaces.iter().map(|surface| surface.normal).collect();
        let is_barred = |way: V, normal: V| way.dot(normal) < -Tolerance::PARALLEL;
        // Corner to corner only a top counts, and only if the body cannot fall straight past it.
        let counts =
            |face: &Surface| self.presses(at, face) || one_way::blocks(self.up, face.normal) && self.is_held_up(at);
        for &(face, obstacle) in buried {
            let (hull, deep) = (self.obstacles.hull(obstacle), obstacle.radius - Tolerance::BRUSH * obstacle.tol);
            let ways = normals.iter().flat_map(|normal| [normal.perp(), -normal.perp()]).chain([-face.normal]);
            let open = ways.filter(|&way| is_barred(way, face.normal) && !normals.iter().any(|&it| is_barred(way, it)));
            let mut entries = open.filter_map(|way| hull.enter(at, way, deep));
            // At its very corner, a one-way top holds a body that comes in through the side.
            let holds = |normal: V| obstacle.faces_out(normal) || !self.is_buried(&face, obstacle, at);
            if entries.any(|it| it.distance <= Tolerance::PROBE * obstacle.tol && holds(it.normal)) && counts(&face) {
                contacts.add(face);
            }
        }
    }

    /// Whether something that the body touches would stop it going straight down. The lower end of a slope would not.
    fn is_held_up(&self, at: V) -> bool {
        self.obstacles.list.iter().filter(|it| it.is_touched() && self.is_there(it, at)).any(|it| {
            let entry = self.sinks(it, at, -self.up);
            entry.is_some_and(|entry| entry.distance <= Tolerance::PROBE * it.tol && it.faces_out(entry.normal))
        })
    }

    /// Which of the pieces that share a face to report: the one that the body is most squarely on, so that left and right
    /// are mirror images. `None` stands for `surface` itself.
    #[inline(always)]
    pub fn reported(&mut self, surface: &Surface, at: V) -> Option<Surface> {
        self.measure(at);
        if self.obstacles.list.len() > 1 { self.reported_among_several(surface, at) } else { None }
    }

    fn reported_among_several(&self, surface: &Surface, at: V) -> Option<Surface> {
        let (mut best, mut most) = (None::<&Obstacle>, surface.inset());
        for obstacle in &self.obstacles.list {
            let (inset, normal) = (obstacle.surface().inset(), obstacle.tangent.normal);
            if (inset > most || inset == most && best.is_some_and(|best| obstacle.key < best.key))
                && obstacle.distance.abs() <= Tolerance::TOUCH * obstacle.tol
                && normal.dot(surface.normal) >= 1.0 - Tolerance::ALIKE
                && obstacle.key != surface.key
                && self.is_felt(obstacle, at)
            {
                (best, most) = (Some(obstacle), inset);
            }
        }
        best.map(Obstacle::surface)
    }

    /// The solids that the body is inside, not merely touching, by handle, as hits that face back along `by`.
    pub fn hits_from_inside(&mut self, at: V, by: V) -> Hits {
        self.cover_point(at);
        let mut hits = Hits::new();
        self.obstacles.list.order_by_key(|obstacle| obstacle.key);
        for obstacle in self.obstacles.list.iter().filter(|obstacle| obstacle.one_way.is_none()) {
            let (key, gap) = (obstacle.key, self.obstacles.gap(obstacle, at));
            let is_inside = gap.distance < -obstacle.tol || self.is_in_seam(obstacle, gap, at);
            if is_inside && hits.last().is_none_or(|last| last.collider() != key.collider) {
                let normal = if by.length() > 0.0 { -by / by.length() } else { gap.normal };
                let point = self.obstacles.point(&self.body, obstacle, at, gap.normal);
                hits.push(self.hit_at(&key, point, normal, 0.0));
            }
        }
        hits
    }

    /// Whether a thin part, which is never deep in either side of a seam, has solids all around it. Other seams may
    /// meet this one here, so the steps are at an odd angle, which none of those is likely to have.
    fn is_in_seam(&self, obstacle: &Obstacle, gap: Gap, at: V) -> bool {
        let out = gap.normal * (Tolerance::CORNER * obstacle.tol);
        let is_barred = |step: V| {
            let mut solids = self.obstacles.list.iter().filter(|other| other.one_way.is_none());
            solids.any(|other| self.obstacles.gap(other, at + step).distance < -Tolerance::CORNER * other.tol)
        };
        let step = out * 2.0 + out.perp() * 0.8;
        gap.distance < -Tolerance::GRAZE * obstacle.tol
            && [step, step.perp()].into_iter().all(|step| is_barred(step) && is_barred(-step))
    }

    /// Whether an obstacle is anything but a one-way piece that the body is passing through.
    #[inline]
    fn is_there(&self, obstacle: &Obstacle, at: V) -> bool {
        obstacle.one_way.is_none() || !self.is_passing(obstacle.key, at)
    }

    /// Whether a surface stays behind a nearer one, as the next tile's corner does for a ball that rolls toward it, or
    /// for a side of the body that is nearly flat on the floor.
    pub(super) fn is_hidden(&self, surface: &Surface, obstacle: &Obstacle, at: V) -> bool {
        let Surface { normal, gap, span: [back, ahead], .. } = *surface;
        let hides = |nearer: &Obstacle| {
            let (alike, lead) = (nearer.tangent.normal.dot(normal), gap - nearer.distance);
            if surface.is_flat() {
                let rise = nearer.tangent.normal.dot(normal.perp());
                let height = max(ahead * rise, -back * rise) - lead;
                let is_askew = alike > 0.5 && alike < 1.0 - Tolerance::ALIKE;
                let is_sure = || nearer.is_sure(&nearer.surface()) && nearer.faces_out(nearer.tangent.normal);
                return is_askew
                    && height <= Tolerance::LEVEL * obstacle.tol
                    && nearer.surface().is_flat()
                    && is_sure();
            }
            let height = obstacle.radius * (1.0 - alike) - lead;
            // A curve as tight as the tolerance is within reach while its normal is still far from the floor's.
            let is_level = obstacle.is_round() && height + gap * (1.0 - alike) <= Tolerance::LEVEL * obstacle.tol;
            (alike > 0.5 && height <= Tolerance::GRAZE * obstacle.tol) || (alike > 0.0 && is_level)
        };
        let mut nearer = self.obstacles.list.iter().filter(|other| other.distance < gap && other.key != obstacle.key);
        nearer.any(|other| other.is_touched() && other.faces_out(normal) && hides(other) && self.is_felt(other, at))
    }

    /// The faces of an obstacle that pass through this position, give or take the tolerance.
    pub(super) fn faces_at(&self, obstacle: &Obstacle, at: V) -> impl Iterator<Item = Surface> {
        let faces = self.obstacles.hull(obstacle).faces().map(move |face| obstacle.flat(&face, at));
        faces.filter(|face| face.gap.abs() <= obstacle.tol && face.inset() > -obstacle.tol)
    }

    /// Whether a face's piece would stop the body going at it level or plumb. A corner that only meets a corner would not,
    /// and the lower end of a slope does not count if the body can fall straight past it.
    fn presses(&self, at: V, face: &Surface) -> bool {
        let [level, plumb] = [self.up.perp(), self.up].both(|axis| axis * -axis.dot(face.normal).signum());
        let stops = |way: V| {
            let mut parts = self.obstacles.list.iter().filter(|it| it.key.is_same_piece(face.key) && it.is_touched());
            way.dot(face.normal) < -Tolerance::PARALLEL && parts.any(|it| self.sinks(it, at, way).is_some())
        };
        stops(plumb) || stops(level) && (!one_way::blocks(self.up, face.normal) || self.is_held_up(at))
    }

    /// Where a line along a unit vector gets deeper into an obstacle than a graze.
    pub(super) fn sinks(&self, obstacle: &Obstacle, at: V, way: V) -> Option<Entry> {
        self.obstacles.hull(obstacle).enter(at, way, obstacle.radius - Tolerance::GRAZE * obstacle.tol)
    }

    /// Whether a face, a little way in from the corner that the body is at, lies inside a neighbour.
    pub(super) fn is_buried(&self, face: &Surface, obstacle: &Obstacle, at: V) -> bool {
        let [back, ahead] = face.span;
        let on_face = |along: f64| at - face.normal * face.gap + face.normal.perp() * along;
        // Whatever sticks out of a one-way piece must hold, or the body would get inside it and fall through.
        let may_stick_out = if obstacle.one_way.is_some() { Tolerance::SETTLED } else { Tolerance::CORNER };
        // A face that the body is squarely on must not give way to a neighbour that is too far off to take its place.
        let within =
            if face.inset() >= -Tolerance::LEVEL * obstacle.tol { Tolerance::TOUCH } else { Tolerance::CORNER };
        self.obstacles.list.iter().filter(|other| other.key != face.key).any(|other| {
            let (most, gap) = (Tolerance::PROBE * other.tol, |at: V| self.obstacles.gap(other, at).distance);
            gap(on_face(max(min((ahead - back) * 0.5, most), -most))) < -Tolerance::GRAZE * other.tol
                && gap(at) <= within * other.tol
                && gap(on_face(if back < ahead { -back } else { ahead })) <= may_stick_out * other.tol
                && self.is_there(other, at)
        })
    }
}
