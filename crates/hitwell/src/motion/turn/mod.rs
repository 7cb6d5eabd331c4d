//! The swept turn of a mobile actor: worked out without changing the world, and then carried out.
//!
//! A turn is a chain of swings, and each is swept against all that is near before it is taken. So however the way to
//! give is chosen, nothing is passed through or missed.

mod give_way;
mod pairs;
mod turned;

pub use turned::Turned;

use super::options::Mode;
use super::push_out::{Push, way_out};
use super::{Move, owner_of_kind, take_riders_along};
use crate::collide::{Impact, Swing, witnesses};
use crate::error::{Result, check_point};
use crate::filter::Barriers;
use crate::math::{Tolerance, V, min};
use crate::shape::{PieceKey, cell_at};
use crate::shape_cast::{Hits, is_in_the_open};
use crate::sort::Sort;
use crate::store::{ActorView, Store};
use crate::{ActorId, ActorKind, Angle, Hit, Pose};
use pairs::{Pair, Pairs, Touched};
use smallvec::SmallVec;

/// The longest swing, in radians. Its bounds are still tight, and no piece leaves a one-way collider and comes back.
const MAX_SWING: f64 = std::f64::consts::FRAC_PI_8;

/// What a turn that is made in parts has come to.
#[derive(Default)]
struct Progress {
    degrees: f64,
    /// The piece of each hit.
    noted: SmallVec<[PieceKey; 2]>,
    /// The riders by choice that block the next part.
    held: Vec<ActorId>,
}

/// On entry `turned` has no hits.
///
/// Riders by choice do not block it. Should it pin some against a wall, it is made a degree at a time instead, and a
/// degree that pins some is made again with those in its way.
pub(crate) fn turn(store: &mut Store, actor: ActorId, by: Angle, how: &Move, turned: &mut Turned) -> Result<()> {
    let (degrees, mut so_far, mut most) = (by.check_turn()?, Progress::default(), f64::INFINITY);
    // Each attempt that fails shortens the parts or holds another rider, so this ends.
    loop {
        let (part, listed) = ((degrees - so_far.degrees).clamp(-most, most), turned.hits.len());
        let mut touches = Touched::new();
        let went = plan(store, actor, part, (how, &mut so_far), turned, &mut touches)?;
        let to = (Pose::new(turned.at).with_angle(turned.angle), f64::from(went as f32));
        if take_riders_along(store, actor, to, (how.mode != Mode::Pass).then_some(&mut so_far.held))? {
            touches.iter().for_each(|pair| store.touch_at(pair.indices()));
            so_far.degrees += went;
            if went != part || so_far.degrees == degrees {
                turned.by = Angle::degrees(so_far.degrees as f32);
                return Ok(());
            }
            so_far.held.clear();
            continue;
        }
        turned.hits.edit().truncate(listed);
        so_far.noted.truncate(listed);
        if part.abs() > 1.0 {
            (most, so_far.held) = (1.0, Vec::new());
        }
    }
}

/// What an actor would touch in a turn that nothing blocks.
pub(super) fn touched(store: &Store, owner: ActorView<'_>, degrees: f64) -> Result<Touched> {
    let (how, mut hits, mut touches) = (Move::pass().mask(0), Hits::new(), Touched::new());
    Turner::new(store, degrees, (&how, &mut Progress::default()), &mut hits, &mut touches).run(owner, &how)?;
    Ok(touches)
}

/// Gives the degrees that it would turn.
fn plan(
    store: &Store,
    actor: ActorId,
    degrees: f64,
    (how, so_far): (&Move, &mut Progress),
    turned: &mut Turned,
    touches: &mut Touched,
) -> Result<f64> {
    let owner = owner_of_kind(store, actor, ActorKind::Mobile)?;
    let mut turner = Turner::new(store, degrees, (how, so_far), &mut turned.hits, touches);
    turned.is_stuck = !turner.run(owner, how)?;
    let degrees = if turner.left == 0.0 { degrees } else { turner.pairs.angle.to_degrees() };
    turned.at = check_point("the end of the turn", turner.pairs.at.round().into())?.into();
    turned.angle = owner.angle().turned(degrees);
    Ok(degrees)
}

/// One turn in progress.
struct Turner<'a> {
    pairs: Pairs<'a>,
    /// The radians still to go, which are never negative.
    left: f64,
    /// Which way it turns: 1 or -1.
    sign: f64,
    /// The radians of the earlier parts of the turn.
    before: f64,
    hits: &'a mut Hits,
    /// The piece of each hit.
    noted: &'a mut SmallVec<[PieceKey; 2]>,
    touches: &'a mut Touched,
}

impl<'a> Turner<'a> {
    #[inline(always)]
    fn new(
        store: &'a Store,
        degrees: f64,
        (how, so_far): (&Move, &'a mut Progress),
        hits: &'a mut Hits,
        touches: &'a mut Touched,
    ) -> Turner<'a> {
        let (left, sign) = (degrees.to_radians().abs(), 1.0_f64.copysign(degrees));
        let (before, noted) = (so_far.degrees.to_radians(), &mut so_far.noted);
        let mut turner = Turner { pairs: Pairs::new(store, how.mask), left, sign, before, hits, noted, touches };
        turner.pairs.held = &so_far.held;
        turner
    }

    /// Says whether the actor was clear, or could get so, to begin with.
    fn run(&mut self, owner: ActorView<'a>, how: &Move) -> Result<bool> {
        self.pairs.at = owner.at().into();
        if self.left <= MAX_SWING
            && is_in_the_open(self.pairs.store, owner, self.pairs.at, V::ZERO, self.left, &|_, _| false)
        {
            self.left = 0.0;
            return Ok(true);
        }
        self.pairs.add_actor(owner);
        self.pairs.cover(&self.swing(MAX_SWING))?;
        if how.mode != Mode::Pass && self.pairs.is_sunk() {
            let Some(step) = way_out(self.pairs.store, owner, self.pairs.at, Push::shortest(), Barriers::on(how.mask))
            else {
                return Ok(false);
            };
            let out = Swing { drift: step, ..self.swing(0.0) };
            self.pairs.cover(&out)?;
            self.take(&out, 1.0);
        }
        match how.mode {
            Mode::Slide | Mode::Walk => self.give_way()?,
            Mode::Stop | Mode::Bounce => self.stop()?,
            Mode::Pass => self.pass()?,
        }
        Ok(true)
    }

    fn stop(&mut self) -> Result<()> {
        while self.left > 0.0 {
            let swing = self.swing(MAX_SWING);
            self.pairs.cover(&swing)?;
            let Some((pair, impact)) = self.pairs.first_impact(&swing) else {
                self.take(&swing, 1.0);
                continue;
            };
            let (part, tol) = (&self.pairs.parts[pair.part], self.pairs.tol);
            self.take(&swing, swing.back_to(part.now.core(), pair.piece.core(), &impact, pair.padding, tol));
            self.note(&pair, impact.gap.normal);
            break;
        }
        Ok(())
    }

    fn pass(&mut self) -> Result<()> {
        while self.left > 0.0 {
            let swing = self.swing(MAX_SWING);
            self.pairs.cover(&swing)?;
            let mut crossed = Vec::new();
            self.pairs.impacts(&swing, Swing::reaches, &mut |pair, impact| crossed.push((pair, impact)));
            crossed.order_by_float(|it| it.1.share);
            for (pair, Impact { share, gap }) in crossed {
                if self.hits.iter().all(|hit| hit.collider() != pair.other.id()) {
                    let hit = self.hit(pair, gap.normal, swing.angle * share);
                    self.hits.push(hit);
                }
            }
            self.take(&swing, 1.0);
        }
        Ok(())
    }

    /// The next swing on the spot, of no more than these radians.
    fn swing(&self, most: f64) -> Swing {
        Swing { pivot: self.pairs.at, angle: self.sign * min(self.left, most), drift: V::ZERO }
    }

    /// Goes through a share of a swing that is known to be clear.
    fn take(&mut self, swing: &Swing, share: f64) {
        let swing = Swing { angle: swing.angle * share, drift: swing.drift * share, ..*swing };
        self.pairs.touch(&swing, self.touches);
        self.pairs.follow(&swing);
        self.left -= swing.angle.abs();
    }

    /// Lists a surface that the actor is at among the hits, unless it is there already.
    fn note(&mut self, pair: &Pair, normal: V) {
        let hit = self.hit(pair, normal, 0.0);
        // A corner or a curve shows a new normal each time, and is still one surface.
        let is_same = |(old, piece): (&Hit, &PieceKey)| {
            let height = (V::from(hit.point()) - old.point().into()).dot(hit.normal().into());
            let bend = (V::from(hit.normal()) - old.normal().into()).largest();
            let is_one_face = bend <= Tolerance::PARALLEL && height.abs() <= self.pairs.tol;
            old.collider() == hit.collider() && (is_one_face || (*piece == pair.piece_key && !pair.is_face(normal)))
        };
        if !self.hits.iter().zip(self.noted.iter()).any(is_same) {
            self.hits.push(hit);
            self.noted.push(pair.piece_key);
        }
    }

    /// Where the actor meets a piece once it has turned `further` on the spot.
    fn hit(&self, pair: &Pair, normal: V, further: f64) -> Hit {
        let swing = Swing { pivot: self.pairs.at, angle: further, drift: V::ZERO };
        let body = swing.carry(self.pairs.parts[pair.part].now.core(), 1.0);
        let normal = self.pairs.across_seams(pair, &body, normal);
        let (_, point) = witnesses(pair.piece.core(), body.core(), V::ZERO, normal, Tolerance::LEVEL * self.pairs.tol);
        let arc = (point - swing.pivot).length() * (self.before + self.pairs.angle + further).abs();
        let cell = cell_at(pair.tile.cell, pair.piece_key[3], point, || pair.other.placed());
        Hit::new(self.pairs.store, pair.other.id().index, cell, point, normal, arc)
    }
}
