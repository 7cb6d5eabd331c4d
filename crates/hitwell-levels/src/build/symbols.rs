//! Gives each different tile a character of its own in a grid.
//!
//! So the world alone knows what is in a cell, and the answer stays right when tiles are changed or the world is
//! rolled back. Saved worlds hold these characters, so their meaning must never change.

use crate::model::FLIP_BITS;

/// The character of the palette's entry 0. These are clear of all that a person would type in a grid.
const FIRST_SYMBOL: u32 = 0x1_0000;
/// From here on, a character spells out the id and flips of a tile that the layer did not have when it was loaded.
const FIRST_LATE_SYMBOL: u32 = 0x2_0000;
const FLIPS: u32 = FLIP_BITS.count_ones();

pub(super) const EMPTY: char = '.';

/// The character of an entry of the layer's palette.
#[inline]
pub(super) fn of_entry(entry: usize) -> char {
    char::from_u32(FIRST_SYMBOL + entry as u32).unwrap_or('#')
}

/// The character of any tile, unless it is not in the palette and its id is too high to spell out.
pub(super) fn of_code(code: u32, palette: &[u32]) -> Option<char> {
    let late = || code.rotate_left(FLIPS).checked_add(FIRST_LATE_SYMBOL).and_then(char::from_u32);
    palette.iter().position(|known| *known == code).map(of_entry).or_else(late)
}

/// The tile that a character stands for.
pub(super) fn to_code(symbol: char, palette: &[u32]) -> Option<u32> {
    match u32::from(symbol) {
        symbol @ FIRST_LATE_SYMBOL.. => Some((symbol - FIRST_LATE_SYMBOL).rotate_right(FLIPS)),
        symbol @ FIRST_SYMBOL.. => palette.get((symbol - FIRST_SYMBOL) as usize).copied(),
        _ => None,
    }
}
