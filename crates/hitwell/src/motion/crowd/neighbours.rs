//! Lists the neighbours of every member of a crowd, in time that follows their number even if all are on one spot.

use super::member::Member;
use crate::broad_phase::{Meetings, PairList, Rect, SortedGrid};
use rustc_hash::FxHashMap;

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
const MEETINGS: Meetings = {
    let mut meetings = [0; _];
    meetings[Role::Both as usize] = 0b0111;
    meetings[Role::Bystander as usize] = 0b1101;
    meetings[Role::Outsider as usize] = 0b0011;
    meetings[Role::Buried as usize] = 0b0010;
    meetings
};

#[derive(Default)]
pub(super) struct Neighbours {
    boxes: Vec<Rect>,
    roles: Vec<u8>,
    grid: SortedGrid,
    pairs: PairList,
    /// Each member that may pile up, and its cell.
    placed: Vec<(u32, u64)>,
    /// How many are in all the cells that share some bits.
    counts: Vec<u8>,
    /// For each cell that may have a pile, how many members it has and the latest of them.
    cells: FxHashMap<u64, (u32, u32)>,
    /// For each member, the one before it in its cell.
    before: Vec<u32>,
    pile_pairs: Vec<[u32; 2]>,
    /// Where each member's neighbours start in `lists`.
    starts: Vec<usize>,
    lists: Vec<u32>,
    nexts: Vec<usize>,
    unsorted: Vec<u32>,
}

impl Neighbours {
    pub fn clear(&mut self) {
        self.boxes.clear();
        self.roles.clear();
        self.placed.clear();
    }

    /// Adds the next member. It `may_pile` if it yields to its own kind, so that a pile of them will not last.
    #[inline]
    pub fn add(&mut self, member: &Member, role: Role, may_pile: bool, tol: f64) {
        let (own, bounds) = (self.boxes.len() as u32, member.around());
        self.boxes.push(Rect::covering([bounds.min.x, bounds.min.y], [bounds.max.x, bounds.max.y]));
        self.placed.extend(may_pile.then(|| (own, cell_of(member, tol))));
        self.roles.push(role as u8);
    }

    fn bury(&mut self) {
        let Neighbours { placed, counts, cells, before, pile_pairs, roles, .. } = self;
        let bits = placed.len().max(1).ilog2() + 3;
        let bucket = |cell: u64| (cell.wrapping_mul(SCRAMBLE) >> (64 - bits)) as usize;
        counts.clear();
        counts.resize(1 << bits, 0);
        placed.iter().map(|&(_, cell)| bucket(cell)).for_each(|nth| counts[nth] = counts[nth].saturating_add(1));
        cells.clear();
        pile_pairs.clear();
        before.resize(roles.len(), 0);
        for &(own, cell) in placed.iter().filter(|&&(_, cell)| u32::from(counts[bucket(cell)]) > PILE) {
            let (count, latest) = cells.entry(cell).or_default();
            *count += 1;
            before[own as usize] = std::mem::replace(latest, own);
            if *count > PILE {
                roles[own as usize] = Role::Buried as u8;
                let mates = std::iter::successors(Some(own), |&next| Some(before[next as usize]));
                pile_pairs.extend(mates.skip(1).take(PILE_MATES).map(|mate| [own, mate]));
            }
        }
    }

    /// Finds the pairs, and puts them in order by two passes of a counting sort.
    pub fn find(&mut self, slack: f32) {
        self.bury();
        let Neighbours { boxes, roles, grid, pairs, pile_pairs, starts, nexts, unsorted, lists, .. } = self;
        grid.build(boxes, roles, 0, &MEETINGS, slack);
        pairs.clear();
        grid.pairs_within(pairs);
        let all = || (0..pairs.len()).map(|nth| pairs.get(nth)).chain(pile_pairs.iter().copied());
        starts.clear();
        starts.resize(boxes.len() + 1, 0);
        all().flatten().for_each(|member| starts[member as usize] += 1);
        let total = starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        unsorted.resize(total, 0);
        lists.resize(total, 0);
        nexts.clone_from(starts);
        all().for_each(|[a, b]| {
            push(unsorted, &mut nexts[a as usize], b);
            push(unsorted, &mut nexts[b as usize], a);
        });
        nexts.clone_from(starts);
        for (own, member) in starts.windows(2).zip(0..) {
            unsorted[own[0]..own[1]].iter().for_each(|&other| push(lists, &mut nexts[other as usize], member));
        }
    }

    /// In the order that they were added, and perhaps with a few that are too far away to matter.
    #[inline]
    pub fn of(&self, member: usize) -> &[u32] {
        &self.lists[self.starts[member]..self.starts[member + 1]]
    }
}

#[inline(always)]
fn push(lists: &mut [u32], next: &mut usize, member: u32) {
    lists[*next] = member;
    *next += 1;
}

/// A number for the cell that a member's centre is in, among members of its layers and about its size.
#[inline]
fn cell_of(member: &Member, tol: f64) -> u64 {
    const EXPONENT: u64 = 0x7FF << 52;
    let size = member.extent(tol) * 2.0;
    let axes = [(member.center.x, size.x), (member.center.y, size.y)];
    axes.into_iter().fold(member.layers, |cell, (at, size)| {
        let side = size.to_bits() & EXPONENT;
        let column = (at / f64::from_bits(side)) as i64;
        (cell.wrapping_mul(SCRAMBLE).rotate_left(29) ^ side).wrapping_add_signed(column)
    })
}
