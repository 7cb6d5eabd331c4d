//! The index of all that is fixed: its convex pieces, already placed in the world, in a uniform grid.
//!
//! Hills, loose rocks and separate tiles therefore cost the same, and a search reads no collider until it has a piece.
//! The grid is built at the first search and never changed, so saves share it. Colliders that are removed afterwards
//! are marked, and those that are added go in a [`Bvh`] beside it, until there are enough to repay building anew.

mod cells;
mod layout;
#[cfg(test)]
mod tests;

use super::probe::Point;
use super::simd::prefetch_at;
use super::{Aabb32, Bvh, Found, SweptBox};
use crate::math::{Aabb, Tolerance, V, min};
use crate::shape::{Piece, Placed};
use crate::sort::Sort;
use cells::{Cells, Entry, WHOLE};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

/// An outline that is used many times is stored once, so only this many pieces of large ones are copied.
const MAX_COPIED: usize = 1 << 20;
const SMALL_OUTLINE: usize = 64;

const NO_FILLER: u32 = u32::MAX;

/// A collider's index, its shape, and its layers if it is solid and not one-way, or else zero.
pub(crate) type Member<'a> = (u32, Placed<'a>, u64);

/// What a search finds, with the index of its collider.
#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Piece(u32, Piece<'a>),
    /// A collider whose own shape must be asked for its pieces, such as a grid of tiles.
    Whole(u32),
}

impl Item<'_> {
    #[inline]
    pub fn collider(&self) -> u32 {
        let (Item::Piece(collider, _) | Item::Whole(collider)) = *self;
        collider
    }
}

#[derive(Clone, Default)]
pub(crate) struct FixedIndex {
    /// A save that is made before the first search shares what that builds.
    built: Arc<OnceLock<Built>>,
    edits: Option<Arc<Edits>>,
}

/// An index that is ready to be searched. Searches visit each item once, in no defined order.
#[derive(Clone, Copy)]
pub(crate) struct Searchable<'a> {
    built: &'a Built,
    edits: Option<&'a Edits>,
}

struct Built {
    pieces: Vec<Stored>,
    corners: Vec<V>,
    cells: Cells,
    /// For each cell, the collider whose plain box is just that cell, if nothing else is in it. A line then reads
    /// neither entry nor piece, each a wait for memory in a large level. Empty unless most pieces are such boxes.
    fillers: Vec<u32>,
    /// The layers of the pieces that are plain.
    plain_layers: u64,
    tolerance: Tolerance,
}

#[repr(align(64))]
struct Stored {
    core: Aabb,
    radius: f64,
    corners: [u32; 2],
    collider: u32,
    /// `None` if this stands for the whole collider.
    index: Option<u32>,
    /// Whether its collider is solid, not one-way, and on the usual layers.
    is_plain: bool,
}

#[derive(Clone, Default)]
struct Edits {
    /// A bit for each collider whose pieces no longer count.
    removed: FixedBitSet,
    added: Bvh,
    last_removed: Option<u32>,
    /// About how many pieces are out of date.
    weight: usize,
}

impl FixedIndex {
    /// Says that a collider of so many pieces has been added.
    pub fn insert(&mut self, collider: u32, pieces: usize, rect: Aabb32) {
        let Some(edits) = self.edits() else { return };
        // A collider that is put back at once has been moved or changed, and may well be again.
        edits.weight += if edits.last_removed.take() == Some(collider) { 1 } else { pieces };
        edits.added.put(collider, rect);
    }

    pub fn remove(&mut self, collider: u32) {
        let Some(edits) = self.edits() else { return };
        edits.last_removed = Some(collider);
        if edits.added.remove(collider) {
            edits.weight -= 1;
            return;
        }
        edits.removed.grow_and_insert(collider as usize);
        edits.weight += 1;
    }

    /// Where to note an edit, unless the next search is to build anew.
    fn edits(&mut self) -> Option<&mut Edits> {
        let weight = self.edits.as_ref().map_or(0, |edits| edits.weight);
        if self.built.get().is_some_and(|built| weight < built.pieces.len() / 4 + 16) {
            return Some(Arc::make_mut(self.edits.get_or_insert_default()));
        }
        if Arc::get_mut(&mut self.built).is_none_or(|built| built.get().is_some()) {
            *self = FixedIndex::default();
        }
        None
    }

    /// Builds the grid from `members` if need be. `slack` is the tolerance near the origin.
    #[inline]
    pub fn searchable<'s>(&self, slack: f64, members: impl FnOnce() -> Vec<Member<'s>>) -> Searchable<'_> {
        Searchable { built: self.built.get_or_init(|| Built::new(&members(), slack)), edits: self.edits.as_deref() }
    }
}

impl Built {
    #[cold]
    fn new(members: &[Member<'_>], slack: f64) -> Built {
        let (mut pieces, mut corners) = (Vec::with_capacity(members.len()), Vec::new());
        let plain_layers = members.iter().map(|member| member.2).find(|&layers| layers != 0).unwrap_or(0);
        for &(collider, placed, layers) in members {
            let is_plain = layers == plain_layers;
            let fits = |count: usize| count <= SMALL_OUTLINE || pieces.len() + count <= MAX_COPIED;
            let is_copied = placed.shape.piece_count().is_some_and(fits);
            let mut store = |piece: &Piece| {
                let start = corners.len() as u32;
                corners.extend_from_slice(piece.corners);
                let (corners, index) = ([start, corners.len() as u32], is_copied.then_some(piece.index));
                pieces.push(Stored { core: piece.core, radius: piece.radius, corners, collider, index, is_plain });
            };
            match is_copied {
                true => placed.each_piece(Aabb::EVERYWHERE, &mut store),
                false => store(&Piece::new(placed.bounds(), &[], 0.0, 0)),
            }
        }
        let ids: Vec<u32> = (0..pieces.len() as u32).collect();
        let links = |id: u32| {
            let Stored { collider, corners, index, .. } = pieces[id as usize];
            [collider, index.map_or(WHOLE, |_| corners[0])]
        };
        let cells = layout::lay_out(&ids, &|id| pieces[id as usize].piece(&corners), &links, slack);
        let fillers = fillers(&pieces, &cells);
        Built { pieces, corners, cells, fillers, plain_layers, tolerance: Tolerance { base: slack } }
    }

    /// Visits the pieces that meet a box, some perhaps several times.
    #[inline(always)]
    fn near(&self, bounds: Aabb, mut visit: impl FnMut(&Entry) -> ControlFlow<()>) -> ControlFlow<()> {
        match self.pieces.len() {
            1 if self.cells.extent.meets(bounds) => visit(&self.cells.entries[0]),
            1 => ControlFlow::Continue(()),
            _ => self.cells.near(bounds, &mut visit),
        }
    }

    /// Starts to fetch a piece and its corners, which would otherwise be one wait for memory after another.
    #[inline(always)]
    fn prefetch(&self, entry: &Entry) {
        prefetch_at(self.pieces.as_ptr().wrapping_add(entry.id as usize));
        let corners = self.corners.as_ptr().wrapping_add(entry.corners as usize);
        [corners, corners.wrapping_add(4)].into_iter().for_each(prefetch_at);
    }
}

fn fillers(pieces: &[Stored], cells: &Cells) -> Vec<u32> {
    let filled = |piece: &Stored| {
        let [column, row] = cells.cell(cells.locate(piece.core.center()));
        let place = row * cells.columns + column;
        let is_box = piece.index == Some(0) && piece.corners[0] == piece.corners[1] && piece.radius == 0.0;
        let is_cell = is_box && piece.core == cells.bounds_of([column as u32, row as u32]);
        (is_cell && piece.is_plain && cells.starts[place + 1] - cells.starts[place] == 1)
            .then_some((place, piece.collider))
    };
    if pieces.iter().filter_map(filled).count() * 2 <= pieces.len() {
        return Vec::new();
    }
    let mut fillers = vec![NO_FILLER; cells.starts.len()];
    pieces.iter().filter_map(filled).for_each(|(place, collider)| fillers[place] = collider);
    fillers
}

impl Stored {
    #[inline]
    fn piece<'a>(&self, corners: &'a [V]) -> Piece<'a> {
        let corners = &corners[self.corners[0] as usize..self.corners[1] as usize];
        Piece::new(self.core, corners, self.radius, self.index.unwrap_or(0))
    }
}

impl<'a> Searchable<'a> {
    /// Visits the items that meet a box, and perhaps a few more.
    #[inline]
    pub fn near(self, bounds: Aabb, mut visit: impl FnMut(Item<'a>)) {
        let mut found = Found::new();
        let stored = if self.built.pieces.len() == 1 && self.edits.is_none() {
            // A level that is one grid of tiles.
            if self.built.cells.extent.meets(bounds) {
                found.push(0);
            }
            found.len()
        } else {
            self.find(bounds, &mut found)
        };
        for (nth, &id) in found.iter().enumerate() {
            // Not by `item`: copying each out of its `Option` stalls a walk.
            let piece = self.built.pieces.get(id as usize).filter(|_| nth < stored);
            visit(match piece {
                Some(it) if self.is_removed(it.collider) => continue,
                Some(it) if it.index.is_some() => Item::Piece(it.collider, it.piece(&self.built.corners)),
                _ => Item::Whole(piece.map_or(id, |it| it.collider)),
            });
        }
    }

    /// Lists pieces in order, and then the colliders that have been added. Returns how many the pieces are.
    fn find(self, bounds: Aabb, found: &mut Found) -> usize {
        let mut last = None;
        _ = self.built.near(bounds, |entry| {
            if last.replace(entry.id) != Some(entry.id) {
                self.built.prefetch(entry);
                found.push(entry.id);
            }
            ControlFlow::Continue(())
        });
        if found.len() > 1 {
            found.sort_unstable();
            found.edit().dedup();
        }
        let stored = found.len();
        self.added().inspect(|added| added.near(bounds.into(), found));
        stored
    }

    /// The collider of some piece whose bounds meet a box. With none, it adds the whole colliders that may.
    #[inline(always)]
    pub fn any_piece_near(self, bounds: Aabb, wholes: &mut Found) -> Option<u32> {
        self.added().inspect(|added| added.near(bounds.into(), wholes));
        let mut found = None;
        _ = self.built.near(bounds, |entry| {
            if self.is_removed(entry.collider) {
                return ControlFlow::Continue(());
            } else if entry.corners == WHOLE {
                wholes.push(entry.collider);
                return ControlFlow::Continue(());
            }
            self.built.prefetch(entry);
            found = Some(entry.collider);
            ControlFlow::Break(())
        });
        found
    }

    /// Visits the items that touch a line fattened by `pad`, roughly nearest first, up to the share `limit` of `by`.
    /// `visit` returns the share that is still of interest, and so does this.
    ///
    /// It is also given the item's layers if they are known to be those of a solid that is not one-way, or else zero.
    #[inline(always)]
    pub fn along(self, [from, by, pad]: [V; 3], mut limit: f64, mut visit: impl FnMut(Item<'a>, u64) -> f64) -> f64 {
        let Built { pieces, cells, fillers, plain_layers, tolerance, .. } = self.built;
        // The far end of a very long line must not make it fat.
        let tol = min(tolerance.at(from.abs() + by.abs()), tolerance.within(cells.extent));
        let line = [from, by, pad + V::splat(tol * Tolerance::CORNER)];
        if let [Stored { index: None, .. }] = pieces[..] {
            // A grid of tiles knows best what a line passes.
            limit = self.item(0).map_or(limit, |item| min(limit, visit(item, 0)));
        } else {
            let mut seen = Seen::default();
            limit = cells.cells_along(
                line,
                limit,
                #[inline(always)]
                |cell, place, limit| match fillers.get(place) {
                    Some(&collider) if collider != NO_FILLER && !self.is_removed(collider) => {
                        let piece = Piece::new(cells.bounds_of(cell), &[], 0.0, 0);
                        min(limit, visit(Item::Piece(collider, piece), *plain_layers))
                    }
                    _ => cells.pieces_along(place, &line, limit, &mut |id| {
                        let item = if seen.is_new(id) { self.item(id) } else { None };
                        item.map_or(1.0, |item| {
                            visit(item, if pieces[id as usize].is_plain { *plain_layers } else { 0 })
                        })
                    }),
                },
            );
        }
        let Some(added) = self.added() else { return limit };
        added.nearest_first((&SweptBox::along(line), limit), &|_| {}, &mut |collider| visit(Item::Whole(collider), 0))
    }

    /// Visits the colliders within a distance of a point, roughly nearest first. `visit` returns the distance that is
    /// still of interest, and so does this.
    pub fn around(self, point: V, mut limit: f64, visit: &mut dyn FnMut(u32) -> f64) -> f64 {
        let (Built { pieces, cells, .. }, spot) = (self.built, Aabb::of([point]));
        let (mut seen, mut ranked) = (Seen::default(), Vec::new());
        // Each round looks twice as far into the grid.
        let (start, mut depth) = (cells.extent.distance(spot), cells.size);
        while start <= limit && !pieces.is_empty() {
            let reach = (start + depth).min(limit);
            let bounds = spot.padded(reach);
            _ = cells.all_near(bounds, &mut |&Entry { id, .. }| {
                let Stored { core, radius, collider, .. } = pieces[id as usize];
                if !seen.has(collider) {
                    ranked.push((core.distance(spot) - radius, id));
                }
                ControlFlow::Continue(())
            });
            ranked.order_by_float(|it| it.0);
            for (distance, id) in ranked.drain(..) {
                if let Some(item) = self.item(id).filter(|item| distance <= limit && seen.is_new(item.collider())) {
                    limit = limit.min(visit(item.collider()));
                }
            }
            if reach >= limit || bounds.contains(cells.extent) {
                break;
            }
            depth *= 2.0;
        }
        self.added().map_or(limit, |added| added.nearest_first((&Point::new(point), limit), &|_| {}, visit))
    }

    #[inline]
    fn added(self) -> Option<&'a Bvh> {
        self.edits.map(|edits| &edits.added)
    }

    #[inline]
    fn is_removed(self, collider: u32) -> bool {
        self.edits.is_some_and(|edits| edits.removed.contains(collider as usize))
    }

    /// `None` if its collider has been removed.
    #[inline]
    fn item(self, id: u32) -> Option<Item<'a>> {
        let stored @ &Stored { collider, index, .. } = &self.built.pieces[id as usize];
        if self.is_removed(collider) {
            return None;
        }
        Some(if index.is_some() {
            Item::Piece(collider, stored.piece(&self.built.corners))
        } else {
            Item::Whole(collider)
        })
    }
}

/// A set of ids that allocates nothing while they are few.
#[derive(Default)]
pub(crate) struct Seen {
    few: Found,
    rest: Option<FxHashSet<u32>>,
}

impl Seen {
    pub fn has(&self, id: u32) -> bool {
        self.few.contains(&id) || self.rest.as_ref().is_some_and(|rest| rest.contains(&id))
    }

    /// Adds an id, and says whether it was not there.
    #[inline]
    pub fn is_new(&mut self, id: u32) -> bool {
        if self.few.contains(&id) {
            return false;
        } else if self.few.len() < 16 {
            self.few.push(id);
            return true;
        }
        self.rest.get_or_insert_default().insert(id)
    }
}
