//! Whether two shapes overlap. This runs for every candidate pair on every tick, so the usual pairs come first.

use super::penetration::only_solid;
use super::{distance_within, gap, is_buried, witnesses};
use crate::math::{Aabb, Rot, Tolerance, V, max};
use crate::shape::{Along, Core, Goal, Piece, Placed, Points};

/// Whether two shapes touch or, if `strict`, are deeper in each other than the tolerance. The order does not matter.
pub(crate) fn overlaps(a: &Placed, b: &Placed, tol: Tolerance, strict: bool) -> bool {
    if let Some((distance, half_a, half_b)) = as_boxes(a, b) {
        let most = tol.at(a.at.abs() + half_a).min(tol.at(b.at.abs() + half_b));
        // The place of contact is in both boxes, or a tolerance outside.
        let nearest = (a.at.abs() - half_a).max(b.at.abs() - half_b) - V::splat(2.0 * most);
        if let Some(sure) = verdict(distance, tol.at(nearest.max(V::ZERO)), most, strict) {
            return sure;
        }
    }
    let by_tiles = if strict { None } else { touches_tiles(a, b, tol).or_else(|| touches_tiles(b, a, tol)) };
    by_tiles.unwrap_or_else(|| overlaps_by_pieces(a, b, tol, strict))
}

/// For an upright box against a grid, whose tiles are mostly upright boxes too.
fn touches_tiles(body: &Placed, grid: &Placed, tol: Tolerance) -> Option<bool> {
    let (half, _) = body.rounded_box()?;
    let bounds = Aabb::around(body.at, half);
    if grid.rot != Rot::NONE && grid.beam_across(&Piece::new(bounds, &[], 0.0, 0), tol).is_some() {
        return None;
    }
    grid.any_tile(|| tol.around(bounds), |tile| overlaps(body, tile, tol, false))
}

pub(super) fn overlaps_by_pieces(a: &Placed, b: &Placed, tol: Tolerance, strict: bool) -> bool {
    let (mut points_a, mut points_b) = (Points::new(), Points::new());
    if let (Some(radius_a), Some(radius_b)) = (a.core_into(&mut points_a), b.core_into(&mut points_b)) {
        let (a, b) = (Core { points: &points_a, radius: radius_a }, Core { points: &points_b, radius: radius_b });
        return pieces_overlap(a, b, tol, strict);
    }
    let [mut spare_a, mut spare_b] = [[V::ZERO; 4]; 2];
    any_pair(a, b, tol, &mut |a, b| pieces_overlap(a.to_core(&mut spare_a), b.to_core(&mut spare_b), tol, strict))
        || strict && (is_in_seam(a, b, tol) || is_in_seam(b, a, tol))
}

fn is_in_seam(thin: &Placed, solid: &Placed, tol: Tolerance) -> bool {
    let here = tol.at(thin.bounds().clip(solid.bounds()).center());
    !solid.is_one_piece() && thin.is_thin(here) && is_buried(thin, &only_solid(solid), here)
}

/// For two rounded boxes that are upright, or of which one is a circle: their distance, and the half size of each AABB.
#[inline]
fn as_boxes(a: &Placed, b: &Placed) -> Option<(f64, V, V)> {
    if let (Some(box_a), Some(box_b)) = (a.rounded_box(), b.rounded_box()) {
        return Some((distance_of_boxes(a.at - b.at, box_a, box_b), box_a.0, box_b.0));
    }
    let (box_a, box_b) = (a.shape.rounded_box()?, b.shape.rounded_box()?);
    let is_circle = |(half, radius): (V, f64)| half == V::splat(radius);
    let axes = if is_circle(box_a) { b.rot } else { is_circle(box_b).then_some(a.rot)? };
    Some((distance_of_boxes(axes.undo(a.at - b.at), box_a, box_b), a.bounds().half(), b.bounds().half()))
}

/// The signed distance between two upright rounded boxes whose centres are `apart`.
#[inline]
fn distance_of_boxes(apart: V, (half_a, radius_a): (V, f64), (half_b, radius_b): (V, f64)) -> f64 {
    let radii = radius_a + radius_b;
    let clear = apart.abs() - (half_a + half_b) + V::splat(radii);
    if clear.x > 0.0 && clear.y > 0.0 { clear.length() - radii } else { max(clear.x, clear.y) - radii }
}

/// The answer for this distance, if it is the same for every tolerance from `least` to `most`.
#[inline]
fn verdict(distance: f64, least: f64, most: f64, strict: bool) -> Option<bool> {
    let under = |tol: f64| if strict { distance < -tol } else { distance <= tol * Tolerance::TOUCH };
    (under(least) == under(most)).then_some(under(least))
}

pub(crate) fn pieces_overlap(a: Core, b: Core, tol: Tolerance, strict: bool) -> bool {
    let farthest =
        |core: Core| core.points.iter().fold(V::ZERO, |far, point| far.max(point.abs())) + V::splat(core.radius);
    let most = tol.at(farthest(a)).min(tol.at(farthest(b)));
    let Some(distance) = distance_within(a, b, most * Tolerance::TOUCH) else { return false };
    let depth = || max(gap(a, b, V::UP).distance, gap(b, a, V::UP).distance);
    let distance = if strict { depth() } else { distance };
    verdict(distance, tol.base, most, strict).unwrap_or_else(|| {
        let here = max(tolerance_between(a, b, tol), tolerance_between(b, a, tol));
        verdict(distance, here, here, strict) == Some(true)
    })
}

/// The tolerance at the place where two pieces meet.
pub(super) fn tolerance_between(a: Core, b: Core, tol: Tolerance) -> f64 {
    let (on_a, on_b) = witnesses(b, a, V::ZERO, gap(a, b, V::UP).normal, tol.base * Tolerance::LEVEL);
    tol.at((on_a + on_b) * 0.5)
}

/// Whether two pieces pass a test, one of each shape. It tries all that come within the tolerance of each other.
pub(crate) fn any_pair(a: &Placed, b: &Placed, tol: Tolerance, test: &mut dyn FnMut(&Piece, &Piece) -> bool) -> bool {
    let is_swapped = b.is_simpler_than(a);
    let (outer, inner) = if is_swapped { (b, a) } else { (a, b) };
    let mut meets = |one: &Piece| {
        let near = tol.around(one.bounds());
        let mut test = |other: &Piece| if is_swapped { test(other, one) } else { test(one, other) };
        match inner.beam_across(one, tol) {
            Some([from, by, pad]) => {
                inner.may_meet(near)
                    && inner.pieces_along(from, by, pad, |other| if test(other) { -1.0 } else { 1.0 }) < 0.0
            }
            None => inner.any_piece(near, &mut test),
        }
    };
    if outer.is_one_piece() {
        return outer.any_piece(Aabb::EVERYWHERE, &mut meets);
    }
    let rank = |bounds| {
        let near = tol.around(bounds);
        let reaches = &mut |piece: &Piece| {
            outer.beam_across(piece, tol).is_none_or(|[from, by, pad]| Along::new(from, by, pad).rank(near).is_finite())
        };
        if inner.any_piece(near, reaches) { 0.0 } else { f64::INFINITY }
    };
    outer.pieces_ranked(0.0, &rank, &mut |piece| if meets(piece) { -1.0 } else { 0.0 }) < 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Angle, Pose, Shape, Tile, Tiles};

    #[test]
    fn the_test_for_rounded_boxes_gives_what_the_plain_one_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut met = 0;
        for round in 0..200_000 {
            let far = [0.0, 0.0, 5000.0, 1e6][round % 4];
            let [(a, at_a), (b, at_b)] = [(); 2].map(|()| {
                let [w, h, x, y] =
                    [(); 4].map(|()| f32::from(rng.u8(..5)) * 2.0 + (rng.f32() * 0.008 - 0.004).max(0.0));
                let shape = [Shape::circle(w), Shape::rect([w, h]), Shape::capsule([w, h])][rng.usize(..3)].clone();
                (
                    shape,
                    Pose::new([x + far, y])
                        .with_angle(Angle::degrees(f32::from(rng.u8(..4)) * [90.0, 90.0, 35.0][round % 3])),
                )
            });
            let (a, b) = (a.checked_at(at_a, false).unwrap(), b.checked_at(at_b, false).unwrap());
            for strict in [false, true] {
                let quick = overlaps(&a, &b, Tolerance::DEFAULT, strict);
                assert_eq!(quick, overlaps_by_pieces(&a, &b, Tolerance::DEFAULT, strict), "{a:?} {b:?} {strict}");
                assert_eq!(quick, overlaps(&b, &a, Tolerance::DEFAULT, strict), "{a:?} {b:?} {strict}");
                met += usize::from(quick);
            }
        }
        assert!((100_000..300_000).contains(&met));
    }

    #[test]
    fn a_long_slanted_piece_is_paired_with_all_that_it_touches_and_little_else() {
        let (tol, pose) = (Tolerance::DEFAULT, |degrees| Pose::new([0.0, 0.0]).with_angle(Angle::degrees(degrees)));
        let pixels = Shape::tiles(Tiles::from_fn([1.0, 1.0], [300, 300], |_| '#'));
        let rows =
            Shape::polyline((0..10_000_u16).map(|nth| [nth % 100, nth / 100]).map(|[column, row]| {
                [if row % 2 == 0 { column } else { 99 - column }, row].map(|at| f32::from(at) * 3.0)
            }));
        let diagonal = Shape::segment([0.0, 0.0], [300.0, 300.0]);
        let larger = Shape::polyline([[-9.0, -9.0], [400.0, 400.0], [400.0, 0.0]]);
        let level = Shape::capsule([800.0, 2.0]);
        for (thin, solid, degrees) in
            [(&diagonal, &pixels, 0.0), (&diagonal, &rows, 0.0), (&larger, &pixels, 0.0), (&level, &pixels, -45.0)]
        {
            let (thin, solid) =
                (thin.checked_at(pose(0.0), false).unwrap(), solid.checked_at(pose(degrees), false).unwrap());
            let touch =
                |a: &Piece, b: &Piece| usize::from(pieces_overlap(a.convex().core(), b.convex().core(), tol, false));
            let (mut tried, mut found, mut all) = (0, 0, 0);
            any_pair(&thin, &solid, tol, &mut |a, b| {
                (tried, found) = (tried + 1, found + touch(a, b));
                false
            });
            thin.each_piece(Aabb::EVERYWHERE, &mut |a| solid.each_piece(Aabb::EVERYWHERE, &mut |b| all += touch(a, b)));
            assert!(found == all && (100..3 * all).contains(&tried), "{thin:?}: {found} of {all} in {tried}");
        }
    }

    #[test]
    fn a_box_meets_a_grid_tile_by_tile_as_it_does_piece_by_piece() {
        let mut rng = fastrand::Rng::with_seed(2);
        let slope = Tile::new(Shape::polygon([[-4.0, 4.0], [4.0, 4.0], [4.0, -4.0]]));
        let tiles = Tiles::from_rows([8.0, 8.0], ["#./", "..o", "/.#"]).legend('/', slope);
        let grid = Shape::tiles(tiles.legend('o', Tile::new(Shape::circle(3.0)).offset([5.0, 0.0])));
        let mut met = 0;
        for round in 0..50_000 {
            let [w, h, x, y] =
                [4, 4, 28, 28].map(|most| f32::from(rng.u8(..most)) + (rng.f32() * 0.008 - 0.004).max(0.0));
            let shape = [Shape::circle(w), Shape::rect([w, h]), Shape::capsule([w, h])][round % 3].clone();
            let y_up = rng.bool();
            let body = shape.checked_at(Pose::new([x, if y_up { -y } else { y }]), y_up).unwrap();
            let angle = Angle::degrees([0.0, 0.0, 10.0][rng.usize(..3)]);
            let grid = grid.checked_at(Pose::new([0.0, 0.0]).with_angle(angle), y_up).unwrap();
            let quick = overlaps(&grid, &body, Tolerance::DEFAULT, false);
            assert_eq!(quick, overlaps_by_pieces(&grid, &body, Tolerance::DEFAULT, false), "{body:?} {angle:?}");
            met += usize::from(quick);
        }
        assert!((10_000..40_000).contains(&met));
    }
}
