//! One entry of a journal for each call that changes a world.

use super::setting;
use crate::store::{ActorView, ColliderView};
use crate::{ActorId, ActorKind, Angle, Collider, ColliderId, Event, Setting, Snapshot, Vec2};
use crate::{Carried, Move, Moved, Pose, Push, Pushed, Resized, Shape, Turned};

/// A call that changed a world, with what it gave back. See [`Journal`](crate::Journal).
///
/// Each is named after its method of [`World`](crate::World), and its fields after that method's arguments. A builder
/// is given as `settings`: the options that are not at their defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the calls")]
pub enum Change {
    /// The world is now this one. Every journal starts so, and a snapshot that it has not seen is restored so.
    #[non_exhaustive]
    Open { snapshot: Snapshot },
    /// The world was saved. The slot is a small number, used again once the snapshot has been dropped.
    #[non_exhaustive]
    Save { slot: u64 },
    /// The world went back to the last save with this slot.
    #[non_exhaustive]
    Restore { slot: u64 },
    /// An actor was added, and it and its colliders got these handles.
    #[non_exhaustive]
    Spawn {
        actor: ActorId,
        kind: ActorKind,
        at: Vec2,
        settings: Vec<(&'static str, Setting)>,
        colliders: Vec<(ColliderId, Vec<(&'static str, Setting)>)>,
    },
    /// An actor was removed.
    #[non_exhaustive]
    Despawn { actor: ActorId },
    /// A collider was added, and got this handle.
    #[non_exhaustive]
    Attach { actor: ActorId, collider: ColliderId, settings: Vec<(&'static str, Setting)> },
    /// A collider of this actor was removed.
    #[non_exhaustive]
    Detach { actor: ActorId, collider: ColliderId },
    /// A collider of this actor was changed. The settings are those that differ from before.
    #[non_exhaustive]
    Set { actor: ActorId, collider: ColliderId, settings: Vec<(&'static str, Setting)> },
    /// A cell of a grid of this actor was changed.
    #[non_exhaustive]
    SetTile { actor: ActorId, collider: ColliderId, cell: [u32; 2], to: char },
    /// An actor's kind was changed.
    #[non_exhaustive]
    SetKind { actor: ActorId, kind: ActorKind },
    /// An actor's tag was changed.
    #[non_exhaustive]
    SetTag { actor: ActorId, tag: u64 },
    /// An actor was placed, alone or as one of a list.
    #[non_exhaustive]
    Place { actor: ActorId, at: Vec2 },
    /// Every actor was displaced.
    #[non_exhaustive]
    Shift { by: Vec2 },
    /// An actor was turned.
    #[non_exhaustive]
    SetAngle { actor: ActorId, angle: Angle },
    /// An actor was moved. Its mode is the setting `mode`.
    #[non_exhaustive]
    MoveBy { actor: ActorId, by: Vec2, settings: Vec<(&'static str, Setting)>, moved: Box<Moved> },
    /// Actors were moved together. Each of the moves is a [`MoveBy`](Self::MoveBy).
    #[non_exhaustive]
    MoveAll { moves: Vec<Change> },
    /// A platform was moved.
    #[non_exhaustive]
    MovePlatform { actor: ActorId, by: Vec2, carried: Carried },
    /// A platform was turned.
    #[non_exhaustive]
    TurnPlatform { actor: ActorId, by: Angle, carried: Carried },
    /// An actor was set to ride another, or let go.
    #[non_exhaustive]
    Ride { actor: ActorId, on: Option<ActorId> },
    /// An actor was turned among solids. Its mode is the setting `mode`.
    #[non_exhaustive]
    Turn { actor: ActorId, by: Angle, settings: Vec<(&'static str, Setting)>, turned: Box<Turned> },
    /// A collider of this actor was given a new shape, if that fitted. The shape is the setting `shape`.
    #[non_exhaustive]
    Resize {
        actor: ActorId,
        collider: ColliderId,
        settings: Vec<(&'static str, Setting)>,
        keep: Vec2,
        resized: Resized,
    },
    /// Two actors were set to ignore each other, or with `undo` no longer to.
    #[non_exhaustive]
    Ignore { actor: ActorId, other: ActorId, undo: bool },
    /// An actor was pushed out. Its direction is the setting `along`.
    #[non_exhaustive]
    PushOut { actor: ActorId, settings: Vec<(&'static str, Setting)>, pushed: Pushed },
    /// A tick, in any of its forms, gave these events.
    #[non_exhaustive]
    Tick { events: Vec<Event> },
    /// A grid of this actor was filled by a shape, which changed so many cells.
    #[non_exhaustive]
    Fill { actor: ActorId, collider: ColliderId, shape: Shape, pose: Pose, to: char, changed: u32 },
}

impl Change {
    pub(crate) fn spawn(owner: ActorView<'_>) -> Change {
        let colliders =
            owner.colliders().map(|collider| (collider.id(), setting::of_new_collider(&collider.to_collider())));
        let (actor, kind, at) = (owner.id(), owner.kind(), owner.at().into());
        Change::Spawn { actor, kind, at, settings: setting::of_actor(owner), colliders: colliders.collect() }
    }

    pub(crate) fn attach(collider: ColliderView<'_>) -> Change {
        let settings = setting::of_new_collider(&collider.to_collider());
        Change::Attach { actor: collider.actor(), collider: collider.id(), settings }
    }

    pub(crate) fn move_by(actor: ActorId, by: [f32; 2], how: Move, moved: &Moved) -> Change {
        Change::MoveBy { actor, by: by.into(), settings: setting::of_move(how), moved: Box::new(moved.clone()) }
    }

    pub(crate) fn turn(actor: ActorId, by: Angle, how: Move, turned: &Turned) -> Change {
        let mut settings = setting::of_move(how);
        settings.retain(|&(name, _)| name == "mode" || name == "mask");
        Change::Turn { actor, by, settings, turned: Box::new(turned.clone()) }
    }

    pub(crate) fn move_all(moves: impl Iterator<Item = (ActorId, Vec2, Move)>, moved: &[Moved]) -> Change {
        let moves = moves.zip(moved).map(|((actor, by, how), moved)| Change::move_by(actor, by.into(), how, moved));
        Change::MoveAll { moves: moves.collect() }
    }

    pub(crate) fn push_out(actor: ActorId, push: Push, pushed: Pushed) -> Change {
        Change::PushOut { actor, settings: setting::of_push(push), pushed }
    }

    /// `collider` is as it was before the change.
    pub(crate) fn set(collider: ColliderView<'_>, to: &Collider) -> Change {
        let settings = setting::of_collider(&collider.to_collider(), to);
        Change::Set { actor: collider.actor(), collider: collider.id(), settings }
    }
}
