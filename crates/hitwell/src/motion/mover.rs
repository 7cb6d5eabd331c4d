//! One move in progress: where the actor has got to, and what it has met. It reads the world and never changes it.

use super::frame::Frame;
use super::options::Mode;
use super::{Move, Moved};
use crate::list::List;
use crate::math::{Tolerance, V, max, min};
use crate::shape_cast::{Caster, Contacts, Key, Stop, Surface};
use crate::store::ActorView;

/// One move follows this many surfaces before it may end early.
pub(super) const MAX_SURFACES: usize = 1024;

pub(super) type Path = List<V, 64>;

pub(super) struct Mover<'a, 'm> {
    pub caster: &'m mut Caster<'a>,
    pub moved: &'m mut Moved,
    /// The corners of the way that it has come, from the start to where it is.
    pub path: &'m mut Path,
    /// What it is against. Only the start and the end of a move keep this up to date.
    pub contacts: &'m mut Contacts,
    pub owner: ActorView<'a>,
    pub how: &'m Move,
    pub frame: Frame,
    pub at: V,
    /// The length of the path.
    pub travelled: f64,
    /// How much of the move's nudge is still to be spent.
    pub nudge: f64,
    /// The pieces of the hits, and where the actor was.
    pub pieces: List<(Key, V), 4>,
}

/// A place on the path to go back to. Paths that were tried and thrown away touch nothing.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub at: V,
    corners: usize,
    travelled: f64,
}

impl Mover<'_, '_> {
    #[inline]
    pub fn tol(&self) -> f64 {
        self.caster.tol(self.at)
    }

    /// Goes in a straight line until something blocks.
    pub fn travel(&mut self, by: V) -> Option<Stop> {
        let stop = self.caster.sweep(self.at, by);
        self.go(stop.as_ref().map_or(self.at + by, |stop| stop.at));
        stop
    }

    /// The same, shoving ahead whatever the move may.
    #[inline(always)]
    pub fn advance(&mut self, by: V) -> Option<Stop> {
        if !self.caster.stays_off_tangents(self.at, by) {
            return self.advance_into(by);
        }
        self.go(self.at + by);
        None
    }

    fn advance_into(&mut self, by: V) -> Option<Stop> {
        if self.how.shove != 0
            && let Some(stop) = self.caster.sweep(self.at, by)
        {
            return super::shove::shove(self, by, stop);
        }
        self.travel(by)
    }

    /// Goes to a position that is known to be reachable.
    #[inline]
    pub fn go(&mut self, to: V) {
        if to != self.at {
            self.travelled += (to - self.at).length();
            self.at = to;
            self.path.push(to);
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { at: self.at, corners: self.path.len(), travelled: self.travelled }
    }

    pub fn go_back(&mut self, mark: Mark) {
        (self.at, self.travelled) = (mark.at, mark.travelled);
        self.path.edit().truncate(mark.corners);
    }

    /// Lists a surface, which the actor is at, among the hits, unless it is there already.
    pub fn note(&mut self, surface: &Surface) {
        let reported = self.caster.reported(surface, self.at);
        let surface = reported.as_ref().unwrap_or(surface);
        let is_listed = self.moved.met.iter().zip(&self.pieces).any(|(hit, &(key, at))| {
            let is_one_face =
                hit.normal() == surface.normal.round() && (self.at - at).dot(surface.normal).abs() <= self.tol();
            key.collider == surface.key.collider
                && match self.how.mode {
                    // Each cell that turns a ball is a brick of its own.
                    Mode::Bounce => is_one_face && key.cell() == surface.key.cell(),
                    _ => is_one_face || !surface.is_flat() && key.is_same_piece(surface.key),
                }
        });
        if !is_listed {
            self.caster.add_hit(surface, self.at, self.travelled, &mut self.moved.met);
            self.pieces.push((surface.key, self.at));
        }
    }

    /// Half its width or its height in the move's frame, whichever is less, but never next to nothing.
    pub fn girth(&self) -> f64 {
        if self.frame.is_along_an_axis() {
            return self.caster.girth(self.at);
        }
        let half = |way: V| (self.caster.extent(way) + self.caster.extent(-way)) * 0.5;
        max(min(half(self.frame.up), half(self.frame.up.perp())), Tolerance::PROBE * self.tol())
    }

    /// How far a surface's tangent can stand in for it, if it is round or has come to an end.
    pub fn stride(&self, surface: Option<&Surface>) -> f64 {
        let girth = self.girth();
        let curve = surface.filter(|surface| surface.radius > girth);
        curve.map_or(girth, |curve| (curve.radius * girth).sqrt()) * 0.5
    }
}

/// The surfaces met at one spot. An actor that meets one of them again, without having got anywhere, is cornered.
pub(super) struct Corner {
    at: V,
    normals: [V; 4],
    count: usize,
}

impl Corner {
    #[inline]
    pub fn none() -> Corner {
        Corner { at: V::splat(f64::INFINITY), normals: [V::ZERO; 4], count: 0 }
    }

    /// Starts afresh if the actor has left the spot, and says whether it has.
    pub fn is_left(&mut self, at: V, tol: f64) -> bool {
        let is_left = (at - self.at).largest() > Tolerance::SETTLED * tol;
        if is_left {
            self.at = at;
            self.count = 0;
        }
        is_left
    }

    /// Adds a surface, and says whether that corners the actor.
    pub fn closes(&mut self, stop: &Stop, tol: f64) -> bool {
        self.is_left(stop.at, tol);
        let normal = stop.surface.normal;
        // A sweep tells apart faces that only rounding has bent, so the second of those is no corner.
        let is_known = self.normals[..self.count].iter().any(|&known| (known - normal).largest() <= Tolerance::ASKEW);
        let is_closed = is_known || self.count == self.normals.len();
        if !is_closed {
            self.normals[self.count] = normal;
            self.count += 1;
        }
        is_closed
    }
}
