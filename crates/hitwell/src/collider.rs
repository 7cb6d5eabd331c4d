//! The description of a collider that a game hands to the world.

use crate::error::{Result, check_point};
use crate::flags::Flags;
use crate::{Angle, Shape, Tiles};

/// A collision component: a shape, where it sits on its actor, and whom it meets.
///
/// Building one never fails. The call that hands it to the world checks it.
///
/// ```
/// use hitwell::Collider;
///
/// const PLAYER: u64 = 1 << 0;
/// const ENEMY: u64 = 1 << 1;
/// let sword = Collider::rect([30.0, 4.0]).offset([20.0, 0.0]).sensor(true).layers(PLAYER).mask(ENEMY);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Collider {
    pub(crate) shape: Shape,
    pub(crate) offset: [f32; 2],
    pub(crate) angle: Angle,
    pub(crate) tag: u64,
    pub(crate) layers: u64,
    pub(crate) mask: u64,
    pub(crate) blocked_by: u64,
    pub(crate) flags: Flags,
}

impl Collider {
    /// A solid of this shape, on layer 0, that meets every layer.
    #[inline]
    pub fn new(shape: Shape) -> Collider {
        Collider {
            shape,
            offset: [0.0; 2],
            angle: Angle::ZERO,
            tag: 0,
            layers: 1,
            mask: u64::MAX,
            blocked_by: u64::MAX,
            flags: Flags::ENABLED.with(Flags::SHOW_DEBUG, true),
        }
    }

    /// A collider of [`Shape::circle`].
    #[inline]
    pub fn circle(radius: f32) -> Collider {
        Collider::new(Shape::circle(radius))
    }

    /// A collider of [`Shape::rect`].
    pub fn rect(size: impl Into<[f32; 2]>) -> Collider {
        Collider::new(Shape::rect(size))
    }

    /// A collider of [`Shape::capsule`].
    pub fn capsule(size: impl Into<[f32; 2]>) -> Collider {
        Collider::new(Shape::capsule(size))
    }

    /// A collider of [`Shape::segment`].
    pub fn segment(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Collider {
        Collider::new(Shape::segment(from, to))
    }

    /// A collider of [`Shape::polygon`].
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Collider {
        Collider::new(Shape::polygon(points))
    }

    /// A collider of [`Shape::polyline`].
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Collider {
        Collider::new(Shape::polyline(points))
    }

    /// A collider of [`Shape::tiles`].
    pub fn tiles(tiles: Tiles) -> Collider {
        Collider::new(Shape::tiles(tiles))
    }

    /// Replaces the shape, as for crouching. See [`World::set`](crate::World::set).
    pub fn shape(self, shape: Shape) -> Collider {
        Collider { shape, ..self }
    }

    /// Where it sits from its actor's position. The offset turns with the actor.
    pub fn offset(self, offset: impl Into<[f32; 2]>) -> Collider {
        Collider { offset: offset.into(), ..self }
    }

    /// Its own angle, added to its actor's.
    pub fn angle(self, angle: Angle) -> Collider {
        Collider { angle, ..self }
    }

    /// A number of the game's own, given back in events and hits. The default is 0.
    #[inline]
    pub fn tag(self, tag: u64) -> Collider {
        Collider { tag, ..self }
    }

    /// The layers that it is on, a bit each. The default is `1`: layer 0.
    #[inline]
    pub fn layers(self, layers: u64) -> Collider {
        Collider { layers, ..self }
    }

    /// The layers that it meets; by default all. Two colliders meet only if each is on a layer in the other's mask.
    #[inline]
    pub fn mask(self, mask: u64) -> Collider {
        Collider { mask, ..self }
    }

    /// Of the layers that it meets, those that stop it; by default all.
    ///
    /// This is one-sided and never affects events: a player can stop a bullet that does not stop the player.
    pub fn blocked_by(self, blocked_by: u64) -> Collider {
        Collider { blocked_by, ..self }
    }

    /// A sensor reports overlaps, but neither blocks nor is blocked.
    pub fn sensor(self, sensor: bool) -> Collider {
        self.flag(Flags::SENSOR, sensor)
    }

    /// A strict collider leaves out mere touches, as lava level with the floor should.
    pub fn strict(self, strict: bool) -> Collider {
        self.flag(Flags::STRICT, strict)
    }

    /// A one-way collider blocks only what comes from above it, so a shelf can be jumped through from below.
    pub fn one_way(self, one_way: bool) -> Collider {
        self.flag(Flags::ONE_WAY, one_way)
    }

    /// A disabled collider keeps its handle, but nothing meets or finds it.
    pub fn enabled(self, enabled: bool) -> Collider {
        self.flag(Flags::ENABLED, enabled)
    }

    /// Whether debug drawing shows it. It does by default.
    pub fn show_debug(self, show_debug: bool) -> Collider {
        self.flag(Flags::SHOW_DEBUG, show_debug)
    }

    /// What it was built from.
    pub fn into_parts(self) -> ColliderParts {
        let Collider { shape, offset, angle, tag, layers, mask, blocked_by, flags } = self;
        let [sensor, strict, one_way, enabled, show_debug] =
            [Flags::SENSOR, Flags::STRICT, Flags::ONE_WAY, Flags::ENABLED, Flags::SHOW_DEBUG].map(|it| flags.has(it));
        ColliderParts {
            shape,
            offset,
            angle,
            tag,
            layers,
            mask,
            blocked_by,
            sensor,
            strict,
            one_way,
            enabled,
            show_debug,
        }
    }

    fn flag(self, flag: Flags, on: bool) -> Collider {
        Collider { flags: self.flags.with(flag, on), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_point("offset", self.offset)?;
        self.angle.check("angle")?;
        self.shape.check()
    }
}

/// What a [`Collider`] was built from. Each field is the value given to the builder of that name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ColliderParts {
    pub shape: Shape,
    pub offset: [f32; 2],
    pub angle: Angle,
    pub tag: u64,
    pub layers: u64,
    pub mask: u64,
    pub blocked_by: u64,
    pub sensor: bool,
    pub strict: bool,
    pub one_way: bool,
    pub enabled: bool,
    pub show_debug: bool,
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Collider {
        Collider::new(shape)
    }
}
