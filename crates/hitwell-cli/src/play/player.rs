//! How the player runs and jumps. Speeds are in pixels a step, for a level of 16-pixel tiles.

use super::Result;
use super::keys::Controls;
use hitwell::{ActorId, ColliderId, Move, Moved, Push, Shape, Vec2, World};

pub const GRAVITY: f32 = 0.3;
pub const FASTEST_FALL: f32 = 7.0;
const RUN: f32 = 2.5;
const GRIP: f32 = 0.45;
const AIR_GRIP: f32 = 0.28;
const JUMP: f32 = 6.0;
/// Letting go of the key cuts a jump short.
const RELEASED_GRAVITY: f32 = 0.75;
const STEP_HEIGHT: f32 = 8.0;
const NUDGE: f32 = 4.0;
/// A jump still works this many steps after leaving a ledge, or before landing.
const GRACE_STEPS: u32 = 6;

pub struct Player {
    pub actor: ActorId,
    pub body: ColliderId,
    pub home: Vec2,
    /// The length in this world of one of the pixels above.
    pub unit: f32,
    pub height: f32,
    pub is_top_down: bool,
    /// The layers of what it can shove.
    pub shoves: u64,
    /// The first is the one that it has now.
    pub shapes: Vec<Shape>,
    pub motion: Motion,
}

#[derive(Default)]
pub struct Motion {
    /// In the pixels above, with y toward its feet.
    velocity: Vec2,
    floor_grace: u32,
    jump_grace: u32,
    pub last: Option<Moved>,
    pub facing: f32,
    /// Whether it falls upward.
    pub is_flipped: bool,
}

impl Player {
    pub fn step(&mut self, world: &mut World, controls: Controls) -> Result<()> {
        let how = if self.is_top_down { self.steer(controls) } else { self.run_and_jump(controls) };
        let up = self.up(world);
        let to_world = Vec2::new(self.unit, -up.y * self.unit);
        let motion = &mut self.motion;
        let by = [motion.velocity.x * to_world.x, motion.velocity.y * to_world.y];
        let moved = world.move_by(self.actor, by, how.up(up).nudge(NUDGE * self.unit).shove(self.shoves))?;
        motion.velocity = Vec2::new(moved.velocity().x / to_world.x, moved.velocity().y / to_world.y);
        motion.last = Some(moved);
        if controls.right != 0.0 {
            motion.facing = controls.right;
        }
        Ok(())
    }

    pub fn up(&self, world: &World) -> Vec2 {
        if self.motion.is_flipped { -world.up() } else { world.up() }
    }

    fn steer(&mut self, controls: Controls) -> Move {
        let way = Vec2::new(controls.right, controls.down);
        let change = way * (RUN / way.length().max(1.0)) - self.motion.velocity;
        self.motion.velocity += change * (GRIP / change.length().max(GRIP));
        Move::slide()
    }

    fn run_and_jump(&mut self, controls: Controls) -> Move {
        let Motion { velocity, floor_grace, jump_grace, last, .. } = &mut self.motion;
        let on_floor = last.as_ref().is_some_and(Moved::on_floor) && velocity.y >= 0.0;
        *floor_grace = if on_floor { GRACE_STEPS } else { floor_grace.saturating_sub(1) };
        *jump_grace = if controls.has_pressed_jump { GRACE_STEPS } else { jump_grace.saturating_sub(1) };

        let grip = if on_floor { GRIP } else { AIR_GRIP };
        velocity.x += (controls.right * RUN - velocity.x).clamp(-grip, grip);
        let gravity = if velocity.y < 0.0 && !controls.holds_jump { RELEASED_GRAVITY } else { GRAVITY };
        velocity.y = (velocity.y + gravity).min(FASTEST_FALL);
        if *floor_grace > 0 && *jump_grace > 0 {
            (velocity.y, *floor_grace, *jump_grace) = (-JUMP, 0, 0);
        }
        Move::walk().step(STEP_HEIGHT * self.unit).drop(controls.down > 0.0)
    }

    /// Takes the next shape that there is room for.
    pub fn next_shape(&mut self, world: &mut World) -> Result<()> {
        for _ in 0..self.shapes.len() {
            self.shapes.rotate_left(1);
            world.set(self.body, |body| body.shape(self.shapes[0].clone()))?;
            if !world.push_out(self.actor, Push::shortest())?.is_stuck() {
                break;
            }
        }
        Ok(())
    }

    pub fn switch_mode(&mut self) {
        self.is_top_down = !self.is_top_down;
        (self.motion.velocity, self.motion.is_flipped) = (Vec2::ZERO, false);
    }

    /// It goes on as it was going, but what was its floor is no longer one to jump from.
    pub fn flip_gravity(&mut self) {
        if !self.is_top_down {
            let Motion { velocity, facing, is_flipped, .. } = self.motion;
            let velocity = Vec2::new(velocity.x, -velocity.y);
            self.motion = Motion { velocity, facing, is_flipped: !is_flipped, ..Motion::default() };
        }
    }

    pub fn go_home(&mut self, world: &mut World) -> Result<()> {
        self.motion = Motion::default();
        world.place(self.actor, self.home)
    }
}
