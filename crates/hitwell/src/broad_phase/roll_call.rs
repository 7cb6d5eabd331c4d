//! Works out every mover's bounds, and sees who has left the box that it was expected to stay in.

use super::lanes::{Quad, eight};
use super::simd::{Simd, dispatch, f32x8};
use super::{Blob, Rect, set_bits, threads};

/// For each home, shifts the local blob by its actor's position and stores it in `blobs`.
///
/// One that is not inside its home is stored as absent instead, and its place added to `strays`.
pub fn roll_call(
    local: &[Blob],
    actors: &[u32],
    positions: &[[f32; 2]],
    homes: &[Rect],
    blobs: &mut [Blob],
    strays: &mut Vec<u32>,
) {
    let part = threads::part(homes.len(), 1);
    let parts = homes.chunks(part).zip(blobs.chunks_mut(part)).enumerate();
    threads::spread(parts, strays, Vec::append, |(nth, (homes, blobs)), strays| {
        let (first, before) = (nth * part, strays.len());
        call_part(&local[first..], &actors[first..], positions, homes, blobs, strays);
        strays[before..].iter_mut().for_each(|stray| *stray += first as u32);
    });
}

fn call_part(
    local: &[Blob],
    actors: &[u32],
    positions: &[[f32; 2]],
    homes: &[Rect],
    blobs: &mut [Blob],
    strays: &mut Vec<u32>,
) {
    let (homes, last_homes) = homes.as_chunks();
    let (count, whole) = (8 * homes.len() + last_homes.len(), 8 * homes.len());
    let (blobs, last_blobs) = blobs[..count].as_chunks_mut();
    dispatch!(simd => {
        let eights = blobs.iter_mut().zip(homes).zip(local.as_chunks().0.iter().zip(actors.as_chunks().0));
        for (nth, ((blobs, homes), (local, actors))) in eights.enumerate() {
            let inside = call_eight(simd, local, actors, positions, homes, blobs);
            if inside != u32::MAX {
                note_strays(inside, 8 * nth, blobs, strays);
            }
        }
        if count > whole {
            let (mut spare, mut blobs) = (([Blob::ABSENT; 8], [0; 8], [Rect::EMPTY; 8]), [Blob::ABSENT; 8]);
            let (local, actors) = (eight(&local[..count], whole, &mut spare.0), eight(&actors[..count], whole, &mut spare.1));
            let inside = call_eight(simd, local, actors, positions, eight(last_homes, 0, &mut spare.2), &mut blobs);
            note_strays(inside, whole, &mut blobs, strays);
            last_blobs.copy_from_slice(&blobs[..count - whole]);
        }
    });
}

#[inline(always)]
fn note_strays(inside: u32, first: usize, blobs: &mut [Blob; 8], strays: &mut Vec<u32>) {
    let two = !inside | !inside >> 2;
    for nth in set_bits((two | two >> 1) & 0x1111_1111).map(|bit| bit / 4 % 8) {
        if !std::mem::replace(&mut blobs[nth], Blob::ABSENT).is_absent() {
            strays.push((first + nth) as u32);
        }
    }
}

/// Works out the blobs in the world, and returns four bits for each: whether each edge is inside its home.
#[inline(always)]
fn call_eight<S: Simd>(
    simd: S,
    local: &[Blob; 8],
    actors: &[u32; 8],
    positions: &[[f32; 2]],
    homes: &[Rect; 8],
    shifted: &mut [Blob; 8],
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
        let walls = f32x8::from_halves(simd, homes[nth].numbers(), homes[nth + 1].numbers()) * outward;
        inside |= u32::from(edges.simd_le(walls).to_bitmask()) << (4 * nth);
        (shifted[nth], shifted[nth + 1]) = (Blob([x, y, a, b]), Blob([u, v, c, d]));
    }
    inside
}
