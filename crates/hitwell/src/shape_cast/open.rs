//! Most moves and turns of most actors meet nothing. The broad phase alone can say so, before any shape is looked at.

use crate::math::{Aabb, Tolerance, V};
use crate::store::{ActorView, ColliderView, Store};

/// Whether an actor surely neither meets nor touches anything on a straight line, while it turns by up to these radians.
/// `is_left_out` is given one of its colliders and another, and says whether that pair does not count.
pub(crate) fn is_in_the_open(
    store: &Store,
    owner: ActorView<'_>,
    at: V,
    by: V,
    radians: f64,
    is_left_out: &dyn Fn(ColliderView<'_>, ColliderView<'_>) -> bool,
) -> bool {
    let (path, tolerance) = (Aabb { min: at.min(at + by), max: at.max(at + by) }, store.tolerance());
    for mine in owner.colliders() {
        let Some(row) = mine.row() else { continue };
        let mut own = Aabb::from(store.index.movers.local[row as usize].tight());
        if radians > 0.0 {
            own = own.padded(radians * own.max.max(-own.min).length());
        }
        let swept = Aabb { min: path.min + own.min, max: path.max + own.max };
        let bounds = swept.padded(Tolerance::NEARBY * tolerance.within(swept.join(path)));
        let is_clear_of = |other: ColliderView<'_>| {
            !mine.can_meet(other) || is_left_out(mine, other) || !other.placed().may_meet(bounds)
        };
        if !(tolerance.is_short(by, own.half()) && store.is_vacant(bounds, mine.wanted(), &is_clear_of)) {
            return false;
        }
    }
    true
}
