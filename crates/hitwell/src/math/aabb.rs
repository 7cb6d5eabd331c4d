//! Upright boxes around things.

use super::V;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: V,
    pub max: V,
}

impl Aabb {
    /// Meets nothing, and leaves whatever it is joined with unchanged.
    pub const EMPTY: Aabb = Aabb { min: V::splat(f64::INFINITY), max: V::splat(f64::NEG_INFINITY) };

    /// Holds everything, and is still finite when turned.
    pub const EVERYWHERE: Aabb = Aabb { min: V::splat(-1e100), max: V::splat(1e100) };

    #[inline]
    pub fn around(center: V, half: V) -> Aabb {
        Aabb { min: center - half, max: center + half }
    }

    #[inline]
    pub fn of(points: impl IntoIterator<Item = V>) -> Aabb {
        points.into_iter().fold(Aabb::EMPTY, |bounds, point| bounds.join(Aabb { min: point, max: point }))
    }

    /// The same for a slice.
    pub fn of_list(points: &[V]) -> Aabb {
        Aabb::of(points.iter().copied())
    }

    #[inline]
    pub fn center(self) -> V {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn half(self) -> V {
        (self.max - self.min) * 0.5
    }

    pub fn diagonal(self) -> f64 {
        (self.max - self.min).length()
    }

    #[inline]
    pub fn join(self, other: Aabb) -> Aabb {
        Aabb { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold. It is inside out if they do not meet.
    #[inline]
    pub fn clip(self, other: Aabb) -> Aabb {
        Aabb { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The distance between the two, or zero if they meet.
    #[inline]
    pub fn distance(self, other: Aabb) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(V::ZERO).length()
    }

    #[inline]
    pub fn padded(self, by: f64) -> Aabb {
        Aabb { min: self.min - V::splat(by), max: self.max + V::splat(by) }
    }

    #[inline]
    pub fn shifted(self, by: V) -> Aabb {
        Aabb { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn contains(self, other: Aabb) -> bool {
        let Aabb { min, max } = self;
        (min.x <= other.min.x) & (min.y <= other.min.y) & (other.max.x <= max.x) & (other.max.y <= max.y)
    }

    #[inline]
    pub fn meets(self, other: Aabb) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}
