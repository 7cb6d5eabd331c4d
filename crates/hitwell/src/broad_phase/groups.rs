//! Sorts colliders by their layers and mask, so that those which cannot meet are never compared.
//!
//! Each kind of collider has a group, with an index, of its own. Where there are more kinds than groups, those share
//! whose sharing adds the fewest pairs to compare.

use crate::sort::Sort;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

pub const MAX_GROUPS: usize = 16;

/// It is not worth regrouping for fewer colliders than this.
const HANDFUL: u32 = 32;
/// Only so many kinds, the most numerous, are worth merging two other groups for.
const MAJOR_KINDS: usize = 64;

/// For each group, the groups that it can meet, a bit each.
pub type CollisionMatrix = [u16; MAX_GROUPS];

/// The matrix of `count` groups, given whether one meets another.
pub fn matrix(count: usize, meets: &dyn Fn(usize, usize) -> bool) -> CollisionMatrix {
    let mut matrix = CollisionMatrix::default();
    for (a, bits) in matrix[..count].iter_mut().enumerate() {
        (0..count).for_each(|b| *bits |= u16::from(meets(a, b)) << b);
    }
    matrix
}

/// Which colliders a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wanted {
    /// Their layers must share a bit with this.
    pub mask: u64,
    /// Their mask must share a bit with this.
    pub layers: Option<u64>,
    /// If not, the search may pass over sensors.
    pub sensors: bool,
}

impl Wanted {
    /// The solids on all layers.
    pub const SOLIDS: Wanted = Wanted { mask: !0, layers: None, sensors: false };
}

/// Picks colliders by their layers and mask.
pub trait Admits: Copy {
    fn admits(self, layers: u64, mask: u64) -> bool;

    fn wants_sensors(self) -> bool {
        true
    }
}

/// Admits even a collider that is on no layer.
#[derive(Clone, Copy)]
pub struct Everything;

impl Admits for Everything {
    fn admits(self, _: u64, _: u64) -> bool {
        true
    }
}

impl Admits for Wanted {
    #[inline]
    fn admits(self, layers: u64, mask: u64) -> bool {
        layers & self.mask != 0 && self.layers.is_none_or(|mine| mine & mask != 0)
    }

    #[inline]
    fn wants_sensors(self) -> bool {
        self.sensors
    }
}

/// All that decides a collider's group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub layers: u64,
    pub mask: u64,
    pub is_solid: bool,
    pub is_strict: bool,
}

impl Kind {
    fn union(self, other: Kind) -> Kind {
        Kind {
            layers: self.layers | other.layers,
            mask: self.mask | other.mask,
            is_solid: self.is_solid | other.is_solid,
            is_strict: self.is_strict | other.is_strict,
        }
    }

    fn meets(self, other: Kind) -> bool {
        (self.layers & other.mask != 0) & (self.mask & other.layers != 0)
    }
}

#[derive(Clone)]
struct Group<I> {
    /// If it is mixed, the union of its members' kinds.
    kind: Kind,
    is_mixed: bool,
    members: u32,
    index: I,
}

#[derive(Clone, Copy)]
struct Tally {
    group: u8,
    members: u32,
    members_when_grouped: u32,
}

/// Groups, each with an index of type `I`.
#[derive(Clone, Default)]
pub struct Groups<I> {
    groups: Vec<Group<I>>,
    kinds: FxHashMap<Kind, Tally>,
    /// All that any member is on, and perhaps a few more.
    layers: u64,
    /// Many colliders have come to share a group by chance.
    is_ill_grouped: bool,
}

impl<I: Default> Groups<I> {
    /// Counts in a collider, and says which group it is in.
    pub fn join(&mut self, kind: Kind) -> u8 {
        let tally = match self.kinds.get_mut(&kind) {
            Some(tally) => tally,
            None => {
                let group = self.make_room(kind) as u8;
                self.kinds.entry(kind).or_insert(Tally { group, members: 0, members_when_grouped: 0 })
            }
        };
        let group = &mut self.groups[usize::from(tally.group)];
        tally.members += 1;
        group.members += 1;
        self.layers |= kind.layers;
        self.is_ill_grouped |= group.is_mixed & (tally.members > 2 * tally.members_when_grouped + HANDFUL);
        tally.group
    }

    pub fn leave(&mut self, kind: Kind) {
        let Some(tally) = self.kinds.get_mut(&kind) else { return };
        self.groups[usize::from(tally.group)].members -= 1;
        tally.members -= 1;
        if tally.members == 0 {
            self.kinds.remove(&kind);
            self.layers =
                self.matching(Everything).fold(0, |all, group| all | self.groups[usize::from(group)].kind.layers);
        }
    }

    /// The group of a kind that has members.
    pub fn group_of(&self, kind: Kind) -> u8 {
        self.kinds[&kind].group
    }

    /// Finds a group for a kind that has no members.
    fn make_room(&mut self, kind: Kind) -> usize {
        let fresh = || Group { kind, is_mixed: false, members: 0, index: I::default() };
        if let Some(same) = self.groups.iter().position(|group| group.kind == kind) {
            return same;
        } else if self.groups.len() < MAX_GROUPS {
            self.groups.push(fresh());
            return self.groups.len() - 1;
        }
        let covers = |group: &Group<I>| group.is_mixed && group.kind.union(kind) == group.kind;
        let choice =
            |&place: &usize| (self.groups[place].members > 0, !covers(&self.groups[place]), self.groups[place].members);
        let place = (0..MAX_GROUPS).min_by_key(choice).unwrap_or(0);
        if self.groups[place].members == 0 {
            self.groups[place] = fresh();
        } else if !covers(&self.groups[place]) {
            let (before, group) = (self.matrix()[place], &mut self.groups[place]);
            (group.kind, group.is_mixed) = (group.kind.union(kind), true);
            self.is_ill_grouped |= group.members > HANDFUL && self.matrix()[place] != before;
        }
        place
    }

    /// Shares the groups out anew if that is due, and says whether it did. A group that is not mixed keeps its index.
    pub fn regroup(&mut self) -> bool {
        if !std::mem::take(&mut self.is_ill_grouped) {
            return false;
        }
        let plan = share_out(&self.kinds);
        let mut old = std::mem::take(&mut self.groups);
        for (Group { kind, is_mixed, members, index: kinds }, group) in plan.into_iter().zip(0..) {
            // The kind may have left such a group, and come back to a mixed one.
            let same = old.iter_mut().find(|old| !is_mixed && !old.is_mixed && old.kind == kind && old.members > 0);
            let index = same.map(|old| std::mem::take(&mut old.index)).unwrap_or_default();
            self.groups.push(Group { kind, is_mixed, members, index });
            for kind in kinds {
                self.kinds.entry(kind).and_modify(|it| (it.group, it.members_when_grouped) = (group, it.members));
            }
        }
        true
    }

    #[inline]
    pub fn index(&self, group: u8) -> &I {
        &self.groups[usize::from(group)].index
    }

    #[inline]
    pub fn index_mut(&mut self, group: u8) -> &mut I {
        &mut self.groups[usize::from(group)].index
    }

    pub fn indexes_mut(&mut self) -> impl Iterator<Item = &mut I> {
        self.groups.iter_mut().map(|group| &mut group.index)
    }

    pub fn members(&self, group: u8) -> usize {
        self.groups[usize::from(group)].members as usize
    }

    #[inline]
    pub fn may_hold(&self, wanted: impl Admits) -> bool {
        wanted.admits(self.layers, !0) && self.matching(wanted).next().is_some()
    }

    /// The groups that may hold what is wanted.
    #[inline]
    pub fn matching(&self, wanted: impl Admits) -> impl Iterator<Item = u8> {
        let admits =
            move |kind: Kind| wanted.admits(kind.layers, kind.mask) && (kind.is_solid || wanted.wants_sensors());
        self.groups
            .iter()
            .zip(0..)
            .filter(move |(group, _)| group.members > 0 && admits(group.kind))
            .map(|(_, nth)| nth)
    }

    /// What the members of a group may meet.
    #[inline]
    pub fn wanted_by(&self, group: u8) -> Wanted {
        let Kind { layers, mask, .. } = self.groups[usize::from(group)].kind;
        Wanted { mask, layers: Some(layers), sensors: true }
    }

    pub fn matrix(&self) -> CollisionMatrix {
        matrix(self.groups.len(), &|a, b| self.groups[a].kind.meets(self.groups[b].kind))
    }

    /// The groups with a member that may meet a member of the others, a bit each.
    pub fn meeting(&self, others: &Groups<impl Default>) -> u16 {
        let meets = |group: u8| others.matching(self.wanted_by(group)).next().is_some();
        self.matching(Everything).fold(0, |bits, group| bits | u16::from(meets(group)) << group)
    }

    pub fn has_strict(&self) -> bool {
        self.groups.iter().any(|group| group.kind.is_strict && group.members > 0)
    }

    /// Whether two colliders may be in groups that meet, and yet not meet themselves.
    pub fn is_mixed(&self) -> bool {
        self.groups.iter().any(|group| group.is_mixed && group.members > 0)
    }
}

/// New groups. The index of each is the list of its kinds.
fn share_out(tallies: &FxHashMap<Kind, Tally>) -> Vec<Group<Vec<Kind>>> {
    let (mut kinds, mut plan) = (Vec::new(), Vec::new());
    for (&kind, tally) in tallies {
        kinds.push((Reverse(tally.members), kind));
    }
    kinds.order();
    for (nth, &(Reverse(members), kind)) in kinds.iter().enumerate() {
        plan.push(Group { kind, is_mixed: false, members, index: vec![kind] });
        if plan.len() > MAX_GROUPS {
            merge_two(&mut plan, if nth < MAJOR_KINDS { 1 } else { MAX_GROUPS });
        }
    }
    plan
}

/// Merges the two groups for which that adds the least work. The later of the two is not before `first`.
fn merge_two(groups: &mut Vec<Group<Vec<Kind>>>, first: usize) {
    let work = |kind: Kind, members: u32| {
        let met: u64 = groups.iter().filter(|other| kind.meets(other.kind)).map(|other| u64::from(other.members)).sum();
        u64::from(members) * met
    };
    let added = |a: usize, b: usize| {
        let (a, b) = (&groups[a], &groups[b]);
        let pairs =
            work(a.kind.union(b.kind), a.members + b.members) - work(a.kind, a.members) - work(b.kind, b.members);
        // A search for members of either group must also read through those of the other.
        pairs + u64::from(a.members + b.members)
    };
    let mut least = (u64::MAX, first, 0);
    for b in first..groups.len() {
        (0..b).for_each(|a| least = least.min((added(a, b), b, a)));
    }
    let (_, b, a) = least;
    let (gone, kept) = (groups.swap_remove(b), &mut groups[a]);
    (kept.kind, kept.is_mixed, kept.members) = (kept.kind.union(gone.kind), true, kept.members + gone.members);
    kept.index.extend(gone.index);
}

#[test]
fn numerous_kinds_that_do_not_meet_themselves_never_come_to() {
    let mut groups = Groups::<()>::default();
    let team = |nth: u32| Kind { layers: 1 << nth, mask: !0, is_solid: true, is_strict: false };
    let shots =
        |nth: u32| Kind { layers: 1 << (32 + nth), mask: u64::from(!(1_u32 << nth)), is_solid: true, is_strict: false };
    for nth in 0..30 {
        groups.join(team(nth));
        (0..100).for_each(|_| _ = groups.join(shots(nth)));
    }
    assert!(groups.regroup() && !groups.regroup());
    let matrix = groups.matrix();
    for (a, b) in (0..30).flat_map(|a| (0..30).map(move |b| (a, b))) {
        let meets = matrix[usize::from(groups.group_of(shots(a)))];
        assert_eq!(meets >> groups.group_of(shots(b)) & 1, 0);
        assert!(a == b || meets >> groups.group_of(team(b)) & 1 != 0);
    }
}

#[test]
fn sparks_that_add_no_pairs_of_groups_cause_no_regrouping() {
    let (mut groups, on) =
        (Groups::<()>::default(), |layer: u32| Kind { layers: 1 << layer, mask: !0, is_solid: true, is_strict: false });
    (0..2000).for_each(|nth| _ = groups.join(on(nth % 20)));
    groups.regroup();
    for spark in [30, 31, 32].map(on) {
        groups.join(spark);
        assert!(!groups.regroup());
        groups.leave(spark);
    }
}
