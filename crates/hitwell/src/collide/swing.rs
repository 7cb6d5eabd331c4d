//! The time of impact of a convex piece that turns, by conservative advancement.
//!
//! Two pieces are never nearer than they are along any one axis. So the body can safely go on for as long as the axis
//! that parts them now still does, whether that stays with the obstacle or turns with the body. Each corner's height
//! along it is bounded by a parabola, which gives long strides even to a piece that starts in touch or rolls by.

use super::{Gap, gap};
use crate::math::{Rot, Tolerance, V, max, min};
use crate::shape::{Convex, Core, Points};

/// A search that has not ended after this many strides reports an impact where it has got to, which is safe.
const MAX_STRIDES: usize = 4096;

/// A turn about a pivot that itself goes in a straight line, both at an even pace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    /// Where the pivot starts.
    pub pivot: V,
    /// In radians, from +x toward +y.
    pub angle: f64,
    /// How far the pivot goes.
    pub drift: V,
}

/// A moment of a swing, and how the body stands to the obstacle then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// How much of the swing is done, from 0 to 1.
    pub share: f64,
    pub gap: Gap,
}

impl Swing {
    /// Where a piece is when this share of the swing is done.
    pub fn carry(&self, body: Core, share: f64) -> Convex {
        let (rot, pivot) = (Rot::radians(self.angle * share), self.pivot + self.drift * share);
        let mut carried = Convex { points: Points::new(), radius: body.radius };
        body.points.iter().for_each(|&point| carried.points.push(rot.apply(point - self.pivot) + pivot));
        carried
    }

    pub fn gap(&self, body: Core, obstacle: Core, share: f64) -> Gap {
        if share == 0.0 { gap(body, obstacle, V::UP) } else { gap(self.carry(body, share).core(), obstacle, V::UP) }
    }

    /// The first moment when the signed distance is below `level`. Unless that is the start, it is below by no more
    /// than `Tolerance::LEVEL` of `tol`, and a dip that stays as shallow may be missed.
    pub fn reaches(&self, body: Core, obstacle: Core, level: f64, tol: f64) -> Option<Impact> {
        self.advance(body, obstacle, self.gap(body, obstacle, 0.0), level, tol)
    }

    /// The same, but a body that starts below `level` has an impact only if it gets deeper still.
    pub fn sinks(&self, body: Core, obstacle: Core, level: f64, tol: f64) -> Option<Impact> {
        let start = self.gap(body, obstacle, 0.0);
        self.advance(body, obstacle, start, min(level, start.distance - Tolerance::DUST * tol), tol)
    }

    /// The share before an impact at which the signed distance came down to `level`, or 0 if it was never above.
    pub fn back_to(&self, body: Core, obstacle: Core, impact: &Impact, level: f64, tol: f64) -> f64 {
        let (speed, mut clear, mut sunk) = (self.speed(body), 0.0, impact.share);
        while (sunk - clear) * speed > Tolerance::EXACT * tol && sunk - clear > Tolerance::ROUNDING {
            let middle = (clear + sunk) * 0.5;
            *(if self.gap(body, obstacle, middle).distance > level { &mut clear } else { &mut sunk }) = middle;
        }
        clear
    }

    /// No point of a piece's core goes farther than this.
    pub fn speed(&self, body: Core) -> f64 {
        let squared =
            body.points.iter().map(|&point| point - self.pivot).fold(0.0, |most, arm| max(most, arm.dot(arm)));
        squared.sqrt() * self.angle.abs() + self.drift.length()
    }

    /// [`reaches`](Self::reaches), from any axis along which the two start `level` or more apart.
    pub fn advance(&self, body: Core, obstacle: Core, start: Gap, level: f64, tol: f64) -> Option<Impact> {
        let (speed, floor) = (self.speed(body), level - Tolerance::LEVEL * tol);
        let (mut now, mut moved) = (Impact { share: 0.0, gap: start }, None::<Convex>);
        for _ in 0..MAX_STRIDES {
            let left = 1.0 - now.share;
            if now.gap.distance < level {
                break;
            }
            let body_now = moved.as_ref().map_or(body, Convex::core);
            if now.gap.distance - level >= speed * left || self.stride(body_now, obstacle, &now, level) >= left {
                return None;
            }
            // Aiming a little past the level makes every stride a real one.
            let stride = max(self.stride(body_now, obstacle, &now, floor), (now.gap.distance - floor) / speed);
            let share = min(now.share + stride, 1.0);
            now = Impact { share, gap: gap(moved.insert(self.carry(body, share)).core(), obstacle, V::UP) };
        }
        Some(now)
    }

    /// A further share of the swing for which the normal of `now` keeps the pieces `level` apart.
    fn stride(&self, body: Core, obstacle: Core, now: &Impact, level: f64) -> f64 {
        let (normal, left, turn) = (now.gap.normal, 1.0 - now.share, self.angle);
        let pivot = self.pivot + self.drift * now.share;
        // As the height along the normal, and the rate at which a positive turn raises it.
        let locate = |point: &V| V::new((*point - pivot).dot(normal), (*point - pivot).cross(normal));
        let top = -obstacle.least(pivot, -normal);
        let (apart, away) = (body.radius + obstacle.radius + level, self.drift.dot(normal));
        // The most that a corner's height, which is a sinusoid, comes to in the rest of the swing.
        let highest = |corner: V| {
            let amplitude = corner.x.abs() + corner.y.abs();
            min(amplitude, corner.x + amplitude * turn.abs() * left)
        };
        let staying = body.points.iter().map(locate).fold(f64::INFINITY, |least, corner| {
            min(least, first_root(corner.x - top - apart, away + turn * corner.y, -turn * turn * highest(corner), left))
        });
        if staying >= left {
            return staying;
        }
        // As the body sees it, the obstacle turns the other way, and the drift turns too.
        let (bottom, drift) = (body.least(pivot, normal), self.drift.x.abs() + self.drift.y.abs());
        let swerve = 2.0 * turn * normal.cross(self.drift) - 3.0 * turn * turn * drift * left;
        let turning = obstacle.points.iter().map(locate).fold(f64::INFINITY, |least, corner| {
            let bend = swerve - turn * turn * highest(-corner);
            min(least, first_root(bottom - corner.x - apart, away + turn * corner.y, bend, left))
        });
        max(staying, turning)
    }
}

/// When a height with this rate and this second derivative first falls below zero, or infinity if it is sure not to
/// by the time `until`.
#[inline]
fn first_root(height: f64, rate: f64, bend: f64, until: f64) -> f64 {
    if height + (min(rate, 0.0) + 0.5 * min(bend, 0.0) * until) * until > 0.0 {
        return f64::INFINITY;
    }
    let discriminant = rate * rate - 2.0 * bend * height;
    if height < 0.0 {
        0.0
    } else if discriminant < 0.0 || (rate >= 0.0 && bend >= 0.0) {
        f64::INFINITY
    } else if rate < 0.0 {
        2.0 * height / (discriminant.sqrt() - rate)
    } else {
        (discriminant.sqrt() + rate) / -bend
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::{PI, TAU};

    const TOL: f64 = Tolerance::DEFAULT.base;

    fn convex(points: &[[f32; 2]], radius: f64) -> Convex {
        Convex { points: points.iter().map(|&point| point.into()).collect(), radius }
    }

    #[test]
    fn a_bar_that_starts_on_a_floor_turns_away_and_meets_it_again_with_its_other_end() {
        let (bar, floor) = (convex(&[[-40.0, 0.0], [40.0, 0.0]], 5.0), convex(&[[-99.0, 25.0], [99.0, 25.0]], 0.0));
        let bar = Swing { pivot: V::ZERO, angle: PI / 6.0, drift: V::ZERO }.carry(bar.core(), 1.0);
        let swing = Swing { pivot: V::ZERO, angle: -PI, drift: V::ZERO };
        let impact = swing.sinks(bar.core(), floor.core(), -TOL / 2.0, TOL).unwrap();
        assert_eq!(impact.gap.normal, V::UP);
        assert!((swing.back_to(bar.core(), floor.core(), &impact, 0.0, TOL) - 1.0 / 3.0).abs() < 1e-6);
    }

    #[test]
    fn a_ball_rolls_right_round_a_post_that_it_touches() {
        let (ball, post) = (convex(&[[1000.0, 0.0]], 1.0), convex(&[[0.0, 0.0]], 999.0));
        let swing = Swing { pivot: V::ZERO, angle: 10.0 * TAU, drift: V::ZERO };
        assert!(swing.sinks(ball.core(), post.core(), -TOL / 2.0, TOL).is_none());
    }

    #[test]
    fn it_finds_what_small_steps_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut within = |most: f64| (rng.f64() * 2.0 - 1.0) * most;
        let mut impacts = 0;
        for round in 0..2000 {
            let [body, obstacle] = [round % 5 + 1, round / 5 % 5 + 1].map(|corners| {
                let (center, size, phase) = (V::new(within(30.0), within(30.0)), 16.0 + within(15.0), within(PI));
                let corner = |nth| Rot::radians(phase + TAU * f64::from(nth) / f64::from(corners));
                let points = (0..corners).map(|nth| center + corner(nth).apply(V::new(size, 0.0))).collect();
                Convex { points, radius: max(within(5.0), 0.0) }
            });
            let (body, obstacle) = (body.core(), obstacle.core());
            let drift = V::new(within(40.0), within(40.0)) * f64::from(round % 2);
            let angle = within([0.3, 2.0, 7.0][round as usize % 3]);
            let swing = Swing { pivot: V::new(within(9.0), within(9.0)), angle, drift };
            let (level, slack) = (within(TOL), TOL * (Tolerance::LEVEL + Tolerance::DUST));
            let impact = swing.reaches(body, obstacle, level, TOL);
            let end = impact.map_or(1.0, |impact| impact.share);
            if end > 0.0 {
                let mut gaps = (0..=200).map(|nth| swing.gap(body, obstacle, end * f64::from(nth) / 200.0));
                assert!(gaps.all(|gap| gap.distance >= level - slack), "round {round}");
                assert!(impact.is_none_or(|impact| impact.gap.distance < level), "round {round}");
                impacts += usize::from(impact.is_some());
            }
        }
        assert!(impacts > 200, "{impacts}");
    }
}
