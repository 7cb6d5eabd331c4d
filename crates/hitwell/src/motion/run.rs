//! A whole move: worked out without changing the world, and then carried out unless it is a preview.
//!
//! The caller checks the displacement and the options. Those are usually constants there, and the check then costs nothing.

use super::frame::Frame;
use super::mover::{Mover, Path};
use super::options::Mode;
use super::rest::{come_to_rest, get_clear};
use super::{Move, Moved, bounce, carry, owner_of_kind, pass, slide, stop, walk};
use crate::error::{Result, check_point};
use crate::filter::Blockers;
use crate::list::List;
use crate::math::{Aabb, Tolerance, V, min};
use crate::shape_cast::{Caster, Contacts, FixedOverlaps, Touches, WorldView, is_in_the_open};
use crate::store::{ActorView, ColliderView, Footing, Store};
use crate::{ActorId, ActorKind, Vec2};

/// On entry `moved` is [`Moved::free`]: it holds the displacement and no hits.
pub(crate) fn preview(store: &Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let owner = start(store, actor, moved)?;
    if carry::is_needed(store, actor, how) {
        return carry::preview(store, actor, how, moved);
    }
    preview_alone(store, owner, how, moved)
}

/// Works out the move from `moved.at` as if the actor had no riders.
pub(super) fn preview_alone(store: &Store, owner: ActorView<'_>, how: &Move, moved: &mut Moved) -> Result<()> {
    let mut caster = Caster::new(WorldView::new(store));
    caster.add_actor(owner, how.barriers());
    plan(&mut caster, owner, how, moved, &mut Path::new())
}

/// As [`preview`], and then the world is changed to match.
pub(crate) fn move_by(store: &mut Store, actor: ActorId, how: &Move, moved: &mut Moved) -> Result<()> {
    let owner = start(store, actor, moved)?;
    if carry::is_needed(store, actor, how) {
        return carry::move_by(store, actor, how, moved);
    }
    let mut plan = Plan::new();
    match is_free(store, owner, how, moved) {
        true => go_freely(moved)?,
        false => work_out_alone(store, owner, how, moved, &mut plan)?,
    }
    store.arrive(actor, moved.at.into(), plan.knows_fixed.then_some(&plan.fixed));
    plan.touches.record(store);
    if !plan.shoved.is_empty() {
        carry::finish_shove(store, actor, &plan.path, &plan.shoved);
    }
    stand_on(store, actor, how, moved.carrier);
    Ok(())
}

/// What a move will do to the world, besides what its [`Moved`] says.
pub(super) struct Plan {
    pub path: Path,
    pub touches: Touches,
    /// The pairs with fixed colliders that overlap where it ends, and whether those are all.
    pub fixed: FixedOverlaps,
    pub knows_fixed: bool,
    shoved: Vec<(ActorId, V)>,
}

impl Plan {
    #[inline(always)]
    pub fn new() -> Plan {
        let (path, touches, fixed) = (Path::new(), Touches::none(), FixedOverlaps::new());
        Plan { path, touches, fixed, knows_fixed: true, shoved: Vec::new() }
    }
}

/// Whether [`work_out`], [`Store::arrive`] and [`stand_on`] are all there is to a move.
#[inline]
pub(super) fn moves_only_itself(store: &Store, actor: ActorId, how: &Move) -> bool {
    how.shove == 0 && !carry::is_needed(store, actor, how)
}

/// Whether the move from `moved.at` by `moved.by` surely meets nothing. A walk is nearly always beside its floor, so
/// it does not ask.
#[inline(always)]
pub(super) fn is_free(store: &Store, owner: ActorView<'_>, how: &Move, moved: &Moved) -> bool {
    // Actors that are moved together touch each other only where they are at the same moment.
    let is_only_passed = |mine: ColliderView<'_>, other: ColliderView<'_>| {
        other.is_listed() && !(mine.is_solid() && Blockers::of(mine, how.barriers()).sees(other))
    };
    how.mode != Mode::Walk && is_in_the_open(store, owner, moved.at.into(), moved.by.into(), 0.0, &is_only_passed)
}

/// Out of line, so that a move in the open makes no room on the stack for a caster.
#[inline(never)]
fn work_out_alone(store: &Store, owner: ActorView<'_>, how: &Move, moved: &mut Moved, plan: &mut Plan) -> Result<()> {
    let mut caster = Caster::new(WorldView::new(store));
    caster.add_mover(owner, how.barriers());
    work_out(&mut caster, owner, how, moved, plan, false)
}

/// Works out the move of a caster's mover from `moved.at` by `moved.by`. If it `is_timed`, even a lone touch has its true
/// distance.
#[inline(always)]
pub(super) fn work_out<'a>(
    caster: &mut Caster<'a>,
    owner: ActorView<'a>,
    how: &Move,
    moved: &mut Moved,
    Plan { path, touches, fixed, knows_fixed, shoved }: &mut Plan,
    is_timed: bool,
) -> Result<()> {
    plan(caster, owner, how, moved, path)?;
    if !moved.shoved.is_empty() {
        *knows_fixed = false;
        shoved.extend_from_slice(caster.view().displaced());
    } else if !path.is_empty() {
        *knows_fixed = caster.follow(owner, path, moved.at.into(), is_timed, touches, fixed);
    }
    Ok(())
}

#[inline]
fn start<'a>(store: &'a Store, actor: ActorId, moved: &mut Moved) -> Result<ActorView<'a>> {
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    moved.at = owner.at().into();
    Ok(owner)
}

#[inline(always)]
fn check_end(at: Vec2) -> Result<[f32; 2]> {
    check_point("the end of the move", at.into())
}

#[inline(always)]
pub(super) fn go_freely(moved: &mut Moved) -> Result<()> {
    check_end((V::from(moved.at) + moved.by.into()).round()).map(|at| moved.at = at.into())
}

/// Remembers the actor that a walk ended on. `floor` is `None` in the air or on a fixed floor.
#[inline(always)]
pub(super) fn stand_on(store: &mut Store, actor: ActorId, how: &Move, floor: Option<ActorId>) {
    if how.mode == Mode::Walk && (floor.is_some() || store.floor_of(actor).is_some()) {
        let old = store.footing(actor);
        store.set_slip(actor, None);
        store.set_footing(
            actor,
            Footing { floor, lag: if old.floor == floor { old.lag } else { [0.0; 2] }, up: floor.and(how.up) },
        );
    }
}

/// Works a move out. The path is left empty if there is nothing near it.
pub(super) fn plan<'a>(
    caster: &mut Caster<'a>,
    owner: ActorView<'a>,
    how: &Move,
    moved: &mut Moved,
    path: &mut Path,
) -> Result<()> {
    let (at, by) = (V::from(moved.at), V::from(moved.by));
    let frame = Frame::new(how, caster.view().store.y_up());
    caster.gather(likely_positions(caster, at, by, how, &frame), at);
    if caster.is_clear(at, at + by) {
        return go_freely(moved);
    }
    path.push(at);
    caster.up = frame.up;
    let (contacts, nudge, pieces) = (&mut Contacts::none(), how.nudge.into(), List::new());
    let mut mover = Mover { caster, moved, path, contacts, owner, how, frame, at, travelled: 0.0, nudge, pieces };
    run(&mut mover, by);
    mover.moved.at = check_end(mover.at.round())?.into();
    let view = mover.caster.view();
    let has_moved = |(actor, to): &&(ActorId, V)| to.round() != view.store.actor_at(actor.index).at().into();
    if !view.displaced().is_empty() {
        mover.moved.shoved.extend(view.displaced().iter().filter(has_moved).map(|(actor, _)| *actor));
    }
    Ok(())
}

fn run(mover: &mut Mover<'_, '_>, mut by: V) {
    let (frame, mode) = (mover.frame, mover.how.mode);
    let drops = mover.how.drop && mover.caster.drop_through(mover.at);
    if mode != Mode::Pass && !get_clear(mover) {
        mover.moved.is_stuck = true;
        mover.at = mover.path[0];
        return mover.path.edit().truncate(1);
    }
    let start = mover.mark();
    if drops && mode == Mode::Walk && frame.split(by).1 < 0.0 {
        // However weak gravity is, the actor must be too deep for the next tile along, and the next move, to hold it.
        let sink = Tolerance::CORNER * mover.tol();
        mover.travel(frame.up * -sink);
        by = frame.vector(frame.split(by).0, min(frame.rise(by) + sink, 0.0));
    }
    match mode {
        Mode::Slide => slide::slide(mover, by),
        Mode::Walk => walk::walk(mover, by),
        Mode::Stop => stop::stop(mover, by),
        Mode::Bounce => bounce::bounce(mover, by),
        Mode::Pass => return pass::pass(mover, by),
    }
    come_to_rest(mover, start);
}

/// Where a move will most likely stay, so that one search of the broad phase serves for all of it.
#[inline(always)]
fn likely_positions(caster: &Caster<'_>, at: V, by: V, how: &Move, frame: &Frame) -> Aabb {
    let (mut low, mut high) = (by.min(V::ZERO), by.max(V::ZERO));
    if how.mode == Mode::Walk {
        let side = frame.side(by);
        let rise = frame.up.abs() * (walk::allowance(side, how, frame) + caster.tol(at));
        let level = frame.up.perp() * side;
        (low, high) = (low.min(level.min(V::ZERO) - rise), high.max(level.max(V::ZERO) + rise));
    } else if let Mode::Slide | Mode::Bounce = how.mode {
        (low, high) = (low - V::splat(by.largest() * 0.5), high + V::splat(by.largest() * 0.5));
    }
    if !caster.is_short(high.max(-low)) {
        (low, high) = (nowhere(), V::ZERO);
    }
    Aabb { min: at + low, max: at + high }
}

/// Being cold makes the caller branch rather than select, so the search need not wait for the body's size to be read.
#[cold]
fn nowhere() -> V {
    V::ZERO
}
