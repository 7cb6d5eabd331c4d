//! The fixed colliders that moves have found their actors to overlap, so that the next tick need not search again.
//!
//! It only saves time. A note counts while its actor is where the note was made, and the tick passes over those of
//! actors that have changed in any other way or have had something fixed change beside them.

use super::Pair;

/// Each collider of an actor reads through the whole note, so a longer one would be slower than a search.
const MAX_PAIRS: usize = 32;
/// How many pairs are kept for each actor, on average.
const ROOM_A_ROW: usize = 8;

#[derive(Default)]
pub(super) struct KnownOverlaps {
    /// By actor row.
    notes: Vec<Note>,
    pairs: Vec<Pair>,
    /// Notes of other rounds are out of date. No round is zero.
    round: u16,
    pub has_any: bool,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// The bits of the position.
    at: u64,
    /// Where its pairs start, and how many they are.
    start: u32,
    len: u16,
    round: u16,
}

impl KnownOverlaps {
    /// What an actor was found to overlap at this position.
    #[inline]
    pub fn get(&self, actor_row: u32, at: [f32; 2]) -> Option<&[Pair]> {
        let note = self.notes.get(actor_row as usize).filter(|note| note.round == self.round && note.at == bits(at))?;
        self.pairs.get(note.start as usize..note.start as usize + usize::from(note.len))
    }

    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.has_any) {
            self.pairs.clear();
            self.round = self.round.wrapping_add(1);
        }
        if self.round == 0 {
            self.notes.clear();
        }
    }

    /// Notes the pairs with fixed colliders that an actor has at a position. `rows` is how many actor rows there are.
    #[inline(always)]
    pub(super) fn note(&mut self, [row, rows]: [usize; 2], at: [f32; 2], pairs: &[Pair]) {
        if row >= self.notes.len() {
            self.notes.resize(rows, Note::default());
            self.round = self.round.max(1);
        }
        let (start, len) = (self.pairs.len(), pairs.len());
        if len > 0 {
            // It fills up only in a game that never ticks.
            self.pairs.reserve((ROOM_A_ROW * rows).saturating_sub(start));
            if len > MAX_PAIRS || start + len > ROOM_A_ROW * rows {
                return;
            }
            for &pair in pairs {
                self.pairs.push(pair);
            }
        }
        (self.notes[row], self.has_any) =
            (Note { at: bits(at), start: start as u32, len: len as u16, round: self.round }, true);
    }
}

#[inline(always)]
fn bits(at: [f32; 2]) -> u64 {
    bytemuck::must_cast(at)
}
