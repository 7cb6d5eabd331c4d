//! Pushes actors out of the way of a platform that has just made one stage of its motion.
//!
//! As the platform sees it, each actor has come from where the stage would have carried it. That line is swept against
//! the platform, and the actor is pushed along the normal of the face that it meets, so nothing is dragged. Against a
//! wall it is squeezed along the wall instead, toward the opening:
//!
//! ```text
//!     \  platform
//!      \    |
//!  <- O \   v
//!  ------------- wall
//! ```

use super::CURVE_STRIDE;
use crate::ActorId;
use crate::collide::{Gap, any_pair, gap, one_way, overlaps, pieces_overlap};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Rigid, Tolerance, V, max, min};
use crate::motion::frame::project;
use crate::motion::one_way::is_one_way;
use crate::motion::passengers::{Manners, Passengers};
use crate::motion::reshape::middle;
use crate::motion::{by_handle, position, stop_of, with_caster};
use crate::shape::{Core, Piece, Placed};
use crate::shape_cast::{Caster, Stop, Surface, WorldView};
use crate::store::{ColliderView, Pair, Store, TouchLog};
use rustc_hash::FxHashMap;

/// How often all are looked at again, since pushing one actor aside can bring another back into the way.
const MAX_ROUNDS: usize = 16;

/// How many pushes one actor gets in a round.
const MAX_PUSHES: usize = 32;

/// An actor is held fast once this many pushes have got it nowhere. It is also how many faces are tried in turn.
const MAX_TRIES: usize = 4;

/// An actor is squeezed out of a gap if that opens by at least this sine. In a narrower one it is crushed.
const MIN_OPENING: f64 = 0.1;

pub(super) struct Pusher<'a> {
    pub store: &'a mut Store,
    pub platform: ActorId,
    pub motion: Rigid,
    pub passengers: &'a mut Passengers,
    /// Who gives way to an actor that is pushed.
    pub manners: Manners<'a>,
    /// Gets the pairs that meet.
    pub touches: &'a mut TouchLog,
}

/// Those who could not get out of the way in the stages so far.
#[derive(Default)]
pub(super) struct Crush {
    /// Those who are inside the platform, each with its place on the face that it went in by. That face goes on pushing,
    /// so that a thin platform does not put an actor out at its back.
    pub pinned: FxHashMap<ActorId, V>,
    /// Those whose middle it has run over. They are crushed even if it goes on and out of them, unless it pushes them clear.
    pub run_over: Vec<ActorId>,
}

/// A push that would get an actor clear of one face.
struct FacePush {
    by: V,
    /// The last place on the actor's way that is outside the platform.
    from: V,
}

impl Pusher<'_> {
    /// Pushes these actors, and all that have moved, but for the `spared`, who are given by handle.
    pub fn clear_away(mut self, mut actors: Vec<ActorId>, spared: &[ActorId], crush: &mut Crush) {
        let (mut origins, mut held) = (FxHashMap::default(), Vec::new());
        for _ in 0..MAX_ROUNDS {
            let shifts = self.passengers.shifts;
            actors.extend(self.passengers.in_stage());
            by_handle(&mut actors);
            held.clear();
            for &actor in actors.iter().filter(|actor| spared.binary_search(actor).is_err()) {
                let from =
                    origins.entry(actor).or_insert_with(|| self.origin(actor, crush.pinned.get(&actor).copied()));
                if !self.push_clear(actor, from) {
                    held.push(actor);
                }
            }
            if self.passengers.shifts == shifts {
                break;
            }
        }
        crush.run_over.retain(|actor| held.binary_search(actor).is_ok() || !crush.pinned.contains_key(actor));
        crush.pinned.clear();
        for actor in held {
            if self.has_run_over(actor) {
                crush.run_over.push(actor);
            }
            if is_inside(self.store, actor, self.platform) {
                crush.pinned.insert(actor, origins[&actor]);
            }
        }
        by_handle(&mut crush.run_over);
    }

    /// Where an actor would be had the platform carried it, and outside the platform. An actor stays upright, so a turn
    /// alone can leave it a little inside.
    fn origin(&self, actor: ActorId, pinned: Option<V>) -> V {
        let start = pinned.unwrap_or_else(|| self.passengers.start_of_stage(self.store, actor));
        let (carried, tol) = (self.motion.apply(start), self.store.tolerance().at(start));
        let mut at = carried;
        for _ in 0..MAX_TRIES {
            match self.deepest(actor, at, start).filter(|gap| gap.distance < -Tolerance::SETTLED * tol) {
                Some(gap) => at -= gap.normal * gap.distance,
                None if self.meets_one_way(actor, carried, at - carried) => break,
                None => return at,
            }
        }
        carried
    }

    /// Whether a one-way part of the platform would stop an actor on a line.
    fn meets_one_way(&self, actor: ActorId, from: V, by: V) -> bool {
        let stop = || stop_of(WorldView::only(self.store, self.platform), actor, from, by);
        by != V::ZERO && self.store.may_have_one_way() && stop().is_some_and(|it| is_one_way(self.store, &it.surface))
    }

    /// The piece of the platform that an actor at `at` is deepest in, of those that blocked it at `start`.
    fn deepest(&self, actor: ActorId, at: V, start: V) -> Option<Gap> {
        let (tolerance, back, mut deepest) = (self.store.tolerance(), self.motion.inverse(), None::<Gap>);
        for (mine, theirs) in blocked_pairs(self.store, actor, self.platform, |mine| mine.placed_at(at).bounds()) {
            let now = theirs.placed();
            let before = Placed { at: back.apply(now.at), rot: now.rot.then(back.rot), ..now };
            any_pair(&mine.placed_at(at), &now, tolerance, &mut |body, piece| {
                let gap = gap(body.convex().core(), piece.convex().core(), self.store.up_of(actor));
                let holds = || {
                    one_way::blocks(one_way::own_up(&now), gap.normal)
                        && !one_way::is_inside(&mine.placed_at(start), &before, piece, tolerance.at(start))
                };
                if deepest.is_none_or(|it| gap.distance < it.distance) && (is_solid(theirs, piece) || holds()) {
                    deepest = Some(gap);
                }
                false
            });
        }
        deepest
    }

    /// Pushes an actor until the platform no longer runs into it, and says whether that could be done.
    fn push_clear(&mut self, actor: ActorId, from: &mut V) -> bool {
        let (mut wall, mut face, mut stalls) = (None::<Surface>, None, 0);
        for _ in 0..MAX_PUSHES {
            let at = position(self.store, actor);
            let met = with_caster(WorldView::only(self.store, self.platform), actor, |caster| {
                let (stop, depth) = collision(caster, *from, at)?;
                let Some(way) = self.way(actor, &stop, wall.map(|wall| wall.normal)) else { return Some((stop, None)) };
                // In a fork of the platform, each face would only push it into the other.
                if wall.is_none() && face.is_some_and(|face: V| face.dot(stop.surface.normal) < 0.0) {
                    return Some((stop, Some(FacePush { by: stop.at - at, from: stop.at })));
                }
                let push = clamp_to_face(caster, &stop, at, way * (depth / way.dot(stop.surface.normal)));
                // Past the end of a wall's face, or farther round its curve, there may be a shorter way out.
                let stride = max(depth, CURVE_STRIDE * caster.girth(at));
                let share = wall.map_or(1.0, |wall| max(wall.reach(way), stride) / push.by.length());
                Some((stop, Some(if share < 1.0 { FacePush { by: push.by * share, from: stop.at } } else { push })))
            });
            let Some((stop, push)) = met else { return true };
            self.touch(actor, stop.at);
            let Some(push) = push else { break };
            (*from, face) = (push.from, Some(stop.surface.normal));
            wall = self.passengers.push(self.store, actor, push.by, self.manners).map(|end| end.surface);
            let went = (position(self.store, actor) - at).largest();
            stalls += usize::from(went <= self.store.tolerance().at(at));
            if stalls == MAX_TRIES {
                break;
            }
        }
        false
    }

    /// The unit vector to push along, if there is one. `wall` is the normal of what stopped the last push.
    fn way(&self, actor: ActorId, stop: &Stop, wall: Option<V>) -> Option<V> {
        let normal = stop.surface.normal;
        if is_one_way(self.store, &stop.surface) {
            // It only picks up, and lets through what it cannot lift.
            return wall.is_none().then(|| self.way_to_lift(actor, stop));
        }
        let Some(wall) = wall.filter(|wall| wall.dot(normal) < 0.0) else { return Some(normal) };
        let opening = wall.perp() * wall.perp().dot(normal).signum();
        (opening.dot(normal) >= MIN_OPENING).then_some(opening)
    }

    /// A one-way ramp lifts along its own up. So does a tilted plank that comes head on; otherwise a plank is a ramp too,
    /// and lifts along the actor's up.
    fn way_to_lift(&self, actor: ActorId, stop: &Stop) -> V {
        let (normal, up) = (stop.surface.normal, self.store.up_of(actor));
        let own_up = one_way::own_up(&self.store.collider_at(stop.surface.key.collider.index).placed());
        let by = self.motion.apply(stop.at) - stop.at;
        let is_plank = own_up.cross(normal).abs() <= Tolerance::PARALLEL;
        let is_head_on = by.cross(normal).abs() <= MIN_OPENING * by.length();
        if is_plank && !is_head_on && one_way::blocks(up, normal) { up } else { own_up }
    }

    /// An actor that is pushed aside may be left behind by the end of the call, and must still be heard of.
    fn touch(&mut self, actor: ActorId, at: V) {
        let store = &*self.store;
        for mine in store.actor_at(actor.index).colliders() {
            let body = mine.placed_at(at);
            let near = store.colliders_near(store.actor_at(self.platform.index), body.bounds());
            for theirs in near.into_iter().filter(|&theirs| mine.can_meet(theirs)) {
                if overlaps(&body, &theirs.placed(), store.tolerance(), mine.is_strict() | theirs.is_strict()) {
                    self.touches.push(Pair::new(mine.id().index, theirs.id().index));
                }
            }
        }
    }

    fn has_run_over(&self, actor: ActorId) -> bool {
        let owner = self.store.actor_at(actor.index);
        let Some(middle) = middle(owner, owner.angle()) else { return false };
        let to = V::from(owner.at()) + middle;
        let from = self.motion.apply(to);
        let ends = [from, to];
        let path = Core { points: &ends[..if ends[0] == ends[1] { 1 } else { 2 }], radius: 0.0 };
        let is_in_platform = |core: Core| {
            blocked_pairs(self.store, actor, self.platform, |_| Aabb::of(ends)).any(|(_, theirs)| {
                theirs.placed().any_piece(Aabb::of(ends), &mut |piece| {
                    is_solid(theirs, piece) && gap(core, piece.convex().core(), V::UP).distance < 0.0
                })
            })
        };
        // One whose middle was in it already is crushed only for as long as it stays inside.
        is_in_platform(path) && !is_in_platform(Core::point(&from))
    }
}

/// Where a line to `at` runs into the platform, and how deep `at` is under that face. Faces that it is no more than
/// settled on are slid along.
fn collision(caster: &mut Caster<'_>, mut from: V, at: V) -> Option<(Stop, f64)> {
    let (tol, mut by) = (caster.tol(at), at - from);
    for _ in 0..MAX_TRIES {
        let stop = caster.sweep(from, by)?;
        let depth = (stop.at - at).dot(stop.surface.normal) - stop.surface.gap.clamp(-tol, tol);
        if depth > Tolerance::SETTLED * tol {
            return Some((stop, depth));
        }
        (from, by) = (stop.at, project(at - stop.at, stop.surface.normal));
    }
    None
}

/// Shortens a push to the plane of a face, if by then the actor would be past the face's end or off its curve.
fn clamp_to_face(caster: &mut Caster<'_>, stop: &Stop, at: V, by: V) -> FacePush {
    let slide = project(at + by - stop.at, stop.surface.normal);
    let reach = stop.surface.reach(slide);
    if slide.length() <= reach + caster.tol(at) || caster.sweep(stop.at, slide).is_some() {
        return FacePush { by, from: stop.at };
    }
    match caster.sweep(at + by, -by) {
        Some(back) => FacePush { by: back.at - at, from: back.at },
        None => {
            let by = by * min(reach / slide.length(), 1.0);
            FacePush { by, from: at + by }
        }
    }
}

/// Whether an actor is deeper than the tolerance in a part of another that blocks it from every side.
pub(in crate::motion) fn is_inside(store: &Store, actor: ActorId, other: ActorId) -> bool {
    blocked_pairs(store, actor, other, |mine| mine.placed().bounds()).any(|(mine, theirs)| {
        any_pair(&mine.placed(), &theirs.placed(), store.tolerance(), &mut |body, piece| {
            is_solid(theirs, piece)
                && pieces_overlap(body.convex().core(), piece.convex().core(), store.tolerance(), true)
        })
    })
}

/// Each solid of an actor, with each collider of another that blocks it and may be `near` a box.
fn blocked_pairs(
    store: &Store,
    actor: ActorId,
    other: ActorId,
    near: impl Fn(ColliderView<'_>) -> Aabb,
) -> impl Iterator<Item = (ColliderView<'_>, ColliderView<'_>)> {
    store.actor_at(actor.index).colliders().filter(|mine| mine.is_solid()).flat_map(move |mine| {
        let (blockers, all) =
            (Blockers::of(mine, Barriers::ALL), store.colliders_near(store.actor_at(other.index), near(mine)));
        all.into_iter().filter(move |&theirs| blockers.sees(theirs)).map(move |theirs| (mine, theirs))
    })
}

fn is_solid(collider: ColliderView<'_>, piece: &Piece) -> bool {
    collider.one_way_up(piece.one_way).is_none()
}
