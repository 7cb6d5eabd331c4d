//! The indexes against plain scans, on boxes laid out in awkward ways.

use super::probe::Point;
use super::*;
use crate::math::{Aabb, V};
use fastrand::Rng;
use std::collections::BTreeMap;

const SLACK: f32 = 1.0 / 512.0;

fn random_boxes(rng: &mut Rng, count: usize) -> Vec<Aabb32> {
    let (layout, sizes) = (rng.usize(..6), rng.usize(..4));
    let far = [0.0, 1e4, -1e9][rng.usize(..3)];
    let random_box = |nth: usize| {
        let [x, y, step] = [rng.f32(), rng.f32(), nth as f32];
        let at = match layout {
            0 => [x * 500.0, y * 500.0],
            1 => [step * 9.0, step * 9.0],
            2 => [step * 7.0, y],
            3 => [x * 100.0 + (nth % 5) as f32 * 1e5, y * 100.0 - (nth % 3) as f32 * 3e6],
            4 => [(x * 30.0).round() * 16.0, (y * 30.0).round() * 16.0],
            _ => [x * x * x * x * 1e6, y * y * y * y * 1e6],
        };
        let size = [0; 2].map(|_| match sizes {
            0 => 16.0,
            1 => rng.f32() * 24.0,
            2 => 0.01 * (1 << rng.u32(..20)) as f32,
            _ => 0.0,
        });
        Aabb32 { min: at.map(|at| at + far), max: [at[0] + far + size[0], at[1] + far + size[1]] }
    };
    (0..count).map(random_box).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

#[test]
fn a_sorted_grid_lists_each_pair_that_meets_once_and_the_neighbours_of_each_box() {
    // Group 0 meets itself and 1, and 2 is like 1.
    let mut matrix = CollisionMatrix::default();
    matrix[..3].copy_from_slice(&[0b111, 0b001, 0b001]);
    for seed in 0..std::env::var("HITWELL_SEEDS").map_or(150, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(1..700);
        let boxes = random_boxes(rng, count);
        let groups: Vec<u8> = (0..count).map(|_| rng.u8(..8).saturating_sub(4)).collect();
        let split = rng.usize(..=count);
        let [mut first, mut second] = [SortedGrid::default(), SortedGrid::default()];
        first.build(&boxes[..split], &groups[..split], 0, &matrix, SLACK);
        second.build(&boxes[split..], &groups[split..], split as u32, &matrix, SLACK);
        let mut found = PairList::default();
        first.pairs_within(&mut found);
        second.pairs_within(&mut found);
        first.pairs_with(&second, &mut found);

        let got = sorted((0..found.len()).map(|nth| sorted(found.get(nth).map(|id| id as usize))));
        let meet = |a: usize, b: usize| {
            matrix[usize::from(groups[a])] >> groups[b] & 1 != 0 && boxes[a].padded(SLACK).meets(boxes[b].padded(SLACK))
        };
        let want = sorted((0..count).flat_map(|b| (0..b).filter(move |&a| meet(a, b)).map(move |a| vec![a, b])));
        assert!(got == want, "seed {seed}: {} pairs for {}", got.len(), want.len());

        let (mut lists, middle) = (Lists::default(), rng.usize(..=first.ids().len()));
        for places in [0..middle, middle..first.ids().len()] {
            first.list_neighbours(places.clone(), &mut lists);
            assert_eq!(lists.iter().count(), places.len());
            for (&id, list) in first.ids()[places].iter().zip(lists.iter()) {
                let want = (0..split as u32).filter(|&other| other != id && meet(id as usize, other as usize));
                assert!(want.eq(sorted(list.iter().copied())), "seed {seed}: the neighbours of {id}");
            }
        }
    }
}

fn point_near(rng: &mut Rng, boxes: &[(u32, Aabb32)]) -> [f64; 2] {
    let reach = [0.0, 10.0, 300.0, 1e8][rng.usize(..4)];
    boxes[rng.usize(..boxes.len())].1.min.map(|at| f64::from(at) + (rng.f64() - 0.5) * reach)
}

/// A search with a limit must visit all that is within it once, and one that narrows must reach the best.
fn check_ranked(
    boxes: &[(u32, Aabb32)],
    limit: f64,
    rank: impl Fn(Aabb32) -> f64,
    search: impl Fn(&mut dyn FnMut(u32) -> f64) -> f64,
) {
    let mut visited = Vec::new();
    search(&mut |id| {
        visited.push(id);
        f64::INFINITY
    });
    let visited = sorted(visited);
    assert!(visited.is_sorted_by(|a, b| a < b), "visited twice");
    assert!(boxes.iter().all(|(id, rect)| rank(*rect) > limit || visited.binary_search(id).is_ok()), "missed");
    let best = boxes.iter().map(|&(_, rect)| rank(rect)).fold(limit, f64::min);
    assert_eq!(search(&mut |id| rank(boxes[boxes.binary_search_by_key(&id, |it| it.0).unwrap()].1)), best);
}

fn check_searches(rng: &mut Rng, index: &Bvh, boxes: &[(u32, Aabb32)]) {
    for _ in 0..30 {
        let (from, to) = (point_near(rng, boxes), point_near(rng, boxes));
        let region = Aabb32::from(Aabb::of([from, to].map(|[x, y]| V::new(x, y))));
        let mut got = Found::new();
        index.near(region, &mut got);
        assert_eq!(
            sorted(got.to_vec()),
            sorted(boxes.iter().filter(|(_, rect)| rect.meets(region)).map(|&(id, _)| id))
        );

        let by = [0, 1].map(|axis| (to[axis] - from[axis]) * [0.0, 0.1, 1.0, 1.0][rng.usize(..4)]);
        let pad = [0.0, 5.0, 400.0][rng.usize(..3)];
        let enters = |rect: Aabb32| {
            let [x, y] = [0, 1].map(|axis| {
                let ends = [f64::from(rect.min[axis]) - pad, f64::from(rect.max[axis]) + pad];
                let [a, b] = ends.map(|end| (end - from[axis]) / if by[axis] == 0.0 { 1e-200 } else { by[axis] });
                [a.min(b), a.max(b)]
            });
            Some(x[0].max(y[0]).max(0.0)).filter(|&at| at <= x[1].min(y[1])).unwrap_or(f64::INFINITY)
        };
        let segment = SweptBox::along([from, by, [pad; 2]].map(|[x, y]| V::new(x, y)));
        check_ranked(boxes, 1.0, enters, |visit| index.nearest_first((&segment, 1.0), &|_| {}, visit));

        let within = [30.0, f64::INFINITY][rng.usize(..2)];
        let distance = |rect: Aabb32| {
            let [x, y] = [0, 1].map(|axis| from[axis].clamp(rect.min[axis].into(), rect.max[axis].into()) - from[axis]);
            x.hypot(y)
        };
        let point = Point::new(V::new(from[0], from[1]));
        check_ranked(boxes, within, distance, |visit| index.nearest_first((&point, within), &|_| {}, visit));
    }
}

#[test]
fn a_bvh_finds_what_a_scan_finds_as_its_boxes_come_go_drift_and_jump() {
    let mut bvh = Bvh::default();
    for seed in 0..70 {
        let rng = &mut Rng::with_seed(seed);
        let count = [0, 1, 16, 17, 257, rng.usize(1..700), 4200][seed as usize % 7];
        let places = random_boxes(rng, count + 600);
        bvh.build(0..count as u32, |id| places[id as usize], SLACK);
        let mut boxes = BTreeMap::from_iter((0..).zip(places[..count].iter().map(|rect| rect.padded(SLACK))));
        for changes in [0, 40, count + 300, 3 * count] {
            let leaving = rng.u8(..8);
            for _ in 0..changes {
                let (id, kind) = (rng.u32(..count as u32 + 300), rng.u8(..8));
                if kind < leaving {
                    assert_eq!(bvh.remove(id), boxes.remove(&id).is_some());
                    continue;
                }
                let drift = [0; 2].map(|_| rng.f32() * 16.0 - 8.0);
                let drifted = boxes.get(&id).filter(|_| rng.bool()).map(|rect| rect.stretched(drift, 0.0));
                let rect = drifted.unwrap_or(places[rng.usize(..places.len())].padded(SLACK));
                bvh.put(id, rect);
                boxes.insert(id, rect);
            }
            if !boxes.is_empty() {
                check_searches(rng, &bvh, &Vec::from_iter(boxes.clone()));
            }
        }
    }
}
