//! A whole move: worked out without changing the world, and then carried out unless it is a preview.

use super::convoy::Convoy;
use super::mover::{Mover, Path};
use super::options::Mode;
use super::slope::Slope;
use super::{Move, Moved, owner_of_kind};
use crate::error::{Result, check_point};
use crate::field::{Contacts, Field, Stage, Touches};
use crate::geometry::{Bounds, Tolerance, V, max};
use crate::store::{Footing, Owner, Store, Wanted};
use crate::{ActorId, ActorKind, Vec2};
use smallvec::SmallVec;

pub(crate) fn preview(store: &Store, actor: ActorId, by: [f32; 2], how: Move) -> Result<Moved> {
    let owner = check(store, actor, by, &how)?;
    let mut moved = Moved::free(owner.at().into(), by.into());
    plan(&mut Field::new(Stage::new(store)), owner, how, &mut moved, &mut Path::new())?;
    Ok(moved)
}

#[inline]
pub(crate) fn move_by(store: &mut Store, actor: ActorId, by: [f32; 2], how: Move) -> Result<Moved> {
    let owner = check(store, actor, by, &how)?;
    // Shots are the most numerous movers, and nearly always have nothing near.
    if matches!(how.mode, Mode::Pass | Mode::Stop | Mode::Bounce)
        && let Some(to) = through_the_open(store, owner, by.into())
    {
        store.shift(actor, check_point("the end of the move", to.into())?);
        return Ok(Moved::free(to, by.into()));
    }
    move_among_others(store, actor, by, how)
}

#[inline]
fn check<'a>(store: &'a Store, actor: ActorId, by: [f32; 2], how: &Move) -> Result<Owner<'a>> {
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    check_point("displacement", by)?;
    how.check()?;
    Ok(owner)
}

/// Where a short move of a plain actor ends, if nothing that it can meet is anywhere near.
#[inline]
fn through_the_open(store: &Store, owner: Owner<'_>, by: V) -> Option<Vec2> {
    let &[index] = owner.collider_indices() else { return None };
    let (mine, from) = (store.body(index), V::from(owner.at()));
    let placed = mine.placed_at(from);
    let (half, _) = placed.rounded_box().filter(|(half, _)| Field::is_short_for(*half, by))?;
    let swept = Bounds::around(placed.at + by * 0.5, half + by.abs() * 0.5);
    let mut is_open = true;
    let wanted = Wanted { mask: mine.mask(), layers: Some(mine.layers()) };
    store.near(store.tolerance().around(swept), wanted, |other| is_open &= other.id() == mine.id());
    is_open.then(|| (from + by).round())
}

#[inline(never)]
fn move_among_others(store: &mut Store, actor: ActorId, by: [f32; 2], how: Move) -> Result<Moved> {
    let owner = store.owner(actor.index);
    let mut moved = Moved::free(owner.at().into(), by.into());
    let (mut path, mut touches) = (Path::new(), Touches::none());
    let shoved = {
        let mut field = Field::new(Stage::new(store));
        plan(&mut field, owner, how, &mut moved, &mut path)?;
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
    if how.mode == Mode::Walk {
        let floor = moved.floor.map(|floor| floor.actor());
        let floor = floor.filter(|floor| store.owner(floor.index).kind() != ActorKind::Fixed);
        if store.footing(actor).floor != floor {
            store.set_footing(actor, Footing { floor, lag: 0.0 });
        }
    }
    Ok(moved)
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
    mover.moved.at = check_point("the end of the move", mover.at.round().into())?.into();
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
