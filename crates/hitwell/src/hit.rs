//! What a ray, a cast or a move met.

use crate::math::V;
use crate::store::Store;
use crate::{ActorId, ColliderId, ShapeView, Side, Vec2};

/// A place on a collider that a query or a move met. It still says who that was after a despawn.
///
/// ```
/// use hitwell::{Actor, Collider, Filter, Tiles, World};
/// let mut world = World::new();
/// let map = world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(Tiles::from_rows([16.0, 16.0], ["..#"]))))?;
/// let hit = world.ray([0.0, 8.0], [100.0, 8.0], Filter::new())?.unwrap();
/// assert_eq!((hit.actor(), hit.cell(), hit.point().x), (map, Some([2, 0]), 32.0));
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    side: Side,
    point: Vec2,
    normal: Vec2,
    distance: f32,
    /// The character that the cell had. With none there is no cell.
    tile: Option<char>,
    cell: [u32; 2],
}

impl Hit {
    #[inline(always)]
    pub(crate) fn new(store: &Store, collider: u32, cell: Option<[u32; 2]>, point: V, normal: V, distance: f64) -> Hit {
        let tile = cell.and_then(|cell| match store.collider_at(collider).shape().view() {
            ShapeView::Tiles(tiles) => tiles.get(cell),
            _ => None,
        });
        let (point, normal) = (point.round(), normal.round());
        Hit {
            side: store.side(collider),
            point,
            normal,
            distance: distance as f32 + 0.0,
            tile,
            cell: cell.unwrap_or_default(),
        }
    }

    /// The same hit on a collider that is somewhere else by this step, and after this distance.
    pub(crate) fn shifted(self, by: V, distance: f64) -> Hit {
        Hit { point: (V::from(self.point) + by).round(), distance: distance as f32 + 0.0, ..self }
    }

    /// The actor that was hit.
    pub fn actor(&self) -> ActorId {
        self.side.actor()
    }

    /// The collider that was hit.
    pub fn collider(&self) -> ColliderId {
        self.side.collider()
    }

    /// The actor's tag.
    pub fn tag(&self) -> u64 {
        self.side.tag()
    }

    /// The collider's tag.
    pub fn collider_tag(&self) -> u64 {
        self.side.collider_tag()
    }

    /// The collider's layers.
    pub fn layers(&self) -> u64 {
        self.side.layers()
    }

    /// Where it was hit.
    pub fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit vector out of the surface there.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How far the ray, shape or actor had gone.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The column and row, if the collider is a grid.
    pub fn cell(&self) -> Option<[u32; 2]> {
        self.tile.map(|_| self.cell)
    }

    /// The character of that cell, as for ice or a conveyor.
    pub fn tile(&self) -> Option<char> {
        self.tile
    }
}
