//! Works out every mover's bounds, and sees who has left the box that it was expected to stay in.

use super::lanes::{Quad, eight};
use super::simd::{Simd, dispatch, f32x8};
use super::{Aabb32, CenteredBox, set_bits, threads};

/// For each fat AABB, shifts the local box by its actor's position and stores it in `boxes`.
///
/// One that is not inside its fat AABB is stored as absent instead, and its place added to `escaped`.
pub fn find_escaped(
    local: &[CenteredBox],
    actors: &[u32],
    positions: &[[f32; 2]],
    fat_aabbs: &[Aabb32],
    boxes: &mut [CenteredBox],
    escaped: &mut Vec<u32>,
) {
    let part = threads::part(fat_aabbs.len(), 1).next_multiple_of(64);
    let parts = fat_aabbs.chunks(part).zip(boxes.chunks_mut(part)).enumerate();
    threads::spread(parts, escaped, Vec::append, |(nth, (fat_aabbs, boxes)), escaped| {
        let (first, before) = (nth * part, escaped.len());
        check_part(&local[first..], &actors[first..], positions, fat_aabbs, boxes, escaped);
        escaped[before..].iter_mut().for_each(|row| *row += first as u32);
    });
}

fn check_part(
    local: &[CenteredBox],
    actors: &[u32],
    positions: &[[f32; 2]],
    fat_aabbs: &[Aabb32],
    boxes: &mut [CenteredBox],
    escaped: &mut Vec<u32>,
) {
    let (fat_aabbs, last_fat_aabbs) = fat_aabbs.as_chunks();
    let (count, whole) = (8 * fat_aabbs.len() + last_fat_aabbs.len(), 8 * fat_aabbs.len());
    let (boxes, last_boxes) = boxes[..count].as_chunks_mut();
    dispatch!(simd => {
        let eights = boxes.iter_mut().zip(fat_aabbs).zip(local.as_chunks().0.iter().zip(actors.as_chunks().0));
        for (nth, ((boxes, fat_aabbs), (local, actors))) in eights.enumerate() {
            let inside = check_eight(simd, local, actors, positions, fat_aabbs, boxes);
            if inside != u32::MAX {
                note_escaped(inside, 8 * nth, boxes, escaped);
            }
        }
        if count > whole {
            let (mut spare, mut boxes) = (([CenteredBox::ABSENT; 8], [0; 8], [Aabb32::EMPTY; 8]), [CenteredBox::ABSENT; 8]);
            let (local, actors) = (eight(&local[..count], whole, &mut spare.0), eight(&actors[..count], whole, &mut spare.1));
            let inside = check_eight(simd, local, actors, positions, eight(last_fat_aabbs, 0, &mut spare.2), &mut boxes);
            note_escaped(inside, whole, &mut boxes, escaped);
            last_boxes.copy_from_slice(&boxes[..count - whole]);
        }
    });
}

#[inline(always)]
fn note_escaped(inside: u32, first: usize, boxes: &mut [CenteredBox; 8], escaped: &mut Vec<u32>) {
    let two = !inside | !inside >> 2;
    for nth in set_bits((two | two >> 1) & 0x1111_1111).map(|bit| bit / 4 % 8) {
        if !std::mem::replace(&mut boxes[nth], CenteredBox::ABSENT).is_absent() {
            escaped.push((first + nth) as u32);
        }
    }
}

/// Works out the boxes in the world, and returns four bits for each: whether each edge is inside its fat AABB.
#[inline(always)]
fn check_eight<S: Simd>(
    simd: S,
    local: &[CenteredBox; 8],
    actors: &[u32; 8],
    positions: &[[f32; 2]],
    fat_aabbs: &[Aabb32; 8],
    shifted: &mut [CenteredBox; 8],
) -> u32 {
    let outward = f32x8::from_array(simd, [-1.0, -1.0, 1.0, 1.0, -1.0, -1.0, 1.0, 1.0]);
    let mut inside = 0;
    for nth in [0, 2, 4, 6] {
        let ([x, y], [u, v]) = (positions[actors[nth] as usize], positions[actors[nth + 1] as usize]);
        // Adding a negative zero changes no sign bit.
        let two = f32x8::from_halves(simd, local[nth].0, local[nth + 1].0)
            + f32x8::from_halves(simd, [x, y, -0.0, -0.0], [u, v, -0.0, -0.0]);
        let [x, y, a, b, u, v, c, d] = two.to_array();
        let edges = f32x8::from_halves(simd, [x, y, x, y], [u, v, u, v]) * outward
            + f32x8::from_halves(simd, [a, b, a, b], [c, d, c, d]).abs();
        let walls = f32x8::from_halves(simd, fat_aabbs[nth].numbers(), fat_aabbs[nth + 1].numbers()) * outward;
        inside |= u32::from(edges.simd_le(walls).to_bitmask()) << (4 * nth);
        (shifted[nth], shifted[nth + 1]) = (CenteredBox([x, y, a, b]), CenteredBox([u, v, c, d]));
    }
    inside
}
