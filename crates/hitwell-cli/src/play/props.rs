//! The things in the playground that move by themselves.

use super::Result;
use super::player::{FASTEST_FALL, GRAVITY};
use hitwell::{ActorId, Angle, ColliderId, Move, Vec2, World};
use std::collections::VecDeque;

const TRAIL_STEPS: usize = 48;
const COIN_ABSENCE_STEPS: u32 = 600;
/// In degrees.
const STEEPEST_TILT: f32 = 25.0;
const TILT_SPEED: f32 = 0.75;

pub enum Prop {
    /// A platform that goes out and back once in `period` steps, and waits at each end.
    Shuttle {
        actor: ActorId,
        from: Vec2,
        way: Vec2,
        period: u64,
    },
    /// A platform that tips toward those on it, and comes level again without them.
    SeeSaw {
        actor: ActorId,
    },
    Crate {
        actor: ActorId,
        home: Vec2,
        fall: f32,
    },
    Ball {
        actor: ActorId,
        home: Vec2,
        velocity: Vec2,
        trail: VecDeque<Vec2>,
    },
    Coin {
        collider: ColliderId,
        back_in: u32,
    },
}

impl Prop {
    /// Does one step, and returns whom it has crushed.
    pub fn step(&mut self, world: &mut World, step: u64, has_gravity: bool) -> Result<Vec<ActorId>> {
        match self {
            Prop::Shuttle { actor, from, way, period } => {
                let phase = (step % *period) as f32 / *period as f32;
                let out = (1.125 - 2.5 * (phase - 0.5).abs()).clamp(0.0, 1.0);
                let to = *from + *way * (out * out * (3.0 - 2.0 * out));
                let by = to - world.actor(*actor)?.at();
                if by != Vec2::ZERO {
                    return Ok(world.move_platform(*actor, by)?.crushed().to_vec());
                }
            }
            Prop::SeeSaw { actor } => {
                let plank = world.actor(*actor)?;
                let touching = plank.overlaps().filter_map(|other| world.collider(other).ok());
                let offsets = touching.map(|other| (other.pose().at() - plank.at()).rotate(-plank.angle()));
                let lean: f32 = offsets.filter(|offset| offset.y < 0.0).map(|offset| offset.x).sum();
                let by = lean.clamp(-STEEPEST_TILT, STEEPEST_TILT) - plank.angle().to_degrees();
                if by != 0.0 {
                    let by = Angle::degrees(by.clamp(-TILT_SPEED, TILT_SPEED));
                    return Ok(world.turn_platform(*actor, by)?.crushed().to_vec());
                }
            }
            Prop::Crate { actor, fall, .. } if has_gravity => {
                *fall = world.move_by(*actor, [0.0, (*fall + GRAVITY).min(FASTEST_FALL)], Move::walk())?.velocity().y;
            }
            Prop::Ball { actor, velocity, trail, .. } => {
                let moved = world.move_by(*actor, *velocity, Move::bounce())?;
                if !moved.is_stuck() {
                    *velocity = moved.velocity();
                }
                trail.truncate(TRAIL_STEPS);
                trail.push_front(moved.at());
            }
            Prop::Coin { collider, back_in } if *back_in > 0 => {
                *back_in -= 1;
                if *back_in == 0 {
                    world.set(*collider, |coin| coin.enabled(true))?;
                }
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    /// Puts it back where it began, if it is this actor.
    pub fn send_home(&mut self, world: &mut World, crushed: ActorId) -> Result<()> {
        match self {
            Prop::Crate { actor, home, .. } if *actor == crushed => world.place(crushed, *home - [0.0, 60.0]),
            Prop::Ball { actor, home, trail, .. } if *actor == crushed => {
                trail.clear();
                world.place(crushed, *home)
            }
            _ => Ok(()),
        }
    }

    /// Takes it away for a while, if it is this coin.
    pub fn collect(&mut self, world: &mut World, touched: ColliderId) -> Result<bool> {
        let Prop::Coin { collider, back_in } = self else { return Ok(false) };
        if *collider == touched {
            *back_in = COIN_ABSENCE_STEPS;
            world.set(touched, |coin| coin.enabled(false))?;
        }
        Ok(*collider == touched)
    }
}
