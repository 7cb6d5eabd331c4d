//! A round player crosses a pond, and hears when it wades in and out.

use hitwell::{Actor, Collider, Move, World};

fn main() -> Result<(), hitwell::Error> {
    let mut world = World::new();
    let player = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(10.0)))?;
    world.spawn(Actor::fixed([100.0, 0.0]).with(Collider::rect([60.0, 60.0]).sensor(true)))?;

    for _frame in 0..20 {
        let moved = world.move_by(player, [10.0, 0.0], Move::slide())?;
        for event in world.tick() {
            let news = if event.is_begin() { "in" } else { "out" };
            println!("{news} at x = {}", moved.at().x);
        }
    }
    Ok(())
}
