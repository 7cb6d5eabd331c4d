//! Tests boxes for overlap, eight at a time: one against its candidates, or a whole list of pairs.

use super::aabb::smaller;
use super::box_gaps::{Eight, Gaps, Reach};
use super::lanes::{Picks, columns, transposed};
use super::simd::{Simd, dispatch, f32x8};
use super::{CenteredBox, PairList, set_bits, threads};

/// Tests one box against up to 32 others, in whole eights. Returns a bit for each that it surely overlaps, and one for
/// each in doubt.
#[inline]
pub fn test_against(one: CenteredBox, others: &[CenteredBox], reach: Reach) -> [u32; 2] {
    dispatch!(simd => test_each(simd, one, others, reach, |_| {}))
}

/// The same, and how far it can go toward -x, -y, +x and +y with no change to a sure answer.
#[inline]
pub fn test_with_room(one: CenteredBox, others: &[CenteredBox], reach: Reach) -> ([u32; 2], [f32; 4]) {
    dispatch!(simd => {
        let mut least = f32x8::splat(simd, f32::INFINITY);
        let bits = test_each(simd, one, others, reach, #[inline(always)] |gaps| {
            // What is absent gives NaN, which this order passes over.
            for rooms in transposed(gaps.rooms(simd)) {
                least = rooms.min(least);
            }
        });
        let [a, b, c, d, e, f, g, h] = least.to_array();
        (bits, [smaller(a, e), smaller(b, f), smaller(c, g), smaller(d, h)])
    })
}

#[inline(always)]
fn test_each<S: Simd>(
    simd: S,
    CenteredBox([x, y, width, height]): CenteredBox,
    others: &[CenteredBox],
    reach: Reach,
    mut visit: impl FnMut(&Gaps<S>),
) -> [u32; 2] {
    let one = [f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, width), f32x8::splat(simd, height)];
    let (one, mut bits) = (Eight::new(one), [0; 2]);
    for (nth, others) in others.as_chunks().0.iter().enumerate() {
        let gaps = Gaps::new(&one, &Eight::new(columns(simd, others)), reach);
        let [sure, unsure] = gaps.answers();
        bits = [bits[0] | u32::from(sure) << (8 * nth), bits[1] | u32::from(unsure) << (8 * nth)];
        visit(&gaps);
    }
    bits
}

/// The same for up to 64 listed pairs.
#[inline(always)]
fn test_word<S: Simd>(simd: S, boxes: &[CenteredBox], first: &[u32], second: &[u32], reach: Reach) -> [u64; 2] {
    let (mut bits, count) = ([0; 2], first.len() / 8);
    let first = Picks::new(simd, boxes, &first.as_chunks().0[..count]);
    let second = Picks::new(simd, boxes, &second.as_chunks().0[..count]);
    for nth in 0..count {
        let (a, b) = (Eight::new(first.columns(simd, nth)), Eight::new(second.columns(simd, nth)));
        let [sure, unsure] = Gaps::new(&a, &b, reach).answers();
        bits = [bits[0] | u64::from(sure) << (8 * nth), bits[1] | u64::from(unsure) << (8 * nth)];
    }
    bits
}

/// Sets a bit of `overlapping` for each pair that overlaps, asking `decide` about those in doubt.
pub fn test_boxes(
    boxes: &[CenteredBox],
    pairs: &PairList,
    reach: Reach,
    overlapping: &mut [u64],
    decide: &(dyn Fn(u32, u32) -> bool + Sync),
) {
    let [first, second] = pairs.in_eights();
    let part = threads::part(first.len(), 1).next_multiple_of(64);
    let parts = first.chunks(part).zip(second.chunks(part)).zip(overlapping.chunks_mut(part / 64));
    threads::spread(
        parts,
        &mut (),
        |_, _| (),
        |((first, second), overlapping), ()| {
            dispatch!(simd => {
                for ((first, second), word) in first.chunks(64).zip(second.chunks(64)).zip(overlapping) {
                    let [sure, unsure] = test_word(simd, boxes, first, second, reach);
                    *word = sure;
                    for bit in set_bits(unsure) {
                        *word |= u64::from(decide(first[bit], second[bit])) << bit;
                    }
                }
            });
        },
    );
    if let Some(last) = overlapping.get_mut(pairs.len() / 64) {
        *last &= (1 << (pairs.len() % 64)) - 1;
    }
}

#[test]
fn a_sure_answer_is_that_of_the_geometry_anywhere_within_its_room() {
    use crate::{
        Shape,
        collide::overlaps,
        math::{Rot, Tolerance, V},
        shape::Placed,
    };
    let (mut rng, mut roomy) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..50_000 {
        let far = [0.0, 3e3, 5e5][rng.usize(..3)];
        let [one, other] = [(); 2].map(|()| {
            let [x, y, width, height] = [(); 4].map(|()| [rng.f32() * 20.0, rng.u8(..20).into()][rng.usize(..2)]);
            CenteredBox::rounded_box([far + x, y], [0.5 * width, 0.5 * [width, height][rng.usize(..2)]], rng.bool())
        });
        let mut others = [CenteredBox::ABSENT; 8];
        others[rng.usize(..8)] = other;
        let ([sure, unsure], rooms) = test_with_room(one, &others, Reach::new(Tolerance::DEFAULT));
        let [left, top, right, bottom] = rooms.map(|room| f64::from(room.clamp(0.0, 40.0)));
        let shapes = [one, other].map(|it| {
            let size = it.half().map(|half| 2.0 * half);
            if it.radius() > Some(0.0) { Shape::capsule(size) } else { Shape::rect(size) }
        });
        let placed = |nth: usize| Placed {
            shape: &shapes[nth],
            at: [one, other][nth].center().into(),
            rot: Rot::NONE,
            y_up: false,
        };
        for _ in 0..if unsure == 0 { 8 } else { 0 } {
            let [x, y] = [[-left, right], [-top, bottom]]
                .map(|ends| ends[rng.usize(..2)] * rng.f64().max(0.5).powi(rng.i32(0..3)));
            let moved = placed(0).shifted(V::new(x, y));
            assert_eq!(overlaps(&moved, &placed(1), Tolerance::DEFAULT, false), sure != 0, "{one:?} {other:?} {x} {y}");
        }
        roomy[usize::from(sure != 0)] += usize::from(rooms.iter().all(|&room| room > 0.1));
    }
    assert!(roomy[0] > 10_000 && roomy[1] > 10_000, "{roomy:?}");
}
