//! Where a shape is, and how it is turned.

use super::{Angle, Rot, V, Vec2};
use crate::error::{Result, check_point};

/// A position and an angle. Wherever a call takes one, a plain point will do.
///
/// ```
/// use hitwell::{Angle, Pose};
/// let pose = Pose::new([10.0, 20.0]).with_angle(Angle::degrees(45.0));
/// assert_eq!(pose.at().x, 10.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    at: Vec2,
    angle: Angle,
}

impl Pose {
    /// At a point, not turned.
    pub fn new(at: impl Into<[f32; 2]>) -> Pose {
        Pose { at: at.into().into(), angle: Angle::ZERO }
    }

    /// The same position with this angle.
    #[must_use]
    pub fn with_angle(self, angle: Angle) -> Pose {
        Pose { angle, ..self }
    }

    /// The position.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// The angle.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// Where a point that turns with it is in the world.
    ///
    /// ```
    /// use hitwell::{Angle, Pose, Vec2};
    /// let turret = Pose::new([100.0, 0.0]).with_angle(Angle::degrees(90.0));
    /// let muzzle = turret.to_world([20.0, 0.0]);
    /// assert_eq!(muzzle, Vec2::new(100.0, 20.0));
    /// ```
    pub fn to_world(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        (Rot::new(self.angle).apply(point.into().into()) + V::from(self.at)).round()
    }

    pub(crate) fn check(self, name: &'static str) -> Result<Pose> {
        check_point(name, self.at.into())?;
        self.angle.check("angle")?;
        Ok(self)
    }
}

impl<T: Into<[f32; 2]>> From<T> for Pose {
    fn from(at: T) -> Pose {
        Pose::new(at)
    }
}
