//! What a renderer is given.

use crate::store::ColliderView;
use crate::{ColliderId, Vec2};

/// A chain of straight lines to draw, in pixels. A collider may have several, or none if its edge is out of view.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub(super) points: Vec<Vec2>,
    pub(super) is_closed: bool,
    pub(super) collider: ColliderId,
    pub(super) role: Role,
}

impl Outline {
    /// Two or more points, none of them more than a few pixels outside the picture.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether a line joins the last point to the first.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The ends of each line, the closing one too.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.points[1..].iter().chain(self.is_closed.then(|| &self.points[0]));
        self.points.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// The collider that it shows. For a contact, one of the two.
    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    /// What it stands for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The colour of its role.
    pub fn color(&self) -> [u8; 4] {
        self.role.color()
    }
}

/// What an [`Outline`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A solid collider.
    Solid,
    /// A sensor.
    Sensor,
    /// A one-way collider or tile.
    OneWay,
    /// A collider that now overlaps one that it can meet.
    Overlapping,
    /// A point of contact, or its normal.
    Contact,
}

impl Role {
    /// A short name in lower case, such as `"one-way"`.
    pub const fn name(self) -> &'static str {
        match self {
            Role::Solid => "solid",
            Role::Sensor => "sensor",
            Role::OneWay => "one-way",
            Role::Overlapping => "overlapping",
            Role::Contact => "contact",
        }
    }

    /// Red, green, blue and alpha, chosen to show on [`Drawing::BACKGROUND`].
    pub const fn color(self) -> [u8; 4] {
        match self {
            Role::Solid => [96, 214, 140, 255],
            Role::Sensor => [92, 172, 255, 255],
            Role::OneWay => [244, 214, 80, 255],
            Role::Overlapping => [255, 104, 92, 255],
            Role::Contact => [255, 255, 255, 255],
        }
    }
}

/// What to draw. By default, the colliders on all layers and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    pub(super) contacts: bool,
    layers: Option<u64>,
}

impl Drawing {
    /// The dark colour that the outlines' colours suit.
    pub const BACKGROUND: [u8; 4] = [22, 25, 32, 255];

    /// Just the colliders.
    pub const fn new() -> Drawing {
        Drawing { contacts: false, layers: None }
    }

    /// Draws only the colliders on these layers, and only their contacts.
    #[must_use]
    pub const fn layers(mut self, layers: u64) -> Drawing {
        self.layers = Some(layers);
        self
    }

    pub(super) fn shows(self, collider: ColliderView<'_>) -> bool {
        collider.shows_debug() && self.layers.is_none_or(|layers| collider.layers() & layers != 0)
    }

    /// Marks the point and normal of each overlap in view, up to 4,096 of them.
    #[must_use]
    pub const fn contacts(mut self, contacts: bool) -> Drawing {
        self.contacts = contacts;
        self
    }
}
