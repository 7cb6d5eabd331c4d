//! Who goes along with an actor that moves or turns, and taking them there.
//!
//! Riders are found before anything moves. Each is then carried after its own carrier, against the rest of the world.

use super::passengers::{Manners, Passengers};
use super::platform::is_inside;
use super::push_chain::Response;
use super::{by_handle, contacts_at, contacts_of, mobiles_near, position, stop_of, with_caster};
use crate::collide::one_way;
use crate::math::{Rigid, Tolerance, V, max};
use crate::shape_cast::{Surface, WorldView};
use crate::sort::Sort;
use crate::store::{Footing, Store};
use crate::{ActorId, ActorKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// How often a rider that has slid along something sets off for its place again.
const MAX_TRIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Rider {
    pub actor: ActorId,
    pub carrier: ActorId,
    /// The normal of its carrier, where the two touch.
    pub normal: Option<V>,
    /// Where it would be but for rounding.
    pub exact: V,
    /// Whether something kept it from its place in the last stage.
    is_held: bool,
    /// Whether it set out away from its place, so that only the last stage's counts.
    is_displaced: bool,
}

#[derive(Clone, Default)]
pub(super) struct Riders {
    /// Each comes after its carrier.
    pub list: Vec<Rider>,
    /// The place of each in the list, by its index.
    places: FxHashMap<u32, u32>,
    /// Each rider with each actor that it starts inside, as those of a crowd do. Two such riders are carried through each other.
    overlaps: FxHashSet<[ActorId; 2]>,
    /// Those that have been let go, and are not to be added again. Their own riders may be.
    let_go: FxHashSet<ActorId>,
}

impl Riders {
    /// Adds those who ride an actor by choice or, if it `is_floor`, stand on it; then the riders of those, and so on.
    /// `leader` is the actor that the call is for, which rides nobody meanwhile.
    pub fn add(&mut self, store: &Store, carrier: ActorId, is_floor: bool, leader: ActorId) {
        let (mut next, mut done) = (Some((carrier, is_floor)), self.list.len());
        let leaders = [leader, carrier];
        while let Some((carrier, is_floor)) = next {
            let chosen = store.riders_of(carrier);
            let near = if is_floor { mobiles_near(store, carrier, 0.0) } else { Vec::new() };
            if self.has(carrier) {
                let around = near.iter().filter(|&&other| is_inside(store, carrier, other));
                self.overlaps.extend(around.map(|&other| [carrier, other]));
            }
            for (nth, &actor) in chosen.iter().chain(&near).enumerate() {
                let rides = if nth < chosen.len() {
                    !store.ignores(actor, carrier)
                } else {
                    last_floor(store, actor) == Some(carrier)
                };
                if rides
                    && !(self.has(actor) || leaders.contains(&actor) || self.let_go.contains(&actor))
                    && let Some(rider) = Rider::new(store, actor, position(store, actor), carrier)
                {
                    self.push(rider);
                }
            }
            next = self.list.get(done).map(|rider| (rider.actor, true));
            done += 1;
        }
    }

    /// Adds an actor that goes with a platform as if it were somewhere else, and its own riders.
    pub fn add_displaced(&mut self, store: &Store, actor: ActorId, platform: ActorId, exact: V) {
        self.push(Rider { actor, carrier: platform, normal: None, exact, is_held: false, is_displaced: true });
        self.add(store, actor, true, platform);
    }

    /// Puts each after its carrier again, once some have been added whose own riders were there already.
    pub fn put_in_order(&mut self) {
        let carrier_of = |rider: &Rider| self.get(rider.carrier);
        let height = |rider| std::iter::successors(Some(rider), carrier_of).take(self.list.len()).count();
        let mut ranked: Vec<(usize, Rider)> = self.list.iter().map(|&rider| (height(rider), rider)).collect();
        ranked.order_by_key(|it| it.0);
        self.list.clear();
        ranked.into_iter().for_each(|(_, rider)| self.push(rider));
    }

    fn push(&mut self, rider: Rider) {
        self.places.insert(rider.actor.index, self.list.len() as u32);
        self.list.push(rider);
    }

    pub fn has(&self, actor: ActorId) -> bool {
        self.places.contains_key(&actor.index)
    }

    pub fn get(&self, actor: ActorId) -> Option<Rider> {
        self.places.get(&actor.index).map(|&nth| self.list[nth as usize])
    }

    /// Takes every rider through one stage, in which `motion` says what each leader did. The riders that are still to be
    /// carried make way, and so do other mobile actors if `others_give`.
    pub fn carry(
        &mut self,
        store: &mut Store,
        passengers: &mut Passengers,
        motion: &dyn Fn(ActorId) -> Rigid,
        others_give: bool,
    ) {
        (0..self.list.len()).for_each(|nth| self.carry_one(nth, store, passengers, motion, others_give));
    }

    /// The same for one, when those before it in the list have had their turn.
    pub fn carry_one(
        &mut self,
        nth: usize,
        store: &mut Store,
        passengers: &mut Passengers,
        motion: &dyn Fn(ActorId) -> Rigid,
        others_give: bool,
    ) {
        let (rider, places, overlaps) = (&mut self.list[nth], &self.places, &self.overlaps);
        let motion = match places.contains_key(&rider.carrier.index) {
            true => Rigid::shift(position(store, rider.carrier) - passengers.start_of_stage(store, rider.carrier)),
            false => motion(rider.carrier),
        };
        rider.exact = motion.apply(rider.exact);
        if motion.turns() {
            rider.reseat(store, &motion);
        }
        let manners = |member: ActorId, other: ActorId| match places.get(&other.index) {
            Some(_) if overlaps.contains(&[member, other]) => Response::LetsThrough,
            Some(&theirs) if theirs as usize > nth => Response::Gives,
            None if others_give => Response::Gives,
            _ => Response::Blocks,
        };
        rider.is_held = !rider.catch_up(store, passengers, &manners);
        if rider.is_held
            && let Some(step) = rider.step_to_floor(store)
        {
            // A push, since a slide round a corner would end just off the floor.
            passengers.push(store, rider.actor, step, &manners);
        }
    }

    /// Makes where each rider has been held back or pushed to its place from now on.
    pub fn stay_put(&mut self, store: &Store) -> Vec<Rider> {
        let moved = self.list.iter_mut().filter(|it| !it.is_displaced && (it.is_held || it.lag(store).is_none()));
        moved
            .map(|rider| {
                rider.exact = position(store, rider.actor);
                *rider
            })
            .collect()
    }

    /// Ends a platform's stage. A rider that has been held back or pushed stays there, and is let go if it stood on its
    /// carrier and no longer touches it.
    pub fn scrape_off(&mut self, store: &Store) {
        let mut gone = Vec::new();
        for rider in self.stay_put(store) {
            let touches = || !contacts_of(WorldView::only(store, rider.carrier), rider.actor).surfaces.is_empty();
            if store.carrier_of(rider.actor).is_none() && !touches() {
                gone.push(rider.actor);
            }
        }
        self.leave_behind(&gone);
    }

    /// Lets go of some riders, given in the order of the list, and so of their own riders.
    pub fn leave_behind(&mut self, mut actors: &[ActorId]) {
        if actors.is_empty() {
            return;
        }
        let mut left = Riders::default();
        self.let_go.extend(actors);
        self.places.clear();
        for rider in std::mem::take(&mut self.list) {
            let is_named = actors.first() == Some(&rider.actor);
            actors = &actors[usize::from(is_named)..];
            if is_named || left.has(rider.carrier) { left.push(rider) } else { self.push(rider) }
        }
    }

    /// What rounding has held back is owed to each rider next time, so that none drifts.
    pub fn arrive(&self, store: &mut Store) {
        for rider in &self.list {
            let lag = rider.lag(store).unwrap_or(V::ZERO).round().into();
            store.set_footing(rider.actor, Footing { lag, ..store.footing(rider.actor) });
        }
    }
}

impl Rider {
    /// The actor as a rider, if it is one by choice or stands on the carrier at this position.
    pub fn new(store: &Store, actor: ActorId, at: V, carrier: ActorId) -> Option<Rider> {
        let (up, contacts) = (store.up_of(actor), contacts_at(WorldView::only(store, carrier), actor, at));
        let (tol, is_chosen) = (store.tolerance().at(at), store.carrier_of(actor).is_some());
        let holds = |surface: &&Surface| is_chosen || surface.normal.dot(up) > Tolerance::ALIKE;
        // Past its end, a face that slopes away seems to be above the one that the actor is on.
        let error = |surface: &Surface| (surface.gap + contacts.depth()).abs();
        let floor = contacts.surfaces.iter().filter(holds).min_by(|a, b| error(a).total_cmp(&error(b)));
        let floor = floor.filter(|_| contacts.depth() <= tol);
        let lag = Some(V::from(store.footing(actor).lag)).filter(|lag| lag.largest() <= tol).unwrap_or(V::ZERO);
        let mut exact = at + lag;
        if let Some(floor) = floor.filter(|floor| one_way::blocks(up, floor.normal)) {
            exact -= up * ((floor.gap + lag.dot(floor.normal)) / floor.normal.dot(up));
        }
        (is_chosen || floor.is_some()).then_some(Rider {
            actor,
            carrier,
            normal: floor.map(|it| it.normal),
            exact,
            is_held: false,
            is_displaced: false,
        })
    }

    /// A rider stays upright, so once its place has turned it must give a little along the normal to touch again.
    fn reseat(&mut self, store: &Store, motion: &Rigid) {
        let Some(normal) = self.normal.map(|normal| motion.rot.apply(normal)) else { return };
        let stop = with_caster(WorldView::only(store, self.carrier), self.actor, |caster| {
            let most = motion.swing(caster.bounds()) + Tolerance::CORNER * caster.tol(self.exact);
            caster.sweep(self.exact + normal * most, normal * (-2.0 * most))
        });
        (self.exact, self.normal) = stop.map_or((self.exact, Some(normal)), |it| (it.at, Some(it.surface.normal)));
    }

    /// Takes the rider to its place, and says whether it got there.
    fn catch_up(&mut self, store: &mut Store, passengers: &mut Passengers, manners: Manners<'_>) -> bool {
        for _ in 0..MAX_TRIES {
            let from = position(store, self.actor);
            if self.exact.round() != from.round() {
                passengers.slide(store, self.actor, self.exact - from, manners);
            }
            if self.lag(store).is_some() {
                return true;
            }
            if (position(store, self.actor) - from).largest() <= store.tolerance().at(from) {
                break;
            }
        }
        false
    }

    /// A rider that is held back on a slope is above or below it. This is the plumb step onto it, if it reaches that far.
    fn step_to_floor(&self, store: &Store) -> Option<V> {
        let (at, up) = (position(store, self.actor), store.up_of(self.actor));
        let normal = self.normal.filter(|&normal| one_way::blocks(up, normal))?;
        let (height, tol) = ((at - self.exact).dot(normal) / up.dot(normal), store.tolerance().at(at));
        if height.abs() <= Tolerance::SETTLED * tol {
            return None;
        }
        let (on_plane, margin) = (at - up * height, up * (Tolerance::CORNER * tol));
        let stop = stop_of(WorldView::only(store, self.carrier), self.actor, on_plane + margin, margin * -2.0)?;
        Some(stop.at - at)
    }

    /// How far the rider is from its place, if that is no more than rounding.
    fn lag(&self, store: &Store) -> Option<V> {
        let at = position(store, self.actor);
        Some(self.exact - at).filter(|&lag| is_rounding(store, at, lag))
    }
}

/// Whether rounding alone can leave an actor this far from its place.
pub(super) fn is_rounding(store: &Store, at: V, lag: V) -> bool {
    lag.largest() <= Tolerance::GRAZE * store.tolerance().at(at)
}

/// Takes along the riders by choice of those that a platform has pushed in this stage. The platform is in their way.
/// Those that are `held` stay behind.
pub(super) fn follow_pushed(store: &mut Store, passengers: &mut Passengers, held: &[ActorId]) {
    let mut pushed: Vec<ActorId> = passengers.in_stage().filter(|&actor| !store.riders_of(actor).is_empty()).collect();
    by_handle(&mut pushed);
    for &carrier in &pushed {
        if store.carrier_of(carrier).is_some_and(|own| pushed.binary_search(&own).is_ok()) {
            continue;
        }
        let by = |store: &Store, actor: ActorId| position(store, actor) - passengers.start_of_stage(store, actor);
        let (mut riders, motion) = (Riders::default(), Rigid::shift(by(store, carrier)));
        riders.let_go.extend(held);
        riders.add(store, carrier, false, carrier);
        riders.list.iter_mut().for_each(|rider| rider.exact -= by(store, rider.actor));
        let leaders = std::mem::take(&mut passengers.leaders);
        for nth in 0..riders.list.len() {
            // The rider of a rider may have farther to go than this carrier went, which is then in its way.
            let Rider { actor, carrier: own, .. } = riders.list[nth];
            let passes = own == carrier || riders.overlaps.contains(&[actor, carrier]);
            passengers.leaders = if passes { vec![carrier] } else { Vec::new() };
            riders.carry_one(nth, store, passengers, &|_| motion, false);
        }
        passengers.leaders = leaders;
    }
}

/// What an actor's last walk ended on, unless it rides by choice.
fn last_floor(store: &Store, actor: ActorId) -> Option<ActorId> {
    store.floor_of(actor).filter(|_| store.carrier_of(actor).is_none())
}

/// The same, if that is a platform.
pub(super) fn platform_under(store: &Store, actor: ActorId) -> Option<ActorId> {
    last_floor(store, actor).filter(|&floor| is_platform(store, floor))
}

pub(super) fn is_platform(store: &Store, actor: ActorId) -> bool {
    store.actor(actor).is_ok_and(|it| it.kind() == ActorKind::Platform)
}

/// The owner of each surface that is under an actor and has a normal that `counts`.
pub(super) fn actors_under(store: &Store, actor: ActorId, counts: &dyn Fn(V) -> bool) -> Vec<ActorId> {
    let (up, contacts) = (store.up_of(actor), contacts_of(WorldView::new(store), actor));
    let under = contacts.surfaces.iter().filter(|it| one_way::blocks(up, it.normal) && counts(it.normal));
    under.map(|it| store.collider_at(it.key.collider.index).actor()).collect()
}

/// An actor across two platforms rides the one that will still hold it once one of them has made this motion: the one
/// that rises, or the one that does not sink. So if the other then moves alike, the actor has gone with them once.
/// Returns those of the actors that have changed.
pub(super) fn change_platforms(
    store: &mut Store,
    platform: ActorId,
    actors: &[ActorId],
    velocity: &dyn Fn(V) -> V,
) -> Vec<ActorId> {
    let mut changed = Vec::new();
    for &actor in actors {
        let Some(floor) = platform_under(store, actor) else { continue };
        let at = position(store, actor);
        let (by, up) = (velocity(at), store.up_of(actor));
        let sign = if floor == platform { -1.0 } else { 1.0 };
        // After a smaller step it still stands on both.
        let least = max(Tolerance::PARALLEL * by.largest(), store.tolerance().at(at));
        let goes = |way: V| sign * by.dot(way) > least;
        if !goes(up) {
            continue;
        }
        let under = actors_under(store, actor, &goes);
        let other = under.iter().find(|&&other| other != floor && is_platform(store, other));
        let next = if floor == platform { other.copied() } else { Some(platform) };
        if next.is_some() && under.contains(&floor) && under.contains(&platform) {
            store.set_footing(actor, Footing { floor: next, ..store.footing(actor) });
            changed.push(actor);
        }
    }
    changed
}
