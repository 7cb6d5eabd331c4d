//! Shoving: mobile actors on the move's `shove` layers are pushed ahead instead of blocking.

use super::frame::{Facing, project};
use super::mover::Mover;
use super::options::Mode;
use super::push_chain::{Lead, PushChain};
use crate::ActorKind;
use crate::math::{Tolerance, V};
use crate::shape_cast::{Stop, Surface};
use crate::store::ColliderView;

/// How often one stretch of a move may turn what it shoves along a surface.
const MAX_TURNS: usize = 4;

impl Mover<'_, '_> {
    /// Shoves what it can out of the way of a displacement that is blocked at `stop`, and goes as far as it then can.
    pub(super) fn shove(&mut self, by: V, stop: Stop) -> Option<Stop> {
        let (start, mut share, mut stop) = (self.at, 1.0, Some(stop));
        let mut way = if self.how.mode == Mode::Walk { self.frame.vector(self.frame.split(by).0, 0.0) } else { by };
        for _ in 0..MAX_TURNS {
            let Some(met) = stop.map(|stop| stop.surface) else { break };
            if !self.gives(self.caster.collider(&met), met.normal) || way.dot(met.normal) >= 0.0 {
                break;
            }
            let lead = Lead { actor: self.owner.id(), at: self.at, by: by * share, mask: self.how.mask };
            let chain =
                PushChain::find(self.caster.view(), lead, way, &|collider, normal| self.gives(collider, normal));
            for (actor, share) in chain.pushed() {
                let to = self.caster.view().at(actor) + way * share;
                self.caster.view_mut().displace(actor, super::within_limits(to));
            }
            let is_in_step = way == lead.by;
            let Some((_, end)) = chain.end.filter(|&(actor, _)| actor != lead.actor) else {
                let own = chain.end.map(|(_, own)| own);
                stop = if is_in_step { own } else { self.caster.sweep(self.at, lead.by) };
                if is_in_step || stop.is_none_or(|stop| self.is_as_good_as(&stop, own, lead.by)) {
                    stop = own;
                    break;
                }
                continue;
            };
            if is_in_step {
                // It keeps up with the others, since a part of one that was behind it may now be on its path.
                self.go(self.at + lead.by * chain.limit);
                (share, way) = (share * (1.0 - chain.limit), way * (1.0 - chain.limit));
            }
            stop = self.caster.sweep(self.at, by * share);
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
            return (self.frame.facing(surface) == Facing::Floor)
                .then(|| self.frame.keep_side(self.frame.side(way), surface));
        }
        let along = project(way, surface);
        (along.dot(contact) <= way.dot(contact) * (1.0 - Tolerance::ALIKE)).then_some(along)
    }

    fn gives(&self, collider: ColliderView<'_>, normal: V) -> bool {
        collider.kind() == ActorKind::Mobile
            && collider.layers() & self.how.shove != 0
            && (self.how.mode != Mode::Walk || self.frame.facing(normal) == Facing::Wall)
    }

    /// Whether a surface is of something that can be shoved, and has not stopped this move.
    pub(super) fn would_give(&self, surface: &Surface) -> bool {
        let collider = self.caster.collider(surface);
        self.gives(collider, surface.normal) && self.moved.hits.iter().all(|hit| hit.actor() != collider.actor())
    }
}
