//! The moves that need no mover: through the open, through solids, and along a level floor.

use super::options::Mode;
use super::{Move, Moved};
use crate::broad_phase::Rect;
use crate::math::V;
use crate::shape_cast::{Survey, Touches};
use crate::store::{Found, Lone, Store};

/// Works out the move of an actor with one collider that stays in its `room`, and says whether it could. If not,
/// nothing has been written.
///
/// `moved` starts as that of an actor that has stayed where it is.
pub(super) fn plan(
    store: &Store,
    lone: Lone,
    room: Rect,
    how: &Move,
    moved: &mut Moved,
    touches: &mut Touches,
) -> bool {
    let (from, mut by, up) = (V::from(moved.at), V::from(moved.by), V::up(store.y_up()));
    let mut near = Found::new();
    store.near_lone(lone, room, &mut near);
    if near.is_empty() {
        moved.at = (from + by).round();
        return true;
    }
    let mut survey = Survey::new(store, store.lone_collider(lone), from);
    if !survey.take_in(&near, by, how.mask) {
        return false;
    }
    if how.mode == Mode::Walk {
        let goal = f64::from((from.x + by.x) as f32);
        by.x = goal - from.x;
        let leg = survey.leg(V::new(by.x, 0.0));
        if by.dot(up) <= 0.0
            && let Some(floor) = survey.level_floor(&leg, goal, up, how.drop)
        {
            (moved.at, moved.floor) = (V::new(goal, from.y).round(), Some(floor));
            moved.deflection.clip(-up);
            survey.follow(&leg, touches);
            return true;
        }
    }
    let leg = survey.leg(by);
    let is_plain = if how.mode == Mode::Pass { survey.crossings(&leg, &mut moved.hits) } else { survey.is_clear(&leg) };
    if is_plain {
        moved.at = (from + V::from(moved.by)).round();
        survey.follow(&leg, touches);
    } else {
        moved.hits.clear();
    }
    is_plain
}
