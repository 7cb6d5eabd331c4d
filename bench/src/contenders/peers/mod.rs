//! The other libraries, and the parts that the hand-assembled ones share.

pub mod box2d;
mod broccoli;
mod parry;
mod parry_spinning;
pub mod rapier;

use super::{Contender, Entry, Events, REACH, SIGHT, pair_key};
use crate::workloads::{Body, Ray, Scene, Walker};

/// Names are `library/configuration`. No one configuration is best on every workload.
pub const ALL: &[Entry] = &[
    ("rapier/16px", |s| rapier::new(s, 16.0)),
    ("rapier/64px", |s| rapier::new(s, 64.0)),
    ("rapier/256px", |s| rapier::new(s, 256.0)),
    ("parry/margin0-opt01", |s| parry::new::<false>(s, 0.0, 1)),
    ("parry/margin8-opt01", |s| parry::new::<false>(s, 8.0, 1)),
    ("parry/margin8-opt16", |s| parry::new::<false>(s, 8.0, 16)),
    ("parry-inline/margin0-opt01", |s| parry::new::<true>(s, 0.0, 1)),
    ("parry-inline/margin8-opt01", |s| parry::new::<true>(s, 8.0, 1)),
    ("parry-inline/margin8-opt16", |s| parry::new::<true>(s, 8.0, 16)),
    ("box2d/sensor-teleport", |s| box2d::new(s, box2d::Mode::SensorTeleport)),
    ("box2d/sensor-velocity", |s| box2d::new(s, box2d::Mode::SensorVelocity)),
    ("box2d/contact", |s| box2d::new(s, box2d::Mode::Contact)),
    ("broccoli", broccoli::new),
];

/// Those that can turn a swarm into spinning polygons and capsules.
pub const SPINNING: &[Entry] =
    &[("parry/opt01", |s| parry_spinning::new(s, 1)), ("parry/opt16", |s| parry_spinning::new(s, 16))];

/// The exact test, without branches: both shapes are rounded squares. Touching counts.
#[inline(always)]
pub fn overlaps(pa: [f32; 2], a: &Body, pb: [f32; 2], b: &Body) -> bool {
    let radius = |b: &Body| b.half * f32::from(u8::from(b.circle));
    let (ra, rb) = (radius(a), radius(b));
    let core = (a.half - ra) + (b.half - rb);
    let dx = ((pa[0] - pb[0]).abs() - core).max(0.0);
    let dy = ((pa[1] - pb[1]).abs() - core).max(0.0);
    dx * dx + dy * dy <= (ra + rb) * (ra + rb)
}

#[inline(always)]
pub fn layers_meet(a: &Body, b: &Body) -> bool {
    (a.layer & b.mask != 0) & (b.layer & a.mask != 0)
}

/// Turns each tick's overlapping pairs into events by sorting and merging with the last tick's.
#[derive(Default)]
pub struct PairDiff {
    pub current: Vec<u64>,
    previous: Vec<u64>,
}

impl PairDiff {
    pub fn finish(&mut self, events: &mut Events) {
        self.current.sort_unstable();
        let (new, old) = (&self.current, &self.previous);
        let (mut i, mut j) = (0, 0);
        while i < new.len() && j < old.len() {
            let (n, o) = (new[i], old[j]);
            if n < o {
                events.begins.push(n);
            } else if o < n {
                events.ends.push(o);
            }
            i += usize::from(n <= o);
            j += usize::from(o <= n);
        }
        events.begins.extend_from_slice(&new[i..]);
        events.ends.extend_from_slice(&old[j..]);
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
    }
}
