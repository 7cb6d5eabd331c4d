//! The two ends of a move: getting clear before it, and coming to rest after it.
//!
//! A move is worked out in 64 bits and rounded once. It gives back any depth that grazing and rounding have picked up,
//! so that none adds up from move to move.

use super::mover::{Mark, Mover};
use super::options::Mode;
use super::push_out::{Push, way_out};
use super::slope::Facing;
use crate::ActorKind;
use crate::math::{Tolerance, V, max};
use crate::shape_cast::{Caster, Contacts, Surface};

/// How many surfaces are backed out of in turn.
const MAX_ROUNDS: usize = 4;

/// The position nearby that is least deep in anything. `contacts` are those at `from`, and are left undefined.
///
/// Floors and ceilings steeper than `plumb`, a cosine, are left along their normals; the rest straight up or down.
pub(super) fn give_back(caster: &mut Caster<'_>, from: V, contacts: &mut Contacts, plumb: f64) -> V {
    let tol = caster.tol(from);
    let (mut at, mut best) = (from, (from, contacts.depth()));
    for _ in 0..MAX_ROUNDS {
        let (depth, normal) = (contacts.depth(), contacts.deepest.normal);
        if depth <= Tolerance::LEVEL * tol {
            break;
        }
        at += if normal.y.abs() >= plumb { V::new(0.0, depth / normal.y) } else { normal * depth };
        caster.contacts(at, contacts);
        if contacts.depth() < best.1 - Tolerance::LEVEL * tol {
            best = (at, contacts.depth());
        }
    }
    best.0
}

impl Mover<'_, '_> {
    /// Gets the actor out of whatever it starts in, and finds what it is then against. Says whether it could.
    #[inline]
    pub(super) fn get_clear(&mut self) -> bool {
        self.caster.contacts(self.at, self.contacts);
        self.contacts.depth() <= Tolerance::GRAZE * self.tol() || self.back_out()
    }

    fn back_out(&mut self) -> bool {
        if self.contacts.depth() <= self.tol() {
            self.ease();
        }
        // A thin part is never deeper in a seam than its own half thickness.
        if self.contacts.depth() > (Tolerance::THIN - Tolerance::LEVEL) * self.tol() {
            let store = self.caster.view().store;
            let Some(step) = way_out(store, self.owner, self.at, Push::shortest(), self.how.mask) else {
                return false;
            };
            self.go(self.at + step);
            self.caster.contacts(self.at, self.contacts);
        }
        true
    }

    fn ease(&mut self) {
        let plumb = if self.how.mode == Mode::Walk { max(self.slope.cos, 0.5) } else { f64::INFINITY };
        let to = give_back(self.caster, self.at, self.contacts, plumb).round().into();
        self.go(to);
        self.caster.contacts(self.at, self.contacts);
    }

    /// Rounds the position. Should that leave the actor deeper than it may be, it goes back to `start`, and what
    /// it has shoved goes back too.
    #[inline]
    pub(super) fn come_to_rest(&mut self, start: Mark) {
        let allowed = max(self.contacts.depth() + Tolerance::DUST * self.tol(), Tolerance::TOUCH * self.tol());
        self.round();
        if self.contacts.depth() > Tolerance::SETTLED * self.tol() {
            self.ease();
            if self.contacts.depth() > allowed {
                self.go_back(start);
                self.caster.view_mut().put_back();
                self.round();
            }
        }
        self.report_contacts();
    }

    fn round(&mut self) {
        self.at = self.at.round().into();
        self.caster.contacts(self.at, self.contacts);
    }

    /// Says what the actor ends against.
    #[inline]
    fn report_contacts(&mut self) {
        let mut floor: Option<(Surface, _)> = None;
        for index in 0..self.contacts.surfaces.len() {
            let surface = self.contacts.surfaces[index];
            if self.how.shove != 0 && self.would_give(&surface) {
                continue;
            }
            if self.is_floor(&surface) {
                let kind = self.caster.collider(&surface).kind();
                let rank = (kind == ActorKind::Platform, kind == ActorKind::Mobile, self.slope.rise(surface.normal));
                if floor.is_none_or(|(_, best)| rank > best) {
                    floor = Some((surface, rank));
                }
            } else if self.slope.facing(surface.normal) == Facing::Wall {
                let (by, normal) = (self.moved.by, surface.normal.round());
                if self.moved.wall_normal.is_none_or(|other| normal.dot(by) < other.dot(by)) {
                    self.moved.wall_normal = Some(normal);
                }
            } else {
                self.moved.on_ceiling = true;
            }
        }
        let Some(floor) = floor.map(|(floor, _)| floor).or_else(|| self.wedged()) else { return };
        self.moved.floor = Some(self.caster.hit(&floor, self.at, self.travelled));
        if self.how.mode == Mode::Walk {
            self.moved.deflection.clip(-self.slope.up);
        }
    }

    /// What holds the actor up when no floor does: the corner of a step, or walls that it is wedged between.
    pub(super) fn steep_footing(&mut self) -> Option<Surface> {
        for index in 0..self.contacts.surfaces.len() {
            let surface = self.contacts.surfaces[index];
            if self.is_floor(&surface) {
                return Some(surface);
            }
        }
        self.wedged()
    }

    /// The less steep of two surfaces, on either side, that close in downward.
    fn wedged(&self) -> Option<Surface> {
        let (surfaces, rise) = (&self.contacts.surfaces, |v| self.slope.rise(v));
        let least = Tolerance::SLANT.to_radians();
        let mut pairs = surfaces.iter().flat_map(|a| surfaces.iter().map(move |b| (a, b)));
        let pair = pairs.find(|(Surface { normal: a, .. }, Surface { normal: b, .. })| {
            a.x * b.x < 0.0 && rise(*a) >= rise(*b) && rise(*a * b.x.abs() + *b * a.x.abs()) > least
        });
        pair.map(|(surface, _)| *surface)
    }
}
