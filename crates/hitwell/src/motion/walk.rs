//! Walking. Nothing is projected: along floors and ceilings x is kept and y gives, and along walls y is kept and x
//! gives. That is why an actor neither creeps on a slope nor loses its jump to a wall.

use super::mover::{Corner, MAX_SURFACES, Mover};
use super::slope::{Facing, keep_x, keep_y};
use crate::math::{Tolerance, V, max, min};
use crate::shape_cast::{Stop, Surface};

/// One walk takes this many strides, each a whole face or a good part of the actor's width, before it may end early.
const MAX_STRIDES: u32 = 1 << 20;

/// What is still to be done of a walk.
pub(super) struct Walk {
    /// The x that it is heading for. It is rounded first and y is fitted to it, since a later correction would creep.
    pub goal: f64,
    /// The y of the displacement.
    pub dy: f64,
    /// How far below the actor a floor can be and still be followed.
    pub allowance: f64,
    strides: u32,
}

impl Walk {
    /// Counts a stride, and says whether the walk may take it.
    #[inline]
    pub fn may_go_on(&mut self, mover: &Mover<'_, '_>) -> bool {
        self.strides += 1;
        self.strides <= MAX_STRIDES && mover.moved.hits.len() < MAX_SURFACES
    }
}

impl Mover<'_, '_> {
    pub(super) fn walk(&mut self, by: V) {
        let goal = f64::from((self.at.x + by.x) as f32);
        let mut walk = Walk { goal, dy: by.y, allowance: self.allowance(by), strides: 0 };
        let mut floor = if self.slope.rise(by) <= 0.0 { self.floor_to_follow(by.x) } else { None };
        // Both count their strides, so this ends.
        loop {
            if let Some(floor) = floor {
                self.moved.deflection.clip(-self.slope.up);
                if self.follow_floor(floor, &mut walk) {
                    return;
                }
            }
            floor = self.fly(&mut walk);
            if floor.is_none() {
                return;
            }
        }
    }

    /// The deepest drop that is not a fall.
    #[inline]
    pub(super) fn allowance(&self, by: V) -> f64 {
        if self.how.snap { by.x.abs() * self.slope.sin / self.slope.cos + f64::from(self.how.step) } else { 0.0 }
    }

    /// Goes through the air, in a straight line where it can. Gives the floor that it lands on.
    fn fly(&mut self, walk: &mut Walk) -> Option<Surface> {
        let mut rest = V::new(walk.goal - self.at.x, walk.dy);
        let mut guide: Option<Surface> = None;
        let mut corner = Corner::none();
        while walk.may_go_on(self) {
            let (leg, share) = guide.take().map_or((rest, 1.0), |guide| self.along(&guide, rest));
            let Some(stop) = self.advance(leg) else {
                if share == 1.0 {
                    break;
                }
                rest = rest * (1.0 - share);
                continue;
            };
            rest = rest * (1.0 - share * (1.0 - stop.left));
            if self.nudges_head(&stop, &mut rest) {
                continue;
            }
            let surface = stop.surface;
            self.note(&surface);
            if self.slope.rise(rest) <= 0.0 && self.is_floor(&surface) {
                (walk.goal, walk.dy) = (if rest.x == 0.0 { self.at.x } else { self.at.x + rest.x }, rest.y);
                return Some(surface);
            }
            let is_cornered = corner.closes(&stop, self.tol());
            self.lose_to(&surface, is_cornered, &mut rest);
            if is_cornered {
                corner = Corner::none();
            } else if rest.dot(surface.normal) < 0.0 {
                guide = Some(surface);
            }
        }
        None
    }

    /// Takes from the rest of a flight what a surface ends for good.
    fn lose_to(&mut self, surface: &Surface, is_cornered: bool, rest: &mut V) {
        let normal = surface.normal;
        match self.slope.facing(normal) {
            Facing::Wall => {
                self.moved.deflection.clip(V::new(-normal.x, 0.0));
                if normal.y == 0.0 && rest.x * normal.x < 0.0 && !is_cornered {
                    rest.x = 0.0;
                }
            }
            Facing::Ceiling => {
                self.moved.deflection.clip(self.slope.up);
                if self.slope.rise(*rest) > 0.0 {
                    rest.y = 0.0;
                }
            }
            Facing::Floor => {}
        }
        if is_cornered {
            let lost = if rest.x == 0.0 { *rest } else { V::new(rest.x, 0.0) };
            self.moved.deflection.clip(lost);
            *rest -= lost;
        }
    }

    /// The next leg along a surface that is in the way of `rest`, and the share of `rest` that it uses up.
    fn along(&self, guide: &Surface, rest: V) -> (V, f64) {
        let is_wall = self.slope.facing(guide.normal) == Facing::Wall;
        let whole = if is_wall { keep_y(rest.y, guide.normal) } else { keep_x(rest.x, guide.normal) };
        let reach = guide.reach(whole);
        let good_for = if reach > self.tol() { reach } else { self.stride(Some(guide)) };
        let share = min(good_for / max(whole.length(), f64::MIN_POSITIVE), 1.0);
        (whole * share, share)
    }

    fn nudges_head(&mut self, stop: &Stop, rest: &mut V) -> bool {
        let (up, x) = (self.slope.up, self.at.x);
        let is_head = self.slope.rise(*rest) > 0.0 && self.slope.rise(stop.surface.normal) < -Tolerance::ALIKE;
        let is_nudged = self.nudge > 0.0 && is_head && self.nudge_round(stop, up);
        if is_nudged && (self.at.x - x) * rest.x < 0.0 {
            rest.x = 0.0;
        }
        is_nudged
    }
}
