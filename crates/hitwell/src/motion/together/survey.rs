//! Checks a list before anything moves, and finds what there is to do for it.

use super::kinds::Kinds;
use super::{Entry, List};
use crate::ActorKind;
use crate::broad_phase::threads;
use crate::error::{Error, MAX_COORDINATE, Result, check_point};
use crate::math::V;
use crate::motion::{Move, owner_of_kind, run};
use crate::store::Store;

/// A list with a move that reaches this far out is made with a copy of the world to go back to.
const FAR_OUT: f64 = MAX_COORDINATE as f64 / 16.0;

/// About how many nanoseconds an entry takes.
const EACH_TAKES: usize = 7;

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

/// What is known of some entries in a row.
#[derive(Default)]
pub(super) struct Survey {
    needs: Needs,
    /// The groups of movers that they may have colliders in, a bit each.
    groups: u16,
    /// The first that is refused.
    refusal: Option<(usize, Error)>,
}

impl Survey {
    /// Lists the actors in the store, and sorts their colliders into kinds.
    pub fn check(&mut self, store: &mut Store, list: &mut List, kinds: &mut Kinds) -> Result<Needs> {
        self.needs = Needs { may_take_along: store.has_ties(), ..Needs::default() };
        self.groups = 0;
        let (List { entries, hows, .. }, reader) = (list, &*store);
        let part = threads::part(entries.len(), EACH_TAKES);
        threads::spread(entries.chunks_mut(part).enumerate(), self, Survey::append, |(nth, entries), survey| {
            let mut checked = None;
            for (place, entry) in (nth * part..).zip(entries) {
                let how = (checked.replace(entry.how) != Some(entry.how)).then(|| &hows[entry.how as usize]);
                if let Err(error) = survey.add(reader, entry, how) {
                    survey.refusal.get_or_insert((place, error));
                    break;
                }
            }
        });
        let refusal = self.refusal.take();
        let sound = refusal.as_ref().map_or(entries.len(), |refusal| refusal.0);
        for (place, entry) in entries[..sound].iter().enumerate() {
            store.list(entry.actor, place).map_err(|error| error.in_entry(place))?;
        }
        refusal.map_or(Ok(()), |(place, error)| Err(error.in_entry(place)))?;

        let may_meet =
            entries.len() > 1 && store.index.may_movers_meet(self.groups) && mark_meeting(store, entries, kinds);
        Ok(Needs { may_meet, ..self.needs })
    }

    /// Its options are given unless they are those of the entry before.
    #[inline]
    fn add(&mut self, store: &Store, entry: &mut Entry, how: Option<&Move>) -> Result<()> {
        if let Some(how) = how {
            how.check()?;
            self.needs.crowd |= how.yields_to();
            self.needs.has_shots |= entry.is_shot();
            self.needs.may_take_along |= !run::moves_only_itself(store, entry.actor, how);
        }
        check_point("displacement", entry.asked.into())?;
        let owner = owner_of_kind(store, entry.actor, ActorKind::Mobile)?;
        entry.start = owner.at().into();
        self.needs.is_far_out |= V::from(entry.start).largest() + V::from(entry.asked).largest() >= FAR_OUT;
        self.groups |= owner.mover_groups();
        Ok(())
    }

    fn append(&mut self, more: &mut Survey) {
        self.needs.crowd |= more.needs.crowd;
        self.needs.has_shots |= more.needs.has_shots;
        self.needs.may_take_along |= more.needs.may_take_along;
        self.needs.is_far_out |= more.needs.is_far_out;
        self.groups |= more.groups;
        self.refusal = self.refusal.take().or(more.refusal.take());
    }
}

/// Sorts the colliders of a list into kinds, and marks the entries that may meet another. Says whether any does.
fn mark_meeting(store: &Store, entries: &mut [Entry], kinds: &mut Kinds) -> bool {
    let colliders = |entry: &Entry| store.actor_at(entry.actor.index).colliders().filter(|it| it.is_enabled());
    kinds.clear();
    entries.iter().flat_map(colliders).for_each(|it| kinds.add(it.layers(), it.mask(), it.is_solid()));
    let meeting = kinds.meetings().iter().fold(0, |all, kinds| all | kinds);
    for entry in entries.iter_mut().take_while(|_| meeting != 0) {
        entry.may_meet = colliders(entry).any(|collider| meeting >> kinds.of(collider) & 1 != 0);
    }
    meeting != 0
}
