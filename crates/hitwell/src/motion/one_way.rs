//! Standing on one-way surfaces, and dropping through them, from one call to the next.

use super::frame::Frame;
use super::{Mode, Move, Moved};
use crate::collide::{Line, Minkowski, Span, one_way};
use crate::filter::{Barriers, Blockers};
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape::{Placed, TileKey};
use crate::shape_cast::Surface;
use crate::sort::Sort;
use crate::store::{ColliderView, Dropping, OneWayId, Store};
use crate::{ActorId, ShapeView};

/// Gives each collider of an actor as it is, or as it would be.
pub(super) type Placing<'a, 'f> = &'f dyn Fn(ColliderView<'a>) -> Placed<'a>;

/// Whether a surface is of a one-way collider or tile.
pub(super) fn is_one_way(store: &Store, surface: &Surface) -> bool {
    let (id, TileKey { cell, part }) = surface.key.one_way_id();
    let collider = store.collider_at(id.index);
    match (collider.shape().view(), cell) {
        (ShapeView::Tiles(tiles), Some(cell)) if !collider.is_one_way() => {
            tiles.tiles_at(cell).get(part as usize).is_some_and(|tile| tile.is_one_way())
        }
        _ => collider.is_one_way(),
    }
}

/// The stretches of the line from an actor along `down` where it would be in a collider's one-way pieces, in order.
/// Distances behind the actor are negative. `wants` picks the tiles of a grid.
pub(super) fn stretches<'a>(
    store: &'a Store,
    (actor, placed): (ActorId, Placing<'a, '_>),
    floor: ColliderView<'_>,
    down: V,
    wants: &dyn Fn(TileKey) -> bool,
) -> Vec<Span> {
    let (theirs, mut spans) = (floor.placed(), Vec::<Span>::new());
    let solids = store.actor_at(actor.index).colliders().filter(|mine| mine.is_solid());
    for mine in solids.filter(|&mine| Blockers::of(mine, Barriers::ALL).sees(floor)) {
        placed(mine).each_piece(Aabb::EVERYWHERE, &mut |body| {
            let bounds = store.tolerance().around(body.bounds());
            let reach = down * bounds.join(theirs.bounds()).diagonal();
            theirs.pieces_along(bounds.center() - reach, reach * 2.0, bounds.half(), |piece| {
                if floor.one_way_up(piece.one_way).is_some() && wants(piece.tile()) {
                    let sum = Minkowski::new(&piece.convex(), &body.convex()).to_convex();
                    spans.extend(Line { from: V::ZERO, way: down }.span(sum.core(), 0.0));
                }
                1.0
            });
        });
    }
    spans.order_by_float(|it| it.enter);
    spans.dedup_by(|next, span| {
        let overlaps = next.enter <= span.leave;
        if overlaps {
            span.leave = max(span.leave, next.leave);
        }
        overlaps
    });
    spans
}

/// Keeps what a move dropped through for the next, since a sinking lift or a slope can fall away faster than the actor.
///
/// A drop is over once the actor lands, goes up, or is no longer above or in the surface.
pub(super) fn remember_drop(store: &mut Store, actor: ActorId, how: &Move, moved: &Moved, mut through: Vec<OneWayId>) {
    through.order();
    through.dedup();
    through.retain(|&(collider, tile)| {
        let Ok(floor) = store.collider(collider) else { return false };
        let own_up = one_way::own_up(&floor.placed());
        let up = if how.mode == Mode::Walk { Frame::new(how, store.y_up()).up } else { own_up };
        let is_ahead = |span: &Span| span.leave > 0.0;
        !moved.on_floor()
            && V::from(moved.by).dot(up) <= Tolerance::PARALLEL * V::from(moved.by).largest()
            && stretches(store, (actor, &ColliderView::placed), floor, -up, &|it| it == tile).iter().any(is_ahead)
    });
    store.set_dropping(actor, (!through.is_empty()).then_some(Dropping { at: moved.at.into(), through }));
}
