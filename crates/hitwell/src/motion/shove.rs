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
    /// Shoves what it can out of the way of a displacement that is blocked at `stop`, and goes as far as it then can.
    pub(super) fn shove(&mut self, by: V, stop: Stop) -> Option<Stop> {
        let (start, mut share, mut stop) = (self.at, 1.0, Some(stop));
        let mut way = if self.how.mode == Mode::Walk { V::new(by.x, 0.0) } else { by };
        for _ in 0..MAX_TURNS {
            let Some(met) = stop.map(|stop| stop.surface) else { break };
            if !self.gives(self.field.body(&met), met.normal) || way.dot(met.normal) >= 0.0 {
                break;
            }
            let lead = Lead { actor: self.owner.id(), at: self.at, by: by * share, mask: self.how.mask };
            let train = Train::find(self.field.stage(), lead, way, &|body, normal| self.gives(body, normal));
            for (actor, share) in train.pushed() {
                let to = self.field.stage().at(actor) + way * share;
                self.field.stage_mut().displace(actor, super::within_limits(to));
            }
            let is_in_step = way == lead.by;
            let Some((_, end)) = train.end.filter(|&(actor, _)| actor != lead.actor) else {
                let own = train.end.map(|(_, own)| own);
                stop = if is_in_step { own } else { self.field.sweep(self.at, lead.by) };
                if is_in_step || stop.is_none_or(|stop| self.is_as_good_as(&stop, own, lead.by)) {
                    stop = own;
                    break;
                }
                continue;
            };
            if is_in_step {
                // It keeps up with the others, since a part of one that was behind it may now be on its path.
                self.go(self.at + lead.by * train.limit);
                (share, way) = (share * (1.0 - train.limit), way * (1.0 - train.limit));
            }
            stop = self.field.sweep(self.at, by * share);
            let Some(turned) = self.turned(way, end.surface.normal, met.normal) else { break };
            way = turned;
        }
        self.go(stop.map_or(start + by, |stop| stop.at));
        stop.map(|stop| Stop { left: stop.left * share, distance: (stop.at - start).length(), ..stop })
    }

    /// Whether a stop on something shoved is as good as the end of the way: `own`, or else all of `by`. Having followed
    /// it so far, the actor is only as deep in it as it was at the start.
    fn is_as_good_as(&self, stop: &Stop, own: Option<Stop>, by: V) -> bool {
        let short = stop.left - own.map_or(0.0, |own| own.left);
        -short * by.dot(stop.surface.normal) <= self.tol() && self.would_give(&stop.surface)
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
