//! The fixed colliders that moves have found their actors to overlap, so that the next tick need not search again.
//!
//! It only saves time. A note counts while its actor is where the note was made, and the tick passes over those of
//! actors that have changed in any other way or have had something fixed change beside them.

use super::{Index, Pair};
use crate::ActorId;
use std::ops::Range;

/// Each collider of an actor reads through the whole note, so a longer one would be slower than a search.
const MAX_PAIRS: usize = 32;

#[derive(Default)]
pub(super) struct Swept {
    /// By actor row, the place of its latest note. One that leads to another actor's note, or to none, is out of date.
    latest: Vec<u32>,
    notes: Vec<Note>,
    pairs: Vec<Pair>,
}

struct Note {
    actor_row: u32,
    at: [f32; 2],
    pairs: Range<u32>,
}

impl Swept {
    /// What an actor was found to overlap at this position.
    #[inline]
    pub fn get(&self, actor_row: u32, at: [f32; 2]) -> Option<&[Pair]> {
        let note = self.notes.get(*self.latest.get(actor_row as usize)? as usize)?;
        let pairs = self.pairs.get(note.pairs.start as usize..note.pairs.end as usize);
        pairs.filter(|_| (note.actor_row == actor_row) & (note.at == at))
    }

    pub(super) fn clear(&mut self) {
        self.notes.clear();
        self.pairs.clear();
    }
}

impl Index {
    /// Notes the pairs with fixed colliders that an actor has where it now is.
    #[inline]
    pub fn note_fixed_overlaps(&mut self, actor: ActorId, pairs: &[Pair]) {
        let Some(row) = self.movers.row_of(actor).filter(|_| pairs.len() <= MAX_PAIRS) else { return };
        let (swept, at) = (&mut self.changes.swept.0, &self.movers.at);
        if swept.latest.len() < at.len() || swept.notes.len() > 4 * at.len() {
            // The second is for a game that never ticks.
            swept.latest.resize(at.len(), 0);
            swept.clear();
        }
        let start = swept.pairs.len() as u32;
        pairs.iter().for_each(|&pair| swept.pairs.push(pair));
        swept.latest[row] = swept.notes.len() as u32;
        swept.notes.push(Note { actor_row: row as u32, at: at[row], pairs: start..swept.pairs.len() as u32 });
    }
}
