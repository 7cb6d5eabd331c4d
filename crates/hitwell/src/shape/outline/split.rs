//! Cuts a polygon into trapezoids, or finds where it crosses itself, in one sweep from left to right.
//!
//! This is the Shamos-Hoey sweep with a winding number kept between each two edges. Unlike ear clipping it has no slow
//! inputs, and an outline that only touches itself needs no special care.
//!
//! ```text
//!     /\    /\          /|\  /|\
//!    /  \  /  \        / | \/ | \
//!   /    \/    \  ->  /  |  | |  \
//!  /____________\    /___|__|_|___\
//! ```

use super::columns::Columns;
use super::edge::Edge;
use crate::math::V;
use crate::sort::Sort;
use std::cmp::Ordering;

/// The space between an edge and the next one up.
#[derive(Clone, Copy, Default)]
struct Gap {
    winding: i32,
    since: V,
}

struct Sweep {
    edges: Vec<Edge>,
    /// For each edge, the gap on its side of greater y.
    gaps: Vec<Gap>,
    /// The edges that the sweep line meets, by y.
    open: Vec<u32>,
    /// The one winding number, other than zero, that a polygon which does not cross itself may have.
    inside: i32,
    columns: Columns,
}

/// Convex pieces of at most `most` corners that tile the polygon, or a place where it crosses itself.
pub(super) fn into_convex(ring: &[V], most: usize) -> Result<Vec<Vec<V>>, V> {
    // Adding zero makes the two zeros one.
    let mut stops: Vec<V> = ring.iter().map(|&point| point + V::ZERO).collect();
    let mut edges = Vec::with_capacity(stops.len());
    for (nth, &a) in stops.iter().enumerate() {
        let b = stops[(nth + 1) % stops.len()];
        edges.push(match order(&a, &b) {
            Ordering::Less => Edge { from: a, to: b, winding: 1 },
            _ => Edge { from: b, to: a, winding: -1 },
        });
    }
    edges.order_by(|a, b| order(&a.from, &b.from));
    stops.order_by(order);
    stops.dedup();

    let gaps = vec![Gap::default(); edges.len()];
    let mut sweep = Sweep { edges, gaps, open: Vec::new(), inside: 0, columns: Columns::new(most) };
    let mut started = 0;
    for stop in stops {
        let starting = sweep.edges[started..].iter().take_while(|edge| edge.from == stop).count();
        sweep.pass(stop, started as u32..(started + starting) as u32)?;
        started += starting;
    }
    Ok(sweep.columns.finish())
}

fn order(a: &V, b: &V) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

impl Sweep {
    fn edge(&self, id: u32) -> &Edge {
        &self.edges[id as usize]
    }

    /// The edges on either side of the gap that follows this place in `open`.
    fn sides(&self, place: usize) -> Option<(Edge, Edge)> {
        Some((*self.edge(*self.open.get(place)?), *self.edge(*self.open.get(place + 1)?)))
    }

    fn pass(&mut self, stop: V, starting: std::ops::Range<u32>) -> Result<(), V> {
        let low = self.open.partition_point(|&id| self.edge(id).side(stop) > 0.0);
        let high = low + self.open[low..].iter().take_while(|&&id| self.edge(id).side(stop) == 0.0).count();
        (low.saturating_sub(1)..high).for_each(|place| self.close_gap(place, stop));

        let going_on = self.open[low..high].iter().copied().filter(|&id| self.edge(id).to != stop);
        let mut fan: Vec<u32> = going_on.collect();
        if !fan.windows(2).all(|two| self.edge(two[0]).runs_along(self.edge(two[1]))) {
            return Err(stop);
        }
        fan.extend(starting);
        fan.order_by(|&a, &b| self.edge(a).slope().total_cmp(&self.edge(b).slope()));
        let end = low + fan.len();
        self.open.splice(low..high, fan);
        (low.saturating_sub(1)..end).try_for_each(|place| self.open_gap(place, stop))
    }

    fn close_gap(&mut self, place: usize, stop: V) {
        let Some((low, high)) = self.sides(place) else { return };
        let gap = self.gaps[self.open[place] as usize];
        if low.runs_along(&high) {
            self.columns.add_line(gap.since, stop);
        } else if gap.winding != 0 && gap.since.x < stop.x {
            self.columns.add(&low, &high, gap.since.x, stop.x);
        }
    }

    fn open_gap(&mut self, place: usize, stop: V) -> Result<(), V> {
        let before = place.checked_sub(1).map_or(0, |before| self.gaps[self.open[before] as usize].winding);
        let winding = before + self.edge(self.open[place]).winding;
        self.gaps[self.open[place] as usize] = Gap { winding, since: stop };
        let Some((low, high)) = self.sides(place) else { return Ok(()) };
        if let Some(crossing) = low.crossing(&high) {
            return Err(crossing);
        }
        // An outline that crosses itself exactly at one of its points shows only in the winding.
        if winding != 0 && !low.runs_along(&high) {
            if winding.abs() > 1 || winding == -self.inside {
                return Err(stop);
            }
            self.inside = winding;
        }
        Ok(())
    }
}
