//! Circles that bounce about a square, whatever they meet.

use bevy::prelude::*;

pub const RADIUS: f32 = 4.0;
const COUNT: usize = 10_000;

pub struct Swarm(pub Vec<(Vec2, Flight)>);

#[derive(Component, Clone, Copy)]
pub struct Flight {
    velocity: Vec2,
    reach: f32,
}

impl Swarm {
    /// `spacing` is the side of the square that each circle has to itself, on average.
    pub fn new(spacing: f32) -> Swarm {
        let (mut random, reach) = (fastrand::Rng::with_seed(1), spacing * (COUNT as f32).sqrt() / 2.0);
        let mut point = |most: f32| (Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0) * most;
        Swarm((0..COUNT).map(|_| (point(reach), Flight { velocity: point(2.0), reach })).collect())
    }
}

impl Flight {
    /// This frame's displacement.
    pub fn step(&mut self, at: Vec2) -> Vec2 {
        self.velocity =
            Vec2::select(at.abs().cmpgt(Vec2::splat(self.reach)), self.velocity.copysign(-at), self.velocity);
        self.velocity
    }
}
