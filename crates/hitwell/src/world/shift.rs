//! Moves the origin without causing an event.
//!
//! Far from the origin a resting actor may be off its floor by much more than the tolerance near it. So what was
//! touching before a shift is brought to touch after it, by less than the tolerance that it had.

use crate::collide::{contact, overlaps};
use crate::error::{Result, check_point};
use crate::math::{Both, Tolerance, V, max};
use crate::shape::Placed;
use crate::sort::Sort;
use crate::store::{ActorView, ColliderView, Store};
use crate::{ActorId, ActorKind, Change, ColliderId, World};
use rustc_hash::FxHashSet;

/// How often an actor's touches are gone through. Each round mends what the last one broke in a corner.
const ROUNDS: usize = 8;

impl World {
    /// Displaces every actor alike, to keep the action near the origin. It causes no event, and riders stay on.
    ///
    /// A mobile actor that comes from or goes to where the [tolerance](World::tolerance) has grown may go a little
    /// farther, by about that much, so as to touch what it touched before. If any actor would end beyond 1e9, none moves.
    ///
    /// ```
    /// use hitwell::{Actor, Vec2, World};
    /// let mut world = World::new();
    /// let runner = world.spawn(Actor::mobile([4100.0, 88.0]))?;
    /// world.shift([-4096.0, 0.0])?;
    /// assert_eq!(world.actor(runner)?.at(), Vec2::new(4.0, 88.0));
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn shift(&mut self, by: impl Into<[f32; 2]>) -> Result<()> {
        let by = check_point("by", by.into())?;
        shift(&mut self.store, by.into())?;
        self.note(move || Change::Shift { by: by.into() });
        Ok(())
    }
}

/// A mobile actor, and the pairs of colliders by which it only touches others.
struct Resting {
    actor: ActorId,
    touches: Vec<[ColliderId; 2]>,
    /// The larger of its tolerances before and after.
    tol: f64,
    height: f64,
}

fn shift(store: &mut Store, by: V) -> Result<()> {
    let (mut places, mut resting, mut waiting) = (Vec::new(), Vec::new(), FxHashSet::default());
    for actor in store.actors() {
        places.push((actor.id(), check_point("a shifted position", (V::from(actor.at()) + by).round().into())?));
        if let Some(one) = as_resting(store, actor, by) {
            waiting.insert(one.actor.index);
            resting.push(one);
        }
    }
    resting.order_by_float(|it| it.height);
    for (actor, at) in places {
        store.shift_remembering(actor, at);
    }
    // From the bottom up, each to what has had its turn or has none. So a stack settles onto its floor.
    for resting in &mut resting {
        waiting.remove(&resting.actor.index);
        resting.touches.retain(|[_, other]| !waiting.contains(&store.collider_at(other.index).actor().index));
        if let Some(at) = settled(store, resting) {
            store.shift_remembering(resting.actor, at);
        }
    }
    Ok(())
}

fn as_resting(store: &Store, actor: ActorView<'_>, by: V) -> Option<Resting> {
    let (tolerance, at) = (store.tolerance(), V::from(actor.at()));
    let tol = max(tolerance.at(at), tolerance.at(at + by));
    if actor.kind() != ActorKind::Mobile || tol == tolerance.base {
        return None;
    }
    let mut touches = Vec::new();
    for own in actor.colliders() {
        store.near(own.placed().bounds(), own.wanted(), |other| {
            if own.can_meet(other) && only_touches(&own.placed(), other, tolerance) {
                touches.push([own.id(), other.id()]);
            }
        });
    }
    touches.order();
    let height = at.dot(store.up_of(actor.id()));
    (!touches.is_empty()).then(|| Resting { actor: actor.id(), touches, tol, height })
}

fn only_touches(own: &Placed, other: ColliderView<'_>, tolerance: Tolerance) -> bool {
    overlaps(own, &other.placed(), tolerance, false) && !overlaps(own, &other.placed(), tolerance, true)
}

/// A place close by where the actor keeps more of its touches than where it is, if there is one.
fn settled(store: &Store, resting: &Resting) -> Option<[f32; 2]> {
    let (tolerance, start) = (store.tolerance(), V::from(store.actor_at(resting.actor.index).at()));
    let pair = |ids: &[ColliderId; 2]| ids.both(|id| store.collider_at(id.index));
    let is_lost = |[own, other]: [ColliderView<'_>; 2], at: V| !only_touches(&own.placed_at(at), other, tolerance);
    let lost = |at: V| resting.touches.iter().filter(|ids| is_lost(pair(ids), at)).count();
    let (mut at, mut fewest, mut best) = (start, lost(start), None);
    for nth in 0..ROUNDS * resting.touches.len() {
        let [own, other] = pair(&resting.touches[nth % resting.touches.len()]);
        if fewest > 0 && is_lost([own, other], at) {
            let reach = resting.tol * Tolerance::CORNER;
            let gap = contact(&own.placed_at(at), &other.placed(), tolerance, &|| reach).ok()?;
            let place = (at - V::from(gap.normal()) * f64::from(gap.distance())).round();
            at = place.into();
            if lost(at) < fewest && (at - start).length() <= reach {
                (fewest, best) = (lost(at), check_point("at", place.into()).ok());
            }
        }
    }
    best
}
