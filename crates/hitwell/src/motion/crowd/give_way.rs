//! How one actor changes its move for its neighbours, all as they stand before anyone moves.
//!
//! A crowd that carries pressure boils, so nobody is pushed on by those behind. Each neighbour only limits how far the
//! actor may go toward it, and the actor takes the step nearest to its wish that keeps to every limit. On top of that a
//! share of each overlap is undone. The limit shrinks smoothly to nothing as an overlap grows, so the two balance
//! without shaking at any speed, and nothing has to be remembered from call to call.

use super::limits::{Limit, Limits, nearest_allowed};
use super::member::{Form, Member, side_of};
use super::overlaps::Overlaps;
use super::walls::deflected;
use crate::Move;
use crate::collide::{Gap, Hull, each_sum};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::store::Store;
use std::hint::select_unpredictable;

/// The overlap at which an actor stops pressing, as a share of the smaller one's girth: a tenth of its width.
const SOFT: f64 = 0.2;
/// Instead of one such overlap, an actor presses by so many into a neighbour that it is ahead of, or behind. Two that
/// pressed alike would wedge in a door.
const AHEAD: f64 = 3.0;
const BEHIND: f64 = 0.25;
/// The share of what is left of that which it may take in one call. At twice this, a crowd shakes.
const PRESS: f64 = 0.25;
/// The share of an overlap that an actor undoes in one call.
const EASE: f64 = 0.2;
/// So many overlaps act along any one line in a full ring of discs. With more, each counts for less, or together they
/// would overshoot.
const FULL_RING: f64 = 3.0;
/// Centres nearer than this share of the distance at which two actors touch say more than their faces do.
const SUNK: f64 = 0.5;
/// Long shapes side by side at a slant have near centres too, so they must also be within this share along the normal.
const SUNK_ACROSS: f64 = 0.25;
/// Within this share of the distance at which two actors touch, they are on one spot.
const ONE_SPOT: f64 = 0.125;

/// Those that press undo up to this share less, each by its own amount, or two that are mirror images would jam a door.
const UNEVEN: f64 = 0.1;
/// A wall may turn an actor into its neighbours by a number of soft overlaps between these two. Less would jam a funnel.
const SQUEEZE: [f64; 2] = [2.0, 6.0];
/// A polyline has no depth where another crosses it at a corner, so it counts as this many soft overlaps thick.
const LINE: f64 = 1.25;

/// One actor that yields.
#[derive(Clone, Copy)]
struct Yielder<'a> {
    store: &'a Store,
    me: &'a Member,
    crowd: u64,
    side: Option<V>,
    tol: f64,
    /// How many soft overlaps deep it may press into a neighbour, if neither is ahead.
    press_to: f64,
}

/// What a member must add to its displacement. The order of its neighbours makes no difference.
pub(super) fn give_way(
    store: &Store,
    me: &Member,
    how: &Move,
    (members, neighbours): (&[Member], &[u32]),
    limits: &mut Limits,
) -> V {
    let (side, tol) = (side_of(how, store.y_up()), store.tolerance().at(me.center));
    let (yielder, wish) = (Yielder { store, me, crowd: how.crowd, side, tol, press_to: 1.0 }, V::from(me.wish));
    let heeds = |other: &&Member| other.layers & how.crowd != 0 && store.may_yield(me.actor, other.actor);
    let others = neighbours.iter().map(|&other| &members[other as usize]).filter(heeds);
    // Whether it presses on a neighbour that it touches.
    let (mut overlaps, mut presses) = (Overlaps::default(), false);
    limits.clear();
    for other in others.clone() {
        let gap = match yielder.box_gap(other) {
            Some(gap) => {
                let limit = yielder.limit(other, gap);
                limits.push(limit);
                presses |= limit.bars(wish) & (gap.distance <= 0.0);
                gap
            }
            None => {
                let Some((deepest, does_press)) = yielder.limit_by_pieces(other, limits) else { continue };
                presses |= does_press;
                deepest
            }
        };
        overlaps.add(gap, tol);
    }
    // A limit is a whole half plane, so it also bars moves that would miss.
    let is_hindered =
        presses || limits.iter().any(|limit| limit.bars(wish)) && others.clone().any(|it| yielder.runs_into(it));
    if !is_hindered && overlaps.count == 0.0 {
        return V::ZERO;
    }
    // Pressing adds to any overshoot. Without it, the overlaps may count as if they came evenly from all sides.
    let in_line = if is_hindered { overlaps.most_in_line() } else { 0.5 * overlaps.count };
    let (mut step, mut ease) = (wish, EASE * FULL_RING / max(in_line, FULL_RING));
    if is_hindered {
        step = nearest_allowed(wish, limits);
        // A disc that a wall turns into its neighbour comes to rest unchecked.
        if side.is_none()
            && me.form != Form::Disc
            && let Some(slid) = deflected(store, me, how, step)
        {
            step = step * yielder.share_along_wall(slid, &mut others.clone(), limits);
        }
        ease *= if side.is_none() { 1.0 - UNEVEN * me.scatter().x } else { 1.0 };
    }
    step + overlaps.ways_out * ease - wish
}

impl Yielder<'_> {
    /// How much of a slide along a wall the actor may make: no more than it wishes to, or than its neighbours will bear.
    fn share_along_wall(self, slid: V, others: &mut dyn Iterator<Item = &Member>, limits: &mut Limits) -> f64 {
        let squeezed = Yielder { press_to: SQUEEZE[0] + (SQUEEZE[1] - SQUEEZE[0]) * self.me.scatter().x, ..self };
        limits.clear();
        others.for_each(|other| _ = squeezed.limit_by_pieces(other, limits));
        let (along, whole) = (slid.dot(self.me.wish.into()), slid.dot(slid));
        let wished = if along < whole { max(along, 0.0) / whole } else { 1.0 };
        limits.iter().map(|limit| limit.share_allowed(slid)).fold(wished, min)
    }

    /// The gap, if both are upright boxes and one may be in the way of the other.
    #[inline(always)]
    fn box_gap(self, other: &Member) -> Option<Gap> {
        if (self.me.form == Form::Disc) & (other.form == Form::Disc) & self.side.is_none() {
            let (apart, radius) = (self.me.center - other.center, f64::from(self.me.half.x) + f64::from(other.half.x));
            let length = apart.length();
            if length > SUNK * radius + self.tol {
                return Some(Gap { distance: length - radius, normal: apart * (1.0 / length) });
            }
        }
        let (hull, radius) = self.boxes(other)?;
        self.gap(other, hull, radius)
    }

    /// A neighbour grown by the actor, and the radius around that, if both are upright boxes.
    #[inline(always)]
    fn boxes(self, other: &Member) -> Option<(Hull<'static>, f64)> {
        let radius = self.me.radius()? + other.radius()?;
        let half = V::from(self.me.half) + other.half.into() - V::splat(radius);
        Some((Hull::upright(Aabb::around(other.center - self.me.center, half)), radius))
    }

    /// The same for each two pieces of any shapes, with their gap.
    fn each_piece(self, other: &Member, visit: &mut dyn FnMut(Hull<'_>, f64, Gap)) {
        if let Some((hull, radius)) = self.boxes(other) {
            return self.box_gap(other).into_iter().for_each(|gap| visit(hull, radius, gap));
        } else if !self.me.around().meets(other.around()) {
            return;
        }
        let reach = f64::from(self.me.reach + other.reach);
        let solids = |member: &Member| self.store.actor_at(member.actor).colliders().filter(|it| it.is_solid());
        for mine in solids(self.me) {
            for theirs in solids(other).filter(|theirs| theirs.is_in_crowd(self.crowd)) {
                let shapes = [mine.placed(), theirs.placed()];
                let has_line = shapes.iter().any(|shape| !shape.is_one_piece() && shape.is_thin(self.tol));
                let skin = if has_line { LINE * self.soft(other) } else { 0.0 };
                each_sum(&shapes[0], &shapes[1], V::ZERO, reach + skin, &mut |hull, radius| {
                    self.gap(other, hull, radius + skin).into_iter().for_each(|gap| visit(hull, radius + skin, gap));
                });
            }
        }
    }

    /// Adds the limits that a neighbour sets. Gives the deepest gap, and whether the actor presses on a piece that it touches.
    #[inline(never)]
    fn limit_by_pieces(self, other: &Member, limits: &mut Limits) -> Option<(Gap, bool)> {
        let (mut deepest, mut presses) = (None::<Gap>, false);
        self.each_piece(other, &mut |_, _, gap| {
            let limit = self.limit(other, gap);
            limits.push(limit);
            presses |= limit.bars(self.me.wish.into()) & (gap.distance <= 0.0);
            deepest = deepest.filter(|it| it.distance <= gap.distance).or(Some(gap));
        });
        // Two concave shapes can hook each other however shallowly their pieces overlap.
        let may_hook = self.side.is_none() && self.me.form == Form::Pieces && other.form == Form::Pieces;
        deepest.map(|gap| (Gap { normal: self.along_centers(other, may_hook).unwrap_or(gap.normal), ..gap }, presses))
    }

    /// Whether its wish would really take it into a piece that bars that, whether or not the piece moves too.
    fn runs_into(self, other: &Member) -> bool {
        let (wish, mut does) = (V::from(self.me.wish), false);
        self.each_piece(other, &mut |hull, radius, gap| {
            let meets = |by: V| {
                let length = by.length();
                length > 0.0 && hull.reached(V::ZERO, by / length, radius).is_some_and(|far| far <= length)
            };
            does = does || self.limit(other, gap).bars(wish) && (meets(wish) || meets(wish - other.wish.into()));
        });
        does
    }

    /// The limit that one piece of a neighbour sets. In a packed crowd every test here is a toss-up, so it does not branch.
    #[inline(always)]
    fn limit(self, other: &Member, gap: Gap) -> Limit {
        // Two that come toward each other share the gap. One that seems to be leaving may itself be held up.
        let free = max(gap.distance, 0.0);
        let room = select_unpredictable(V::from(other.wish).dot(gap.normal) > 0.0, 0.5 * free, free)
            + PRESS * max(self.press_into(other) * self.soft(other) + min(gap.distance, 0.0), 0.0);
        let room = select_unpredictable(gap.distance < f64::from(self.me.reach + other.reach), room, f64::INFINITY);
        Limit { normal: gap.normal, room }
    }

    /// How many soft overlaps deep the actor may press into a neighbour. Of two that move, the one that is ahead along the
    /// mean of their directions has the right of way. Discs roll round each other without that, and pack closer.
    #[inline(always)]
    fn press_into(self, other: &Member) -> f64 {
        if (self.me.form == Form::Disc) & (other.form == Form::Disc) {
            return self.press_to;
        }
        let (mine, theirs, apart) = (f64::from(self.me.reach), f64::from(other.reach), self.me.center - other.center);
        let lead = apart.dot(V::from(self.me.wish) * theirs + V::from(other.wish) * mine);
        let is_level = lead.abs() <= Tolerance::PARALLEL * mine * theirs * apart.largest();
        select_unpredictable(is_level, self.press_to, select_unpredictable(lead > 0.0, AHEAD, BEHIND))
    }

    /// The gap, but for two that are deep in each other the way out is along their centres. By their faces, boxes on
    /// one spot would spread out in a single row, and the pieces of concave shapes would lock.
    #[inline(always)]
    fn gap(self, other: &Member, hull: Hull<'_>, radius: f64) -> Option<Gap> {
        if let Some(side) = self.side {
            return self.sideways_gap(other, hull, radius, side);
        }
        let Gap { distance, normal } = hull.gap(V::ZERO);
        let distance = distance - radius;
        let spare = self.touching(other) * SUNK - (self.me.center - other.center).abs();
        let may_be_deep = (min(spare.x, spare.y) > 0.0) | self.may_lock(other);
        let is_deep = || {
            let apart = (self.me.center - other.center).dot(normal);
            let may_lie_aslant = (self.me.form == Form::Convex || other.form == Form::Convex) && !self.may_lock(other);
            -distance > self.soft(other) && (!may_lie_aslant || apart < SUNK_ACROSS * (apart - distance))
        };
        let way_out = if may_be_deep { self.along_centers(other, is_deep()) } else { None };
        Some(Gap { distance, normal: way_out.unwrap_or(normal) })
    }

    /// Whether two overlap by more than softly is a toss-up in a packed crowd, so only this rare call branches on it.
    fn along_centers(self, other: &Member, is_deep: bool) -> Option<V> {
        let (mut apart, touching) = (self.me.center - other.center, self.touching(other));
        let share = V::new(apart.x / touching.x, apart.y / touching.y).length();
        if share < ONE_SPOT {
            let scatter = (self.me.scatter() - other.scatter()) * ONE_SPOT;
            apart += V::new(scatter.x * touching.x, scatter.y * touching.y);
        }
        let length = apart.length();
        (is_deep && (share < SUNK || self.may_lock(other)) && length > 0.0).then(|| apart / length)
    }

    #[inline]
    fn touching(self, other: &Member) -> V {
        self.me.extent(self.tol) + other.extent(self.tol)
    }

    #[inline]
    fn soft(self, other: &Member) -> f64 {
        SOFT * min(self.me.girth(), other.girth())
    }

    fn may_lock(self, other: &Member) -> bool {
        self.me.form == Form::Pieces || other.form == Form::Pieces
    }

    /// The gap along a line from side to side, unless the piece is wholly above or below.
    fn sideways_gap(self, other: &Member, hull: Hull<'_>, radius: f64, side: V) -> Option<Gap> {
        let outside = hull.bounds.min.abs().max(hull.bounds.max.abs()).length() + radius + self.tol;
        let graze = Tolerance::GRAZE * self.tol;
        let toward = |normal: V| {
            let entry = hull.enter(normal * outside, -normal, radius - graze)?;
            Some((Gap { distance: entry.distance - outside - graze, normal }, entry.normal.dot(side)))
        };
        let ((one, level), (another, other_level)) = (toward(side)?, toward(-side)?);
        let mut lead = one.distance - another.distance;
        if self.may_lock(other) && max(one.distance, another.distance) < -self.soft(other) {
            lead = (self.me.center - other.center).dot(side);
        }
        let is_first = if lead.abs() <= graze { self.me.actor > other.actor } else { lead > 0.0 };
        let (gap, level) = if is_first { (one, level) } else { (another, other_level) };
        // On a slope a step changes the height too, and closes the gap between round actors that much faster.
        Some(Gap { distance: gap.distance * max(level * level, 0.5), ..gap })
    }
}
