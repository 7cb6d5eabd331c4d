//! parry2d on spinning polygons and capsules: a refitted `Bvh`, and parry's own exact tests.

use super::*;
use crate::workloads::Spinner;
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhWorkspace};
use parry2d::query;
use parry2d::shape::SharedShape;

#[derive(Default)]
struct Parry {
    shapes: Vec<SharedShape>,
    poses: Vec<Pose>,
    tree: Bvh,
    workspace: BvhWorkspace,
    diff: PairDiff,
    ticks: u32,
    optimize_every: u32,
}

pub fn new(s: &Scene, optimize_every: u32) -> Option<Box<dyn Contender>> {
    let shape = |body: &Body| match body.spinner() {
        Spinner::Capsule([width, height]) => Some(SharedShape::capsule_y((height - width) / 2.0, width / 2.0)),
        Spinner::Polygon(points) => SharedShape::convex_polyline(points.into_iter().map(Vector::from).collect()),
    };
    let shapes = s.bodies.iter().map(shape).collect::<Option<_>>()?;
    Some(Box::new(Parry { shapes, optimize_every, ..Default::default() }))
}

impl Contender for Parry {
    fn tick(&mut self, s: &Scene, events: &mut Events) {
        let Parry { shapes, poses, tree, workspace, diff, ticks, optimize_every } = self;
        poses.clear();
        poses.extend(s.pos.iter().zip(&s.bodies).map(|(&at, body)| Pose::new(at.into(), body.angle(*ticks))));
        for ((shape, pose), leaf) in shapes.iter().zip(&*poses).zip(0..) {
            tree.insert_or_update_partially(shape.compute_aabb(pose), leaf, 0.0);
        }
        if *ticks < 8 || ticks.is_multiple_of(*optimize_every) {
            tree.optimize_incremental(workspace);
        }
        *ticks += 1;
        tree.refit(workspace);
        tree.traverse_bvtt_single_tree::<false>(workspace, &mut |a, b| {
            let (i, j) = (a as usize, b as usize);
            if query::intersection_test(&poses[i], &*shapes[i], &poses[j], &*shapes[j]).is_ok_and(|r| r.intersecting) {
                diff.current.push(pair_key(a, b));
            }
        });
        diff.finish(events);
    }
}
