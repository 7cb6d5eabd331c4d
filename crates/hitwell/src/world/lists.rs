//! Moving and placing many actors in one call.

use super::World;
use crate::error::{Result, check_point};
use crate::motion::Together;
use crate::store::Store;
use crate::{ActorId, Change, Move, Moved};

/// Working memory for these calls. A world has none until it makes one.
#[derive(Default)]
pub(super) struct Lists {
    moves: Together,
    places: Vec<(ActorId, [f32; 2])>,
}

impl World {
    /// Moves many mobile actors over one stretch of time, and gives their results in the order of the list.
    ///
    /// Slides, walks and bounces end as they would if made first, one by one. A [`stop`](Move::stop) or a
    /// [`pass`](Move::pass) meets the others of the list where they are at each moment, so a shot leads its target. Two
    /// actors of the list touch on the way only if they are in one place at one moment, or one is a hit of the other.
    ///
    /// A list with a bad move in it, or with an actor twice, is refused whole by an
    /// [`Error::BadEntry`](crate::Error::BadEntry).
    ///
    /// ```
    /// use hitwell::{Actor, Collider, Move, World};
    ///
    /// let mut world = World::new();
    /// let enemy = world.spawn(Actor::mobile([100.0, 0.0]).with(Collider::rect([16.0, 16.0]).blocked_by(1)))?;
    /// let shot = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(2.0).layers(0b10)))?;
    ///
    /// // They meet half way through the frame, and the enemy runs on.
    /// let moved = world.move_all([(shot, [120.0, 0.0], Move::stop()), (enemy, [-60.0, 0.0], Move::slide())])?;
    /// assert_eq!((moved[0].at().x, moved[0].hits()[0].actor()), (60.0, enemy));
    /// assert_eq!(moved[1].at().x, 40.0);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn move_all<P: Into<[f32; 2]>>(
        &mut self,
        moves: impl IntoIterator<Item = (ActorId, P, Move)>,
    ) -> Result<Vec<Moved>> {
        let mut moved = Vec::new();
        self.move_all_into(moves, &mut moved).map(|()| moved)
    }

    /// [`move_all`](Self::move_all), with the results in place of what a buffer held. A refusal leaves it empty.
    pub fn move_all_into<P: Into<[f32; 2]>>(
        &mut self,
        moves: impl IntoIterator<Item = (ActorId, P, Move)>,
        moved: &mut Vec<Moved>,
    ) -> Result<()> {
        let moves = moves.into_iter().map(|(actor, by, how)| (actor, by.into().into(), how));
        self.transient.lists.get_or_insert_default().moves.list.read(moves);
        self.make_listed_moves(moved)
    }

    fn make_listed_moves(&mut self, moved: &mut Vec<Moved>) -> Result<()> {
        let mut lists = self.transient.lists.take().unwrap_or_default();
        let result = lists.moves.make(&mut self.store, moved);
        result.iter().for_each(|()| self.note(|| Change::move_all(lists.moves.list.moves(), moved)));
        self.transient.lists = Some(lists);
        result
    }

    /// [Places](Self::place) many actors. A list with a bad entry in it, or with an actor twice, is refused whole by an
    /// [`Error::BadEntry`](crate::Error::BadEntry).
    ///
    /// ```
    /// use hitwell::{Actor, World};
    ///
    /// let mut world = World::new();
    /// let [a, b] = [world.spawn(Actor::mobile([0.0, 0.0]))?, world.spawn(Actor::mobile([0.0, 0.0]))?];
    /// world.place_all([(a, [1.0, 2.0]), (b, [3.0, 4.0])])?;
    /// assert!(world.place_all([(a, [5.0, 6.0]), (b, [f32::NAN, 0.0])]).is_err());
    /// assert_eq!(world.actor(a)?.at().x, 1.0);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn place_all<P: Into<[f32; 2]>>(&mut self, places: impl IntoIterator<Item = (ActorId, P)>) -> Result<()> {
        let list = &mut self.transient.lists.get_or_insert_default().places;
        list.clear();
        list.extend(places.into_iter().map(|(actor, at)| (actor, at.into())));
        self.place_listed()
    }

    fn place_listed(&mut self) -> Result<()> {
        let lists = self.transient.lists.take().unwrap_or_default();
        let checked = check_places(&mut self.store, &lists.places);
        self.store.unlist(lists.places.iter().map(|&(actor, _)| actor));
        let result = checked.and_then(|()| self.place_checked(&lists.places));
        self.transient.lists = Some(lists);
        result
    }

    fn place_checked(&mut self, mut places: &[(ActorId, [f32; 2])]) -> Result<()> {
        while let Some(&(actor, at)) = places.split_off_first() {
            self.place(actor, at)?;
            places = self.store.index.shift_all_unwatched(places);
        }
        Ok(())
    }
}

fn check_places(store: &mut Store, places: &[(ActorId, [f32; 2])]) -> Result<()> {
    let mut place = 0;
    loop {
        place = store.list_movers(places, place);
        let Some(&(actor, at)) = places.get(place) else { return Ok(()) };
        let checked = check_point("at", at).and(store.actor(actor).map(drop));
        checked.and_then(|()| store.list(actor, place)).map_err(|error| error.in_entry(place))?;
        place += 1;
    }
}
