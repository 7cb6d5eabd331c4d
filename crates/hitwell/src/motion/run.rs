//! A whole move: worked out without changing the world, and then carried out unless it is a preview.
//!
//! The caller checks the options, since they are usually constants there and the check then costs nothing.

use super::convoy::Convoy;
use super::mover::{Mover, Path};
use super::options::Mode;
use super::slope::Slope;
use super::{Move, Moved, owner_of_kind, plain};
use crate::error::{Result, check_point};
use crate::field::{Contacts, Field, Stage, Touches};
use crate::geometry::{Bounds, Tolerance, V, max};
use crate::index::Rect;
use crate::store::{Footing, Lone, Owner, Store};
use crate::{ActorId, ActorKind, Vec2};
use smallvec::SmallVec;

pub(crate) fn preview(store: &Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    check_point("displacement", by)?;
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    let mut moved = Moved::free(owner.at().into(), by.into());
    let lone = store.lone_of(owner).and_then(|lone| Some((lone, store.room_for(lone, by)?)));
    if !lone.is_some_and(|(lone, room)| plain::plan(store, lone, room, how, &mut moved, &mut Touches::none())) {
        plan(&mut Field::new(Stage::new(store)), owner, *how, &mut moved, &mut Path::new())?;
    }
    check_end(moved.at)?;
    Ok(moved)
}

pub(crate) fn move_by(store: &mut Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    check_point("displacement", by)?;
    let Some((lone, room)) = store.lone(actor).and_then(|lone| Some((lone, store.room_for(lone, by)?))) else {
        return move_in_field(store, actor, by, how);
    };
    if !store.is_known_clear(lone, room) {
        return move_among(store, actor, by, how, lone, room);
    }
    // Shots are the most numerous movers, and nearly always have nothing near.
    let to = (V::from(store.lone_at(lone)) + by.into()).round();
    store.shift_lone(actor, lone, check_end(to)?);
    stand_on(store, actor, how, None);
    Ok(Moved::free(to, by.into()))
}

#[inline(always)]
fn check_end(at: Vec2) -> Result<[f32; 2]> {
    check_point("the end of the move", at.into())
}

/// `room` holds all that it may come near.
#[inline(never)]
fn move_among(store: &mut Store, actor: ActorId, by: [f32; 2], how: &Move, lone: Lone, room: Rect) -> Result<Moved> {
    let (mut moved, mut touches) = (Moved::free(store.lone_at(lone).into(), by.into()), Touches::none());
    if !plain::plan(store, lone, room, how, &mut moved, &mut touches) {
        return move_in_field(store, actor, by, how);
    }
    store.shift_lone(actor, lone, check_end(moved.at)?);
    touches.record(store);
    stand_on(store, actor, how, None);
    Ok(moved)
}

#[inline(never)]
fn move_in_field(store: &mut Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    let mut moved = Moved::free(owner.at().into(), by.into());
    let (mut path, mut touches) = (Path::new(), Touches::none());
    let shoved = {
        let mut field = Field::new(Stage::new(store));
        plan(&mut field, owner, *how, &mut moved, &mut path)?;
        if moved.shoved.is_empty() {
            field.follow(owner, &path, &mut touches);
        }
        field.stage().displaced().to_vec()
    };
    store.shift(actor, moved.at.into());
    touches.record(store);
    if !moved.shoved.is_empty() {
        let mut convoy = Convoy::default();
        shoved.into_iter().for_each(|(other, to)| convoy.shift(store, other, to));
        convoy.arrive(store, actor, &path, false);
    }
    let floor = moved.floor.filter(|floor| store.body(floor.collider().index).kind() != ActorKind::Fixed);
    stand_on(store, actor, how, floor.map(|floor| floor.actor()));
    Ok(moved)
}

/// Remembers what a walk ended on, which is `None` unless that can move.
#[inline(always)]
fn stand_on(store: &mut Store, actor: ActorId, how: &Move, floor: Option<ActorId>) {
    if how.mode == Mode::Walk && store.floor_of(actor) != floor {
        store.set_footing(actor, Footing { floor, lag: 0.0 });
    }
}

/// Works a move out. `moved` starts as that of an actor that has stayed where it is.
fn plan<'a>(field: &mut Field<'a>, owner: Owner<'a>, how: Move, moved: &mut Moved, path: &mut Path) -> Result<()> {
    let (at, by) = (V::from(moved.at), V::from(moved.by));
    let slope = Slope::new(how.max_slope, field.stage().store.y_up());
    field.add_actor(owner, how.mask);
    path.push(at);
    let (contacts, nudge, met) = (&mut Contacts::none(), how.nudge.into(), SmallVec::new());
    let mut mover = Mover { field, moved, path, contacts, owner, how, slope, at, travelled: 0.0, nudge, met };
    mover.run(by);
    mover.moved.at = check_end(mover.at.round())?.into();
    let stage = mover.field.stage();
    let has_moved = |(actor, to): &&(ActorId, V)| to.round() != stage.store.owner(actor.index).at().into();
    if !stage.displaced().is_empty() {
        mover.moved.shoved.extend(stage.displaced().iter().filter(has_moved).map(|(actor, _)| *actor));
    }
    Ok(())
}

impl Mover<'_, '_> {
    #[inline]
    fn run(&mut self, mut by: V) {
        self.field.gather(self.likely_positions(by));
        if self.how.drop && self.field.drop_through(self.at) && self.how.mode == Mode::Walk && self.slope.rise(by) < 0.0
        {
            // However weak gravity is, the next move must find the actor already inside.
            by.y = max(by.y.abs(), Tolerance::CORNER * self.tol()).copysign(by.y);
        }
        if self.how.mode != Mode::Pass && !self.get_clear() {
            self.moved.is_stuck = true;
            self.at = self.path[0];
            return self.path.truncate(1);
        }
        let start = self.mark();
        match self.how.mode {
            Mode::Slide => self.slide(by),
            Mode::Walk => self.walk(by),
            Mode::Stop => self.stop(by),
            Mode::Bounce => self.bounce(by),
            Mode::Pass => return self.pass(by),
        }
        self.come_to_rest(start);
    }

    /// Where the move will most likely stay, so that one search of the index serves for all of it.
    #[inline]
    fn likely_positions(&self, by: V) -> Bounds {
        let by = if self.field.is_short(by) { by } else { V::ZERO };
        let straight = Bounds { min: self.at.min(self.at + by), max: self.at.max(self.at + by) };
        match self.how.mode {
            Mode::Slide | Mode::Bounce => straight.padded(by.largest() * 0.5),
            Mode::Stop | Mode::Pass => straight,
            Mode::Walk => {
                let rise = V::new(0.0, self.allowance(by) + self.tol());
                let rise = if self.field.is_short(rise) { rise } else { V::ZERO };
                straight.join(Bounds {
                    min: V::new(straight.min.x, self.at.y) - rise,
                    max: V::new(straight.max.x, self.at.y) + rise,
                })
            }
        }
    }
}
