//! A shape swept along a line. It is stopped by the same sweep that stops a move.

use super::Filter;
use crate::Hit;
use crate::error::{Result, check_point};
use crate::field::{Field, Sight, Stage};
use crate::geometry::{Placed, V};
use crate::store::Store;
use crate::{Pose, Shape};

pub(crate) fn cast(store: &Store, shape: &Shape, from: Pose, to: [f32; 2], filter: Filter) -> Result<Option<Hit>> {
    let placed = shape.checked_at(from, store.y_up())?;
    let (from, by) = (placed.at, V::from(check_point("the end of the cast", to)?) - placed.at);
    let sight = Sight { wanted: filter.wanted(), blocked_by: !0, exclude: filter.exclude, sensors: filter.sensors };
    let mut field = Field::new(Stage::new(store));
    field.add_shape(&Placed { at: V::ZERO, ..placed }, sight);
    let inside = field.hits_from_inside(from, by).first().copied();
    Ok(inside.or_else(|| field.sweep(from, by).map(|stop| field.hit(&stop.surface, stop.at, stop.distance))))
}
