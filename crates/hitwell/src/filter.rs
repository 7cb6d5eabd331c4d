//! Who can meet, block and be seen by whom. The broad phase only narrows the choice: every such rule is decided here.

use crate::broad_phase::Admits;
use crate::store::{ColliderView, Store, Wanted};
use crate::{ActorId, ActorKind};

impl ColliderView<'_> {
    /// Both are enabled, on different actors that are not both fixed and do not ignore each other, and each is on a
    /// layer in the other's mask.
    #[inline]
    pub fn can_meet(self, other: ColliderView<'_>) -> bool {
        self.is_enabled()
            & other.is_enabled()
            & (self.actor() != other.actor())
            & ((self.kind() != ActorKind::Fixed) | (other.kind() != ActorKind::Fixed))
            & self.wanted().admits(other.layers(), other.mask())
            & !self.ignores(other.actor())
    }

    /// Whether it is a mobile actor's, and on one of these layers.
    #[inline]
    pub fn is_in_crowd(self, crowd: u64) -> bool {
        (self.layers() & crowd != 0) & (self.kind() == ActorKind::Mobile)
    }
}

impl Store {
    /// Whether an actor yields to those solids of another that are in its crowd. The two need not be able to meet.
    /// A rider by choice and its carrier go together, and do not. Both are given by index.
    #[inline]
    pub fn may_yield(&self, actor: u32, other: u32) -> bool {
        actor != other && !((self.has_ties() | self.has_ignores()) && self.go_together_or_ignore(actor, other))
    }

    #[cold]
    fn go_together_or_ignore(&self, a: u32, b: u32) -> bool {
        let (a, b) = (self.actor_at(a).id(), self.actor_at(b).id());
        self.ignores(a, b) || self.rides(a, b) || self.rides(b, a)
    }
}

/// Which of the solids that can block an actor do so in one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Barriers {
    /// Only those on these layers.
    pub mask: u64,
    /// None of mobile actors on these layers.
    pub crowd: u64,
    /// None of the actors that are being moved together. Those are met where they are at each moment.
    pub skips_listed: bool,
}

impl Barriers {
    pub const ALL: Barriers = Barriers::on(!0);

    pub const fn on(mask: u64) -> Barriers {
        Barriers { mask, crowd: 0, skips_listed: false }
    }
}

/// Which colliders stand in the way of a moving one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blockers {
    pub wanted: Wanted,
    /// Their layers must share a bit with this too.
    pub blocked_by: u64,
    /// It may be a handle that names nothing.
    pub exclude: ActorId,
    pub sensors: bool,
    /// Those that the excluded actor ignores are left out too. That is so for its moves, and not for queries.
    heeds_ignores: bool,
    crowd: u64,
    skips_listed: bool,
}

impl Blockers {
    /// What blocks a solid: the solids that it can meet and is blocked by, as far as they are barriers. One-way ones are included.
    #[inline]
    pub fn of(mine: ColliderView<'_>, Barriers { mask, crowd, skips_listed }: Barriers) -> Blockers {
        Blockers {
            wanted: mine.wanted(),
            blocked_by: mine.blocked_by() & mask,
            exclude: mine.actor(),
            sensors: false,
            heeds_ignores: true,
            crowd,
            skips_listed,
        }
    }

    #[inline(always)]
    pub fn sees(&self, other: ColliderView<'_>) -> bool {
        other.is_enabled()
            && (!other.is_sensor() || self.sensors)
            && self.wanted.admits(other.layers(), other.mask())
            && other.layers() & self.blocked_by != 0
            && self.exclude != other.actor()
            && !(self.heeds_ignores && other.ignores(self.exclude))
            && !other.is_in_crowd(self.crowd)
            && !(self.skips_listed && other.is_listed())
    }

    /// Whether it may see a solid of some mobile actors. `layers` and `mask` are the unions of theirs, and they are all
    /// on `shared`.
    #[inline]
    pub fn may_see_mobile(&self, layers: u64, mask: u64, shared: u64) -> bool {
        self.wanted.admits(layers, mask) & (layers & self.blocked_by != 0) & (shared & self.crowd == 0)
    }
}

/// Which colliders a query sees. By default: the solids on all layers.
///
/// ```
/// use hitwell::{Actor, Collider, Filter, World};
/// let mut world = World::new();
/// let me = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(8.0)))?;
/// assert!(world.point([0.0, 0.0], Filter::new().exclude(me))?.is_empty());
/// # Ok::<(), hitwell::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u64,
    exclude: Option<ActorId>,
    sensors: bool,
    strict: bool,
}

impl Filter {
    /// Sees the solids on all layers.
    pub const fn new() -> Filter {
        Filter { mask: u64::MAX, exclude: None, sensors: false, strict: false }
    }

    /// Sees only colliders on these layers.
    #[must_use]
    pub const fn mask(self, mask: u64) -> Filter {
        Filter { mask, ..self }
    }

    /// Leaves out one actor's colliders: the one last named. It need not be in the world any more.
    ///
    /// [`World::without`](crate::World::without) leaves out any number.
    #[must_use]
    pub const fn exclude(self, actor: ActorId) -> Filter {
        Filter { exclude: Some(actor), ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub const fn sensors(self, sensors: bool) -> Filter {
        Filter { sensors, ..self }
    }

    /// Makes a point, region or cells query leave out what it only touches.
    #[must_use]
    pub const fn strict(self, strict: bool) -> Filter {
        Filter { strict, ..self }
    }
}

impl Default for Filter {
    fn default() -> Filter {
        Filter::new()
    }
}

/// A [`Filter`], and the caller's own test if there is one. This is what each query is given.
#[derive(Clone, Copy)]
pub(crate) struct QueryFilter<'a> {
    plain: Filter,
    test: Option<&'a dyn Fn(ColliderView<'_>) -> bool>,
}

impl<'a> QueryFilter<'a> {
    pub fn new(plain: Filter, test: &'a dyn Fn(ColliderView<'_>) -> bool) -> QueryFilter<'a> {
        QueryFilter { plain, test: Some(test) }
    }

    /// What to ask the index for.
    #[inline]
    pub fn wanted(&self) -> Wanted {
        Wanted { mask: self.plain.mask, layers: None, sensors: self.plain.sensors }
    }

    /// Whether a collider that the index has given is seen.
    #[inline]
    pub fn sees(&self, collider: ColliderView<'_>) -> bool {
        (self.plain.sensors || !collider.is_sensor())
            && self.plain.exclude != Some(collider.actor())
            && self.test.is_none_or(|test| test(collider))
    }

    /// Whether every fixed solid that is `wanted` is seen, so that a search need not read them to ask.
    #[inline]
    pub fn sees_all_fixed(&self, store: &Store) -> bool {
        let is_fixed = |actor| store.actor(actor).is_ok_and(|owner| owner.kind() == ActorKind::Fixed);
        self.test.is_none() && !self.plain.exclude.is_some_and(is_fixed)
    }

    #[inline]
    pub fn is_strict(&self) -> bool {
        self.plain.strict
    }

    pub fn strict(self) -> QueryFilter<'a> {
        QueryFilter { plain: self.plain.strict(true), ..self }
    }

    #[inline]
    pub fn has_test(&self) -> bool {
        self.test.is_some()
    }

    /// What stops a cast, but for the caller's test.
    pub fn blockers(&self) -> Blockers {
        let Filter { exclude, sensors, .. } = self.plain;
        Blockers {
            wanted: self.wanted(),
            blocked_by: !0,
            exclude: exclude.unwrap_or(ActorId::from_bits(0)),
            sensors,
            heeds_ignores: false,
            crowd: 0,
            skips_listed: false,
        }
    }
}

impl From<Filter> for QueryFilter<'_> {
    #[inline]
    fn from(plain: Filter) -> Self {
        QueryFilter { plain, test: None }
    }
}
