//! Shoving: mobile actors on the move's `shove` layers are pushed ahead instead of blocking.

use super::mover::Mover;
use super::options::Mode;
use super::slope::{Facing, keep_x, project};
use super::train::{Lead, Train};
use crate::ActorKind;
use crate::field::{Stop, Surface};
use crate::geometry::{Tolerance, V};
use crate::store::Body;

/// How often one stretch of a move may turn what it shoves along a surface.
const MAX_TURNS: usize = 4;

impl Mover<'_, '_> {
    /// Shoves what it can out of the way of a displacement that ends at `stop`, and gives where it ends then.
    pub(super) fn shove(&mut self, by: V, mut stop: Option<Stop>) -> Option<Stop> {
        let lead = Lead { actor: self.owner.id(), at: self.at, by, mask: self.how.mask };
        let mut way = if self.how.mode == Mode::Walk { V::new(by.x, 0.0) } else { by };
        for _ in 0..MAX_TURNS {
            let met = stop?.surface;
            if !self.gives(self.field.body(&met), met.normal) || way.dot(met.normal) >= 0.0 {
                break;
            }
            let train = Train::find(self.field.stage(), lead, way, |body, normal| self.gives(body, normal));
            for (actor, share) in train.pushed() {
                let to = self.field.stage().at(actor) + way * share;
                self.field.stage_mut().displace(actor, super::within_limits(to));
            }
            stop = self.field.sweep(self.at, by);
            if let Some((_, end)) = train.end.filter(|&(actor, _)| actor != lead.actor) {
                let Some(turned) = self.turned(way, end.surface.normal, met.normal) else { break };
                way = turned;
                continue;
            }
            // Having followed it as far as it can go, the actor is as deep in what it shoved as it was at the start.
            let own = train.end.map(|(_, own)| own);
            let left = own.map_or(0.0, |own| own.left);
            let is_reached = |stop: &Stop| (left - stop.left) * by.dot(stop.surface.normal) <= self.tol();
            if stop.is_none_or(|stop| is_reached(&stop) && self.would_give(&stop.surface)) {
                return own;
            }
        }
        stop
    }

    /// The way along a surface that still gets a shoved actor out of the way: up a ramp, or along a wall.
    fn turned(&self, way: V, surface: V, contact: V) -> Option<V> {
        if self.how.mode == Mode::Walk {
            return (self.slope.facing(surface) == Facing::Floor).then(|| keep_x(way.x, surface));
        }
        let along = project(way, surface);
        (along.dot(contact) <= way.dot(contact) * (1.0 - Tolerance::ALIKE)).then_some(along)
    }

    fn gives(&self, body: Body<'_>, normal: V) -> bool {
        body.kind() == ActorKind::Mobile
            && body.layers() & self.how.shove != 0
            && (self.how.mode != Mode::Walk || self.slope.facing(normal) == Facing::Wall)
    }

    /// Whether a surface is of something that can be shoved, and has not stopped this move.
    pub(super) fn would_give(&self, surface: &Surface) -> bool {
        let body = self.field.body(surface);
        self.gives(body, surface.normal) && self.moved.hits.iter().all(|hit| hit.actor() != body.actor())
    }
}
