//! Keeps the walls from undoing what an actor has yielded.
//!
//! A step that glances off a neighbour may head into a wall, and the slide along that would then take the actor into
//! the neighbour after all. So the walls that the step meets become limits too.

use super::limits::{Limit, Limits, nearest_allowed};
use super::member::Member;
use crate::math::{Tolerance, V, max};
use crate::shape_cast::{Caster, WorldView, is_in_the_open};
use crate::store::Store;
use crate::{ActorKind, Move};

/// As many as make a corner, and one more that the first two lead into.
const MAX_WALLS: usize = 3;

/// The step nearest to a member's wish that keeps to its limits and to the walls. `step` keeps to the limits alone.
/// `loosen` sets the limits anew once a wall is met.
pub(super) fn along_walls(
    store: &Store,
    me: &Member,
    how: &Move,
    mut step: V,
    limits: &mut Limits,
    loosen: &dyn Fn(&mut Limits),
) -> V {
    let owner = store.actor_at(me.actor);
    let (at, mut press) = (V::from(owner.at()), V::ZERO);
    if is_in_the_open(store, owner, how.barriers(), [at, step]) {
        return step;
    }
    let mut caster = Caster::new(WorldView::new(store));
    caster.add_actor(owner, how.barriers());
    for _ in 0..MAX_WALLS {
        let Some(stop) = caster.sweep(at, step) else { break };
        let (wall, normal) = (caster.collider(&stop.surface), stop.surface.normal);
        if wall.kind() == ActorKind::Mobile && wall.layers() & how.shove != 0 {
            break;
        }
        if press == V::ZERO {
            loosen(limits);
        }
        limits.push(Limit { normal, room: max((at - stop.at).dot(normal), 0.0) });
        step = nearest_allowed(me.wish.into(), limits);
        // The move must still run into the wall, to have it among its hits.
        press -= normal * (Tolerance::CORNER * caster.tol(at));
    }
    step + press
}
