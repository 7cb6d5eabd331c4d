//! The fixed index against a plain scan, on pieces laid out in awkward ways, before and after edits.

use super::*;
use crate::collide::distance_within;
use crate::shape::Core;
use crate::{Angle, Pose, Shape};
use fastrand::Rng;
use std::collections::BTreeSet;

const SLACK: f64 = 1.0 / 512.0;

fn any_place(rng: &mut Rng, layout: u64) -> [f32; 2] {
    let [x, y] = [rng.f32(), rng.f32()];
    match layout % 5 {
        0 => [x * 500.0, y * 500.0],
        1 => [(x * 30.0).round() * 16.0, (y * 30.0).round() * 16.0],
        2 => [x * 100.0 + f32::from(rng.u8(..3)) * 1e5, y * 100.0 - f32::from(rng.u8(..2)) * 3e6],
        3 => [x.powi(4) * 1e6, y.powi(4) * 1e6],
        _ => [x * 9000.0, 0.0],
    }
}

fn any_thing(rng: &mut Rng, layout: u64) -> (Shape, Pose) {
    let (size, pose) = (rng.f32() * 40.0, Pose::new(any_place(rng, layout)));
    let shape = match rng.u8(..if layout % 2 == 1 { 40 } else { 6 }) {
        0 => Shape::circle(size * f32::from(rng.u8(..2))),
        1 => Shape::capsule([size, 8.0]),
        2 => Shape::rect([size.powi(3), 2.0]),
        3 => Shape::polygon([[0.0, 0.0], [10.0, 30.0], [20.0, 0.0], [20.0, 40.0], [0.0, 40.0]]),
        4 => Shape::polyline([[0.0, 0.0], [size, 0.0], [size, size]]),
        5 => Shape::rect([size, 30.0]),
        _ => return (Shape::rect([16.0, 16.0]), pose),
    };
    (shape, pose.with_angle(Angle::degrees(rng.f32() * 360.0)))
}

type Search<'a> = &'a dyn Fn(&mut dyn FnMut(Item));

#[test]
fn searches_find_once_each_piece_that_a_scan_does() {
    let mut met = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut things: Vec<_> = (0..seed * seed / 4).map(|_| any_thing(rng, seed)).collect();
        let mut fixed = FixedIndex::default();
        for round in 0..60 {
            if round > 20 && !things.is_empty() {
                let index = rng.usize(..things.len());
                things[index] = any_thing(rng, seed);
                let bounds = things[index].0.checked_at(things[index].1, false).unwrap().bounds();
                fixed.remove(index as u32);
                fixed.insert(index as u32, 1, Aabb32::from(bounds).padded(SLACK as f32));
            }
            let members: Vec<_> =
                (0..).zip(things.iter().map(|(shape, pose)| shape.checked_at(*pose, false).unwrap())).collect();
            let searchable =
                fixed.searchable(SLACK, || members.iter().map(|&(index, placed)| (index, placed, 1)).collect());
            let scan = |points: &[V], radius: f64| {
                let mut pieces = BTreeSet::new();
                for (collider, placed) in &members {
                    placed.each_piece(Aabb::EVERYWHERE, &mut |piece| {
                        let distance = distance_within(Core { points, radius }, piece.convex().core(), 0.0);
                        pieces.extend(distance.map(|_| (*collider, piece.index)));
                    });
                }
                pieces
            };
            let mut check = |expected: BTreeSet<(u32, u32)>, search: Search| {
                let mut found = BTreeSet::new();
                search(&mut |item| {
                    let index = if let Item::Piece(_, piece) = item { Some(piece.index) } else { None };
                    assert!(found.insert((item.collider(), index)), "seed {seed}");
                });
                met += expected.len();
                for (collider, index) in expected {
                    assert!(
                        found.contains(&(collider, Some(index))) != found.contains(&(collider, None)),
                        "seed {seed}"
                    );
                }
            };
            let (from, to, pad) =
                (V::from(any_place(rng, seed)), V::from(any_place(rng, seed)), rng.f64() * 30.0 + SLACK);
            let to = [to, V::new(from.x, to.y + 1.0), V::new(to.x + 0.5, from.y)][round % 3];
            check(scan(&[from], pad), &|visit| searchable.near(Aabb::around(from, V::splat(pad)), visit));
            check(scan(&[from], pad), &|visit| {
                searchable.around(from, pad, &mut |collider| {
                    visit(Item::Whole(collider));
                    pad
                });
            });
            check(scan(&[from, (from + to) * 0.5], pad), &|visit| {
                searchable.along([from, to - from, V::splat(pad)], 1.0, |item, _| {
                    visit(item);
                    0.5
                });
            });
        }
    }
    assert!(met > 10_000, "{met}");
}
