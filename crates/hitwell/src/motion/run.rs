//! A whole move: worked out without changing the world, and then carried out unless it is a preview.
//!
//! The caller checks the options, since they are usually constants there and the check then costs nothing.

use super::mover::{Mover, Path};
use super::options::Mode;
use super::passengers::Passengers;
use super::slope::Slope;
use super::{Move, Moved, owner_of_kind, plain};
use crate::broad_phase::Rect;
use crate::error::{Result, check_point};
use crate::math::{Aabb, Tolerance, V, max};
use crate::shape_cast::{Caster, Contacts, Touches, WorldView};
use crate::store::{ActorView, Footing, Lone, Store};
use crate::{ActorId, ActorKind, Vec2};
use smallvec::SmallVec;

pub(crate) fn preview(store: &Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    check_point("displacement", by)?;
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    let mut moved = Moved::free(owner.at().into(), by.into());
    let lone = store.lone_of(owner).and_then(|lone| Some((lone, store.room_for(lone, by)?)));
    if !lone.is_some_and(|(lone, room)| plain::plan(store, lone, room, how, &mut moved, &mut Touches::none())) {
        plan(&mut Caster::new(WorldView::new(store)), owner, *how, &mut moved, &mut Path::new())?;
    }
    check_end(moved.at)?;
    Ok(moved)
}

pub(crate) fn move_by(store: &mut Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    check_point("displacement", by)?;
    let Some((lone, room)) = store.lone(actor).and_then(|lone| Some((lone, store.room_for(lone, by)?))) else {
        return move_with_caster(store, actor, by, how);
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
        return move_with_caster(store, actor, by, how);
    }
    store.shift_lone(actor, lone, check_end(moved.at)?);
    touches.record(store);
    stand_on(store, actor, how, None);
    Ok(moved)
}

#[inline(never)]
fn move_with_caster(store: &mut Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Moved> {
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    let mut moved = Moved::free(owner.at().into(), by.into());
    let (mut path, mut touches) = (Path::new(), Touches::none());
    let shoved = {
        let mut caster = Caster::new(WorldView::new(store));
        plan(&mut caster, owner, *how, &mut moved, &mut path)?;
        if moved.shoved.is_empty() {
            caster.follow(owner, &path, &mut touches);
        }
        caster.view().displaced().to_vec()
    };
    store.shift(actor, moved.at.into());
    touches.record(store);
    if !moved.shoved.is_empty() {
        let mut passengers = Passengers::default();
        shoved.into_iter().for_each(|(other, to)| passengers.shift(store, other, to));
        passengers.arrive(store, actor, &path, false);
    }
    let floor = moved.floor.filter(|floor| store.collider_at(floor.collider().index).kind() != ActorKind::Fixed);
    stand_on(store, actor, how, floor.map(|floor| floor.actor()));
    Ok(moved)
}

/// Remembers what a walk ended on, which is `None` unless that can move.
#[inline(always)]
fn stand_on(store: &mut Store, actor: ActorId, how: &Move, floor: Option<ActorId>) {
    if how.mode == Mode::Walk && store.floor_of(actor) != floor {
        store.set_footing(actor, Footing { floor, lag: 0.0, up: None });
    }
}

/// Works a move out. `moved` starts as that of an actor that has stayed where it is.
fn plan<'a>(
    caster: &mut Caster<'a>,
    owner: ActorView<'a>,
    how: Move,
    moved: &mut Moved,
    path: &mut Path,
) -> Result<()> {
    let (at, by) = (V::from(moved.at), V::from(moved.by));
    let slope = Slope::new(how.max_slope, caster.view().store.y_up());
    caster.add_actor(owner, how.mask);
    path.push(at);
    let (contacts, nudge, met) = (&mut Contacts::none(), how.nudge.into(), SmallVec::new());
    let mut mover = Mover { caster, moved, path, contacts, owner, how, slope, at, travelled: 0.0, nudge, met };
    mover.run(by);
    mover.moved.at = check_end(mover.at.round())?.into();
    let view = mover.caster.view();
    let has_moved = |(actor, to): &&(ActorId, V)| to.round() != view.store.actor_at(actor.index).at().into();
    if !view.displaced().is_empty() {
        mover.moved.shoved.extend(view.displaced().iter().filter(has_moved).map(|(actor, _)| *actor));
    }
    Ok(())
}

impl Mover<'_, '_> {
    #[inline]
    fn run(&mut self, mut by: V) {
        self.caster.gather(self.likely_positions(by));
        if self.how.drop
            && self.caster.drop_through(self.at)
            && self.how.mode == Mode::Walk
            && self.slope.rise(by) < 0.0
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
    fn likely_positions(&self, by: V) -> Aabb {
        let by = if self.caster.is_short(by) { by } else { V::ZERO };
        let straight = Aabb { min: self.at.min(self.at + by), max: self.at.max(self.at + by) };
        match self.how.mode {
            Mode::Slide | Mode::Bounce => straight.padded(by.largest() * 0.5),
            Mode::Stop | Mode::Pass => straight,
            Mode::Walk => {
                let rise = V::new(0.0, self.allowance(by) + self.tol());
                let rise = if self.caster.is_short(rise) { rise } else { V::ZERO };
                straight.join(Aabb {
                    min: V::new(straight.min.x, self.at.y) - rise,
                    max: V::new(straight.max.x, self.at.y) + rise,
                })
            }
        }
    }
}
