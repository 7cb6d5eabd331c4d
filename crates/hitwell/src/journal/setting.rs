//! What a builder was told, as a list. A new option is a new item, and needs no new field or accessor.

use crate::flags::Flags;
use crate::motion::Mode;
use crate::motion::push_out::Way;
use crate::store::ActorView;
use crate::{Angle, Collider, Move, Push, Shape, Vec2};

/// The value of one option in a [`Change`](crate::Change), which lists it under the name of the method that sets it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// On or off.
    Flag(bool),
    /// A length.
    Number(f32),
    /// An angle.
    Angle(Angle),
    /// A position or a direction.
    Point(Vec2),
    /// A number of the game's own.
    Tag(u64),
    /// A set of layers, a bit each.
    Layers(u64),
    /// One of a few choices, in the word that scenes use for it.
    Word(&'static str),
    /// A shape.
    Shape(Shape),
}

pub(super) type Settings = Vec<(&'static str, Setting)>;

impl Setting {
    /// Unlike `==`, this tells the two zeros apart and never compares big shapes.
    fn is_copy_of(&self, other: &Setting) -> bool {
        let same = |a: f32, b: f32| a.to_bits() == b.to_bits();
        match (self, other) {
            (Setting::Number(a), Setting::Number(b)) => same(*a, *b),
            (Setting::Angle(a), Setting::Angle(b)) => same(a.to_degrees(), b.to_degrees()),
            (Setting::Point(a), Setting::Point(b)) => same(a.x, b.x) && same(a.y, b.y),
            (Setting::Shape(a), Setting::Shape(b)) => a.is_copy_of(b),
            _ => self == other,
        }
    }
}

/// Those that are not as they were before.
fn changed(before: &[(&'static str, Setting)], now: &[(&'static str, Setting)]) -> Settings {
    now.iter().zip(before).filter(|(now, before)| !now.1.is_copy_of(&before.1)).map(|(now, _)| now.clone()).collect()
}

pub(super) fn of_actor(owner: ActorView<'_>) -> Settings {
    let list = |angle, tag| [("angle", Setting::Angle(angle)), ("tag", Setting::Tag(tag))];
    changed(&list(Angle::ZERO, 0), &list(owner.angle(), owner.tag()))
}

pub(super) fn of_new_collider(collider: &Collider) -> Settings {
    let mut settings = of_collider(&Collider::new(collider.shape.clone()), collider);
    settings.insert(0, ("shape", Setting::Shape(collider.shape.clone())));
    settings
}

pub(super) fn of_collider(before: &Collider, now: &Collider) -> Settings {
    let list = |collider: &Collider| {
        let Collider { shape, offset, angle, tag, layers, mask, blocked_by, flags } = collider.clone();
        [
            ("shape", Setting::Shape(shape)),
            ("offset", Setting::Point(offset.into())),
            ("angle", Setting::Angle(angle)),
            ("tag", Setting::Tag(tag)),
            ("layers", Setting::Layers(layers)),
            ("mask", Setting::Layers(mask)),
            ("blocked_by", Setting::Layers(blocked_by)),
            ("sensor", Setting::Flag(flags.has(Flags::SENSOR))),
            ("strict", Setting::Flag(flags.has(Flags::STRICT))),
            ("one_way", Setting::Flag(flags.has(Flags::ONE_WAY))),
            ("enabled", Setting::Flag(flags.has(Flags::ENABLED))),
            ("show_debug", Setting::Flag(flags.has(Flags::SHOW_DEBUG))),
        ]
    };
    changed(&list(before), &list(now))
}

pub(super) fn of_move(how: Move) -> Settings {
    let list =
        |Move { mode, max_slope, step, nudge, snap, drop, carry, mask, shove, up, follow, ledge, crowd, .. }| {
            let mode = match mode {
                Mode::Slide => "slide",
                Mode::Walk => "walk",
                Mode::Stop => "stop",
                Mode::Bounce => "bounce",
                Mode::Pass => "pass",
            };
            [
                ("mode", Setting::Word(mode)),
                ("max_slope", Setting::Angle(max_slope)),
                ("step", Setting::Number(step)),
                ("nudge", Setting::Number(nudge)),
                ("snap", Setting::Flag(snap)),
                ("drop", Setting::Flag(drop)),
                ("carry", Setting::Flag(carry)),
                ("mask", Setting::Layers(mask)),
                ("shove", Setting::Layers(shove)),
                ("up", Setting::Point(up.unwrap_or_default().into())),
                ("follow", Setting::Flag(follow)),
                ("ledge", Setting::Number(ledge)),
                ("crowd", Setting::Layers(crowd)),
            ]
        };
    changed(&list(Move::default()), &list(how))
}

pub(super) fn of_push(Push { way, limit }: Push) -> Settings {
    let along = match way {
        Way::Shortest => None,
        Way::Along(direction) => Some(("along", Setting::Point(direction.into()))),
        Way::Centers => Some(("along", Setting::Word("centers"))),
    };
    along.into_iter().chain(limit.map(|limit| ("limit", Setting::Number(limit)))).collect()
}
