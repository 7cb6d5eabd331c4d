//! Chords that stand for an arc.

use super::{Angle, Rot, V};
use crate::error::{Error, Result};

/// How far a chord may be from the arc that it stands for, as a share of the radius.
pub(crate) const MAX_BULGE: f64 = 1.0 / 256.0;

/// The most arc for one chord that keeps to `MAX_BULGE` and divides an eighth of a turn.
const CHORD_DEGREES: f32 = 9.0;

/// The unit vectors at the ends of the equal chords of an arc of 0° to 360°, whose middle is at +x.
pub(crate) fn chord_ends(degrees: f32) -> impl ExactSizeIterator<Item = V> + DoubleEndedIterator + Clone {
    let chords = ((degrees / CHORD_DEGREES).ceil() as u16).max(1);
    (0..chords + 1).map(move |nth| {
        let share = f64::from(2 * i32::from(nth) - i32::from(chords)) / f64::from(2 * chords);
        Rot::new(Angle::degrees((f64::from(degrees) * share) as f32)).apply(V::new(1.0, 0.0))
    })
}

/// The whole width of a cone or a sector, in degrees. More than a full turn is a full turn.
pub(crate) fn check_spread(spread: Angle) -> Result<f32> {
    match spread.check("spread")?.to_degrees() {
        value if value < 0.0 => Err(Error::BadNumber { name: "spread", value, allowed: "0° or more" }),
        degrees => Ok(degrees.min(360.0)),
    }
}
