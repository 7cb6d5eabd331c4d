//! Checks a list before anything moves, and finds what there is to do for it.

use super::kinds::Kinds;
use super::{Entry, List};
use crate::ActorKind;
use crate::error::{MAX_COORDINATE, Result, check_point};
use crate::math::V;
use crate::motion::{owner_of_kind, run};
use crate::store::Store;

/// A list with a move that reaches this far out is made with a copy of the world to go back to.
const FAR_OUT: f64 = MAX_COORDINATE as f64 / 16.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// The layers that any move yields to.
    pub crowd: u64,
    pub has_shots: bool,
    pub may_meet: bool,
    /// Whether any move may take others along.
    pub may_take_along: bool,
    pub is_far_out: bool,
}

/// Checks each entry and lists its actor in the store.
pub(super) fn check(store: &mut Store, List { entries, hows, .. }: &mut List, kinds: &mut Kinds) -> Result<Needs> {
    let mut needs = Needs { may_take_along: store.has_ties(), ..Needs::default() };
    // The options that were checked last, and the groups of movers that the list has colliders in.
    let (mut checked, mut groups) = (None, 0);
    for (place, entry) in entries.iter_mut().enumerate() {
        let mut check_entry = || {
            if checked.replace(entry.how) != Some(entry.how) {
                let how = &hows[entry.how as usize];
                how.check()?;
                needs.crowd |= how.yields_to();
                needs.has_shots |= entry.is_shot();
                needs.may_take_along |= !run::moves_only_itself(store, entry.actor, how);
            }
            check_point("displacement", entry.asked.into())?;
            let owner = owner_of_kind(store, entry.actor, ActorKind::Mobile)?;
            entry.start = owner.at().into();
            needs.is_far_out |= V::from(entry.start).largest() + V::from(entry.asked).largest() >= FAR_OUT;
            groups |= owner.mover_groups();
            store.list(entry.actor, place)
        };
        check_entry().map_err(|error| error.in_entry(place))?;
    }
    needs.may_meet = entries.len() > 1 && store.index.may_movers_meet(groups) && mark_meeting(store, entries, kinds);
    Ok(needs)
}

/// Sorts the colliders of a list into kinds, and marks the entries that may meet another. Says whether any does.
fn mark_meeting(store: &Store, entries: &mut [Entry], kinds: &mut Kinds) -> bool {
    let colliders = |entry: &Entry| store.actor_at(entry.actor.index).colliders().filter(|it| it.is_enabled());
    kinds.clear();
    entries.iter().flat_map(colliders).for_each(|it| kinds.add(it.layers(), it.mask(), it.is_solid()));
    let meeting = kinds.matrix().iter().fold(0, |all, kinds| all | kinds);
    for entry in entries.iter_mut().take_while(|_| meeting != 0) {
        entry.may_meet = colliders(entry).any(|collider| meeting >> kinds.of(collider) & 1 != 0);
    }
    meeting != 0
}
