//! One actor of a crowd, as its neighbours see it. For an upright circle, rectangle or capsule this is all they read.

use crate::Vec2;
use crate::math::{Aabb, V, max, min};
use crate::motion::frame::Frame;
use crate::motion::{Mode, Move};
use crate::shape::{Core, Placed, Points};
use crate::store::ActorView;

/// How many of its own lengths an actor looks ahead. Farther would make a fast crowd cost the square of its number.
const LOOK_AHEAD: f64 = 4.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Member {
    /// The index of its actor.
    pub actor: u32,
    /// The layers of all its solids.
    pub layers: u64,
    /// Of the bounds of its solids.
    pub center: V,
    pub half: Vec2,
    /// Half its width where it is thinnest or, if it is in pieces, half the lesser side of its bounds.
    pub girth: f32,
    pub form: Form,
    /// The part of its move that can yield. It is zero for an actor that does not.
    pub wish: Vec2,
    /// How far away a neighbour can change that.
    pub reach: f32,
    /// Which of its list's options it has, if it yields, or else past the last.
    pub how: u32,
    /// Its place in that list.
    pub place: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Disc,
    Capsule,
    Rect,
    Convex,
    /// Several solids, or a concave one.
    Pieces,
}

impl Member {
    pub const NOBODY: Member = Member {
        actor: 0,
        layers: 0,
        center: V::ZERO,
        half: Vec2::ZERO,
        girth: 0.0,
        form: Form::Convex,
        wish: Vec2::ZERO,
        reach: 0.0,
        how: u32::MAX,
        place: 0,
    };

    /// An actor that stands still, unless it has no solid.
    #[inline(always)]
    pub fn of(owner: ActorView<'_>) -> Option<Member> {
        let mut solids = owner.colliders().filter(|collider| collider.is_solid());
        let first = solids.next()?;
        let (placed, mut layers) = (first.placed(), first.layers());
        let (mut center, mut half, mut form) = match placed.rounded_box() {
            Some((half, radius)) if half == V::splat(radius) => (placed.at, half, Form::Disc),
            Some((half, radius)) => (placed.at, half, if radius > 0.0 { Form::Capsule } else { Form::Rect }),
            None => {
                let bounds = placed.bounds();
                (bounds.center(), bounds.half(), if placed.is_one_piece() { Form::Convex } else { Form::Pieces })
            }
        };
        for solid in solids {
            let bounds = solid.placed().bounds().join(Aabb::around(center, half));
            (center, half, form, layers) = (bounds.center(), bounds.half(), Form::Pieces, layers | solid.layers());
        }
        let girth =
            if form == Form::Convex { min(girth_of(&placed), min(half.x, half.y)) } else { min(half.x, half.y) };
        Some(Member {
            actor: owner.id().index,
            layers,
            center,
            half: half.round(),
            girth: girth as f32,
            form,
            ..Member::NOBODY
        })
    }

    /// The same actor about to make a move. `side` is from [`side_of`].
    #[inline]
    pub fn moving(self, by: Vec2, side: Option<V>) -> Member {
        let wish = side.map_or(by.into(), |side| side * side.dot(by.into()));
        let reach = min(wish.length(), 2.0 * LOOK_AHEAD * V::from(self.half).largest());
        Member { wish: wish.round(), reach: reach as f32, ..self }
    }

    /// Bounds that meet those of every neighbour that matters.
    #[inline]
    pub fn around(&self) -> Aabb {
        Aabb::around(self.center, self.half.into()).padded(self.reach.into())
    }

    /// That of its corners, if it fills its bounds but for those.
    #[inline]
    pub fn radius(&self) -> Option<f64> {
        match self.form {
            Form::Disc | Form::Capsule => Some(self.girth()),
            Form::Rect => Some(0.0),
            Form::Convex | Form::Pieces => None,
        }
    }

    #[inline]
    pub fn girth(&self) -> f64 {
        self.girth.into()
    }

    /// Its half size, but never less than the tolerance.
    #[inline]
    pub fn extent(&self, tol: f64) -> V {
        V::new(max(self.half.x.into(), tol), max(self.half.y.into(), tol))
    }

    /// A point of the unit square that is this actor's own, to tell apart those on one spot. The R2 sequence keeps such
    /// points well spread, whichever handles are in use.
    #[inline]
    pub fn scatter(&self) -> V {
        let along = |step: u32| f64::from(self.actor.wrapping_mul(step)) / f64::from(u32::MAX);
        V::new(along(0xC13F_A9A9), along(0x91E1_0DA5))
    }
}

/// Half the width of a convex shape, or up to twice that. The bounds of a long one that is turned would be far more.
fn girth_of(placed: &Placed<'_>) -> f64 {
    let mut points = Points::new();
    let radius = placed.core_into(&mut points);
    radius.map_or(f64::INFINITY, |radius| 2.0 * Core { points: &points, radius }.half_thickness() - radius)
}

/// The unit vector along which a walk yields. A slide yields any way.
#[inline]
pub(super) fn side_of(how: &Move, y_up: bool) -> Option<V> {
    (how.mode == Mode::Walk).then(|| Frame::new(how, y_up).up.perp())
}
