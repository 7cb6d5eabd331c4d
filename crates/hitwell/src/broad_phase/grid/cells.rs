//! Puts boxes into cells and takes them out.
//!
//! A lone box sits in its cell's lane of the patch itself. Two or more go into a chain of blocks, of which only the
//! first may be partly filled, and the lane links to that.

use super::{Aabb32, Cell, Grid, Key, LANES, NONE};

impl Grid {
    pub(super) fn put(&mut self, Cell { patch: key, lane }: Cell, id: u32, rect: Aabb32) {
        let patch = self.patches.get(&key).copied().unwrap_or_else(|| self.add_patch(key));
        let (seat, bit, cells) = (patch * LANES as u32 + lane as u32, 1 << lane, &self.blocks[patch as usize]);
        if cells.filled & bit == 0 {
            return self.fill(seat, id, rect);
        }
        let (mut head, bounds) = (cells.ids[lane], cells.rect(lane));
        if cells.links & bit == 0 {
            let lone = std::mem::replace(&mut head, self.add_block(key, seat, NONE));
            self.push(head, lone, bounds);
        } else if self.blocks[head as usize].filled == u16::MAX {
            head = self.add_block(key, seat, head);
        }
        self.push(head, id, rect);
        let cells = &mut self.blocks[patch as usize];
        cells.links |= bit;
        cells.set(lane, head, bounds.join(rect));
    }

    /// Returns the block of the patch that the box was in, which is left standing even if it is empty.
    pub(super) fn take(&mut self, id: u32) -> u32 {
        let spot = self.spots[id as usize];
        let block = &mut self.blocks[spot as usize / LANES];
        if block.is_patch() {
            block.filled &= !(1 << (spot as usize % LANES));
            return spot / LANES as u32;
        }
        let seat = block.seat;
        let (patch, lane) = (seat as usize / LANES, seat as usize % LANES);
        let (last, rect) = self.pop(patch, lane);
        if last != id {
            self.fill(spot, last, rect);
        }
        let head = self.blocks[patch].ids[lane];
        let rest = &self.blocks[head as usize];
        if rest.next == NONE && rest.filled == 1 {
            let (lone, rect) = self.pop(patch, lane);
            self.blocks[patch].links &= !(1 << lane);
            self.fill(seat, lone, rect);
        } else if rest.next == NONE {
            // A longer chain keeps its looser bounds, so that a heap is not read through for each box that leaves.
            let bounds = rest.bounds();
            self.blocks[patch].set(lane, head, bounds);
        }
        patch as u32
    }

    pub(super) fn drop_if_empty(&mut self, patch: u32) {
        let block = &self.blocks[patch as usize];
        if block.filled == 0 {
            let key = block.key;
            self.patches.remove(&key);
            self.free_blocks.push(patch);
            self.mark_empty(key);
        }
    }

    fn fill(&mut self, spot: u32, id: u32, rect: Aabb32) {
        let (block, lane) = (&mut self.blocks[spot as usize / LANES], spot as usize % LANES);
        block.set(lane, id, rect);
        block.filled |= 1 << lane;
        self.spots[id as usize] = spot;
    }

    fn push(&mut self, block: u32, id: u32, rect: Aabb32) {
        self.fill(block * LANES as u32 + self.blocks[block as usize].filled.trailing_ones(), id, rect);
    }

    /// Takes the last box of the chain that a lane links to.
    fn pop(&mut self, patch: usize, lane: usize) -> (u32, Aabb32) {
        let head = self.blocks[patch].ids[lane];
        let block = &mut self.blocks[head as usize];
        block.filled >>= 1;
        let last = block.filled.trailing_ones() as usize;
        let popped = (block.ids[last], block.rect(last));
        if last == 0 {
            let next = block.next;
            self.blocks[patch].ids[lane] = next;
            self.free_blocks.push(head);
        }
        popped
    }

    fn add_patch(&mut self, key: Key) -> u32 {
        let patch = self.add_block(key, NONE, NONE);
        self.patches.insert(key, patch);
        self.mark_occupied(key);
        patch
    }

    fn add_block(&mut self, key: Key, seat: u32, next: u32) -> u32 {
        let block = self.free_blocks.pop().unwrap_or_else(|| {
            self.blocks.push(Default::default());
            self.blocks.len() as u32 - 1
        });
        self.blocks[block as usize].reset(key, seat, next);
        block
    }
}
