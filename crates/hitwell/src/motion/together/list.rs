//! The moves of one call. A long list is read many times over, so an entry is kept small.

use super::track::Corner;
use crate::motion::{Mode, Move};
use crate::{ActorId, Vec2};
use std::ops::Range;

#[derive(Default)]
pub(crate) struct List {
    pub(in crate::motion) entries: Vec<Entry>,
    /// The options, once for each run of entries that have the same.
    pub(in crate::motion) hows: Vec<Move>,
    /// What each entry asked, once it has yielded to its crowd or been stopped by another.
    pub(in crate::motion) steps: Vec<Vec2>,
}

pub(in crate::motion) struct Entry {
    pub actor: ActorId,
    pub how: u32,
    pub(super) mode: Mode,
    pub(super) asked: Vec2,
    pub(super) start: Vec2,
    /// Whether any of its colliders may meet a collider of the list. If so it has a track.
    pub(super) may_meet: bool,
    pub(super) track: Range<u32>,
    /// For a stop, its meeting with another of the list.
    pub(super) meeting: Option<u32>,
}

impl List {
    /// Takes new moves, which are not checked yet.
    #[inline]
    pub fn read(&mut self, moves: impl Iterator<Item = (ActorId, Vec2, Move)>) {
        let List { entries, hows, steps } = self;
        entries.clear();
        hows.clear();
        steps.clear();
        entries.extend(moves.map(|(actor, by, how)| {
            let how = Move { skips_listed: is_shot(how.mode), ..how };
            if hows.last() != Some(&how) {
                hows.push(how);
            }
            steps.push(by);
            let (mode, how, start) = (how.mode, hows.len() as u32 - 1, Vec2::ZERO);
            Entry { actor, how, mode, asked: by, start, may_meet: false, track: 0..0, meeting: None }
        }));
    }

    /// The moves as they were asked for.
    pub fn moves(&self) -> impl Iterator<Item = (ActorId, Vec2, Move)> {
        self.entries.iter().map(|entry| (entry.actor, entry.asked, *self.how(entry)))
    }

    #[inline]
    pub(in crate::motion) fn how(&self, entry: &Entry) -> &Move {
        &self.hows[entry.how as usize]
    }
}

impl Entry {
    #[inline]
    pub(super) fn is_shot(&self) -> bool {
        is_shot(self.mode)
    }

    #[inline]
    pub(super) fn track<'a>(&self, corners: &'a [Corner]) -> &'a [Corner] {
        &corners[self.track.start as usize..self.track.end as usize]
    }

    #[inline]
    pub(super) fn track_mut<'a>(&self, corners: &'a mut [Corner]) -> &'a mut [Corner] {
        &mut corners[self.track.start as usize..self.track.end as usize]
    }
}

#[inline]
fn is_shot(mode: Mode) -> bool {
    matches!(mode, Mode::Stop | Mode::Pass)
}
