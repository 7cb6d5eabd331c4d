//! Round shapes that are made as polygons.

use super::outline::Outline;
use super::{Kind, Shape};
use crate::error::{Error, check_length};
use crate::math::{Angle, Rot, V, check_spread, chord_ends};
use std::sync::Arc;

impl Shape {
    /// A slice of a circle, with its tip at the origin and its middle along +x. `spread` is its whole width.
    ///
    /// It is a polygon that is right to 1/256 of the radius, or a circle if it goes all round.
    ///
    /// ```
    /// use hitwell::{Angle, Shape};
    /// let swing = Shape::sector(40.0, Angle::degrees(90.0));
    /// assert!(swing.overlaps([0.0, 0.0], &Shape::circle(2.0), [30.0, 20.0])?);
    /// assert!(!swing.overlaps([0.0, 0.0], &Shape::circle(2.0), [10.0, 20.0])?);
    /// # Ok::<(), hitwell::Error>(())
    /// ```
    pub fn sector(radius: f32, spread: Angle) -> Shape {
        match check_length("radius", radius).and(check_spread(spread)) {
            Ok(360.0) => Shape::circle(radius),
            Ok(degrees) => {
                let rim = chord_ends(degrees).map(|way| way * f64::from(radius));
                Shape::polygon([V::ZERO].into_iter().chain(rim).map(V::round))
            }
            Err(fault) => Shape::refused(fault),
        }
    }

    /// A rectangle of this width and height, centred on the origin, with its corners rounded off.
    ///
    /// It is a polygon that is right to 1/256 of the radius, with exact sides. With no radius it is a plain rectangle,
    /// and with half the shorter side or more it is a capsule.
    pub fn rounded_rect(size: impl Into<[f32; 2]>, radius: f32) -> Shape {
        let size = size.into();
        if let Err(fault) = Shape::rect(size).check().and(check_length("radius", radius)) {
            return Shape::refused(fault);
        }
        let core = V::from(size) * 0.5 - V::splat(radius.into());
        if radius == 0.0 {
            return Shape::rect(size);
        }
        if core.x <= 0.0 || core.y <= 0.0 {
            return Shape::capsule(size);
        }
        let diagonal = Rot::new(Angle::degrees(45.0));
        let corner = chord_ends(90.0).map(|way| core + diagonal.apply(way) * f64::from(radius));
        let half: Vec<V> = corner.clone().chain(corner.rev().map(|at| V::new(-at.x, at.y))).collect();
        Shape::polygon(half.iter().copied().chain(half.iter().map(|&at| -at)).map(V::round))
    }

    /// A shape that every call refuses with this error.
    fn refused(fault: Error) -> Shape {
        Shape(Kind::Polygon(Arc::new(Outline::refused(fault))))
    }
}
