//! The fixed pieces that are near each mover, with those of one mover side by side.

use super::Colliders;
use crate::broad_phase::{CenteredBox, Item, Wanted};
use crate::math::Aabb;
use crate::shape::{Core, Piece};
use std::ops::Range;

/// With more pieces than this near a mover, a collider is one candidate, and its own shape is asked.
const MAX_PIECES: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Candidates {
    boxes: Vec<CenteredBox>,
    colliders: Vec<u32>,
    /// How many have not been released.
    in_use: usize,
}

impl Candidates {
    /// The box and the collider of each in a run.
    #[inline]
    pub fn get(&self, run: &Range<u32>) -> (&[CenteredBox], &[u32]) {
        let run = run.start as usize..run.end as usize;
        (&self.boxes[run.clone()], &self.colliders[run])
    }

    /// Lists the wanted pieces that meet some bounds, as a run of whole eights.
    pub fn list(&mut self, world: &impl Colliders, bounds: Aabb, wanted: Wanted) -> Range<u32> {
        let start = self.boxes.len();
        world.fixed_near(bounds, wanted, |item| match item {
            Item::Piece(collider, piece) => _ = self.add(start, collider, &piece, bounds),
            Item::Whole(collider) => {
                world.placed(collider).any_piece(bounds, &mut |piece| self.add(start, collider, piece, bounds));
            }
        });
        let end = self.boxes.len().next_multiple_of(8);
        self.boxes.resize(end, CenteredBox::ABSENT);
        self.colliders.resize(end, 0);
        self.in_use += end - start;
        start as u32..end as u32
    }

    pub fn release(&mut self, run: Range<u32>) {
        self.in_use -= run.len();
    }

    /// Closes the gaps between all the runs in use, once they are large enough to repay it.
    pub fn compact<'a>(&mut self, runs: impl ExactSizeIterator<Item = &'a mut Range<u32>>) {
        if self.boxes.len() <= 2 * (self.in_use + runs.len()) {
            return;
        }
        let (mut boxes, mut colliders) = (Vec::with_capacity(self.boxes.len()), Vec::with_capacity(self.boxes.len()));
        for run in runs {
            let (start, (own_boxes, own_colliders)) = (boxes.len() as u32, self.get(run));
            boxes.extend_from_slice(own_boxes);
            colliders.extend_from_slice(own_colliders);
            *run = start..boxes.len() as u32;
        }
        (self.boxes, self.colliders) = (boxes, colliders);
    }

    /// Adds a piece to the candidates from `start` on, unless it is clear of the bounds that they are for. Says whether
    /// the last candidate stands for all of the collider.
    #[inline]
    fn add(&mut self, start: usize, collider: u32, piece: &Piece, bounds: Aabb) -> bool {
        if self.colliders[start..].iter().rev().nth(MAX_PIECES - 1) == Some(&collider) {
            self.boxes.last_mut().into_iter().for_each(|last| *last = CenteredBox::around(bounds));
            return true;
        }
        if !is_clear_of(piece, bounds) {
            self.boxes.push(CenteredBox::of_piece(piece));
            self.colliders.push(collider);
        }
        false
    }
}

/// Whether a box is wholly outside one of a piece's edges. Most of the AABB of a slanted bar is.
#[inline]
fn is_clear_of(piece: &Piece, bounds: Aabb) -> bool {
    !piece.corners.is_empty()
        && Core { points: piece.corners, radius: 0.0 }.sides().any(|(from, to)| {
            let normal = (from - to).perp();
            let clear = (bounds.center() - to).dot(normal) - bounds.half().dot(normal.abs());
            clear > 0.0 && clear * clear > piece.radius * piece.radius * normal.dot(normal)
        })
}
