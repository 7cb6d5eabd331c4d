//! A light stand-in for a caster, for the moves that most games make most: one upright box, circle or capsule goes a
//! short way among a few more of the same, and either meets nothing solid, passes through, or walks on a level floor.
//!
//! Each question has a plain answer or none, and then a caster is needed. Which it is depends only on the geometry.

use super::body::{Form, Part};
use super::obstacle::Obstacle;
use super::sweep::block;
use super::touch::Leg;
use super::{Blockers, Key, Touches, own_up};
use crate::collide::{Hull, distance_within};
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Core, Piece};
use crate::store::{ColliderView, Store};
use crate::{ActorKind, Hit};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// With more pieces than this in reach, a move is not a plain one.
const MAX_PIECES: usize = 8;

struct Neighbour<'a> {
    collider: ColliderView<'a>,
    obstacle: Obstacle,
    blocks: bool,
    /// Whether its collider may have others.
    is_piece: bool,
}

pub(crate) struct Survey<'a> {
    store: &'a Store,
    mine: ColliderView<'a>,
    form: Form,
    from: V,
    neighbours: SmallVec<[Neighbour<'a>; MAX_PIECES]>,
}

impl<'a> Survey<'a> {
    /// A survey for the only collider of an actor, with no neighbours yet. It is large, so it is filled in place.
    #[inline(always)]
    pub fn new(store: &'a Store, mine: ColliderView<'a>, from: V) -> Survey<'a> {
        Survey { store, mine, form: Form::upright(Aabb::EMPTY, 0.0), from, neighbours: SmallVec::new() }
    }

    /// Takes in the pieces, of the colliders that are `near`, in the bounds of a displacement. Says whether they are few
    /// and all is upright. `mask` narrows what blocks.
    #[inline(always)]
    pub fn take_in(&mut self, near: &[u32], by: V, mask: u64) -> bool {
        let Survey { store, mine, from, .. } = *self;
        let Some(form) = Form::of_rounded_box(&mine.placed_at(V::ZERO)) else { return false };
        let (part, tol) = (Part::upright(form, Blockers::of(mine, mask)), store.tolerance().at(from));
        let start = form.bounds().shifted(from);
        let room = start.join(start.shifted(by));
        let room = room.padded(Tolerance::AROUND * max(tol, store.tolerance().within(room)));
        self.form = form;
        for collider in near.iter().map(|&index| store.collider_at(index)).filter(|&collider| mine.can_meet(collider)) {
            let (placed, blocks) = (collider.placed(), !mine.is_sensor() & part.blockers.sees(collider));
            let neighbour = |form: Form, piece: Option<&Piece>| {
                let (key, one_way) = (Key::new(collider.id(), piece, 0), own_up(collider, &placed, piece));
                Neighbour {
                    collider,
                    obstacle: Obstacle::new(key, form, &part, one_way, tol),
                    blocks,
                    is_piece: piece.is_some(),
                }
            };
            let flow = match Form::of_rounded_box(&placed) {
                Some(form) if form.bounds().meets(room) => self.add(neighbour(form, None)),
                Some(_) => continue,
                None => placed.pieces(room, |piece| match piece.convex.upright_core() {
                    // The index is only sure to have found what is really in the room.
                    _ if !piece.convex.bounds().meets(room) => ControlFlow::Continue(()),
                    Some(core) => self.add(neighbour(Form::upright(core, piece.convex.radius), Some(piece))),
                    None if is_outside(piece, room) => ControlFlow::Continue(()),
                    None => ControlFlow::Break(()),
                }),
            };
            if flow.is_break() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn add(&mut self, neighbour: Neighbour<'a>) -> ControlFlow<()> {
        if self.neighbours.len() == MAX_PIECES {
            return ControlFlow::Break(());
        }
        self.neighbours.push(neighbour);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub fn leg(&self, by: V) -> Leg {
        Leg::new(self.from, by, self.store.tolerance())
    }

    #[inline(always)]
    fn solids(&self) -> impl Iterator<Item = &Neighbour<'a>> {
        self.neighbours.iter().filter(|neighbour| neighbour.blocks)
    }

    /// Whether a leg keeps well away from every solid.
    #[inline(always)]
    pub fn is_clear(&self, leg: &Leg) -> bool {
        !self.solids().any(|solid| solid.is_near(leg))
    }

    /// Lists the solids that a leg starts in or enters. Says whether it could: two that it may enter can have a seam.
    #[inline(always)]
    pub fn crossings(&self, leg: &Leg, hits: &mut SmallVec<[Hit; 3]>) -> bool {
        let (line, mut ahead) = (&leg.line, None);
        for solid in self.solids() {
            let (obstacle, gap) = (&solid.obstacle, solid.hull().gap(line.from));
            if obstacle.one_way.is_some() | solid.is_piece | (line.length == 0.0) {
                return false;
            } else if gap.distance - obstacle.radius < -obstacle.tol {
                let point = obstacle.form.point_met(&self.form, line.from, gap.normal);
                hits.push(Hit::new(solid.collider.side(), None, point, -line.way, 0.0));
            } else if gap.distance - obstacle.radius < -Tolerance::GRAZE * obstacle.tol {
                return false;
            } else if let Some(other) = ahead.replace(solid).filter(|other| other.is_near(leg)) {
                if solid.is_near(leg) {
                    return false;
                }
                ahead = Some(other);
            }
        }
        if hits.len() > 1 {
            hits.sort_by_key(Hit::collider);
        }
        if let Some(solid) = ahead
            && let Some(block) = block(&solid.obstacle, solid.hull(), line)
        {
            hits.push(self.hit(solid, line.from + line.way * block.distance, block.normal, block.distance));
        }
        true
    }

    /// The floor at the end of a level leg that has fixed, level floor all the way under it, and nothing else near.
    #[inline(always)]
    pub fn level_floor(&self, leg: &Leg, goal: f64, up: V, is_dropping: bool) -> Option<Hit> {
        let from = self.from;
        let mut floors = SmallVec::<[&Neighbour<'a>; MAX_PIECES]>::new();
        for solid in self.solids() {
            let obstacle = &solid.obstacle;
            let top = solid.hull().farthest(up).y + up.y * obstacle.radius;
            let holds = obstacle.faces_out(up) & !(is_dropping & obstacle.one_way.is_some());
            if (top as f32 == from.y as f32) & holds & (solid.collider.kind() == ActorKind::Fixed) {
                floors.push(solid);
            } else if solid.is_near(leg) {
                return None;
            }
        }
        let tol = floors.first()?.obstacle.tol;
        let (mut reach, end) =
            (min(from.x, goal) - Tolerance::CORNER * tol, max(from.x, goal) + Tolerance::CORNER * tol);
        // Each round gets to the end of another piece.
        while reach < end {
            let spans = floors.iter().map(|floor| floor.obstacle.core).filter(|core| core.min.x <= reach);
            reach = Some(spans.fold(reach, |reach, core| max(reach, core.max.x))).filter(|&farther| farther > reach)?;
        }
        // A corner that only meets a corner is no floor.
        let is_under = |Obstacle { core, radius, .. }: &Obstacle| {
            min(goal - core.min.x, core.max.x - goal) >= if *radius > 0.0 { 0.0 } else { Tolerance::GRAZE * tol }
        };
        let under = floors.iter().filter(|floor| is_under(&floor.obstacle));
        let floor = under.reduce(|first, floor| if floor.obstacle.key < first.obstacle.key { floor } else { first })?;
        Some(self.hit(floor, V::new(goal, from.y), up, leg.line.length))
    }

    #[inline(always)]
    fn hit(&self, solid: &Neighbour<'_>, at: V, normal: V, distance: f64) -> Hit {
        let point = solid.obstacle.form.point_met(&self.form, at, normal);
        Hit::new(solid.collider.side(), solid.obstacle.key.cell, point, normal, distance)
    }

    /// Lists what a leg touches.
    #[inline(always)]
    pub fn follow(&self, leg: &Leg, touches: &mut Touches) {
        for other in &self.neighbours {
            touches.test_upright(leg, (self.mine, &self.form), (other.collider, &other.obstacle.form));
        }
        touches.sort_from(0);
    }
}

/// The bounds of a long slanted piece hold much that is nowhere near it.
fn is_outside(piece: &Piece, room: Aabb) -> bool {
    distance_within(Core::point(&room.center()), piece.convex.core(), room.half().length()).is_none()
}

impl Neighbour<'_> {
    #[inline(always)]
    fn hull(&self) -> Hull<'static> {
        Hull::upright(self.obstacle.core)
    }

    fn is_near(&self, leg: &Leg) -> bool {
        leg.line.reaches(self.hull(), self.obstacle.radius + Tolerance::CORNER * self.obstacle.tol).is_some()
    }
}
