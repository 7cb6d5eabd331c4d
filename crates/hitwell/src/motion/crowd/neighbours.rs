//! Who is near whom in a crowd, in time that follows their number even if all are on one spot.

use super::member::Member;
use crate::broad_phase::{Aabb32, CollisionMatrix, SortedGrid};
use rustc_hash::FxHashMap;
use std::num::NonZeroU64;

/// With more than this many in a cell no larger than one of them, the rest are buried in a pile.
const PILE: u32 = 8;
/// One that is buried has this many of those before it in the pile as neighbours, and as many of those after it.
const PILE_MATES: usize = 4;
/// Multiplying by this stirs every bit into the highest ones.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

/// What a member does in the crowd.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It yields, and is yielded to.
    Both,
    Bystander,
    /// It yields, but is on no layer that anyone yields to.
    Outsider,
    Buried,
}

/// For each role, the roles that it is paired with.
const MATRIX: CollisionMatrix = {
    let mut matrix = [0; _];
    matrix[Role::Both as usize] = 0b0111;
    matrix[Role::Bystander as usize] = 0b1101;
    matrix[Role::Outsider as usize] = 0b0011;
    matrix[Role::Buried as usize] = 0b0010;
    matrix
};

#[derive(Default)]
pub(super) struct Neighbours {
    /// These go by member. The box of one that takes no part is not a number.
    boxes: Vec<Aabb32>,
    roles: Vec<u8>,
    /// The cell of each that may pile up.
    cells: Vec<Option<NonZeroU64>>,
    pub grid: SortedGrid,
    /// How many are in all the cells that share some bits.
    counts: Vec<u8>,
    /// For each cell that may have a pile, how many members it has and the latest of them.
    piles: FxHashMap<NonZeroU64, (u32, u32)>,
    /// For each member, the one before it in its cell.
    before: Vec<u32>,
    /// Neighbours in a pile, both ways round and in order, with the first in the high half.
    mates: Vec<u64>,
}

/// What is kept of some members in a row, for one thread to fill in.
pub(super) struct Part<'a>(&'a mut [Aabb32], &'a mut [u8], &'a mut [Option<NonZeroU64>]);

impl Part<'_> {
    /// A member `may_pile` if it yields to its own kind, so that a pile of them will not last.
    #[inline]
    pub fn set(&mut self, nth: usize, member: &Member, role: Role, may_pile: bool, tol: f64) {
        (self.0[nth], self.1[nth]) = (member.around().into(), role as u8);
        self.2[nth] = if may_pile { NonZeroU64::new(cell_of(member, tol)) } else { None };
    }

    #[inline]
    pub fn leave_out(&mut self, nth: usize) {
        (self.0[nth], self.2[nth]) = (Aabb32::point([f32::NAN; 2]), None);
    }
}

impl Neighbours {
    /// Makes room for so many members, in parts of one length.
    pub fn parts(&mut self, count: usize, part: usize) -> impl ExactSizeIterator<Item = Part<'_>> {
        self.boxes.resize(count, Aabb32::EMPTY);
        self.roles.resize(count, 0);
        self.cells.resize(count, None);
        let parts = self.boxes.chunks_mut(part).zip(self.roles.chunks_mut(part)).zip(self.cells.chunks_mut(part));
        parts.map(|((boxes, roles), cells)| Part(boxes, roles, cells))
    }

    /// Puts the members in the grid, once the piles are [buried](Self::bury).
    pub fn lay_out(&mut self, slack: f32) {
        self.grid.build(&self.boxes, &self.roles, 0, &MATRIX, slack);
    }

    /// Finds the members that are deep in a pile, once all have been set, and gives each a few mates as neighbours.
    pub fn bury(&mut self) {
        let Neighbours { cells, counts, piles, before, mates, roles, .. } = self;
        let (bits, mut most) = (cells.len().max(1).ilog2() + 3, 0);
        let bucket = |cell: NonZeroU64| (cell.get().wrapping_mul(SCRAMBLE) >> (64 - bits)) as usize;
        counts.clear();
        counts.resize(1 << bits, 0);
        for cell in cells.iter().filter_map(|&cell| cell) {
            let count = &mut counts[bucket(cell)];
            *count = count.saturating_add(1);
            most = most.max(*count);
        }
        mates.clear();
        if u32::from(most) <= PILE {
            return;
        }
        piles.clear();
        before.resize(roles.len(), 0);
        for (&cell, own) in cells.iter().zip(0..) {
            let Some(cell) = cell.filter(|&cell| u32::from(counts[bucket(cell)]) > PILE) else { continue };
            let (count, latest) = piles.entry(cell).or_default();
            *count += 1;
            before[own as usize] = std::mem::replace(latest, own);
            if *count > PILE {
                roles[own as usize] = Role::Buried as u8;
                let mut mate = own;
                for _ in 0..PILE_MATES {
                    mate = before[mate as usize];
                    let pair = u64::from(own) << 32 | u64::from(mate);
                    mates.extend_from_slice(&[pair, pair.rotate_left(32)]);
                }
            }
        }
        mates.sort_unstable();
    }

    /// The neighbours that a member has in a pile, which the grid does not give.
    #[inline]
    pub fn mates_of(&self, member: u32) -> &[u64] {
        let start = |member: u32| self.mates.partition_point(|&pair| pair >> 32 < u64::from(member));
        &self.mates[start(member)..start(member + 1)]
    }
}

/// A number for the cell that a member's centre is in, among members of its layers and about its size.
#[inline]
fn cell_of(member: &Member, tol: f64) -> u64 {
    const EXPONENT: u64 = 0x7FF << 52;
    /// The bits of a power of two and of its reciprocal add up to this.
    const RECIPROCAL: u64 = 0x7FE << 52;
    let size = member.extent(tol) * 2.0;
    let axes = [(member.center.x, size.x), (member.center.y, size.y)];
    axes.into_iter().fold(member.layers, |cell, (at, size)| {
        let side = size.to_bits() & EXPONENT;
        // Adding so large a number leaves the nearest whole one in the low bits.
        let column = at * f64::from_bits(RECIPROCAL - side) + (3_u64 << 51) as f64;
        (cell.wrapping_mul(SCRAMBLE).rotate_left(29) ^ side).wrapping_add(column.to_bits())
    })
}
