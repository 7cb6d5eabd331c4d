//! A shape swept along a line. It is stopped by the same sweep that stops a move.

use crate::Filter;
use crate::Hit;
use crate::error::{Result, check_point};
use crate::filter::Blockers;
use crate::math::V;
use crate::shape::Placed;
use crate::shape_cast::{Caster, WorldView};
use crate::store::Store;
use crate::{Pose, Shape};

pub(crate) fn cast(store: &Store, shape: &Shape, from: Pose, to: [f32; 2], filter: Filter) -> Result<Option<Hit>> {
    let placed = shape.checked_at(from, store.y_up())?;
    let (from, by) = (placed.at, V::from(check_point("the end of the cast", to)?) - placed.at);
    let blockers =
        Blockers { wanted: filter.wanted(), blocked_by: !0, exclude: filter.exclude, sensors: filter.sensors };
    let mut caster = Caster::new(WorldView::new(store));
    caster.add_shape(&Placed { at: V::ZERO, ..placed }, blockers);
    let inside = caster.hits_from_inside(from, by).first().copied();
    Ok(inside.or_else(|| caster.sweep(from, by).map(|stop| caster.hit(&stop.surface, stop.at, stop.distance))))
}
