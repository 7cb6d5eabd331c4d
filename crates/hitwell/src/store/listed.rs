//! Which actors are in the list of the call in progress. Between calls none is, so it is no part of the world's state.

use super::Store;
use crate::ActorId;
use crate::error::{Error, Result, is_point};

impl Store {
    /// Gives a live actor its place in the list, unless it has one.
    #[inline]
    pub fn list(&mut self, actor: ActorId, place: usize) -> Result<()> {
        if let Some(first) = self.place_in_list(actor) {
            return Err(Error::ListedTwice { actor, first });
        }
        if self.listed.0.len() <= actor.index as usize {
            self.listed.0.resize(actor.index as usize + 1, 0);
        }
        self.listed.0[actor.index as usize] = place as u32 + 1;
        Ok(())
    }

    /// Lists entries from a place on while they are sound movers, which are known without a visit to their records.
    /// Returns the place of the first that is not.
    pub fn list_movers(&mut self, entries: &[(ActorId, [f32; 2])], first: usize) -> usize {
        let (listed, movers) = (&mut self.listed.0[..], &self.index.movers);
        for (place, &(actor, at)) in entries.iter().enumerate().skip(first) {
            match listed.get_mut(actor.index as usize) {
                Some(own @ 0) if is_point(at) && movers.row_of(actor).is_some() => *own = place as u32 + 1,
                _ => return place,
            }
        }
        entries.len()
    }

    /// Ends a list that had no other actors than these.
    #[inline]
    pub fn unlist(&mut self, actors: impl ExactSizeIterator<Item = ActorId>) {
        if actors.len() >= self.listed.0.len() / 16 {
            return self.listed.0.fill(0);
        }
        for actor in actors {
            self.listed.0.get_mut(actor.index as usize).into_iter().for_each(|place| *place = 0);
        }
    }

    #[inline]
    pub fn place_in_list(&self, actor: ActorId) -> Option<usize> {
        self.listed.0.get(actor.index as usize)?.checked_sub(1).map(|place| place as usize)
    }
}
