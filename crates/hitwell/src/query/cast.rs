//! A shape swept along a line. It is stopped by the same sweep that stops a move.

use crate::error::{Result, check_point};
use crate::filter::QueryFilter;
use crate::math::{Aabb, Tolerance, V};
use crate::shape::Placed;
use crate::shape_cast::{Caster, WorldView};
use crate::store::Store;
use crate::{Hit, Pose, Shape};

pub(crate) fn cast(
    store: &Store,
    shape: &Shape,
    from: Pose,
    to: [f32; 2],
    filter: QueryFilter<'_>,
) -> Result<Option<Hit>> {
    let mut caster = Caster::new(WorldView::new(store));
    let (from, by) = aim(&mut caster, shape, from, to, filter)?;
    let inside = caster.hits_from_inside(from, by).first().copied();
    Ok(inside.or_else(|| caster.sweep(from, by).map(|stop| caster.named_hit(&stop.surface, stop.at, stop.distance))))
}

/// Gives a caster its body, and hides from it what the filter does not see. Returns the start and the displacement.
fn aim(caster: &mut Caster<'_>, shape: &Shape, from: Pose, to: [f32; 2], filter: QueryFilter<'_>) -> Result<(V, V)> {
    let store = caster.view().store;
    let placed = shape.checked_at(from, store.y_up())?;
    let (from, by) = (placed.at, V::from(check_point("the end of the cast", to)?) - placed.at);
    let (blockers, has_test) = filter.blockers();
    caster.add_shape(&Placed { at: V::ZERO, ..placed }, blockers);
    if has_test {
        let (body, mut unseen) = (caster.bounds(), Vec::new());
        let margin = store.tolerance().within(Aabb::of([from, from + by])) * Tolerance::PROBE;
        store.along(from + body.center(), by, body.half() + V::splat(margin), filter.wanted(), &mut |collider| {
            unseen.extend((!filter.sees(collider)).then(|| collider.id()));
            1.0
        });
        unseen.sort_unstable();
        caster.ignore(unseen);
    }
    Ok((from, by))
}
